//! Reading and writing OpenSSL's streams, and asking for a passphrase.

use std::ffi::{c_int, c_void};

use super::params::{CallbackArgument, Param};
use crate::Secret;
use crate::error::Error;

/// `OSSL_CORE_BIO`, open during a call. Only C code can make one.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Bio(*mut c_void);

/// The core's functions for a [`Bio`].
#[derive(Clone, Copy)]
pub struct Streams {
    pub read: unsafe extern "C" fn(Bio, *mut u8, usize, &mut usize) -> c_int,
    pub write: unsafe extern "C" fn(Bio, *const u8, usize, &mut usize) -> c_int,
}

impl Streams {
    /// Fills `buffer`, unless the stream ends first, and returns the number of bytes.
    pub fn read(&self, bio: Bio, buffer: &mut [u8]) -> Result<usize, Error> {
        // SAFETY: the stream is open, and the slice is writable for its length.
        transfer(bio, buffer.len(), |done, count| unsafe {
            let rest = &mut buffer[done..];
            (self.read)(bio, rest.as_mut_ptr(), rest.len(), count)
        })
    }

    pub fn write(&self, bio: Bio, bytes: &[u8]) -> Result<(), Error> {
        // SAFETY: the stream is open, and the slice is readable for its length.
        let written = transfer(bio, bytes.len(), |done, count| unsafe {
            let rest = &bytes[done..];
            (self.write)(bio, rest.as_ptr(), rest.len(), count)
        })?;
        (written == bytes.len()).then_some(()).ok_or(Error::Output)
    }
}

/// Repeats `step` until `len` bytes have passed or it stops, and returns their number.
fn transfer(
    bio: Bio,
    len: usize,
    mut step: impl FnMut(usize, &mut usize) -> c_int,
) -> Result<usize, Error> {
    if bio.0.is_null() {
        return Err(Error::Null("stream"));
    }
    let (mut done, mut count) = (0, 0);
    while done < len && step(done, &mut count) > 0 && count > 0 {
        done += count;
    }
    Ok(done)
}

/// `OSSL_PASSPHRASE_CALLBACK`. Only C code can make one.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Prompt(
    Option<
        unsafe extern "C" fn(*mut u8, usize, &mut usize, *const Param, CallbackArgument) -> c_int,
    >,
);

impl Prompt {
    pub fn ask(self, argument: CallbackArgument) -> Result<Secret, Error> {
        /// What OpenSSL's own encoders offer: `PEM_BUFSIZE`.
        const ROOM: usize = 1024;
        let function = self.0.ok_or(Error::Passphrase)?;
        let (mut passphrase, mut len) = (Secret::new(vec![0; ROOM]), 0);
        // SAFETY: the buffer has that room, and the list is terminated.
        let given = unsafe {
            function(
                passphrase.as_mut_ptr(),
                ROOM,
                &mut len,
                &Param::END,
                argument,
            )
        };
        if given <= 0 || len > ROOM {
            return Err(Error::Passphrase);
        }
        passphrase.truncate(len);
        Ok(passphrase)
    }
}
