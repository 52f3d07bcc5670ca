//! Declarations where C-Minus wants them: one name each, without a value, before all that uses them.

use sema_hir::{Expr, ItemId, Origin, Space, Type, Usage};
use sema_syntax::SyntaxKind::*;
use sema_syntax::ast::{self, AstNode, Expression};
use sema_syntax::{Element, Node};

use super::blocks::Blocks;
use super::layout::{past_remark, separator_before, separator_inside};
use super::surroundings::Surroundings;
use super::{Proposal, is_broken};
use crate::features::vocabulary::Vocabulary;
use crate::semantics::{Definition, Semantics, site_of};
use crate::{TextRange, TextSize};

/// Declares the unknown name at `used` at the top of its function.
pub(super) fn declare(semantics: Semantics<'_>, used: TextRange) -> Option<Proposal> {
    let (body, text) = (semantics.body, semantics.text());
    let (_, reference) =
        body.references.iter().find(|(_, it)| semantics.map.exprs[it.expr] == used)?;
    let name = &body.names[reference.name];
    if reference.usage == Usage::Call
        || body.spaces[reference.name] != Space::Ordinary
        || !semantics.source.dialect().names.allows(name)
    {
        return None;
    }
    let types = &sema_hir::infer(semantics.source.db, semantics.chunk).types;
    let ty = body.exprs.values().find_map(|expr| match *expr {
        Expr::Index { array, .. } if array == reference.expr => Some(("int", "[10]")),
        Expr::Call { callee, arguments } => {
            let position = body.list(arguments).position(|it| it == reference.expr)?;
            let (callee, function) =
                semantics.meant_by(body.as_reference(callee)?)?.site(semantics.source)?;
            let wanted = sema_hir::infer(semantics.source.db, callee.chunk).declared
                [callee.body.parameters(function).nth(position)?];
            let base = if wanted.base() == Type::FLOAT { "float" } else { "int" };
            Some((base, if wanted.is_array() { "[10]" } else { "" }))
        }
        Expr::Assign { target, value, .. }
            if target == reference.expr && types[value] == Type::FLOAT =>
        {
            Some(("float", ""))
        }
        _ => None,
    });
    let (base, suffix) = ty.unwrap_or(("int", ""));
    let declaration = format!("{base} {name}{suffix};");
    let block = semantics.root().path_to(used).into_iter().find(|node| node.kind() == BLOCK)?;
    let edit = after_declarations(text, block, used.start(), std::slice::from_ref(&declaration))?;
    let title = format!("Declare `{}`", declaration.trim_end_matches(';'));
    Some(Proposal { is_safe: false, ..Proposal::new(semantics, title, [edit]) })
}

/// Mends the declaration around `within`, whether it is late, a list, or has values.
///
/// Where one fix mends a whole block, it is given for the first declaration that asks.
pub(super) fn normalize(
    around: &Surroundings<'_>,
    blocks: &mut Blocks,
    within: TextRange,
) -> Option<Proposal> {
    let (semantics, text) = (around.semantics, around.semantics.text());
    let mut ancestors = around.ancestors(within).skip_while(|node| node.kind() != DECLARATION);
    let (node, parent) = (ancestors.next()?, ancestors.next()?);
    if !matches!(parent.kind(), BLOCK | ROOT) {
        return None;
    }
    let parts = split_unbroken(semantics, node)?;
    let plan = (parent.kind() == BLOCK).then(|| blocks.plan(around, parent));
    match plan {
        Some(plan) if node.range().start() >= plan.leading_end => plan.take_move_of(node),
        _ if parts.assignments.is_empty() && parts.declarations.len() > 1 => {
            let edit = (node.range(), parts.declarations.join(separator_before(text, node)));
            Some(Proposal::new(semantics, "Declare one name at a time", [edit]))
        }
        Some(plan) => plan.assign_values.take(),
        None => assign_at_entry(semantics, node, &parts),
    }
}

