//! What can be typed at the cursor.

mod c;
mod includes;
mod keywords;
mod pl0;
mod place;
mod unincluded;

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use sema_hir::{Lookup, Origin, spelling};
use sema_syntax::{SyntaxKind, is_unclosed};

use self::place::Context;
use super::documentation::documentation;
use super::matching::Fit;
use crate::cursor::{Cursor, is_word_character};
use crate::semantics::Definition;
use crate::source::Source;
use crate::{Analysis, FileId, FileRange, Result, SymbolKind, TextEdit, TextRange, TextSize};

/// The answer to [`Analysis::completions`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completions {
    /// The start of the word before the cursor, which an item replaces.
    pub replace: FileRange,
    /// Best first: locals from the innermost scope out, keywords, then globals, the nearest first.
    /// Names that do not start with the word follow all that do.
    pub items: Vec<Completion>,
    /// More names fit. Ask again when more is typed.
    pub is_incomplete: bool,
}

/// One thing that can be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// What to show, and to insert unless the snippet is used.
    pub label: String,
    /// What it is.
    pub kind: CompletionKind,
    /// The declaration of a name, or what a snippet expands to.
    pub detail: Option<String>,
    /// More to insert than the label, with tab stops written `${1:name}` and `$0`.
    pub snippet: Option<String>,
    /// The comment above the declaration, or the description of a built-in.
    pub documentation: Option<String>,
    /// The `#include` to add with it, for a name of a header that the file does not read yet.
    pub include: Option<TextEdit>,
}

impl Completion {
    fn new(label: impl Into<String>, kind: CompletionKind) -> Completion {
        Completion {
            label: label.into(),
            kind,
            detail: None,
            snippet: None,
            documentation: None,
            include: None,
        }
    }
}

/// What a [`Completion`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CompletionKind {
    /// A name in scope.
    Name(SymbolKind),
    /// A keyword, perhaps with the rest of its statement as a snippet.
    Keyword,
    /// Of use only as a snippet.
    Snippet,
    /// In the name of a header.
    Folder,
}

const MOST_GLOBALS: usize = 200;

impl Analysis {
    /// The names in scope at `offset` that have the letters of the word before it in order, in any
    /// case, and the keywords that fit there and start with that word. Empty in a comment, and where
    /// a new name is being declared. In C, also members, tags, labels and macros where each fits;
    /// reserved names such as `__x` only once `_` is typed. In an `#include`, headers and folders.
    /// With an [index](Self::with_index), the names of other headers follow from the second letter on.
    pub fn completions(&self, file: FileId, offset: TextSize) -> Result<Completions> {
        self.ask(file, |source| {
            let headers = includes::completions(source, offset, &self.disk);
            headers.unwrap_or_else(|| completions(self, source, offset))
        })
    }
}

