//! The plan of a search over tables.
//!
//! Easy boards are plain IDA*. On a hard board the last iteration would cost more than all the
//! others, so the solution comes from cheaper searches and IDA* only proves that none is shorter.
//! Each step is taken when it costs a small share of the proof that it might save.

use std::sync::Arc;

use super::attempt::Attempt;
use super::toolkit::Gear;
use super::{SolveError, Technique};
use crate::board::{Length, Move, Puzzle};
use crate::ida::{Root, Sample};

/// An iteration below this many expansions is simply run.
pub(super) const EASY_ITERATION: f64 = 200e3;
/// Under a time limit, iterations are simply run up to this share of the time left.
const EASY_SHARE: f64 = 0.01;
/// The most that one search for a shorter solution may cost, as a share of the proof.
const IMPROVING_SHARE: f64 = 0.12;
/// Expansions a second on one thread, on the slow side.
const THREAD_RATE: f64 = 5e6;
/// By this width the best solution is seldom more than 6 too long.
pub(super) const WIDTH_BEFORE_TUNING: usize = 4096;
/// A solution that has outlasted this much widening is seldom 4 too long.
const SETTLED_WIDENING: usize = 32;
/// The most work that a choice of partitions is sized for while the best solution may still fall.
const QUICK_TUNING_WORK: f64 = 60e6;
const ESTIMATE_POPULATION: usize = 192;

/// A puzzle as one setting sees it.
pub(super) struct View<'r> {
    pub gear: &'r Gear,
    pub root: &'r Root<'r>,
    /// The last sampled estimate, with its bound.
    estimate: Option<(Length, f64)>,
    /// Expansions a second of the last search for a shorter solution.
    pub improving_rate: Option<f64>,
}

impl<'r> View<'r> {
    pub fn new(gear: &'r Gear, root: &'r Root<'r>) -> View<'r> {
        View { gear, root, estimate: None, improving_rate: None }
    }

    /// Turns a solution of the searched puzzle into one of the given puzzle.
    pub fn forwards(&self, moves: Vec<Move>) -> Vec<Move> {
        if self.gear.setting.reversed { Move::undoing(&moves) } else { moves }
    }
}

enum Step {
    Iterate(Length),
    Improve { width: usize },
    Tune { bound: Length, work: f64 },
}

impl Attempt<'_> {
    pub fn search_with_tables(&mut self) -> Result<(), SolveError> {
        if self.standing.setting.is_none() {
            self.try_quick_start()?;
        }
        let is_chosen =
            self.standing.tuned_for > 0.0 && self.context.options.catalogue.is_automatic();
        self.resume_iteration()?;
        if self.standing.is_proved() || self.standing.iteration.is_some() {
            return Ok(());
        }
        // A setting that was not chosen for the board may have been a makeshift under a time limit.
        self.standing.setting.take_if(|_| !is_chosen);
        let mut gear = match self.standing.setting.clone() {
            Some(setting) => self.load(setting)?,
            None => self.usual_gear()?,
        };
        while let Some(better) = self.search_under(&gear)? {
            gear = better;
        }
        Ok(())
    }

    /// Returns when the search is over, or with better gear to go on with.
    fn search_under(&mut self, gear: &Gear) -> Result<Option<Arc<Gear>>, SolveError> {
        let puzzle: Puzzle = gear.setting.orient(self.puzzle);
        let root = Root::new(&gear.rules, &puzzle)?;
        let mut view = View::new(gear, &root);
        self.standing.prove(root.estimate());
        while !self.standing.is_proved() && !self.stop.is_due() {
            match self.next_step(&mut view) {
                Step::Iterate(bound) => {
                    let predicted = self.estimate(&mut view, bound);
                    self.iterate(&view, bound, predicted)?;
                }
                Step::Improve { width } => self.improve(&mut view, width)?,
                Step::Tune { bound, work } => {
                    if let Some(better) = self.tune(&view, bound, work)? {
                        return Ok(Some(better));
                    }
                }
            }
            self.save_if_due()?;
        }
        Ok(None)
    }

