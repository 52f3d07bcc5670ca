//! The expanded text of a unit, as `cc -E` prints it.

use std::fmt::Write;

use sema_syntax::SyntaxKind::*;
use sema_syntax::c::{CLexer, Mode};
use sema_syntax::{TextRange, TextSize, count_lines};

use crate::run::{Run, Tables};
use crate::token::{AFTER_SPACE, STARTS_LINE, Symbols, Token};
use crate::{FileSystem, Options};

#[derive(Default)]
pub struct Listing {
    /// Empty if a limit is exceeded.
    pub text: String,
    /// There is no error or warning.
    pub is_clean: bool,
}

pub fn listing(
    text: &str,
    options: &Options,
    files: &mut dyn FileSystem,
    has_line_markers: bool,
) -> Listing {
    let mut tables = Tables::new(options);
    let output = Run::of_unit(&text.into(), options, &mut tables, files).finish();
    if output.has_hit_limit {
        return Listing::default();
    }

    let mut listing = String::with_capacity(4 * output.tokens.len());
    let mut pragmas = output.origins.pragmas.iter().peekable();
    // For each file, how far its lines are counted.
    let mut counted = vec![(TextSize::new(0), 1); output.origins.inclusions.len() + 1];
    let mut expected_line = None;
    let mut previous: Option<Token> = None;
    for index in output.first_listed_token..=output.tokens.len() {
        while let Some(pragma) = pragmas.next_if(|it| it.next_token as usize <= index) {
            listing.extend(previous.take().map(|_| '\n'));
            _ = writeln!(listing, "#pragma {}", pragma.text);
            expected_line = None;
        }
        let Some(&token) = output.tokens.get(index) else { break };
        let spelling = tables.symbols.text(token.symbol);
        match previous {
            Some(before) if !token.has(STARTS_LINE) => {
                let touches = before.range().end() == token.range().start()
                    && before.expansion == 0
                    && token.expansion == 0;
                if token.has(AFTER_SPACE)
                    || !touches && would_join(before, token, &tables.symbols, options.mode)
                {
                    listing.push(' ');
                }
            }
            _ => {
                listing.extend(previous.map(|_| '\n'));
                if has_line_markers {
                    let header = output.origins.inclusion(token.span).map(|it| &it.header);
                    let (path, source) =
                        header.map_or((&options.path, text), |it| (&it.path, &it.text));
                    let (offset, line) = &mut counted[token.span.inclusion as usize];
                    let start = token.range().start().max(*offset);
                    (*line, *offset) =
                        (*line + count_lines(&source[TextRange::new(*offset, start)]), start);
                    if expected_line.replace((token.span.inclusion, *line + 1))
                        != Some((token.span.inclusion, *line))
                    {
                        _ = writeln!(listing, "# {line} {:?}", path.to_string_lossy());
                    }
                }
                // In column zero, a `#` that a macro gave would read as a directive.
                listing.extend(std::iter::repeat_n(
                    ' ',
                    usize::from(token.indent).max((token.kind == HASH).into()),
                ));
            }
        }
        listing += spelling;
        previous = Some(token);
    }
    listing.extend(previous.map(|_| '\n'));
    let is_clean = output.origins.errors.is_empty() && output.end.state.conditionals.depth == 0;
    Listing { text: listing, is_clean }
}

/// Whether the two would be read as other tokens without a blank between them.
fn would_join(left: Token, right: Token, symbols: &Symbols, mode: Mode) -> bool {
    let is_inert = |token: Token| {
        token.kind.bracket_balance() != 0 && symbols.text(token.symbol).len() == 1
            || matches!(token.kind, COMMA | SEMICOLON)
    };
    if is_inert(left) || is_inert(right) {
        return false;
    }
    let first = symbols.text(left.symbol);
    let joined = [first.as_str(), symbols.text(right.symbol)].concat();
    let relexed = CLexer::new(&joined, 0.into(), mode).next();
    (left.kind, right.kind) == (DOT, DOT)
        || relexed.is_some_and(|(_, range)| usize::from(range.len()) != first.len())
}
