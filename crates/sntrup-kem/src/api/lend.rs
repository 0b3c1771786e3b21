//! Operations that lend their results to a closure, for building protocols on the KEM.
//!
//! Each call wipes the registers and the stack that it used. The closure runs before that, so what it
//! does with the secret is wiped too, if its frames take less than about 4 KiB. It can hash the secret
//! with another, or copy it to where it belongs, and leave no trace. It should make no other call of
//! this crate, whose sweep would add to this one's stack.
//!
//! What the closure returns is the call's result. Each later move of that leaves a copy.
//!
//! ```
//! # #[cfg(all(feature = "alloc", feature = "getrandom"))] {
//! use sntrup_kem::lend::{Heap, Place};
//! use sntrup_kem::{Error, Sntrup761, SystemRng, boxed};
//! use zeroize::Zeroizing;
//!
//! let key = boxed::generate::<Sntrup761>(&mut SystemRng)?;
//! let public = key.encapsulation_key().as_bytes();
//!
//! let (message, secret) = Heap::<Sntrup761>::encapsulate(public, &mut SystemRng, |ciphertext, secret, _| {
//!     let secret = Zeroizing::new(secret.as_bytes().to_vec());
//!     Ok::<_, Error>(([b"reply", ciphertext].concat(), secret))
//! })?;
//! assert_eq!(boxed::decapsulate(&key, &message[5..])?.as_ref(), *secret);
//! # }
//! # Ok::<(), sntrup_kem::Error>(())
//! ```

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::marker::PhantomData;

use rand_core::TryCryptoRng;
use sntrup_arith::Backend;
#[cfg(feature = "alloc")]
use sntrup_arith::internal::{Workspace, guarded, zeroed_box};
use sntrup_arith::internal::{Zeroed, on_stack, zeros};

use self::sealed::Host;
use crate::error::Error;
use crate::keys::{DecapsulationKey, ParameterSet};
use crate::operations::decapsulation::{Decapsulation, DecapsulationFromBytes};
use crate::operations::encapsulation::EncapsulationFromBytes;
use crate::operations::generation::Generation;
use crate::shared_secret::SharedSecret;

pub(crate) mod sealed {
    use super::{Error, Zeroed};

    pub trait Host {
        /// Runs a whole operation under one guard, with its workspace here.
        fn host<W: Zeroed, T, E: From<Error>>(
            body: impl FnOnce(&mut W) -> Result<T, E>,
        ) -> Result<T, E>;
    }
}

/// Where the operations of the set `P` keep their arrays. This trait is sealed.
///
/// An input is borrowed through [`AsRef`] only until the closure starts.
pub trait Place<P: ParameterSet>: Host {
    /// [`encapsulate`](crate::encapsulate), which gives `then` the ciphertext, the secret and `rng`.
    ///
    /// # Errors
    ///
    /// That function's, [`Error::OutOfMemory`] on the heap, and the closure's.
    #[inline]
    fn encapsulate<R: TryCryptoRng + ?Sized, T, E: From<Error>>(
        encapsulation_key: impl AsRef<[u8]>,
        rng: &mut R,
        then: impl FnOnce(&[u8], SharedSecret, &mut R) -> Result<T, E>,
    ) -> Result<T, E> {
        Self::host(|work: &mut EncapsulationFromBytes<P>| {
            let pk = encapsulation_key.as_ref();
            let (ciphertext, secret) = work.run(Backend::detect(), pk, rng)?;
            then(ciphertext, secret, rng)
        })
    }

    /// [`DecapsulationKey::decapsulate_secret`], which gives `then` the secret.
    ///
    /// # Errors
    ///
    /// That method's, [`Error::OutOfMemory`] on the heap, and the closure's.
    #[inline]
    fn decapsulate<T, E: From<Error>>(
        key: &DecapsulationKey<P>,
        ciphertext: impl AsRef<[u8]>,
        then: impl FnOnce(SharedSecret) -> Result<T, E>,
    ) -> Result<T, E> {
        Self::host(|work: &mut Decapsulation<P>| {
            then(work.run(Backend::detect(), key, ciphertext.as_ref())?)
        })
    }

