//! Running parts of a test in other processes.

#![expect(unsafe_code, reason = "forks")]

use std::any::type_name_of_val;
use std::io::{PipeReader, PipeWriter, Read, Write, pipe};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;
use std::{env, io};

use crate::Fingerprint;

/// Runs `test` in a new process, where no other test has threads, locks or memory.
///
/// `test` must be a closure that is written directly in the test function, whose name it gives.
pub fn alone(test: impl FnOnce()) {
    const MARKER: &str = "SNTRUP_TEST_IS_ALONE";
    if env::var_os(MARKER).is_some() {
        end_if_hung();
        return test();
    }
    let (_crate, path) = type_name_of_val(&test).split_once("::").unwrap();
    let name = path.strip_suffix("::{{closure}}").unwrap();
    let output = Command::new(env::current_exe().unwrap())
        .args([name, "--exact", "--include-ignored"])
        .args(["--test-threads=1", "--nocapture"])
        .env(MARKER, "1")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(
        report.contains("ok. 1 passed"),
        "{}\n{report}",
        output.status
    );
}

fn end_if_hung() {
    // SAFETY: only sets a timer.
    unsafe { libc::alarm(120) };
}

/// A way to copy the process.
#[derive(Clone, Copy)]
pub enum Split {
    Fork,
    /// The system call with these flags, behind the C library's back.
    #[cfg(target_os = "linux")]
    Clone(libc::c_int),
}

pub struct Child {
    pub pid: libc::pid_t,
    pub output: PipeReader,
}

impl Split {
    pub fn start(self, body: impl FnOnce(&mut PipeWriter)) -> Child {
        let (output, mut writer) = pipe().unwrap();
        let pid = match self {
            // SAFETY: the child runs only `body`, and exits.
            Self::Fork => unsafe { libc::fork() },
            #[cfg(target_os = "linux")]
            Self::Clone(flags) => {
                let flags = libc::c_long::from(flags | libc::SIGCHLD);
                // SAFETY: likewise. With no stack and no shared memory, this acts as a fork.
                unsafe {
                    libc::syscall(libc::SYS_clone, flags, 0usize, 0usize, 0usize, 0usize) as _
                }
            }
        };
        assert!(pid >= 0, "no child: {}", io::Error::last_os_error());
        if pid == 0 {
            end_if_hung();
            let outcome = catch_unwind(AssertUnwindSafe(|| body(&mut writer)));
            // SAFETY: ends the child without returning to the test harness.
            unsafe { libc::_exit(outcome.is_err().into()) };
        }
        Child { pid, output }
    }

    /// Runs `body` in a child, and returns the keys that it took.
    pub fn run(self, body: impl FnOnce() -> Vec<Fingerprint>) -> Vec<Fingerprint> {
        let child = self.start(|output| output.write_all(body().as_flattened()).unwrap());
        child.finish().as_chunks().0.to_vec()
    }
}

impl Child {
    /// Waits for the child to succeed, and returns the rest of its output.
    pub fn finish(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.output.read_to_end(&mut bytes).unwrap();
        let mut status = -1;
        // SAFETY: `status` is a valid place for the result.
        assert_eq!(unsafe { libc::waitpid(self.pid, &mut status, 0) }, self.pid);
        assert_eq!(status, 0, "the child failed or hung");
        bytes
    }
}
