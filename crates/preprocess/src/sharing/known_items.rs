//! The declarations of headers that a reader has seen. Each knows which one came next, and that
//! usually comes next again, so most are recognised in one pass and are not cut anew.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::description::Description;
use super::mix;
use crate::cutter::{Ending, Item, first_item};
use crate::token::{Symbols, Token};

/// Past that, all are forgotten.
const MOST_ITEMS: usize = 150_000;

#[derive(Default)]
pub(super) struct KnownItems {
    all: Vec<Known>,
    by_key: FxHashMap<u64, usize>,
    last: usize,
}

struct Known {
    key: u64,
    item: Item,
    description: Arc<Description>,
    next: usize,
}

impl KnownItems {
    /// As [`first_item`], for tokens that start in a header.
    pub(super) fn first(
        &mut self,
        tokens: &mut [Token],
        names_type: impl Fn(Token) -> bool,
        symbols: &Symbols,
    ) -> (Item, Arc<Description>) {
        let expected = self.all.get(self.last).map(|last| last.next).filter(|&next| {
            let Some(known) = self.all.get(next) else { return false };
            tokens
                .get_mut(..known.item.len)
                .is_some_and(|tokens| key_of(tokens, &names_type) == known.key)
        });
        let found = match expected {
            Some(next) => next,
            None => {
                let item = first_item(tokens, &names_type);
                let tokens = &mut tokens[..item.len];
                let describe = |tokens: &[Token], item: &Item| {
                    Arc::new(Description::of(tokens, item, true, symbols))
                };
                // Where any other ends depends on what follows it.
                if item.ending != Ending::Closed {
                    return (item.clone(), describe(tokens, &item));
                }
                if self.all.len() > MOST_ITEMS {
                    *self = KnownItems::default();
                }
                let key = key_of(tokens, &names_type);
                let found = *self.by_key.entry(key).or_insert_with(|| {
                    self.all.push(Known {
                        key,
                        description: describe(tokens, &item),
                        item,
                        next: usize::MAX,
                    });
                    self.all.len() - 1
                });
                self.all[self.last].next = found;
                found
            }
        };
        self.last = found;
        (self.all[found].item.clone(), Arc::clone(&self.all[found].description))
    }
}

/// Also marks the typedef names. One that lies past the item stays a typedef name, so that does no harm.
fn key_of(tokens: &mut [Token], names_type: impl Fn(Token) -> bool) -> u64 {
    tokens.iter_mut().fold(0, |hash, token| {
        token.mark_if_type(&names_type);
        mix(hash, (token.symbol.index() as u64) << 24 | token.look())
    })
}
