//! Reading and writing memory, and who else can reach it.
//!
//! An object is exposed unless this function alone has its address. A call that is not known may change
//! all that is exposed. A pointer that is no longer followed must therefore [escape](Values::escape).

use smallvec::SmallVec;

use super::Values;
use super::history::CauseId;
use super::locations::{Kind, Location, Target};
use super::state::{Aspect, Cell, State};
use super::value::{Life, Pointer, Rows, Size, Status, Value};

impl Values<'_> {
    #[inline]
    pub(super) fn is_exposed(&self, root: Location, state: &State) -> bool {
        match self.locations.variable(root).map(|it| &self.graph.variables[it]) {
            Some(variable) if variable.is_private() => false,
            Some(variable) if variable.is_shared => true,
            None if !self.has_objects => true,
            _ => !matches!(
                state.status(root),
                Some(Status { life: Life::Private | Life::Owned, .. })
            ),
        }
    }

    #[inline]
    pub(super) fn status_of(&self, pointer: &Pointer, state: &State) -> Option<(Location, Status)> {
        if pointer.region.is_none() && !self.has_objects {
            return None;
        }
        let root = self.locations.root_of(pointer)?;
        Some((root, state.status(root)?))
    }

    #[inline]
    pub(super) fn block_of(&self, value: Value, state: &State) -> Option<(Location, Status)> {
        if let Value::Pointer(pointer) = value { self.status_of(&pointer, state) } else { None }
    }

    /// For an object that is no variable.
    pub(super) fn set_object_status(
        &mut self,
        root: Location,
        status: Status,
        state: &mut State,
    ) -> bool {
        self.has_objects = true;
        state.set_status(root, status)
    }

    /// What `location` holds, by its own cell or by that of something around it.
    pub(super) fn contents(&self, location: Location, state: &State) -> Option<Value> {
        self.locations.outwards(location).find_map(|it| state.get(it, Aspect::Contents)).copied()
    }

    /// The same, if no part of it has a cell of its own.
    pub(super) fn whole_contents(&self, location: Location, state: &State) -> Option<Value> {
        let is_part = |cell: &Cell| {
            cell.key.aspect() == Aspect::Contents
                && cell.key.location() != location
                && self.locations.is_within(cell.key.location(), location)
        };
        self.contents(location, state).filter(|_| !state.cells.iter().any(is_part))
    }

    #[inline]
    pub(super) fn escape(&mut self, value: Value, state: &mut State) {
        if let Value::Pointer(pointer) = value {
            self.expose(&pointer, state);
        }
    }

    fn expose(&mut self, pointer: &Pointer, state: &mut State) {
        self.recorder.iter_mut().for_each(|recorder| recorder.note_kept(pointer.identity));
        let Some((root, status)) = self.status_of(pointer, state) else { return };
        if matches!(status.life, Life::Private | Life::Owned) {
            match self.locations[root].kind {
                Kind::Variable(_) if status.size.is_none() => {
                    _ = state.remove(root, Aspect::Status)
                }
                _ => _ = state.set_status(root, Status { life: Life::Shared, ..status }),
            }
            self.escape_contents(root, state);
        } else if status.has_one_holder {
            state.set_status(root, Status { has_one_holder: false, ..status });
        }
    }

    /// For the pointers that `location` holds.
    pub(super) fn escape_contents(&mut self, location: Location, state: &mut State) {
        self.share_rows(location, state);
        self.escape_cells(location, state);
    }

    pub(super) fn escape_cells(&mut self, location: Location, state: &mut State) {
        self.pointers_in(location, state).into_iter().for_each(|it| self.escape(it, state));
    }

    pub(super) fn pointers_in(&self, location: Location, state: &State) -> SmallVec<[Value; 2]> {
        let inside = state.cells.iter().filter(|cell| {
            matches!(cell.value, Value::Pointer(_))
                && self.locations.is_within(cell.key.location(), location)
        });
        inside.map(|cell| cell.value).collect()
    }

    pub(super) fn share_rows(&self, location: Location, state: &mut State) {
        let root = self.locations[location].root;
        if self.has_objects
            && let Some(status @ Status { rows: Rows::Owned(_), .. }) = state.status(root)
        {
            state.set_status(root, Status { rows: Rows::Shared, ..status });
        }
    }

    /// Drops what is known of `location` and its parts, but not its status.
    pub(super) fn clear(&self, location: Location, state: &mut State) {
        state.cells.retain(|cell| {
            cell.key.aspect() == Aspect::Status
                || !self.locations.is_within(cell.key.location(), location)
        });
    }

    /// Anything may have been written there.
    pub(super) fn forget(&mut self, location: Location, state: &mut State) {
        self.escape_contents(location, state);
        self.clear(location, state);
        if self.contents(location, state).is_some()
            && !state.set(location, Aspect::Contents, Value::Unknown)
        {
            self.forget(self.locations[location].root, state);
        }
    }

    /// After code that is not known has run.
    pub(super) fn forget_exposed(&mut self, state: &mut State) {
        self.recorder.iter_mut().for_each(|recorder| recorder.touches_memory = true);
        self.drop_exposed(state, |_, _, _| true);
    }

    pub(super) fn drop_exposed(
        &self,
        state: &mut State,
        is_meant: impl Fn(&Self, &State, &Cell) -> bool,
    ) {
        state.retain(|state, cell| {
            cell.key.aspect() == Aspect::Status
                || !self.is_exposed(self.locations[cell.key.location()].root, state)
                || !is_meant(self, state, cell)
        });
    }

    /// Drops what other names may say of the bytes at `written`.
    pub(super) fn drop_aliases(&mut self, written: Location, state: &mut State) {
        let entry = self.locations[written];
        if !self.is_exposed(entry.root, state) {
            return;
        }
        self.recorder.iter_mut().for_each(|recorder| recorder.touches_memory = true);
        let is_named = |this: &Self, root| this.locations.variable(root).is_some();
        // Without pointers, only an array can have another name.
        if !self.source.has.full_grammar && self.locations.is_single(entry.root) {
            return;
        }
        // A block that has been allocated here is no variable.
        let is_block = |root, state: &State| {
            self.has_objects
                && !is_named(self, root)
                && state.status(root).is_some_and(|it| it.cause != CauseId::NONE)
        };
        let writes_block = is_block(entry.root, state);
        self.drop_exposed(state, |this, state, cell| {
            let (location, other) = (cell.key.location(), this.locations[cell.key.location()]);
            let are_other_members = matches!((entry.kind, other.kind), (Kind::Member(a), Kind::Member(b)) if a != b)
                && !entry.is_overlaid
                && !other.is_overlaid
                && this.locations.is_single(written)
                && this.locations.is_single(location);
            let is_out_of_reach = !this.source.has.full_grammar && this.locations.is_single(other.root);
            other.root != entry.root
                && !(is_named(this, entry.root) && (is_named(this, other.root) || is_block(other.root, state)))
                && !(writes_block && is_named(this, other.root))
                && !are_other_members
                && !is_out_of_reach
        });
    }

    /// Another member of a union is about to be read, and may give a pointer that this one holds.
    pub(super) fn escape_overlaid(&mut self, accessed: Location, state: &mut State) {
        let others =
            state.cells.iter().filter(|it| self.locations.overlap(accessed, it.key.location()));
        for value in SmallVec::<[_; 2]>::from_iter(others.map(|cell| cell.value)) {
            self.escape(value, state);
        }
    }

    /// Drops what the other members of a union held before `written`.
    fn drop_overlaid(&mut self, written: Location, state: &mut State) {
        self.escape_overlaid(written, state);
        state.cells.retain(|it| !self.locations.overlap(written, it.key.location()));
        let variants =
            self.locations.outwards(written).filter(|&it| self.locations[it].is_overlaid);
        for whole in variants.filter_map(|it| self.locations[it].parent) {
            if self.contents(whole, state).is_some()
                && !state.set(whole, Aspect::Contents, Value::Unknown)
            {
                self.clear(self.locations[whole].root, state);
            }
        }
    }

    pub(super) fn store_at(&mut self, location: Location, value: Value, state: &mut State) {
        let entry = self.locations[location];
        if entry.is_overlaid {
            self.drop_overlaid(location, state);
        }
        if self.is_exposed(entry.root, state) {
            let owned = self.block_of(value, state).filter(|it| it.1.life == Life::Owned);
            self.escape(value, state);
            if let Some((root, status)) = owned {
                state.set_status(
                    root,
                    Status { life: Life::Shared, has_one_holder: true, ..status },
                );
            }
            self.drop_aliases(location, state);
        }
        entry.parent.into_iter().for_each(|parent| _ = state.remove(parent, Aspect::Length));
        if !state.set(location, Aspect::Contents, value) {
            self.escape(value, state);
            self.forget(entry.root, state);
        }
    }

    /// For a write whose place or value is not followed.
    pub(super) fn scramble(&mut self, location: Location, state: &mut State) {
        if self.locations[location].is_overlaid {
            self.drop_overlaid(location, state);
        }
        self.drop_aliases(location, state);
        self.locations[location]
            .parent
            .into_iter()
            .for_each(|it| _ = state.remove(it, Aspect::Length));
        self.forget(location, state);
    }

    /// `rows[i] = malloc(n)` is taken to fill the whole array, which has no rows of another size.
    /// A value that `is_new` comes straight from a call, so no variable holds it.
    pub(super) fn store_anywhere(
        &mut self,
        region: Location,
        value: Value,
        is_new: bool,
        state: &mut State,
    ) {
        let size = match value {
            Value::Pointer(pointer) if pointer.is_at_start() && pointer.region.is_none() => {
                self.status_of(&pointer, state).and_then(|(_, status)| status.size)
            }
            _ => None,
        };
        let row = match (size, self.whole_contents(region, state)) {
            (Some(Size::Fixed(bytes)), Some(Value::Row(known))) if bytes == known => Some(bytes),
            (Some(Size::Fixed(bytes)), Some(Value::Unset { .. } | Value::Number(_))) => Some(bytes),
            _ => None,
        };
        let (root, block) = (self.locations[region].root, self.block_of(value, state));
        let array = state
            .status(root)
            .filter(|it| matches!(it.life, Life::Owned | Life::Private) && it.rows != Rows::Shared);
        self.escape(value, state);
        self.scramble(region, state);
        if let Some((array, (_, block))) =
            array.zip(block).filter(|it| it.1.1.life == Life::Owned && is_new)
        {
            state.set_status(root, Status { rows: Rows::Owned(block.cause), ..array });
        }
        row.into_iter()
            .for_each(|bytes| _ = state.set(region, Aspect::Contents, Value::Row(bytes)));
    }

    /// How many bytes the region of `pointer` has.
    pub(super) fn extent(&self, pointer: &Pointer, state: &State) -> Option<Size> {
        let of_type =
            |ty| self.source.surroundings.size_of(ty).filter(|&it| it > 0).map(Size::Fixed);
        let of_status = || self.status_of(pointer, state)?.1.size;
        let Some(entry) = pointer.region.map(|region| self.locations[region]) else {
            return of_status();
        };
        match entry.kind {
            Kind::Text { size, .. } => Some(Size::Fixed(size.into())),
            // A linker's symbol is declared as one `char`, and a structure may end in more than it says.
            Kind::Variable(it)
                if self.graph.variables[it].storage == crate::graph::Storage::Lasting
                    && !entry.ty.is_array() =>
            {
                None
            }
            Kind::Variable(_) => of_type(entry.ty).or_else(of_status),
            Kind::Member(_) | Kind::Variant(_)
                if matches!(
                    entry.ty.kind(),
                    sema_hir::TypeKind::Array { length: Some(2..), .. }
                ) =>
            {
                of_type(entry.ty)
            }
            _ => None,
        }
    }

    pub(super) fn target(&mut self, address: Value, ty: sema_hir::Type) -> Option<Target> {
        if let Value::Pointer(pointer) = address {
            Some(self.locations.target(&pointer, ty))
        } else {
            None
        }
    }
}
