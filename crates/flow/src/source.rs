//! All that the analyses read of one chunk.

use std::cell::{Cell, OnceCell, RefCell};

use rustc_hash::FxHashMap;
use sema_db::{Chunk, Db};
use sema_hir::constant::Constant;
use sema_hir::{
    Body, Callee, DeclId, DeclKind, Expr, ExprId, Global, Inference, ItemId, Name, NameId, Note,
    Number, Origin, Resolution, Resolver, Space, Surroundings, Table, Type, UnaryOp, Usage,
};
use sema_syntax::Capabilities;
use sema_target::Outcome;

use crate::summary::{self, Callees, Summary};

pub(crate) struct Source<'db> {
    db: &'db dyn Db,
    chunk: Chunk,
    pub(crate) body: &'db Body,
    pub(crate) inference: &'db Inference,
    pub(crate) resolver: Resolver<'db>,
    pub(crate) has: Capabilities,
    pub(crate) surroundings: Surroundings<'db>,
    callees: Callees,
    is_included: OnceCell<bool>,
    has_unread_callees: Cell<bool>,
    /// Which of inference's sorted lists have each expression, since most are in none.
    listed: Option<Table<Expr, u8>>,
    /// How often each name is used.
    mentions: OnceCell<Table<Name, u8>>,
    members: OnceCell<RefCell<FxHashMap<Name, NameId>>>,
    /// For each local that is changed: the function that it is given, if that is its only value.
    sole_targets: OnceCell<FxHashMap<DeclId, Option<ExprId>>>,
}

/// In expressions. A larger function reads no summary, or a key in any of its callees could cost its
/// whole analysis.
const LARGEST_CALLER: usize = 4_096;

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
            is_included: OnceCell::new(),
            has_unread_callees: Cell::new(false),
            sole_targets: OnceCell::new(),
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
            Expr::Name(_) | Expr::Index { .. }
                if let Some(Constant::Int(value)) = self.inference.constant(expr) =>
            {
                Some(value.into())
            }
            _ => None,
        }
    }

    /// For a condition that no variable has a part in.
    pub(crate) fn truth(&self, expr: ExprId) -> Option<bool> {
        match self.has.full_grammar {
            true => self.folded(expr).map(|value| value != 0),
            false => sema_hir::constant::evaluate(self.body, self.inference, expr)
                .map(|it| !it.is_zero()),
        }
    }

    #[inline]
    pub(crate) fn is_expanded(&self, expr: ExprId) -> bool {
        self.body.expr_styles[expr].is_expanded()
    }

    /// A member that the chunk never names gets an id past those of its body.
    pub(crate) fn member_id(&self, name: &Name) -> NameId {
        let members = self.members.get_or_init(|| {
            let names =
                self.body.names.iter().filter(|&(id, _)| self.body.spaces[id] == Space::Member);
            RefCell::new(names.map(|(id, name)| (name.clone(), id)).collect())
        });
        let spare = self.body.names.len() + members.borrow().len();
        *members.borrow_mut().entry(name.clone()).or_insert(NameId::from_raw((spare as u32).into()))
    }

    /// None if the chunk never names it.
    pub(crate) fn member_name(&self, id: NameId) -> Option<&'db Name> {
        ((id.into_raw().into_u32() as usize) < self.body.names.len()).then(|| &self.body.names[id])
    }

    pub(crate) fn needs_result(&self, function: DeclId) -> bool {
        let result = self.inference.declared[function].base();
        let is_exempt = self.is_entry_point(function) && self.has.full_grammar
            || self.inference.never_returns(function);
        !result.is_void() && !result.is_unknown() && !is_exempt
    }

    pub(crate) fn is_entry_point(&self, function: DeclId) -> bool {
        self.body.decls[function].name.is_none() || self.body.name_of(function) == "main"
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
        let Origin::Item(item) = origin else {
            let takes_array = self.ty(callee).parameters()?.iter().any(|it| it.is_array());
            return (!takes_array).then_some(&summary::HARMLESS);
        };
        if self.body.exprs.len() > LARGEST_CALLER {
            return None;
        }
        if self.callees == Callees::Unknown {
            self.has_unread_callees.update(|it| it || !summary::is_included(self.db, item.chunk));
            return None;
        }
        let is_included = || summary::is_included(self.db, self.chunk);
        summary::of_item(self.db, item, self.callees)
            .filter(|_| !self.is_included.get_or_init(is_included))
    }

    /// For a call whose selector is `value`.
    pub(crate) fn case_of(&self, callee: ExprId, value: i128) -> Option<&'db Summary> {
        let Resolution::Global(Global { origin, .. }) = self.resolve(callee)? else { return None };
        let Origin::Item(item) = origin else { return None };
        (self.callees == Callees::Deep).then(|| summary::of_case(self.db, item, value))?
    }

    pub(crate) fn is_for_summary(&self) -> bool {
        self.callees != Callees::Deep
    }

    pub(crate) fn has_unread_callees(&self) -> bool {
        self.has_unread_callees.get()
    }

    pub(crate) fn declared_name(&self, item: ItemId) -> Name {
        item.item(self.db).name.clone()
    }

    /// The name of the only function that the local pointer `callee` is ever given.
    pub(crate) fn sole_target(&self, callee: ExprId) -> Option<ExprId> {
        let Resolution::Local(pointer) = self.resolve(self.without_pointers(callee))? else {
            return None;
        };
        *self.sole_targets.get_or_init(|| self.find_sole_targets()).get(&pointer)?
    }

    /// For a function, `*f`, `&f` and `f` are the same.
    fn without_pointers(&self, expr: ExprId) -> ExprId {
        match self.body.exprs[expr] {
            Expr::Unary { op: UnaryOp::Address | UnaryOp::Dereference, operand } => operand,
            _ => expr,
        }
    }

    fn find_sole_targets(&self) -> FxHashMap<DeclId, Option<ExprId>> {
        let (body, mut targets) = (self.body, FxHashMap::default());
        let mut give = |decl, value: Option<ExprId>| {
            let function = value.map(|it| self.without_pointers(it));
            let function = function.filter(|&it| self.ty(it).is_function());
            targets.entry(decl).and_modify(|it| *it = None).or_insert(function);
        };
        for (id, decl) in body.decls.iter() {
            match decl.kind {
                DeclKind::Variable { initializer: None }
                    if decl.specifiers.storage != sema_hir::Storage::Extern => {}
                DeclKind::Variable { initializer } => give(id, initializer),
                _ => give(id, None),
            }
        }
        for (id, &expr) in body.exprs.iter() {
            let (name, value) = match expr {
                Expr::Assign { target, value, .. } => (target, Some(value)),
                Expr::Name(it) if body.references[it].usage == Usage::Mention => (id, None),
                _ => continue,
            };
            if let Some(Resolution::Local(decl)) = self.resolve(name) {
                give(decl, value);
            }
        }
        targets
    }
}

pub(crate) fn never_returns(callee: Callee) -> bool {
    callee.contract.never_returns
        || callee.library.is_some_and(|it| it.outcome == Outcome::NeverReturns)
}
