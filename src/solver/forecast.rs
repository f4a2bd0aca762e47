//! Telling what a solve would cost, before it is started.
//!
//! The forecast takes the solve's own steps for as long as they are cheap, which finds a good
//! solution and chooses the partitions. A sample then sizes the proof of that solution, and a
//! moment of that proof gives this machine's rate.

use std::sync::Arc;
use std::time::Duration;

use super::context::Solving;
use super::control::Control;
use super::facade::Solver;
use super::iterate::{Run, iterate};
use super::options::{Options, Technique, TimeLimit};
use super::outcome::{Outcome, SolveError};
use super::plan::{Findings, Means, Step, next_step};
use super::prepare::load_usual;
use super::prove::{means_of, take_step};
use super::setting::{LoadedSetting, SearchTree};
use super::shorter::find_any_solution;
use super::state::{OpenIteration, SearchState};
use crate::board::{Length, MAX_CELLS, Puzzle};
use crate::container::TableError;
use crate::ida::{self, Aim, Iteration, Sample};
use crate::sys::{Instant, Stop};

/// About how long the look takes, unless the options have a time limit.
const LOOK: Duration = Duration::from_secs(4);
/// Choosing partitions for more work than this would outlast the look.
const MOST_TUNING_WORK: f64 = 200e6;
const POPULATION: usize = 4096;
/// The share of the look that goes to timing the proof.
const TIMING_SHARE: f64 = 0.05;
/// A solve also runs lower iterations and wider searches for a shorter solution.
const SOLVE_OVER_PROOF: f64 = 1.25;

/// What a solve is likely to take. It rests on the best solution so far: each shorter one that the
/// solve goes on to find makes the proof several times cheaper.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// No solution is shorter.
    pub lower_bound: Length,
    /// The length of the best solution so far.
    pub length: Option<Length>,
    /// The expansions of a whole solve, unless there is nothing to go by.
    pub expansions: Option<f64>,
    /// Its search time on this solver's threads. It may be more than a [`Duration`] holds.
    pub seconds: Option<f64>,
}

