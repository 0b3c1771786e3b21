//! One interface to every sntrup implementation, so that each operation is written once.

use std::hint::black_box;

use chacha20::ChaCha12Rng;
use rand_core::SeedableRng;

use sntrup_bench_support::measure::Work;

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

/// The size of the pool's batches.
pub const BATCH: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    /// All that both sides compute: make a key, export it, parse it, encapsulate and decapsulate.
    Exchange,
    ExchangeWithLoneKey,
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
        (Self::ExchangeWithLoneKey, "whole exchange, lone key"),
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
        let mut rng = Generator::seed_from_u64(0);
        let pair = this.generate(&mut rng);
        let (pk, sk) = (I::export_public(&pair), I::export_secret(&pair));
        let public_key = this.parse_public(&pk);
        let (ct, _) = this.encapsulate(&public_key, &mut rng);

        match operation {
            Operation::Exchange => {
                Work::new(I::BATCH, move || exchange_batch(this, this, &mut rng))
            }
            Operation::ExchangeWithLoneKey => Work::new(1, move || {
                exchange(this, this, &this.generate(&mut rng), &mut rng)
            }),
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
    let rng = &mut Generator::seed_from_u64(0);
    exchange_batch(a, b, rng);
    exchange_batch(b, a, rng);
}

/// One exchange for each key in a batch of the client's.
fn exchange_batch<C: Implementation, S: Implementation>(client: C, server: S, rng: &mut Generator) {
    for pair in &client.generate_batch(rng) {
        exchange(client, server, pair, rng);
    }
}

fn exchange<C: Implementation, S: Implementation>(
    client: C,
    server: S,
    pair: &C::KeyPair,
    rng: &mut Generator,
) {
    let share = black_box(C::export_public(pair));
    let (ciphertext, sent) = server.encapsulate_from_bytes(&share, rng);
    let received = client.decapsulate(C::secret_key(pair), &ciphertext);
    assert_eq!(received, sent, "{} and {} disagree", C::NAME, S::NAME);
}

/// For the implementations that take a generator.
pub type Generator = ChaCha12Rng;
