//! The meaning of C: the types of its declarations and expressions, and its constraints.
//!
//! One checker serves twice. The file's index runs it over every interface in order, to learn what
//! each declares. Inference runs it over one whole chunk, and tells it only the entities that the
//! chunk names and the structures that it looks into.

mod access;
mod assignment;
mod attributes;
mod block_linkage;
mod builtins;
mod calls;
mod casts;
mod contract;
mod declarations;
mod enumerations;
mod environment;
mod expressions;
mod folding;
mod initializers;
mod layout;
mod linkage;
mod measures;
mod operand;
mod operators;
mod placement;
mod records;
mod rule;
mod statements;
mod surroundings;
mod switches;
mod tags;
mod types;
mod vectors;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use sema_db::{Chunk, Db, File};
use sema_syntax::c::Mode;
use sema_target::{Integer, Target};

pub use self::block_linkage::{Conflict, Declaration, linkage_conflicts};
pub use self::contract::{Callee, Contract, FormatArguments};
pub(crate) use self::environment::InDatabase;
pub use self::environment::{Entity, Linkage, Role, record};
pub use self::folding::Number;
pub(crate) use self::layout::layout_with;
pub use self::layout::{Layout, layout_of};
pub use self::records::{Member, Record};
pub use self::rule::{Detail, Rule, Site, Violation};
use self::statements::Function;
pub use self::surroundings::Surroundings;
use crate::constant::Values;
use crate::ty::{Held, holding};
use crate::{
    Body, Decl, DeclId, ExprId, Fact, Home, Inference, IntKind, ItemId, Name, NameId, Problem,
    Readers, Scopes, StmtId, Table, Type, TypeRef,
};

/// What inference finds beyond types, most of it in C alone. The pairs are sorted.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Findings {
    pub(crate) owners: Vec<(ExprId, Type)>,
    pub(crate) values: Vec<(ExprId, Number)>,
    pub(crate) notes: Vec<(ExprId, Note)>,
    pub(crate) enumerators: Vec<(DeclId, i128)>,
    /// These two are of a teaching dialect.
    pub(crate) constants: Vec<(DeclId, Values)>,
    pub(crate) offsets: Vec<(ExprId, u64)>,
    pub(crate) records: Vec<(Type, DeclId, Arc<Record>)>,
    /// Each has only its `enumerators`.
    pub(crate) enumerations: Vec<(Type, Arc<Record>)>,
    /// The `static` things of the file that it names, outside their own declarations. Sorted.
    pub(crate) statics_used: Vec<NameId>,
    /// For the value of each switch that lacks any.
    pub(crate) missing_enumerators: Vec<(ExprId, Box<[Name]>)>,
    pub(crate) never_returning: Vec<DeclId>,
    pub(crate) linked: Vec<DeclId>,
    /// Each value that an initialiser puts into a member which points to functions.
    pub(crate) stored: Vec<(ExprId, Type, Name)>,
    /// In a file that is read once: the tags of the structures that each root looks into.
    pub(crate) consulted: Vec<(StmtId, Name)>,
    /// The first use of each name that nothing declares at that point.
    pub(crate) unbound: Vec<ExprId>,
    /// What it has asked of the structures and unions of the file. Sorted.
    pub(crate) facts: Box<[Fact]>,
    /// The types that the check made. Whoever keeps a part of its result must keep this too.
    pub(crate) held: Held,
}

/// What an expression means, beyond its type and value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    Call(Callee),
    /// A `_Generic` or `__builtin_choose_expr`, which stands for this operand.
    Chooses(ExprId),
    /// A member of so many bits.
    BitField(u8),
    /// A member that shares its bytes with others.
    InUnion {
        is_bit_field: bool,
    },
    /// The name of a `const` variable that is not local.
    Constant(i64),
    /// A name that the linker may leave undefined.
    Weak,
    /// A `sizeof` of this type.
    Measures(Type),
}

/// What a chunk is told of the text before it.
pub(crate) trait Outside {
    fn record(&self, ty: Type) -> Option<Arc<Record>>;

    fn values(&self, constant: ItemId) -> Option<Values>;

    /// Whether the structure is defined anywhere in the file.
    fn is_ever_complete(&self, ty: Type) -> bool;

    /// C99 6.7.4p6: no declaration in the file makes the definition an external one.
    fn stays_inline(&self, function: &str) -> bool;
}

pub(crate) struct Checked {
    pub(crate) inference: Inference,
    pub(crate) entities: Table<Decl, Option<Entity>>,
    /// The tags that are declared at file scope just by being used.
    pub(crate) implicit_tags: Vec<(NameId, Entity)>,
}

struct Checker<'a> {
    body: &'a Body,
    scopes: &'a Scopes,
    chunk: Chunk,
    file: File,
    target: &'a Target,
    mode: Mode,
    outside: &'a dyn Outside,
    result: Inference,
    findings: Findings,

    /// What each name means at file scope by now.
    file_scope: Table<Name, Option<Entity>>,
    /// The latest of the chunk's own declarations there.
    file_decls: Table<Name, Option<DeclId>>,
    entities: Table<Decl, Option<Entity>>,
    /// What `functions_passed` was at the last complaint about each name.
    reported: Table<Name, Option<u32>>,
    functions_passed: u32,
    types: Table<TypeRef, Option<Type>>,
    /// `None` for one that is incomplete.
    records: FxHashMap<Type, Option<Arc<Record>>>,
    facts: FxHashSet<Fact>,
    /// The structures that the current root has looked into, if that is wanted.
    consulted: Option<FxHashSet<Type>>,
    /// The structures whose members are being checked.
    open_records: Vec<Type>,
    /// Those that are in scope, with the depth of their scope.
    implicit_tags: Vec<(NameId, u32, Entity)>,
    /// How many tags have been numbered, outside and inside bodies.
    tag_counts: [u32; 2],
    /// 0 at file scope.
    depth: u32,
    /// The innermost scope is that of a prototype.
    is_in_prototype: bool,
    function: Option<Function>,
    /// Inside how many operands that are not evaluated.
    unevaluated: u32,
    /// Inside an enumeration that is defined a second time.
    repeats_tag: bool,
    /// Where the value of a `const` variable counts as a constant.
    folds_variables: bool,
}

