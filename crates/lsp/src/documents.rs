//! The open documents: their text in the host, and the settings that they are checked by.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::time::Instant;

use anyhow::{Context, Result};
use lsp_types::{
    DidChangeTextDocumentParams, TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri,
};
use rustc_hash::FxHashMap;
use sema_ide::{AnalysisHost, ColumnUnit, FileId, Index, Language, Settings, TextSize};
use sema_project::{ConfigChoice, Configs, Includers, check_size, disk, real_path};

use crate::convert::{self, path_of};
use crate::folders::Folders;
use crate::requests::Caches;

pub(crate) struct Documents {
    pub(crate) host: AnalysisHost,
    pub(crate) open: Arc<OpenDocuments>,
    /// Those whose diagnostics the client has yet to get.
    pub(crate) unpublished: BTreeSet<FileId>,
    /// Whether the answers about some document have changed without an edit to it.
    pub(crate) needs_refresh: bool,
    /// Then those of the closed files may have changed too.
    pub(crate) has_new_settings: bool,
    pub(crate) configs: Configs,
    includers: Includers,
}

pub(crate) type OpenDocuments = FxHashMap<FileId, Document>;

#[derive(Clone)]
pub(crate) struct Document {
    /// As the client spells it.
    pub(crate) uri: Uri,
    pub(crate) version: i32,
    /// Where it was last edited, until the typing pauses.
    pub(crate) typed_at: Option<(TextSize, Instant)>,
    /// None for a buffer that was never saved.
    path: Option<PathBuf>,
    pub(crate) real_path: Option<PathBuf>,
    /// For a header, the C file that it is read through, going by the text of those near it.
    includer: Option<PathBuf>,
    /// One that is known to read it, which wins.
    known_includer: Option<PathBuf>,
    language_id: String,
    pub(crate) settings: Settings,
    pub(crate) caches: Arc<Caches>,
}

/// Clients differ in what they percent-encode, even between messages.
pub(crate) fn find(open: &OpenDocuments, uri: &Uri) -> Option<FileId> {
    let exact = open.iter().find(|(_, document)| document.uri == *uri);
    let by_path = || {
        let path = path_of(uri)?;
        open.iter().find(|(_, document)| document.path.as_ref() == Some(&path))
    };
    exact.or_else(by_path).map(|(&file, _)| file)
}

pub(crate) fn has_c(open: &OpenDocuments) -> bool {
    open.values().any(|document| document.settings.language.is_c())
}

impl Documents {
    pub(crate) fn new(
        choice: ConfigChoice,
        folders: &Folders,
        is_too_slow: impl Fn(Duration) -> bool + Send + 'static,
    ) -> Documents {
        let mut configs = Configs::new(choice);
        configs.set_workspace(folders.paths());
        Documents {
            host: AnalysisHost::new()
                .with_file_system(disk(encoding_rs::UTF_8))
                .postponing(is_too_slow),
            open: Arc::default(),
            unpublished: BTreeSet::new(),
            needs_refresh: false,
            has_new_settings: false,
            configs,
            includers: Includers::default(),
        }
    }

    pub(crate) fn set_folders(&mut self, folders: &Folders) {
        self.configs.set_workspace(folders.paths());
    }

    pub(crate) fn open(&mut self, item: TextDocumentItem, index: Option<&Index>) -> Result<FileId> {
        if find(&self.open, &item.uri).is_some() {
            self.close(&item.uri)?;
        }
        check_size(item.text.len())?;
        self.choose_includers();
        let mut document = Document {
            path: path_of(&item.uri),
            real_path: path_of(&item.uri).map(|path| real_path(&path)),
            known_includer: None,
            includer: path_of(&item.uri).and_then(|path| self.includers.of(&path)),
            uri: item.uri,
            version: item.version,
            typed_at: None,
            language_id: item.language_id.as_str().to_owned(),
            settings: Settings::new(Language::CMinus),
            caches: Arc::default(),
        };
        self.configs.forget();
        document.find_known_includer(index, true, &self.configs);
        // `reload_settings` tells the user of broken settings.
        let configured = document.configured(&self.configs);
        document.settings =
            configured.unwrap_or_else(|_| Settings::new(document.evident_language()));
        let name = document.path.clone().unwrap_or_else(|| document.uri.as_str().into());
        let file = self.host.open(name, &item.text, document.settings.clone())?;
        Arc::make_mut(&mut self.open).insert(file, document);
        self.unpublished.insert(file);
        self.mark_affected(self.host.dependents(file));
        Ok(file)
    }

    pub(crate) fn change(
        &mut self,
        file: FileId,
        params: DidChangeTextDocumentParams,
        unit: ColumnUnit,
    ) -> Result<()> {
        let mut place = None;
        for change in params.content_changes {
            match change {
                Change::TextDocumentContentChangePartial(change) => {
                    let (range, text) = convert::edit(
                        &self.host.analysis(),
                        file,
                        change.range,
                        change.text,
                        unit,
                    )?;
                    self.host.edit(file, range, &text)?;
                    place = Some(range.start());
                }
                Change::TextDocumentContentChangeWholeDocument(change) => {
                    self.host.set_text(file, &change.text)?;
                }
            }
        }
        let version = params.text_document.version;
        Arc::make_mut(&mut self.open).entry(file).and_modify(|it| {
            (it.version, it.typed_at) = (version, place.map(|at| (at, Instant::now())))
        });
        self.unpublished.insert(file);
        self.mark_affected(self.host.dependents(file));
        Ok(())
    }

