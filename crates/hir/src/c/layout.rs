//! Sizes and alignments, as the target has them.

use sema_db::{Chunk, Db};
use sema_target::{Architecture, Target};

use super::Checker;
use crate::facts::Aspect;
use crate::{FloatKind, IntKind, Qualifiers, Type, TypeKind};

/// In bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: u64,
    pub alignment: u64,
}

/// Why a type has no [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LayoutError {
    /// It is known when the program runs.
    Variable {
        alignment: u64,
    },
    Incomplete,
    Function,
    /// Something in it is already reported.
    Unknown,
}

/// `None` for a type that has no constant size.
pub fn layout_of(db: &dyn Db, chunk: Chunk, ty: Type) -> Option<Layout> {
    layout_with(ty, super::target_of(db, chunk), |ty| super::record(db, chunk, ty)?.1.layout)
}

pub(crate) fn layout_with(
    ty: Type,
    target: &Target,
    of_record: impl FnOnce(Type) -> Option<Layout>,
) -> Option<Layout> {
    measure(ty, target, |ty| of_record(ty).ok_or(LayoutError::Unknown)).ok()
}

impl Checker<'_> {
    pub(super) fn layout(&mut self, ty: Type) -> Result<Layout, LayoutError> {
        self.layout_by(ty, Aspect::Shape)
    }

    /// The greatest size that an object can have.
    pub(super) fn largest_object(&self) -> u64 {
        u64::MAX >> (65 - 8 * self.target.pointer_size.min(8))
    }

    /// What `__alignof__` gives: a variable of eight bytes is aligned to them even where a member is not.
    pub(super) fn preferred_alignment(&self, ty: Type, layout: Layout) -> u64 {
        let element = ty.innermost_element();
        let size = element.as_integer().filter(|kind| !kind.is_bit_precise()).map(IntKind::size);
        let size = size.or(element.as_floating().map(|kind| size_of_floating(kind, self.target)));
        let is_natural = ty.own_alignment().or(element.own_alignment()).is_none();
        let preferred = size.filter(|&size| size == 8 && is_natural).unwrap_or(1);
        layout.alignment.max(preferred.min(self.target.biggest_alignment))
    }

    pub(super) fn is_incomplete(&mut self, ty: Type) -> bool {
        self.layout_by(ty, Aspect::Presence) == Err(LayoutError::Incomplete)
    }

    fn layout_by(&mut self, ty: Type, aspect: Aspect<'_>) -> Result<Layout, LayoutError> {
        measure(ty, self.target, |ty| {
            self.record(ty, aspect)
                .ok_or(LayoutError::Incomplete)?
                .layout
                .ok_or(LayoutError::Unknown)
        })
    }
}

pub(super) fn measure(
    whole: Type,
    target: &Target,
    of_record: impl FnOnce(Type) -> Result<Layout, LayoutError>,
) -> Result<Layout, LayoutError> {
    let (mut ty, mut count, mut asked) = (whole, Some(1_u64), whole.own_alignment());
    while let TypeKind::Array { element, length, is_variable } = ty.kind() {
        if length.is_none() && !is_variable {
            return Err(LayoutError::Incomplete);
        }
        count = count.zip(length).map(|(count, length)| count.saturating_mul(length));
        (ty, asked) = (element, asked.or(element.own_alignment()));
    }
    let scalar = |size| Layout { size, alignment: target.alignment_of_scalar(size) };
    let mut one = match ty.kind() {
        TypeKind::Integer(kind) if kind.is_bit_precise() => bit_int(kind, target),
        TypeKind::Integer(kind) | TypeKind::Enum(kind) => scalar(kind.size()),
        TypeKind::Floating(kind) => scalar(size_of_floating(kind, target)),
        TypeKind::Complex(kind) => {
            let part = scalar(size_of_floating(kind, target));
            Layout { size: 2 * part.size, ..part }
        }
        TypeKind::Pointer(_) | TypeKind::NullPointer => scalar(target.pointer_size),
        TypeKind::Vector { element, length } => {
            let size = size_of_element(element, target) * length.next_power_of_two();
            Layout { size, alignment: size.next_power_of_two().min(target.vector_alignment) }
        }
        TypeKind::Record => of_record(ty)?,
        TypeKind::Void => return Err(LayoutError::Incomplete),
        TypeKind::Function { .. } => return Err(LayoutError::Function),
        TypeKind::Unknown | TypeKind::Array { .. } => return Err(LayoutError::Unknown),
    };
    // The processor changes such an object at once only if it is aligned to its size.
    if ty.qualifiers().contains(Qualifiers::ATOMIC) && matches!(one.size, 2 | 4 | 8 | 16) {
        one.alignment = one.alignment.max(one.size.min(target.biggest_alignment));
    }
    let alignment = asked.unwrap_or(one.alignment);
    Ok(Layout {
        size: one.size.saturating_mul(count.ok_or(LayoutError::Variable { alignment })?),
        alignment,
    })
}

/// Of an integer or a real floating type.
pub(super) fn size_of_element(ty: Type, target: &Target) -> u64 {
    let floating = ty.as_floating().map(|kind| size_of_floating(kind, target));
    floating.or(ty.as_integer().map(IntKind::size)).unwrap_or(1)
}

fn size_of_floating(kind: FloatKind, target: &Target) -> u64 {
    use FloatKind::*;
    match kind {
        BFloat16 | Float16 => 2,
        Float | Float32 | Decimal32 => 4,
        Double | Float32x | Float64 | Decimal64 => 8,
        Float64x => target.float64x_size(),
        LongDouble => target.long_double_size,
        Float128 | Decimal128 => 16,
    }
}

/// It is made of as many of the target's widest units as it needs.
fn bit_int(kind: IntKind, target: &Target) -> Layout {
    let widest = if target.architecture == Architecture::Aarch64 { 16 } else { 8 };
    let alignment = target.alignment_of_scalar(kind.size().next_power_of_two().min(widest));
    Layout { size: kind.size().next_multiple_of(alignment), alignment }
}
