//! What a chunk of C knows of the rest of its file. Each query is small, so that a changed
//! declaration wakes only the functions that depend on it.

use std::sync::Arc;

use sema_db::{Chunk, Db};

use super::{Checker, Contract, Outside, Record};
use crate::constant::Values;
use crate::facts::Aspect;
use crate::scope::Binding;
use crate::{ExprId, Fact, Home, ItemId, Name, StmtId, Type, index};

/// What a name stands for, after all its declarations so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entity {
    pub ty: Type,
    pub role: Role,
    pub linkage: Linkage,
    /// It has had its body, its initialiser or its members.
    pub is_defined: bool,
    pub contract: Contract,
    /// A `static` function that has no body anywhere in the file.
    pub(crate) is_never_defined: bool,
    /// Each declaration so far says `inline`, and none has a storage class.
    pub(crate) is_only_inline: bool,
    pub(crate) is_thread_local: bool,
    pub(crate) is_constexpr: bool,
    /// The base-2 logarithm of the alignment that its declarations ask for.
    pub(crate) alignment_log: Option<u8>,
    /// Of an integer that is `constexpr` or `const`. Of another scalar, only its presence counts.
    pub(crate) value: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Automatic,
    Register,
    /// An object that lasts for the whole run, or a function.
    Static,
    Typedef,
    /// Without a value after an error.
    Enumerator(Option<i64>),
    Tag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    None,
    Internal,
    External,
}

impl Entity {
    pub(crate) fn new(ty: Type, role: Role) -> Entity {
        Entity {
            ty,
            role,
            linkage: Linkage::None,
            is_defined: false,
            contract: Contract::default(),
            is_never_defined: false,
            is_only_inline: false,
            is_thread_local: false,
            is_constexpr: false,
            alignment_log: None,
            value: None,
        }
    }

    /// Whether its initialiser must be constant.
    pub(crate) fn needs_constant(self) -> bool {
        self.role == Role::Static || self.is_constexpr
    }
}

/// One for each free name. Unlike `imports`, it does not say where they are declared.
#[salsa::tracked(returns(deref))]
pub(super) fn known_entities(db: &dyn Db, chunk: Chunk) -> Box<[Option<Entity>]> {
    let (body, index) = (crate::body(db, chunk), index(db, chunk.file(db)));
    let (free_names, order) = (crate::scopes(db, chunk).free_names.iter(), index.order(chunk));
    free_names
        .map(|free| index.entity_before(&body.names[free.name], body.spaces[free.name], order))
        .collect()
}

#[salsa::tracked]
fn record_before(db: &dyn Db, chunk: Chunk, ty: Type) -> (Option<Arc<Record>>, bool) {
    let index = index(db, chunk.file(db));
    (index.record_before(ty, chunk).cloned(), index.record(ty).is_some())
}

#[salsa::tracked(returns(copy))]
fn stays_inline(db: &dyn Db, chunk: Chunk, function: Name) -> bool {
    index(db, chunk.file(db)).stays_inline(&function)
}

/// The definition of a structure or union that `chunk` uses, wherever in the file that is.
pub fn record(db: &dyn Db, chunk: Chunk, ty: Type) -> Option<(Chunk, &Record)> {
    let ty = ty.bare();
    match ty.tag().filter(|_| ty.is_record())?.home {
        Home::Body(home, _) => {
            crate::infer(db, home).records().iter().find(|it| it.0 == ty).map(|it| (home, &*it.2))
        }
        _ => index(db, chunk.file(db)).record(ty),
    }
}

pub(crate) struct InDatabase<'a> {
    pub(crate) db: &'a dyn Db,
    pub(crate) chunk: Chunk,
}

impl Outside for InDatabase<'_> {
    fn record(&self, ty: Type) -> Option<Arc<Record>> {
        record_before(self.db, self.chunk, ty).0.clone()
    }

    fn values(&self, constant: ItemId) -> Option<Values> {
        constant.item(self.db).values.clone()
    }

    fn is_ever_complete(&self, ty: Type) -> bool {
        record_before(self.db, self.chunk, ty).1
    }

    fn stays_inline(&self, function: &str) -> bool {
        stays_inline(self.db, self.chunk, function.into())
    }
}

impl Checker<'_> {
    /// What the name `expr` means here.
    #[inline]
    pub(super) fn entity(&self, expr: ExprId) -> Option<Entity> {
        let reference = self.body.as_reference(expr)?;
        match self.scopes.bindings.get(reference) {
            Binding::Local(decl) => self.entities[decl],
            Binding::Free(_) => self.file_scope[self.body.references[reference].name],
            Binding::Unbound => None,
        }
    }

    /// One without a tag is reached only through a declaration that has it inside.
    pub(super) fn note_consulted(&mut self, root: StmtId) {
        let tags = self.consulted.iter_mut().flat_map(|it| it.drain()).filter_map(Type::tag);
        let first = self.findings.consulted.len();
        self.findings
            .consulted
            .extend(tags.filter(|it| !it.name.is_empty()).map(|it| (root, it.name)));
        self.findings.consulted[first..].sort();
    }

    /// `None` while it is incomplete. Only its `aspect` may be looked at, since the chunk is checked
    /// again only if that changes.
    pub(super) fn record(&mut self, ty: Type, aspect: Aspect<'_>) -> Option<Arc<Record>> {
        let ty = ty.bare();
        let is_outside = !matches!(ty.tag()?.home, Home::Body(..));
        if is_outside {
            self.facts.extend([Aspect::Presence, aspect].map(|it| Fact::record(ty, it)));
            self.consulted.iter_mut().for_each(|consulted| _ = consulted.insert(ty));
        }
        self.records
            .entry(ty)
            .or_insert_with(|| is_outside.then(|| self.outside.record(ty)).flatten())
            .clone()
    }
}
