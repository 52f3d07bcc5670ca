//! `sema run --trace`

use std::io::{BufRead, Write};

use anyhow::Result;
use sema_ide::{Cell, CellRole, Execution, Instruction, Progress};

use crate::source_lines::SourceLines;
use crate::streams;

const CELLS_SHOWN: usize = 24;

/// Executes one instruction, and shows it.
pub(super) fn step(
    execution: &mut Execution,
    lines: Option<&mut SourceLines<'_>>,
    shows_machine: bool,
    input: impl BufRead,
    output: impl Write,
) -> Result<Progress> {
    let (instruction, before) = (execution.instruction(), execution.steps());
    if let Some(lines) = lines.filter(|_| !instruction.location.range.is_empty()) {
        lines.introduce(&instruction, &mut streams::stderr())?;
    }
    let progress = execution.resume(1, input, output)?;
    if shows_machine && execution.steps() > before {
        streams::stderr().write_all(line(&instruction, execution).as_bytes())?;
    }
    Ok(progress)
}

/// With the top of the stack, and a bar before each frame.
fn line(instruction: &Instruction, execution: &Execution) -> String {
    let (spelled, registers) = (instruction.to_string(), execution.registers().to_string());
    let (mut line, mut next) =
        (format!("{:>4} {spelled:<12} {registers:<18}", instruction.address), 1);
    for frame in execution.frames(CELLS_SHOWN).iter().rev() {
        for cell in &frame.cells {
            if cell.number > next {
                line += " ...";
            }
            if cell.number == frame.base {
                line += &frame.procedure.as_ref().map_or(" |".into(), |name| format!(" | {name}:"));
            }
            line += &format!(" {}", named(cell));
            next = cell.number + 1;
        }
    }
    let rest = if next <= execution.registers().t { " ..." } else { "" };
    format!("{}{rest}\n", line.trim_end())
}

fn named(cell: &Cell) -> String {
    let value = cell.value.map_or("?".into(), |value| value.to_string());
    match &cell.role {
        CellRole::StaticLink => format!("SL={value}"),
        CellRole::DynamicLink => format!("DL={value}"),
        CellRole::ReturnAddress => format!("RA={value}"),
        CellRole::Variable(name) => format!("{name}={value}"),
        _ => value,
    }
}
