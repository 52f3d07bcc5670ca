//! Edits that mend a diagnostic. They are worked out on request, so typing never pays for them.
//!
//! Three guards decide what is written unasked: `evidence` that the mistake has one reading,
//! `unknowns` in a C file, and a `trial` of the fix.

mod blocks;
mod c;
mod declarations;
mod evidence;
mod layout;
mod loops;
mod operators;
mod pl0;
mod semicolon;
mod surroundings;
mod trial;
mod unknowns;
mod verify;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use sema_db::Chunk;
use sema_syntax::Family;
use sema_syntax::SyntaxKind::{R_BRACKET, R_PAREN};
use sema_syntax::{Expected, SyntaxErrorKind};

use self::blocks::Blocks;
use self::surroundings::Surroundings;
use crate::cursor::Cursor;
use crate::diagnostics;
use crate::semantics::Semantics;
use crate::source::Source;
use crate::{Analysis, Code, Diagnostic, FileId, Result, TextEdit, TextRange};
use sema_diagnostics::{Draft, Place, Remedy};

/// One way to mend a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// For a menu.
    pub title: String,
    /// What it mends.
    pub diagnostic: Diagnostic,
    /// In source order and without overlap. Each range is in the text before any of them.
    pub edits: Vec<TextEdit>,
    /// The mistake has one plausible reading, and in C nothing unknown could explain it.
    /// [`Analysis::safe_fixes`] also tries each such fix before it offers it.
    pub is_safe: bool,
}

/// A fix whose ranges count from the start of the file.
#[derive(Clone)]
struct Proposal {
    title: String,
    edits: Vec<(TextRange, String)>,
    /// It keeps the meaning of the text as the parser read it.
    is_safe: bool,
    /// It can change what any line of the file means, as an `#include` does.
    is_global: bool,
}

/// A fix, with what its trial needs.
struct Candidate {
    fix: Fix,
    /// Covers the diagnostic and the edits.
    reach: TextRange,
    is_global: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    All,
    Safe,
}

impl Analysis {
    /// The fixes for the diagnostics that touch `range`, the likeliest first for each.
    pub fn fixes(&self, file: FileId, range: TextRange) -> Result<Vec<Fix>> {
        let candidates = self.ask(file, |source| candidates(source, range, Wanted::All))?;
        Ok(candidates.into_iter().map(|candidate| candidate.fix).collect())
    }
}

impl Fix {
    fn replacements(&self) -> Vec<(TextRange, String)> {
        self.edits.iter().map(|edit| (edit.location.range, edit.text.clone())).collect()
    }
}

fn candidates(source: Source<'_>, range: TextRange, wanted: Wanted) -> Vec<Candidate> {
    let mut finder = Finder {
        source,
        surroundings: None,
        includes: FxHashMap::default(),
        blocks: Blocks::default(),
    };
    // What is missing at the end of an item lies on the border of two chunks.
    let start = range.start().checked_sub(1.into()).unwrap_or_default();
    let mut found = Vec::new();
    for (chunk, _) in source.file.chunks_in(source.db, TextRange::new(start, range.end())) {
        source.stop_if_cancelled();
        let drafts = source.ledger().drafts_of(source.db, chunk);
        for draft in drafts {
            found.extend(finder.candidates(chunk, &draft, range, wanted));
        }
    }
    // One rewrite can mend several diagnostics.
    let mut seen = FxHashSet::default();
    found.retain(|candidate| seen.insert(candidate.fix.replacements()));

    let whole = source.file.whole(source.db);
    let has_safe_fix =
        |chunk, draft: &Draft| !finder.candidates(chunk, draft, whole, Wanted::Safe).is_empty();
    if found.iter().any(|it| it.fix.is_safe) && !unknowns::are_excused(source, has_safe_fix) {
        found.iter_mut().for_each(|candidate| candidate.fix.is_safe = false);
        found.retain(|_| wanted == Wanted::All);
    }
    found
}

