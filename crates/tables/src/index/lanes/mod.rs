//! Four words at a time: with AVX2 or WebAssembly's SIMD where there is one, and portably everywhere.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_feature = "simd128")]
mod simd128;

use std::ops::{BitAnd, BitOr};

use crate::model::geometry::{Movement, Shift};

/// One or more words that are shifted and combined alike.
pub trait Bits: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    /// `word` in every lane.
    fn splat(word: u64) -> Self;
    /// Each word shifted towards its higher bits.
    fn up(self, by: u32) -> Self;
    /// Each word shifted towards its lower bits.
    fn down(self, by: u32) -> Self;
}

/// Four words.
pub trait Lanes: Bits {
    fn from_words(words: [u64; 4]) -> Self;
    fn words(self) -> [u64; 4];
    /// The bits that are not in `other`.
    fn without(self, other: Self) -> Self;
    /// Bit `i` is set if word `i` is not zero.
    fn nonzero(self) -> u64;
    /// Word `i` is all ones if it was zero, and else zero.
    fn where_zero(self) -> Self;
    /// Word `j` of row `i` becomes word `i` of row `j`.
    fn transpose(rows: [Self; 4]) -> [Self; 4];
    /// Bit `i` is set if number `i` equals `value`.
    fn equal(numbers: &[u16; 64], value: u16) -> u64;

    /// Says that `data` will soon be read.
    #[inline(always)]
    fn prefetch<T>(_data: *const T) {}

    /// Word `i` is all ones if bit `i` of `set` is set.
    #[inline(always)]
    fn select(set: u64) -> Self {
        const MASKS: [[u64; 4]; 16] = {
            let mut masks = [[0; 4]; 16];
            let mut set = 0;
            while set < 16 {
                let mut lane = 0;
                while lane < 4 {
                    if set & (1 << lane) != 0 {
                        masks[set][lane] = !0;
                    }
                    lane += 1;
                }
                set += 1;
            }
            masks
        };
        Self::from_words(MASKS[set as usize & 15])
    }
}

/// The squares one move away from those in `from`, passing only through `empty` ones.
#[inline(always)]
pub fn spread<B: Bits>(movement: &Movement, from: B, empty: B) -> B {
    if !movement.slides {
        let mut reached = B::splat(0);
        for shift in &movement.shifts {
            reached = reached | step(shift, shift.by, from, from);
        }
        return reached;
    }

    // Some processors shift by a constant twice as fast, so the lines of chess are spelled out.
    match &movement.shifts[..] {
        [rank @ Shift { by: 1, .. }, file @ Shift { by: 8, .. }] => {
            slide(rank, 1, from, empty) | slide(file, 8, from, empty)
        }
        shifts => {
            let mut reached = B::splat(0);
            for shift in shifts {
                reached = reached
                    | match shift.by {
                        1 => slide(shift, 1, from, empty),
                        7 => slide(shift, 7, from, empty),
                        8 => slide(shift, 8, from, empty),
                        9 => slide(shift, 9, from, empty),
                        by => slide(shift, by, from, empty),
                    };
            }
            reached
        }
    }
}

/// The squares one step up from `rising`, or one step down from `falling`. `by` is the shift's own.
#[inline(always)]
fn step<B: Bits>(shift: &Shift, by: u32, rising: B, falling: B) -> B {
    (rising.up(by) & B::splat(shift.up)) | (falling.down(by) & B::splat(shift.down))
}

/// The same for a slide in either direction.
#[inline(always)]
fn slide<B: Bits>(shift: &Shift, by: u32, from: B, empty: B) -> B {
    let mut rising = from;
    let mut falling = from;

    // A Kogge-Stone fill: slides of one, two and four steps add up to any of up to seven.
    // The `open` sets hold the squares that end a clear run of as many steps.
    let mut open_up = empty & B::splat(shift.up);
    let mut open_down = empty & B::splat(shift.down);
    for by in [by, 2 * by, 4 * by] {
        rising = rising | (open_up & rising.up(by));
        falling = falling | (open_down & falling.down(by));
        open_up = open_up & open_up.up(by);
        open_down = open_down & open_down.down(by);
    }

    // The last step may end on an occupied square.
    step(shift, by, rising, falling)
}

