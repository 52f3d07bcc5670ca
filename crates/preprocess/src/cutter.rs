//! Finds where each external declaration ends among expanded tokens, and which braces are a body.
//!
//! An item that is left open ends where a line starts with what only a new item can start with. Valid
//! C never has that, and half-typed text thereby leaves the items after it alone.

use std::ops::Range;

use sema_syntax::SyntaxKind::{self, *};

use crate::token::{NAMES_TYPE, STARTS_LINE, Token};

/// Indexes count from the item's first token.
#[derive(Clone)]
pub(crate) struct Item {
    pub(crate) len: usize,
    /// With its braces.
    pub(crate) body: Option<Range<usize>>,
    pub(crate) ending: Ending,
    pub(crate) has_typedef: bool,
    /// It ends in a `}` that it has not opened.
    pub(crate) is_overclosed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ending {
    /// By its own `;` or `}`.
    #[default]
    Closed,
    /// The tokens ran out, or another item began. Any item that is in the same context would end
    /// before the same tokens.
    Open(Context),
    /// The tokens ran out, and where it would end if more followed is not known.
    Unsettled,
}

/// Where a token of an item stands, as far as that decides whether it starts another item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Context {
    /// Among the outermost specifiers and declarators, where any line could go on with the item.
    Outermost,
    Body,
    /// Anywhere else inside parentheses. `static` can stand there, in `int a[static 1]`.
    Parentheses,
    /// Among members or enumerators, or in an initializer.
    List,
}

impl Context {
    /// Whether a declaration here cannot have this keyword.
    fn forbids(self, keyword: SyntaxKind) -> bool {
        match keyword {
            TYPEDEF_KW | EXTERN_KW => matches!(self, Context::Parentheses | Context::List),
            STATIC_KW => self == Context::List,
            _ => false,
        }
    }
}

/// The first item of `tokens`. `names_type` tells which names are typedefs before it.
pub(crate) fn first_item(tokens: &mut [Token], names_type: impl Fn(Token) -> bool) -> Item {
    let mut item = Item {
        len: tokens.len(),
        body: None,
        ending: Ending::Unsettled,
        has_typedef: false,
        is_overclosed: false,
    };
    let mut head = Head::default();
    let (mut braces, mut parentheses, mut context) = (0, 0, Context::Outermost);
    let (mut next_function, mut context_before_it) = (Candidate::None, context);
    for index in 0..tokens.len() {
        tokens[index].mark_if_type(&names_type);
        let token = tokens[index];
        // Inside a body, most tokens can neither end it nor start another item.
        let may_matter = matches!(token.kind, L_BRACE | R_BRACE)
            | (token.has(STARTS_LINE) & (token.indent == 0));
        if context == Context::Body && next_function == Candidate::None && !may_matter {
            continue;
        }
        let mut next_item = None;
        if next_function != Candidate::None {
            next_function = next_function.then(tokens, index);
            if let Candidate::Certain(start) = next_function {
                next_item = Some(start);
            }
        }
        if next_function == Candidate::None && context != Context::Outermost && starts_item(token) {
            (next_function, context_before_it) = (Candidate::Specifiers(index), context);
            next_item = context.forbids(token.kind).then_some(index);
        }
        if let Some(len) = next_item {
            let (body, ending) =
                (item.body.map(|it| it.start..len), Ending::Open(context_before_it));
            return Item { len, body, ending, ..item };
        }
        // Inside braces that are no body, it follows a structure that is left open.
        item.has_typedef |= token.kind == TYPEDEF_KW && item.body.is_none();
        if braces == 0 {
            if token.kind == L_BRACE && head.takes_body() {
                item.body = Some(index..tokens.len());
            }
            head.push(&tokens[..=index]);
        }
        braces += i32::from(token.kind == L_BRACE) - i32::from(token.kind == R_BRACE);
        parentheses += i32::from(token.kind == L_PAREN) - i32::from(token.kind == R_PAREN);
        context = match item.body {
            Some(_) => Context::Body,
            None if parentheses > 0 => Context::Parentheses,
            None if braces > 0 || head.has_initializer => Context::List,
            None => Context::Outermost,
        };
        let ends = match token.kind {
            SEMICOLON => braces == 0 && !head.is_old_style,
            R_BRACE => braces < 0 || braces == 0 && item.body.is_some(),
            _ => false,
        };
        if ends {
            return Item {
                len: index + 1,
                body: item.body.map(|body| body.start..index + 1),
                ending: Ending::Closed,
                is_overclosed: braces < 0,
                ..item
            };
        }
    }
    if next_function == Candidate::None {
        item.ending = Ending::Open(context);
    }
    item
}

