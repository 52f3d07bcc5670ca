//! What an external declaration declares and names, as far as its tokens tell. In doubt it lists more.

use std::ops::Range;
use std::sync::atomic::AtomicU64;

use rustc_hash::{FxBuildHasher, FxHashSet};
use sema_syntax::Dialect;
use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::c::{self, NameRole};
use smallvec::SmallVec;

use super::{hash_of, mix};
use crate::cutter;
use crate::packaging::Writer;
use crate::token::{NAMES_TYPE, Symbol, Symbols, Token};

/// With one of these, a declaration may need the size or the members of a structure.
const MEASURING: &[SyntaxKind] =
    &[SIZEOF_KW, ALIGNOF_KW, ALIGNAS_KW, ATOMIC_KW, TYPEOF_KW, TYPEOF_UNQUAL_KW, L_BRACKET];

/// Every unit walks thousands of these lists, and most are this short.
type Names = SmallVec<[Symbol; 4]>;

#[derive(Default)]
pub(crate) struct Description {
    /// These two are the same on every thread. The head is all but a function's body.
    pub(super) head_hash: u64,
    pub(super) hash: u64,
    /// Of its names. Reserved ones count without their last digits, which `__COUNTER__` makes differ
    /// between units.
    pub(super) outline_hash: u64,
    /// The last fingerprint that it was vetted under, if that has no structures. It spares most
    /// units a search among all.
    pub(super) last_vetted: AtomicU64,
    /// At file scope.
    pub(super) declared: Names,
    pub(crate) typedefs: Names,
    /// With linkage, inside its body. These are the usual forms, and a body with another is never vetted.
    pub(super) declared_inside: Names,
    pub(super) head: Mentions,
    pub(super) body: Mentions,
    /// The members that are pointers, each with what its declaration mentions.
    pub(super) pointers: Vec<(Symbol, Mentions)>,
    /// The rest of the head, if it has any of those.
    pub(super) beside_pointers: Option<Mentions>,
    /// It needs no type to be complete.
    pub(super) is_plain_typedef: bool,
    /// Whether it is defined, or is an inline definition, depends on later declarations too.
    pub(super) is_static_or_inline: bool,
    pub(super) may_define_external: bool,
    /// The type that it declares may depend on the members of a structure.
    pub(super) head_measures: bool,
}

