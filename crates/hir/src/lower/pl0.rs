//! What only PL/0 has. A procedure is a function without parameters, and so is the main statement.

use sema_syntax::SyntaxKind::*;
use sema_syntax::TextRange;
use sema_syntax::ast::{self, AstNode, Statement};

use super::Lowering;
use crate::{
    BinaryOp, Decl, DeclId, DeclKind, DeclSource, Expr, FunctionForm, List, Space, Stmt, Type,
    UnaryOp, Usage,
};

impl<'t> Lowering<'t> {
    pub(super) fn constants(&mut self, section: ast::ConstSection<'t>) -> Stmt {
        let named = section.constants().filter(|it| it.name().is_some());
        let decls = self.list(named, |this, constant| {
            let kind = DeclKind::Constant { value: this.optional_expression(constant.value()) };
            this.add_typed(kind, Type::pl0().constant, constant.name(), constant.syntax().range())
        });
        Stmt::Declare { base: None, decls }
    }

    pub(super) fn variables(&mut self, names: impl Iterator<Item = ast::Name<'t>>) -> Stmt {
        let decls = self.list(names, |this, name| {
            this.add_typed(DeclKind::Var, Type::pl0().integer, Some(name), name.syntax().range())
        });
        Stmt::Declare { base: None, decls }
    }

    pub(super) fn procedure(&mut self, procedure: ast::Procedure<'t>) -> Stmt {
        let block = procedure.body();
        let statements = block.into_iter().flat_map(ast::Block::statements);
        let ranges =
            [procedure.syntax().range(), block.map(|it| it.syntax().range()).unwrap_or_default()];
        let decl = self.routine(
            FunctionForm::Procedure,
            procedure.name(),
            procedure.parameter_list(),
            statements,
            ranges,
        );
        Stmt::Declare { base: None, decls: self.list([decl], |_, id| id) }
    }

    pub(super) fn main_statement(&mut self, main: ast::MainStatement<'t>) -> Stmt {
        let decl = self.routine(
            FunctionForm::MainStatement,
            None,
            None,
            main.statements(),
            [main.syntax().range(); 2],
        );
        Stmt::Declare { base: None, decls: self.list([decl], |_, id| id) }
    }

    fn routine(
        &mut self,
        form: FunctionForm,
        name: Option<ast::Name<'t>>,
        parameters: Option<ast::ParameterList<'t>>,
        statements: impl Iterator<Item = Statement<'t>>,
        [whole, block]: [TextRange; 2],
    ) -> DeclId {
        let function = |body| DeclKind::Function { form, parameters: List::EMPTY, body };
        let decl = self.add_typed(function(None), Type::pl0().procedure, name, whole);
        // Parameters are an error, after which they count as variables.
        let variables = parameters.map(|list| {
            let stmt = self.variables(list.names());
            self.add_statement(stmt, list.syntax().range())
        });
        let lowered: Vec<_> = statements.map(|it| self.optional_statement(Some(it))).collect();
        let all = Stmt::Block(self.list(variables.into_iter().chain(lowered), |_, id| id));
        self.body.decls[decl].kind = function(Some(self.add_statement(all, block)));
        decl
    }

    fn add_typed(
        &mut self,
        kind: DeclKind,
        ty: Type,
        name: Option<ast::Name<'t>>,
        whole: TextRange,
    ) -> DeclId {
        let token = name.and_then(ast::head);
        let name = token.map(|it| self.name(it.text(), Space::Ordinary));
        self.source_map
            .decls
            .push(DeclSource { name: token.map_or(whole, |it| it.range()), whole });
        self.body.decls.alloc(Decl { ty, ..Decl::new(name, kind) })
    }

    pub(super) fn assign_statement(&mut self, statement: ast::AssignStatement<'t>) -> Stmt {
        let target = self.target(statement.target());
        let assign =
            Expr::Assign { op: None, target, value: self.optional_expression(statement.value()) };
        Stmt::Expr(self.add_expression(assign, statement.syntax().range()))
    }

    /// As C's `for (i = first; i <= last; ++i)`. Its three parts share the one use of the counter.
    pub(super) fn counted_loop(&mut self, statement: ast::CountedLoop<'t>) -> Stmt {
        let counter = self.target(statement.counter());
        let (first, last) = (
            self.optional_expression(statement.first()),
            self.optional_expression(statement.last()),
        );
        let (test, change) = match statement.syntax().token(DOWNTO_KW) {
            Some(_) => (BinaryOp::GreaterOrEqual, UnaryOp::PreDecrement),
            None => (BinaryOp::LessOrEqual, UnaryOp::PreIncrement),
        };
        let [name, to_first, to_last] = [counter, first, last]
            .map(|it| self.source_map.exprs[counter].cover(self.source_map.exprs[it]));
        let mut effect = |expr, range| {
            let expr = self.add_expression(expr, range);
            self.add_statement(Stmt::Expr(expr), range)
        };
        let start = effect(Expr::Assign { op: None, target: counter, value: first }, to_first);
        let step = effect(Expr::Unary { op: change, operand: counter }, name);
        let condition =
            self.add_expression(Expr::Binary { op: test, left: counter, right: last }, to_last);
        Stmt::For {
            start,
            condition: Some(condition),
            step,
            body: self.optional_statement(statement.body()),
        }
    }

    /// As C's `do ... while (!condition)`.
    pub(super) fn repeat_statement(&mut self, statement: ast::RepeatStatement<'t>) -> Stmt {
        let statements = self.list(statement.statements().map(Some), Self::optional_statement);
        let body = self.add_statement(Stmt::Block(statements), statement.syntax().range());
        let operand = self.optional_expression(statement.condition());
        let range = self.source_map.exprs[operand];
        let range = statement
            .syntax()
            .token(UNTIL_KW)
            .map_or(range, |until| until.range().cover_offset(range.end()));
        Stmt::Do {
            body,
            condition: self.add_expression(Expr::Unary { op: UnaryOp::Not, operand }, range),
        }
    }

    pub(super) fn call_statement(&mut self, statement: ast::CallStatement<'t>) -> Stmt {
        let callee = self.optional_expression(statement.callee());
        self.note_usage(callee, Usage::Call);
        let call = Expr::Call { callee, arguments: List::EMPTY };
        Stmt::Expr(self.add_expression(call, statement.syntax().range()))
    }

    pub(super) fn sign_or_odd(&mut self, expression: ast::PrefixExpression<'t>) -> Expr {
        let op = match ast::head_kind(expression) {
            Some(ODD_KW) => UnaryOp::Odd,
            Some(MINUS) => UnaryOp::Negate,
            _ => UnaryOp::Plus,
        };
        Expr::Unary { op, operand: self.optional_expression(expression.operand()) }
    }
}
