//! The values of the numbers of a teaching dialect.

use crate::c::literal as c;
use crate::{Feature, Features};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// Saturates at `i64::MAX`.
    Integer(u64),
    Float(f64),
}

const LARGEST: u64 = i64::MAX as u64;

/// Without [`Feature::CNumbers`], a number is digits with at most one point among them, and is decimal
/// even after a leading zero.
#[inline]
pub fn number(text: &str, features: Features) -> Option<Number> {
    if features.contains(Feature::CNumbers) {
        return as_in_c(text);
    }
    let append = |value: u64, byte: u8| {
        Some(value.saturating_mul(10).saturating_add(char::from(byte).to_digit(10)?.into()))
    };
    if let Some(value) = text.bytes().try_fold(0, append) {
        return Some(Number::Integer(value.min(LARGEST)));
    }
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    text.parse().ok().filter(|_| is_plain).map(Number::Float)
}

/// No course has suffixes, or binary numbers.
fn as_in_c(text: &str) -> Option<Number> {
    match c::number(text)? {
        c::Number::Integer(it)
            if it.radix != 2 && text.ends_with(|last: char| last.is_digit(it.radix)) =>
        {
            let has_suffix = text.contains(['w', 'W']);
            let value = if it.overflows { LARGEST } else { it.value.min(LARGEST) };
            (!has_suffix).then_some(Number::Integer(value))
        }
        c::Number::Float { value, precision: c::FloatKind::Double, .. }
            if text.ends_with(|last: char| last.is_ascii_digit() || last == '.') =>
        {
            Some(Number::Float(value))
        }
        _ => None,
    }
}
