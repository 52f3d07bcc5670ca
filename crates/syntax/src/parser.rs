//! The cursor that the grammar drives. It sees no trivia and no tree: it tells the builder of each token
//! that it takes, and of each node that is complete.
//!
//! After an error the parser is *recovering*, and reports nothing until a new statement begins.

use crate::Family;
use crate::SyntaxKind::{self, *};
use crate::builder::{Builder, Height};
use crate::c::{Feature, Mode, NameRole};
use crate::lexer::Lexed;
use crate::limits::{self, MAX_CHAIN, MAX_NESTING, MAX_NODES};
use crate::pl0::Unpaired;
use crate::typedefs::{Declared, Typedefs};
use crate::{Dialect, Expected, Features, Lexeme, SyntaxError, SyntaxErrorKind, TextRange, Tree};

/// Where a node starts. Completing a marker again wraps the node it made, as `a + b + c` needs.
#[derive(Clone, Copy)]
#[must_use]
pub(crate) struct Marker(Height);

pub(crate) struct Parser<'t> {
    text: &'t str,
    tokens: &'t [Lexeme],
    dialect: Dialect,
    typedefs: Typedefs<'t>,
    /// Only kept in place of a tree.
    names: Option<Vec<(usize, NameRole)>>,
    /// How many `__extension__`s are in force.
    excuses: u32,
    position: usize,
    /// None if no tree is wanted, or if it has grown too large.
    builder: Option<Builder<'t>>,
    errors: Vec<SyntaxError>,
    recovering: bool,
    nesting: u32,
    chain: u32,
    closes_every_block: Option<bool>,
    is_basic: bool,
    /// In PL/0, which `begin` or `end` has no partner.
    pub(crate) unpaired: Option<Unpaired>,
}

impl Marker {
    #[inline]
    pub(crate) fn complete(self, p: &mut Parser<'_>, kind: SyntaxKind) {
        let Some(builder) = &mut p.builder else { return };
        builder.reduce(kind, self.0, p.tokens[..p.position].last());
        if builder.nodes > MAX_NODES {
            p.abandon_tree();
        }
    }
}

impl<'t> Parser<'t> {
    pub(crate) fn new(lexed: &'t Lexed<'_>, dialect: Dialect) -> Self {
        let builder = Some(Builder::new(lexed));
        Parser { builder, names: None, ..Parser::without_tree(lexed.text, &lexed.tokens, dialect) }
    }

    pub(crate) fn without_tree(text: &'t str, tokens: &'t [Lexeme], dialect: Dialect) -> Self {
        Parser {
            text,
            tokens,
            dialect,
            typedefs: Typedefs::default(),
            names: Some(Vec::new()),
            excuses: 0,
            position: 0,
            builder: None,
            errors: Vec::new(),
            recovering: false,
            nesting: 0,
            chain: 0,
            closes_every_block: None,
            is_basic: true,
            unpaired: None,
        }
    }

    /// None if the tree has grown too large.
    pub(crate) fn finish(self) -> Option<(Tree, Vec<SyntaxError>)> {
        Some((self.builder?.finish(self.tokens.get(self.position)), self.errors))
    }

    /// A *basic* expression has only names, decimal integers, arithmetic, comparisons that are no chain,
    /// calls and subscripts of names, and `=` to a name or an element.
    pub(crate) fn has_only_basic_expressions(&self) -> bool {
        self.is_basic && self.errors.is_empty()
    }

    #[inline]
    pub(crate) fn note_basic(&mut self, is_basic: bool) {
        self.is_basic &= is_basic;
    }

    #[cold]
    fn abandon_tree(&mut self) {
        self.position = self.tokens.len();
        // Only a finished tree can be freed without recursion.
        drop(self.builder.take().map(|builder| builder.finish(None)));
    }

    #[inline]
    pub(crate) fn nth(&self, ahead: usize) -> SyntaxKind {
        self.tokens.get(self.position + ahead).map_or(END_OF_TEXT, |token| token.kind)
    }

    #[inline]
    pub(crate) fn current(&self) -> SyntaxKind {
        self.nth(0)
    }

    #[inline]
    pub(crate) fn at(&self, kind: SyntaxKind) -> bool {
        self.current() == kind
    }

    pub(crate) fn nth_starts_line(&self, ahead: usize) -> bool {
        self.tokens.get(self.position + ahead).is_none_or(|token| token.starts_line)
    }

    /// Whether the current token is the first of an indented line of C.
    pub(crate) fn at_indented_line(&self) -> bool {
        let token = self.tokens.get(self.position).filter(|token| token.starts_line);
        token.is_some_and(|token| self.text[..token.range.start().into()].ends_with(' '))
    }

