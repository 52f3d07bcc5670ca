//! Syntax errors as data. Their wording is in `sema-diagnostics`.

use crate::c::literal::Flaw;
use crate::pl0::Mistake;
use crate::{Feature, Slip, SyntaxKind, TextRange};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub kind: SyntaxErrorKind,
    /// Empty where something is missing.
    pub range: TextRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxErrorKind {
    InvalidCharacter,
    /// U+FFFD, which stands for bytes that could not be decoded.
    UndecodableBytes,
    NulCharacter,
    Lookalike,
    UnclosedComment,
    InvalidNumber,
    InvalidName,
    FlawedLiteral(Flaw),
    UndecodableString,
    MisspelledKeyword(SyntaxKind),
    KeywordAsName,
    /// `for (a, b, c)`. The range is the first comma.
    CommasInFor,
    Slip(Slip),

    /// `found` is the token that stands there instead, unless the text ends.
    Expected {
        what: Expected,
        found: Option<TextRange>,
    },
    MissingSemicolon,
    UnclosedBrace,
    UnmatchedBrace,
    ElseWithoutIf,
    StatementOutsideFunction,
    NestedFunction,
    /// The range is the name that lacks a type.
    MissingType,
    UnknownType,
    NestingTooDeep,
    ChainTooLong,
    TreeTooLarge,
    TooManyItems,

    /// The C-Minus grammar has only a name or an element before `=`.
    AssignmentToValue,
    /// The C-Minus grammar has only a name before `[`.
    SubscriptOfValue,
    /// The C-Minus grammar has only a name before `(`.
    CallOfValue,
    Unsupported(Construct),
    /// As in `010`, which C would read as octal.
    LeadingZero,
    /// A comparison or a logical operator, in a dialect whose grammar has those only in conditions.
    MisplacedCondition,

    /// C before C99 took a missing type for `int`.
    ImplicitInt,
    /// The last member of a structure lacks its `;`.
    UnendedMember,
    /// Found only when pedantic.
    Extension(crate::c::Feature),

    Pl0(Mistake),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Token(SyntaxKind),
    FunctionBody,
    Name,
    Type,
    Expression,
    Statement,
    Declaration,
    Parameter,
    OperatorOrSemicolon,
}

/// C that a teaching dialect lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construct {
    LineComment,
    Directive,
    /// The statement that starts with this keyword.
    Statement(SyntaxKind),
    /// `for (...);`
    BodilessFor,
    Label,
    /// An operator with one operand.
    Unary(SyntaxKind),
    /// An operator between operands, compound assignments included.
    Binary(SyntaxKind),
    ChainedComparison,
    Cast,
    /// Parentheses around a declared name, a callee, an array or an assigned place.
    ParenthesizedName,
    /// The type, qualifier or storage class with this keyword.
    Specifier(SyntaxKind),
    Pointer,
    ArrayOfArrays,
    ArrayResult,
    ArraySize,
    ParameterArraySize,
    UnsizedParameter,
    AssignmentValue,
    BitField,
    Text,
    NumberForm,
    FloatLiteral,
    Initializer,
    GlobalInitializer,
    MemberInitializer,
    InitializerList,
    Designator,
    DeclarationList,
    LateDeclaration,
    Prototype,
    LocalPrototype,
    EmptyParameterList,
    VoidParameterList,
    UnnamedParameter,
    VoidAmongParameters,
    VariadicFunction,
    ExtraSemicolon,
}

impl Construct {
    /// The feature that allows it.
    pub fn feature(self) -> Option<Feature> {
        use SyntaxKind::*;
        Some(match self {
            Construct::LineComment => Feature::LineComments,
            Construct::Statement(BREAK_KW) => Feature::Break,
            Construct::Statement(CONTINUE_KW) => Feature::Continue,
            Construct::Statement(FOR_KW) | Construct::BodilessFor => Feature::For,
            Construct::Unary(MINUS) => Feature::UnaryMinus,
            Construct::Unary(PLUS) => Feature::UnaryPlus,
            Construct::Unary(BANG) => Feature::LogicalOperators,
            Construct::Unary(TILDE) => Feature::TildeNot,
            Construct::Binary(PERCENT) => Feature::Remainder,
            Construct::Binary(AMP_AMP | PIPE_PIPE) => Feature::AndOr,
            Construct::Binary(DOT) | Construct::Specifier(STRUCT_KW) => Feature::Structs,
            Construct::ChainedComparison => Feature::ChainedComparisons,
            Construct::Specifier(FLOAT_KW) | Construct::FloatLiteral => Feature::Float,
            Construct::Specifier(BOOL_KW) => Feature::Bool,
            Construct::Specifier(VOID_KW) => Feature::Void,
            Construct::Specifier(CONST_KW) => Feature::Const,
            Construct::ArrayOfArrays => Feature::NestedArrays,
            Construct::ParameterArraySize => Feature::SizedParameters,
            Construct::UnsizedParameter => Feature::UnsizedParameters,
            Construct::AssignmentValue => Feature::AssignmentValues,
            Construct::Initializer | Construct::GlobalInitializer | Construct::InitializerList => {
                Feature::Initializers
            }
            Construct::DeclarationList => Feature::DeclarationLists,
            Construct::LateDeclaration => Feature::LateDeclarations,
            Construct::Prototype => Feature::Prototypes,
            Construct::EmptyParameterList => Feature::EmptyParameters,
            Construct::VoidParameterList => Feature::VoidParameters,
            _ => return None,
        })
    }
}

impl SyntaxErrorKind {
    /// Whether compilers accept the text, and so it means what it seems to.
    pub fn is_tolerated(self) -> bool {
        use SyntaxErrorKind::*;
        matches!(self, ImplicitInt | UnendedMember | Extension(_) | UndecodableString)
            || matches!(self, FlawedLiteral(Flaw::UnknownEscape | Flaw::EscapeOutOfRange))
            || matches!(self, LeadingZero | MisplacedCondition | Pl0(Mistake::TextAfterProgram))
    }

    /// Whether the rest of the statement may have been misread because of this error.
    pub(crate) fn mutes_statement(self) -> bool {
        use SyntaxErrorKind::*;
        match self {
            Slip(slip) => slip.mutes_statement(),
            Pl0(mistake) => mistake.mutes_statement(),
            // `show("%d", &x)` is one mistake.
            Unsupported(construct) => matches!(
                construct,
                Construct::Text | Construct::Designator | Construct::Binary(SyntaxKind::COMMA)
            ),
            InvalidName | KeywordAsName | CommasInFor | MisspelledKeyword(_) | MissingSemicolon
            | UnclosedBrace | UnmatchedBrace | ElseWithoutIf | NestedFunction => false,
            _ => !self.is_tolerated(),
        }
    }

    /// Whether the text may declare more than the parser found in it.
    pub fn may_hide_declarations(self) -> bool {
        use SyntaxErrorKind::*;
        matches!(self, UnclosedComment | UnclosedBrace | NestedFunction) || self.mutes_statement()
    }

    /// Whether nothing else that is found in the chunk can be trusted.
    pub(crate) fn mutes_chunk(self) -> bool {
        matches!(
            self,
            Self::NulCharacter | Self::NestingTooDeep | Self::ChainTooLong | Self::TreeTooLarge
        )
    }
}
