//! How far a batch has come, and how long the rest may take.

use std::time::{Duration, Instant};

/// It displays as `12 of 100 boards`.
#[derive(Debug, derive_more::Display)]
#[display("{done} of {size}{} {plural}", if *is_final { "" } else { " or more" })]
pub(super) struct BatchTally {
    plural: &'static str,
    /// It grows while the input is being read, until it is final.
    size: usize,
    is_final: bool,
    done: usize,
    started: Instant,
    /// When the first item was done, and when the latest was.
    span: Option<(Instant, Instant)>,
}

impl BatchTally {
    pub fn new(plural: &'static str) -> BatchTally {
        BatchTally {
            plural,
            size: 0,
            is_final: false,
            done: 0,
            started: Instant::now(),
            span: None,
        }
    }

    pub fn grow_to(&mut self, size: usize, is_final: bool) {
        (self.size, self.is_final) = (self.size.max(size), self.is_final || is_final);
    }

    pub fn advance(&mut self) {
        let now = Instant::now();
        self.done += 1;
        self.span = Some((self.span.map_or(now, |(first, _)| first), now));
    }

    pub fn is_of_several(&self) -> bool {
        self.size > 1
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn share_done(&self) -> f64 {
        self.done as f64 / self.size.max(1) as f64
    }

    /// The first item also waits for the tables, so it sets the pace only until there is a second.
    pub fn time_left(&self) -> Option<Duration> {
        let (first, latest) = self.span?;
        let each = match self.done {
            1 => first - self.started,
            done => (latest - first).div_f64((done - 1) as f64),
        };
        self.is_final.then(|| each.mul_f64(self.size.saturating_sub(self.done) as f64))
    }
}
