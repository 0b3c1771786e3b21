//! What a C program cannot test: that the header says what the code does, and that a bug of ours
//! cannot overrun an output.

#![expect(unsafe_code, reason = "a buffer as C would give it")]

use std::ffi::{c_char, c_int, c_uint, c_void};

use sntrup_kem::ParameterSet;

use crate::buffer::Output;
use crate::error::Error;
use crate::exports::{self, KEY_LEN, MAX_BATCH};
use crate::random::{Callback, Fill};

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
#[should_panic = "assertion failed"]
fn an_output_takes_no_more_than_its_length() {
    let mut bytes = [9; 4];
    // SAFETY: these are the array's own address and length.
    let mut output = unsafe { Output::new(bytes.as_mut_ptr(), bytes.len()) };
    output.append(&[1; 3]);
    output.append(&[1; 2]);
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

macro_rules! spellings {
    ($($type:ty => $spelling:literal,)*) => {$(
        impl InC for $type {
            const SPELLING: &str = $spelling;
        }
    )*};
}

spellings! {
    c_int => "int ",
    c_uint => "unsigned ",
    usize => "size_t ",
    *mut u8 => "unsigned char *",
    *const u8 => "const unsigned char *",
    *mut c_void => "void *",
    Callback => "sntrup_rng *",
}

// `c_char` is `u8` on some targets, and only a result has this type.
trait ResultInC {
    const SPELLING: &str;
}

impl ResultInC for c_int {
    const SPELLING: &str = "int ";
}

impl ResultInC for *const c_char {
    const SPELLING: &str = "const char *";
}

/// A function's result type and then its parameters' types, as the compiler knows them.
trait Signature {
    fn types(self) -> Vec<&'static str>;
}

macro_rules! signatures {
    ($(($($parameter:ident),*)),*) => {$(
        impl<R: ResultInC, $($parameter: InC),*> Signature for unsafe extern "C" fn($($parameter),*) -> R {
            fn types(self) -> Vec<&'static str> {
                vec![R::SPELLING, $($parameter::SPELLING),*]
            }
        }
    )*};
}

signatures!((), (A), (A, B), (A, B, C), (A, B, C, D), (A, B, C, D, E));

fn prototype(name: &str, function: impl Signature, parameters: &[&str]) -> String {
    let types = function.types();
    let parameters = types[1..].iter().zip(parameters);
    let parameters = Vec::from_iter(parameters.map(|(kind, name)| format!("{kind}{name}")));
    format!("{}{name}({});", types[0], parameters.join(", "))
}

fn declarations_of_the_code() -> Vec<String> {
    use Error::{Count, Internal, Memory, Null, Overlap, Random, SecretKey};
    let version = env!("CARGO_PKG_VERSION");
    let mut lines = vec![format!("#define SNTRUP_VERSION {version:?}")];
    for (name, number) in ["MAJOR", "MINOR", "PATCH"].iter().zip(version.split('.')) {
        lines.push(format!("#define SNTRUP_VERSION_{name} {number}"));
    }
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
    let version = exports::sntrup_version as unsafe extern "C" fn() -> _;
    lines.push(prototype("sntrup_version", version, &[]).replace("()", "(void)"));
    let strerror = exports::sntrup_strerror as unsafe extern "C" fn(_) -> _;
    lines.push(prototype("sntrup_strerror", strerror, &["code"]));

    extern "C" fn generator(_: *mut c_void, _: *mut u8, _: usize) -> c_int {
        1
    }
    let generator = prototype("sntrup_rng", generator as Fill, &["context", "out", "len"]);
    lines.push(format!("typedef {generator}"));

    macro_rules! declare {
        ($($set:ident)*) => {$({
            use exports::$set::{Set, dec, enc, enc_with_rng, keypair, keypair_batch, keypair_with_rng};
            type Two<A, B, R> = unsafe extern "C" fn(A, B) -> R;
            type Three<A, B, C, R> = unsafe extern "C" fn(A, B, C) -> R;
            type Four<A, B, C, D, R> = unsafe extern "C" fn(A, B, C, D) -> R;
            type Five<A, B, C, D, E, R> = unsafe extern "C" fn(A, B, C, D, E) -> R;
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
                prototype(&name("keypair_with_rng"), keypair_with_rng as Four<_, _, _, _, _>, &["pk", "sk", "rng", "context"]),
                prototype(&name("enc_with_rng"), enc_with_rng as Five<_, _, _, _, _, _>, &["ct", "key", "pk", "rng", "context"]),
            ]);
        })*};
    }
    declare!(sntrup653 sntrup761 sntrup857 sntrup953 sntrup1013 sntrup1277);
    lines
}
