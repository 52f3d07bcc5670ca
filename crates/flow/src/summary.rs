//! What a caller may rely on of a small function of its own file.
//!
//! A summary has no position and no id of the body, so most edits leave it equal, and no caller is
//! analysed again.

use std::sync::Arc;

use sema_db::{Chunk, Db};
use sema_hir::{DeclId, DeclKind, ItemId, Name, Problem};

use crate::build;
use crate::source::{Callees, Source};
use crate::values::Values;

/// In expressions.
const LARGEST_FUNCTION: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Summary {
    pub(crate) never_returns: bool,
    /// It calls what does not return, or what is not known.
    pub(crate) may_stop: bool,
    /// It may write memory that is not its own.
    pub(crate) touches_memory: bool,
    pub(crate) result: Produced,
    pub(crate) parameters: Vec<Use>,
    /// What it leaves in these globals whenever it returns.
    pub(crate) globals: Vec<(Name, Produced)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Produced {
    #[default]
    Unknown,
    Constant(i128),
    Null,
    Argument(usize),
    Allocation {
        size: Option<Linear>,
        is_stream: bool,
        may_fail: bool,
    },
}

/// `scale * parameter + offset`
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Linear {
    pub(crate) parameter: Option<usize>,
    pub(crate) scale: i64,
    pub(crate) offset: i64,
}

/// What is done with an argument. All but `may_keep` happen on every call.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Use {
    pub(crate) may_keep: bool,
    pub(crate) is_dereferenced: bool,
    pub(crate) is_read_first: bool,
    pub(crate) is_written: bool,
    pub(crate) is_freed: bool,
    /// The end of the farthest bytes that are accessed through it.
    pub(crate) reach: Option<Linear>,
    pub(crate) demand: Option<Demand>,
}

/// What a number must be fit for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Demand {
    Subscript { offset: i32, length: u64 },
    Divisor,
    ShiftCount { bits: u8 },
}

/// Of `input`, `output` and the other built-ins of a teaching language.
pub(crate) static HARMLESS: Summary = Summary {
    never_returns: false,
    may_stop: false,
    touches_memory: false,
    result: Produced::Unknown,
    parameters: Vec::new(),
    globals: Vec::new(),
};

/// By the name of each function that has one.
#[derive(Clone, Debug, PartialEq)]
pub struct Summaries(Arc<[(Name, Summary)]>);

impl Summaries {
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.0.iter().map(|(name, _)| name)
    }
}

#[salsa::tracked(returns(as_ref))]
pub fn summaries(db: &dyn Db, chunk: Chunk) -> Option<Summaries> {
    let body = sema_hir::body(db, chunk);
    let is_defined =
        |decl: DeclId| matches!(body.decls[decl].kind, DeclKind::Function { body: Some(_), .. });
    let functions = body.items.iter().filter(|&&decl| is_defined(decl)).count();
    if body.exprs.len() > LARGEST_FUNCTION * functions || functions == 0 || !is_trusted(db, chunk) {
        return None;
    }
    let source = Source::new(db, chunk, Callees::Unknown);
    let graphs = build::graphs(&source).into_iter();
    let summarized =
        graphs.filter(|graph| body.items.contains(&graph.function)).filter_map(|graph| {
            Some((body.name_of(graph.function).into(), Values::summary(&source, &graph)?))
        });
    Some(Summaries(summarized.collect()))
}

/// Half-typed text would give callers false warnings.
fn is_trusted(db: &dyn Db, chunk: Chunk) -> bool {
    let is_harmless = |problem: &Problem| matches!(problem, Problem::Slip(_) | Problem::Unused(_));
    is_own_and_parsed(db, chunk) && sema_hir::problems(db, chunk).iter().all(is_harmless)
}

/// A header is checked once for many files, and mostly without its bodies. So its functions neither
/// have summaries nor read any. This query shields its readers from text that only moves.
#[salsa::tracked(returns(copy))]
fn is_own_and_parsed(db: &dyn Db, chunk: Chunk) -> bool {
    let errors = &sema_hir::lowered(db, chunk).syntax_errors;
    errors.iter().all(|error| error.kind.is_tolerated())
        && chunk.origins(db).is_none_or(|origins| origins.inclusions.is_empty())
}

pub(crate) fn of_item(db: &dyn Db, caller: Chunk, item: ItemId) -> Option<&Summary> {
    let all = summaries(db, item.chunk)?;
    let found = match &*all.0 {
        [only] => only,
        _ => all.0.iter().find(|(name, _)| *name == item.item(db).name)?,
    };
    is_own_and_parsed(db, caller).then_some(&found.1)
}
