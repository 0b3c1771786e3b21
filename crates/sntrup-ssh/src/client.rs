//! The client's two steps.

use core::borrow::Borrow;
use core::{fmt, slice};

use rand_core::TryCryptoRng;
use sntrup_arith::internal::{guarded, on_stack, zeros};
use sntrup_kem::internal::{Decapsulation, Generation};
use sntrup_kem::{Backend, DecapsulationKey, Sntrup761};
use x25519_dalek::StaticSecret;
use zeroize::Zeroizing;

use crate::error::Error;
use crate::secret::SharedSecret;
use crate::{REPLY_LEN, SHARE_LEN, x25519};

/// A client that has a share to send, and waits for the reply.
///
/// It is wiped on drop. `K` is what holds its sntrup key, which takes 11 KB. Moving a key leaves a copy
/// behind that no drop wipes, so with a heap, prefer [`from_key`](Self::from_key) and a box.
pub struct Client<K = DecapsulationKey<Sntrup761>> {
    sntrup: K,
    x25519: StaticSecret,
    share: Zeroizing<[u8; SHARE_LEN]>,
}

impl Client {
    /// Starts an exchange with fresh keys.
    ///
    /// # Errors
    ///
    /// [`Error::Kem`] if `rng` fails or is stuck.
    pub fn new(rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        on_stack(|work: &mut Generation<Sntrup761>| {
            let mut key = zeros();
            let outcome = work.run(Backend::detect(), slice::from_mut(&mut key), rng);
            outcome.map_err(sntrup_kem::Error::from)?;
            Self::beside(key, rng)
        })
    }
}

impl<K: Borrow<DecapsulationKey<Sntrup761>>> Client<K> {
    /// Starts an exchange with an sntrup key that is already made, and a fresh X25519 key.
    ///
    /// The key must serve no other exchange, or the theft of it would open them all. Keys from a pool
    /// cost a fraction of lone ones:
    ///
    /// ```
    /// # #[cfg(feature = "getrandom")] {
    /// use sntrup_batch::Pool;
    /// use sntrup_kem::Sntrup761;
    /// use sntrup_ssh::{Client, SystemRng};
    ///
    /// static POOL: Pool<Sntrup761> = Pool::new();
    ///
    /// let client = Client::from_key(POOL.take_boxed()?, &mut SystemRng)?;
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Kem`] if `rng` fails.
    pub fn from_key(key: K, rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        guarded(|| Self::beside(key, rng))
    }

    #[inline(always)]
    fn beside(sntrup: K, rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        let x25519 = x25519::generate(rng)?;
        let share = x25519::join(sntrup.borrow().encapsulation_key().as_bytes(), &x25519);
        Ok(Self {
            sntrup,
            x25519,
            share: Zeroizing::new(share),
        })
    }

    /// What to send: `Q_C`. The exchange hash needs it too, so copy it before you finish.
    pub fn share(&self) -> &[u8; SHARE_LEN] {
        &self.share
    }

    /// Takes the server's reply, `Q_S`, and gives the secret `K`.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless the reply has [`REPLY_LEN`] bytes, and [`Error::LowOrderPoint`] if
    /// its X25519 key is one.
    pub fn finish(self, reply: &[u8]) -> Result<SharedSecret, Error> {
        on_stack(|work: &mut Decapsulation<Sntrup761>| {
            let (ciphertext, point) = x25519::split(reply, REPLY_LEN)?;
            let sntrup = work.run(Backend::detect(), self.sntrup.borrow(), ciphertext)?;
            let x25519 = x25519::agree(&self.x25519, &point)?;
            Ok(SharedSecret::of(&sntrup, &x25519))
        })
    }
}

impl<K> fmt::Debug for Client<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").finish_non_exhaustive()
    }
}
