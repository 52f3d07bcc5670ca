//! The main loop: the life cycle of the protocol, and the only thread that changes anything.

mod closed;
mod expansion;
mod indexing;
mod notifications;
mod pending;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use lsp_server::{ErrorCode, Message, Request};
use lsp_types::{self as lsp, PublishDiagnosticsNotification};
use sema_ide::{Error, Expanded, FileId};
use sema_project::ConfigChoice;
use serde_json::Value;

use self::closed::Closed;
use self::indexing::Indexing;
use self::pending::{Needs, Pending};
use crate::capabilities::Capabilities;
use crate::client::{Client, failure};
use crate::documents::Documents;
use crate::folders::Folders;
use crate::indexer::Outcome;
use crate::requests::{Delay, Handler};
use crate::snapshot::Snapshot;
use crate::workers::Workers;
use crate::{Ending, diagnostics};

pub(crate) enum Event {
    Message(Message),
    Disconnected,
    /// A change cancelled the work on this request.
    Interrupted(Request),
    /// This request needs a file that is not expanded yet.
    Early(Request),
    Expanded(Expanded),
    /// This request needs a newer index.
    Unindexed(Request),
    Indexed(Outcome),
    /// It has panicked.
    IndexerGone,
    /// The expansion of these files has panicked.
    Crashed(Vec<FileId>),
    /// A change cancelled the diagnostics of this version of a file.
    Unpublished(FileId, i32),
    /// This file has been sent only the warnings near its last edit.
    PartlyPublished(FileId),
}

/// Many clients watch no files, and a `sema.toml` can appear in any folder above a document.
const SETTINGS_POLL: Duration = Duration::from_millis(400);

/// An edit that has taken this long moves to a worker, if another message is waiting.
const PATIENCE: Duration = Duration::from_millis(50);

struct Server {
    client: Client,
    capabilities: Capabilities,
    events: Sender<Event>,
    workers: Workers,
    handler: Handler,
    documents: Documents,
    folders: Arc<Folders>,
    pending: Pending,
    /// The requests that wait for an expansion.
    early: Vec<Request>,
    partly_published: BTreeSet<FileId>,
    indexing: Indexing,
    closed: Closed,
    /// What the user has been told about broken settings.
    complaints: BTreeSet<String>,
    is_watching: bool,
    is_shut_down: bool,
}

pub(crate) fn run(
    client: Client,
    events: Sender<Event>,
    inbox: &Receiver<Event>,
    choice: ConfigChoice,
    handler: Handler,
) -> Ending {
    let Some((capabilities, folders)) = initialize(&client, inbox) else { return Ending::Abrupt };
    let waiting = inbox.clone();
    let is_too_slow = move |spent| spent > PATIENCE && !waiting.is_empty();
    let mut server = Server {
        early: Vec::new(),
        partly_published: BTreeSet::new(),
        indexing: Indexing::default(),
        closed: Closed::default(),
        pending: Pending::new(client.clone()),
        client,
        capabilities,
        events,
        workers: Workers::start(),
        handler,
        documents: Documents::new(choice, &folders, is_too_slow),
        folders: Arc::new(folders),
        complaints: BTreeSet::new(),
        is_watching: false,
        is_shut_down: false,
    };
    let mut next_poll = Instant::now() + SETTINGS_POLL;
    loop {
        // Edits that are already queued are all applied before anything is published.
        let deadline = server.indexing.deadline().map_or(next_poll, |due| due.min(next_poll));
        for event in inbox.recv_deadline(deadline).into_iter().chain(inbox.try_iter()) {
            if ends_session(&event) {
                let ending =
                    if server.is_shut_down { Ending::AfterShutdown } else { Ending::Abrupt };
                // The process is about to end, and freeing a large database takes a while.
                std::mem::forget(server);
                return ending;
            }
            server.handle(event);
        }
        if Instant::now() >= next_poll && !server.is_shut_down {
            server.reload_settings();
            next_poll = Instant::now() + SETTINGS_POLL;
        }
        server.ask_for_refresh();
        server.publish();
        server.expand();
        server.keep_index();
    }
}

