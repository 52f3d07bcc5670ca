//! The JSON of a section, with holes for the numbers that change when the section moves.
//!
//! The outline of a large file is megabytes of JSON, and is asked for after every key. Filling in
//! holes is many times quicker than serializing it again.

use std::sync::Arc;

use sema_ide::Position;
use serde::Serialize;

/// Elements of an array, each followed by a comma.
#[derive(Default)]
pub(crate) struct Template {
    text: String,
    holes: Vec<Hole>,
}

struct Hole {
    /// In the text.
    offset: usize,
    /// Counted from the start of the section.
    number: u32,
    is_line: bool,
}

impl Template {
    pub(crate) fn raw(&mut self, json: &str) -> &mut Template {
        self.text += json;
        self
    }

    pub(crate) fn value(&mut self, value: &impl Serialize) -> &mut Template {
        self.raw(&serde_json::json!(value).to_string())
    }

    pub(crate) fn line(&mut self, line: u32) -> &mut Template {
        self.holes.push(Hole { offset: self.text.len(), number: line, is_line: true });
        self
    }

    pub(crate) fn range(&mut self, [start, end]: [Position; 2]) -> &mut Template {
        self.raw(r#"{"start":"#).position(start).raw(r#","end":"#).position(end).raw("}")
    }

    fn position(&mut self, Position { line, column }: Position) -> &mut Template {
        self.raw(r#"{"line":"#).line(line).raw(r#","character":"#);
        match line {
            0 => self.holes.push(Hole { offset: self.text.len(), number: column, is_line: false }),
            _ => push_number(&mut self.text, column),
        }
        self.raw("}")
    }

    pub(crate) fn finish(mut self) -> Template {
        self.text.shrink_to_fit();
        self.holes.shrink_to_fit();
        self
    }

    /// One array of the elements of all `sections`, each placed at its start.
    pub(crate) fn fill(sections: &[(Position, Arc<Template>)]) -> String {
        const USUAL_DIGITS: usize = 6;
        let size = |template: &Template| template.text.len() + USUAL_DIGITS * template.holes.len();
        let size: usize = sections.iter().map(|(_, template)| size(template)).sum();
        let mut json = String::with_capacity(size + "[]".len());
        json.push('[');
        for (start, template) in sections {
            let mut copied = 0;
            for &Hole { offset, number, is_line } in &template.holes {
                json += &template.text[copied..offset];
                push_number(&mut json, number + if is_line { start.line } else { start.column });
                copied = offset;
            }
            json += &template.text[copied..];
        }
        close_array(&mut json);
        json
    }
}

pub(crate) fn push_number(json: &mut String, number: u32) {
    json.push_str(itoa::Buffer::new().format(number));
}

/// After elements that are each followed by a comma.
pub(crate) fn close_array(json: &mut String) {
    if json.ends_with(',') {
        json.pop();
    }
    json.push(']');
}
