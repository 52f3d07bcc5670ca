//! Names for pieces of memory: variables, other objects, and their members and elements.
//!
//! A member goes by its name and not by its offset, so a new member in a structure concerns no
//! function that does not name it.

use std::num::NonZeroU32;

use rustc_hash::{FxBuildHasher, FxHashMap};
use sema_hir::{NameId, Type};

use super::value::{Pointer, Symbol};
use crate::graph::{Graph, VariableId};
use crate::scalar::Scalar;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Location(NonZeroU32);

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) kind: Kind,
    pub(super) parent: Option<Location>,
    pub(super) root: Location,
    /// An object takes that of its first access, for its elements.
    pub(super) ty: Type,
    /// It is a member of a union, or a part of one.
    pub(super) is_overlaid: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Variable(VariableId),
    Text {
        size: u32,
        length: u32,
    },
    /// What a pointer of this identity points to.
    Object(Symbol),
    Member(NameId),
    /// A member of a union.
    Variant(NameId),
    /// At so many bytes.
    Element(i64),
}

/// Where an access goes.
#[derive(Clone, Copy)]
pub(super) enum Target {
    At(Location),
    /// To an element of this, but which is not known.
    AnyElement(Location),
    /// To any bytes of this.
    Within(Location),
}

pub(super) struct Locations {
    /// The variables come first.
    entries: Vec<Entry>,
    variables: u32,
    known: FxHashMap<(Option<Location>, Kind), Location>,
}

impl Location {
    #[inline]
    pub(super) fn of(variable: VariableId) -> Location {
        Location::numbered(variable.into_raw().into_u32())
    }

    #[inline]
    pub(super) fn numbered(number: u32) -> Location {
        Location(NonZeroU32::MIN.saturating_add(number))
    }

    #[inline]
    pub(super) fn number(self) -> u32 {
        self.0.get() - 1
    }
}

impl std::ops::Index<Location> for Locations {
    type Output = Entry;

    #[inline]
    fn index(&self, location: Location) -> &Entry {
        &self.entries[location.number() as usize]
    }
}

impl Locations {
    pub(super) fn new(graph: &Graph<'_>) -> Locations {
        let others = (graph.nodes.len() / 8).min(1024);
        let mut entries = Vec::with_capacity(graph.variables.len() + others);
        entries.extend(graph.variables.iter().map(|(id, variable)| Entry {
            kind: Kind::Variable(id),
            parent: None,
            root: Location::of(id),
            ty: variable.ty,
            is_overlaid: false,
        }));
        let known = FxHashMap::with_capacity_and_hasher(others, FxBuildHasher);
        Locations { entries, variables: graph.variables.len() as u32, known }
    }

    pub(super) fn intern(&mut self, parent: Option<Location>, kind: Kind, ty: Type) -> Location {
        let fresh = Location::numbered(self.entries.len() as u32);
        let location = *self.known.entry((parent, kind)).or_insert(fresh);
        if location == fresh {
            let root = parent.map_or(fresh, |parent| self[parent].root);
            let is_overlaid =
                matches!(kind, Kind::Variant(_)) || parent.is_some_and(|it| self[it].is_overlaid);
            self.entries.push(Entry { kind, parent, root, ty, is_overlaid });
        }
        location
    }

    #[inline]
    pub(super) fn region(&mut self, pointer: &Pointer) -> Location {
        pointer
            .region
            .unwrap_or_else(|| self.intern(None, Kind::Object(pointer.identity), Type::UNKNOWN))
    }

    /// None if nothing can be known of the object, since it was never looked into.
    #[inline]
    pub(super) fn root_of(&self, pointer: &Pointer) -> Option<Location> {
        match pointer.region {
            Some(region) => Some(self[region].root),
            None if self.known.is_empty() => None,
            None => self.known.get(&(None, Kind::Object(pointer.identity))).copied(),
        }
    }

    #[inline]
    pub(super) fn variable(&self, location: Location) -> Option<VariableId> {
        (location.number() < self.variables).then(|| VariableId::from_raw(location.number().into()))
    }

    /// Whether `inner` is `outer`, or a part of it.
    pub(super) fn is_within(&self, inner: Location, outer: Location) -> bool {
        self[inner].root == self[outer].root && self.outwards(inner).any(|it| it == outer)
    }

    pub(super) fn outwards(&self, location: Location) -> impl Iterator<Item = Location> {
        std::iter::successors(Some(location), |&inner| self[inner].parent)
    }

    /// Whether the two are in different members of one union.
    pub(super) fn overlap(&self, first: Location, second: Location) -> bool {
        let variants =
            |it| self.outwards(it).filter(|&it| matches!(self[it].kind, Kind::Variant(_)));
        self[second].is_overlaid
            && variants(first)
                .any(|a| variants(second).any(|b| a != b && self[a].parent == self[b].parent))
    }

    /// Whether it is one number or pointer, and so has no parts.
    pub(super) fn is_single(&self, location: Location) -> bool {
        let Entry { kind, ty, .. } = self[location];
        !matches!(kind, Kind::Object(_)) && !ty.is_array() && Scalar::of(ty) != Scalar::Other
    }

    /// For an access of the type `ty`. One of another type than the region's may overlap anything.
    pub(super) fn target(&mut self, pointer: &Pointer, ty: Type) -> Target {
        let region = self.region(pointer);
        let entry = &mut self.entries[region.number() as usize];
        let is_object = matches!(entry.kind, Kind::Object(_));
        if is_object && entry.ty.is_unknown() {
            entry.ty = ty;
        }
        let (own, root) = (entry.ty, entry.root);
        let has_elements =
            is_object && own == ty || own.is_array() && own.innermost_element().bare() == ty;
        match pointer.offset.constant().map(i64::try_from) {
            _ if pointer.is_vague || ty.is_unknown() => {
                Target::Within(if own.is_array() { region } else { root })
            }
            Some(Ok(0)) if own == ty && !is_object => Target::At(region),
            Some(Ok(offset)) if has_elements => {
                Target::At(self.intern(Some(region), Kind::Element(offset), ty))
            }
            _ if has_elements => Target::AnyElement(region),
            _ => Target::Within(if own.is_array() { region } else { root }),
        }
    }
}
