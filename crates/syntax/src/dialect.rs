//! Dialects as data.
//!
//! Code that the languages share asks what a dialect [has](Capabilities). Its [`Family`] only picks
//! the module that belongs to one language, such as a lexer, a checker or a set of messages.

use crate::SyntaxKind::{self, *};
use crate::c::Mode;
use crate::{Builtin, Feature, Features};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dialect {
    /// What messages call it.
    pub title: &'static str,
    pub family: Family,
    pub has: Capabilities,
    /// Only C looks at this.
    pub mode: Mode,
    pub names: NameRule,
    pub main: MainRule,
    /// A call may precede the definition of its function.
    pub forward_calls: bool,
    /// What courses disagree on is an error: a literal beyond `int`, the statement `a;` for an
    /// array, and `return g();` in a void function.
    pub strict: bool,
    /// The functions that a program starts with. The first reads an integer, and the second writes one.
    pub builtins: &'static [Builtin],
    pub conventions: Conventions,
}

/// What a course expects of a run, beyond what the program prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Conventions {
    /// A negative subscript prints this line, and ends the program without an error.
    pub negative_subscript: Option<&'static str>,
    /// The expected output of a test ends with a line that has the result of `main`.
    pub result_line: bool,
}

/// Whose grammar and types a dialect has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    CMinus,
    C,
    Pl0,
}

/// What a language has that others lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Capabilities {
    /// Macros, headers and conditionals. The code that is parsed is then not the text that is written.
    pub preprocessor: bool,
    /// The whole grammar of C. Otherwise that grammar is read only to say what the dialect lacks.
    pub full_grammar: bool,
    /// Typedefs, tags and constant expressions, so that a declaration's type depends on those before it.
    pub declared_types: bool,
    /// A name may be declared again, also in a block or in another file, and mean the same thing.
    pub linkage: bool,
    /// Declarations may follow the statements of a block.
    pub late_declarations: bool,
    /// A name whose exact spelling nothing declares means one that differs in case.
    pub loose_case: bool,
    /// A program is a series of sections, such as `const` and `var`, and then a main statement.
    pub sections: bool,
    /// Procedures nest, so a variable has a level.
    pub nested_procedures: bool,
    /// A global that is never used, or read and never set, is warned of.
    pub global_lints: bool,
    /// It is compiled for the stack machine.
    pub pcode: bool,
    /// Of a teaching dialect.
    pub features: Features,
}

impl Capabilities {
    const NONE: Capabilities = Capabilities {
        preprocessor: false,
        full_grammar: false,
        declared_types: false,
        linkage: false,
        late_declarations: false,
        loose_case: false,
        sections: false,
        nested_procedures: false,
        global_lints: false,
        pcode: false,
        features: Features::NONE,
    };

    #[inline]
    pub fn feature(self, feature: Feature) -> bool {
        self.features.contains(feature)
    }

    const fn with(self, more: &[Feature]) -> Capabilities {
        let features = self.features.with(more);
        let declares_types =
            features.contains(Feature::Const) || features.contains(Feature::Structs);
        Capabilities {
            declared_types: self.declared_types || declares_types,
            late_declarations: self.late_declarations
                || features.contains(Feature::LateDeclarations),
            features,
            ..self
        }
    }
}

/// What may follow the first letter of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameRule {
    Letters,
    LettersAndDigits,
    /// As in C: `_` counts as a letter.
    LettersDigitsAndUnderscores,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MainRule {
    /// The last declaration is `void main(void)`.
    Last,
    /// Some function is named `main`.
    Required,
    /// Some function is `int main()`.
    ReturnsInt,
    /// A missing `main` is a warning.
    Expected,
    Optional,
}

const TEACHING: Capabilities = Capabilities { pcode: true, ..Capabilities::NONE };
const NO_CONVENTIONS: Conventions = Conventions { negative_subscript: None, result_line: false };

