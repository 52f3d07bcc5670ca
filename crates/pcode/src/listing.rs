//! From the text that `sema pcode` prints, or that a student's compiler does, back to a program.

use sema_syntax::{TextRange, TextSize};

use crate::instruction::{PRINT_FLAGS, PRINT_LETTERS};
use crate::{Instruction, Op, OprTable, Program, Service};

#[derive(Debug, PartialEq, Eq)]
pub struct ListingError {
    pub flaw: Flaw,
    pub range: TextRange,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Flaw {
    Empty,
    /// The line is not an address, a mnemonic and two operands.
    Shape,
    Address {
        expected: usize,
    },
    Mnemonic,
    Number,
    /// Of `opr`, `fop`, `sys` or `prf`.
    Operation,
    /// The instruction takes none but 0.
    Level,
    /// It is a count.
    Negative,
    /// It leads outside the code, which has this `length`.
    Target {
        length: usize,
    },
}

type Result<T> = std::result::Result<T, ListingError>;

#[derive(Clone, Copy)]
struct Word<'t> {
    text: &'t str,
    range: TextRange,
}

/// The addresses are optional, `;` starts a comment, and case does not count.
pub fn read_listing(text: &str, table: OprTable) -> Result<Program> {
    let mut program = Program { is_foreign: true, has_set_globals: true, ..Program::default() };
    for line in text.trim_start_matches('\u{FEFF}').split(['\n', '\r']) {
        let code = line.split(';').next().unwrap_or(line);
        let words = code
            .split(|it: char| it.is_whitespace() || matches!(it, ',' | ':' | '\x1A'))
            .filter(|word| !word.is_empty());
        let words = Vec::from_iter(words.map(|word| Word::within(text, word)));
        if let Some((first, last)) = words.first().zip(words.last()) {
            let range = first.range.cover(last.range);
            program.code.push(instruction(&words, program.code.len(), range, table)?);
            program.origins.push(range);
        }
    }
    let length = program.code.len();
    let is_astray = |it: &Instruction| {
        it.op.jumps() && usize::try_from(it.argument).map_or(true, |to| to >= length)
    };
    match program.code.iter().position(is_astray) {
        Some(address) => {
            Err(ListingError { flaw: Flaw::Target { length }, range: program.origins[address] })
        }
        None if length == 0 => Err(ListingError { flaw: Flaw::Empty, range: TextRange::default() }),
        None => Ok(Program {
            float_result: ends_with_result(&program.code).then_some(false),
            ..program
        }),
    }
}

fn instruction(
    words: &[Word<'_>],
    expected: usize,
    range: TextRange,
    table: OprTable,
) -> Result<Instruction> {
    let [mnemonic, level, argument] = match *words {
        [address, _, _, _] if address.text.parse() != Ok(expected) => {
            return address.fail(Flaw::Address { expected });
        }
        [_, mnemonic, level, argument] => [mnemonic, level, argument],
        [mnemonic, level, argument] if mnemonic.text.parse::<u64>().is_err() => {
            [mnemonic, level, argument]
        }
        _ => return Err(ListingError { flaw: Flaw::Shape, range }),
    };
    let mut same_named = Op::ALL
        .iter()
        .filter(|op| op.spelling(table).0.eq_ignore_ascii_case(mnemonic.text))
        .peekable();
    let number = match same_named.peek() {
        None => return mnemonic.fail(Flaw::Mnemonic),
        Some(Op::FloatLiteral) => argument.number::<f32>()?.to_bits() as i32,
        Some(_) => argument.number()?,
    };
    let Some(&op) = same_named.find(|op| op.spelling(table).1.is_none_or(|it| it == number)) else {
        return argument.fail(Flaw::Operation);
    };
    let levels = level.number::<i32>()?;
    let takes_level = matches!(
        op,
        Op::Load | Op::Store | Op::Call | Op::LoadAddress | Op::Enter | Op::Copy | Op::Print
    );
    let may_be_negative = matches!(
        op,
        Op::Literal | Op::FloatLiteral | Op::Load | Op::Store | Op::LoadAddress | Op::Reserve
    );
    match op {
        _ if levels < 0 => level.fail(Flaw::Negative),
        _ if levels > 0 && !takes_level => level.fail(Flaw::Level),
        _ if number < 0 && !may_be_negative && !op.jumps() => argument.fail(Flaw::Negative),
        Op::Service if Service::numbered(number).is_none() => argument.fail(Flaw::Operation),
        Op::StoreIndirect if number > 1 => argument.fail(Flaw::Operation),
        Op::Print if levels >> PRINT_FLAGS.len() != 0 => level.fail(Flaw::Operation),
        Op::Print if !PRINT_LETTERS.iter().any(|&it| i32::from(it) == number) => {
            argument.fail(Flaw::Operation)
        }
        _ => Ok(Instruction { op, level: levels as u32, argument: number }),
    }
}

/// Whether the last thing that it does is to call a function with a result, as the code of `int main` does.
fn ends_with_result(code: &[Instruction]) -> bool {
    let [.., Instruction { op: Op::Call, argument, .. }, Instruction { op: Op::Return, .. }] =
        *code
    else {
        return false;
    };
    let mut ops = code[argument as usize..].iter().map(|it| it.op);
    ops.find(|op| matches!(op, Op::Return | Op::ReturnValue)) == Some(Op::ReturnValue)
}

impl<'t> Word<'t> {
    fn within(listing: &str, text: &'t str) -> Word<'t> {
        let start = TextSize::new((text.as_ptr().addr() - listing.as_ptr().addr()) as u32);
        Word { text, range: TextRange::at(start, TextSize::of(text)) }
    }

    fn number<T: std::str::FromStr>(self) -> Result<T> {
        self.text.parse().or_else(|_| self.fail(Flaw::Number))
    }

    fn fail<T>(self, flaw: Flaw) -> Result<T> {
        Err(ListingError { flaw, range: self.range })
    }
}
