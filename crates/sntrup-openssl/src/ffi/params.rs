//! Reading and writing lists of `OSSL_PARAM`, which libcrypto would do if it were linked.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::marker::PhantomData;
use std::{iter, ptr, slice};

use crate::error::Error;

pub const INTEGER: c_uint = 1;
const UNSIGNED_INTEGER: c_uint = 2;
const REAL: c_uint = 3;
pub const UTF8_STRING: c_uint = 4;
pub const OCTET_STRING: c_uint = 5;
pub const UTF8_PTR: c_uint = 6;

/// `OSSL_PARAM`. Its name is null or a string, and its data is null or `size` bytes of its `kind`.
#[repr(C)]
pub struct Param<'a> {
    name: *const c_char,
    kind: c_uint,
    data: *mut c_void,
    size: usize,
    returned_size: usize,
    borrows: PhantomData<&'a ()>,
}

impl<'a> Param<'a> {
    pub const END: Self = Self::new(ptr::null(), 0, ptr::null(), 0);

    /// An entry in a list of the parameters that a function knows.
    pub const fn described(name: &'a CStr, kind: c_uint) -> Self {
        Self::new(name.as_ptr(), kind, ptr::null(), 0)
    }

    pub fn int(name: &'a CStr, value: &'a c_int) -> Self {
        let data = ptr::from_ref(value).cast();
        Self::new(name.as_ptr(), INTEGER, data, size_of::<c_int>())
    }

    pub fn octets(name: &'a CStr, value: &'a [u8]) -> Self {
        let data = value.as_ptr().cast();
        Self::new(name.as_ptr(), OCTET_STRING, data, value.len())
    }

    /// Lends an object, which OpenSSL passes back to this module and never reads.
    pub fn reference<T>(name: &'a CStr, object: &'a T) -> Self {
        let data = ptr::from_ref(object).cast();
        Self::new(name.as_ptr(), OCTET_STRING, data, size_of::<T>())
    }

    pub fn text(name: &'a CStr, value: &'a CStr) -> Self {
        let data = value.as_ptr().cast();
        Self::new(name.as_ptr(), UTF8_STRING, data, value.count_bytes())
    }

    /// Asks OpenSSL to point `value` at a string.
    pub fn text_request(name: &'a CStr, value: &'a mut *const c_char) -> Self {
        Self::new(name.as_ptr(), UTF8_PTR, ptr::from_mut(value).cast(), 0)
    }

    const fn new(name: *const c_char, kind: c_uint, data: *const c_void, size: usize) -> Self {
        Self {
            name,
            kind,
            data: data.cast_mut(),
            size,
            returned_size: usize::MAX,
            borrows: PhantomData,
        }
    }

    /// `None` at the end of a list.
    fn name(&self) -> Option<&'a CStr> {
        // SAFETY: a name that is not null is a string.
        (!self.name.is_null()).then(|| unsafe { CStr::from_ptr(self.name) })
    }

    fn expect(&self, is_right: bool, expected: &str) -> Result<(), Error> {
        is_right.then_some(()).ok_or_else(|| Error::Parameter {
            name: self.name().unwrap_or_default().to_string_lossy().into(),
            expected: expected.into(),
        })
    }

    fn bytes(&self, kind: c_uint, expected: &str) -> Result<&'a [u8], Error> {
        self.expect(self.kind == kind, expected)?;
        if self.data.is_null() {
            return Err(Error::Null("parameter's data"));
        }
        // SAFETY: the data of a string is `size` bytes.
        Ok(unsafe { slice::from_raw_parts(self.data.cast(), self.size) })
    }
}

/// A list that OpenSSL passes in, which is null or terminated. Only C code can make one.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Inputs<'a>(*const Param<'a>);

impl<'a> Inputs<'a> {
    pub fn octets(self, name: &CStr) -> Result<Option<&'a [u8]>, Error> {
        let read = |param: &Param<'a>| param.bytes(OCTET_STRING, "an octet string");
        self.find(name).map(read).transpose()
    }

    /// A caller may give the size of a whole buffer, so the text ends at any NUL.
    pub fn text(self, name: &CStr) -> Result<Option<&'a [u8]>, Error> {
        let read = |param: &Param<'a>| param.bytes(UTF8_STRING, "a UTF-8 string");
        let bytes = self.find(name).map(read).transpose()?;
        Ok(bytes.and_then(|bytes| bytes.split(|&byte| byte == 0).next()))
    }

    /// Fails if the caller supplies randomness under this name. Ignoring it would pass off a random
    /// result as a repeatable one.
    pub fn refuse_randomness(self, name: &'static CStr) -> Result<(), Error> {
        let why = "this provider takes randomness only from the operating system";
        self.find(name)
            .map_or(Ok(()), |_| Err(Error::Refused(name, why)))
    }

    fn find(self, name: &CStr) -> Option<&'a Param<'a>> {
        let mut next = self.0;
        loop {
            // SAFETY: the walk stops at the entry that ends the list.
            let param = unsafe { next.as_ref() }?;
            if param.name()? == name {
                return Some(param);
            }
            next = next.wrapping_add(1);
        }
    }
}

