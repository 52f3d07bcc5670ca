//! Headers that many units read alike are expanded once, and checked once.
//!
//! A [`Reader`] takes one unit after another, and replays the [segments](crate::run::Segments) of
//! headers that it has seen. Each declaration then gets a fingerprint, of its tokens and of all that
//! it depends on. One that is [`Vetted`] under that fingerprint is left out of the unit, unless
//! something that stays needs it.
//!
//! An abridged unit knows neither all names nor where its macros are defined. So it shows which
//! diagnostics the whole has, but cannot word those that guess a name or lead through a macro.

mod description;
mod fingerprints;
mod known_items;
mod needs;
mod passages;
mod plan;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use sema_syntax::c::Mode;
use sema_syntax::{SyntaxKind, TextSize};
use sema_target::Target;
use smol_str::SmolStr;

use self::description::Description;
pub use self::fingerprints::{Vetted, hash_of, mix};
use self::known_items::KnownItems;
pub(crate) use self::passages::{Contents, Passage};
pub use self::plan::Plan;
use crate::cutter::{self, Ending, first_item};
use crate::headers::{Request, Search};
use crate::history::History;
use crate::run::{Checkpoint, KnownIncludes, Segments, Tables};
use crate::token::{Symbol, Symbols, Token};
use crate::{FileSystem, Header, Options, Piece, Unit};

/// How many sets of search paths, and of languages, are remembered.
const MOST_SETTINGS: usize = 6;

/// For one thread.
#[derive(Default)]
pub struct Reader {
    /// In both lists, the entry that was used last comes last.
    tables: Vec<((Mode, Target), Tables)>,
    searches: Vec<(SearchPaths, FxHashMap<Request, Arc<Search>>)>,
}

type SearchPaths = [Vec<PathBuf>; 3];

/// The part of the [`Tables`] that only a [`Reader`] has.
#[derive(Default)]
pub(crate) struct Shared {
    pub(crate) segments: Segments,
    pub(crate) includes: KnownIncludes,
    /// Empty, with room for a unit.
    pub(crate) spare_tokens: Vec<Token>,
    /// The next unit is likely to need as much room as the last.
    pub(crate) last_end: Checkpoint,
    pub(crate) last_items: usize,
    items: KnownItems,
    /// By the address of the text, which each keeps in use.
    text_hashes: FxHashMap<usize, (Arc<str>, u64)>,
}

/// What the caller knows, and wants.
pub struct Wishes<'a> {
    pub vetted: &'a Vetted,
    /// Of all settings that bear on diagnostics.
    pub settings_hash: u64,
    pub wants_whole: Option<WantsWhole<'a>>,
}

/// Is told of each header that is no system header, with a hash of how the unit reads it.
/// Returns whether all of it is to stay.
type WantsWhole<'a> = &'a mut dyn FnMut(&Arc<Header>, u64) -> bool;

/// An external declaration among the tokens of a run.
#[derive(Clone)]
pub(crate) struct Item {
    /// Among those of the run, and after pruning among those that are kept. In a passage that is
    /// deferred it is the token that stands in, while `body` counts from the start of the passage.
    pub(crate) tokens: Range<usize>,
    pub(crate) body: Option<Range<usize>>,
    /// Where it starts in its file.
    offset: TextSize,
    /// Before any is dropped.
    pub(crate) token_count: u32,
    /// It ends where it does whatever follows, and leaves no brace over.
    is_closed: bool,
    pub(crate) description: Arc<Description>,
    /// It starts or ends in the main file.
    is_own: bool,
    pub(crate) keep: Keep,
    /// The tags that it is the first to declare, and that are needed even if it is not.
    pub(crate) needed_tags: Vec<(SyntaxKind, Symbol)>,
}

