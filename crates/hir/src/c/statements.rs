//! C99 6.8: statements and jumps.

use rustc_hash::FxHashMap;
use sema_syntax::limits::descend;

use super::operand::Operand;
use super::switches::Switch;
use super::{Checker, Detail, Rule, Violation};
use crate::scope::Binding;
use crate::{DeclId, DeclKind, Expr, ExprId, Space, Stmt, StmtId, Storage, Type};

pub(super) struct Function {
    pub(super) decl: DeclId,
    result: Type,
    pub(super) is_inline_definition: bool,
    /// The switches around this point, innermost last.
    pub(super) switches: Vec<Switch>,
    loop_depth: u32,
    /// Each declaration of a variably modified type, with the one whose scope it is in.
    variables: Vec<(DeclId, Option<usize>)>,
    pub(super) innermost_variable: Option<usize>,
    labels: FxHashMap<DeclId, Option<usize>>,
    jumps: Vec<(StmtId, DeclId, Option<usize>)>,
}

impl Function {
    pub(super) fn new(decl: DeclId, result: Type, is_inline_definition: bool) -> Function {
        let (switches, variables, labels, jumps) = Default::default();
        Function {
            decl,
            result,
            is_inline_definition,
            switches,
            loop_depth: 0,
            variables,
            innermost_variable: None,
            labels,
            jumps,
        }
    }

    pub(super) fn enter_variable_scope(&mut self, decl: DeclId) {
        self.variables.push((decl, self.innermost_variable));
        self.innermost_variable = Some(self.variables.len() - 1);
    }

    /// C99 6.8.6.1p1: the declaration whose scope a jump enters, if there is one.
    pub(super) fn entered_by(&self, from: Option<usize>, to: Option<usize>) -> Option<DeclId> {
        let mut around = std::iter::successors(from, |&inner| self.variables[inner].1);
        to.filter(|&to| !around.any(|outer| outer == to)).map(|to| self.variables[to].0)
    }
}

