//! Giving a name another spelling, unless that would change what any name means.

mod coverage;
mod expansion;
mod indexed;
mod macro_table;
mod outside;
mod plan;
mod program;
mod project;
mod refusal;
mod resolved;
mod spelling;
mod survey;
mod unread;

use std::io;
use std::path::{Path, PathBuf};

use sema_hir::{DeclId, Origin, Space};

use self::project::Listing;
pub use self::refusal::{Refusal, RefusalReason};
use super::vocabulary::Vocabulary;
use crate::program::Symbol;
use crate::project::Subject;
use crate::semantics::{Definition, Local, Occurrence, Semantics, name_written_at, site_of};
use crate::source::Source;
use crate::{
    Analysis, Error, Feature, FileId, FileRange, FileSystem, Result, SymbolKind, TextEdit,
    TextRange, TextSize,
};

pub(crate) type Checked<T = ()> = std::result::Result<T, Refusal>;

impl Analysis {
    /// The name at `offset`, if it can be renamed. Otherwise [`Error::CannotRename`] says why not.
    pub fn prepare_rename(&self, file: FileId, offset: TextSize) -> Result<FileRange> {
        self.ask(file, |source| subject(source, offset).map(|(_, location)| location))?
            .map_err(Error::CannotRename)
    }

    /// The edits that rename what is named at `offset`, in source order.
    ///
    /// [`Error::CannotRename`] refuses a keyword, an illegal name, a built-in, and a name that would
    /// clash with another, hide one that is in use, or be hidden. It also refuses while code
    /// that cannot be read may use either name.
    ///
    /// In C the edits reach into headers, macros, the other open files and those of the
    /// [index](Self::with_index). They reach into inactive branches if nothing else has the name. It refuses
    /// what a system header declares or no file defines, a name of the C library, a name in other code that
    /// was not resolved, and a change to anything else that a macro expands to.
    pub fn rename(&self, file: FileId, offset: TextSize, new_name: &str) -> Result<Vec<TextEdit>> {
        let nothing = |_: &Path| Err(io::ErrorKind::NotFound.into());
        self.rename_among(file, offset, new_name, &[], &nothing)
    }

    /// As [`rename`](Self::rename), in a project that has these `paths`. In C it also refuses if one
    /// that was not analysed may use the name, such as C++, assembly or a header that nothing includes.
    ///
    /// List all files. Only those that hold code and can matter are read from `file_system`.
    pub fn rename_among(
        &self,
        file: FileId,
        offset: TextSize,
        new_name: &str,
        paths: &[PathBuf],
        file_system: &dyn FileSystem,
    ) -> Result<Vec<TextEdit>> {
        let listing = Listing { paths, file_system };
        let shared =
            self.ask(file, |source| Subject::of(source, subject(source, offset).ok()?.0))?;
        if let Some(shared) = shared
            && let Some(index) = self.current_index()?
        {
            return self.rename_with(index, &shared, (file, offset), new_name, listing);
        }
        self.rename_in_open_files(file, offset, new_name, listing)
    }

    fn rename_in_open_files(
        &self,
        file: FileId,
        offset: TextSize,
        new: &str,
        listing: Listing<'_>,
    ) -> Result<Vec<TextEdit>> {
        self.ask(file, |source| rename(source, subject(source, offset)?.0, new, listing))?
            .map_err(Error::CannotRename)
    }
}

fn subject(source: Source<'_>, offset: TextSize) -> Checked<(Definition, FileRange)> {
    let (definition, location) = name_written_at(source, source.at(TextRange::empty(offset)))
        .ok_or_else(|| RefusalReason::NoName.saying("there is no name here"))?;
    let definition = definition.ok_or_else(|| {
        let name = source.file.text(source.db, location.range);
        RefusalReason::Undeclared.saying(format!("`{name}` is not declared"))
    })?;
    check_subject(source, definition).map(|()| (definition, location))
}

/// Refuses what can have no other name.
fn check_subject(source: Source<'_>, definition: Definition) -> Checked {
    let (name, space) = (definition.name(source), definition.space(source));
    match definition {
        _ if definition.is_builtin() => {
            Err(RefusalReason::Builtin.saying(format!("`{name}` is built in")))
        }
        Definition::Global(_)
            if space == Space::Ordinary && Vocabulary::of(source).is_entry_point(name) =>
        {
            Err(RefusalReason::EntryPoint.saying(format!("a program starts in `{name}`")))
        }
        Definition::Global(_) if !is_declared_clearly(source, name, space) => {
            Err(RefusalReason::UnreadableCode
                .saying(format!("the declaration of `{name}` has a syntax error")))
        }
        Definition::Local(chunk, decl)
            if sema_hir::infer(source.db, chunk).linked().contains(&decl) =>
        {
            Err(RefusalReason::Undeclared.saying(format!("`{name}` belongs to another file")))
        }
        _ if source.dialect().has.preprocessor => expansion::check_owned(source, definition),
        _ => Ok(()),
    }
}

