//! Reports what a C tree holds and a teaching dialect lacks.

mod declarations;
mod expressions;

use self::declarations::Declares;
use crate::SyntaxKind::BREAK_KW;
use crate::ast::{self, AstNode, Statement};
use crate::limits::descend;
use crate::{Construct, Dialect, Feature, Node, SyntaxError, SyntaxErrorKind, TextRange};

/// `is_basic` if the parser has met only basic expressions. They are not looked at in a dialect that
/// has all that is `needed` for them.
pub(crate) fn check_subset(root: Node<'_>, dialect: Dialect, is_basic: bool) -> Vec<SyntaxError> {
    let needed = [Feature::ConditionValues, Feature::AssignmentValues];
    let skips_expressions = is_basic && needed.into_iter().all(|it| dialect.has.feature(it));
    let errors = check(root, dialect, skips_expressions);
    debug_assert!(!skips_expressions || errors == check(root, dialect, false));
    errors
}

fn check(root: Node<'_>, dialect: Dialect, skips_expressions: bool) -> Vec<SyntaxError> {
    let mut checker = Checker {
        dialect,
        skips_expressions,
        errors: Vec::new(),
        in_statement: 0,
        in_switch: false,
        in_condition: false,
    };
    for item in root.children().filter_map(Statement::cast) {
        checker.in_statement = checker.errors.len();
        match item {
            Statement::Function(function) => checker.function(function),
            Statement::Declaration(declaration) => {
                checker.declaration(declaration, Declares::Global)
            }
            _ => checker.uses(Construct::ExtraSemicolon, item.syntax().range()),
        }
    }
    checker.errors
}

struct Checker {
    dialect: Dialect,
    skips_expressions: bool,
    errors: Vec<SyntaxError>,
    /// Where the errors of the current statement start.
    in_statement: usize,
    /// A `break` here would leave a `switch`, and so goes away with it.
    in_switch: bool,
    in_condition: bool,
}

impl Checker {
    /// `a && b && c` is one mistake, so a construct is reported once a statement, at its first use.
    fn error(&mut self, kind: SyntaxErrorKind, range: TextRange) {
        if kind != SyntaxErrorKind::InvalidName
            && let Some(same) =
                self.errors[self.in_statement..].iter_mut().find(|error| error.kind == kind)
        {
            same.range = std::cmp::min_by_key(same.range, range, |range| range.start());
        } else {
            self.errors.push(SyntaxError { kind, range });
        }
    }

    #[inline]
    fn has(&self, feature: Feature) -> bool {
        self.dialect.has.feature(feature)
    }

    fn allows(&self, construct: Construct) -> bool {
        construct.feature().is_some_and(|feature| self.has(feature))
    }

    /// Reports `construct`, unless the dialect has it.
    fn uses(&mut self, construct: Construct, range: TextRange) {
        if !self.allows(construct) {
            self.error(SyntaxErrorKind::Unsupported(construct), range);
        }
    }

    fn block(&mut self, block: ast::Block<'_>) {
        let mut after_statement = false;
        for statement in block.statements() {
            let errors_before = self.errors.len();
            self.statement(statement);
            match statement {
                // Rewriting a declaration that is wrong in other ways also moves it.
                Statement::Declaration(_)
                    if after_statement && self.errors.len() == errors_before =>
                {
                    self.uses(Construct::LateDeclaration, statement.syntax().range());
                    // One early statement is one mistake, however many declarations follow it.
                    after_statement = false;
                }
                Statement::Declaration(_) | Statement::Function(_) => {}
                _ => after_statement = true,
            }
        }
    }

    fn statement(&mut self, statement: Statement<'_>) {
        self.in_statement = self.errors.len();
        let was_in_switch = self.in_switch;
        match statement {
            Statement::Switch(_) => self.in_switch = true,
            Statement::While(_) | Statement::Do(_) | Statement::For(_) => self.in_switch = false,
            _ => {}
        }
        match statement {
            Statement::Jump(jump) if self.in_switch && ast::head_kind(jump) == Some(BREAK_KW) => {}
            Statement::Expression(_) | Statement::Return(_) if self.skips_expressions => {}
            Statement::Block(block) => descend(|| self.block(block)),
            Statement::Declaration(declaration) => self.declaration(declaration, Declares::Local),
            Statement::Function(function) => {
                let name = function.declarator().and_then(ast::Declarator::name);
                let range = name.map_or(function.syntax(), AstNode::syntax).range();
                self.error(SyntaxErrorKind::NestedFunction, range);
                descend(|| self.function(function));
            }
            Statement::Labeled(labeled) => {
                let label = labeled.label().map_or(labeled.syntax(), AstNode::syntax);
                self.uses(Construct::Label, label.range());
                self.parts(statement);
            }
            // The head of a `for` goes away with it, `i++` and all.
            Statement::For(it) if !self.has(Feature::For) => {
                self.foreign_statement(statement);
                it.body().into_iter().for_each(|body| descend(|| self.statement(body)));
            }
            Statement::Do(_) | Statement::Switch(_) | Statement::Jump(_) => {
                self.foreign_statement(statement);
                self.parts(statement);
            }
            _ => self.parts(statement),
        }
        self.in_switch = was_in_switch;
    }

    fn foreign_statement(&mut self, statement: Statement<'_>) {
        let Some(keyword) = ast::head(statement) else { return };
        let construct = match statement {
            Statement::For(it) if matches!(it.body(), Some(Statement::Empty(_))) => {
                Construct::BodilessFor
            }
            _ => Construct::Statement(keyword.kind()),
        };
        self.uses(construct, keyword.range());
    }

    fn parts(&mut self, statement: Statement<'_>) {
        for child in statement.syntax().children() {
            if let Some(expression) = ast::Expression::cast(child) {
                match statement {
                    _ if self.skips_expressions => {}
                    Statement::Expression(_) => self.effect(expression),
                    Statement::Return(_) => self.expression(expression),
                    _ => self.within(true, expression),
                }
            } else if let Some(inner) = Statement::cast(child) {
                descend(|| self.statement(inner));
            } else if let Some(step) = ast::ForStep::cast(child).and_then(ast::ForStep::expression)
            {
                self.effect(step);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lexer::Lexed;
    use crate::parser::Parser;

    #[test]
    fn no_basic_expression_has_anything_to_report() {
        let operands = ["a", "07", "a[1]", "f(a, 0)", "(a)", "(a)[1]", "a[1][1]", "f()()", "-a"];
        let operators = ["*", "<", "==", "=", "+=", "%", ","];
        let links = || operators.iter().flat_map(|op| operands.map(|it| format!("{op} {it}")));
        let mut basic = 0;
        for (first, second) in operands.iter().flat_map(|a| links().map(move |b| (a, b))) {
            for third in links() {
                let text = format!("void f(void) {{ {first} {second} {third}; }}");
                let lexed = Lexed::new(&text, Dialect::CMINUS);
                let mut parser = Parser::new(&lexed, Dialect::CMINUS);
                crate::grammar::translation_unit(&mut parser);
                if parser.has_only_basic_expressions() {
                    let (tree, _) = parser.finish().unwrap();
                    assert_eq!(check(tree.root(), Dialect::CMINUS, false), [], "{text}");
                    basic += 1;
                }
            }
        }
        assert!(basic > 400, "{basic}");
    }
}
