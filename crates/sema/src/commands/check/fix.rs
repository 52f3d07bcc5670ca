//! `sema check --fix`

use anyhow::Result;
use sema_ide::FileId;

use super::Options;
use crate::input::SourceFile;

/// Mends the text in the host and on the disk, and returns how many fixes that took.
pub(super) fn apply(source: &mut SourceFile, file: FileId, options: &Options) -> Result<usize> {
    let applied = source.host.apply_safe_fixes(file)?;
    if applied > 0 {
        options.source.rewrite(&source.name, &source.text, &source.host.analysis().text(file)?)?;
    }
    Ok(applied)
}
