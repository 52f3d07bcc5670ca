//! What the name, number or operator under the pointer is.

use sema_hir::cells::{self, Frames};
use sema_hir::{DeclKind, Expr, ExprId, IntKind, Origin, ScopeKind, Type, constant};
use sema_target::Builtin;

use super::documentation::documentation;
use crate::semantics::{Definition, Semantics, name_written_at};
use crate::source::Source;
use crate::{Analysis, FileId, FileRange, Result, TextRange, TextSize};

/// A description of a name or an expression. Every part is plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// What is described.
    pub location: FileRange,
    /// The declaration of a name, or the type of an expression, as source code.
    pub code: String,
    /// Short remarks: the scope of a name, its size, the value of a constant, a conversion.
    pub notes: Vec<String>,
    /// The comment above the declaration, or the description of a built-in.
    pub documentation: Option<String>,
}

impl Analysis {
    /// Describes the name at `offset`, or the expression whose literal or operator is there.
    pub fn hover(&self, file: FileId, offset: TextSize) -> Result<Option<Hover>> {
        self.ask(file, |source| {
            let (semantics, within) = source.semantics_near(offset);
            let Some((definition, location)) =
                name_written_at(source, source.at(TextRange::empty(offset)))
            else {
                return of_expression(semantics, within);
            };
            let range = location.range - semantics.start;
            let Some(definition) = definition else { return of_builtin(semantics, range) };
            let (mut code, mut notes) =
                (definition.declaration(source), vec![scope(source, definition)]);
            notes.extend(measures(semantics, definition));
            if let Definition::Macro(_) = definition {
                if let Some(expansion) = expansion(semantics, range) {
                    let text = semantics.chunk.code(source.db)[expansion].trim();
                    let shown = &text[..text.floor_char_boundary(LONGEST_EXPANSION)];
                    let cut = if shown.len() < text.len() { " ..." } else { "" };
                    code += &format!("\n// expands to\n{shown}{cut}");
                    notes.extend(
                        expression_filling(semantics, expansion)
                            .and_then(|it| value(semantics, it)),
                    );
                }
            } else {
                let mut uses = semantics.body.references.values().map(|it| it.expr);
                let used = uses.find(|&expr| semantics.map.exprs[expr] == range);
                notes.extend(place_in_frame(semantics, definition, used));
                notes.extend(
                    used.and_then(|expr| conversion(semantics, whole_use(semantics, expr))),
                );
            }
            Some(Hover { location, code, notes, documentation: documentation(source, definition) })
        })
    }
}

const LONGEST_EXPANSION: usize = 2000;

/// The code that the outermost call of a macro gives, if its name is at `name`.
fn expansion(semantics: Semantics<'_>, name: TextRange) -> Option<TextRange> {
    let (db, chunk) = (semantics.source.db, semantics.chunk);
    let mut calls = chunk.origins(db)?.calls.iter();
    let call = calls.find(|it| it.span.inclusion == 0 && it.span.range.start() == name.start())?;
    semantics.source.expansion_of(chunk, call)
}

/// The expression that is all of `code` but for parentheses.
fn expression_filling(semantics: Semantics<'_>, code: TextRange) -> Option<ExprId> {
    let (ranges, text) =
        (&semantics.in_code().map.exprs, semantics.chunk.code(semantics.source.db));
    let bare = |range: TextRange| text[range].trim_matches(['(', ')', ' ']).len();
    let mut all = semantics.body.exprs.iter().map(|(expr, _)| expr);
    all.rfind(|&expr| code.contains_range(ranges[expr]) && bare(ranges[expr]) == bare(code))
}

/// For the name of a member, the access that it ends.
fn whole_use(semantics: Semantics<'_>, name: ExprId) -> ExprId {
    let access = semantics
        .body
        .exprs
        .iter()
        .find(|(_, it)| matches!(it, Expr::Member { member, .. } if *member == name));
    access.map_or(name, |(expr, _)| expr)
}

/// The value of a constant, and in C the offset and size of anything.
fn measures(semantics: Semantics<'_>, definition: Definition) -> Vec<String> {
    let source = semantics.source;
    let Some((home, decl)) =
        definition.site(source).filter(|_| source.dialect().has.declared_types)
    else {
        return Vec::new();
    };
    let inference = sema_hir::infer(source.db, home.chunk);
    if !source.dialect().has.full_grammar {
        let ty = inference.declared[decl];
        let values = inference.values_of(decl).filter(|_| !ty.is_array());
        return Vec::from_iter(values.map(|values| format!("value: {}", values.at(0, ty))));
    }
    if let Some(value) = inference.enumerator_value(decl) {
        return vec![format!("value: {value}")];
    }
    let (mut notes, ty) = (Vec::new(), inference.declared[decl]);
    if home.body.decls[decl].kind == DeclKind::Typedef && ty.canonical() != ty && ty.tag().is_none()
    {
        notes.push(format!("stands for {}", ty.canonical()));
    }
    if let Some((_, member)) = home.owner_of(decl) {
        let (bytes, bit) = (member.bit_offset / 8, member.bit_offset % 8);
        if let Some(width) = member.width {
            return vec![format!("offset: {bytes}, bit: {bit}, width: {width}")];
        }
        notes.push(format!("offset: {bytes}"));
    }
    let layout = sema_hir::layout_of(source.db, home.chunk, ty);
    notes.extend(layout.map(|it| format!("size: {}, alignment: {}", it.size, it.alignment)));
    notes
}

