//! The types of C-Minus and its kin: numbers, arrays, structures and functions. What a dialect lacks
//! is reported from the syntax tree, so only the features that change a rule are asked for here.

mod calls;
mod constants;
mod declarations;
mod expressions;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use sema_db::{Chunk, Db, File};
use sema_syntax::limits::descend;
use sema_syntax::{Dialect, Feature};

use crate::c::{Findings, InDatabase, Outside};
use crate::constant::{Constant, Values};
use crate::ty::holding;
use crate::{
    Body, Decl, DeclId, ExprId, Fact, Inference, NameId, Problem, Readers, Record, Resolver, Stmt,
    StmtId, Table, Type, TypeRefId, ValueUse,
};

pub(super) fn infer(db: &dyn Db, chunk: Chunk) -> Inference {
    check(db, crate::body(db, chunk), Resolver::new(db, chunk), chunk, &InDatabase { db, chunk })
}

/// Serves the index too, where there are declared types.
pub(crate) fn check(
    db: &dyn Db,
    body: &Body,
    resolver: Resolver<'_>,
    chunk: Chunk,
    outside: &dyn Outside,
) -> Inference {
    let dialect = chunk.dialect(db);
    let mut checker = Checker {
        body,
        resolver,
        chunk,
        file: chunk.file(db),
        dialect,
        outside,
        local_types: local_types(body, resolver),
        function: None,
        loops: 0,
        result: Inference::new(body),
        declared: Declared::default(),
    };
    let ((), held) = holding(|| body.roots.iter().for_each(|&root| checker.statement(root)));
    let Checker { mut result, declared, .. } = checker;
    if dialect.has.declared_types || !declared.findings.offsets.is_empty() {
        let Declared { mut findings, facts, values, constants, .. } = declared;
        result.constants = sorted(constants).into();
        findings.owners.sort_by_key(|&(expr, _)| expr);
        findings.offsets.sort();
        let facts = Readers::sorted(facts.into_iter().collect());
        result.c = Some(Box::new(Findings { constants: sorted(values), facts, held, ..findings }));
    }
    result
}

fn sorted<K: Copy + Ord, V>(map: FxHashMap<K, V>) -> Vec<(K, V)> {
    let mut pairs = Vec::from_iter(map);
    pairs.sort_unstable_by_key(|pair| pair.0);
    pairs
}

/// Uses of a name that is declared wrongly, or twice in different ways, are not checked.
pub(super) fn local_types(body: &Body, resolver: Resolver<'_>) -> Table<Decl, Type> {
    let mut types = Table::with_capacity(body.decls.len());
    body.decls.values().for_each(|decl| types.push(decl.ty.or_unknown_if_void()));
    for &(decl, first) in &resolver.scopes.duplicates {
        if types[decl] != types[first] {
            types[decl] = Type::UNKNOWN;
        }
    }
    types
}

struct Checker<'a> {
    body: &'a Body,
    resolver: Resolver<'a>,
    chunk: Chunk,
    file: File,
    dialect: Dialect,
    outside: &'a dyn Outside,
    local_types: Table<Decl, Type>,
    /// The one whose body is being checked.
    function: Option<DeclId>,
    /// How many are around the current statement.
    loops: u32,
    result: Inference,
    declared: Declared,
}

/// What only constants and structures need.
#[derive(Default)]
struct Declared {
    findings: Findings,
    /// What the chunk has declared at file scope so far, by name.
    own_items: FxHashMap<NameId, DeclId>,
    /// Several declarators share one base.
    types: FxHashMap<TypeRefId, Type>,
    /// Those that the chunk defines. None while its members are being checked.
    records: FxHashMap<Type, Option<Arc<Record>>>,
    /// How many structures have been numbered, outside and inside bodies.
    tag_counts: [u32; 2],
    is_in_parameters: bool,
    facts: FxHashSet<Fact>,
    values: FxHashMap<DeclId, Values>,
    constants: FxHashMap<ExprId, Constant>,
}

impl Checker<'_> {
    /// Returns the type that the wrong expression goes on with.
    fn report(&mut self, problem: Problem) -> Type {
        self.result.problems.push(problem);
        Type::UNKNOWN
    }

    #[inline]
    fn has(&self, feature: Feature) -> bool {
        self.dialect.has.feature(feature)
    }

    fn statement(&mut self, stmt: StmtId) {
        descend(|| match self.body.stmts[stmt] {
            Stmt::Empty
            | Stmt::Goto(_)
            | Stmt::Asm(_)
            | Stmt::LocalLabels(_)
            | Stmt::Assertion { .. }
            | Stmt::Read(_)
            | Stmt::Write(_) => {}
            Stmt::Break => self.jump(stmt, Feature::Break),
            Stmt::Continue => self.jump(stmt, Feature::Continue),
            Stmt::Declare { base, decls } => {
                base.into_iter().for_each(|base| _ = self.type_of(base));
                self.body.list(decls).for_each(|decl| self.declaration(decl))
            }
            Stmt::Block(inner) => self.body.list(inner).for_each(|inner| self.statement(inner)),
            Stmt::Expr(expr) => {
                let found = self.expression(expr);
                let is_assignment = self.body.changed_by(expr).is_some();
                if found.is_function() || found.is_array() && self.dialect.strict && !is_assignment
                {
                    self.report(Problem::NotAValue { expr, found, used_as: ValueUse::Statement });
                }
            }
            Stmt::If { condition, then, otherwise } => {
                self.condition(condition, ValueUse::Condition);
                self.statement(then);
                otherwise.into_iter().for_each(|branch| self.statement(branch));
            }
            Stmt::For { start, condition, step, body } => {
                self.statement(start);
                condition.into_iter().for_each(|it| self.condition(it, ValueUse::Condition));
                self.statement(step);
                self.loop_body(body);
            }
            Stmt::Case { body, .. } | Stmt::Labeled { body, .. } => self.statement(body),
            Stmt::While { condition, body }
            | Stmt::Do { body, condition }
            | Stmt::Switch { value: condition, body } => {
                self.condition(condition, ValueUse::Condition);
                self.loop_body(body);
            }
            Stmt::Return(value) => self.return_statement(stmt, value),
        });
    }

    fn loop_body(&mut self, body: StmtId) {
        self.loops += 1;
        self.statement(body);
        self.loops -= 1;
    }

    fn jump(&mut self, stmt: StmtId, feature: Feature) {
        if self.loops == 0 && self.has(feature) {
            self.report(Problem::StrayJump(stmt));
        }
    }

    fn return_statement(&mut self, stmt: StmtId, value: Option<ExprId>) {
        let Some(function) = self.function else { return };
        let expected = self.result.declared[function].base();
        let has_result = expected.is_arithmetic() || expected.is_record();
        match value {
            None if has_result => _ = self.report(Problem::MissingReturnValue { stmt, function }),
            None => {}
            Some(value) if has_result => self.value_as(value, ValueUse::Returned, expected),
            Some(value) => {
                let may_be_void = [Type::VOID, Type::UNKNOWN].contains(&self.expression(value));
                if expected == Type::VOID && (self.dialect.strict || !may_be_void) {
                    self.report(Problem::UnexpectedReturnValue { value, function });
                }
            }
        }
    }
}
