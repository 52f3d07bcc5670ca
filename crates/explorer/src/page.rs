//! The page of `sema explore`: the files of `web/`, and the data as JSON among them.
//!
//! Users' text enters the page only in that JSON.

use std::path::PathBuf;

use anyhow::Result;

use crate::Subject;

macro_rules! joined {
    ($($path:literal)*) => { concat!($(include_str!(concat!("../../../web/", $path))),*) };
}

const MARKUP: &str = joined!("explorer/page.html");
const VIEWS: &str = joined!("views/views.html");
const STYLE: &str = joined!("style/theme.css" "style/layout.css" "style/source.css" "style/views.css" "style/graph.css");
/// Each comes after those that it imports.
const MODULES: &str = joined!(
    "views/dom.js" "views/data.js" "views/sheet.js" "views/tree.js" "views/list.js" "views/finder.js"
    "views/source-view.js" "views/tree-view.js" "views/diagram-layout.js" "views/diagram.js"
    "views/details.js" "views/table.js" "views/tokens.js" "views/scopes.js" "views/macros.js"
    "views/pcode.js" "views/graph.js" "views/problems.js" "views/controls.js" "views/views.js"
    "explorer/headers.js" "explorer/main.js"
);

/// The page does not spell out `private_folders`.
pub fn page(subject: &Subject<'_>, private_folders: &[PathBuf]) -> Result<String> {
    let mut data = crate::gather(subject)?;
    data.make_paths_relative(subject, private_folders)?;
    // Without a `<`, nothing can end the element that holds the data.
    let json = serde_json::to_string(&data)?.replace('<', "\\u003c");
    // The data goes in last, so that it is never searched for a placeholder.
    Ok(MARKUP
        .replacen("<!-- VIEWS -->", VIEWS, 1)
        .replacen("/* STYLE */", STYLE, 1)
        .replacen("/* SCRIPT */", &script(), 1)
        .replacen("\"DATA\"", &json, 1))
}

/// The modules as one, so that building sema needs no bundler.
fn script() -> String {
    let mut parts = MODULES.split("\nimport ");
    let first = parts.next().unwrap_or_default();
    parts.fold(first.to_owned(), |script, part| {
        script + part.split_once(';').map_or("", |(_, rest)| rest)
    })
}
