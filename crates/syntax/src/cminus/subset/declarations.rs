//! Without features, a declaration has one type keyword and one name: a scalar, an array or a function.

use super::Checker;
use crate::SyntaxKind::*;
use crate::ast::{self, AstNode, Declarator, Expression, Statement};
use crate::limits::descend;
use crate::literal::{self, Number};
use crate::{Construct, Element, Expected, Feature, Node, SyntaxErrorKind, TextRange};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Declares {
    Global,
    Local,
    Member,
    Parameter,
    Function,
}

impl Checker {
    pub(super) fn function(&mut self, function: ast::FunctionDefinition<'_>) {
        self.specifiers(function.specifiers());
        self.declarator(function.declarator(), Declares::Function);
        if let Some(body) = function.body() {
            self.block(body);
        }
    }

    pub(super) fn declaration(&mut self, declaration: ast::Declaration<'_>, declares: Declares) {
        if !self.specifiers(declaration.specifiers()) {
            return;
        }
        let is_constant =
            declaration.specifiers().is_some_and(|it| it.syntax().token(CONST_KW).is_some());
        let mut lacks_initializers = false;
        for item in declaration.declarators() {
            self.declarator(item.declarator(), declares);
            item.width()
                .into_iter()
                .for_each(|it| self.uses(Construct::BitField, it.syntax().range()));
            lacks_initializers |= !self.initializer(item, declares, is_constant);
        }
        // One rewrite mends both a list and its initialisers.
        if let Some(comma) = declaration.syntax().token(COMMA).filter(|_| !lacks_initializers) {
            self.uses(Construct::DeclarationList, comma.range());
        }
    }

    /// Returns whether the dialect allows what is there.
    fn initializer(
        &mut self,
        item: ast::InitDeclarator<'_>,
        declares: Declares,
        is_constant: bool,
    ) -> bool {
        let Some((sign, value)) = item.syntax().token(EQ).zip(item.syntax().children().last())
        else {
            return true;
        };
        let lacking = match declares {
            Declares::Member => Some(Construct::MemberInitializer),
            _ if is_constant || self.has(Feature::Initializers) => None,
            _ if !self.has(Feature::LocalInitializers) => Some(Construct::Initializer),
            Declares::Global => Some(Construct::GlobalInitializer),
            _ => (value.kind() == INITIALIZER_LIST).then_some(Construct::InitializerList),
        };
        match (lacking, item.initializer()) {
            (Some(construct), _) => self.uses(construct, sign.range().cover(value.range())),
            (None, Some(value)) => self.expression(value),
            (None, None) => {}
        }
        lacking.is_none()
    }

    /// Returns whether they are of the dialect.
    fn specifiers(&mut self, specifiers: Option<ast::Specifiers<'_>>) -> bool {
        let Some(specifiers) = specifiers.map(AstNode::syntax) else { return true };
        let mut types = 0;
        for element in specifiers.elements() {
            let word = match element {
                Element::Node(child) => child.tokens().next(),
                Element::Token(token) => Some(token).filter(|it| it.kind().is_keyword()),
            };
            let Some(word) = word else { continue };
            let construct = Construct::Specifier(word.kind());
            types += u32::from(word.kind() != CONST_KW);
            if element.kind() == TYPEDEF_NAME {
                self.error(SyntaxErrorKind::UnknownType, word.range());
            } else if word.kind() != INT_KW && !self.allows(construct) {
                self.uses(construct, word.range());
            } else if types > 1 {
                self.second_type(specifiers, word.range());
            } else {
                let record = element.into_node().and_then(ast::RecordSpecifier::cast);
                record.into_iter().for_each(|record| descend(|| self.record(record)));
                continue;
            }
            return false;
        }
        true
    }

    fn second_type(&mut self, specifiers: Node<'_>, second: TextRange) {
        let is_after_record =
            |it: &Node<'_>| it.range().end() <= second.start() && it.token(R_BRACE).is_some();
        match specifiers.children().find(is_after_record) {
            Some(record) => self
                .error(SyntaxErrorKind::MissingSemicolon, TextRange::empty(record.range().end())),
            None => self.error(
                SyntaxErrorKind::Expected { what: Expected::Name, found: Some(second) },
                second,
            ),
        }
    }

    fn record(&mut self, record: ast::RecordSpecifier<'_>) {
        self.name(record.tag());
        for member in record.members() {
            self.in_statement = self.errors.len();
            match member {
                Statement::Declaration(it) => self.declaration(it, Declares::Member),
                Statement::Function(it) => self.error(
                    SyntaxErrorKind::NestedFunction,
                    it.declarator().map_or(it.syntax(), AstNode::syntax).range(),
                ),
                _ => self.uses(Construct::ExtraSemicolon, member.syntax().range()),
            }
        }
    }

