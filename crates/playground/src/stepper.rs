//! The commands of the stepper, and the state that it shows.
//!
//! No command runs for long. One that has not reached its goal says so, and is given again.

use anyhow::Result;
use sema_ide::{Cell, CellRole, OprTable, Pcode, RunError, RunOptions, StackFrame};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::document::{Document, Span};
use crate::run::{Run, State};

const STEPS_AT_A_TIME: u64 = 1_000_000;
/// Where each instruction is looked at.
const SINGLE_STEPS_AT_A_TIME: u64 = 100_000;
const CELLS_SHOWN: usize = 300;
/// In bytes.
const OUTPUT_SHOWN: usize = 20_000;
const MOST_OUTPUT: usize = 64 << 20;

pub(crate) struct Stepper {
    pcode: Pcode,
    run: Run,
    /// Of each instruction.
    spans: Vec<Span>,
    /// New input then replaces what is ahead, which is how a typing error is mended.
    has_gone_back: bool,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Command {
    Show,
    Instruction,
    Statement,
    /// The breakpoints are lines.
    Run {
        breakpoints: Vec<u32>,
    },
    BackInstruction,
    BackStatement,
    /// None ends the input.
    Input {
        line: Option<String>,
    },
}

impl Stepper {
    pub(crate) fn new(document: &Document, strict: bool) -> Result<Stepper> {
        let (pcode, mut options) =
            (document.analysis().pcode(document.file, OprTable::Default)?, RunOptions::default());
        options.strict = strict;
        let spans = pcode
            .instructions()
            .map(|instruction| document.span(instruction.location))
            .collect::<Result<_>>()?;
        Ok(Stepper { run: Run::new(pcode.start(&options)), pcode, spans, has_gone_back: false })
    }

    pub(crate) fn listing(&self) -> Value {
        self.pcode
            .instructions()
            .zip(&self.spans)
            .map(|(instruction, span)| json!([instruction.to_string(), span]))
            .collect()
    }

    pub(crate) fn obey(&mut self, command: Command, document: &Document) -> Result<Value> {
        let mut is_unfinished = false;
        match command {
            Command::BackInstruction | Command::BackStatement => self.has_gone_back = true,
            Command::Input { .. } if std::mem::take(&mut self.has_gone_back) => {
                self.run.input.drop_unread()
            }
            _ => {}
        }
        match command {
            Command::Show => {}
            Command::Instruction => self.run.advance(1),
            Command::Statement => is_unfinished = !self.advance_to_statement(|_| true),
            Command::Run { breakpoints } if breakpoints.is_empty() => {
                self.run.advance(STEPS_AT_A_TIME);
                is_unfinished = true;
            }
            Command::Run { breakpoints } => {
                let breakpoints = Vec::from_iter(
                    breakpoints.into_iter().filter_map(|line| self.statement_line_from(line)),
                );
                is_unfinished = !self.advance_to_statement(|line| breakpoints.contains(&line))
            }
            Command::BackInstruction => self.run.go_back_to(self.run.steps().saturating_sub(1)),
            Command::BackStatement => self.run.go_back_a_statement(),
            Command::Input { line: Some(line) } => self.run.input.text += &(line + "\n"),
            Command::Input { line: None } => self.run.input.has_ended = true,
        }
        self.shown(is_unfinished && self.run.is_paused(), document)
    }

    /// A breakpoint on a line without a statement counts for the next that has one.
    fn statement_line_from(&self, first: u32) -> Option<u32> {
        let starts = self
            .pcode
            .instructions()
            .zip(&self.spans)
            .filter(|(instruction, _)| instruction.starts_statement);
        starts.map(|(_, &((line, _), _))| line).filter(|&line| line >= first).min()
    }

    /// Returns whether it has got to the start of a statement whose line is `wanted`.
    fn advance_to_statement(&mut self, wanted: impl Fn(u32) -> bool) -> bool {
        (0..SINGLE_STEPS_AT_A_TIME).any(|_| {
            self.run.advance(1);
            let next = self.run.execution.instruction();
            let ((line, _), _) = self.spans[next.address as usize];
            !self.run.is_paused() || next.starts_statement && wanted(line)
        })
    }

    fn shown(&self, is_unfinished: bool, document: &Document) -> Result<Value> {
        let Run { execution, state, input, output, warnings, .. } = &self.run;
        let remark = |error: &RunError| {
            anyhow::Ok(
                json!({ "message": error.message, "span": document.span(error.instruction.location)? }),
            )
        };
        let (state, error, result) = match state {
            State::Paused if output.len() > MOST_OUTPUT => {
                let message =
                    format!("the program has printed more than {} MiB", MOST_OUTPUT >> 20);
                (
                    "failed",
                    Some(
                        json!({ "message": message, "span": self.spans[execution.registers().p as usize] }),
                    ),
                    None,
                )
            }
            State::Paused if is_unfinished => ("unfinished", None, None),
            State::Paused => ("paused", None, None),
            State::WaitingForInput => ("waiting", None, None),
            State::Failed(error) => ("failed", Some(remark(error)?), None),
            State::Finished(result) => ("finished", None, *result),
        };
        let (registers, hidden) =
            (execution.registers(), output.len().saturating_sub(OUTPUT_SHOWN));
        let frames = if state == "finished" { Vec::new() } else { execution.frames(CELLS_SHOWN) };
        Ok(json!({
            "state": state,
            "error": error,
            "result": result,
            "steps": execution.steps(),
            "registers": { "p": registers.p, "b": registers.b, "t": registers.t },
            "frames": Vec::from_iter(frames.iter().rev().map(frame)),
            "warnings": warnings.iter().map(remark).collect::<Result<Vec<_>>>()?,
            "output": String::from_utf8_lossy(&output[hidden..]),
            "hiddenOutput": hidden,
            "input": input.text,
        }))
    }
}

fn frame(frame: &StackFrame) -> Value {
    json!({ "procedure": frame.procedure, "base": frame.base, "cells": Vec::from_iter(frame.cells.iter().map(cell)) })
}

fn cell(cell: &Cell) -> Value {
    let (role, name) = match &cell.role {
        CellRole::StaticLink => ("static", "static link"),
        CellRole::DynamicLink => ("dynamic", "dynamic link"),
        CellRole::ReturnAddress => ("return", "return address"),
        CellRole::Variable(name) => ("variable", name.as_str()),
        _ => ("operand", "operand"),
    };
    json!({ "number": cell.number, "role": role, "name": name, "value": cell.value.map(|value| value.to_string()) })
}
