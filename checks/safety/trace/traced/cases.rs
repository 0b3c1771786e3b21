//! Small programs, and what the tracer must say of each.

#![expect(unsafe_code, reason = "inline assembly")]

use std::arch::asm;
use std::hint::black_box;
use std::process::Command;
use std::{env, fs, thread};

/// The environment variable that names the case to run.
pub const CHOICE: &str = "SNTRUP_TRACED_CASE";

/// A name, a program, the tracer's exit status, and a part of what it prints.
type Case = (&'static str, fn(), i32, &'static str);

const CASES: &[Case] = &[
    ("copies", copies, 0, "leaks: 0"),
    ("gather", gather, 0, "leaks: 0"),
    ("AVX-512 masks", masks, 0, "leaks: 0"),
    ("AVX-512 scatter", scatter, 0, "leaks: 0"),
    ("memcmp", compare, 99, "secret branch"),
    ("no request", || {}, 1, "waiting for a client request"),
    ("unknown request", || request([7; 4]), 1, "cannot answer"),
    ("panic", panic, 1, "on purpose"),
    ("failure", failure, 1, "status 3"),
    ("signal", signal, 1, "SIGSEGV"),
    ("x87", x87, 1, "cannot model `fnop`"),
    ("file", file, 1, "cannot follow system call"),
    ("secret argument", exit, 1, "takes a secret"),
    ("thread", second_thread, 1, "second thread"),
];

pub fn run(name: &str) {
    CASES.iter().find(|case| case.0 == name).unwrap().1();
}

pub fn trace_each() {
    for &(name, _, status, expected) in CASES {
        if name.starts_with("AVX-512") && !is_x86_feature_detected!("avx512bw")
            || name == "gather" && !is_x86_feature_detected!("avx2")
        {
            println!("NOT RUN: {name}, for which this CPU lacks the instructions");
            continue;
        }
        let output = Command::new(env!("CARGO_BIN_EXE_trace"))
            .arg(env::current_exe().unwrap())
            .env(CHOICE, name)
            .output()
            .unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{name}: {said}");
        assert!(said.contains(expected), "{name}: {said}");
        println!("{name}: ok");
    }
}

/// The C library chooses its instructions by the length.
fn copies() {
    for len in [3, 13, 31, 64, 200, 1000, 9000] {
        let (source, target) = (&mut [0; 9000][..len], &mut [0; 9001][..=len]);
        mark_secret(&mut source[len / 2..][..1]);
        mark_secret(target);
        target[..len].copy_from_slice(black_box(source));
        assert_secret(target, &[len / 2, len]);

        // Without AVX-512, a shorter comparison reads on into the secret and then masks bits off.
        // The tracer follows whole bytes, so it would raise a false alarm.
        if len / 2 >= 32 {
            assert!(black_box(&source[..len / 2]) == &target[..len / 2]);
        }
        target[1..].fill(black_box(0));
        assert_secret(target, &[]);
    }
}

fn gather() {
    let (mut table, mut out) = ([0; 64], [0; 32]);
    mark_secret(&mut table[37..38]);
    // SAFETY: the caller checks the CPU, and every index is within the table.
    unsafe {
        asm!(
            "vmovdqu ymm9, [{indices}]",
            "vpcmpeqd ymm1, ymm1, ymm1",
            "vpgatherdd ymm0, [{table} + 4 * ymm9], ymm1",
            "vmovdqu [{out}], ymm0",
            indices = in(reg) &[0, 9, 2, 3, 4, 5, 9, 7],
            table = in(reg) &table,
            out = in(reg) &mut out,
            clobber_abi("C"),
        );
    }
    assert_secret(&out, &[5, 25]);
}

/// The mask changes twice with no branch between, so the process must catch up each time.
fn masks() {
    let (mut source, mut out) = ([0; 64], [0; 64]);
    mark_secret(&mut source);
    // SAFETY: the caller checks the CPU, and the arrays are as long as a vector.
    unsafe {
        asm!(
            "kmovq k3, {mask}",
            "vmovdqu8 zmm20 {{k3}}{{z}}, [{source}]",
            "kshiftrq k3, k3, 1",
            "vmovdqu8 [{out}] {{k3}}, zmm20",
            mask = in(reg) 3u64 << 62 | 0b1101,
            source = in(reg) &source,
            out = in(reg) &mut out,
            clobber_abi("C"),
        );
    }
    assert_secret(&out, &[2, 62]);
}

/// The kernel keeps `zmm3` in three parts, and `zmm30` in a fourth.
fn scatter() {
    let (mut source, mut out) = ([0; 64], [0; 128]);
    for at in [0, 20, 60] {
        mark_secret(&mut source[at..=at]);
    }
    // SAFETY: the caller checks the CPU, and every index is within a half of `out`.
    unsafe {
        asm!(
            "vmovdqu32 zmm0, [{source}]",
            "vmovdqu32 zmm3, [{indices}]",
            "kxnorw k1, k1, k1",
            "vpscatterdd [{out} + 4 * zmm3] {{k1}}, zmm0",
            "valignd zmm30, zmm3, zmm3, 1",
            "kxnorw k1, k1, k1",
            "vpscatterdd [{out} + 4 * zmm30 + 64] {{k1}}, zmm0",
            indices = in(reg) &std::array::from_fn::<_, 16, _>(|i| (i as u32 + 2) % 16),
            source = in(reg) &source,
            out = in(reg) &mut out,
            clobber_abi("C"),
        );
    }
    assert_secret(&out, &[4, 8, 28, 72, 76, 96]);
}

fn compare() {
    black_box(black_box(&secret()[..]) == black_box(&[0; 100][..]));
}

fn panic() {
    secret();
    panic!("on purpose");
}

fn failure() {
    secret();
    std::process::exit(3);
}

fn signal() {
    secret();
    // SAFETY: the first page is never mapped, so this only ends the process.
    unsafe { asm!("cmp byte ptr [0], 0") };
}

fn x87() {
    secret();
    // SAFETY: it does nothing.
    unsafe { asm!("fnop") };
}

fn file() {
    secret();
    _ = fs::read("/dev/null");
}

fn exit() {
    std::process::exit(secret()[0].into());
}

fn second_thread() {
    thread::spawn(|| thread::sleep(std::time::Duration::MAX));
    secret();
}

fn secret() -> [u8; 100] {
    let mut bytes = [0; _];
    mark_secret(&mut bytes);
    bytes
}

fn mark_secret(bytes: &mut [u8]) {
    let address = bytes.as_mut_ptr().expose_provenance();
    request([0x4d43_0001, address, bytes.len(), 0]);
}

/// Asserts that just the bytes at `places` are secret.
fn assert_secret(bytes: &[u8], places: &[usize]) {
    let (mut found, mut expected) = (vec![0u8; bytes.len()], vec![0; bytes.len()]);
    let target = found.as_mut_ptr().expose_provenance();
    request([0x4d43_0008, bytes.as_ptr().addr(), target, bytes.len()]);
    for &place in places {
        expected[place] = 0xff;
    }
    assert_eq!(found, expected);
}

fn request(arguments: [usize; 4]) {
    // SAFETY: natively nothing changes, and the tracer touches only what the arguments name.
    unsafe {
        asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") &arguments,
            out("rdx") _,
        );
    }
}
