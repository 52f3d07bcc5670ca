//! The page of `sema explore` in headless Chromium. The steps are in `web/test`, and need
//! `npm ci` to have run in `web`.

use std::path::Path;
use std::process::Command;

#[test]
fn the_page_works_in_chromium() {
    let output = Command::new("node")
        .args(["--test", "test/explorer.test.mjs"])
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web"))
        .env("SEMA", env!("CARGO_BIN_EXE_sema"))
        .output()
        .expect("Node.js is not installed");
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{stdout}{stderr}");
}