    /// [`decapsulate`](crate::decapsulate), which gives `then` the secret.
    ///
    /// # Errors
    ///
    /// That function's, [`Error::OutOfMemory`] on the heap, and the closure's.
    #[inline]
    fn decapsulate_from_bytes<T, E: From<Error>>(
        decapsulation_key: impl AsRef<[u8]>,
        ciphertext: impl AsRef<[u8]>,
        then: impl FnOnce(SharedSecret) -> Result<T, E>,
    ) -> Result<T, E> {
        Self::host(|work: &mut DecapsulationFromBytes<P>| {
            let (sk, ct) = (decapsulation_key.as_ref(), ciphertext.as_ref());
            then(work.run(Backend::detect(), sk, ct)?)
        })
    }
}

/// The [`Place`] that needs no allocator, and as much [stack](crate#stack) as the plain calls.
#[derive(Debug)]
pub struct Stack<P>(PhantomData<P>);

impl<P: ParameterSet> Place<P> for Stack<P> {}

impl<P> Host for Stack<P> {
    #[inline(always)]
    fn host<W: Zeroed, T, E>(body: impl FnOnce(&mut W) -> Result<T, E>) -> Result<T, E> {
        on_stack(body)
    }
}

impl<P: ParameterSet> Stack<P> {
    /// Generates a key inside a larger value, since the wiping allows for only one copy of the result.
    ///
    /// `hold` puts a blank key in that value, `place` finds it there, and `then` completes the rest.
    /// This is hidden because a blank key must never get out.
    #[doc(hidden)]
    #[inline]
    pub fn generate_in<R: TryCryptoRng + ?Sized, T, E: From<Error>>(
        rng: &mut R,
        hold: impl FnOnce(DecapsulationKey<P>) -> T,
        place: impl FnOnce(&mut T) -> &mut DecapsulationKey<P>,
        then: impl FnOnce(&mut T, &mut R) -> Result<(), E>,
    ) -> Result<T, E> {
        on_stack(|work: &mut Generation<P>| {
            let mut holder = hold(zeros());
            let outcome = work.run_alone(Backend::detect(), place(&mut holder), rng);
            outcome.map_err(Error::from)?;
            then(&mut holder, rng)?;
            Ok(holder)
        })
    }
}

/// The [`Place`] that needs at most 16 KiB of stack in a release build. It needs the `alloc` feature.
#[cfg(feature = "alloc")]
#[derive(Debug)]
pub struct Heap<P>(PhantomData<P>);

#[cfg(feature = "alloc")]
impl<P: ParameterSet> Place<P> for Heap<P> {}

#[cfg(feature = "alloc")]
impl<P> Host for Heap<P> {
    #[inline(always)]
    fn host<W: Zeroed, T, E: From<Error>>(
        body: impl FnOnce(&mut W) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut workspace = zeroed_box::<Workspace<W>>().ok_or(Error::OutOfMemory)?;
        guarded(|| body(&mut workspace))
    }
}

#[cfg(feature = "alloc")]
impl<P: ParameterSet> Heap<P> {
    /// [`boxed::generate`](crate::boxed::generate), which gives `then` the key and `rng`.
    ///
    /// # Errors
    ///
    /// That function's, and the closure's.
    pub fn generate<R: TryCryptoRng + ?Sized, T, E: From<Error>>(
        rng: &mut R,
        then: impl FnOnce(Box<DecapsulationKey<P>>, &mut R) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut key = zeroed_box().ok_or(Error::OutOfMemory)?;
        Self::host(|work: &mut Generation<P>| {
            let outcome = work.run_alone(Backend::detect(), &mut key, rng);
            outcome.map_err(Error::from)?;
            then(key, rng)
        })
    }

    /// Makes `n` keys from the operating system's randomness, and lends each to `each`. Up to 64 at a
    /// time share their inversions, as in `sntrup-batch`. This needs the `getrandom` feature.
    ///
    /// # Errors
    ///
    /// As for [`boxed::generate`](crate::boxed::generate). Some keys may have been lent by then.
    #[cfg(feature = "getrandom")]
    pub fn generate_each(
        n: usize,
        mut each: impl FnMut(&DecapsulationKey<P>),
    ) -> Result<(), Error> {
        /// More would save little.
        const AT_A_TIME: usize = 64;

        let (mut keys, room) = (alloc::vec::Vec::new(), AT_A_TIME.min(n));
        (keys.try_reserve_exact(room)).map_err(|_| Error::OutOfMemory)?;
        let keys = sntrup_arith::internal::append_zeroed(&mut keys, room);
        Self::host(|work: &mut Generation<P>| {
            let mut left = n;
            while left > 0 {
                let keys = &mut keys[..room.min(left)];
                work.run_on_system(keys)?;
                keys.iter().for_each(&mut each);
                left -= keys.len();
            }
            Ok(())
        })
    }
}
