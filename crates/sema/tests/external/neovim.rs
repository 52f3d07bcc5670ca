//! The shipped set-up in headless Neovim: the `nvim` on the path, or the one that `NVIM_BIN` names.

use std::path::Path;
use std::process::{Command, Output};
use std::{env, fs};

const PROGRAM: &str = "\
/* 😀 */ int total;
void main(void) {
    /* 😀 */ totl = 1;
}
";

/// Runs `neovim.lua` on the first of `files`, and returns what each then holds.
fn edit<const N: usize>(files: [(&str, &str); N]) -> (Output, [String; N]) {
    let (folder, package) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let paths = files.map(|(name, _)| folder.path().join(name));
    paths.iter().zip(files).for_each(|(path, (_, text))| fs::write(path, text).unwrap());
    let plugins = folder.path().join("nvim/plugin");
    fs::create_dir_all(&plugins).unwrap();
    fs::copy(package.join("../../editors/neovim/sema.lua"), plugins.join("sema.lua")).unwrap();

    let binaries = Path::new(env!("CARGO_BIN_EXE_sema")).parent().unwrap().to_owned();
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([binaries].into_iter().chain(env::split_paths(&path))).unwrap();
    let homes = ["CONFIG", "DATA", "STATE", "CACHE"];
    let output = Command::new(env::var_os("NVIM_BIN").unwrap_or("nvim".into()))
        .args(["--headless", "-n", "--cmd", "let g:sema_c = 1", "-S"])
        .args([&package.join("tests/external/neovim.lua"), &paths[0]])
        .current_dir(&folder)
        // Reached only if the script does not even load.
        .args(["-c", "cquit 2"])
        .env("PATH", path)
        .envs(homes.map(|home| (format!("XDG_{home}_HOME"), folder.path())))
        .output()
        .expect("Neovim is not installed");
    (output, paths.map(|path| fs::read_to_string(path).unwrap()))
}

#[test]
fn open_diagnose_edit_go_to_definition_and_rename() {
    for name in ["a.cm", "a.c-", "my lab é.cminus", "A.CM"] {
        let (output, [text]) = edit([(name, PROGRAM)]);
        assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(text, PROGRAM.replace("total", "sum").replace("totl", "sum"));
    }
}

#[test]
fn a_rename_reaches_a_header_that_is_not_saved() {
    let source = "#include \"a.h\"\nint area(void) { return 1; }\n";
    let (output, texts) = edit([("a.c", source), ("a.h", "int area(void);\n")]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(texts, [&source.replace("area", "size"), "int early = nope;\nint size(void);\n"]);
}

/// Neovim can exit with 0 after an error in Lua.
#[test]
fn a_failed_step_fails_the_run() {
    let (output, _) = edit([("a.txt", PROGRAM)]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("wrong file type"));
}
