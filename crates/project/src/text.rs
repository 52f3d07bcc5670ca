//! Reading source files and headers.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use sema_ide::FileSystem;

/// Analysis takes about twenty times as much memory, and a device or a pipe may never end.
const MOST_MEBIBYTES: u64 = 128;

/// A byte order mark wins over `encoding`. Undecodable bytes become U+FFFD, which the lexer reports
/// wherever it matters.
pub fn read_text(source: impl Read, encoding: &'static Encoding) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.take((MOST_MEBIBYTES << 20) + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len())?;
    Ok(encoding.decode(&bytes).0.into_owned())
}

/// Too many are [`io::ErrorKind::FileTooLarge`].
pub fn check_size(bytes: usize) -> io::Result<()> {
    if bytes as u64 > MOST_MEBIBYTES << 20 {
        let why = format!("the file is larger than {MOST_MEBIBYTES} MiB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, why));
    }
    Ok(())
}

/// Where C files find their headers.
pub fn disk(encoding: &'static Encoding) -> impl FileSystem {
    Disk(encoding)
}

struct Disk(&'static Encoding);

impl FileSystem for Disk {
    fn read(&self, path: &Path) -> io::Result<String> {
        // Opening a pipe waits for a writer.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        read_text(File::open(path)?, self.0)
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        real_path(path)
    }
}

/// Absolute and without links, as far as the path exists.
pub fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = |known: &Path| {
        let mut real = known.canonicalize().ok()?;
        real.extend(absolute.strip_prefix(known).ok()?);
        Some(real)
    };
    absolute.ancestors().find_map(real).unwrap_or_else(|| absolute.clone())
}
