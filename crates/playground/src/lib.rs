//! The engine of the playground: one document in an `AnalysisHost`, asked in JSON.
//!
//! `web/playground/protocol.js` has the types of the requests and their answers.

mod cost;
mod document;
mod editing;
mod run;
mod stepper;
mod views;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use self::document::{Document, Point, Span};
use self::stepper::{Command, Stepper};

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    document: Option<Document>,
    stepper: Option<Stepper>,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Request {
    Open {
        name: String,
        language: String,
        #[serde(default)]
        features: Vec<String>,
        text: String,
    },
    /// Each change counts in the text that those before it have left.
    Edit {
        changes: Vec<(Span, String)>,
        visible: Span,
    },
    Colours {
        visible: Span,
    },
    Features,
    Cost,
    Hover {
        at: Point,
    },
    Complete {
        at: Point,
    },
    Definition {
        at: Point,
    },
    Rename {
        at: Point,
        name: String,
    },
    Fixes {
        span: Span,
    },
    Format,
    Views {
        at: Point,
    },
    Start {
        strict: bool,
    },
    Machine {
        command: Command,
    },
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Engine {
        Engine::default()
    }

    /// The reply has an `answer`, or else a `refusal` for the user to read.
    pub fn ask(&mut self, request: &str) -> String {
        match serde_json::from_str(request)
            .map_err(Into::into)
            .and_then(|request| self.answer(request))
        {
            Ok(answer) => json!({ "answer": answer }),
            Err(error) => json!({ "refusal": format!("{error:#}") }),
        }
        .to_string()
    }

    fn answer(&mut self, request: Request) -> Result<Value> {
        let document = self.document.as_mut().context("no file is open");
        match request {
            Request::Open { name, language, features, text } => {
                Document::open(&mut self.document, &name, &language, &features, &text)
                    .map(|()| Value::Null)
            }
            Request::Edit { changes, visible } => editing::edit(document?, &changes, visible),
            Request::Colours { visible } => editing::colours(document?, visible),
            Request::Features => Ok(document?.features()),
            Request::Cost => cost::of_last_edit(document?),
            Request::Hover { at } => editing::hover(document?, at),
            Request::Complete { at } => editing::complete(document?, at),
            Request::Definition { at } => editing::definition(document?, at),
            Request::Rename { at, name } => editing::rename(document?, at, &name),
            Request::Fixes { span } => editing::fixes(document?, span),
            Request::Format => editing::format(document?),
            Request::Views { at } => views::around(document?, at),
            Request::Start { strict } => {
                Ok(self.stepper.insert(Stepper::new(document?, strict)?).listing())
            }
            Request::Machine { command } => {
                self.stepper.as_mut().context("no program is started")?.obey(command, document?)
            }
        }
    }
}
