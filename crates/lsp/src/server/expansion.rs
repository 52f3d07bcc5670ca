//! Long expansions of C run beside the main loop, and the requests that need them wait.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use sema_ide::{Expanded, FileId};

use super::{Event, Server};

impl Server {
    /// Comes after the answers about an edited header are under way.
    pub(super) fn expand(&mut self) {
        if let Some(backlog) = self.documents.host.backlog() {
            let (events, files) = (self.events.clone(), backlog.files());
            // Not one of the workers, which must stay free for requests.
            thread::spawn(move || {
                let run = || backlog.run(|expanded| _ = events.send(Event::Expanded(expanded)));
                if catch_unwind(AssertUnwindSafe(run)).is_err() {
                    _ = events.send(Event::Crashed(files));
                }
            });
        }
        let Server { documents, early, .. } = self;
        if !early.is_empty() && !documents.open.keys().any(|&it| documents.host.is_outdated(it)) {
            self.retry_early();
        }
    }

    pub(super) fn catch_up(&mut self, expanded: Expanded) {
        self.documents.host.catch_up(expanded);
        self.retry_early();
    }

    pub(super) fn lose(&mut self, files: &[FileId]) {
        let lost = files.iter().filter(|&&file| self.documents.host.is_outdated(file));
        let uris = Vec::from_iter(lost.map(|file| self.documents.open[file].uri.clone()));
        for uri in uris {
            self.complain(format!("sema has a bug, and cannot check {uri}; see its log"));
            _ = self.close(uri);
        }
    }

    fn retry_early(&mut self) {
        for request in std::mem::take(&mut self.early) {
            self.handle(Event::Interrupted(request));
        }
    }
}
