//! Arithmetic modulo `Q` on one coefficient.

use crate::ring::modulus::Modulus;

/// `a·b`.
#[inline(always)]
pub(crate) fn wide(a: i16, b: i16) -> i32 {
    i32::from(a).wrapping_mul(b.into())
}

/// `⌊a·b / 2¹⁶⌋`, which most vector units have as one instruction.
#[inline(always)]
fn high(a: i16, b: i16) -> i16 {
    (wide(a, b) >> 16) as i16
}

/// The centred residue of any `a`, by Barrett's method.
#[inline(always)]
pub(crate) fn centre<const Q: i16>(a: i16) -> i16 {
    let quotient = high(a, const { Modulus::new(Q).fine }).wrapping_add(1 << 10) >> 11;
    a.wrapping_sub(quotient.wrapping_mul(Q))
}

/// The centred residue modulo 3, for `|a| < 2¹³`.
#[inline(always)]
pub(crate) fn centre_mod_3(a: i16) -> i16 {
    let quotient = high(a.wrapping_mul(2).wrapping_add(3), 10923);
    a.wrapping_sub(quotient.wrapping_mul(3))
}

/// Montgomery reduction: `a / 2¹⁶ mod Q`, at most `|a| / 2¹⁶ + Q/2` in size, which must fit.
#[inline(always)]
pub(crate) fn reduce<const Q: i16>(a: i32) -> i16 {
    let quotient = (a as i16).wrapping_mul(const { Modulus::new(Q).inverse });
    ((a >> 16) as i16).wrapping_sub(high(quotient, Q))
}

/// Likewise `a / 2³²`, for a public `a`.
#[inline(always)]
pub(crate) fn reduce_long<const Q: i16>(a: i64) -> i16 {
    // One step of Newton's iteration.
    let short = i32::from(const { Modulus::new(Q).inverse });
    let inverse = short.wrapping_mul(2 - short * i32::from(Q));
    ((a - i64::from((a as i32).wrapping_mul(inverse)) * i64::from(Q)) >> 32) as i16
}

/// `a·2¹⁶`, which undoes [`reduce`].
#[inline(always)]
pub(crate) fn raise<const Q: i16>(a: i16) -> i16 {
    let radix_squared = const { Modulus::new(Q).montgomery(Modulus::new(Q).montgomery(1)) };
    reduce::<Q>(wide(a, radix_squared))
}

/// Divides `poly` by `divisor`, and centres it. Division by zero gives zero.
pub(crate) fn divide<const Q: i16>(poly: &mut [i16], divisor: i16) {
    // Fermat's little theorem, by square and multiply. The powers are kept times 2¹⁶.
    let (base, exponent) = (raise::<Q>(divisor), Q - 2);
    let mut power = base;
    for bit in (0..exponent.ilog2()).rev() {
        power = reduce::<Q>(wide(power, power));
        if (exponent >> bit) & 1 == 1 {
            power = reduce::<Q>(wide(power, base));
        }
    }
    for coefficient in poly {
        *coefficient = centre::<Q>(reduce::<Q>(wide(*coefficient, power)));
    }
}
