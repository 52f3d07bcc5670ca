//! C99 6.10.2: `#include`.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use sema_syntax::SyntaxKind::*;
use sema_syntax::{TextRange, TextSize, c};

use crate::headers::{COMMAND_LINE, Request, Search};
use crate::macros::Macro;
use crate::preludes::INCLUDE_MACROS;
use crate::run::Run;
use crate::run::reader::Frame;
use crate::token::{Symbol, Token};
use crate::variable::{Mark, Value, Variable};
use crate::{ErrorKind, Header, Limit, Span};

/// About 6 MiB. Past that, all are forgotten.
const MOST_INCLUDES: usize = 28_000;

/// What stands between the brackets or quotes, and a token for all of it.
#[derive(Clone)]
pub(super) struct HeaderName {
    text: String,
    /// No name stands in its line, which could be a macro in another unit.
    is_literal: bool,
    pub(super) is_quoted: bool,
    pub(super) whole: Token,
}

/// What each `#include` line of a shared header has led to.
pub(crate) type KnownIncludes = FxHashMap<IncludeSite, Arc<KnownInclude>>;

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct IncludeSite {
    includer_address: usize,
    offset: TextSize,
    is_system: bool,
}

pub(crate) struct KnownInclude {
    /// Its address is in the key. It belongs to one list of search paths.
    _includer: Arc<Header>,
    name: HeaderName,
    search: Arc<Search>,
    path: Symbol,
    line_end: TextSize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Header,
    /// For `#include_next`.
    NextHeader,
    Resource,
}

impl Wanted {
    fn by(word: &str) -> Wanted {
        if word.ends_with("include_next") { Wanted::NextHeader } else { Wanted::Header }
    }
}