/// Gives globals their values where the program starts. A guess, since that code can run again.
fn assign_at_entry(semantics: Semantics<'_>, node: Node<'_>, parts: &Parts) -> Option<Proposal> {
    let source = semantics.source;
    let name = Vocabulary::of(source).entry_point?;
    let (entry, decl) = site_of(source, sema_hir::index(source.db, source.file).definition(name)?)?;
    if parts.assignments.is_empty() || entry.start <= semantics.start {
        return None;
    }
    let around = entry.root().path_to(entry.map.decls[decl].name);
    let block = around.iter().find_map(|it| it.children().find(|it| it.kind() == BLOCK))?;
    let top =
        leading_declarations(block).last().map_or(block.range().start(), |it| it.range().end());
    let names: Vec<_> =
        semantics.occurrences().filter(|it| node.range().contains_range(it.range)).collect();
    // A local of the same name would take the value, and an initializer would miss it.
    if entry
        .occurrences()
        .any(|it| it.range.end() <= top && names.iter().any(|own| own.name == it.name))
    {
        return None;
    }
    // A value may be computed from globals above, whose own values have been moved already.
    let is_computed = names.iter().any(|it| it.usage.is_some());
    let sets_earlier_global = |statement: &Node<'_>| {
        entry.occurrences().any(|it| {
            it.range.start() == statement.range().start()
                && it.usage == Some(Usage::Write)
                && matches!(it.definition, Some(Definition::Global(Origin::Item(item)))
                    if item.chunk.start(source.db) < semantics.start)
        })
    };
    let statements = block.children().skip_while(|it| it.kind() == DECLARATION);
    let (at, inserted) =
        match statements.take_while(|it| is_computed && sets_earlier_global(it)).last() {
            Some(last) => insert_after(
                entry.text(),
                last.range().end(),
                separator_before(entry.text(), last),
                &parts.assignments,
            ),
            None => after_declarations(entry.text(), block, top, &parts.assignments)?,
        };
    let declarations = parts.declarations.join(separator_before(semantics.text(), node));
    let edits = vec![(node.range() + semantics.start, declarations), (at + entry.start, inserted)];
    let title = format!("Assign at the top of `{name}`");
    Some(Proposal { is_safe: false, ..Proposal::in_file(title, edits) })
}

/// Moves a global, with the comment above it, before the function that uses it too early.
pub(super) fn move_item_up(semantics: Semantics<'_>, item: ItemId) -> Option<Proposal> {
    let (source, moved) = (semantics.source, semantics.source.semantics(item.chunk));
    let needs_later_name = moved.occurrences().any(|it| {
        matches!(it.definition, Some(Definition::Global(Origin::Item(used)))
            if used.chunk != item.chunk && used.chunk.start(source.db) >= semantics.start)
    });
    if needs_later_name || is_broken(moved, TextRange::up_to(TextSize::of(moved.text()))) {
        return None;
    }
    // A chunk starts with the rest of the line on which the item before it ends.
    let line_start = |chunk: Semantics<'_>| match chunk.start == 0.into() {
        true => {
            TextSize::of(chunk.text()) - TextSize::of(chunk.text().trim_start_matches('\u{FEFF}'))
        }
        false => chunk.start + past_remark(chunk.text(), 0.into()),
    };
    let end = moved.start + TextSize::of(moved.text());
    let taken = TextRange::new(line_start(moved), line_start(source.semantics_at(end).0).max(end));
    let (text, destination) = (source.file.text(source.db, taken), line_start(semantics));
    let (blanks, item_text) = text.split_at(text.len() - text.trim_start().len());
    let inserted =
        if semantics.start == 0.into() { [item_text, blanks].concat() } else { text.clone() };
    Some(Proposal::in_file(
        format!("Move `{}` above this function", item.item(source.db).name),
        vec![(TextRange::empty(destination), inserted), (taken, String::new())],
    ))
}

