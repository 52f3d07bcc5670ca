use expect_test::expect;
use serde_json::json;

use super::editor::{Editor, range};
use crate::folder::{Folder, INVALID, VALID};

const URI: &str = "untitled:1";

#[test]
fn every_version_is_published_with_its_diagnostics() {
    let mut editor = Editor::start(json!({}));
    editor.open(URI, "int a;\nint a;\nvoid main(void) { int b; }");
    expect![[r#"[{"code":"duplicate-name","message":"`a` is already declared on line 1\nhelp: rename or remove one of the two","range":{"end":{"character":5,"line":1},"start":{"character":4,"line":1}},"relatedInformation":[{"location":{"range":{"end":{"character":5,"line":0},"start":{"character":4,"line":0}},"uri":"untitled:1"},"message":"first declared here"}],"severity":1,"source":"sema"},{"code":"unused-variable","message":"`b` is never used\nhelp: remove the declaration","range":{"end":{"character":23,"line":2},"start":{"character":22,"line":2}},"severity":2,"source":"sema","tags":[1]}]"#]].assert_eq(&json!(editor.diagnostics(URI, 1)).to_string());
    editor.edit(URI, 2, [1, 4, 1, 5], "c");
    assert_eq!(editor.codes(URI, 2), ["unused-variable"]);
    editor.change(URI, 3, json!([{ "text": VALID }]));
    assert!(editor.diagnostics(URI, 3).is_empty());
    editor.change(URI, 4, json!([]));
    assert!(editor.diagnostics(URI, 4).is_empty());
}

#[test]
fn of_very_many_warnings_those_near_the_edit_come_first_and_then_all() {
    const FUNCTIONS: usize = 100;
    let text =
        String::from_iter((0..FUNCTIONS).map(|n| format!("void f{n}(void) {{ int idle; }}\n")));
    let mut editor = Editor::start(json!({}));
    editor.open(URI, &format!("{text}void main(void) {{ missing = 1; }}"));
    assert_eq!(editor.diagnostics(URI, 1).len(), FUNCTIONS + 1);
    editor.edit(URI, 2, [50, 0, 50, 0], " ");
    let mut lines = Vec::new();
    // On a slow machine, the pause may be over before the first answer.
    while lines.len() <= FUNCTIONS {
        let diagnostics = editor.diagnostics(URI, 2);
        lines = Vec::from_iter(diagnostics.iter().map(|it| it["range"]["start"]["line"].clone()));
        assert!([50, FUNCTIONS].iter().all(|&line| lines.contains(&json!(line))), "{lines:?}");
    }
}

#[test]
fn closing_clears_the_diagnostics() {
    let mut editor = Editor::start(json!({}));
    editor.open(URI, INVALID);
    assert_eq!(editor.codes(URI, 1), ["undeclared-name"]);
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": URI } }));
    assert_eq!(
        editor.wait_for(|it| it["params"]["uri"] == URI)["params"]["diagnostics"],
        json!([])
    );
}

#[test]
fn a_burst_of_edits_ends_in_the_right_answer() {
    let mut editor = Editor::start(json!({}));
    editor.open(URI, "");
    for (character, column) in INVALID.chars().zip(0..) {
        editor.edit(URI, column + 2, [0, column, 0, column], &character.to_string());
    }
    assert_eq!(editor.codes(URI, INVALID.len() as u32 + 1), ["undeclared-name"]);
}

#[test]
fn columns_count_in_the_agreed_unit() {
    for (encodings, name, column) in [(json!([]), "utf-16", 27), (json!(["utf-8"]), "utf-8", 29)] {
        let mut editor = Editor::start(json!({ "general": { "positionEncodings": encodings } }));
        assert_eq!(editor.offered["positionEncoding"], name);
        editor.open(URI, "\r\rvoid main(void) { /* 😀 */ x; }");
        let at = [2, column, 2, column + 1];
        assert_eq!(editor.diagnostics(URI, 1)[0]["range"], range(at));
        editor.edit(URI, 2, at, "input()");
        assert!(editor.diagnostics(URI, 2).is_empty());
    }
}

#[test]
fn a_range_past_the_end_stops_there() {
    let mut editor = Editor::start(json!({}));
    editor.open(URI, "void main(void) {\r\n");
    editor.edit(URI, 2, [0, 99, 0, 999], " x = 1;");
    editor.edit(URI, 3, [50, 0, 60, 0], "}");
    assert_eq!(editor.diagnostics(URI, 3)[0]["range"], range([0, 18, 0, 19]));
}

#[test]
fn at_most_1000_are_sent_with_errors_first() {
    let warnings: String = (0..1_200).map(|it| format!("int v{it};\n")).collect();
    let mut editor = Editor::start(json!({}));
    editor.open(URI, &format!("void main(void) {{\n{warnings} x; }}"));
    let codes = editor.codes(URI, 1);
    assert_eq!((codes.len(), &codes[0]), (1_000, &json!("undeclared-name")));
}

#[test]
fn spellings_of_one_path_are_one_document() {
    let mut editor = Editor::start(json!({}));
    let uri = "file:///c%3A/my%20lab/%C3%A9.cm";
    editor.open(uri, VALID);
    editor.change("file:///c:/my%20lab/%c3%a9.cm", 2, json!([{ "text": INVALID }]));
    assert_eq!(editor.codes(uri, 2), ["undeclared-name"]);
}

#[test]
fn settings_take_effect_when_they_are_saved() {
    let mut editor = Editor::start(json!({}));
    let uri = editor.uri("a.cm");
    editor.open(&uri, "void main(void) { println(1); }");
    assert_eq!(editor.codes(&uri, 1), ["undeclared-name"]);
    editor.folder.write("new.toml", "builtins = ['void println(int x)']");
    std::fs::rename(editor.folder.path("new.toml"), editor.folder.path("sema.toml")).unwrap();
    assert!(editor.diagnostics(&uri, 1).is_empty());

    editor.folder.write("new.toml", "colour = 1");
    std::fs::rename(editor.folder.path("new.toml"), editor.folder.path("sema.toml")).unwrap();
    let shown = editor.wait_for(|message| message["method"] == "window/showMessage");
    assert!(shown["params"]["message"].as_str().unwrap().contains("`colour`"));
    editor.edit(&uri, 2, [0; 4], " ");
    assert!(editor.diagnostics(&uri, 2).is_empty(), "the last good settings stay");
}

#[test]
fn text_that_is_not_unicode_keeps_its_width() {
    let change = |text: &[u8]| {
        let start = br#"{"method":"textDocument/didChange","params":{"contentChanges":[{"text":"void main(void) { /* "#;
        [&start[..], text, br#" */ x; }"}],"textDocument":{"uri":"untitled:1","version":2}}}"#]
            .concat()
    };
    let texts: [(&[u8], _, _); 4] = [
        (br"\ud83d", "utf-16", 1),
        (br"\ude00\ud83d\ud83d\ude00", "utf-16", 4),
        (br"\\ud83d", "utf-16", 6),
        (b"\xe9\xe9", "utf-8", 2),
    ];
    for (text, encoding, width) in texts {
        let mut editor = Editor::start(json!({ "general": { "positionEncodings": [encoding] } }));
        editor.open(URI, VALID);
        editor.send_frame(change(text).len(), &change(text));
        assert_eq!(editor.diagnostics(URI, 2)[0]["range"], range([0, 25 + width, 0, 26 + width]));
    }
}

#[test]
fn an_edit_may_split_a_surrogate_pair() {
    for (at, width) in [([0, 21, 0, 22], 1), ([0, 22, 0, 23], 1), ([0, 22, 0, 22], 2)] {
        let mut editor = Editor::start(json!({}));
        editor.open(URI, "void main(void) { /* 😀 */ x; }");
        editor.edit(URI, 2, at, "");
        assert_eq!(editor.diagnostics(URI, 2)[0]["range"], range([0, 25 + width, 0, 26 + width]));
    }
}

#[test]
fn after_an_edit_that_makes_no_sense_nothing_is_answered_from_the_old_text() {
    let mut editor = Editor::start(json!({}));
    editor.open(URI, VALID);
    editor.change(URI, 2, json!([{ "text": 7 }]));
    let shown = editor.wait_for(|it| it["method"] == "window/showMessage");
    assert!(shown["params"]["message"].as_str().unwrap().contains("open it again"), "{shown}");
    let outline =
        editor.request("textDocument/documentSymbol", json!({ "textDocument": { "uri": URI } }));
    assert_eq!(outline["error"]["code"], -32803);
}

#[test]
fn the_command_line_can_choose_the_settings() {
    let builtin = |name| format!("builtins = ['void {name}(void)']");
    let files = [("sema.toml", &*builtin("near")), ("course.toml", &*builtin("chosen"))];
    for (arguments, lines) in [("lsp --config course.toml", &[1][..]), ("lsp --no-config", &[1, 2])]
    {
        let mut editor = Editor::running(Folder::with(&files), arguments);
        editor.request("initialize", json!({}));
        let uri = editor.uri("a.cm");
        editor.open(&uri, "void main(void) {\nnear();\nchosen(); }");
        let errors = editor.diagnostics(&uri, 1);
        assert_eq!(
            json!(Vec::from_iter(errors.iter().map(|it| &it["range"]["start"]["line"]))),
            json!(lines)
        );
    }
}
