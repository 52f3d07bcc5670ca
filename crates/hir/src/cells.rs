//! The frames of the stack machine, for the teaching dialects: the layout of [`frame`](crate::frame),
//! counted in cells and after the three links.
//!
//! The outermost block has level 0, and the globals are its variables. A name has the level of the
//! block that declares it, and the block of a procedure is one deeper.

use std::ops::Range;

use rustc_hash::FxHashMap;
use sema_db::{Chunk, Db, File};

use crate::frame::{self, ADDRESS, Allocator, Slot};
use crate::{
    Decl, DeclId, DeclKind, ItemId, ItemKind, Layout, Member, Origin, Resolution, ScopeKind, Table,
    Type, items, layout_of,
};

/// The static link, the dynamic link and the return address.
pub const LINKS: usize = 3;

pub(crate) const CELL: Layout = Layout { size: 4, alignment: 4 };

/// Where a variable lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub level: u32,
    pub cell: u64,
}

/// The frame of the outermost block.
#[derive(Debug, PartialEq)]
pub struct Globals {
    cells: FxHashMap<ItemId, u64>,
    pub size: u64,
}

impl Globals {
    /// None unless `item` is a variable.
    pub fn cell(&self, item: ItemId) -> Option<u64> {
        self.cells.get(&item).copied()
    }
}

/// Reads only interfaces, so that a body edit does not even revalidate it.
#[salsa::tracked]
pub fn globals(db: &dyn Db, file: File) -> Globals {
    let mut globals = Globals { cells: FxHashMap::default(), size: LINKS as u64 };
    let mut allocator = Allocator::default();
    for chunk in crate::index(db, file).chunks() {
        for (item, index) in items(db, chunk).iter().zip(0..) {
            if matches!(item.kind, ItemKind::Object | ItemKind::Variable) && !item.ty.is_function()
            {
                let cells =
                    in_frame(layout_of(db, chunk, item.ty).and_then(|it| allocator.take(it)));
                globals.cells.insert(ItemId { chunk, index }, cells.start);
                globals.size = globals.size.max(cells.end);
            }
        }
    }
    globals
}

/// The frames of the procedures and functions of one chunk.
pub struct Frames(Table<Decl, Entry>);

#[derive(Clone, Copy, Default)]
struct Entry {
    level: u32,
    /// Of a local variable or a parameter.
    cell: Option<u64>,
    /// Of a function.
    level_inside: u32,
    frame_size: u64,
}

impl Frames {
    pub fn new(db: &dyn Db, chunk: Chunk) -> Frames {
        let (body, scopes) = (crate::body(db, chunk), &crate::scopes(db, chunk).scopes);
        let slots = frame::frames(db, chunk);
        let mut entries = Table::filled(&body.decls, Entry::default());
        let mut owners = Table::filled(scopes, None);
        for (id, scope) in scopes.iter() {
            if let ScopeKind::Function(function) = scope.kind {
                // The main statement has no name, and belongs to the outermost block.
                let is_outermost = scope.parent.is_none()
                    && body.decls[function].name.is_none()
                    && !body.items.contains(&function);
                let entry = &mut entries[function];
                entry.level_inside = entry.level + u32::from(!is_outermost);
                entry.frame_size = LINKS as u64;
                owners[id] = Some(function);
            } else {
                owners[id] = scope.parent.and_then(|parent| owners[parent]);
            }
            let Some(owner) = owners[id] else { continue };
            for &decl in &scope.decls {
                entries[decl].level = entries[owner].level_inside;
                if let DeclKind::Variable { .. } | DeclKind::Var | DeclKind::Parameter =
                    body.decls[decl].kind
                {
                    let cells = in_frame(slots[decl]);
                    entries[decl].cell = Some(cells.start);
                    entries[owner].frame_size = entries[owner].frame_size.max(cells.end);
                }
            }
        }
        Frames(entries)
    }

    pub fn level(&self, decl: DeclId) -> u32 {
        self.0[decl].level
    }

    pub fn level_inside(&self, function: DeclId) -> u32 {
        self.0[function].level_inside
    }

    /// With the links.
    pub fn size(&self, function: DeclId) -> u64 {
        self.0[function].frame_size
    }

    /// None unless `decl` is a local variable or a parameter.
    pub fn cell(&self, decl: DeclId) -> Option<u64> {
        self.0[decl].cell
    }

    /// None unless `name`, which is used in this chunk, means a variable.
    pub fn place(&self, name: Resolution, globals: &Globals) -> Option<Address> {
        match name {
            Resolution::Local(decl) => {
                Some(Address { level: self.level(decl), cell: self.cell(decl)? })
            }
            Resolution::Global(global) if let Origin::Item(item) = global.origin => {
                Some(Address { level: 0, cell: globals.cell(item)? })
            }
            _ => None,
        }
    }
}

/// The cells of each argument of a call in `chunk`, counted from the first.
pub fn arguments(db: &dyn Db, chunk: Chunk, parameters: &[Type]) -> Vec<Range<u64>> {
    let mut allocator = Allocator::default();
    let passed = |ty: Type| if ty.is_array() { Some(ADDRESS) } else { layout_of(db, chunk, ty) };
    parameters.iter().filter_map(|&ty| allocator.take(passed(ty)?)).map(in_cells).collect()
}

/// How many cells a variable of type `ty` takes.
pub fn size_of(db: &dyn Db, chunk: Chunk, ty: Type) -> u64 {
    layout_of(db, chunk, ty).map_or(0, |layout| layout.size / CELL.size)
}

/// How many cells into its structure it lies.
pub fn offset_of(member: &Member) -> u64 {
    member.bit_offset / (8 * CELL.size)
}

/// A variable has no slot if the frame has outgrown all addresses.
fn in_frame(slot: Option<Slot>) -> Range<u64> {
    let links = LINKS as u64;
    slot.map(in_cells).map_or(u64::MAX..u64::MAX, |cells| links + cells.start..links + cells.end)
}

fn in_cells(Slot { offset, size }: Slot) -> Range<u64> {
    offset / CELL.size..(offset + size) / CELL.size
}
