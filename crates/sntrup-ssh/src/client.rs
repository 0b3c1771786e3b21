//! The client's two steps.

use core::borrow::Borrow;
use core::fmt;

use rand_core::TryCryptoRng;
use sntrup_arith::internal::guarded;
use sntrup_kem::lend::{Place, Stack};
use sntrup_kem::{DecapsulationKey, Sntrup761};
use x25519_dalek::StaticSecret;
use zeroize::Zeroizing;

use crate::error::Error;
use crate::secret::{SharedSecret, mix};
use crate::{REPLY_LEN, SHARE_LEN, x25519};

/// A client that has a share to send, and waits for the reply.
///
/// It is wiped on drop, but each move leaves a copy of what it holds, which no drop wipes. That is its
/// X25519 key and `K`, which by default is the sntrup key itself, of 11 KB. With a heap, prefer
/// [`from_key`](Self::from_key) and a box, so that the sntrup key stays in one place.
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
    /// [`Error::Kem`] as [`DecapsulationKey::try_from_rng`] says. Nothing tests the quality of `rng`.
    pub fn new(rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        Stack::generate_in(
            rng,
            Self::unfinished,
            |client| &mut client.sntrup,
            Self::add_x25519,
        )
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
        guarded(|| {
            let mut client = Self::unfinished(key);
            client.add_x25519(rng)?;
            Ok(client)
        })
    }

    #[inline(always)]
    fn unfinished(sntrup: K) -> Self {
        Self {
            sntrup,
            x25519: [0; x25519::LEN].into(),
            share: Zeroizing::new([0; SHARE_LEN]),
        }
    }

    /// Draws the X25519 key and writes the share.
    #[inline(never)]
    fn add_x25519(&mut self, rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<(), Error> {
        self.x25519 = x25519::generate(rng).ok_or(sntrup_kem::Error::Generator)?;
        let pk = self.sntrup.borrow().encapsulation_key().as_bytes();
        x25519::join(&mut *self.share, pk, &self.x25519);
        Ok(())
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
        let (ciphertext, point) = x25519::split(reply, REPLY_LEN)?;
        Stack::decapsulate(self.sntrup.borrow(), ciphertext, |sntrup| {
            let Some(x25519) = x25519::agree(&self.x25519, point) else {
                return Err(Error::LowOrderPoint);
            };
            Ok(mix(&sntrup, &x25519))
        })
    }
}

impl<K> fmt::Debug for Client<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").finish_non_exhaustive()
    }
}
