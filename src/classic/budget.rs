//! What a search may spend, and what it hands back.
//!
//! A search counts every expansion on a [`Meter`] before it makes it. The meter holds the best
//! bound proved so far, so a search that is halted anywhere still reports the truth.

use crate::board::{Length, Move, Slide};
use crate::heuristic::Weight;
use crate::ida::{Effort, IterationCount};
use crate::sys::{ByteSize, Instant, Stop};

/// The limits of one search.
#[derive(Clone)]
pub(crate) struct Budget<'a> {
    pub stop: Stop,
    /// The most that stored states may take.
    pub memory: ByteSize,
    pub expansions: Option<u64>,
    /// What the estimate has been multiplied by, so that a bound proves that much less.
    pub weight: Weight,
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
            weight: Weight::default(),
            may_start_thread: false,
            progress: &|_, _| {},
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Searched<Step = Move> {
    pub end: End<Step>,
    /// No solution is shorter. Without a weight, it is the solution's length where there is one.
    pub lower_bound: Length,
    pub expanded: u64,
    pub generated: u64,
    /// Those of IDA*.
    pub iterations: Vec<IterationCount>,
}

impl Searched<Slide> {
    /// The same with its solution spelled a tile at a time.
    pub fn spelled_out(self) -> Searched {
        let end = match self.end {
            End::Solved(slides) => End::Solved(slides.into_iter().flat_map(Slide::steps).collect()),
            End::Stopped => End::Stopped,
            End::OutOfMemory => End::OutOfMemory,
        };
        let Searched { lower_bound, expanded, generated, iterations, .. } = self;
        Searched { end, lower_bound, expanded, generated, iterations }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum End<Step = Move> {
    /// A shortest solution, or one within the weight of that.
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
    generated: u64,
    iterations: Vec<IterationCount>,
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
            generated: 0,
            iterations: Vec::new(),
            poll_interval,
            next_poll: 0,
            next_report: poll_interval * Meter::POLLS_PER_REPORT,
        }
    }

    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    pub fn generated(&self) -> u64 {
        self.generated
    }

    /// Counts children, whether or not they are kept.
    #[inline(always)]
    pub fn generate(&mut self, children: u64) {
        self.generated += children;
    }

    /// Runs an iteration and records it. One that finds nothing is complete.
    pub fn iteration<T>(
        &mut self,
        bound: Length,
        search: impl FnOnce(&mut Self) -> Result<Option<T>, Halt>,
    ) -> Result<Option<T>, Halt> {
        let (start, expanded, generated) = (Instant::now(), self.expanded, self.generated);
        let found = search(self);
        let effort =
            Effort { expanded: self.expanded - expanded, generated: self.generated - generated };
        let count = IterationCount::unfinished(bound, effort, start.elapsed());
        self.iterations.push(IterationCount { complete: matches!(found, Ok(None)), ..count });
        found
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

    /// Records that the search has ruled out all below `bound`.
    pub fn prove(&mut self, bound: Length) {
        let bound =
            if self.budget.weight.is_one() { bound } else { self.budget.weight.proved_by(bound) };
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
            Ok(steps) if !self.budget.weight.is_one() => (self.lower_bound, End::Solved(steps)),
            Ok(steps) => (length(&steps), End::Solved(steps)),
            Err(Halt::Stopped) => (self.lower_bound, End::Stopped),
            Err(Halt::OutOfMemory) => (self.lower_bound, End::OutOfMemory),
        };
        debug_assert!(lower_bound >= self.lower_bound, "a proved bound passed a solution");
        let Meter { expanded, generated, iterations, .. } = self;
        Searched { end, lower_bound, expanded, generated, iterations }
    }
}
