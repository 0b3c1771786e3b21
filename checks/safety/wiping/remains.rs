//! What an operation leaves in the stack that it used, the heap that it freed and the registers.

use std::hint::black_box;

use sntrup_arith::internal::clear_registers;
use sntrup_bench_support::fibre::Fibre;

use super::quarantine::{self, ARENA};
use super::registers::Registers;
use super::system;

/// Deeper than any operation goes.
pub const STACK: usize = 1 << 20;

/// Dead memory, lowest address first.
struct Remains {
    stack: Vec<u8>,
    heap: Vec<u8>,
    registers: Vec<u8>,
}

/// Runs operations so that nothing but their secrets can make two runs differ.
pub struct Bench {
    fibre: Fibre,
    registers: Box<Registers>,
    is_heap_only: bool,
    first: Remains,
    latest: Remains,
}

impl Bench {
    pub fn new() -> Self {
        let remains = || Remains {
            stack: vec![0; STACK],
            heap: Vec::with_capacity(ARENA),
            registers: vec![0; size_of::<Registers>()],
        };
        Self {
            fibre: Fibre::new(STACK).unwrap(),
            registers: Box::new(Registers([0; _])),
            is_heap_only: false,
            first: remains(),
            latest: remains(),
        }
    }

    /// Overlooks the stack and the registers.
    pub fn heap_only(self) -> Self {
        Self {
            is_heap_only: true,
            ..self
        }
    }

    /// Runs `operation`, which must free all that it allocates, and records what it left behind.
    pub fn run(&mut self, operation: &mut dyn FnMut()) {
        let Remains {
            stack,
            heap,
            registers,
        } = &mut self.latest;
        heap.clear();
        system::rewind();
        quarantine::record(heap, || {
            self.fibre.run(&mut || {
                // What the last run's comparison left there would differ.
                clear_registers();
                black_box(&mut *operation)();
                self.registers.capture();
            });
        });
        registers.copy_from_slice(&self.registers.0);
        stack.copy_from_slice(self.fibre.stack());
    }

    /// Makes the latest run the one that later runs are compared with.
    pub fn keep(&mut self) {
        std::mem::swap(&mut self.first, &mut self.latest);
    }

    /// Describes where the latest run differs from the kept one, in any byte.
    pub fn difference(&self) -> Option<String> {
        let (a, b) = (&self.first, &self.latest);
        let places = [
            ("heap", &a.heap, &b.heap),
            ("stack", &a.stack, &b.stack),
            ("registers", &a.registers, &b.registers),
        ];
        let count = if self.is_heap_only { 1 } else { places.len() };
        let (place, a, b) = places[..count].iter().find(|(_, a, b)| a != b)?;
        assert_eq!(a.len(), b.len());
        let differing = Vec::from_iter((0..a.len()).filter(|&i| a[i] != b[i]));
        let [near, far] = [differing[differing.len() - 1], differing[0]].map(|i| a.len() - i);
        let count = differing.len();
        Some(format!(
            "{count} bytes differ, from {near} to {far} below the top of the {place}"
        ))
    }
}
