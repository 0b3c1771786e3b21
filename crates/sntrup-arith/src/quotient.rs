//! Division of public lengths by constants.
//!
//! At opt-level `z` the compiler would use a division instruction. The code has none at all, so that
//! a scan of it can show that none touches a secret.

/// `n / D`, for `n` below 2¹³ and `D` from 3 to 128.
#[inline(always)]
pub(crate) const fn quotient<const D: usize>(n: usize) -> usize {
    debug_assert!(n < 1 << 13 && 3 <= D && D <= 128);
    (n * const { (1usize << 20).div_ceil(D) }) >> 20
}

#[cfg(test)]
mod tests {
    use super::quotient;

    #[test]
    fn quotients_are_exact() {
        for n in 0..1 << 13 {
            let found = [quotient::<3>(n), quotient::<6>(n), quotient::<96>(n)];
            assert_eq!(found, [n / 3, n / 6, n / 96]);
            assert_eq!(quotient::<127>(n), n / 127);
        }
    }
}
