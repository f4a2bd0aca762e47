//! Ending work early, on request or on time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::clock::Instant;

/// A switch that stops a solve from another thread. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// Asks all work that watches this switch to return what it has.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Cancel::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// When a search must return. Searches poll it every few milliseconds, but a sample runs to its end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stop {
    pub cancel: Cancel,
    pub deadline: Option<Instant>,
}

impl Stop {
    /// With no deadline.
    pub fn on(cancel: &Cancel) -> Stop {
        Stop { cancel: cancel.clone(), deadline: None }
    }

    pub fn is_due(&self) -> bool {
        self.cancel.is_cancelled() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// The same stop, but due after `time` at the latest.
    pub fn within(&self, time: Duration) -> Stop {
        let end = Instant::now().checked_add(time);
        Stop { cancel: self.cancel.clone(), deadline: self.deadline.into_iter().chain(end).min() }
    }
}
