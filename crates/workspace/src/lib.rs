//! What is kept of a file between edits. Internal to sema: `sema-ide` is the stable library.
//!
//! Salsa memoizes each chunk. The [`Ledger`] knows which chunks to ask it about, and what they say
//! together.

mod census;
mod entries;
mod ledger;
mod statics;

pub use entries::Entries;
pub use ledger::Ledger;
