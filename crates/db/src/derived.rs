//! A value that follows from the interfaces of a file, and is brought up to date in place.
//!
//! A query would be run again from the start after any change. Here a write only notes which chunks
//! differ, and the first reader afterwards catches up with those. Since the value sits in an input,
//! salsa still knows that whatever read it may be out of date.

use std::any::Any;
use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::{Chunk, Layout, Order};

/// The chunks whose interface or order is new, and without an order those that have gone.
pub type Changes = FxHashMap<Chunk, Option<Order>>;

/// Its type belongs to a layer above this one.
type Value = Box<dyn Any + Send + Sync>;

#[derive(Debug, Default)]
pub struct Derived {
    current: OnceLock<Value>,
    outdated: Mutex<(Option<Value>, Changes)>,
}

impl Derived {
    /// Every chunk of `layout` is new to it.
    pub(crate) fn of(layout: &Layout) -> Derived {
        let mut derived = Derived::default();
        derived.note(layout.chunks().iter().map(|&chunk| (chunk, layout.order_of(chunk))));
        derived
    }

    pub(crate) fn note(&mut self, more: impl Iterator<Item = (Chunk, Option<Order>)>) {
        let (value, changes) = self.outdated.get_mut().unwrap_or_else(PoisonError::into_inner);
        *value = self.current.take().or(value.take());
        changes.extend(more);
    }

    /// `catch_up` takes the changes that it has dealt with. If it is cancelled, the next reader goes
    /// on from there.
    #[inline]
    pub fn get<T: Any + Send + Sync>(
        &self,
        new: impl FnOnce() -> T,
        catch_up: impl FnOnce(&mut T, &mut Changes),
    ) -> &T {
        const ONE_TYPE: &str = "every reader asks for the same type";
        let current = self.current.get_or_init(|| {
            let (value, changes) =
                &mut *self.outdated.lock().unwrap_or_else(PoisonError::into_inner);
            let outdated = value.get_or_insert_with(|| Box::new(new()));
            catch_up(outdated.downcast_mut().expect(ONE_TYPE), changes);
            value.take().expect("it was there just now")
        });
        current.downcast_ref().expect(ONE_TYPE)
    }
}
