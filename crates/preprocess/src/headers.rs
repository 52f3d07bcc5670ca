//! Finding a header, and the headers that a compiler must supply itself.

use std::ffi::OsString;
use std::io::{self, ErrorKind::*};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{ErrorKind, Options};

/// Where headers come from.
pub trait FileSystem {
    fn read(&mut self, path: &Path) -> io::Result<Arc<str>>;

    /// For `#embed`.
    fn read_bytes(&mut self, path: &Path) -> io::Result<Arc<[u8]>>;

    /// The same for all paths of one file.
    fn real_path(&mut self, path: &Path) -> PathBuf;

    /// A run calls this now and then. If it unwinds, the unit must be dropped.
    fn stop_if_cancelled(&mut self) {}
}

#[derive(Debug, PartialEq, Eq)]
pub struct Header {
    /// As it was found, which is what `__FILE__` gives.
    pub path: PathBuf,
    /// By this, two inclusions are known to be of one file.
    pub real_path: PathBuf,
    pub text: Arc<str>,
    pub is_system: bool,
    /// How many search paths `#include_next` skips.
    pub(crate) searched: usize,
}

/// The folder of the headers that a compiler supplies.
pub const BUILT_IN: &str = "<sema>";
/// That of the headers which it supplies only where there is no C library.
pub const FREESTANDING: &str = "<sema>/freestanding";
/// That of the short headers which stand in for those of a C library that is not installed.
pub const LIBRARY: &str = "<sema>/library";
pub(crate) const COMMAND_LINE: &str = "<command line>";

macro_rules! embedded {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../include/", $name)))),*] };
}

const EMBEDDED: &[(&str, &str)] = embedded! {
    "float.h" "iso646.h" "limits.h" "stdalign.h" "stdarg.h" "stdatomic.h" "stdbool.h" "stdckdint.h"
    "stddef.h" "stdnoreturn.h" "tgmath.h" "freestanding/stdint.h"
    "library/assert.h" "library/ctype.h" "library/errno.h" "library/inttypes.h" "library/math.h"
    "library/setjmp.h" "library/signal.h" "library/stdio.h" "library/stdlib.h" "library/string.h"
    "library/time.h"
    "intrinsics/arm.h" "intrinsics/arm_acle.h" "intrinsics/arm_neon.h"
};

/// The names of the headers that are part of sema, each with the folder that it is in.
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    EMBEDDED.iter().map(|&(name, _)| name)
}

/// The text of a header that is part of sema.
pub(crate) fn built_in_header(path: &Path) -> Option<&'static str> {
    let name = path.strip_prefix(BUILT_IN).ok()?;
    EMBEDDED.iter().find(|(known, _)| name == Path::new(known)).map(|&(_, text)| text)
}

impl Header {
    /// Text whose place on the disk does not matter.
    pub(crate) fn unsearched(
        path: impl Into<PathBuf>,
        text: impl Into<Arc<str>>,
        is_system: bool,
    ) -> Header {
        let path = path.into();
        Header { real_path: path.clone(), path, text: text.into(), is_system, searched: 0 }
    }

    /// The main file or its includer.
    pub(crate) fn source(path: &Path, text: &Arc<str>, files: &mut dyn FileSystem) -> Header {
        Header {
            real_path: files.real_path(path),
            ..Header::unsearched(path, Arc::clone(text), false)
        }
    }

    /// Whether it is a file, and not text that sema supplies.
    pub fn is_file(&self) -> bool {
        let path = self.path.as_os_str();
        !path.as_encoded_bytes().starts_with(BUILT_IN.as_bytes()) && path != COMMAND_LINE
    }
}

/// The names in the `#include` lines of `text`, also of those that are inactive or in a comment.
/// None stands for a name that a macro gives.
pub fn written_includes(text: &str) -> impl Iterator<Item = Option<&str>> {
    text.split(['\n', '\r']).filter_map(|line| {
        let directive = line.trim_start().strip_prefix('#')?.trim_start();
        let keywords = ["include_next", "include", "import"];
        let rest = keywords.iter().find_map(|it| directive.strip_prefix(it))?.trim_start();
        let Some(quoted) = rest.strip_prefix(['"', '<']) else { return Some(None) };
        let (name, _) = quoted.split_once(['"', '>'])?;
        Some(Some(name))
    })
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Request {
    pub(crate) name: String,
    /// The folder of the including file, and whether that is a system header.
    pub(crate) beside: Option<(OsString, bool)>,
    pub(crate) skipped: usize,
    /// For `#embed`. The text of what is found has a character for each byte.
    pub(crate) is_resource: bool,
}

/// How a [`Request`] has ended.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Search {
    pub(crate) found: Result<Arc<Header>, ErrorKind>,
    /// The paths that the file system was asked for.
    pub(crate) asked: Arc<[PathBuf]>,
}

impl Search {
    pub(crate) fn new(request: &Request, options: &Options, files: &mut dyn FileSystem) -> Search {
        let mut asked = Vec::new();
        Search { found: find(request, options, files, &mut asked), asked: asked.into() }
    }
}

fn find(
    request: &Request,
    options: &Options,
    files: &mut dyn FileSystem,
    asked: &mut Vec<PathBuf>,
) -> Result<Arc<Header>, ErrorKind> {
    let user = options.quote_paths.iter().chain(&options.include_paths);
    let user = user.map(|folder| (folder.as_path(), false));
    let system = options.system_paths.iter().map(|folder| (folder.as_path(), true));
    let listed = user.chain(system).zip(1..).skip(request.skipped);
    let beside =
        request.beside.iter().map(|(folder, is_system)| ((Path::new(folder), *is_system), 0));

    let (mut tried, mut obstacle) = (Vec::new(), None);
    for ((folder, is_system), searched) in beside.chain(listed) {
        let path = folder.join(&request.name);
        let is_built_in = path.starts_with(BUILT_IN);
        asked.extend((!is_built_in).then(|| path.clone()));
        let text = match is_built_in {
            true => built_in_header(&path).map(Arc::from).ok_or(NotFound.into()),
            false if request.is_resource => files
                .read_bytes(&path)
                .map(|bytes| String::from_iter(bytes.iter().copied().map(char::from)).into()),
            false => files.read(&path),
        };
        match text {
            Ok(text) => {
                let real_path = if is_built_in { path.clone() } else { files.real_path(&path) };
                return Ok(Arc::new(Header { path, real_path, text, is_system, searched }));
            }
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {}
            Err(error) => {
                _ = obstacle
                    .get_or_insert(ErrorKind::UnreadableHeader { path, reason: error.to_string() })
            }
        }
        tried.push(folder.to_owned());
    }
    Err(obstacle
        .unwrap_or(ErrorKind::MissingHeader { name: request.name.clone(), searched: tried }))
}
