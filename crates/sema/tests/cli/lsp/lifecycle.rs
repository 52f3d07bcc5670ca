use serde_json::{Value, json};

use super::editor::Editor;
use crate::folder::{Folder, INVALID};

#[test]
fn the_exit_status_tells_whether_shutdown_came_first() {
    let mut orderly = Editor::start(json!({}));
    assert_eq!(orderly.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(orderly.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    orderly.notify("exit", Value::Null);
    assert_eq!(orderly.exit_status(), 0);

    let mut hasty = Editor::start(json!({}));
    hasty.notify("exit", Value::Null);
    assert_eq!(hasty.exit_status(), 1);
    assert_eq!(Editor::start(json!({})).exit_status(), 1);
}

#[test]
fn initialize_comes_first_and_once() {
    let mut editor = Editor::uninitialized();
    assert_eq!(editor.request("shutdown", Value::Null)["error"]["code"], -32002);
    let reply = editor.request("initialize", json!({ "capabilities": {} }));
    assert_eq!(reply["result"]["serverInfo"]["name"], "sema");
    assert_eq!(editor.request("initialize", json!({}))["error"]["code"], -32600);
}

#[test]
fn nonsense_is_refused_and_the_server_goes_on() {
    let mut editor = Editor::start(json!({}));
    editor.send("{ not json");
    assert!(editor.wait_for(|message| message["error"]["code"] == -32700)["id"].is_null());
    editor.notify("no/such", json!({}));
    editor.notify("textDocument/didOpen", json!([1]));
    editor.notify("$/cancelRequest", json!({ "id": 99 }));
    editor.edit("untitled:never-opened", 2, [0; 4], "x");
    assert_eq!(editor.request("no/such", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.request("textDocument/diagnostic", json!({}))["error"]["code"], -32602);
    let unknown = json!({ "textDocument": { "uri": "untitled:never-opened" } });
    assert_eq!(editor.request("textDocument/diagnostic", unknown)["error"]["code"], -32803);

    editor.open("untitled:1", INVALID);
    assert_eq!(editor.codes("untitled:1", 1), ["undeclared-name"]);
}

#[test]
fn each_request_gets_one_answer_under_edits_and_cancellation() {
    let mut editor = Editor::start(json!({ "textDocument": { "diagnostic": {} } }));
    let text: String = (0..2_000).map(|it| format!("int f{it}(void) {{ return 1; }}\n")).collect();
    editor.open("untitled:1", &text);
    editor.open("untitled:2", "");
    let params = json!({ "textDocument": { "uri": "untitled:1" } });
    for round in 2..32 {
        editor.edit("untitled:1", 2 * round, [0; 4], &format!("int g{round};"));
        let id = editor.ask("textDocument/diagnostic", params.clone());
        let allowed_error = match round % 3 {
            0 => Some(-32800).inspect(|_| editor.notify("$/cancelRequest", json!({ "id": id }))),
            1 => Some(-32801).inspect(|_| editor.edit("untitled:1", 2 * round + 1, [0; 4], " ")),
            _ => {
                editor.edit("untitled:2", round, [0; 4], " ");
                None
            }
        };
        let reply = editor.wait_for(|message| message["id"].is_number());
        assert_eq!(reply["id"], id);
        match reply["error"]["code"].as_i64() {
            None => assert_eq!(reply["result"]["items"][0]["code"], "missing-main"),
            error => assert_eq!(error, allowed_error),
        }
    }
}

#[test]
fn a_file_that_is_refused_is_complained_of() {
    let mut editor = Editor::start(json!({}));
    editor.open("untitled:1", &" ".repeat((128 << 20) + 1));
    let shown = editor.wait_for(|it| it["method"] == "window/showMessage");
    assert!(
        shown["params"]["message"].as_str().unwrap().contains("larger than 128 MiB"),
        "{shown}"
    );
}

#[test]
fn an_absurd_length_loses_one_message() {
    let mut editor = Editor::start(json!({}));
    for length in ["18446744073709551615", "99999999999999999999999", "-1"] {
        editor.send_frame(length, b"{}");
        assert!(editor.wait_for(|message| message["error"]["code"] == -32700)["id"].is_null());
    }
    editor.open("untitled:1", INVALID);
    assert_eq!(editor.codes("untitled:1", 1), ["undeclared-name"]);
}

#[test]
fn wrong_parameters_are_logged_and_cause_no_panic() {
    let methods = ["textDocument/didOpen", "textDocument/didChange", "$/cancelRequest"];
    let wrong = methods.map(|method| json!({ "method": method, "params": [1] }));
    let messages = [json!({ "id": 1, "method": "initialize" })].into_iter().chain(wrong);
    let frames = messages.map(|it| format!("Content-Length: {}\r\n\r\n{it}", it.to_string().len()));
    let arguments = "lsp --stdio --clientProcessId=1";
    let log = Folder::with(&[]).run_with_input(arguments, &String::from_iter(frames)).stderr;
    assert!(methods.iter().all(|it| log.contains(it)) && !log.contains("panicked"), "{log}");
}
