//! All that the analyses read of one chunk.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use sema_db::{Chunk, Db};
use sema_hir::{
    Body, Callee, DeclId, Expr, ExprId, Global, Inference, Name, NameId, Note, Number, Origin,
    Resolution, Resolver, Space, Surroundings, Table, Type,
};
use sema_syntax::Capabilities;
use sema_target::Outcome;

use crate::summary::{self, Summary};

pub(crate) struct Source<'db> {
    db: &'db dyn Db,
    chunk: Chunk,
    pub(crate) body: &'db Body,
    pub(crate) inference: &'db Inference,
    pub(crate) resolver: Resolver<'db>,
    pub(crate) has: Capabilities,
    pub(crate) surroundings: Surroundings<'db>,
    callees: Callees,
    /// Which of inference's sorted lists have each expression, since most are in none.
    listed: Option<Table<Expr, u8>>,
    /// How often each name is used.
    mentions: OnceCell<Table<Name, u8>>,
    members: OnceCell<FxHashMap<Name, NameId>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Callees {
    Summarized,
    /// A summary reads no other, so recursion makes no cycle and an edit reaches only the callers.
    Unknown,
}

const CONVERTED: u8 = 1;
const CONSTANT: u8 = 2;
const NOTED: u8 = 4;

impl<'db> Source<'db> {
    pub(crate) fn new(db: &'db dyn Db, chunk: Chunk, callees: Callees) -> Self {
        let (body, inference) = (sema_hir::body(db, chunk), sema_hir::infer(db, chunk));
        let has_any = !inference.conversions.is_empty()
            || !inference.values().is_empty()
            || !inference.notes().is_empty();
        let listed = has_any.then(|| {
            let mut listed = Table::filled(&body.exprs, 0);
            inference.conversions.iter().for_each(|it| listed[it.0] |= CONVERTED);
            inference.values().iter().for_each(|it| listed[it.0] |= CONSTANT);
            inference.notes().iter().for_each(|it| listed[it.0] |= NOTED);
            listed
        });
        Source {
            db,
            chunk,
            body,
            inference,
            resolver: Resolver::new(db, chunk),
            has: chunk.dialect(db).has,
            surroundings: Surroundings::new(db, chunk),
            callees,
            listed,
            mentions: OnceCell::new(),
            members: OnceCell::new(),
        }
    }

    #[inline]
    fn is_listed(&self, expr: ExprId, list: u8) -> bool {
        self.listed.as_ref().is_some_and(|listed| listed[expr] & list != 0)
    }

    pub(crate) fn is_named_once(&self, name: NameId) -> bool {
        let mentions = self.mentions.get_or_init(|| {
            let mut counts = Table::filled(&self.body.names, 0_u8);
            self.body
                .references
                .values()
                .for_each(|it| counts[it.name] = counts[it.name].saturating_add(1));
            counts
        });
        mentions[name] == 1
    }

    #[inline]
    pub(crate) fn ty(&self, expr: ExprId) -> Type {
        self.inference.types[expr]
    }

    #[inline]
    pub(crate) fn conversion(&self, expr: ExprId) -> Option<Type> {
        self.is_listed(expr, CONVERTED).then(|| self.inference.conversion(expr)).flatten()
    }

    #[inline]
    pub(crate) fn note(&self, expr: ExprId) -> Option<Note> {
        self.is_listed(expr, NOTED).then(|| self.inference.note(expr)).flatten()
    }

    /// What inference has worked out for an integer.
    #[inline]
    pub(crate) fn folded(&self, expr: ExprId) -> Option<i128> {
        match self.body.exprs[expr] {
            Expr::Integer(bits, kind) => Some(kind.wrap(bits.into())),
            _ if self.is_listed(expr, CONSTANT) => {
                self.inference.value_of(expr).and_then(Number::as_integer)
            }
            Expr::Name(_) if self.has.sections => self.inference.constant(expr).map(i128::from),
            _ => None,
        }
    }

    /// For a condition that no variable has a part in.
    pub(crate) fn truth(&self, expr: ExprId) -> Option<bool> {
        match self.has.declared_types {
            true => self.folded(expr).map(|value| value != 0),
            false => sema_hir::constant::evaluate(self.body, self.inference, expr)
                .map(|it| !it.is_zero()),
        }
    }

    #[inline]
    pub(crate) fn is_expanded(&self, expr: ExprId) -> bool {
        self.body.expr_styles[expr].is_expanded()
    }

    /// None if the chunk names no member so.
    pub(crate) fn member_named(&self, name: &str) -> Option<NameId> {
        let members = self.members.get_or_init(|| {
            let names =
                self.body.names.iter().filter(|&(id, _)| self.body.spaces[id] == Space::Member);
            names.map(|(id, name)| (name.clone(), id)).collect()
        });
        members.get(name).copied()
    }

    pub(crate) fn needs_result(&self, function: DeclId) -> bool {
        let result = self.inference.declared[function].base();
        let is_exempt = self.is_entry_point(function) && self.has.full_grammar
            || self.inference.never_returns(function);
        !result.is_void() && !result.is_unknown() && !is_exempt
    }

    pub(crate) fn is_entry_point(&self, function: DeclId) -> bool {
        self.body.name_of(function) == "main"
    }

    pub(crate) fn resolve(&self, expr: ExprId) -> Option<Resolution> {
        self.body.as_reference(expr).map(|reference| self.resolver.resolve(reference))
    }

    /// Whether the name `callee` means `function`, which is of this chunk.
    pub(crate) fn names(&self, callee: ExprId, function: DeclId) -> bool {
        match self.resolve(callee) {
            Some(Resolution::Local(decl)) => decl == function,
            Some(Resolution::Global(Global { origin: Origin::Item(item), .. })) => {
                item.chunk == self.chunk
                    && self.body.items.get(item.index as usize) == Some(&function)
            }
            _ => false,
        }
    }

    pub(crate) fn summary_of(&self, callee: ExprId) -> Option<&'db Summary> {
        let Resolution::Global(Global { origin, .. }) = self.resolve(callee)? else { return None };
        match origin {
            Origin::Builtin(_) => Some(&summary::HARMLESS),
            Origin::Item(_) if self.callees == Callees::Unknown => None,
            Origin::Item(item) => summary::of_item(self.db, self.chunk, item),
        }
    }
}

pub(crate) fn never_returns(callee: Callee) -> bool {
    callee.contract.never_returns
        || callee.library.is_some_and(|it| it.outcome == Outcome::NeverReturns)
}
