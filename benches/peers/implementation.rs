//! One interface to every sntrup implementation, so that each operation is written once.

use std::hint::black_box;

use chacha20::ChaCha12Rng;
use getrandom::SysRng;
use rand_core::SeedableRng;

use crate::measure::Work;

/// An implementation of one parameter set. A keyless value stands for it.
pub trait Implementation: Copy + 'static {
    const NAME: &str;
    /// How many keys `generate_batch` makes.
    const BATCH: usize = 1;

    /// A secret key, with its public key.
    type KeyPair: 'static;
    type PublicKey: 'static;
    type SecretKey: 'static;

    fn generate(self, rng: &mut Generator) -> Self::KeyPair;

    /// Keys made in the cheapest way that the implementation offers.
    fn generate_batch(self, rng: &mut Generator) -> Vec<Self::KeyPair> {
        vec![self.generate(rng)]
    }

    fn secret_key(pair: &Self::KeyPair) -> &Self::SecretKey;
    fn export_public(pair: &Self::KeyPair) -> Vec<u8>;
    fn export_secret(pair: &Self::KeyPair) -> Vec<u8>;
    fn parse_public(self, bytes: &[u8]) -> Self::PublicKey;
    fn parse_secret(self, bytes: &[u8]) -> Self::SecretKey;

    /// Returns a ciphertext and its shared key.
    fn encapsulate(self, key: &Self::PublicKey, rng: &mut Generator) -> (Vec<u8>, SharedKey);
    fn decapsulate(self, key: &Self::SecretKey, ciphertext: &[u8]) -> SharedKey;

    fn encapsulate_from_bytes(self, key: &[u8], rng: &mut Generator) -> (Vec<u8>, SharedKey) {
        self.encapsulate(&self.parse_public(key), rng)
    }

    fn decapsulate_from_bytes(self, key: &[u8], ciphertext: &[u8]) -> SharedKey {
        self.decapsulate(&self.parse_secret(key), ciphertext)
    }
}

pub type SharedKey = [u8; 32];

/// The batch size that the targets are stated for.
pub const BATCH: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    /// All that both sides compute: make a key, export it, parse it, encapsulate and decapsulate.
    Exchange,
    /// The same, asking the operating system for a seed for each batch and each encapsulation.
    ExchangeWithOsRandomness,
    KeyInBatch,
    KeyAlone,
    EncapsulateFromBytes,
    EncapsulateParsed,
    DecapsulateFromBytes,
    DecapsulateParsed,
}

impl Operation {
    pub const ALL: [(Self, &str); 8] = [
        (Self::Exchange, "whole exchange"),
        (
            Self::ExchangeWithOsRandomness,
            "whole exchange, OS randomness",
        ),
        (Self::KeyInBatch, "key in a batch of 32"),
        (Self::KeyAlone, "key alone"),
        (Self::EncapsulateFromBytes, "encapsulate, from key bytes"),
        (Self::EncapsulateParsed, "encapsulate, parsed key"),
        (Self::DecapsulateFromBytes, "decapsulate, from key bytes"),
        (Self::DecapsulateParsed, "decapsulate, parsed key"),
    ];
}

/// An implementation with its types hidden.
pub trait Contender {
    fn name(&self) -> &'static str;
    fn work(&self, operation: Operation) -> Work;
}

impl<I: Implementation> Contender for I {
    fn name(&self) -> &'static str {
        I::NAME
    }

    fn work(&self, operation: Operation) -> Work {
        let this = *self;
        let mut rng = Generator::new(operation == Operation::ExchangeWithOsRandomness);
        let pair = this.generate(&mut rng);
        let (pk, sk) = (I::export_public(&pair), I::export_secret(&pair));
        let public_key = this.parse_public(&pk);
        let (ct, _) = this.encapsulate(&public_key, &mut rng);

        match operation {
            Operation::Exchange | Operation::ExchangeWithOsRandomness => {
                Work::new(I::BATCH, move || exchange_batch(this, this, &mut rng))
            }
            Operation::KeyInBatch => Work::new(I::BATCH, move || this.generate_batch(&mut rng)),
            Operation::KeyAlone => Work::new(1, move || this.generate(&mut rng)),
            Operation::EncapsulateFromBytes => Work::new(1, move || {
                this.encapsulate_from_bytes(black_box(&pk), &mut rng)
            }),
            Operation::EncapsulateParsed => Work::new(1, move || {
                this.encapsulate(black_box(&public_key), &mut rng)
            }),
            Operation::DecapsulateFromBytes => {
                Work::new(1, move || this.decapsulate_from_bytes(black_box(&sk), &ct))
            }
            Operation::DecapsulateParsed => Work::new(1, move || {
                this.decapsulate(I::secret_key(black_box(&pair)), &ct)
            }),
        }
    }
}

/// Panics unless keys and ciphertexts cross between `a` and `b` in both directions.
pub fn assert_interoperable(a: impl Implementation, b: impl Implementation) {
    let rng = &mut Generator::new(false);
    exchange_batch(a, b, rng);
    exchange_batch(b, a, rng);
}

/// One exchange for each key in a batch of the client's.
fn exchange_batch<C: Implementation, S: Implementation>(client: C, server: S, rng: &mut Generator) {
    for pair in &client.generate_batch(rng) {
        let share = black_box(C::export_public(pair));
        let (ciphertext, sent) = server.encapsulate_from_bytes(&share, rng);
        let received = client.decapsulate(C::secret_key(pair), &ciphertext);
        assert_eq!(received, sent, "{} and {} disagree", C::NAME, S::NAME);
    }
}

/// ChaCha12, for the implementations that take a generator.
pub struct Generator {
    rng: ChaCha12Rng,
    reseeds: bool,
}

impl Generator {
    fn new(reseeds: bool) -> Self {
        Self {
            rng: ChaCha12Rng::seed_from_u64(0),
            reseeds,
        }
    }

    /// The generator for one call. Reseeding here is what `Pool` and `SystemRng` do.
    pub fn for_call(&mut self) -> &mut ChaCha12Rng {
        if self.reseeds {
            self.rng = ChaCha12Rng::try_from_rng(&mut SysRng).unwrap();
        }
        &mut self.rng
    }
}
