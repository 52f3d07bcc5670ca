//! Expansion away from the database, so that it holds up no write.

use salsa::Setter;
use sema_preprocess::{FileSystem, Options, Unit};
use sema_syntax::{TextRange, TextSize};

use crate::expansion::with_texts;
use crate::extent::Extent;
use crate::text_copy::{Replacement, TextCopy, starts_of};
use crate::{Database, Db, Effect, File};

/// All that it takes to expand a file.
pub struct DetachedFile {
    text: String,
    /// What comes before each chunk.
    starts: Vec<Extent>,
    options: Options,
}

/// For [`Database::install_expansion`].
pub struct Expansion {
    pub(crate) unit: Unit,
    /// A range that ends past the last chunk takes all, whatever edits have made of them.
    pub(crate) replacements: Vec<Replacement>,
}

impl DetachedFile {
    /// None unless the file is C.
    pub fn of(db: &dyn Db, file: File) -> Option<DetachedFile> {
        let options = Options::clone(file.language(db).preprocessing.as_ref()?);
        Some(DetachedFile {
            text: file.whole_text(db),
            starts: starts_of(file.layout(db)),
            options,
        })
    }

    /// With the `unit` that made its chunks, only what a changed header affects is expanded.
    pub fn expand(self, unit: Option<Unit>, files: &mut dyn FileSystem) -> Expansion {
        let DetachedFile { text, mut starts, options } = self;
        let Some(mut unit) = unit else {
            let text = text.into();
            let (unit, pieces) = Unit::new(&text, &options, files);
            let replacements = vec![(0..usize::MAX, with_texts(&text, pieces))];
            return Expansion { unit, replacements };
        };
        let excerpt = &|range: TextRange| text[range].into();
        let mut copy = TextCopy::new(&text, TextSize::of(&text), &mut starts, files, excerpt);
        unit.reread_headers(&options, &mut copy);
        Expansion { unit, replacements: copy.replacements }
    }
}

impl Database {
    /// Leaves the file [outdated](File::is_outdated).
    pub fn take_unit(&mut self, file: File) -> Option<Unit> {
        file.set_unit(self).to(None)
    }

    pub fn install_expansion(
        &mut self,
        file: File,
        Expansion { unit, replacements }: Expansion,
    ) -> Effect {
        file.set_unit(self).to(Some(unit));
        let install = |(positions, pieces): Replacement| {
            let end = positions.end.min(file.layout(self).len());
            self.install(file, positions.start..end, pieces).chunks
        };
        Effect { chunks: replacements.into_iter().flat_map(install).collect() }
    }
}
