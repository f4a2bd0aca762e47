//! Telling what a solve would cost, before it is started.
//!
//! The forecast takes the solve's own steps for as long as they are cheap, which finds a good
//! solution and chooses the partitions. It then sizes the proof of that solution, and a moment of
//! that proof gives this machine's rate.

use std::time::Duration;

use crate::board::{Length, Puzzle};
use crate::container::TableError;
use crate::search::Sample;
use crate::search::ida::{Aim, Iteration};
use crate::solver::{
    Control, Improver, Options, Quota, Resources, SearchState, SearchTree, SolveError, Solver,
    Solving, Step, Technique, TimeLimit, drive,
};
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
    /// its proof would cost, or ruling out [`Options::max_bound`]. It chooses among the stored tables, and does not grow the pool.
    pub fn forecast(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Forecast, SolveError> {
        let look = if let TimeLimit::After(limit) = options.time_limit { limit } else { LOOK };
        let control = &control.unsaved();
        if !puzzle.is_solvable() {
            return Ok(Forecast {
                lower_bound: Length(0),
                length: None,
                expansions: None,
                seconds: None,
            });
        }
        // The plan must be that of a solve with all the time it needs.
        let options = Options {
            catalogue: options.catalogue.clone(),
            disabled: [&options.disabled[..], &[Technique::PoolGrowth]].concat(),
            time_limit: TimeLimit::None,
            max_bound: options.max_bound,
            ..Options::default()
        };
        let solving = &mut Solving::afresh(self.context(&options, control), puzzle)?;
        solving.engine.most_tuned_work = solving.engine.most_tuned_work.min(MOST_TUNING_WORK);
        let usual = solving.load_usual()?;
        let tuned = drive(solving, &usual, &|solving, resources, step| {
            within_look(solving, resources, step, look)
        })?;
        size_proof(solving, &tuned.as_ref().unwrap_or(&usual).tree(puzzle, options.weight)?, look)
    }
}

/// The step, or as much of it as fits the look.
fn within_look(
    solving: &Solving<'_>,
    resources: &Resources,
    step: Step,
    look: Duration,
) -> Option<Step> {
    let (state, time_left) = (&solving.state, look.saturating_sub(solving.clock.elapsed()));
    let left = look.as_secs_f64() * resources.rate() - state.expanded as f64;
    match step {
        Step::Iterate { .. } | Step::Shorten(_) if time_left.is_zero() => None,
        Step::Iterate { expected, quota, .. } if expected <= left => {
            step.iterating_within(Quota::of_time(quota.time.min(time_left)))
        }
        Step::Iterate { .. } => {
            (resources.improver == Improver::InTurns).then_some(Step::Shorten(time_left))
        }
        Step::Shorten(time) => Some(Step::Shorten(time.min(time_left))),
        Step::Beam { width } => {
            let depth = f64::from(state.best_length().unwrap_or(state.lower_bound()).0);
            let width = width.min((left / depth / resources.directions()) as usize);
            (2 * width > 3 * state.width).then_some(Step::Beam { width })
        }
        step => Some(step),
    }
}

fn size_proof(
    solving: &mut Solving<'_>,
    tree: &SearchTree<'_>,
    look: Duration,
) -> Result<Forecast, SolveError> {
    if solving.state.best.is_none() {
        solving.find_any_solution(&Stop::default());
    }
    let last_bound = solving.last_bound;
    let proof_of = |state: &SearchState| {
        let bound = state.metric.below(state.best_length().filter(|_| !state.is_proved())?);
        let searchable = state.lower_bound()..=tree.tree().highest_bound();
        Some(bound.min(last_bound)).filter(|it| searchable.contains(it))
    };
    let mut ahead = None;
    if let Some(bound) = proof_of(&solving.state) {
        let rate = time_proof(solving, tree, bound, look)?;
        // The moment of timing may have found a shorter solution.
        let size = proof_of(&solving.state)
            .map(|bound| iteration_size(solving, tree, bound))
            .transpose()?;
        ahead =
            size.flatten().map(|size| (SOLVE_OVER_PROOF * size, SOLVE_OVER_PROOF * size / rate));
    }
    let state = &solving.state;
    let ahead =
        if state.is_proved() || solving.is_past_last_bound() { Some((0.0, 0.0)) } else { ahead };
    Ok(Forecast {
        lower_bound: state.lower_bound(),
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
    let (start, quota) = (Instant::now(), Quota::of_time(look.min(LOOK).mul_f64(TIMING_SHARE)));
    let iteration = solving.explore(tree, Iteration::new(bound, Aim::Any), f64::INFINITY, quota)?;
    iteration.solutions().iter().for_each(|path| solving.state.offer(tree.forwards(path)));
    Ok(iteration.effort.expanded.max(1) as f64 / start.elapsed().as_secs_f64())
}

/// The size of an iteration by a sample, or else by the growth of the last two, if they tell any.
fn iteration_size(
    solving: &Solving<'_>,
    tree: &SearchTree<'_>,
    bound: Length,
) -> Result<Option<f64>, TableError> {
    let Some(root) = tree.root() else {
        let size = solving.state.extrapolated(bound);
        return Ok(Some(size).filter(|size| size.is_finite() && solving.state.sizes[0] > 0));
    };
    let (stop, workers) = (solving.clock.stop(), solving.context.workers);
    Ok(Some(workers.run(|| Sample::take(root, bound, POPULATION, 0, stop))?.size()))
}
