//! The plan of a search over tables: a pure function from where it stands to its next step.
//!
//! Easy boards are plain IDA*. On a hard board the last iteration would cost more than all the
//! others, so the solution comes from cheaper searches, and IDA* only runs *the proof*: the
//! iteration just below the best solution's length. Each other step is taken when it costs a small
//! share of the proof that it might save. All costs are in expansions.

use std::time::Duration;

use super::state::SearchState;
use crate::board::Length;

/// An iteration below this many expansions is simply run.
pub(super) const EASY_ITERATION: f64 = 200e3;
/// Under a time limit, iterations are simply run up to this share of the time left.
const EASY_SHARE: f64 = 0.01;
/// Expansions a second on one thread, on the slow side.
const THREAD_RATE: f64 = 8e6;

/// The nodes a level of a sample that only has to tell an iteration's size.
pub(super) const SIZING_POPULATION: usize = 192;
/// A size is sampled only if the iteration seems this many times as large as the sample.
const SAMPLE_MARGIN: f64 = 200.0;

/// The most that one search for a shorter solution may cost, as a share of the proof.
const IMPROVING_SHARE: f64 = 0.12;
const FIRST_WIDTH: usize = 64;
const WIDENING: usize = 4;
/// If no beam up to this width finds any solution, plain IDA* takes over.
const GIVE_UP_WIDTH: usize = 16_384;
/// By this width the best solution is seldom more than 6 too long.
const WIDTH_BEFORE_TUNING: usize = 4096;
/// Without a time limit, passes take over from beams at this width.
const BEAM_WIDTH_A_THREAD_PAIR: usize = 4096;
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    /// Rule this bound out, or find a solution within it.
    Iterate { bound: Length, expected: f64 },
    /// Estimate the size of an iteration.
    Sample(Length),
    /// Seek a shorter solution among about `width` nodes of each depth.
    Improve { width: usize },
    /// Choose partitions and a direction for an iteration of about `work` expansions.
    Tune { bound: Length, work: f64 },
}

/// What has been measured under the present setting.
#[derive(Clone, Debug, Default)]
pub(super) struct Findings {
    /// The sampled sizes of iterations.
    pub sizes: Vec<(Length, f64)>,
    /// Expansions a second of the last search for a shorter solution.
    pub improving_rate: Option<f64>,
}

/// The machine that a search has, and the techniques that it may use.
#[derive(Clone, Copy, Debug)]
pub(super) struct Means {
    /// On all machines together.
    pub threads: usize,
    /// Those of this machine, which alone runs beams.
    pub own_threads: usize,
    pub time_left: Option<Duration>,
    /// The widest beam that fits in memory.
    pub beam_room: usize,
    /// The highest bound that the kernel can search.
    pub highest_bound: Length,
    /// Whether shorter solutions are sought from both ends.
    pub is_two_way: bool,
    pub may_improve: bool,
    /// Whether IDA* over the most promising nodes may stand in for a beam that is too wide.
    pub may_pass: bool,
    pub may_tune: bool,
}

impl Means {
    /// Expansions a second, on all threads.
    pub fn rate(&self) -> f64 {
        THREAD_RATE * self.threads as f64
    }

    /// More threads speed the search up more than they do the choosing. So it takes this many
    /// times the work to justify the same choosing.
    pub fn tuning_scale(&self) -> f64 {
        (self.threads as f64 / 2.0).sqrt().max(1.0)
    }

    /// Beyond this width, a pass stands in for a beam.
    pub fn widest_beam(&self) -> usize {
        // A beam takes longer strides towards the optimum, but passes take the last ones for less.
        match self.time_left.is_none() && self.may_pass {
            true => self.beam_room.min(BEAM_WIDTH_A_THREAD_PAIR * self.own_threads.div_ceil(2)),
            false => self.beam_room,
        }
    }

    /// The expansions that fit in the time left.
    pub fn affordable(&self) -> f64 {
        self.time_left.map_or(f64::INFINITY, |left| left.as_secs_f64() * self.rate())
    }
}

/// The next step of a search that is not yet proved.
pub(super) fn next_step(state: &SearchState, findings: &Findings, means: &Means) -> Step {
    let (Ok(step) | Err(step)) = Planner { state, findings, means }.decide();
    step
}

/// A value, or the sampling that has to come before it is known.
type OnceSampled<T> = Result<T, Step>;

struct Planner<'a> {
    state: &'a SearchState,
    findings: &'a Findings,
    means: &'a Means,
}

