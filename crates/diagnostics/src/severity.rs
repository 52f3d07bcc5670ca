//! How serious a finding is, and how settings change that.

use std::collections::BTreeMap;

use crate::Code;

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The program is not valid.
    Error,
    /// The program is valid, and probably wrong.
    Warning,
}

impl Severity {
    /// `error` or `warning`.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

/// What to do with a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Leave it out.
    Allow,
    /// Report it.
    Warn,
    /// Report it as an error.
    Deny,
}

/// For the codes that are [adjustable](Code::is_adjustable).
pub type Levels = BTreeMap<Code, Level>;