/// Where a variable of PL/0 lives. At a use, these are the operands of its `lod` or `sto`.
fn place_in_frame(
    semantics: Semantics<'_>,
    definition: Definition,
    used: Option<ExprId>,
) -> Option<String> {
    let Source { db, file, .. } = semantics.source;
    if !file.dialect(db).has.nested_procedures {
        return None;
    }
    let frames = Frames::new(db, semantics.chunk);
    let (level, offset) = match definition {
        Definition::Local(_, decl) => (frames.level(decl), frames.cell(decl)?),
        Definition::Global(Origin::Item(item)) => (0, cells::globals(db, file).cell(item)?),
        _ => return None,
    };
    let Some(used) = used else { return Some(format!("level: {level}, offset: {offset}")) };
    let functions =
        semantics.resolver.scopes.scopes.values().filter_map(|scope| match scope.kind {
            ScopeKind::Function(function) => Some(function),
            _ => None,
        });
    let around = functions
        .filter(|&it| semantics.map.decls[it].whole.contains_range(semantics.map.exprs[used]));
    let difference = around.map(|it| frames.level_inside(it)).max()?.checked_sub(level)?;
    Some(format!("level difference: {difference}, offset: {offset}"))
}

/// Only a built-in function of C has a type without a declaration. It can depend on the call.
fn of_builtin(semantics: Semantics<'_>, name: TextRange) -> Option<Hover> {
    let text = semantics.text().get(std::ops::Range::<usize>::from(name))?;
    let ty = sema_hir::infer(semantics.source.db, semantics.chunk).types
        [expression_around(semantics, name)?];
    (ty.is_function() && Builtin::named(text).is_some()).then(|| Hover {
        location: semantics.locate(name),
        code: ty.declaration(text, &[""; 0]),
        notes: vec!["built-in function".into()],
        documentation: None,
    })
}

fn of_expression(semantics: Semantics<'_>, offset: TextSize) -> Option<Hover> {
    let token = semantics.token_at(offset).filter(|token| !token.kind().is_trivia())?;
    let expr = expression_around(semantics, token.range())?;
    let ty = sema_hir::infer(semantics.source.db, semantics.chunk).types[expr];
    (ty != Type::UNKNOWN && ty != Type::pl0().statement).then(|| Hover {
        location: semantics.locate(semantics.map.exprs[expr]),
        code: ty.to_string(),
        notes: value(semantics, expr).into_iter().chain(conversion(semantics, expr)).collect(),
        documentation: None,
    })
}

fn value(semantics: Semantics<'_>, expr: ExprId) -> Option<String> {
    let value = match semantics.body.exprs[expr] {
        _ if !semantics.source.dialect().has.full_grammar => constant::evaluate(
            semantics.body,
            sema_hir::infer(semantics.source.db, semantics.chunk),
            expr,
        )?
        .to_string(),
        // Only a character constant is negative.
        Expr::Integer(bits, IntKind::Int) => (bits as i32).to_string(),
        Expr::Integer(bits, _) => bits.to_string(),
        Expr::Float(value, _) => format!("{value:?}"),
        _ => sema_hir::infer(semantics.source.db, semantics.chunk).value_of(expr)?.to_string(),
    };
    Some(format!("value: {value}"))
}

fn expression_around(semantics: Semantics<'_>, range: TextRange) -> Option<ExprId> {
    let ranges = &semantics.map.exprs;
    let all = semantics.body.exprs.iter().map(|(expr, _)| expr);
    all.filter(|&expr| ranges[expr].contains_range(range)).min_by_key(|&expr| ranges[expr].len())
}

fn conversion(semantics: Semantics<'_>, expr: ExprId) -> Option<String> {
    let target = sema_hir::infer(semantics.source.db, semantics.chunk).conversion(expr)?;
    Some(format!("converted to {target} here"))
}

fn scope(source: Source<'_>, definition: Definition) -> String {
    let kind = definition.kind(source).name();
    let (semantics, decl) = match definition {
        _ if definition.is_builtin() => return format!("built-in {kind}"),
        Definition::Macro(_) => return kind.into(),
        Definition::Global(_) => return format!("global {kind}"),
        Definition::Local(chunk, decl) => (source.semantics(chunk), decl),
    };
    if let Some((owner, _)) = semantics.owner_of(decl) {
        return format!("member of {owner}");
    }
    let Some(local) = semantics.locals().find(|local| local.decl == decl) else {
        return kind.into();
    };
    let function =
        semantics.function_at(local.extent.end()).map_or("", |it| semantics.body.name_of(it));
    match semantics.resolver.scopes.scopes[local.scope].kind {
        _ if function.is_empty() && source.dialect().has.declared_types => kind.into(),
        _ if semantics.body.decls[decl].kind == DeclKind::Parameter => {
            format!("parameter of {function}")
        }
        ScopeKind::Prototype(_) => kind.into(),
        ScopeKind::Function(_) => format!("local {kind} of {function}"),
        ScopeKind::Block(_) => {
            let line = source.line_number(semantics.locate(semantics.scope_range(local.scope)));
            format!("local {kind} of {function}, in the block on line {line}")
        }
    }
}
