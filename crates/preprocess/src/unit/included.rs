//! The files that a unit depends on.
//!
//! Each search for a header is done once, and is kept for as long as a piece has made it. Only the
//! pieces that are marked as including something are ever walked.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Unit;
use crate::headers::Search;
use crate::run::Tables;
use crate::variable::Mark;
use crate::{FileSystem, Header, Options};

/// What a unit has taken from its file system.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Included {
    /// Those that were read, in order, and one for each path that they were found under.
    pub headers: Vec<Arc<Header>>,
    /// Every path that was tried, absent ones too.
    pub asked: Vec<PathBuf>,
}

impl Unit {
    /// This stays the same allocation for as long as edits leave it equal.
    pub fn included(&self) -> &Arc<Included> {
        &self.included
    }

    pub(super) fn list_included(&mut self, options: &Options) {
        let Tables { history, searches, .. } = &mut self.tables;
        searches.retain(|_, search| Arc::strong_count(search) > 1);
        let records = || history.marked(Mark::Includes, 0).map(|position| history.at(position));
        let (mut paths, mut seen) = (FxHashSet::default(), FxHashSet::default());
        let headers = records().flat_map(|record| &record.headers);
        let headers = headers.filter(|it| paths.insert(it.path.as_os_str())).cloned().collect();
        let searches = records().flat_map(|record| &record.searches);
        let asked = searches.filter(|it| seen.insert(Arc::as_ptr(it))).flat_map(|it| &it.asked);
        let included =
            Included { headers, asked: asked.chain(&options.includer).cloned().collect() };
        if *self.included != included {
            self.included = Arc::new(included);
        }
    }

    /// Returns the positions of the pieces with a search that now ends differently.
    pub(super) fn search_again(
        &mut self,
        options: &Options,
        files: &mut dyn FileSystem,
    ) -> Vec<usize> {
        let Tables { history, searches, .. } = &mut self.tables;
        let mut outdated = FxHashSet::default();
        for (request, search) in searches {
            let repeated = Search::new(request, options, files);
            if repeated != **search {
                outdated.insert(Arc::as_ptr(search));
                *search = Arc::new(repeated);
            }
        }
        let is_outdated = |search| outdated.contains(&Arc::as_ptr(search));
        let includers = history.marked(Mark::Includes, 0);
        includers
            .filter(|&position| history.at(position).searches.iter().any(is_outdated))
            .collect()
    }
}
