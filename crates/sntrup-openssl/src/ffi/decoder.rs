//! Reading key files, as `provider-decoder(7)` describes.
//!
//! OpenSSL takes off PEM and encryption first. It then offers the DER of any algorithm to any decoder,
//! and one that reports success without calling back lets the next one try.

use std::ffi::c_int;

use zeroize::Zeroizing;

use super::id;
use super::keymgmt::{self, half_of};
use super::object::{self, Context, Object};
use super::params::{Callback, CallbackArgument, Param};
use super::stream::{Bio, Prompt, Streams};
use super::tables::{Algorithm, Dispatch, dispatch_table};
use crate::Secret;
use crate::error::Error;
use crate::files::{self, HEAD_LEN, Half};
use crate::group::{FIRST_PURE, GROUPS, Group};
use crate::key::Key;

pub const ALGORITHMS: &[Algorithm; 2 * (GROUPS.len() - FIRST_PURE) + 2] = &[
    Algorithm::named(c"DER", SCREEN).with_properties(c"provider=sntrup,input=der"),
    algorithm::<2, true>(),
    algorithm::<2, false>(),
    algorithm::<3, true>(),
    algorithm::<3, false>(),
    algorithm::<4, true>(),
    algorithm::<4, false>(),
    algorithm::<5, true>(),
    algorithm::<5, false>(),
    algorithm::<6, true>(),
    algorithm::<6, false>(),
    algorithm::<7, true>(),
    algorithm::<7, false>(),
    Algorithm::END,
];

/// OpenSSL cuts its input into objects before a key's decoder sees any, and drops one that is cut short
/// in silence. This joins that earlier stage. It makes nothing, and only refuses such a file of ours.
const SCREEN: &[Dispatch] = dispatch_table! {
    id::DECODER_NEWCTX => new_screen,
    id::DECODER_FREECTX => object::free::<Streams>,
    id::DECODER_DECODE => screen,
};

const fn algorithm<const GROUP: usize, const IS_PRIVATE: bool>() -> Algorithm {
    assert!(!GROUPS[GROUP].is_hybrid);
    let functions = const {
        dispatch_table! {
            id::DECODER_NEWCTX => new::<GROUP, IS_PRIVATE>,
            id::DECODER_FREECTX => object::free::<Decoder>,
            id::DECODER_DOES_SELECTION => does_selection::<IS_PRIVATE>,
            id::DECODER_DECODE => decode,
            id::DECODER_EXPORT_OBJECT => export,
        }
    };
    Algorithm::new(&GROUPS[GROUP], functions).with_properties(if IS_PRIVATE {
        c"provider=sntrup,input=der,structure=PrivateKeyInfo"
    } else {
        c"provider=sntrup,input=der,structure=SubjectPublicKeyInfo"
    })
}

fn half(is_private: bool) -> Half {
    if is_private {
        Half::Private
    } else {
        Half::Public
    }
}

struct Decoder {
    streams: Streams,
    blank: Key,
    half: Half,
}

extern "C" fn new<const GROUP: usize, const IS_PRIVATE: bool>(
    provider: Context,
) -> Option<Box<Object<Decoder>>> {
    let host = provider?.host();
    object::derive(provider, |provider| {
        Ok(Decoder {
            streams: host.streams()?,
            blank: provider.blank_key(GROUP),
            half: half(IS_PRIVATE),
        })
    })
}

extern "C" fn does_selection<const IS_PRIVATE: bool>(_: Context, selection: c_int) -> c_int {
    (selection == 0 || half_of(selection) == Some(half(IS_PRIVATE))).into()
}

extern "C" fn decode(
    decoder: Option<&Object<Decoder>>,
    input: Bio,
    _selection: c_int,
    callback: Callback,
    argument: CallbackArgument,
    _: Prompt,
    _: CallbackArgument,
) -> c_int {
    /// `OSSL_OBJECT_PKEY`.
    const KEY: c_int = 2;
    let Some(host) = decoder.map(Object::host) else {
        return 0;
    };
    object::ask(
        decoder,
        |Decoder {
             streams,
             blank,
             half,
         }| {
            let is_ours = |head: &_| files::is_ours(head, blank.group.set.files, *half);
            let Some(der) = read_if(streams, input, is_ours)? else {
                return Ok(true);
            };
            let key = Object::new(host, files::read(blank, *half, &der)?);
            let params = [
                Param::int(c"type", &KEY),
                Param::text(c"data-type", blank.group.name),
                Param::reference(c"reference", &*key),
            ];
            callback.send(argument, params)
        },
    )
}

/// For a key that another provider is to hold.
extern "C" fn export(
    _: Option<&Object<Decoder>>,
    key: Option<&Object<Key>>,
    _size: usize,
    callback: Callback,
    argument: CallbackArgument,
) -> c_int {
    keymgmt::export(key, keymgmt::KEY_PAIR, callback, argument)
}

extern "C" fn new_screen(provider: Context) -> Option<Box<Object<Streams>>> {
    let host = provider?.host();
    object::derive(provider, |_| host.streams())
}

extern "C" fn screen(
    streams: Option<&Object<Streams>>,
    input: Bio,
    _selection: c_int,
    _: Callback,
    _: CallbackArgument,
    _: Prompt,
    _: CallbackArgument,
) -> c_int {
    object::call(streams, |streams| {
        let is_ours = |head: &_| {
            let is_in = |group: &Group| {
                [Half::Private, Half::Public]
                    .map(|half| files::is_ours(head, group.set.files, half))
                    != [false; 2]
            };
            GROUPS[FIRST_PURE..].iter().any(is_in)
        };
        read_if(streams, input, is_ours).map(drop)
    })
}

/// The input's first object, if it starts as one of ours. No more than that start is read of any other.
fn read_if(
    streams: &Streams,
    input: Bio,
    is_ours: impl Fn(&[u8; HEAD_LEN]) -> bool,
) -> Result<Option<Secret>, Error> {
    // A short key's secret may begin within it.
    let mut head = Zeroizing::new([0; HEAD_LEN]);
    let mut found = streams.read(input, &mut *head)?;
    if !is_ours(&head) {
        return Ok(None);
    }
    let mut der = Secret::new(vec![0; files::declared_len(&head)?]);
    der[..HEAD_LEN].copy_from_slice(&*head);
    found += streams.read(input, &mut der[HEAD_LEN..])?;
    files::check_complete(der.len(), found)?;
    Ok(Some(der))
}
