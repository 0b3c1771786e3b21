//! A random generator that does as the fuzzer says.

use std::collections::VecDeque;
use std::io;

use arbitrary::Arbitrary;
use chacha20::ChaCha8Rng;
use rand_core::utils::next_word_via_fill;
use rand_core::{Rng, TryCryptoRng, TryRng};

use crate::{Bytes, Small, noise};

/// The answers to a generator's first requests. Later ones get noise.
#[derive(Arbitrary, Debug)]
pub struct Script {
    seed: u64,
    /// Each answer, and how many more times it is given. Enough of one is a stuck generator.
    answers: Vec<(Answer, Option<u8>)>,
}

#[derive(Arbitrary, Debug)]
enum Answer {
    Noise,
    Bytes(Bytes),
    /// The bytes from which this polynomial is sampled.
    Small(Small),
    Failure,
}

impl Script {
    /// A generator for a parameter set of degree `p`.
    pub fn generator(&self, p: usize) -> Generator {
        let word = |coefficient: i16| (coefficient + 1) as u32 * (1u32 << 30).div_ceil(3);
        let expand = |(answer, repeats): &(Answer, Option<u8>)| {
            let reply = match answer {
                Answer::Noise => Reply::Noise,
                Answer::Bytes(bytes) => Reply::Bytes(bytes.take(4 * p)),
                Answer::Small(small) => {
                    let words = small.coefficients(p).into_iter().map(word);
                    Reply::Bytes(words.flat_map(u32::to_le_bytes).collect())
                }
                Answer::Failure => Reply::Failure,
            };
            vec![reply; 1 + usize::from(repeats.unwrap_or(0))]
        };
        Generator::new(self.answers.iter().flat_map(expand).collect(), self.seed)
    }
}

/// Plays a [`Script`].
#[derive(Debug)]
pub struct Generator {
    replies: VecDeque<Reply>,
    noise: ChaCha8Rng,
    /// The size of each request so far.
    pub requests: Vec<usize>,
}

impl Generator {
    /// Answers the first request with `bytes`.
    pub fn once(bytes: Vec<u8>) -> Self {
        Self::new([Reply::Bytes(bytes)].into(), 0)
    }

    fn new(replies: VecDeque<Reply>, seed: u64) -> Self {
        Self {
            replies,
            noise: noise(seed),
            requests: Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
enum Reply {
    Noise,
    Bytes(Vec<u8>),
    Failure,
}

impl TryRng for Generator {
    type Error = io::Error;

    fn try_next_u32(&mut self) -> io::Result<u32> {
        next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> io::Result<u64> {
        next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> io::Result<()> {
        self.requests.push(out.len());
        match self.replies.pop_front().unwrap_or(Reply::Noise) {
            Reply::Noise => self.noise.fill_bytes(out),
            Reply::Bytes(bytes) => out.copy_from_slice(&bytes[..out.len()]),
            Reply::Failure => return Err(io::Error::other("no entropy")),
        }
        Ok(())
    }
}

impl TryCryptoRng for Generator {}
