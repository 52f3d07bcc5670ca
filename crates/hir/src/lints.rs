//! Declarations and literals that are legal and still almost certainly wrong.

use sema_target::AttributeKind::{Cleanup, Unused, Used};

use crate::constant::LEAST_INT;
use crate::{
    Body, Decl, DeclKind, Expr, Inference, Problem, Resolution, Resolver, Site, Storage, Table,
    Violation,
};

const LARGEST_INT: u64 = i32::MAX as u64;

/// Locals that are never used.
pub(crate) fn check_variables(
    body: &Body,
    resolver: Resolver<'_>,
    inference: &Inference,
    problems: &mut Vec<Problem>,
) {
    let mut is_used = Table::filled(&body.decls, false);
    for (id, _) in body.references.iter() {
        if let Resolution::Local(decl) = resolver.resolve(id) {
            is_used[decl] = true;
        }
    }
    // A variable that already has an error says nothing more.
    for problem in problems.iter() {
        match *problem {
            Problem::DuplicateLocal { decl, first } => {
                is_used[decl] = true;
                is_used[first] = true;
            }
            Problem::UsedBeforeLocal { decl, .. }
            | Problem::Undeclared { elsewhere: Some(decl), .. }
            | Problem::UninitializedConstant(decl)
            | Problem::VoidVariable(decl) => is_used[decl] = true,
            Problem::Violation(Violation { at, related, .. }) => {
                for site in [Some(at), related] {
                    if let Some(Site::Decl(decl)) = site {
                        is_used[decl] = true;
                    }
                }
            }
            _ => {}
        }
    }
    for &decl in resolver.scopes.scopes.values().flat_map(|scope| &scope.decls) {
        let Decl { kind, specifiers, .. } = body.decls[decl];
        if is_used[decl] || !matches!(kind, DeclKind::Variable { .. } | DeclKind::Var) {
            continue;
        }
        let is_exempt =
            body.attributes_of(decl).any(|it| matches!(it.kind, Unused | Used | Cleanup))
                || specifiers.storage == Storage::Extern
                || inference.declared[decl].is_function();
        problems.extend((!is_exempt).then_some(Problem::Unused(decl)));
    }
}

/// In a teaching dialect: literals and sizes that cannot be right.
pub(crate) fn check_constants(body: &Body, inference: &Inference, problems: &mut Vec<Problem>) {
    for (id, _) in body.decls.iter() {
        problems.extend(inference.declared[id].lengths().find_map(|length| match length? {
            0 => Some(Problem::EmptyArray(id)),
            length => (length > LARGEST_INT).then_some(Problem::ArrayTooLarge(id)),
        }));
    }
    for (id, expr) in body.exprs.iter() {
        if matches!(*expr, Expr::Integer(value, _) if value > LARGEST_INT && value != LEAST_INT) {
            problems.push(Problem::LiteralTooLarge(id));
        }
    }
}