impl Bits for u64 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn up(self, by: u32) -> Self {
        self << by
    }

    #[inline(always)]
    fn down(self, by: u32) -> Self {
        self >> by
    }
}

/// Plain arrays, which the compiler maps to the vectors that every target has.
#[derive(Clone, Copy)]
pub struct Portable([u64; 4]);

impl BitAnd for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitOr for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl Bits for Portable {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; 4])
    }

    #[inline(always)]
    fn up(self, by: u32) -> Self {
        Self(self.0.map(|word| word << by))
    }

    #[inline(always)]
    fn down(self, by: u32) -> Self {
        Self(self.0.map(|word| word >> by))
    }
}

impl Lanes for Portable {
    #[inline(always)]
    fn from_words(words: [u64; 4]) -> Self {
        Self(words)
    }

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        self.0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & !other.0[i]))
    }

    #[inline(always)]
    fn nonzero(self) -> u64 {
        (0..4).fold(0, |set, i| set | u64::from(self.0[i] != 0) << i)
    }

    #[inline(always)]
    fn where_zero(self) -> Self {
        Self(self.0.map(|word| u64::from(word == 0).wrapping_neg()))
    }

    #[inline(always)]
    fn transpose(rows: [Self; 4]) -> [Self; 4] {
        std::array::from_fn(|column| Self(rows.map(|row| row.0[column])))
    }

    #[inline(always)]
    fn equal(numbers: &[u16; 64], value: u16) -> u64 {
        (0..64).fold(0, |set, i| set | u64::from(numbers[i] == value) << i)
    }
}

/// Work that is compiled once for each kind of [`Lanes`].
///
/// `run` and all that it calls with lanes must be `#[inline(always)]`, or it misses the vector
/// instructions.
pub trait Kernel {
    type Output;

    fn run<L: Lanes>(self) -> Self::Output;
}

/// Runs a kernel with the widest lanes that the processor has, unless `portable` is set.
pub fn dispatch<K: Kernel>(portable: bool, kernel: K) -> K::Output {
    if portable {
        return run_portably(kernel);
    }
    #[cfg(target_arch = "x86_64")]
    return avx2::run(kernel).unwrap_or_else(run_portably);
    #[cfg(target_feature = "simd128")]
    return simd128::run(kernel);
    #[cfg(not(any(target_arch = "x86_64", target_feature = "simd128")))]
    run_portably(kernel)
}

#[inline(never)]
fn run_portably<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Portable>()
}

#[cfg(test)]
mod tests {
    use super::*;

    struct EveryOperation([[u64; 4]; 4], u32);

    impl Kernel for EveryOperation {
        type Output = (Vec<[u64; 4]>, [u64; 2]);

        fn run<L: Lanes>(self) -> Self::Output {
            let rows @ [a, b, ..] = self.0.map(L::from_words);
            let others = [
                a & b,
                a | b,
                a.without(b),
                a.up(self.1),
                a.down(self.1),
                a.where_zero(),
                L::splat(self.0[0][0]),
            ];
            (
                L::transpose(rows).into_iter().chain(others).map(L::words).collect(),
                [
                    a.nonzero(),
                    L::equal(
                        &bytemuck::cast::<_, [[u16; 32]; 2]>(self.0)
                            .as_flattened()
                            .try_into()
                            .unwrap(),
                        0,
                    ),
                ],
            )
        }
    }

    #[test]
    fn vector_lanes_equal_portable_ones() {
        let mut random = fastrand::Rng::with_seed(2);
        for by in (0..64).cycle().take(1000) {
            let words = [[0; 4]; 4].map(|row| row.map(|_| random.u64(..) * random.u64(..2)));
            assert_eq!(
                dispatch(false, EveryOperation(words, by)),
                dispatch(true, EveryOperation(words, by))
            );
        }
    }
}
