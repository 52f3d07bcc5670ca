//! Code that never runs, never ends, or always goes one way.

use sema_flow::{Certainty, Event, Finding};
use sema_hir::{BinaryOp, DeclId, Expr, ExprId, Stmt, StmtId};

use crate::wording::Context;
use crate::wording::written::Edit;
use crate::{Code, Draft, TextRange, TextSize};

impl Context<'_> {
    pub(super) fn reaches_end(&self, function: DeclId) -> Draft {
        let (source, result) = (
            self.map.decls[function],
            sema_hir::infer(self.db, self.chunk).declared[function].base(),
        );
        let message =
            format!("`{}` can reach its end without returning a value", self.name(function));
        Draft::new(Code::MissingReturn, self.closing_brace(function), message)
            .related(source.name, format!("declared here to return `{result}`"))
            .help("end every path with `return`, or declare the function `void`")
    }

    pub(super) fn closing_brace(&self, function: DeclId) -> TextRange {
        let end = self.map.decls[function].whole.end();
        TextRange::new(end - TextSize::of('}'), end)
    }

    pub(super) fn unreachable(&self, first: StmtId, last: StmtId, after: StmtId) -> Option<Draft> {
        let cause = match self.body.stmts[after] {
            Stmt::Return(_) => "the function returns here",
            Stmt::Goto(_) | Stmt::Break | Stmt::Continue => "control jumps away here",
            Stmt::While { .. } | Stmt::For { .. } | Stmt::Do { .. } => "this loop never ends",
            _ => "no path leads out of this statement",
        };
        let [first, last, after] = [first, last, after].map(|stmt| self.map.stmts[stmt]);
        let draft = Draft::new(Code::UnreachableCode, first.cover(last), "this code never runs");
        (!self.has_directive(after.cover(first))).then(|| draft.related(after, cause))
    }

    /// A comment about it says that it is meant, as does anything on a line of its own before the case.
    pub(super) fn fall_through(&self, last: StmtId, case: StmtId) -> Option<Draft> {
        let [last, case] = [last, case].map(|stmt| self.map.stmts[stmt]);
        let between = self.between(last.end(), case.start())?.to_ascii_lowercase();
        let has_own_line = between
            .split(['\n', '\r'])
            .skip(1)
            .any(|it| !it.trim().trim_start_matches('}').is_empty());
        if has_own_line
            || ["fall", "thr", "no break", "nobreak", "continue"]
                .iter()
                .any(|it| between.contains(it))
        {
            return None;
        }
        let label = self
            .token_in(case, ":")
            .map_or(case, |colon| TextRange::new(case.start(), colon.end()));
        let draft =
            Draft::new(Code::FallThrough, last, "after this, control runs on into the next case")
                .related(label, "its statements are run too")
                .help("end the case with `break;`, or say `/* fall through */` if that is meant");
        let line = |text| {
            [Edit::After(last, format!("{}{}{text}", self.line_break(), self.margin(last.start())))]
        };
        let draft = self.fix(draft, "Insert `break;`", line("break;"));
        Some(self.fix(draft, "Say that it falls through", line("/* fall through */")))
    }

    pub(super) fn endless_recursion(&self, function: DeclId, call: ExprId) -> Draft {
        Draft::new(
            Code::EndlessRecursion,
            self.map.exprs[call],
            format!("`{}` calls itself on every path, so it never returns", self.name(function)),
        )
        .help("give it a case that needs no further call, and test for that first")
    }

    pub(super) fn unchanging_loop(&self, stmt: StmtId, condition: ExprId) -> Option<Draft> {
        let whole = self.map.stmts[stmt];
        let message = format!(
            "nothing in this loop changes `{}`, so once it repeats it never ends",
            self.quote(condition)
        );
        let draft = Draft::new(Code::EndlessLoop, self.map.exprs[condition], message)
            .help("change a variable of the condition in the loop's body");
        (!self.has_directive(whole)).then_some(draft)
    }

    pub(super) fn wrong_direction(&self, condition: ExprId, counter: ExprId, rises: bool) -> Draft {
        let (name, way) = (self.quote(counter), if rises { "up" } else { "down" });
        Draft::new(
            Code::EndlessLoop,
            self.map.exprs[condition],
            format!("this loop counts `{name}` {way}, away from the value that would end it"),
        )
        .help("turn the step or the comparison around")
    }

    pub(super) fn steps_over(&self, condition: ExprId, step: i128) -> Draft {
        let message = format!(
            "this loop counts in steps of {}, and passes the value that would end it",
            step.abs()
        );
        Draft::new(Code::EndlessLoop, self.map.exprs[condition], message)
            .help(format!("compare with `{}`", if step > 0 { "<" } else { ">" }))
    }

    pub(super) fn constant_condition(
        &self,
        finding: &Finding,
        condition: ExprId,
        outcome: bool,
        of_loop: Option<StmtId>,
    ) -> Option<Draft> {
        let (range, cause) = (self.map.exprs[condition], *finding.path.first()?);
        let (Event::Tested(earlier, _)
        | Event::Assigned(earlier)
        | Event::Counted(earlier)
        | Event::Dereferenced(earlier)
        | Event::Returned(earlier)
        | Event::Switched(earlier, _)) = cause
        else {
            return None;
        };
        // Another build may have code that makes it vary.
        if self.has_directive(self.map.exprs[earlier].cover(range)) {
            return None;
        }
        let code = if finding.certainty == Certainty::Doubtful {
            Code::RedundantCondition
        } else {
            Code::ConstantCondition
        };
        let consequence = match of_loop.map(|it| self.body.stmts[it]) {
            Some(_) if outcome => ", so the loop never ends",
            Some(Stmt::Do { .. }) => ", so the loop never repeats",
            Some(_) => ", so the loop never runs",
            None => "",
        };
        let message = match cause {
            Event::Dereferenced(pointer) => {
                format!("`{}` is tested for null only after it has been used", self.quote(pointer))
            }
            _ => format!("`{}` is always {outcome} here{consequence}", self.quote(condition)),
        };
        let draft = Draft::new(code, range, message);
        let compares =
            |expr, wanted| matches!(self.body.exprs[expr], Expr::Binary { op, .. } if op == wanted);
        let (same, wrong, right, advice) = match outcome {
            true => (
                BinaryOp::NotEqual,
                "||",
                "&&",
                "every value differs from one of the two; to rule out both, write `&&`",
            ),
            false => {
                (BinaryOp::Equal, "&&", "||", "no value equals both; to allow either, write `||`")
            }
        };
        let joint =
            (earlier < condition).then(|| self.operator(earlier, condition, wrong)).flatten();
        let is_next = self
            .between(self.map.exprs[earlier].end(), range.start())
            .is_some_and(|it| it.trim_matches([' ', '\t', '\r', '\n', '(', ')']) == wrong);
        Some(match (joint, cause) {
            (Some(joint), _) if is_next && compares(earlier, same) && compares(condition, same) => {
                self.fix(
                    draft.help(advice),
                    format!("Write `{right}`"),
                    [Edit::Replace(joint, right.into())],
                )
            }
            (_, Event::Dereferenced(_)) => {
                draft.help("test the pointer before its first use, or remove the test")
            }
            (_, Event::Tested(..)) => draft.help(
                "an earlier test has decided it; one of the two is probably not what was meant",
            ),
            _ => draft.help("nothing changes the value before this test"),
        })
    }
}