impl Dialect {
    pub const LOUDEN: Dialect = Dialect {
        title: "textbook C-Minus",
        family: Family::CMinus,
        has: TEACHING.with(&[
            Feature::Void,
            Feature::VoidParameters,
            Feature::UnsizedParameters,
            Feature::Conversions,
            Feature::FloatSubscripts,
            Feature::ConditionValues,
            Feature::AssignmentValues,
        ]),
        mode: Mode::USUAL,
        names: NameRule::Letters,
        main: MainRule::Last,
        forward_calls: false,
        strict: true,
        builtins: &[Builtin::Input, Builtin::Output],
        conventions: NO_CONVENTIONS,
    };

    pub const CMINUS: Dialect = Dialect {
        title: "C-Minus",
        has: Dialect::LOUDEN.has.with(&[Feature::Float]),
        names: NameRule::LettersDigitsAndUnderscores,
        main: MainRule::Expected,
        strict: false,
        builtins: &[Builtin::Input, Builtin::Output, Builtin::OutputFloat],
        ..Dialect::LOUDEN
    };

    pub const CMINUS_F: Dialect = Dialect {
        names: NameRule::Letters,
        main: MainRule::Required,
        conventions: Conventions {
            negative_subscript: Some("negative index exception"),
            ..NO_CONVENTIONS
        },
        ..Dialect::CMINUS
    };

    pub const GUELPH: Dialect = Dialect {
        title: "Guelph's C-Minus",
        has: Dialect::LOUDEN.has.with(&[
            Feature::Bool,
            Feature::Prototypes,
            Feature::IntMain,
            Feature::UnaryMinus,
            Feature::AndOr,
            Feature::TildeNot,
        ]),
        names: NameRule::LettersDigitsAndUnderscores,
        ..Dialect::LOUDEN
    };

    pub const SYSY: Dialect = Dialect {
        title: "SysY",
        has: TEACHING.with(&[
            Feature::Float,
            Feature::Conversions,
            Feature::Void,
            Feature::Const,
            Feature::NestedArrays,
            Feature::Initializers,
            Feature::DeclarationLists,
            Feature::LateDeclarations,
            Feature::EmptyParameters,
            Feature::UnsizedParameters,
            Feature::IntMain,
            Feature::HiddenFunctions,
            Feature::Break,
            Feature::Continue,
            Feature::UnaryMinus,
            Feature::UnaryPlus,
            Feature::Remainder,
            Feature::LogicalOperators,
            Feature::ChainedComparisons,
            Feature::CNumbers,
            Feature::LineComments,
        ]),
        main: MainRule::ReturnsInt,
        builtins: &[
            Builtin::GetInt,
            Builtin::PutInt,
            Builtin::GetChar,
            Builtin::PutChar,
            Builtin::GetFloat,
            Builtin::PutFloat,
            Builtin::GetArray,
            Builtin::PutArray,
            Builtin::GetFloatArray,
            Builtin::PutFloatArray,
            Builtin::PutFormatted,
            Builtin::StartTime,
            Builtin::StopTime,
        ],
        conventions: Conventions { result_line: true, ..NO_CONVENTIONS },
        ..Dialect::CMINUS
    };

    pub const CMM: Dialect = Dialect {
        title: "C--",
        has: TEACHING.with(&[
            Feature::Float,
            Feature::Structs,
            Feature::NestedArrays,
            Feature::ArrayAssignment,
            Feature::LocalInitializers,
            Feature::DeclarationLists,
            Feature::Prototypes,
            Feature::EmptyParameters,
            Feature::SizedParameters,
            Feature::IntMain,
            Feature::UnaryMinus,
            Feature::LogicalOperators,
            Feature::ChainedComparisons,
            Feature::ConditionValues,
            Feature::AssignmentValues,
            Feature::CNumbers,
            Feature::LineComments,
        ]),
        builtins: &[Builtin::Read, Builtin::Write],
        ..Dialect::CMINUS
    };

    pub const C: Dialect = Dialect {
        title: "C",
        family: Family::C,
        has: Capabilities {
            preprocessor: true,
            full_grammar: true,
            declared_types: true,
            linkage: true,
            late_declarations: true,
            ..Capabilities::NONE
        },
        main: MainRule::Optional,
        builtins: &[],
        ..Dialect::CMINUS
    };

