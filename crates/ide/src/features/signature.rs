//! The parameters of the call that is being typed.

use sema_hir::{Name, Prototype, Type, TypeKind, TypeRef};
use sema_syntax::Node;
use sema_syntax::SyntaxKind::{
    ARGUMENT_LIST, CALL_EXPRESSION, COMMA, L_PAREN, MACRO_CALL, R_PAREN,
};

use super::documentation::documentation;
use crate::cursor::Cursor;
use crate::semantics::{Definition, Semantics, definition_written_at};
use crate::source::Source;
use crate::{Analysis, FileId, Result, TextRange, TextSize};

/// The function that a cursor is among the arguments of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Signature {
    /// Such as `int gcd(int u, int v)`.
    pub label: String,
    /// Where each parameter stands in the label.
    pub parameters: Vec<TextRange>,
    /// The argument that the cursor is in. There may be no such parameter.
    pub active: usize,
    /// As in a [`Hover`](crate::Hover).
    pub documentation: Option<String>,
}

impl Analysis {
    /// The innermost call that is open at `offset`, whether or not its `)` is typed yet.
    pub fn signature(&self, file: FileId, offset: TextSize) -> Result<Option<Signature>> {
        self.ask(file, |source| signature(source, offset))
    }
}

fn signature(source: Source<'_>, offset: TextSize) -> Option<Signature> {
    let cursor = Cursor::new(source, offset);
    let passed = cursor.previous?.range().end();
    let (callee, active) = cursor.open_brackets().find_map(|node| match node.kind() {
        ARGUMENT_LIST => Some(in_argument_list(&cursor, node, passed)),
        MACRO_CALL => in_macro_call(cursor.semantics, node, passed).map(Some),
        _ => None,
    })??;
    let (name, mut names) = (callee.name(source), callee.parameter_names(source));
    let (label, count, is_variadic) = match callee.describe(source) {
        None => (
            format!("{name}({})", names.join(", ")),
            names.len(),
            names.last().is_some_and(|it| it.ends_with("...")),
        ),
        Some(item) => {
            let function = called_type(item.ty)?;
            let TypeKind::Function { prototype, .. } = function.kind() else {
                return None;
            };
            if names.is_empty() {
                names = written_parameter_names(source, callee).unwrap_or_default();
            }
            let is_variadic = prototype == Prototype::Variadic;
            let count =
                function.parameters().map_or(names.len(), |it| it.len() + usize::from(is_variadic));
            (function.declaration(name, &names), count, is_variadic)
        }
    };
    let mut parameters = parameters_in(&label, name);
    parameters.truncate(count);
    let active = if is_variadic { active.min(count - 1) } else { active };
    Some(Signature { label, parameters, active, documentation: documentation(source, callee) })
}

/// The callee, and how many arguments are passed.
fn in_argument_list(
    cursor: &Cursor<'_>,
    list: Node<'_>,
    passed: TextSize,
) -> Option<(Definition, usize)> {
    let call = cursor.path.iter().rfind(|node| {
        node.kind() == CALL_EXPRESSION && node.range().start() < list.range().start()
    })?;
    let callee = call.children().next().filter(|it| it.kind() != CALL_EXPRESSION)?.range();
    let source = cursor.semantics.source;
    // The `f` of `(*f)`, `table[i]` or `p->f`.
    let names = cursor
        .semantics
        .occurrences()
        .filter(|it| it.usage.is_some() && callee.contains_range(it.range));
    let callable = names
        .filter(|it| it.definition.and_then(|it| called_type(it.describe(source)?.ty)).is_some());
    let function = callable.max_by_key(|it| it.code.start())?.definition?;
    let commas = list.tokens().filter(|it| it.kind() == COMMA && it.range().end() <= passed);
    Some((function, commas.count()))
}

/// The same among the arguments of a macro, which are only tokens.
fn in_macro_call(
    semantics: Semantics<'_>,
    call: Node<'_>,
    passed: TextSize,
) -> Option<(Definition, usize)> {
    let (mut open, mut name) = (Vec::new(), None);
    for token in call.tokens().filter(|it| !it.kind().is_trivia() && it.range().end() <= passed) {
        match (token.kind(), open.last_mut()) {
            (L_PAREN, _) => open.push((name, 0)),
            (R_PAREN, _) => _ = open.pop(),
            (COMMA, Some((_, commas))) => *commas += 1,
            _ => {}
        }
        name = token.kind().is_word().then_some(token.range());
    }
    let source = semantics.source;
    open.into_iter().rev().find_map(|(name, commas)| {
        let callee = definition_written_at(source, semantics.locate(name?))?;
        let is_callable =
            callee.is_called_by_name(source) || called_type(callee.describe(source)?.ty).is_some();
        is_callable.then_some((callee, commas))
    })
}

/// The function that `ty` is, or leads to through pointers and arrays.
fn called_type(ty: Type) -> Option<Type> {
    let inner = |ty: &Type| ty.pointee().or(ty.is_array().then(|| ty.base()));
    std::iter::successors(Some(ty), inner).find(|it| it.is_function()).map(Type::bare)
}

/// From the declarator of a pointer to a function, or from its typedef.
fn written_parameter_names(source: Source<'_>, definition: Definition) -> Option<Vec<Name>> {
    // A repeated typedef can name itself.
    const MOST_STEPS: usize = 32;
    let (mut semantics, decl) = definition.site(source)?;
    let mut written = semantics.body.decls[decl].written?;
    for _ in 0..MOST_STEPS {
        let body = semantics.body;
        written = match body.type_refs[written] {
            TypeRef::Function { parameters, .. } => {
                return Some(body.list(parameters).map(|it| Name::new(body.name_of(it))).collect());
            }
            TypeRef::Pointer(inner)
            | TypeRef::Qualified { inner, .. }
            | TypeRef::Array { element: inner, .. } => inner,
            TypeRef::Named(name) => {
                let typedef;
                (semantics, typedef) =
                    semantics.meant_by(body.as_reference(name)?)?.site(source)?;
                semantics.body.decls[typedef].written?
            }
            _ => return None,
        };
    }
    None
}

/// The parts of the bracketed list that follows `name`.
fn parameters_in(label: &str, name: &str) -> Vec<TextRange> {
    let head = format!("{name}(");
    let first = label.find(&head).map_or(label.len(), |start| start + head.len());
    let (mut parameters, mut start, mut depth) = (Vec::new(), first, 0);
    for (end, byte) in label.bytes().enumerate().skip(first) {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        if depth < 0 || depth == 0 && byte == b',' {
            parameters.push(TextRange::new(TextSize::new(start as u32), TextSize::new(end as u32)));
            start = end + ", ".len();
        }
        if depth < 0 {
            break;
        }
    }
    parameters
}
