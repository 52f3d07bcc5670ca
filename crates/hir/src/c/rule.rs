//! What C forbids, as data. The wording, the clause and the severity of each rule are in `sema-diagnostics`.

use sema_syntax::c::{Edition, Feature, Mode};

use crate::{DeclId, ExprId, NameId, StmtId, Type, TypeRefId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Violation {
    pub rule: Rule,
    pub at: Site,
    pub related: Option<Site>,
    /// What the message tells, in order.
    pub details: [Option<Detail>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    Expr(ExprId),
    Stmt(StmtId),
    Decl(DeclId),
    Type(TypeRefId),
    /// The declaration of this name in an earlier chunk.
    Earlier(NameId),
    /// The declaration of what this expression names.
    DeclarationOf(ExprId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    Type(Type),
    Number(i64),
    /// As it is written.
    Text(ExprId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    // Constants
    ConstantTooLarge,
    FloatTooLarge,
    SeveralCharacters,
    NotConstant,
    NotStrictlyConstant,
    NotAnInteger,
    Overflow,
    ConstantOverflows,
    DivisionByZero,
    ShiftTooFar,
    FailedAssertion,
    FailedAssertionWithMessage,
    MixedStrings,

    // Expressions
    NotSubscriptable,
    SubscriptNotInteger,
    NotCallable,
    ArgumentCount,
    TooFewForVariadic,
    IncompleteResult,
    NotARecord,
    ArrowOnRecord,
    DotOnPointer,
    NoSuchMember,
    IncompleteValue,
    VoidValue,
    NotAPointer,
    NotAPointerArgument,
    NoAddress,
    AddressOfBitField,
    AddressOfRegister,
    AddressOfVoid,
    BadOperand,
    ComplexOperand,
    BadOperands,
    NotScalar,
    SizeOfIncomplete,
    SizeOfVoidOrFunction,
    SizeOfBitField,
    BadCast,
    CastToAggregate,
    FunctionPointerCast,
    ArithmeticOnIncomplete,
    ArithmeticOnVoid,
    DistinctPointers,
    ComparesPointerWithInteger,
    OrdersPointerWithZero,
    OrdersFunctions,
    MismatchedBranches,
    MismatchedPointerBranches,
    OneVoidBranch,
    NoAssociation,
    BadAssociation,
    DuplicateAssociation,
    VariableLiteral,
    NotAPlace,
    ReadOnly,
    AssignsArray,

    // Conversions as if by assignment
    IncompatibleTypes,
    IncompatiblePointers,
    PointerSignedness,
    DiscardsQualifier,
    ArrayQualifiers,
    IntegerToPointer,
    PointerToInteger,

    // Declarations
    ConflictingSpecifiers,
    PlainComplex,
    SeveralStorageClasses,
    MisplacedStorageClass,
    DeclaresNothing,
    MisplacedInline,
    MisplacedRestrict,
    IncompleteVariable,
    AssumedLength,
    Redeclared,
    RepeatedTypedef,
    DifferentKind,
    ConflictingTypes,
    ConflictingLinkage,
    Redefinition,
    StaticNeverDefined,
    StaticInInline,
    WrongTag,
    ForwardEnum,
    TagInPrototype,
    EnumeratorTooLarge,
    BadMemberType,
    DuplicateMember,
    AnonymousMember,
    NoNamedMembers,
    MisplacedFlexibleMember,
    NestedFlexibleMember,
    BitFieldType,
    BitFieldWidth,
    BadElementType,
    NegativeLength,
    ZeroLength,
    TooLarge,
    MisplacedArrayQualifier,
    StaticWithoutLength,
    MisplacedStar,
    MisplacedVariableLength,
    VariableMember,
    BadResultType,
    QualifiedVoidResult,
    VoidParameter,
    UselessVoidParameter,
    NamesWithoutTypes,
    NotAParameter,
    UntypedParameter,
    UnnamedParameter,
    NotAFunctionDeclarator,
    BadAlignment,
    MisplacedAlignas,
    WeakAlignas,
    MisplacedAtomic,
    MisplacedThreadLocal,
    ConflictingThreadLocal,
    MisplacedNoreturn,
    MisplacedConstexpr,
    UninitializedInferred,
    AbsentType,
    BitIntWidth,
    BadVector,
    BadUnderlyingType,
    EnumeratorOutsideType,
    UnpromotedParameter,
    VariableLengthArray,
    FlexibleMember,

    // Initialisers
    CannotBeInitialized,
    InitializedExtern,
    NeedsBraces,
    EmptyScalar,
    SurplusBraces,
    ExcessElements,
    StringTooLong,
    WrongStringType,
    BadDesignator,
    DesignatorOutOfRange,
    InitializedFlexibleMember,
    VaryingInitializer,

    // Statements
    DuplicateLabel,
    UndefinedLabel,
    CaseOutsideSwitch,
    DuplicateCase,
    CaseOutOfRange,
    DuplicateDefault,
    StrayBreak,
    StrayContinue,
    JumpPastVariableLength,
    BadLoopDeclaration,
    MissingReturnValue,
    UnexpectedReturnValue,
    ReturnsVoidExpression,
}

impl Rule {
    /// Some rules hold only until an edition brings a feature, and others only from then on.
    pub(crate) fn applies_in(self, mode: Mode) -> bool {
        mode.objects_to(match self {
            Rule::AnonymousMember => Feature::AnonymousMember,
            Rule::ArrayQualifiers => Feature::ArrayQualifiers,
            Rule::EnumeratorTooLarge => Feature::LargeEnumerator,
            Rule::FlexibleMember => Feature::FlexibleMember,
            Rule::RepeatedTypedef => Feature::RepeatedTypedef,
            Rule::UnnamedParameter => Feature::UnnamedParameter,
            Rule::VariableLengthArray => Feature::VariableLengthArray,
            Rule::UntypedParameter | Rule::MissingReturnValue => {
                return mode.has(Feature::NoImplicitInt);
            }
            Rule::BadLoopDeclaration => return mode.edition() < Edition::C23,
            _ => return true,
        })
    }
}

impl Violation {
    pub fn new(rule: Rule, at: impl Into<Site>) -> Violation {
        Violation { rule, at: at.into(), related: None, details: [None; 2] }
    }

    pub fn with(mut self, detail: impl Into<Detail>) -> Violation {
        self.details[usize::from(self.details[0].is_some())] = Some(detail.into());
        self
    }

    pub(crate) fn after(self, related: impl Into<Site>) -> Violation {
        Violation { related: Some(related.into()), ..self }
    }
}

macro_rules! conversions {
    ($($from:ty => $to:ident::$variant:ident,)*) => {$(
        impl From<$from> for $to {
            fn from(value: $from) -> $to {
                $to::$variant(value)
            }
        }
    )*};
}

conversions! {
    ExprId => Site::Expr,
    StmtId => Site::Stmt,
    DeclId => Site::Decl,
    TypeRefId => Site::Type,
    Type => Detail::Type,
    i64 => Detail::Number,
}
