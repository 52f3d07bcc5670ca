//! Standard output and error, which remember a failure to write.
//!
//! No command can therefore lose output in silence, even where it drops a buffer or an error.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow};

const STDOUT: &str = "standard output";
const STDERR: &str = "standard error";

static FAILURE: OnceLock<String> = OnceLock::new();
static IS_PIPE_CLOSED: AtomicBool = AtomicBool::new(false);

struct Monitored<W> {
    stream: W,
    name: &'static str,
}

pub(crate) fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, stdout_by_line())
}

pub(crate) fn stdout_by_line() -> impl Write + Send {
    Monitored { stream: io::stdout(), name: STDOUT }
}

pub(crate) fn stderr() -> impl Write {
    Monitored { stream: io::stderr(), name: STDERR }
}

/// Keeps the colours only where they are wanted.
pub(crate) fn styled_stdout() -> impl Write {
    Monitored { stream: anstream::stdout(), name: STDOUT }
}

pub(crate) fn styled_stderr() -> impl Write {
    Monitored { stream: anstream::stderr(), name: STDERR }
}

/// Fails if any output so far could not be written. A closed pipe is no failure.
pub(crate) fn flush() -> Result<()> {
    _ = stdout_by_line().flush();
    FAILURE.get().map_or(Ok(()), |failure| Err(anyhow!("{failure}")))
}

/// Whether the reader of either stream has left.
pub(crate) fn is_pipe_closed() -> bool {
    IS_PIPE_CLOSED.load(Ordering::Relaxed)
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

impl<W> Monitored<W> {
    fn note(&self, error: &io::Error) {
        match error.kind() {
            ErrorKind::Interrupted => {}
            ErrorKind::BrokenPipe => IS_PIPE_CLOSED.store(true, Ordering::Relaxed),
            _ => _ = FAILURE.set(format!("cannot write to {}: {error}", self.name)),
        }
    }
}

impl<W: Write> Write for Monitored<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes).inspect_err(|error| self.note(error))
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.write_all(bytes).inspect_err(|error| self.note(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush().inspect_err(|error| self.note(error))
    }
}
