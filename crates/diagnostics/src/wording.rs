//! Every message. Each says what is wrong in one line; its help says how to write it instead.

mod beyond_cminus;
mod c;
mod c_syntax;
mod declared_types;
mod dialects;
mod echoes;
mod flow;
mod formats;
mod habits;
mod links;
mod names;
mod operands;
mod pl0;
mod pl0_syntax;
mod preprocessor;
mod program;
mod slips;
mod syntax;
mod tags;
mod types;
mod warnings;
mod written;

use std::sync::Arc;

use sema_db::{Chunk, Db};
use sema_flow::Finding;
use sema_hir::{
    Body, DeclId, Expr, ExprId, Origin, Problem, Resolution, Resolver, SourceMap, Type,
};
use sema_syntax::{Dialect, Family};

pub use self::c::{conflict, header_of};
pub(crate) use self::echoes::drop_echoes;
pub use self::links::{LinkProblem, LinkWords};
pub use self::pl0::out_of_reach;
pub(crate) use self::preprocessor::preprocessor;
pub use self::program::{entry, too_many};
pub use self::syntax::syntax;
pub(crate) use self::tags::recognise_tags;
pub use self::warnings::{never_set, unused, unused_static};
use super::draft::{Draft, Place};
use crate::TextRange;

pub(crate) fn semantic(
    db: &dyn Db,
    chunk: Chunk,
    problems: &[Problem],
) -> impl Iterator<Item = Draft> {
    let mut context = Context::new(db, chunk);
    problems.iter().filter_map(move |&problem| context.word(problem))
}

pub(crate) fn of_flow<'a>(
    db: &dyn Db,
    chunk: Chunk,
    findings: impl Iterator<Item = &'a Finding>,
) -> impl Iterator<Item = Draft> {
    let context = Context::new(db, chunk);
    findings.filter_map(move |finding| context.finding(finding))
}

struct Context<'a> {
    db: &'a dyn Db,
    chunk: Chunk,
    body: &'a Body,
    map: Arc<SourceMap>,
    resolver: Resolver<'a>,
    guesses_left: usize,
}

impl<'a> Context<'a> {
    fn new(db: &'a dyn Db, chunk: Chunk) -> Self {
        Context {
            db,
            chunk,
            body: &sema_hir::lowered(db, chunk).body,
            map: sema_hir::transient_source_map(db, chunk),
            resolver: Resolver::new(db, chunk),
            guesses_left: names::GUESSES_PER_CHUNK,
        }
    }

    fn word(&mut self, problem: Problem) -> Option<Draft> {
        let name_of = |decl| self.map.decls[decl].name;
        let draft = match problem {
            Problem::Violation(violation) => return self.violation(violation),
            Problem::Undeclared { reference, scope, elsewhere } => {
                self.undeclared(reference, scope, elsewhere)
            }
            Problem::UsedBeforeLocal { reference, decl } => {
                self.used_too_early(reference, name_of(decl).into())
            }
            Problem::UsedBeforeItem { reference, item } => {
                self.used_too_early(reference, Place::Item(item))
            }
            Problem::DuplicateLocal { decl, first } => {
                self.duplicate(decl, name_of(first).into(), Some(first))
            }
            Problem::DuplicateItem { decl, first } => {
                self.duplicate(decl, Place::Item(first), None)
            }
            Problem::ConflictingItem { decl, first } => self.conflicting(decl, first),
            Problem::NeverDefined(decl) => self.never_defined(decl),
            Problem::Mismatch { expr, expected, found, used_as } => {
                self.type_mismatch(expr, expected, found, used_as)
            }
            Problem::MixedOperands(expr) => self.mixed_operands(expr),
            Problem::NotAStructure { expr, found } => self.not_a_structure(expr, found),
            Problem::NoSuchMember { name, structure } => self.no_such_member(name, structure),
            Problem::ContainsItself(decl) => self.contains_itself(decl),
            Problem::NotConstant { expr, used_as } => self.not_constant(expr, used_as),
            Problem::NegativeSize(size) => self.negative_size(size),
            Problem::UninitializedConstant(decl) => self.uninitialized_constant(decl),
            Problem::NeedsBraces(value) => self.needs_braces(value),
            Problem::ExcessValue { value, filled } => self.excess_value(value, filled),
            Problem::StrayJump(stmt) => self.stray_jump(stmt),
            Problem::UnknownConversion { format, position } => {
                self.unknown_conversion(format, position)
            }
            Problem::VoidVariable(decl) => self.void_variable(decl),
            Problem::NotAValue { expr, found, used_as } => self.not_a_value(expr, found, used_as),
            Problem::NotAssignable { target, found } => self.not_assignable(target, found),
            Problem::NotAnArray { array, found } => self.not_an_array(array, found),
            Problem::NotAFunction { callee, found } => self.not_a_function(callee, found),
            Problem::ArgumentCount { call, callee, expected, found } => {
                self.argument_count(call, callee, expected, found)
            }
            Problem::ArgumentType { argument, callee, position, expected, found } => {
                self.argument_type(argument, callee, position, expected, found)
            }
            Problem::MissingReturnValue { stmt, function } => {
                self.missing_return_value(stmt, function)
            }
            Problem::UnexpectedReturnValue { value, function } => {
                self.unexpected_return_value(value, function)
            }
            Problem::LiteralTooLarge(expr) => self.literal_too_large(self.map.exprs[expr]),
            Problem::ArrayTooLarge(decl) => self.array_too_large(decl),
            Problem::EmptyArray(decl) => self.empty_array(decl),
            Problem::Unused(decl) => unused(self.body.name_of(decl), name_of(decl).into()),
            Problem::Slip(slip) => return self.slip(slip),
        };
        Some(match problem {
            _ if self.is_pl0() => self.in_terms_of_pl0(problem, draft),
            Problem::Undeclared { reference, .. } | Problem::UsedBeforeItem { reference, .. }
                if self.dialect().family == Family::C =>
            {
                self.undeclared_in_c(reference, draft)
            }
            _ => Draft { course_number: crate::course::of_problem(self.body, problem), ..draft },
        })
    }

