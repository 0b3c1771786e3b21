//! Opens a key of any set, saves it under another passphrase, and prints the set.

use sntrup_kem::AnyDecapsulationKey;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, from, old, to, new] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: relock FILE PASSPHRASE NEW_FILE NEW_PASSPHRASE".into());
    };
    let key = AnyDecapsulationKey::read_pkcs8_encrypted_pem_file(from, old)?;
    key.write_pkcs8_encrypted_pem_file(to, new)?;
    println!("{}", key.set());
    Ok(())
}
