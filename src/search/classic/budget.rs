//! What a search may spend, and what it hands back.
//!
//! A search counts every expansion on a [`Meter`] before it makes it. The meter holds the best
//! bound proved so far, so a search that is halted anywhere still reports the truth.

use crate::board::{Length, MetricMove, Move};
use crate::search::bound::LowerBound;
use crate::search::ida::Effort;
use crate::sys::{ByteSize, Stop};

/// The limits of one search.
#[derive(Clone)]
pub(crate) struct Budget<'a> {
    pub stop: Stop,
    /// The search stops once its lower bound is above this.
    pub last_bound: Length,
    /// The most that stored states may take.
    pub memory: ByteSize,
    /// Whether a thread may be started to free the stored states.
    pub may_start_thread: bool,
    /// Told the lower bound and the expansions, when the bound rises and now and then between.
    pub progress: &'a (dyn Fn(LowerBound, u64) + Sync),
}

impl Budget<'_> {
    pub fn unlimited() -> Budget<'static> {
        Budget {
            stop: Stop::default(),
            last_bound: Length(u32::MAX),
            memory: ByteSize(u64::MAX),
            may_start_thread: false,
            progress: &|_, _| {},
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Searched<Step = Move> {
    pub end: End<Step>,
    pub lower_bound: LowerBound,
    pub effort: Effort,
}

impl Searched<MetricMove> {
    /// The same with its solution spelled a tile at a time.
    pub fn spelled_out(self) -> Searched {
        let end = match self.end {
            End::Solved(slides) => {
                End::Solved(slides.into_iter().flat_map(MetricMove::steps).collect())
            }
            End::Stopped => End::Stopped,
            End::OutOfMemory => End::OutOfMemory,
        };
        Searched { end, lower_bound: self.lower_bound, effort: self.effort }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum End<Step = Move> {
    /// A shortest solution, or one within the weight of that.
    Solved(Vec<Step>),
    /// The stop was due, or the last bound is ruled out.
    Stopped,
    OutOfMemory,
}

/// Why a search cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Stopped,
    OutOfMemory,
}

/// Counts expansions against a budget.
pub(super) struct Meter<'a> {
    budget: &'a Budget<'a>,
    lower_bound: LowerBound,
    effort: Effort,
    poll_interval: u64,
    next_poll: u64,
    next_report: u64,
}

impl<'a> Meter<'a> {
    const POLLS_PER_REPORT: u64 = 256;

    /// `words` is the size of the state that an expansion copies: large ones need frequent polls.
    pub fn new(budget: &'a Budget<'a>, words: usize) -> Meter<'a> {
        let poll_interval = (512 / words as u64).max(1);
        Meter {
            budget,
            lower_bound: LowerBound::proved(Length(0)),
            effort: Effort::default(),
            poll_interval,
            next_poll: 0,
            next_report: poll_interval * Meter::POLLS_PER_REPORT,
        }
    }

    /// Counts a child, whether or not it is kept.
    #[inline(always)]
    pub fn generate(&mut self) {
        self.effort.generated += 1;
    }

    /// Asks for one more expansion.
    #[inline(always)]
    pub fn expand(&mut self) -> Result<(), Halt> {
        if self.effort.expanded == self.next_poll {
            self.poll()?;
        }
        self.effort.expanded += 1;
        Ok(())
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halt> {
        if self.budget.stop.is_due() || self.lower_bound.length() > self.budget.last_bound {
            return Err(Halt::Stopped);
        }
        if self.effort.expanded >= self.next_report {
            self.report();
        }
        self.next_poll += self.poll_interval;
        Ok(())
    }

    fn report(&mut self) {
        (self.budget.progress)(self.lower_bound, self.effort.expanded);
        self.next_report = self.effort.expanded + self.poll_interval * Meter::POLLS_PER_REPORT;
    }

    /// Records that the search has exhausted all lengths below this one.
    pub fn prove(&mut self, length: Length) {
        if length > self.lower_bound.length() {
            self.lower_bound = LowerBound::proved(length);
            if length > self.budget.last_bound {
                self.next_poll = self.effort.expanded;
            }
            self.report();
        }
    }

    pub fn finish<Step>(self, outcome: Result<Vec<Step>, Halt>) -> Searched<Step> {
        let end = match outcome {
            Ok(steps) => End::Solved(steps),
            Err(Halt::Stopped) => End::Stopped,
            Err(Halt::OutOfMemory) => End::OutOfMemory,
        };
        Searched { end, lower_bound: self.lower_bound, effort: self.effort }
    }
}
