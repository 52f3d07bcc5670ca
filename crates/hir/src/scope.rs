//! The scope tables of a chunk, and which local each name in it means.
//!
//! Names that no local declares are only collected here, so this pass depends on no other chunk.

mod builder;

use la_arena::{Arena, Idx};
use sema_db::{Chunk, Db};
use smallvec::SmallVec;

pub(crate) use self::builder::build;
use crate::{Body, DeclId, NameId, Reference, ReferenceId, StmtId, Table, TypeRefId};

pub type ScopeId = Idx<Scope>;

#[derive(Debug, PartialEq)]
pub struct Scopes {
    /// A scope comes before those inside it. The file scope is not among them.
    pub scopes: Arena<Scope>,
    pub(crate) bindings: Bindings,
    /// The names that each function takes from the file scope, in order of first use. In C, also
    /// those that it may declare there again.
    pub free_names: Vec<FreeName>,
    /// Each repeated declaration, with the first in its scope. Sorted.
    pub(crate) duplicates: Vec<(DeclId, DeclId)>,
    /// Each declaration with linkage inside a block, with the local of an outer block that it hides. Sorted.
    shadowed: Vec<(DeclId, DeclId)>,
    /// Each use of a free name that a local would answer, if no global does: in PL/0 one in another
    /// case, and in SysY one that has the name of the function that is called. Sorted.
    loose: Vec<(ReferenceId, DeclId)>,
    /// What each of the body's rival names means at its declaration.
    pub(crate) rivals: Box<[(DeclId, Binding)]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    pub kind: ScopeKind,
    pub decls: SmallVec<[DeclId; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScopeKind {
    /// The parameters, the labels and the outermost block.
    Function(DeclId),
    /// Also a statement such as `for`, if it declares anything.
    Block(StmtId),
    Prototype(TypeRefId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Binding {
    Local(DeclId),
    /// An index into `free_names`.
    Free(u32),
    /// A member, which takes types to resolve, or a label that is absent.
    Unbound,
}

/// The [`Binding`] of each reference, in half its size: the lowest bit tells whether the name is free.
#[derive(Debug, PartialEq)]
pub(crate) struct Bindings(Table<Reference, u32>);

impl Bindings {
    const UNBOUND: u32 = u32::MAX;

    fn unbound(body: &Body) -> Bindings {
        Bindings(Table::filled(&body.references, Self::UNBOUND))
    }

    #[inline]
    pub(crate) fn get(&self, reference: ReferenceId) -> Binding {
        match self.0[reference] {
            bits if bits & 1 == 0 => Binding::Local(DeclId::from_raw((bits >> 1).into())),
            Self::UNBOUND => Binding::Unbound,
            bits => Binding::Free(bits >> 1),
        }
    }

    #[inline]
    fn set(&mut self, reference: ReferenceId, binding: Binding) {
        self.0[reference] = match binding {
            Binding::Local(decl) => decl.into_raw().into_u32() << 1,
            Binding::Free(index) => index << 1 | 1,
            Binding::Unbound => Self::UNBOUND,
        };
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FreeName {
    pub name: NameId,
    pub first_use: Option<ReferenceId>,
    /// Where the first use stands.
    pub scope: Option<ScopeId>,
    /// How many of the chunk's own items are declared by then. Inference follows that for C.
    pub(crate) own_items: u32,
}

impl Scopes {
    /// `scope` and those around it, innermost first.
    pub fn outwards(&self, scope: Option<ScopeId>) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(scope, |&inner| self.scopes[inner].parent)
    }

    /// The local that `reference` means if no global has its exact spelling.
    pub(crate) fn loose_match(&self, reference: ReferenceId) -> Option<DeclId> {
        let position = self.loose.binary_search_by_key(&reference, |it| it.0).ok()?;
        Some(self.loose[position].1)
    }

    pub(crate) fn shadowed_by(&self, decl: DeclId) -> Option<DeclId> {
        let position = self.shadowed.binary_search_by_key(&decl, |&(inner, _)| inner).ok()?;
        Some(self.shadowed[position].1)
    }

    /// The first declaration of the same name in the same scope, unless that is `decl`.
    pub fn earlier_declaration(&self, decl: DeclId) -> Option<DeclId> {
        let position =
            self.duplicates.binary_search_by_key(&decl, |&(repeated, _)| repeated).ok()?;
        Some(self.duplicates[position].1)
    }
}

#[salsa::tracked]
pub fn scopes(db: &dyn Db, chunk: Chunk) -> Scopes {
    build(crate::body(db, chunk), chunk.dialect(db).has)
}
