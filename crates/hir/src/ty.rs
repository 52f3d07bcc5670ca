//! Types, interned so that they are copied and compared as one word.
//!
//! A type belongs to the memos that made it, and is freed with the last of them; see [`held`]. The
//! table is outside salsa, where each type would cost every function a dependency to revalidate.
//!
//! A type remembers its typedef names and qualifiers, and [`Type::kind`] looks through both. A
//! structure is only named here; its members are a [`Record`](crate::Record).

mod arithmetic;
mod compatibility;
mod display;
mod form;
mod handle;
mod held;
mod pl0;
mod table;

use std::ops::{BitOr, Deref};
use std::rc::Rc;
use std::sync::LazyLock;

use sema_db::{Chunk, File};
pub use sema_syntax::c::literal::FloatKind;

pub use self::arithmetic::IntKind;
use self::form::Form;
pub(crate) use self::form::TypedefAttributes;
use self::handle::Class;
pub use self::handle::Type;
use self::held::intern;
pub(crate) use self::held::{Held, holding};
use self::table::Slot;
use crate::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// The type of whatever is already reported as wrong. Nothing more is said about it.
    Unknown,
    Void,
    Integer(IntKind),
    Floating(FloatKind),
    Complex(FloatKind),
    Pointer(Type),
    /// Of `nullptr`.
    NullPointer,
    Vector {
        element: Type,
        length: u64,
    },
    /// Without a `length`, it is variable or else incomplete.
    Array {
        element: Type,
        length: Option<u64>,
        is_variable: bool,
    },
    /// See also [`Type::parameters`].
    Function {
        result: Type,
        prototype: Prototype,
    },
    /// See also [`Type::tag`].
    Record,
    Enum(IntKind),
}

/// The types of a function's parameters.
pub struct Parameters(Rc<Form>);

impl Deref for Parameters {
    type Target = [Type];

    fn deref(&self) -> &[Type] {
        self.0.parameters().unwrap_or_default()
    }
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

impl Prototype {
    const ALL: [Prototype; 4] =
        [Prototype::Fixed, Prototype::Variadic, Prototype::Absent, Prototype::OldStyle];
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
    /// A file's scope has one tag of each name. Which declaration is first does not count, so the
    /// type stays the same while that is edited, or another comes before it.
    File(File),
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
    pub const ATOMIC: Qualifiers = Qualifiers(8);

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

impl Type {
    pub const UNKNOWN: Type = Type::without_slot(Class::Unknown);
    pub const VOID: Type = Type::without_slot(Class::Void);
    pub const INT: Type = Type::without_slot(Class::Integer(IntKind::Int));
    pub(crate) const NULL_POINTER: Type = Type::without_slot(Class::NullPointer);
    pub const FLOAT: Type = Type::floating(FloatKind::Float, false);

    #[inline]
    pub(crate) fn integer(kind: IntKind) -> Type {
        match kind {
            IntKind::BitInt(_) | IntKind::UnsignedBitInt(_) => intern(Form::BitInt(kind)),
            _ => Type::without_slot(Class::Integer(kind)),
        }
    }

    /// The `bool` of a teaching dialect, which takes a cell as an `int` does.
    pub fn boolean() -> Type {
        static BOOL: LazyLock<(Type, Held)> =
            LazyLock::new(|| holding(|| Type::INT.named("bool".into(), Default::default())));
        BOOL.0
    }

    pub(crate) fn vector(element: Type, length: u64) -> Type {
        intern(Form::Vector { element, length })
    }

    pub(crate) const fn floating(kind: FloatKind, is_complex: bool) -> Type {
        Type::without_slot(if is_complex { Class::Complex(kind) } else { Class::Floating(kind) })
    }

    pub(crate) fn array(element: Type, length: Option<u64>) -> Type {
        Type::any_array(element, length, false)
    }

    pub(crate) fn any_array(element: Type, length: Option<u64>, is_variable: bool) -> Type {
        intern(Form::Array { element, length, is_variable })
    }

    pub(crate) fn function(result: Type, parameters: Option<Box<[Type]>>) -> Type {
        Type::any_function(result, parameters, Prototype::Fixed)
    }

    pub(crate) fn any_function(
        result: Type,
        parameters: Option<Box<[Type]>>,
        prototype: Prototype,
    ) -> Type {
        intern(Form::Function { result, parameters, prototype })
    }

    /// Only an enumeration has an `underlying` type.
    pub(crate) fn tagged(tag: Tag, underlying: IntKind) -> Type {
        intern(match tag.keyword {
            TagKeyword::Enum => Form::Enum(tag, underlying),
            TagKeyword::Struct | TagKeyword::Union => Form::Record(tag),
        })
    }

    pub(crate) fn pointer(self) -> Type {
        held::pointer_to(self)
    }

    pub(crate) fn named(self, name: Name, attributes: TypedefAttributes) -> Type {
        if self.is_unknown() {
            self
        } else {
            intern(Form::Named { name, meaning: self, attributes })
        }
    }

    /// C99 6.7.3p8: the qualifiers of an array belong to its elements.
    pub(crate) fn qualified(self, added: Qualifiers) -> Type {
        match self.kind() {
            _ if self.qualifiers().contains(added) => self,
            TypeKind::Unknown | TypeKind::Function { .. } => self,
            TypeKind::Array { element, length, is_variable } => {
                let element = sema_syntax::limits::descend(|| element.qualified(added));
                Type::any_array(element, length, is_variable)
            }
            _ if self.qualifiers() != Qualifiers::NONE
                && let Some(&Form::Qualified(inner, old)) = self.form().as_deref() =>
            {
                intern(Form::Qualified(inner, old | added))
            }
            _ => intern(Form::Qualified(self, added)),
        }
    }

