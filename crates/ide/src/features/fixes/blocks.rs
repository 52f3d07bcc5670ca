//! The fixes that mend all the declarations of a C-Minus block at once.
//!
//! One at a time they would all edit the top of the block, and so take a round each.

use rustc_hash::{FxHashMap, FxHashSet};
use sema_syntax::Node;
use sema_syntax::ast::{self, AstNode};

use super::Proposal;
use super::declarations::{after_declarations, leading_declarations, split, split_unbroken};
use super::layout::{past_remark, separator_before, with_blanks};
use super::semicolon::has_effect;
use super::surroundings::Surroundings;
use crate::semantics::Definition;
use crate::{TextRange, TextSize};

/// By their offset in the file.
#[derive(Default)]
pub(super) struct Blocks(FxHashMap<TextSize, Plan>);

pub(super) struct Plan {
    /// Where the declarations at the top end.
    pub(super) leading_end: TextSize,
    pub(super) assign_values: Option<Proposal>,
    /// With the starts of the declarations that it moves.
    move_up: Option<(Proposal, FxHashSet<TextSize>)>,
}

impl Blocks {
    pub(super) fn plan(&mut self, around: &Surroundings<'_>, block: Node<'_>) -> &mut Plan {
        self.0.entry(around.semantics.start + block.range().start()).or_insert_with(|| {
            let (last, captors) = (leading_declarations(block).last(), captors(around, block));
            let captures = |declaration: Node<'_>| {
                let names = around.occurrences_in(declaration.range());
                names.iter().any(|name| captors.contains(&name.range))
            };
            let is_free = !leading_declarations(block).any(captures);
            Plan {
                leading_end: last.map_or(block.range().start(), |it| it.range().end()),
                assign_values: assign_values(around, block).filter(|_| is_free),
                move_up: move_up(around, block, captures),
            }
        })
    }
}

impl Plan {
    pub(super) fn take_move_of(&mut self, declaration: Node<'_>) -> Option<Proposal> {
        let taken = self.move_up.take_if(|(_, moved)| moved.contains(&declaration.range().start()));
        taken.map(|(proposal, _)| proposal)
    }
}

/// All at once, since one value may be computed from another.
fn assign_values(around: &Surroundings<'_>, block: Node<'_>) -> Option<Proposal> {
    let text = around.semantics.text();
    let (mut edits, mut assignments) = (Vec::new(), Vec::new());
    for declaration in leading_declarations(block) {
        let parts = split(text, ast::Declaration::cast(declaration)?)?;
        if !parts.assignments.is_empty() {
            let separator = separator_before(text, declaration);
            edits.push((declaration.range(), parts.declarations.join(separator)));
            assignments.extend(parts.assignments);
        }
    }
    if assignments.is_empty() {
        return None;
    }
    edits.push(after_declarations(text, block, block.range().end(), &assignments)?);
    Some(Proposal::new(around.semantics, "Assign the values after the declarations", edits))
}

fn move_up(
    around: &Surroundings<'_>,
    block: Node<'_>,
    captures: impl Fn(Node<'_>) -> bool,
) -> Option<(Proposal, FxHashSet<TextSize>)> {
    let (semantics, text) = (around.semantics, around.semantics.text());
    let mut rest = block.children().skip(leading_declarations(block).count());
    let first_statement = rest.next()?;
    let (mut edits, mut declarations, mut moved) =
        (Vec::<(TextRange, _)>::new(), Vec::new(), FxHashSet::default());
    for node in rest {
        let Some(mut parts) = split_unbroken(semantics, node).filter(|_| !captures(node)) else {
            continue;
        };
        let mut left = node.range();
        if parts.assignments.is_empty() {
            let remark = TextRange::new(left.end(), past_remark(text, left.end()));
            parts.declarations.last_mut()?.push_str(&text[remark]);
            left = with_blanks(text, left.cover(remark));
            // The declaration before it may have taken those blanks, and left it the whole line.
            if let Some((earlier, _)) =
                edits.pop_if(|(it, new)| it.end() >= left.start() && String::is_empty(new))
            {
                left = with_blanks(text, TextRange::new(earlier.start(), remark.end()));
            }
        }
        edits.push((left, parts.assignments.join(separator_before(text, node))));
        declarations.extend(parts.declarations);
        moved.insert(node.range().start());
    }
    edits.push(after_declarations(text, block, first_statement.range().start(), &declarations)?);
    let title = match moved.len() {
        1 => "Move the declaration to the top of its block",
        _ => "Move the declarations to the top of their block",
    };
    // The `x;` that makes them late may be a declaration that has lost its type.
    let is_safe = has_effect(first_statement);
    Some((Proposal { is_safe, ..Proposal::new(semantics, title, edits) }, moved))
}

/// The names that `block` declares after it has used an outer one of the same spelling.
fn captors(around: &Surroundings<'_>, block: Node<'_>) -> FxHashSet<TextRange> {
    let is_outer = |definition| match definition {
        Definition::Local(_, decl) => {
            !block.range().contains_range(around.semantics.map.decls[decl].name)
        }
        Definition::Global(_) | Definition::Macro(_) => true,
    };
    let (mut used, mut captors) = (FxHashSet::default(), FxHashSet::default());
    for occurrence in around.occurrences_in(block.range()) {
        if occurrence.definition.is_some_and(is_outer) {
            used.insert(occurrence.name);
        } else if occurrence.usage.is_none() && used.contains(occurrence.name) {
            captors.insert(occurrence.range);
        }
    }
    captors
}
