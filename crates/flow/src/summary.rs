//! What a caller may rely on of a small function of its own file.
//!
//! A summary has no position and no id of the body, so most edits leave it equal, and no caller is
//! analysed again. Summaries are made in two rounds, and those of the first read no other. So recursion
//! makes no cycle, and an edit reaches no farther than the callers of the callers.

use std::sync::Arc;

use sema_db::{Chunk, Db};
use sema_hir::{DeclId, DeclKind, ItemId, Name, Problem};

use crate::build;
use crate::graph::Graph;
use crate::places::Place;
use crate::selector::Selector;
use crate::source::Source;
use crate::values::Values;

/// In expressions.
const LARGEST_FUNCTION: usize = 64;

/// Its **inputs** are the parameters, and after them what the places hold at the start.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Summary {
    pub(crate) never_returns: bool,
    /// It calls what does not return, or what is not known.
    pub(crate) may_stop: bool,
    /// It may write memory that is not its own.
    pub(crate) touches_memory: bool,
    pub(crate) result: Produced,
    pub(crate) parameters: Vec<Use>,
    pub(crate) places: Vec<Place>,
    /// The parameter for whose values it has [`cases`].
    pub(crate) selector: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Produced {
    #[default]
    Unknown,
    Constant(i128),
    Null,
    Input(usize),
    /// It may wrap around, in the type of its parameter.
    Linear(Linear),
    Text {
        size: u32,
        length: u32,
    },
    Allocation(Allocation),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Allocation {
    pub(crate) size: Option<Linear>,
    pub(crate) is_stream: bool,
    pub(crate) may_fail: bool,
    /// Nothing else points to it, and nothing else tells whether it has failed.
    pub(crate) is_owned: bool,
    pub(crate) is_unset: bool,
}

/// `scale * parameter + offset`
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Linear {
    pub(crate) parameter: Option<usize>,
    pub(crate) scale: i64,
    pub(crate) offset: i64,
}

/// What is done with an input. All but the first three happen on every call.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Use {
    pub(crate) may_keep: bool,
    /// What the function does depends on a test of it.
    pub(crate) is_tested: bool,
    /// Nothing is reached through it but places.
    pub(crate) is_confined: bool,
    /// For a place: its value is needed.
    pub(crate) is_read: bool,
    pub(crate) is_dereferenced: bool,
    pub(crate) is_read_first: bool,
    pub(crate) is_written: bool,
    pub(crate) is_freed: bool,
    /// The end of the farthest bytes that are accessed through it.
    pub(crate) reach: Option<Linear>,
    /// The start of one access, which may be before it.
    pub(crate) start: Option<Linear>,
    pub(crate) demand: Option<Demand>,
    /// What a place holds afterwards.
    pub(crate) left: Produced,
}

/// What a number must be fit for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Demand {
    Subscript { offset: i32, length: u64 },
    Divisor,
    ShiftCount { bits: u8 },
}

/// Of `input`, `output` and the other built-ins that take no array.
pub(crate) static HARMLESS: Summary = Summary {
    never_returns: false,
    may_stop: false,
    touches_memory: false,
    result: Produced::Unknown,
    parameters: Vec::new(),
    places: Vec::new(),
    selector: None,
};

/// How much is known of the functions that a chunk calls.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Callees {
    Unknown,
    /// Their summaries of the first round.
    Shallow,
    Deep,
}

#[derive(Debug, PartialEq)]
struct Entry {
    function: Name,
    /// For a case: the least and the greatest value of the selector.
    selected: Option<(i128, i128)>,
    /// It calls a function of its file, so a second round may tell more.
    has_callees: bool,
    summary: Summary,
}

type Entries = Option<Arc<[Entry]>>;

/// All that other chunks can learn of the bodies in one.
#[derive(Clone, Debug, PartialEq)]
pub struct Summaries([Entries; 3]);

impl Summaries {
    pub fn of(db: &dyn Db, chunk: Chunk) -> Option<Summaries> {
        let first = shallow(db, chunk).clone()?;
        let deep = first.iter().any(|it| it.has_callees).then(|| deep(db, chunk).clone());
        let has_cases = first.iter().any(|it| it.summary.selector.is_some());
        let cases = has_cases.then(|| cases(db, chunk).clone());
        Some(Summaries([Some(first), deep.flatten(), cases.flatten()]))
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.0[0].iter().flat_map(|all| all.iter()).map(|entry| &entry.function)
    }
}

/// For a large function. Its callers would ask later, when its body has left the processor's cache.
pub fn memoize_lack_of_summary(db: &dyn Db, chunk: Chunk) {
    let body = sema_hir::body(db, chunk);
    if body.exprs.len() > LARGEST_FUNCTION * body.items.len() {
        shallow(db, chunk);
    }
}

#[salsa::tracked]
fn shallow(db: &dyn Db, chunk: Chunk) -> Entries {
    let body = sema_hir::body(db, chunk);
    let is_defined =
        |decl: DeclId| matches!(body.decls[decl].kind, DeclKind::Function { body: Some(_), .. });
    let functions = body.items.iter().filter(|&&decl| is_defined(decl)).count();
    if body.exprs.len() > LARGEST_FUNCTION * functions || functions == 0 || is_included(db, chunk) {
        return None;
    }
    summarize(db, chunk, Callees::Unknown, |_| vec![None])
}

#[salsa::tracked]
fn deep(db: &dyn Db, chunk: Chunk) -> Entries {
    summarize(db, chunk, Callees::Shallow, |_| vec![None])
}

/// A summary for each range of values that a function's tests tell apart.
#[salsa::tracked]
fn cases(db: &dyn Db, chunk: Chunk) -> Entries {
    summarize(db, chunk, Callees::Shallow, |graph| {
        Selector::of(graph).map_or(Vec::new(), |it| it.ranges().map(Some).collect())
    })
}

