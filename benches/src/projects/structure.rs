//! What an editor asks for after each key: the outline, the folds and a delta of the tokens.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sema_ide::Position;
use serde_json::{Value, json};

use crate::lsp::{self, Client};
use crate::report::{self, Table};
use crate::samples::Samples;
use crate::tools::Tool;

const EDITED_FUNCTION: &str = "int sqlite3BtreeCursorSize(void){";
const OUTLINE: &str = "textDocument/documentSymbol";
const FOLDS: &str = "textDocument/foldingRange";
const DELTA: &str = "textDocument/semanticTokens/full/delta";

/// Each edit adds a line, so that all that follows it moves.
struct Edit {
    start: Position,
    line: &'static str,
}

pub(super) fn run(sema: &Tool, edits: NonZeroUsize, text: &str, path: &Path) -> Result<()> {
    let (in_body, function) = (after_return(text).zip(text.find(EDITED_FUNCTION)))
        .context("the function to edit is not in sqlite3.c")?;
    let in_parameters = position_at(text, function + EDITED_FUNCTION.len() - "void){".len());
    let in_body = Edit { start: in_body, line: "1 +\n" };
    let in_interface = Edit { start: in_parameters, line: "int added,\n" };

    let caption = "From a request to the last byte of its answer in sqlite3.c, once the \
                   diagnostics of an edit are published:";
    let table = Table::start(caption, ["Request", "After a body edit", "After a signature edit"]);
    for (name, method, takes_trees) in [
        ("Outline, as trees", OUTLINE, true),
        ("Outline, as a list", OUTLINE, false),
        ("Folding ranges", FOLDS, false),
        ("Semantic token delta", DELTA, false),
    ] {
        let capabilities = json!({ "textDocument": {
            "publishDiagnostics": { "versionSupport": true },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": takes_trees },
        } });
        let mut client = Client::with_capabilities(sema.server().0, path, capabilities)?;
        client.open("c", text)?;
        let mut median = |edit| {
            time_request(&mut client, method, edit, edits).map(|it| report::time(it.median()))
        };
        table.row([name, &median(&in_body)?, &median(&in_interface)?]);
    }
    Ok(())
}

/// Makes `edit` and takes it back in turns. The answer must change, and change back.
fn time_request(
    client: &mut Client,
    method: &str,
    edit: &Edit,
    edits: NonZeroUsize,
) -> Result<Samples> {
    let mut params = json!({ "textDocument": { "uri": client.uri() }, "previousResultId": "" });
    let mut ask = |client: &mut Client, held: &mut Vec<Value>| {
        let (mut answer, time) = client.timed_request(method, params.clone())?;
        if method == DELTA {
            params["previousResultId"] = answer["resultId"].take();
        }
        take_in(held, answer).with_context(|| format!("{method}: the answer is malformed"))?;
        anyhow::Ok(time)
    };
    let mut held = Vec::new();
    ask(client, &mut held)?;
    let original = held.clone();

    let end = Position { line: edit.start.line + 1, column: 0 };
    let steps = [(edit.start, edit.line), (end, "")];
    let mut times = Vec::new();
    for &(end, typed) in steps.iter().cycle().take(edits.get().next_multiple_of(2)) {
        client.send_change(lsp::range(edit.start, end), typed)?;
        client.error_lines()?;
        times.push(ask(client, &mut held)?);
        ensure!((held == original) == typed.is_empty(), "{method} does not follow the text");
    }
    Ok(Samples::new(times))
}

/// Updates what an editor holds: a list of symbols, of folds or of the numbers of tokens.
fn take_in(held: &mut Vec<Value>, mut answer: Value) -> Option<()> {
    let Some(edits) = answer["edits"].as_array() else {
        let list = if answer.is_array() { &mut answer } else { answer.get_mut("data")? };
        *held = std::mem::take(list.as_array_mut()?);
        return Some(());
    };
    for edit in edits.iter().rev() {
        let (start, count) = (edit["start"].as_u64()? as usize, edit["deleteCount"].as_u64()?);
        let end = Some(start + count as usize).filter(|&end| end <= held.len())?;
        held.splice(start..end, edit["data"].as_array()?.iter().cloned());
    }
    Some(())
}

fn after_return(text: &str) -> Option<Position> {
    let function = text.find(EDITED_FUNCTION)?;
    Some(position_at(text, function + text[function..].find("return ")? + "return ".len()))
}

fn position_at(text: &str, offset: usize) -> Position {
    let before = &text[..offset];
    let column = offset - before.rfind('\n').map_or(0, |end| end + 1);
    Position { line: before.matches('\n').count() as u32, column: column as u32 }
}
