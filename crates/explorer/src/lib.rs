//! One file's analysis as the data that the views in `web/views` show, and the page of `sema explore`.
//!
//! The explorer and the playground both get their data here.

pub mod chart;
mod data;
mod files;
mod focus;
mod page;
mod paths;
mod trees;

use sema_ide::{Analysis, FileId, Language};

pub use self::data::{Data, gather};
pub use self::files::colour_name;
pub use self::page::page;

/// The name of the text in which the macros of the settings and of `-D` are defined.
pub const COMMAND_LINE: &str = "<command line>";

/// What the views are about.
pub struct Subject<'a> {
    pub analysis: &'a Analysis,
    pub file: FileId,
    pub language: Language,
    pub function: Option<&'a str>,
    pub headers: bool,
}
