//! What stopped a program, and its state then in the terms of the source.

use std::fmt;

use sema_pcode::{Activation, Fault, STACK_CELLS, Shape, Undefined};

use super::listing::describe_violation;
use crate::{Execution, FileRange, Instruction, Pcode, Registers};

const ELEMENTS_KEPT: usize = 8;

/// A run-time error, or what a [warning](crate::Progress::Warning) is about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RunError {
    /// To match on.
    pub kind: RunErrorKind,
    /// For people. It can quote the input.
    pub message: String,
    /// The one that could not be executed. For a missing result, the call.
    pub instruction: Instruction,
    /// Just before it.
    pub registers: Registers,
    /// Innermost first, and fewer than 20: see [`Frame::folded`].
    pub frames: Vec<Frame>,
}

/// The causes of a [`RunError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunErrorKind {
    /// Of integers. That of floats gives an infinity or a NaN.
    DivisionByZero,
    /// A subscript is negative, or not less than the length of its array.
    SubscriptOutOfRange,
    /// Recursion is too deep, or arrays are too large.
    StackExhausted,
    /// There is nothing left to read.
    EndOfInput,
    /// The next word of the input is not the number that is asked for.
    InvalidInput,
    /// The program needs more than [`max_steps`](crate::RunOptions::max_steps).
    TooManySteps,
    /// A variable or an element is read before it has been given a value.
    UnsetValue,
    /// The result of a function is used, and the function has returned none.
    MissingResult,
    /// An integer does not fit in 32 bits, in a [strict](crate::RunOptions::strict) run.
    Overflow,
    /// An instruction of a [listing](crate::Analysis::listing) would damage the stack, or leave the code.
    UnsafeCode,
}

/// One call in progress.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// None for the outermost block, whose variables are the globals.
    pub procedure: Option<String>,
    /// Where it has got to: for all but the innermost, a call.
    pub location: FileRange,
    /// Those in scope there, in order of declaration.
    pub variables: Vec<Variable>,
    /// How many frames are left out between this one and the next, as repeats or as too many.
    pub folded: u64,
}

/// A variable or parameter of a [`Frame`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Variable {
    /// As declared.
    pub name: String,
    /// What it holds.
    pub value: Value,
}

/// What a [`Variable`] holds. It displays as `7`, `[1, 2, ... 98 more]` or `{x = 1, y = 2}`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// That of a variable that is no array or structure.
    Number(Number),
    /// That of an array, or of a parameter that refers to one.
    #[non_exhaustive]
    Array {
        /// At most the first eight numbers, row by row.
        first: Vec<Number>,
        /// How many there are in all.
        length: u64,
    },
    /// That of a structure.
    #[non_exhaustive]
    Structure {
        /// At most the first eight numbers, each with a name such as `corner.x`.
        first: Vec<(String, Number)>,
        /// How many there are in all.
        length: u64,
    },
}

/// The contents of a cell, or an operand. A float displays with a point or an exponent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Number {
    /// Every number of PL/0, and C-Minus's `int`.
    Integer(i32),
    /// C-Minus's `float`.
    Float(f32),
}

impl RunError {
    pub(super) fn of_fault(run: &Execution, fault: Fault) -> RunError {
        let (kind, message) = match fault {
            Fault::DivisionByZero => (RunErrorKind::DivisionByZero, "division by zero".into()),
            Fault::Subscript { index, length } => (
                RunErrorKind::SubscriptOutOfRange,
                format!("subscript {index} is out of range for an array of length {length}"),
            ),
            Fault::StackExhausted => (
                RunErrorKind::StackExhausted,
                format!(
                    "the stack of {STACK_CELLS} cells is exhausted: \
                     the recursion is too deep, or the variables are too large"
                ),
            ),
            Fault::EndOfInput { wants_float } => {
                let wanted = if wants_float { "a number" } else { "an integer" };
                (RunErrorKind::EndOfInput, format!("expected {wanted}, but the input has ended"))
            }
            Fault::NotANumber { word, wants_float } => {
                let wanted = if wants_float { "a number" } else { "a 32-bit integer" };
                (
                    RunErrorKind::InvalidInput,
                    format!("expected {wanted}, but the input has `{word}`"),
                )
            }
            Fault::Unsafe(violation) => (RunErrorKind::UnsafeCode, describe_violation(violation)),
        };
        RunError::new(run, kind, message)
    }

