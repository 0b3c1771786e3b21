//! A WebAssembly module, which talks to its host through three imported functions.

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn host_read(start: *mut u8, len: usize);
    fn host_write(start: *const u8, len: usize);
    fn host_random(start: *mut u8, len: usize);
}

#[unsafe(no_mangle)]
extern "C" fn answer() {
    crate::answer();
}

pub fn read(out: &mut [u8]) {
    // SAFETY: the host writes to this range only.
    unsafe { host_read(out.as_mut_ptr(), out.len()) };
}

pub fn write(bytes: &[u8]) {
    // SAFETY: the host only reads this range.
    unsafe { host_write(bytes.as_ptr(), bytes.len()) };
}

/// The back end of `getrandom`, which has none of its own on this target.
#[unsafe(no_mangle)]
unsafe fn __getrandom_v03_custom(start: *mut u8, len: usize) -> Result<(), getrandom::Error> {
    // SAFETY: the caller owns this range, and the host fills it.
    unsafe { host_random(start, len) };
    Ok(())
}

/// Writes the secret that is sent to a key from a pool, and the secret that is received.
#[cfg(feature = "batch")]
#[inline(never)]
pub fn exchange_from_a_pool<P: sntrup_kem::ParameterSet>() {
    let pool = sntrup_batch::Pool::<P>::new();
    assert_eq!(
        pool.start_refill().err(),
        Some(sntrup_batch::Error::NoThread)
    );
    let dk = pool.take_boxed().unwrap();
    let ek = dk.encapsulation_key();
    let (ciphertext, sent) = ek.encapsulate_secret(&mut sntrup_kem::SystemRng).unwrap();
    write(sent.as_bytes());
    write(dk.decapsulate_secret(&ciphertext).unwrap().as_bytes());
}
