//! C99 6.8.4.2: `switch` and its cases.

use std::collections::BTreeMap;

use super::{Checker, Rule, Violation};
use crate::facts::Aspect;
use crate::{Expr, ExprId, List, Name, Problem, Slip, StmtId, Type, TypeKind};

pub(super) struct Switch {
    ty: Type,
    /// Before the promotion.
    tested: Type,
    /// From the first value of each case to its last.
    cases: BTreeMap<i128, (i128, ExprId)>,
    default: Option<StmtId>,
    innermost_variable: Option<usize>,
}

impl Switch {
    /// A change of sign alone, as in `case -1` for an `unsigned`, is taken to be meant.
    fn can_meet(&self, value: i128) -> bool {
        self.ty.as_integer().zip(self.tested.as_integer()).is_none_or(|(promoted, tested)| {
            let keeps_bits = matches!(value >> (promoted.bits() - 1), -1..=1);
            keeps_bits && tested.holds(promoted.wrap(value))
        })
    }

    fn has_case(&self, value: i64) -> bool {
        let value = self.ty.as_integer().map_or(value.into(), |kind| kind.wrap(value.into()));
        self.cases.range(..=value).next_back().is_some_and(|(_, &(last, _))| last >= value)
    }
}

impl Checker<'_> {
    pub(super) fn switch_statement(&mut self, value: ExprId, body: StmtId) {
        let mut operand = self.value(value);
        if !operand.ty.is_integer() && !operand.ty.is_unknown() {
            operand = self.reject(Rule::NotAnInteger, value, operand.ty);
        }
        let ty = self.convert(value, operand, operand.promoted_type()).ty;
        if let Some(function) = &mut self.function {
            function.switches.push(Switch {
                ty,
                tested: operand.ty,
                cases: BTreeMap::new(),
                default: None,
                innermost_variable: function.innermost_variable,
            });
        }
        self.in_scope(false, |this| this.statement(body));
        if let Some(switch) = self.function.as_mut().and_then(|function| function.switches.pop()) {
            self.check_enumerators(value, &switch);
        }
    }

    fn check_enumerators(&mut self, value: ExprId, switch: &Switch) {
        if switch.default.is_some()
            || !matches!(switch.tested.kind(), TypeKind::Enum(_))
            || self.body.expr_styles[value].is_expanded()
        {
            return;
        }
        let Some(enumeration) = self.record(switch.tested, Aspect::Contents) else { return };
        let missing = enumeration.enumerators.iter().filter(|(_, value)| !switch.has_case(*value));
        let missing: Box<[Name]> = missing.map(|(name, _)| name.clone()).collect();
        if !missing.is_empty() {
            self.findings.missing_enumerators.push((value, missing));
            self.result.problems.push(Problem::Slip(Slip::MissingEnumerators(value)));
        }
    }

    pub(super) fn case(&mut self, stmt: StmtId, values: List<Expr>) {
        let bounds: Vec<_> =
            self.body.list(values).map(|value| (value, self.integer_constant(value))).collect();
        let Some(function) = &mut self.function else { return };
        let Some(switch) = function.switches.last_mut() else {
            return self.forbid(Rule::CaseOutsideSwitch, stmt);
        };
        let wrap = |value: i128| switch.ty.as_integer().map_or(value, |kind| kind.wrap(value));
        let misfit = bounds.iter().find(|(_, value)| value.is_some_and(|it| !switch.can_meet(it)));
        let misfit =
            misfit.map(|&(expr, _)| Violation::new(Rule::CaseOutOfRange, expr).with(switch.tested));
        let repeat = match (bounds.first(), bounds.last()) {
            (Some(&(expr, Some(first))), Some(&(_, Some(last)))) => {
                let (first, last) = (wrap(first), wrap(last));
                let overlapping =
                    switch.cases.range(..=last).next_back().filter(|(_, (end, _))| *end >= first);
                let repeat = overlapping.map(|(_, &(_, earlier))| {
                    Violation::new(Rule::DuplicateCase, expr).with(first as i64).after(earlier)
                });
                switch.cases.entry(first).or_insert((last, expr));
                repeat
            }
            (None, _) => switch
                .default
                .replace(stmt)
                .map(|earlier| Violation::new(Rule::DuplicateDefault, stmt).after(earlier)),
            _ => None,
        };
        let from = switch.innermost_variable;
        let entered = function.entered_by(from, function.innermost_variable);
        let jump =
            entered.map(|decl| Violation::new(Rule::JumpPastVariableLength, stmt).after(decl));
        repeat.or(misfit).into_iter().chain(jump).for_each(|violation| self.report(violation));
    }
}
