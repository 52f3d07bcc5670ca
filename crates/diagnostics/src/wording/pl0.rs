//! Messages about the meaning of PL/0, where those for C-Minus would speak of what it lacks.

use sema_db::{Chunk, Db};
use sema_hir::{DeclId, ExprId, Problem, ScopeKind, Type, Usage};
use sema_syntax::SyntaxKind::{COLON_EQ, EQ, EQ_EQ};

use super::{Context, Draft, Place, excerpt};
use crate::{Code, TextRange};

impl Context<'_> {
    /// `general` is what any language says about `problem`.
    pub(super) fn in_terms_of_pl0(&self, problem: Problem, general: Draft) -> Draft {
        let reworded = |message: String| Draft { message, ..general.clone() };
        match problem {
            Problem::Undeclared { reference, elsewhere: Some(decl), .. } => {
                out_of_reach(self.db, self.map.exprs[self.body.references[reference].expr], self.chunk, decl)
            }
            Problem::Undeclared { reference, .. } if general.replacement.is_none() => {
                let reference = self.body.references[reference];
                general.help(match (reference.usage, self.spelling(reference.expr)) {
                    (Usage::Call, name) => format!("declare it above its first call, as in `procedure {name}; begin ... end;`"),
                    (_, name) => format!("declare it above the block's procedures and statement, as in `var {name};`"),
                })
            }
            Problem::UsedBeforeLocal { .. } | Problem::UsedBeforeItem { .. } => {
                general.help("a name is visible from its declaration on; move that up, or, if two procedures call each other, nest one in the other")
            }
            Problem::DuplicateLocal { .. } | Problem::DuplicateItem { .. } => {
                general.help("the constants, variables and procedures of a block share one set of names; rename or remove one of the two")
            }
            Problem::NotAssignable { target, found } => {
                let verb = if self.is_assigned(target) { "assign to" } else { "read into" };
                reworded(format!("cannot {verb} `{}`, which is {}", self.spelling(target), describe(found)))
                    .help("only a name that is declared with `var` can get a new value")
            }
            Problem::NotAFunction { callee, found } => {
                reworded(format!("cannot call `{}`, which is {}", self.spelling(callee), describe(found)))
                    .help("only a name that is declared with `procedure` can follow `call`")
            }
            Problem::NotAValue { expr, .. } => {
                let name = self.spelling(expr);
                reworded(format!("`{name}` is a procedure, so it has no value"))
                    .help(format!("write `call {name}` as a statement, and let it leave its result in a variable"))
            }
            Problem::LiteralTooLarge(expr) => {
                reworded(format!("{} is too large for an integer", self.spelling(expr)))
                    .help(format!("the largest is {}", i32::MAX))
            }
            _ => general,
        }
    }

    fn is_assigned(&self, target: ExprId) -> bool {
        let rest = &self.chunk.code(self.db)[self.map.exprs[target].end().into()..];
        let mut tokens = sema_syntax::lex(rest, self.dialect());
        let next = tokens.find(|token| !token.kind.is_trivia());
        next.is_some_and(|it| matches!(it.kind, COLON_EQ | EQ | EQ_EQ))
    }
}

/// For the use of a name that only `decl` has, inside a procedure of `home`.
pub fn out_of_reach(db: &dyn Db, used: TextRange, home: Chunk, decl: DeclId) -> Draft {
    let (lowered, scopes) = (sema_hir::lowered(db, home), sema_hir::scopes(db, home));
    let owner = scopes.scopes.values().find_map(|scope| match scope.kind {
        ScopeKind::Function(owner) if scope.decls.contains(&decl) => Some(owner),
        _ => None,
    });
    let (name, owner) = (
        excerpt(lowered.body.name_of(decl)),
        excerpt(owner.map_or("", |it| lowered.body.name_of(it))),
    );
    let (relation, help) = match lowered.body.decls[decl].ty.is_function() {
        true => (
            "is nested in",
            format!(
                "only `{owner}` and the procedures inside it can call `{name}`; move it out of `{owner}`"
            ),
        ),
        false => (
            "belongs to",
            "declare one of your own here, or move that one to a block that encloses both places"
                .to_owned(),
        ),
    };
    Draft::new(
        Code::UndeclaredName,
        used,
        format!("`{name}` is not visible here: it {relation} procedure `{owner}`"),
    )
    .related(Place::In(home, sema_hir::source_map(db, home).decls[decl].name), "declared here")
    .help(help)
}

fn describe(ty: Type) -> &'static str {
    match ty {
        _ if ty == Type::pl0().constant => "a constant",
        _ if ty.is_function() => "a procedure",
        _ => "a variable",
    }
}
