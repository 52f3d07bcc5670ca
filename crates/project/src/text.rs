//! Reading source files and headers.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;
use sema_ide::FileSystem;

/// Analysis takes about twenty times as much memory, and a device or a pipe may never end.
const MOST_MEBIBYTES: u64 = 128;

/// A byte order mark wins over `encoding`. Undecodable bytes become U+FFFD, which the lexer reports
/// wherever it matters.
pub fn read_text(source: impl Read, encoding: &'static Encoding) -> io::Result<String> {
    Ok(encoding.decode(&read_bytes(source, 0)?).0.into())
}

/// The same for a file that may be large, which this copies only once.
pub fn read_file(file: File, encoding: &'static Encoding) -> io::Result<Arc<str>> {
    Ok(encoding.decode(&bytes_of(&file)?).0.into())
}

fn bytes_of(file: &File) -> io::Result<Vec<u8>> {
    read_bytes(file, file.metadata()?.len())
}

fn read_bytes(source: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected.min(MOST_MEBIBYTES << 20) as usize);
    source.take((MOST_MEBIBYTES << 20) + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len())?;
    Ok(bytes)
}

/// Opening a pipe would wait for a writer.
pub(crate) fn open_regular(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    File::open(path)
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
        Ok(self.0.decode(&self.read_bytes(path)?).0.into())
    }

    fn read_bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        bytes_of(&open_regular(path)?)
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        real_path(path)
    }

    /// Most paths that a search for headers tries are absent, which one system call tells.
    fn real_path_in(&self, path: &Path, real_folder: &Path) -> PathBuf {
        match path.file_name().filter(|_| !path.exists()) {
            Some(name) => real_folder.join(name),
            None => real_path(path),
        }
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let name = |entry: fs::DirEntry| {
            let is_folder = entry
                .file_type()
                .is_ok_and(|it| it.is_dir() || it.is_symlink() && entry.path().is_dir());
            Some(entry.file_name().into_string().ok()? + if is_folder { "/" } else { "" })
        };
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(name).collect()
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
