//! The p-code of a file of a teaching dialect. `docs/machine.md` describes each instruction.

mod listing;
mod run;
mod run_error;
mod step;

use std::fmt;
use std::sync::Arc;

pub use sema_pcode::{CellRole, OprTable};
use sema_pcode::{GenerateError, Op, Program};
use sema_syntax::{Conventions, Dialect};

pub use self::run::{Execution, Progress, RunOptions};
pub use self::run_error::{Frame, Number, RunError, RunErrorKind, Value, Variable};
pub use self::step::{Cell, Registers, StackFrame, Step};
use crate::source::Source;
use crate::{Analysis, Error, FileId, FileRange, Result, Severity, diagnostics};

/// A compiled program. It holds no snapshot, so the host can change while it runs.
#[derive(Clone, Debug)]
pub struct Pcode {
    program: Arc<Program>,
    file: FileId,
    conventions: Conventions,
    table: OprTable,
}

/// One instruction. It displays as `lod 1 3`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instruction {
    /// Counts from 0.
    pub address: u32,
    /// Such as `lod`.
    pub mnemonic: &'static str,
    /// The first operand: mostly a difference of levels, or 0.
    pub level: u32,
    /// The second operand. Only that of `lif` is a float.
    pub argument: Number,
    /// What it was generated for. It is empty for the `jmp` and `int` of PL/0's main block.
    pub location: FileRange,
    /// It is the first of a statement, or of the test of a loop.
    pub starts_statement: bool,
}

/// Why a file has no p-code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hindrance {
    /// The file is C.
    NotOffered,
    /// Some of its [diagnostics](Analysis::diagnostics) are errors.
    Errors,
    /// It needs a function `main`, and has none.
    NoMain,
    /// It calls a function that the settings declare, and the machine lacks.
    #[non_exhaustive]
    UnknownBuiltin {
        /// The function.
        name: String,
        /// The first call.
        location: FileRange,
    },
    /// It is a listing, and a line of it is wrong.
    #[non_exhaustive]
    Malformed {
        /// What is wrong.
        message: String,
        /// The word or the line.
        location: FileRange,
    },
}

impl Analysis {
    /// Compiles a file of any language but C, or says why not with [`Error::CannotCompile`].
    ///
    /// ```
    /// use sema_ide::{AnalysisHost, Language, OprTable, RunOptions, Settings};
    ///
    /// let mut host = AnalysisHost::new();
    /// let file = host.open("a.pl0", "var x; begin ? x; ! x * x end.", Settings::new(Language::Pl0))?;
    /// let pcode = host.analysis().pcode(file, OprTable::Default)?;
    /// assert_eq!(pcode.instructions().nth(1).unwrap().to_string(), "int 0 4");
    ///
    /// let mut output = Vec::new();
    /// let error = pcode.run("12".as_bytes(), &mut output, &RunOptions::default())?;
    /// assert_eq!((error, &output[..]), (None, &b"144\n"[..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pcode(&self, file: FileId, table: OprTable) -> Result<Pcode> {
        let compiled = self.ask(file, |source| {
            let Dialect { conventions, .. } = source.dialect();
            Ok(Pcode { program: Arc::new(compile(source)?), file, conventions, table })
        });
        compiled?.map_err(Error::CannotCompile)
    }
}

pub(crate) fn compile(source: Source<'_>) -> std::result::Result<Program, Hindrance> {
    if !source.dialect().has.pcode {
        return Err(Hindrance::NotOffered);
    }
    if diagnostics::all(source, 1).iter().any(|it| it.severity == Severity::Error) {
        return Err(Hindrance::Errors);
    }
    source.analyse_with_ranges();
    sema_pcode::generate(source.db, source.file).map_err(|error| match error {
        GenerateError::Invalid => Hindrance::Errors,
        GenerateError::NoMain => Hindrance::NoMain,
        GenerateError::UnknownBuiltin { name, call } => {
            Hindrance::UnknownBuiltin { name: name.into(), location: source.at(call) }
        }
    })
}

impl Pcode {
    /// In the order of their addresses.
    pub fn instructions(&self) -> impl ExactSizeIterator<Item = Instruction> {
        (0..self.program.code.len()).map(|address| self.instruction(address))
    }

    /// Whether the tests of its course expect a last line with the result of `main`, as those of SysY do.
    pub fn has_result_line(&self) -> bool {
        self.conventions.result_line
    }

    fn instruction(&self, address: usize) -> Instruction {
        let sema_pcode::Instruction { op, level, argument } = self.program.code[address];
        let (mnemonic, operation) = op.spelling(self.table);
        Instruction {
            address: address as u32,
            mnemonic,
            level,
            argument: Number::in_cell(operation.unwrap_or(argument), op == Op::FloatLiteral),
            location: FileRange { file: self.file, range: self.program.origins[address] },
            starts_statement: self.program.statements.binary_search(&address).is_ok(),
        }
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.mnemonic, self.level, self.argument)
    }
}

impl fmt::Display for Hindrance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Hindrance::NotOffered => f.write_str(
                "p-code and running are not offered for C, only for the teaching languages",
            ),
            Hindrance::Malformed { message, .. } => f.write_str(message),
            Hindrance::Errors => f.write_str("the program has errors"),
            Hindrance::NoMain => f.write_str("there is no function `main` to start from"),
            Hindrance::UnknownBuiltin { name, .. } => write!(
                f,
                "the machine has no code for `{name}` as the `builtins` setting declares it"
            ),
        }
    }
}
