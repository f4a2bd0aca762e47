//! How far a batch has come, and how long the rest may take.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// The size of a batch, which grows while its input is being read.
#[derive(Debug, Default)]
pub struct Total {
    count: AtomicUsize,
    is_final: AtomicBool,
}

impl Total {
    pub fn at_least(&self, count: usize) {
        self.count.fetch_max(count, SeqCst);
    }

    pub fn exactly(&self, count: usize) {
        self.at_least(count);
        self.is_final.store(true, SeqCst);
    }

    /// Passes all items of the batch on, and counts them.
    pub fn counting<I: Iterator>(self: Arc<Total>, mut items: I) -> impl Iterator<Item = I::Item> {
        let mut count = 0;
        std::iter::from_fn(move || {
            let item = items.next();
            count += usize::from(item.is_some());
            if item.is_some() {
                self.at_least(count)
            } else {
                self.exactly(count)
            }
            item
        })
    }

    fn if_final(&self) -> Option<usize> {
        self.is_final.load(SeqCst).then(|| self.count.load(SeqCst))
    }
}

/// It displays as `12 of 100 boards`.
#[derive(Debug)]
pub struct Tally {
    plural: &'static str,
    total: Arc<Total>,
    done: usize,
    started: Instant,
    /// When the first item was done, and when the latest was.
    span: Option<(Instant, Instant)>,
}

impl Tally {
    pub fn new(plural: &'static str, total: Arc<Total>) -> Tally {
        Tally { plural, total, done: 0, started: Instant::now(), span: None }
    }

    pub(super) fn advance(&mut self) {
        let now = Instant::now();
        self.done += 1;
        self.span = Some((self.span.map_or(now, |(first, _)| first), now));
    }

    pub(super) fn is_of_several(&self) -> bool {
        self.total.count.load(SeqCst) > 1
    }

    pub(super) fn age(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn share_done(&self) -> f64 {
        self.done as f64 / self.total.count.load(SeqCst).max(1) as f64
    }

    /// The first item also waits for the tables, so it sets the pace only until there is a second.
    pub(super) fn time_left(&self) -> Option<Duration> {
        let (first, latest) = self.span?;
        let each = match self.done {
            1 => first - self.started,
            done => (latest - first).div_f64((done - 1) as f64),
        };
        Some(each.mul_f64(self.total.if_final()?.saturating_sub(self.done) as f64))
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let more = if self.total.if_final().is_some() { "" } else { " or more" };
        write!(f, "{} of {}{more} {}", self.done, self.total.count.load(SeqCst), self.plural)
    }
}
