//! The text of a chunk. Those of a file that has just been opened share one copy.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use sema_syntax::{TextRange, TextSize};

#[derive(Default)]
pub struct Excerpt {
    whole: Arc<str>,
    range: TextRange,
}

impl Excerpt {
    pub(crate) fn new(whole: &Arc<str>, range: TextRange) -> Excerpt {
        Excerpt { whole: Arc::clone(whole), range }
    }

    /// From now on it keeps no other text alive.
    pub(crate) fn detach(&mut self) {
        if self.len() < self.whole.len() {
            *self = Excerpt::from(&**self);
        }
    }
}

impl From<&str> for Excerpt {
    fn from(text: &str) -> Excerpt {
        Excerpt { whole: text.into(), range: TextRange::up_to(TextSize::of(text)) }
    }
}

impl Deref for Excerpt {
    type Target = str;

    fn deref(&self) -> &str {
        &self.whole[self.range]
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        str::fmt(self, f)
    }
}
