//! The table of interned types, which counts the holders of each and frees those that have none.
//!
//! A slot is used again with a new generation, so the handle of a freed type equals no later one.
//! An outdated memo can therefore still be compared with its successor.
//!
//! Slots never move and their fields are atomic, so a type is read without a lock or a database.
//! They change only while no living handle leads to them.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Type;
use super::form::Form;
use super::handle::LAST_GENERATION;

static SLOTS: boxcar::Vec<Slot> = boxcar::Vec::new();

/// A count rises under either lock, and reaches zero only under the write lock.
static TABLE: RwLock<Table> =
    RwLock::new(Table { types: FxHashMap::with_hasher(FxBuildHasher), free: Vec::new() });

struct Table {
    types: FxHashMap<Arc<Form>, Type>,
    free: Vec<usize>,
}

/// The form of a type, and copies of what is asked of it most.
#[derive(Default)]
pub(super) struct Slot {
    generation: AtomicU32,
    inner: AtomicU64,
    length: AtomicU64,
    bare: AtomicU64,
    unqualified: AtomicU64,
    canonical: AtomicU64,
    has_own_alignment: AtomicBool,
    is_variably_modified: AtomicBool,
    form: Mutex<Option<Arc<Form>>>,
    /// The results that hold it, and the types that are made of it.
    holders: Counter,
}

/// It has a cache line to itself, so that counting does not slow the cores that only read the type.
#[derive(Default)]
#[repr(align(64))]
struct Counter(AtomicU32);

type RecentForms = [Option<(Type, Rc<Form>)>; 256];

thread_local! {
    /// Copies, since all cores ask for the same few and would take turns at their locks.
    static RECENT_FORMS: RefCell<RecentForms> = const { RefCell::new([const { None }; _]) };
}

impl Type {
    #[inline]
    pub(super) fn slot(self) -> Option<&'static Slot> {
        let slot = &SLOTS[self.slot_index()?];
        debug_assert!(slot.generation.load(Relaxed) == self.generation(), "nothing held this type");
        Some(slot)
    }

    /// `None` for `void` and the like, which are made of nothing.
    pub(super) fn form(self) -> Option<Rc<Form>> {
        let index = self.slot_index()?;
        RECENT_FORMS.with_borrow_mut(|forms| {
            let recent = &mut forms[index % forms.len()];
            if recent.as_ref().is_none_or(|(ty, _)| *ty != self) {
                let form = self.slot()?.form.lock().unwrap_or_else(PoisonError::into_inner);
                *recent = Some((self, Rc::new(form.as_deref()?.clone())));
            }
            recent.as_ref().map(|(_, form)| Rc::clone(form))
        })
    }
}

impl Slot {
    /// What a pointer points to, an array holds or a function returns.
    #[inline]
    pub(super) fn inner(&self) -> Type {
        Type::from_bits(self.inner.load(Relaxed))
    }

    #[inline]
    pub(super) fn length(&self) -> u64 {
        self.length.load(Relaxed)
    }

    #[inline]
    pub(super) fn bare(&self) -> Type {
        Type::from_bits(self.bare.load(Relaxed))
    }

    pub(super) fn unqualified(&self) -> Type {
        Type::from_bits(self.unqualified.load(Relaxed))
    }

    #[inline]
    pub(super) fn canonical(&self) -> Type {
        Type::from_bits(self.canonical.load(Relaxed))
    }

    pub(super) fn has_own_alignment(&self) -> bool {
        self.has_own_alignment.load(Relaxed)
    }

    pub(super) fn is_variably_modified(&self) -> bool {
        self.is_variably_modified.load(Relaxed)
    }

    fn replace_form(&self, form: Option<Arc<Form>>) -> Option<Arc<Form>> {
        std::mem::replace(&mut self.form.lock().unwrap_or_else(PoisonError::into_inner), form)
    }
}

/// The type of this form, with one more holder.
pub(super) fn acquire(form: Form) -> Type {
    if let Some(&known) = TABLE.read().unwrap_or_else(PoisonError::into_inner).types.get(&form) {
        return hold(known);
    }
    // This interns too, so it comes before the lock.
    let canonical = form.without_names();
    let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
    let known = table.types.get(&form).copied();
    hold(known.unwrap_or_else(|| table.insert(form, canonical)))
}

/// Takes one holder from each of `types`.
pub(super) fn release(types: &[Type]) {
    if types.is_empty() {
        return;
    }
    let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
    // A list and no recursion, since a type can be made of thousands in a row.
    let mut parts = Vec::new();
    for &ty in types {
        table.release(ty, &mut parts);
    }
    while let Some(part) = parts.pop() {
        table.release(part, &mut parts);
    }
}

/// Takes a holder from a type that keeps another.
pub(super) fn release_spare(ty: Type) {
    ty.slot().inspect(|slot| _ = slot.holders.0.fetch_sub(1, Relaxed));
}

fn hold(ty: Type) -> Type {
    ty.slot().inspect(|slot| _ = slot.holders.0.fetch_add(1, Relaxed));
    ty
}

impl Table {
    fn insert(&mut self, form: Form, canonical: Option<Type>) -> Type {
        let index = self.free.pop().unwrap_or_else(|| {
            // A map that is at most half full clears its tombstones in place, and does not grow.
            self.types.reserve(self.types.len() + 2);
            SLOTS.push(Slot::default())
        });
        let slot = &SLOTS[index];
        let ty =
            Type::in_slot(form.class(), form.qualifiers(), index, slot.generation.load(Relaxed));
        form.parts().chain(canonical).for_each(|part| _ = hold(part));

        let (inner, length) = form.inner_and_length();
        slot.inner.store(inner.to_bits(), Relaxed);
        slot.length.store(length, Relaxed);
        slot.bare.store(form.wrapped().map_or(ty, Type::bare).to_bits(), Relaxed);
        slot.unqualified.store(form.unqualified().unwrap_or(ty).to_bits(), Relaxed);
        slot.canonical.store(canonical.unwrap_or(ty).to_bits(), Relaxed);
        slot.has_own_alignment.store(form.typedef_attributes().alignment.is_some(), Relaxed);
        slot.is_variably_modified.store(form.is_variably_modified(), Relaxed);
        let form = Arc::new(form);
        slot.replace_form(Some(Arc::clone(&form)));
        self.types.insert(form, ty);
        ty
    }

    /// If that frees `ty`, adds the types that it held to `parts`.
    fn release(&mut self, ty: Type, parts: &mut Vec<Type>) {
        let Some(slot) = ty.slot().filter(|slot| slot.holders.0.fetch_sub(1, Relaxed) == 1) else {
            return;
        };
        if let Some(form) = slot.replace_form(None) {
            parts.extend(form.parts().chain(Some(slot.canonical()).filter(|&it| it != ty)));
            self.types.remove(&form);
        }
        // A slot that is out of generations stays empty.
        if slot.generation.fetch_add(1, Relaxed) < LAST_GENERATION {
            self.free.extend(ty.slot_index());
        }
    }
}
