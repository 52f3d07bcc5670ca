//! Messages about declarations and literals that are legal and suspect.

use sema_db::{Chunk, Db};
use sema_hir::DeclId;

use super::{Context, Draft, Place, excerpt};
use crate::{Code, TextRange};

pub(super) const SET_IN_PL0: &str =
    "not every compiler starts a variable at 0; give it a value with `:=` or `read`";

pub fn unused(name: &str, declaration: Place) -> Draft {
    Draft::new(Code::UnusedVariable, declaration, format!("`{}` is never used", excerpt(name)))
        .help("remove the declaration")
}

/// None if a macro, a flag or a pragma excuses it.
pub fn unused_static(db: &dyn Db, chunk: Chunk, decl: DeclId) -> Option<Draft> {
    let (name, range) =
        (sema_hir::body(db, chunk).name_of(decl), sema_hir::source_map(db, chunk).decls[decl].name);
    let (tokens, origins) = chunk.tokens(db).zip(chunk.origins(db))?;
    let draft = Draft::new(
        Code::UnusedStatic,
        range,
        format!("`{}` is `static`, and nothing in its file uses it", excerpt(name)),
    )
    .help("remove it, or remove `static` if other files are to use it");
    let index = tokens.index_at(range.start());
    (origins.call_of(index).is_none() && !draft.is_silenced_by(origins.silenced_at(index)))
        .then_some(draft)
}

/// For a global of PL/0.
pub fn never_set(name: &str, declaration: Place, read: TextRange) -> Draft {
    let message = format!("`{}` is read, but never given a value", excerpt(name));
    Draft::new(Code::UnsetVariable, read, message)
        .related(declaration, "declared here")
        .help(SET_IN_PL0)
}

impl Context<'_> {
    pub(super) fn literal_too_large(&self, range: TextRange) -> Draft {
        Draft::new(
            Code::LiteralTooLarge,
            range,
            format!("{} does not fit in an `int`", self.text(range)),
        )
        .help(format!("the largest `int` is {}", i32::MAX))
        .error_if(self.dialect().strict)
    }

    pub(super) fn array_too_large(&self, decl: DeclId) -> Draft {
        let message = format!("the size of `{}` does not fit in an `int`", self.name(decl));
        Draft { message, ..self.literal_too_large(self.map.decls[decl].name) }
    }

    pub(super) fn empty_array(&self, decl: DeclId) -> Draft {
        Draft::new(
            Code::EmptyArray,
            self.map.decls[decl].name,
            format!("`{}` has no elements", self.name(decl)),
        )
        .help("the number in brackets is how many elements there are, not the last subscript")
    }
}