#[derive(Default)]
pub(super) struct Parts {
    pub(super) declarations: Vec<String>,
    pub(super) assignments: Vec<String>,
}

impl Parts {
    pub(super) fn all(self) -> Vec<String> {
        [self.declarations, self.assignments].concat()
    }
}

pub(super) fn split_unbroken(semantics: Semantics<'_>, node: Node<'_>) -> Option<Parts> {
    let declaration = ast::Declaration::cast(node).filter(|_| !is_broken(semantics, node.range()));
    split(semantics.text(), declaration?)
}

/// None if the declaration is unfinished, or writing it anew would lose something.
pub(super) fn split(text: &str, declaration: ast::Declaration<'_>) -> Option<Parts> {
    declaration.syntax().token(SEMICOLON)?;
    let is_lost = |element| match element {
        Element::Node(node) => {
            matches!(node.kind(), ERROR | MISSING_EXPRESSION | DESIGNATED_INITIALIZER)
        }
        Element::Token(token) => token.kind().is_comment(),
    };
    if declaration.syntax().walk().any(|(_, element)| is_lost(element)) {
        return None;
    }
    let spell = |node: Node<'_>| &text[node.range()];
    let (specifiers, mut parts) = (spell(declaration.specifiers()?.syntax()), Parts::default());
    // `static int n = 0;` assigns only once, and `struct { ... } a, b;` declares one type.
    let is_plain = matches!(specifiers, "int" | "float");
    for item in declaration.declarators() {
        let declarator = item.declarator()?;
        let is_computed = |layer| {
            matches!(layer, ast::Declarator::Array(array)
            if !matches!(array.length(), None | Some(Expression::Literal(_))))
        };
        if !is_plain || declarator.layers().any(is_computed) {
            return None;
        }
        let (name, mut written) =
            (spell(declarator.name()?.syntax()), spell(declarator.syntax()).to_owned());
        match (item.initializer(), declarator) {
            (None, _) => {}
            (Some(Expression::List(list)), ast::Declarator::Array(array)) => {
                let values: Vec<&str> = list.elements().map(|it| spell(it.syntax())).collect();
                // C would fill the rest with zeros.
                if array.length().is_some_and(|it| spell(it.syntax()).parse() != Ok(values.len())) {
                    return None;
                }
                written = format!("{name}[{}]", values.len());
                let assign = |(index, value)| format!("{name}[{index}] = {value};");
                parts.assignments.extend(values.iter().enumerate().map(assign));
            }
            (Some(Expression::List(_)), _) | (_, ast::Declarator::Array(_)) => return None,
            (Some(value), _) => {
                parts.assignments.push(format!("{name} = {};", spell(value.syntax())))
            }
        }
        parts.declarations.push(format!("{specifiers} {written};"));
    }
    Some(parts)
}

pub(super) fn leading_declarations(block: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    block.children().take_while(|child| child.kind() == DECLARATION)
}

/// Inserts `lines` after those leading declarations of `block` that end by `limit`.
pub(super) fn after_declarations(
    text: &str,
    block: Node<'_>,
    limit: TextSize,
    lines: &[String],
) -> Option<(TextRange, String)> {
    let last = leading_declarations(block).take_while(|it| it.range().end() <= limit).last();
    let end = last.map(Node::range).or_else(|| Some(block.token(L_BRACE)?.range()))?.end();
    let separator = match last.or_else(|| block.children().next()) {
        Some(neighbour) => separator_before(text, neighbour).to_owned(),
        None => separator_inside(text, block),
    };
    Some(insert_after(text, end, &separator, lines))
}

fn insert_after(
    text: &str,
    end: TextSize,
    separator: &str,
    lines: &[String],
) -> (TextRange, String) {
    let inserted = lines.iter().map(|line| format!("{separator}{line}")).collect();
    (TextRange::empty(past_remark(text, end)), inserted)
}
