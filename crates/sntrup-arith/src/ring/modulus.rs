//! Scalar arithmetic modulo a prime, for deriving tables at compile time.
//!
//! These functions divide and branch. They never see a secret.

/// An odd prime from 2¹² to 2¹⁴, with the constants that reduce by it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Modulus {
    pub(crate) q: i16,
    /// `1/q mod 2¹⁶`.
    pub(crate) inverse: i16,
    /// `round(2²⁷/q)`.
    pub(crate) fine: i16,
    /// `round(2¹⁵/q)`.
    pub(crate) coarse: i16,
}

/// A constant factor in Montgomery form. Each half is doubled so that one load broadcasts it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Twiddle {
    pub(crate) value: [i16; 2],
    /// `value / q mod 2¹⁶`.
    pub(crate) over_q: [i16; 2],
}

/// `N` such factors. A load that straddles two neighbours finds one of each, which is the pair that
/// a woven vector repeats.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Twiddles<const N: usize> {
    pub(crate) values: [[i16; 2]; N],
    pub(crate) over_q: [[i16; 2]; N],
}

impl<const N: usize> Twiddles<N> {
    pub(crate) const ZERO: Self = Self {
        values: [[0; 2]; N],
        over_q: [[0; 2]; N],
    };

    pub(crate) const fn set(&mut self, i: usize, twiddle: Twiddle) {
        (self.values[i], self.over_q[i]) = (twiddle.value, twiddle.over_q);
    }
}

impl Modulus {
    pub(crate) const fn new(q: i16) -> Self {
        assert!(q > 1 << 12 && q < 1 << 14 && q & 1 == 1);
        // Newton's iteration doubles the correct low bits, and q is its own inverse modulo 8.
        let mut inverse = q;
        while inverse.wrapping_mul(q) != 1 {
            inverse = inverse.wrapping_mul(2i16.wrapping_sub(inverse.wrapping_mul(q)));
        }
        let wide = q as i32;
        Self {
            q,
            inverse,
            fine: (((1 << 27) + wide / 2) / wide) as i16,
            coarse: (((1 << 15) + wide / 2) / wide) as i16,
        }
    }

    /// The centred residue of `a`.
    pub(crate) const fn centre(&self, a: i32) -> i16 {
        let half = self.q as i32 / 2;
        ((a + half).rem_euclid(self.q as i32) - half) as i16
    }

    pub(crate) const fn mul(&self, a: i16, b: i16) -> i16 {
        self.centre(a as i32 * b as i32)
    }

    /// `base` to any power, negative ones included. The base is not zero.
    pub(crate) const fn pow(&self, mut base: i16, exponent: i32) -> i16 {
        let mut exponent = exponent.rem_euclid(self.q as i32 - 1);
        let mut power = 1;
        while exponent > 0 {
            if exponent & 1 == 1 {
                power = self.mul(power, base);
            }
            base = self.mul(base, base);
            exponent >>= 1;
        }
        power
    }

    /// The least generator of the multiplicative group.
    pub(crate) const fn generator(&self) -> i16 {
        let order = self.q as i32 - 1;
        let (mut candidate, mut divisor) = (2, 2);
        while divisor * divisor <= order {
            if order % divisor == 0
                && (self.pow(candidate, divisor) == 1 || self.pow(candidate, order / divisor) == 1)
            {
                (candidate, divisor) = (candidate + 1, 1);
            }
            divisor += 1;
        }
        candidate
    }

    /// `a·2¹⁶`, which a Montgomery reduction turns back into `a`.
    pub(crate) const fn montgomery(&self, a: i16) -> i16 {
        self.mul(a, self.centre(1 << 16))
    }

    /// The factor with which a Montgomery multiplication multiplies by `a`.
    pub(crate) const fn twiddle(&self, a: i16) -> Twiddle {
        let value = self.montgomery(a);
        Twiddle {
            value: [value; 2],
            over_q: [value.wrapping_mul(self.inverse); 2],
        }
    }
}
