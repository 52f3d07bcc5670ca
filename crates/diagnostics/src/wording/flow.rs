//! Messages about what happens when a function runs, each with the path that leads there.

mod control;
mod numbers;
mod pointers;

use sema_flow::{Certainty, Event, Fault, Finding, Reached};
use sema_hir::{DeclId, Expr, ExprId, Stmt};

use super::{Context, Draft, excerpt};
use crate::{Code, TextRange};

impl Context<'_> {
    /// `None` if the text, which the HIR does not have, shows that it is meant.
    pub(super) fn finding(&self, finding: &Finding) -> Option<Draft> {
        let draft = match finding.fault {
            Fault::Unreachable { first, last, after } => self.unreachable(first, last, after)?,
            Fault::ReachesEnd(function) => self.reaches_end(function),
            Fault::FallThrough { last, case } => self.fall_through(last, case)?,
            Fault::EndlessRecursion { function, call } => self.endless_recursion(function, call),
            Fault::UnchangingLoop { stmt, condition } => self.unchanging_loop(stmt, condition)?,
            Fault::WrongDirection { condition, counter, rises } => {
                self.wrong_direction(condition, counter, rises)
            }
            Fault::StepsOver { condition, step } => self.steps_over(condition, step),
            Fault::ConstantCondition { condition, outcome, of_loop } => {
                self.constant_condition(finding, condition, outcome, of_loop)?
            }
            Fault::Unset { read, is_pointee, is_never_set } => {
                self.unset(finding, read, is_pointee, is_never_set)
            }
            Fault::DivisionByZero { divisor } => self.division_by_zero(finding, divisor),
            Fault::ShiftCount { count, value, bits } => {
                self.shift_count(finding, count, value, bits)
            }
            Fault::Overflow { operation, value } => self.overflow(finding, operation, value),
            Fault::LostValue { expr, value, stored } => self.lost_value(expr, value, stored),
            Fault::SignComparison { comparison, signed } => {
                self.sign_comparison(finding, comparison, signed)
            }
            Fault::OutOfBounds { access, subscript, length } => {
                self.out_of_bounds(finding, access, subscript, length)
            }
            _ => self.pointer_fault(finding)?,
        };
        let draft = finding
            .path
            .iter()
            .fold(draft, |draft, &event| self.with_event(draft, event, finding.fault));
        Some(match finding.inside.as_ref().map(|it| (it.call, self.body.exprs[it.call])) {
            Some((call, Expr::Call { callee, .. })) => {
                let message = format!("{}, in the call of `{}`", draft.message, self.quote(callee));
                self.with_declaration(Draft { message, ..draft }, call)
            }
            _ => draft,
        })
    }

    /// What is at fault: `expr`, or else a place that only a callee names.
    fn subject(&self, finding: &Finding, expr: ExprId) -> String {
        let (global, member) = match finding.inside.as_ref().and_then(|it| it.place.as_ref()) {
            None => return self.quote(expr),
            Some(Reached::Global(name)) => return excerpt(name),
            Some(Reached::Behind { global, member }) => (global, member.as_deref().map(excerpt)),
        };
        let pointer = global.as_deref().map_or_else(|| self.quote(expr), excerpt);
        match (pointer.strip_prefix('&'), member) {
            (Some(whole), Some(member)) => format!("{whole}.{member}"),
            (Some(whole), None) => whole.to_owned(),
            (None, Some(member)) => format!("{pointer}->{member}"),
            (None, None) => format!("*{pointer}"),
        }
    }

    fn with_event(&self, draft: Draft, event: Event, fault: Fault) -> Draft {
        let at = |expr: ExprId| self.map.exprs[expr];
        let is_stream = matches!(
            fault,
            Fault::Leak { is_stream: true, .. }
                | Fault::UseAfterFree { is_stream: true, .. }
                | Fault::DoubleFree { is_stream: true, .. }
        );
        let (range, message): (TextRange, String) = match event {
            Event::Declared(None) => return draft,
            Event::Declared(Some(decl)) => {
                (self.map.decls[decl].name, "declared here, without a value".into())
            }
            Event::Skipped(decl) => {
                (self.map.decls[decl].name, "a jump passes over this declaration".into())
            }
            Event::Initialized(decl) => {
                (self.map.decls[decl].name, "what this initialiser leaves out is zero".into())
            }
            Event::Assigned(expr) => (at(expr), "the value comes from here".into()),
            Event::Returned(call) => (at(call), "the value comes from this call".into()),
            Event::Tested(condition, outcome) => (at(condition), format!("when this is {outcome}")),
            Event::Switched(_, Some(case))
                if let Stmt::Case { values, .. } = self.body.stmts[case]
                    && let Some(value) = self.body.list(values).next() =>
            {
                (at(value), "in this case".into())
            }
            Event::Switched(value, _) => (at(value), "when no case matches this".into()),
            Event::Dereferenced(pointer) => (
                at(pointer),
                "it is already used here, which a null pointer would not survive".into(),
            ),
            Event::Counted(condition) => {
                (at(condition), "this test sets the range of the loop".into())
            }
            Event::Allocated(call) => {
                (at(call), if is_stream { "opened here" } else { "allocated here" }.into())
            }
            Event::NotResized(call) => (at(call), "when this fails, the old block stays".into()),
            Event::Freed(call) => {
                (at(call), if is_stream { "closed here" } else { "freed here" }.into())
            }
            Event::ScopeEnded(decl) => (
                self.map.decls[decl].name,
                format!("`{}` lasts only as long as its block", self.name(decl)),
            ),
        };
        if draft.place == range.into() { draft } else { draft.related(range, message) }
    }

    fn unset(
        &self,
        finding: &Finding,
        read: ExprId,
        is_pointee: bool,
        is_never_set: bool,
    ) -> Draft {
        let name = match self.body.exprs[read] {
            _ if !is_pointee => format!("`{}`", self.subject(finding, read)),
            _ if finding.inside.as_ref().is_some_and(|it| it.place.is_some()) => {
                format!("what `{}` points to", self.subject(finding, read))
            }
            _ if self.ty(read).is_array() => format!("`{}`", self.quote(read)),
            Expr::Unary { op: sema_hir::UnaryOp::Address, operand } => {
                format!("`{}`", self.quote(operand))
            }
            _ => format!("what `{}` points to", self.quote(read)),
        };
        let (code, message) = match finding.certainty {
            _ if is_never_set => {
                (Code::UnsetVariable, format!("{name} is read, but never given a value"))
            }
            Certainty::Always => {
                (Code::UnsetVariable, format!("{name} is read before it is given a value"))
            }
            Certainty::OnPath => (
                Code::UnsetVariable,
                format!("on some paths, {name} is read before it is given a value"),
            ),
            Certainty::Doubtful => {
                (Code::MaybeUnset, format!("{name} may be read before it is given a value"))
            }
        };
        let needs_valid_file = finding.path.first() == Some(&Event::Declared(None));
        let draft = Draft { needs_valid_file, ..Draft::new(code, self.map.exprs[read], message) };
        match finding.path.first() {
            _ if self.is_pl0() => draft.help(super::warnings::SET_IN_PL0),
            Some(Event::Allocated(_)) => draft
                .help("new memory holds no particular value; write to it first, or use `calloc`"),
            Some(Event::Skipped(_)) => {
                draft.help("declare it with a value before the `goto` or the `switch`")
            }
            Some(&Event::Declared(Some(decl))) => self.with_initializer(
                draft.help("a local starts with no particular value; assign to it first"),
                decl,
            ),
            _ => draft,
        }
    }

    fn with_initializer(&self, draft: Draft, decl: DeclId) -> Draft {
        let is_number = sema_hir::infer(self.db, self.chunk).declared[decl].is_arithmetic();
        let name = self.map.decls[decl].name;
        let ends_declarator =
            self.chunk.code(self.db)[name.end().into()..].trim_start().starts_with([',', ';']);
        let edit = (is_number
            && ends_declarator
            && (self.dialect().has.full_grammar
                || self.dialect().has.feature(sema_syntax::Feature::LocalInitializers)))
        .then(|| super::written::Edit::After(name, " = 0".into()));
        self.fix(draft, format!("Start `{}` at 0", self.name(decl)), edit)
    }
}

/// Such as "is", in "`n` is 0".
fn is_or_can_be(finding: &Finding) -> &'static str {
    if finding.certainty == Certainty::Always { "is" } else { "can be" }
}