fn initialize(client: &Client, inbox: &Receiver<Event>) -> Option<(Capabilities, Folders)> {
    for event in inbox.iter().take_while(|event| !ends_session(event)) {
        let Event::Message(Message::Request(request)) = event else { continue };
        if request.method == "initialize" {
            let capabilities = Capabilities::of_client(&request.params);
            client.respond(request.id, Ok(capabilities.initialize_result().to_string()));
            return Some((capabilities, Folders::of_client(&request.params)));
        }
        let too_early = failure(ErrorCode::ServerNotInitialized, "send `initialize` first");
        client.respond(request.id, Err(too_early));
    }
    None
}

fn ends_session(event: &Event) -> bool {
    match event {
        Event::Message(Message::Notification(notification)) => notification.method == "exit",
        event => matches!(event, Event::Disconnected),
    }
}

impl Server {
    fn handle(&mut self, event: Event) {
        match event {
            Event::Message(Message::Request(request)) => self.on_request(request),
            Event::Message(Message::Notification(notification)) if !self.is_shut_down => {
                let method = notification.method.clone();
                let outcome = catch_unwind(AssertUnwindSafe(|| self.on_notification(notification)));
                if let Ok(Err(error)) = outcome {
                    tracing::warn!("{method}: {error:#}");
                }
            }
            // Only a change to its own document makes a request pointless, and that has answered it.
            Event::Interrupted(request) => self.start(request),
            Event::Early(request) => self.early.push(request),
            Event::Expanded(expanded) => self.catch_up(expanded),
            Event::Unindexed(request) => self.await_index(request),
            Event::Indexed(outcome) => self.take_index(outcome),
            Event::IndexerGone => self.lose_indexer(),
            Event::PartlyPublished(file) => _ = self.partly_published.insert(file),
            Event::Crashed(files) => self.lose(&files),
            Event::Unpublished(file, version)
                if self.documents.open.get(&file).is_some_and(|it| it.version == version) =>
            {
                self.documents.unpublished.insert(file);
            }
            _ => {}
        }
    }

    fn on_request(&mut self, request: Request) {
        let refuse = |why| Err(failure(ErrorCode::InvalidRequest, why));
        match request.method.as_str() {
            _ if self.is_shut_down => self.client.respond(request.id, refuse("already shut down")),
            "initialize" => self.client.respond(request.id, refuse("already initialized")),
            "shutdown" => {
                self.is_shut_down = true;
                self.pending.abandon_all();
                self.client.respond(request.id, Ok(Value::Null.to_string()));
            }
            _ => {
                // Edits must fit the files as they are now, even if nobody told of a change.
                if request.method == "textDocument/rename" {
                    self.reload_from_disk();
                }
                // A call hierarchy names its document in the `item`.
                let uri = ["textDocument", "item"]
                    .iter()
                    .find_map(|&key| request.params[key]["uri"].as_str()?.parse().ok());
                let needs = Needs {
                    about: uri.and_then(|uri| self.documents.find(&uri).ok()),
                    searches_all: request.method.starts_with("workspace/"),
                    scan: self.indexing.scan_for(&request.method),
                };
                self.pending.insert(request.id.clone(), needs);
                self.start(request);
            }
        }
    }

    fn start(&self, request: Request) {
        let Some(needs) = self.pending.needs(&request.id) else { return };
        let (mut snapshot, pending, events) =
            (self.snapshot(), self.pending.clone(), self.events.clone());
        if !self.is_index_current(needs) {
            (snapshot.analysis, snapshot.reports) = (snapshot.analysis.awaiting_index(), None);
        }
        pending.cancel_with(&request.id, snapshot.analysis.canceller());
        let handler = self.handler;
        self.workers.spawn(move || {
            let answer = catch_unwind(AssertUnwindSafe(|| handler(&snapshot, &request)));
            let crashed = || Err(failure(ErrorCode::InternalError, "sema has a bug; see its log"));
            match answer.unwrap_or_else(|_| Ok(crashed())) {
                Ok(result) => pending.finish(request.id, result),
                Err(Delay::Index) => _ = events.send(Event::Unindexed(request)),
                Err(Delay::Change) if snapshot.analysis.check_cancelled().is_ok() => {
                    _ = events.send(Event::Early(request))
                }
                Err(Delay::Change) => _ = events.send(Event::Interrupted(request)),
            }
        });
    }

