//! Key files on disk.

use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::path::Path;
use std::process::Command;
use std::{env, io};

use sntrup_kem::pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey};
use sntrup_kem::pkcs8::{LineEnding::LF, Result};
use sntrup_kem::{
    AnyDecapsulationKey, AnyEncapsulationKey, KeyFileError, Sntrup761, Sntrup857, boxed,
};

use crate::key_files::{Dk, Ek, assert_refused, file};

fn key() -> Dk {
    Dk::from_pkcs8_der(&file::<Sntrup761>("key")).unwrap()
}

/// Writes the key, and says whether a file has it.
type Form = (fn(&Path) -> Result<()>, fn(&Path) -> Result<bool>);

fn any() -> AnyDecapsulationKey {
    (&key()).into()
}

const SECRET: [Form; 4] = [
    (
        |path| any().write_pkcs8_der_file(path),
        |path| Ok(AnyDecapsulationKey::read_pkcs8_der_file(path)? == any()),
    ),
    (
        |path| any().write_pkcs8_pem_file(path, LF),
        |path| Ok(AnyDecapsulationKey::read_pkcs8_pem_file(path)? == any()),
    ),
    (
        |path| key().write_pkcs8_der_file(path),
        |path| Ok(Dk::read_pkcs8_der_file(path)? == key()),
    ),
    (
        |path| key().write_pkcs8_pem_file(path, LF),
        |path| Ok(Dk::read_pkcs8_pem_file(path)? == key()),
    ),
];

const PUBLIC: [Form; 4] = [
    (
        |path| Ok(any().encapsulation_key().write_public_key_der_file(path)?),
        |path| {
            Ok(AnyEncapsulationKey::read_public_key_der_file(path)? == *any().encapsulation_key())
        },
    ),
    (
        |path| {
            Ok(any()
                .encapsulation_key()
                .write_public_key_pem_file(path, LF)?)
        },
        |path| {
            Ok(AnyEncapsulationKey::read_public_key_pem_file(path)? == *any().encapsulation_key())
        },
    ),
    (
        |path| Ok(key().encapsulation_key().write_public_key_der_file(path)?),
        |path| Ok(Ek::read_public_key_der_file(path)? == *key().encapsulation_key()),
    ),
    (
        |path| {
            Ok(key()
                .encapsulation_key()
                .write_public_key_pem_file(path, LF)?)
        },
        |path| Ok(Ek::read_public_key_pem_file(path)? == *key().encapsulation_key()),
    ),
];

fn every_form() -> impl Iterator<Item = Form> {
    SECRET.into_iter().chain(PUBLIC)
}

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

