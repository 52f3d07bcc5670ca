//! Numbers that an operator or an array cannot take.

use sema_flow::{Certainty, Event, Finding};
use sema_hir::{BinaryOp, Expr, ExprId};

use super::is_or_can_be;
use crate::wording::Context;
use crate::wording::written::Edit;
use crate::{Code, Draft};

impl Context<'_> {
    pub(super) fn division_by_zero(&self, finding: &Finding, divisor: ExprId) -> Draft {
        let draft = Draft::new(Code::DivisionByZero, self.map.exprs[divisor], "division by zero");
        match finding.certainty {
            Certainty::Always if finding.path.is_empty() => draft.label("this is always zero"),
            _ => Draft {
                message: format!(
                    "division by zero: `{}` {} 0 here",
                    self.subject(finding, divisor),
                    is_or_can_be(finding)
                ),
                ..draft
            },
        }
    }

    pub(super) fn shift_count(
        &self,
        finding: &Finding,
        count: ExprId,
        value: i128,
        bits: u8,
    ) -> Draft {
        let message = format!(
            "the count of this shift {} {value}, for a value of {bits} bits",
            is_or_can_be(finding)
        );
        let draft = Draft::new(Code::ShiftCount, self.map.exprs[count], message)
            .help(format!("the count must be 0 to {}", bits - 1));
        self.with_shorter_loop(draft, finding, value == bits.into())
    }

    pub(super) fn overflow(&self, finding: &Finding, operation: ExprId, value: i128) -> Draft {
        let ty = sema_hir::infer(self.db, self.chunk).types[operation];
        let room = if self.is_pl0() { "an integer".to_owned() } else { format!("the type `{ty}`") };
        let message =
            format!("the result {} {value}, which does not fit in {room}", is_or_can_be(finding));
        let draft = Draft::new(Code::Overflow, self.map.exprs[operation], message);
        match ty.as_integer().map(|kind| kind.limits()) {
            Some((least, greatest)) => draft.help(format!("that holds {least} to {greatest}")),
            None => draft,
        }
    }

    pub(super) fn lost_value(&self, expr: ExprId, value: i128, stored: i128) -> Draft {
        let message = format!("{value} does not fit where it is stored, and becomes {stored}");
        let help = if value < 0 && stored > 0 {
            "use a signed type that holds it"
        } else {
            "use a wider type"
        };
        Draft::new(Code::LostValue, self.map.exprs[expr], message)
            .help(format!("{help}, or a cast if that is meant"))
    }

    pub(super) fn sign_comparison(
        &self,
        finding: &Finding,
        comparison: ExprId,
        signed: ExprId,
    ) -> Draft {
        let name = self.quote(signed);
        let message = match finding.certainty {
            Certainty::Doubtful => format!(
                "`{name}` is compared as unsigned, so if it is negative it counts as very large"
            ),
            _ => format!(
                "`{name}` is negative here, but is compared as unsigned and counts as very large"
            ),
        };
        Draft::new(Code::SignCompare, self.map.exprs[comparison], message)
            .help("test for a negative value first, or give both sides one type")
    }

    pub(super) fn out_of_bounds(
        &self,
        finding: &Finding,
        access: ExprId,
        subscript: Option<i128>,
        length: Option<u64>,
    ) -> Draft {
        let (array, place) = match self.body.exprs[access] {
            _ if finding.inside.is_some() => (None, access),
            Expr::Index { array, index } => (Some(array), index),
            Expr::Unary { operand: pointer, .. } | Expr::Member { record: pointer, .. }
                if self.body.as_name(pointer).is_some() =>
            {
                (Some(pointer), access)
            }
            _ => (None, access),
        };
        let whole = match array {
            Some(array) if self.ty(array).is_array() => {
                format!("the array `{}`", self.quote(array))
            }
            Some(array) => format!("what `{}` points into", self.quote(array)),
            None => "its array".to_owned(),
        };
        let is_subscript =
            array.is_some_and(|it| self.ty(it).is_array()) || finding.inside.is_some();
        let (noun, nouns) =
            if is_subscript { ("subscript", "subscripts") } else { ("element", "elements") };
        let message = match (subscript, finding.certainty) {
            (Some(value), Certainty::Always) => format!("{noun} {value} is outside {whole}"),
            (Some(value), _) => format!("this can reach {noun} {value}, which is outside {whole}"),
            (None, _) => format!(
                "this {} past the end of {whole}",
                if finding.certainty == Certainty::Always { "is" } else { "can go one" }
            ),
        };
        let owner = array
            .filter(|_| is_subscript)
            .map_or("its".to_owned(), |it| format!("of `{}`", self.quote(it)));
        let help = match (length.and_then(|it| it.checked_sub(1)), subscript) {
            (Some(last), _) if owner == "its" => format!("its {nouns} run from 0 to {last}"),
            (Some(last), _) => format!("the {nouns} {owner} run from 0 to {last}"),
            (None, Some(_)) => format!("{nouns} start at 0"),
            (None, None) => "the last of `n` elements is element `n - 1`".to_owned(),
        };
        let draft = Draft::new(Code::IndexOutOfRange, self.map.exprs[place], message).help(help);
        let draft = self.with_shorter_loop(draft, finding, subscript == length.map(i128::from));
        array
            .filter(|_| is_subscript)
            .into_iter()
            .fold(draft, |draft, array| self.with_declaration(draft, array))
    }

    /// With a fix for the `<=` of a loop that goes one too far.
    fn with_shorter_loop(&self, draft: Draft, finding: &Finding, is_one_too_far: bool) -> Draft {
        let edit = match finding.path.first() {
            Some(&Event::Counted(condition))
                if is_one_too_far
                    && let Expr::Binary { op: BinaryOp::LessOrEqual, left, right } =
                        self.body.exprs[condition] =>
            {
                self.operator(left, right, "<=").map(|operator| Edit::Replace(operator, "<".into()))
            }
            _ => None,
        };
        self.fix(draft, "End the loop one sooner, with `<`", edit)
    }
}
