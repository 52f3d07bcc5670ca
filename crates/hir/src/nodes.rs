//! The HIR of one chunk: arenas of declarations, statements and expressions, without positions.

mod declarations;
mod expressions;
mod style;

use std::marker::PhantomData;

use la_arena::{Arena, Idx, RawIdx};
use sema_target::AttributeKind;
use smol_str::SmolStr;

pub use self::declarations::{
    ArrayLength, Attribute, Decl, DeclKind, FunctionForm, MachineMode, Specifiers, Storage, TypeRef,
};
pub use self::expressions::{BinaryOp, Child, Expr, UnaryOp};
pub use self::style::Style;
use crate::{Qualifiers, Table, Violation};

pub type Name = SmolStr;
pub type NameId = Idx<Name>;
pub type DeclId = Idx<Decl>;
pub type StmtId = Idx<Stmt>;
pub type ExprId = Idx<Expr>;
pub type TypeRefId = Idx<TypeRef>;
pub type ReferenceId = Idx<Reference>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    /// Each distinct name of each space once, so that later passes index by name and never hash one.
    pub names: Arena<Name>,
    pub spaces: Table<Name, Space>,
    pub decls: Arena<Decl>,
    pub stmts: Arena<Stmt>,
    pub exprs: Arena<Expr>,
    pub type_refs: Arena<TypeRef>,
    pub references: Arena<Reference>,
    pub attributes: Arena<Attribute>,
    pub expr_styles: Table<Expr, Style>,
    pub stmt_styles: Table<Stmt, Style>,
    /// The bytes of each narrow string that has a `%` or is for the machine, up to its first zero. Sorted.
    pub(crate) formats: Vec<(ExprId, Box<[u8]>)>,
    /// What stands outside functions, and the functions.
    pub roots: Vec<StmtId>,
    /// What the chunk declares at file scope, sorted. The main statement of PL/0 is a function
    /// without a name, and is not among them.
    pub items: Vec<DeclId>,
    /// Some expression declares a tag or an enumerator, as in `sizeof (enum { A })`.
    pub(crate) declares_in_expressions: bool,
    /// Each variable and structure of a teaching dialect, with its name in the other's space. Sorted.
    pub(crate) rivals: Vec<(DeclId, NameId)>,
    /// What C forbids, and only the syntax shows.
    pub(crate) violations: Vec<Violation>,
    /// The elements of every `List`.
    pub(crate) lists: Vec<RawIdx>,
}

/// C99 6.2.3: names of different spaces never meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    Ordinary,
    Tag,
    Label,
    Member,
}

/// A run of ids, which [`Body::list`] reads.
#[derive(Debug, PartialEq)]
pub struct List<T> {
    pub(crate) start: u32,
    pub(crate) len: u32,
    pub(crate) element: PhantomData<T>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stmt {
    Empty,
    /// In C, `base` is what the specifiers say. It can declare a tag, even with no `decls`.
    Declare {
        base: Option<TypeRefId>,
        decls: List<Decl>,
    },
    Expr(ExprId),
    Block(List<Stmt>),
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    While {
        condition: ExprId,
        body: StmtId,
    },
    Do {
        body: StmtId,
        condition: ExprId,
    },
    /// `start` and `step` may be `Empty`.
    For {
        start: StmtId,
        condition: Option<ExprId>,
        step: StmtId,
        body: StmtId,
    },
    Switch {
        value: ExprId,
        body: StmtId,
    },
    /// No `values` for `default`, and two for a range.
    Case {
        values: List<Expr>,
        body: StmtId,
    },
    Labeled {
        label: DeclId,
        body: StmtId,
    },
    /// To the name of a label, or to an address.
    Goto(ExprId),
    Break,
    Continue,
    Return(Option<ExprId>),
    /// Its operands, and the labels that it may jump to.
    Asm(List<Expr>),
    /// The names in a `__label__`.
    LocalLabels(List<Expr>),
    Assertion {
        condition: ExprId,
        message: Option<ExprId>,
    },
    Read(List<Expr>),
    Write(List<Expr>),
}

/// A use of a name. It is an expression even where it names a type, a label or a member.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reference {
    pub name: NameId,
    pub expr: ExprId,
    pub usage: Usage,
}

/// What is done with a variable, or with a part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Read,
    Write,
    /// Passed whole. The callee may write to it if it is an array.
    Argument,
    Call,
    /// Its address or size is taken, or it is named only to count as used.
    Mention,
}

impl<T> List<T> {
    pub(crate) const EMPTY: List<T> = List { start: 0, len: 0, element: PhantomData };

