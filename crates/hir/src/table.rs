//! A value for every entry of an arena.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use la_arena::{Arena, Idx};

/// Unlike `ArenaMap` it has no holes, which halves the size of the tables kept per expression.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<K, V> {
    values: Vec<V>,
    key: PhantomData<fn(K)>,
}

impl<K, V> Table<K, V> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Table { values: Vec::with_capacity(capacity), key: PhantomData }
    }

    pub fn filled(arena: &Arena<K>, value: V) -> Self
    where
        V: Clone,
    {
        Table { values: vec![value; arena.len()], key: PhantomData }
    }

    /// Adds the value for the entry that the arena has just allocated.
    pub(crate) fn push(&mut self, value: V) {
        self.values.push(value);
    }

    pub fn map<W>(&self, convert: impl FnMut(&V) -> W) -> Table<K, W> {
        self.values.iter().map(convert).collect()
    }
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Table::with_capacity(0)
    }
}

/// The values must come in the order of the arena.
impl<K, V> FromIterator<V> for Table<K, V> {
    fn from_iter<I: IntoIterator<Item = V>>(values: I) -> Self {
        Table { values: values.into_iter().collect(), key: PhantomData }
    }
}

impl<K, V> Index<Idx<K>> for Table<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, id: Idx<K>) -> &V {
        &self.values[id.into_raw().into_u32() as usize]
    }
}

impl<K, V> IndexMut<Idx<K>> for Table<K, V> {
    #[inline]
    fn index_mut(&mut self, id: Idx<K>) -> &mut V {
        &mut self.values[id.into_raw().into_u32() as usize]
    }
}
