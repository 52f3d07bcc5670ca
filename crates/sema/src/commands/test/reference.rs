//! A run on the machine, within bounds.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use sema_ide::{FileRange, Pcode, Progress, RunError, RunOptions};

use super::comparison::Output;

/// One instruction can copy a large array, so the clock is read often.
const STEPS_AT_A_TIME: u64 = 2048;

#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    /// In bytes.
    pub(super) output: usize,
    pub(super) time: Duration,
}

impl Bounds {
    pub(crate) const NONE: Bounds = Bounds { output: usize::MAX, time: Duration::MAX };

    pub(super) fn too_much_output(self) -> String {
        format!("the output is longer than the limit of {} bytes", self.output)
    }

    pub(super) fn too_much_time(self) -> String {
        format!("the run has not ended within the limit of {} s", self.time.as_secs_f64())
    }
}

pub(crate) struct Run {
    pub(crate) output: Output,
    pub(crate) failure: Option<Remark>,
    /// The first use of a value that the language leaves undefined.
    pub(super) undefined: Option<Remark>,
}

pub(crate) struct Remark {
    pub(crate) message: String,
    pub(super) location: FileRange,
}

impl From<RunError> for Remark {
    fn from(error: RunError) -> Remark {
        Remark { message: error.message, location: error.instruction.location }
    }
}

pub(crate) fn run(pcode: &Pcode, input: &str, options: &RunOptions, bounds: Bounds) -> Run {
    let (mut execution, mut input, start) =
        (pcode.start(options), input.as_bytes(), Instant::now());
    let (mut sink, mut undefined) = (Bounded { bytes: Vec::new(), most: bounds.output }, None);
    let end = loop {
        let message = match execution.resume(STEPS_AT_A_TIME, &mut input, &mut sink) {
            Ok(Progress::Paused) if start.elapsed() < bounds.time => continue,
            Ok(Progress::Paused) => bounds.too_much_time(),
            Ok(Progress::Warning(warning)) => {
                undefined.get_or_insert(warning.into());
                continue;
            }
            Ok(Progress::Failed(error)) => break Err(error.into()),
            Ok(Progress::Finished(result)) => break Ok(result.unwrap_or(0) as u8),
            Err(_) => bounds.too_much_output(),
        };
        break Err(Remark { message, location: execution.instruction().location });
    };
    let output = Output { printed: sink.bytes, result: *end.as_ref().unwrap_or(&0) };
    Run { output, failure: end.err(), undefined }
}

struct Bounded {
    bytes: Vec<u8>,
    most: usize,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(&bytes[..bytes.len().min(self.most - self.bytes.len())])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
