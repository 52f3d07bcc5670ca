//! The part of a program that a page is about. Nothing outside it enters the page.

use sema_ide::{FileId, FileRange, TextRange};

pub(crate) enum Focus {
    /// The file and its headers.
    Everything,
    /// The definitions of one function, of which a faulty program can have several.
    Function(Vec<FileRange>),
}

impl Focus {
    pub(crate) fn contains(&self, location: FileRange) -> bool {
        self.any(location.file, |part| part.contains_range(location.range))
    }

    /// Also true of what lies around it.
    pub(crate) fn meets(&self, location: FileRange) -> bool {
        self.contains(location)
            || self.any(location.file, |part| {
                part.intersect(location.range).is_some_and(|it| !it.is_empty())
            })
    }

    pub(crate) fn touches(&self, file: FileId) -> bool {
        self.any(file, |_| true)
    }

    /// Its parts in `file`, whose text is `whole`.
    pub(crate) fn parts_in(&self, file: FileId, whole: TextRange) -> Vec<TextRange> {
        match self {
            Focus::Everything => vec![whole],
            Focus::Function(parts) => {
                parts.iter().filter(|part| part.file == file).map(|part| part.range).collect()
            }
        }
    }

    fn any(&self, file: FileId, test: impl Fn(TextRange) -> bool) -> bool {
        match self {
            Focus::Everything => true,
            Focus::Function(parts) => parts.iter().any(|it| it.file == file && test(it.range)),
        }
    }
}
