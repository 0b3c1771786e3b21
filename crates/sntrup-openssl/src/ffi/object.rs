//! The objects that OpenSSL holds by pointer. Their values are reached only through the functions
//! here, which catch panics and report errors.
//!
//! A null object fails without a reason, since only an object knows which libcrypto to tell.

use std::ffi::c_int;

use super::host::Host;
use crate::error::Error;
use crate::provider::Provider;

/// What OpenSSL calls the provider's context.
pub type Context<'a> = Option<&'a Object<Provider>>;

pub struct Object<T> {
    host: Host,
    value: T,
}

impl<T> Object<T> {
    pub fn new(host: Host, value: T) -> Box<Self> {
        Box::new(Self { host, value })
    }

    pub fn host(&self) -> Host {
        self.host
    }
}

/// Returns 1 if `body` says yes, and 0 if it says no or fails.
pub fn ask<T>(object: Option<&Object<T>>, body: impl FnOnce(&T) -> Result<bool, Error>) -> c_int {
    let answer = object.and_then(|object| object.host.guard(|| body(&object.value)));
    answer.unwrap_or(false).into()
}

/// Returns 1 if `body` succeeds, and otherwise 0.
pub fn call<T>(object: Option<&Object<T>>, body: impl FnOnce(&T) -> Result<(), Error>) -> c_int {
    ask(object, |value| body(value).map(|()| true))
}

/// Like [`call`], for a `body` that changes the object.
pub fn change<T>(
    object: Option<&mut Object<T>>,
    body: impl FnOnce(&mut T) -> Result<(), Error>,
) -> c_int {
    let done = object.and_then(|object| object.host.guard(|| body(&mut object.value)));
    done.is_some().into()
}

/// Makes a new object from the result of `body`.
pub fn derive<T, U>(
    object: Option<&Object<T>>,
    body: impl FnOnce(&T) -> Result<U, Error>,
) -> Option<Box<Object<U>>> {
    let Object { host, value } = object?;
    host.guard(|| Ok(Object::new(*host, body(value)?)))
}

/// The value of a second object, for use inside the `body` of a call on the first.
pub fn argument<'a, T>(name: &'static str, object: Option<&'a Object<T>>) -> Result<&'a T, Error> {
    Ok(&object.ok_or(Error::Null(name))?.value)
}

pub extern "C" fn free<T>(object: Option<Box<Object<T>>>) {
    if let Some(host) = object.as_ref().map(|object| object.host) {
        host.guard(|| {
            drop(object);
            Ok(())
        });
    }
}