impl Planner<'_> {
    fn decide(&self) -> OnceSampled<Step> {
        let Planner { state, means, .. } = *self;
        let lower_bound = state.lower_bound;
        if state.extrapolated(lower_bound) < EASY_ITERATION.min(EASY_SHARE * means.affordable()) {
            return self.iterate(lower_bound);
        }
        match state.best_length() {
            Some(best) if means.may_improve => self.improve_or_prove(state.metric.below(best)),
            None if means.may_improve && state.width < GIVE_UP_WIDTH => {
                Ok(Step::Improve { width: (state.width * WIDENING).max(FIRST_WIDTH) })
            }
            _ => self
                .tuning(lower_bound, f64::INFINITY)?
                .map_or_else(|| self.iterate(lower_bound), Ok),
        }
    }

    /// `target` is the bound of the proof.
    fn improve_or_prove(&self, target: Length) -> OnceSampled<Step> {
        let Planner { state, means, .. } = *self;
        let (lower_bound, metric) = (state.lower_bound, state.metric);
        let (proof, gap) = (self.size(target)?, metric.strides(lower_bound, target));
        let is_in_reach = proof <= means.affordable();
        let directions = if means.is_two_way { 2.0 } else { 1.0 };
        let budget = if is_in_reach { IMPROVING_SHARE * proof / directions } else { f64::INFINITY };
        let depth = f64::from(target.min(means.highest_bound).0.max(1));
        if let Some(width) = self.next_width(budget / depth, depth) {
            let cost = width as f64 * depth;
            // Cheap iterations raise the bound, and show when the solution so far is a poor one.
            if is_in_reach && gap > 1 && state.extrapolated(lower_bound) < cost / 4.0 {
                return self.iterate(lower_bound);
            }
            // The best solution may still be too long, so this choice is a quick one.
            let bound = if gap > 0 { metric.below(target) } else { target };
            let tuning = match width > WIDTH_BEFORE_TUNING {
                true => self.tuning(
                    bound,
                    (QUICK_TUNING_WORK * means.tuning_scale()).max(WIDENING as f64 * cost),
                )?,
                false => None,
            };
            return Ok(tuning.unwrap_or(Step::Improve { width }));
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

    /// The width of the next search for a shorter solution, if one up to `most` fits the time.
    fn next_width(&self, most: f64, depth: f64) -> Option<usize> {
        let (means, last, widening) = (self.means, self.state.width as f64, WIDENING as f64);
        let rate = self.findings.improving_rate.unwrap_or(means.rate() / 4.0);
        let seconds = means.time_left.map_or(f64::INFINITY, |left| left.as_secs_f64());
        let in_time = seconds * rate * TIME_MARGIN / depth;
        let mut width = (last * widening).max(FIRST_WIDTH as f64).min(most);
        // When only one more search fits the time after this one, it is better to take all of it now.
        if in_time < width * widening && most > in_time {
            width = in_time;
        }
        let widest = means.widest_beam() as f64;
        if width > widest && (!means.may_pass || (last < widest && width < 3.0 * widest)) {
            width = widest;
        }
        let width = width.floor();
        (width >= 1.5 * last && width >= 1.0 && width <= in_time).then_some(width as usize)
    }

    /// Tuning for the iteration at `bound`, sized for at most `most` work, if that pays.
    fn tuning(&self, bound: Length, most: f64) -> OnceSampled<Option<Step>> {
        let (means, scale) = (self.means, self.means.tuning_scale());
        if !means.may_tune {
            return Ok(None);
        }
        let work = self.size(bound)?.min(means.affordable()).min(most);
        let least = match self.state.tuned_for {
            0.0 if means.time_left.is_some() => 5.0 * LEAST_TUNING_WORK * scale,
            0.0 => LEAST_TUNING_WORK * scale,
            before => (RETUNING_FACTOR * before).max(LEAST_RETUNING_WORK * scale),
        };
        Ok((work > least).then_some(Step::Tune { bound, work }))
    }

    fn iterate(&self, bound: Length) -> OnceSampled<Step> {
        Ok(Step::Iterate { bound, expected: self.size(bound)? })
    }

    /// The size of the iteration at `bound`: extrapolated if that is small or time is short, else sampled.
    fn size(&self, bound: Length) -> OnceSampled<f64> {
        if let Some(&(_, size)) = self.findings.sizes.iter().find(|it| it.0 == bound) {
            return Ok(size);
        }
        let extrapolated = self.state.extrapolated(bound);
        let sample_cost = (SIZING_POPULATION * bound.0 as usize) as f64;
        let is_worth_sampling = self.means.may_improve
            && bound <= self.means.highest_bound
            && extrapolated.min(self.means.affordable()) > SAMPLE_MARGIN * sample_cost;
        if is_worth_sampling { Err(Step::Sample(bound)) } else { Ok(extrapolated) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Move;

    /// A 5×5 board with 100 proved, whose next iteration would take 7 million expansions.
    fn hard() -> (SearchState, Findings, Means) {
        let state = SearchState {
            lower_bound: Length(100),
            sizes: [0, 1_000_000],
            ..SearchState::default()
        };
        let sizes =
            [(100, 7e6), (102, 50e6), (104, 350e6)].map(|(bound, size)| (Length(bound), size));
        let means = Means {
            threads: 2,
            own_threads: 2,
            time_left: None,
            beam_room: 30_000,
            highest_bound: Length(300),
            is_two_way: false,
            may_improve: true,
            may_pass: true,
            may_tune: true,
        };
        (state, Findings { sizes: sizes.to_vec(), improving_rate: None }, means)
    }

    /// Gives it a solution, after searches of this width.
    fn solved_in(state: &mut SearchState, length: usize, width: usize) {
        (state.best, state.width, state.width_at_best) = (Some(vec![Move::Up; length]), width, 64);
    }

    #[test]
    fn each_situation_has_its_step() {
        type Change = fn(&mut SearchState, &mut Means);
        let iterate = |bound, expected| Step::Iterate { bound: Length(bound), expected };
        let tune = |bound, work| Step::Tune { bound: Length(bound), work };
        let improve = |width| Step::Improve { width };
        let cases: [(&str, Change, Step); 16] = [
            (
                "a small iteration is run",
                |s, _| (s.lower_bound, s.sizes) = (Length(90), [0, 1000]),
                iterate(90, 7000.0),
            ),
            ("a hard board first gets some solution", |_, _| {}, improve(64)),
            ("a beam that found none widens", |s, _| s.width = 64, improve(256)),
            (
                "after too many of those, IDA* takes over",
                |s, _| s.width = 16_384,
                iterate(100, 7e6),
            ),
            (
                "plain IDA* only iterates",
                |_, m| (m.may_improve, m.may_tune) = (false, false),
                iterate(100, 7e6),
            ),
            ("an unknown proof is sized", |s, _| solved_in(s, 110, 64), Step::Sample(Length(108))),
            ("narrow beams come before tuning", |s, _| solved_in(s, 106, 256), improve(1024)),
            (
                "a wide one gets a quick choice first",
                |s, _| solved_in(s, 106, 4096),
                tune(102, 15e6),
            ),
            (
                "an iteration that is cheap beside the next beam comes first",
                |s, _| {
                    solved_in(s, 106, 100_000);
                    s.tuned_for = 50e6
                },
                iterate(100, 7e6),
            ),
            (
                "the last search takes what is left of its share",
                |s, _| {
                    solved_in(s, 104, 20_000);
                    s.tuned_for = 50e6
                },
                improve(58_823),
            ),
            (
                "a far larger proof is tuned for again",
                |s, _| {
                    solved_in(s, 106, 400_000);
                    s.tuned_for = 50e6
                },
                tune(104, 350e6),
            ),
            (
                "the proof skips the iteration below it",
                |s, _| {
                    solved_in(s, 104, 60_000);
                    s.tuned_for = 50e6
                },
                iterate(102, 50e6),
            ),
            (
                "but not after a recent improvement",
                |s, _| {
                    solved_in(s, 104, 60_000);
                    (s.tuned_for, s.width_at_best) = (50e6, 16_384)
                },
                iterate(100, 7e6),
            ),
            (
                "without passes, memory bounds the width",
                |s, m| {
                    solved_in(s, 104, 16_384);
                    (m.may_tune, m.may_pass) = (false, false)
                },
                improve(30_000),
            ),
            (
                "the last search in a time limit takes all of it",
                |s, m| {
                    solved_in(s, 106, 256);
                    m.time_left = Some(Duration::from_millis(52))
                },
                improve(1800),
            ),
            (
                "many threads do not wait for a choice that saves little",
                |s, m| {
                    solved_in(s, 104, 60_000);
                    m.threads = 128
                },
                iterate(102, 50e6),
            ),
        ];
        for (what, change, step) in cases {
            let (mut state, findings, mut means) = hard();
            change(&mut state, &mut means);
            assert_eq!(next_step(&state, &findings, &means), step, "{what}");
        }
    }
}
