//! Batch key generation, by Montgomery's trick in both rings.
//!
//! To invert `a₀, …, aₙ`, form the running products `bᵢ = bᵢ₋₁·aᵢ` and invert the last. Then walk
//! back: with `tᵢ = 1/bᵢ`, the inverse of `aᵢ` is `tᵢ·bᵢ₋₁`, and `tᵢ₋₁ = tᵢ·aᵢ`.
//!
//! Every evaluated operand is used twice. Whatever must last from the walk out to the walk back is
//! kept inside the unfinished key, so a batch needs no memory beyond its keys.

use alloc::vec::Vec;

use rand_core::TryCryptoRng;
use sntrup_arith::internal::{self as arith, Multiplier};
use sntrup_arith::{Backend, R3, Rq};
use sntrup_kem::internal::{Draft, hash_drafts};
use sntrup_kem::{DecapsulationKey, ParameterSet};

use crate::Error;

/// The most keys that share one pair of inversions. More would save little and leave the cache.
const MAX_SHARED: usize = 128;

/// The most memory that one call may ask for. Some allocators grant more than the machine has, and
/// the process is killed when it uses that.
const MAX_BYTES: u64 = 1 << 36;

/// Generates `n` keys.
///
/// They are, byte for byte, the keys that `n` calls of [`DecapsulationKey::try_from_rng`] would
/// make, and `rng` is left in the same state.
///
/// ```
/// use sntrup_kem::Sntrup761;
/// # use sntrup_kem::rand_core::SeedableRng;
/// # let mut rng = chacha20::ChaCha12Rng::from_seed([7; 32]);
///
/// let keys = sntrup_batch::generate::<Sntrup761>(32, &mut rng)?;
/// assert_eq!(keys.len(), 32);
/// # Ok::<(), sntrup_batch::Error>(())
/// ```
///
/// Dropping the vector wipes the keys in it. A key that is moved out, by `pop` or `into_iter`,
/// leaves a copy in the vector's memory, so borrow the keys or clone them.
///
/// # Errors
///
/// [`Error::Kem`] if `rng` fails or is stuck. [`Error::TooManyKeys`], before anything is drawn, if
/// the keys would take more than 64 GiB or the allocator refuses.
pub fn generate<P: ParameterSet>(
    n: usize,
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<Vec<DecapsulationKey<P>>, Error> {
    generate_on(Backend::detect(), n, rng)
}

/// [`generate`] on a chosen back end, for tests.
#[doc(hidden)]
pub fn generate_on<P: ParameterSet>(
    backend: Backend,
    n: usize,
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<Vec<DecapsulationKey<P>>, Error> {
    let mut keys = Vec::new();
    let bytes = (n as u64).saturating_mul(size_of::<DecapsulationKey<P>>() as u64);
    if bytes > MAX_BYTES || keys.try_reserve_exact(n).is_err() {
        return Err(Error::TooManyKeys { requested: n });
    }
    #[cfg(all(feature = "std", target_os = "linux"))]
    crate::huge_pages::advise(keys.spare_capacity_mut());
    while keys.len() < n {
        let start = keys.len();
        let share = (n - start).min(MAX_SHARED);
        keys.resize_with(start + share, Draft::blank);
        fill(backend, &mut keys[start..], rng)?;
    }
    Ok(keys)
}

/// Overwrites `keys`, at least one, with new keys that share their inversions.
///
/// The walks are outlined so that their stack and the inversions' do not add up.
pub(crate) fn fill<P: ParameterSet>(
    backend: Backend,
    keys: &mut [DecapsulationKey<P>],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(), sntrup_kem::Error> {
    P::wiping_generation_stack(|| {
        let (mut all_g, mut all_3f) = (R3::zero(), Rq::zero());
        Draft::of(backend, &mut keys[0]).sample(rng, &mut all_g, &mut all_3f)?;

        sample_and_multiply_g(backend, &mut keys[1..], rng, &mut all_g)?;
        let mut inverse = R3::zero();
        // Each g passed the invertibility test, so their product is invertible.
        arith::invert_mod_3(backend, &all_g, &mut inverse);
        recover_v(backend, keys, &mut inverse);

        multiply_3f(backend, &mut keys[1..], &mut all_3f);
        let mut inverse = Rq::zero();
        arith::invert_mod_q(backend, &all_3f, &mut inverse);
        recover_h(backend, keys, &mut inverse);

        hash_drafts(backend, keys);
        Ok(())
    })
}

/// The walk out in R/3. Each key keeps the product of the `g` before its own.
#[inline(never)]
fn sample_and_multiply_g<P: ParameterSet>(
    backend: Backend,
    keys: &mut [DecapsulationKey<P>],
    rng: &mut (impl TryCryptoRng + ?Sized),
    product: &mut R3<P::Ring>,
) -> Result<(), sntrup_kem::Error> {
    let mut multiplier = Multiplier::new(backend);
    let (mut g, mut three_f) = (R3::zero(), Rq::zero());
    for key in keys {
        let mut draft = Draft::of(backend, key);
        draft.sample(rng, &mut g, &mut three_f)?;
        multiplier.load(product);
        draft.keep(&multiplier);
        multiplier.multiply(draft.numerator(), product);
    }
    Ok(())
}

/// The walk back in R/3, from the inverse of the product of every `g`.
#[inline(never)]
fn recover_v<P: ParameterSet>(
    backend: Backend,
    keys: &mut [DecapsulationKey<P>],
    inverse: &mut R3<P::Ring>,
) {
    let mut multiplier = Multiplier::new(backend);
    let mut v = R3::zero();
    for key in keys[1..].iter_mut().rev() {
        let mut draft = Draft::of(backend, key);
        multiplier.load(inverse);
        multiplier.multiply(draft.kept(), &mut v);
        multiplier.multiply(draft.numerator(), inverse);
        draft.set_v(&v);
    }
    Draft::of(backend, &mut keys[0]).set_v(inverse);
}

/// The walk out in R/q. Each key's numerator `g` is multiplied by the `3f` before its own, which
/// the walk back would otherwise have to evaluate again.
#[inline(never)]
fn multiply_3f<P: ParameterSet>(
    backend: Backend,
    keys: &mut [DecapsulationKey<P>],
    product: &mut Rq<P::Ring>,
) {
    let mut multiplier = Multiplier::new(backend);
    let mut numerator = Rq::zero();
    for key in keys {
        let mut draft = Draft::of(backend, key);
        multiplier.load(product);
        multiplier.multiply(draft.numerator(), &mut numerator);
        multiplier.multiply(draft.three_f(), product);
        draft.set_numerator(&numerator);
    }
}

/// The walk back in R/q, from the inverse of the product of every `3f`.
#[inline(never)]
fn recover_h<P: ParameterSet>(
    backend: Backend,
    keys: &mut [DecapsulationKey<P>],
    inverse: &mut Rq<P::Ring>,
) {
    let mut multiplier = Multiplier::new(backend);
    let mut h = Rq::zero();
    for (i, key) in keys.iter_mut().enumerate().rev() {
        let mut draft = Draft::of(backend, key);
        multiplier.load(inverse);
        multiplier.multiply(draft.numerator(), &mut h);
        if i > 0 {
            multiplier.multiply(draft.three_f(), inverse);
        }
        draft.set_h(&h);
    }
}
