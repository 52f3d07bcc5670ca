//! Which items share a chunk.
//!
//! A chunk costs a few kilobytes however short it is, so in a very large file each run of short items
//! is one. Where a run ends depends on the items alone, and so an edit moves no distant cut.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use sema_syntax::{Dialect, TextSize, split};

use crate::Interface;
use crate::resplit::Piece;

const LEAST_FILE_SIZE: usize = 1 << 20;
/// A file has room for at least this many items that are not short.
const LONG_ITEMS: usize = 1 << 16;
const MEAN_GROUP: u64 = 64;
const LARGEST_GROUP: usize = 512;

/// How a file of C-Minus or PL/0 is cut.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Grouping {
    dialect: Dialect,
    /// An item is short if it has fewer bytes than this.
    short: usize,
}

impl Grouping {
    /// Changes only where the size passes a power of two.
    pub(crate) fn new(dialect: Dialect, file_size: usize) -> Grouping {
        let short =
            if file_size < LEAST_FILE_SIZE { 0 } else { (1 << file_size.ilog2()) / LONG_ITEMS };
        Grouping { dialect, short }
    }

    /// The first chunk of `text`, and how far into that the splitter has looked.
    pub(crate) fn first_piece(self, text: &str) -> (Piece, TextSize) {
        let (mut end, mut horizon, mut interface) = (0, TextSize::new(0), String::new());
        for index in 0..LARGEST_GROUP {
            let cut = split::first_chunk(&text[end..], self.dialect);
            horizon = horizon.max(TextSize::new(end as u32) + cut.horizon);
            let item = &text[end..][..cut.len.into()];
            let may_share = item.len() < self.short && split::is_self_contained(item, self.dialect);
            if index > 0 && !may_share {
                break;
            }
            let head = split::interface(item, cut.body, self.dialect);
            let is_last = !may_share || FxBuildHasher.hash_one(&head).is_multiple_of(MEAN_GROUP);
            interface = if index == 0 { head } else { interface + "\n" + &head };
            end += item.len();
            if is_last {
                break;
            }
        }
        (Piece::new(&text[..end], Interface::Text(interface.into())), horizon)
    }
}
