//! What a search may spend, and what it hands back.
//!
//! A search counts every expansion on a [`Meter`] before it makes it. The meter holds the best
//! bound proved so far, so a search that is halted anywhere still reports the truth.

use crate::board::{Length, Move, Slide};
use crate::sys::{ByteSize, Stop};

/// The limits of one search.
#[derive(Clone)]
pub(crate) struct Budget<'a> {
    pub stop: Stop,
    /// The most that stored states may take.
    pub memory: ByteSize,
    pub expansions: Option<u64>,
    /// Whether a thread may be started to free the stored states.
    pub may_start_thread: bool,
    /// Told the lower bound and the expansions, when the bound rises and now and then between.
    pub progress: &'a (dyn Fn(Length, u64) + Sync),
}

impl Budget<'_> {
    pub fn unlimited() -> Budget<'static> {
        Budget {
            stop: Stop::default(),
            memory: ByteSize(u64::MAX),
            expansions: None,
            may_start_thread: false,
            progress: &|_, _| {},
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Searched<Step = Move> {
    pub end: End<Step>,
    /// No solution is shorter. It is the solution's length where there is one.
    pub lower_bound: Length,
    pub expanded: u64,
}

impl Searched<Slide> {
    /// The same with its solution spelled a tile at a time.
    pub fn spelled_out(self) -> Searched {
        let end = match self.end {
            End::Solved(slides) => End::Solved(slides.into_iter().flat_map(Slide::steps).collect()),
            End::Stopped => End::Stopped,
            End::OutOfMemory => End::OutOfMemory,
        };
        Searched { end, lower_bound: self.lower_bound, expanded: self.expanded }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum End<Step = Move> {
    /// A shortest solution.
    Solved(Vec<Step>),
    /// The stop was due, or the expansions were used up.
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
    lower_bound: Length,
    expanded: u64,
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
            lower_bound: Length(0),
            expanded: 0,
            poll_interval,
            next_poll: 0,
            next_report: poll_interval * Meter::POLLS_PER_REPORT,
        }
    }

    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// Asks for one more expansion.
    #[inline(always)]
    pub fn expand(&mut self) -> Result<(), Halt> {
        if self.expanded == self.next_poll {
            self.poll()?;
        }
        self.expanded += 1;
        Ok(())
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halt> {
        let limit = self.budget.expansions.unwrap_or(u64::MAX);
        if self.expanded >= limit || self.budget.stop.is_due() {
            return Err(Halt::Stopped);
        }
        if self.expanded >= self.next_report {
            self.report();
        }
        self.next_poll = limit.min(self.expanded + self.poll_interval);
        Ok(())
    }

    fn report(&mut self) {
        (self.budget.progress)(self.lower_bound, self.expanded);
        self.next_report = self.expanded + self.poll_interval * Meter::POLLS_PER_REPORT;
    }

    /// Records that no solution is shorter than `bound`.
    pub fn prove(&mut self, bound: Length) {
        if bound > self.lower_bound {
            self.lower_bound = bound;
            self.report();
        }
    }

    /// Takes over a count that other meters have carried on.
    pub fn catch_up(&mut self, expanded: u64) {
        (self.expanded, self.next_poll) = (expanded, expanded);
    }

    /// For a search in which each step is a move.
    pub fn finish<Step>(self, outcome: Result<Vec<Step>, Halt>) -> Searched<Step> {
        self.finish_with(outcome, |steps| Length(steps.len() as u32))
    }

    pub fn finish_with<Step>(
        self,
        outcome: Result<Vec<Step>, Halt>,
        length: impl Fn(&[Step]) -> Length,
    ) -> Searched<Step> {
        let (lower_bound, end) = match outcome {
            Ok(steps) => (length(&steps), End::Solved(steps)),
            Err(Halt::Stopped) => (self.lower_bound, End::Stopped),
            Err(Halt::OutOfMemory) => (self.lower_bound, End::OutOfMemory),
        };
        debug_assert!(lower_bound >= self.lower_bound, "a proved bound passed a solution");
        Searched { end, lower_bound, expanded: self.expanded }
    }
}
