//! The folders that the editor has open.

use std::path::{Path, PathBuf};

use sema_project::real_path;
use serde_json::Value;

use crate::convert::path_of;

#[derive(Clone, Default)]
pub(crate) struct Folders(Vec<Folder>);

#[derive(Clone)]
struct Folder {
    /// As the client spells it.
    path: PathBuf,
    real_path: PathBuf,
}

impl Folders {
    pub(crate) fn of_client(initialize: &Value) -> Folders {
        let mut folders =
            Folders(paths(&initialize["workspaceFolders"]).map(Folder::new).collect());
        if folders.0.is_empty() {
            let root = initialize["rootPath"].as_str().map(PathBuf::from);
            folders.0.extend(path(&initialize["rootUri"]).or(root).map(Folder::new));
        }
        folders
    }

    pub(crate) fn change(&mut self, event: &Value) {
        self.0.retain(|folder| paths(&event["removed"]).all(|removed| removed != folder.path));
        self.0.extend(paths(&event["added"]).map(Folder::new));
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|folder| folder.path.as_path())
    }

    /// The path by which the client knows a file of the workspace. Under any other it would open a
    /// second buffer.
    pub(crate) fn spelling_of(&self, real_path: &Path) -> Option<PathBuf> {
        self.0.iter().find_map(|it| Some(it.path.join(real_path.strip_prefix(&it.real_path).ok()?)))
    }
}

impl Folder {
    fn new(path: PathBuf) -> Folder {
        Folder { real_path: real_path(&path), path }
    }
}

fn paths(folders: &Value) -> impl Iterator<Item = PathBuf> {
    folders.as_array().into_iter().flatten().filter_map(|folder| path(&folder["uri"]))
}

fn path(uri: &Value) -> Option<PathBuf> {
    path_of(&uri.as_str()?.parse().ok()?)
}
