//! Output with a row for each token or node, of which a file can have a hundred million.
//!
//! `write!`, a derived `Serialize` or a search for each position would take most of its time.

use std::io::Write;

use anyhow::Result;
use sema_ide::{ColumnUnit, FileRange, Position, TextSize};

use crate::input::{Input, Span};
use crate::json;
use crate::streams;

const BUFFER_SIZE: usize = 1 << 16;

/// Standard output.
#[derive(Default)]
pub(crate) struct Dump(Vec<u8>);

impl Dump {
    /// Users' text must be printable by now.
    #[inline]
    pub(crate) fn text(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    pub(crate) fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    pub(crate) fn json_string(&mut self, text: &str) -> &mut Self {
        json::write(&mut self.0, text).expect("a string can be written to memory");
        self
    }

    /// As members of an object.
    pub(crate) fn json_span(&mut self, span: Span) -> &mut Self {
        self.text(r#""line":"#).number(span.line).text(r#","column":"#).number(span.column);
        self.text(r#","end_line":"#).number(span.end_line);
        self.text(r#","end_column":"#).number(span.end_column)
    }

    #[inline]
    pub(crate) fn end_row(&mut self) -> Result<()> {
        if self.0.len() < BUFFER_SIZE { Ok(()) } else { self.flush() }
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        let mut out = streams::stdout_by_line();
        out.write_all(&self.0)?;
        self.0.clear();
        Ok(out.flush()?)
    }
}

/// Gives what [`Input::span_in`] does. It counts on from the last start while the text is plain.
pub(crate) struct Spans<'a> {
    input: &'a Input,
    text: &'a str,
    unit: ColumnUnit,
    last: (TextSize, Position),
}

impl<'a> Spans<'a> {
    /// `text` is that of the input.
    pub(crate) fn new(input: &'a Input, text: &'a str, unit: ColumnUnit) -> Self {
        Spans { input, text, unit, last: (0.into(), Position { line: 0, column: 0 }) }
    }

    #[inline]
    pub(crate) fn of(&mut self, at: FileRange) -> Result<Span> {
        if at.file != self.input.file {
            return self.input.span_in(at, self.unit);
        }
        self.last = (at.range.start(), self.position(at.range.start())?);
        Ok(Span::new(self.last.1, self.position(at.range.end())?))
    }

    #[inline]
    fn position(&self, offset: TextSize) -> Result<Position> {
        const NEAR: usize = 96;
        let (from, start) = self.last;
        let step = |Position { line, column }, byte: &u8| match byte {
            b'\n' => Some(Position { line: line + 1, column: 0 }),
            b'\r' | 0x80.. => None,
            _ => Some(Position { line, column: column + 1 }),
        };
        let between = self.text.as_bytes().get(from.into()..offset.into());
        match between.filter(|it| it.len() <= NEAR).and_then(|it| it.iter().try_fold(start, step)) {
            Some(counted) => Ok(counted),
            None => Ok(self.input.analysis.position(self.input.file, offset, self.unit)?),
        }
    }
}