    pub(crate) fn close(&mut self, uri: &Uri) -> Result<()> {
        let file = self.find(uri)?;
        self.mark_affected(self.host.dependents(file));
        self.host.close(file)?;
        Arc::make_mut(&mut self.open).remove(&file);
        // Only the folders of open headers are worth looking at again and again.
        self.includers = Includers::default();
        self.assign_includers();
        Ok(())
    }

    pub(crate) fn find(&self, uri: &Uri) -> Result<FileId> {
        find(&self.open, uri).with_context(|| format!("{uri} is not open"))
    }

    pub(crate) fn is_open(&self, real_path: &Path) -> bool {
        self.open.values().any(|document| document.real_path.as_deref() == Some(real_path))
    }

    /// A new includer takes effect with the next [`reload_settings`](Self::reload_settings).
    pub(crate) fn take_index(&mut self, index: &Index, earlier: Option<&Index>) {
        let mut affected = Vec::new();
        for (&file, document) in Arc::make_mut(&mut self.open) {
            document.find_known_includer(Some(index), false, &self.configs);
            let Some(path) = &document.real_path else { continue };
            let before = earlier.into_iter().flat_map(|it| it.link_messages(path));
            affected.extend(before.ne(index.link_messages(path)).then_some(file));
        }
        self.mark_affected(affected);
    }

    /// Returns what is wrong with them. A document keeps the settings it has while they are broken.
    pub(crate) fn reload_settings(&mut self) -> BTreeSet<String> {
        self.configs.forget();
        self.choose_includers();
        let mut complaints = BTreeSet::new();
        for (&file, document) in Arc::make_mut(&mut self.open) {
            match document.configured(&self.configs) {
                Ok(settings) if settings == document.settings => {}
                Ok(settings) => {
                    self.needs_refresh |= self.host.set_settings(file, settings.clone()).is_ok();
                    self.has_new_settings |= settings.included_by == document.settings.included_by;
                    document.settings = settings;
                    self.unpublished.insert(file);
                }
                Err(error) => _ = complaints.insert(format!("{error:#}")),
            }
        }
        complaints
    }

    pub(crate) fn reload_headers(&mut self) {
        let affected = self.host.reload_headers();
        self.mark_affected(affected);
    }

    /// They take effect with the next [`reload_settings`](Self::reload_settings).
    fn choose_includers(&mut self) {
        if self.includers.forget_changed() {
            self.assign_includers();
        }
    }

    fn assign_includers(&mut self) {
        for document in Arc::make_mut(&mut self.open).values_mut() {
            document.includer = document.path.as_ref().and_then(|path| self.includers.of(path));
            document.known_includer.take_if(|includer| !includer.exists());
        }
    }

    fn mark_affected(&mut self, files: Vec<FileId>) {
        self.needs_refresh |= !files.is_empty();
        self.unpublished.extend(files);
    }
}

impl Document {
    /// It keeps the one that it has while that reads it. A `.c` file that is compiled itself needs none.
    fn find_known_includer(&mut self, index: Option<&Index>, is_new: bool, configs: &Configs) {
        let Some(path) = &self.real_path else { return };
        let is_source = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("c"));
        let found = match index.filter(|index| index.file_at(path).is_some()) {
            Some(index) => {
                let current = self.known_includer.as_ref().or(self.includer.as_ref());
                let sources = index
                    .includers_of(path)
                    .filter(|it| !it.extension().is_some_and(|it| it.eq_ignore_ascii_case("h")));
                let rank = |it: &&Path| {
                    (Some(*it) != current.map(AsRef::as_ref), it.file_stem() != path.file_stem())
                };
                sources
                    .min_by_key(rank)
                    .map(Path::to_owned)
                    .filter(|_| !is_source || !configs.is_listed(path))
            }
            // The first diagnostics cannot wait for the index.
            None if is_new && is_source && !configs.is_listed(path) => {
                Includers::default().of_source(path)
            }
            None => return,
        };
        self.known_includer = found;
    }

    fn configured(&self, configs: &Configs) -> Result<Settings> {
        let Some(path) = &self.path else { return Ok(Settings::new(self.evident_language())) };
        let language = configs.nearest(path)?.language_of(path);
        configs.settings_through(
            path,
            language.unwrap_or_else(|| self.evident_language()),
            self.known_includer.as_deref().or(self.includer.as_deref()),
            None,
        )
    }

    /// The client chose this server for the document, so it is checked even if nothing tells how.
    fn evident_language(&self) -> Language {
        Language::from_path(self.uri.path().as_ref())
            .or_else(|| Language::from_name(&self.language_id))
            .unwrap_or(if self.language_id == "c" { Language::C } else { Language::CMinus })
    }
}