/// Each name once. Those that it declares are among them.
#[derive(Default)]
pub(super) struct Mentions {
    pub(super) names: Names,
    pub(super) tags: SmallVec<[TagMention; 2]>,
    /// Those after a `.` or `->`.
    pub(super) members: Names,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TagMention {
    pub(super) name: Symbol,
    pub(super) keyword: SyntaxKind,
    pub(super) role: TagRole,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TagRole {
    /// In a prototype or a body, where a tag that is not declared yet is another type.
    Refers,
    Declares,
    Defines,
}

impl Description {
    /// Unless it `precedes_header`, nothing will ask for a hash of more than its head.
    pub(super) fn of(
        tokens: &[Token],
        item: &cutter::Item,
        precedes_header: bool,
        symbols: &Symbols,
    ) -> Description {
        let head = item.body.as_ref().map_or(tokens.len(), |body| body.start);
        let hashed = if precedes_header { tokens } else { &tokens[..head] };
        let hash = |start, tokens: &[Token]| {
            tokens
                .iter()
                .fold(start, |hash, it| mix(hash, hash_of(symbols.text(it.symbol)) ^ it.look()))
        };
        let head_hash = hash((head < tokens.len()).into(), &tokens[..head]);
        let names = hashed.iter().filter(|it| it.kind == IDENT).map(|it| symbols.text(it.symbol));
        let stems = names.map(|name| {
            name.trim_end_matches(|it: char| it.is_ascii_digit() && name.starts_with("__"))
        });
        let mut description = Description {
            head_hash,
            hash: hash(head_hash, &hashed[head..]),
            outline_hash: stems.fold(0, |hash, stem| mix(hash, hash_of(stem))),
            ..Description::default()
        };
        description.read_head(&tokens[..head], head < tokens.len(), symbols);
        description.read_body(&tokens[head..]);
        description
    }

    fn read_head(&mut self, tokens: &[Token], has_body: bool, symbols: &Symbols) {
        let mut writer = Writer::with_room(tokens.len() + 2);
        tokens.iter().for_each(|&token| writer.push(token, symbols.text(token.symbol), 0));
        if has_body {
            writer.push_empty_body();
        }
        let dialect = Dialect { mode: symbols.mode, ..Dialect::C };
        let (mut roles, mut declares_object) = (vec![None; tokens.len()], false);
        let kind_after = |index: usize| tokens.get(index + 1).map(|next| next.kind);
        for (index, role) in c::declared_names(&writer.tokens.text, &writer.tokens.lexemes, dialect)
        {
            let Some(token) = tokens.get(index) else { continue };
            roles[index] = Some(role);
            match role {
                NameRole::Typedef => self.typedefs.push(token.symbol),
                NameRole::Declared | NameRole::Enumerator => self.declared.push(token.symbol),
                NameRole::Local | NameRole::Tag(_) => {}
            }
            declares_object |= role == NameRole::Declared && kind_after(index) != Some(L_PAREN);
        }

        self.head = Mentions::in_head(tokens, &roles, 0..tokens.len());
        let pointers = pointer_members(tokens);
        if !pointers.is_empty() {
            let mut is_apart = vec![false; tokens.len()];
            for range in pointers {
                let Some(name) = range.clone().find(|&it| roles[it] == Some(NameRole::Local))
                else {
                    continue;
                };
                is_apart[range.clone()].fill(true);
                self.pointers.push((tokens[name].symbol, Mentions::in_head(tokens, &roles, range)));
            }
            self.beside_pointers = Some(Mentions::in_head(
                tokens,
                &roles,
                (0..tokens.len()).filter(|&it| !is_apart[it]),
            ));
        }
        let has = |kinds: &[SyntaxKind]| tokens.iter().any(|it| kinds.contains(&it.kind));
        self.is_static_or_inline = has(&[STATIC_KW, INLINE_KW]);
        let measures = has(MEASURING) || has(&[L_BRACE]);
        (self.head_measures, self.is_plain_typedef) =
            (measures || !has_body, !measures && has(&[TYPEDEF_KW]));
        self.may_define_external = !has(&[STATIC_KW, TYPEDEF_KW, INLINE_KW])
            && (has_body || declares_object && (has(&[EQ]) || !has(&[EXTERN_KW])));
    }

    fn read_body(&mut self, tokens: &[Token]) {
        let mut seen =
            FxHashSet::with_capacity_and_hasher(tokens.len().min(1024) / 8, FxBuildHasher);
        let (mut extern_depth, mut parentheses) = (None, 0);
        for (index, &token) in tokens.iter().enumerate() {
            parentheses += i32::from(token.kind == L_PAREN) - i32::from(token.kind == R_PAREN);
            match token.kind {
                EXTERN_KW => extern_depth = Some(parentheses),
                SEMICOLON => extern_depth = None,
                IDENT
                    if index > 0
                        && matches!(tokens[index - 1].kind, STRUCT_KW | UNION_KW | ENUM_KW) =>
                {
                    let (name, keyword) = (token.symbol, tokens[index - 1].kind);
                    self.body.add_tag(TagMention { name, keyword, role: TagRole::Refers });
                }
                _ if is_ordinary(tokens, index) => {
                    self.body.names.extend(seen.insert(token.symbol).then_some(token.symbol));
                    let is_extern = extern_depth == Some(parentheses) && !token.has(NAMES_TYPE);
                    if is_extern || is_prototype(tokens, index) {
                        self.declared_inside.push(token.symbol);
                    }
                }
                IDENT => self.body.members.push(token.symbol),
                _ => {}
            }
        }
        self.body.members.sort_unstable();
        self.body.members.dedup();
    }
}

/// The declarations of one member that have a `*`, and no operand.
fn pointer_members(tokens: &[Token]) -> Vec<Range<usize>> {
    let (mut found, mut braces, mut parentheses) = (Vec::new(), 0, 0);
    // None once the declaration is seen to be more than that.
    let (mut start, mut has_star) = (None, false);
    for (index, token) in tokens.iter().enumerate() {
        braces += i32::from(token.kind == L_BRACE) - i32::from(token.kind == R_BRACE);
        parentheses += i32::from(token.kind == L_PAREN) - i32::from(token.kind == R_PAREN);
        match token.kind {
            L_BRACE | SEMICOLON => {
                found.extend(
                    start.filter(|_| has_star && token.kind == SEMICOLON).map(|start| start..index),
                );
                (start, has_star) = ((braces > 0 && parentheses == 0).then_some(index + 1), false);
            }
            STAR => has_star = true,
            COMMA if parentheses > 0 => {}
            R_BRACE | COMMA | COLON | EQ | ATTRIBUTE_KW | STATIC_ASSERT_KW => start = None,
            kind if MEASURING.contains(&kind) => start = None,
            _ => {}
        }
    }
    found
}

impl Mentions {
    fn in_head(
        tokens: &[Token],
        roles: &[Option<NameRole>],
        indexes: impl Iterator<Item = usize>,
    ) -> Mentions {
        let (mut mentions, mut seen, mut parentheses) =
            (Mentions::default(), FxHashSet::default(), 0);
        for index in indexes {
            let Token { kind, symbol: name, .. } = tokens[index];
            parentheses += i32::from(kind == L_PAREN) - i32::from(kind == R_PAREN);
            match roles[index] {
                Some(NameRole::Tag(keyword)) => {
                    let role = match tokens.get(index + 1).map(|next| next.kind) {
                        Some(L_BRACE) => TagRole::Defines,
                        Some(COLON) if keyword == ENUM_KW => TagRole::Defines,
                        _ if parentheses > 0 => TagRole::Refers,
                        _ => TagRole::Declares,
                    };
                    mentions.add_tag(TagMention { name, keyword, role });
                }
                Some(NameRole::Local) => {}
                _ if is_ordinary(tokens, index) => {
                    mentions.names.extend(seen.insert(name).then_some(name))
                }
                _ => mentions.members.extend((kind == IDENT).then_some(name)),
            }
        }
        mentions
    }

    fn add_tag(&mut self, tag: TagMention) {
        if self.tags.last() != Some(&tag) {
            self.tags.push(tag);
        }
    }
}

fn is_ordinary(tokens: &[Token], index: usize) -> bool {
    tokens[index].kind == IDENT && !(index > 0 && matches!(tokens[index - 1].kind, DOT | ARROW))
}

fn is_prototype(tokens: &[Token], name: usize) -> bool {
    let is_type = |it: &Token| it.kind.is_type_keyword() || it.has(NAMES_TYPE);
    tokens.get(name + 1).is_some_and(|next| next.kind == L_PAREN)
        && tokens[..name].iter().rfind(|it| it.kind != STAR).is_some_and(is_type)
}
