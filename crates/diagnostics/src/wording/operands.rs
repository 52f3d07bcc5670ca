//! Messages about operators that do not do what they seem to with their operands.

use sema_hir::{BinaryOp, DeclId, Expr, ExprId, Type, UnaryOp};

use super::written::{Edit, wrap};
use super::{Context, Draft};
use crate::{Code, TextRange};

impl Context<'_> {
    pub(super) fn precedence(&self, outer: ExprId, inner: ExprId) -> Option<Draft> {
        let (whole, part) = (self.map.exprs[outer], self.map.exprs[inner]);
        let is_first = whole.start() == part.start();
        let (symbol, grouped, op) = match self.body.exprs[inner] {
            Expr::Binary { op, left, right } => {
                (op.symbol(), if is_first { right } else { left }, Some(op))
            }
            Expr::Unary { op: UnaryOp::Not, operand } => ("!", operand, None),
            _ => return None,
        };
        let outer_symbol = match self.body.exprs[outer] {
            Expr::Binary { op: outer_op, .. }
                if outer_op.is_comparison() && op.is_some() && is_first =>
            {
                return Some(self.chained_comparison(outer, inner, grouped));
            }
            Expr::Binary { op, .. } => op.symbol(),
            Expr::Assign { .. } => "=",
            _ => "?:",
        };
        let grouped = self.with_parentheses(grouped);
        let meant = if is_first {
            TextRange::new(grouped.start(), whole.end())
        } else {
            TextRange::new(whole.start(), grouped.end())
        };
        let message = format!(
            "`{symbol}` is done before `{outer_symbol}`, so `{}` is worked out first",
            self.quote(inner)
        );
        let draft = Draft::new(Code::Precedence, whole, message).help(format!(
            "write `({})` if that is meant; otherwise put `{}` in parentheses",
            self.quote_range(meant),
            self.quote(inner)
        ));
        let draft = self.fix(draft, format!("Do `{outer_symbol}` first"), wrap(meant, "(", ")"));
        Some(self.fix(draft, "Keep the meaning, in parentheses", wrap(part, "(", ")")))
    }

    /// The range of `expr` and of the parentheses just around it.
    pub(super) fn with_parentheses(&self, expr: ExprId) -> TextRange {
        let (mut range, code) = (self.map.exprs[expr], self.chunk.code(self.db));
        if self.body.expr_styles[expr].has(sema_hir::Style::PARENTHESIZED)
            && let Some(before) = code[..range.start().into()].trim_end().strip_suffix('(')
            && let Some(after) = code[range.end().into()..].trim_start().strip_prefix(')')
        {
            range = TextRange::new(
                crate::TextSize::of(before),
                crate::TextSize::of(code) - crate::TextSize::of(after),
            );
        }
        range
    }

    fn chained_comparison(&self, outer: ExprId, inner: ExprId, middle: ExprId) -> Draft {
        let message = format!(
            "comparisons do not chain: `{}` gives 0 or 1, and that is compared",
            self.quote(inner)
        );
        let (name, rest) = (
            self.quote(middle),
            TextRange::new(self.with_parentheses(middle).start(), self.map.exprs[outer].end()),
        );
        let draft = Draft::new(Code::Precedence, self.map.exprs[outer], message).help(format!(
            "write `{} && {}`",
            self.quote(inner),
            self.quote_range(rest)
        ));
        // Anything but a name might have an effect, which would then happen twice.
        let edit = self.body.as_name(middle).map(|name| {
            Edit::After(self.map.exprs[inner], format!(" && {}", self.body.names[name]))
        });
        self.fix(draft, format!("Compare `{name}` twice"), edit)
    }

    pub(super) fn string_comparison(&self, comparison: ExprId) -> Option<Draft> {
        let Expr::Binary { op, left, right } = self.body.exprs[comparison] else { return None };
        let (symbol, [first, second]) =
            (op.symbol(), [left, right].map(|it| self.with_parentheses(it)));
        let draft = Draft::new(
            Code::StringComparison,
            self.map.exprs[comparison],
            format!("`{symbol}` compares the addresses of strings, not their characters"),
        );
        if [left, right].iter().any(|&it| self.ty(it).is_integer()) {
            return Some(draft.help("a single character is written in single quotes, as in `'y'`"));
        }
        let draft = draft.help(format!(
            "write `strcmp({}, {}) {symbol} 0`, with `<string.h>`",
            self.quote(left),
            self.quote(right)
        ));
        let operator = self.operator(left, right, symbol)?;
        let mut draft = self.fix(
            draft,
            "Compare with `strcmp`",
            [
                Edit::Before(first, "strcmp(".into()),
                Edit::After(first, ",".into()),
                Edit::Replace(operator, String::new()),
                Edit::After(second, format!(") {symbol} 0")),
            ],
        );
        // The comma takes the place of the operator, and of the blank before that.
        for edits in draft.remedies.iter_mut().map(|it| &mut it.edits) {
            let (operator, _) = edits.remove(2);
            edits[1].0 = edits[1].0.cover(operator);
        }
        Some(draft)
    }

    pub(super) fn size_of_parameter(&self, size: ExprId, parameter: DeclId) -> Draft {
        let name = self.name(parameter);
        Draft::new(
            Code::SizeofPointer,
            self.map.exprs[size],
            format!(
                "`{name}` is a parameter, so this is the size of a pointer and not of the array"
            ),
        )
        .related(
            self.map.decls[parameter].name,
            "an array is passed as a pointer to its first element",
        )
        .help("pass the length as another parameter")
    }

    pub(super) fn size_of_pointer(&self, size: ExprId, pointer: Type) -> Draft {
        let (range, pointee) = (self.map.exprs[size], pointer.pointee().unwrap_or(pointer));
        let message =
            format!("this is the size of a pointer, not of the `{pointee}` that it points to");
        let draft = Draft::new(Code::SizeofPointer, range, message);
        match self.body.exprs[size] {
            Expr::Unary { operand, .. } if pointee.is_record() => {
                let draft = draft.help(format!("write `sizeof *{}`", self.quote(operand)));
                self.fix(draft, "Measure what it points to", [Edit::Before(self.map.exprs[operand], "*".into())])
            }
            Expr::Unary { operand, .. } => draft.help(format!(
                "a pointer does not know how many elements there are; keep their number, and multiply it by `sizeof *{}` for bytes",
                self.quote(operand)
            )),
            _ => {
                let meant = format!("sizeof({pointee})");
                self.fix(draft.help(format!("write `{meant}`")), format!("Write `{meant}`"), [Edit::Replace(range, meant)])
            }
        }
    }

    pub(super) fn type_decides(&self, comparison: ExprId, operand: ExprId, outcome: bool) -> Draft {
        let (name, ty) = (self.quote(operand), self.ty(operand));
        let is_truth = matches!(self.body.exprs[operand], Expr::Binary { op, .. } if op.is_comparison() || matches!(op, BinaryOp::And | BinaryOp::Or))
            || matches!(self.body.exprs[operand], Expr::Unary { op: UnaryOp::Not, .. });
        let (least, greatest) =
            ty.as_integer().filter(|_| !is_truth).map_or((0, 1), |kind| kind.limits());
        let reason = match ty.as_integer() {
            _ if is_truth => format!("`{name}` is 0 or 1"),
            Some(kind) if kind.size() >= 4 => {
                format!("`{name}` has the type `{ty}`, which is never negative")
            }
            _ => format!("`{name}` has the type `{ty}`, which holds {least} to {greatest}"),
        };
        let draft = Draft::new(
            Code::TypeLimits,
            self.map.exprs[comparison],
            format!("this is always {outcome}: {reason}"),
        );
        match self.quote(comparison) {
            text if text.ends_with("EOF") || text.starts_with("EOF") => draft.help("`EOF` is no character; keep what was read in an `int`"),
            _ if greatest > 1 << 16 => draft.help("below 0 it wraps around to its greatest value; use a signed type, or test before subtracting"),
            _ => draft.help("use a type that holds the value, or compare with another"),
        }
    }

    pub(super) fn integer_division(&self, division: ExprId, to: Type) -> Option<Draft> {
        let Expr::Binary { left, .. } = self.body.exprs[division] else { return None };
        let message = format!(
            "`{}` divides integers, so the fraction is lost before it becomes a `{to}`",
            self.quote(division)
        );
        let prefix =
            if self.dialect().has.full_grammar { format!("({to})") } else { "1.0 * ".to_owned() };
        let draft = Draft::new(Code::IntegerDivision, self.map.exprs[division], message)
            .help(format!("make one operand floating: `{prefix}{}`", self.quote(division)));
        Some(self.fix(
            draft,
            "Keep the fraction",
            [Edit::Before(self.with_parentheses(left), prefix)],
        ))
    }
}
