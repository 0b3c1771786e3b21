//! An example running as a child process.

use std::io::{self, BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use crate::files::Files;

/// Only ends a test that would otherwise hang.
pub const PATIENCE: Duration = Duration::from_secs(180);

/// Killed when dropped.
pub struct Program {
    child: Child,
    lines: Receiver<String>,
    stderr: String,
}

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Files {
    /// Starts a command line, such as `soak --handshakes 100`, in this folder.
    pub fn start(&self, command: &str) -> Program {
        let mut child = self.spawn(command);
        let (sender, lines) = mpsc::channel();
        let stderr = BufReader::new(child.stderr.take().unwrap());
        thread::spawn(move || {
            stderr
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Program {
            child,
            lines,
            stderr: String::new(),
        }
    }

    fn spawn(&self, command: &str) -> Child {
        let mut words = command.split_whitespace();
        let name = words.next().unwrap().to_owned() + env::consts::EXE_SUFFIX;
        let test = env::current_exe().unwrap();
        let path = test.ancestors().nth(2).unwrap().join("examples").join(name);
        assert!(path.exists(), "run `cargo build --workspace --examples`");

        Command::new(path)
            .args(words)
            .current_dir(self.path(""))
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    /// Like [`serve`](Self::serve), but leaves the rest of standard error to the caller.
    pub fn serve_unheard(&self, command: &str) -> (Program, SocketAddr, impl BufRead + use<>) {
        let mut child = self.spawn(&format!("{command} --listen 127.0.0.1:0"));
        let mut stderr = BufReader::new(child.stderr.take().unwrap());
        let server = Program {
            child,
            lines: mpsc::channel().1,
            stderr: String::new(),
        };
        let mut line = String::new();
        stderr.read_line(&mut line).unwrap();
        (server, address_in(&line), stderr)
    }

    /// Starts a server on a free port, and waits until it listens.
    pub fn serve(&self, command: &str) -> (Program, SocketAddr) {
        let mut server = self.start(&format!("{command} --listen 127.0.0.1:0"));
        let address = address_in(&server.wait_for("listening on "));
        (server, address)
    }

    #[track_caller]
    pub fn succeed(&self, command: &str) -> Outcome {
        self.start(command).succeed()
    }

    /// Asserts an orderly failure whose message contains `expected`.
    #[track_caller]
    pub fn fail(&self, command: &str, expected: &str) {
        let outcome = self.start(command).finish();
        assert!(
            matches!(outcome.code, Some(1 | 2)) && outcome.stderr.contains(expected),
            "`{command}` should fail with `{expected}`: {outcome:#?}"
        );
    }
}

fn address_in(line: &str) -> SocketAddr {
    line.split_whitespace().last().unwrap().parse().unwrap()
}

impl Program {
    /// The next line of standard error that contains `text`.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        while let Some(line) = self.next_line() {
            if line.contains(text) {
                return line;
            }
        }
        panic!("no `{text}` in:\n{}", self.stderr);
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }

    #[track_caller]
    pub fn succeed(self) -> Outcome {
        let outcome = self.finish();
        assert_eq!(outcome.code, Some(0), "{outcome:#?}");
        outcome
    }

    /// No example here prints enough to fill the pipe of its standard output.
    fn finish(mut self) -> Outcome {
        while self.next_line().is_some() {}
        Outcome {
            stdout: io::read_to_string(self.child.stdout.take().unwrap()).unwrap(),
            stderr: self.stderr.clone(),
            code: self.child.wait().unwrap().code(),
        }
    }

    fn next_line(&mut self) -> Option<String> {
        let line = match self.lines.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("stuck after:\n{}", self.stderr),
            line => line.ok()?,
        };
        self.stderr += &format!("{line}\n");
        Some(line)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
