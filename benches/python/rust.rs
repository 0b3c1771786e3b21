//! The Rust calls that `race.py` races the Python package against.
//!
//! For each line of an operation's name and a count, it prints the nanoseconds that so many take.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use sntrup_kem::pkcs8::{EncodePrivateKey, LineEnding};
use sntrup_kem::{AnyDecapsulationKey, Sntrup761, SystemRng, boxed};

type Key = sntrup_kem::DecapsulationKey<Sntrup761>;
type Public = sntrup_kem::EncapsulationKey<Sntrup761>;

fn main() -> Result<(), Box<dyn Error>> {
    let rng = &mut SystemRng;
    let key = Key::try_from_rng(rng)?;
    let (public, bytes) = (key.encapsulation_key(), boxed::to_bytes(&key));
    let (ciphertext, _) = public.encapsulate_secret(rng)?;
    let pem = key.to_pkcs8_pem(LineEnding::LF)?;

    for line in std::io::stdin().lines() {
        let line = line?;
        let (name, count) = line.rsplit_once(' ').ok_or("no count")?;
        let start = Instant::now();
        for _ in 0..count.parse()? {
            match name {
                "Key alone" => keep(&Key::try_from_rng(rng)),
                "Batch of 32" => keep(&sntrup_batch::generate::<Sntrup761>(32, rng)),
                "Key from a seed" => keep(&boxed::from_seed::<Sntrup761>(&[7; 32])),
                "Key from PEM" => keep(&AnyDecapsulationKey::from_pkcs8_pem(&pem)),
                "Encapsulate" => keep(&public.encapsulate_secret(rng)),
                "Decapsulate" => keep(&key.decapsulate_secret(&ciphertext)),
                "Public key from bytes" => keep(&Public::from_bytes(public.as_bytes())),
                "Private key from bytes" => keep(&Key::from_bytes(&bytes)),
                "Encapsulate, from key bytes" => {
                    keep(&Public::from_bytes(public.as_bytes())?.encapsulate_secret(rng))
                }
                "Decapsulate, from key bytes" => {
                    keep(&boxed::from_bytes::<Sntrup761>(&bytes)?.decapsulate_secret(&ciphertext))
                }
                _ => return Err(format!("no operation is called {name}").into()),
            }
        }
        println!("{}", start.elapsed().as_nanos());
    }
    Ok(())
}

fn keep<T, E>(outcome: &Result<T, E>) {
    assert!(black_box(outcome).is_ok());
}
