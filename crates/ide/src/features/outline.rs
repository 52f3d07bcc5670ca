//! The declarations of a file: all of them, or those that match a query.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use sema_db::Chunk;
use sema_hir::{ScopeKind, Space, spelling};
use sema_preprocess::MacroId;

use super::matching::Fit;
use crate::Feature;
use crate::semantics::{Definition, site_of};
use crate::source::Source;
use crate::words::{Role, active_words};
use crate::{Analysis, ColumnUnit, FileId, Result, Section, SymbolKind, Target};

/// A line of a file's outline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutlineItem {
    /// The declaration.
    pub target: Target,
    /// The index of the item that it is declared in.
    pub parent: Option<usize>,
}

impl Analysis {
    /// Every declaration in source order, so each after its parent. Nothing from headers.
    pub fn outline(&self, file: FileId) -> Result<Vec<OutlineItem>> {
        let mut outline = Vec::new();
        for Section { range, items, .. } in self.outline_sections(file, ColumnUnit::Utf8)? {
            let first = outline.len();
            outline.extend(items.iter().cloned().map(|OutlineItem { mut target, parent }| {
                target.location.range += range.start();
                target.extent.range += range.start();
                OutlineItem { target, parent: parent.map(|parent| first + parent) }
            }));
        }
        Ok(outline)
    }

    /// The [`outline`](Self::outline) in sections, of which an edit replaces few. A `parent` is an
    /// index into the same section.
    pub fn outline_sections(
        &self,
        file: FileId,
        unit: ColumnUnit,
    ) -> Result<Vec<Section<OutlineItem>>> {
        self.ask(file, |source| {
            let items = source.document.caches.outline.current(source, |_, _| true, outline_of);
            source.sections(items, unit)
        })
    }

    /// At most `limit` globals whose names have the letters of `query` in order, in any case. The
    /// best come first, by [`Target::search_rank`].
    pub fn search_symbols(&self, file: FileId, query: &str, limit: usize) -> Result<Vec<Target>> {
        self.ask(file, |source| {
            let folded = spelling::fold(query);
            let (index, unit) = (sema_hir::index(source.db, source.file), source.unit());
            let names = index.sorted_names().starting_with("");
            let ordinary = names.filter_map(|it| {
                Some((
                    Fit::of(&folded, &it.folded)?,
                    it.name.as_str(),
                    Found::Name(Space::Ordinary),
                ))
            });
            let mut tags: Vec<_> = index.tags().filter(|it| !it.is_empty()).collect();
            tags.sort();
            let tags = tags.into_iter().map(|name| (name.as_str(), Found::Name(Space::Tag)));
            let macros = unit.into_iter().flat_map(|unit| {
                unit.macros()
                    .filter(|&id| !unit.is_system_macro(id))
                    .map(|id| (unit.macro_name(id), Found::Macro(id)))
            });
            let others = tags.chain(macros).filter_map(|(name, found)| {
                Some((Fit::of(&folded, &spelling::fold(name))?, name, found))
            });
            let mut matches: Vec<_> = ordinary.chain(others).collect();
            matches.sort_by_key(|&(fit, name, _)| rank(fit, query, name));
            let targets = matches.into_iter().filter_map(|(_, name, found)| match found {
                Found::Macro(id) => {
                    Target::of(source, Definition::Macro(id)).filter(|it| it.location.file == file)
                }
                Found::Name(space) => {
                    let own = index
                        .declarations(name, space)
                        .filter(|&it| source.item_name(it).file == file);
                    site_of(source, own.min_by_key(|it| it.item(source.db).is_prototype)?)
                        .map(Target::new)
                }
            });
            targets.take(limit).collect()
        })
    }

    /// The same for all open files, and for the other files of the [index](Self::with_index).
    pub fn search_project(&self, query: &str, limit: usize) -> Result<Vec<Target>> {
        let (index, open, mut found) = (self.current_index()?, self.open_files(), Vec::new());
        for file in self.files() {
            let own = self.search_symbols(file, query, limit)?.into_iter();
            // A header is searched as a file of its own.
            found.extend(own.filter(|it| it.location.file == file));
        }
        found.extend(
            index.into_iter().flat_map(|it| it.search(query, limit, |file| open.has(file))),
        );
        // The sort is stable, so an open file wins a tie.
        found.sort_by_cached_key(|target| target.search_rank(query));
        found.truncate(limit);
        Ok(found)
    }
}

