//! [`Lanes`] in two of WebAssembly's 128-bit vectors.

use std::arch::wasm32::*;
use std::ops::{BitAnd, BitOr};

use super::{Bits, Kernel, Lanes};

#[inline(never)]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Simd128>()
}

/// Words 0 and 1, then words 2 and 3.
#[derive(Clone, Copy)]
struct Simd128(v128, v128);

impl BitAnd for Simd128 {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(v128_and(self.0, other.0), v128_and(self.1, other.1))
    }
}

impl BitOr for Simd128 {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(v128_or(self.0, other.0), v128_or(self.1, other.1))
    }
}

impl Bits for Simd128 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(u64x2_splat(word), u64x2_splat(word))
    }

    #[inline(always)]
    fn up(self, by: u32) -> Self {
        Self(u64x2_shl(self.0, by), u64x2_shl(self.1, by))
    }

    #[inline(always)]
    fn down(self, by: u32) -> Self {
        Self(u64x2_shr(self.0, by), u64x2_shr(self.1, by))
    }
}

impl Lanes for Simd128 {
    #[inline(always)]
    fn from_words(words: [u64; 4]) -> Self {
        let [low, high] = bytemuck::cast(words);
        Self(low, high)
    }

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        bytemuck::cast([self.0, self.1])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(v128_andnot(self.0, other.0), v128_andnot(self.1, other.1))
    }

    #[inline(always)]
    fn nonzero(self) -> u64 {
        // A word of the mask is the same in both its halves, so one half of each will do.
        let zero = self.where_zero();
        u64::from(i32x4_bitmask(i32x4_shuffle::<0, 2, 4, 6>(zero.0, zero.1))) ^ 15
    }

    #[inline(always)]
    fn where_zero(self) -> Self {
        let zero = u64x2_splat(0);
        Self(u64x2_eq(self.0, zero), u64x2_eq(self.1, zero))
    }

    #[inline(always)]
    fn equal(numbers: &[u16; 64], value: u16) -> u64 {
        let value = u16x8_splat(value);
        let mut set = 0;
        for (quarter, numbers) in numbers.as_chunks::<16>().0.iter().enumerate() {
            let [low, high]: [v128; 2] = bytemuck::cast(*numbers);
            let packed = i8x16_narrow_i16x8(u16x8_eq(low, value), u16x8_eq(high, value));
            set |= u64::from(i8x16_bitmask(packed)) << (16 * quarter);
        }
        set
    }

    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let firsts = u64x2_shuffle::<0, 2>;
        let seconds = u64x2_shuffle::<1, 3>;
        [
            Self(firsts(a.0, b.0), firsts(c.0, d.0)),
            Self(seconds(a.0, b.0), seconds(c.0, d.0)),
            Self(firsts(a.1, b.1), firsts(c.1, d.1)),
            Self(seconds(a.1, b.1), seconds(c.1, d.1)),
        ]
    }
}
