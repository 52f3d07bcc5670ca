//! The input and output of a running program.

use std::io::{self, BufRead, Write};

use sema_syntax::c::literal::{self, Number};

use super::Fault;
use super::effects::Outcome;

/// Far more than any number needs. It bounds what input without blanks can cost.
const LONGEST_WORD: usize = 64;

pub struct Console<'a> {
    pub input: &'a mut dyn BufRead,
    pub output: &'a mut dyn Write,
}

impl Console<'_> {
    /// A whole word.
    #[inline(never)]
    pub(super) fn read_integer(&mut self) -> Outcome<i32> {
        self.scan(false, |_, _| true, |word| word.parse().ok())
    }

    /// As `scanf` does, which leaves what follows the digits.
    pub(super) fn scan_integer(&mut self) -> Outcome<i32> {
        let goes_on = |word: &[u8], next: u8| {
            next.is_ascii_digit() || word.is_empty() && b"+-".contains(&next)
        };
        self.scan(false, goes_on, |word| word.parse().ok())
    }

    pub(super) fn scan_float(&mut self) -> Outcome<f32> {
        let goes_on = |word: &[u8], next: u8| {
            let exponents = if word.iter().any(|it| b"xX".contains(it)) { b"pP" } else { b"eE" };
            let takes_sign = word.last().is_none_or(|last| exponents.contains(last));
            next.is_ascii_alphanumeric() || next == b'.' || takes_sign && b"+-".contains(&next)
        };
        self.scan(true, goes_on, |word| word.parse().ok().or_else(|| hexadecimal(word)))
    }

    /// -1 at the end.
    pub(super) fn read_byte(&mut self) -> Outcome<i32> {
        let byte = self.peek()?;
        self.input.consume(byte.is_some().into());
        Ok(byte.map_or(-1, i32::from))
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        // Whoever is to answer must first see what was asked.
        self.output.flush()?;
        Ok(self.input.fill_buf()?.first().copied())
    }

    fn scan<T>(
        &mut self,
        wants_float: bool,
        goes_on: impl Fn(&[u8], u8) -> bool,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Outcome<T> {
        self.peek()?;
        let mut word = Vec::new();
        self.take_into(&mut word, goes_on)?;
        if let Some(number) =
            str::from_utf8(&word).ok().filter(|_| word.len() < LONGEST_WORD).and_then(parse)
        {
            return Ok(number);
        }
        self.take_into(&mut word, |_, _| true)?;
        Err(match String::from_utf8_lossy(&word).into_owned() {
            word if word.is_empty() => Fault::EndOfInput { wants_float },
            word => Fault::NotANumber { word, wants_float },
        }
        .into())
    }

    /// Skips the blanks before a word, and ends at the first after it.
    fn take_into(
        &mut self,
        word: &mut Vec<u8>,
        goes_on: impl Fn(&[u8], u8) -> bool,
    ) -> io::Result<()> {
        while let Some(&next) = self.input.fill_buf()?.first().filter(|_| word.len() < LONGEST_WORD)
        {
            match next.is_ascii_whitespace() {
                true if word.is_empty() => {}
                false if goes_on(word, next) => word.push(next),
                _ => break,
            }
            self.input.consume(1);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn write_integer(&mut self, number: i32) -> Outcome<()> {
        Ok(writeln!(self.output, "{number}")?)
    }

    /// As C's `%f`, but for the sign of a NaN, which depends on the processor.
    #[inline(never)]
    pub(super) fn write_float(&mut self, number: f32) -> Outcome<()> {
        Ok(match number.is_nan() {
            true => writeln!(self.output, "nan"),
            false => writeln!(self.output, "{number:.6}"),
        }?)
    }
}

/// Unlike a constant of C, it may have a sign, and needs no exponent.
fn hexadecimal(word: &str) -> Option<f32> {
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
    let constant = [digits, if digits.contains(['p', 'P']) { "" } else { "p0" }].concat();
    let Number::Float { value, .. } = literal::number(&constant)? else { return None };
    Some(if word.starts_with('-') { -value } else { value } as f32)
}
