//! Declarations: the cells of each variable, and its initialiser.

use sema_hir::{DeclId, DeclKind, Expr, ExprId, ItemId, Type, TypeKind, cells};
use sema_syntax::limits::descend;

use super::{GenerateError, Generator, Result, operand};
use crate::{Op, Shape, ShapeId};

impl Generator<'_> {
    pub(super) fn declare(&mut self, decl: DeclId) {
        if let Some(cell) = self.frames.cell(decl) {
            let shape = self.shape_of(self.inference.declared[decl]);
            self.out.declare(self.body.name_of(decl).into(), shape, cell);
        }
    }

    pub(super) fn local(&mut self, decl: DeclId) -> Result {
        self.declare(decl);
        let (Some(cell), ty) = (self.frames.cell(decl), self.inference.declared[decl]) else {
            return Ok(());
        };
        // A new frame has no values, but an inner block may run again, or share its cells.
        if self.depth > 0
            && self.initializer_of(decl).is_none_or(|value| self.copies_array(ty, value))
        {
            self.out.forget(cell..cell.saturating_add(self.size_of(ty)));
        }
        self.initialize(decl, cell)
    }

    /// In the code of the outermost block.
    pub(super) fn initialize_globals(&mut self) -> Result {
        for (&decl, index) in self.body.items.iter().zip(0..) {
            if let Some(cell) = self.globals.cell(ItemId { chunk: self.chunk, index }) {
                self.initialize(decl, cell)?;
            }
        }
        Ok(())
    }

    fn initializer_of(&self, decl: DeclId) -> Option<ExprId> {
        if let DeclKind::Variable { initializer } = self.body.decls[decl].kind {
            initializer
        } else {
            None
        }
    }

    fn copies_array(&self, ty: Type, value: ExprId) -> bool {
        ty.is_array() && !matches!(self.body.exprs[value], Expr::InitializerList(_))
    }

    fn initialize(&mut self, decl: DeclId, cell: u64) -> Result {
        let (Some(value), ty) = (self.initializer_of(decl), self.inference.declared[decl]) else {
            return Ok(());
        };
        let name = self.name_origin(decl);
        self.out.start_statement();
        if self.copies_array(ty, value) {
            self.out.emit(Op::LoadAddress, 0, operand(cell), name);
            self.out.emit(
                Op::Literal,
                0,
                operand(ty.lengths().flatten().next().unwrap_or(0)),
                name,
            );
            self.copy_array(ty, value)?;
            self.out.emit(Op::Pop, 0, 2, name);
            return Ok(());
        }
        // The globals are zero already.
        if matches!(self.body.exprs[value], Expr::InitializerList(_)) && self.level > 0 {
            self.out.emit(Op::LoadAddress, 0, operand(cell), name);
            self.out.emit(Op::Clear, 0, operand(self.size_of(ty)), name);
        }
        self.store_parts(value, cell)
    }

    fn store_parts(&mut self, value: ExprId, variable: u64) -> Result {
        if let Expr::InitializerList(elements) = self.body.exprs[value] {
            return self
                .body
                .list(elements)
                .try_for_each(|it| descend(|| self.store_parts(it, variable)));
        }
        let cell = operand(variable.saturating_add(self.inference.offset_of(value).unwrap_or(0)));
        let ty = self.inference.types[value];
        if ty.is_record() {
            self.emit(Op::LoadAddress, cell, value);
            self.copy_record(value)?;
            self.emit(Op::Pop, 1, value);
        } else {
            self.expression(value)?;
            self.emit(Op::Store, cell, value);
        }
        Ok(())
    }

    /// Cells of the frame that the current statement may use.
    pub(super) fn temporary(&mut self, ty: Type) -> i32 {
        let cell = self.spare;
        self.spare = cell.saturating_add(self.size_of(ty));
        self.frame_size = self.frame_size.max(self.spare);
        operand(cell)
    }

    pub(super) fn member_offset(&self, structure: Type, name: ExprId) -> Result<u64> {
        let name = &self.body.names[self.body.as_name(name).ok_or(GenerateError::Invalid)?];
        let member =
            sema_hir::record(self.db, self.chunk, structure).and_then(|it| it.1.member(name));
        member.map(cells::offset_of).ok_or(GenerateError::Invalid)
    }

    pub(super) fn shape_of(&mut self, ty: Type) -> ShapeId {
        if let Some(&known) = self.out.shapes.get(&ty) {
            return known;
        }
        let (shape, size) = descend(|| match ty.kind() {
            TypeKind::Array { element, length: None, .. } => {
                (Shape::Reference { element: self.shape_of(element) }, 2)
            }
            TypeKind::Array { element, .. } => {
                (Shape::Array { element: self.shape_of(element) }, self.size_of(ty))
            }
            TypeKind::Record => {
                let members =
                    sema_hir::record(self.db, self.chunk, ty).map_or(&[][..], |it| &it.1.members);
                let members = members
                    .iter()
                    .map(|it| (cells::offset_of(it), it.name.clone(), self.shape_of(it.ty)));
                (Shape::Record(members.collect()), self.size_of(ty))
            }
            _ => (Shape::Number { is_float: ty.as_floating().is_some() }, 1),
        });
        self.out.add_shape(ty, shape, size)
    }
}
