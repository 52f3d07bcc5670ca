//! What is particular to the fixes of PL/0.

use sema_hir::Usage;
use sema_syntax::SyntaxKind::*;
use sema_syntax::{Node, first_line_end};

use super::Proposal;
use super::layout::separator_before;
use crate::TextRange;
use crate::semantics::Semantics;

/// Declares the unknown name at `used` in the block whose statement it is in.
pub(super) fn declare(semantics: Semantics<'_>, used: TextRange) -> Option<Proposal> {
    let occurrence =
        semantics.occurrences().find(|it| it.range == used && it.usage != Some(Usage::Call))?;
    let (name, source) = (occurrence.name, semantics.source);
    let is_after_constants =
        |part: &Node<'_>| !matches!(part.kind(), PROGRAM_HEADING | CONST_SECTION | ERROR);
    let (home, part) =
        match semantics.root().path_to(used).into_iter().rfind(|it| it.kind() == BLOCK) {
            Some(block) => (semantics, block.children().find(is_after_constants)?),
            None => source.semantics_in(source.file.whole(source.db)).find_map(|chunk| {
                Some((chunk, chunk.root().children().find(is_after_constants)?))
            })?,
        };
    let edit = match part.kind() {
        VAR_SECTION => {
            (TextRange::empty(part.token(SEMICOLON)?.range().start()), format!(", {name}"))
        }
        _ => {
            let starts_file = home.start + part.range().start() == 0.into();
            let separator = if starts_file {
                first_line_end(home.text()).unwrap_or(" ")
            } else {
                separator_before(home.text(), part)
            };
            (TextRange::empty(part.range().start()), format!("var {name};{separator}"))
        }
    };
    Some(Proposal {
        is_safe: false,
        ..Proposal::new(home, format!("Declare `var {name}`"), [edit])
    })
}
