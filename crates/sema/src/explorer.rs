//! The page of `sema explore`: the files of `page/`, and one file's analysis as JSON among them.
//!
//! Users' text enters the page only in that JSON.

mod data;
mod files;
mod focus;
mod paths;
mod trees;

use std::path::PathBuf;

use anyhow::Result;
use sema_ide::Language;

use crate::input::Input;

/// What a page is about.
pub(crate) struct Subject<'a> {
    pub(crate) input: &'a Input,
    pub(crate) language: Language,
    pub(crate) function: Option<&'a str>,
    pub(crate) headers: bool,
    /// Those that the settings name or lie in, which the page must not spell out.
    pub(crate) private_folders: Vec<PathBuf>,
}

macro_rules! joined {
    ($($path:literal)*) => { concat!($(include_str!(concat!("../page/", $path))),*) };
}

const MARKUP: &str = joined!("page.html");
const STYLE: &str =
    joined!("style/theme.css" "style/layout.css" "style/source.css" "style/views.css");
/// They share one scope, and only the last starts anything.
const SCRIPT: &str = joined!(
    "script/dom.js" "script/data.js" "script/sheet.js" "script/tree.js" "script/list.js"
    "script/source-view.js" "script/tree-view.js" "script/diagram-layout.js" "script/diagram.js"
    "script/details.js" "script/table.js" "script/tokens.js" "script/scopes.js" "script/macros.js"
    "script/pcode.js" "script/drawers.js" "script/controls.js" "script/main.js"
);

pub(crate) fn page(subject: &Subject<'_>) -> Result<String> {
    // Without a `<`, nothing can end the element that holds the data.
    let json = serde_json::to_string(&data::gather(subject)?)?.replace('<', "\\u003c");
    // The data goes in last, so that it is never searched for a placeholder.
    Ok(MARKUP
        .replacen("/* STYLE */", STYLE, 1)
        .replacen("/* SCRIPT */", SCRIPT, 1)
        .replacen("\"DATA\"", &json, 1))
}
