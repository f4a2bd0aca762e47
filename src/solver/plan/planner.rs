//! Deciding on the next step. All costs are in expansions.

use std::time::Duration;

use super::inputs::{Findings, Resources};
use super::step::{Quota, Step};
use crate::board::Length;
use crate::solver::engine::Improver;
use crate::solver::state::{OpenIteration, SearchState};

/// An iteration below this many expansions is simply run.
pub(crate) const EASY_ITERATION: f64 = 200e3;
/// Under a time limit, iterations are simply run up to this share of the time left.
const EASY_SHARE: f64 = 0.01;

/// The nodes a level of a sample that only has to tell an iteration's size.
pub(crate) const SIZING_POPULATION: usize = 192;
/// A size is sampled only if the iteration seems this many times as large as the sample.
const SAMPLE_MARGIN: f64 = 200.0;

/// The most that one search for a shorter solution may cost, as a share of the proof.
const IMPROVING_SHARE: f64 = 0.12;
const IDLE_IMPROVING_SHARE: f64 = 0.01;
const FIRST_WIDTH: usize = 64;
const WIDENING: usize = 4;
/// If no beam up to this width finds any solution, plain IDA* takes over.
const GIVE_UP_WIDTH: usize = 16_384;
/// By this width the best solution is seldom more than 6 too long.
const WIDTH_BEFORE_TUNING: usize = 4096;
/// A solution that has outlasted this much widening is seldom 4 too long.
const SETTLED_WIDENING: usize = 8;
/// A wider search runs slower than the last one did, since it fits the caches less well.
const TIME_MARGIN: f64 = 0.9;

/// Below this many expansions, choosing partitions would take longer than it saves.
const LEAST_TUNING_WORK: f64 = 8e6;
/// The work that a choice is sized for while the best solution may still fall, unless the searches
/// for a shorter one are themselves larger.
const QUICK_TUNING_WORK: f64 = 15e6;
/// A second choice needs this many times the work that the first was sized for.
const RETUNING_FACTOR: f64 = 2.5;
const LEAST_RETUNING_WORK: f64 = 40e6;
/// Walking distance is tried from this much work on, and again for each such factor more.
const LEAST_WALKING_WORK: f64 = 4e6;
const RETRYING_FACTOR: f64 = 16.0;

/// While the proof is out of reach, an iteration that raises the bound may take this share of the
/// time left.
const BOUND_SHARE: f64 = 0.25;
/// A board is deep if its proof is still larger than this after the first beams.
const DEEP_PROOF: f64 = 1e14;
/// There the share is larger, since more time does little for the solution.
const DEEP_BOUND_SHARE: f64 = 0.4;
/// Without a time limit, each sweep takes twice as long as all before it, and waits for the
/// iterations that take up to so many times as long.
const FIRST_SWEEP: Duration = Duration::from_millis(250);
const ITERATION_PER_SWEEP: f64 = 4.0;
/// An iteration is paused once it has taken this many times the time that it was allowed.
const OVERRUN: f64 = 1.5;
/// An open iteration that needs less than this share of the time left is simply finished.
const QUICK_SHARE: f64 = 0.1;

/// The one look of [`Improver::Once`]: a share of a time limit, up to a most. Without a limit it is
/// only there for an interruption, so it takes the least.
const LOOK_SHARE: f64 = 0.2;
const LONGEST_LOOK: Duration = Duration::from_millis(100);
const SHORTEST_LOOK: Duration = Duration::from_millis(2);

/// In turns under a time limit: the shares for proving before each of the first two shortenings,
/// and for those shortenings.
const PROVING_SHARES: [f64; 2] = [0.02, 0.05];
const SHORTENING_SHARES: [f64; 2] = [0.03, 0.15];
/// A proof gains about one iteration for each sixfold of its time. So a brief try that leaves a gap
/// of more iterations than this will not close it with all the time that is left.
const PROVABLE_STRIDES: u32 = 4;
/// In turns with no end in sight, each is about ten times as long as the last.
const FIRST_TURN: Duration = Duration::from_millis(20);
const PROVING_PER_SHORTENING: u32 = 16;

