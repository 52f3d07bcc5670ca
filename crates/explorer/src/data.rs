//! All that a page knows, in the shapes that `web/views/data.js` describes.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use anyhow::Result;
use sema_ide::{
    Error, FileRange, Include, Language, MacroDefinition, OprTable, ScopeTable, Severity, Symbol,
    TextRange, TextSize, TokenStyle,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::Subject;
use crate::chart::{self, Chart, Shape};
use crate::files::{File, Files, IndexedRange, extent};
use crate::focus::Focus;
use crate::paths::Relativizer;
use crate::trees::{MOST_BYTES, PackedTrees, Reference, Trees, refuse};

const MOST_DIAGNOSTICS: usize = 1000;

#[derive(Serialize)]
pub struct Data<'a> {
    language: &'static str,
    function: Option<&'a str>,
    /// What sizes and offsets count.
    unit: &'static str,
    headers: Vec<Value>,
    includes: Vec<(IndexedRange, usize)>,
    diagnostics: Vec<Value>,
    trees: PackedTrees,
    tokens: Vec<(&'static str, IndexedRange)>,
    scopes: Vec<Value>,
    macros: Value,
    pcode: Value,
    graphs: Vec<Value>,
    files: Vec<File>,
}

struct Gatherer<'a> {
    subject: &'a Subject<'a>,
    files: Files<'a>,
    focus: &'a Focus,
    /// The parts of the focus that are in the source file.
    parts: Vec<TextRange>,
    /// What a function refers to. Empty if the focus is everything.
    references: HashSet<Reference<'a>>,
}

pub fn gather<'a>(subject: &Subject<'a>) -> Result<Data<'a>> {
    let whole = TextRange::up_to(TextSize::of(&subject.analysis.text(subject.file)?));
    let fits = |range: TextRange| range.len() <= MOST_BYTES.into();
    let too_long = || refuse(subject, "it has over 1 MB of text");
    if subject.function.is_none() && !fits(whole) {
        return too_long();
    }
    let mut trees = Trees::new(subject)?;
    let (focus, references) = match subject.function {
        Some(_) => (&trees.narrow_to_function(), trees.references()),
        None => (&Focus::Everything, HashSet::new()),
    };
    let parts = focus.parts_in(subject.file, whole);
    if !fits(extent(&parts)) {
        return too_long();
    }
    let files = Files::new(subject, focus, whole)?;
    let mut gatherer = Gatherer { subject, files, focus, parts, references };
    let includes = subject.analysis.includes(subject.file)?;
    Ok(Data {
        language: subject.language.name(),
        function: subject.function,
        unit: if subject.language == Language::Pl0 { "cells" } else { "bytes" },
        headers: gatherer.headers(&includes)?,
        includes: gatherer.links(&includes)?,
        diagnostics: gatherer.diagnostics()?,
        trees: trees.pack(&mut gatherer.files)?,
        tokens: gatherer.tokens()?,
        scopes: gatherer.scopes()?,
        macros: gatherer.macros()?,
        pcode: gatherer.pcode()?,
        graphs: gatherer.graphs()?,
        files: gatherer.files.finish(),
    })
}

impl Data<'_> {
    /// In all text but the source, which stays as it is written.
    pub(crate) fn make_paths_relative(
        &mut self,
        subject: &Subject<'_>,
        folders: &[PathBuf],
    ) -> Result<()> {
        let source = subject.analysis.path(subject.file)?;
        let is_written = |folder: &str| self.files.iter().any(|file| file.text.contains(folder));
        let relativizer = Relativizer::new(source, folders.iter().cloned(), is_written);
        let paths = self.files.iter_mut().map(|file| &mut file.path);
        paths.chain(&mut self.trees.words).for_each(|text| relativizer.apply(text));
        let values = self.diagnostics.iter_mut().chain(&mut self.scopes).chain(&mut self.graphs);
        values
            .chain([&mut self.macros, &mut self.pcode])
            .for_each(|it| relativizer.apply_to_all(it));
        Ok(())
    }
}

