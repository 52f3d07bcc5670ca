//! A unit that has only those declarations of its headers which it needs. It cannot be edited.

use std::sync::Arc;

use sema_syntax::limits::MAX_ITEMS;

use super::outline::Sketch;
use super::pruning::prune;
use super::{Piece, Unit};
use crate::record::Cut;
use crate::run::{Output, Tables};
use crate::sharing::{Item, Keep, Plan, Wishes};
use crate::{FileSystem, Limit, Options};

impl Unit {
    /// Without pieces if the preprocessor has found anything wrong.
    pub(crate) fn abridged(
        text: &Arc<str>,
        options: &Options,
        files: &mut dyn FileSystem,
        mut tables: Tables,
        wishes: Wishes<'_>,
    ) -> (Unit, Option<(Vec<Piece>, Plan)>) {
        // It ends, since a passage that was misread is deferred no more.
        let (mut unit, mut output, mut outline) = loop {
            let (mut unit, mut output) = Unit::run(text, options, files, tables, false);
            let outline = unit.outline(&mut output, Cut::default(), true);
            if !outline.is_misread {
                break (unit, output, outline);
            }
            tables = unit.tables;
            tables.meanings.clear();
        };
        let items = std::mem::take(&mut outline.items);
        if is_past_limit(&output, &items) || output.end.state.conditionals.depth > 0 {
            return (unit, None);
        }
        output.unoutlined.iter().for_each(|passage| passage.learn(&output.tokens, &items));
        let mut plan = Plan::new(items, &output, &mut unit.tables, wishes);
        let keyword_for = unit.tables.symbols.intern("for");
        let mut all = prune(&mut output, &mut outline.pieces, &mut plan.items, keyword_for);
        let mut passed = 0;
        for piece in &mut outline.pieces {
            let items = &plan.items[passed..piece.counts.items];
            passed = piece.counts.items;
            plan.is_context.push(items.iter().all(|it| it.keep != Keep::Whole));
            list_bodies(piece, items);
        }
        if let Some(shared) = &mut unit.tables.shared {
            all.clear();
            (shared.spare_tokens, shared.last_end) = (all, output.end);
            shared.last_items = plan.items.len();
        }
        let (pieces, records) = unit.assemble(text, output, &outline, Cut::default(), 1);
        unit.replace_records(0..0, records);
        (unit, Some((pieces, plan)))
    }
}

/// The run and the outline have not counted what is deferred.
fn is_past_limit(output: &Output, items: &[Item]) -> bool {
    let deferred: usize = output.deferred.iter().map(|it| it.contents.len() - 1).sum();
    output.has_hit_limit
        || output.tokens.len() + deferred > Limit::Tokens.value()
        || items.len() > MAX_ITEMS
}

/// None unless one is checked, since a piece that is its own interface is parsed only once.
fn list_bodies(piece: &mut Sketch, items: &[Item]) {
    piece.bodies.clear();
    if items.iter().any(|it| it.keep == Keep::Whole && it.body.is_some()) {
        piece.bodies.extend(items.iter().filter_map(|it| it.body.clone()));
    }
}
