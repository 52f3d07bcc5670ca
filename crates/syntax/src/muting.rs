//! One mistake, one error: each phase keeps quiet about text that an earlier one found damaged.

use crate::braces::follows_from_imbalance;
use crate::lexer::{Lexed, Lexeme};
use crate::{Slip, SyntaxError, SyntaxErrorKind, TextRange, TextSize};

/// Sorted ranges that do not overlap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Muted(Vec<TextRange>);

impl Muted {
    pub(crate) fn all(text: &str) -> Muted {
        Muted(vec![TextRange::up_to(TextSize::of(text))])
    }

    pub fn contains(&self, offset: TextSize) -> bool {
        let after = self.0.partition_point(|range| range.start() <= offset);
        after > 0 && offset <= self.0[after - 1].end()
    }

    fn extend(&mut self, ranges: impl IntoIterator<Item = TextRange>) {
        self.0.extend(ranges);
        self.0.sort_by_key(|range| range.start());
        self.0.dedup_by(|next, kept| {
            let overlaps = next.start() <= kept.end();
            if overlaps {
                *kept = kept.cover(*next);
            }
            overlaps
        });
    }
}

/// Merges the errors of successive phases, without those that an earlier one explains.
pub(crate) fn first_causes(
    lexed: &Lexed<'_>,
    phases: [Vec<SyntaxError>; 3],
) -> (Vec<SyntaxError>, Muted) {
    let (mut kept, mut muted) = (Vec::new(), Muted::default());
    if let Some(&fatal) = phases.iter().flatten().find(|error| error.kind.mutes_chunk()) {
        return (vec![fatal], Muted::all(lexed.text));
    }
    let reports = |kind| phases.iter().flatten().any(|error| error.kind == kind);
    let is_cut_short = reports(SyntaxErrorKind::UnclosedComment);
    let has_lost_brace = phases[0].iter().any(|error| {
        error.kind == SyntaxErrorKind::Slip(Slip::UnclosedQuote)
            && lexed.text[error.range].contains(['{', '}'])
    });
    let is_unbalanced =
        reports(SyntaxErrorKind::UnclosedBrace) || reports(SyntaxErrorKind::UnmatchedBrace);
    let last_token_end = lexed.tokens.last().map(|token| token.range.end());

    for mut errors in phases {
        errors.retain(|error| {
            let is_at_end = Some(error.range) == last_token_end.map(TextRange::empty);
            let is_brace = matches!(
                error.kind,
                SyntaxErrorKind::UnclosedBrace | SyntaxErrorKind::UnmatchedBrace
            );
            let follows = has_lost_brace && is_brace
                || is_unbalanced && follows_from_imbalance(error.kind)
                || is_cut_short && (is_at_end || error.kind == SyntaxErrorKind::UnclosedBrace);
            !follows && !muted.contains(error.range.start())
        });
        errors.sort_by_key(|error| error.range.start());
        let mut damaged: Vec<TextRange> = Vec::new();
        for error in errors {
            let is_repeat = damaged.last().is_some_and(|last| last.contains(error.range.start()));
            if error.kind.mutes_statement() && !is_repeat {
                damaged.push(statement_around(&lexed.tokens, error));
            }
            // Each lookalike is worth naming, since they cannot be seen.
            if !is_repeat || error.kind == SyntaxErrorKind::Lookalike {
                kept.push(error);
            }
        }
        muted.extend(damaged);
    }
    kept.sort_by_key(|error| error.range.start());
    (kept, muted)
}

/// The tokens around the error that share its line and its statement.
fn statement_around(tokens: &[Lexeme], SyntaxError { kind, range }: SyntaxError) -> TextRange {
    // Such a statement has parsed, so its end is known even on another line.
    let spans_lines = kind == SyntaxErrorKind::Slip(Slip::ForeignInputOutput);
    let ends_before = |token: &Lexeme| match range.is_empty() {
        true => token.range.end() < range.start(),
        false => token.range.end() <= range.start(),
    };
    let at = tokens.partition_point(ends_before).min(tokens.len().saturating_sub(1));
    let joins_previous = |index: &usize| {
        *index > 0
            && (!tokens[*index].starts_line || spans_lines && *index > at)
            && !tokens[*index - 1].kind.is_boundary()
    };
    let before = (0..=at).rev().take_while(joins_previous).count();
    let after = (at + 1..tokens.len()).take_while(joins_previous).count();
    let ends = [at - before, at + after].into_iter().filter_map(|index| tokens.get(index));
    ends.fold(range, |statement, token| statement.cover(token.range))
}