    pub const PL0: Dialect = Dialect {
        title: "PL/0",
        family: Family::Pl0,
        has: Capabilities {
            loose_case: true,
            sections: true,
            nested_procedures: true,
            global_lints: true,
            pcode: true,
            ..Capabilities::NONE
        },
        strict: true,
        ..Dialect::C
    };

    /// This dialect, with those of `features` that its family can have.
    pub fn extended(self, features: impl IntoIterator<Item = Feature>) -> Dialect {
        let added = features.into_iter().filter(|feature| feature.applies_to(self.family));
        Dialect { has: added.fold(self.has, |has, feature| has.with(&[feature])), ..self }
    }

    /// The built-in that reads an integer. Empty if it has none.
    pub fn reader(self) -> &'static str {
        self.builtins.first().map_or("", |builtin| builtin.name())
    }

    /// The one that writes an integer.
    pub fn writer(self) -> &'static str {
        self.builtins.get(1).map_or("", |builtin| builtin.name())
    }

    /// How its programs write a list of no parameters.
    pub fn no_parameters(self) -> &'static str {
        if self.has.full_grammar || self.has.feature(Feature::VoidParameters) {
            "(void)"
        } else {
            "()"
        }
    }

    /// The usual head of `main`.
    pub fn main_head(self) -> String {
        let is_void = self.has.feature(Feature::Void) && self.main != MainRule::ReturnsInt;
        format!("{} main{}", if is_void { "void" } else { "int" }, self.no_parameters())
    }

    /// The keyword that `word` spells, if this dialect reserves it.
    #[inline]
    pub fn keyword(&self, word: &str) -> Option<SyntaxKind> {
        match self.family {
            Family::C => return crate::c::keyword(word, self.mode),
            Family::Pl0 => return crate::pl0::keyword(word, self.has.features),
            Family::CMinus => {}
        }
        let (spelling, keyword, feature) = KEYWORDS[keyword_slot(word)];
        (keyword != IDENT && word == spelling && feature.is_none_or(|it| self.has.feature(it)))
            .then_some(keyword)
    }
}

/// Those of C-Minus and its kin, each in its [slot](keyword_slot). Most names find theirs empty.
static KEYWORDS: [(&str, SyntaxKind, Option<Feature>); 128] = {
    let all = [
        ("else", ELSE_KW, None),
        ("if", IF_KW, None),
        ("int", INT_KW, None),
        ("return", RETURN_KW, None),
        ("void", VOID_KW, None),
        ("while", WHILE_KW, None),
        ("bool", BOOL_KW, Some(Feature::Bool)),
        ("break", BREAK_KW, Some(Feature::Break)),
        ("const", CONST_KW, Some(Feature::Const)),
        ("continue", CONTINUE_KW, Some(Feature::Continue)),
        ("false", FALSE_KW, Some(Feature::Bool)),
        ("float", FLOAT_KW, Some(Feature::Float)),
        ("for", FOR_KW, Some(Feature::For)),
        ("struct", STRUCT_KW, Some(Feature::Structs)),
        ("true", TRUE_KW, Some(Feature::Bool)),
    ];
    let (mut slots, mut next) = ([("", IDENT, None); _], 0);
    while next < all.len() {
        let slot = &mut slots[keyword_slot(all[next].0)];
        assert!(matches!(slot.1, IDENT), "two keywords share a slot");
        (*slot, next) = (all[next], next + 1);
    }
    slots
};

#[inline]
const fn keyword_slot(word: &str) -> usize {
    let bytes = word.as_bytes();
    let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) else { return 0 };
    (first as usize + last as usize + bytes.len() * 16) % 128
}

impl NameRule {
    pub fn allows(self, name: &str) -> bool {
        let is_letter = |byte: u8| {
            byte.is_ascii_alphabetic() || byte == b'_' && self == Self::LettersDigitsAndUnderscores
        };
        let is_digit = |byte: u8| byte.is_ascii_digit() && self != Self::Letters;
        name.bytes().next().is_some_and(is_letter)
            && name.bytes().all(|byte| is_letter(byte) || is_digit(byte))
    }
}