    pub fn len(self) -> usize {
        self.len as usize
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

impl Body {
    #[inline]
    pub fn list<T>(&self, list: List<T>) -> impl ExactSizeIterator<Item = Idx<T>> + Clone {
        self.lists[list.start as usize..][..list.len as usize].iter().map(|&raw| Idx::from_raw(raw))
    }

    pub fn nth<T>(&self, list: List<T>, position: usize) -> Idx<T> {
        Idx::from_raw(self.lists[list.start as usize..][..list.len as usize][position])
    }

    /// What the narrow string `expr` has to say as a format.
    pub fn format_text(&self, expr: ExprId) -> Option<&[u8]> {
        let Expr::String { element, .. } = self.exprs[expr] else { return None };
        let position = self.formats.binary_search_by_key(&expr, |(string, _)| *string);
        (element.size() == 1).then(|| position.map_or(&[][..], |it| &self.formats[it].1))
    }

    pub fn without_labels(&self, mut stmt: StmtId) -> StmtId {
        while let Stmt::Case { body, .. } | Stmt::Labeled { body, .. } = self.stmts[stmt] {
            stmt = body;
        }
        stmt
    }

    /// The statement that an `if`, `while` or `for` ends with.
    pub fn guarded_by(&self, stmt: StmtId) -> Option<StmtId> {
        match self.stmts[stmt] {
            Stmt::If { then, otherwise, .. } => Some(otherwise.unwrap_or(then)),
            Stmt::While { body, .. } | Stmt::For { body, .. } => Some(body),
            _ => None,
        }
    }

    /// The name of `decl`, or nothing if it was left out.
    pub fn name_of(&self, decl: DeclId) -> &str {
        self.decls[decl].name.map_or("", |name| &self.names[name])
    }

    pub fn attributes_of(&self, decl: DeclId) -> impl Iterator<Item = Attribute> {
        self.list(self.decls[decl].attributes).map(|id| self.attributes[id])
    }

    pub fn has_attribute(&self, decl: DeclId, kind: AttributeKind) -> bool {
        self.attributes_of(decl).any(|attribute| attribute.kind == kind)
    }

    /// Whether `decl` gets its type from its initialiser, and then with which qualifiers.
    pub(crate) fn inferred_qualifiers(&self, decl: DeclId) -> Option<Qualifiers> {
        let (mut id, mut outermost) = (self.decls[decl].written?, None);
        loop {
            let (inner, qualifiers) = match self.type_refs[id] {
                TypeRef::Inferred => return Some(outermost.unwrap_or_default()),
                TypeRef::Qualified { inner, qualifiers } => (inner, qualifiers),
                TypeRef::Pointer(inner) => (inner, Qualifiers::NONE),
                _ => return None,
            };
            (id, outermost) = (inner, outermost.or(Some(qualifiers)));
        }
    }

    pub fn space_of(&self, decl: DeclId) -> Space {
        self.decls[decl].name.map_or(Space::Ordinary, |name| self.spaces[name])
    }

    /// The reference that `expr` is, if it is a plain name.
    pub fn as_reference(&self, expr: ExprId) -> Option<ReferenceId> {
        match self.exprs[expr] {
            Expr::Name(reference) => Some(reference),
            _ => None,
        }
    }

    pub fn as_name(&self, expr: ExprId) -> Option<NameId> {
        self.as_reference(expr).map(|reference| self.references[reference].name)
    }

    pub(crate) fn defines_function(&self, stmt: StmtId) -> bool {
        let has_body = |decl: DeclId| {
            matches!(self.decls[decl].kind, DeclKind::Function { body: Some(_), .. })
        };
        matches!(self.stmts[stmt], Stmt::Declare { decls, .. } if self.list(decls).any(has_body))
    }

    /// None unless `decl` is a function.
    pub fn parameters(&self, decl: DeclId) -> impl Iterator<Item = DeclId> {
        self.list(match self.decls[decl].kind {
            DeclKind::Function { parameters, .. } => parameters,
            _ => List::EMPTY,
        })
    }

    /// Of a structure or union, without the bit-fields that have no name.
    pub fn members(&self, record: DeclId) -> impl Iterator<Item = DeclId> {
        let DeclKind::Record { members: Some(members), .. } = self.decls[record].kind else {
            return Vec::new().into_iter();
        };
        let declared = self.list(members).flat_map(|stmt| match self.stmts[stmt] {
            Stmt::Declare { decls, .. } => self.list(decls),
            _ => self.list(List::EMPTY),
        });
        let is_padding =
            |decl: Decl| decl.name.is_none() && decl.kind != DeclKind::Member { width: None };
        declared.filter(|&decl| !is_padding(self.decls[decl])).collect::<Vec<_>>().into_iter()
    }

    pub fn parameter_names(&self, decl: DeclId) -> Vec<Name> {
        self.parameters(decl).map(|parameter| Name::new(self.name_of(parameter))).collect()
    }
}
