//! All that a page knows, in the shapes that `page/script/data.js` describes.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use sema_ide::{
    ColumnUnit, Error, FileRange, MacroDefinition, OprTable, Position, ScopeTable, Symbol,
    TextRange, TextSize, TokenStyle,
};
use serde::Serialize;
use serde_json::{Value, json};

use super::Subject;
use super::files::{File, Files, Place};
use super::trees::{MOST_BYTES, PackedTrees, Trees, refuse};
use crate::input::Input;

const MOST_DIAGNOSTICS: usize = 1000;

#[derive(Serialize)]
pub(super) struct Data<'a> {
    language: &'static str,
    function: Option<&'a str>,
    headers: Vec<Value>,
    diagnostics: Vec<Value>,
    trees: PackedTrees,
    tokens: Vec<(&'static str, Place)>,
    scopes: Vec<Value>,
    macros: Value,
    pcode: Value,
    files: Vec<File>,
}

struct Gatherer<'a> {
    input: &'a Input,
    files: Files<'a>,
    /// The function that was asked for, or the whole file.
    focus: TextRange,
    is_whole_file: bool,
}

pub(super) fn gather<'a>(subject: &Subject<'a>) -> Result<Data<'a>> {
    let input = subject.input;
    let whole = TextRange::up_to(TextSize::of(&input.analysis.text(input.file)?));
    let fits = |range: TextRange| range.len() <= MOST_BYTES.into();
    let too_long = || refuse(subject, "it has over 1 MB of text");
    let is_whole_file = subject.function.is_none();
    if is_whole_file && !fits(whole) {
        return too_long();
    }
    let trees = Trees::new(subject)?;
    let focus = if is_whole_file { whole } else { trees.extent() };
    let shown = if fits(whole) { whole } else { whole_lines(input, focus)? };
    if !fits(shown) {
        return too_long();
    }
    let mut gatherer = Gatherer { input, files: Files::new(input, shown)?, focus, is_whole_file };
    Ok(Data {
        language: subject.language.name(),
        function: subject.function,
        headers: gatherer.headers()?,
        diagnostics: gatherer.diagnostics()?,
        trees: trees.pack(&mut gatherer.files)?,
        tokens: gatherer.tokens()?,
        scopes: gatherer.scopes()?,
        macros: gatherer.macros()?,
        pcode: gatherer.pcode()?,
        files: gatherer.files.finish(),
    })
}

fn whole_lines(Input { analysis, file }: &Input, range: TextRange) -> Result<TextRange> {
    let at_column = |offset, column| {
        let line = analysis.position(*file, offset, ColumnUnit::Utf8)?.line;
        analysis.offset(*file, Position { line, column }, ColumnUnit::Utf8)
    };
    Ok(TextRange::new(at_column(range.start(), 0)?, at_column(range.end(), u32::MAX)?))
}

impl Gatherer<'_> {
    fn is_in_focus(&self, location: FileRange) -> bool {
        location.file == self.input.file && self.focus.contains_range(location.range)
    }

    /// Each where it is first included.
    fn headers(&mut self) -> Result<Vec<Value>> {
        let (mut headers, mut seen) = (Vec::new(), HashSet::new());
        let includes = self.input.analysis.includes(self.input.file)?;
        for include in includes.iter().filter(|it| seen.insert(it.header)) {
            let file = self.files.index(include.header)?;
            headers.push(
                json!({ "file": file, "depth": include.depth, "isSystem": include.is_system }),
            );
        }
        Ok(headers)
    }

    fn diagnostics(&mut self) -> Result<Vec<Value>> {
        let all = self.input.analysis.first_diagnostics(self.input.file, MOST_DIAGNOSTICS)?;
        let entries = all.into_iter().map(|it| {
            let related = it.related.iter().map(|other| {
                Ok(json!({ "message": other.message, "place": self.files.place(other.location)? }))
            });
            let related = related.collect::<Result<Vec<_>>>()?;
            Ok(json!({
                "severity": it.severity.name(),
                "code": it.code.name(),
                "message": it.message,
                "help": it.help,
                "related": related,
                "place": self.files.place(it.location)?,
            }))
        });
        entries.collect()
    }

    fn tokens(&mut self) -> Result<Vec<(&'static str, Place)>> {
        let (file, mut rows) = (self.input.file, Vec::new());
        for token in self.input.analysis.tokens(file, TokenStyle::Standard)?.tokens {
            let location = FileRange { file, range: token.range };
            if self.is_in_focus(location) {
                rows.extend(self.files.place(location)?.map(|place| (token.kind, place)));
            }
        }
        Ok(rows)
    }

    /// Each before those inside it. For one function, they are its own and those around it.
    fn scopes(&mut self) -> Result<Vec<Value>> {
        let tables = self.input.analysis.scope_tables(self.input.file)?;
        let (mut inner, mut pending) = (vec![Vec::new(); tables.len()], Vec::new());
        for (index, table) in tables.iter().enumerate().rev() {
            match table.parent {
                Some(parent) => inner[parent].push(index),
                None => pending.push((index, 0)),
            }
        }
        let mut scopes = Vec::new();
        while let Some((index, depth)) = pending.pop() {
            let meets_focus = |at: FileRange| {
                at.file == self.input.file
                    && at.range.intersect(self.focus).is_some_and(|it| !it.is_empty())
            };
            if self.is_whole_file || tables[index].location.is_none_or(meets_focus) {
                scopes.push(self.scope(&tables[index], depth)?);
                pending.extend(inner[index].iter().map(|&it| (it, depth + 1)));
            }
        }
        Ok(scopes)
    }

    fn scope(&mut self, table: &ScopeTable, depth: usize) -> Result<Value> {
        let symbols = table.symbols.iter().map(|it| self.symbol(it)).collect::<Result<Vec<_>>>()?;
        Ok(json!({
            "kind": table.kind,
            "owner": table.function,
            "level": table.level,
            "depth": depth,
            "place": self.files.place(table.location)?,
            "symbols": symbols,
        }))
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
        for call in self.input.analysis.macro_calls(self.input.file, self.focus)? {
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
        let pcode = match self.input.analysis.pcode(self.input.file, OprTable::Default) {
            Ok(pcode) => pcode,
            Err(Error::CannotCompile(why)) => {
                return Ok(json!({ "instructions": [], "hindrance": why.to_string() }));
            }
            Err(error) => return Err(error.into()),
        };
        let mut rows = Vec::new();
        for it in pcode.instructions() {
            if self.is_in_focus(it.location) {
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
