//! A scratch folder for each test.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, process};

/// Removed when dropped.
pub struct Files(PathBuf);

impl Files {
    /// A folder with `cert.pem` and `key.pem` for 127.0.0.1 and `service.test`, and with an
    /// unrelated `other-cert.pem` and `other-key.pem`.
    pub fn new() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let count = COUNT.fetch_add(1, Ordering::Relaxed);
        let name = format!("examples-{}-{count}", process::id());
        let files = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
        fs::create_dir_all(&files.0).unwrap();

        for prefix in ["", "other-"] {
            let names = ["127.0.0.1", "service.test"].map(String::from);
            let made = rcgen::generate_simple_self_signed(names).unwrap();
            files.write(&format!("{prefix}cert.pem"), made.cert.pem());
            files.write(
                &format!("{prefix}key.pem"),
                made.signing_key.serialize_pem(),
            );
        }
        files
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}
