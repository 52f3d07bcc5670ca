//! Sizes and alignments, as the System V ABIs have them.

use sema_db::{Chunk, Db};
use sema_target::Target;

use super::Checker;
use crate::facts::Aspect;
use crate::{FloatKind, Type, TypeKind};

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

pub(super) const LARGEST_OBJECT: u64 = i64::MAX as u64;

/// `None` for a type that has no constant size.
pub fn layout_of(db: &dyn Db, chunk: Chunk, ty: Type) -> Option<Layout> {
    let of_record = |ty| {
        super::record(db, chunk, ty)
            .and_then(|(_, record)| record.layout)
            .ok_or(LayoutError::Unknown)
    };
    measure(ty, super::target_of(db, chunk), of_record).ok()
}

impl Checker<'_> {
    pub(super) fn layout(&mut self, ty: Type) -> Result<Layout, LayoutError> {
        self.layout_by(ty, Aspect::Shape)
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

fn measure(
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
    let scalar = |size| Layout { size, alignment: size };
    let floating = |kind| match kind {
        FloatKind::Float => 4,
        FloatKind::Double => 8,
        FloatKind::LongDouble => target.long_double,
    };
    let one = match ty.kind() {
        TypeKind::Integer(kind) | TypeKind::Enum(kind) => scalar(kind.size()),
        TypeKind::Floating(kind) => scalar(floating(kind)),
        TypeKind::Complex(kind) => Layout { size: 2 * floating(kind), alignment: floating(kind) },
        TypeKind::Pointer(_) => scalar(target.pointer),
        TypeKind::Record => of_record(ty)?,
        TypeKind::Void => return Err(LayoutError::Incomplete),
        TypeKind::Function { .. } => return Err(LayoutError::Function),
        TypeKind::Unknown | TypeKind::Array { .. } => return Err(LayoutError::Unknown),
    };
    let alignment = asked.unwrap_or(one.alignment);
    Ok(Layout {
        size: one.size.saturating_mul(count.ok_or(LayoutError::Variable { alignment })?),
        alignment,
    })
}
