//! What the text leaves unsaid: which parameter an argument is for, and where a value is converted.

use sema_hir::{Expr, ExprId, List, Type};
use sema_preprocess::Call;
use sema_syntax::{Lexer, SyntaxKind};

use crate::semantics::Semantics;
use crate::{Analysis, FileId, Result, TextRange, TextSize};

/// Text for an editor to show between two characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Where.
    pub offset: TextSize,
    /// Such as `count:`. A conversion is two hints, `float(` and `)`.
    pub label: String,
    /// What it tells.
    pub kind: HintKind,
}

/// What a [`Hint`] tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HintKind {
    /// The name of a parameter, unless the argument is that name.
    Parameter,
    /// An implicit conversion.
    Conversion,
}

impl Analysis {
    /// The hints in `range`, in source order.
    pub fn hints(&self, file: FileId, range: TextRange) -> Result<Vec<Hint>> {
        self.ask(file, |source| {
            let mut hints: Vec<Hint> = source.semantics_in(range).flat_map(of_chunk).collect();
            hints.retain(|hint| range.contains_inclusive(hint.offset));
            hints.sort_by_key(|hint| hint.offset);
            hints
        })
    }
}

fn of_chunk(semantics: Semantics<'_>) -> Vec<Hint> {
    let mut hints = Vec::new();
    let inference = sema_hir::infer(semantics.source.db, semantics.chunk);
    for (call, expr) in semantics.body.exprs.iter() {
        if let Expr::Call { callee, arguments } = *expr
            && is_plain(semantics, call)
        {
            hints.extend(parameter_names(semantics, callee, arguments).into_iter().flatten());
        }
    }
    // An expression comes after its operands, and its conversion opens before theirs.
    for &(expr, target) in inference.conversions.iter().rev() {
        // C converts at nearly every operator, and these are the ones that surprise.
        let crosses =
            |from: Type, to: Type| from.as_integer().is_some() && to.as_floating().is_some();
        let found = inference.types[expr];
        if !(crosses(found, target) || crosses(target, found)) || !is_plain(semantics, expr) {
            continue;
        }
        let range = semantics.locate(written_range(semantics, expr)).range;
        let hint = |offset, label| Hint { offset, label, kind: HintKind::Conversion };
        hints.extend([hint(range.start(), format!("{target}(")), hint(range.end(), ")".into())]);
    }
    hints
}

/// Whether `expr` is written in the file, and not all inside one call of a macro.
fn is_plain(semantics: Semantics<'_>, expr: ExprId) -> bool {
    let code = semantics.in_code().map.exprs[expr];
    let [first, last] = calls_at_ends(semantics, code);
    semantics.chunk.span(semantics.source.db, code).inclusion == 0
        && (first.is_none() || first != last)
}

fn calls_at_ends<'a>(semantics: Semantics<'a>, code: TextRange) -> [Option<&'a Call>; 2] {
    [code.start(), code.end().checked_sub(1.into()).unwrap_or_default()]
        .map(|it| semantics.macro_call_at(it))
}

/// With the whole of any macro call that it starts or ends in.
fn written_range(semantics: Semantics<'_>, expr: ExprId) -> TextRange {
    let calls = calls_at_ends(semantics, semantics.in_code().map.exprs[expr]).into_iter().flatten();
    calls
        .filter(|it| it.span.inclusion == 0)
        .fold(semantics.map.exprs[expr], |range, call| range.cover(call.span.range))
}

fn parameter_names(
    semantics: Semantics<'_>,
    callee: ExprId,
    arguments: List<Expr>,
) -> Option<impl Iterator<Item = Hint>> {
    let function = semantics.meant_by(semantics.body.as_reference(callee)?)?;
    let names = function.parameter_names(semantics.source);
    // `output(x: ...)` tells nobody anything.
    if function.is_builtin() && names.len() == 1 {
        return None;
    }
    let (mut passed, mut separator) = (semantics.map.exprs[callee].end(), SyntaxKind::L_PAREN);
    Some(semantics.body.list(arguments).zip(names).filter_map(move |(argument, name)| {
        let range = written_range(semantics, argument);
        // One macro can give several arguments.
        let is_apart = passed <= range.start();
        // System headers write `__format`.
        let name = name.strip_prefix("__").unwrap_or(&name);
        let gap = TextRange::new(passed.min(range.start()), range.start());
        // The range of an expression leaves out the parentheses around it.
        let opener = Lexer::new(&semantics.text()[gap], semantics.source.dialect())
            .skip_while(|token| token.kind != separator)
            .skip(1)
            .find(|token| token.kind == SyntaxKind::L_PAREN);
        (passed, separator) = (range.end(), SyntaxKind::COMMA);
        let offset =
            semantics.start + opener.map_or(gap.end(), |it| gap.start() + it.range.start());
        let is_telling =
            is_apart && !name.is_empty() && !range.is_empty() && semantics.text()[range] != *name;
        is_telling.then(|| Hint { offset, label: format!("{name}:"), kind: HintKind::Parameter })
    }))
}