pub(crate) fn infer(db: &dyn Db, chunk: Chunk) -> Inference {
    let (body, scopes) = (crate::body(db, chunk), crate::scopes(db, chunk));
    let known = environment::known_entities(db, chunk).iter().copied();
    let outside = environment::InDatabase { db, chunk };
    check(db, body, scopes, chunk, known, &outside).inference
}

pub(crate) fn target_of(db: &dyn Db, chunk: Chunk) -> &Target {
    chunk
        .file(db)
        .language(db)
        .preprocessing
        .as_ref()
        .map_or(&Target::ALL[0], |options| &options.target)
}

/// `known` has what the text before the chunk declares, for each of its free names.
pub(crate) fn check(
    db: &dyn Db,
    body: &Body,
    scopes: &Scopes,
    chunk: Chunk,
    known: impl Iterator<Item = Option<Entity>>,
    outside: &dyn Outside,
) -> Checked {
    let mut checker = Checker {
        body,
        scopes,
        chunk,
        file: chunk.file(db),
        target: target_of(db, chunk),
        mode: chunk.dialect(db).mode,
        outside,
        result: Inference::new(body),
        findings: Findings::default(),
        file_scope: Table::filled(&body.names, None),
        file_decls: Table::filled(&body.names, None),
        entities: Table::filled(&body.decls, None),
        reported: Table::filled(&body.names, None),
        functions_passed: 0,
        types: Table::filled(&body.type_refs, None),
        records: FxHashMap::default(),
        facts: FxHashSet::default(),
        consulted: chunk.file(db).language(db).is_read_once.then(FxHashSet::default),
        open_records: Vec::new(),
        implicit_tags: Vec::new(),
        tag_counts: [0; 2],
        depth: 0,
        is_in_prototype: false,
        function: None,
        unevaluated: 0,
        repeats_tag: false,
        folds_variables: false,
    };
    scopes
        .free_names
        .iter()
        .zip(known)
        .for_each(|(free, entity)| checker.file_scope[free.name] = entity);
    checker.result.problems.extend(body.violations.iter().copied().map(Problem::Violation));
    let ((), held) = holding(|| {
        for &root in &body.roots {
            checker.statement(root);
            checker.note_consulted(root);
            checker.functions_passed += u32::from(body.defines_function(root));
        }
    });

    let Checker { mut result, mut findings, entities, implicit_tags, facts, .. } = checker;
    findings.facts = Readers::sorted(facts.into_iter().collect());
    findings.owners.sort_by_key(|&(expr, _)| expr);
    findings.values.sort_by_key(|&(expr, _)| expr);
    findings.notes.sort_by_key(|&(expr, _)| expr);
    findings.missing_enumerators.sort();
    findings.statics_used.sort();
    findings.statics_used.dedup();
    findings.enumerators.sort_by_key(|&(decl, _)| decl);
    findings.unbound.sort();
    result.c = Some(Box::new(Findings { held, ..findings }));
    let implicit_tags = implicit_tags.into_iter().map(|(name, _, entity)| (name, entity)).collect();
    Checked { inference: result, entities, implicit_tags }
}

impl Checker<'_> {
    fn report(&mut self, violation: Violation) {
        if violation.rule.applies_in(self.mode) {
            self.result.problems.push(Problem::Violation(violation));
        }
    }

    fn note(&mut self, expr: ExprId, note: Note) {
        self.findings.notes.extend(self.function.is_some().then_some((expr, note)));
    }

    fn integer_type(&self, integer: Integer) -> Type {
        Type::integer(IntKind::of(integer, self.target))
    }

    fn size_type(&self) -> Type {
        self.integer_type(self.target.size_rank.unsigned())
    }

    fn forbid(&mut self, rule: Rule, at: impl Into<Site>) {
        self.report(Violation::new(rule, at));
    }

    /// For a rule whose message names a type.
    fn forbid_type(&mut self, rule: Rule, at: impl Into<Site>, ty: Type) {
        self.report(Violation::new(rule, at).with(ty));
    }

    fn in_scope<T>(&mut self, is_prototype: bool, check: impl FnOnce(&mut Self) -> T) -> T {
        let (tags, was_in_prototype) =
            (self.implicit_tags.len(), std::mem::replace(&mut self.is_in_prototype, is_prototype));
        let variable_types = self.function.as_ref().map(|function| function.innermost_variable);
        self.depth += 1;
        let result = check(self);
        (self.depth, self.is_in_prototype) = (self.depth - 1, was_in_prototype);
        self.implicit_tags.truncate(tags);
        if let Some((function, outer)) = self.function.as_mut().zip(variable_types) {
            function.innermost_variable = outer;
        }
        result
    }

    /// The same in the index as in inference, since the first sees no bodies.
    fn new_home(&mut self, has_name: bool) -> Home {
        let is_in_body = self.function.is_some();
        if has_name && self.depth == 0 {
            return Home::File(self.file);
        }
        let count = &mut self.tag_counts[usize::from(is_in_body)];
        *count += 1;
        if is_in_body {
            Home::Body(self.chunk, *count)
        } else {
            Home::Interface(self.chunk, *count)
        }
    }
}
