//! Tells Valgrind's Memcheck which bytes are secret.
//!
//! Memcheck follows undefined bits through every instruction, and reports a branch or an address
//! that depends on one. Marking secrets undefined makes those the leaks. The tracer in
//! `../trace` answers the same requests, but for the count of errors.

#![expect(unsafe_code, reason = "client requests and the declassification hook")]

use std::ptr;
use std::sync::Mutex;

use sntrup_arith::internal::Fact;

const MAKE_UNDEFINED: usize = 0x4d43_0001;
const MAKE_DEFINED: usize = 0x4d43_0002;
const GET_VALIDITY: usize = 0x4d43_0008;

static DECLASSIFIED: Mutex<Vec<Fact>> = Mutex::new(Vec::new());

pub fn mark_secret<T: ?Sized>(value: &mut T) {
    mark(MAKE_UNDEFINED, value);
}

pub fn mark_public<T: ?Sized>(value: &mut T) {
    mark(MAKE_DEFINED, value);
}

/// Whether the tool thinks that any of `bytes` depends on a secret. Panics if there is no tool.
pub fn is_secret(bytes: &[u8]) -> bool {
    let mut undefined = vec![0u8; bytes.len()];
    let (source, target) = (
        bytes.as_ptr().addr(),
        undefined.as_mut_ptr().expose_provenance(),
    );
    assert_eq!(
        request([GET_VALIDITY, source, target, bytes.len(), 0, 0]),
        1,
        "under neither Memcheck nor the tracer"
    );
    undefined.iter().any(|&bits| bits != 0)
}

/// How many times Memcheck has seen a secret steer a branch or an address.
pub fn errors() -> usize {
    const COUNT_ERRORS: usize = 0x1201;
    request([COUNT_ERRORS, 0, 0, 0, 0, 0])
}

/// The kinds of fact that the library has made public since the last call, in their declared order.
pub fn declassified() -> Vec<Fact> {
    let mut facts = std::mem::take(&mut *DECLASSIFIED.lock().unwrap());
    facts.sort_by_key(|&fact| fact as u8);
    facts.dedup();
    facts
}

pub fn record(fact: Fact) {
    DECLASSIFIED.lock().unwrap().push(fact);
}

/// Whether Memcheck or the tracer runs this program.
pub fn is_watched() -> bool {
    const RUNNING_ON_VALGRIND: usize = 0x1001;
    request([RUNNING_ON_VALGRIND, 0, 0, 0, 0, 0]) != 0
}

/// The hook that `sntrup-arith` calls when built with `--cfg sntrup_valgrind`.
#[unsafe(no_mangle)]
fn sntrup_declassify(fact: Fact, mut answer: bool) -> bool {
    if is_watched() {
        record(fact);
        mark_public(&mut answer);
    }
    answer
}

fn mark<T: ?Sized>(code: usize, value: &mut T) {
    let len = size_of_val(value);
    request([code, ptr::from_mut(value).expose_provenance(), len, 0, 0, 0]);
}

/// Makes a client request. Outside Valgrind it does nothing and returns zero.
#[cfg(target_arch = "x86_64")]
fn request(arguments: [usize; 6]) -> usize {
    let mut result = 0;
    // SAFETY: the rotations sum to 128 bits and the exchange is with itself, so natively nothing
    // changes. Valgrind recognises the sequence, and touches only what the arguments name.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") &raw const arguments,
            inout("rdx") result,
            options(nostack),
        );
    }
    result
}

/// The same on AArch64.
#[cfg(target_arch = "aarch64")]
fn request(arguments: [usize; 6]) -> usize {
    let mut result = 0;
    // SAFETY: as above. The last instruction sets a register to itself.
    unsafe {
        std::arch::asm!(
            "ror x12, x12, 3", "ror x12, x12, 13", "ror x12, x12, 51", "ror x12, x12, 61",
            "orr x10, x10, x10",
            in("x4") &raw const arguments,
            inout("x3") result,
            options(nostack),
        );
    }
    result
}

/// Other architectures have other sequences. [`is_secret`] then fails the check.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn request(_: [usize; 6]) -> usize {
    0
}
