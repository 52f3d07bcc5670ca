//! Fixes for mistakes that only C can make.

use sema_syntax::SyntaxKind::{ARROW, DIRECTIVE, DOT};
use sema_syntax::first_line_end;

use super::Proposal;
use super::surroundings::Surroundings;
use crate::semantics::Semantics;
use crate::source::Source;
use crate::{TextRange, TextSize};
use sema_diagnostics::Draft;
use sema_diagnostics::wording::header_of;

/// Swaps the `.` or `->` after the operand at `at`, if the other one fits it.
pub(super) fn swap_access(around: &Surroundings<'_>, at: TextRange) -> Option<Proposal> {
    let mut tokens = around.after(at.end()).iter().map(|placed| placed.token);
    let (operator, ty) = (tokens.find(|it| matches!(it.kind(), DOT | ARROW))?, around.type_of(at)?);
    let right = match operator.kind() {
        ARROW => ty.is_record().then_some(".")?,
        _ => ty.pointee()?.is_record().then_some("->")?,
    };
    let edit = (operator.range(), right.to_owned());
    Some(Proposal::new(around.semantics, format!("Write `{right}`"), [edit]))
}

/// The standard header that `draft` asks for.
pub(super) fn wanted_header(
    semantics: Semantics<'_>,
    draft: &Draft,
    at: TextRange,
) -> Option<&'static str> {
    header_of(&semantics.text()[at]).filter(|header| {
        let named = format!("<{header}>");
        draft.message.contains(&named) || draft.help.as_ref().is_some_and(|it| it.contains(&named))
    })
}

/// Includes `header` above its use `at`.
pub(super) fn include(semantics: Semantics<'_>, header: &str, at: TextRange) -> Proposal {
    let (source, header) = (semantics.source, format!("<{header}>"));
    let mut first_chunks = source.file.chunks(source.db).iter().take(4);
    let newline = first_chunks.find_map(|it| first_line_end(it.text(source.db))).unwrap_or("\n");
    let (offset, text) = match end_of_preamble(semantics, at.start() + semantics.start) {
        Some(end) => (end, format!("{newline}#include {header}")),
        None => (0.into(), format!("#include {header}{newline}")),
    };
    Proposal {
        is_safe: !may_be_included(source, &header),
        is_global: true,
        ..Proposal::in_file(format!("Include `{header}`"), vec![(TextRange::empty(offset), text)])
    }
}

/// Whether the program names `header` already, or includes more when it is built with other macros.
fn may_be_included(source: Source<'_>, header: &str) -> bool {
    let db = source.db;
    let mut headers = source.file.unit(db).into_iter().flat_map(|unit| unit.headers());
    headers.any(|it| !it.is_system && it.text.contains(header))
        || source.file.chunks(db).iter().any(|chunk| {
            let mut stretches = chunk.origins(db).into_iter().flat_map(|it| &it.stretches);
            stretches.any(|stretch| {
                let sign = if stretch.kind == DIRECTIVE { header } else { "include" };
                chunk.text(db)[stretch.range].contains(sign)
            })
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