/// After a mistake at the start of an item, the file scope may have taken its name from elsewhere.
fn is_declared_clearly(source: Source<'_>, name: &str, space: Space) -> bool {
    sema_hir::index(source.db, source.file).declarations(name, space).all(|item| {
        site_of(source, item).is_some_and(|(semantics, decl)| {
            let errors = &sema_hir::lowered(source.db, item.chunk).syntax_errors;
            let mut misleading = errors.iter().filter(|it| it.kind.may_hide_declarations());
            misleading.all(|it| it.range.start() > semantics.in_code().map.decls[decl].name.start())
        })
    })
}

/// The edits, each once. [`check_subject`] comes first.
fn rename(
    source: Source<'_>,
    definition: Definition,
    new: &str,
    listing: Listing<'_>,
) -> Checked<Vec<TextEdit>> {
    let old = definition.name(source);
    if old == new {
        return Ok(Vec::new());
    }
    check_spelling(source, new)?;
    let places = match source.unit() {
        Some(_) => program::places_of(Symbol { source, definition }, new, listing)?,
        None => places(source, definition, new)?,
    };
    Ok(places.into_iter().map(|it| TextEdit::new(it, new)).collect())
}

/// In a language without a preprocessor.
fn places(source: Source<'_>, definition: Definition, new: &str) -> Checked<Vec<FileRange>> {
    let (own, occurrences) =
        (check_scopes(source, definition, new)?, source.occurrences_of(definition));
    for in_chunk in occurrences.chunk_by(|(left, _), (right, _)| left.chunk == right.chunk) {
        check_same_syntax(in_chunk[0].0, in_chunk.iter().map(|(_, it)| it.range), new)?;
    }
    check_other_cases(source, definition, own, new)?;
    check_rivals(source, definition, new)?;
    unread::check(source, definition, definition.name(source))?;
    unread::check(source, definition, new)?;
    Ok(occurrences.iter().map(|(semantics, it)| semantics.location(it)).collect())
}

/// Refuses a clash or a capture in one file and its headers. Returns the place of a local.
fn check_scopes(source: Source<'_>, definition: Definition, new: &str) -> Checked<Option<Local>> {
    let (space, occurrences) = (definition.space(source), source.occurrences_of(definition));
    let own = match definition {
        Definition::Local(chunk, decl) if space == Space::Member => {
            check_member(source.semantics(chunk), decl, new).map(|()| None)?
        }
        Definition::Local(chunk, decl) => {
            check_local(source.semantics(chunk).in_code(), decl, new)?
        }
        _ => check_global(source, definition, new).map(|()| None)?,
    };
    for in_chunk in occurrences.chunk_by(|(left, _), (right, _)| left.chunk == right.chunk) {
        let uses = in_chunk.iter().filter(|(_, it)| it.usage.is_some()).map(|(_, it)| it.code);
        check_not_hidden(in_chunk[0].0.in_code(), uses, own, (new, space))?;
    }
    Ok(own)
}

/// In PL/0, a use whose exact spelling nothing declares may come to mean `definition`.
fn check_other_cases(
    source: Source<'_>,
    definition: Definition,
    own: Option<Local>,
    new: &str,
) -> Checked {
    let chunks = match definition {
        _ if !source.dialect().has.loose_case => Vec::new(),
        Definition::Local(chunk, _) => vec![source.semantics(chunk)],
        _ => source.mentioning(new).collect(),
    };
    chunks.into_iter().try_for_each(|semantics| {
        let at_risk = semantics.occurrences_like(new).find(|used| {
            used.definition.is_none_or(|it| it != definition && it.name(source) != used.name)
                && own.is_none_or(|own| own.extent.contains_range(used.range))
        });
        at_risk.map_or(Ok(()), |used| Err(capture(semantics, used)))
    })
}

