//! Encapsulation and decapsulation.

use std::ffi::{CStr, c_int, c_void};
use std::{ptr, slice};

use super::id;
use super::object::{self, Context, Object};
use super::params::{Inputs, Param};
use super::tables::{Algorithm, Dispatch, dispatch_table};
use crate::error::Error;
use crate::group::GROUPS;
use crate::key::{Key, Selection};

/// The key says which group it is in, so all share one table.
pub const ALGORITHMS: &[Algorithm] = &{
    let mut algorithms = [Algorithm::END; GROUPS.len() + 1];
    let mut i = 0;
    while i < GROUPS.len() {
        algorithms[i] = Algorithm::new(&GROUPS[i], FUNCTIONS);
        i += 1;
    }
    algorithms
};

const FUNCTIONS: &[Dispatch] = dispatch_table! {
    id::KEM_NEWCTX => new,
    id::KEM_ENCAPSULATE_INIT => init::<false>,
    id::KEM_ENCAPSULATE => encapsulate,
    id::KEM_DECAPSULATE_INIT => init::<true>,
    id::KEM_DECAPSULATE => decapsulate,
    id::KEM_FREECTX => object::free::<Operation>,
    id::KEM_DUPCTX => dup,
    id::KEM_SET_CTX_PARAMS => set_params,
    id::KEM_SETTABLE_CTX_PARAMS => settable_params,
};

/// What OpenSSL's own KEMs take in place of random bytes.
const RANDOMNESS: &CStr = c"ikme";

/// Has its key once it is initialised.
#[derive(Clone)]
struct Operation(Option<Key>);

impl Operation {
    fn key(&self) -> Result<&Key, Error> {
        self.0.as_ref().ok_or(Error::Missing("key"))
    }
}

extern "C" fn new(provider: Context) -> Option<Box<Object<Operation>>> {
    object::derive(provider, |_| Ok(Operation(None)))
}

extern "C" fn dup(operation: Option<&Object<Operation>>) -> Option<Box<Object<Operation>>> {
    object::derive(operation, |operation| Ok(operation.clone()))
}

extern "C" fn init<const DECAPSULATES: bool>(
    operation: Option<&mut Object<Operation>>,
    key: Option<&Object<Key>>,
    params: Inputs,
) -> c_int {
    object::change(operation, |operation| {
        params.refuse_randomness(RANDOMNESS)?;
        let key = object::argument("key", key)?;
        let needed = Selection {
            public: true,
            private: DECAPSULATES,
        };
        key.require(needed)?;
        *operation = Operation(Some(key.select(needed)));
        Ok(())
    })
}

/// There is nothing to set. Without this, OpenSSL would refuse `ikme` and give no reason.
extern "C" fn set_params(operation: Option<&Object<Operation>>, params: Inputs) -> c_int {
    object::call(operation, |_| params.refuse_randomness(RANDOMNESS))
}

extern "C" fn settable_params(_: *const c_void, _: Context) -> *const Param<'static> {
    const PARAMS: &[Param] = &[Param::END];
    PARAMS.as_ptr()
}

/// A null `ciphertext` asks for the lengths.
unsafe extern "C" fn encapsulate(
    operation: Option<&Object<Operation>>,
    ciphertext: *mut u8,
    ciphertext_len: *mut usize,
    secret: *mut u8,
    secret_len: *mut usize,
) -> c_int {
    // SAFETY: these are the caller's buffers, each with its length.
    let (ciphertext, secret) = unsafe {
        (
            Output::new("ciphertext buffer", ciphertext, ciphertext_len),
            Output::new("secret buffer", secret, secret_len),
        )
    };
    object::call(operation, |operation| {
        let key = operation.key()?;
        let group = &key.group;
        if ciphertext.start.is_null() {
            // Either length may be asked for alone.
            let first = ciphertext.set_len(group.ciphertext_len());
            return first.or(secret.set_len(group.secret_len()));
        }
        // So that a failure writes to neither.
        secret.check(group.secret_len())?;
        let (sealed, shared) = key.encapsulate()?;
        ciphertext.write(&sealed)?;
        secret.write(&shared)
    })
}

/// A null `secret` asks for its length.
unsafe extern "C" fn decapsulate(
    operation: Option<&Object<Operation>>,
    secret: *mut u8,
    secret_len: *mut usize,
    ciphertext: *const u8,
    ciphertext_len: usize,
) -> c_int {
    // SAFETY: this is the caller's buffer, with its length.
    let secret = unsafe { Output::new("secret buffer", secret, secret_len) };
    object::call(operation, |operation| {
        let key = operation.key()?;
        if secret.start.is_null() {
            return secret.set_len(key.group.secret_len());
        }
        if ciphertext.is_null() {
            return Err(Error::Null("ciphertext"));
        }
        // SAFETY: it has that length. The borrow ends before the write, so the two may overlap.
        let shared =
            key.decapsulate(unsafe { slice::from_raw_parts(ciphertext, ciphertext_len) })?;
        secret.write(&shared)
    })
}

/// A caller's buffer. Its length is the room in it on entry, and the bytes written on return.
struct Output {
    name: &'static str,
    start: *mut u8,
    len: *mut usize,
}

impl Output {
    /// # Safety
    ///
    /// While the result lives, each pointer is null or writable. If neither is null, `len` is
    /// initialised and `start` has room for that many bytes.
    unsafe fn new(name: &'static str, start: *mut u8, len: *mut usize) -> Self {
        Self { name, start, len }
    }

    fn set_len(&self, len: usize) -> Result<(), Error> {
        if self.len.is_null() {
            return Err(Error::Null("buffer's length"));
        }
        // SAFETY: it is writable.
        unsafe { self.len.write(len) };
        Ok(())
    }

    fn check(&self, needed: usize) -> Result<(), Error> {
        if self.start.is_null() {
            return Err(Error::Null(self.name));
        }
        // SAFETY: beside a buffer, a length is null or initialised.
        let room = unsafe { self.len.as_ref() }.ok_or(Error::Null("buffer's length"))?;
        Error::check_room(self.name, *room, needed)
    }

    fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        self.check(bytes.len())?;
        // SAFETY: the buffer is the caller's, is writable, and has room.
        unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), self.start, bytes.len()) };
        self.set_len(bytes.len())
    }
}