    pub(crate) fn follows(&self, kind: SyntaxKind) -> bool {
        self.previous().is_some_and(|token| token.kind == kind)
    }

    pub(crate) fn ends_with(&self, kind: SyntaxKind) -> bool {
        self.tokens.last().is_some_and(|token| token.kind == kind)
    }

    /// How many brackets or blocks are open.
    pub(crate) fn depth(&self) -> u32 {
        self.nesting
    }

    pub(crate) fn closes_every_block(&mut self) -> bool {
        let count = |kind| self.tokens.iter().filter(|token| token.kind == kind).count();
        let [opener, closer] = if self.dialect.family == Family::Pl0 {
            [BEGIN_KW, END_KW]
        } else {
            [L_BRACE, R_BRACE]
        };
        *self.closes_every_block.get_or_insert_with(|| count(opener) <= count(closer))
    }

    pub(crate) fn has_full_grammar(&self) -> bool {
        self.dialect.has.full_grammar
    }

    #[inline]
    pub(crate) fn features(&self) -> Features {
        self.dialect.has.features
    }

    /// The index of the current token.
    pub(crate) fn position(&self) -> usize {
        self.position
    }

    /// Empty at the end.
    pub(crate) fn current_range(&self) -> TextRange {
        self.tokens.get(self.position).map_or_else(|| self.gap(), |token| token.range)
    }

