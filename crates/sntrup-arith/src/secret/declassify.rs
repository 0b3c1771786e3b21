//! The one way for a fact about a secret to become public.

use crate::simd::Row;

/// Every fact about a secret that may steer a branch, and why it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// Whether a polynomial is invertible in R/3. A `g` that is not gets discarded, and every `g`
    /// that is kept gives the same answer.
    Invertibility,
    /// Whether the inversion of `g` in R/3 kept to the usual degrees. All but a share below 2⁻¹²⁸ of
    /// the invertible `g` give the same answer.
    ///
    /// It takes a quotient of degree 96 or more to leave them, and so polynomials `v` and `v·g`
    /// whose degrees sum to at most `p − 96`. There are under `p·3ᵖ⁻⁹⁴` such pairs for about `3ᵖ`
    /// invertible `g`. A pair fits one `g`, or `3ᵈ` of them if it shares a factor of degree `d` with the
    /// modulus, which is `3²ᵈ` times rarer.
    UsualDegrees,
    /// The whole of `u·3f` in R/q, or of `u` times every `3f` of a batch.
    ///
    /// R/q is a field and no `f` is zero, so multiplying by `3f` permutes it. A uniform `u` thus
    /// gives a uniform product whatever `f` is, and anyone could have drawn that for themselves.
    /// Ours is stretched from a hash of the keys' secrets, and no value of it is over
    /// `(1 + q/2³²)ᵖ < 1.003` times as likely as it should be. So the product makes finding a key or
    /// a shared secret at most 1.003 times as likely, short of breaking SHA-512 or ChaCha12.
    BlindedProduct,
    /// Whether an imported secret key or polynomial has its digits in range. The caller is told,
    /// and every real one gives the same answer.
    KeyDigits,
    /// Whether an imported secret key has the right weight, likewise.
    KeyWeight,
    /// Whether an imported secret key's `f` and `1/g` belong to its public key, likewise.
    KeyPair,
    /// Whether a byte of a PEM text is a space, a line end or a dash. No Base64 digit is one, so this
    /// is the same for every key that is saved in the same way.
    TextLayout,
    /// Whether a hybrid's X25519 secret is all zeros. That depends on the peer's point alone.
    LowOrderPoint,
}

/// Whether `value` is nonzero, which settles `fact`.
#[inline]
pub fn declassify(fact: Fact, value: i16) -> bool {
    // The barrier keeps the optimiser from branching on the parts of `value` instead.
    let nonzero = core::hint::black_box(value) != 0;
    sntrup_declassify(fact, nonzero)
}

/// Lets all of `poly` steer branches from here on, as `fact` allows.
#[inline]
pub(crate) fn publish(fact: Fact, poly: &mut [Row]) {
    sntrup_publish(fact, poly.as_flattened_mut());
}

#[cfg(not(sntrup_valgrind))]
#[inline(always)]
fn sntrup_publish(_: Fact, _: &mut [i16]) {}

#[cfg(not(sntrup_valgrind))]
#[inline(always)]
fn sntrup_declassify(_: Fact, answer: bool) -> bool {
    answer
}

// SAFETY: only the constant-time check sets this flag, and it defines the functions so.
#[cfg(sntrup_valgrind)]
#[expect(unsafe_code, reason = "hooks that users' builds do not have")]
unsafe extern "Rust" {
    safe fn sntrup_declassify(fact: Fact, answer: bool) -> bool;
    safe fn sntrup_publish(fact: Fact, lanes: &mut [i16]);
}
