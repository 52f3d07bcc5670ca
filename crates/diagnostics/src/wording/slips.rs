//! Messages about statements and conditions that say something else than was meant.

use sema_hir::{BinaryOp, Expr, ExprId, Slip, Stmt, StmtId, UnaryOp};

use super::written::{Edit, wrap};
use super::{Context, Draft, excerpt};
use crate::{Code, TextRange};

impl Context<'_> {
    /// `None` if the text, which the HIR does not have, shows that it is meant.
    pub(super) fn slip(&self, slip: Slip) -> Option<Draft> {
        Some(match slip {
            Slip::Format { call, format, slip } => self.format_slip(call, format, slip)?,
            Slip::AssignmentAsCondition(assignment) => self.assignment_as_condition(assignment)?,
            Slip::NoEffect(expr) => self.no_effect(expr),
            Slip::EmptyBody { guard, body } => self.empty_body(guard, body)?,
            Slip::MisleadingIndentation { guard, next } => {
                self.misleading_indentation(guard, next)?
            }
            Slip::DanglingElse(inner) => self.dangling_else(inner)?,
            Slip::Precedence { outer, inner } => self.precedence(outer, inner)?,
            Slip::StringComparison(comparison) => self.string_comparison(comparison)?,
            Slip::SizeOfArrayParameter { size, parameter } => {
                self.size_of_parameter(size, parameter)
            }
            Slip::SizeOfPointer { size, pointer } => self.size_of_pointer(size, pointer),
            Slip::AddressAsCondition(expr) => self.address_as_condition(expr),
            Slip::BareAlternative { comparison, constant } => {
                self.bare_alternative(comparison, constant)?
            }
            Slip::Unsequenced { change, other } => self.unsequenced(change, other),
            Slip::TypeDecides { comparison, operand, outcome } => {
                self.type_decides(comparison, operand, outcome)
            }
            Slip::MissingEnumerators(value) => self.missing_enumerators(value),
            Slip::IntegerDivision { division, to } => self.integer_division(division, to)?,
        })
    }

    fn assignment_as_condition(&self, assignment: ExprId) -> Option<Draft> {
        let Expr::Assign { target, value, .. } = self.body.exprs[assignment] else { return None };
        let (whole, operator) = (self.map.exprs[assignment], self.operator(target, value, "=")?);
        let message =
            format!("this condition assigns to `{}`; to compare, write `==`", self.quote(target));
        let draft = Draft::new(Code::AssignmentAsCondition, whole, message);
        let is_literal = matches!(self.body.exprs[value], Expr::Integer(..));
        let draft = self.fix(draft, "Compare with `==`", [Edit::Replace(operator, "==".into())]);
        Some(match is_literal {
            true => draft.help(format!(
                "it then tests {}, so it always goes the same way",
                self.quote(value)
            )),
            false => {
                let draft =
                    draft.help("if the assignment is meant, put it in parentheses of its own");
                self.fix(draft, "Keep the assignment, in parentheses", wrap(whole, "(", ")"))
            }
        })
    }

    fn no_effect(&self, expr: ExprId) -> Draft {
        let (range, text) = (self.map.exprs[expr], self.quote(expr));
        let draft = |message| Draft::new(Code::NoEffect, range, message);
        match self.body.exprs[expr] {
            Expr::Binary { op: BinaryOp::Equal, left, right } => {
                let draft = draft(format!("`{text}` compares, and the answer is not used"))
                    .help("to assign, write `=`");
                self.fix(
                    draft,
                    "Assign with `=`",
                    self.operator(left, right, "==").map(|it| Edit::Replace(it, "=".into())),
                )
            }
            _ if self.ty(expr).is_function() => self.not_called(expr),
            Expr::Unary { op: UnaryOp::Dereference, operand }
                if let Some(pointer) = self.body.changed_by(operand) =>
            {
                let name = self.quote(pointer);
                draft(format!(
                    "`{text}` changes the pointer `{name}`, and what it points to is not used"
                ))
                .help(format!("to change what it points to, put `*{name}` in parentheses"))
            }
            Expr::Binary { op, left, .. }
                if !op.is_comparison() && self.body.as_name(left).is_some() =>
            {
                draft(format!("the value of `{text}` is not used"))
                    .help(format!("to keep it, write `{} = {text}`", self.quote(left)))
            }
            _ => draft(format!("the value of `{text}` is not used"))
                .help("assign it to something, or remove the statement"),
        }
    }

    fn not_called(&self, function: ExprId) -> Draft {
        let (range, name) = (self.map.exprs[function], self.quote(function));
        let draft =
            Draft::new(Code::MissingCall, range, format!("`{name}` is named, but not called"))
                .help(format!("a call needs parentheses, even without arguments: `{name}()`"));
        self.with_declaration(
            self.fix(draft, format!("Call `{name}`"), [Edit::After(range, "()".into())]),
            function,
        )
    }

    fn address_as_condition(&self, expr: ExprId) -> Draft {
        if self.ty(expr).is_function() {
            return self.not_called(expr).label("this tests its address, which is never null");
        }
        let name = self.quote(expr);
        Draft::new(
            Code::ConstantCondition,
            self.map.exprs[expr],
            format!("`{name}` is an array, so its address is never null"),
        )
        .help(format!("to test its first element, write `{name}[0]`"))
    }

    fn bare_alternative(&self, comparison: ExprId, constant: ExprId) -> Option<Draft> {
        let Expr::Binary { op, left, .. } = self.body.exprs[comparison] else { return None };
        let (range, value, symbol) = (self.map.exprs[constant], self.quote(constant), op.symbol());
        let message = format!(
            "`{value}` is tested by itself, and is not compared with `{}`",
            self.quote(left)
        );
        let draft = Draft::new(Code::ConstantCondition, range, message)
            .help(format!("repeat the comparison: `{} {symbol} {value}`", self.quote(left)));
        // Anything but a name might have an effect, which would then happen twice.
        let edit = self
            .body
            .as_name(left)
            .map(|name| Edit::Before(range, format!("{} {symbol} ", self.body.names[name])));
        // Another build may have a test in its place.
        (!self.has_directive(self.map.exprs[comparison].cover(range)))
            .then(|| self.fix(draft, "Repeat the comparison", edit))
    }

    /// Such as "`if`", for messages.
    fn keyword_of(&self, guard: StmtId) -> &'static str {
        match self.body.stmts[guard] {
            Stmt::If { otherwise: Some(_), .. } => "else",
            Stmt::If { .. } => "if",
            Stmt::While { .. } => "while",
            _ => "for",
        }
    }

    fn empty_body(&self, guard: StmtId, body: StmtId) -> Option<Draft> {
        // In PL/0 the empty statement is nothing, and the `;` comes after it.
        let (start, code) = (
            self.map.stmts[body].start().max(self.map.stmts[guard].end() - crate::TextSize::new(1)),
            self.chunk.code(self.db),
        );
        let skipped = code[start.into()..].bytes().take(64).position(|byte| byte == b';')?;
        let semicolon = TextRange::at(start + crate::TextSize::new(skipped as u32), 1.into());
        if skipped > 1 && !code[start.into()..][1..skipped].trim().is_empty() {
            return None;
        }
        // A macro that expands to nothing, or a comment, stands for the body.
        self.between(self.end_before(semicolon.start()), semicolon.start())
            .filter(|it| it.trim().is_empty())?;
        let keyword = self.keyword_of(guard);
        let consequence = if matches!(keyword, "if" | "else") {
            "what follows runs in any case"
        } else {
            "what follows is not repeated"
        };
        let draft = Draft::new(
            Code::EmptyBody,
            semicolon,
            format!("this `;` ends the `{keyword}`, so {consequence}"),
        )
        .help(match self.is_pl0() {
            true => "remove it, or write `begin end` if nothing is to be done",
            false => "remove it, or write `{ }` if nothing is to be done",
        });
        Some(self.fix(draft, "Remove the `;`", [Edit::Replace(semicolon, String::new())]))
    }

    fn misleading_indentation(&self, guard: StmtId, next: StmtId) -> Option<Draft> {
        let [head, body, next] =
            [guard, self.body.guarded_by(guard)?, next].map(|it| self.map.stmts[it]);
        // With tabs and spaces mixed, the layout depends on the editor.
        let [outer, inner, own] = [head, body, next].map(|it| self.margin(it.start()));
        let is_ambiguous = own != inner && own != outer || !own.starts_with(outer);
        if (is_ambiguous || self.has_directive(head.cover(next))) && !self.is_one_macro(body, next)
        {
            return None;
        }
        let keyword = self.keyword_of(guard);
        let (open, close, means) = if self.is_pl0() {
            (" begin", "end", "`begin` and `end`")
        } else {
            (" {", "}", "braces")
        };
        let draft = Draft::new(
            Code::MisleadingIndentation,
            next,
            format!("this statement looks like part of the `{keyword}`, but comes after it"),
        )
        .related(body, format!("the `{keyword}` governs only this statement"))
        .help(format!("put {means} around all that it is to govern"));
        let last_of_head =
            TextRange::at(self.end_before(body.start()) - crate::TextSize::new(1), 1.into());
        let closer = format!("{}{}{close}", self.line_break(), self.margin(head.start()));
        Some(self.fix(
            draft,
            format!("Put both in {means}"),
            [Edit::After(last_of_head, open.into()), Edit::After(next, closer)],
        ))
    }

    fn is_one_macro(&self, first: TextRange, second: TextRange) -> bool {
        self.chunk.tokens(self.db).zip(self.chunk.origins(self.db)).is_some_and(
            |(tokens, origins)| {
                let [first, second] =
                    [first, second].map(|it| origins.call_of(tokens.index_at(it.start())));
                first.is_some() && first == second
            },
        )
    }

    fn dangling_else(&self, inner: StmtId) -> Option<Draft> {
        let Stmt::If { then, otherwise: Some(otherwise), .. } = self.body.stmts[inner] else {
            return None;
        };
        let [whole, then, otherwise] = [inner, then, otherwise].map(|it| self.map.stmts[it]);
        let keyword =
            self.token_in(TextRange::new(then.end(), otherwise.start().max(then.end())), "else")?;
        let (open, close, means) = if self.is_pl0() {
            ("begin ", " end", "`begin` and `end`")
        } else {
            ("{ ", " }", "braces")
        };
        let draft = Draft::new(
            Code::DanglingElse,
            keyword,
            "this `else` belongs to the inner `if`, whatever its indentation says",
        )
        .related(
            TextRange::at(whole.start(), 2.into()),
            "an `else` goes with the nearest `if` that has none",
        )
        .help(format!("put the inner `if` in {means}"));
        Some(self.fix(
            draft,
            "Give the `else` to the outer `if`",
            wrap(TextRange::new(whole.start(), then.end()), open, close),
        ))
    }

    fn missing_enumerators(&self, value: ExprId) -> Draft {
        const MOST_NAMED: usize = 4;
        let missing = sema_hir::infer(self.db, self.chunk).missing_enumerators(value);
        let mut names =
            Vec::from_iter(missing.iter().take(MOST_NAMED).map(|it| format!("`{}`", excerpt(it))));
        names.extend(
            (missing.len() > MOST_NAMED).then(|| format!("{} more", missing.len() - MOST_NAMED)),
        );
        let last = names.pop().unwrap_or_default();
        let list = if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) };
        Draft::new(
            Code::MissingCase,
            self.map.exprs[value],
            format!("this `switch` has no case for {list}"),
        )
        .help("add the cases, or a `default` if nothing is to be done for them")
    }

    fn unsequenced(&self, change: ExprId, other: ExprId) -> Draft {
        let message =
            format!("`{}` is changed and used here, in no fixed order", self.quote(other));
        Draft::new(Code::Unsequenced, self.map.exprs[change], message)
            .related(self.map.exprs[other], "this may come before or after the change")
            .help("compilers differ in the result; change it in a statement of its own")
    }
}
