//! Which of sema's findings `-Wno-name` and `#pragma GCC diagnostic ignored "-Wname"` turn off,
//! and which `-Wname` turns on.

use crate::Code::{self, *};
use crate::{Draft, Severity};

/// Each code, with its names in gcc and clang.
const FLAGS: &[(Code, &[&str])] = &[
    (AssignmentAsCondition, &["parentheses"]),
    (
        BufferOverflow,
        &["stringop-overflow", "stringop-overread", "format-overflow", "fortify-source"],
    ),
    (
        ConstantCondition,
        &["tautological-compare", "tautological-overlap-compare", "logical-op", "address"],
    ),
    (DanglingElse, &["dangling-else", "parentheses"]),
    (DanglingPointer, &["dangling-pointer", "return-local-addr", "return-stack-address"]),
    (
        DiscardedQualifier,
        &["discarded-qualifiers", "incompatible-pointer-types-discards-qualifiers"],
    ),
    (DivisionByZero, &["div-by-zero", "division-by-zero"]),
    (DoubleFree, &["use-after-free", "analyzer-double-free"]),
    (DubiousDeclaration, &["missing-declarations", "static-in-inline", "visibility"]),
    (EmptyBody, &["empty-body"]),
    (EndlessLoop, &["for-loop-analysis", "analyzer-infinite-loop"]),
    (EndlessRecursion, &["infinite-recursion"]),
    (ExcessInitializer, &["excess-initializers"]),
    (ExtraTokens, &["endif-labels", "extra-tokens"]),
    (FallThrough, &["implicit-fallthrough"]),
    (FormatMismatch, &["format"]),
    (FormatNotLiteral, &["format", "format-security", "format-nonliteral"]),
    (ImplicitFunction, &["implicit-function-declaration", "implicit"]),
    (ImplicitInt, &["implicit-int", "implicit", "declaration-missing-parameter-type"]),
    (
        IncompatiblePointers,
        &[
            "incompatible-pointer-types",
            "incompatible-function-pointer-types",
            "compare-distinct-pointer-types",
            "pointer-type-mismatch",
        ],
    ),
    (IndexOutOfRange, &["array-bounds"]),
    (InvalidEscape, &["unknown-escape-sequence"]),
    (InvalidFree, &["free-nonheap-object"]),
    (Leak, &["analyzer-malloc-leak", "analyzer-file-leak"]),
    (LiteralWrite, &["analyzer-write-to-string-literal"]),
    (LostValue, &["overflow", "constant-conversion"]),
    (MacroRedefinition, &["macro-redefined", "builtin-macro-redefined"]),
    (MaybeUnset, &["maybe-uninitialized", "conditional-uninitialized"]),
    (MisleadingIndentation, &["misleading-indentation", "multistatement-macros"]),
    (MissingCall, &["address", "pointer-bool-conversion"]),
    (MissingCase, &["switch"]),
    (MissingReturn, &["return-type"]),
    (MultiCharacter, &["multichar"]),
    (NoEffect, &["unused-value", "unused-comparison", "unused"]),
    (NullDereference, &["null-dereference", "nonnull", "analyzer-null-dereference"]),
    (Overflow, &["overflow", "integer-overflow", "switch-outside-range"]),
    (PointerIntegerMix, &["int-conversion", "pointer-integer-compare"]),
    (PointerSign, &["pointer-sign"]),
    (Precedence, &["parentheses", "logical-not-parentheses", "shift-op-parentheses"]),
    (RedundantCondition, &["unreachable-code-aggressive"]),
    (ReturnMismatch, &["return-mismatch", "return-type"]),
    (ShiftCount, &["shift-count-overflow", "shift-count-negative"]),
    (SignCompare, &["sign-compare"]),
    (SizeofPointer, &["sizeof-pointer-memaccess", "sizeof-pointer-div", "sizeof-array-argument"]),
    (StringComparison, &["address", "string-compare"]),
    (TypeLimits, &["type-limits", "tautological-constant-out-of-range-compare", "bool-compare"]),
    (UncheckedResult, &["analyzer-possible-null-dereference", "analyzer-possible-null-argument"]),
    (UndefinedStatic, &["undefined-internal"]),
    (UnreachableCode, &["unreachable-code"]),
    (Unsequenced, &["sequence-point", "unsequenced"]),
    (UnsetVariable, &["uninitialized", "sometimes-uninitialized"]),
    (UnusedStatic, &["unused-function", "unused"]),
    (UnusedVariable, &["unused-variable", "unused"]),
    (UseAfterFree, &["use-after-free", "analyzer-use-after-free"]),
    (WarningDirective, &["cpp", "#warnings"]),
];

/// In C, these are noise unless someone asks for them.
pub const OPTIONAL_CODES: [Code; 3] = [MaybeUnset, RedundantCondition, SignCompare];

/// For a name such as `pointer-sign`. sema's own name for a warning serves too.
pub fn codes_of_flag(name: &str) -> impl Iterator<Item = Code> {
    let foreign =
        FLAGS.iter().filter(move |(_, names)| names.contains(&name)).map(|&(code, _)| code);
    foreign.chain(Code::from_name(name).filter(|code| code.is_adjustable()))
}

impl Draft {
    /// `names` has blanks between them.
    pub(crate) fn is_silenced_by(&self, names: &str) -> bool {
        names.split_whitespace().any(|name| {
            // clang has a name for each extension. Whoever turns one off is not asking sema for others.
            let is_pedantic =
                name == "pedantic" || name.starts_with("gnu") || name.ends_with("-extensions");
            self.extension.is_some_and(|own| is_pedantic || own == name)
                || name == "everything"
                    && (self.severity == Severity::Warning || self.code.is_adjustable())
                || codes_of_flag(name).any(|code| code == self.code)
        })
    }
}
