//! Reads the edge cases in `tests/vectors`.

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
    let text = match P::NAME {
        "sntrup653" => include_str!("../vectors/sntrup653.jsonl"),
        "sntrup761" => include_str!("../vectors/sntrup761.jsonl"),
        "sntrup857" => include_str!("../vectors/sntrup857.jsonl"),
        "sntrup953" => include_str!("../vectors/sntrup953.jsonl"),
        "sntrup1013" => include_str!("../vectors/sntrup1013.jsonl"),
        "sntrup1277" => include_str!("../vectors/sntrup1277.jsonl"),
        other => panic!("no vectors for {other}"),
    };
    let vectors: Vec<Vector> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(vectors.len() >= 20, "{} has lost vectors", P::NAME);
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
