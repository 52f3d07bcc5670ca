//! The rules that concern the file as a whole: it declares something, and has its `main`.

use sema_db::{Chunk, Db, File};
use sema_syntax::pl0::Part;
use sema_syntax::{Feature, MainRule};

use crate::{ItemId, Space, Type, TypeKind, index, items};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryProblem {
    EmptyProgram,
    /// `last` is the last declaration of the file.
    MissingMain {
        last: ItemId,
    },
    NotAFunction(ItemId),
    WrongSignature(ItemId),
    NotLast {
        main: ItemId,
        last: ItemId,
    },
    /// In PL/0, `chunk` may not come after an earlier one.
    Misplaced {
        chunk: Chunk,
        after: Part,
    },
    /// A program of PL/0 ends with the declarations in this chunk.
    MissingStatement(Chunk),
}

impl EntryProblem {
    /// Whether a parser of the whole file would find it.
    pub fn is_syntactic(self) -> bool {
        self.is_lack_of_text() || matches!(self, Self::Misplaced { .. })
    }

    /// Any other error may explain these.
    pub fn is_lack_of_text(self) -> bool {
        matches!(self, Self::EmptyProgram | Self::MissingStatement(_))
    }
}

#[salsa::tracked(returns(copy))]
pub fn entry_problem(db: &dyn Db, file: File) -> Option<EntryProblem> {
    if file.dialect(db).has.linkage {
        return is_empty_unit(db, file).then_some(EntryProblem::EmptyProgram);
    }
    if file.dialect(db).has.sections {
        return disorder(db, file);
    }
    let last = index(db, file).chunks().rev().find_map(|chunk| {
        Some(ItemId { chunk, index: items(db, chunk).len().checked_sub(1)? as u32 })
    });
    let Some(last) = last else { return Some(EntryProblem::EmptyProgram) };
    let rule = file.dialect(db).main;
    if rule == MainRule::Optional {
        return None;
    }
    let index = index(db, file);
    let is_function = |id: &ItemId| id.item(db).ty.is_function() && !id.item(db).is_prototype;
    let Some(main) = index.declarations("main", Space::Ordinary).filter(is_function).last() else {
        let same_named = index.definition("main").map(EntryProblem::NotAFunction);
        return Some(same_named.unwrap_or(EntryProblem::MissingMain { last }));
    };
    let may_return = |result| may_be_without_parameters(main.item(db).ty, result);
    let is_allowed_int = file.dialect(db).has.feature(Feature::IntMain) && may_return(Type::INT);
    match rule {
        MainRule::Last if !may_return(Type::VOID) && !is_allowed_int => {
            Some(EntryProblem::WrongSignature(main))
        }
        MainRule::ReturnsInt if !may_return(Type::INT) => Some(EntryProblem::WrongSignature(main)),
        MainRule::Last if main != last => Some(EntryProblem::NotLast { main, last }),
        _ => None,
    }
}

/// The first part of a PL/0 program that is out of its place, or absent.
fn disorder(db: &dyn Db, file: File) -> Option<EntryProblem> {
    let sections = &index(db, file).sections;
    if let Some((chunk, after)) = sections.first_misplaced() {
        return Some(EntryProblem::Misplaced { chunk, after });
    }
    let Some((part, chunk)) = sections.last() else { return Some(EntryProblem::EmptyProgram) };
    (part != Part::Statement).then_some(EntryProblem::MissingStatement(chunk))
}

/// C99 6.9p1. A header is no translation unit, and may well hold only macros.
fn is_empty_unit(db: &dyn Db, file: File) -> bool {
    let options = file.language(db).preprocessing.as_ref();
    let is_header = options
        .is_some_and(|it| it.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("h")));
    file.dialect(db).mode.is_strict()
        && !is_header
        && !index(db, file).chunks().any(|chunk| declares(db, chunk))
}

/// The built-in declarations, which no `#include` leads to, do not count.
fn declares(db: &dyn Db, chunk: Chunk) -> bool {
    let lowered = crate::lowered(db, chunk);
    lowered.body.roots.last().is_some_and(|&root| {
        let span = chunk.span(db, crate::source_map(db, chunk).stmts[root]);
        span.inclusion == 0
            || chunk.origins(db).is_some_and(|it| it.includes_behind(span).next().is_some())
    })
}

fn may_be_without_parameters(ty: Type, wanted: Type) -> bool {
    let TypeKind::Function { result, .. } = ty.kind() else { return false };
    [wanted, Type::UNKNOWN].contains(&result) && ty.parameters().is_none_or(|it| it.is_empty())
}
