//! The tables through which OpenSSL and a provider find each other's functions.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr;

use crate::group::Group;

/// `OSSL_DISPATCH`.
#[repr(C)]
pub struct Dispatch {
    pub id: c_int,
    pub function: *const c_void,
}

/// A `&[Dispatch]`, with the entry that ends it.
macro_rules! dispatch_table {
    ($($id:path => $function:expr,)*) => {
        &[
            $($crate::ffi::tables::Dispatch { id: $id, function: $function as *const _ },)*
            $crate::ffi::tables::Dispatch { id: 0, function: std::ptr::null() },
        ]
    };
}
pub(super) use dispatch_table;

/// `OSSL_ALGORITHM`.
#[repr(C)]
pub struct Algorithm {
    names: *const c_char,
    properties: *const c_char,
    functions: *const Dispatch,
    description: *const c_char,
}

impl Algorithm {
    pub const END: Self = Self {
        names: ptr::null(),
        properties: ptr::null(),
        functions: ptr::null(),
        description: ptr::null(),
    };

    pub const fn new(group: &Group, functions: &'static [Dispatch]) -> Self {
        Self {
            names: group.aliases.as_ptr(),
            ..Self::named(group.name, functions)
        }
    }

    pub const fn named(name: &'static CStr, functions: &'static [Dispatch]) -> Self {
        Self {
            names: name.as_ptr(),
            properties: c"provider=sntrup".as_ptr(),
            functions: functions.as_ptr(),
            description: name.as_ptr(),
        }
    }

    pub const fn with_properties(mut self, properties: &'static CStr) -> Self {
        self.properties = properties.as_ptr();
        self
    }
}

/// `OSSL_ITEM`.
#[repr(C)]
pub struct Item {
    pub id: c_uint,
    pub text: *const c_char,
}

impl Item {
    pub const END: Self = Self {
        id: 0,
        text: ptr::null(),
    };
}
