//! PEM as people save it, through every reader.

use std::fs;

use sntrup_kem::internal::Lock;
use sntrup_kem::pkcs8::der::pem::encode_string;
use sntrup_kem::pkcs8::{
    DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding,
};
use sntrup_kem::{Sntrup761, Sntrup857};
use sntrup_tests::generators::shake;

use crate::key_files::{Dk, Ek, assert_refused, file};

/// Gives the public key that it finds.
type Reader = fn(&[u8]) -> Result<Vec<u8>, String>;

/// One kind of block, with three different keys.
struct Kind {
    clean: String,
    another_key: String,
    another_set: String,
    readers: Vec<Reader>,
}

fn pem(label: &str, der: &[u8]) -> String {
    encode_string(label, LineEnding::LF, der).unwrap()
}

fn secret(key: Result<Dk, impl ToString>) -> Result<Vec<u8>, String> {
    public(key.map(|key| key.encapsulation_key().clone()))
}

fn public(key: Result<Ek, impl ToString>) -> Result<Vec<u8>, String> {
    key.map(|key| key.as_bytes().to_vec())
        .map_err(|error| error.to_string())
}

fn saved(bytes: &[u8]) -> tempfile::TempPath {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    fs::write(&path, bytes).unwrap();
    path
}

fn kinds() -> [Kind; 3] {
    let other = Dk::try_from_rng(&mut shake("another key")).unwrap();
    let secrets = [
        file::<Sntrup761>("key"),
        other.to_pkcs8_der().unwrap().as_bytes().into(),
        file::<Sntrup857>("key"),
    ];
    let publics = [
        file::<Sntrup761>("pub"),
        other
            .encapsulation_key()
            .to_public_key_der()
            .unwrap()
            .into_vec(),
        file::<Sntrup857>("pub"),
    ];
    let lock = Lock {
        rounds: 1,
        ..Lock::DEFAULT
    };
    let locked = secrets
        .each_ref()
        .map(|der| lock.encrypt(der, b"word").unwrap().as_bytes().into());

    let kind = |label, ders: [Vec<u8>; 3], readers: &[Reader]| {
        let [clean, another_key, another_set] = ders.map(|der| pem(label, &der));
        Kind {
            clean,
            another_key,
            another_set,
            readers: readers.into(),
        }
    };
    [
        kind(
            "PRIVATE KEY",
            secrets,
            &[
                |text| secret(Dk::from_pkcs8_pem(&String::from_utf8_lossy(text))),
                |text| secret(Dk::read_pkcs8_pem_file(saved(text))),
            ],
        ),
        kind(
            "PUBLIC KEY",
            publics,
            &[
                |text| public(Ek::from_public_key_pem(&String::from_utf8_lossy(text))),
                |text| public(Ek::read_public_key_pem_file(saved(text))),
            ],
        ),
        kind(
            "ENCRYPTED PRIVATE KEY",
            locked,
            &[|text| {
                secret(Dk::from_pkcs8_encrypted_pem(
                    &String::from_utf8_lossy(text),
                    "word",
                ))
            }],
        ),
    ]
}

fn the_key() -> Result<Vec<u8>, String> {
    public(Ek::from_public_key_der(&file::<Sntrup761>("pub")))
}

#[test]
fn what_surrounds_a_key_does_not_matter() {
    let (kinds, certificate) = (kinds(), pem("CERTIFICATE", &[7; 700]));
    let all_kinds = String::from_iter(kinds.iter().map(|kind| &*kind.clean));
    for Kind {
        clean,
        another_key,
        readers,
        ..
    } in &kinds
    {
        let lines = Vec::from_iter(clean.lines());
        let (first, last) = (lines[0], lines[lines.len() - 1]);
        let digits = lines[1..lines.len() - 1].concat();
        let wider = Vec::from_iter(digits.as_bytes().chunks(76).map(String::from_utf8_lossy));
        let texts = [
            clean.clone(),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \t\n"),
            clean.replace('\n', "\n\n"),
            clean.replace('\n', "\n    "),
            clean.trim_end().into(),
            [first, &wider.join("\n"), last].join("\n"),
            [first, &digits, last].join("\n"),
            [&first.to_lowercase(), &digits, &last.to_lowercase()]
                .map(String::as_str)
                .join("\n"),
            format!("\u{feff}{clean}"),
            format!("\u{feff}The server's key -- do not share\r\n\r\n{clean}"),
            format!("\n  {clean}\n\n"),
            format!("{clean}Made on Tuesday\n-----\n"),
            format!("\0{clean}\0"),
            format!("{certificate}{clean}"),
            format!("{clean}{certificate}"),
            format!("{certificate}\u{feff}{clean}{}", &certificate[..99]),
            format!("# {}\n{clean}", another_key.replace('\n', "\n# ")),
            format!("It starts with {first}, as usual:\n{clean}"),
            format!("{clean}{clean}"),
            all_kinds.clone(),
        ];
        let latin_1 = [b"Cl\xe9 du serveur\n", clean.as_bytes()].concat();
        let utf_16 = format!("\u{feff}{clean}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for text in texts
            .map(String::into_bytes)
            .into_iter()
            .chain([latin_1, utf_16])
        {
            for read in readers {
                assert_eq!(read(&text), the_key(), "{}", text.escape_ascii());
            }
        }
    }
}

#[test]
fn keys_of_other_algorithms_are_passed_over_or_named() {
    for Kind {
        clean,
        another_set,
        readers,
        ..
    } in &kinds()[..2]
    {
        for read in readers {
            assert_eq!(read(format!("{another_set}{clean}").as_bytes()), the_key());
            assert_eq!(read(format!("{clean}{another_set}").as_bytes()), the_key());
            assert_refused(
                read(another_set.as_bytes()),
                "OID: 1.3.6.1.4.1.22554.5.7.2.3",
            );
        }
    }
}

#[test]
fn each_bad_text_has_its_cause() {
    let kinds = kinds();
    for (
        i,
        Kind {
            clean,
            another_key,
            readers,
            ..
        },
    ) in kinds.iter().enumerate()
    {
        let end = clean.rfind("-----END").unwrap();
        for (text, cause) in [
            ("", "pre-encapsulation boundary"),
            ("Only a note\n", "pre-encapsulation boundary"),
            (&clean[..end], "post-encapsulation boundary"),
            (&clean[..end + 12], "post-encapsulation boundary"),
            (&clean[..500], "post-encapsulation boundary"),
            (
                &format!("{}\n{clean}", &another_key[..500]),
                "post-encapsulation boundary",
            ),
            (&clean.replace(" KEY", " THING"), "type label"),
            (&kinds[(i + 1) % 3].clean, "type label"),
            (&clean.replacen("MII", "M?I", 1), "Base64"),
            (&format!("{clean}{another_key}"), "two different keys"),
            (
                &format!("{clean}{clean}{another_key}"),
                "two different keys",
            ),
            (
                &("\n".repeat((64 << 10) + 1 - clean.len()) + clean),
                "too long",
            ),
        ] {
            for read in readers {
                assert_refused(read(text.as_bytes()), cause);
            }
        }
        let longest = "\n".repeat((64 << 10) - clean.len()) + clean;
        readers
            .iter()
            .for_each(|read| assert_eq!(read(longest.as_bytes()), the_key()));
    }
}
