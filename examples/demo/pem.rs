//! Reading certificates and keys from PEM files, as editors and shells save them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use rustls::RootCertStore;
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

/// All the certificates in a file, of which there must be at least one.
pub fn certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let text = read(path)?;
    let found = CertificateDer::pem_slice_iter(text.as_bytes());
    let found = found.collect::<Result<Vec<_>, _>>().map_err(explain)?;
    ensure!(!found.is_empty(), "no certificate in PEM form");
    // The parser passes over a section whose first line is damaged.
    ensure!(
        found.len() == text.matches("-----END CERTIFICATE").count(),
        "a certificate lacks its `-----BEGIN CERTIFICATE-----` line"
    );
    Ok(found)
}

/// The certificates in a file, as the authorities that a client trusts.
pub fn roots(path: &Path) -> Result<RootCertStore> {
    let mut roots = RootCertStore::empty();
    for (number, certificate) in (1..).zip(certificates(path)?) {
        let added = roots.add(certificate);
        added.with_context(|| format!("certificate {number} is not valid"))?;
    }
    Ok(roots)
}

/// The first private key in a file.
pub fn private_key(path: &Path) -> Result<PrivateKeyDer<'static>> {
    let text = read(path)?;
    if text.contains("BEGIN ENCRYPTED PRIVATE KEY") || text.contains("Proc-Type: 4,ENCRYPTED") {
        bail!("the key is encrypted; decrypt it with `openssl pkey`");
    }
    match PrivateKeyDer::from_pem_slice(text.as_bytes()) {
        Err(pem::Error::NoItemsFound) => bail!("no private key in PEM form"),
        key => key.map_err(explain),
    }
}

/// The file's text, without the byte-order marks and indentation that hide sections from the parser.
fn read(path: &Path) -> Result<String> {
    let text = match &fs::read(path)?[..] {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        bytes => String::from_utf8_lossy(bytes).into(),
    };
    // `cat` joins two sections on one line if the first file has no final newline.
    let text = text
        .replace('\u{FEFF}', "")
        .replace("----------BEGIN", "-----\n-----BEGIN");
    Ok(Vec::from_iter(text.split(['\r', '\n']).map(str::trim)).join("\n"))
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, _) = bytes.as_chunks();
    String::from_utf16_lossy(&Vec::from_iter(pairs.iter().copied().map(unit)))
}

/// The parser's own messages quote the input, which may be a key.
fn explain(error: pem::Error) -> anyhow::Error {
    match error {
        pem::Error::MissingSectionEnd { .. } => anyhow!("a section lacks its `-----END` line"),
        pem::Error::IllegalSectionStart { .. } => anyhow!("a `-----BEGIN` line is malformed"),
        pem::Error::Base64Decode(_) => anyhow!("a section is not valid Base64"),
        other => other.into(),
    }
}
