//! Key management: making, importing, exporting and describing keys.

use std::ffi::{CStr, c_int, c_void};

use super::id;
use super::object::{self, Context, Object};
use super::params::{
    Callback, CallbackArgument, INTEGER, Inputs, OCTET_STRING, Param, Requests, UTF8_STRING,
};
use super::tables::{Algorithm, dispatch_table};
use crate::error::Error;
use crate::files::Half;
use crate::group::GROUPS;
use crate::key::{Key, Selection};

pub const ALGORITHMS: &[Algorithm; GROUPS.len() + 1] = &[
    algorithm::<0>(),
    algorithm::<1>(),
    algorithm::<2>(),
    algorithm::<3>(),
    algorithm::<4>(),
    algorithm::<5>(),
    algorithm::<6>(),
    algorithm::<7>(),
    Algorithm::END,
];

const PUBLIC_KEY: &CStr = c"pub";
const PRIVATE_KEY: &CStr = c"priv";
/// The public key, under the name that libssl uses for a key share.
const KEY_SHARE: &CStr = c"encoded-pub-key";
const GROUP_NAME: &CStr = c"group";

/// OpenSSL does not tell a constructor which algorithm it serves, so each group has its own.
const fn algorithm<const GROUP: usize>() -> Algorithm {
    let functions = const {
        dispatch_table! {
            id::KEYMGMT_NEW => new::<GROUP>,
            id::KEYMGMT_GEN_INIT => gen_init::<GROUP>,
            id::KEYMGMT_GEN_SET_TEMPLATE => gen_set_template,
            id::KEYMGMT_GEN_SET_PARAMS => gen_set_params,
            id::KEYMGMT_GEN_SETTABLE_PARAMS => gen_settable_params,
            id::KEYMGMT_GEN => generate,
            id::KEYMGMT_GEN_CLEANUP => object::free::<Generator>,
            id::KEYMGMT_LOAD => load,
            id::KEYMGMT_FREE => object::free::<Key>,
            id::KEYMGMT_GET_PARAMS => get_params,
            id::KEYMGMT_GETTABLE_PARAMS => gettable_params,
            id::KEYMGMT_SET_PARAMS => set_params,
            id::KEYMGMT_SETTABLE_PARAMS => settable_params,
            id::KEYMGMT_HAS => has,
            id::KEYMGMT_VALIDATE => validate,
            id::KEYMGMT_MATCH => matches,
            id::KEYMGMT_IMPORT => import,
            id::KEYMGMT_IMPORT_TYPES => key_params,
            id::KEYMGMT_EXPORT => export,
            id::KEYMGMT_EXPORT_TYPES => key_params,
            id::KEYMGMT_DUP => dup,
        }
    };
    Algorithm::new(&GROUPS[GROUP], functions)
}

/// `OSSL_KEYMGMT_SELECT_*`. The other bits select parameters, which the key's type fixes.
fn halves(selection: c_int) -> Selection {
    Selection {
        private: selection & 1 != 0,
        public: selection & 2 != 0,
    }
}

/// Selects both halves.
pub const KEY_PAIR: c_int = 3;

/// The file that a selection asks for. A private key's has the public key too.
pub fn half_of(selection: c_int) -> Option<Half> {
    match halves(selection) {
        Selection { private: true, .. } => Some(Half::Private),
        Selection { public: true, .. } => Some(Half::Public),
        _ => None,
    }
}

extern "C" fn new<const GROUP: usize>(provider: Context) -> Option<Box<Object<Key>>> {
    object::derive(provider, |provider| Ok(provider.blank_key(GROUP)))
}

extern "C" fn dup(key: Option<&Object<Key>>, selection: c_int) -> Option<Box<Object<Key>>> {
    object::derive(key, |key| Ok(key.select(halves(selection))))
}

/// Takes a key that a decoder lends.
extern "C" fn load(key: Option<&Object<Key>>, size: usize) -> Option<Box<Object<Key>>> {
    dup(key.filter(|key| size_of_val(*key) == size), KEY_PAIR)
}

struct Generator {
    blank: Key,
    selection: Selection,
}

impl Generator {
    /// libssl names the group, though the key's type leaves no choice.
    fn check(&self, params: Inputs) -> Result<(), Error> {
        params.refuse_randomness(c"seed")?;
        let name = self.blank.group.name;
        match params.text(GROUP_NAME)? {
            Some(asked) if !asked.eq_ignore_ascii_case(name.to_bytes()) => Err(Error::Parameter {
                name: GROUP_NAME.to_string_lossy().into(),
                expected: name.to_string_lossy().into(),
            }),
            _ => Ok(()),
        }
    }
}

extern "C" fn gen_init<const GROUP: usize>(
    provider: Context,
    selection: c_int,
    params: Inputs,
) -> Option<Box<Object<Generator>>> {
    object::derive(provider, |provider| {
        let generator = Generator {
            blank: provider.blank_key(GROUP),
            selection: halves(selection),
        };
        generator.check(params)?;
        Ok(generator)
    })
}

/// A template is a key of the same type, so it has nothing to add.
extern "C" fn gen_set_template(generator: Option<&Object<Generator>>, _: *const c_void) -> c_int {
    generator.is_some().into()
}

extern "C" fn gen_set_params(generator: Option<&Object<Generator>>, params: Inputs) -> c_int {
    object::call(generator, |generator| generator.check(params))
}

