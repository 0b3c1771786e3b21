//! What a C program cannot test: that the header says what the code does, and that panics stop.

#![expect(unsafe_code, reason = "a buffer as C would give it")]

use std::ffi::{c_int, c_uint};

use sntrup_kem::ParameterSet;

use crate::buffer::{Output, fill};
use crate::error::Error;
use crate::exports::{self, KEY_LEN, MAX_BATCH};

const HEADER: &str = include_str!("../include/sntrup.h");

#[test]
fn header_matches_the_code() {
    let (found, expected) = (declarations(HEADER), declarations_of_the_code());
    for (found, expected) in found.iter().zip(&expected) {
        assert_eq!(found, expected);
    }
    assert_eq!(found.len(), expected.len());
}

#[test]
fn a_wrong_header_is_noticed() {
    for (right, wrong) in [
        ("1158", "1159"),
        ("(-4)", "(-5)"),
        ("unsigned n", "size_t n"),
        ("const unsigned char *pk", "unsigned char *pk"),
        (
            "int crypto_kem_sntrup857_dec",
            "long crypto_kem_sntrup857_dec",
        ),
        ("sntrup653_enc", "sntrup653_encapsulate"),
    ] {
        let header = HEADER.replace(right, wrong);
        assert_ne!(declarations(&header), declarations_of_the_code(), "{wrong}");
    }
}

#[test]
fn a_panic_becomes_a_code_and_zeroes_the_output() {
    let mut bytes = [9; 4];
    // SAFETY: these are the array's own address and length.
    let output = unsafe { Output::new(bytes.as_mut_ptr(), bytes.len()) };
    let code = fill([output], |[output]| {
        output.append(&[1; 3]);
        output.append(&[1; 2]);
        Ok(())
    });
    assert_eq!((code, bytes), (Error::Internal as c_int, [0; 4]));
}

/// The constants and prototypes of a header, which has one to a line.
fn declarations(header: &str) -> Vec<&str> {
    let is_scaffolding = |line: &str| line.contains("SNTRUP_H") || line.contains("SNTRUP_MUST_USE");
    let lines = header.lines().map(|line| {
        let code = line.split("/*").next().unwrap_or(line).trim_end();
        code.strip_prefix("SNTRUP_MUST_USE ").unwrap_or(code)
    });
    lines
        .filter(|line| line.starts_with("#define") || line.ends_with(");"))
        .filter(|line| !is_scaffolding(line))
        .collect()
}

/// How C spells a type, up to the name that it declares.
trait InC {
    const SPELLING: &str;
}

impl InC for c_int {
    const SPELLING: &str = "int ";
}

impl InC for c_uint {
    const SPELLING: &str = "unsigned ";
}

impl InC for *mut u8 {
    const SPELLING: &str = "unsigned char *";
}

impl InC for *const u8 {
    const SPELLING: &str = "const unsigned char *";
}

/// A function's result type and then its parameters' types, as the compiler knows them.
trait Signature {
    fn types(self) -> Vec<&'static str>;
}

impl<R: InC, A: InC, B: InC> Signature for unsafe extern "C" fn(A, B) -> R {
    fn types(self) -> Vec<&'static str> {
        vec![R::SPELLING, A::SPELLING, B::SPELLING]
    }
}

impl<R: InC, A: InC, B: InC, C: InC> Signature for unsafe extern "C" fn(A, B, C) -> R {
    fn types(self) -> Vec<&'static str> {
        vec![R::SPELLING, A::SPELLING, B::SPELLING, C::SPELLING]
    }
}

fn prototype(name: &str, function: impl Signature, parameters: &[&str]) -> String {
    let types = function.types();
    let parameters = types[1..].iter().zip(parameters);
    let parameters = Vec::from_iter(parameters.map(|(kind, name)| format!("{kind}{name}")));
    format!("{}{name}({});", types[0], parameters.join(", "))
}

fn declarations_of_the_code() -> Vec<String> {
    use Error::{Count, Internal, Memory, Null, Overlap, Random, SecretKey};
    let mut lines = Vec::new();
    for (name, error) in [
        ("NULL", Null),
        ("COUNT", Count),
        ("OVERLAP", Overlap),
        ("SECRET_KEY", SecretKey),
        ("RANDOM", Random),
        ("MEMORY", Memory),
        ("INTERNAL", Internal),
    ] {
        lines.push(format!("#define SNTRUP_ERROR_{name} ({})", error as c_int));
    }
    lines.push(format!("#define SNTRUP_MAX_BATCH {MAX_BATCH}"));

    macro_rules! declare {
        ($($set:ident)*) => {$({
            use exports::$set::{Set, dec, enc, keypair, keypair_batch};
            type Two<A, B, R> = unsafe extern "C" fn(A, B) -> R;
            type Three<A, B, C, R> = unsafe extern "C" fn(A, B, C) -> R;
            let name = |suffix| format!("crypto_kem_{}_{suffix}", Set::NAME);
            let size = |suffix, len| format!("#define {} {len}", name(suffix));
            lines.extend([
                size("PUBLICKEYBYTES", Set::ENCAPSULATION_KEY_LEN),
                size("SECRETKEYBYTES", Set::DECAPSULATION_KEY_LEN),
                size("CIPHERTEXTBYTES", Set::CIPHERTEXT_LEN),
                size("BYTES", KEY_LEN),
                prototype(&name("keypair"), keypair as Two<_, _, _>, &["pk", "sk"]),
                prototype(&name("keypair_batch"), keypair_batch as Three<_, _, _, _>, &["pk", "sk", "n"]),
                prototype(&name("enc"), enc as Three<_, _, _, _>, &["ct", "key", "pk"]),
                prototype(&name("dec"), dec as Three<_, _, _, _>, &["key", "ct", "sk"]),
            ]);
        })*};
    }
    declare!(sntrup653 sntrup761 sntrup857 sntrup953 sntrup1013 sntrup1277);
    lines
}
