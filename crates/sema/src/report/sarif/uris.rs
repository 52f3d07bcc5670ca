//! The URIs of one SARIF log, which are all relative or all absolute.

use std::path::{Component, Path, PathBuf};

use serde_json::{Value, json};
use url::Url;

/// 3.4.4: the name of the folder that relative URIs count from.
const BASE_ID: &str = "%SRCROOT%";

pub(in crate::report) struct Uris {
    /// The current folder. None if the URIs are absolute.
    base: Option<PathBuf>,
}

impl Uris {
    /// A relative path stays so, since code scanning counts from the root of the repository. The
    /// settings make the paths of headers absolute, so these follow what was `given`.
    pub(in crate::report) fn new(given: &[PathBuf]) -> Uris {
        let is_relative = given.iter().any(|path| path.is_relative());
        Uris { base: std::env::current_dir().ok().filter(|_| is_relative) }
    }

    /// 3.14.14
    pub(super) fn bases(&self) -> Option<Value> {
        let uri = Url::from_directory_path(self.base.as_ref()?).ok()?;
        Some(json!({ BASE_ID: { "uri": uri.as_str() } }))
    }

    /// 3.4: an `artifactLocation`.
    pub(super) fn artifact(&self, path: &Path) -> Value {
        let relative = self.base.as_ref().and_then(|base| match path.is_relative() {
            true => Some(path.to_owned()),
            // On Windows no relative path leads to another drive.
            false => pathdiff::diff_paths(path, base).filter(|it| it.is_relative()),
        });
        if let Some(relative) = relative {
            return json!({ "uri": escaped(&relative), "uriBaseId": BASE_ID });
        }
        let absolute = std::path::absolute(path).ok().and_then(|it| Url::from_file_path(it).ok());
        json!({ "uri": absolute.map_or_else(|| escaped(path), String::from) })
    }
}

fn escaped(path: &Path) -> String {
    let escape = |part: Component<'_>| {
        let escaped = url::form_urlencoded::byte_serialize(part.as_os_str().as_encoded_bytes());
        escaped.collect::<String>().replace('+', "%20")
    };
    Vec::from_iter(path.components().filter(|&it| it != Component::CurDir).map(escape)).join("/")
}