    fn name(&mut self, name: Option<ast::Name<'_>>) {
        if let Some(name) = name.and_then(ast::head)
            && !self.dialect.names.allows(name.text())
        {
            self.error(SyntaxErrorKind::InvalidName, name.range());
        }
    }

    fn declarator(&mut self, declarator: Option<Declarator<'_>>, declares: Declares) {
        let Some(declarator) = declarator else { return };
        self.name(declarator.name());
        let range = declarator.syntax().range();
        if let Some(construct) = derived_type(declarator).filter(|&it| !self.allows(it)) {
            return self.uses(construct, range);
        }
        match (declarator, declares) {
            (Declarator::Function(it), Declares::Function) => self.parameters(it),
            (Declarator::Function(it), Declares::Global) if self.has(Feature::Prototypes) => {
                self.parameters(it)
            }
            (Declarator::Function(_), Declares::Local) if self.has(Feature::Prototypes) => {
                self.uses(Construct::LocalPrototype, range)
            }
            (Declarator::Function(_), Declares::Global | Declares::Local) => {
                self.uses(Construct::Prototype, range)
            }
            (Declarator::Function(_), _) => self.uses(Construct::Pointer, range),
            _ => {
                for layer in declarator.layers() {
                    let Declarator::Array(array) = layer else { continue };
                    let is_first = !matches!(array.inner(), Some(Declarator::Array(_)));
                    self.array_size(array, is_first && declares == Declares::Parameter);
                }
            }
        }
    }

    fn array_size(&mut self, array: ast::ArrayDeclarator<'_>, is_passed: bool) {
        let Some(open) = array.syntax().token(L_BRACKET) else { return };
        let brackets = TextRange::new(open.range().start(), array.syntax().range().end());
        let is_plain = array.syntax().tokens().all(|it| matches!(it.kind(), L_BRACKET | R_BRACKET));
        match array.length() {
            None if is_plain && is_passed => self.uses(Construct::UnsizedParameter, brackets),
            _ if is_passed && !self.has(Feature::SizedParameters) => {
                self.uses(Construct::ParameterArraySize, brackets)
            }
            Some(length) if is_plain && (self.has(Feature::Const) || self.is_integer(length)) => {
                self.expression(length)
            }
            _ => self.uses(Construct::ArraySize, brackets),
        }
    }

    fn is_integer(&self, expression: Expression<'_>) -> bool {
        let Expression::Literal(literal) = expression else { return false };
        let number =
            ast::head(literal).and_then(|it| literal::number(it.text(), self.dialect.has.features));
        matches!(number, Some(Number::Integer(_)))
    }

    fn parameters(&mut self, function: ast::FunctionDeclarator<'_>) {
        let Some(list) = function.parameter_list() else { return };
        let count = list.parameters().count();
        if let Some(ellipsis) = list.syntax().token(ELLIPSIS) {
            self.uses(Construct::VariadicFunction, ellipsis.range());
        } else if count == 0 {
            self.uses(Construct::EmptyParameterList, list.syntax().range());
        }
        for parameter in list.parameters() {
            let range = parameter.syntax().range();
            if parameter.is_bare_void() {
                match count {
                    1 => self.uses(Construct::VoidParameterList, list.syntax().range()),
                    _ => self.uses(Construct::VoidAmongParameters, range),
                }
            } else if self.specifiers(parameter.specifiers()) {
                match parameter.declarator().and_then(Declarator::name) {
                    None => self.uses(Construct::UnnamedParameter, range),
                    _ => self.declarator(parameter.declarator(), Declares::Parameter),
                }
            }
        }
    }
}

/// What `declarator` has beyond a name with one `[]` or `()`.
fn derived_type(declarator: Declarator<'_>) -> Option<Construct> {
    let any_layer = |kind| declarator.layers().any(|layer| layer.syntax().kind() == kind);
    match (declarator, declarator.inner()) {
        (Declarator::Name(_), _) => None,
        _ if any_layer(POINTER_DECLARATOR) => Some(Construct::Pointer),
        _ if any_layer(PAREN_DECLARATOR) => Some(Construct::ParenthesizedName),
        (_, None | Some(Declarator::Name(_))) => None,
        _ if any_layer(FUNCTION_DECLARATOR) => Some(Construct::ArrayResult),
        _ => Some(Construct::ArrayOfArrays),
    }
}
