//! Calls the provider as libcrypto would, so that no frame of libcrypto's is counted.

#![expect(unsafe_code, reason = "the provider's C interface")]

use std::collections::VecDeque;
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::io::{Read, Write};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::slice;

use libloading::Library;

use crate::probe::Probe;

type Object = *mut c_void;

/// `OSSL_DISPATCH`.
#[repr(C)]
struct Dispatch(c_int, *const c_void);

/// `OSSL_ALGORITHM`.
#[repr(C)]
struct Algorithm {
    names: *const c_char,
    properties: *const c_char,
    functions: *const Dispatch,
    description: *const c_char,
}

/// `OSSL_PARAM`.
#[repr(C)]
struct Param {
    name: *const c_char,
    kind: c_uint,
    data: *mut u8,
    size: usize,
    returned_size: usize,
}

// From `<openssl/core_dispatch.h>`.
const CORE_FUNCTIONS: [c_int; 4] = [2, 5, 6, 7];
const PROVIDER_TEARDOWN: c_int = 1024;
const PROVIDER_QUERY_OPERATION: c_int = 1027;
const PROVIDER_GET_CAPABILITIES: c_int = 1030;
const OP_KEYMGMT: c_int = 10;
const OP_KEM: c_int = 14;
const OP_ENCODER: c_int = 20;
const OP_DECODER: c_int = 21;
const BIO_READ: c_int = 42;
const BIO_WRITE: c_int = 43;
const KEYMGMT_NEW: c_int = 1;
const KEYMGMT_GEN_INIT: c_int = 2;
const KEYMGMT_GEN: c_int = 6;
const KEYMGMT_GEN_CLEANUP: c_int = 7;
const KEYMGMT_FREE: c_int = 10;
const KEYMGMT_GET_PARAMS: c_int = 11;
const KEYMGMT_SET_PARAMS: c_int = 13;
const KEYMGMT_VALIDATE: c_int = 22;
const KEYMGMT_MATCH: c_int = 23;
const KEYMGMT_IMPORT: c_int = 40;
const KEYMGMT_EXPORT: c_int = 42;
const KEYMGMT_DUP: c_int = 44;
const KEM_NEWCTX: c_int = 1;
const KEM_ENCAPSULATE: c_int = 3;
const KEM_DECAPSULATE_INIT: c_int = 4;
const KEM_DECAPSULATE: c_int = 5;
const KEM_FREECTX: c_int = 6;
const CODER_NEWCTX: c_int = 1;
const CODER_FREECTX: c_int = 2;
const CODER_SET_PARAMS: c_int = 5;
const CODER_RUN: c_int = 11;
const PRIVATE_KEY: c_int = 1;
const PUBLIC_KEY: c_int = 2;
const KEY_PAIR: c_int = 3;
const UTF8_STRING: c_uint = 4;
const OCTET_STRING: c_uint = 5;

/// Calls function `$id` of a table on the probe. The types of the arguments give its signature.
macro_rules! call {
    ($probe:ident, $table:ident[$id:ident] $arguments:tt -> Success) => {
        assert_eq!(call!($probe, $table[$id] $arguments -> c_int), 1, stringify!($id))
    };
    ($probe:ident, $table:ident[$id:ident]($($argument:expr),*) -> $result:ty) => {{
        let mut entry: *const Dispatch = $table;
        while (*entry).0 != $id {
            assert_ne!((*entry).0, 0, "no {}", stringify!($id));
            entry = entry.add(1);
        }
        let function: unsafe extern "C" fn($(call!(@infer $argument)),*) -> $result =
            std::mem::transmute_copy(&(*entry).1);
        $probe.call(|| function($($argument),*))
    }};
    (@infer $argument:expr) => { _ };
}

/// Stands for every function of OpenSSL's: it has no settings, and ignores errors and parameters.
extern "C" fn nothing() -> c_int {
    1
}

const CALLBACK: *const c_void = nothing as _;

/// A stream is a queue of bytes.
unsafe extern "C" fn read(
    from: &mut VecDeque<u8>,
    to: *mut u8,
    room: usize,
    count: &mut usize,
) -> c_int {
    // SAFETY: the provider gives a buffer with that room.
    *count = from
        .read(unsafe { slice::from_raw_parts_mut(to, room) })
        .unwrap();
    1
}

