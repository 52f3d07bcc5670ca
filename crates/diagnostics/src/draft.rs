//! A diagnostic that is worded but not yet placed, and so stays true while other text moves.

use std::borrow::Cow;

use sema_db::{Chunk, Db};
use sema_hir::ItemId;
use sema_preprocess::{MacroId, Span};
use sema_syntax::c::Mode;

use crate::{Code, Level, Levels, Severity, TextRange};

type Words = Cow<'static, str>;

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub code: Code,
    pub severity: Severity,
    pub place: Place,
    pub message: String,
    /// The message goes on with the line of the first related place.
    pub cites_line: bool,
    pub label: Option<Words>,
    pub related: Vec<(Place, String)>,
    pub help: Option<Words>,
    /// Text that mends the mistake if it takes the place.
    pub replacement: Option<String>,
    /// Other ways to mend it, the likeliest first.
    pub remedies: Vec<Remedy>,
    /// A header that was not found could explain it.
    pub needs_all_headers: bool,
    /// An error anywhere in the file could explain it.
    pub needs_valid_file: bool,
    /// Set if only pedantry finds it: the narrowest `-W` flag that turns it off.
    pub extension: Option<&'static str>,
    /// Among the errors of the C-- course.
    pub course_number: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Remedy {
    pub title: String,
    /// In the text of the draft's own chunk.
    pub edits: Vec<(TextRange, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// In the code of the draft's own chunk.
    Here(TextRange),
    /// In its text or its headers.
    Written {
        span: Span,
        expansion: u32,
    },
    Macro(MacroId),
    /// In the code of another chunk.
    In(Chunk, TextRange),
    /// The name of an item.
    Item(ItemId),
    Parameter(ItemId, usize),
}

impl From<TextRange> for Place {
    fn from(range: TextRange) -> Place {
        Place::Here(range)
    }
}

impl Draft {
    pub fn new(code: Code, place: impl Into<Place>, message: impl Into<String>) -> Draft {
        Draft {
            code,
            severity: code.default_severity(),
            place: place.into(),
            message: message.into(),
            cites_line: false,
            label: None,
            related: Vec::new(),
            help: None,
            replacement: None,
            remedies: Vec::new(),
            needs_all_headers: false,
            needs_valid_file: false,
            extension: None,
            course_number: None,
        }
    }

    pub fn label(self, label: impl Into<Words>) -> Draft {
        Draft { label: Some(label.into()), ..self }
    }

    pub fn help(self, help: impl Into<Words>) -> Draft {
        Draft { help: Some(help.into()), ..self }
    }

    pub fn replacement(self, text: impl Into<String>) -> Draft {
        Draft { replacement: Some(text.into()), ..self }
    }

    pub fn related(mut self, place: impl Into<Place>, message: impl Into<String>) -> Draft {
        self.related.reserve_exact(1);
        self.related.push((place.into(), message.into()));
        self
    }

    pub fn on_line_of(self, place: impl Into<Place>, message: impl Into<String>) -> Draft {
        Draft { cites_line: true, ..self.related(place, message) }
    }

    pub fn warning(self) -> Draft {
        Draft { severity: Severity::Warning, ..self }
    }

    pub fn error_if(self, is_error: bool) -> Draft {
        Draft { severity: if is_error { Severity::Error } else { self.severity }, ..self }
    }

    /// For what compilers accept, and the standard in force lacks.
    pub(crate) fn extension(self, flag: &'static str, mode: Mode) -> Draft {
        Draft { extension: Some(flag), ..self.warning().error_if(mode.is_strict()) }
    }

    /// No query may ask this.
    pub fn stands_in(&self, db: &dyn Db, chunk: Chunk) -> bool {
        !self.needs_all_headers || !chunk.lacks_header(db)
    }

    /// None if the settings allow it.
    pub fn severity_by(&self, levels: &Levels) -> Option<Severity> {
        // What a strict dialect has made an error stays one.
        let is_adjustable = self.severity == Severity::Warning
            || self.code.is_adjustable() && self.code.default_severity() == Severity::Error;
        match levels.get(&self.code).filter(|_| is_adjustable) {
            Some(Level::Allow) => None,
            Some(Level::Warn) => Some(Severity::Warning),
            Some(_) => Some(Severity::Error),
            None => Some(self.severity),
        }
    }

    pub fn at_level(self, levels: &Levels) -> Option<Draft> {
        Some(Draft { severity: self.severity_by(levels)?, ..self })
    }
}
