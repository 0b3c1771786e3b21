//! Writing key files, as `provider-encoder(7)` describes.

use std::ffi::{CStr, c_int, c_void};

use super::id;
use super::keymgmt::half_of;
use super::object::{self, Context, Object};
use super::params::{CallbackArgument, Inputs, Param, UTF8_STRING};
use super::stream::{Bio, Prompt, Streams};
use super::tables::{Algorithm, Dispatch, dispatch_table};
use crate::cipher::{Cipher, Lock};
use crate::error::Error;
use crate::files::{self, Half};
use crate::group::{FIRST_PURE, GROUPS};
use crate::key::Key;

const CIPHER: &CStr = c"cipher";

#[derive(Clone, Copy, PartialEq)]
enum Output {
    /// Encrypted if a cipher is set.
    Private {
        is_pem: bool,
    },
    Encrypted {
        is_pem: bool,
    },
    Public {
        is_pem: bool,
    },
    Text,
}

/// If a program names no structure, OpenSSL takes the last that fits.
#[rustfmt::skip]
const OUTPUTS: [(Output, &CStr); 7] = [
    (Output::Encrypted { is_pem: false }, c"provider=sntrup,output=der,structure=EncryptedPrivateKeyInfo"),
    (Output::Encrypted { is_pem: true }, c"provider=sntrup,output=pem,structure=EncryptedPrivateKeyInfo"),
    (Output::Private { is_pem: false }, c"provider=sntrup,output=der,structure=PrivateKeyInfo"),
    (Output::Private { is_pem: true }, c"provider=sntrup,output=pem,structure=PrivateKeyInfo"),
    (Output::Public { is_pem: false }, c"provider=sntrup,output=der,structure=SubjectPublicKeyInfo"),
    (Output::Public { is_pem: true }, c"provider=sntrup,output=pem,structure=SubjectPublicKeyInfo"),
    (Output::Text, c"provider=sntrup,output=text"),
];

/// Each output for each pure group. The key says which group it is in, so they share functions.
pub const ALGORITHMS: &[Algorithm] = &{
    const COUNT: usize = (GROUPS.len() - FIRST_PURE) * OUTPUTS.len();
    let tables: [_; OUTPUTS.len()] = [
        functions::<0>(),
        functions::<1>(),
        functions::<2>(),
        functions::<3>(),
        functions::<4>(),
        functions::<5>(),
        functions::<6>(),
    ];
    let mut algorithms = [Algorithm::END; COUNT + 1];
    let mut i = 0;
    while i < COUNT {
        let (group, output) = (FIRST_PURE + i / OUTPUTS.len(), i % OUTPUTS.len());
        algorithms[i] =
            Algorithm::new(&GROUPS[group], tables[output]).with_properties(OUTPUTS[output].1);
        i += 1;
    }
    algorithms
};

const fn functions<const OUTPUT: usize>() -> &'static [Dispatch] {
    const {
        dispatch_table! {
            id::ENCODER_NEWCTX => new::<OUTPUT>,
            id::ENCODER_FREECTX => object::free::<Encoder>,
            id::ENCODER_SET_CTX_PARAMS => set_params,
            id::ENCODER_SETTABLE_CTX_PARAMS => settable_params,
            id::ENCODER_DOES_SELECTION => does_selection::<OUTPUT>,
            id::ENCODER_ENCODE => encode,
        }
    }
}

struct Encoder {
    streams: Streams,
    output: Output,
    /// Kept even if it was refused, since a program may go on regardless.
    cipher: Option<String>,
}

extern "C" fn new<const OUTPUT: usize>(provider: Context) -> Option<Box<Object<Encoder>>> {
    let host = provider?.host();
    object::derive(provider, |_| {
        Ok(Encoder {
            streams: host.streams()?,
            output: OUTPUTS[OUTPUT].0,
            cipher: None,
        })
    })
}

extern "C" fn settable_params(_: Context) -> *const Param<'static> {
    const PARAMS: &[Param] = &[Param::described(CIPHER, UTF8_STRING), Param::END];
    PARAMS.as_ptr()
}

extern "C" fn set_params(encoder: Option<&mut Object<Encoder>>, params: Inputs) -> c_int {
    object::change(encoder, |encoder| {
        match params.text(CIPHER) {
            Ok(None) => {}
            Ok(Some(name)) => encoder.cipher = Some(String::from_utf8_lossy(name).into()),
            // That is how a program takes its cipher back.
            Err(Error::Null(_)) => encoder.cipher = None,
            Err(_) => encoder.cipher = Some("a parameter of another type".into()),
        }
        encoder.cipher().map(drop)
    })
}

extern "C" fn does_selection<const OUTPUT: usize>(_: Context, selection: c_int) -> c_int {
    let half = half_of(selection);
    let fits = match OUTPUTS[OUTPUT].0 {
        Output::Private { .. } | Output::Encrypted { .. } => half == Some(Half::Private),
        Output::Public { .. } => half == Some(Half::Public),
        Output::Text => half.is_some(),
    };
    (fits || selection == 0).into()
}

extern "C" fn encode(
    encoder: Option<&Object<Encoder>>,
    out: Bio,
    key: Option<&Object<Key>>,
    _abstract_key: *const c_void,
    selection: c_int,
    prompt: Prompt,
    argument: CallbackArgument,
) -> c_int {
    object::call(encoder, |encoder| {
        let key = object::argument("key", key)?;
        let half = half_of(selection).ok_or(Error::Missing("selection of a key"))?;
        let file = match (encoder.output, half) {
            (Output::Public { is_pem }, _) => files::write_public(key, is_pem)?,
            (Output::Text, Half::Private) if encoder.cipher.is_some() => {
                return Err(Error::Refused(CIPHER, "text cannot be encrypted"));
            }
            (Output::Text, _) => files::describe(key, half)?,
            (_, Half::Public) => return Err(Error::Missing("selection of the private key")),
            (Output::Encrypted { .. }, _) if encoder.cipher.is_none() => {
                return Err(Error::Missing("cipher"));
            }
            (Output::Private { is_pem } | Output::Encrypted { is_pem }, _) => {
                let lock = match encoder.cipher()? {
                    Some(cipher) => Some(Lock {
                        cipher,
                        passphrase: prompt.ask(argument)?,
                    }),
                    None => None,
                };
                files::write_private(key, lock.as_ref(), is_pem)?
            }
        };
        encoder.streams.write(out, &file)
    })
}

impl Encoder {
    fn cipher(&self) -> Result<Option<Cipher>, Error> {
        self.cipher.as_deref().map(Cipher::named).transpose()
    }
}