    pub(crate) fn current_text(&self) -> &'t str {
        self.tokens.get(self.position).map_or("", |token| &self.text[token.range])
    }

    #[inline]
    pub(crate) fn nth_is_typedef(&self, ahead: usize) -> bool {
        self.nth(ahead) == IDENT && self.is_typedef(self.tokens[self.position + ahead])
    }

    #[inline]
    fn is_typedef(&self, name: Lexeme) -> bool {
        self.typedefs.is_type(|| &self.text[name.range], name.marks.names_type())
    }

    /// Brings the name at `position` into scope.
    #[inline]
    pub(crate) fn declare(&mut self, position: usize, is_typedef: bool) {
        let name = self.tokens[position];
        if self.dialect.has.declared_types && self.is_typedef(name) != is_typedef {
            self.typedefs.set(&self.text[name.range], is_typedef);
        }
        if is_typedef && self.nesting == 0 {
            self.note_name(position, NameRole::Typedef);
        }
    }

    #[inline]
    pub(crate) fn note_name(&mut self, position: usize, role: NameRole) {
        self.names.iter_mut().for_each(|names| names.push((position, role)));
    }

    /// Parses a scope, and returns what it declares.
    #[inline]
    pub(crate) fn scoped(&mut self, inner: impl FnOnce(&mut Self)) -> Declared<'t> {
        let entered = self.typedefs.enter();
        inner(self);
        self.typedefs.leave(entered)
    }

    /// Parameters are in scope again in the body.
    pub(crate) fn redeclare(&mut self, names: Declared<'t>) {
        names.into_iter().rev().for_each(|(name, is_type)| self.typedefs.set(name, is_type));
    }

    pub(crate) fn into_names(self) -> Vec<(usize, NameRole)> {
        self.names.unwrap_or_default()
    }

    /// Parses what follows an `__extension__`.
    pub(crate) fn excused(&mut self, inner: impl FnOnce(&mut Self)) {
        self.excuses += 1;
        inner(self);
        self.excuses -= 1;
    }

    pub(crate) fn mode(&self) -> Mode {
        self.dialect.mode
    }

    /// Notes that the current token starts a use of `feature`.
    #[inline]
    pub(crate) fn uses(&mut self, feature: Feature) {
        if self.dialect.mode.objects_to(feature) && self.excuses == 0 {
            self.tolerate(SyntaxErrorKind::Extension(feature));
        }
    }

    /// Reports the current token, and goes on as if all were well.
    pub(crate) fn tolerate(&mut self, kind: SyntaxErrorKind) {
        let token = self.tokens.get(self.position).filter(|token| !token.marks.is_system());
        self.errors.extend(
            token.filter(|_| !self.recovering).map(|it| SyntaxError { kind, range: it.range }),
        );
    }

    /// The same for all tokens through the one that is so far `ahead`.
    pub(crate) fn tolerate_up_to(&mut self, ahead: usize, kind: SyntaxErrorKind) {
        let range = self.current_range().cover(self.tokens[self.position + ahead].range);
        self.errors.extend((!self.recovering).then_some(SyntaxError { kind, range }));
    }

    #[inline]
    pub(crate) fn start(&self) -> Marker {
        let next = self.tokens.get(self.position);
        Marker(self.builder.as_ref().map(|builder| builder.height(next)).unwrap_or_default())
    }

    #[inline]
    pub(crate) fn bump(&mut self) {
        let Some(&token) = self.tokens.get(self.position) else { return };
        self.position += 1;
        if let Some(builder) = &mut self.builder {
            builder.shift(token);
        }
    }

    #[inline]
    pub(crate) fn eat(&mut self, kind: SyntaxKind) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    /// Makes a node of the current token.
    #[inline]
    pub(crate) fn leaf(&mut self, kind: SyntaxKind) {
        let Some(&token) = self.tokens.get(self.position) else {
            return self.start().complete(self, kind);
        };
        self.position += 1;
        if let Some(builder) = &mut self.builder {
            builder.shift_leaf(kind, token);
        }
    }

    pub(crate) fn expect(&mut self, kind: SyntaxKind) -> bool {
        let found = self.eat(kind);
        if !found {
            self.expected(Expected::Token(kind));
        }
        found
    }

    /// Reports that `what` is missing: at the token in its place, or at the end of the line where
    /// it belongs.
    pub(crate) fn expected(&mut self, what: Expected) {
        let found = self.tokens.get(self.position).map(|token| token.range);
        let range = found.filter(|_| !self.nth_starts_line(0)).unwrap_or_else(|| self.gap());
        self.error_at(SyntaxErrorKind::Expected { what, found }, range);
    }

    /// Reports that the current token cannot begin `what`.
    pub(crate) fn unexpected(&mut self, what: Expected) {
        let found = self.tokens.get(self.position).map(|token| token.range);
        self.error(SyntaxErrorKind::Expected { what, found });
    }

    pub(crate) fn error(&mut self, kind: SyntaxErrorKind) {
        self.error_at(kind, self.current_range());
    }

    pub(crate) fn error_after_previous(&mut self, kind: SyntaxErrorKind) {
        self.error_at(kind, self.gap());
    }

    fn error_at(&mut self, kind: SyntaxErrorKind, range: TextRange) {
        if !self.recovering {
            self.errors.push(SyntaxError { kind, range });
        }
        self.recovering = true;
    }

    fn previous(&self) -> Option<&Lexeme> {
        self.tokens.get(self.position.checked_sub(1)?)
    }

    /// The empty range just after the previous token.
    fn gap(&self) -> TextRange {
        TextRange::empty(self.previous().map_or(0.into(), |token| token.range.end()))
    }

    /// Ends recovery if what follows really is a new statement or declaration.
    #[inline]
    pub(crate) fn synchronize(&mut self) {
        if self.recovering {
            let after_boundary = self.previous().is_some_and(|token| token.kind.is_boundary());
            let starts_line = self.nth_starts_line(0) && self.current() != END_OF_TEXT;
            self.recovering = !after_boundary && !starts_line;
        }
    }

    /// Wraps the tokens before the first for which `stop` holds in an `ERROR` node.
    pub(crate) fn skip_until(&mut self, mut stop: impl FnMut(&Self) -> bool) {
        let (node, first) = (self.start(), self.position);
        while !self.at(END_OF_TEXT) && !stop(self) {
            self.bump();
        }
        if self.position > first {
            node.complete(self, ERROR);
        }
    }

    /// Parses what stands inside a pair of brackets.
    #[inline]
    pub(crate) fn nested(&mut self, inner: impl FnOnce(&mut Self)) {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            self.give_up(SyntaxErrorKind::NestingTooDeep);
        } else {
            limits::descend(|| inner(self));
        }
        self.nesting -= 1;
    }

    /// For types that a loop nests, such as `a[1][2]`: `levels` is how many it has added.
    pub(crate) fn limit_nesting(&mut self, levels: u32) {
        if self.nesting + levels > MAX_NESTING {
            self.give_up(SyntaxErrorKind::NestingTooDeep);
        }
    }

    /// Parses the next link of a chain that recurses without brackets, such as `else if`.
    #[inline]
    pub(crate) fn chained(&mut self, inner: impl FnOnce(&mut Self)) {
        self.chain += 1;
        if self.within_chain_limit(0) {
            limits::descend(|| inner(self));
        }
        self.chain -= 1;
    }

    /// For chains that a loop parses: `links` is how many it has added.
    #[inline]
    pub(crate) fn within_chain_limit(&mut self, links: u32) -> bool {
        let is_within = self.chain + links <= MAX_CHAIN;
        if !is_within {
            self.give_up(SyntaxErrorKind::ChainTooLong);
        }
        is_within
    }

    #[cold]
    fn give_up(&mut self, limit: SyntaxErrorKind) {
        self.recovering = false;
        self.error(limit);
        self.skip_until(|_| false);
    }
}
