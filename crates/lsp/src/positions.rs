//! Lines and columns of many offsets in one text, found in one pass over it.

use sema_ide::{ColumnUnit, Position, TextRange, TextSize};

use crate::convert::width;

/// Moves forward through a text.
pub(crate) struct Walker<'a> {
    text: &'a str,
    unit: ColumnUnit,
    offset: usize,
    position: Position,
}

impl<'a> Walker<'a> {
    pub(crate) fn new(text: &'a str, unit: ColumnUnit) -> Walker<'a> {
        Walker { text, unit, offset: 0, position: Position::default() }
    }

    pub(crate) fn advance_to(&mut self, offset: TextSize) -> Position {
        self.advance_by_lines(offset, |_, _| {});
        self.position
    }

    /// Gives `visit` the start and the width of what is passed on each line.
    pub(crate) fn advance_by_lines(
        &mut self,
        offset: TextSize,
        mut visit: impl FnMut(Position, u32),
    ) {
        let end = self.text.floor_char_boundary(offset.into());
        while self.offset < end {
            let rest = &self.text[self.offset..end];
            let line =
                &rest[..memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len())];
            let width = width(line, self.unit);
            visit(self.position, width);
            self.position.column += width;
            self.offset += line.len();
            // An offset inside a CRLF counts as before it.
            let line_break = if self.text[self.offset..].starts_with("\r\n") { 2 } else { 1 };
            if self.offset + line_break > end {
                break;
            }
            self.offset += line_break;
            self.position = Position { line: self.position.line + 1, column: 0 };
        }
    }
}

/// The start and the end of each of `ranges`, which may come in any order.
pub(crate) fn of_ranges(
    text: &str,
    unit: ColumnUnit,
    ranges: impl Iterator<Item = TextRange>,
) -> Vec<[Position; 2]> {
    let mut offsets: Vec<(TextSize, usize)> =
        ranges.flat_map(|range| [range.start(), range.end()]).zip(0..).collect();
    offsets.sort_unstable();
    let mut positions = vec![[Position::default(); 2]; offsets.len() / 2];
    let mut walker = Walker::new(text, unit);
    for (offset, index) in offsets {
        positions[index / 2][index % 2] = walker.advance_to(offset);
    }
    positions
}

/// Where `position` is in the file, if it counts from `start`.
pub(crate) fn counted_from(start: Position, position: Position) -> Position {
    let carried = if position.line == 0 { start.column } else { 0 };
    Position { line: start.line + position.line, column: carried + position.column }
}
