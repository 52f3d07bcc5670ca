//! What the protocol makes of each section of an answer, kept until an edit replaces the section.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use sema_ide::{Analysis, FileId, FileRange, Position, Result, Section};

/// The conversions of the latest answer, by the address of a section's items.
pub(crate) struct Conversions<T, U>(Mutex<FxHashMap<usize, Conversion<T, U>>>);

struct Conversion<T, U> {
    /// Keeps the address from being used again.
    items: Arc<[T]>,
    converted: Arc<U>,
}

impl<T, U> Default for Conversions<T, U> {
    fn default() -> Self {
        Conversions(Mutex::default())
    }
}

impl<T, U> Conversions<T, U> {
    /// Each section with its start. `convert` gets the items and the text of those that are new.
    pub(crate) fn update(
        &self,
        analysis: &Analysis,
        file: FileId,
        sections: Vec<Section<T>>,
        convert: impl Fn(&[T], &str) -> U,
    ) -> Result<Vec<(Position, Arc<U>)>> {
        let address = |section: &Section<T>| section.items.as_ptr().addr();
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut all = Vec::with_capacity(sections.len());
        for section in &sections {
            let converted = match known.get(&address(section)) {
                Some(conversion) => Arc::clone(&conversion.converted),
                None => {
                    let text = analysis.excerpt(FileRange { file, range: section.range })?;
                    let converted = Arc::new(convert(&section.items, &text));
                    let conversion = Conversion {
                        items: Arc::clone(&section.items),
                        converted: Arc::clone(&converted),
                    };
                    known.insert(address(section), conversion);
                    converted
                }
            };
            all.push((section.start, converted));
        }
        // Only a section that is gone has no other owner.
        known.retain(|_, conversion| Arc::strong_count(&conversion.items) > 1);
        Ok(all)
    }
}
