//! C99 7.19.6: the conversions in a format of `printf` or `scanf`.

use std::ops::Range;

use sema_target::FormatStyle;

use crate::Type;

/// Such as `%-8.2lf`.
#[derive(Clone, Debug, PartialEq)]
pub struct Conversion<'a> {
    /// In the format.
    pub range: Range<usize>,
    /// Such as `-`.
    pub flags: &'a [u8],
    /// How many `int`s it takes for a `*`, before its own value.
    pub stars: usize,
    pub width: Option<u64>,
    /// 0 where it has no digits.
    pub precision: Option<u64>,
    /// Such as `l`.
    pub length: &'a [u8],
    /// 0 if the format ends before it.
    pub letter: u8,
    pub takes_value: bool,
}

impl Conversion<'_> {
    /// The type that it prints on the stack machine. None if the machine lacks it.
    pub fn machine_type(&self) -> Option<Type> {
        const WIDEST: Option<u64> = Some(1_000);
        let is_plain = self.stars == 0
            && self.width.max(self.precision) <= WIDEST
            && !self.flags.contains(&b'#');
        match (self.letter, self.length) {
            (b'd' | b'i' | b'u' | b'o' | b'x' | b'X' | b'c', b"") if is_plain => Some(Type::INT),
            (b'f' | b'e' | b'g', b"" | b"l") if is_plain => Some(Type::FLOAT),
            (b'a', b"" | b"l") if is_plain && self.precision.is_none() => Some(Type::FLOAT),
            _ => None,
        }
    }
}

const LENGTHS: [&[u8]; 14] =
    [b"hh", b"h", b"ll", b"l", b"j", b"z", b"t", b"L", b"q", b"Z", b"I64", b"I32", b"I", b""];

/// Without `%%`. None if arguments are chosen by number, as in `%2$s`.
pub fn conversions(format: &[u8], style: FormatStyle) -> Option<Vec<Conversion<'_>>> {
    let (mut all, mut cursor) = (Vec::new(), Cursor { format, at: 0 });
    loop {
        cursor.skip(|byte| byte != b'%');
        let start = cursor.at;
        if !cursor.eat(b'%') {
            return Some(all);
        }
        let conversion = cursor.conversion(start, style)?;
        all.extend((conversion.letter != b'%').then_some(conversion));
    }
}

struct Cursor<'a> {
    format: &'a [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    fn conversion(&mut self, start: usize, style: FormatStyle) -> Option<Conversion<'a>> {
        let is_scanf = style == FormatStyle::Scanf;
        let is_skipped = is_scanf && self.eat(b'*');
        self.skip(|byte| !is_scanf && b"-+ #0'".contains(&byte));
        let flags = &self.format[start + 1..self.at];
        let mut stars = usize::from(!is_scanf && self.eat(b'*'));
        let width = self.number();
        let precision = (!is_scanf && self.eat(b'.')).then(|| {
            stars += usize::from(self.eat(b'*'));
            self.number().unwrap_or(0)
        });
        // POSIX's `%ms` allocates.
        if self.eat(b'$') || is_scanf && self.eat(b'm') {
            return None;
        }
        let length = LENGTHS.into_iter().find(|it| self.format[self.at..].starts_with(it))?;
        self.at += length.len();
        let letter = self.format.get(self.at).copied().unwrap_or(0);
        self.eat(letter);
        if is_scanf && letter == b'[' {
            self.eat(b'^');
            self.eat(b']');
            self.skip(|byte| byte != b']');
            self.eat(b']');
        }
        let (range, takes_value) = (start..self.at, !is_skipped && letter != b'm');
        Some(Conversion { range, flags, stars, width, precision, length, letter, takes_value })
    }

    fn number(&mut self) -> Option<u64> {
        let start = self.at;
        self.skip(|byte| byte.is_ascii_digit());
        std::str::from_utf8(&self.format[start..self.at]).ok()?.parse().ok()
    }

    fn eat(&mut self, wanted: u8) -> bool {
        let is_next = self.format.get(self.at) == Some(&wanted);
        self.at += usize::from(is_next);
        is_next
    }

    fn skip(&mut self, is_skipped: impl Fn(u8) -> bool) {
        self.at += self.format[self.at..].iter().take_while(|&&byte| is_skipped(byte)).count();
    }
}
