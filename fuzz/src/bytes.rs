//! Recipes for bytes of any length, and for damage to them.

use arbitrary::Arbitrary;
use chacha20::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

/// A generator that gives the same output whenever an input is run again.
pub fn noise(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// As many bytes as are asked for.
#[derive(Arbitrary, Debug)]
pub struct Bytes {
    pattern: Pattern,
    flips: Flips,
}

#[derive(Arbitrary, Debug)]
enum Pattern {
    Noise(u64),
    Constant(u8),
    Cycle(Vec<u8>),
    /// A few words in random order, which gives the sort ties.
    Shuffle(u64, Vec<[u8; 4]>),
}

impl Bytes {
    /// Expands the recipe.
    pub fn take(&self, len: usize) -> Vec<u8> {
        let mut bytes = vec![0; len];
        match &self.pattern {
            Pattern::Noise(seed) => noise(*seed).fill_bytes(&mut bytes),
            Pattern::Constant(byte) => bytes.fill(*byte),
            Pattern::Cycle(cycle) => {
                for (byte, value) in bytes.iter_mut().zip(cycle.iter().cycle()) {
                    *byte = *value;
                }
            }
            Pattern::Shuffle(seed, words) => {
                let mut rng = noise(*seed);
                for chunk in bytes.chunks_mut(4) {
                    // An index one past the end leaves zeros.
                    if let Some(word) = words.get(rng.next_u32() as usize % (words.len() + 1)) {
                        chunk.copy_from_slice(&word[..chunk.len()]);
                    }
                }
            }
        }
        self.flips.apply(&mut bytes);
        bytes
    }
}

/// Bits to flip, as positions and masks. Negative positions count from the end.
#[derive(Arbitrary, Debug)]
pub struct Flips(Vec<(i16, u8)>);

impl Flips {
    fn apply(&self, bytes: &mut [u8]) {
        for &(position, mask) in &self.0 {
            if let Some(index) = isize::from(position).checked_rem_euclid(bytes.len() as isize) {
                bytes[index as usize] ^= mask;
            }
        }
    }
}

/// What happens to a valid key or message on its way.
#[derive(Arbitrary, Debug)]
pub enum Damage {
    /// Nothing.
    None,
    /// Some bits flip.
    Flip(Flips),
    /// Other bytes replace those from a start, up to a length.
    Overwrite(u16, u16, Bytes),
    /// Other bytes replace them all.
    Replace(Bytes),
    /// It loses bytes, or gains zeros.
    Resize(i16),
}

impl Damage {
    /// A damaged copy of `valid`.
    pub fn apply(&self, valid: &[u8]) -> Vec<u8> {
        let mut bytes = valid.to_vec();
        match self {
            Self::None => {}
            Self::Flip(flips) => flips.apply(&mut bytes),
            Self::Overwrite(start, len, other) => {
                let rest = &mut bytes[usize::from(*start) % valid.len()..];
                let len = rest.len().min(usize::from(*len));
                rest[..len].copy_from_slice(&other.take(len));
            }
            Self::Replace(other) => bytes = other.take(valid.len()),
            Self::Resize(by) => bytes.resize(valid.len().saturating_add_signed((*by).into()), 0),
        }
        bytes
    }
}