fn old_file(path: &Path, mode: u32) {
    fs::write(path, "old").unwrap();
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

#[test]
fn only_the_owner_can_read_a_secret() {
    for (write, has_key) in SECRET {
        let folder = tempfile::tempdir().unwrap();
        let [new, old] = ["new", "old"].map(|name| folder.path().join(name));
        old_file(&old, 0o644);
        let onlooker = File::open(&old).unwrap();
        for path in [&new, &old] {
            write(path).unwrap();
            assert_eq!((has_key(path), mode(path)), (Ok(true), 0o600));
        }
        assert_eq!(io::read_to_string(onlooker).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}

#[test]
fn a_public_key_has_the_usual_mode_or_the_old_one() {
    for (write, has_key) in PUBLIC {
        let folder = tempfile::tempdir().unwrap();
        let [new, old, usual] = ["new", "old", "usual"].map(|name| folder.path().join(name));
        old_file(&old, 0o640);
        File::create(&usual).unwrap();
        for (path, expected) in [(&new, mode(&usual)), (&old, 0o640)] {
            write(path).unwrap();
            assert_eq!((has_key(path), mode(path)), (Ok(true), expected));
        }
    }
}

#[test]
fn links_and_pipes_are_written_through() {
    for (write, has_key) in every_form() {
        let folder = tempfile::tempdir().unwrap();
        let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
        symlink("target", &link).unwrap();
        for _whether_or_not_it_exists in 0..2 {
            write(&link).unwrap();
            assert!(link.is_symlink() && has_key(&target).unwrap());
        }

        let (mut reader, writer) = io::pipe().unwrap();
        write(format!("/dev/fd/{}", writer.as_raw_fd()).as_ref()).unwrap();
        let expected = fs::read(&target).unwrap();
        let mut bytes = vec![0; expected.len()];
        reader.read_exact(&mut bytes).unwrap();
        assert_eq!(bytes, expected);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_with_no_name_is_written_through() {
    for (write, has_key) in every_form() {
        let folder = tempfile::tempdir().unwrap();
        let mut nameless = tempfile::tempfile_in(&folder).unwrap();
        nameless.write_all(&[1; 9000]).unwrap();
        let path = format!("/dev/fd/{}", nameless.as_raw_fd());
        write(path.as_ref()).unwrap();
        assert_eq!(has_key(path.as_ref()), Ok(true));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}

#[test]
fn a_file_keeps_its_owner_unless_anyone_could_have_made_it() {
    for (write, _) in every_form() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("key");
        let owner = || {
            fs::metadata(path)
                .map(|file| (file.uid(), file.gid()))
                .unwrap()
        };
        old_file(path, 0o640);
        let ours = owner();
        if chown(path, Some(4321), Some(4321)).is_err() {
            // The harness would hide `println`.
            return writeln!(io::stdout(), "NOT RUN: owners, which only root can change").unwrap();
        }
        for (folder_mode, expected) in [(0o755, (4321, 4321)), (0o1777, ours)] {
            fs::set_permissions(&folder, Permissions::from_mode(folder_mode)).unwrap();
            write(path).unwrap();
            assert_eq!(owner(), expected);
        }
    }
}

/// Runs itself again, where no file may grow past 512 bytes.
#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    const MARKER: &str = "SNTRUP_TEST_DISK_IS_FULL";
    if env::var_os(MARKER).is_none() {
        let output = Command::new("sh")
            .args(["-c", r#"trap '' XFSZ; ulimit -f 1; exec "$@""#, "sh"])
            .args(
                env::var("SNTRUP_RUNNER")
                    .iter()
                    .flat_map(|runner| runner.split(' ')),
            )
            .arg(env::current_exe().unwrap())
            .arg("a_failed_write_leaves_the_old_file_whole")
            .env(MARKER, "1")
            .output();
        let report = String::from_utf8(output.unwrap().stdout).unwrap();
        return assert!(report.contains("ok. 1 passed"), "{report}");
    }
    for (write, _) in every_form() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("key");
        old_file(&path, 0o600);
        assert_refused(write(&path), "FileTooLarge");
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn wrong_paths_are_refused_with_their_cause() {
    let folder = tempfile::tempdir().unwrap();
    let [huge, missing] = ["huge", "no/such"].map(|name| folder.path().join(name));
    // It takes no room on disk, and more memory than the machine has.
    File::create(&huge).unwrap().set_len(1 << 40).unwrap();
    for (write, has_key) in every_form() {
        assert_refused(has_key(&huge), "too long");
        assert_refused(has_key("/dev/zero".as_ref()), "too long");
        assert_refused(has_key(&missing), "not found");
        assert_refused(write(&missing), "not found");
        assert_refused(write(folder.path()), "IsADirectory");
    }
}

#[test]
fn one_call_saves_a_key_under_a_passphrase_and_one_opens_it() {
    let directory = tempfile::tempdir().unwrap();
    let path = &directory.path().join("key.pem");
    let open_any =
        |passphrase| AnyDecapsulationKey::read_pkcs8_encrypted_pem_file(path, passphrase);
    assert_eq!(
        open_any("word"),
        Err(KeyFileError::Io(io::ErrorKind::NotFound))
    );

    old_file(path, 0o644);
    key().write_pkcs8_encrypted_pem_file(path, "word").unwrap();
    assert_eq!(mode(path), 0o600);
    assert_eq!(open_any("word"), Ok(any()));
    assert_refused(open_any("Word"), "wrong passphrase");
    assert_refused(
        AnyDecapsulationKey::read_pkcs8_pem_file(path),
        "needs a passphrase",
    );

    old_file(path, 0o644);
    any().write_pkcs8_encrypted_pem_file(path, "word").unwrap();
    assert_eq!(mode(path), 0o600);
    assert_eq!(Dk::read_pkcs8_encrypted_pem_file(path, "word"), Ok(key()));
    assert_eq!(
        boxed::read_pkcs8_encrypted_pem_file(path, "word"),
        Ok(Box::new(key()))
    );
    let other =
        sntrup_kem::DecapsulationKey::<Sntrup857>::read_pkcs8_encrypted_pem_file(path, "word");
    assert_refused(other, "found an sntrup761 key");

    key().write_pkcs8_pem_file(path, LF).unwrap();
    assert_refused(open_any("word"), "found a secret key with no passphrase");
}
