//! Ending work early, on request or on time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

/// A switch that stops a solve from another thread. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    is_thrown: Arc<AtomicBool>,
    ask: Option<fn() -> bool>,
}

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// A switch that is also thrown once `ask` returns true, for a program that has no other thread
    /// to throw it. Work calls `ask` up to some 100,000 times a second.
    pub fn asking(ask: fn() -> bool) -> Cancel {
        Cancel { ask: Some(ask), ..Cancel::default() }
    }

    /// Asks all work that watches this switch to return what it has.
    pub fn cancel(&self) {
        self.is_thrown.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Cancel::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        if self.ask.is_some_and(|ask| ask()) {
            self.cancel();
        }
        self.is_thrown.load(Ordering::Relaxed)
    }
}

/// Work was given up, since its [`Stop`] was due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// When work must return. Every long stage polls it many times a second.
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

    pub fn check(&self) -> Result<(), Stopped> {
        if self.is_due() { Err(Stopped) } else { Ok(()) }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_yes_throws_an_asking_switch_for_good() {
        static SAYS_YES: AtomicBool = AtomicBool::new(false);
        let cancel = Cancel::asking(|| SAYS_YES.swap(false, Ordering::Relaxed));
        let stop = Stop::on(&cancel);
        assert!(!stop.is_due());
        SAYS_YES.store(true, Ordering::Relaxed);
        assert!(stop.is_due() && cancel.is_cancelled());
    }
}
