//! The answers that the server keeps in sections, after edits.

use fastrand::Rng;
use serde_json::{Value, json};

use super::editor::Editor;

const URI: &str = "untitled:edited.c";

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "int a;", " int b; ", "typedef int a;", "a c;", "\n", "\r\n", "\n\n", "/* 😀 */", "/* é\r\n\n*/", "\n#define a b\n",
    "int f(int x) {\n  int y = a;\n  return b;\n}", "struct s { int m;\n\n}; ", "char *t = \"😀\"; int u;", "{", "}",
];

fn ask(editor: &mut Editor, uri: &str, method: &str, mut params: Value) -> Value {
    params["textDocument"] = json!({ "uri": uri });
    editor.result(&format!("textDocument/{method}"), params)
}

fn delta(editor: &mut Editor, previous: &Value) -> Value {
    ask(editor, URI, "semanticTokens/full/delta", json!({ "previousResultId": previous }))
}

fn list(value: &Value) -> Vec<Value> {
    value.as_array().unwrap().clone()
}

/// In UTF-16.
fn end_of(text: &str) -> [u32; 2] {
    let last_line = text.rsplit('\n').next().unwrap();
    [text.matches('\n').count() as u32, last_line.encode_utf16().count() as u32]
}

#[test]
fn edited_answers_equal_fresh_ones() {
    for seed in 0..6 {
        let shape = json!({ "hierarchicalDocumentSymbolSupport": seed % 2 == 0 });
        let mut editor = Editor::start(json!({ "textDocument": { "documentSymbol": shape } }));
        let (mut random, mut pieces) = (Rng::with_seed(seed), Vec::<&str>::new());
        editor.open(URI, "");
        let mut result_id =
            ask(&mut editor, URI, "semanticTokens/full", json!({}))["resultId"].take();
        let mut data = Vec::new();
        for version in 2..50 {
            let first = random.usize(..=pieces.len());
            let last = (first + usize::from(random.u32(..3) == 0)).min(pieces.len());
            let [[line, column], [end_line, end_column]] =
                [first, last].map(|index| end_of(&pieces[..index].concat()));
            let piece = *random.choice(PIECES).unwrap();
            editor.edit(URI, version, [line, column, end_line, end_column], piece);
            pieces.splice(first..last, [piece]);

            let mut answer = delta(&mut editor, &result_id);
            result_id = answer["resultId"].take();
            for edit in list(&answer["edits"]).iter().rev() {
                let [start, count] =
                    ["start", "deleteCount"].map(|key| edit[key].as_u64().unwrap() as usize);
                data.splice(start..start + count, list(&edit["data"]));
            }
            let (fresh, text) = ("untitled:fresh.c", pieces.concat());
            editor.open(fresh, &text);
            // Tokens of a range are not cut into sections.
            let whole = json!({ "range": super::editor::range([0, 0, 9999, 0]) });
            let expected = ask(&mut editor, fresh, "semanticTokens/range", whole);
            assert_eq!(data, list(&expected["data"]), "{text:?}");
            for method in ["documentSymbol", "foldingRange"] {
                let [edited, expected] =
                    [URI, fresh].map(|uri| ask(&mut editor, uri, method, json!({})).to_string());
                assert_eq!(edited, expected.replace(fresh, URI), "{text:?}");
            }
        }
    }
}

#[test]
fn a_symbol_is_placed_after_others_on_its_line() {
    let mut editor = Editor::start(json!({}));
    editor.open(URI, "\nchar *a = \"😀\"; int b; int\nc;");
    let symbols = list(&ask(&mut editor, URI, "documentSymbol", json!({})));
    let ranges: Vec<_> = symbols.iter().map(|it| it["location"]["range"].clone()).collect();
    assert_eq!(ranges, [[1, 6, 1, 7], [1, 20, 1, 21], [2, 0, 2, 1]].map(super::editor::range));
}

#[test]
fn a_delta_holds_only_what_changed() {
    let mut editor = Editor::start(json!({}));
    assert_eq!(editor.offered["semanticTokensProvider"]["full"]["delta"], true);
    editor.open(URI, "int a;\nint b;\nint c;\n");
    let first = ask(&mut editor, URI, "semanticTokens/full", json!({}));
    assert_eq!(delta(&mut editor, &first["resultId"])["edits"], json!([]));

    // The client may have dropped that answer, so the first still serves.
    editor.edit(URI, 2, [1, 5, 1, 5], "bb");
    let edits = json!([{ "start": 15, "deleteCount": 5, "data": [0, 4, 3, 0, 5] }]);
    assert_eq!(delta(&mut editor, &first["resultId"])["edits"], edits);

    let from_unknown = delta(&mut editor, &json!("unknown"));
    assert_eq!(list(&from_unknown["data"]).len(), list(&first["data"]).len());
}

#[test]
fn no_two_edits_of_a_delta_touch() {
    let mut editor = Editor::start(json!({}));
    editor.open(URI, "#define A 1\n\nint x;\n");
    let first = ask(&mut editor, URI, "semanticTokens/full", json!({}));
    editor.edit(URI, 2, [2, 0, 2, 0], "#define B 2\n");
    assert_eq!(list(&delta(&mut editor, &first["resultId"])["edits"]).len(), 1);
}