/// Keeps what the fixes of many diagnostics have in common.
struct Finder<'a> {
    source: Source<'a>,
    /// Of the chunk that was last asked about.
    surroundings: Option<Surroundings<'a>>,
    blocks: Blocks,
    /// By header.
    includes: FxHashMap<&'static str, Proposal>,
}

impl Finder<'_> {
    /// None unless `draft` touches `range`.
    fn candidates(
        &mut self,
        chunk: Chunk,
        draft: &Draft,
        range: TextRange,
        wanted: Wanted,
    ) -> Vec<Candidate> {
        let semantics = self.source.semantics(chunk);
        let diagnostic = diagnostics::publish(self.source, chunk, draft);
        let touches = |at: &TextRange| semantics.locate(*at).range.intersect(range).is_some();
        if diagnostics::is_allowed(self.source, &diagnostic) {
            return Vec::new();
        }
        if !draft.remedies.is_empty() {
            let is_wanted =
                wanted == Wanted::All && diagnostic.location.range.intersect(range).is_some();
            let guess = |it: &Remedy| Proposal {
                is_safe: false,
                ..Proposal::new(semantics, &it.title, it.edits.clone())
            };
            return draft
                .remedies
                .iter()
                .filter(|_| is_wanted)
                .map(|it| guess(it).of(&diagnostic))
                .collect();
        }
        let Some(at) = own_text(semantics, draft, &diagnostic).filter(touches) else {
            return Vec::new();
        };
        let known = self.surroundings.take().filter(|known| known.semantics.chunk == chunk);
        let around = known.unwrap_or_else(|| Surroundings::new(semantics));
        let is_evident = evidence::has_one_reading(&around, draft, at);
        // A guess can take a look at the whole function.
        let is_wanted = is_evident || wanted == Wanted::All;
        let proposals = if is_wanted { self.proposals(&around, draft, at) } else { Vec::new() };
        self.surroundings = Some(around);
        let proposals =
            proposals.into_iter().map(|it| Proposal { is_safe: it.is_safe && is_evident, ..it });
        proposals
            .filter(|it| it.is_safe || wanted == Wanted::All)
            .map(|it| it.of(&diagnostic))
            .collect()
    }

    fn proposals(
        &mut self,
        around: &Surroundings<'_>,
        draft: &Draft,
        at: TextRange,
    ) -> Vec<Proposal> {
        let semantics = around.semantics;
        let dialect = semantics.source.dialect();
        let replacement = match &draft.replacement {
            Some(text) => Some(replace(semantics, draft.code, at, text)),
            None if draft.code == Code::UnsupportedStatement => {
                loops::remove_empty_body(around, at)
            }
            None => None,
        };
        let rewrite = match (draft.code, draft.related.first()) {
            (Code::NotAStruct, _) => c::swap_access(around, at),
            _ if dialect.family == Family::C => {
                c::wanted_header(semantics, draft, at).map(|header| {
                    self.includes
                        .entry(header)
                        .or_insert_with(|| c::include(semantics, header, at))
                        .clone()
                })
            }
            (Code::UndeclaredName, _) if dialect.family == Family::Pl0 => {
                pl0::declare(semantics, at)
            }
            (Code::SyntaxError, _) if replacement.is_none() => close_bracket(semantics, at),
            _ if dialect.family == Family::Pl0 => None,
            (Code::UndeclaredName, _) => declarations::declare(semantics, at),
            (Code::Initializer | Code::DeclarationList | Code::LateDeclaration, _) => {
                declarations::normalize(around, &mut self.blocks, at)
            }
            (Code::UseBeforeDeclaration, Some(&(Place::Here(name), _))) => {
                declarations::normalize(around, &mut self.blocks, name)
            }
            (Code::UseBeforeDeclaration, Some(&(Place::Item(item), _))) => {
                declarations::move_item_up(semantics, item)
            }
            (Code::UnsupportedStatement, _) => loops::for_to_while(around, at),
            (Code::UnsupportedOperator, _) => operators::spell_out(around, at),
            _ => None,
        };
        replacement.into_iter().chain(rewrite).collect()
    }
}

