//! Passing a search's progress to its stream.
//!
//! Events overwrite one record, which the stream samples. So a slow client neither holds the
//! search up nor makes a backlog.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::reply::JsonLine;
use crate::Event;
use crate::api::ProgressReply;

/// Clones share the record.
#[derive(Clone, Default)]
pub(super) struct LatestProgress(Arc<Mutex<ProgressReply>>);

impl LatestProgress {
    fn record(&self) -> MutexGuard<'_, ProgressReply> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note(&self, event: Event<'_>) {
        self.record().note(event);
    }

    pub fn to_line(&self) -> JsonLine {
        JsonLine::of(&*self.record())
    }
}