enum Found {
    Name(Space),
    Macro(MacroId),
}

impl Target {
    /// A key that sorts the best match for `query` first, to merge the answers of
    /// [`Analysis::search_symbols`] for several files.
    ///
    /// Names that start with the query come first, then those that contain it, then the rest. Within
    /// each group, shorter names come before longer ones.
    pub fn search_rank(&self, query: &str) -> impl Ord + Copy + use<> {
        let rank = search_rank(query, &spelling::fold(query), &self.name);
        (rank.is_none(), rank)
    }
}

/// None unless `name` matches. `folded` is the query in one case.
pub(crate) fn search_rank(query: &str, folded: &str, name: &str) -> Option<(Fit, usize, bool)> {
    Some(rank(Fit::of(folded, &spelling::fold(name))?, query, name))
}

fn rank(fit: Fit, query: &str, name: &str) -> (Fit, usize, bool) {
    (fit, name.len(), name != query)
}

fn outline_of(source: Source<'_>, chunk: Chunk) -> Arc<[OutlineItem]> {
    use SymbolKind::*;
    let (mut outline, mut open) = (Vec::<OutlineItem>::new(), Vec::<usize>::new());
    let start = chunk.start(source.db);
    for mut target in declarations(source, chunk) {
        target.location.range -= start;
        target.extent.range -= start;
        let extent = target.extent.range;
        open.retain(|&index| {
            let outer = outline[index].target.extent.range;
            outer != extent && outer.contains_range(extent)
        });
        let parent = open.last().copied();
        if matches!(target.kind, Function | Procedure | Struct | Union | Enum | Typedef) {
            open.push(outline.len());
        }
        outline.push(OutlineItem { target, parent });
    }
    outline.into()
}

/// Those that are written in the text of `chunk`, in source order.
fn declarations(source: Source<'_>, chunk: Chunk) -> Vec<Target> {
    let semantics = source.semantics(chunk);
    let body = semantics.body;
    let has = source.dialect().has;
    // The parameters of prototypes would bury the rest.
    let in_prototypes = semantics.resolver.scopes.scopes.values().filter(|it| {
        (has.full_grammar || has.feature(Feature::Prototypes))
            && matches!(it.kind, ScopeKind::Prototype(_))
    });
    let left_out: FxHashSet<_> = in_prototypes.flat_map(|it| &it.decls).collect();
    // A file that includes itself is a header there.
    let is_own = |code| chunk.span(source.db, code).inclusion == 0;
    let in_code = &semantics.in_code().map.decls;
    let own = body.decls.iter().filter(|&(id, decl)| {
        decl.name.is_some() && !left_out.contains(&id) && is_own(in_code[id].name)
    });
    let target = |(decl, _)| {
        let target = Target::new((semantics, decl));
        if is_own(in_code[decl].whole) {
            target
        } else {
            Target { extent: target.location, ..target }
        }
    };
    let mut targets: Vec<Target> = own.map(target).collect();
    if chunk.origins(source.db).is_some_and(|it| !it.stretches.is_empty()) {
        let defined = active_words(source, chunk).into_iter().filter(|it| it.role == Role::Defined);
        targets.extend(defined.filter_map(|word| {
            // Beside a `pop_macro`, another definition can seem to be in effect.
            let all = source.unit()?.macros_named(word.text);
            let mut candidates = source.macro_meant_by(word).into_iter().chain(all);
            let id = candidates.find(|&id| source.macro_name(id) == Some(word.location(source)))?;
            Target::of(source, Definition::Macro(id))
        }));
    }
    // A typedef's name follows the members that it holds.
    let start = |it: &Target| {
        if it.kind == SymbolKind::Typedef { it.extent } else { it.location }.range.start()
    };
    targets.sort_by_key(start);
    targets
}
