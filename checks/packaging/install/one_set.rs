//! Uses boxes, key files and the system's randomness, with sntrup761 alone.

use sntrup_kem::pkcs8::{DecodePrivateKey, EncodePrivateKey, LineEnding};
use sntrup_kem::{DecapsulationKey, Sntrup761, SystemRng, boxed};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let key = boxed::generate::<Sntrup761>(&mut SystemRng)?;
    let (ciphertext, sent) = key.encapsulation_key().encapsulate_secret(&mut SystemRng)?;
    let text = key.to_pkcs8_pem(LineEnding::LF)?;
    let key = Box::<DecapsulationKey<Sntrup761>>::from_pkcs8_pem(&text)?;
    assert_eq!(boxed::decapsulate(&key, &ciphertext)?, sent);
    Ok(())
}
