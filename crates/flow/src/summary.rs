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
    if body.exprs.len() > LARGEST_FUNCTION * functions || functions == 0 || is_included(db, chunk) {
        return None;
    }
    let source = Source::new(db, chunk, Callees::Unknown);
    let graphs = build::graphs(&source).into_iter();
    let summarized =
        graphs.filter(|graph| body.items.contains(&graph.function)).filter_map(|graph| {
            Some((body.name_of(graph.function).into(), Values::summary(&source, &graph)?))
        });
    let mut all = Vec::from_iter(summarized);
    // Half-typed text must not promise a value. The rest is kept, so that most keys change nothing.
    let promises =
        |it: &Summary| it.never_returns || it.result != Produced::Unknown || !it.globals.is_empty();
    if all.iter().any(|(_, summary)| promises(summary)) && has_errors(db, chunk) {
        for (_, summary) in &mut all {
            summary.may_stop |= std::mem::take(&mut summary.never_returns);
            (summary.result, summary.globals) = (Produced::Unknown, Vec::new());
        }
    }
    Some(Summaries(all.into()))
}

fn has_errors(db: &dyn Db, chunk: Chunk) -> bool {
    let is_harmless = |problem: &Problem| matches!(problem, Problem::Slip(_) | Problem::Unused(_));
    !sema_hir::lowered(db, chunk).syntax_errors.iter().all(|error| error.kind.is_tolerated())
        || !sema_hir::problems(db, chunk).iter().all(is_harmless)
}

/// A header is checked once for many files, and mostly without its bodies. So its functions neither
/// have summaries nor read any.
fn is_included(db: &dyn Db, chunk: Chunk) -> bool {
    /// Shields its readers from text that only moves.
    #[salsa::tracked(returns(copy))]
    fn has_inclusions(db: &dyn Db, chunk: Chunk) -> bool {
        chunk.origins(db).is_some_and(|origins| !origins.inclusions.is_empty())
    }
    chunk.dialect(db).has.preprocessor && has_inclusions(db, chunk)
}

pub(crate) fn of_item(db: &dyn Db, caller: Chunk, item: ItemId) -> Option<&Summary> {
    let all = summaries(db, item.chunk)?;
    let found = match &*all.0 {
        [only] => only,
        _ => all.0.iter().find(|(name, _)| *name == item.item(db).name)?,
    };
    (!is_included(db, caller)).then_some(&found.1)
}
