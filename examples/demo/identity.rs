//! A server's certificate and key.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use rcgen::{CertificateParams, KeyPair, RsaKeySize};
use rustls::crypto::aws_lc_rs;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{ConfigBuilder, RootCertStore, ServerConfig, WantsVerifier};

use crate::pem;

/// The kinds of key that a self-signed certificate can have.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum KeyType {
    /// ECDSA on P-256
    Ecdsa,
    /// RSA with a 2048-bit modulus
    Rsa2048,
}

impl fmt::Display for KeyType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ecdsa => "ECDSA P-256",
            Self::Rsa2048 => "RSA-2048",
        })
    }
}

/// A certificate chain with the key that matches it.
#[derive(Clone, Debug)]
pub struct Identity(Arc<CertifiedKey>);

impl Identity {
    /// Reads the files given as `--cert` and `--key`.
    pub fn read(cert: &Path, key: &Path) -> Result<Self> {
        let cert_flag = || format!("--cert {}", cert.display());
        let key_flag = || format!("--key {}", key.display());
        let chain = pem::certificates(cert).with_context(cert_flag)?;
        let key = pem::private_key(key).with_context(key_flag)?;
        let key = aws_lc_rs::sign::any_supported_type(&key).with_context(key_flag)?;

        let pair = CertifiedKey::new(chain, key);
        match pair.keys_match() {
            Err(rustls::Error::InconsistentKeys(_)) => bail!(
                "{} is not the key of the first certificate in {}",
                key_flag(),
                cert_flag()
            ),
            checked => checked.with_context(cert_flag)?,
        }
        Ok(Self(pair.into()))
    }

    /// A server that presents this identity and does not authenticate its clients.
    pub fn serve(&self, builder: ConfigBuilder<ServerConfig, WantsVerifier>) -> ServerConfig {
        let resolver = SingleCertAndKey::from(Arc::clone(&self.0));
        builder
            .with_no_client_auth()
            .with_cert_resolver(Arc::new(resolver))
    }
}

/// A fresh identity for this machine's loopback names, whose key never leaves memory.
#[derive(Debug)]
pub struct SelfSigned {
    /// For the server.
    pub identity: Identity,
    /// For clients in this process.
    pub roots: RootCertStore,
    /// The certificate, for clients in other processes.
    pub pem: String,
}

impl SelfSigned {
    /// Makes the key and signs the certificate.
    pub fn new(key_type: KeyType) -> Result<Self> {
        let key = match key_type {
            KeyType::Ecdsa => KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)?,
            KeyType::Rsa2048 => {
                KeyPair::generate_rsa_for(&rcgen::PKCS_RSA_SHA256, RsaKeySize::_2048)?
            }
        };
        let names = ["localhost", "127.0.0.1", "::1"].map(String::from);
        let certificate = CertificateParams::new(names)?.self_signed(&key)?;

        let mut roots = RootCertStore::empty();
        roots.add(certificate.der().clone())?;
        let key = aws_lc_rs::sign::any_supported_type(&key.into())?;
        Ok(Self {
            identity: Identity(CertifiedKey::new(vec![certificate.der().clone()], key).into()),
            roots,
            pem: certificate.pem(),
        })
    }
}