    fn publish(&mut self) {
        let Documents { unpublished, host, open, .. } = &mut self.documents;
        // The poll of the settings wakes the loop often enough for this.
        unpublished.extend(
            self.partly_published
                .extract_if(.., |file| {
                    open.get(file)
                        .and_then(|it| it.typed_at)
                        .is_none_or(|(_, time)| time.elapsed() >= diagnostics::PAUSE)
                })
                .filter(|file| open.contains_key(file)),
        );
        let files = Vec::from_iter(unpublished.extract_if(.., |&file| !host.is_outdated(file)));
        if self.capabilities.pulls_diagnostics || self.is_shut_down {
            return;
        }
        for file in files {
            let Some(version) = self.documents.open.get(&file).map(|it| it.version) else {
                continue;
            };
            let (snapshot, client, events) =
                (self.snapshot(), self.client.clone(), self.events.clone());
            // No edit is applied while the snapshot lives, so versions are published in order.
            self.workers.spawn(move || match diagnostics::to_publish(&snapshot, file) {
                Ok((params, is_all)) => {
                    client.notify::<PublishDiagnosticsNotification>(params);
                    if !is_all {
                        _ = events.send(Event::PartlyPublished(file));
                    }
                }
                Err(Error::Cancelled) => _ = events.send(Event::Unpublished(file, version)),
                Err(error) => tracing::error!("cannot publish diagnostics: {error}"),
            });
        }
    }

    fn reload_settings(&mut self) {
        let complaints = self.documents.reload_settings();
        for message in complaints.difference(&self.complaints).cloned() {
            self.complain(message);
        }
        self.complaints = complaints;
        if std::mem::take(&mut self.documents.has_new_settings) {
            self.indexing.note_upheaval();
        }
    }

    fn reload_from_disk(&mut self) {
        self.reload_settings();
        self.documents.reload_headers();
    }

    fn complain(&self, message: String) {
        self.show(lsp::MessageType::Error, message);
    }

    fn inform(&self, message: String) {
        self.show(lsp::MessageType::Info, message);
    }

    fn show(&self, kind: lsp::MessageType, message: String) {
        self.client
            .notify::<lsp::ShowMessageNotification>(lsp::ShowMessageParams { kind, message });
    }

    fn ask_for_refresh(&mut self) {
        let has_changed = std::mem::take(&mut self.documents.needs_refresh) && !self.is_shut_down;
        if has_changed && self.capabilities.refreshes_diagnostics {
            self.client.request::<lsp::DiagnosticRefreshRequest>(());
        }
        if has_changed && self.capabilities.refreshes_tokens {
            self.client.request::<lsp::SemanticTokensRefreshRequest>(());
        }
        if has_changed && self.capabilities.refreshes_hints {
            self.client.request::<lsp::InlayHintRefreshRequest>(());
        }
    }

    fn snapshot(&self) -> Snapshot {
        let analysis = self.documents.host.analysis();
        let last = self.indexing.last.as_ref().filter(|_| self.has_files_to_index());
        Snapshot {
            documents: Arc::clone(&self.documents.open),
            analysis: last
                .iter()
                .fold(analysis, |analysis, last| analysis.with_index(last.index.clone())),
            index: last.map(|last| last.index.clone()),
            reports: Some(last.map(|last| Arc::clone(&last.reports)).unwrap_or_default()),
            client: self.capabilities,
            folders: Arc::clone(&self.folders),
            choice: self.documents.configs.choice().clone(),
        }
    }
}