impl Checker<'_> {
    pub(super) fn statement(&mut self, stmt: StmtId) {
        descend(|| match self.body.stmts[stmt] {
            Stmt::Empty | Stmt::LocalLabels(_) | Stmt::Read(_) | Stmt::Write(_) => {}
            Stmt::Declare { base, decls } => {
                base.into_iter().for_each(|base| _ = self.type_of(base));
                self.body.list(decls).for_each(|decl| self.declaration(decl));
            }
            Stmt::Expr(expr) => _ = self.value_or_void(expr),
            Stmt::Block(statements) => self.in_scope(false, |this| {
                this.body.list(statements).for_each(|stmt| this.statement(stmt))
            }),
            Stmt::If { condition, then, otherwise } => {
                self.in_scope(false, |this| this.if_statement(condition, then, otherwise))
            }
            Stmt::While { condition, body } => self.in_scope(false, |this| {
                this.condition(condition);
                this.loop_body(body);
            }),
            Stmt::For { start, condition, step, body } => self.in_scope(false, |this| {
                this.loop_start(start);
                condition.into_iter().for_each(|condition| _ = this.condition(condition));
                this.statement(step);
                this.loop_body(body);
            }),
            Stmt::Do { body, condition } => self.in_scope(false, |this| {
                this.loop_body(body);
                this.condition(condition);
            }),
            Stmt::Switch { value, body } => {
                self.in_scope(false, |this| this.switch_statement(value, body))
            }
            Stmt::Case { values, body } => {
                self.case(stmt, values);
                self.statement(body);
            }
            Stmt::Labeled { label, body } => {
                self.label(label);
                self.statement(body);
            }
            Stmt::Goto(target) => match self.is_label(target) {
                true => self.label_use(target, Some(stmt)),
                false => _ = self.condition(target),
            },
            Stmt::Break | Stmt::Continue => self.leave_loop(stmt),
            Stmt::Return(value) => self.return_statement(stmt, value),
            Stmt::Asm(operands) => {
                self.body.list(operands).for_each(|operand| match self.is_label(operand) {
                    true => self.label_use(operand, Some(stmt)),
                    false => _ = self.expression(operand),
                })
            }
            Stmt::Assertion { condition, message } => self.static_assertion(condition, message),
        });
    }

    fn is_label(&self, expr: ExprId) -> bool {
        self.body.as_name(expr).is_some_and(|name| self.body.spaces[name] == Space::Label)
    }

    /// C11 6.7.10
    fn static_assertion(&mut self, condition: ExprId, message: Option<ExprId>) {
        let message = message.filter(|&it| matches!(self.body.exprs[it], Expr::String { .. }));
        message.into_iter().for_each(|message| _ = self.expression(message));
        if self.integer_constant(condition) == Some(0) {
            self.report(match message {
                Some(message) => Violation::new(Rule::FailedAssertionWithMessage, condition)
                    .with(Detail::Text(message)),
                None => Violation::new(Rule::FailedAssertion, condition),
            });
        }
    }

    /// GNU's `({ ... })` has the value of its last statement.
    pub(super) fn statement_expression(&mut self, block: StmtId) -> Operand {
        let Stmt::Block(statements) = self.body.stmts[block] else { return Operand::UNKNOWN };
        self.in_scope(false, |this| {
            let mut ty = Type::VOID;
            for mut stmt in
                this.body.list(statements).filter(|&stmt| this.body.stmts[stmt] != Stmt::Empty)
            {
                while let Stmt::Labeled { label, body } = this.body.stmts[stmt] {
                    this.label(label);
                    stmt = body;
                }
                ty = match this.body.stmts[stmt] {
                    Stmt::Expr(expr) => this.value_or_void(expr).ty,
                    _ => {
                        this.statement(stmt);
                        Type::VOID
                    }
                };
            }
            Operand::varying(ty)
        })
    }

    fn if_statement(&mut self, condition: ExprId, then: StmtId, otherwise: Option<StmtId>) {
        let holds = self.condition(condition).value.truth();
        for (branch, is_dead) in
            [(Some(then), holds == Some(false)), (otherwise, holds == Some(true))]
        {
            branch.into_iter().for_each(|branch| {
                self.unless_dead(is_dead, |this| {
                    this.in_scope(false, |this| this.statement(branch))
                })
            });
        }
    }

    /// C99 6.8.5p3
    fn loop_start(&mut self, start: StmtId) {
        self.statement(start);
        let Stmt::Declare { base, decls } = self.body.stmts[start] else { return };
        for id in self.body.list(decls) {
            let decl = self.body.decls[id];
            let is_automatic = matches!(
                decl.specifiers.storage,
                Storage::Unspecified | Storage::Auto | Storage::Register
            );
            if !is_automatic || !matches!(decl.kind, DeclKind::Variable { .. }) {
                self.forbid(Rule::BadLoopDeclaration, id);
            }
        }
        if let Some(crate::TypeRef::Defined(tag)) = base.map(|base| self.body.type_refs[base])
            && (self.body.decls[tag].name.is_some()
                || matches!(self.body.decls[tag].kind, DeclKind::Enum { .. }))
        {
            self.forbid(Rule::BadLoopDeclaration, tag);
        }
    }

    fn loop_body(&mut self, body: StmtId) {
        self.function.iter_mut().for_each(|function| function.loop_depth += 1);
        self.in_scope(false, |this| this.statement(body));
        self.function.iter_mut().for_each(|function| function.loop_depth -= 1);
    }

    fn leave_loop(&mut self, stmt: StmtId) {
        let is_break = self.body.stmts[stmt] == Stmt::Break;
        let has_target = |it: &Function| it.loop_depth > 0 || is_break && !it.switches.is_empty();
        if !self.function.as_ref().is_some_and(has_target) {
            self.forbid(if is_break { Rule::StrayBreak } else { Rule::StrayContinue }, stmt);
        }
    }

    fn label(&mut self, label: DeclId) {
        if let Some(first) = self.scopes.earlier_declaration(label) {
            self.report(Violation::new(Rule::DuplicateLabel, label).after(first));
        }
        if let Some(function) = &mut self.function {
            function.labels.insert(label, function.innermost_variable);
        }
    }

    pub(super) fn label_use(&mut self, name: ExprId, jump: Option<StmtId>) {
        match (
            self.body.as_reference(name).map(|it| self.scopes.bindings.get(it)),
            &mut self.function,
        ) {
            (Some(Binding::Local(label)), Some(function)) => {
                function.jumps.extend(jump.map(|it| (it, label, function.innermost_variable)))
            }
            _ => self.forbid(Rule::UndefinedLabel, name),
        }
    }

    pub(super) fn check_jumps(&mut self, function: &Function) {
        for &(jump, label, from) in &function.jumps {
            if let Some(decl) =
                function.entered_by(from, function.labels.get(&label).copied().flatten())
            {
                self.report(Violation::new(Rule::JumpPastVariableLength, jump).after(decl));
            }
        }
    }

    /// C99 6.8.6.4
    fn return_statement(&mut self, stmt: StmtId, value: Option<ExprId>) {
        let Some(&Function { decl, result, .. }) = self.function.as_ref() else { return };
        match value {
            Some(value) if result.is_void() || result.is_unknown() => {
                let found = self.value_or_void(value).ty;
                if !found.is_unknown() && !result.is_unknown() {
                    let rule = if found.is_void() {
                        Rule::ReturnsVoidExpression
                    } else {
                        Rule::UnexpectedReturnValue
                    };
                    self.report(Violation::new(rule, value).after(decl));
                }
            }
            Some(value) => {
                let operand = self.value(value);
                self.assign(value, operand, result, Some(decl.into()));
            }
            None if result.is_void() || result.is_unknown() => {}
            None => {
                self.report(Violation::new(Rule::MissingReturnValue, stmt).with(result).after(decl))
            }
        }
    }
}