/// The next step of a search that is not yet proved.
pub(crate) fn next_step(state: &SearchState, findings: &Findings, resources: &Resources) -> Step {
    let (Ok(step) | Err(step)) = Planner { state, findings, resources }.decide();
    step
}

/// A value, or the sampling that has to come before it is known.
type OnceSampled<T> = Result<T, Step>;

struct Planner<'a> {
    state: &'a SearchState,
    findings: &'a Findings,
    resources: &'a Resources,
}

impl Planner<'_> {
    fn decide(&self) -> OnceSampled<Step> {
        let Planner { state, findings, resources } = *self;
        let bound = state.next_bound().min(resources.last_bound).max(findings.next_bound);
        let is_easy =
            state.extrapolated(bound) < EASY_ITERATION.min(EASY_SHARE * resources.affordable());
        match (resources.improver, state.best_length()) {
            (Improver::InTurns, _) if bound > resources.highest_bound => {
                Ok(Step::Shorten(self.sweep()))
            }
            (Improver::InTurns, _) => self.take_turns(bound, is_easy),
            _ if is_easy || self.finishes_open() => self.iterate(bound),
            (Improver::Once, _) if findings.shortenings == 0 => {
                let share = |left: Duration| left.mul_f64(LOOK_SHARE).min(LONGEST_LOOK);
                Ok(Step::Shorten(resources.time_left.map_or(SHORTEST_LOOK, share)))
            }
            (Improver::Beams, Some(best)) => {
                self.improve_or_prove(state.metric.below(best).min(resources.last_bound))
            }
            (Improver::Beams, None) if state.width < GIVE_UP_WIDTH => {
                Ok(Step::Beam { width: (state.width * WIDENING).max(FIRST_WIDTH) })
            }
            _ => self.tuning(bound, f64::INFINITY)?.map_or_else(|| self.iterate(bound), Ok),
        }
    }

    fn open(&self) -> Option<&OpenIteration> {
        self.state.open.as_ref().filter(|_| self.resources.may_resume)
    }

    /// Plain IDA* leaves an iteration but no solution, and the time may be up before that ends. So
    /// the beams that would have come first are caught up on, unless it ends soon.
    fn finishes_open(&self) -> bool {
        self.open().is_some_and(|open| {
            let ends_soon = open.ahead() < QUICK_SHARE * self.resources.affordable();
            self.findings.finishes_open || (self.state.best.is_some() && ends_soon)
        })
    }

    /// Without samples the size of an iteration is hard to foresee, so turns go by the clock.
    fn take_turns(&self, bound: Length, is_easy: bool) -> OnceSampled<Step> {
        let Findings { proving_time, shortenings, shortening_time, .. } = *self.findings;
        let prove_until =
            |total: Duration| self.iterate_within(bound, Quota::of_time(total - proving_time));
        let Some(left) = self.resources.time_left else {
            let due = PROVING_PER_SHORTENING * shortening_time + FIRST_TURN;
            return if proving_time < due {
                prove_until(due)
            } else {
                Ok(Step::Shorten(proving_time / 2))
            };
        };
        let best = self.state.best_length();
        let gap = best.map_or(u32::MAX, |best| self.state.leaps(bound, best));
        let [first_try, second_try] = PROVING_SHARES.map(|share| left.mul_f64(share));
        match shortenings {
            0 if is_easy && proving_time < first_try => prove_until(first_try),
            0 => Ok(Step::Shorten(left.mul_f64(SHORTENING_SHARES[0]))),
            1 if proving_time < second_try => prove_until(second_try),
            // The best solution so far may be a stride too long.
            1 if gap <= PROVABLE_STRIDES + 1 => {
                Ok(Step::Shorten(left.mul_f64(SHORTENING_SHARES[1])))
            }
            1 | 2 if gap > PROVABLE_STRIDES => Ok(Step::Shorten(left)),
            _ => self.iterate(bound),
        }
    }

    /// `target` is the bound of the proof.
    fn improve_or_prove(&self, target: Length) -> OnceSampled<Step> {
        let Planner { state, resources, .. } = *self;
        let (lower_bound, metric) = (state.lower_bound(), state.metric);
        let (proof, gap) = (self.size(target)?, metric.strides(lower_bound, target));
        let is_in_reach = proof <= resources.affordable();
        let is_deep = proof > DEEP_PROOF || (resources.has_walking && !is_in_reach);
        if is_deep && state.width >= WIDTH_BEFORE_TUNING {
            return self.raise_bound_or_sweep(target);
        }
        // A shorter solution saves nothing while the last bound ends the search first.
        let can_save = state.is_solved_within(metric.above(metric.above(target)));
        let budget = if is_in_reach {
            (if can_save { IMPROVING_SHARE } else { IDLE_IMPROVING_SHARE }) * proof
                / resources.directions()
        } else {
            f64::INFINITY
        };
        let depth = f64::from(target.min(resources.highest_bound).0.max(1));
        if let Some(width) = self.next_width(budget / depth, depth) {
            let cost = width as f64 * depth;
            let next = WIDENING as f64 * cost;
            // Cheap iterations raise the bound, and show when the solution so far is a poor one.
            if is_in_reach && gap > 1 && state.extrapolated(lower_bound) < cost / 4.0 {
                return self.iterate(lower_bound);
            }
            // The best solution may still be too long, so this choice is a quick one.
            let bound = if gap > 0 { metric.below(target) } else { target };
            let tuning = match width > WIDTH_BEFORE_TUNING {
                true => {
                    self.tuning(bound, next.max(QUICK_TUNING_WORK * resources.tuning_scale()))?
                }
                false => None,
            };
            // The lower bound is half of an unproved answer, so a wide beam waits for it.
            let for_bound = BOUND_SHARE * resources.affordable();
            let waits = !is_in_reach && state.width >= WIDTH_BEFORE_TUNING;
            let first = match tuning {
                None if waits => self.raise_bound(next.min(for_bound))?,
                tuning => tuning,
            };
            return Ok(first.unwrap_or(Step::Beam { width }));
        }
        if !is_in_reach {
            return self.iterate(lower_bound);
        }
        // The proof's tree contains the iteration below it, so that one is skipped unless it may
        // hold a solution.
        let is_settled = state.width / SETTLED_WIDENING >= state.width_at_best;
        let bound = if is_settled && gap == 1 { target } else { lower_bound };
        self.tuning(target, f64::INFINITY)?.map_or_else(|| self.iterate(bound), Ok)
    }

    /// On a deep board the tables are a poor guide for a beam, and sweeps find shorter solutions. So
    /// the tables serve the lower bound alone, and are chosen for the first iteration out of reach.
    fn raise_bound_or_sweep(&self, target: Length) -> OnceSampled<Step> {
        let (state, resources, sweep) = (self.state, self.resources, self.sweep());
        let share = resources.time_left.map_or(ITERATION_PER_SWEEP, |_| DEEP_BOUND_SHARE);
        let allowance = share * sweep.as_secs_f64() * resources.rate();
        let mut beyond = state.lower_bound();
        while beyond < target && self.size(beyond)? <= allowance {
            beyond = state.metric.above(beyond);
        }
        match self.tuning(beyond, allowance)? {
            Some(tuning) => Ok(tuning),
            None => Ok(self.raise_bound(allowance)?.unwrap_or(Step::Shorten(sweep))),
        }
    }

    /// The time for seeking shorter solutions, where no proof is in sight.
    fn sweep(&self) -> Duration {
        self.resources.time_left.unwrap_or(FIRST_SWEEP.max(2 * self.findings.shortening_time))
    }

    /// The lowest iteration, if it should end within so many expansions.
    fn raise_bound(&self, allowance: f64) -> OnceSampled<Option<Step>> {
        let bound = self.state.lower_bound();
        let ahead = self.open().map_or_else(|| self.size(bound), |open| Ok(open.ahead()))?;
        let time = Duration::from_secs_f64(OVERRUN * allowance / self.resources.rate());
        (ahead <= allowance).then(|| self.iterate_within(bound, Quota::of_time(time))).transpose()
    }

    /// The width of the next search for a shorter solution, if one up to `most` fits the time.
    fn next_width(&self, most: f64, depth: f64) -> Option<usize> {
        let (resources, last, widening) =
            (self.resources, self.state.width as f64, WIDENING as f64);
        let rate = self.findings.beam_rate.unwrap_or(resources.rate() / 4.0);
        let seconds = resources.time_left.map_or(f64::INFINITY, |left| left.as_secs_f64());
        let in_time = seconds * rate * TIME_MARGIN / depth;
        let mut width = (last * widening).max(FIRST_WIDTH as f64).min(most);
        // When only one more search fits the time after this one, it is better to take all of it now.
        if in_time < width * widening && most > in_time {
            width = in_time;
        }
        let widest = resources.widest_beam() as f64;
        if width > widest && (!resources.may_pass || (last < widest && width < 3.0 * widest)) {
            width = widest;
        }
        let width = width.floor();
        (width >= 1.5 * last && width >= 1.0 && width <= in_time).then_some(width as usize)
    }

    /// Tuning for the iteration at `bound`, sized for at most `most` work, if that pays.
    fn tuning(&self, bound: Length, most: f64) -> OnceSampled<Option<Step>> {
        let (resources, scale) = (self.resources, self.resources.tuning_scale());
        // The units of an open iteration belong to their setting.
        if self.open().is_some() || (resources.most_tuned_work == 0.0 && !resources.may_add_walking)
        {
            return Ok(None);
        }
        let work = self.size(bound)?.min(resources.affordable());
        let least = LEAST_WALKING_WORK.max(RETRYING_FACTOR * self.findings.walking_tried_for);
        if resources.may_add_walking && work > least {
            return Ok(Some(Step::AddWalking { bound, work }));
        }
        let work = work.min(most).min(resources.most_tuned_work);
        let least = match self.state.tuned_for {
            0.0 if resources.time_left.is_some() => 5.0 * LEAST_TUNING_WORK * scale,
            0.0 => LEAST_TUNING_WORK * scale,
            before => (RETUNING_FACTOR * before).max(LEAST_RETUNING_WORK * scale),
        };
        Ok((work > least).then_some(Step::Tune { bound, work }))
    }

    fn iterate(&self, bound: Length) -> OnceSampled<Step> {
        self.iterate_within(bound, Quota::ALL)
    }

    /// An open iteration comes before any other, unless it has used up its budget.
    fn iterate_within(&self, bound: Length, quota: Quota) -> OnceSampled<Step> {
        let budget = |bound| self.state.ladder().map_or(u64::MAX, |it| it.budget_at(bound));
        let done = |open: &OpenIteration| open.iteration.effort.expanded;
        let (bound, expected) =
            match self.open().filter(|it| done(it) < budget(it.iteration.bound())) {
                Some(open) => (open.iteration.bound(), open.expected),
                None => (bound, self.size(bound)?),
            };
        let quota = Quota { expansions: quota.expansions.min(budget(bound)), ..quota };
        Ok(Step::Iterate { bound, expected, quota })
    }

    /// The size of the iteration at `bound`: extrapolated if that is small or time is short, else sampled.
    fn size(&self, bound: Length) -> OnceSampled<f64> {
        if let Some(&(_, size)) = self.findings.sizes.iter().find(|it| it.0 == bound) {
            return Ok(size);
        }
        let extrapolated = self.state.extrapolated(bound);
        let sample_cost = (SIZING_POPULATION * bound.0 as usize) as f64;
        let is_worth_sampling = self.resources.improver == Improver::Beams
            && bound <= self.resources.highest_bound
            && extrapolated.min(self.resources.affordable()) > SAMPLE_MARGIN * sample_cost;
        if is_worth_sampling { Err(Step::Sample(bound)) } else { Ok(extrapolated) }
    }
}
