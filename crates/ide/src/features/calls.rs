//! Who calls a function, and whom it calls.

use rustc_hash::{FxHashMap, FxHashSet};
use sema_hir::{DeclId, Usage};

use super::navigation::Lead;
use crate::project::Subject;
use crate::semantics::{Definition, Occurrence, Semantics};
use crate::source::Source;
use crate::{Analysis, FileId, FileRange, Result, SymbolKind, Target, TextSize};

/// The calls between two functions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call {
    /// The function at the other end.
    pub function: Target,
    /// The callee's name in each call.
    pub sites: Vec<FileRange>,
}

impl Analysis {
    /// The functions that call the one named at `offset`, in source order. In C, passing it counts too, and
    /// so does a variable whose initialiser holds it.
    ///
    /// `file` may be one of the [index](Self::with_index), with the name of a definition at `offset`.
    pub fn incoming_calls(&self, file: FileId, offset: TextSize) -> Result<Vec<Call>> {
        let (mut calls, subject) = match self.indexed(file) {
            Some(_) => {
                (Vec::new(), self.current_index()?.and_then(|it| it.subject_at(file, offset)))
            }
            None => self.ask(file, |source| match source.definition_at(offset) {
                Some(callee) => (callers(source, callee), Subject::of(source, callee)),
                None => (Vec::new(), None),
            })?,
        };
        if let Some(subject) = subject
            && let Some(index) = self.current_index()?
        {
            let (open, place) = (self.open_files(), |it: &Call| {
                (self.identity(it.function.location.file), it.function.location.range)
            });
            let known = FxHashSet::from_iter(calls.iter().map(place));
            let is_new = |it: &Call| {
                !known.contains(&place(it))
                    && (self.indexed(file).is_some() || place(it).0 != Some(subject.origin))
            };
            calls.extend(index.callers(&subject).into_iter().filter(is_new).map(
                |Call { function, sites }| Call {
                    function: open.target(function),
                    sites: sites.into_iter().map(|site| open.place(site)).collect(),
                },
            ));
        }
        Ok(calls)
    }

    /// The functions that the one named at `offset` calls, without built-ins, in order of first call. In C,
    /// passing one counts too. `file` is as for [`incoming_calls`](Self::incoming_calls).
    pub fn outgoing_calls(&self, file: FileId, offset: TextSize) -> Result<Vec<Call>> {
        if self.indexed(file).is_some() {
            let (open, calls) = (
                self.open_files(),
                self.current_index()?.into_iter().flat_map(|it| it.callees(file, offset)),
            );
            return Ok(calls
                .map(|call| Call { function: open.target(call.function), ..call })
                .collect());
        }
        let followed = |(call, subject): (Call, _)| {
            let found = self.follow(Lead { target: Some(call.function.clone()), subject })?;
            Ok(Call { function: found.into_iter().next().unwrap_or(call.function), ..call })
        };
        self.ask(file, |source| callees(source, offset))?.into_iter().map(followed).collect()
    }
}

fn is_call(source: Source<'_>, occurrence: &Occurrence<'_>) -> bool {
    let is_function =
        || occurrence.definition.is_some_and(|it| it.kind(source) == SymbolKind::Function);
    occurrence
        .usage
        .is_some_and(|it| it == Usage::Call || source.dialect().has.full_grammar && is_function())
}

fn callers(source: Source<'_>, callee: Definition) -> Vec<Call> {
    let calls = source.occurrences_of(callee).into_iter().filter(|(_, it)| is_call(source, it));
    group(calls.filter_map(|(semantics, call)| {
        let (in_code, items) = (semantics.in_code(), &semantics.body.items);
        let variable = || {
            items.iter().copied().rfind(|&it| in_code.map.decls[it].whole.contains_range(call.code))
        };
        let caller = in_code.function_at(call.code.start()).or_else(variable)?;
        Some(((semantics, caller), semantics.location(&call)))
    }))
}

/// Each with what to ask the index, if its body is in another file.
fn callees(source: Source<'_>, offset: TextSize) -> Vec<(Call, Option<Subject>)> {
    let named = source.definition_at(offset).and_then(|caller| caller.site(source));
    let Some((semantics, caller)) = named.or_else(|| main_statement_at(source, offset)) else {
        return Vec::new();
    };
    let calls = semantics.occurrences().filter(|it| {
        is_call(source, it) && semantics.in_code().function_at(it.code.start()) == Some(caller)
    });
    let mut callees = Vec::new();
    let calls = group(calls.filter_map(|call| {
        let callee = call.definition.filter(|it| it.kind(source).is_callable())?;
        let site = callee.site(source)?;
        callees.extend((!callees.contains(&callee)).then_some(callee));
        Some((site, semantics.location(&call)))
    }));
    calls
        .into_iter()
        .zip(callees)
        .map(|(call, callee)| (call, Lead::to(source, callee).subject))
        .collect()
}

/// It calls like a procedure of PL/0, but has no name to ask at.
fn main_statement_at(source: Source<'_>, offset: TextSize) -> Option<(Semantics<'_>, DeclId)> {
    let (semantics, offset) = source.semantics_at(offset);
    let main = semantics.function_at(offset).filter(|&it| semantics.is_main_statement(it))?;
    (semantics.map.decls[main].whole.start() == offset).then_some((semantics, main))
}

fn group<'a>(sites: impl Iterator<Item = ((Semantics<'a>, DeclId), FileRange)>) -> Vec<Call> {
    let (mut calls, mut positions) = (Vec::new(), FxHashMap::default());
    for ((semantics, function), site) in sites {
        let position = *positions.entry((semantics.chunk, function)).or_insert_with(|| {
            calls.push(Call { function: Target::new((semantics, function)), sites: Vec::new() });
            calls.len() - 1
        });
        // A macro can repeat its argument.
        if calls[position].sites.last() != Some(&site) {
            calls[position].sites.push(site);
        }
    }
    calls
}
