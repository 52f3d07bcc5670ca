//! The source maps that a thread has made last. A chunk's warnings are worded right after it is
//! lowered, so this spares most of them a second parse.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use crate::{Body, SourceMap};

/// The functions that a chunk calls may be lowered in between.
const KEPT: usize = 16;

thread_local! {
    static RECENT: RefCell<VecDeque<(Weak<Body>, Arc<SourceMap>)>> = const { RefCell::new(VecDeque::new()) };
}

pub(super) fn remember(body: &Arc<Body>, map: SourceMap) {
    RECENT.with_borrow_mut(|recent| {
        recent.truncate(KEPT - 1);
        recent.push_front((Arc::downgrade(body), Arc::new(map)));
    });
}

pub(super) fn map_of(body: &Arc<Body>) -> Option<Arc<SourceMap>> {
    RECENT.with_borrow(|recent| {
        recent.iter().find(|(own, _)| own.as_ptr() == Arc::as_ptr(body)).map(|(_, map)| map.clone())
    })
}
