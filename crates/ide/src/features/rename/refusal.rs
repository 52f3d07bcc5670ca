//! Why a rename is refused.

use std::fmt;

/// What [`Error::CannotRename`](crate::Error::CannotRename) carries.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// For a program to match on.
    pub reason: RefusalReason,
    /// For a person. Later releases may reword it.
    pub message: String,
}

/// The kind of a [`Refusal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RefusalReason {
    /// There is no name at the offset.
    NoName,
    /// Nothing declares the name.
    Undeclared,
    /// The old or the new name is that of a built-in, or the new one belongs to the C library.
    Builtin,
    /// The entry point would lose its name, or something that is no function would take it.
    EntryPoint,
    /// Code that is inactive or could not be read may declare or use the old or the new name.
    UnreadableCode,
    /// The new name is a keyword, or would be read as one.
    Keyword,
    /// The dialect does not allow the new name.
    IllegalName,
    /// The new name is already declared in that scope.
    Clash,
    /// Some use of a name would come to mean something else.
    Capture,
    /// A system header or the command line declares the name, or depends on it.
    SystemHeader,
    /// A macro pastes or quotes the name, or gives it in places where it means something else.
    MacroExpansion,
    /// Several files define the name, or a file that has it is open twice.
    Ambiguous,
}

impl RefusalReason {
    /// A refusal for this reason.
    pub fn saying(self, message: impl Into<String>) -> Refusal {
        Refusal { reason: self, message: message.into() }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
