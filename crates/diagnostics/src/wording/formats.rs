//! Messages about `printf`, `scanf` and their kin.

use sema_hir::format::{Conversion, conversions};
use sema_hir::{Expected, Expr, ExprId, FloatKind, FormatSlip, IntKind, Type};
use sema_target::FormatStyle;

use super::written::Edit;
use super::{Context, Draft, excerpt};
use crate::{Code, TextRange, TextSize};

/// One conversion of one call.
struct Site<'a> {
    format: ExprId,
    style: FormatStyle,
    conversion: Conversion<'a>,
    /// Such as `%5d`.
    text: String,
}

impl Context<'_> {
    pub(super) fn format_slip(
        &self,
        call: ExprId,
        format: ExprId,
        slip: FormatSlip,
    ) -> Option<Draft> {
        let style = sema_hir::infer(self.db, self.chunk).callee(call).format()?.style;
        let site = |index: u32| {
            let bytes = self.body.format_text(format)?;
            let conversion = conversions(bytes, style)?.into_iter().nth(index as usize)?;
            let text = String::from_utf8_lossy(&bytes[conversion.range.clone()]);
            let text =
                excerpt(&text.replace('\n', "\\n").replace('\r', "\\r").replace('\t', "\\t"));
            Some(Site { format, style, conversion, text })
        };
        let draft = |at: ExprId, message: String| {
            Draft::new(Code::FormatMismatch, self.map.exprs[at], message)
        };
        Some(match slip {
            FormatSlip::NotLiteral if style == FormatStyle::Scanf => return None,
            FormatSlip::NotLiteral => {
                let name = self.quote(format);
                let draft = Draft::new(Code::FormatNotLiteral, self.map.exprs[format], format!("`{name}` is used as a format, so any `%` in it takes an argument that is not there"))
                    .help(format!("write `\"%s\", {name}`"));
                self.fix(
                    draft,
                    "Print it with `%s`",
                    [Edit::Before(self.map.exprs[format], "\"%s\", ".into())],
                )
            }
            FormatSlip::UnknownLetter { conversion } => {
                draft(format, format!("`{}` is no conversion", site(conversion)?.text))
                    .help("a percent sign itself is written `%%`")
            }
            FormatSlip::MissingArgument { conversion } => draft(
                format,
                format!(
                    "there is no argument for `{}`, which is conversion {} of the format",
                    site(conversion)?.text,
                    conversion + 1
                ),
            )
            .help("give one argument for each conversion"),
            FormatSlip::ExtraArgument(argument) => draft(
                argument,
                format!("the format has no conversion for `{}`", self.quote(argument)),
            )
            .help("add one, or remove the argument"),
            FormatSlip::Mismatch { conversion, argument, expected } => {
                self.mismatch(&site(conversion)?, argument, expected)
            }
            FormatSlip::Unbounded { conversion, argument, room } => {
                let (site, name) = (site(conversion)?, self.quote(argument));
                let rest =
                    site.text.trim_start_matches(|it: char| it == '%' || it.is_ascii_digit());
                let bounded = format!("%{}{rest}", room.saturating_sub(1));
                let message = format!(
                    "`{}` can store more than the {room} characters that `{name}` has room for",
                    site.text
                );
                let draft = Draft::new(Code::BufferOverflow, self.map.exprs[argument], message)
                    .help(format!("write `{bounded}`, which leaves room for the closing zero"));
                self.with_declaration(self.rewritten(draft, &site, bounded), argument)
            }
        })
    }

    fn mismatch(&self, site: &Site<'_>, argument: ExprId, expected: Expected) -> Draft {
        let (name, found, is_scanf) =
            (self.quote(argument), self.ty(argument), site.style == FormatStyle::Scanf);
        let (range, text) = (self.map.exprs[argument], &site.text);
        let is_place = matches!(
            self.body.exprs[argument],
            Expr::Name(_) | Expr::Index { .. } | Expr::Member { .. }
        );
        if is_scanf && found.is_arithmetic() && is_place {
            let draft = Draft::new(
                Code::FormatMismatch,
                range,
                format!("`{text}` needs the address to store at: write `&{name}`"),
            )
            .label(format!("this passes the value of `{name}`"));
            return self.fix(draft, format!("Write `&{name}`"), [Edit::Before(range, "&".into())]);
        }
        let wanted = match (expected, is_scanf) {
            (Expected::Number(ty), true) => format!("stores {}", with_article(ty)),
            (Expected::Number(ty), false) => format!("prints {}", with_article(ty)),
            (Expected::Text, true) => "stores a string".to_owned(),
            (Expected::Text, false) => "prints a string".to_owned(),
            _ => "takes a pointer".to_owned(),
        };
        let (verb, subject) = match found.pointee().filter(|_| is_scanf) {
            Some(pointee) => ("points to", pointee),
            None => ("is", found),
        };
        let draft = Draft::new(
            Code::FormatMismatch,
            range,
            format!("`{text}` {wanted}, but `{name}` {verb} {}", with_article(subject)),
        );
        if !is_scanf
            && let Expr::Unary { op: sema_hir::UnaryOp::Address, operand } =
                self.body.exprs[argument]
            && matches!(expected, Expected::Number(_))
        {
            let meant = self.quote(operand);
            return self.fix(
                draft.help(format!("printing needs no `&`: write `{meant}`")),
                "Remove the `&`",
                [Edit::Replace(TextRange::at(range.start(), 1.into()), String::new())],
            );
        }
        let is_its_value =
            site.conversion.stars == 0 && (verb == "points to" || !is_scanf || found.is_array());
        let Some(letters) =
            letters_for(subject, &site.conversion, is_scanf).filter(|_| is_its_value)
        else {
            return draft;
        };
        let letter = text.find('[').unwrap_or(text.len().saturating_sub(1));
        let kept = letter.saturating_sub(site.conversion.length.len());
        let meant = format!("{}{letters}", text.get(..kept).unwrap_or("%"));
        self.rewritten(draft.help(format!("write `{meant}` for it")), site, meant)
    }

    /// With a fix that puts `meant` for the conversion, if the format is one plain literal.
    fn rewritten(&self, draft: Draft, site: &Site<'_>, meant: String) -> Draft {
        let (range, bytes) =
            (self.map.exprs[site.format], self.body.format_text(site.format).unwrap_or_default());
        let earlier = bytes[..site.conversion.range.start].iter().filter(|&&it| it == b'%').count();
        let literal = &self.chunk.code(self.db)[range];
        let start = literal
            .match_indices('%')
            .nth(earlier)
            .map(|(at, _)| at)
            .filter(|&at| literal[at..].starts_with(&site.text));
        let is_written = !self.body.expr_styles[site.format].is_expanded()
            && literal.matches('"').count() - literal.matches("\\\"").count() == 2;
        let Some(start) = start.filter(|_| is_written) else { return draft };
        let mut draft = self.fix(draft, format!("Write `{meant}`"), [Edit::Replace(range, meant)]);
        draft.remedies.retain_mut(|remedy| {
            let whole = remedy.edits[0].0;
            remedy.edits[0].0 = TextRange::at(
                whole.start() + TextSize::new(start as u32),
                TextSize::of(&site.text),
            );
            whole.len() == range.len()
        });
        draft
    }
}

