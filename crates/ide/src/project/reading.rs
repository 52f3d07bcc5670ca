//! From a file to its summary.
//!
//! A unit of C is first read abridged, with only those declarations of its headers that it needs; see
//! `sharing.rs` in `sema-preprocess`. If that cannot word its diagnostics, it is read again whole.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use sema_db::{Canceller, Chunk, Database, File, Language, Worker};
use sema_diagnostics::{Draft, Place, report};
use sema_preprocess::{Header, Plan, Proof, Reader, Vetted, Wishes, hash_of};
use sema_syntax::Dialect;
use sema_workspace::Ledger;

use super::names::{KnownNames, Readings};
use super::summary::{Analysed, Headers, Summary, Unit};
use super::{Depth, Project, ProjectFile, externals, locked};
use crate::document::{Document, Includes};
use crate::headers::DetachedHeaders;
use crate::source::Source;
use crate::{Code, Diagnostic, Settings, Severity, TextRange, diagnostics};

/// A file of more bytes gains more from all cores than from sharing its headers.
const LARGE: usize = 1 << 20;
/// A large file of C is opened in parts of about so many bytes.
const PART_SIZE: usize = 1 << 19;
/// After so many units in a row were read twice, only one in so many is tried abridged.
const PATIENCE: usize = 8;

/// What the units of a project have in common.
#[derive(Default)]
pub(super) struct Sharing {
    /// Those that no thread is using.
    readers: Mutex<Vec<Reader>>,
    vetted: Vetted,
    pub(super) names: KnownNames,
    failures: AtomicUsize,
}

impl Sharing {
    pub(super) fn forget_files(&self) {
        locked(&self.readers).iter_mut().for_each(Reader::forget_files);
        self.names.forget_readings();
        self.failures.store(0, Ordering::Relaxed);
    }
}

struct Job<'a> {
    project: &'a Project,
    main: &'a Arc<ProjectFile>,
    settings: &'a Settings,
    language: Language,
}

impl Project {
    pub(super) fn read(
        &self,
        main: &Arc<ProjectFile>,
        settings: &Settings,
        canceller: &Canceller,
    ) -> Summary {
        drop(self.last_database.as_ref().map(|last| locked(last).take()));
        let job = Job { project: self, main, settings, language: settings.to_db(&main.path) };
        job.abridged().unwrap_or_else(|| job.whole(canceller))
    }
}

