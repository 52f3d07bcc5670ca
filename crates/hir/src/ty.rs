//! Types, interned so that they are copied and compared as one pointer.
//!
//! The table is outside salsa, where each type would cost every function a dependency to
//! revalidate. It is never emptied: it holds one entry for each distinct type ever written.
//!
//! A type remembers its typedef names and qualifiers, and [`Type::kind`] looks through both. A
//! structure is only named here; its members are a [`Record`](crate::Record).

mod arithmetic;
mod compatibility;
mod display;
mod pl0;

use std::borrow::Borrow;
use std::hash::{Hash, Hasher};
use std::ops::BitOr;
use std::sync::{LazyLock, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashSet;
use sema_db::Chunk;

pub use self::arithmetic::{FloatKind, IntKind};
use crate::Name;

#[derive(Clone, Copy)]
pub struct Type(&'static Node);

struct Node {
    form: Form,
    /// Without the typedef names and qualifiers around it, if it has any.
    bare: Option<Type>,
    qualifiers: Qualifiers,
    /// Without typedef names at any depth, if it has any.
    canonical: Option<Type>,
    is_variably_modified: bool,
    pointer: OnceLock<Type>,
}

#[derive(PartialEq, Eq, Hash)]
enum Form {
    Plain(TypeKind),
    Qualified(Type, Qualifiers),
    /// A typedef can ask for another alignment.
    Named {
        name: Name,
        meaning: Type,
        alignment: Option<u64>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// The type of whatever is already reported as wrong. Nothing more is said about it.
    Unknown,
    Void,
    Integer(IntKind),
    Floating(FloatKind),
    Complex(FloatKind),
    Pointer(Type),
    /// Without a `length`, it is variable or else incomplete.
    Array {
        element: Type,
        length: Option<u64>,
        is_variable: bool,
    },
    /// `parameters` is `None` if their list is too damaged to check calls against.
    Function {
        result: Type,
        parameters: Option<Box<[Type]>>,
        prototype: Prototype,
    },
    Record(Tag),
    Enum(Tag, IntKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prototype {
    Fixed,
    Variadic,
    /// As in `f()`.
    Absent,
    /// As in `f(a) int a; { ... }`: the parameters are known, and calls are not checked.
    OldStyle,
}

/// Which structure, union or enumeration a type is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tag {
    pub keyword: TagKeyword,
    /// Empty if it has none.
    pub name: Name,
    pub home: Home,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TagKeyword {
    Struct,
    Union,
    Enum,
}

/// What tells a tag from others of its name. The numbers count through a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Home {
    File,
    Interface(Chunk, u32),
    Body(Chunk, u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Qualifiers(u8);

impl Qualifiers {
    pub const NONE: Qualifiers = Qualifiers(0);
    pub const CONST: Qualifiers = Qualifiers(1);
    pub const VOLATILE: Qualifiers = Qualifiers(2);
    pub const RESTRICT: Qualifiers = Qualifiers(4);

    pub fn contains(self, other: Qualifiers) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for Qualifiers {
    type Output = Qualifiers;

    fn bitor(self, other: Qualifiers) -> Qualifiers {
        Qualifiers(self.0 | other.0)
    }
}

impl Node {
    const fn plain(kind: TypeKind) -> Node {
        Node {
            form: Form::Plain(kind),
            bare: None,
            qualifiers: Qualifiers::NONE,
            canonical: None,
            is_variably_modified: false,
            pointer: OnceLock::new(),
        }
    }
}

macro_rules! nodes {
    ($variant:ident: $($kind:expr),*) => { [$(Node::plain(TypeKind::$variant($kind))),*] };
}

static UNKNOWN: Node = Node::plain(TypeKind::Unknown);
static VOID: Node = Node::plain(TypeKind::Void);
static FLOATING: [Node; 3] =
    nodes![Floating: FloatKind::Float, FloatKind::Double, FloatKind::LongDouble];
static COMPLEX: [Node; 3] =
    nodes![Complex: FloatKind::Float, FloatKind::Double, FloatKind::LongDouble];
static INTEGERS: [Node; 15] = {
    use IntKind::*;
    nodes![Integer: Bool, Char, UnsignedPlainChar, SignedChar, UnsignedChar, Short, UnsignedShort, Int,
        UnsignedInt, Long, UnsignedLong, LongLong, UnsignedLongLong, Int128, UnsignedInt128]
};
static DERIVED: LazyLock<RwLock<FxHashSet<Interned>>> = LazyLock::new(RwLock::default);

impl Type {
    pub const UNKNOWN: Type = Type(&UNKNOWN);
    pub const VOID: Type = Type(&VOID);
    pub const INT: Type = Type(&INTEGERS[IntKind::Int as usize]);
    pub const FLOAT: Type = Type(&FLOATING[FloatKind::Float as usize]);

    pub(crate) fn integer(kind: IntKind) -> Type {
        Type(&INTEGERS[kind as usize])
    }

    pub(crate) fn floating(kind: FloatKind, is_complex: bool) -> Type {
        Type(&if is_complex { &COMPLEX } else { &FLOATING }[kind as usize])
    }

    pub(crate) fn array(element: Type, length: Option<u64>) -> Type {
        Type::of(TypeKind::Array { element, length, is_variable: false })
    }

    pub(crate) fn function(result: Type, parameters: Option<Box<[Type]>>) -> Type {
        Type::of(TypeKind::Function { result, parameters, prototype: Prototype::Fixed })
    }

    pub(crate) fn pointer(self) -> Type {
        *self.0.pointer.get_or_init(|| Type::of(TypeKind::Pointer(self)))
    }

    /// For the kinds that have parts. The others have their own constructors.
    pub(crate) fn of(kind: TypeKind) -> Type {
        Type::intern(Form::Plain(kind))
    }

    pub(crate) fn named(self, name: Name, alignment: Option<u64>) -> Type {
        if self.is_unknown() {
            self
        } else {
            Type::intern(Form::Named { name, meaning: self, alignment })
        }
    }

    /// C99 6.7.3p8: the qualifiers of an array belong to its elements.
    pub(crate) fn qualified(self, added: Qualifiers) -> Type {
        match (self.kind(), &self.0.form) {
            _ if self.qualifiers().contains(added) => self,
            (TypeKind::Unknown | TypeKind::Function { .. }, _) => self,
            (&TypeKind::Array { element, length, is_variable }, _) => {
                let element = sema_syntax::limits::descend(|| element.qualified(added));
                Type::of(TypeKind::Array { element, length, is_variable })
            }
            (_, &Form::Qualified(inner, old)) => Type::intern(Form::Qualified(inner, old | added)),
            _ => Type::intern(Form::Qualified(self, added)),
        }
    }

    /// It keeps its typedef name if that brings no qualifier.
    #[inline]
    pub(crate) fn unqualified(self) -> Type {
        match self.0.form {
            _ if self.0.qualifiers == Qualifiers::NONE => self,
            Form::Qualified(inner, _) if inner.0.qualifiers == Qualifiers::NONE => inner,
            _ => self.bare(),
        }
    }

    fn intern(form: Form) -> Type {
        if let Some(known) = DERIVED.read().unwrap_or_else(PoisonError::into_inner).get(&form) {
            return known.0;
        }
        let (bare, qualifiers) = match form {
            Form::Plain(_) => (None, Qualifiers::NONE),
            Form::Qualified(inner, added) => (Some(inner.bare()), inner.0.qualifiers | added),
            Form::Named { meaning, .. } => (Some(meaning.bare()), meaning.0.qualifiers),
        };
        let (canonical, is_variably_modified) = (form.without_names(), form.is_variably_modified());
        let mut table = DERIVED.write().unwrap_or_else(PoisonError::into_inner);
        let known = table.get(&form).map(|known| known.0);
        let ty = known.unwrap_or_else(|| {
            Type(Box::leak(Box::new(Node {
                form,
                bare,
                qualifiers,
                canonical,
                is_variably_modified,
                pointer: OnceLock::new(),
            })))
        });
        table.insert(Interned(ty));
        ty
    }

    #[inline]
    pub fn kind(self) -> &'static TypeKind {
        match &self.bare().0.form {
            Form::Plain(kind) => kind,
            _ => &TypeKind::Unknown,
        }
    }

    /// Without the typedef names and qualifiers around it.
    #[inline]
    pub fn bare(self) -> Type {
        self.0.bare.unwrap_or(self)
    }

    /// Without typedef names at any depth.
    pub fn canonical(self) -> Type {
        self.0.canonical.unwrap_or(self)
    }

    pub fn qualifiers(self) -> Qualifiers {
        self.0.qualifiers
    }

    /// What the nearest typedef around it asks for.
    pub(crate) fn own_alignment(self) -> Option<u64> {
        match self.0.form {
            Form::Plain(_) => None,
            Form::Qualified(inner, _) => inner.own_alignment(),
            Form::Named { alignment, .. } => alignment,
        }
    }

    #[inline]
    pub fn is_unknown(self) -> bool {
        self == Type::UNKNOWN
    }

    pub fn is_void(self) -> bool {
        self.bare() == Type::VOID
    }

    pub fn is_array(self) -> bool {
        matches!(self.kind(), TypeKind::Array { .. })
    }

    pub fn is_function(self) -> bool {
        matches!(self.kind(), TypeKind::Function { .. })
    }

    pub fn is_record(self) -> bool {
        matches!(self.kind(), TypeKind::Record(_))
    }

    pub fn tag(self) -> Option<&'static Tag> {
        match self.kind() {
            TypeKind::Record(tag) | TypeKind::Enum(tag, _) => Some(tag),
            _ => None,
        }
    }

    #[inline]
    pub fn pointee(self) -> Option<Type> {
        match *self.kind() {
            TypeKind::Pointer(pointee) => Some(pointee),
            _ => None,
        }
    }

    /// What a function returns, what an array holds, or else the type itself.
    pub fn base(self) -> Type {
        match *self.kind() {
            TypeKind::Array { element: base, .. } | TypeKind::Function { result: base, .. } => base,
            _ => self,
        }
    }

    /// What an array of any number of dimensions holds.
    pub(crate) fn innermost_element(mut self) -> Type {
        while self.is_array() {
            self = self.base();
        }
        self
    }

    /// C99 6.7.5p3
    pub(crate) fn is_variably_modified(self) -> bool {
        self.0.is_variably_modified
    }

    /// Whether no variable can have this type.
    pub(crate) fn is_void_storage(self) -> bool {
        !self.is_function() && self.base() == Type::VOID
    }

    /// The type that uses of a name declared so are checked against.
    pub(crate) fn or_unknown_if_void(self) -> Type {
        if self.is_void_storage() { Type::UNKNOWN } else { self }
    }
}

impl Form {
    fn is_variably_modified(&self) -> bool {
        match self {
            Form::Plain(TypeKind::Array { is_variable: true, .. }) => true,
            Form::Named { meaning: inner, .. }
            | Form::Qualified(inner, _)
            | Form::Plain(
                TypeKind::Pointer(inner)
                | TypeKind::Array { element: inner, .. }
                | TypeKind::Function { result: inner, .. },
            ) => inner.is_variably_modified(),
            Form::Plain(_) => false,
        }
    }

    /// `None` if it has no typedef name in it.
    fn without_names(&self) -> Option<Type> {
        match self {
            Form::Named { meaning, .. } => Some(meaning.canonical()),
            Form::Qualified(inner, added) => Some(inner.0.canonical?.qualified(*added)),
            Form::Plain(TypeKind::Pointer(pointee)) => Some(pointee.0.canonical?.pointer()),
            &Form::Plain(TypeKind::Array { element, length, is_variable }) => {
                Some(Type::of(TypeKind::Array {
                    element: element.0.canonical?,
                    length,
                    is_variable,
                }))
            }
            Form::Plain(TypeKind::Function { result, parameters, prototype }) => {
                parameters.iter().flatten().chain([result]).find_map(|part| part.0.canonical)?;
                let parameters = parameters
                    .as_ref()
                    .map(|types| types.iter().map(|ty| ty.canonical()).collect());
                Some(Type::of(TypeKind::Function {
                    result: result.canonical(),
                    parameters,
                    prototype: *prototype,
                }))
            }
            Form::Plain(_) => None,
        }
    }
}

impl PartialEq for Type {
    #[inline]
    fn eq(&self, other: &Type) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Type {}

impl Hash for Type {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// A type in the table, where it is found by its form.
#[derive(PartialEq, Eq)]
struct Interned(Type);

impl Hash for Interned {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.0.form.hash(state);
    }
}

impl Borrow<Form> for Interned {
    fn borrow(&self) -> &Form {
        &self.0.0.form
    }
}
