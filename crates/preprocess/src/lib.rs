//! Translation phases 1 to 4. Internal to sema: `sema-ide` is the stable library.
//!
//! A [`Unit`] is a file with its headers. It cuts the file where external declarations end, and gives
//! each [`Piece`] its expanded tokens and their [`Origins`]. It also records the state at every cut,
//! and what each piece has read and written, so that an edit expands only the pieces it affects.
//! `unit/update.rs` is where to start reading about that, and `sharing.rs` about many units at once.
//!
//! | Word | Meaning |
//! |---|---|
//! | Run | The preprocessor at work, on a whole unit or on a window |
//! | Window | The text of a few adjacent pieces |
//! | Item | An external declaration among the expanded tokens |
//! | Checkpoint | A place in the main file where no macro call or header is half read |
//! | Cut | A checkpoint that lies between two items |
//! | Piece | The text between two cuts, with its tokens. The database stores it as a chunk |
//! | Variable | A macro, a typedef name or the like: one piece writes it, and later ones read it |

mod cutter;
mod error;
mod headers;
mod history;
mod listing;
mod macros;
mod origins;
mod packaging;
mod preludes;
mod record;
mod run;
mod sharing;
mod token;
mod unit;
mod variable;

use std::path::PathBuf;
use std::sync::Arc;

use sema_syntax::c::Mode;
use sema_target::Target;

pub use error::{BaseSeverity, Error, ErrorKind, Limit};
pub use headers::{
    BUILT_IN, FREESTANDING, FileSystem, Header, LIBRARY, built_in_names, written_includes,
};
pub use listing::{Listing, listing};
pub use macros::MacroId;
pub use origins::{Call, Inclusion, Origins, Pragma, Span};
pub use run::TOKENS_BETWEEN_STOPS;
pub use sharing::{Plan, Proof, Reader, Vetted, Wishes, hash_of, mix};
pub use unit::{Document, Included, Piece, Unit};

/// What a C compiler takes on its command line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// Of the main file.
    pub path: PathBuf,
    /// A file that is read first, up to where it includes the main file.
    pub includer: Option<PathBuf>,
    pub target: Target,
    pub mode: Mode,
    /// The `#define` lines of the compiler. Those that tell the standard follow the `mode` instead.
    pub predefined: Arc<str>,
    /// Searched first, and only for `#include "..."`.
    pub quote_paths: Vec<PathBuf>,
    pub include_paths: Vec<PathBuf>,
    /// Searched last. [`BUILT_IN`] and [`FREESTANDING`] stand for the headers that are part of sema.
    pub system_paths: Vec<PathBuf>,
    /// A `#define` or `#undef` for each `-D` and `-U`, in order.
    pub directives: Vec<String>,
    /// The warnings of `-Wno-`, as [`Origins::silenced_at`] lists them.
    pub silenced: String,
    /// Those of `-imacros`, of which only the macros count.
    pub macro_includes: Vec<PathBuf>,
    /// Those of `-include`.
    pub forced_includes: Vec<PathBuf>,
}