fn summarize(
    db: &dyn Db,
    chunk: Chunk,
    callees: Callees,
    ranges: impl Fn(&Graph<'_>) -> Vec<Option<(i128, i128)>>,
) -> Entries {
    let (source, mut all) = (Source::new(db, chunk, callees), Vec::new());
    let graphs = build::graphs(&source);
    for graph in graphs.iter().filter(|graph| source.body.items.contains(&graph.function)) {
        all.extend(ranges(graph).into_iter().filter_map(|selected| {
            Some(Entry {
                function: source.body.name_of(graph.function).into(),
                selected,
                has_callees: source.has_unread_callees(),
                summary: Values::summary(&source, graph, selected)?,
            })
        }));
    }
    // Half-typed text must not promise a value. The rest is kept, so that most keys change nothing.
    if all.iter().any(|it| it.summary.promises()) && has_errors(db, chunk) {
        all.iter_mut().for_each(|it| it.summary.withdraw_promises());
    }
    Some(all.into())
}

impl Summary {
    /// Whether the place holds something new and known afterwards.
    pub(crate) fn is_changed(&self, place: usize) -> bool {
        let unchanged = Produced::Input(self.parameters.len() + place);
        ![Produced::Unknown, unchanged].contains(&self.places[place].usage.left)
    }

    fn promises(&self) -> bool {
        self.never_returns
            || self.result != Produced::Unknown
            || (0..self.places.len()).any(|place| self.is_changed(place))
    }

    fn withdraw_promises(&mut self) {
        self.may_stop |= std::mem::take(&mut self.never_returns);
        self.result = Produced::Unknown;
        for place in 0..self.places.len() {
            if self.is_changed(place) {
                self.places[place].usage.left = Produced::Unknown;
            }
        }
    }

    /// Most functions only read a global, and their callers need not follow that.
    pub(crate) fn needs_places(&self) -> bool {
        let count = self.parameters.len();
        let is_place = |linear: Option<Linear>| linear.and_then(|it| it.parameter) >= Some(count);
        let is_returned = match self.result {
            Produced::Input(position) => position >= count,
            Produced::Linear(linear) => is_place(Some(linear)),
            Produced::Allocation(allocation) => is_place(allocation.size),
            _ => false,
        };
        let is_telling = |(position, place): (usize, &Place)| {
            let Use { is_tested, is_read, is_dereferenced, is_freed, reach, demand, .. } =
                place.usage;
            is_tested
                || is_read
                || is_dereferenced
                || is_freed
                || reach.is_some()
                || demand.is_some()
                || self.is_changed(position)
        };
        is_returned
            || self
                .parameters
                .iter()
                .any(|it| it.is_confined || is_place(it.reach) || is_place(it.start))
            || self.places.iter().enumerate().any(is_telling)
    }
}

impl Produced {
    /// What holds for a value that is one of the two.
    pub(crate) fn or(self, other: Produced) -> Produced {
        match (self, other) {
            _ if self == other => self,
            (Produced::Allocation(it), Produced::Null)
            | (Produced::Null, Produced::Allocation(it)) => {
                Produced::Allocation(Allocation { may_fail: true, ..it })
            }
            (Produced::Allocation(a), Produced::Allocation(b)) if a.is_stream == b.is_stream => {
                Produced::Allocation(Allocation {
                    size: a.size.filter(|_| a.size == b.size),
                    may_fail: a.may_fail || b.may_fail,
                    is_owned: a.is_owned && b.is_owned,
                    is_unset: a.is_unset && b.is_unset,
                    ..a
                })
            }
            _ => Produced::Unknown,
        }
    }
}

fn has_errors(db: &dyn Db, chunk: Chunk) -> bool {
    let is_harmless = |problem: &Problem| matches!(problem, Problem::Slip(_) | Problem::Unused(_));
    !sema_hir::lowered(db, chunk).syntax_errors.iter().all(|error| error.kind.is_tolerated())
        || !sema_hir::problems(db, chunk).iter().all(is_harmless)
}

/// A header is checked once for many files, and mostly without its bodies. So its functions neither
/// have summaries nor read any.
pub(crate) fn is_included(db: &dyn Db, chunk: Chunk) -> bool {
    /// Shields its readers from text that only moves.
    #[salsa::tracked(returns(copy))]
    fn has_inclusions(db: &dyn Db, chunk: Chunk) -> bool {
        chunk.origins(db).is_some_and(|origins| !origins.inclusions.is_empty())
    }
    chunk.dialect(db).has.preprocessor && has_inclusions(db, chunk)
}

fn entries_of<'db>(
    db: &'db dyn Db,
    all: &'db Entries,
    item: ItemId,
) -> impl Iterator<Item = &'db Entry> {
    let all = all.as_deref().unwrap_or_default();
    all.iter().filter(move |it| all.len() == 1 || it.function == item.item(db).name)
}

pub(crate) fn of_item(db: &dyn Db, item: ItemId, callees: Callees) -> Option<&Summary> {
    let mut entry = entries_of(db, shallow(db, item.chunk), item).next()?;
    if entry.has_callees && callees == Callees::Deep {
        entry = entries_of(db, deep(db, item.chunk), item).next()?;
    }
    Some(&entry.summary)
}

/// For a call whose selector is `value`.
pub(crate) fn of_case(db: &dyn Db, item: ItemId, value: i128) -> Option<&Summary> {
    let is_selected = |(least, greatest)| (least..=greatest).contains(&value);
    let mut all = entries_of(db, cases(db, item.chunk), item);
    all.find(|it| it.selected.is_some_and(is_selected)).map(|it| &it.summary)
}
