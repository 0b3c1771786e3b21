//! Putting every group but sntrup out of rustls's reach, for one choice on one thread.
//!
//! | rustls | Here |
//! |---|---|
//! | Asks the resolver for a key | The gates open |
//! | Asks that key for its algorithm | They close, if the client wants sntrup |
//! | Asks each group whether it is usable | A closed gate says no |
//! | Draws the server's random, or drops the key | They open |
//!
//! No step of the first, second or fourth kind can come between two of the third. So a choice sees
//! all the groups, as without us, or sntrup alone.

use std::cell::RefCell;
use std::sync::{Mutex, PoisonError, Weak};
use std::{fmt, ptr};

use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SupportedKxGroup};
use rustls::crypto::{CryptoProvider, GetRandomFailed, SecureRandom};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::sign::CertifiedKey;
use rustls::{Error, NamedGroup, ProtocolVersion};

use crate::group::is_sntrup;

thread_local! {
    static CLOSURE: RefCell<Option<Closure>> = const { RefCell::new(None) };
}

struct Closure {
    requested: NamedGroup,
    /// However a handshake is abandoned, it drops this key.
    key: Weak<CertifiedKey>,
}

/// Leaves only sntrup to the providers that have `requested`, for no longer than `key` lives.
pub(super) fn close(requested: NamedGroup, key: Weak<CertifiedKey>) {
    // A thread that is exiting has no such variable, and so its gates are open.
    _ = CLOSURE.try_with(|closure| closure.replace(Some(Closure { requested, key })));
}

pub(super) fn open() {
    _ = CLOSURE.try_with(RefCell::take);
}

fn closed_for() -> Option<NamedGroup> {
    let read = |closure: &RefCell<Option<Closure>>| match &*closure.borrow() {
        Some(Closure { requested, key }) if key.strong_count() > 0 => Some(*requested),
        _ => None,
    };
    CLOSURE.try_with(read).ok()?
}

/// A provider that behaves like `provider` while the gates are open.
///
/// rustls wants its parts to live for ever. Equal ones are therefore shared, so that a server which
/// reloads its configuration does not grow.
pub(super) fn fit(provider: &CryptoProvider) -> CryptoProvider {
    static MADE: Mutex<(Vec<&Gate>, Vec<&Opener>)> = Mutex::new((Vec::new(), Vec::new()));
    let (gates, openers) = &mut *MADE.lock().unwrap_or_else(PoisonError::into_inner);

    let mut gated = provider.clone();
    let ours = provider.kx_groups.iter().filter(|&&group| is_sntrup(group));
    let sntrup = Vec::from_iter(ours.map(|group| group.name()));
    for slot in &mut gated.kx_groups {
        if is_sntrup(*slot) {
            continue;
        }
        // A gate from an earlier call would still close for that call's groups.
        let earlier = gates.iter().find(|&&gate| ptr::addr_eq(gate, *slot));
        let group = earlier.map_or(*slot, |gate| gate.group);
        let is_equal = |gate: &Gate| ptr::eq(gate.group, group) && gate.sntrup == sntrup;
        let sntrup = sntrup.clone();
        *slot = share::<Gate>(gates, is_equal, Gate { group, sntrup });
    }

    let random = provider.secure_random;
    let is_equal = |opener: &Opener| ptr::eq(opener.0, random) || ptr::addr_eq(opener, random);
    gated.secure_random = share::<Opener>(openers, is_equal, Opener(random));
    gated
}

fn share<T>(made: &mut Vec<&'static T>, is_equal: impl Fn(&T) -> bool, new: T) -> &'static T {
    let earlier = made.iter().copied().find(|item| is_equal(item));
    earlier.unwrap_or_else(|| {
        made.push(Box::leak(Box::new(new)));
        made[made.len() - 1]
    })
}

/// A group that is not sntrup.
struct Gate {
    group: &'static dyn SupportedKxGroup,
    /// The sntrup groups of the same provider.
    sntrup: Vec<NamedGroup>,
}

impl SupportedKxGroup for Gate {
    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        // A ClientHello does not show a resolver the version, and TLS 1.2 has no sntrup to choose.
        let is_closed = version == ProtocolVersion::TLSv1_3
            && closed_for().is_some_and(|requested| self.sntrup.contains(&requested));
        !is_closed && self.group.usable_for_version(version)
    }

    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        self.group.start()
    }

    fn start_and_complete(&self, client_share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        self.group.start_and_complete(client_share)
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        self.group.ffdhe_group()
    }

    fn name(&self) -> NamedGroup {
        self.group.name()
    }

    fn fips(&self) -> bool {
        self.group.fips()
    }
}

impl fmt::Debug for Gate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.group.fmt(f)
    }
}

/// Opens the gates before rustls calls a session store or a signer, either of which may make a
/// handshake of its own.
#[derive(Debug)]
struct Opener(&'static dyn SecureRandom);

impl SecureRandom for Opener {
    fn fill(&self, bytes: &mut [u8]) -> Result<(), GetRandomFailed> {
        open();
        self.0.fill(bytes)
    }

    fn fips(&self) -> bool {
        self.0.fips()
    }
}
