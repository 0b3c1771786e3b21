//! Lines for standard error, which may be closed, or a pipe that nobody reads. Neither may hold up
//! a connection, so a thread does the writing, and lines that find no room are only counted.

use std::io::{self, Write};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

const BACKLOG: usize = 1024;
const WAIT_AT_EXIT: Duration = Duration::from_secs(5);

static UNWRITTEN: AtomicUsize = AtomicUsize::new(0);
static DROPPED: AtomicUsize = AtomicUsize::new(0);

static QUEUE: LazyLock<SyncSender<String>> = LazyLock::new(|| {
    let (sender, lines) = mpsc::sync_channel(BACKLOG);
    thread::spawn(|| lines.into_iter().for_each(write));
    sender
});

/// Never blocks, and never fails.
pub fn line(text: impl Into<String>) {
    UNWRITTEN.fetch_add(1, Relaxed);
    if QUEUE.try_send(text.into()).is_err() {
        UNWRITTEN.fetch_sub(1, Relaxed);
        DROPPED.fetch_add(1, Relaxed);
    }
}

/// Waits a little for the lines so far to be written.
pub(crate) fn flush() {
    let start = Instant::now();
    while UNWRITTEN.load(Relaxed) > 0 && start.elapsed() < WAIT_AT_EXIT {
        thread::sleep(Duration::from_millis(1));
    }
}

fn write(line: String) {
    let text = match DROPPED.swap(0, Relaxed) {
        0 => format!("{line}\n"),
        dropped => format!("{line}\nlines dropped while nobody read them: {dropped}\n"),
    };
    // There is nowhere left to report a failure.
    _ = io::stderr().write_all(text.as_bytes());
    UNWRITTEN.fetch_sub(1, Relaxed);
}
