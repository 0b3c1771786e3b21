//! What russh calls of RustCrypto's `sntrup-kem` 0.1.0-rc.0, and no more. `docs/ssh.md` is its manual.

#![forbid(unsafe_code)]

/// The one set that SSH uses. russh's calls cannot report an error, so key generation panics where
/// `sntrup_batch::generate` would give one.
pub mod sntrup761 {
    use std::array::TryFromSliceError;

    pub use ours::SharedSecret;
    use ours::rand_core::CryptoRng;
    use ours::{ParameterSet, Sntrup761};

    pub const PUBLIC_KEY_SIZE: usize = Sntrup761::ENCAPSULATION_KEY_LEN;
    pub const CIPHERTEXT_SIZE: usize = Sntrup761::CIPHERTEXT_LEN;

    pub type Ciphertext = ours::Ciphertext<Sntrup761>;

    pub struct EncapsulationKey([u8; PUBLIC_KEY_SIZE]);

    /// A batch of one, which is made on the heap and stays there. So russh's moves leave no copy.
    pub struct DecapsulationKey(Vec<ours::DecapsulationKey<Sntrup761>>);

    pub fn generate_key(rng: &mut impl CryptoRng) -> (EncapsulationKey, DecapsulationKey) {
        let keys = batch::generate::<Sntrup761>(1, rng).expect("no sntrup761 key");
        let public = keys[0].encapsulation_key().as_bytes().try_into();
        (public.expect("the length is fixed"), DecapsulationKey(keys))
    }

    impl EncapsulationKey {
        pub fn encapsulate(&self, rng: &mut impl CryptoRng) -> (Ciphertext, SharedSecret) {
            ours::encapsulate::<Sntrup761>(&self.0, rng).expect("the length is fixed")
        }
    }

    impl DecapsulationKey {
        pub fn decapsulate(&self, ciphertext: &Ciphertext) -> SharedSecret {
            (self.0[0].decapsulate_secret(ciphertext)).expect("the length is fixed")
        }
    }

    impl TryFrom<&[u8]> for EncapsulationKey {
        type Error = TryFromSliceError;

        fn try_from(bytes: &[u8]) -> Result<Self, Self::Error> {
            bytes.try_into().map(Self)
        }
    }

    impl AsRef<[u8]> for EncapsulationKey {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }
}
