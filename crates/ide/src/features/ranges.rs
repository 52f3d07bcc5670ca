//! Ranges that follow the tree: what folds, and how a selection grows.

use std::sync::Arc;

use sema_db::{Chunk, Db};
use sema_syntax::{Element, SyntaxKind};

use crate::source::Source;
use crate::words::inactive_text;
use crate::{Analysis, ColumnUnit, FileId, Result, Section, TextRange, TextSize};

/// Text of more than one line that an editor can fold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fold {
    /// With its braces or comment marks.
    pub range: TextRange,
    /// What it is.
    pub kind: FoldKind,
}

/// What a [`Fold`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FoldKind {
    /// Code in braces or between `begin` and `end`, or a procedure.
    Block,
    /// A comment.
    Comment,
    /// A branch that the preprocessor leaves out.
    Inactive,
}

impl Analysis {
    /// In order of their starts.
    pub fn folds(&self, file: FileId) -> Result<Vec<Fold>> {
        let mut all = Vec::new();
        for Section { range, items, .. } in self.fold_sections(file, ColumnUnit::Utf8)? {
            all.extend(
                items.iter().map(|&fold| Fold { range: fold.range + range.start(), ..fold }),
            );
        }
        Ok(all)
    }

    /// The [`folds`](Self::folds) in sections, of which an edit replaces few.
    pub fn fold_sections(&self, file: FileId, unit: ColumnUnit) -> Result<Vec<Section<Fold>>> {
        self.ask(file, |source| {
            let chunks = source.file.chunks(source.db);
            let all = source.in_parallel(chunks, |it, chunk| folds(it.db, chunk));
            let mut sections = source.sections(all, unit);
            sections.dedup_by(|later, kept| join_inactive(source, kept, later).is_some());
            sections
        })
    }

    /// The token at `offset` and each construct around it, from the smallest to the whole file.
    pub fn selection_ranges(&self, file: FileId, offset: TextSize) -> Result<Vec<TextRange>> {
        self.ask(file, |source| {
            let (semantics, offset) = source.semantics_near(offset);
            let is_blank = |kind| matches!(kind, SyntaxKind::WHITESPACE | SyntaxKind::NEWLINE);
            let token = semantics.token_at(offset).filter(|token| !is_blank(token.kind()));
            let smallest = token.map_or(TextRange::empty(offset), |token| token.range());
            let nodes = semantics.root().path_to(smallest).into_iter().skip(1).rev();
            let ranges = token.map(|_| smallest).into_iter().chain(nodes.map(|node| node.range()));
            let mut ranges: Vec<_> = ranges.map(|range| range + semantics.start).collect();
            ranges.push(source.file.whole(source.db));
            ranges.dedup();
            ranges
        })
    }
}

/// A long inactive branch lies in several chunks. Two branches have a directive between them.
fn join_inactive(
    source: Source<'_>,
    first: &mut Section<Fold>,
    second: &Section<Fold>,
) -> Option<()> {
    let is_inactive = |fold: &(&Fold, &[Fold])| fold.0.kind == FoldKind::Inactive;
    let (head, before) = first.items.split_last().filter(is_inactive)?;
    let (tail, after) = second.items.split_first().filter(is_inactive)?;
    let shift = second.range.start() - first.range.start();
    let gap = TextRange::new(head.range.end(), tail.range.start() + shift) + first.range.start();
    source.file.text(source.db, gap).trim().is_empty().then_some(())?;
    let joined = Fold { range: head.range.cover(tail.range + shift), ..*head };
    let after = after.iter().map(|&fold| Fold { range: fold.range + shift, ..fold });
    first.items = before.iter().copied().chain([joined]).chain(after).collect();
    first.range = first.range.cover(second.range);
    Some(())
}

/// A query, since it reads only its own chunk and so need not wait for the ledger.
#[salsa::tracked(returns(clone), no_eq)]
fn folds(db: &dyn Db, chunk: Chunk) -> Arc<[Fold]> {
    let (text, tree) = (chunk.text(db), chunk.source_tree_once(db));
    let blocks: &[SyntaxKind] = match chunk.dialect(db).has.nested_procedures {
        true => {
            &[SyntaxKind::PROCEDURE, SyntaxKind::COMPOUND_STATEMENT, SyntaxKind::REPEAT_STATEMENT]
        }
        false => &[SyntaxKind::BLOCK],
    };
    let candidates = tree.root().walk().filter_map(|(_, element)| match element {
        Element::Node(node) if blocks.contains(&node.kind()) => {
            Some((node.range(), FoldKind::Block))
        }
        Element::Node(node)
            if matches!(
                node.kind(),
                SyntaxKind::RECORD_SPECIFIER
                    | SyntaxKind::ENUM_SPECIFIER
                    | SyntaxKind::INITIALIZER_LIST
            ) =>
        {
            Some((
                node.token(SyntaxKind::L_BRACE)?.range().cover_offset(node.range().end()),
                FoldKind::Block,
            ))
        }
        Element::Token(token) if token.kind().is_comment() => {
            Some((token.range(), FoldKind::Comment))
        }
        _ => None,
    });
    let inactive = inactive_text(db, chunk).map(|range| (range, FoldKind::Inactive));
    let tall = candidates.chain(inactive).filter(|&(range, _)| text[range].contains(['\n', '\r']));
    let mut folds: Vec<_> = tall.map(|(range, kind)| Fold { range, kind }).collect();
    folds.sort_by_key(|fold| fold.range.start());
    folds.into()
}
