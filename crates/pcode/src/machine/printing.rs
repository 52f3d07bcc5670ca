//! C99 7.19.6.1: numbers as `printf` writes them. A NaN has no sign, since that depends on the processor.

use super::effects::float;
use crate::instruction::PRINT_FLAGS;

/// A listing could ask for any width.
const WIDEST: i32 = 1_000;

/// One conversion, such as `%-8.2f`.
pub(super) struct Format {
    flags: u32,
    width: usize,
    precision: Option<usize>,
    letter: u8,
}

impl Format {
    /// A negative `precision` is none.
    pub(super) fn new(flags: u32, width: i32, precision: i32, letter: u8) -> Format {
        Format {
            flags,
            width: width.clamp(0, WIDEST) as usize,
            precision: precision.min(WIDEST).try_into().ok(),
            letter,
        }
    }

    fn has(&self, flag: u8) -> bool {
        PRINT_FLAGS.iter().position(|&it| it == flag).is_some_and(|bit| self.flags >> bit & 1 != 0)
    }

    pub(super) fn apply(&self, cell: i32) -> Vec<u8> {
        let (text, may_pad_with_zeros) = match self.letter {
            b'c' => return self.padded("", &[cell as u8], false),
            b'f' | b'e' | b'g' | b'a' => (self.floating(float(cell)), float(cell).is_finite()),
            _ => (self.integer(cell), self.precision.is_none()),
        };
        let is_signed = !b"uoxX".contains(&self.letter);
        let (sign, digits) = match text.strip_prefix('-') {
            Some(digits) => ("-", digits),
            None if is_signed && self.has(b'+') => ("+", &*text),
            None => (if is_signed && self.has(b' ') { " " } else { "" }, &*text),
        };
        let (radix, digits) = digits.split_at(if digits.starts_with("0x") { 2 } else { 0 });
        self.padded(
            &[sign, radix].concat(),
            digits.as_bytes(),
            may_pad_with_zeros && self.has(b'0'),
        )
    }

    fn padded(&self, prefix: &str, digits: &[u8], with_zeros: bool) -> Vec<u8> {
        let (prefix, lacking) =
            (prefix.as_bytes(), self.width.saturating_sub(prefix.len() + digits.len()));
        match (self.has(b'-'), with_zeros) {
            (true, _) => [prefix, digits, &vec![b' '; lacking]].concat(),
            (false, true) => [prefix, &vec![b'0'; lacking], digits].concat(),
            (false, false) => [&vec![b' '; lacking], prefix, digits].concat(),
        }
    }

    fn integer(&self, value: i32) -> String {
        let least = self.precision.unwrap_or(1);
        match self.letter {
            _ if value == 0 && least == 0 => String::new(),
            b'u' => format!("{:0least$}", value as u32),
            b'o' => format!("{value:0least$o}"),
            b'x' => format!("{value:0least$x}"),
            b'X' => format!("{value:0least$X}"),
            _ => format!("{}{:0least$}", if value < 0 { "-" } else { "" }, value.unsigned_abs()),
        }
    }

    fn floating(&self, value: f32) -> String {
        let precision = self.precision.unwrap_or(6);
        let scientific = |decimals: usize| {
            let text = format!("{value:.decimals$e}");
            let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
            (mantissa.to_owned(), exponent.parse::<i32>().unwrap_or(0))
        };
        let without_zeros = |text: String| {
            if text.contains('.') {
                text.trim_end_matches('0').trim_end_matches('.').to_owned()
            } else {
                text
            }
        };
        match self.letter {
            _ if !value.is_finite() => hexadecimal(value),
            b'a' => hexadecimal(value),
            b'f' => format!("{value:.precision$}"),
            b'e' => {
                let (mantissa, exponent) = scientific(precision);
                format!("{mantissa}e{exponent:+03}")
            }
            _ => match scientific(precision.max(1) - 1) {
                (_, exponent) if (-4..precision.max(1) as i32).contains(&exponent) => {
                    without_zeros(format!(
                        "{value:.*}",
                        (precision.max(1) as i32 - 1 - exponent) as usize
                    ))
                }
                (mantissa, exponent) => format!("{}e{exponent:+03}", without_zeros(mantissa)),
            },
        }
    }
}

/// As `%a`, which gets the number as a `double`.
pub(super) fn hexadecimal(value: f32) -> String {
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    let (sign, bits) =
        (if value.is_sign_negative() { "-" } else { "" }, f64::from(value.abs()).to_bits());
    if value.is_nan() {
        return "nan".to_owned();
    } else if value.is_infinite() || bits == 0 {
        return format!("{sign}{}", if bits == 0 { "0x0p+0" } else { "inf" });
    }
    let fraction = format!(".{:013x}", bits & ((1 << FRACTION_BITS) - 1));
    let exponent = (bits >> FRACTION_BITS) as i32 - (f64::MAX_EXP - 1);
    format!("{sign}0x1{}p{exponent:+}", fraction.trim_end_matches('0').trim_end_matches('.'))
}
