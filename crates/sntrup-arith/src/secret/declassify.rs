//! The one way for a fact about a secret to become public.

/// Every fact about a secret that may steer a branch, and why it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// Whether a polynomial is invertible in R/3. A `g` that is not gets discarded, and every `g`
    /// that is kept gives the same answer.
    Invertibility,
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

#[cfg(not(sntrup_valgrind))]
#[inline(always)]
fn sntrup_declassify(_: Fact, answer: bool) -> bool {
    answer
}

// SAFETY: only the constant-time check sets this flag, and it defines the function so.
#[cfg(sntrup_valgrind)]
#[expect(unsafe_code, reason = "a hook that users' builds do not have")]
unsafe extern "Rust" {
    safe fn sntrup_declassify(fact: Fact, answer: bool) -> bool;
}
