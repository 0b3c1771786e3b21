//! Calls the C library.

#![expect(unsafe_code, reason = "the C interface")]

use std::ffi::{c_int, c_void};
use std::path::Path;
use std::ptr::null_mut;
use std::slice;

use libloading::Library;
use sntrup_kem::SystemRng;
use sntrup_kem::rand_core::TryRng;

use crate::probe::Probe;

/// The functions of one set.
#[derive(Clone, Copy, PartialEq)]
pub enum Function {
    Keypair,
    Enc,
    Dec,
}

pub struct CLibrary(Library);

impl CLibrary {
    pub fn load(path: &Path) -> Self {
        // SAFETY: the library runs no code when it is loaded.
        Self(unsafe { Library::new(path) }.expect("the C library"))
    }

    /// Makes an exchange in the set of this degree, with the `probed` functions on the probe.
    pub fn exchange(&self, degree: u16, probe: &mut Probe, probed: &[Function]) {
        const BATCH: u32 = 5;
        let mut buffers = [(); 4].map(|()| vec![0u8; BATCH as usize * 4096]);
        let [pk, sk, ct, key] = buffers.each_mut().map(|buffer| buffer.as_mut_ptr());
        let mut run = |function, call: &dyn Fn() -> c_int| {
            let code = if probed.contains(&function) {
                probe.call(call)
            } else {
                call()
            };
            assert_eq!(code, 0);
        };

        let name = |suffix| format!("crypto_kem_sntrup{degree}_{suffix}");
        type Batch = unsafe extern "C" fn(*mut u8, *mut u8, u32) -> c_int;
        type Step = unsafe extern "C" fn(*mut u8, *mut u8, *mut u8) -> c_int;
        type Rng = unsafe extern "C" fn(*mut c_void, *mut u8, usize) -> c_int;
        type KeypairWith = unsafe extern "C" fn(*mut u8, *mut u8, Rng, *mut c_void) -> c_int;
        type EncWith = unsafe extern "C" fn(*mut u8, *mut u8, *mut u8, Rng, *mut c_void) -> c_int;
        // SAFETY: these are the header's signatures, and each buffer has room for any set's batch.
        unsafe {
            let batch = self.0.get::<Batch>(name("keypair_batch")).unwrap();
            let [enc, dec] = ["enc", "dec"].map(|step| self.0.get::<Step>(name(step)).unwrap());
            run(Function::Keypair, &|| batch(pk, sk, BATCH));
            run(Function::Enc, &|| enc(ct, key, pk));
            run(Function::Dec, &|| dec(key, ct, sk));

            let keypair = self.0.get::<KeypairWith>(name("keypair_with_rng")).unwrap();
            let enc = self.0.get::<EncWith>(name("enc_with_rng")).unwrap();
            run(Function::Keypair, &|| keypair(pk, sk, random, null_mut()));
            run(Function::Enc, &|| enc(ct, key, pk, random, null_mut()));
        }
    }
}

unsafe extern "C" fn random(_: *mut c_void, out: *mut u8, len: usize) -> c_int {
    // SAFETY: the library gives that many initialised bytes.
    let out = unsafe { slice::from_raw_parts_mut(out, len) };
    SystemRng.try_fill_bytes(out).is_err().into()
}
