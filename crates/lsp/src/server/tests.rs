use std::io::{BufReader, pipe};
use std::thread;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::client::Client;
use crate::requests::{self, Handler};

#[test]
fn a_panic_fails_one_request_and_no_more() {
    let handler: Handler = |snapshot, request| {
        assert_ne!(request.method, "panic");
        requests::answer(snapshot, request)
    };
    let ((input, to_server), (from_server, output)) = (pipe().unwrap(), pipe().unwrap());
    let (events, inbox) = crossbeam_channel::unbounded();
    let client = Client::connect(BufReader::new(input), output, events.clone());
    thread::spawn(move || super::run(client, events, &inbox, Default::default(), handler));

    let send = |message: Message| message.write(&mut &to_server).unwrap();
    let mut from_server = BufReader::new(from_server);
    let mut request = |method: &str, params: Value| {
        send(Request::new(1.into(), method.into(), params).into());
        json!(Message::read(&mut from_server).unwrap())
    };
    request("initialize", json!({ "capabilities": { "textDocument": { "diagnostic": {} } } }));

    // More panics than workers. Each `didOpen` would hang if one had kept its snapshot.
    for round in 0..10 {
        assert_eq!(request("panic", json!({}))["error"]["code"], -32603);
        let text = format!("int v{round};");
        let item = json!({ "uri": "untitled:1", "languageId": "", "version": 1, "text": text });
        let params = json!({ "textDocument": item });
        send(Notification::new("textDocument/didOpen".into(), &params).into());
        let outline = request("textDocument/documentSymbol", params);
        assert_eq!(outline["result"][0]["name"], format!("v{round}"));
    }
}
