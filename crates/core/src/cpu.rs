//! Which of the processor's optional instructions are used.
//!
//! The program is built for the plainest processor of its kind. A hot loop is written once, marked
//! `#[inline(always)]`, and compiled a second time inside a function that [`compiled_for_avx2!`]
//! defines. That copy is called only if [`has_avx2`] says so. Both copies give the same results.
//!
//! [`compiled_for_avx2!`]: crate::compiled_for_avx2

/// Whether the processor has AVX2, and the bit instructions that came with it or before: BMI1,
/// BMI2, LZCNT and POPCNT. Always false on processors other than x86-64.
///
/// The answer is cached, so this costs a few loads.
#[inline(always)]
pub fn has_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    }
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Asks for `value` to be brought into the cache, since it will soon be read.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes no memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(std::ptr::from_ref(value).cast(), _MM_HINT_T0);
    }
    let _ = value;
}

/// The top bit of each byte, with the first byte's lowest.
#[inline(always)]
pub fn top_bits(bytes: [u8; 16]) -> u16 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2, and the load takes the 16 bytes however they are aligned.
    unsafe {
        use std::arch::x86_64::{_mm_loadu_si128, _mm_movemask_epi8};
        _mm_movemask_epi8(_mm_loadu_si128(bytes.as_ptr().cast())) as u16
    }
    #[cfg(not(target_arch = "x86_64"))]
    {
        // The multiplication gathers the eight bits of a half in its last byte.
        let gather =
            |half: u64| (half & 0x8080_8080_8080_8080).wrapping_mul(0x2_0408_1020_4081) >> 56;
        let both = u128::from_le_bytes(bytes);
        (gather(both as u64) | gather((both >> 64) as u64) << 8) as u16
    }
}

/// Compiles a function with exactly the instructions that [`cpu::has_avx2`] looks for.
///
/// The function must be an `unsafe fn`, whose one condition is that `has_avx2()` holds.
///
/// [`cpu::has_avx2`]: crate::cpu::has_avx2
#[macro_export]
macro_rules! compiled_for_avx2 {
    ($function:item) => {
        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt"))]
        $function
    };
}
