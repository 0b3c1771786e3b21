//! What a program that makes one key pays for it, with cold caches and page faults.
//!
//! ```text
//! cargo bench --bench first_key
//! ```
//!
//! Each sample is a fresh process, which makes two sntrup761 keys. It needs Linux, to count the faults.

#![expect(unsafe_code, reason = "the C interface")]

use std::ffi::c_int;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use sntrup_kem::{Backend, ParameterSet, Sntrup761};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const PROCESSES: usize = 301;
const WAYS: [&str; 2] = ["C library", "rustls"];
const FIGURES: [&str; 4] = ["first, µs", "its faults", "second, µs", "its faults"];

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["C library", directory] => through_c(directory.as_ref()),
        ["rustls", _] => make_two(|| assert!(black_box(rustls_sntrup::SNTRUP761.start()).is_ok())),
        _ => report(),
    }
}

fn report() -> Result<()> {
    let directory = build_c_library()?;
    let mut samples = WAYS.map(|_| FIGURES.map(|_| Vec::<f64>::new()));
    for _ in 0..PROCESSES {
        for (way, columns) in WAYS.iter().zip(&mut samples) {
            let child = Command::new(env::current_exe()?)
                .arg(way)
                .arg(&directory)
                .output()?;
            if !child.status.success() {
                return Err(String::from_utf8_lossy(&child.stderr).into());
            }
            let figures = str::from_utf8(&child.stdout)?.split_whitespace();
            for (column, figure) in columns.iter_mut().zip(figures) {
                column.push(figure.parse()?);
            }
        }
    }

    println!(
        "Medians of {PROCESSES} fresh processes, on {}",
        Backend::detect()
    );
    println!(
        "{:<12}{}",
        "",
        FIGURES.map(|name| format!("{name:>12}")).concat()
    );
    for (way, columns) in WAYS.iter().zip(samples) {
        let medians = columns.map(|mut column| {
            column.sort_by(f64::total_cmp);
            format!("{:>12.0}", column[PROCESSES / 2])
        });
        println!("{way:<12}{}", medians.concat());
    }
    Ok(())
}

/// Builds it as it is installed, and returns its directory.
fn build_c_library() -> Result<PathBuf> {
    let arguments = "build --quiet --profile c --package sntrup-ffi --features standalone";
    if !Command::new(env!("CARGO"))
        .args(arguments.split(' '))
        .status()?
        .success()
    {
        return Err("the C library did not build".into());
    }
    Ok(Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("c"))
}

fn through_c(directory: &Path) -> Result<()> {
    type Keypair = unsafe extern "C" fn(*mut u8, *mut u8) -> c_int;
    let mut pk = [1; Sntrup761::ENCAPSULATION_KEY_LEN];
    let mut sk = [1; Sntrup761::DECAPSULATION_KEY_LEN];
    // SAFETY: the library runs no code when it is loaded. This is the header's signature, and the
    // buffers have the header's sizes.
    unsafe {
        let library =
            libloading::Library::new(directory.join(libloading::library_filename("sntrup_ffi")))?;
        let keypair = library.get::<Keypair>("crypto_kem_sntrup761_keypair")?;
        make_two(|| assert_eq!(keypair(pk.as_mut_ptr(), sk.as_mut_ptr()), 0))
    }
}

/// Prints the [`FIGURES`].
fn make_two(mut make_key: impl FnMut()) -> Result<()> {
    // The clock and the counter have faults of their own.
    black_box((Instant::now(), page_faults()?));
    for _ in 0..2 {
        let (faults, start) = (page_faults()?, Instant::now());
        make_key();
        let (time, faults) = (start.elapsed(), page_faults()? - faults);
        println!("{} {faults}", time.as_secs_f64() * 1e6);
    }
    Ok(())
}

fn page_faults() -> Result<u64> {
    let status = fs::read_to_string("/proc/self/stat")?;
    let minor_faults = status.split(' ').nth(9).ok_or("/proc/self/stat is short")?;
    Ok(minor_faults.parse()?)
}
