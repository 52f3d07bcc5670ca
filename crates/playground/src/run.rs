//! A run that can go back, and that waits for input which has not been typed yet.
//!
//! The machine is deterministic, so going back is going forward again from an earlier copy.

use std::io::{self, BufRead, ErrorKind, Read};

use sema_ide::{Execution, Progress, RunError};

/// In steps.
const CHECKPOINT_GAP: u64 = 200_000;
const MOST_CHECKPOINTS: usize = 16;
/// A copy of a larger stack costs more than it saves.
const MOST_CELLS_COPIED: u32 = 1 << 20;

pub(crate) struct Run {
    pub(crate) execution: Execution,
    pub(crate) state: State,
    pub(crate) input: Input,
    pub(crate) output: Vec<u8>,
    pub(crate) warnings: Vec<RunError>,
    /// In order. The first is the start.
    checkpoints: Vec<Checkpoint>,
}

pub(crate) enum State {
    Paused,
    WaitingForInput,
    Failed(RunError),
    Finished(Option<i32>),
}

#[derive(Default)]
pub(crate) struct Input {
    pub(crate) text: String,
    pub(crate) has_ended: bool,
    /// How many bytes the program has taken.
    pub(crate) used: usize,
}

struct Checkpoint {
    execution: Execution,
    input: usize,
    output: usize,
    warnings: usize,
}

impl Run {
    pub(crate) fn new(execution: Execution) -> Run {
        let checkpoints =
            vec![Checkpoint { execution: execution.clone(), input: 0, output: 0, warnings: 0 }];
        Run {
            execution,
            state: State::Paused,
            input: Input::default(),
            output: Vec::new(),
            warnings: Vec::new(),
            checkpoints,
        }
    }

    pub(crate) fn steps(&self) -> u64 {
        self.execution.steps()
    }

    pub(crate) fn is_paused(&self) -> bool {
        matches!(self.state, State::Paused)
    }

    /// Stops early if the program ends or needs input.
    pub(crate) fn advance(&mut self, steps: u64) {
        let target = self.steps() + steps;
        self.state = State::Paused;
        while self.is_paused() && self.steps() < target {
            self.keep_checkpoint();
            match self.execution.resume(
                (target - self.steps()).min(CHECKPOINT_GAP),
                &mut self.input,
                &mut self.output,
            ) {
                Ok(Progress::Paused) => {}
                Ok(Progress::Warning(warning)) => self.warnings.push(warning),
                Ok(Progress::Failed(error)) => self.state = State::Failed(error),
                Ok(Progress::Finished(result)) => self.state = State::Finished(result),
                Err(_) => {
                    // Only the input fails, when it has run dry. The instruction may have taken a part of it.
                    self.go_back_to(self.steps());
                    self.state = State::WaitingForInput;
                }
            }
        }
    }

    pub(crate) fn go_back_to(&mut self, step: u64) {
        self.restore(step);
        self.advance(step - self.steps());
    }

    /// To where the statement started that the last instruction belongs to.
    pub(crate) fn go_back_a_statement(&mut self) {
        let (mut end, mut found) = (self.steps(), None);
        while end > 0 && found.is_none() {
            self.restore(end - 1);
            let start = self.steps();
            while self.steps() < end && self.is_paused() {
                found =
                    self.execution.instruction().starts_statement.then(|| self.steps()).or(found);
                self.advance(1);
            }
            end = start;
        }
        self.go_back_to(found.unwrap_or(0));
    }

    /// To the last checkpoint that is not after `step`.
    fn restore(&mut self, step: u64) {
        let kept =
            self.checkpoints.partition_point(|checkpoint| checkpoint.execution.steps() <= step);
        self.checkpoints.truncate(kept);
        let checkpoint = &self.checkpoints[kept - 1];
        (self.execution, self.input.used, self.state) =
            (checkpoint.execution.clone(), checkpoint.input, State::Paused);
        self.output.truncate(checkpoint.output);
        self.warnings.truncate(checkpoint.warnings);
    }

    fn keep_checkpoint(&mut self) {
        let is_due = self
            .checkpoints
            .last()
            .is_some_and(|last| self.steps() >= last.execution.steps() + CHECKPOINT_GAP);
        if !is_due || self.execution.registers().t > MOST_CELLS_COPIED {
            return;
        }
        if self.checkpoints.len() == MOST_CHECKPOINTS {
            self.checkpoints.remove(1);
        }
        let (input, output, warnings) = (self.input.used, self.output.len(), self.warnings.len());
        self.checkpoints.push(Checkpoint {
            execution: self.execution.clone(),
            input,
            output,
            warnings,
        });
    }
}

impl Input {
    /// Drops the lines that the program has not started on.
    pub(crate) fn drop_unread(&mut self) {
        let is_at_line_start = self.used == 0 || self.text.as_bytes()[self.used - 1] == b'\n';
        let rest_of_line = self.text.as_bytes()[self.used..]
            .iter()
            .position(|&byte| byte == b'\n')
            .map_or(0, |end| end + 1);
        self.text.truncate(self.used + if is_at_line_start { 0 } else { rest_of_line });
        self.has_ended = false;
    }
}

impl BufRead for Input {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        match &self.text.as_bytes()[self.used..] {
            [] if !self.has_ended => Err(ErrorKind::WouldBlock.into()),
            rest => Ok(rest),
        }
    }

    fn consume(&mut self, amount: usize) {
        self.used += amount;
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&count| self.consume(count))
    }
}
