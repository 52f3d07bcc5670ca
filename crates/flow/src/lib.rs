//! What a function does when it runs. Internal to sema: `sema-ide` is the stable library.
//!
//! Each function of any language is [built](build) into one kind of [graph], and one [solver] runs
//! three analyses over it: [reachability], [liveness] and [values]. Only the [`findings`] are
//! memoized. A chunk learns of other bodies through their [`Summaries`] alone.

mod build;
mod finding;
mod graph;
mod liveness;
mod places;
mod reachability;
mod scalar;
mod selector;
mod solver;
mod source;
mod summary;
mod values;
pub mod view;

use sema_db::{Chunk, Db};
use sema_hir::{DeclId, Fact, Name, Stmt};

pub use self::finding::{Certainty, Event, Extent, Fault, Finding, Inside, Loss, NotHeap, Reached};
use self::source::Source;
use self::summary::Callees;
pub use self::summary::{Summaries, memoize_lack_of_summary};

#[derive(Debug, Default, PartialEq)]
pub struct Findings {
    pub all: Box<[Finding]>,
    /// What they depend on, beyond the facts that inference has read.
    pub facts: Box<[Fact]>,
    /// Each function, with the tag of a structure whose size it has asked for.
    pub consulted: Box<[(DeclId, Name)]>,
}

/// They mean nothing for a chunk that has an error.
#[salsa::tracked]
pub fn findings(db: &dyn Db, chunk: Chunk) -> Findings {
    if sema_hir::body(db, chunk).stmts.values().all(|it| !matches!(it, Stmt::Block(_))) {
        return Findings::default();
    }
    let source = Source::new(db, chunk, Callees::Deep);
    let (mut all, mut consulted) = (Vec::new(), Vec::new());
    for graph in build::graphs(&source) {
        let values = values::Values::check(&source, &graph);
        reachability::check(&source, &graph, values.path_to_end, &mut all);
        all.extend(values.findings);
        consulted
            .extend(source.surroundings.take_tags().into_iter().map(|tag| (graph.function, tag)));
    }
    finding::drop_repeats(&mut all);
    Findings {
        all: all.into(),
        facts: source.surroundings.into_facts().into(),
        consulted: consulted.into(),
    }
}