    fn dialect(&self) -> Dialect {
        self.chunk.dialect(self.db)
    }

    fn declared(&self, decl: DeclId) -> Type {
        sema_hir::infer(self.db, self.chunk).declared[decl]
    }

    fn is_pl0(&self) -> bool {
        self.dialect().family == Family::Pl0
    }

    fn ty(&self, expr: ExprId) -> Type {
        sema_hir::infer(self.db, self.chunk).types[expr]
    }

    fn text(&self, range: TextRange) -> String {
        excerpt(&self.chunk.code(self.db)[range])
    }

    fn spelling(&self, expr: ExprId) -> String {
        self.text(self.map.exprs[expr])
    }

    fn name(&self, decl: DeclId) -> String {
        excerpt(self.body.name_of(decl))
    }

    fn resolve(&self, expr: ExprId) -> Option<Resolution> {
        let named = match self.body.exprs[expr] {
            Expr::Call { callee, .. } => callee,
            _ => expr,
        };
        Some(self.resolver.resolve(self.body.as_reference(named)?))
    }

    /// Points `draft` at the declaration of what `expr` names or calls.
    fn with_declaration(&self, draft: Draft, expr: ExprId) -> Draft {
        let declared =
            |declaration: &str| format!("declared here as `{}`", excerpt_of(declaration, 120));
        match self.resolve(expr) {
            Some(Resolution::Local(decl)) => draft.related(
                self.map.decls[decl].name,
                declared(&sema_hir::declaration(self.db, self.chunk, decl)),
            ),
            Some(Resolution::Global(global)) => {
                let declaration =
                    global.origin.item(self.db, self.chunk.file(self.db)).declaration();
                match global.origin {
                    Origin::Item(item) => draft.related(Place::Item(item), declared(&declaration)),
                    Origin::Builtin(_) => draft.label(format!("the built-in is `{declaration}`")),
                }
            }
            _ => draft,
        }
    }
}

/// Made fit for a message.
pub fn path(path: &std::path::Path) -> String {
    excerpt_of(&path.to_string_lossy(), 300)
}

fn arguments(count: usize) -> String {
    match count {
        0 => "no arguments".to_owned(),
        1 => "1 argument".to_owned(),
        _ => format!("{count} arguments"),
    }
}

/// Source text made fit for a message: one short line without control characters.
fn excerpt(text: &str) -> String {
    excerpt_of(text, 60)
}

fn excerpt_of(text: &str, longest: usize) -> String {
    if text.len() <= longest && text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.to_owned();
    }
    let words = text.split_ascii_whitespace().flat_map(|word| " ".chars().chain(word.chars()));
    let mut characters = words.skip(1);
    let printable = |it: char| if it.is_control() { char::REPLACEMENT_CHARACTER } else { it };
    let mut shown: String = characters.by_ref().take(longest).map(printable).collect();
    shown.extend(characters.next().map(|_| '…'));
    shown
}
