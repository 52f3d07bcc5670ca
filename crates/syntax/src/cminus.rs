//! C-Minus as a subset of C: the passes before and after the C parser.

pub(crate) mod comments;
mod keywords;
mod slips;
mod subset;

pub(crate) use keywords::recognise_keywords;
pub(crate) use slips::mend_slips;
pub use slips::{CLOSING_WORDS, Slip};
pub(crate) use subset::check_subset;
