//! Every file below a folder, whatever its language and whatever ignores it.

use std::path::{Path, PathBuf};

const REPOSITORIES: [&str; 4] = [".git", ".hg", ".jj", ".svn"];

/// In name order, and through links. What cannot be listed is left out, since no build reads it.
pub fn every_file_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let walk = ignore::WalkBuilder::new(folder)
        .standard_filters(false)
        .follow_links(true)
        .filter_entry(|entry| REPOSITORIES.iter().all(|it| entry.file_name() != *it))
        .sort_by_file_name(Ord::cmp)
        .build();
    let files = walk.flatten().filter(|entry| entry.file_type().is_some_and(|it| it.is_file()));
    files.map(ignore::DirEntry::into_path)
}
