//! What is written about a name: the comment above its declaration, or the text for a built-in.

use sema_db::Chunk;
use sema_hir::DeclId;
use sema_preprocess::Span;
use sema_syntax::{Dialect, SyntaxKind, TextSize, comment_marks, lex};

use super::navigation::first_declaration;
use crate::semantics::{Definition, Semantics};
use crate::source::Source;

pub(super) fn documentation(source: Source<'_>, definition: Definition) -> Option<String> {
    if definition.is_builtin() {
        let known = source
            .dialect()
            .builtins
            .iter()
            .find(|it| it.name() == definition.name(source))
            .map(|it| it.description());
        return Some(known.unwrap_or("Declared by the `builtins` setting.").to_owned());
    }
    let above_declaration = |(semantics, decl): (Semantics<'_>, DeclId)| {
        let whole = semantics.in_code().map.decls[decl].whole;
        above(source, semantics.chunk, semantics.chunk.span(source.db, whole))
    };
    match definition {
        Definition::Macro(id) => {
            let (chunk, span) = source.macro_site(id)?;
            above(source, chunk, span)
        }
        Definition::Local(..) => above_declaration(definition.site(source)?),
        // C describes a function in its header more often than at its body.
        Definition::Global(_) => above_declaration(definition.site(source)?)
            .or_else(|| above_declaration(first_declaration(source, definition)?)),
    }
}

fn above(source: Source<'_>, chunk: Chunk, span: Span) -> Option<String> {
    let (text, dialect) = (source.text_of(chunk, span.inclusion), chunk.dialect(source.db));
    match span.inclusion {
        // A chunk starts where the item before it ends, in the middle of a line.
        0 => before(text, span.range.start(), dialect, chunk.start(source.db) == 0.into()),
        _ => in_header(text, span.range.start()),
    }
}

/// A header is long, so only the lines from the comments on are read.
pub(super) fn in_header(text: &str, offset: TextSize) -> Option<String> {
    let line_start = |offset: usize| text[..offset].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let mut start = line_start(offset.into());
    loop {
        let earlier = text[..start].trim_end();
        let last_line = line_start(earlier.len());
        match earlier.strip_suffix("*/").and_then(|inside| inside.rfind("/*")) {
            Some(opener) => start = line_start(opener),
            None if earlier[last_line..].trim_start().starts_with("//") => start = last_line,
            None => {
                return before(
                    &text[start..],
                    offset - TextSize::new(start as u32),
                    Dialect::C,
                    true,
                );
            }
        }
    }
}

fn before(text: &str, offset: TextSize, dialect: Dialect, starts_line: bool) -> Option<String> {
    let tokens = lex(text, dialect).take_while(|it| it.range.end() <= offset);
    let mut before: Vec<_> = tokens.map(|it| (it.kind, &text[it.range])).collect();
    // Such as `#define`, or the `typedef` before a structure.
    let is_lead_in = |kind: SyntaxKind| {
        kind.is_word() || matches!(kind, SyntaxKind::HASH | SyntaxKind::WHITESPACE)
    };
    while before.pop_if(|it| dialect.has.preprocessor && is_lead_in(it.0)).is_some() {}
    let opens_section =
        |kind| matches!(kind, SyntaxKind::VAR_KW | SyntaxKind::CONST_KW | SyntaxKind::WHITESPACE);
    while before.pop_if(|it| dialect.has.sections && opens_section(it.0)).is_some() {}
    let comments = comments_above(&before, starts_line);
    let text = comments.into_iter().flat_map(lines_of).collect::<Vec<_>>().join("\n");
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// The comments that end `tokens`, back to an empty line, without one that trails other code.
fn comments_above<'t>(tokens: &[(SyntaxKind, &'t str)], starts_line: bool) -> Vec<&'t str> {
    let (mut comments, mut on_own_lines) = (Vec::new(), 0);
    for &(kind, text) in tokens.iter().rev() {
        match kind {
            SyntaxKind::WHITESPACE => continue,
            SyntaxKind::NEWLINE if split_lines(text).count() > 2 => {
                return comments.into_iter().rev().collect();
            }
            SyntaxKind::NEWLINE => on_own_lines = comments.len(),
            kind if kind.is_comment() => comments.push(text),
            _ => return comments.into_iter().take(on_own_lines).rev().collect(),
        }
    }
    let kept = if starts_line { comments.len() } else { on_own_lines };
    comments.into_iter().take(kept).rev().collect()
}

/// Without the comment's marks, and the stars that decorate its margin.
fn lines_of(comment: &str) -> impl Iterator<Item = &str> {
    let (opener, closer) = comment_marks(comment);
    let inner = comment.strip_prefix(opener).unwrap_or(comment).trim_start_matches('/');
    let inner = inner.trim_end_matches(closer).trim_end_matches('*');
    split_lines(inner).map(|line| line.trim().trim_start_matches('*').trim_start())
}

fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split("\r\n").flat_map(|part| part.split(['\n', '\r']))
}
