//! The constants of SHA-512, derived at compile time.

/// Sixty-four bits after the point of the square roots of the first primes.
pub(super) const INITIAL: [u64; 8] = roots_of_primes(2);
/// Likewise of the cube roots.
pub(super) const ROUND_CONSTANTS: [u64; 80] = roots_of_primes(3);

const fn roots_of_primes<const N: usize>(degree: usize) -> [u64; N] {
    let mut roots = [0; N];
    let mut prime = 1;
    each!(i in 0, N => {
        let mut divisor = 2;
        prime += 1;
        while divisor * divisor <= prime {
            (prime, divisor) = if prime % divisor == 0 { (prime + 1, 2) } else { (prime, divisor + 1) };
        }
        // Every root is below 8, so it has 67 bits when scaled by 2⁶⁴.
        let mut root = 0u128;
        each!(bit in 0, 67 => {
            let candidate = root | (1 << (66 - bit));
            if whole_part_of_power(candidate, degree) < prime {
                root = candidate;
            }
        });
        roots[i] = root as u64;
    });
    roots
}

/// `⌊(x/2⁶⁴)^degree⌋`, by long multiplication in base 2³², for `x < 2⁶⁷` and a degree up to 3.
const fn whole_part_of_power(x: u128, degree: usize) -> u128 {
    let mut limbs = [1, 0, 0, 0, 0, 0, 0];
    each!(_round in 0, degree => {
        let mut carry = 0;
        each!(i in 0, 7 => {
            carry += limbs[i] * x;
            (limbs[i], carry) = (carry & 0xffff_ffff, carry >> 32);
        });
    });
    limbs[2 * degree]
}
