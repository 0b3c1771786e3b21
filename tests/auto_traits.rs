//! A private field can take `Send` or `Sync` from a public type, and nothing else would notice.

use sntrup_arith::{Backend, R3, Ring761, Rq};
use sntrup_batch::{Pool, PoolOptions, PoolStats, RefillGuard};
use sntrup_kem::{AnyDecapsulationKey, AnyEncapsulationKey, DecapsulationKey, EncapsulationKey};
use sntrup_kem::{KeyFileError, SharedSecret, Sntrup761 as P, SystemRng};

const fn is_plain<T: std::fmt::Debug + Send + Sync + Unpin + 'static>() {}

const _: () = {
    is_plain::<(Backend, R3<Ring761>, Rq<Ring761>, sntrup_arith::Error)>();
    is_plain::<(
        DecapsulationKey<P>,
        EncapsulationKey<P>,
        SharedSecret,
        SystemRng,
    )>();
    is_plain::<(
        AnyDecapsulationKey,
        AnyEncapsulationKey,
        KeyFileError,
        sntrup_kem::Error,
    )>();
    is_plain::<(
        Pool<P>,
        PoolOptions,
        PoolStats,
        RefillGuard,
        sntrup_batch::Error,
    )>();
    is_plain::<(
        sntrup_ssh::Client,
        sntrup_ssh::SharedSecret,
        sntrup_ssh::Error,
    )>();
    is_plain::<(rustls_sntrup::Group<P>, rustls_sntrup::ServerConfigs)>();
};
