//! Running p-code on a given reader and writer.

use std::io::{self, BufRead, Write};
use std::sync::Arc;

use sema_pcode::{Console, Fault, Machine, Stop};

use crate::{Pcode, RunError, Step};

/// The limits of a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunOptions {
    /// A program that needs more instructions than this ends with an error.
    pub max_steps: Option<u64>,
    /// What would be a [warning](Progress::Warning) is an error, and so is the overflow of an integer.
    pub strict: bool,
}

/// A run that goes on when it is asked to. A clone is a run of its own from the same point.
#[derive(Clone)]
pub struct Execution {
    pub(super) pcode: Pcode,
    pub(super) machine: Machine,
    options: RunOptions,
    /// Finished or failed.
    end: Option<Progress>,
}

/// Where [`Execution::resume`] has stopped.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// It has taken the steps that were asked for.
    Paused,
    /// The program is about to use a value that its language leaves undefined. Each place warns once.
    Warning(RunError),
    /// It cannot go on.
    Failed(RunError),
    /// It has ended, with the result of `main` if that has one.
    Finished(Option<i32>),
}

impl Pcode {
    /// A run that has not taken a step yet.
    pub fn start(&self, options: &RunOptions) -> Execution {
        let machine = Machine::new(Arc::clone(&self.program), options.strict);
        Execution { pcode: self.clone(), machine, options: options.clone(), end: None }
    }

    /// Runs the program, and returns its run-time error if it has one. For its warnings and its
    /// result, use [`start`](Self::start).
    ///
    /// `output` is flushed before each read and at the end. Only `input` and `output` cause an `Err`.
    pub fn run(
        &self,
        input: impl BufRead,
        output: impl Write,
        options: &RunOptions,
    ) -> io::Result<Option<RunError>> {
        self.start(options).complete(input, output, None)
    }

    /// As [`run`](Self::run), and calls `observe` after each instruction. Its `Err` ends the run.
    pub fn trace(
        &self,
        input: impl BufRead,
        output: impl Write,
        options: &RunOptions,
        mut observe: impl FnMut(&Step<'_>) -> io::Result<()>,
    ) -> io::Result<Option<RunError>> {
        self.start(options).complete(input, output, Some(&mut observe))
    }
}

type Observer<'a> = &'a mut dyn FnMut(&Step<'_>) -> io::Result<()>;

impl Execution {
    /// Executes at most `steps` instructions.
    ///
    /// `output` is flushed before each read, and unless the run is only paused. Only `input` and `output`
    /// cause an `Err`. After one from `input`, the instruction can be tried again on the input that it had.
    pub fn resume(
        &mut self,
        steps: u64,
        mut input: impl BufRead,
        mut output: impl Write,
    ) -> io::Result<Progress> {
        if let Some(end) = &self.end {
            return Ok(end.clone());
        }
        let limit = self.options.max_steps.unwrap_or(u64::MAX);
        let console = &mut Console { input: &mut input, output: &mut output };
        let progress = match self.machine.run(steps.min(limit - self.steps()), console) {
            Stop::Paused if self.steps() < limit => return Ok(Progress::Paused),
            Stop::Paused => Progress::Failed(RunError::of_limit(self, limit)),
            Stop::Finished => Progress::Finished(self.machine.result()),
            Stop::Io(error) => return Err(error),
            Stop::Undefined(it) if self.options.strict => {
                Progress::Failed(RunError::of_undefined(self, it))
            }
            Stop::Undefined(it) => Progress::Warning(RunError::of_undefined(self, it)),
            Stop::Fault(Fault::Subscript { index: ..0, .. })
                if let Some(line) = self.pcode.conventions.negative_subscript =>
            {
                writeln!(output, "{line}")?;
                Progress::Finished(None)
            }
            Stop::Fault(fault) => Progress::Failed(RunError::of_fault(self, fault)),
        };
        self.end = Some(progress.clone()).filter(|it| !matches!(it, Progress::Warning(_)));
        output.flush()?;
        Ok(progress)
    }

    /// How many instructions it has executed.
    pub fn steps(&self) -> u64 {
        self.machine.steps()
    }

    fn complete(
        mut self,
        mut input: impl BufRead,
        mut output: impl Write,
        mut observer: Option<Observer<'_>>,
    ) -> io::Result<Option<RunError>> {
        loop {
            let (instruction, before) = (self.instruction(), self.steps());
            let progress = self.resume(
                if observer.is_some() { 1 } else { u64::MAX },
                &mut input,
                &mut output,
            )?;
            if let Some(observe) = observer.as_mut().filter(|_| self.steps() > before) {
                let machine = &self.machine;
                observe(&Step {
                    instruction,
                    registers: self.registers(),
                    stack: machine.stack(),
                    machine,
                })?;
            }
            match progress {
                Progress::Paused | Progress::Warning(_) => {}
                Progress::Failed(error) => return Ok(Some(error)),
                Progress::Finished(_) => return Ok(None),
            }
        }
    }
}