unsafe extern "C" fn write(
    to: &mut VecDeque<u8>,
    from: *const u8,
    len: usize,
    count: &mut usize,
) -> c_int {
    // SAFETY: the provider gives that many bytes.
    *count = to
        .write(unsafe { slice::from_raw_parts(from, len) })
        .unwrap();
    1
}

pub struct Module(Library);

impl Module {
    pub fn load(path: &Path) -> Self {
        // SAFETY: the module runs no code when it is loaded.
        Self(unsafe { Library::new(path) }.expect("the provider's module"))
    }

    /// Starts the provider, makes every call that computes `takes` times in each group, and
    /// ends it.
    pub fn use_every_group(&self, probe: &mut Probe, takes: usize) {
        type Init = unsafe extern "C" fn(
            Object,
            *const Dispatch,
            &mut *const Dispatch,
            &mut Object,
        ) -> c_int;

        let core = CORE_FUNCTIONS.map(|id| Dispatch(id, CALLBACK));
        let core = Vec::from_iter(core.into_iter().chain([
            Dispatch(BIO_READ, read as _),
            Dispatch(BIO_WRITE, write as _),
            Dispatch(0, null()),
        ]));
        let (mut table, mut provider, no_cache) = (null(), null_mut(), null_mut::<c_int>());
        // SAFETY: every call follows `provider-base(7)`, and the lists end with a null name.
        unsafe {
            let init = self.0.get::<Init>("OSSL_provider_init").unwrap();
            assert_eq!(
                probe.call(|| init(null_mut(), core.as_ptr(), &mut table, &mut provider)),
                1
            );
            // Starting touches no secret, so its frames need no sweep below them.
            probe.has_outrun_a_sweep = false;
            let [keys, kems, encoders, decoders] = [OP_KEYMGMT, OP_KEM, OP_ENCODER, OP_DECODER].map(|operation| {
                call!(probe, table[PROVIDER_QUERY_OPERATION](provider, operation, no_cache) -> *const Algorithm)
            });
            let capability = c"TLS-GROUP".as_ptr();
            call!(probe, table[PROVIDER_GET_CAPABILITIES](provider, capability, CALLBACK, provider) -> Success);
            let groups = (0..)
                .take_while(|&i| !(*keys.add(i)).names.is_null())
                .count();
            assert_eq!(groups, 8);
            for i in 0..groups {
                for _ in 0..takes {
                    use_a_key(
                        probe,
                        provider,
                        (*keys.add(i)).functions,
                        (*kems.add(i)).functions,
                    );
                }
            }
            // The last group is the largest.
            use_files(probe, provider, &*keys.add(groups - 1), encoders, decoders);
            call!(probe, table[PROVIDER_TEARDOWN](provider) -> ());
        }
    }
}

/// # Safety
///
/// The tables are one group's, from this provider.
unsafe fn use_a_key(
    probe: &mut Probe,
    provider: Object,
    keys: *const Dispatch,
    kem: *const Dispatch,
) {
    let (none, no_params): (Object, *const Param) = (null_mut(), null());
    let (mut buffer, mut secret) = (vec![0; 4096], [0u8; 64]);
    let (mut len, mut secret_len) = (buffer.len(), secret.len());
    let (buffer, secret) = (buffer.as_mut_ptr(), secret.as_mut_ptr());
    // SAFETY: every call follows `provider-keymgmt(7)` or `provider-kem(7)`.
    unsafe {
        let generator =
            call!(probe, keys[KEYMGMT_GEN_INIT](provider, KEY_PAIR, no_params) -> Object);
        let key = call!(probe, keys[KEYMGMT_GEN](generator, none, none) -> Object);
        call!(probe, keys[KEYMGMT_GEN_CLEANUP](generator) -> ());

        let mut params = octets(c"priv", buffer, len);
        call!(probe, keys[KEYMGMT_GET_PARAMS](key, params.as_mut_ptr()) -> Success);
        params[0].size = params[0].returned_size;
        let copy = call!(probe, keys[KEYMGMT_NEW](provider) -> Object);
        call!(probe, keys[KEYMGMT_IMPORT](copy, KEY_PAIR, params.as_ptr()) -> Success);
        call!(probe, keys[KEYMGMT_MATCH](key, copy, PRIVATE_KEY) -> Success);
        call!(probe, keys[KEYMGMT_VALIDATE](copy, KEY_PAIR, 0) -> Success);

        let operation = call!(probe, kem[KEM_NEWCTX](provider) -> Object);
        call!(probe, kem[KEM_DECAPSULATE_INIT](operation, key, no_params) -> Success);
        let secret_len = &raw mut secret_len;
        call!(probe, kem[KEM_ENCAPSULATE](operation, buffer, &raw mut len, secret, secret_len) -> Success);
        for (len, succeeds) in [(len, 1), (len - 1, 0)] {
            let outcome = call!(probe, kem[KEM_DECAPSULATE](operation, secret, secret_len, buffer, len) -> c_int);
            assert_eq!(outcome, succeeds);
        }
        call!(probe, kem[KEM_FREECTX](operation) -> ());

        call!(probe, keys[KEYMGMT_EXPORT](key, KEY_PAIR, CALLBACK, none) -> Success);
        let twin = call!(probe, keys[KEYMGMT_DUP](key, PUBLIC_KEY) -> Object);
        let mut share = octets(c"encoded-pub-key", buffer, 4096);
        call!(probe, keys[KEYMGMT_GET_PARAMS](key, share.as_mut_ptr()) -> Success);
        share[0].size = share[0].returned_size;
        call!(probe, keys[KEYMGMT_SET_PARAMS](twin, share.as_ptr()) -> Success);
        call!(probe, keys[KEYMGMT_FREE](twin) -> ());
        call!(probe, keys[KEYMGMT_FREE](copy) -> ());
        call!(probe, keys[KEYMGMT_FREE](key) -> ());
    }
}

