//! `sema symbols`

use std::borrow::Cow;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use sema_ide::{ColumnUnit, FileRange, Language, ScopeTable, Symbol};
use sema_project::Configs;
use serde::Serialize;

use crate::input::{Input, SourceOptions};
use crate::json::{self, Lazily};
use crate::terminal::{self, printable};
use crate::{Status, report, streams};

#[derive(Args)]
pub(crate) struct Options {
    /// `-` is standard input
    file: PathBuf,
    /// How to write the tables
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    source: SourceOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Serialize)]
struct JsonOutput<S> {
    version: u32,
    scopes: S,
}

#[derive(Serialize)]
struct Table<'a, S> {
    kind: &'a str,
    function: Option<&'a str>,
    level: u32,
    parent: Option<usize>,
    line: Option<u32>,
    symbols: S,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    kind: &'a str,
    r#type: &'a str,
    level: u32,
    size: Option<u64>,
    offset: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<i128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    address: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bits: Option<(u32, u32)>,
    line: Option<u32>,
}

/// A table, with its line and those of its symbols.
struct Scope<'a> {
    table: &'a ScopeTable,
    line: Option<u32>,
    lines: Vec<Option<u32>>,
}

pub(crate) fn run(options: &Options, configs: &Configs) -> Result<Status> {
    let source = options.source.read(&options.file, None, configs)?;
    let (language, input) = (source.settings.language, source.open()?.keep_for_good());
    let tables = input.analysis.scope_tables(input.file)?;
    let scopes = tables.iter().map(|table| Scope::new(input, table)).collect::<Result<Vec<_>>>()?;
    match options.format {
        Format::Text if language == Language::Pl0 => write_text(&scopes, PL0_HEADING, pl0_cells)?,
        Format::Text => write_text(&scopes, HEADING, cells)?,
        Format::Json => json::print(&JsonOutput {
            version: 1,
            scopes: Lazily(|| scopes.iter().map(Scope::as_json)),
        })?,
    }
    drop(tables);
    report::print_errors(input, input.analysis.diagnostics(input.file)?)
}

impl<'a> Scope<'a> {
    fn new(input: &Input, table: &'a ScopeTable) -> Result<Self> {
        let position =
            |at: FileRange| input.analysis.position(at.file, at.range.start(), ColumnUnit::Utf8);
        let line = |at: Option<FileRange>| at.map(|at| Ok(position(at)?.line + 1)).transpose();
        let lines = table.symbols.iter().map(|symbol| line(symbol.location));
        Ok(Scope { table, line: line(table.location)?, lines: lines.collect::<Result<_>>()? })
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.table.symbols.iter().zip(&self.lines).map(|(symbol, &line): (&Symbol, _)| Row {
            name: &symbol.name,
            kind: symbol.kind.name(),
            r#type: &symbol.ty,
            level: self.table.level,
            size: symbol.size,
            offset: symbol.offset,
            value: symbol.value,
            address: symbol.address,
            bits: symbol.bits,
            line,
        })
    }

    fn as_json(&self) -> impl Serialize {
        let ScopeTable { kind, ref function, level, parent, .. } = *self.table;
        let (function, symbols) = (function.as_deref(), Lazily(|| self.rows()));
        Table { kind, function, level, parent, line: self.line, symbols }
    }
}

fn write_text<const N: usize>(
    scopes: &[Scope<'_>],
    heading: [&'static str; N],
    cells: fn(Row<'_>) -> [Cow<'_, str>; N],
) -> Result<()> {
    let mut out = streams::stdout();
    for (position, scope @ Scope { table, .. }) in scopes.iter().enumerate() {
        write!(out, "{}{}", if position == 0 { "" } else { "\n" }, table.kind)?;
        if table.kind != "members" {
            write!(out, " scope")?;
        }
        if let Some((function, line)) = table.function.as_ref().zip(scope.line) {
            write!(out, " of {}, line {line}", printable(function))?;
        }
        writeln!(out, "{}", if table.symbols.is_empty() { ": empty" } else { "" })?;
        if !table.symbols.is_empty() {
            let rows = std::iter::once(heading.map(Cow::from)).chain(scope.rows().map(cells));
            terminal::write_table(&mut out, "  ", rows)?;
        }
    }
    Ok(out.flush()?)
}

const HEADING: [&str; 7] = ["name", "kind", "type", "level", "size", "offset", "line"];

fn cells(row: Row<'_>) -> [Cow<'_, str>; 7] {
    [
        printable(row.name),
        row.kind.into(),
        match (row.value, row.bits) {
            (Some(value), _) => format!("{} = {value}", row.r#type).into(),
            (_, Some((first, width))) => {
                format!("{} : {width} from bit {first}", row.r#type).into()
            }
            _ => row.r#type.into(),
        },
        number(Some(row.level)),
        number(row.size),
        number(row.offset),
        number(row.line),
    ]
}

const PL0_HEADING: [&str; 8] =
    ["name", "kind", "level", "value", "size", "offset", "address", "line"];

fn pl0_cells(row: Row<'_>) -> [Cow<'_, str>; 8] {
    [
        printable(row.name),
        row.kind.into(),
        number(Some(row.level)),
        number(row.value),
        number(row.size),
        number(row.offset),
        number(row.address),
        number(row.line),
    ]
}

fn number(value: Option<impl ToString>) -> Cow<'static, str> {
    value.map_or("-".into(), |value| value.to_string().into())
}