impl Job<'_> {
    fn whole(&self, canceller: &Canceller) -> Summary {
        let Job { project, main, .. } = *self;
        let is_large = main.text.len() > LARGE;
        let is_read_once =
            project.depth == Depth::Names || project.depth == Depth::Links && !is_large;
        let language = Language { is_read_once, ..self.language.clone() };
        let (mut db, file) = self.open(language, is_large, canceller);
        let chunks = file.chunks(&db).to_vec();
        let ledger = Arc::new(Ledger::of_final(file, self.settings.levels.clone(), None));
        let document = Document { ledger, ..self.document(file) };
        let summary = self.summarize(&mut db, document, &chunks, Readings::default(), canceller);
        // Freeing a large one takes a while.
        match &project.last_database {
            _ if !is_large => {}
            Some(last) => *locked(last) = Some(db),
            None => _ = std::thread::spawn(move || drop(db)),
        }
        summary
    }

    fn open(&self, language: Language, is_large: bool, canceller: &Canceller) -> (Database, File) {
        let (Project { disk, depth, .. }, text) = (self.project, &self.main.text);
        let files = &mut DetachedHeaders { open: &FxHashMap::default(), disk, canceller };
        if is_large
            && *depth != Depth::Syntax
            && let Some(opened) =
                Database::open_in_parts(language.clone(), text, PART_SIZE, files, canceller, lower)
        {
            return opened;
        }
        let mut db = if is_large { Database::default() } else { Database::serial() };
        let file = match &self.language.preprocessing {
            Some(options) => {
                db.open_final_unit(language, text, sema_preprocess::Unit::new(text, options, files))
            }
            None => db.open_final_text(language, text),
        };
        (db, file)
    }

    /// It is not cancelled, since that would lose all that the reader has learnt.
    fn abridged(&self) -> Option<Summary> {
        let Job { project: Project { sharing, disk, depth, .. }, main, settings, .. } = *self;
        let options = self.language.preprocessing.as_deref().filter(|it| it.includer.is_none())?;
        if *depth == Depth::Syntax || main.text.len() > LARGE {
            return None;
        }
        let failures = sharing.failures.fetch_add(1, Ordering::Relaxed);
        if failures > PATIENCE && !failures.is_multiple_of(PATIENCE) {
            return None;
        }

        let (canceller, mut readings) = (&Canceller::default(), Readings::default());
        let mut wants_whole =
            |header: &Arc<Header>, hash| readings.lacks(header, hash, &sharing.names);
        let wishes = Wishes {
            vetted: &sharing.vetted,
            settings_hash: hash_of(&format!(
                "{:?}",
                (options.mode, options.target, &settings.levels, &self.language.optional_warnings)
            )),
            wants_whole: (*depth == Depth::Names).then_some(&mut wants_whole),
        };
        let mut reader = locked(&sharing.readers).pop().unwrap_or_default();
        let mut files = DetachedHeaders { open: &FxHashMap::default(), disk, canceller };
        let abridged = reader.read(&main.text, options, &mut files, wishes);
        let summary = abridged.and_then(|(unit, pieces, plan)| {
            let mut db = Database::serial();
            let language = Language { is_read_once: true, ..self.language.clone() };
            let file = db.open_final_unit(language, &main.text, (unit, pieces));
            let checked = checked_chunks(&db, file, &plan);
            let ledger = Arc::new(Ledger::of_final(file, settings.levels.clone(), Some(&checked)));
            let warned = reliable_warnings(Worker { db: &db, canceller }, file, &ledger);
            let document = Document { ledger, ..self.document(file) };
            let summary = warned
                .is_some()
                .then(|| self.summarize(&mut db, document, &checked, readings, canceller));
            let proof = warned
                .filter(|_| plan.has_unvetted())
                .map(|warned| proof(&db, file, plan, warned, &sharing.vetted));
            reader.finish(db.take_unit(file)?, options, proof);
            summary
        });
        locked(&sharing.readers).push(reader);
        summary.inspect(|_| sharing.failures.store(0, Ordering::Relaxed))
    }

    fn document(&self, file: File) -> Document {
        document_of(self.main, file, self.settings.clone())
    }

    fn summarize(
        &self,
        db: &mut Database,
        document: Document,
        checked: &[Chunk],
        readings: Readings,
        canceller: &Canceller,
    ) -> Summary {
        let Job { project, main, settings, .. } = *self;
        let (file, depth) = (document.file, project.depth);
        let headers = &Headers::of(project, db, file);
        let diagnostics = self.diagnostics(db, document, headers, canceller);
        let analysed = &Analysed { db, file, checked, main, headers };
        let mut searches =
            Vec::from_iter(file.unit(db).into_iter().flat_map(|it| it.searches()).cloned());
        searches.extend(settings.included_by.clone().map(|includer| Arc::from([includer])));
        let is_linked = depth >= Depth::Links && file.dialect(db).has.linkage;
        Summary(Arc::new(Unit {
            main: Arc::clone(main),
            settings: settings.clone(),
            headers: headers.files().cloned().collect(),
            searches,
            diagnostics,
            externals: if is_linked { externals::of(analysed, settings) } else { Vec::new() },
            names: match depth {
                Depth::Names => readings.complete(analysed, &project.sharing.names, canceller),
                _ => Vec::new(),
            },
        }))
    }

    fn diagnostics(
        &self,
        db: &mut Database,
        mut document: Document,
        headers: &Headers,
        canceller: &Canceller,
    ) -> Vec<Diagnostic> {
        let is_syntactic = self.project.depth == Depth::Syntax;
        if !is_syntactic
            && document.ledger.current(Worker { db, canceller }).drafts(db, 1).is_empty()
        {
            return Vec::new();
        }
        let files =
            headers.all.iter().map(|(header, file)| (header.path.clone(), file.id)).collect();
        document.includes = Arc::new(Includes { files, ..Includes::default() });
        let mut documents = BTreeMap::new();
        for header in headers.files() {
            let text = db.open_file(Dialect::C.into(), &header.text, &mut ());
            documents.insert(
                header.id,
                Arc::new(document_of(header, text, Settings::new(crate::Language::C))),
            );
        }
        documents.insert(document.id, Arc::new(document.clone()));
        let source = Source {
            db,
            file: document.file,
            document: &document,
            documents: &Arc::new(documents),
            canceller,
        };
        if is_syntactic {
            diagnostics::syntactic(source)
        } else {
            diagnostics::all(source, usize::MAX)
        }
    }
}

