//! The connection to the editor. Any thread writes to it directly, which saves a hand-over.

use std::io::{self, BufRead, ErrorKind, Write};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crossbeam_channel::Sender;
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, ResponseError};
use serde_json::{Value, json};

use crate::server::Event;
use crate::transport;

/// A result is JSON text: as a `Value`, the outline of a large file takes many times the memory.
pub(crate) type Reply = Result<String, ResponseError>;

#[derive(Clone)]
pub(crate) struct Client(Arc<Mutex<dyn Write + Send>>);

impl Client {
    /// Reads `input` into `events` without ever waiting, so that the main loop sees what is queued.
    pub(crate) fn connect(
        mut input: impl BufRead + Send + 'static,
        output: impl Write + Send + 'static,
        events: Sender<Event>,
    ) -> Client {
        let client = Client(Arc::new(Mutex::new(output)));
        let replies = client.clone();
        std::thread::spawn(move || {
            loop {
                match transport::read(&mut input) {
                    Ok(Some(message)) => _ = events.send(Event::Message(message)),
                    Err(error) if error.kind() == ErrorKind::InvalidData => replies.reject(&error),
                    Ok(None) | Err(_) => return events.send(Event::Disconnected),
                }
            }
        });
        client
    }

    pub(crate) fn respond(&self, id: RequestId, reply: Reply) {
        self.reply_to(json!(id), reply);
    }

    pub(crate) fn notify<N: lsp_types::Notification>(&self, params: N::Params) {
        self.send(Notification::new(N::METHOD.to_string(), params).into());
    }

    /// For requests whose answer does not matter.
    pub(crate) fn request<R: lsp_types::Request>(&self, params: R::Params) {
        static NEXT_ID: AtomicI32 = AtomicI32::new(1);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        self.send(Request::new(id.into(), R::METHOD.to_string(), params).into());
    }

    fn send(&self, message: Message) {
        let mut frame = Vec::new();
        if message.write(&mut frame).is_ok() {
            self.write(&[&frame]);
        }
    }

    /// Answers a message that is not JSON-RPC, and so has no id to answer to.
    fn reject(&self, cause: &io::Error) {
        tracing::error!("received a malformed message: {cause}");
        let error = failure(ErrorCode::ParseError, format!("malformed message: {cause}"));
        self.reply_to(Value::Null, Err(error));
    }

    fn reply_to(&self, id: Value, reply: Reply) {
        let (key, value) = match reply {
            Ok(result) => ("result", result),
            Err(error) => ("error", json!(error).to_string()),
        };
        // A result can be megabytes, so it is not copied into a frame.
        let opening = format!(r#"{{"jsonrpc":"2.0","id":{id},"{key}":"#);
        let length = opening.len() + value.len() + "}".len();
        let head = format!("Content-Length: {length}\r\n\r\n{opening}");
        self.write(&[head.as_bytes(), value.as_bytes(), b"}"]);
    }

    fn write(&self, parts: &[&[u8]]) {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let written = parts.iter().try_for_each(|part| output.write_all(part));
        if let Err(error) = written.and_then(|()| output.flush()) {
            tracing::error!("cannot write to the client: {error}");
        }
    }
}

pub(crate) fn failure(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}
