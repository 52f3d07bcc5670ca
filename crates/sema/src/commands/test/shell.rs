//! Running a command of `--against` or `--run`, within bounds.
//!
//! Each run is a process group of its own, so that all that it has started can be stopped with it.

use std::collections::BTreeSet;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{self, Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::reference::Bounds;

const ERRORS_KEPT: u64 = 2000;
const POLL: Duration = Duration::from_millis(2);
/// How long the pipes get to close once the command has ended.
const GRACE: Duration = Duration::from_secs(1);

static RUNNING: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());

pub(super) struct Attempt {
    pub(super) printed: Vec<u8>,
    /// The start of its standard error.
    pub(super) errors: String,
    /// Its exit status, or why it has none.
    pub(super) status: Result<u8, String>,
}

pub(super) fn prepare(command: &str) -> Result<()> {
    if !command.contains("{}") {
        bail!(
            "the command of `--against` needs `{{}}` for the program, as in `--against './mycc {{}}'`"
        );
    }
    // A signal from the terminal reaches no other group.
    Ok(ctrlc::set_handler(|| {
        let groups = running();
        groups.iter().for_each(|&group| stop(group));
        process::exit(130);
    })?)
}

pub(super) fn run(
    command: &str,
    program: &Path,
    out: &Path,
    input: &str,
    bounds: Bounds,
) -> Result<Attempt> {
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let mut shell = Command::new("sh");
    // The paths are the shell's parameters, so nothing in them is ever read as code.
    shell.arg("-c").arg(with_parameters(command)).arg("sh");
    shell
        .arg(
            Path::new(if program.to_string_lossy().starts_with('-') { "." } else { "" })
                .join(program),
        )
        .arg(out);
    shell.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut shell, 0);
    let mut child = {
        let mut groups = running();
        shell.spawn().inspect(|child| _ = groups.insert(child.id())).context("cannot start `sh`")?
    };
    let attempt = watch(&mut child, bounds);
    running().remove(&child.id());
    attempt
}

/// Quotes of the user's own around a placeholder would undo ours.
fn with_parameters(command: &str) -> String {
    let (mut script, mut rest, mut quote) = (String::new(), command, None);
    while let Some(next) = rest.chars().next() {
        let placeholder =
            [("{}", 1), ("{out}", 2)].into_iter().find(|(name, _)| rest.starts_with(name));
        let taken = match (placeholder, next) {
            (Some((name, number)), _) => {
                let close = quote.map(String::from).unwrap_or_default();
                script += &format!("{close}\"${number}\"{close}");
                rest = &rest[name.len()..];
                continue;
            }
            (None, '\\') if quote != Some('\'') => rest.ceil_char_boundary(2.min(rest.len())),
            (None, '"' | '\'') if quote.is_none_or(|open| open == next) => {
                quote = quote.xor(Some(next));
                1
            }
            _ => next.len_utf8(),
        };
        script += &rest[..taken];
        rest = &rest[taken..];
    }
    script
}

fn watch(child: &mut Child, bounds: Bounds) -> Result<Attempt> {
    let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).context("no pipes")?;
    let stdout = read_in_background(stdout, (bounds.output as u64).saturating_add(1));
    let stderr = read_in_background(stderr, ERRORS_KEPT);
    let (start, mut printed) = (Instant::now(), None);
    let is_too_long = |printed: &Vec<u8>| printed.len() > bounds.output;
    let status = loop {
        printed = printed.or_else(|| stdout.try_recv().ok());
        match child.try_wait()? {
            Some(status) => {
                break status
                    .code()
                    .map(|code| code as u8)
                    .ok_or(format!("the command has crashed ({status})"));
            }
            None if start.elapsed() > bounds.time => break Err(bounds.too_much_time()),
            None if printed.as_ref().is_some_and(is_too_long) => {
                break Err(bounds.too_much_output());
            }
            None => thread::sleep(POLL),
        }
    };
    stop(child.id());
    _ = child.kill();
    child.wait()?;
    let printed = printed.or_else(|| stdout.recv_timeout(GRACE).ok()).unwrap_or_default();
    let errors =
        String::from_utf8_lossy(&stderr.recv_timeout(GRACE).unwrap_or_default()).trim().to_owned();
    Ok(Attempt {
        status: if is_too_long(&printed) { Err(bounds.too_much_output()) } else { status },
        printed,
        errors,
    })
}

/// Sends the first `most` bytes, and drops the rest so that the writer is never kept waiting.
fn read_in_background(mut pipe: impl Read + Send + 'static, most: u64) -> mpsc::Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        _ = pipe.by_ref().take(most).read_to_end(&mut bytes);
        _ = sender.send(bytes);
        _ = io::copy(&mut pipe, &mut io::sink());
    });
    receiver
}

fn running() -> MutexGuard<'static, BTreeSet<u32>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn stop(group: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = Pid::from_raw(group as i32) {
        _ = kill_process_group(group, Signal::KILL);
    }
}

/// There are no groups.
#[cfg(not(unix))]
fn stop(_: u32) {}
