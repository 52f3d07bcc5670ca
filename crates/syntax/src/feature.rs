//! What one course's language has and another's lacks. A teaching dialect is a list of these.

use crate::Family;

macro_rules! features {
    ($($($family:ident)|+ { $($variant:ident $name:literal $meaning:literal)* })*) => {
        /// Something that a teaching dialect may have.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Feature {
            $($(#[doc = $meaning] $variant,)*)*
        }

        impl Feature {
            /// Every feature.
            pub const ALL: &[Feature] = &[$($(Feature::$variant,)*)*];

            /// As the key `features` takes it.
            pub fn name(self) -> &'static str {
                match self {
                    $($(Feature::$variant => $name,)*)*
                }
            }

            /// What it allows, in Markdown.
            pub fn meaning(self) -> &'static str {
                match self {
                    $($(Feature::$variant => $meaning,)*)*
                }
            }

            pub(crate) fn applies_to(self, family: Family) -> bool {
                match self {
                    $($(Feature::$variant)|* => matches!(family, $(Family::$family)|+),)*
                }
            }
        }
    };
}

features! {
    CMinus {
        Float "float" "`float`, and numbers such as `1.5`"
        Conversions "conversions" "`int` and `float` convert to each other"
        FloatSubscripts "float-subscripts" "With `conversions`, a subscript converts too"
        Bool "bool" "`bool`, `true` and `false`"
        Void "void" "`void` as a result"
        Const "const" "`const`, and constant expressions as the sizes of arrays"
        Structs "structs" "Structures, and `.`"
        NestedArrays "nested-arrays" "Arrays of any rank"
        ArrayAssignment "array-assignment" "`a = b` for arrays"
        Initializers "initializers" "Initialisers of any variable, and lists in braces"
        LocalInitializers "local-initializers" "Initialisers of locals, without braces"
        DeclarationLists "declaration-lists" "`int a, b;`"
        LateDeclarations "late-declarations" "Declarations after a statement"
        Prototypes "prototypes" "`int f(int n);`"
        EmptyParameters "empty-parameters" "`f()` for no parameters"
        VoidParameters "void-parameters" "`f(void)` for no parameters"
        UnsizedParameters "unsized-parameters" "The parameter `int a[]`"
        SizedParameters "sized-parameters" "The parameter `int a[10]`, which takes any lengths"
        IntMain "int-main" "`main` may return an `int`"
        HiddenFunctions "hidden-functions" "A call finds its function even where a local has that name"
        Break "break" "`break`"
        Continue "continue" "`continue`"
        UnaryMinus "unary-minus" "`-x`"
        UnaryPlus "unary-plus" "`+x`"
        Remainder "remainder" "`%`"
        LogicalOperators "logical-operators" "`!`, and all of `and-or`"
        AndOr "and-or" "The logical and, and the logical or. Both stop early"
        TildeNot "tilde-not" "`~` as the logical not, which binds more weakly than a comparison"
        ChainedComparisons "chained-comparisons" "`a < b == c`"
        ConditionValues "condition-values" "Comparisons and logic outside conditions"
        AssignmentValues "assignment-values" "An assignment inside an expression"
        CNumbers "c-numbers" "Octal and hexadecimal numbers, and exponents"
        LineComments "line-comments" "`//` comments"
    }
    CMinus | Pl0 {
        For "for" "C's `for` in C-Minus, and `for` ... `to` in PL/0"
    }
    Pl0 {
        Repeat "repeat" "`repeat` ... `until`"
        Skip "skip" "`skip`, which does nothing"
        HashComments "hash-comments" "`#` starts a comment. Not-equal is then `<>`"
        RepeatedSections "repeated-sections" "`const`, `var` and procedures in any number and order"
        ConstAssign "const-assign" "`const x := 1`"
        OptionalDot "optional-dot" "No `.` is needed at the end"
    }
}

impl Feature {
    /// The feature with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Feature> {
        Feature::ALL.iter().copied().find(|feature| feature.name() == name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features(u64);

impl Features {
    pub(crate) const NONE: Features = Features(0);

    /// These, `more`, and what is part of those.
    pub(crate) const fn with(mut self, mut more: &[Feature]) -> Features {
        while let [feature, rest @ ..] = more {
            let part = match feature {
                Feature::Initializers | Feature::Const => Feature::LocalInitializers,
                Feature::LogicalOperators => Feature::AndOr,
                _ => *feature,
            };
            (self.0, more) = (self.0 | 1 << *feature as u8 | 1 << part as u8, rest);
        }
        self
    }

    #[inline]
    pub const fn contains(self, feature: Feature) -> bool {
        self.0 & 1 << feature as u8 != 0
    }
}
