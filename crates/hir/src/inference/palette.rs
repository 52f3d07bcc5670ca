//! The types of a chunk's expressions, in a byte each: thousands of them share a few types.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::ops::Index;

use rustc_hash::FxBuildHasher;

use crate::{Body, Expr, ExprId, Table, Type};

/// The choice of an expression whose type did not fit on the palette.
const RARE: u8 = u8::MAX;

#[derive(Debug, PartialEq)]
pub struct ExprTypes {
    palette: Vec<Type>,
    /// By a hash of a type, the last choice for any such.
    hints: [u8; 16],
    choices: Table<Expr, u8>,
    rare: BTreeMap<ExprId, Type>,
}

impl ExprTypes {
    pub(super) fn unknown(body: &Body) -> ExprTypes {
        let choices = Table::filled(&body.exprs, 0);
        let mut palette = Vec::with_capacity(body.names.len().clamp(1, 8));
        palette.push(Type::UNKNOWN);
        ExprTypes { palette, hints: [0; _], choices, rare: BTreeMap::new() }
    }

    #[inline]
    pub(crate) fn set(&mut self, expr: ExprId, ty: Type) {
        let hint = FxBuildHasher.hash_one(ty) as usize % self.hints.len();
        match self.palette.get(usize::from(self.hints[hint])) {
            Some(&hinted) if hinted == ty => self.choices[expr] = self.hints[hint],
            _ => {
                self.search_and_set(expr, ty);
                self.hints[hint] = self.choices[expr];
            }
        }
    }

    fn search_and_set(&mut self, expr: ExprId, ty: Type) {
        let position = self.palette.iter().position(|&known| known == ty);
        let choice = position.unwrap_or(self.palette.len()) as u8;
        self.choices[expr] = choice;
        if choice == RARE {
            self.rare.insert(expr, ty);
        } else if position.is_none() {
            self.palette.push(ty);
        }
    }
}

impl Index<ExprId> for ExprTypes {
    type Output = Type;

    #[inline]
    fn index(&self, expr: ExprId) -> &Type {
        self.palette.get(usize::from(self.choices[expr])).unwrap_or_else(|| &self.rare[&expr])
    }
}