/// A list for this module to fill in, which is null or terminated. Only C code can make one.
#[repr(transparent)]
pub struct Requests<'a>(*mut Param<'a>);

impl<'a> Requests<'a> {
    pub fn by_name(self) -> impl Iterator<Item = (&'a CStr, Request<'a>)> {
        let mut next = self.0;
        iter::from_fn(move || {
            // SAFETY: the walk stops at the entry that ends the list, and visits the others once.
            let param = unsafe { next.as_mut() }?;
            let name = param.name()?;
            next = next.wrapping_add(1);
            Some((name, Request(param)))
        })
    }
}

/// A parameter whose data is writable. If that is null, the caller wants only the size.
pub struct Request<'a>(&'a mut Param<'a>);

impl Request<'_> {
    /// Fills all the room that the caller gives, which for a `BIGNUM` is thousands of bytes.
    pub fn set_int(self, value: u16) -> Result<(), Error> {
        let Param { kind, size, .. } = *self.0;
        if kind == REAL {
            let is_double = self.0.data.is_null() || size == size_of::<f64>();
            self.0.expect(is_double, "an integer or a double")?;
            return self.write(&f64::from(value).to_ne_bytes());
        }
        let is_integer = matches!(kind, INTEGER | UNSIGNED_INTEGER);
        self.0.expect(is_integer, "an integer or a double")?;

        let bits = u16::BITS - value.leading_zeros() + u32::from(kind == INTEGER);
        let fits = !self.0.data.is_null() && size >= bits.div_ceil(8).max(1) as usize;
        // A caller that has too little room, or none, learns the size of an `int`.
        let len = if fits { size } else { size_of::<c_int>() };
        let mut bytes = value.to_le_bytes().to_vec();
        bytes.resize(len, 0);
        if cfg!(target_endian = "big") {
            bytes.reverse();
        }
        self.write(&bytes)
    }

    pub fn set_octets(self, value: &[u8]) -> Result<(), Error> {
        self.0
            .expect(self.0.kind == OCTET_STRING, "an octet string")?;
        self.write(value)
    }

    pub fn set_text(self, value: &'static CStr) -> Result<(), Error> {
        self.0
            .expect(self.0.kind == UTF8_PTR, "a pointer to a string")?;
        self.0.returned_size = value.count_bytes();
        // SAFETY: data of this kind is a pointer, whatever `size` says.
        if let Some(pointer) = unsafe { self.0.data.cast::<*const c_char>().as_mut() } {
            *pointer = value.as_ptr();
        }
        Ok(())
    }

    fn write(self, bytes: &[u8]) -> Result<(), Error> {
        self.0.returned_size = bytes.len();
        if !self.0.data.is_null() {
            Error::check_room("parameter", self.0.size, bytes.len())?;
            // SAFETY: the data is the caller's, is writable, and has room.
            unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), self.0.data.cast(), bytes.len()) };
        }
        Ok(())
    }
}

/// `OSSL_CALLBACK`, which receives a list. Only C code can make one.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Callback(Option<unsafe extern "C" fn(*const Param, *mut c_void) -> c_int>);

/// What OpenSSL passes beside a [`Callback`], to be given back to it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct CallbackArgument(*mut c_void);

impl Callback {
    /// Whether the callback accepted `params`. If not, the reason is for it to give.
    pub fn send<'a>(
        self,
        argument: CallbackArgument,
        params: impl IntoIterator<Item = Param<'a>>,
    ) -> Result<bool, Error> {
        let function = self.0.ok_or(Error::Null("callback"))?;
        let list: Vec<_> = params.into_iter().chain([Param::END]).collect();
        // SAFETY: the list is terminated, and what it points to outlives the call.
        Ok(unsafe { function(list.as_ptr(), argument.0) } != 0)
    }
}
