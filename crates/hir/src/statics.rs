//! What a chunk of C does with the `static` functions and variables of its file.

use sema_db::{Chunk, Db};
use sema_target::AttributeKind::{Alias, AsmLabel, Constructor, Destructor, Section, Unused, Used};

use crate::{DeclId, DeclKind, Linkage, Name, Qualifiers, index};

#[derive(Debug, Default, PartialEq)]
pub struct StaticUses {
    /// Those that something should use.
    pub defined: Vec<(Name, DeclId)>,
    pub used: Vec<Name>,
}

/// No query may call this.
pub fn static_uses(db: &dyn Db, chunk: Chunk) -> StaticUses {
    let (body, inference, mut uses) =
        (crate::body(db, chunk), crate::infer(db, chunk), StaticUses::default());
    uses.used.extend(inference.statics_used().iter().map(|&name| body.names[name].clone()));
    // A header offers more than one file needs.
    if chunk.origins(db).is_none_or(|origins| !origins.inclusions.is_empty()) {
        return uses;
    }
    for &id in &body.items {
        let (decl, ty, name) = (body.decls[id], inference.declared[id], body.name_of(id));
        let defines = match decl.kind {
            DeclKind::Function { body, .. } => body.is_some() && !decl.specifiers.is_inline,
            DeclKind::Variable { .. } => {
                !ty.is_function() && ty.innermost_element().qualifiers() == Qualifiers::NONE
            }
            _ => false,
        };
        if body.attributes_of(id).any(|it| {
            matches!(it.kind, Unused | Used | Constructor | Destructor | Section | Alias | AsmLabel)
        }) {
            uses.used.push(name.into());
        } else if defines
            && index(db, chunk.file(db))
                .entity(name)
                .is_some_and(|it| it.linkage == Linkage::Internal)
        {
            uses.defined.push((name.into(), id));
        }
    }
    uses
}
