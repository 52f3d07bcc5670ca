//! The inputs of the analysis. Internal to sema: `sema-ide` is the stable library.
//!
//! A file is a list of chunks, and no chunk knows its offset. An edit therefore changes the inputs
//! of the chunks that it touches and nothing else; the [`Layout`] beside them tracks where they are.

mod database;
mod derived;
mod detached;
mod edit;
mod excerpt;
mod expansion;
mod extent;
mod final_files;
mod inputs;
mod layout;
mod lines;
mod log;
mod parts;
mod position;
mod resplit;
mod text_copy;
mod worker;

pub use database::Database;
pub use derived::{Changes, Derived};
pub use detached::{DetachedFile, Expansion};
pub use edit::{Effect, MAX_FILE_SIZE};
pub use excerpt::Excerpt;
pub use expansion::Headers;
pub use extent::{ColumnUnit, LineColumn};
pub use inputs::{Chunk, File, Interface, Language, source_tree};
pub use layout::{Layout, Order};
pub use lines::Milestones;
pub use log::{LoggedQuery, QueryLog};
pub use salsa::Database as Db;
pub use worker::{Canceller, Worker, stop};
