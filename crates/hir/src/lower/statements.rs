//! Statements. Those that C-Minus lacks are lowered there too, so that their parts are checked.

use sema_syntax::SyntaxKind::*;
use sema_syntax::TextRange;
use sema_syntax::ast::{self, AstNode, Statement};
use sema_syntax::limits::descend;

use super::Lowering;
use crate::{Decl, DeclKind, Name, Space, Stmt, StmtId, Style};

impl<'t> Lowering<'t> {
    pub(super) fn optional_statement(&mut self, statement: Option<Statement<'t>>) -> StmtId {
        let stmt = statement.map_or(Stmt::Empty, |statement| descend(|| self.statement(statement)));
        let range = statement.map(|it| it.syntax().range()).unwrap_or_default();
        let id = self.add_statement(stmt, range);
        if matches!(statement, Some(Statement::Empty(it)) if it.syntax().children().next().is_some())
        {
            self.mark(id, Style::ATTRIBUTED);
        }
        id
    }

    fn statement(&mut self, statement: Statement<'t>) -> Stmt {
        match statement {
            Statement::Empty(_) | Statement::Missing(_) | Statement::Heading(_) => Stmt::Empty,
            Statement::Declaration(it) if self.c.is_some() => self.c_declaration(it, false),
            Statement::Function(it) if self.c.is_some() => self.c_function(it),
            Statement::Declaration(it) => self.declaration(it, Space::Ordinary),
            Statement::Function(it) => self.function(it),
            Statement::Expression(it) => Stmt::Expr(self.optional_expression(it.expression())),
            Statement::Block(block) => Stmt::Block(self.in_inner_scope(|this| {
                this.list(block.statements().map(Some), Self::optional_statement)
            })),
            Statement::If(it) => {
                let condition = self.optional_expression(it.condition());
                let then = self.optional_statement(it.then());
                let otherwise = it.r#else().map(|branch| self.optional_statement(Some(branch)));
                if otherwise.is_none() {
                    self.note_dangling_else(it, then);
                }
                Stmt::If { condition, then, otherwise }
            }
            Statement::While(it) => Stmt::While {
                condition: self.optional_expression(it.condition()),
                body: self.optional_statement(it.body()),
            },
            Statement::Do(it) => Stmt::Do {
                body: self.optional_statement(it.body()),
                condition: self.optional_expression(it.condition()),
            },
            Statement::For(it) => Stmt::For {
                start: self.optional_statement(it.start()),
                condition: it.condition().map(|condition| self.expression(condition)),
                step: self.step(it.step()),
                body: self.optional_statement(it.body()),
            },
            Statement::Switch(it) => Stmt::Switch {
                value: self.optional_expression(it.condition()),
                body: self.optional_statement(it.body()),
            },
            Statement::Case(it) => Stmt::Case {
                values: self.list(it.value().into_iter().chain(it.last()), Self::expression),
                body: self.optional_statement(it.body()),
            },
            Statement::Labeled(it) => {
                let whole = it.label().map_or(it.syntax(), AstNode::syntax).range();
                let label = self.add_named(
                    Decl::new(None, DeclKind::Label),
                    it.label(),
                    Space::Label,
                    whole,
                );
                Stmt::Labeled { label, body: self.optional_statement(it.body()) }
            }
            Statement::Jump(it) => match (ast::head_kind(it), it.label()) {
                (Some(BREAK_KW), _) => Stmt::Break,
                (Some(CONTINUE_KW), _) => Stmt::Continue,
                (_, Some(label)) => Stmt::Goto(self.name_use(label.syntax(), Space::Label)),
                (_, None) => Stmt::Goto(self.optional_expression(it.address())),
            },
            Statement::Return(it) => Stmt::Return(it.value().map(|value| self.expression(value))),
            Statement::Asm(it) => {
                Stmt::Asm(self.list(it.syntax().children(), |this, operand| match operand.kind() {
                    NAME => this.name_use(operand, Space::Label),
                    _ => this.unevaluated(ast::Expression::cast(operand)),
                }))
            }
            Statement::Assertion(it) => Stmt::Assertion {
                condition: self.optional_expression(it.condition()),
                message: it.message().map(|message| self.expression(message)),
            },
            Statement::Constants(it) => self.constants(it),
            Statement::Variables(it) => self.variables(it.names()),
            Statement::Procedure(it) => self.procedure(it),
            Statement::Main(it) => self.main_statement(it),
            Statement::Compound(it) => {
                Stmt::Block(self.list(it.statements().map(Some), Self::optional_statement))
            }
            Statement::Counted(it) => self.counted_loop(it),
            Statement::Repeat(it) => self.repeat_statement(it),
            Statement::Assign(it) => self.assign_statement(it),
            Statement::Call(it) => self.call_statement(it),
            Statement::Read(it) => Stmt::Read(self.list(it.targets().map(Some), Self::target)),
            Statement::Write(it) => Stmt::Write(self.list(it.values(), Self::expression)),
            Statement::Labels(it) => {
                it.labels().filter_map(ast::head).for_each(|label| self.local_label(label.text()));
                Stmt::LocalLabels(
                    self.list(it.labels(), |this, label| {
                        this.name_use(label.syntax(), Space::Label)
                    }),
                )
            }
        }
    }

    fn step(&mut self, step: Option<ast::ForStep<'t>>) -> StmtId {
        let stmt =
            step.map_or(Stmt::Empty, |it| Stmt::Expr(self.optional_expression(it.expression())));
        self.add_statement(stmt, step.map(|it| it.syntax().range()).unwrap_or_default())
    }

    /// It gets a name of its own, which no label outside its block has.
    fn local_label(&mut self, text: &'t str) {
        self.body.spaces.push(Space::Label);
        let name = self.body.names.alloc(Name::new(text));
        self.c.iter_mut().for_each(|c| c.local_labels.push((text, name)));
    }

    pub(super) fn add_statement(&mut self, stmt: Stmt, range: TextRange) -> StmtId {
        match stmt {
            Stmt::Block(statements) => self.note_indentation(statements),
            Stmt::If { then, otherwise, .. } => self.note_body(otherwise.unwrap_or(then)),
            Stmt::While { body, .. } | Stmt::For { body, .. } => self.note_body(body),
            _ => {}
        }
        self.source_map.stmts.push(range);
        self.body.stmt_styles.push(self.style_at(range.start()));
        self.body.stmts.alloc(stmt)
    }
}