impl Item {
    pub(crate) fn leaves_tokens(&self) -> bool {
        self.keep != Keep::Nothing || !self.needed_tags.is_empty()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Keep {
    Nothing,
    /// As the next, but a structure that it names may stay incomplete.
    Name,
    /// All but the statements of a function.
    Head,
    /// Only these are checked.
    Whole,
}

impl Reader {
    /// None if the unit is plainly wrong. Otherwise hand it back to [`finish`](Self::finish).
    pub fn read(
        &mut self,
        text: &Arc<str>,
        options: &Options,
        files: &mut dyn FileSystem,
        wishes: Wishes<'_>,
    ) -> Option<(Unit, Vec<Piece>, Plan)> {
        let new = || Tables { shared: Some(Box::default()), ..Tables::new(options) };
        let mut tables =
            take(&mut self.tables, &(options.mode, options.target)).unwrap_or_else(new);
        tables.searches = take(&mut self.searches, &search_paths(options)).unwrap_or_default();
        match Unit::abridged(text, options, files, tables, wishes) {
            (unit, Some((pieces, plan))) => Some((unit, pieces, plan)),
            (unit, None) => {
                self.finish(unit, options, None);
                None
            }
        }
    }

    /// With a `proof`, the declarations of the unit are vetted from now on.
    pub fn finish(&mut self, unit: Unit, options: &Options, proof: Option<Proof<'_>>) {
        let mut tables = unit.tables;
        if let Some(proof) = proof {
            proof.confirm(&tables.symbols);
        }
        tables.history = History::default();
        tables.meanings.clear();
        self.searches.push((search_paths(options), std::mem::take(&mut tables.searches)));
        self.tables.push(((options.mode, options.target), tables));
    }

    /// For when a file has changed. What was made of the others stays.
    pub fn forget_files(&mut self) {
        self.searches.clear();
        for shared in self.tables.iter_mut().filter_map(|(_, tables)| tables.shared.as_mut()) {
            shared.text_hashes.clear();
            shared.includes.clear();
        }
    }
}

/// What the check of a unit without errors has found. The numbers count its tokens.
pub struct Proof<'a> {
    pub plan: Plan,
    /// The tag of each structure that the checker has looked into, and where it did.
    pub consulted: Vec<(usize, SmolStr)>,
    /// Where each warning is.
    pub warned: Vec<usize>,
    /// Each name that a block declares with linkage, and where.
    pub linked: Vec<(usize, SmolStr)>,
    pub vetted: &'a Vetted,
}

fn search_paths(options: &Options) -> SearchPaths {
    [&options.quote_paths, &options.include_paths, &options.system_paths].map(Vec::clone)
}

/// Also makes room for one more.
fn take<K: PartialEq, V>(known: &mut Vec<(K, V)>, key: &K) -> Option<V> {
    let found = known.iter().position(|(other, _)| other == key).map(|at| known.remove(at).1);
    known.drain(..(known.len() + 1).saturating_sub(MOST_SETTINGS));
    found
}

impl Shared {
    /// The item that starts at `start`. No header has a token from `end_of_headers` on.
    pub(crate) fn item_at(
        &mut self,
        all: &mut [Token],
        (start, end_of_headers): (usize, usize),
        names_type: impl Fn(Token) -> bool,
        symbols: &Symbols,
    ) -> (cutter::Item, Item) {
        let later = &mut all[start..];
        let (cut, description) = if later[0].span.inclusion == 0 {
            let cut = first_item(later, names_type);
            let description =
                Description::of(&later[..cut.len], &cut, start < end_of_headers, symbols);
            (cut, Arc::new(description))
        } else {
            self.items.first(later, names_type, symbols)
        };
        let item = Item {
            tokens: start..start + cut.len,
            body: cut.body.as_ref().map(|body| start + body.start..start + body.end),
            offset: later[0].range().start(),
            token_count: cut.len as u32,
            is_closed: cut.ending == Ending::Closed && !cut.is_overclosed,
            description,
            is_own: [later[0], later[cut.len - 1]].iter().any(|it| it.span.inclusion == 0),
            keep: Keep::Nothing,
            needed_tags: Vec::new(),
        };
        (cut, item)
    }

    fn hash_of_text(&mut self, text: &Arc<str>) -> u64 {
        let address = Arc::as_ptr(text).addr();
        self.text_hashes.entry(address).or_insert_with(|| (Arc::clone(text), hash_of(text))).1
    }
}

impl std::fmt::Debug for Shared {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Shared").finish_non_exhaustive()
    }
}
