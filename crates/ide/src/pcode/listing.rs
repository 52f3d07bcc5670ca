//! P-code that another compiler has written.

use std::sync::Arc;

use sema_pcode::{Flaw, ListingError, Violation, read_listing};

use crate::{Analysis, Error, FileId, FileRange, Hindrance, OprTable, Pcode, Result};

impl Analysis {
    /// Reads the text of `file` as a listing, whatever its language is set to. Its lines are what an
    /// [`Instruction`](crate::Instruction) displays as, perhaps after its address.
    ///
    /// Each step of its run is checked, so no listing can harm the machine.
    pub fn listing(&self, file: FileId, table: OprTable) -> Result<Pcode> {
        let (text, conventions) =
            (self.text(file)?, self.ask(file, |source| source.dialect().conventions)?);
        let program = read_listing(&text, table).map_err(|ListingError { flaw, range }| {
            let message = describe_flaw(&flaw, &text[range].chars().take(40).collect::<String>());
            Error::CannotCompile(Hindrance::Malformed {
                message,
                location: FileRange { file, range },
            })
        })?;
        Ok(Pcode { program: Arc::new(program), file, conventions, table })
    }
}

fn describe_flaw(flaw: &Flaw, text: &str) -> String {
    match flaw {
        Flaw::Empty => "the listing has no instructions".into(),
        Flaw::Shape => {
            "expected an instruction with two operands, as in `lod 0 3` or `7 lod 0 3`".into()
        }
        Flaw::Address { expected } => format!(
            "expected the address {expected}, found `{text}`; addresses count from 0, without gaps"
        ),
        Flaw::Mnemonic => format!("`{text}` is no instruction of the machine"),
        Flaw::Number => format!("expected a 32-bit number, found `{text}`"),
        Flaw::Operation => format!("this instruction has no operation {text}"),
        Flaw::Level => format!("the first operand of this instruction must be 0, not {text}"),
        Flaw::Negative => "this operand cannot be negative".into(),
        Flaw::Target { length } => {
            format!("this leads outside the code, whose addresses are 0 to {}", length - 1)
        }
    }
}

pub(super) fn describe_violation(violation: Violation) -> String {
    match violation {
        Violation::RunsPastEnd => "the run would go on past the last instruction; the outermost block ends with `opr 0 0`".into(),
        Violation::Unreserved => "this would overwrite the links of its frame; a procedure starts with an `int` of 3 cells or more".into(),
        Violation::FrameTooSmall => "this leaves the frame too small for its 3 links and its arguments".into(),
        Violation::LateEnter => "`ent` must be the first instruction after a `cal`, apart from jumps".into(),
        Violation::TooFewOperands { needed, found } => format!("this takes {needed} of the frame's cells, which has {found} above its links"),
        Violation::TooManyLevels { found } => format!("the level is too high: the outermost frame is at level difference {found}"),
        Violation::OutsideStack { cell } => format!("this reaches cell {cell}, which is not in use"),
        Violation::OverwritesLink { cell } => format!("this would overwrite cell {cell}, which is a link of a frame; variables start at offset 3"),
        Violation::NoCaller => "the outermost block has no caller to take a result; it ends with `opr 0 0`".into(),
    }
}
