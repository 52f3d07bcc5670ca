//! Errors that only repeat a mistake made elsewhere, which it takes names and types to tell.

use rustc_hash::{FxHashMap, FxHashSet};
use sema_db::{Chunk, Db};
use sema_hir::{Lookup, Resolution, Resolver, Type};
use sema_syntax::{Construct, Family, Slip, SyntaxErrorKind, split};

use super::habits::slip;
use super::{Draft, Place, excerpt};
use crate::{Code, Severity, TextRange};

/// Leaves one of `drafts` for each mistake in C-Minus.
pub(crate) fn drop_echoes(db: &dyn Db, chunk: Chunk, drafts: &mut Vec<Draft>) {
    if chunk.dialect(db).family != Family::CMinus {
        return;
    }
    drop_names_in_sizes(drafts);
    drop_uses_of_macros(db, chunk, drafts);
    drop_second_subscripts(db, chunk, drafts);
    reword_calls(db, chunk, drafts);
    // With `retrun(x);` the function only seems to reach its end.
    if drafts.iter().any(|draft| draft.code == Code::MisspelledKeyword) {
        drafts.retain(|draft| draft.severity == Severity::Error);
    }
}

fn range_if(draft: &Draft, codes: &[Code]) -> Option<TextRange> {
    match draft.place {
        Place::Here(range) if codes.contains(&draft.code) => Some(range),
        _ => None,
    }
}

/// Declaring the `N` of `int a[N];` would mend nothing.
fn drop_names_in_sizes(drafts: &mut Vec<Draft>) {
    let mut sizes: Vec<_> =
        drafts.iter().filter_map(|it| range_if(it, &[Code::InvalidArraySize])).collect();
    sizes.sort_by_key(|size| size.start());
    let is_in_size = |name: TextRange| {
        let earlier = &sizes[..sizes.partition_point(|size| size.start() <= name.start())];
        earlier.last().is_some_and(|size| size.contains_range(name))
    };
    drafts.retain(|draft| !range_if(draft, &[Code::UndeclaredName]).is_some_and(is_in_size));
}

/// The error at `#define N 10` stands for every use of `N`.
fn drop_uses_of_macros(db: &dyn Db, chunk: Chunk, drafts: &mut Vec<Draft>) {
    let suspect = |draft: &Draft| range_if(draft, &[Code::UndeclaredName, Code::InvalidArraySize]);
    if !drafts.iter().any(|draft| suspect(draft).is_some()) {
        return;
    }
    let (text, index) = (chunk.text(db), sema_hir::index(db, chunk.file(db)));
    let local: FxHashSet<&str> = split::defined_names(text, chunk.dialect(db)).collect();
    let uses_macro = |range: TextRange| {
        words(&text[range]).any(|word| index.has_define(word) || local.contains(word))
    };
    drafts.retain(|draft| !suspect(draft).is_some_and(uses_macro));
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

/// `a[i][j]` is one error, and none if the declaration of `a` has had it.
fn drop_second_subscripts(db: &dyn Db, chunk: Chunk, drafts: &mut Vec<Draft>) {
    let lowered = sema_hir::lowered(db, chunk);
    let is_nested = SyntaxErrorKind::Unsupported(Construct::ArrayOfArrays);
    let nested = lowered.syntax_errors.iter().filter(|error| error.kind == is_nested);
    let nested: FxHashSet<_> = nested.map(|error| error.range.start()).collect();
    if nested.is_empty() {
        return;
    }
    let (body, map, resolver) =
        (&lowered.body, sema_hir::source_map(db, chunk), Resolver::new(db, chunk));
    let references: FxHashMap<_, _> =
        body.references.iter().map(|(id, it)| (map.exprs[it.expr].start(), id)).collect();
    let is_reported = |&reference| match resolver.resolve(reference) {
        Resolution::Local(decl) => body.decls[decl].ty == Type::UNKNOWN,
        Resolution::Global(global) => global.ty == Type::UNKNOWN,
        Resolution::Later(_) | Resolution::Unresolved => true,
    };
    drafts.retain(|draft| match range_if(draft, &[Code::NotAnArray, Code::UnsupportedType]) {
        Some(range) if draft.code == Code::NotAnArray => {
            let text = &chunk.text(db)[range];
            !(text.ends_with(']') && references.contains_key(&range.start()))
        }
        Some(range) if nested.contains(&range.start()) => {
            !references.get(&range.start()).is_some_and(is_reported)
        }
        _ => true,
    });
}

/// `show x;` parses as a declaration, but is a call if `show` is a function.
fn reword_calls(db: &dyn Db, chunk: Chunk, drafts: &mut [Draft]) {
    for draft in drafts {
        let Some(range) = range_if(draft, &[Code::UnknownType]) else { continue };
        let name = &chunk.text(db)[range];
        let meaning =
            sema_hir::index(db, chunk.file(db)).lookup(name, sema_hir::Space::Ordinary, chunk);
        if matches!(meaning, Lookup::Found(global) if global.ty.is_function()) {
            *draft = slip(Slip::CallWithoutParentheses, range, &excerpt(name), chunk.dialect(db));
        }
    }
}
