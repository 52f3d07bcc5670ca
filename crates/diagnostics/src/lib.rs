//! Which findings are shown, and in what words. Internal to sema: `sema-ide` is the stable library.
//!
//! The [`report`] of a chunk is a list of [`Draft`]s, whose places count from that chunk or name a
//! declaration. So it stays true while other text moves.

mod code;
mod course;
mod draft;
mod faulty_macros;
mod missing_header;
mod reporting;
mod severity;
mod warning_flags;
pub mod wording;

use sema_syntax::{Language, TextRange, TextSize};

pub use code::{Code, Explanation};
pub use draft::{Draft, Place, Remedy};
pub use reporting::{Report, of_preprocessor, of_syntax, report};
pub use severity::{Level, Levels, Severity};
pub use warning_flags::{OPTIONAL_CODES, codes_of_flag};

/// For one file. Nobody reads more, and each takes hundreds of bytes.
pub const MOST_DIAGNOSTICS: usize = 1_000_000;