impl Run<'_> {
    pub(super) fn include(&mut self, hash: Token, directive: Token) {
        let (errors, searches) = (self.out.origins.errors.len(), self.out.searches.len());
        let name = self.written_header_name(directive);
        self.end_directive(hash);
        let Some(name) = name else { return self.mark(Mark::LacksHeader) };
        if self.call.is_some() {
            return self.expected("the end of the macro's arguments", Some(directive), directive);
        }
        let mut found = self.find_header(&name, name.is_quoted, Wanted::by(self.text(directive)));
        if matches!(found, Err(ErrorKind::MissingHeader { .. }))
            && !name.is_quoted
            && !self.frame.is_system
            && let Ok(local) = self.find_header(&name, true, Wanted::Header)
        {
            self.report(ErrorKind::LocalHeaderInBrackets(name.text.clone()), name.whole);
            found = Ok(local);
        }
        match found {
            Ok(header) => {
                let (depth, path) = (self.outer_frames.len(), self.path_symbol(&header.real_path));
                let drops_tokens = self.text(directive) == INCLUDE_MACROS;
                let is_plain = errors == self.out.origins.errors.len()
                    && searches + 1 == self.out.searches.len();
                if is_plain && name.is_literal && !drops_tokens {
                    self.remember_include(hash, &name, path);
                }
                self.read_header(header, path, &name);
                self.frame.drops_tokens |= self.outer_frames.len() > depth && drops_tokens;
            }
            Err(kind) => {
                self.mark(Mark::LacksHeader);
                self.report(kind, name.whole);
            }
        }
    }

    /// Runs the directive that starts with `hash`, if it is an `#include` that another unit has run.
    pub(in crate::run) fn repeat_include(&mut self, hash: Token) -> bool {
        let site = self.site_of(hash);
        let known = self.tables.shared.as_ref().and_then(|it| it.includes.get(&site)).cloned();
        let Some(known) = known else { return false };
        let Ok(header) = known.search.found.clone() else { return false };
        self.take_source();
        self.frame.end_guard();
        self.frame.skip_to(known.line_end);
        self.out.searches.push(Arc::clone(&known.search));
        self.read_header(header, known.path, &known.name);
        true
    }

    fn remember_include(&mut self, hash: Token, name: &HeaderName, path: Symbol) {
        let (site, Frame { header, inclusion, .. }) = (self.site_of(hash), &self.frame);
        let is_lasting = *inclusion != 0 && header.is_file() && hash.kind == HASH;
        if let Some(shared) = self.tables.shared.as_mut().filter(|_| is_lasting)
            && let Some(search) = self.out.searches.last().cloned()
        {
            let (_includer, name, line_end) =
                (Arc::clone(header), name.clone(), self.frame.consumed);
            if shared.includes.len() > MOST_INCLUDES {
                shared.includes.clear();
            }
            shared
                .includes
                .insert(site, Arc::new(KnownInclude { _includer, name, search, path, line_end }));
        }
    }

    fn site_of(&self, hash: Token) -> IncludeSite {
        IncludeSite {
            includer_address: Arc::as_ptr(&self.frame.header).addr(),
            offset: hash.range().start(),
            is_system: self.frame.is_system,
        }
    }

    /// `path` stands for the real path of `header`.
    fn read_header(&mut self, header: Arc<Header>, path: Symbol, name: &HeaderName) {
        let whole = Token {
            span: Span { inclusion: self.frame.inclusion, ..name.whole.span },
            ..name.whole
        };
        if self.outer_frames.len() >= Limit::IncludeDepth.value() {
            return self.hit_limit(Limit::IncludeDepth, whole);
        }
        if self.awaited.take_if(|main| *main == header.real_path).is_some() {
            return self.abandon_includer();
        }
        let is_guarded = match self.read(Variable::Guard(path)) {
            Value::Name(guard) => self.macro_named(guard).is_some(),
            _ => false,
        };
        let is_spent = is_guarded || self.read(Variable::Once(path)) == Value::Set;
        self.spend(256 + if is_spent { 0 } else { header.text.len() / 8 }, whole);
        let starts_system_code = header.is_system && !self.frame.is_system;
        self.enter(header, Some(whole.span));
        self.frame.path = Some(path);
        if starts_system_code && let Some(inclusion) = self.out.origins.inclusions.last_mut() {
            inclusion.replica.push(["#include <", &name.text, ">"].concat());
        }
        if is_spent {
            self.frame.skip_to(TextSize::of(&*self.frame.header.text));
        }
    }

    /// Passes over the rest of every open file, so that the main file comes next.
    fn abandon_includer(&mut self) {
        self.conditionals.clear();
        for frame in self.outer_frames.iter_mut().skip(1).chain([&mut self.frame]) {
            frame.outer_conditionals = 0;
            frame.skip_to(TextSize::of(&*frame.header.text));
        }
        // A header in the middle of a declaration lacks its end, as if another header were missing.
        let tokens = &self.out.tokens;
        let is_open = tokens.iter().map(|token| token.kind.bracket_balance()).sum::<i32>() > 0;
        if is_open || tokens.last().is_some_and(|last| !matches!(last.kind, SEMICOLON | R_BRACE)) {
            self.mark(Mark::LacksHeader);
        }
    }

    /// Notes that a system header depends on a macro of the program, such as `_GNU_SOURCE`.
    #[inline]
    pub(in crate::run) fn note_consulted(&mut self, consulted: &Macro) {
        if !self.frame.is_system || consulted.is_system {
            return;
        }
        let line = consulted.directive(&self.tables.symbols);
        let inclusions = &mut self.out.origins.inclusions;
        let inner_first = self.outer_frames.iter().chain([&self.frame]).rev();
        let mut open = inner_first.filter_map(|frame| (frame.inclusion as usize).checked_sub(1));
        let entrance = open.find(|&index| !inclusions[index].replica.is_empty());
        if let Some(replica) = entrance.map(|index| &mut inclusions[index].replica)
            && !replica.contains(&line)
        {
            replica.insert(replica.len() - 1, line);
        }
    }

    pub(in crate::run) fn has_include(&mut self, operator: Token) -> Option<bool> {
        let open = self.next_unexpanded();
        self.require(open, L_PAREN, "`(`", operator)?;
        let first = self.next_expanded();
        let is_literal = first.is_some_and(|first| first.expansion == 0);
        let rest = std::iter::from_fn(|| {
            if is_literal { self.next_unexpanded() } else { self.next_expanded() }
        });
        let tokens: Vec<Token> =
            first.into_iter().chain(rest.take_while(|it| it.kind != R_PAREN)).collect();
        let name = self.header_name(operator, &tokens)?;
        Some(self.find_header(&name, name.is_quoted, Wanted::by(self.text(operator))).is_ok())
    }

    pub(super) fn find_header(
        &mut self,
        name: &HeaderName,
        looks_beside: bool,
        wanted: Wanted,
    ) -> Result<Arc<Header>, ErrorKind> {
        let (current, is_next) = (&self.frame.header, wanted == Wanted::NextHeader);
        let is_beside_something = current.path.as_os_str() != COMMAND_LINE;
        let is_beside = looks_beside && !is_next && is_beside_something;
        let folder = is_beside.then(|| current.path.parent()).flatten();
        let first = if looks_beside { 0 } else { self.options.quote_paths.len() };
        let request = Request {
            name: name.text.clone(),
            beside: folder.map(|folder| (folder.into(), self.frame.is_system)),
            skipped: if is_next { current.searched.max(first) } else { first },
            is_resource: wanted == Wanted::Resource,
        };
        let search = self.tables.searches.entry(request);
        let search =
            search.or_insert_with_key(|it| Arc::new(Search::new(it, self.options, self.files)));
        self.out.searches.push(Arc::clone(search));
        search.found.clone()
    }

    /// A name in `<>` is not made of tokens: it can hold `//` or `'`.
    fn written_header_name(&mut self, directive: Token) -> Option<HeaderName> {
        let first = self.take_in_line();
        let bracketed = first.and_then(|first| {
            let rest = self.frame.header.text[first.range().start().into()..].strip_prefix('<')?;
            let end = rest.find(['>', '\n', '\r']).filter(|&end| rest[end..].starts_with('>'))?;
            let range = TextRange::at(first.range().start(), TextSize::new(end as u32 + 2));
            let text = c::unsplice(&rest[..end], self.options.mode.has_trigraphs).into_owned();
            Some(HeaderName {
                text,
                is_literal: true,
                is_quoted: false,
                whole: Token { span: Span { range, ..first.span }, ..first },
            })
        });
        if let Some(name) = bracketed.filter(|name| !name.text.is_empty()) {
            self.frame.skip_to(name.whole.range().end());
            let extra = self.take_in_line();
            self.no_more_tokens(directive, extra);
            return Some(name);
        }
        let line: Vec<Token> = first.into_iter().chain(self.rest_of_line()).collect();
        let expanded = self.expand_all(&line, directive);
        let is_literal = line.iter().all(|token| token.kind != IDENT);
        self.header_name(directive, &expanded).map(|name| HeaderName { is_literal, ..name })
    }

    fn header_name(&mut self, directive: Token, mut tokens: &[Token]) -> Option<HeaderName> {
        let name = self.take_header_name(directive, &mut tokens)?;
        self.no_more_tokens(directive, tokens.first().copied());
        Some(name)
    }

    pub(super) fn take_header_name(
        &mut self,
        directive: Token,
        tokens: &mut &[Token],
    ) -> Option<HeaderName> {
        tokens.iter().for_each(|&token| self.note_read(token));
        let first = tokens.first().copied();
        let quoted = first.and_then(|it| self.text(it).strip_prefix('"')?.strip_suffix('"'));
        let closer = tokens.iter().position(|it| it.kind == GT).filter(|_| tokens[0].kind == LT);
        let (text, last) = match (quoted, closer) {
            (Some(text), _) => (text.to_owned(), 0),
            (None, Some(closer)) => {
                (self.tables.symbols.spell(tokens[1..closer].iter().copied()), closer)
            }
            (None, None) => (String::new(), 0),
        };
        let is_quoted = quoted.is_some();
        let Some(first) = first.filter(|_| !text.is_empty()) else {
            self.expected("a header name, as in `<stdio.h>` or `\"list.h\"`", first, directive);
            return None;
        };
        let span = Span { range: first.range().cover(tokens[last].range()), ..first.span };
        *tokens = &tokens[last + 1..];
        Some(HeaderName { text, is_literal: false, is_quoted, whole: Token { span, ..first } })
    }
}
