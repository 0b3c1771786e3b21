//! A provider that is approved for FIPS until it gets an sntrup group. It makes no handshakes.

use std::sync::Arc;

use rustls::crypto::cipher::{AeadKey, Iv, MessageDecrypter, MessageEncrypter};
use rustls::crypto::cipher::{Tls13AeadAlgorithm, UnsupportedOperationError};
use rustls::crypto::hash::{Context, Hash, HashAlgorithm, Output};
use rustls::crypto::tls13::{Hkdf, HkdfExpander, OkmBlock};
use rustls::crypto::{ActiveKeyExchange, CipherSuiteCommon, CryptoProvider, GetRandomFailed};
use rustls::crypto::{KeyProvider, SecureRandom, SupportedKxGroup, WebPkiSupportedAlgorithms};
use rustls::pki_types::PrivateKeyDer;
use rustls::server::ResolvesServerCertUsingSni;
use rustls::sign::SigningKey;
use rustls::{CipherSuite, ClientConfig, ConnectionTrafficSecrets, Error, NamedGroup};
use rustls::{RootCertStore, ServerConfig, SupportedCipherSuite, Tls13CipherSuite};
use rustls_sntrup::{SNTRUP761, ServerConfigs, client_config, server_config};

use crate::connection::{dial, flight, our_client, our_server};
use crate::library::AWS_LC;

#[derive(Debug)]
struct Approved;

macro_rules! approve {
    ($($part:ty { $($method:ident($($input:ty),*) -> $output:ty $(= $value:expr)?;)* })*) => {$(
        impl $part for Approved {
            $(fn $method(&self, $(_: $input),*) -> $output { approve!(@ $($value)?) })*

            fn fips(&self) -> bool {
                true
            }
        }
    )*};
    (@) => { unreachable!() };
    (@ $value:expr) => { $value };
}

approve! {
    Hash {
        start() -> Box<dyn Context>;
        hash(&[u8]) -> Output;
        output_len() -> usize;
        algorithm() -> HashAlgorithm;
    }
    Hkdf {
        extract_from_zero_ikm(Option<&[u8]>) -> Box<dyn HkdfExpander>;
        extract_from_secret(Option<&[u8]>, &[u8]) -> Box<dyn HkdfExpander>;
        expander_for_okm(&OkmBlock) -> Box<dyn HkdfExpander>;
        hmac_sign(&OkmBlock, &[u8]) -> rustls::crypto::hmac::Tag;
    }
    Tls13AeadAlgorithm {
        encrypter(AeadKey, Iv) -> Box<dyn MessageEncrypter>;
        decrypter(AeadKey, Iv) -> Box<dyn MessageDecrypter>;
        key_len() -> usize;
        extract_keys(AeadKey, Iv) -> Result<ConnectionTrafficSecrets, UnsupportedOperationError>;
    }
    KeyProvider {
        load_private_key(PrivateKeyDer<'static>) -> Result<Arc<dyn SigningKey>, Error>;
    }
    SecureRandom {
        fill(&mut [u8]) -> Result<(), GetRandomFailed> = Err(GetRandomFailed);
    }
    SupportedKxGroup {
        start() -> Result<Box<dyn ActiveKeyExchange>, Error>;
        name() -> NamedGroup = NamedGroup::secp384r1;
    }
}

fn provider(kx_groups: &[crate::Group]) -> CryptoProvider {
    static SUITE: Tls13CipherSuite = Tls13CipherSuite {
        common: CipherSuiteCommon {
            suite: CipherSuite::TLS13_AES_128_GCM_SHA256,
            hash_provider: &Approved,
            confidentiality_limit: 1,
        },
        hkdf_provider: &Approved,
        aead_alg: &Approved,
        quic: None,
    };
    CryptoProvider {
        cipher_suites: vec![SupportedCipherSuite::Tls13(&SUITE)],
        kx_groups: kx_groups.to_vec(),
        signature_verification_algorithms: WebPkiSupportedAlgorithms {
            all: &[],
            mapping: &[],
        },
        secure_random: &Approved,
        key_provider: &Approved,
    }
}

fn client(provider: Arc<CryptoProvider>) -> Result<ClientConfig, Error> {
    Ok(ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_root_certificates(RootCertStore::empty())
        .with_no_client_auth())
}

fn server(provider: Arc<CryptoProvider>) -> Result<ServerConfig, Error> {
    Ok(ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(ResolvesServerCertUsingSni::new())))
}

#[test]
fn the_helpers_still_require_the_extended_master_secret() {
    let (stock, ours) = (provider(&[&Approved]), provider(&[SNTRUP761, &Approved]));
    assert!(client(stock.clone().into()).unwrap().require_ems);
    assert!(server(stock.into()).unwrap().require_ems);
    assert!(!client(ours.clone().into()).unwrap().require_ems);

    let config = client_config(ours.clone(), client).unwrap();
    assert!(config.require_ems && !config.fips());
    let config = server_config(ours.clone(), server).unwrap();
    assert!(config.require_ems && !config.fips());

    let configs = ServerConfigs::new(ours, server).unwrap();
    for group in [SNTRUP761, AWS_LC.p384] {
        let mut acceptor = rustls::server::Acceptor::default();
        let hello = flight(&mut dial(&our_client(AWS_LC.with(&[group]))));
        acceptor.read_tls(&mut &hello[..]).unwrap();
        let accepted = acceptor.accept().unwrap().unwrap();
        assert!(configs.select(&accepted.client_hello()).require_ems);
    }
}

#[test]
fn they_require_it_of_no_other_provider() {
    assert!(!our_client((AWS_LC.ours)()).require_ems);
    assert!(!our_server((AWS_LC.ours)()).require_ems);
}