impl Gatherer<'_> {
    /// Each where it is first included.
    fn headers(&mut self, includes: &[Include]) -> Result<Vec<Value>> {
        let (mut headers, mut seen) = (Vec::new(), HashSet::new());
        for include in includes.iter().filter(|it| seen.insert(it.header)) {
            let Some(file) = self.files.index(include.header)? else { continue };
            headers.push(
                json!({ "file": file, "depth": include.depth, "isSystem": include.is_system }),
            );
        }
        Ok(headers)
    }

    /// Each `#include`, and the file that it leads to.
    fn links(&mut self, includes: &[Include]) -> Result<Vec<(IndexedRange, usize)>> {
        let mut links = Vec::new();
        for include in includes {
            links
                .extend(self.files.place(include.location)?.zip(self.files.index(include.header)?));
        }
        Ok(links)
    }

    fn graphs(&mut self) -> Result<Vec<Value>> {
        let mut all = Vec::new();
        for graph in self.subject.analysis.graphs(self.subject.file, None)? {
            if !self.focus.contains(graph.location) {
                continue;
            }
            let chart = (graph.blocks.len() <= chart::MOST_BLOCKS)
                .then(|| Chart::new(&graph, 0.0, str::to_owned));
            let mut shapes = Vec::new();
            for shape in chart.iter().flat_map(|chart| &chart.shapes) {
                shapes.push(match shape {
                    Shape::Box { class, x, y, width, height } => {
                        json!(["rect", class, x.round(), y, width.round(), height])
                    }
                    Shape::Edge(path) => json!(["path", "edge", path]),
                    Shape::Text { class, x, y, text, location } => {
                        json!(["text", class, x.round(), y, text, self.files.place(*location)?])
                    }
                });
            }
            let size = chart.map(|chart| [chart.right.ceil(), chart.bottom]);
            all.push(json!({ "name": chart::title(&graph), "place": self.files.place(graph.location)?, "size": size, "shapes": shapes }));
        }
        Ok(all)
    }

    fn diagnostics(&mut self) -> Result<Vec<Value>> {
        let Subject { analysis, file, .. } = self.subject;
        let mut all = match self.focus {
            Focus::Everything => analysis.first_diagnostics(*file, MOST_DIAGNOSTICS)?,
            Focus::Function(_) => analysis.diagnostics(*file)?,
        };
        all.retain(|it| self.focus.meets(it.location));
        if all.len() > MOST_DIAGNOSTICS {
            all.sort_by_key(|it| it.severity != Severity::Error);
            all.truncate(MOST_DIAGNOSTICS);
        }
        let entries = all.into_iter().map(|it| {
            let related = it.related.iter().map(|other| {
                Ok(json!({ "message": other.message, "place": self.files.place(other.location)? }))
            });
            let related = related.collect::<Result<Vec<_>>>()?;
            Ok(json!({
                "severity": it.severity.name(),
                "code": it.code.name(),
                "message": it.message,
                "label": it.label,
                "help": it.help,
                "related": related,
                "place": self.files.place(it.location)?,
            }))
        });
        entries.collect()
    }

    fn tokens(&mut self) -> Result<Vec<(&'static str, IndexedRange)>> {
        let (file, mut rows) = (self.subject.file, Vec::new());
        for token in self.subject.analysis.tokens(file, TokenStyle::Standard)?.tokens {
            let location = FileRange { file, range: token.range };
            if self.focus.contains(location) {
                rows.extend(self.files.place(location)?.map(|place| (token.kind, place)));
            }
        }
        Ok(rows)
    }

    /// Each before those inside it. For one function, they are its own and those around it.
    fn scopes(&mut self) -> Result<Vec<Value>> {
        let tables = self.subject.analysis.scope_tables(self.subject.file)?;
        let (mut inner, mut pending) = (vec![Vec::new(); tables.len()], Vec::new());
        for (index, table) in tables.iter().enumerate().rev() {
            match table.parent {
                Some(parent) => inner[parent].push(index),
                None => pending.push((index, 0)),
            }
        }
        let mut scopes = Vec::new();
        while let Some((index, depth)) = pending.pop() {
            if tables[index].location.is_none_or(|it| self.focus.meets(it)) {
                scopes.push(self.scope(&tables[index], depth)?);
                pending.extend(inner[index].iter().map(|&it| (it, depth + 1)));
            }
        }
        Ok(scopes)
    }

    fn scope(&mut self, table: &ScopeTable, depth: usize) -> Result<Value> {
        let shown: Vec<_> = table.symbols.iter().filter(|it| self.is_shown(it)).collect();
        let symbols = shown.into_iter().map(|it| self.symbol(it)).collect::<Result<Vec<_>>>()?;
        Ok(json!({
            "kind": table.kind,
            "owner": table.function,
            "level": table.level,
            "depth": depth,
            "place": self.files.place(table.location)?,
            "symbols": symbols,
        }))
    }

    /// Of the scopes around a function, only the names that it uses.
    fn is_shown(&self, symbol: &Symbol) -> bool {
        matches!(self.focus, Focus::Everything)
            || symbol.location.is_some_and(|it| self.focus.contains(it))
            || self.references.contains(&Reference::new(&symbol.name, symbol.location))
    }

    /// Sizes and values go as text, since a script's numbers are exact only to 53 bits.
    fn symbol(&mut self, symbol: &Symbol) -> Result<Value> {
        Ok(json!({
            "name": symbol.name,
            "kind": symbol.kind.name(),
            "type": symbol.ty,
            "size": symbol.size.map(|it| it.to_string()),
            "offset": symbol.offset.map(|it| it.to_string()),
            "value": symbol.value.map(|it| it.to_string()),
            "address": symbol.address,
            "bits": symbol.bits,
            "place": self.files.place(symbol.location)?,
        }))
    }

    /// A call names its macros by their indexes among the definitions.
    fn macros(&mut self) -> Result<Value> {
        let (mut calls, mut definitions) = (Vec::new(), Vec::new());
        let mut indexes = HashMap::new();
        let in_parts =
            self.parts.iter().map(|&it| self.subject.analysis.macro_calls(self.subject.file, it));
        for call in in_parts.collect::<Result<Vec<_>, _>>()?.into_iter().flatten() {
            let mut macros = Vec::new();
            for MacroDefinition { name, directive, location, .. } in call.macros {
                let place = self.files.place(location)?;
                macros.push(*indexes.entry((name, directive, place)).or_insert_with_key(|it| {
                    definitions.push(json!({ "name": it.0, "directive": it.1, "place": it.2 }));
                    definitions.len() - 1
                }));
            }
            if let Some(place) = self.files.place(call.location)? {
                calls
                    .push(json!({ "place": place, "expansion": call.expansion, "macros": macros }));
            }
        }
        Ok(json!({ "calls": calls, "definitions": definitions }))
    }

    fn pcode(&mut self) -> Result<Value> {
        let pcode = match self.subject.analysis.pcode(self.subject.file, OprTable::Default) {
            Ok(pcode) => pcode,
            Err(Error::CannotCompile(why)) => {
                return Ok(json!({ "instructions": [], "hindrance": why.to_string() }));
            }
            Err(error) => return Err(error.into()),
        };
        let mut rows = Vec::new();
        for it in pcode.instructions() {
            if self.focus.contains(it.location) {
                let place = self.files.place(it.location)?;
                rows.push(json!([
                    it.address,
                    it.mnemonic,
                    it.level,
                    it.argument.to_string(),
                    place
                ]));
            }
        }
        Ok(json!({ "instructions": rows, "hindrance": null }))
    }
}