/// The place of `draft` in the text of its chunk, unless it lies in a header or a macro.
fn own_text(semantics: Semantics<'_>, draft: &Draft, diagnostic: &Diagnostic) -> Option<TextRange> {
    let db = semantics.source.db;
    let at = diagnostic.location.range.checked_sub(semantics.start)?;
    let is_written = match draft.place {
        Place::Here(range) => {
            semantics.text().get(Range::from(at)) == Some(&semantics.chunk.code(db)[range])
        }
        Place::Written { expansion, .. } => expansion == 0,
        _ => false,
    };
    (is_written && diagnostic.location.file == semantics.source.document.id).then_some(at)
}

fn replace(semantics: Semantics<'_>, code: Code, at: TextRange, text: &str) -> Proposal {
    let title = match text {
        "" => "Remove it".to_owned(),
        " " => "Write a plain space".to_owned(),
        _ if code == Code::LineComment => "Write `/* ... */`".to_owned(),
        _ if at.is_empty() => format!("Insert `{}`", text.trim()),
        _ => format!("Write `{text}`"),
    };
    Proposal::new(semantics, title, [(at, text.to_owned())])
}

/// Inserts the `)` or `]` that was expected at `at`, if the statement or its head ends there.
fn close_bracket(semantics: Semantics<'_>, at: TextRange) -> Option<Proposal> {
    let errors = &sema_hir::lowered(semantics.source.db, semantics.chunk).syntax_errors;
    let closer = errors.iter().find_map(|error| match error.kind {
        SyntaxErrorKind::Expected {
            what: Expected::Token(closer @ (R_PAREN | R_BRACKET)),
            found: Some(found),
        } if error.range == at && matches!(&semantics.text()[found], ";" | "{") => {
            closer.spelling()
        }
        _ => None,
    })?;
    let previous = Cursor::new(semantics.source, semantics.start + at.start()).previous?;
    let edit = (TextRange::empty(previous.range().end()), closer.to_owned());
    Some(Proposal {
        is_safe: false,
        ..Proposal::new(semantics, format!("Insert `{closer}`"), [edit])
    })
}

/// Whether `range` holds a mistake, as opposed to C that C-Minus lacks. Its tree is then a guess.
fn is_broken(semantics: Semantics<'_>, range: TextRange) -> bool {
    let errors = &sema_hir::lowered(semantics.source.db, semantics.chunk).syntax_errors;
    let later = &errors[errors.partition_point(|error| error.range.start() < range.start())..];
    let mut inside = later.iter().take_while(|error| error.range.start() <= range.end());
    inside.any(|error| !matches!(error.kind, SyntaxErrorKind::Unsupported(_)))
}

impl Proposal {
    /// From ranges in the chunk of `semantics`.
    fn new(
        semantics: Semantics<'_>,
        title: impl Into<String>,
        edits: impl IntoIterator<Item = (TextRange, String)>,
    ) -> Proposal {
        let edits = edits.into_iter().map(|(range, text)| (range + semantics.start, text));
        Proposal::in_file(title, edits.collect())
    }

    fn in_file(title: impl Into<String>, edits: Vec<(TextRange, String)>) -> Proposal {
        Proposal { title: title.into(), edits, is_safe: true, is_global: false }
    }

    fn of(mut self, diagnostic: &Diagnostic) -> Candidate {
        self.edits.sort_by_key(|(range, _)| (range.start(), range.end()));
        let ranges = self.edits.iter().map(|&(range, _)| range);
        let reach = ranges.fold(diagnostic.location.range, TextRange::cover);
        let file = diagnostic.location.file;
        let edit = |(range, text)| TextEdit::new(crate::FileRange { file, range }, text);
        let edits = self.edits.into_iter().map(edit).collect();
        let fix =
            Fix { title: self.title, diagnostic: diagnostic.clone(), edits, is_safe: self.is_safe };
        Candidate { fix, reach, is_global: self.is_global }
    }
}
