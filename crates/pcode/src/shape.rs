//! What the cells of a variable are called, and which hold floats.

use sema_hir::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShapeId(usize);

#[derive(Debug)]
pub enum Shape {
    Number {
        is_float: bool,
    },
    Array {
        element: ShapeId,
    },
    /// Two cells: the address of an array, and its length.
    Reference {
        element: ShapeId,
    },
    /// Each member with its offset, in order.
    Record(Vec<(u64, Name, ShapeId)>),
}

/// Each with its size in cells. A table, since structures can nest to any depth.
#[derive(Debug, Default)]
pub struct Shapes(Vec<(Shape, u64)>);

impl Shapes {
    pub(crate) fn add(&mut self, shape: Shape, size: u64) -> ShapeId {
        self.0.push((shape, size));
        ShapeId(self.0.len() - 1)
    }

    pub fn get(&self, id: ShapeId) -> &Shape {
        &self.0[id.0].0
    }

    pub fn size(&self, id: ShapeId) -> u64 {
        self.0[id.0].1
    }

    /// What follows the name of a variable to name the cell at `offset`, such as `[2].x`, and whether
    /// that holds a float.
    pub fn cell(&self, mut id: ShapeId, mut offset: u64) -> (String, bool) {
        let mut path = String::new();
        loop {
            (id, offset) = match self.get(id) {
                &Shape::Number { is_float } => return (path, is_float),
                Shape::Reference { .. } => {
                    return (path + [".address", ".length"][usize::from(offset > 0)], false);
                }
                &Shape::Array { element } => {
                    let stride = self.size(element).max(1);
                    path += &format!("[{}]", offset / stride);
                    (element, offset % stride)
                }
                Shape::Record(members) => {
                    let Some((start, name, shape)) =
                        members[..members.partition_point(|it| it.0 <= offset)].last()
                    else {
                        return (path, false);
                    };
                    path.extend([".", name]);
                    (*shape, offset - start)
                }
            };
        }
    }
}