/// Writes a private key encrypted, as text and as DER, and reads the last.
///
/// # Safety
///
/// The algorithms are this provider's.
unsafe fn use_files(
    probe: &mut Probe,
    provider: Object,
    keys: &Algorithm,
    encoders: *const Algorithm,
    decoders: *const Algorithm,
) {
    let (none, no_params): (Object, *const Param) = (null_mut(), null());
    let mut cipher = octets(c"cipher", c"aes256".as_ptr().cast_mut().cast(), 6);
    cipher[0].kind = UTF8_STRING;
    let mut file = VecDeque::<u8>::with_capacity(1 << 16);
    // SAFETY: every call follows `provider-encoder(7)` or `provider-decoder(7)`.
    unsafe {
        let find = |mut algorithm: *const Algorithm, properties: &str| {
            while CStr::from_ptr((*algorithm).names) != CStr::from_ptr(keys.names)
                || !CStr::from_ptr((*algorithm).properties)
                    .to_string_lossy()
                    .ends_with(properties)
            {
                algorithm = algorithm.add(1);
                assert!(!(*algorithm).names.is_null(), "no {properties}");
            }
            (*algorithm).functions
        };
        let keys = keys.functions;
        let generator =
            call!(probe, keys[KEYMGMT_GEN_INIT](provider, KEY_PAIR, no_params) -> Object);
        let key = call!(probe, keys[KEYMGMT_GEN](generator, none, none) -> Object);
        for (output, params) in [
            ("pem,structure=PrivateKeyInfo", cipher.as_ptr()),
            ("text", no_params),
            ("der,structure=PrivateKeyInfo", no_params),
        ] {
            file.clear();
            let functions = find(encoders, output);
            let encoder = call!(probe, functions[CODER_NEWCTX](provider) -> Object);
            call!(probe, functions[CODER_SET_PARAMS](encoder, params) -> Success);
            call!(probe, functions[CODER_RUN](encoder, &raw mut file, key, none, KEY_PAIR, CALLBACK, none) -> Success);
            call!(probe, functions[CODER_FREECTX](encoder) -> ());
        }
        let functions = find(decoders, "PrivateKeyInfo");
        let decoder = call!(probe, functions[CODER_NEWCTX](provider) -> Object);
        call!(probe, functions[CODER_RUN](decoder, &raw mut file, KEY_PAIR, CALLBACK, none, none, none) -> Success);
        assert!(file.is_empty());
        call!(probe, functions[CODER_FREECTX](decoder) -> ());
        call!(probe, keys[KEYMGMT_GEN_CLEANUP](generator) -> ());
        call!(probe, keys[KEYMGMT_FREE](key) -> ());
    }
}

/// A list of one octet string.
fn octets(name: &'static CStr, data: *mut u8, size: usize) -> [Param; 2] {
    [name.as_ptr(), null()].map(|name| Param {
        name,
        kind: OCTET_STRING,
        data,
        size,
        returned_size: 0,
    })
}