    /// It keeps its typedef name if that brings no qualifier.
    #[inline]
    pub fn unqualified(self) -> Type {
        match self.qualifiers() {
            Qualifiers::NONE => self,
            _ => self.slot().map_or(self, Slot::unqualified),
        }
    }

    #[inline(always)]
    pub fn kind(self) -> TypeKind {
        match self.class() {
            Class::Unknown => TypeKind::Unknown,
            Class::Void => TypeKind::Void,
            Class::Integer(kind) => TypeKind::Integer(kind),
            Class::BitInt { is_signed } => TypeKind::Integer(self.bit_int(is_signed)),
            Class::NullPointer => TypeKind::NullPointer,
            Class::Vector => TypeKind::Vector {
                element: self.inner(),
                length: self.slot().map_or(0, Slot::length),
            },
            Class::Floating(kind) => TypeKind::Floating(kind),
            Class::Complex(kind) => TypeKind::Complex(kind),
            Class::Pointer => TypeKind::Pointer(self.inner()),
            Class::Array { has_length, is_variable } => {
                let length = self.slot().filter(|_| has_length).map(Slot::length);
                TypeKind::Array { element: self.inner(), length, is_variable }
            }
            Class::Function(prototype) => TypeKind::Function { result: self.inner(), prototype },
            Class::Record => TypeKind::Record,
            Class::Enum(kind) => TypeKind::Enum(kind),
        }
    }

    #[inline]
    fn inner(self) -> Type {
        self.slot().map_or(Type::UNKNOWN, Slot::inner)
    }

    /// Without the typedef names and qualifiers around it.
    #[inline]
    pub fn bare(self) -> Type {
        self.slot().map_or(self, Slot::bare)
    }

    /// Without typedef names at any depth.
    #[inline]
    pub fn canonical(self) -> Type {
        self.slot().map_or(self, Slot::canonical)
    }

    /// That of the nearest typedef around it.
    pub fn typedef_name(self) -> Option<Name> {
        match &*self.form()? {
            Form::Named { name, .. } => Some(name.clone()),
            form => form.wrapped()?.typedef_name(),
        }
    }

    /// What the nearest typedef around it asks for.
    pub(crate) fn own_alignment(self) -> Option<u64> {
        if !self.slot()?.has_own_alignment() {
            return None;
        }
        self.form()?.typedef_attributes().alignment
    }

    /// Whether a typedef has made it a transparent union.
    pub(crate) fn is_transparent(self) -> bool {
        self.is_record() && self.form().is_some_and(|form| form.typedef_attributes().is_transparent)
    }

    #[inline]
    pub fn is_vector(self) -> bool {
        matches!(self.class(), Class::Vector)
    }

    #[inline]
    pub(crate) fn is_null_pointer(self) -> bool {
        matches!(self.class(), Class::NullPointer)
    }

    #[inline]
    pub fn is_unknown(self) -> bool {
        self == Type::UNKNOWN
    }

    #[inline]
    pub fn is_void(self) -> bool {
        matches!(self.class(), Class::Void)
    }

    #[inline]
    pub fn is_array(self) -> bool {
        matches!(self.class(), Class::Array { .. })
    }

    #[inline]
    pub fn is_function(self) -> bool {
        matches!(self.class(), Class::Function(_))
    }

    #[inline]
    pub fn is_record(self) -> bool {
        matches!(self.class(), Class::Record)
    }

    pub fn tag(self) -> Option<Tag> {
        let has_tag = matches!(self.class(), Class::Record | Class::Enum(_));
        match &*has_tag.then(|| self.bare().form())?? {
            Form::Record(tag) | Form::Enum(tag, _) => Some(tag.clone()),
            _ => None,
        }
    }

    /// `None` unless it is a function whose list is whole enough to check calls against.
    pub fn parameters(self) -> Option<Parameters> {
        let form = self.is_function().then(|| self.bare().form())??;
        form.parameters().is_some().then_some(Parameters(form))
    }

    #[inline]
    pub fn pointee(self) -> Option<Type> {
        matches!(self.class(), Class::Pointer).then(|| self.inner())
    }

    /// What a function returns, what an array or a vector holds, or else the type itself.
    #[inline]
    pub fn base(self) -> Type {
        if self.is_array() || self.is_function() || self.is_vector() { self.inner() } else { self }
    }

    /// What an array of any number of dimensions holds.
    pub fn innermost_element(mut self) -> Type {
        while self.is_array() {
            self = self.base();
        }
        self
    }

    /// Of each dimension of an array, outermost first.
    pub fn lengths(self) -> impl Iterator<Item = Option<u64>> {
        std::iter::successors(Some(self), |it| Some(it.base())).map_while(|ty| match ty.kind() {
            TypeKind::Array { length, .. } => Some(length),
            _ => None,
        })
    }

    /// How many subscripts it takes.
    pub fn rank(self) -> usize {
        self.lengths().count()
    }

    /// In a teaching dialect, an array is passed with its own length.
    pub(crate) fn as_parameter(self) -> Type {
        match self.kind() {
            TypeKind::Array { element, length: Some(_), .. } => Type::array(element, None),
            TypeKind::Function { .. } => Type::UNKNOWN,
            _ => self,
        }
    }

    /// C99 6.7.5p3
    pub(crate) fn is_variably_modified(self) -> bool {
        self.slot().is_some_and(Slot::is_variably_modified)
    }

    /// Whether no variable can have this type.
    pub(crate) fn is_void_storage(self) -> bool {
        !self.is_function() && self.innermost_element().is_void()
    }

    /// The type that uses of a name declared so are checked against.
    pub(crate) fn or_unknown_if_void(self) -> Type {
        if self.is_void_storage() { Type::UNKNOWN } else { self }
    }
}
