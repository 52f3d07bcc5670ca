//! A host that leaves long expansions for another thread.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use sema_ide::{AnalysisHost, Error, Expanded, FileId};

use super::{Disk, settings};
use crate::support::range;

pub(super) fn run_backlog(host: &mut AnalysisHost) -> Vec<Expanded> {
    let results = Mutex::new(Vec::new());
    if let Some(backlog) = host.backlog() {
        backlog.run(|expanded| results.lock().unwrap().push(expanded));
    }
    results.into_inner().unwrap()
}

fn catch_up(host: &mut AnalysisHost) {
    run_backlog(host).into_iter().for_each(|expanded| host.catch_up(expanded));
}

fn codes(host: &AnalysisHost, file: FileId) -> Result<Vec<&'static str>, Error> {
    Ok(host.analysis().diagnostics(file)?.iter().map(|it| it.code.name()).collect())
}

#[test]
fn an_edited_header_is_answered_before_its_includers() {
    let mut host = Disk::new(&[]).host().postponing(|_| false);
    let header = host.open("a.h", "extern int x;\n", settings(false)).unwrap();
    let includers = ["a.c", "b.c"].map(|path| {
        host.open(path, "#include \"a.h\"\nint f(void) { return x; }\n", settings(false)).unwrap()
    });
    catch_up(&mut host);
    assert_eq!(codes(&host, includers[0]), Ok(vec![]));

    host.edit(header, range(11, 12), "y").unwrap();
    assert_eq!(codes(&host, header), Ok(vec![]));
    assert_eq!(
        includers.map(|it| codes(&host, it)),
        [Err(Error::Cancelled), Err(Error::Cancelled)]
    );
    catch_up(&mut host);
    assert_eq!(includers.map(|it| codes(&host, it).unwrap()), [["undeclared-name"]; 2]);
}

#[test]
fn a_slow_edit_keeps_its_text_and_steady_typing_does_not_restart_its_expansion() {
    let is_first = AtomicBool::new(true);
    let mut host = Disk::new(&[]).host().postponing(move |_| is_first.swap(false, Relaxed));
    let file = host.open("a.c", "int a;\nint b = 1;\n", settings(false)).unwrap();
    catch_up(&mut host);

    host.edit(file, range(15, 16), "c").unwrap();
    assert!(host.is_outdated(file));
    assert_eq!(host.analysis().text(file).unwrap(), "int a;\nint b = c;\n");
    let overtaken = run_backlog(&mut host);
    assert_eq!(overtaken.len(), 1);
    host.edit(file, range(15, 16), "2").unwrap();
    assert_eq!(codes(&host, file), Err(Error::Cancelled));
    assert!(host.backlog().is_none());
    overtaken.into_iter().for_each(|expanded| host.catch_up(expanded));
    assert_eq!(host.analysis().text(file).unwrap(), "int a;\nint b = 2;\n");
    assert_eq!(codes(&host, file), Ok(vec![]));
}

#[test]
fn a_header_that_changes_during_an_expansion_is_read_again() {
    let disk = Disk::new(&[("a.h", "extern int x;\n")]);
    let mut host = disk.host().postponing(|_| false);
    let text = "#include \"a.h\"\nint f(void) { return x; }\n";
    let file = host.open("a.c", text, settings(false)).unwrap();
    let overtaken = run_backlog(&mut host);
    disk.write("a.h", "\n");
    host.reload_headers();
    overtaken.into_iter().for_each(|expanded| host.catch_up(expanded));
    catch_up(&mut host);
    assert_eq!(codes(&host, file), Ok(vec!["undeclared-name"]));
}
