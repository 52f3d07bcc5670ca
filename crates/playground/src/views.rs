//! The data of the explorer's views.

use anyhow::{Context, Result};
use sema_explorer::Subject;
use serde_json::Value;

use crate::document::{Document, Point};

/// The page would stall on the trees of a longer file, so it gets those of one function.
const MOST_BYTES: usize = 30_000;

pub(crate) fn around(document: &Document, cursor: Point) -> Result<Value> {
    let (analysis, file, cursor) = (&document.analysis(), document.file, document.offset(cursor)?);
    let mut function = None;
    if analysis.text(file)?.len() > MOST_BYTES {
        let mut functions = analysis
            .outline(file)?
            .into_iter()
            .filter(|item| item.parent.is_none() && item.target.kind.is_callable());
        let around = functions.find(|item| item.target.extent.range.contains_inclusive(cursor));
        function = Some(
            around
                .context("In a long file, the views show the function that the cursor is in.")?
                .target
                .name,
        );
    }
    let subject = Subject {
        analysis,
        file,
        language: document.language,
        function: function.as_deref(),
        headers: false,
    };
    Ok(serde_json::to_value(sema_explorer::gather(&subject)?)?)
}