fn completions(analysis: &Analysis, source: Source<'_>, offset: TextSize) -> Completions {
    let (semantics, offset) = source.semantics_near(offset);
    let text = semantics.text();
    let (before, after) = text.split_at(text.floor_char_boundary(offset.into()));
    let typed = &before[before.trim_end_matches(is_word_character).len()..];
    let word = TextRange::at(TextSize::of(before) - TextSize::of(typed), TextSize::of(typed));
    let replace = semantics.locate(word);
    let mut found = Completions { replace, items: Vec::new(), is_incomplete: false };

    let started =
        semantics.tokens().take_while(|token| token.range().start() < word.start()).last();
    let mut directive = None;
    let is_in_text = started.is_some_and(|token| match token.kind() {
        SyntaxKind::DIRECTIVE if source.dialect().has.preprocessor => {
            directive = token.text().get(..(word.start() - token.range().start()).into());
            false
        }
        SyntaxKind::LINE_COMMENT | SyntaxKind::DIRECTIVE => true,
        SyntaxKind::BLOCK_COMMENT if is_unclosed(token.text()) => true,
        SyntaxKind::BLOCK_COMMENT
        | SyntaxKind::STRING
        | SyntaxKind::CHARACTER
        | SyntaxKind::INACTIVE_TEXT => word.start() < token.range().end(),
        _ => false,
    });
    if is_in_text {
        return found;
    }

    let cursor = Cursor::new(source, replace.range.start());
    let before_word = &text[..word.start().into()];
    let place = match directive.filter(|it| !it.ends_with(['\n', '\r'])) {
        Some(line) => Context::in_directive(line),
        None => Context::of(&cursor, before_word),
    };
    let prefix = spelling::fold(typed);
    // C99 7.1.3 keeps these for the implementation, whose headers are full of them.
    let is_reserved = |name: &str| {
        source.dialect().has.preprocessor
            && !typed.starts_with('_')
            && matches!(name.as_bytes(), [b'_', b'_' | b'A'..=b'Z', ..])
    };
    let fit = |name: &str| Fit::of(&prefix, &spelling::fold(name)).filter(|_| !is_reserved(name));
    let rate =
        |all: Vec<Definition>| all.into_iter().filter_map(|it| Some((fit(it.name(source))?, it)));
    let mut locals = visible_locals(&cursor, place, &prefix);
    let hidden: FxHashSet<&str> = locals.iter().map(|(_, local)| local.name(source)).collect();
    let is_wanted =
        |name: &str, kind| !hidden.contains(name) && !is_reserved(name) && place.takes(kind);
    let mut globals = match place {
        Context::Member => rate(c::members(&cursor)).collect(),
        Context::Label => rate(c::labels(cursor.semantics)).collect(),
        Context::Tag(_) => rate(c::tags(semantics))
            .filter(|(_, it)| is_wanted(it.name(source), it.kind(source)))
            .collect(),
        _ if place.takes(SymbolKind::Variable)
            || place.takes(SymbolKind::Procedure)
            || source.dialect().has.full_grammar && place.takes(SymbolKind::Typedef) =>
        {
            visible_globals(&cursor, &prefix, is_wanted)
        }
        _ => Vec::new(),
    };
    if place.takes(SymbolKind::Macro) {
        let macros = rate(c::macros(semantics, word, |name| fit(name).is_some()));
        let offered: FxHashSet<&str> = globals.iter().map(|(_, it)| it.name(source)).collect();
        // The program's own macros come before what system headers declare.
        let macros: Vec<_> = macros.filter(|(_, it)| !offered.contains(it.name(source))).collect();
        globals.extend(macros);
        if source.dialect().has.preprocessor {
            globals.sort_by_cached_key(|&(fit, it)| (fit, it.is_from_system(source)));
        }
    }
    if place == Context::Member {
        locals = std::mem::take(&mut globals);
    }
    found.is_incomplete = globals.len() > MOST_GLOBALS;
    globals.truncate(MOST_GLOBALS);
    let rest = after.trim_start_matches(is_word_character);
    let name = |(fit, definition)| {
        let has_arguments =
            place == Context::Macro || rest.trim_start_matches([' ', '\t']).starts_with('(');
        (fit, of_name(source, definition, has_arguments))
    };
    let is_pl0 = matches!(place, Context::Pl0(_));
    let next_item =
        (!is_pl0 && place::may_abandon_item(&cursor, before_word)).then_some(Context::Item);
    let next_item = next_item
        .filter(|_| place.takes(SymbolKind::Variable) || !source.dialect().has.full_grammar);
    let keywords = keywords::at(std::iter::once(place).chain(next_item), source).into_iter();
    let keywords = keywords.filter(|it| it.label.starts_with(prefix.as_str()));
    let wants_capitals = is_pl0 && pl0::wants_capitals(&cursor);
    let keywords = keywords.map(|it| if wants_capitals { pl0::in_capitals(it) } else { it });
    let mut items: Vec<_> = locals.into_iter().map(name).collect();
    items.extend(keywords.map(|it| (Fit::Prefix, it)));
    items.extend(globals.into_iter().map(name));
    if source.dialect().has.preprocessor && place.takes(SymbolKind::Function) {
        let compiler = source.dialect().mode.compiler;
        items.extend(c::builtins(compiler, typed).into_iter().map(|it| (Fit::Prefix, it)));
        found.is_incomplete |= typed == "_";
    }
    items.sort_by_key(|&(fit, _)| fit);
    found.items = items.into_iter().map(|(_, item)| item).collect();
    if source.unit().is_some()
        && matches!(
            place,
            Context::Item | Context::Parameter | Context::Statement { .. } | Context::Expression
        )
    {
        unincluded::add(&mut found, analysis, source, typed, |kind| place.takes(kind));
    }
    found
}

