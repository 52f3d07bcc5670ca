//! Declarations, and types as they are written.

use super::{ExprId, List, NameId, Stmt, StmtId, TypeRefId};
use crate::{DeclId, Prototype, Qualifiers, TagKeyword, Type};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decl {
    pub name: Option<NameId>,
    /// Known at once in C-Minus and PL/0. In C it is unknown here, and inference works it out from `written`.
    pub ty: Type,
    pub written: Option<TypeRefId>,
    pub kind: DeclKind,
    pub attributes: Attributes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeclKind {
    /// Also a function that gets its type from a typedef.
    Variable {
        initializer: Option<ExprId>,
    },
    Parameter,
    /// Of PL/0, which writes no types.
    Var,
    /// Of PL/0.
    Constant {
        value: ExprId,
    },
    /// A prototype has no `body`.
    Function {
        form: FunctionForm,
        parameters: List<Decl>,
        body: Option<StmtId>,
    },
    Typedef,
    Member {
        width: Option<ExprId>,
    },
    Enumerator {
        value: Option<ExprId>,
    },
    /// Without `members`, it is `struct s;`.
    Record {
        keyword: TagKeyword,
        members: Option<List<Stmt>>,
    },
    Enum {
        enumerators: List<Decl>,
    },
    Label,
}

/// All have a body that is analysed alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionForm {
    Function,
    Procedure,
    /// It has no name.
    MainStatement,
}

/// What specifiers and attributes say, apart from the type.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attributes {
    pub storage: Storage,
    pub is_inline: bool,
    pub never_returns: bool,
    pub may_be_unused: bool,
    pub is_packed: bool,
    pub is_transparent: bool,
    /// The greatest alignment that `#pragma pack` allows its members, or 0.
    pub packing: u8,
    pub alignment: Option<ExprId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Storage {
    #[default]
    Unspecified,
    Auto,
    Register,
    Static,
    Extern,
    Typedef,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TypeRef {
    Known(Type),
    /// A typedef name.
    Named(ExprId),
    /// Such as `struct s`, where that is no declaration of its own.
    Tagged {
        keyword: TagKeyword,
        name: ExprId,
    },
    Defined(DeclId),
    TypeOf(ExprId),
    Qualified {
        inner: TypeRefId,
        qualifiers: Qualifiers,
    },
    /// GNU's `mode` gives an integer type another size.
    Resized {
        inner: TypeRefId,
        size: u8,
    },
    Pointer(TypeRefId),
    /// Only a parameter may have `qualifiers` or `static` between its brackets.
    Array {
        element: TypeRefId,
        length: ArrayLength,
        qualifiers: Qualifiers,
        is_static: bool,
    },
    Function {
        result: TypeRefId,
        parameters: List<Decl>,
        prototype: Prototype,
        is_whole: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArrayLength {
    Absent,
    /// `[*]`
    Unspecified,
    Given(ExprId),
}

impl Decl {
    pub(crate) fn new(name: Option<NameId>, kind: DeclKind) -> Decl {
        Decl { name, ty: Type::UNKNOWN, written: None, kind, attributes: Attributes::default() }
    }
}
