//! A rename in C whose edits are worked out, and how far its names can reach.

use sema_hir::Space;

use super::project::{Files, Position, Project};
use super::{Checked, expansion};
use crate::program::Symbol;
use crate::semantics::Definition;
use crate::source::Source;
use crate::{FileRange, SymbolKind};

pub(super) struct Plan<'a> {
    /// What is renamed, in each unit that has it. The first is where the rename began.
    pub(super) symbols: &'a [Symbol<'a>],
    pub(super) edits: &'a [FileRange],
    pub(super) old: &'a str,
    pub(super) new: &'a str,
}

/// The text in which the names matter.
pub(super) struct Extent {
    /// For the old name.
    pub(super) files: Files,
    /// For the new one, which without external linkage is a clash only within a translation unit.
    pub(super) neighbours: Files,
    /// Of a local, with the files that are included there. Elsewhere only macros can reach it.
    pub(super) scope: Option<(Position, Files)>,
}

impl<'a> Plan<'a> {
    pub(super) fn subject(&self) -> Symbol<'a> {
        self.symbols[0]
    }

    pub(super) fn space(&self) -> Space {
        self.subject().definition.space(self.subject().source)
    }

    pub(super) fn is_macro(&self) -> bool {
        matches!(self.subject().definition, Definition::Macro(_))
    }

    /// An ordinary name of the file scope, for which a macro often stands in.
    pub(super) fn is_global(&self) -> bool {
        self.space() == Space::Ordinary
            && matches!(self.subject().definition, Definition::Global(_))
    }

    pub(super) fn has_linkage(&self) -> bool {
        let kind = self.subject().definition.kind(self.subject().source);
        self.is_global() && !matches!(kind, SymbolKind::Typedef | SymbolKind::Enumerator)
    }

    pub(super) fn declaring_files(&self, project: &Project<'_>) -> Files {
        let places = self.symbols.iter().flat_map(|symbol| symbol.declared_at());
        places.filter_map(|place| project.index_of(place.file)).collect()
    }

    pub(super) fn edited_files(&self, project: &Project<'_>) -> Files {
        self.edits.iter().filter_map(|it| project.index_of(it.file)).collect()
    }

    pub(super) fn extent(
        &self,
        project: &mut Project<'_>,
        units: &[Source<'_>],
    ) -> Checked<Extent> {
        let Symbol { source, definition } = self.subject();
        let scope = expansion::reach(source, definition)
            .filter(|scope| self.edits.iter().all(|it| it.file == scope.file))
            .and_then(|it| Some(Position { file: project.index_of(it.file)?, range: it.range }));
        if let Some(scope) = scope {
            let files = project.with_includes(project.files_of(source))?;
            let included = project.included_in(scope)?;
            return Ok(Extent { neighbours: files.clone(), files, scope: Some((scope, included)) });
        }
        let edited = self.edited_files(project);
        let mut neighbours = project.around(edited.clone())?;
        // Only a unit knows what `#include NAME` brought.
        for read in units.iter().map(|&unit| project.files_of(unit)) {
            neighbours.extend(read.iter().filter(|_| !read.is_disjoint(&edited)));
        }
        let files = if self.subject().is_shared() { project.all()? } else { neighbours.clone() };
        Ok(Extent { files, neighbours, scope: None })
    }
}

impl Extent {
    pub(super) fn is_in_scope(&self, position: Position) -> bool {
        self.scope.as_ref().is_none_or(|(scope, included)| {
            scope.file == position.file && scope.range.contains_range(position.range)
                || included.contains(&position.file)
        })
    }
}
