//! The two crypto libraries, so that each test can run on both.

use rustls::crypto::{self, CryptoProvider};
use rustls_sntrup::{SNTRUP653, SNTRUP761, SNTRUP857, SNTRUP953, SNTRUP1013, SNTRUP1277};

use crate::Group;

pub struct Library {
    /// rustls's own provider.
    pub stock: fn() -> CryptoProvider,
    pub ours: fn() -> CryptoProvider,
    pub strict: fn() -> CryptoProvider,
    pub hybrid_761: Group,
    pub hybrid_857: Group,
    pub x25519: Group,
    pub p256: Group,
    pub p384: Group,
}

macro_rules! library {
    ($name:ident) => {
        Library {
            stock: crypto::$name::default_provider,
            ours: rustls_sntrup::$name::provider,
            strict: rustls_sntrup::$name::strict_provider,
            hybrid_761: rustls_sntrup::$name::X25519_SNTRUP761,
            hybrid_857: rustls_sntrup::$name::X25519_SNTRUP857,
            x25519: crypto::$name::kx_group::X25519,
            p256: crypto::$name::kx_group::SECP256R1,
            p384: crypto::$name::kx_group::SECP384R1,
        }
    };
}

pub static AWS_LC: Library = library!(aws_lc_rs);
#[allow(deprecated)]
pub static RING: Library = library!(ring);
pub static LIBRARIES: [&Library; 2] = [&AWS_LC, &RING];

impl Library {
    /// A provider with exactly these groups.
    pub fn with(&self, groups: &[Group]) -> CryptoProvider {
        CryptoProvider {
            kx_groups: groups.to_vec(),
            ..(self.stock)()
        }
    }

    pub fn hybrids(&self) -> [Group; 2] {
        [self.hybrid_761, self.hybrid_857]
    }

    pub fn groups(&self) -> Vec<Group> {
        let pure = [
            SNTRUP653, SNTRUP761, SNTRUP857, SNTRUP953, SNTRUP1013, SNTRUP1277,
        ];
        [&pure[..], &self.hybrids()].concat()
    }
}

/// Each sntrup group, with each library.
pub fn groups() -> impl Iterator<Item = (&'static Library, Group)> {
    let with_groups = |lib: &'static Library| lib.groups().into_iter().map(move |g| (lib, g));
    LIBRARIES.into_iter().flat_map(with_groups)
}

/// Each library at the client, with each at the server.
pub fn pairings() -> impl Iterator<Item = (&'static Library, &'static Library)> {
    let with_servers = |client| LIBRARIES.map(|server| (client, server));
    LIBRARIES.into_iter().flat_map(with_servers)
}