/// Whether this looks like the first token of an external declaration.
pub(crate) fn starts_item(token: Token) -> bool {
    token.has(STARTS_LINE) && token.indent == 0 && is_specifier(token)
}

fn is_specifier(token: Token) -> bool {
    token.kind.is_specifier() && token.kind != ATTRIBUTE_KW || token.has(NAMES_TYPE)
}

/// What has been seen of an item outside braces.
#[derive(Default)]
struct Head {
    parentheses: i32,
    /// The open parentheses belong to an attribute or `__typeof__`.
    is_in_operand: bool,
    /// How many brackets of a `[[ ]]` are open.
    attribute_brackets: i32,
    /// A declarator has just ended in `)` or `]`.
    ends_declarator: bool,
    /// The same, before the last token.
    ended_declarator: bool,
    has_initializer: bool,
    has_identifier_list: bool,
    /// Parameter declarations have begun, as in `f(a) int a;`.
    is_old_style: bool,
    ends_parameter: bool,
}

impl Head {
    fn takes_body(&self) -> bool {
        self.parentheses <= 0
            && !self.has_initializer
            && (self.ends_declarator || self.ends_parameter)
    }

    /// Takes in the last of `tokens`.
    fn push(&mut self, tokens: &[Token]) {
        let kinds =
            |count: usize| tokens[tokens.len().saturating_sub(count)..].iter().map(|it| it.kind);
        let token = tokens[tokens.len() - 1];
        if self.attribute_brackets > 0 {
            self.attribute_brackets += token.kind.bracket_balance();
            return;
        }
        if kinds(2).eq([L_BRACKET; 2]) {
            (self.attribute_brackets, self.ends_declarator) = (2, self.ended_declarator);
            return;
        }
        self.ended_declarator = self.ends_declarator;
        if let [.., open, name, _] = *tokens {
            self.has_identifier_list |= open.kind == L_PAREN
                && name.kind == IDENT
                && !name.has(NAMES_TYPE)
                && matches!(token.kind, COMMA | R_PAREN)
                && !self.is_in_operand
                && self.parentheses > 0
                && !kinds(4).next().is_some_and(|it| it.is_keyword());
        }
        self.is_old_style |= self.has_identifier_list && self.takes_body() && is_specifier(token);
        self.ends_parameter = token.kind == SEMICOLON;
        self.parentheses += i32::from(token.kind == L_PAREN) - i32::from(token.kind == R_PAREN);
        match token.kind {
            ATTRIBUTE_KW | TYPEOF_KW | TYPEOF_UNQUAL_KW | ASM_KW | ALIGNAS_KW
                if self.parentheses == 0 =>
            {
                self.is_in_operand = true
            }
            _ if self.is_in_operand => self.is_in_operand = self.parentheses > 0,
            EQ if self.parentheses == 0 => self.has_initializer = true,
            kind => self.ends_declarator = matches!(kind, R_PAREN | R_BRACKET),
        }
    }
}

/// How much of a function head has been read, from column zero. No bracket in ISO C holds one, so it
/// ends an item that is left open. Each has the index of the head's first token.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Candidate {
    None,
    Specifiers(usize),
    /// With how many of its parentheses are open.
    Attribute(usize, i32),
    Parameters(usize, i32),
    Certain(usize),
}

impl Candidate {
    #[inline]
    fn then(self, tokens: &[Token], index: usize) -> Candidate {
        let (token, previous) = (tokens[index], tokens[index - 1]);
        match (self, token.kind) {
            (Candidate::Specifiers(start), L_PAREN)
                if previous.kind == IDENT && index > start + 1 =>
            {
                Candidate::Parameters(start, 1)
            }
            (Candidate::Specifiers(start), ATTRIBUTE_KW) => Candidate::Attribute(start, 0),
            (Candidate::Attribute(start, 1), R_PAREN) => Candidate::Specifiers(start),
            (Candidate::Attribute(start, open), kind)
                if kind == L_PAREN || open > 0 && !kind.is_boundary() =>
            {
                Candidate::Attribute(start, open + kind.bracket_balance())
            }
            (Candidate::Specifiers(_), kind)
                if matches!(kind, IDENT | STAR) || is_specifier(token) =>
            {
                self
            }
            (Candidate::Parameters(start, 0), L_BRACE) => Candidate::Certain(start),
            (Candidate::Parameters(start, open @ 1..), kind) if !kind.is_boundary() => {
                Candidate::Parameters(start, open + kind.bracket_balance())
            }
            _ => Candidate::None,
        }
    }
}