/// In a teaching dialect, a structure and a variable may not have one name.
fn check_rivals(source: Source<'_>, definition: Definition, new: &str) -> Checked {
    let is_structure = |it: Definition| match it.kind(source) {
        SymbolKind::Struct => Some(true),
        SymbolKind::Variable | SymbolKind::Array | SymbolKind::Parameter => Some(false),
        _ => None,
    };
    let Some(own) =
        is_structure(definition).filter(|_| source.dialect().has.feature(Feature::Structs))
    else {
        return Ok(());
    };
    let index = sema_hir::index(source.db, source.file);
    let globals =
        [Space::Ordinary, Space::Tag].into_iter().flat_map(|space| index.declarations(new, space));
    let locals = source.mentioning(new).flat_map(|semantics| {
        Vec::from_iter(semantics.occurrences_named(new).filter_map(|it| it.definition))
    });
    let mut named = globals.map(|item| Definition::Global(Origin::Item(item))).chain(locals);
    named
        .find(|&other| is_structure(other) == Some(!own))
        .and_then(|rival| rival.site(source))
        .map_or(Ok(()), |rival| Err(clash(rival)))
}

/// An anonymous member shares the names of the structure around it.
fn check_member(semantics: Semantics<'_>, decl: DeclId, new: &str) -> Checked {
    let (source, own) = (semantics.source, Definition::Local(semantics.chunk, decl));
    let records = sema_hir::infer(source.db, semantics.chunk).records().iter();
    let mut siblings =
        records.map(|it| semantics.members_of(it.0)).filter(|all| all.contains(&own)).flatten();
    siblings
        .find(|it| it.name(source) == new)
        .and_then(|existing| existing.site(source))
        .map_or(Ok(()), |existing| Err(clash(existing)))
}

fn check_spelling(source: Source<'_>, new: &str) -> Checked {
    let dialect = source.dialect();
    if dialect.keyword(new).is_some() {
        Err(RefusalReason::Keyword.saying(format!("`{new}` is a keyword")))
    } else if !dialect.names.allows(new) {
        Err(RefusalReason::IllegalName
            .saying(format!("`{}` is not a legal name here", new.escape_debug())))
    } else if sema_hir::builtins(source.db, source.file).iter().any(|builtin| builtin.name == new) {
        Err(RefusalReason::Builtin.saying(format!("`{new}` is the name of a built-in")))
    } else {
        Ok(())
    }
}

/// Returns the local's place among the scopes. The parameter of a prototype has none.
fn check_local(semantics: Semantics<'_>, decl: DeclId, new: &str) -> Checked<Option<Local>> {
    let own = semantics.locals().find(|local| local.decl == decl);
    let Some(own) = own else { return check_parameter(semantics, decl, new).map(|()| None) };
    check_early_uses(semantics, own, new)?;
    let space = semantics.body.space_of(decl);
    let same_named: Vec<Local> = named_in(semantics, new, space).collect();
    if let Some(existing) = same_named.iter().find(|other| other.scope == own.scope) {
        return Err(clash((semantics, existing.decl)));
    }
    let is_safe = |used: &Occurrence<'_>| {
        let is_nearer = |other: &Local| {
            used.definition == Some(Definition::Local(semantics.chunk, other.decl))
                && other.extent.start() > own.extent.start()
        };
        !own.extent.contains_range(used.range) || same_named.iter().any(is_nearer)
    };
    match semantics
        .occurrences_named(new)
        .filter(|it| it.definition != Some(Definition::Local(semantics.chunk, decl)))
        .find(|it| it.usage.is_some() && it.space == space && !is_safe(it))
    {
        Some(captured) => Err(capture(semantics, captured)),
        None => Ok(Some(own)),
    }
}

fn check_parameter(semantics: Semantics<'_>, decl: DeclId, new: &str) -> Checked {
    let body = semantics.body;
    let owner = body.decls.iter().find(|&(id, _)| body.parameters(id).any(|it| it == decl));
    let existing =
        owner.and_then(|(id, _)| body.parameters(id).find(|&it| body.name_of(it) == new));
    existing.map_or(Ok(()), |existing| Err(clash((semantics, existing))))
}

/// A use above its declaration leads there only while nothing else has that name.
fn check_early_uses(semantics: Semantics<'_>, own: Local, new: &str) -> Checked {
    let Source { db, file, .. } = semantics.source;
    let space = semantics.body.space_of(own.decl);
    let is_taken = named_in(semantics, new, space).next().is_some()
        || sema_hir::index(db, file).declarations(new, space).next().is_some();
    let at_risk = semantics.occurrences().find(|it| {
        let is_own = it.definition == Some(Definition::Local(semantics.chunk, own.decl));
        (it.name == new || is_own && is_taken)
            && it.space == space
            && space != Space::Label
            && semantics.scope_range(own.scope).contains_range(it.range)
            && is_unbound(semantics, it)
    });
    at_risk.map_or(Ok(()), |used| Err(capture(semantics, used)))
}

