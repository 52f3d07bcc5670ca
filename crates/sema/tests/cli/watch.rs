//! `sema check --watch`

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::folder::{Folder, INVALID, VALID};

const CLEAN: &str = "checked 1 file: no errors, no warnings";
const FAULTY: &str = "checked 1 file: 1 error, no warnings";
const EMPTY: &str = "checked no files: no errors, no warnings";

struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    /// Runs in the subfolder `current`.
    fn start(folder: &Folder, current: &str, path: &str) -> Watch {
        let mut command = folder.command(&format!("check --watch --format summary {path}"));
        let mut child =
            command.current_dir(folder.path(current)).stderr(Stdio::null()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        Watch { child, lines }
    }

    /// A slow save can be seen half done, so a round may come before the one that is awaited.
    #[track_caller]
    fn reaches(&self, wanted: &str) {
        let mut lines =
            std::iter::from_fn(|| self.lines.recv_timeout(Duration::from_secs(60)).ok());
        assert!(lines.any(|line| line == wanted), "never came: {wanted}");
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn files_headers_and_settings_are_followed() {
    let folder = Folder::with(&[
        ("src/a.cm", VALID),
        ("src/b.c", "#include \"../lib/n.h\"\nint a[N];\n"),
        ("lib/n.h", "#define N 1\n"),
    ]);
    let watch = Watch::start(&folder, "", "src");
    watch.reaches("checked 2 files: no errors, no warnings");
    for (name, text, wanted) in [
        ("src/a.cm", INVALID, "2 files: 1 error, no warnings"),
        ("lib/n.h", "#define M 1\n", "2 files: 2 errors, no warnings"),
        ("src/new/c.pl0", "var x; .", "3 files: 2 errors, 1 warning"),
        ("src/sema.toml", "warnings.unused-variable = 'deny'", "3 files: 3 errors, no warnings"),
        ("src/.gitignore", "a.cm", "2 files: 2 errors, no warnings"),
    ] {
        folder.write(name, text);
        watch.reaches(&format!("checked {wanted}"));
    }
}

#[test]
fn settings_that_appear_further_up_are_followed() {
    let folder = Folder::with(&[("course/lab/src/m.c", "int a = N;\n")]);
    let commands = |flag| {
        format!(r#"[{{"directory": "..", "file": "src/m.c", "arguments": ["cc", "{flag}"]}}]"#)
    };
    let watch = Watch::start(&folder, "course/lab", "src");
    watch.reaches(FAULTY);
    folder.write("sema.toml", "define = ['N=1']");
    watch.reaches(CLEAN);
    for (flag, wanted) in [("-DM", FAULTY), ("-DN", CLEAN), ("-DM", FAULTY)] {
        folder.write("course/lab/build/compile_commands.json", commands(flag));
        watch.reaches(wanted);
    }
}

/// Switching branches removes folders and makes them anew.
#[test]
fn a_folder_that_is_made_anew_is_followed() {
    let program = "#include \"../lib/n.h\"\nint a[N];\n";
    for (current, path) in [("", "top/src"), ("top/src", ".")] {
        let files = [("top/src/m.c", program), ("top/lib/n.h", "#define N 1\n")];
        let folder = Folder::with(&files);
        let watch = Watch::start(&folder, current, path);
        watch.reaches(CLEAN);
        for (removed, meanwhile) in [("top/lib", FAULTY), ("top/src", EMPTY), ("top", EMPTY)] {
            fs::remove_dir_all(folder.path(removed)).unwrap();
            watch.reaches(meanwhile);
            files.iter().for_each(|(name, text)| folder.write(name, text));
            watch.reaches(CLEAN);
        }
        fs::rename(folder.path("top"), folder.path("old")).unwrap();
        folder.write("top/src/a.cm", INVALID);
        watch.reaches("checked 1 file: 1 error, no warnings");
        folder.write("top/src/b.cm", INVALID);
        watch.reaches("checked 2 files: 2 errors, no warnings");
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_to_their_targets() {
    use std::os::unix::fs::symlink;
    let folder = Folder::with(&[("src/notes", ""), ("one/a.cm", VALID), ("two/a.cm", VALID)]);
    symlink("../current/a.cm", folder.path("src/a.cm")).unwrap();
    symlink("one", folder.path("current")).unwrap();
    let watch = Watch::start(&folder, "", "src");
    watch.reaches(CLEAN);
    folder.write("one/a.cm", INVALID);
    watch.reaches(FAULTY);
    symlink("two", folder.path("next")).unwrap();
    fs::rename(folder.path("next"), folder.path("current")).unwrap();
    watch.reaches(CLEAN);
    folder.write("two/a.cm", INVALID);
    watch.reaches(FAULTY);
}

#[cfg(target_os = "linux")]
#[test]
fn hidden_and_ignored_folders_are_not_watched() {
    use std::os::unix::fs::MetadataExt;
    let folder = Folder::with(&[
        (".git/objects/a", ""),
        (".gitignore", "out/\n"),
        ("out/b.cm", VALID),
        ("src/a.cm", VALID),
    ]);
    let watch = Watch::start(&folder, "", ".");
    watch.reaches(CLEAN);
    // By the second report the watches are set.
    folder.write("src/a.cm", INVALID);
    watch.reaches(FAULTY);
    let descriptors = fs::read_dir(format!("/proc/{}/fdinfo", watch.child.id())).unwrap();
    let watches: String =
        descriptors.flatten().flat_map(|it| fs::read_to_string(it.path())).collect();
    let is_watched = |name| {
        watches.contains(&format!(" ino:{:x} ", folder.path(name).metadata().unwrap().ino()))
    };
    assert_eq!(["src", ".git", ".git/objects", "out"].map(is_watched), [true, false, false, false]);
}
