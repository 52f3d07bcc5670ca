//! Reports the conditionals that the file never closes.
//!
//! This is the one error whose cause lies after its piece. It is added when all pieces are up to
//! date, so that expansion never has to look that far ahead.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Piece, Unit};
use crate::history::PieceId;
use crate::variable::{Mark, Variable};
use crate::{Error, ErrorKind};

impl Unit {
    /// Returns the pieces that gain or lose such an error, with their positions.
    pub(super) fn report_unclosed(&mut self) -> Vec<(usize, Piece)> {
        let history = &mut self.tables.history;
        let mut wanted: BTreeMap<PieceId, Vec<u32>> =
            self.unclosed.drain(..).map(|piece| (piece, Vec::new())).collect();
        for depth in 0..history.at(history.len() - 1).cut.state.depth {
            if let Some(last) = history.writes(Variable::Mark(Mark::Opens(depth))).last() {
                wanted.entry(last.piece).or_default().push(depth);
            }
        }
        let mut changed = Vec::new();
        for (id, depths) in wanted {
            self.unclosed.extend((!depths.is_empty()).then_some(id));
            let position = history.position_of(id);
            let openers = history.record_mut(id).openers.as_mut();
            let Some(openers) = openers.filter(|it| it.unclosed != depths) else { continue };
            let mut piece = openers.piece.clone();
            let unclosed =
                openers.directives.iter().filter(|it| depths.binary_search(&it.0).is_ok());
            Arc::make_mut(&mut piece.origins).errors.extend(unclosed.map(|&(_, span)| Error {
                kind: ErrorKind::UnclosedConditional,
                span,
                expansion: 0,
            }));
            openers.unclosed = depths;
            changed.push((position, piece));
        }
        changed
    }
}