    pub(super) fn of_undefined(run: &Execution, undefined: Undefined) -> RunError {
        match undefined {
            Undefined::Unset(cell) => {
                let what = match run.machine.name_of(cell) {
                    Some((name, None)) => format!("`{name}`"),
                    Some((name, Some(owner))) => format!("`{name}` of `{owner}`"),
                    None => "this".to_owned(),
                };
                RunError::new(
                    run,
                    RunErrorKind::UnsetValue,
                    format!("{what} is read before it has been given a value"),
                )
            }
            Undefined::NoResult(call) => {
                let error = RunError::new(run, RunErrorKind::MissingResult, String::new());
                let function =
                    error.frames.first().and_then(|it| it.procedure.as_deref()).unwrap_or_default();
                let message = format!(
                    "the result of `{function}` is used, but it has ended without `return`"
                );
                RunError { message, instruction: run.pcode.instruction(call), ..error }
            }
            Undefined::Overflow => {
                let operation = match (
                    run.instruction().mnemonic,
                    run.instruction().argument,
                    run.machine.stack(),
                ) {
                    ("fti", _, &[.., value]) => Number::in_cell(value, true).to_string(),
                    (_, Number::Integer(1), [.., value]) => format!("-({value})"),
                    (_, Number::Integer(number), [.., left, right]) => {
                        format!(
                            "{left} {} {right}",
                            ["+", "-", "*"].get(number as usize - 2).unwrap_or(&"/")
                        )
                    }
                    _ => "the result".to_owned(),
                };
                RunError::new(
                    run,
                    RunErrorKind::Overflow,
                    format!("overflow: {operation} does not fit in a 32-bit integer"),
                )
            }
        }
    }

    pub(super) fn of_limit(run: &Execution, limit: u64) -> RunError {
        let message = format!("the program has not ended within the step limit of {limit}");
        RunError::new(run, RunErrorKind::TooManySteps, message)
    }

    fn new(run: &Execution, kind: RunErrorKind, message: String) -> RunError {
        RunError {
            kind,
            message,
            instruction: run.instruction(),
            registers: run.registers(),
            frames: run.machine.backtrace().iter().map(|it| frame(&run.pcode, it)).collect(),
        }
    }
}

fn frame(pcode: &Pcode, activation: &Activation<'_>) -> Frame {
    let variables = activation.variables.iter().map(|&(variable, cells)| {
        let shapes = &pcode.program.shapes;
        let named = cells.iter().take(ELEMENTS_KEPT).zip(0..).map(|(&cell, offset)| {
            let (path, is_float) = match *shapes.get(variable.shape) {
                Shape::Reference { element } => shapes.cell(element, offset % shapes.size(element)),
                _ => shapes.cell(variable.shape, offset),
            };
            (path.trim_start_matches('.').to_owned(), Number::in_cell(cell, is_float))
        });
        let length = cells.len() as u64;
        let value = match *shapes.get(variable.shape) {
            Shape::Number { is_float } => Value::Number(Number::in_cell(cells[0], is_float)),
            Shape::Record(_) => Value::Structure { first: named.collect(), length },
            _ => Value::Array { first: named.map(|it| it.1).collect(), length },
        };
        Variable { name: variable.name.to_string(), value }
    });
    Frame {
        procedure: activation.procedure.name.as_ref().map(|name| name.to_string()),
        location: pcode.instruction(activation.address).location,
        variables: variables.collect(),
        folded: activation.folded as u64,
    }
}

impl Number {
    pub(super) fn in_cell(cell: i32, is_float: bool) -> Number {
        if is_float { Number::Float(f32::from_bits(cell as u32)) } else { Number::Integer(cell) }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Number::Integer(value) => write!(f, "{value}"),
            Number::Float(value) => write!(f, "{value:?}"),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed = |mut parts: Vec<String>, length: u64| {
            let rest = Some(length - parts.len() as u64).filter(|&rest| rest > 0);
            parts.extend(rest.map(|rest| format!("... {rest} more")));
            parts.join(", ")
        };
        match self {
            Value::Number(number) => number.fmt(f),
            Value::Array { first, length } => {
                write!(f, "[{}]", listed(first.iter().map(Number::to_string).collect(), *length))
            }
            Value::Structure { first, length } => {
                write!(
                    f,
                    "{{{}}}",
                    listed(
                        first.iter().map(|(name, value)| format!("{name} = {value}")).collect(),
                        *length
                    )
                )
            }
        }
    }
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for RunError {}
