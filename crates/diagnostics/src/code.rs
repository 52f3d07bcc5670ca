//! The catalogue of rules. Each is explained under its name in the Markdown files beside this one.

use std::fmt;

use crate::{Language, Severity};

macro_rules! codes {
    ($($severity:ident { $($variant:ident $name:literal)* })*) => {
        /// The rule behind a diagnostic. Names never change.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[doc = concat!("`", $name, "`")] $variant,)*)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Code] = &[$($(Code::$variant,)*)*];

            /// Such as `undeclared-name`.
            pub fn name(self) -> &'static str {
                match self {
                    $($(Code::$variant => $name,)*)*
                }
            }

            /// A strict dialect makes errors of some warnings.
            pub fn default_severity(self) -> Severity {
                match self {
                    $($(Code::$variant)|* => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    Error {
        InvalidCharacter "invalid-character"
        InvalidEncoding "invalid-encoding"
        BinaryFile "binary-file"
        LookalikeCharacter "lookalike-character"
        UnclosedComment "unclosed-comment"
        InvalidNumber "invalid-number"
        InvalidName "invalid-name"
        MisspelledKeyword "misspelled-keyword"
        LimitExceeded "limit-exceeded"

        SyntaxError "syntax-error"
        MissingSemicolon "missing-semicolon"
        UnclosedBrace "unclosed-brace"
        UnmatchedBrace "unmatched-brace"
        ElseWithoutIf "else-without-if"
        StatementOutsideFunction "statement-outside-function"
        NestedFunction "nested-function"
        MissingType "missing-type"
        UnknownType "unknown-type"
        EmptyProgram "empty-program"

        LineComment "line-comment"
        PreprocessorDirective "preprocessor-directive"
        UnsupportedStatement "unsupported-statement"
        UnsupportedOperator "unsupported-operator"
        UnsupportedType "unsupported-type"
        UnsupportedLiteral "unsupported-literal"
        ChainedComparison "chained-comparison"
        Initializer "initializer"
        DeclarationList "declaration-list"
        LateDeclaration "late-declaration"
        Prototype "prototype"
        InvalidParameterList "invalid-parameter-list"
        InvalidArraySize "invalid-array-size"

        MissingEnd "missing-end"
        UnmatchedEnd "unmatched-end"
        MissingDot "missing-dot"
        MisplacedDeclaration "misplaced-declaration"
        WrongOperator "wrong-operator"
        InvalidCondition "invalid-condition"

        InvalidDirective "invalid-directive"
        UnbalancedConditional "unbalanced-conditional"
        ErrorDirective "error-directive"
        MissingHeader "missing-header"
        InvalidMacro "invalid-macro"
        MacroArguments "macro-arguments"
        InvalidPaste "invalid-paste"
        InvalidLiteral "invalid-literal"
        // The errors above this one are `is_syntactic`.
        Extension "extension"

        UndeclaredName "undeclared-name"
        UseBeforeDeclaration "use-before-declaration"
        DuplicateName "duplicate-name"
        VoidVariable "void-variable"
        VoidValue "void-value"
        ArrayAsValue "array-as-value"
        FunctionAsValue "function-as-value"
        NotAssignable "not-assignable"
        NotAnArray "not-an-array"
        NotAFunction "not-a-function"
        ArgumentCount "argument-count"
        ArgumentType "argument-type"
        MissingReturnValue "missing-return-value"
        UnexpectedReturnValue "unexpected-return-value"
        InvalidMain "invalid-main"
        MainNotLast "main-not-last"
        UndefinedFunction "undefined-function"
        InvalidFormat "invalid-format"

        ImplicitFunction "implicit-function"
        PointerIntegerMix "pointer-integer-mix"
        InvalidOperand "invalid-operand"
        InvalidCast "invalid-cast"
        IncompatibleTypes "incompatible-types"
        IncompleteType "incomplete-type"
        NotAStruct "not-a-struct"
        NoSuchMember "no-such-member"
        NotConstant "not-constant"
        InvalidSpecifiers "invalid-specifiers"
        InvalidDeclarator "invalid-declarator"
        InvalidMember "invalid-member"
        InvalidInitializer "invalid-initializer"
        ConflictingDeclaration "conflicting-declaration"
        InvalidJump "invalid-jump"
        DuplicateCase "duplicate-case"
        StaticAssertion "static-assertion"
    }
    Warning {
        MissingMain "missing-main"
        LiteralTooLarge "literal-too-large"
        EmptyArray "empty-array"
        UnusedVariable "unused-variable"
        UnsetVariable "unset-variable"
        MissingReturn "missing-return"
        UnreachableCode "unreachable-code"
        IndexOutOfRange "index-out-of-range"
        DivisionByZero "division-by-zero"
        TextAfterProgram "text-after-program"
        LeadingZero "leading-zero"
        MisplacedCondition "misplaced-condition"

        MaybeUnset "maybe-unset"
        BufferOverflow "buffer-overflow"
        LostValue "lost-value"
        SignCompare "sign-compare"
        ConstantCondition "constant-condition"
        RedundantCondition "redundant-condition"
        EndlessLoop "endless-loop"
        EndlessRecursion "endless-recursion"
        FallThrough "fall-through"
        NullDereference "null-dereference"
        UncheckedResult "unchecked-result"
        UseAfterFree "use-after-free"
        DoubleFree "double-free"
        InvalidFree "invalid-free"
        DanglingPointer "dangling-pointer"
        LiteralWrite "literal-write"
        Leak "leak"

        FormatMismatch "format-mismatch"
        FormatNotLiteral "format-not-literal"
        AssignmentAsCondition "assignment-as-condition"
        NoEffect "no-effect"
        EmptyBody "empty-body"
        MisleadingIndentation "misleading-indentation"
        DanglingElse "dangling-else"
        Precedence "precedence"
        StringComparison "string-comparison"
        SizeofPointer "sizeof-pointer"
        MissingCall "missing-call"
        Unsequenced "unsequenced"
        TypeLimits "type-limits"
        UnusedStatic "unused-static"
        MissingCase "missing-case"
        IntegerDivision "integer-division"

        WarningDirective "warning-directive"
        ExtraTokens "extra-tokens"
        LocalHeader "local-header"
        UnknownIntrinsics "unknown-intrinsics"
        MacroRedefinition "macro-redefinition"
        DubiousMacro "dubious-macro"
        InvalidEscape "invalid-escape"
        UndecodableString "undecodable-string"
        ImplicitInt "implicit-int"
        Overflow "overflow"
        ShiftCount "shift-count"
        MultiCharacter "multi-character"
        IncompatiblePointers "incompatible-pointers"
        PointerSign "pointer-sign"
        DiscardedQualifier "discarded-qualifier"
        ExcessInitializer "excess-initializer"
        ReturnMismatch "return-mismatch"
        DubiousDeclaration "dubious-declaration"
        UndefinedStatic "undefined-static"

        LinkMismatch "link-mismatch"
        LinkDuplicate "link-duplicate"
    }
}

const GENERAL: &str = include_str!("explanations.md");
const OF_FLOW: &str = include_str!("explanations_flow.md");
const FOR_PL0: &str = include_str!("explanations_pl0.md");

/// A rule in words, with examples.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// A paragraph of Markdown.
    pub rule: &'static str,
    /// The language of the examples.
    pub language: Language,
    /// A program that breaks the rule, and no other.
    pub wrong: &'static str,
    /// The same program, mended.
    pub right: &'static str,
}

impl Code {
    /// The code with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Code> {
        Code::ALL.iter().copied().find(|code| code.name() == name)
    }

    /// Whether a [`Level`](crate::Level) applies: to a warning, and to two errors that old C allowed.
    pub fn is_adjustable(self) -> bool {
        self.default_severity() == Severity::Warning
            || matches!(self, Code::ImplicitFunction | Code::PointerIntegerMix)
    }

    /// Whether it is about characters, directives or grammar, and not about what they mean.
    pub fn is_syntactic(self) -> bool {
        self.default_severity() == Severity::Error && self < Code::Extension
    }

    /// Whether it is about the characters of one token.
    pub fn is_lexical(self) -> bool {
        self <= Code::InvalidName
            || matches!(
                self,
                Code::InvalidLiteral | Code::UnsupportedLiteral | Code::LiteralTooLarge
            )
    }

    /// The rule as the first language that has it sees it.
    pub fn explanation(self) -> Explanation {
        self.explained_by(&[GENERAL, OF_FLOW, FOR_PL0])
    }

    /// The rule in the words of `language`, where those differ.
    pub fn explanation_in(self, language: Language) -> Explanation {
        if language == Language::Pl0 {
            self.explained_by(&[FOR_PL0, GENERAL, OF_FLOW])
        } else {
            self.explanation()
        }
    }

    fn explained_by(self, texts: &[&'static str]) -> Explanation {
        let heading = format!("\n## {self}\n");
        let (_, section) = texts.iter().find_map(|it| it.split_once(&heading)).unwrap_or_default();
        let mut parts = section.split("```");
        let rule = parts.next().unwrap_or_default().trim();
        let mut examples = parts.step_by(2).filter_map(|example| example.split_once('\n'));
        let (language, wrong) = examples.next().unwrap_or_default();
        let (_, right) = examples.next().unwrap_or_default();
        let language = Language::from_name(language).unwrap_or(Language::CMinus);
        Explanation { rule, language, wrong, right }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
