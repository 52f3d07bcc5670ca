//! A sequence as a randomized binary tree, in which each node sums up its subtree.
//!
//! Joining two trees picks the root in proportion to their sizes, which keeps the depth logarithmic
//! whatever the edits are.

use std::ops::Range;

use super::{Order, Slot};
use crate::extent::Extent;

type Entry = (Order, Slot);
type Link = Option<Box<Node>>;

#[derive(Debug)]
pub(super) struct Tree {
    root: Link,
    random: fastrand::Rng,
}

#[derive(Debug)]
struct Node {
    entry: Entry,
    left: Link,
    right: Link,
    /// Of the whole subtree.
    len: usize,
    extent: Extent,
}

impl Default for Tree {
    fn default() -> Tree {
        Tree { root: None, random: fastrand::Rng::with_seed(0) }
    }
}

impl Tree {
    pub(super) fn len(&self) -> usize {
        len(&self.root)
    }

    pub(super) fn extent(&self) -> Extent {
        extent(&self.root)
    }

    pub(super) fn get(&self, mut position: usize) -> Option<Entry> {
        let mut node = self.root.as_deref()?;
        while position != len(&node.left) {
            node = match position.checked_sub(len(&node.left) + 1) {
                Some(rest) => {
                    position = rest;
                    node.right.as_deref()?
                }
                None => node.left.as_deref()?,
            };
        }
        Some(node.entry)
    }

    pub(super) fn iter_from(&self, position: usize) -> impl Iterator<Item = Entry> {
        let mut pending = Vec::new();
        descend(&self.root, position, &mut pending);
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            descend(&node.right, 0, &mut pending);
            Some(node.entry)
        })
    }

    /// The position of the first entry that `is_reached`, or else the length, and the extent before
    /// it. The test gets an entry's position, its order and the extent up to its end.
    pub(super) fn first_where(
        &self,
        is_reached: impl Fn(usize, Order, Extent) -> bool,
    ) -> (usize, Extent) {
        let (mut link, mut passed, mut before) = (&self.root, 0, Extent::default());
        while let Some(node) = link {
            let (order, slot) = node.entry;
            let (position, through) =
                (passed + len(&node.left), before + extent(&node.left) + slot.extent);
            if is_reached(position, order, through) {
                link = &node.left;
            } else {
                (link, passed, before) = (&node.right, position + 1, through);
            }
        }
        (passed, before)
    }

    /// Returns the entries that were at `replaced`.
    pub(super) fn splice(&mut self, replaced: Range<usize>, new: &[Entry]) -> Vec<Entry> {
        let old = Vec::from_iter(self.iter_from(replaced.start).take(replaced.len()));
        let (rest, after) = split(self.root.take(), replaced.end);
        let (before, _) = split(rest, replaced.start);
        let rest = self.join(before, balanced(new));
        self.root = self.join(rest, after);
        old
    }

    fn join(&mut self, left: Link, right: Link) -> Link {
        match (left, right) {
            (Some(mut left), Some(mut right)) => {
                if self.random.usize(..left.len + right.len) < left.len {
                    left.right = self.join(left.right.take(), Some(right));
                    summed(left)
                } else {
                    right.left = self.join(Some(left), right.left.take());
                    summed(right)
                }
            }
            (left, right) => left.or(right),
        }
    }
}

fn len(link: &Link) -> usize {
    link.as_ref().map_or(0, |node| node.len)
}

fn extent(link: &Link) -> Extent {
    link.as_ref().map_or(Extent::default(), |node| node.extent)
}

fn summed(mut node: Box<Node>) -> Link {
    node.len = len(&node.left) + 1 + len(&node.right);
    node.extent = extent(&node.left) + node.entry.1.extent + extent(&node.right);
    Some(node)
}

fn balanced(entries: &[Entry]) -> Link {
    let (left, rest) = entries.split_at(entries.len() / 2);
    let (&entry, right) = rest.split_first()?;
    let (left, right) = (balanced(left), balanced(right));
    summed(Box::new(Node { entry, left, right, len: 0, extent: Extent::default() }))
}

/// The first `count` entries, and the rest.
fn split(link: Link, count: usize) -> (Link, Link) {
    let Some(mut node) = link else { return (None, None) };
    let other;
    match count.checked_sub(len(&node.left) + 1) {
        Some(rest) => {
            (node.right, other) = split(node.right.take(), rest);
            (summed(node), other)
        }
        None => {
            (other, node.left) = split(node.left.take(), count);
            (other, summed(node))
        }
    }
}

/// Goes down to the entry at `position`, and notes it and the nodes above that come after it.
fn descend<'a>(mut link: &'a Link, mut position: usize, pending: &mut Vec<&'a Node>) {
    while let Some(node) = link {
        match position.checked_sub(len(&node.left) + 1) {
            Some(rest) => (link, position) = (&node.right, rest),
            None => {
                pending.push(node);
                link = &node.left;
            }
        }
    }
}