extern "C" fn gen_settable_params(_: *const c_void, _: Context) -> *const Param<'static> {
    const PARAMS: &[Param] = &[Param::described(GROUP_NAME, UTF8_STRING), Param::END];
    PARAMS.as_ptr()
}

extern "C" fn generate(
    generator: Option<&Object<Generator>>,
    _progress: Callback,
    _: CallbackArgument,
) -> Option<Box<Object<Key>>> {
    object::derive(generator, |Generator { blank, selection }| {
        if selection.public || selection.private {
            blank.generate()
        } else {
            // A TLS server wants only a place for the client's share.
            Ok(blank.clone())
        }
    })
}

extern "C" fn gettable_params(_: Context) -> *const Param<'static> {
    const PARAMS: &[Param] = &[
        Param::described(c"bits", INTEGER),
        Param::described(c"security-bits", INTEGER),
        Param::described(c"security-category", INTEGER),
        Param::described(c"max-size", INTEGER),
        Param::described(KEY_SHARE, OCTET_STRING),
        Param::described(PUBLIC_KEY, OCTET_STRING),
        Param::described(PRIVATE_KEY, OCTET_STRING),
        Param::END,
    ];
    PARAMS.as_ptr()
}

/// A request for what the key lacks stays unanswered, which is how OpenSSL's callers tell.
extern "C" fn get_params(key: Option<&Object<Key>>, requests: Requests) -> c_int {
    object::call(key, |key| {
        let set = &key.group.set;
        for (name, request) in requests.by_name() {
            match name.to_bytes() {
                b"bits" => request.set_int(set.degree)?,
                b"security-bits" => request.set_int(set.security_bits())?,
                b"security-category" => request.set_int(set.category.into())?,
                b"max-size" => request.set_int(key.group.ciphertext_len() as u16)?,
                _ if name == KEY_SHARE || name == PUBLIC_KEY => {
                    if let Ok(bytes) = key.public() {
                        request.set_octets(bytes)?;
                    }
                }
                _ if name == PRIVATE_KEY => {
                    if let Ok(bytes) = key.private_bytes() {
                        request.set_octets(&bytes)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    })
}

extern "C" fn settable_params(_: Context) -> *const Param<'static> {
    const PARAMS: &[Param] = &[Param::described(KEY_SHARE, OCTET_STRING), Param::END];
    PARAMS.as_ptr()
}

extern "C" fn set_params(key: Option<&mut Object<Key>>, params: Inputs) -> c_int {
    object::change(key, |key| {
        if let Some(share) = params.octets(KEY_SHARE)? {
            if key.is_pair() {
                return Err(Error::Refused(
                    KEY_SHARE,
                    "it would discard the private key",
                ));
            }
            *key = key.import(Some(share), None)?;
        }
        Ok(())
    })
}

extern "C" fn has(key: Option<&Object<Key>>, selection: c_int) -> c_int {
    object::ask(key, |key| Ok(key.require(halves(selection)).is_ok()))
}

extern "C" fn validate(key: Option<&Object<Key>>, selection: c_int, _depth: c_int) -> c_int {
    object::call(key, |key| key.validate(halves(selection)))
}

extern "C" fn matches(
    key: Option<&Object<Key>>,
    other: Option<&Object<Key>>,
    selection: c_int,
) -> c_int {
    object::ask(key, |key| {
        Ok(key.matches(object::argument("other key", other)?, halves(selection)))
    })
}

/// What `import` takes and `export` gives.
extern "C" fn key_params(selection: c_int) -> *const Param<'static> {
    const PUBLIC: Param = Param::described(PUBLIC_KEY, OCTET_STRING);
    const PRIVATE: Param = Param::described(PRIVATE_KEY, OCTET_STRING);
    let Selection { public, private } = halves(selection);
    let params: &'static [Param] = match (public, private) {
        (true, true) => &[PUBLIC, PRIVATE, Param::END],
        (true, false) => &[PUBLIC, Param::END],
        (false, true) => &[PRIVATE, Param::END],
        (false, false) => &[Param::END],
    };
    params.as_ptr()
}

extern "C" fn import(key: Option<&mut Object<Key>>, selection: c_int, params: Inputs) -> c_int {
    object::change(key, |key| {
        let selection = halves(selection);
        if selection.public || selection.private {
            let public = params.octets(PUBLIC_KEY)?.filter(|_| selection.public);
            let private = params.octets(PRIVATE_KEY)?.filter(|_| selection.private);
            *key = key.import(public, private)?;
        }
        Ok(())
    })
}

/// Gives as much of the selection as the key has, and fails if that is nothing.
pub extern "C" fn export(
    key: Option<&Object<Key>>,
    selection: c_int,
    callback: Callback,
    argument: CallbackArgument,
) -> c_int {
    object::ask(key, |key| {
        let selection = halves(selection);
        let public = key.public().ok().filter(|_| selection.public);
        let private = selection
            .private
            .then(|| key.private_bytes().ok())
            .flatten();
        if public.is_none() && private.is_none() {
            key.require(selection)?;
        }
        let params = [
            public.map(|bytes| Param::octets(PUBLIC_KEY, bytes)),
            private
                .as_ref()
                .map(|bytes| Param::octets(PRIVATE_KEY, bytes)),
        ];
        callback.send(argument, params.into_iter().flatten())
    })
}
