//! Single instructions, where the compiler would turn the intrinsic into something slower.

use core::arch::asm;
use core::arch::x86_64::{__m512i, _mm512_set4_epi32};

use crate::simd::Row;

/// Returns `a`, and hides from the optimiser where it came from.
#[inline]
#[target_feature(enable = "avx512f")]
pub(super) fn opaque(mut a: __m512i) -> __m512i {
    // SAFETY: the template is a comment, so nothing runs.
    unsafe { asm!("/* {} */", inout(zmm_reg) a, options(pure, nomem, nostack, preserves_flags)) };
    a
}

/// Adds each pair of products to its sum. Given the intrinsic, the compiler makes it two steps.
///
/// This is not marked pure, so that chains of sums take turns as they do in the source.
#[inline]
#[target_feature(enable = "avx512vnni")]
pub(super) fn accumulate(mut sums: __m512i, pairs: __m512i, weights: __m512i) -> __m512i {
    // SAFETY: the function has the feature, and the instruction changes only the sums.
    unsafe {
        asm!(
            "vpdpwssd {}, {}, {}",
            inout(zmm_reg) sums,
            in(zmm_reg) pairs,
            in(zmm_reg) weights,
            options(nomem, nostack, preserves_flags),
        );
    }
    sums
}

/// [`accumulate`], with lanes `2·PAIR` and `2·PAIR + 1` of `row` as the weights of every pair.
#[inline]
#[target_feature(enable = "avx512vnni")]
pub(super) fn accumulate_by<const PAIR: usize>(
    mut sums: __m512i,
    pairs: __m512i,
    row: &Row,
) -> __m512i {
    assert!(PAIR < 8);
    // SAFETY: the function has the feature, and the instruction reads four bytes within the row.
    unsafe {
        asm!(
            "vpdpwssd {}, {}, dword ptr [{} + 4 * {}]{{1to16}}",
            inout(zmm_reg) sums,
            in(zmm_reg) pairs,
            in(reg) row,
            const PAIR,
            options(readonly, nostack, preserves_flags),
        );
    }
    sums
}

/// Given the intrinsic, the compiler splits a constant operand and rejoins it at every use.
#[inline]
#[target_feature(enable = "avx512bw")]
pub(super) fn mul_high(a: __m512i, b: __m512i) -> __m512i {
    let high;
    // SAFETY: the function has the feature, and the instruction writes only its result.
    unsafe {
        asm!(
            "vpmulhw {}, {}, {}",
            lateout(zmm_reg) high,
            in(zmm_reg) a,
            in(zmm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    high
}

/// Repeats a pair of weights. For [`accumulate`] the compiler would choose the floating-point form,
/// which makes a product half as fast on Zen 4.
#[inline]
#[target_feature(enable = "avx512f")]
pub(super) fn broadcast(pair: &[i16; 2]) -> __m512i {
    let vector;
    // SAFETY: the function has the feature, and the instruction reads the four bytes of the pair.
    unsafe {
        asm!(
            "vpbroadcastd {}, dword ptr [{}]",
            lateout(zmm_reg) vector,
            in(reg) pair,
            options(pure, readonly, nostack, preserves_flags),
        );
    }
    vector
}

/// Exchanges the lanes of each pair of `b`, and puts the bytes that `mask` names into `a`. Given the
/// intrinsic, the compiler makes it two steps or three.
#[inline]
#[target_feature(enable = "avx512bw")]
pub(super) fn insert_swapped(mut a: __m512i, mask: u64, b: __m512i) -> __m512i {
    let order = _mm512_set4_epi32(0x0d0c_0f0e, 0x0908_0b0a, 0x0504_0706, 0x0100_0302);
    // SAFETY: the function has the feature, and the instruction changes only `a`.
    unsafe {
        asm!(
            "vpshufb {}{{{}}}, {}, {}",
            inout(zmm_reg) a,
            in(kreg) mask,
            in(zmm_reg) b,
            in(zmm_reg) order,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    a
}
