//! Replacing the text of a file, so that it is never half written and nothing else about it changes.

use std::fs;
use std::io::Write;
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use tempfile::NamedTempFile;

const CHANGED: &str = "it has changed meanwhile";

/// `old` is the text that was read with `encoding`.
pub fn rewrite(path: &Path, old: &str, new: &str, encoding: &'static Encoding) -> Result<()> {
    Replacement::prepare(path, old, new, encoding)?.commit()
}

/// The new contents, on the disk beside the file that they are to replace.
struct Replacement {
    path: PathBuf,
    old_bytes: Vec<u8>,
    file: NamedTempFile,
}

impl Replacement {
    fn prepare(path: &Path, old: &str, new: &str, encoding: &'static Encoding) -> Result<Self> {
        // A link stays one.
        let path = path.canonicalize()?;
        let (metadata, old_bytes) = (fs::metadata(&path)?, fs::read(&path)?);
        ensure!(!metadata.permissions().readonly(), "it is read-only");
        let (text, encoding, _) = encoding.decode(&old_bytes);
        ensure!(text == old, CHANGED);
        let mark_length = Encoding::for_bom(&old_bytes).map_or(0, |(_, length)| length);
        let (mark, rest) = old_bytes.split_at(mark_length);
        ensure!(
            encode(old, encoding) == rest,
            "some of its bytes are not {} and would be lost; name its encoding, as in `--encoding latin1`",
            encoding.name()
        );

        let mut file = NamedTempFile::new_in(path.parent().context("it is in no folder")?)?;
        file.write_all(&[mark, &encode(new, encoding)].concat())?;
        #[cfg(unix)]
        set_owner(file.as_file(), metadata.uid(), metadata.gid())?;
        file.as_file().set_permissions(metadata.permissions())?;
        file.as_file().sync_all()?;
        Ok(Replacement { path, old_bytes, file })
    }

    fn commit(self) -> Result<()> {
        // Waiting for the disk takes long enough for an editor to save.
        ensure!(fs::read(&self.path)? == self.old_bytes, CHANGED);
        self.file.persist(self.path)?;
        Ok(())
    }
}

/// Only the superuser may give a file away. Anyone else would take the old one from its owner.
#[cfg(unix)]
fn set_owner(file: &fs::File, user: u32, group: u32) -> Result<()> {
    let own = file.metadata()?;
    if own.uid() != user {
        fchown(file, Some(user), None).context("it belongs to another user")?;
    }
    if own.gid() != group {
        fchown(file, None, Some(group)).context("it belongs to a group that you are not in")?;
    }
    Ok(())
}

/// encoding_rs reads UTF-16, and does not write it.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::UTF_8;

    use super::*;

    #[test]
    fn a_save_that_lands_during_the_write_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.cm");
        fs::write(&path, "old").unwrap();
        let replacement = Replacement::prepare(&path, "old", "new", UTF_8).unwrap();
        fs::write(&path, "own").unwrap();
        assert_eq!(replacement.commit().unwrap_err().to_string(), CHANGED);
        assert_eq!(fs::read_to_string(&path).unwrap(), "own");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn another_owner_is_kept_or_the_file_is_refused() {
        let file = tempfile::tempfile().unwrap();
        let own = file.metadata().unwrap();
        match set_owner(&file, own.uid() + 1, own.gid()) {
            Ok(()) => assert_eq!(file.metadata().unwrap().uid(), own.uid() + 1),
            Err(error) => assert_eq!(error.to_string(), "it belongs to another user"),
        }
    }
}
