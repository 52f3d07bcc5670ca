//! Ranges that follow the tree: what folds, and how a selection grows.

use sema_db::Chunk;
use sema_syntax::{Element, SyntaxKind};

use crate::source::Source;
use crate::{Analysis, FileId, Result, TextRange, TextSize};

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
        self.ask(file, |source| {
            let mut all = source.in_parallel(source.file.chunks(source.db), folds).concat();
            all.dedup_by(|later, kept| join_inactive(source, kept, *later));
            all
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
fn join_inactive(source: Source<'_>, first: &mut Fold, second: Fold) -> bool {
    let gap = || TextRange::new(first.range.end(), second.range.start());
    let is_one_branch = [first.kind, second.kind] == [FoldKind::Inactive; 2]
        && source.file.text(source.db, gap()).trim().is_empty();
    if is_one_branch {
        first.range = first.range.cover(second.range);
    }
    is_one_branch
}

fn folds(source: Source<'_>, chunk: Chunk) -> Vec<Fold> {
    let (text, start, tree) =
        (chunk.text(source.db), chunk.start(source.db), chunk.source_tree_once(source.db));
    let blocks: &[SyntaxKind] = match chunk.dialect(source.db).has.nested_procedures {
        true => &[SyntaxKind::PROCEDURE, SyntaxKind::COMPOUND_STATEMENT],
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
    let inactive = source.inactive_text(chunk).map(|range| (range, FoldKind::Inactive));
    let tall = candidates.chain(inactive).filter(|&(range, _)| text[range].contains(['\n', '\r']));
    let mut folds: Vec<_> = tall.map(|(range, kind)| Fold { range: range + start, kind }).collect();
    folds.sort_by_key(|fold| fold.range.start());
    folds
}
