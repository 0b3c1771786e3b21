//! The module's entry point, and what the provider says about itself.

use std::ffi::{CStr, c_char, c_int};
use std::io::{self, Write};
use std::ptr;

use super::host::{Handle, Host};
use super::id;
use super::object::{self, Context, Object};
use super::params::{Callback, CallbackArgument, INTEGER, Param, Requests, UTF8_PTR};
use super::tables::{Algorithm, Dispatch, Item, dispatch_table};
use super::{decoder, encoder, kem, keymgmt};
use crate::config::Config;
use crate::error::{Error, REASONS};
use crate::group::Group;
use crate::provider::Provider;

const FUNCTIONS: &[Dispatch] = dispatch_table! {
    id::PROVIDER_TEARDOWN => object::free::<Provider>,
    id::PROVIDER_GETTABLE_PARAMS => gettable_params,
    id::PROVIDER_GET_PARAMS => get_params,
    id::PROVIDER_QUERY_OPERATION => query_operation,
    id::PROVIDER_GET_REASON_STRINGS => get_reason_strings,
    id::PROVIDER_GET_CAPABILITIES => get_capabilities,
};

const VERSION: &CStr =
    match CStr::from_bytes_with_nul(concat!(env!("CARGO_PKG_VERSION"), "\0").as_bytes()) {
        Ok(version) => version,
        Err(_) => unreachable!(),
    };

/// The only symbol that the module exports.
#[unsafe(export_name = "OSSL_provider_init")]
unsafe extern "C" fn init(
    handle: Handle,
    core: *const Dispatch,
    functions: *mut *const Dispatch,
    context: *mut Box<Object<Provider>>,
) -> c_int {
    // SAFETY: OpenSSL frees every object that holds the host before it tears the provider down.
    let Some(host) = (unsafe { Host::new(handle, core) }) else {
        return 0;
    };
    let started = host.guard(|| {
        if functions.is_null() || context.is_null() {
            return Err(Error::Null("place for the provider"));
        }
        let config = Config::read(|key| host.setting(key)).inspect_err(|error| {
            // OpenSSL drops the errors of a provider that fails to load, and goes on without it.
            _ = writeln!(io::stderr(), "sntrup provider not loaded: {error}");
        })?;
        // SAFETY: both are writable, and not null.
        unsafe {
            functions.write(FUNCTIONS.as_ptr());
            context.write(Object::new(host, Provider::new(config)));
        }
        Ok(())
    });
    started.is_some().into()
}

extern "C" fn gettable_params(_: Context) -> *const Param<'static> {
    const PARAMS: &[Param] = &[
        Param::described(c"name", UTF8_PTR),
        Param::described(c"version", UTF8_PTR),
        Param::described(c"buildinfo", UTF8_PTR),
        Param::described(c"status", INTEGER),
        Param::END,
    ];
    PARAMS.as_ptr()
}

extern "C" fn get_params(provider: Context, requests: Requests) -> c_int {
    object::call(provider, |_| {
        let mut requests = requests.by_name();
        requests.try_for_each(|(name, request)| match name.to_bytes() {
            b"name" => request.set_text(c"Streamlined NTRU Prime"),
            b"version" | b"buildinfo" => request.set_text(VERSION),
            b"status" => request.set_int(1),
            _ => Ok(()),
        })
    })
}

unsafe extern "C" fn query_operation(
    provider: Context,
    operation: c_int,
    no_cache: *mut c_int,
) -> *const Algorithm {
    if !no_cache.is_null() {
        // SAFETY: it is writable, though perhaps not initialised.
        unsafe { no_cache.write(0) };
    }
    let has_key_files = object::ask(provider, |provider| Ok(provider.has_key_files)) == 1;
    match operation {
        id::OP_KEYMGMT => keymgmt::ALGORITHMS.as_ptr(),
        id::OP_KEM => kem::ALGORITHMS.as_ptr(),
        id::OP_ENCODER if has_key_files => encoder::ALGORITHMS.as_ptr(),
        id::OP_DECODER if has_key_files => decoder::ALGORITHMS.as_ptr(),
        _ => ptr::null(),
    }
}

extern "C" fn get_reason_strings(_: Context) -> *const Item {
    const ITEMS: &[Item] = &{
        let mut items = [Item::END; REASONS.len() + 1];
        let mut i = 0;
        while i < REASONS.len() {
            items[i].id = REASONS[i].0 as _;
            items[i].text = REASONS[i].1.as_ptr();
            i += 1;
        }
        items
    };
    ITEMS.as_ptr()
}

unsafe extern "C" fn get_capabilities(
    provider: Context,
    capability: *const c_char,
    callback: Callback,
    argument: CallbackArgument,
) -> c_int {
    object::ask(provider, |provider| {
        if capability.is_null() {
            return Err(Error::Null("capability"));
        }
        // SAFETY: a capability that is not null is a string.
        let capability = unsafe { CStr::from_ptr(capability) }.to_bytes();
        // Having none of another kind is no failure.
        if capability.eq_ignore_ascii_case(b"TLS-GROUP") {
            for group in provider.groups() {
                if !describe(group, callback, argument)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    })
}

fn describe(group: &Group, callback: Callback, argument: CallbackArgument) -> Result<bool, Error> {
    const TLS_1_3: c_int = 0x0304;
    // Versions of OpenSSL that lack it find that no DTLS of theirs is new enough.
    const DTLS_1_3: c_int = 0xFEFC;
    const NO_LIMIT: c_int = 0;

    let code_point = group.code_point.into();
    let security_bits = group.set.security_bits().into();
    let params = [
        Param::text(c"tls-group-name", group.name),
        Param::text(c"tls-group-name-internal", group.name),
        Param::text(c"tls-group-alg", group.name),
        Param::int(c"tls-group-id", &code_point),
        Param::int(c"tls-group-sec-bits", &security_bits),
        Param::int(c"tls-group-is-kem", &1),
        Param::int(c"tls-min-tls", &TLS_1_3),
        Param::int(c"tls-max-tls", &NO_LIMIT),
        Param::int(c"tls-min-dtls", &DTLS_1_3),
        Param::int(c"tls-max-dtls", &NO_LIMIT),
    ];
    callback.send(argument, params)
}