/// Whether no declaration is in scope for `used`, apart from a global further down.
fn is_unbound(semantics: Semantics<'_>, used: &Occurrence<'_>) -> bool {
    match used.definition {
        None => true,
        Some(Definition::Local(_, decl)) => {
            used.range.start() < semantics.map.decls[decl].name.start()
        }
        Some(Definition::Global(_) | Definition::Macro(_)) => false,
    }
}

/// C's keywords and near misses of our own are names in some places, and keywords in others.
fn check_same_syntax(
    semantics: Semantics<'_>,
    ranges: impl DoubleEndedIterator<Item = TextRange>,
    new: &str,
) -> Checked {
    let (mut renamed, mut first) = (semantics.text().to_owned(), TextRange::default());
    for range in ranges.rev() {
        renamed.replace_range(std::ops::Range::<usize>::from(range), new);
        first = range;
    }
    let shape = |text: &str| -> Vec<_> {
        let parse = sema_syntax::parse(text, semantics.source.dialect());
        let elements = parse.tree.root().walk();
        elements.map(|(depth, it)| (depth, it.into_node().map(|node| node.kind()))).collect()
    };
    if shape(&renamed) == shape(semantics.text()) {
        return Ok(());
    }
    Err(RefusalReason::Keyword.saying(format!(
        "with `{new}`, the code from {} on would be read differently",
        line(semantics, first)
    )))
}

fn check_global(source: Source<'_>, definition: Definition, new: &str) -> Checked {
    let space = definition.space(source);
    if space == Space::Ordinary
        && Vocabulary::of(source).is_entry_point(new)
        && definition.kind(source) != SymbolKind::Function
    {
        return Err(RefusalReason::EntryPoint.saying(format!("`{new}` must be a function")));
    }
    let existing = sema_hir::index(source.db, source.file).declarations(new, space).next();
    if let Some(site) = existing.and_then(|item| site_of(source, item)) {
        return Err(clash(site));
    }
    for semantics in source.mentioning(new).map(Semantics::in_code) {
        let linked = sema_hir::infer(source.db, semantics.chunk).linked();
        if let Some(&existing) =
            linked.iter().find(|&&it| space == Space::Ordinary && semantics.body.name_of(it) == new)
        {
            return Err(clash((semantics, existing)));
        }
        let is_free = |it: &Occurrence<'_>| is_unbound(semantics, it);
        if let Some(captured) =
            semantics.occurrences_named(new).find(|it| it.space == space && is_free(it))
        {
            return Err(capture(semantics, captured));
        }
    }
    Ok(())
}

fn check_not_hidden(
    semantics: Semantics<'_>,
    mut uses: impl Iterator<Item = TextRange>,
    own: Option<Local>,
    (new, space): (&str, Space),
) -> Checked {
    let is_nearer = |other: &Local| own.is_none_or(|own| other.extent.start() > own.extent.start());
    let nearer: Vec<Local> = named_in(semantics, new, space).filter(is_nearer).collect();
    uses.try_for_each(|used| match nearer.iter().find(|other| other.extent.contains_range(used)) {
        Some(other) => Err(RefusalReason::Capture.saying(format!(
            "its use on {} would then mean the `{new}` of {}",
            line(semantics, used),
            line(semantics, semantics.map.decls[other.decl].name),
        ))),
        None => Ok(()),
    })
}

fn named(semantics: Semantics<'_>, name: &str) -> impl Iterator<Item = Local> {
    semantics.locals().filter(move |local| semantics.body.name_of(local.decl) == name)
}

fn named_in(semantics: Semantics<'_>, name: &str, space: Space) -> impl Iterator<Item = Local> {
    named(semantics, name).filter(move |local| semantics.body.space_of(local.decl) == space)
}

fn clash((semantics, decl): (Semantics<'_>, DeclId)) -> Refusal {
    let (name, place) = (
        semantics.body.name_of(decl),
        whereabouts(semantics.source, semantics.name_location(decl)),
    );
    RefusalReason::Clash.saying(format!("`{name}` is already declared in that scope, on {place}"))
}

fn capture(semantics: Semantics<'_>, used: Occurrence<'_>) -> Refusal {
    let (name, place) = (used.name, line(semantics, used.code));
    RefusalReason::Capture.saying(format!("the `{name}` on {place} would change its meaning"))
}

fn line(semantics: Semantics<'_>, code: TextRange) -> String {
    whereabouts(semantics.source, semantics.source.locate(semantics.chunk, code))
}

/// Such as `line 3`, or `line 3 of list.h`.
fn whereabouts(source: Source<'_>, place: FileRange) -> String {
    let line = source.line_number(place);
    match place.file == source.document.id {
        true => format!("line {line}"),
        false => format!("line {line} of {}", source.documents[&place.file].path.display()),
    }
}
