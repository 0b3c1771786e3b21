//! Reading and replacing files.

use alloc::vec::Vec;
use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};

use super::error::KeyFileError;
use super::{Bytes, MAX_LEN};

/// Who may read a file that is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Readers {
    Owner,
    /// Those who could read the old file, or any new one.
    Usual,
}

pub(crate) fn read(path: &Path) -> Result<Bytes, KeyFileError> {
    let mut bytes = Bytes::new(Vec::with_capacity(2 * MAX_LEN));
    File::open(path)?
        .take(MAX_LEN as u64 + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() > MAX_LEN {
        return Err(KeyFileError::TooLong);
    }
    Ok(bytes)
}

/// Writes a new file and renames it to `path`. So a failure leaves the old file whole, and nobody
/// who has that one open sees the new bytes.
pub(crate) fn write(path: &Path, bytes: &[u8], readers: Readers) -> Result<(), KeyFileError> {
    // Renaming would also replace a file that is protected from writing, or a pipe.
    let old = match File::options().write(true).open(path) {
        Ok(mut stream) if !has_a_name(&stream.metadata()?) => return Ok(pour(&mut stream, bytes)?),
        Ok(file) => Some(file.metadata()?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error.into()),
    };
    let path = follow_links(std::path::absolute(path)?);
    let directory = path.parent().unwrap_or(&path);

    let mut new = tempfile::Builder::new().make_in(directory, |path| create(path, readers))?;
    if let Some(old) = old {
        #[cfg(unix)]
        keep_owner(new.as_file(), &old, &directory.metadata()?);
        if readers == Readers::Usual {
            new.as_file().set_permissions(old.permissions())?;
        }
    }
    new.write_all(bytes)?;
    new.as_file().sync_all()?;
    new.persist(&path).map_err(|failure| failure.error)?;
    // This makes the new name last through a crash, on the systems that allow it.
    _ = File::open(directory).and_then(|directory| directory.sync_all());
    Ok(())
}

/// Whether this is a file in a folder. `/dev/fd` also leads to deleted files, and to those in memory.
fn has_a_name(file: &Metadata) -> bool {
    #[cfg(unix)]
    if file.nlink() == 0 {
        return false;
    }
    file.is_file()
}

fn pour(stream: &mut File, bytes: &[u8]) -> io::Result<()> {
    if stream.metadata()?.is_file() {
        stream.set_len(0)?;
    }
    stream.write_all(bytes)
}

/// So that a service can still read a key that root has renewed. Only root may give a file away. In a
/// folder where anyone may write, anyone may have put the old one there.
#[cfg(unix)]
fn keep_owner(new: &File, old: &Metadata, directory: &Metadata) {
    if directory.mode() & 0o002 == 0 {
        _ = fchown(new, None, Some(old.gid()));
        _ = fchown(new, Some(old.uid()), None);
    }
}

/// Unlike `canonicalize`, this takes a link to a file that does not exist yet. Opening the path has
/// shown that there is no loop.
fn follow_links(mut path: PathBuf) -> PathBuf {
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    path
}

#[cfg_attr(
    not(unix),
    expect(unused_variables, reason = "the folder decides there")
)]
fn create(path: &Path, readers: Readers) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    if readers == Readers::Owner {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.write(true).create_new(true).open(path)
}
