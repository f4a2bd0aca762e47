//! All that is known about one board's search.

use std::sync::Arc;
use std::time::Duration;

use super::counters::Counters;
use super::ladder::{self, Ladder};
use crate::board::{Length, Move, Puzzle, SlideMetric};
use crate::search::LowerBound;
use crate::search::ida::{Effort, Iteration};
use crate::solver::engine::Setting;
use crate::solver::outcome::CostBounds;

/// Each iteration is about this many times the one before, until two have been measured.
const USUAL_GROWTH: f64 = 7.0;

/// An iteration that was paused, with the size that it is expected to reach.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OpenIteration {
    pub iteration: Iteration,
    pub expected: f64,
}

impl OpenIteration {
    /// The expansions left. One that has outgrown its estimate may have as much again ahead.
    pub fn ahead(&self) -> f64 {
        let done = self.iteration.effort.expanded as f64;
        if done < self.expected { self.expected - done } else { done }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SearchState {
    pub metric: SlideMetric,
    /// The puzzle, if it has costs. Bounds and lengths then count steps of cost.
    pub costed: Option<Arc<Puzzle>>,
    pub proved: LowerBound,
    pub best: Option<Vec<Move>>,
    pub expanded: u64,
    pub counters: Counters,
    /// The search time when the state was last saved or handed over.
    pub time: Duration,
    /// The limit, if the search ran into one.
    pub timed_out: Option<Duration>,
    /// That of the open iteration, or the one that was chosen for the board.
    pub setting: Option<Setting>,
    pub open: Option<OpenIteration>,
    /// The sizes of the last two iterations, the later one second.
    pub sizes: [u64; 2],
    /// The widest beam so far.
    pub width: usize,
    /// That width when the best solution was found.
    pub width_at_best: usize,
    /// The expansions that lay ahead when partitions were last chosen, or 0.
    pub tuned_for: f64,
}

impl SearchState {
    pub fn new(puzzle: &Puzzle) -> SearchState {
        SearchState {
            metric: puzzle.metric(),
            costed: puzzle.costs().map(|_| Arc::new(puzzle.clone())),
            proved: LowerBound::of(puzzle),
            best: puzzle.is_solved_by(&[]).then(Vec::new),
            expanded: 0,
            counters: Counters::default(),
            time: Duration::ZERO,
            timed_out: None,
            setting: None,
            open: None,
            sizes: [0; 2],
            width: 0,
            width_at_best: 0,
            tuned_for: 0.0,
        }
    }

    /// For a board with a known solution, one move of this `price` from a board whose bound is `proved`.
    pub fn beside(
        puzzle: &Puzzle,
        proved: LowerBound,
        price: u32,
        solution: Vec<Move>,
    ) -> SearchState {
        let mut state =
            SearchState { proved: proved.for_neighbour(puzzle, price), ..SearchState::new(puzzle) };
        state.offer(solution);
        state
    }

    /// No solution is shorter.
    pub fn lower_bound(&self) -> Length {
        self.proved.length()
    }

    fn measure(&self, moves: &[Move]) -> u64 {
        self.costed
            .as_ref()
            .map_or_else(|| self.metric.length(moves).0.into(), |it| it.measure(moves))
    }

    /// A path's length as bounds count it. One that is too dear to count is above them all.
    pub fn length_of(&self, moves: &[Move]) -> Length {
        Length(self.measure(moves).min(u32::MAX.into()) as u32)
    }

    pub fn best_length(&self) -> Option<Length> {
        self.best.as_ref().map(|moves| self.length_of(moves))
    }

    /// What users are told: a lower bound on the moves, those of the best solution, and the costs.
    pub fn standing(&self) -> (Length, Option<Length>, Option<CostBounds>) {
        let length = self.best.as_ref().map(|moves| self.metric.length(moves));
        let Some((puzzle, pricing)) = self.costed.as_ref().and_then(|it| Some((it, it.pricing()?)))
        else {
            return (self.lower_bound(), length, None);
        };
        let best = self.best.as_ref().and_then(|moves| puzzle.cost(moves));
        let least = pricing.step.times(puzzle.priced_manhattan().max(self.lower_bound().0.into()));
        let lower_bound = best.filter(|_| self.is_proved()).unwrap_or(least);
        let moves = if puzzle.is_priced() { puzzle.manhattan() } else { self.lower_bound() };
        (moves, length, Some(CostBounds { best, lower_bound, step: pricing.step }))
    }

    /// How its bounds are chosen, unless they rise a stride at a time.
    pub fn ladder(&self) -> Option<Ladder<'_>> {
        let pricing = self.costed.as_ref().filter(|it| it.is_priced())?.pricing()?;
        let (iterations, shortest) = (&self.counters.iterations, 2 * pricing.cheapest);
        Some(Ladder { iterations, sizes: self.sizes, lower_bound: self.lower_bound(), shortest })
    }

    /// That of the next iteration, if no solution is sought first.
    pub fn next_bound(&self) -> Length {
        let Some(ladder) = self.ladder() else { return self.lower_bound() };
        let below_best =
            self.metric.below(self.best_length().unwrap_or(Length::MOST).min(Length::MOST));
        ladder.next_bound().min(below_best).max(self.lower_bound())
    }

    /// About how many iterations lead from one bound up to another.
    pub fn leaps(&self, from: Length, to: Length) -> u32 {
        to.0.saturating_sub(from.0) / self.ladder().map_or(self.metric.stride(), |it| it.leap())
    }

    pub fn is_solved_within(&self, bound: Length) -> bool {
        self.best_length().is_some_and(|length| length <= bound)
    }

    pub fn is_proved(&self) -> bool {
        self.is_solved_within(self.lower_bound())
    }

    /// Keeps a solution if it is the shortest so far.
    pub fn offer(&mut self, moves: Vec<Move>) {
        if self.best.as_ref().is_none_or(|best| self.measure(&moves) < self.measure(best)) {
            let length = self.length_of(&moves);
            (self.best, self.width_at_best) = (Some(moves), self.width);
            // An iteration that holds a solution can rule nothing out.
            self.open.take_if(|open| open.iteration.bound() >= length);
        }
    }

    pub fn prove(&mut self, bound: LowerBound) {
        self.proved = self.proved.max(bound);
        self.open.take_if(|open| open.iteration.bound() < bound.length());
    }

    /// Adds the work of a search that counts its children.
    pub fn count(&mut self, effort: Effort) {
        self.expanded += effort.expanded;
        self.counters.counted += effort;
    }

    /// Takes in what an iteration without a solution has proved.
    pub fn rule_out(&mut self, iteration: &Iteration, proved: LowerBound) {
        let follows_last = iteration.bound() == self.lower_bound() || self.ladder().is_some();
        self.sizes = [if follows_last { self.sizes[1] } else { 0 }, iteration.effort.expanded];
        self.prove(proved);
    }

    /// Takes a sampled `size` at `bound` in place of the last iterations, under a setting that starts
    /// from `first_bound`.
    pub fn expect(&mut self, first_bound: Length, bound: Length, size: f64) {
        let strides = self.metric.strides(self.lower_bound().max(first_bound), bound);
        self.sizes = [0, 1 + (size / USUAL_GROWTH.powi(1 + strides as i32)) as u64];
    }

    /// The size of the iteration at `bound`, extrapolated from the last two.
    pub fn extrapolated(&self, bound: Length) -> f64 {
        if let Some(ladder) = self.ladder() {
            let rise = self.metric.above(bound).0.saturating_sub(self.lower_bound().0);
            let leaps = f64::from(rise) / f64::from(ladder.leap());
            return self.sizes[1].max(1) as f64 * ladder::GROWTH.powf(leaps);
        }
        let growth = match self.sizes {
            [before, last] if before > 100 => (last as f64 / before as f64).clamp(2.0, 10.0),
            _ => USUAL_GROWTH,
        };
        self.sizes[1].max(1) as f64
            * growth.powi(1 + self.metric.strides(self.lower_bound(), bound) as i32)
    }
}
