//! The types of PL/0. Every value is an integer, so only a name can be of the wrong kind.

use sema_db::{Chunk, Db};

use super::cminus::local_types;
use crate::constant::Constant;
use crate::{
    Body, DeclKind, Expr, Global, Inference, ItemKind, Problem, Reference, Resolution, Resolver,
    Type, UnaryOp, Usage, ValueUse, constant,
};

pub(super) fn infer(db: &dyn Db, chunk: Chunk) -> Inference {
    let (body, resolver, types) = (crate::body(db, chunk), Resolver::new(db, chunk), Type::pl0());
    let (locals, mut result, mut constants) =
        (local_types(body, resolver), Inference::new(body), Vec::new());
    for (id, expr) in body.exprs.iter() {
        let ty = match *expr {
            Expr::Name(reference) => {
                let resolution = resolver.resolve(reference);
                let found = match resolution {
                    Resolution::Local(decl) => locals[decl],
                    Resolution::Global(global) => global.ty,
                    Resolution::Later(_) | Resolution::Unresolved => Type::UNKNOWN,
                };
                if found == types.constant {
                    constants.extend(
                        value_of(db, chunk, body, resolution)
                            .map(|value| (id, Constant::Int(value))),
                    );
                }
                result.problems.extend(misuse(body.references[reference], found));
                found
            }
            Expr::Unary { op: UnaryOp::Odd | UnaryOp::Not, .. } => types.condition,
            Expr::Binary { op, .. } if op.is_comparison() => types.condition,
            Expr::Integer(..) | Expr::Unary { .. } | Expr::Binary { .. } => types.integer,
            Expr::Assign { .. } | Expr::Call { .. } => types.statement,
            _ => Type::UNKNOWN,
        };
        result.types.set(id, ty);
    }
    Inference { constants: constants.into(), ..result }
}

fn misuse(Reference { expr, usage, .. }: Reference, found: Type) -> Option<Problem> {
    let types = Type::pl0();
    match usage {
        _ if found.is_unknown() => None,
        Usage::Write => {
            (found != types.integer).then_some(Problem::NotAssignable { target: expr, found })
        }
        Usage::Call => {
            (found != types.procedure).then_some(Problem::NotAFunction { callee: expr, found })
        }
        _ => (found == types.procedure).then_some(Problem::NotAValue {
            expr,
            found,
            used_as: ValueUse::Operand,
        }),
    }
}

fn value_of(db: &dyn Db, chunk: Chunk, body: &Body, constant: Resolution) -> Option<i32> {
    match constant {
        Resolution::Local(decl) if let DeclKind::Constant { value } = body.decls[decl].kind => {
            constant::literal(body, value)
        }
        Resolution::Global(Global { origin, .. })
            if let ItemKind::Constant(value) = origin.item(db, chunk.file(db)).kind =>
        {
            value
        }
        _ => None,
    }
}