/// All that can be done for `chunk` without the rest of its file.
fn lower(Worker { db, .. }: Worker<'_>, chunk: Chunk) {
    sema_hir::prepare(db, chunk);
    sema_hir::scopes(db, chunk);
}

fn document_of(text: &ProjectFile, file: File, settings: Settings) -> Document {
    Document::new(text.id, text.path.clone(), text.real_path.clone(), file, settings)
}

/// A chunk without declarations may still have a wrong directive.
fn checked_chunks(db: &Database, file: File, plan: &Plan) -> Vec<Chunk> {
    let has_errors = |chunk: Chunk| chunk.origins(db).is_some_and(|it| !it.errors.is_empty());
    let chunks = file.chunks(db).iter().zip(&plan.is_context);
    chunks
        .filter(|&(&chunk, &is_context)| !is_context || has_errors(chunk))
        .map(|(&chunk, _)| chunk)
        .collect()
}

/// Each chunk with the number of its first token.
fn numbered(db: &Database, file: File) -> impl Iterator<Item = (Chunk, usize)> {
    file.chunks(db).iter().scan(0, |passed, &chunk| {
        let count = chunk.tokens(db).map_or(0, |tokens| tokens.lexemes.len());
        Some((chunk, std::mem::replace(passed, *passed + count)))
    })
}

/// The tokens at which an abridged unit has warnings. None unless the whole has just these diagnostics,
/// in the same words.
fn reliable_warnings(worker: Worker<'_>, file: File, ledger: &Ledger) -> Option<Vec<usize>> {
    let db = worker.db;
    let entries = ledger.current(worker);
    let drafts = entries.drafts(db, usize::MAX);
    if !drafts.iter().all(|(chunk, draft)| is_reliable(db, *chunk, draft)) {
        return None;
    }
    let first_tokens: FxHashMap<Chunk, usize> =
        numbered(db, file).filter(|_| !drafts.is_empty()).collect();
    let tokens = drafts.iter().filter_map(|(chunk, draft)| match draft.place {
        Place::Here(range) => Some(first_tokens[chunk] + chunk.tokens(db)?.index_at(range.start())),
        _ => None,
    });
    Some(tokens.collect())
}

fn is_reliable(db: &Database, chunk: Chunk, draft: &Draft) -> bool {
    // A missing `static` function is reported at only one of its calls in a chunk.
    draft.severity == Severity::Warning
        && draft.code != Code::UndefinedStatic
        // A body that is left out may use it.
        && draft.code != Code::UnusedStatic
        && report(db, chunk).as_ref().is_some_and(|report| !report.may_guess)
        && !diagnostics::leads_through_macro(db, chunk, draft)
}

fn proof<'a>(
    db: &Database,
    file: File,
    plan: Plan,
    warned: Vec<usize>,
    vetted: &'a Vetted,
) -> Proof<'a> {
    let (mut consulted, mut linked) = (Vec::new(), Vec::new());
    for ((chunk, first), _) in
        numbered(db, file).zip(&plan.is_context).filter(|(_, is_context)| !**is_context)
    {
        let Some(tokens) = chunk.tokens(db) else { continue };
        let (inference, map) = (sema_hir::infer(db, chunk), || sema_hir::source_map(db, chunk));
        let token_at = |range: TextRange| first + tokens.index_at(range.start());
        consulted.extend(
            inference
                .consulted()
                .iter()
                .map(|(root, tag)| (token_at(map().stmts[*root]), tag.clone())),
        );
        let sized = &sema_flow::findings(db, chunk).consulted;
        consulted.extend(
            sized
                .iter()
                .map(|(function, tag)| (token_at(map().decls[*function].name), tag.clone())),
        );
        linked.extend(inference.linked().iter().map(|&decl| {
            (token_at(map().decls[decl].name), sema_hir::body(db, chunk).name_of(decl).into())
        }));
    }
    Proof { plan, consulted, warned, linked, vetted }
}