impl Solver {
    /// Looks at a board for a few seconds, or for about the options' time limit, and predicts what
    /// its proof would cost. It chooses among the stored tables, and does not grow the pool.
    pub fn forecast(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Forecast, SolveError> {
        let look = if let TimeLimit::After(limit) = options.time_limit { limit } else { LOOK };
        let control = &Control { checkpoint: None, ..control.clone() };
        let mut options = Options {
            catalogue: options.catalogue.clone(),
            disabled: [&options.disabled[..], &[Technique::POOL_GROWTH]].concat(),
            time_limit: TimeLimit::After(look),
            ..Options::default()
        };
        if puzzle.shape().area() > MAX_CELLS || !puzzle.is_plain() || !puzzle.is_solvable() {
            return Ok(extrapolate(&self.solve(puzzle, &options, control)?));
        }
        // The plan must be that of a solve with all the time it needs.
        options.time_limit = TimeLimit::None;
        let context = self.context(&options, control);
        let solving = &mut Solving::new(context, puzzle, SearchState::new(puzzle), Duration::ZERO);
        let (mut loaded, mut other_way) = (load_usual(solving)?, None);
        while let Some(better) = take_cheap_steps(solving, &loaded, &mut other_way, look)? {
            loaded = Arc::new(better);
        }
        size_proof(solving, &SearchTree::new(&loaded, puzzle)?, look)
    }
}

/// Returns when the next step would not fit the look, or with a better setting to go on with.
fn take_cheap_steps(
    solving: &mut Solving<'_>,
    loaded: &LoadedSetting,
    other_way: &mut Option<LoadedSetting>,
    look: Duration,
) -> Result<Option<LoadedSetting>, SolveError> {
    let tree = &SearchTree::new(loaded, solving.puzzle)?;
    solving.state.prove(tree.root.estimate());
    let mut findings = Findings::default();
    while !solving.state.is_proved() && !solving.clock.is_due() {
        let (state, means) = (&solving.state, means_of(solving, tree, other_way.is_some()));
        let may_tune = means.may_tune && state.tuned_for < MOST_TUNING_WORK;
        let means = Means { may_tune, threads: means.own_threads, ..means };
        let left = look.as_secs_f64() * means.rate() - state.expanded as f64;
        let step = match next_step(state, &findings, &means) {
            Step::Iterate { expected, .. } if expected > left => break,
            Step::Iterate { bound, expected } => {
                let open = OpenIteration { iteration: Iteration::new(bound), expected };
                iterate(solving, tree, open, None)?;
                continue;
            }
            Step::Improve { width } => {
                let depth = f64::from(state.best_length().unwrap_or(state.lower_bound).0);
                let directions = if means.is_two_way { 2.0 } else { 1.0 };
                match width.min((left / depth / directions) as usize) {
                    width if 2 * width > 3 * state.width => Step::Improve { width },
                    _ => break,
                }
            }
            Step::Tune { bound, work } => Step::Tune { bound, work: work.min(MOST_TUNING_WORK) },
            step => step,
        };
        if let Some(better) = take_step(solving, tree, step, &means, &mut findings, other_way)? {
            return Ok(Some(better));
        }
    }
    Ok(None)
}

fn size_proof(
    solving: &mut Solving<'_>,
    tree: &SearchTree<'_>,
    look: Duration,
) -> Result<Forecast, SolveError> {
    if solving.state.best.is_none() {
        find_any_solution(solving, &Stop::default());
    }
    let proof_of = |state: &SearchState| {
        let best = state.best_length().filter(|_| !state.is_proved());
        best.map(|best| state.metric.below(best)).filter(|&it| it <= tree.root.highest_bound())
    };
    let mut ahead = None;
    if let Some(bound) = proof_of(&solving.state) {
        let rate = time_proof(solving, tree, bound, look)?;
        // The moment of timing may have found a shorter solution.
        if let Some(bound) = proof_of(&solving.state) {
            let stop = solving.clock.stop();
            let take = || Sample::take(&tree.root, bound, POPULATION, 0, stop);
            let size = solving.context.workers.run(take).map_err(TableError::from)?.size();
            ahead = Some((SOLVE_OVER_PROOF * size, SOLVE_OVER_PROOF * size / rate));
        }
    }
    let state = &solving.state;
    let ahead = if state.is_proved() { Some((0.0, 0.0)) } else { ahead };
    Ok(Forecast {
        lower_bound: state.lower_bound,
        length: state.best_length(),
        expansions: ahead.map(|(expansions, _)| state.expanded as f64 + expansions),
        seconds: ahead.map(|(_, seconds)| solving.clock.elapsed().as_secs_f64() + seconds),
    })
}

/// Runs the start of the proof, and returns its expansions a second.
fn time_proof(
    solving: &mut Solving<'_>,
    tree: &SearchTree<'_>,
    bound: Length,
    look: Duration,
) -> Result<f64, SolveError> {
    let expected =
        TIMING_SHARE * look.min(LOOK).as_secs_f64() * means_of(solving, tree, false).rate();
    let (start, mut iteration) = (Instant::now(), Iteration::new(bound));
    let mut run = Run { solving, tree, expected, most: expected as u64 };
    let found = ida::finish(&tree.root, &Aim::Any, &mut iteration, &mut run)?;
    found.into_iter().for_each(|path| solving.state.offer(tree.forwards(path.0)));
    Ok(iteration.effort.expanded.max(1) as f64 / start.elapsed().as_secs_f64())
}

/// For boards that cannot be sampled: the iterations go on growing as the last two did.
fn extrapolate(outcome: &Outcome) -> Forecast {
    let (spent, seconds) = (outcome.expanded as f64, outcome.time.as_secs_f64());
    let ahead = || {
        let mut complete =
            outcome.iterations.iter().rev().filter(|it| it.complete && it.expanded > 0);
        let (last, before) = (complete.next()?, complete.next()?);
        let growth = Some(last.expanded as f64 / before.expanded as f64).filter(|&it| it > 1.0)?;
        let strides = outcome.metric.strides(last.bound, outcome.metric.below(outcome.length()?));
        let factor = SOLVE_OVER_PROOF * growth.powf(strides.into());
        let expansions = factor * last.expanded as f64;
        expansions.is_finite().then_some((expansions, factor * last.time.as_secs_f64()))
    };
    let ahead = if outcome.is_optimal() { Some((0.0, 0.0)) } else { ahead() };
    Forecast {
        lower_bound: outcome.lower_bound,
        length: outcome.length(),
        expansions: ahead.map(|ahead| spent + ahead.0),
        seconds: ahead.map(|ahead| seconds + ahead.1),
    }
}
