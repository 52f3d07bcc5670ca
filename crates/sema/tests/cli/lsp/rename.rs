//! Renames that reach the files on disk.

use serde_json::{Value, json};

use super::editor::{Editor, range};

const DEFINES: &str = "#include \"a.h\"\nint area(void) { return 1; }\n";

/// With `a.c` open, which defines what `a.h` declares.
fn project(capabilities: Value) -> Editor {
    let mut editor = Editor::start(capabilities);
    editor.folder.write("a.h", "int area(void);\n");
    editor.folder.write("a.c", DEFINES);
    editor.open(&editor.uri("a.c"), DEFINES);
    editor.diagnostics(&editor.uri("a.c"), 1);
    editor
}

fn rename(editor: &mut Editor, uri: &str) -> Value {
    let position = json!({ "line": 1, "character": 5 });
    let params = json!({ "textDocument": { "uri": uri }, "position": position, "newName": "size" });
    editor.request("textDocument/rename", params)
}

fn edit(at: [u32; 4]) -> Value {
    json!([{ "range": range(at), "newText": "size" }])
}

#[test]
fn edits_fit_the_disk_as_it_is_now_and_carry_versions() {
    let mut editor =
        project(json!({ "workspace": { "workspaceEdit": { "documentChanges": true } } }));
    editor.folder.write("a.h", "\n\nint area(void);\n");
    let [source, header] = ["a.c", "a.h"].map(|name| editor.uri(name));
    assert_eq!(
        rename(&mut editor, &source)["result"],
        json!({ "documentChanges": [
            { "textDocument": { "uri": source, "version": 1 }, "edits": edit([1, 4, 1, 8]) },
            { "textDocument": { "uri": header, "version": null }, "edits": edit([2, 4, 2, 8]) },
        ] })
    );
}

#[test]
fn a_file_that_cannot_be_edited_safely_is_named() {
    let files: [(&str, &[u8]); 4] = [
        ("ignored/b.c", b"int area(void);\n"),
        (".hidden/b.c", b"int area(void);\n"),
        ("b.cpp", b"extern \"C\" int area();\n"),
        ("gbk.c", b"/* \xb5\xf7\xd3\xc3 */ int area(void);\n"),
    ];
    for (name, text) in files {
        let mut editor = project(json!({}));
        editor.folder.write(".gitignore", "ignored/\n");
        editor.folder.write(name, text);
        let uri = editor.uri("a.c");
        let reply = rename(&mut editor, &uri);
        let place = format!("line 1 of {}", editor.folder.path(name).display());
        assert!(
            reply["error"]["message"].as_str().is_some_and(|it| it.contains(&place)),
            "{reply}"
        );
    }
}

#[test]
fn undecodable_bytes_after_the_name_do_not_matter() {
    let mut editor = project(json!({}));
    editor.folder.write("b.c", b"/* \xe9 */\nint area(void); /* \xe9 */\n");
    let [source, other] = ["a.c", "b.c"].map(|name| editor.uri(name));
    assert_eq!(rename(&mut editor, &source)["result"]["changes"][other], edit([1, 4, 1, 8]));
}

#[cfg(unix)]
#[test]
fn a_file_is_edited_once_and_under_the_path_that_the_client_knows() {
    use std::os::unix::fs::symlink;
    let mut editor = Editor::uninitialized();
    editor.folder.write("real/a.h", "int area(void);\n");
    editor.folder.write("real/a.c", DEFINES);
    editor.folder.write("real/b.c", "#include <b.h>\nint f(void) { return area(); }\n");
    let include = format!("-I{}", editor.folder.path("real").display());
    let commands = json!([{ "directory": ".", "file": "b.c", "arguments": ["cc", include] }]);
    editor.folder.write("real/compile_commands.json", commands.to_string());
    for (target, link) in [("real", "link"), ("a.h", "real/b.h"), ("b.c", "real/c.c")] {
        symlink(target, editor.folder.path(link)).unwrap();
    }
    editor.request("initialize", json!({ "capabilities": {}, "rootUri": editor.uri("link") }));
    let [source, header, other] = ["link/a.c", "link/a.h", "link/b.c"].map(|name| editor.uri(name));
    editor.open(&source, DEFINES);
    assert_eq!(
        rename(&mut editor, &source)["result"]["changes"],
        json!({ &source: edit([1, 4, 1, 8]), &header: edit([0, 4, 0, 8]), other: edit([1, 21, 1, 25]) })
    );

    let alias = editor.uri("real/b.h");
    editor.open(&alias, "\nint area(void);\n");
    assert_eq!(rename(&mut editor, &source)["result"]["changes"][&alias], edit([1, 4, 1, 8]));
    editor.open(&header, "int area(void);\n");
    let reply = rename(&mut editor, &source);
    assert!(
        reply["error"]["message"].as_str().is_some_and(|it| it.contains("also open")),
        "{reply}"
    );
}
