//! What is wrong with the meaning of a chunk, as data that points at HIR.

use rustc_hash::FxHashMap;
use sema_db::{Chunk, Db};

use crate::resolve::Clash;
use crate::scope::Binding;
use crate::ty::holding;
use crate::{
    Body, DeclId, ExprId, Global, ItemId, Lookup, NameId, Origin, ReferenceId, Resolver, ScopeId,
    Slip, StmtId, Type, Violation, infer, lints, slips,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Problem {
    /// `elsewhere` has the name, in a block that does not enclose the use.
    Undeclared {
        reference: ReferenceId,
        scope: Option<ScopeId>,
        elsewhere: Option<DeclId>,
    },
    UsedBeforeLocal {
        reference: ReferenceId,
        decl: DeclId,
    },
    UsedBeforeItem {
        reference: ReferenceId,
        item: ItemId,
    },
    DuplicateLocal {
        decl: DeclId,
        first: DeclId,
    },
    DuplicateItem {
        decl: DeclId,
        first: ItemId,
    },

    /// A prototype and another declaration have different types.
    ConflictingItem {
        decl: DeclId,
        first: ItemId,
    },
    /// A prototype.
    NeverDefined(DeclId),

    /// Of a rule of C.
    Violation(Violation),

    VoidVariable(DeclId),
    /// A void call, an array, a structure or a function where a number is needed.
    NotAValue {
        expr: ExprId,
        found: Type,
        used_as: ValueUse,
    },
    NotAssignable {
        target: ExprId,
        found: Type,
    },
    NotAnArray {
        array: ExprId,
        found: Type,
    },
    NotAFunction {
        callee: ExprId,
        found: Type,
    },
    ArgumentCount {
        call: ExprId,
        callee: ExprId,
        expected: usize,
        found: usize,
    },
    ArgumentType {
        argument: ExprId,
        callee: ExprId,
        position: usize,
        expected: Type,
        found: Type,
    },
    MissingReturnValue {
        stmt: StmtId,
        function: DeclId,
    },
    UnexpectedReturnValue {
        value: ExprId,
        function: DeclId,
    },
    /// A value that does not convert to what is needed.
    Mismatch {
        expr: ExprId,
        expected: Type,
        found: Type,
        used_as: ValueUse,
    },
    /// An `int` and a `float`, in a dialect without conversions.
    MixedOperands(ExprId),
    NotAStructure {
        expr: ExprId,
        found: Type,
    },
    NoSuchMember {
        name: ExprId,
        structure: Type,
    },
    /// A member has the type of a structure that it is in.
    ContainsItself(DeclId),
    NotConstant {
        expr: ExprId,
        used_as: ValueUse,
    },
    NegativeSize(ExprId),
    UninitializedConstant(DeclId),
    /// An array has one value for its initialiser.
    NeedsBraces(ExprId),
    ExcessValue {
        value: ExprId,
        filled: Type,
    },
    /// A `break` or `continue` outside any loop.
    StrayJump(StmtId),
    /// The conversion of this number, counted from 0, is none that the machine has.
    UnknownConversion {
        format: ExprId,
        position: usize,
    },
    LiteralTooLarge(ExprId),
    ArrayTooLarge(DeclId),

    EmptyArray(DeclId),
    Unused(DeclId),
    Slip(Slip),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueUse {
    Operand,
    /// An operand of `%`.
    Remainder,
    Condition,
    Subscript,
    Argument,
    Assigned,
    Returned,
    Statement,
    /// In a list in braces.
    Element,
    Size,
    /// The initialiser of one of these two.
    Constant,
    Global,
}

#[salsa::tracked(returns(deref))]
pub fn problems(db: &dyn Db, chunk: Chunk) -> Box<[Problem]> {
    let (body, resolver) = (crate::body(db, chunk), Resolver::new(db, chunk));
    let inference = infer(db, chunk);
    let (target, has) = (crate::c::target_of(db, chunk), chunk.dialect(db).has);
    let mut problems = Vec::new();
    if !has.linkage {
        duplicate_names(chunk, body, resolver, &mut problems);
    }
    let unbound = inference.c.as_ref().filter(|_| has.linkage).map(|c| &c.unbound[..]);
    unresolved_names(body, resolver, unbound, &mut problems);
    problems.extend(&inference.problems);
    lints::check_variables(body, resolver, inference, &mut problems);
    if !has.full_grammar {
        lints::check_constants(body, inference, &mut problems);
    }
    holding(|| {
        slips::Finder { body, inference, resolver, target, has, problems: &mut problems }.run()
    });
    problems.into()
}

fn duplicate_names(chunk: Chunk, body: &Body, resolver: Resolver<'_>, problems: &mut Vec<Problem>) {
    for &(decl, first) in &resolver.scopes.duplicates {
        problems.push(Problem::DuplicateLocal { decl, first });
    }
    for &(position, clash) in &resolver.imports.clashes {
        problems.extend(body.items.get(position).map(|&decl| match clash {
            Clash::Duplicate(first) => Problem::DuplicateItem { decl, first },
            Clash::Conflict(first) => Problem::ConflictingItem { decl, first },
            Clash::NeverDefined => Problem::NeverDefined(decl),
        }));
    }
    for &(decl, rival) in &resolver.scopes.rivals {
        let is_earlier =
            |item: ItemId| item.chunk != chunk || body.items.get(item.index as usize) < Some(&decl);
        problems.extend(match rival {
            Binding::Local(first) => Some(Problem::DuplicateLocal { decl, first }),
            Binding::Free(index)
                if let Lookup::Found(Global { origin: Origin::Item(first), ty }) =
                    resolver.imports.lookups[index as usize] =>
            {
                (!ty.is_function() && is_earlier(first))
                    .then_some(Problem::DuplicateItem { decl, first })
            }
            _ => None,
        });
    }
}

/// Each is reported at its first use only.
fn unresolved_names(
    body: &Body,
    resolver: Resolver<'_>,
    unbound: Option<&[ExprId]>,
    problems: &mut Vec<Problem>,
) {
    let scopes = resolver.scopes;
    let mut locals = None;
    for (free, &lookup) in scopes.free_names.iter().zip(&resolver.imports.lookups) {
        let Some(reference) = free.first_use else { continue };
        // In C, the order inside a chunk matters too, and only inference follows it.
        let is_unbound = match unbound {
            Some(unbound) => unbound.binary_search(&body.references[reference].expr).is_ok(),
            None => !matches!(lookup, Lookup::Found(_) | Lookup::Loose(_)),
        };
        if !is_unbound {
            continue;
        }
        let locals = locals.get_or_insert_with(|| locals_by_name(body, resolver));
        let same_named = locals.get(&free.name).map_or(&[][..], Vec::as_slice);
        let declared_in = |scope| same_named.binary_search_by_key(&scope, |&(scope, _)| scope).ok();
        let later = scopes.outwards(free.scope).find_map(declared_in).map(|at| same_named[at].1);
        problems.push(match (later, lookup) {
            (Some(decl), _) => Problem::UsedBeforeLocal { reference, decl },
            (
                None,
                Lookup::Later(item) | Lookup::Found(Global { origin: Origin::Item(item), .. }),
            ) => Problem::UsedBeforeItem { reference, item },
            (None, _) => {
                let outermost = |scope| scopes.outwards(scope).last();
                let function = outermost(free.scope);
                let nearest =
                    same_named.get(same_named.partition_point(|it| Some(it.0) < function));
                let elsewhere = nearest
                    .filter(|it| function.is_none() || outermost(Some(it.0)) == function)
                    .map(|it| it.1);
                Problem::Undeclared { reference, scope: free.scope, elsewhere }
            }
        });
    }
}

/// The declarations of each name are sorted by scope.
fn locals_by_name(
    body: &Body,
    resolver: Resolver<'_>,
) -> FxHashMap<NameId, Vec<(ScopeId, DeclId)>> {
    let mut locals: FxHashMap<NameId, Vec<_>> = FxHashMap::default();
    for (id, scope) in resolver.scopes.scopes.iter() {
        for (name, decl) in scope.decls.iter().filter_map(|&it| Some((body.decls[it].name?, it))) {
            locals.entry(name).or_default().push((id, decl));
        }
    }
    locals
}
