//! Polynomial arithmetic by the definitions. Coefficients are listed from the constant term up.

/// The centred residue of `a`.
pub fn centre(a: i64, modulus: i16) -> i16 {
    let half = i64::from(modulus / 2);
    ((a + half).rem_euclid(modulus.into()) - half) as i16
}

/// The schoolbook product modulo `modulus` and `x^p − x − 1`, where `p` is the length of `a`.
pub fn mul(a: &[i16], b: &[i16], modulus: i16) -> Vec<i16> {
    let p = a.len();
    let mut product = vec![0; p + b.len()];
    for (i, &a) in a.iter().enumerate() {
        for (c, &b) in product[i..].iter_mut().zip(b) {
            // No sum comes near 2⁶³, and a check for that would keep the loop from being vectorised.
            *c = i64::wrapping_add(*c, (i32::from(a) * i32::from(b)).into());
        }
    }
    for i in (p..product.len()).rev() {
        product[i - p] += product[i];
        product[i - p + 1] += product[i];
    }
    product[..p].iter().map(|&c| centre(c, modulus)).collect()
}

/// `coefficient·x^degree`, as `p` coefficients.
pub fn term(p: usize, coefficient: i16, degree: usize) -> Vec<i16> {
    let mut polynomial = vec![0; p];
    polynomial[degree] = coefficient;
    polynomial
}

/// `x^p − x − 1`.
pub fn trinomial(p: usize) -> Vec<i16> {
    let mut polynomial = term(p + 1, 1, p);
    polynomial[..2].fill(-1);
    polynomial
}

/// The quotient and the remainder of long division over Z/3. The divisor ends in ±1, and so does
/// the remainder unless it is empty.
pub fn divide_mod_3(dividend: &[i16], divisor: &[i16]) -> (Vec<i16>, Vec<i16>) {
    let degree = divisor.len() - 1;
    let mut remainder = dividend.to_vec();
    let mut quotient = vec![0; dividend.len().saturating_sub(degree)];
    for (i, digit) in quotient.iter_mut().enumerate().rev() {
        *digit = remainder[i + degree] * divisor[degree];
        let digit = *digit;
        for (r, d) in remainder[i..].iter_mut().zip(divisor) {
            // Unchecked, for the same reason as in `mul`.
            *r = r.wrapping_sub(digit.wrapping_mul(*d)).wrapping_add(4) % 3 - 1;
        }
    }
    (quotient, trim(remainder))
}

/// A greatest common divisor over Z/3, by Euclid's algorithm.
pub fn gcd_mod_3(a: &[i16], b: &[i16]) -> Vec<i16> {
    let (mut a, mut b) = (trim(a.to_vec()), trim(b.to_vec()));
    while !b.is_empty() {
        let (_, remainder) = divide_mod_3(&a, &b);
        (a, b) = (b, remainder);
    }
    a
}

fn power(base: i16, exponent: i16, modulus: i16) -> i16 {
    if exponent == 0 {
        return 1;
    }
    let root = i64::from(power(base, exponent / 2, modulus));
    centre(
        root * root * i64::from(base).pow(exponent as u32 % 2),
        modulus,
    )
}

/// The degrees of `x^p − x − 1`, of `a`, and of each nonzero remainder in Euclid's algorithm.
pub fn remainder_degrees(a: &[i16], modulus: i16) -> Vec<usize> {
    let mut degrees = vec![a.len()];
    let (mut a, mut b) = (trinomial(a.len()), trim(a.to_vec()));
    while let Some(&lead) = b.last() {
        degrees.push(b.len() - 1);
        let reciprocal = power(lead, modulus - 2, modulus);
        while a.len() >= b.len() {
            let digit = centre(i64::from(a[a.len() - 1]) * i64::from(reciprocal), modulus);
            for (a, b) in a.iter_mut().rev().zip(b.iter().rev()) {
                *a = ((i32::from(*a) - i32::from(digit) * i32::from(*b)) % i32::from(modulus))
                    as i16;
            }
            a = trim(a);
        }
        (a, b) = (b, a);
    }
    degrees
}

/// The irreducible factors of `x^p − x − 1` over Z/3.
///
/// `x^(3^d) − x` is the product of all irreducible polynomials whose degree divides `d`. No two
/// factors have the same degree for any of the six `p`, so each `d` finds at most one.
pub fn factors_mod_3(p: usize) -> Vec<Vec<i16>> {
    let mut rest = trinomial(p);
    let mut factors = Vec::new();
    let mut power = vec![0, 1];
    let mut degree = 1;
    while 2 * degree < rest.len() {
        // Over Z/3, cubing a polynomial takes x to x³.
        let cube: Vec<_> = power.iter().flat_map(|&c| [c, 0, 0]).collect();
        (_, power) = divide_mod_3(&cube, &rest);
        let mut difference = [&power[..], &[0, 0]].concat();
        difference[1] = centre(i64::from(difference[1]) - 1, 3);
        let factor = gcd_mod_3(&rest, &difference);
        if factor.len() > 1 {
            assert_eq!(factor.len(), degree + 1, "two factors have one degree");
            (rest, _) = divide_mod_3(&rest, &factor);
            factors.push(factor);
        }
        degree += 1;
    }
    factors.push(rest);
    factors
}

fn trim(mut polynomial: Vec<i16>) -> Vec<i16> {
    while polynomial.last() == Some(&0) {
        polynomial.pop();
    }
    polynomial
}