fn with_article(ty: Type) -> String {
    let name = ty.to_string();
    format!(
        "{} `{name}`",
        if name.starts_with(['a', 'e', 'i', 'o']) || name.starts_with("un") { "an" } else { "a" }
    )
}

/// The length and the letter that fit `ty`.
fn letters_for(ty: Type, old: &Conversion<'_>, is_scanf: bool) -> Option<String> {
    let target = ty.pointee().or(ty.is_array().then(|| ty.base()));
    let is_byte =
        |ty: Type| ty.as_integer().is_some_and(|kind| kind.size() == 1 && kind != IntKind::Bool);
    if let Some(target) = target {
        return Some(
            if is_byte(target) { "s" } else { Some("p").filter(|_| !is_scanf)? }.to_owned(),
        );
    }
    let old_letter = char::from(old.letter);
    if let Some(kind) = ty.as_floating() {
        let length = match kind {
            FloatKind::LongDouble => "L",
            FloatKind::Double if is_scanf => "l",
            _ => "",
        };
        return Some(format!(
            "{length}{}",
            if "eEgGaA".contains(old_letter) { old_letter } else { 'f' }
        ));
    }
    let kind = ty.as_integer()?;
    let length = match kind {
        _ if old_letter == 's' && is_byte(ty) => return Some("c".to_owned()),
        _ if ty.typedef_name().is_some_and(|name| name.ends_with("size_t")) => "z",
        IntKind::Long32 | IntKind::UnsignedLong32 | IntKind::Long64 | IntKind::UnsignedLong64 => {
            "l"
        }
        IntKind::LongLong | IntKind::UnsignedLongLong => "ll",
        _ if kind.size() > 4 || is_scanf && kind == IntKind::Bool => return None,
        _ if is_scanf && kind.size() < 4 => {
            if kind.size() == 1 {
                "hh"
            } else {
                "h"
            }
        }
        _ => "",
    };
    let usual = if kind.is_signed() || kind.size() < 4 && !is_scanf { 'd' } else { 'u' };
    Some(format!("{length}{}", if "xXo".contains(old_letter) { old_letter } else { usual }))
}
