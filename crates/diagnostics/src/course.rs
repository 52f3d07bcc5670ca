//! The numbers that the C-- course gives to errors of meaning. Its graders compare these.

use sema_hir::{Body, DeclId, DeclKind, Problem, Space, Usage, ValueUse};
use sema_syntax::{Construct, SyntaxErrorKind};

pub(crate) fn of_problem(body: &Body, problem: Problem) -> Option<u8> {
    Some(match problem {
        Problem::Undeclared { reference, .. }
        | Problem::UsedBeforeLocal { reference, .. }
        | Problem::UsedBeforeItem { reference, .. } => match body.references[reference] {
            used if body.spaces[used.name] == Space::Tag => 17,
            used if used.usage == Usage::Call => 2,
            _ => 1,
        },
        Problem::DuplicateLocal { decl, .. } | Problem::DuplicateItem { decl, .. } => {
            of_duplicate(body, decl)
        }
        Problem::NotAValue { used_as, .. } | Problem::Mismatch { used_as, .. } => match used_as {
            ValueUse::Assigned | ValueUse::Element => 5,
            ValueUse::Returned => 8,
            ValueUse::Argument => 9,
            ValueUse::Subscript => 12,
            _ => 7,
        },
        Problem::NeedsBraces(_) => 5,
        Problem::NotAssignable { .. } => 6,
        Problem::MixedOperands(_) => 7,
        Problem::MissingReturnValue { .. } | Problem::UnexpectedReturnValue { .. } => 8,
        Problem::ArgumentCount { .. } | Problem::ArgumentType { .. } => 9,
        Problem::NotAnArray { .. } => 10,
        Problem::NotAFunction { .. } => 11,
        Problem::NotAStructure { .. } => 13,
        Problem::NoSuchMember { .. } => 14,
        Problem::ContainsItself(_) => 17,
        Problem::NeverDefined(_) => 18,
        Problem::ConflictingItem { .. } => 19,
        _ => return None,
    })
}

fn of_duplicate(body: &Body, decl: DeclId) -> u8 {
    match body.decls[decl].kind {
        DeclKind::Function { .. } => 4,
        DeclKind::Member { .. } => 15,
        DeclKind::Record { .. } => 16,
        _ => 3,
    }
}

/// The course's grammar allows these, and leaves them to its checker.
pub(crate) fn of_syntax(kind: SyntaxErrorKind) -> Option<u8> {
    Some(match kind {
        SyntaxErrorKind::AssignmentToValue
        | SyntaxErrorKind::Unsupported(Construct::ParenthesizedName) => 6,
        SyntaxErrorKind::SubscriptOfValue => 10,
        SyntaxErrorKind::Unsupported(Construct::MemberInitializer) => 15,
        _ => return None,
    })
}
