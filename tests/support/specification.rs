//! Facts from the specification, stated apart from the code that they test.

use std::ops::Range;

use sha2::{Digest, Sha512};
use sntrup_kem::{ParameterSet, Sntrup653, Sntrup761, Sntrup857, Sntrup953};
use sntrup_kem::{Sntrup1013, Sntrup1277};

/// A parameter set, with its numbers and known answers.
pub trait Specified: ParameterSet {
    /// The degree `p`.
    const DEGREE: usize;
    /// The weight `w` of a short polynomial.
    const SHORT_WEIGHT: usize;
    /// The lengths of a public key, a secret key and a ciphertext.
    const LENGTHS: [usize; 3];
    /// PQClean's `nistkat-sha256`.
    const NIST_KAT: &str;
    /// The accumulated digest of 100 rounds, computed with the designers' code.
    const DIGEST_100: &str;
    /// The same for 10,000 rounds.
    const DIGEST_10_000: &str;

    /// The length of an encoded small polynomial, and of ρ.
    const SMALL_LEN: usize = Self::DEGREE.div_ceil(4);
    /// The random bytes from which one polynomial is sampled.
    const SAMPLE_LEN: usize = 4 * Self::DEGREE;

    // The fields of a secret key, in order.
    const F: Range<usize> = 0..Self::SMALL_LEN;
    const V: Range<usize> = after(Self::F, Self::SMALL_LEN);
    const PUBLIC_KEY: Range<usize> = after(Self::V, Self::LENGTHS[0]);
    const RHO: Range<usize> = after(Self::PUBLIC_KEY, Self::SMALL_LEN);
    const KEY_HASH: Range<usize> = after(Self::RHO, 32);
}

/// The key for a ciphertext that `secret_key` rejects: `H(0, H(3, ρ) ‖ ciphertext)`.
pub fn rejection_key<P: Specified>(secret_key: &[u8], ciphertext: &[u8]) -> Vec<u8> {
    let rho_hash = hash(3, &secret_key[P::RHO]);
    hash(0, &[&rho_hash, ciphertext].concat())
}

/// The hash with which a secret key ends: `H(4, public_key)`.
pub fn key_hash(public_key: &[u8]) -> Vec<u8> {
    hash(4, public_key)
}

fn hash(tag: u8, data: &[u8]) -> Vec<u8> {
    Sha512::digest([&[tag], data].concat())[..32].to_vec()
}

const fn after(previous: Range<usize>, len: usize) -> Range<usize> {
    previous.end..previous.end + len
}

macro_rules! specify {
    ($($set:ty: $p:literal, $w:literal, $lengths:expr, $kat:literal, $short:literal, $long:literal;)+) => {$(
        impl Specified for $set {
            const DEGREE: usize = $p;
            const SHORT_WEIGHT: usize = $w;
            const LENGTHS: [usize; 3] = $lengths;
            const NIST_KAT: &str = $kat;
            const DIGEST_100: &str = $short;
            const DIGEST_10_000: &str = $long;
        }
    )+};
}

specify! {
    Sntrup653: 653, 288, [994, 1518, 897],
        "0d8643f1c81a20f4de836542224c49f01a3d4498d612f98577d76710896ed7fc",
        "81b0fe64942e4f053b818f21ad789056af3c5544dc470e1e38fe40ef91b22ef5",
        "8b0d91f9c16958690efac6205e399781155196646b4509db108eda9abfdc9008";
    Sntrup761: 761, 286, [1158, 1763, 1039],
        "afc42c3a5b10f4ef69654250097ebda9b9564570f4086744b24a6daf2bd1f89a",
        "cb923d6dbae92b59158dafec54492e7ac1d0eeed0fbc1a8cca907afad3645796",
        "54212db63eddecd5678cb8f1014db3eee7535fc205a41763def8d76968362918";
    Sntrup857: 857, 322, [1322, 1999, 1184],
        "8e58185a923122f15522eba1626f7f01f5bd5aa4503c1245df88f0e31a22d967",
        "9a7e120f59a7a3dfda2db9afc71706e9433ab6858200faa7949693c55aa2a6b6",
        "658264f23dfbfa696cce66a44a1f64a30871b5c6ce0bbc08ac3199e43f203e65";
    Sntrup953: 953, 396, [1505, 2254, 1349],
        "8c786712c07f62d81a1f5e3952db73d0b789d55ca72fd601ba23d20a309bf85c",
        "12ca81aaa3ff9898ec15bf6c6d7fe699e5ed1e7ce179eae0d9945f334bf38fb1",
        "43e72244516cb002481375eb7168cd1bdb92422b64787bb27995a16ebc66cceb";
    Sntrup1013: 1013, 448, [1623, 2417, 1455],
        "bbc3d76c65da19761a671321c7a1aefa3d2abaf876c1b1d7c892c71665bf6a0e",
        "ce77fcdb92abb99f7b90e6052a1eb3763fc24498c1a745c54e9d0f13b2fd3f47",
        "bf67ed2dde0514eeeec23d92e28c6cdc31abcdc2a831539213bdf877e33cd2b8";
    Sntrup1277: 1277, 492, [2067, 3059, 1847],
        "d87346476ee6d70d6a8b27f811bf3cf20c1bd2b2d836f64c9c83348d5769865a",
        "ed44ceffc738e51fdf5ff05bb46ba064de6060416de930f2f626eb7025f6b3ee",
        "2138cfc977783bb4055ef48620e8dea2cd663774e45dec7de4cc1a05946956e7";
}
