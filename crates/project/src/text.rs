//! Reading source files and headers.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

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
    move |path: &Path| {
        // Opening a pipe waits for a writer.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        read_text(File::open(path)?, encoding)
    }
}
