//! `sema run`

mod decoded;
mod trace;

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sema_ide::{Frame, Progress, RunError, RunOptions, Severity};
use sema_project::Configs;

use self::decoded::Decoded;
use crate::compile::{self, CompileOptions, Warnings};
use crate::input::Input;
use crate::report::{self, counted};
use crate::source_lines::SourceLines;
use crate::terminal::{self, printable};
use crate::{Status, streams};

const VARIABLES_SHOWN: usize = 20;

#[derive(Args)]
pub(crate) struct Options {
    /// A program, or a listing that ends in .pcode; `-` is standard input
    file: PathBuf,
    /// Show each source line and instruction, and the frames after it, on standard error
    #[arg(long)]
    trace: bool,
    /// Show only each source line as it is reached
    #[arg(long, conflicts_with = "trace")]
    trace_lines: bool,
    /// Stop with an error after this many instructions
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    /// Make an error of an unset value, a missing result, and the overflow of an integer
    #[arg(long)]
    strict: bool,
    /// Exit with the result of `main`, modulo 256
    #[arg(long)]
    exit_with_result: bool,
    #[command(flatten)]
    program: CompileOptions,
}

pub(crate) fn run(options: &Options, configs: &Configs) -> Result<Status> {
    let Some((input, pcode)) =
        options.program.compile_or_report(&options.file, configs, Warnings::Show)?
    else {
        return Ok(Status::Failure);
    };
    let mut limits = RunOptions::default();
    (limits.max_steps, limits.strict) = (options.max_steps, options.strict);
    let is_traced = options.trace || options.trace_lines;
    let has_source = !compile::is_listing(&options.file);
    let mut lines = (is_traced && has_source).then(|| SourceLines::new(input)).transpose()?;

    let (mut execution, mut stdin) = (pcode.start(&limits), Decoded::new(io::stdin().lock()));
    // Where someone watches, each line must come out at once.
    let mut stdout: Box<dyn Write> = match is_traced || io::stdout().is_terminal() {
        true => Box::new(streams::stdout_by_line()),
        false => Box::new(streams::stdout()),
    };
    loop {
        let progress = match is_traced {
            true => {
                trace::step(&mut execution, lines.as_mut(), options.trace, &mut stdin, &mut stdout)?
            }
            false => execution.resume(u64::MAX, &mut stdin, &mut stdout)?,
        };
        match progress {
            Progress::Paused => {}
            Progress::Warning(warning) => report::print_at(
                input,
                Severity::Warning,
                warning.instruction.location,
                &warning.message,
            )?,
            Progress::Failed(error) => {
                report::print_at(
                    input,
                    Severity::Error,
                    error.instruction.location,
                    &error.message,
                )?;
                terminal::print_to_stderr(&state(input, &error)?);
                return Ok(Status::RunTimeError);
            }
            Progress::Finished(Some(result)) if options.exit_with_result => {
                return Ok(Status::Result(result as u8));
            }
            Progress::Finished(_) => return Ok(Status::Success),
        }
    }
}

fn state(input: &Input, error: &RunError) -> Result<String> {
    let mut text =
        String::from(if error.frames.is_empty() { "" } else { "call stack, innermost first:\n" });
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
