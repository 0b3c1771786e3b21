//! Reads the edge cases in `tests/vectors`.

use std::fs;

use serde::Deserialize;

use crate::specification::Specified;

/// One line of a vector file.
#[derive(Deserialize)]
pub struct Vector {
    pub name: String,
    #[serde(flatten)]
    pub operation: Operation,
}

/// Inputs, then expected outputs. `random` is every byte that the operation draws.
#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub enum Operation {
    Keygen {
        random: Hex,
        sk: Hex,
    },
    Encapsulate {
        pk: Hex,
        random: Hex,
        ct: Hex,
        key: Hex,
    },
    Decapsulate {
        sk: Hex,
        ct: Hex,
        key: Hex,
    },
}

#[derive(Deserialize)]
pub struct Hex(#[serde(with = "hex")] pub Vec<u8>);

/// Every vector of the set `P`.
pub fn load<P: Specified>() -> Vec<Vector> {
    let path = format!(
        "{}/tests/vectors/{}.jsonl",
        env!("CARGO_MANIFEST_DIR"),
        P::NAME
    );
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    let vectors: Vec<Vector> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(vectors.len() >= 20, "{path} has lost vectors");
    vectors
}

/// Random bytes that sample a `g` with no inverse: zero, then a multiple of each factor of the
/// modulus.
pub fn singular_samples<P: Specified>() -> Vec<Vec<u8>> {
    let mut samples = Vec::new();
    for Vector { name, operation } in load::<P>() {
        if let Operation::Keygen { random, .. } = operation
            && name.starts_with("first g is")
        {
            samples.push(random.0[..P::SAMPLE_LEN].to_vec());
        }
    }
    assert!(
        samples.len() >= 4,
        "every modulus has three factors or more"
    );
    samples
}
