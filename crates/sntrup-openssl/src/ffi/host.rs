//! Calls back into the libcrypto that loaded the module.

use std::any::Any;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::panic::{self, AssertUnwindSafe};
use std::{mem, ptr};

use sntrup_arith::internal::clear_registers;

use super::id;
use super::params::Param;
use super::stream::Streams;
use super::tables::Dispatch;
use crate::error::Error;

/// The functions that OpenSSL calls the core's, and the handle by which it knows this provider.
#[derive(Clone, Copy)]
pub struct Host {
    handle: Handle,
    get_params: unsafe extern "C" fn(Handle, *mut Param) -> c_int,
    new_error: unsafe extern "C" fn(Handle),
    set_error_debug: unsafe extern "C" fn(Handle, *const c_char, c_int, *const c_char),
    vset_error: unsafe extern "C" fn(Handle, u32, *const c_char, *mut NoArguments),
    streams: Option<Streams>,
}

pub type Handle = *const c_void;

/// Stands in for a `va_list`, which stable Rust cannot make. Every common ABI passes one as a
/// pointer, to at most 32 bytes. A format without conversions takes nothing from it.
type NoArguments = [u64; 4];

impl Host {
    /// # Safety
    ///
    /// The arguments are those of `OSSL_provider_init`, and the result is not used after teardown.
    pub unsafe fn new(handle: Handle, table: *const Dispatch) -> Option<Self> {
        // SAFETY: these numbers stand for functions of the fields' types.
        unsafe {
            Some(Self {
                handle,
                get_params: find(table, id::CORE_GET_PARAMS)?,
                new_error: find(table, id::CORE_NEW_ERROR)?,
                set_error_debug: find(table, id::CORE_SET_ERROR_DEBUG)?,
                vset_error: find(table, id::CORE_VSET_ERROR)?,
                streams: (find(table, id::BIO_READ_EX).zip(find(table, id::BIO_WRITE_EX)))
                    .map(|(read, write)| Streams { read, write }),
            })
        }
    }

    /// Only key files need these, so a host may lack them.
    pub fn streams(&self) -> Result<Streams, Error> {
        self.streams
            .ok_or(Error::Null("core's function for streams"))
    }

    /// The value of `key` in the provider's section of the configuration.
    pub fn setting(&self, key: &str) -> Option<String> {
        let key = CString::new(key).ok()?;
        let mut value = ptr::null();
        let mut request = [Param::text_request(&key, &mut value), Param::END];
        // SAFETY: the list is terminated, and what it points to outlives the call.
        unsafe { (self.get_params)(self.handle, request.as_mut_ptr()) };
        // SAFETY: if OpenSSL has set the pointer, it is to a string that the provider's handle owns.
        let value = (!value.is_null()).then(|| unsafe { CStr::from_ptr(value) })?;
        Some(value.to_string_lossy().into())
    }

    /// Runs `body`, and puts its error or its panic on OpenSSL's error queue.
    ///
    /// Registers are cleared last, since `body` may copy a secret to its caller after any sweep.
    pub fn guard<T>(&self, body: impl FnOnce() -> Result<T, Error>) -> Option<T> {
        // Objects change only by assignment of a finished value, so a panic leaves none broken.
        let outcome = panic::catch_unwind(AssertUnwindSafe(body));
        clear_registers();
        let outcome = outcome.unwrap_or_else(|payload| Err(panic_error(&*payload)));
        outcome.inspect_err(|error| self.raise(error)).ok()
    }

    #[cold]
    fn raise(&self, error: &Error) {
        let format = CString::new(error.to_string().replace('%', "%%")).unwrap_or_default();
        let reason = error.reason() as u32;
        // SAFETY: OpenSSL copies the strings, and the format has no conversion.
        unsafe {
            (self.new_error)(self.handle);
            (self.set_error_debug)(self.handle, c"sntrup-openssl".as_ptr(), 0, c"".as_ptr());
            (self.vset_error)(self.handle, reason, format.as_ptr(), &mut [0; _]);
        }
    }
}

/// # Safety
///
/// `table` is null or terminated, and `F` is the type of function number `id`.
unsafe fn find<F>(mut table: *const Dispatch, id: c_int) -> Option<F> {
    // SAFETY: the walk stops at the entry that ends the table.
    while let Some(entry) = unsafe { table.as_ref() }.filter(|entry| entry.id != 0) {
        if entry.id == id && !entry.function.is_null() {
            // SAFETY: the caller vouches for the type.
            return Some(unsafe { mem::transmute_copy(&entry.function) });
        }
        table = table.wrapping_add(1);
    }
    None
}

fn panic_error(payload: &(dyn Any + Send)) -> Error {
    let literal = payload.downcast_ref::<&str>().copied();
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    Error::Panic(literal.or(formatted).unwrap_or_default().into())
}

/// No input makes the real module panic, so these tests plant the panics, and play OpenSSL's part.
#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::error::Reason;
    use crate::ffi::object::{self, Object};
    use crate::ffi::tables::dispatch_table;

    thread_local!(static QUEUE: RefCell<Vec<(u32, CString)>> = RefCell::default());

    extern "C" fn get_params(_: Handle, _: *mut Param) -> c_int {
        1
    }

    extern "C" fn new_error(_: Handle) {}

    extern "C" fn set_error_debug(_: Handle, _: *const c_char, _: c_int, _: *const c_char) {}

    unsafe extern "C" fn vset_error(
        _: Handle,
        reason: u32,
        text: *const c_char,
        _: *mut NoArguments,
    ) {
        // SAFETY: `raise` passes a string.
        let text = unsafe { CStr::from_ptr(text) };
        QUEUE.with_borrow_mut(|queue| queue.push((reason, text.into())));
    }

    const CORE: &[Dispatch] = dispatch_table! {
        id::CORE_GET_PARAMS => get_params,
        id::CORE_NEW_ERROR => new_error,
        id::CORE_SET_ERROR_DEBUG => set_error_debug,
        id::CORE_VSET_ERROR => vset_error,
    };

    fn host(table: &[Dispatch]) -> Option<Host> {
        // SAFETY: the table is terminated, and its functions ignore the handle.
        unsafe { Host::new(ptr::null(), table.as_ptr()) }
    }

    #[test]
    fn a_panic_in_a_call_becomes_an_error() {
        extern "C" fn entry(object: Option<&Object<u8>>) -> c_int {
            object::call(object, |value| panic!("{value}%s"))
        }
        assert_eq!(entry(Some(&Object::new(host(CORE).unwrap(), 7))), 0);
        let expected = (Reason::Internal as u32, c"panic: 7%%s".into());
        assert_eq!(QUEUE.take(), [expected]);
    }

    #[test]
    fn a_panic_while_freeing_becomes_an_error() {
        struct Bomb;
        impl Drop for Bomb {
            fn drop(&mut self) {
                panic!("dropped");
            }
        }
        object::free(Some(Object::new(host(CORE).unwrap(), Bomb)));
        let expected = (Reason::Internal as u32, c"panic: dropped".into());
        assert_eq!(QUEUE.take(), [expected]);
    }

    #[test]
    fn a_core_that_lacks_a_function_is_refused() {
        assert!(host(&CORE[1..]).is_none());
    }
}
