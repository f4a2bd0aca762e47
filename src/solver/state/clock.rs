//! One board's time: how much it has taken, and when it is up.

use std::time::Duration;

use crate::sys::{Cancel, Instant, Stop};

pub(crate) struct SolveClock {
    stop: Stop,
    /// The time before `since`, that of earlier runs included.
    banked: Duration,
    /// None once the clock has been halted.
    since: Option<Instant>,
    /// Whether the search only shows what one with no limit would do.
    is_rehearsal: bool,
}

impl SolveClock {
    pub fn start(cancel: &Cancel, time_left: Option<Duration>, banked: Duration) -> SolveClock {
        let stop = Stop::on(cancel).within(time_left.unwrap_or(Duration::MAX));
        SolveClock { stop, banked, since: Some(Instant::now()), is_rehearsal: false }
    }

    /// From now on, all work must end within `time`, but plans are made as if it never had to.
    pub fn rehearse_within(&mut self, time: Duration) {
        (self.stop, self.is_rehearsal) = (Stop::on(&self.stop.cancel).within(time), true);
    }

    /// The time that plans count on.
    pub fn time_to_plan(&self) -> Option<Duration> {
        self.time_left().filter(|_| !self.is_rehearsal)
    }

    /// When searches must return.
    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    /// An earlier stop, after this share of the time left.
    pub fn stop_after(&self, share: f64) -> Stop {
        self.stop.within(self.time_left().map_or(Duration::MAX, |left| left.mul_f64(share)))
    }

    pub fn is_due(&self) -> bool {
        self.stop.is_due()
    }

    pub fn has_limit(&self) -> bool {
        self.stop.deadline.is_some()
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.stop.time_left()
    }

    pub fn elapsed(&self) -> Duration {
        self.banked + self.since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    /// Runs work that counts neither as search time nor against the limit. It can be cancelled.
    pub fn paused<T>(&mut self, work: impl FnOnce(&Stop) -> T) -> T {
        if self.is_rehearsal {
            return work(&self.stop);
        }
        let start = Instant::now();
        let done = work(&Stop::on(&self.stop.cancel));
        let pause = start.elapsed();
        self.since = self.since.map(|since| since + pause);
        self.stop.deadline = self.stop.deadline.and_then(|end| end.checked_add(pause));
        done
    }

    /// Leaves the time at what it was at the start, for a board that needed no search.
    pub fn halt_unused(&mut self) {
        self.since = None;
    }
}