fn visible_locals(cursor: &Cursor<'_>, place: Context, typed: &str) -> Vec<(Fit, Definition)> {
    let (semantics, Some(previous)) = (cursor.semantics, cursor.previous) else {
        return Vec::new();
    };
    let just_closed = cursor.path.last().filter(|_| previous.kind() == SyntaxKind::R_BRACE);
    let point = just_closed.map_or(previous.range(), |block| block.range()).start();
    let mut locals: Vec<_> =
        semantics.locals().filter(|local| local.extent.contains(point)).collect();
    if let Some(closed) = pl0::closed_procedure(cursor) {
        locals.retain(|local| semantics.scope_range(local.scope) != closed);
    }
    locals.sort_by_key(|local| Reverse(local.extent.start()));
    let mut seen = FxHashSet::default();
    let matching = locals.iter().filter_map(|local| {
        let name = semantics.body.name_of(local.decl);
        let fit = Fit::of(typed, &spelling::fold(name))?;
        let definition = Definition::Local(semantics.chunk, local.decl);
        (place.takes(definition.kind(semantics.source)) && seen.insert(name))
            .then_some((fit, definition))
    });
    matching.collect()
}

/// The best, and one more than the cap if there are as many.
fn visible_globals(
    cursor: &Cursor<'_>,
    typed: &str,
    is_wanted: impl Fn(&str, SymbolKind) -> bool,
) -> Vec<(Fit, Definition)> {
    let (Source { db, file, .. }, chunk) = (cursor.semantics.source, cursor.semantics.chunk);
    let (index, layout) = (sema_hir::index(db, file), file.layout(db));
    let here = layout.position_of(chunk).unwrap_or(0);
    let rank = |it: &spelling::SortedName| {
        let fit = Fit::of(typed, &it.folded)?;
        let Lookup::Found(global) = index.lookup(&it.name, sema_hir::Space::Ordinary, chunk) else {
            return None;
        };
        let distance = match global.origin {
            Origin::Item(item) => layout.position_of(item.chunk)?.abs_diff(here),
            // They stay on the list however many globals there are.
            Origin::Builtin(_) => MOST_GLOBALS / 4,
        };
        Some((fit, distance, global.origin))
    };
    let names = index.sorted_names();
    // Loose matches take a pass over every name, and a kind takes a query: both wait until needed.
    let ranked = [true, false].into_iter().flat_map(|is_prefix| {
        let pool = names.starting_with(if is_prefix { typed } else { "" });
        let pool = pool.filter(|it| is_prefix || !it.folded.starts_with(typed));
        let mut ranked: Vec<_> = pool.filter_map(rank).collect();
        ranked.sort_by_key(|&(fit, distance, _)| (fit, distance));
        ranked
    });
    let wanted = ranked.filter(|&(.., origin)| {
        let item = origin.item(db, file);
        is_wanted(&item.name, SymbolKind::of(item))
    });
    wanted
        .take(MOST_GLOBALS + 1)
        .map(|(fit, _, origin)| (fit, Definition::Global(origin)))
        .collect()
}

fn of_name(source: Source<'_>, definition: Definition, has_arguments: bool) -> Completion {
    let (name, kind) = (definition.name(source), definition.kind(source));
    let snippet = (definition.is_called_by_name(source) && !has_arguments).then(|| {
        let parameters = definition.parameter_names(source);
        // A name in C can hold both of these.
        let escaped = |name: &str| name.replace('\\', "\\\\").replace('$', "\\$");
        let stops =
            parameters.iter().zip(1..).map(|(name, stop)| format!("${{{stop}:{}}}", escaped(name)));
        format!("{}({})$0", escaped(name), stops.collect::<Vec<_>>().join(", "))
    });
    let detail = Some(definition.declaration(source));
    let documentation = documentation(source, definition);
    Completion {
        detail,
        snippet,
        documentation,
        ..Completion::new(name, CompletionKind::Name(kind))
    }
}
