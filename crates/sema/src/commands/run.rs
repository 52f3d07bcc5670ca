//! `sema run`

mod decoded;

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use clap::Args;
use sema_ide::{Frame, RunError, RunOptions, Step};
use sema_project::Configs;

use self::decoded::Decoded;
use crate::Status;
use crate::compile::{CompileOptions, Warnings};
use crate::input::Input;
use crate::report::{self, counted};
use crate::streams;
use crate::terminal::{self, printable};

const CELLS_SHOWN: usize = 24;
const VARIABLES_SHOWN: usize = 20;

#[derive(Args)]
pub(crate) struct Options {
    /// Show each instruction, and the registers and stack after it, on standard error
    #[arg(long)]
    trace: bool,
    /// Stop with an error after this many instructions
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    #[command(flatten)]
    program: CompileOptions,
}

pub(crate) fn run(options: &Options, configs: &Configs) -> Result<Status> {
    let Some((input, pcode)) = options.program.compile(configs, Warnings::Show)? else {
        return Ok(Status::Failure);
    };
    let mut limits = RunOptions::default();
    limits.max_steps = options.max_steps;

    // Where someone watches, each line must come out at once.
    let (stdin, by_line) = (Decoded::new(io::stdin().lock()), streams::stdout_by_line());
    let error = if options.trace {
        pcode.trace(stdin, by_line, &limits, |it| {
            streams::stderr().write_all(traced(it).as_bytes())
        })?
    } else if io::stdout().is_terminal() {
        pcode.run(stdin, by_line, &limits)?
    } else {
        pcode.run(stdin, streams::stdout(), &limits)?
    };
    let Some(error) = error else { return Ok(Status::Success) };
    report::print_error_at(input, error.instruction.location, &error.message)?;
    terminal::print_to_stderr(&state(input, &error)?);
    Ok(Status::RunTimeError)
}

/// One line, with the top of the stack and a bar before each frame.
fn traced(step: &Step<'_>) -> String {
    let hidden = step.stack.len().saturating_sub(CELLS_SHOWN);
    let bases: Vec<_> = step.bases().map(|it| it as usize).take_while(|&it| it > hidden).collect();
    let (instruction, registers) = (step.instruction.to_string(), step.registers.to_string());
    let mut line = format!("{:>4} {instruction:<12} {registers:<18}", step.instruction.address);
    if hidden > 0 {
        line += " ...";
    }
    for (value, cell) in step.stack[hidden..].iter().zip(hidden + 1..) {
        line += &format!("{} {value}", if bases.contains(&cell) { " |" } else { "" });
    }
    format!("{}\n", line.trim_end())
}

fn state(input: &Input, error: &RunError) -> Result<String> {
    let mut text = String::from("call stack, innermost first:\n");
    for frame in &error.frames {
        let name = frame.procedure.as_deref().map_or("(program)".into(), printable);
        writeln!(text, "  {name}, line {}{}", input.span(frame.location)?.line, variables(frame))?;
        if frame.folded > 0 {
            writeln!(text, "  ... {}", counted(frame.folded as usize, "more call"))?;
        }
    }
    writeln!(text, "registers: {}, at `{}`", error.registers, error.instruction)?;
    Ok(text)
}

fn variables(frame: &Frame) -> String {
    let (shown, rest) = frame.variables.split_at(frame.variables.len().min(VARIABLES_SHOWN));
    let shown = shown.iter().map(|it| format!("{} = {}", printable(&it.name), it.value));
    let rest = (!rest.is_empty()).then(|| format!("... {}", counted(rest.len(), "more variable")));
    let parts: Vec<_> = shown.chain(rest).collect();
    if parts.is_empty() { String::new() } else { format!(": {}", parts.join(", ")) }
}
