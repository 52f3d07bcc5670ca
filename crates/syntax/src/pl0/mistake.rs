//! The syntax errors that only PL/0 has.

use super::Part;
use crate::{SyntaxErrorKind, SyntaxKind, TextRange};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// Such as `=` for `:=`, or `do` for `then`. The parser reads on as if it were `meant`.
    Confused {
        meant: SyntaxKind,
    },
    MissingEnd {
        begin: TextRange,
    },
    SurplusEnd,
    /// The range is the first token of the statements.
    MissingBegin,
    /// Before this token, or alone.
    SurplusSemicolon {
        before: Option<SyntaxKind>,
    },
    MissingComma,
    MissingDot,
    MissingCall,
    MissingComparison,
    MissingBody,
    /// A comparison inside an expression.
    NestedCondition,
    /// The range is the whole condition, with its parentheses.
    ParenthesizedCondition,
    ComputedConstant,
    KeywordAsName,
    Misplaced {
        part: Part,
        after: Part,
    },
    /// Outside any `begin` and `end`.
    SeveralStatements {
        is_main: bool,
    },
    ListWithoutParentheses,
    TextAfterProgram,
    Unsupported(Foreign),
}

/// What Pascal or some course has, and our PL/0 lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    Parameters,
    For,
    Repeat,
    Return,
    Array,
    Type,
    Initializer,
    Text,
    Fraction,
    Logic,
    SignAfterOperator,
    HashComment,
    ConstantAssignment,
}

impl Mistake {
    pub(crate) fn mutes_statement(self) -> bool {
        use Mistake::*;
        match self {
            Unsupported(feature) => !matches!(
                feature,
                Foreign::HashComment | Foreign::SignAfterOperator | Foreign::ConstantAssignment
            ),
            MissingCall | MissingComparison | NestedCondition | ComputedConstant
            | KeywordAsName => true,
            _ => false,
        }
    }
}

impl From<Mistake> for SyntaxErrorKind {
    fn from(mistake: Mistake) -> Self {
        SyntaxErrorKind::Pl0(mistake)
    }
}

impl From<Foreign> for SyntaxErrorKind {
    fn from(feature: Foreign) -> Self {
        Mistake::Unsupported(feature).into()
    }
}
