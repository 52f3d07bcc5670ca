//! The arguments of `printf`, `scanf` and their kin, against the format.

use sema_target::{FormatStyle, Rank};

use super::{Finder, Slip};
use crate::format::{Conversion, conversions};
use crate::{
    Expr, ExprId, FloatKind, FormatArguments, IntKind, List, Note, Qualifiers, Type, TypeKind,
    UnaryOp,
};

const MOST_PER_CALL: usize = 16;

/// A `conversion` is an index into those of the format.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FormatSlip {
    /// Text from elsewhere is the format, and no values follow.
    NotLiteral,
    UnknownLetter {
        conversion: u32,
    },
    MissingArgument {
        conversion: u32,
    },
    ExtraArgument(ExprId),
    Mismatch {
        conversion: u32,
        argument: ExprId,
        expected: Expected,
    },
    /// A `%s` of `scanf` can store more than the `room` of its array.
    Unbounded {
        conversion: u32,
        argument: ExprId,
        room: u64,
    },
}

/// What a conversion prints. `scanf` needs the address of such a thing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expected {
    Number(Type),
    Text,
    Pointer,
    Unchecked,
}

impl Finder<'_> {
    pub(super) fn format(&mut self, call: ExprId, arguments: List<Expr>, places: FormatArguments) {
        let Some(format) = self.body.list(arguments).nth(places.format.into()) else { return };
        if places.first_value <= places.format
            || self.body.expr_styles[call].has(crate::Style::FROM_SYSTEM)
        {
            return;
        }
        let values = Vec::from_iter(self.body.list(arguments).skip(places.first_value.into()));
        let slips = match self.body.format_text(format) {
            Some(text) => conversions(text, places.style).map_or_else(Vec::new, |conversions| {
                // What `sscanf` reads is no longer than its own string.
                let reads_stream = self
                    .body
                    .list(arguments)
                    .take(places.format.into())
                    .all(|it| self.ty(it).pointee().is_some_and(Type::is_record));
                self.mismatches(&conversions, &values, places.style, reads_stream)
            }),
            None if values.is_empty() && self.may_be_any_text(format) => {
                vec![FormatSlip::NotLiteral]
            }
            None => Vec::new(),
        };
        slips
            .into_iter()
            .take(MOST_PER_CALL)
            .for_each(|slip| self.report(Slip::Format { call, format, slip }));
    }

    /// A call, such as one that translates a literal, is taken to give a format.
    fn may_be_any_text(&self, format: ExprId) -> bool {
        let ty = self.ty(format);
        let is_constant = ty.base().qualifiers().contains(Qualifiers::CONST);
        !is_constant
            && !ty.is_unknown()
            && matches!(
                self.body.exprs[format],
                Expr::Name(_)
                    | Expr::Index { .. }
                    | Expr::Member { .. }
                    | Expr::Unary { op: UnaryOp::Dereference, .. }
            )
    }

    fn mismatches(
        &self,
        conversions: &[Conversion<'_>],
        values: &[ExprId],
        style: FormatStyle,
        reads_stream: bool,
    ) -> Vec<FormatSlip> {
        let (mut slips, mut values) = (Vec::new(), values.iter().copied());
        for (written, conversion) in conversions.iter().zip(0..) {
            let Some(expected) = self.expected(written, style) else {
                slips.push(FormatSlip::UnknownLetter { conversion });
                return slips;
            };
            let stars = std::iter::repeat_n(Expected::Number(Type::INT), written.stars);
            for expected in stars.chain(written.takes_value.then_some(expected)) {
                let Some(argument) = values.next() else {
                    slips.push(FormatSlip::MissingArgument { conversion });
                    return slips;
                };
                if !self.fits(argument, expected, style) {
                    slips.push(FormatSlip::Mismatch { conversion, argument, expected });
                } else if style == FormatStyle::Scanf
                    && b"s[".contains(&written.letter)
                    && let TypeKind::Array { length: Some(room), .. } = self.ty(argument).kind()
                    && written.width.map_or(reads_stream, |width| width >= room)
                {
                    slips.push(FormatSlip::Unbounded { conversion, argument, room });
                }
            }
        }
        slips.extend(values.next().map(FormatSlip::ExtraArgument));
        slips
    }

    fn expected(&self, conversion: &Conversion<'_>, style: FormatStyle) -> Option<Expected> {
        let is_scanf = style == FormatStyle::Scanf;
        let character = Type::integer(IntKind::plain_char(self.target));
        let rank = match conversion.length {
            b"hh" if is_scanf => Rank::Char,
            b"h" if is_scanf => Rank::Short,
            b"l" => Rank::Long,
            b"ll" | b"q" | b"L" | b"I64" | b"j" => Rank::LongLong,
            b"z" | b"Z" | b"t" | b"I" => self.target.size_rank,
            _ => Rank::Int,
        };
        let floating = match conversion.length {
            b"L" => FloatKind::LongDouble,
            b"" if is_scanf => FloatKind::Float,
            _ => FloatKind::Double,
        };
        Some(Expected::Number(match conversion.letter {
            b'd' | b'i' => Type::integer(IntKind::of(rank.signed(), self.target)),
            b'u' | b'o' | b'x' | b'X' | b'b' | b'B' => {
                Type::integer(IntKind::of(rank.unsigned(), self.target))
            }
            b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G' => {
                Type::floating(floating, false)
            }
            b'c' | b's' | b'[' if !conversion.length.is_empty() => {
                return Some(Expected::Unchecked);
            }
            b'c' if is_scanf => character,
            b'c' => Type::INT,
            b's' => return Some(Expected::Text),
            b'[' if is_scanf => return Some(Expected::Text),
            b'p' => return Some(Expected::Pointer),
            b'n' | b'm' | b'C' | b'S' => return Some(Expected::Unchecked),
            _ => return None,
        }))
    }

    /// Types of one size and kind are passed alike, so only a difference in those counts.
    fn fits(&self, argument: ExprId, expected: Expected, style: FormatStyle) -> bool {
        let passed = self.inference.conversion(argument).unwrap_or(self.ty(argument));
        let pointee = passed.pointee().map(Type::innermost_element);
        let size = |ty: Type| ty.as_integer().map(IntKind::size);
        let found = match (style, expected) {
            (_, Expected::Unchecked) => return true,
            (FormatStyle::Scanf, _) | (_, Expected::Text) => pointee,
            _ => Some(passed),
        };
        let is_bit_field = matches!(self.inference.note(argument), Some(Note::BitField(_)));
        passed.is_unknown()
            || found.is_some_and(|found| match expected {
                _ if found.is_void() => true,
                Expected::Number(ty) if is_bit_field && found == passed => ty.is_integer(),
                Expected::Number(ty) => {
                    size(found) == size(ty) && found.as_floating() == ty.as_floating()
                }
                Expected::Text => size(found) == Some(1),
                _ => found.is_scalar() && !found.is_arithmetic(),
            })
    }
}