    /// Expansions a second, on all threads.
    pub fn rate(&self) -> f64 {
        THREAD_RATE * self.context.sweeper.threads() as f64
    }

    /// The expansions that fit in the time left.
    pub fn affordable(&self) -> f64 {
        self.stop.time_left().map_or(f64::INFINITY, |left| left.as_secs_f64() * self.rate())
    }

    fn next_step(&mut self, view: &mut View<'_>) -> Step {
        let lower_bound = self.standing.lower_bound;
        let next = self.standing.predicted(lower_bound);
        let may_improve = self.context.options.allows_lever(Technique::BEAM);
        if next < EASY_ITERATION.min(EASY_SHARE * self.affordable()) {
            return Step::Iterate(lower_bound);
        }
        let best = match self.standing.best_length() {
            Some(best) if may_improve => best,
            None if may_improve && self.standing.width < super::improve::GIVE_UP_WIDTH => {
                return Step::Improve { width: self.first_width() };
            }
            _ => {
                return self
                    .tuning(view, lower_bound, f64::INFINITY)
                    .unwrap_or(Step::Iterate(lower_bound));
            }
        };

        let target = best - 2;
        let proof = self.estimate(view, target);
        let in_reach = proof <= self.affordable();
        let directions = if self.other_way.is_some() { 2.0 } else { 1.0 };
        let budget = if in_reach { IMPROVING_SHARE * proof / directions } else { f64::INFINITY };
        if let Some((width, cost)) = self.next_width(view, budget) {
            // Cheap iterations raise the bound, and show when the solution so far is a poor one.
            if in_reach && next < cost / 4.0 && lower_bound + 2 < target {
                return Step::Iterate(lower_bound);
            }
            // The best solution may still be too long, so this choice is a quick one.
            let is_wide = width > WIDTH_BEFORE_TUNING;
            let most = QUICK_TUNING_WORK * self.tuning_scale();
            let tuning =
                is_wide.then(|| self.tuning(view, lower_bound.max(target - 2), most)).flatten();
            return tuning.unwrap_or(Step::Improve { width });
        }
        if !in_reach {
            return Step::Iterate(lower_bound);
        }
        // The target's iteration covers the one below it, which is skipped if it looks empty.
        let looks_optimal = self.standing.width / SETTLED_WIDENING > self.standing.width_at_best;
        let bound = if looks_optimal && lower_bound + 2 == target { target } else { lower_bound };
        self.tuning(view, target, f64::INFINITY).unwrap_or(Step::Iterate(bound))
    }

    fn tuning(&mut self, view: &mut View<'_>, bound: Length, most: f64) -> Option<Step> {
        let work = self
            .may_tune(view)
            .then(|| self.estimate(view, bound).min(self.affordable()).min(most))?;
        self.tuning_pays(work).then_some(Step::Tune { bound, work })
    }

    /// The size of the iteration at `bound`: extrapolated if that is near or time is short, else sampled.
    fn estimate(&mut self, view: &mut View<'_>, bound: Length) -> f64 {
        let predicted = self.standing.predicted(bound);
        let sample_cost = (ESTIMATE_POPULATION * bound.0 as usize) as f64;
        let is_worth_sampling = predicted.min(self.affordable()) > 200.0 * sample_cost
            && bound <= view.root.highest_bound();
        match view.estimate {
            Some((known, size)) if known == bound => size,
            _ if !is_worth_sampling || !self.context.options.allows_lever(Technique::BEAM) => {
                predicted
            }
            _ => {
                let sample =
                    Sample::take(view.root, bound, ESTIMATE_POPULATION, None, bound.0.into());
                self.standing.expanded += sample.expanded();
                view.estimate.insert((bound, sample.size())).1
            }
        }
    }
}
