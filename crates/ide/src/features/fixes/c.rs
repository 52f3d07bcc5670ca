//! Fixes for mistakes that only C can make.

use sema_hir::Expr;
use sema_syntax::SyntaxKind::{ARROW, DIRECTIVE, DOT};
use sema_syntax::first_line_end;

use super::Proposal;
use crate::diagnostics::{Draft, header_of};
use crate::semantics::Semantics;
use crate::{TextRange, TextSize};

/// Swaps the `.` or `->` after the operand at `at`, if the other one fits it.
pub(super) fn swap_access(semantics: Semantics<'_>, at: TextRange) -> Option<Proposal> {
    let types = &sema_hir::infer(semantics.source.db, semantics.chunk).types;
    let right = semantics.body.exprs.values().find_map(|&expr| match expr {
        Expr::Member { record, is_arrow, .. } if semantics.map.exprs[record] == at => {
            match is_arrow {
                true => types[record].is_record().then_some("."),
                false => types[record].pointee()?.is_record().then_some("->"),
            }
        }
        _ => None,
    })?;
    let operator = semantics
        .tokens()
        .find(|it| it.range().start() >= at.end() && matches!(it.kind(), DOT | ARROW))?;
    Some(Proposal::new(
        semantics,
        format!("Write `{right}`"),
        [(operator.range(), right.to_owned())],
    ))
}

/// Includes the standard header that `draft` asks for.
pub(super) fn include(semantics: Semantics<'_>, draft: &Draft, at: TextRange) -> Option<Proposal> {
    let header = format!("<{}>", header_of(&semantics.text()[at])?);
    if !draft.message.contains(&header)
        && !draft.help.as_ref().is_some_and(|it| it.contains(&header))
    {
        return None;
    }
    let source = semantics.source;
    let mut first_chunks = source.file.chunks(source.db).iter().take(4);
    let newline = first_chunks.find_map(|it| first_line_end(it.text(source.db))).unwrap_or("\n");
    let (offset, text) = match end_of_preamble(semantics, at.start() + semantics.start) {
        Some(end) => (end, format!("{newline}#include {header}")),
        None => (0.into(), format!("#include {header}{newline}")),
    };
    Some(Proposal {
        title: format!("Include `{header}`"),
        edits: vec![(TextRange::empty(offset), text)],
        is_safe: true,
    })
}

/// The end of the last unconditional `#include`, or definition such as `_GNU_SOURCE`, before `limit`.
fn end_of_preamble(semantics: Semantics<'_>, limit: TextSize) -> Option<TextSize> {
    let (db, mut depth, mut end) = (semantics.source.db, 0, None);
    for (chunk, _) in semantics.source.file.chunks_in(db, TextRange::up_to(limit)) {
        let stretches = chunk.origins(db).into_iter().flat_map(|it| &it.stretches);
        for stretch in stretches.filter(|it| it.kind == DIRECTIVE) {
            let line = chunk.text(db)[stretch.range].trim_end_matches(['\n', '\r']);
            let directive = line.trim_start_matches(['#', ' ', '\t']);
            depth +=
                i32::from(directive.starts_with("if")) - i32::from(directive.starts_with("endif"));
            let line_end = chunk.start(db) + stretch.range.start() + TextSize::of(line);
            if depth == 0
                && line_end < limit
                && (directive.starts_with("include") || directive.starts_with("define _"))
            {
                end = Some(line_end);
            }
        }
    }
    end
}
