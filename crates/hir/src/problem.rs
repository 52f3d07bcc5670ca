//! What is wrong with the meaning of a chunk, as data that points at HIR.

use rustc_hash::FxHashMap;
use sema_db::{Chunk, Db};

use crate::ty::holding;
use crate::{
    Body, DeclId, ExprId, Global, Inference, ItemId, Lookup, NameId, Origin, ReferenceId, Resolver,
    ScopeId, Slip, StmtId, Type, Violation, infer, lints, slips,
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

    /// Of a rule of C.
    Violation(Violation),

    VoidVariable(DeclId),
    /// A void call, an array or a function where a number is needed.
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
    LiteralTooLarge(ExprId),
    ArrayTooLarge(DeclId),

    EmptyArray(DeclId),
    Unused(DeclId),
    Slip(Slip),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueUse {
    Operand,
    Condition,
    Subscript,
    Argument,
    Assigned,
    Returned,
    Statement,
}

#[salsa::tracked(returns(deref))]
pub fn problems(db: &dyn Db, chunk: Chunk) -> Box<[Problem]> {
    let (body, resolver) = (crate::body(db, chunk), Resolver::new(db, chunk));
    let inference = infer(db, chunk);
    let mut problems = Vec::new();
    if inference.c.is_none() {
        duplicate_names(body, resolver, &mut problems);
    }
    unresolved_names(body, resolver, inference, &mut problems);
    problems.extend(&inference.problems);
    lints::check_variables(body, resolver, inference, &mut problems);
    if inference.c.is_none() {
        lints::check_constants(body, &mut problems);
    }
    let (target, has) = (crate::c::target_of(db, chunk), chunk.dialect(db).has);
    holding(|| {
        slips::Finder { body, inference, resolver, target, has, problems: &mut problems }.run()
    });
    problems.into()
}

fn duplicate_names(body: &Body, resolver: Resolver<'_>, problems: &mut Vec<Problem>) {
    for &(decl, first) in &resolver.scopes.duplicates {
        problems.push(Problem::DuplicateLocal { decl, first });
    }
    for &(position, first) in &resolver.imports.duplicates {
        problems
            .extend(body.items.get(position).map(|&decl| Problem::DuplicateItem { decl, first }));
    }
}

/// Each is reported at its first use only.
fn unresolved_names(
    body: &Body,
    resolver: Resolver<'_>,
    inference: &Inference,
    problems: &mut Vec<Problem>,
) {
    let scopes = resolver.scopes;
    let mut locals = None;
    for (free, &lookup) in scopes.free_names.iter().zip(&resolver.imports.lookups) {
        let Some(reference) = free.first_use else { continue };
        // In C, the order inside a chunk matters too, and only inference follows it.
        let is_unbound = match &inference.c {
            Some(c) => c.unbound.binary_search(&body.references[reference].expr).is_ok(),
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
