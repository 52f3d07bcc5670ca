//! Folding and selection ranges.

use lsp_types as lsp;
use sema_ide::{ColumnUnit, FileRange, Fold, FoldKind, Result, TextRange};

use crate::positions;
use crate::snapshot::Snapshot;
use crate::template::Template;

/// A selection nests as JSON, which clients parse by recursion.
const MOST_SELECTIONS: usize = 64;

pub(super) fn folds(snapshot: &Snapshot, params: lsp::FoldingRangeParams) -> Result<String> {
    let (analysis, file) = (&snapshot.analysis, snapshot.file(&params.text_document.uri)?);
    let sections = analysis.fold_sections(file, snapshot.client.unit)?;
    let cache = &snapshot.document(file)?.caches.folds;
    Ok(Template::fill(&cache.update(analysis, file, sections, folding_ranges)?))
}

fn folding_ranges(folds: &[Fold], text: &str) -> Template {
    let ranges = positions::of_ranges(text, ColumnUnit::Utf8, folds.iter().map(|fold| fold.range));
    let mut json = Template::default();
    for (fold, [start, end]) in folds.iter().zip(ranges) {
        // The line of a `}` stays in sight, since an `else` may follow it.
        let end_line = end.line.saturating_sub(u32::from(fold.kind == FoldKind::Block));
        if start.line < end_line {
            json.raw(r#"{"startLine":"#).line(start.line).raw(r#","endLine":"#).line(end_line);
            json.raw(if fold.kind == FoldKind::Comment { r#","kind":"comment"},"# } else { "}," });
        }
    }
    json.finish()
}

pub(super) fn selections(
    snapshot: &Snapshot,
    params: lsp::SelectionRangeParams,
) -> Result<Option<Vec<lsp::SelectionRange>>> {
    let file = snapshot.file(&params.text_document.uri)?;
    let selection = |position| {
        let offset = snapshot.offset(file, position)?;
        let mut ranges = snapshot.analysis.selection_ranges(file, offset)?;
        if ranges.is_empty() {
            // Every position must get a range that holds it.
            ranges.push(TextRange::empty(offset));
        }
        let mut outer = None;
        for range in ranges.into_iter().take(MOST_SELECTIONS).rev() {
            let range = snapshot.range(FileRange { file, range })?;
            outer = Some(lsp::SelectionRange { range, parent: outer.map(Box::new) });
        }
        Ok(outer.unwrap_or_default())
    };
    params.positions.into_iter().map(selection).collect::<Result<_>>().map(Some)
}
