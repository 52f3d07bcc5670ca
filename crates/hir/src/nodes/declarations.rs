//! Declarations, and types as they are written.

use sema_target::AttributeKind;

use super::{ExprId, List, NameId, Stmt, StmtId, TypeRefId};
use crate::{DeclId, FloatKind, Prototype, Qualifiers, TagKeyword, Type};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decl {
    pub name: Option<NameId>,
    /// As far as it is known at once. Where there are declared types, inference works it out from `written`.
    pub ty: Type,
    pub written: Option<TypeRefId>,
    pub kind: DeclKind,
    pub specifiers: Specifiers,
    pub attributes: List<Attribute>,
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
    /// Without `enumerators`, it is `enum e : int;`.
    Enum {
        /// The type that C23 lets it name, or the size that `mode` asks for.
        underlying: Option<TypeRefId>,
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

/// What the keywords of a declaration say, apart from its type.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Specifiers {
    pub storage: Storage,
    pub is_inline: bool,
    pub is_noreturn: bool,
    pub is_thread_local: bool,
    pub is_constexpr: bool,
    /// The greatest alignment that `#pragma pack` allows its members, or 0.
    pub packing: u8,
}

/// `__attribute__((name))`, `[[name]]` or `_Alignas`. Those that mean nothing to sema are not kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attribute {
    pub kind: AttributeKind,
    pub argument: Option<ExprId>,
    /// The first of the numbers in a list such as `nonnull(1, 3)`, and then zeros.
    pub(crate) numbers: [u8; 4],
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
    Unqualified(TypeRefId),
    /// `_Atomic ( type-name )`
    Atomic(TypeRefId),
    /// `__auto_type`, and the `auto` of C23.
    Inferred,
    BitInt {
        width: ExprId,
        is_unsigned: bool,
    },
    /// GNU's `mode` gives an arithmetic type another size.
    Resized {
        inner: TypeRefId,
        mode: MachineMode,
    },
    Vector {
        element: TypeRefId,
        size: ExprId,
        counts_bytes: bool,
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
pub enum MachineMode {
    /// Of so many bytes.
    Integer(u8),
    Floating(FloatKind),
    Complex(FloatKind),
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
        let (specifiers, attributes) = (Specifiers::default(), List::EMPTY);
        Decl { name, ty: Type::UNKNOWN, written: None, kind, specifiers, attributes }
    }
}
