//! The type of every declaration and expression in a chunk, and the conversions between them.
//!
//! An expression that is reported gets the unknown type, which fits everywhere. One mistake
//! therefore gives one error.

pub(crate) mod cminus;
mod palette;
mod pl0;

use std::sync::Arc;

use sema_db::{Chunk, Db};
use sema_syntax::Family;

pub use self::palette::ExprTypes;
use crate::constant::{Constant, Values};
use crate::{
    Body, Callee, Decl, DeclId, ExprId, Name, NameId, Note, Problem, Record, StmtId, Table, Type, c,
};

#[derive(Debug, PartialEq)]
pub struct Inference {
    /// Before any conversion.
    pub types: ExprTypes,
    pub declared: Table<Decl, Type>,
    /// Each expression whose value is converted, and to what in the end. Sorted.
    pub conversions: Vec<(ExprId, Type)>,
    pub(crate) problems: Vec<Problem>,
    /// Each use of a constant of a teaching dialect, or of an element of one, and its value. Sorted.
    constants: Box<[(ExprId, Constant)]>,
    /// Set where there are declared types or lists in braces.
    pub(crate) c: Option<Box<c::Findings>>,
}

impl Inference {
    pub(crate) fn new(body: &Body) -> Inference {
        Inference {
            types: ExprTypes::unknown(body),
            declared: Table::from_iter(body.decls.values().map(|decl| decl.ty)),
            conversions: Vec::new(),
            problems: Vec::new(),
            constants: Box::default(),
            c: None,
        }
    }

    pub fn conversion(&self, expr: ExprId) -> Option<Type> {
        lookup(&self.conversions, expr)
    }

    /// The value of the constant that `expr` names, in a teaching dialect.
    #[inline]
    pub fn constant(&self, expr: ExprId) -> Option<Constant> {
        lookup(&self.constants, expr)
    }

    /// Of a `const` of a teaching dialect.
    pub fn values_of(&self, constant: DeclId) -> Option<&Values> {
        let all = &self.c.as_ref()?.constants;
        all.binary_search_by_key(&constant, |it| it.0).ok().map(|position| &all[position].1)
    }

    /// In a teaching dialect, how many cells into its variable a `value` of a list in braces goes.
    pub fn offset_of(&self, value: ExprId) -> Option<u64> {
        lookup(&self.c.as_ref()?.offsets, value)
    }

    /// The structure or union that the member named by `expr` is declared in.
    pub fn owner_of(&self, expr: ExprId) -> Option<Type> {
        lookup(&self.c.as_ref()?.owners, expr)
    }

    /// The value of an operation on constants, or of an enumerator that `expr` names.
    pub fn value_of(&self, expr: ExprId) -> Option<c::Number> {
        lookup(&self.c.as_ref()?.values, expr)
    }

    /// Each of these, with its expression. Sorted.
    pub fn values(&self) -> &[(ExprId, c::Number)] {
        self.c.as_ref().map_or(&[], |c| &c.values)
    }

    /// Sorted.
    pub fn notes(&self) -> &[(ExprId, Note)] {
        self.c.as_ref().map_or(&[], |c| &c.notes)
    }

    pub fn note(&self, expr: ExprId) -> Option<Note> {
        lookup(self.notes(), expr)
    }

    /// What is known of the function that `call` calls.
    pub fn callee(&self, call: ExprId) -> Callee {
        if let Some(Note::Call(callee)) = self.note(call) { callee } else { Callee::default() }
    }

    /// Whether a declaration of this definition's `function` says so.
    pub fn never_returns(&self, function: DeclId) -> bool {
        self.c.as_ref().is_some_and(|c| c.never_returning.contains(&function))
    }

    /// The `static` things of the file that the chunk names, outside their own bodies.
    pub fn statics_used(&self) -> &[NameId] {
        self.c.as_ref().map_or(&[], |c| &c.statics_used)
    }

    /// Those that the switch over `value` has no case for.
    pub fn missing_enumerators(&self, value: ExprId) -> &[Name] {
        let all = self.c.as_ref().map_or(&[][..], |c| &c.missing_enumerators);
        all.binary_search_by_key(&value, |(switch, _)| *switch).map_or(&[], |at| &all[at].1)
    }

    pub fn enumerator_value(&self, decl: DeclId) -> Option<i128> {
        lookup(&self.c.as_ref()?.enumerators, decl)
    }

    /// The structures and unions that the chunk defines.
    pub fn records(&self) -> &[(Type, DeclId, Arc<Record>)] {
        self.c.as_ref().map_or(&[], |c| &c.records)
    }

    /// Each value that an initialiser puts into a member which points to functions, with the member's
    /// structure and name.
    pub fn stored(&self) -> &[(ExprId, Type, Name)] {
        self.c.as_ref().map_or(&[], |c| &c.stored)
    }

    /// In a file that is read once: the tags of the structures that each root looks into.
    pub fn consulted(&self) -> &[(StmtId, Name)] {
        self.c.as_ref().map_or(&[], |c| &c.consulted)
    }

    /// The declarations inside blocks that have linkage, and so must agree with all others.
    pub fn linked(&self) -> &[DeclId] {
        self.c.as_ref().map_or(&[], |c| &c.linked)
    }
}

fn lookup<K: Ord + Copy, V: Copy>(sorted: &[(K, V)], key: K) -> Option<V> {
    sorted.binary_search_by_key(&key, |&(key, _)| key).ok().map(|position| sorted[position].1)
}

#[salsa::tracked]
pub fn infer(db: &dyn Db, chunk: Chunk) -> Inference {
    let mut inference = match chunk.dialect(db).family {
        Family::C => c::infer(db, chunk),
        Family::CMinus => cminus::infer(db, chunk),
        Family::Pl0 => pl0::infer(db, chunk),
    };
    inference.conversions.reverse();
    inference.conversions.sort_by_key(|&(expr, _)| expr);
    inference.conversions.dedup_by_key(|&mut (expr, _)| expr);
    inference.conversions.shrink_to_fit();
    inference
}

/// `decl` as its language writes it, such as `int gcd(int u, int v)`.
pub fn declaration(db: &dyn Db, chunk: Chunk, decl: DeclId) -> String {
    crate::Item::new(crate::body(db, chunk), decl, infer(db, chunk).declared[decl]).declaration()
}
