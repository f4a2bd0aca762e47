//! Telling what a solve would cost, before it is started.
//!
//! The forecast takes the solve's own steps for as long as they are cheap, which finds a good
//! solution and chooses the partitions. It then sizes the proof of that solution, and a moment of
//! that proof gives this machine's rate. The constants were fitted to Korf and Felner's boards.

use std::time::Duration;

use crate::board::{Length, Puzzle};
use crate::container::FileKind;
use crate::search::Sample;
use crate::search::ida::{Aim, Iteration};
use crate::solver::{
    Control, CostBounds, Improver, Options, Quota, Resources, SearchState, SearchTree, SolveError,
    Solver, Solving, Step, Technique, TimeLimit, drive,
};
use crate::sys::{Instant, Stop};

/// How long a forecast takes, unless the options have a time limit.
const USUAL_TIME: Duration = Duration::from_secs(5);
/// The shares of that for the solve's own steps, and for timing the proof. The rest is for sizing it.
const LOOK_SHARE: f64 = 0.75;
const TIMING_SHARE: f64 = 0.05;
/// Choosing partitions for more work than this would outlast the look.
const MOST_TUNING_WORK: f64 = 200e6;
/// The proof is sized by up to so many samples, as the time allows.
const SAMPLES: u64 = 32;
const POPULATION: usize = 384;
/// The range reaches so many times below and above the likeliest cost.
const SPREAD: f64 = 1.9;

/// A pool is measured in tables of six tiles: the usual catalogue's, all that there are, and what one
/// of seven tiles counts for.
const USUAL_POOL: f64 = 11.0;
const ALL_SIXES: f64 = 139.0;
const SEVEN: f64 = 20.0;
const FULL_POOL: f64 = ALL_SIXES + 8.0 * SEVEN;
/// A proof shrinks with this power of its pool's size.
const POOL_POWER: f64 = 0.55;
/// The expansions for which a solve builds one more table, for each direction.
const WORK_A_TABLE: f64 = 33e6;
/// Below this much work a solve chooses no partitions that matter.
const LEAST_POOL_WORK: f64 = 20e6;

/// The size of the usual patterns.
const USUAL_TILES: usize = 6;
/// How many times larger a proof is for each tile that its patterns lack, and for each stride that its
/// solution is too long.
const GROWTH: f64 = 6.0;
/// A beam of this width mostly has the optimum, and so has one that is this much narrower than the
/// proof is large. Short of that, each widening by four takes off so many strides.
const TRUSTED_WIDTH: f64 = 16_384.0;
const PROOF_A_WIDTH: f64 = 1e4;
const STRIDES_A_WIDENING: f64 = 0.8;

/// What a solve is likely to take. It rests on the best solution so far: each shorter one that the
/// solve goes on to find makes the proof several times cheaper.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// No solution is shorter.
    pub lower_bound: Length,
    /// The length of the best solution so far.
    pub length: Option<Length>,
    /// The same in costs, if the puzzle has any.
    pub costs: Option<CostBounds>,
    /// The expansions of a whole solve, unless there is nothing to go by.
    pub expansions: Option<f64>,
    /// Its search time on this solver's threads. It may be more than a [`Duration`] holds.
    pub seconds: Option<f64>,
    /// Most solves cost no more than so many times the forecast, and no less than it divided by that.
    pub spread: f64,
    /// So many times cheaper the solve would be if the catalogue `full` were stored.
    pub gain_of_full: f64,
}

impl Forecast {
    /// Whether the look has already proved its best solution optimal.
    pub fn is_optimal(&self) -> bool {
        let (least, best) = CostBounds::or_moves(self.costs, self.lower_bound, self.length);
        best == Some(least)
    }

    /// The low end of the range, the likeliest value and the high end, in two digits.
    pub fn range(&self, likeliest: f64) -> [f64; 3] {
        let rounded = |value: f64| format!("{value:.1e}").parse().unwrap_or(value);
        [likeliest / self.spread, likeliest, likeliest * self.spread].map(rounded)
    }
}

impl Solver {
    /// Looks at a board for five seconds, or within the options' time limit, and predicts what its
    /// proof would cost, or ruling out [`Options::max_bound`]. It builds none of the pool, but allows
    /// for the tables that a solve would.
    pub fn forecast(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Forecast, SolveError> {
        let (start, control) = (Instant::now(), &control.unsaved());
        let limit =
            if let TimeLimit::After(limit) = options.time_limit { Some(limit) } else { None };
        let mut forecast = Forecast {
            lower_bound: Length(0),
            length: None,
            costs: None,
            expansions: None,
            seconds: None,
            spread: SPREAD,
            gain_of_full: 1.0,
        };
        if !puzzle.is_solvable() {
            return Ok(forecast);
        }
        let may_grow = options.allows(Technique::PoolGrowth);
        // The plan must be that of a solve with all the time it needs.
        let options = Options {
            catalogue: options.catalogue.clone(),
            disabled: [&options.disabled[..], &[Technique::PoolGrowth]].concat(),
            time_limit: TimeLimit::None,
            max_bound: options.max_bound,
            ..Options::default()
        };
        let in_time = options.for_one_proof(limit);
        let usual = Solving::afresh(self.context(&in_time, control), puzzle)?.load_some()?;
        let time = limit.map_or(USUAL_TIME, |limit| limit.saturating_sub(start.elapsed()));
        let (start, look) = (Instant::now(), time.mul_f64(LOOK_SHARE));

        let solving = &mut Solving::afresh(self.context(&options, control), puzzle)?;
        solving.engine.most_tuned_work = solving.engine.most_tuned_work.min(MOST_TUNING_WORK);
        solving.clock.rehearse_within(look);
        let tuned = drive(solving, &usual, &|solving, resources, step| {
            within_look(solving, resources, step, look)
        })?;
        solving.clock.rehearse_within(time.saturating_sub(start.elapsed()));
        let tree = tuned.as_ref().unwrap_or(&usual).tree(puzzle, options.weight)?;
        if let Some((mut ahead, rate)) = size_proof(solving, &tree, time)? {
            if solving.engine.most_tuned_work > 0.0 {
                ahead = allow_for_short_look(solving, &tree, ahead, &mut forecast);
                ahead = allow_for_pool(solving, ahead, may_grow, &mut forecast);
            }
            forecast.expansions = Some(solving.state.expanded as f64 + ahead);
            forecast.seconds = Some(solving.clock.elapsed().as_secs_f64() + ahead / rate);
        }
        let (lower_bound, length, costs) = solving.state.standing();
        Ok(Forecast { lower_bound, length, costs, ..forecast })
    }
}

/// A look with small tables or narrow beams sizes the proof of a solution that is too long, under a
/// heuristic that is too weak. Both differ widely between boards, so the range grows.
fn allow_for_short_look(
    solving: &Solving<'_>,
    tree: &SearchTree<'_>,
    ahead: f64,
    forecast: &mut Forecast,
) -> f64 {
    let (state, patterns) = (&solving.state, &tree.kernel_root().rules().additive().patterns);
    let most_tiles = patterns.iter().map(|placed| placed.pattern.cells.len()).max();
    let lacking_tiles = USUAL_TILES.saturating_sub(most_tiles.unwrap_or_default()) as f64;
    let width = state.width.max(1) as f64;
    let lacking_widenings = (TRUSTED_WIDTH.min(ahead / PROOF_A_WIDTH) / width).log(4.0).max(0.0);
    let strides_too_long = match state.best_length() {
        Some(best) if state.metric.below(best) <= solving.last_bound => {
            let gap = f64::from(state.metric.strides(state.lower_bound(), best));
            (lacking_tiles + STRIDES_A_WIDENING * lacking_widenings).min(gap / 2.0)
        }
        _ => 0.0,
    };
    let excess = GROWTH.powf(lacking_tiles + strides_too_long);
    forecast.spread *= excess.powf(0.4);
    ahead / excess
}

/// The expansions that a solve would have `ahead` with its own pool, which may be larger than that of
/// the look.
fn allow_for_pool(
    solving: &Solving<'_>,
    ahead: f64,
    may_grow: bool,
    forecast: &mut Forecast,
) -> f64 {
    let stored = |tiles: usize| {
        let labels = solving.context.cache.store.labels().filter(|it| it.kind == FileKind::Table);
        let shape = solving.puzzle.shape();
        labels.filter(|it| it.size == tiles && it.shape.sides() == shape.sides()).count() as f64
    };
    let stored = (stored(USUAL_TILES).clamp(USUAL_POOL, ALL_SIXES)
        + SEVEN * stored(USUAL_TILES + 1))
    .min(FULL_POOL);
    if ahead < LEAST_POOL_WORK {
        return ahead;
    }
    let seen = if solving.state.tuned_for > 0.0 { stored } else { USUAL_POOL };
    let under = |pool: f64| ahead * (seen / pool).powf(POOL_POWER);
    let growth = if may_grow { under(stored) / WORK_A_TABLE } else { 0.0 };
    let grown = (stored + growth).min(FULL_POOL);
    forecast.gain_of_full = under(grown) / under(FULL_POOL);
    under(grown)
}

/// The step, or as much of it as fits the look.
fn within_look(
    solving: &Solving<'_>,
    resources: &Resources,
    step: Step,
    look: Duration,
) -> Option<Step> {
    let (state, time_left) = (&solving.state, look.saturating_sub(solving.clock.elapsed()));
    let so_far = state.expanded as f64 / solving.clock.elapsed().as_secs_f64().max(1e-3);
    let left = time_left.as_secs_f64() * so_far.max(resources.rate());
    match step {
        Step::Iterate { .. } | Step::Shorten(_) if time_left.is_zero() => None,
        Step::Iterate { expected, .. } if expected <= left => {
            step.iterating_within(Quota::of_time(time_left))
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

/// The expansions that lie ahead and this machine's rate, if there is anything to go by.
fn size_proof(
    solving: &mut Solving<'_>,
    tree: &SearchTree<'_>,
    time: Duration,
) -> Result<Option<(f64, f64)>, SolveError> {
    if solving.state.best.is_none() {
        solving.find_any_solution(&Stop::default());
    }
    let last_bound = solving.last_bound;
    let proof_of = |state: &SearchState| {
        let bound = state.metric.below(state.best_length().filter(|_| !state.is_proved())?);
        let searchable = state.lower_bound()..=tree.tree().highest_bound();
        Some(bound.min(last_bound)).filter(|it| searchable.contains(it))
    };
    let timing = time.min(USUAL_TIME).mul_f64(TIMING_SHARE);
    let rate =
        proof_of(&solving.state).map(|it| time_proof(solving, tree, it, timing)).transpose()?;
    if solving.state.is_proved() || solving.is_past_last_bound() {
        return Ok(Some((0.0, 1.0)));
    }
    // The moment of timing may have found a shorter solution.
    let size = proof_of(&solving.state).and_then(|bound| iteration_size(solving, tree, bound));
    // A solve also runs lower iterations and wider beams, but makes up for them by choosing its
    // partitions with more care.
    Ok(size.zip(rate))
}

/// Runs the start of the proof, and returns its expansions a second.
fn time_proof(
    solving: &mut Solving<'_>,
    tree: &SearchTree<'_>,
    bound: Length,
    time: Duration,
) -> Result<f64, SolveError> {
    let (start, quota) = (Instant::now(), Quota::of_time(time));
    let iteration = solving.explore(tree, Iteration::new(bound, Aim::Any), f64::INFINITY, quota)?;
    iteration.solutions().iter().for_each(|path| solving.state.offer(tree.forwards(path)));
    Ok(iteration.effort.expanded.max(1) as f64 / start.elapsed().as_secs_f64())
}

/// The size of an iteration by samples, or else by the growth of the last two, if they tell any.
fn iteration_size(solving: &Solving<'_>, tree: &SearchTree<'_>, bound: Length) -> Option<f64> {
    let Some(root) = tree.root() else {
        let size = solving.state.extrapolated(bound);
        return Some(size).filter(|size| size.is_finite() && solving.state.sizes[0] > 0);
    };
    // The first takes milliseconds, and without it there would be no forecast.
    let (stop, unhurried) = (solving.clock.stop(), &Stop::on(&solving.clock.stop().cancel));
    let size = |seed: u64| {
        let stop = if seed == 0 { unhurried } else { stop };
        Some(Sample::take(root, bound, POPULATION, seed, stop).ok()?.size())
    };
    let sizes: Vec<f64> = solving.context.workers.run(|| (0..SAMPLES).map_while(size).collect());
    (!sizes.is_empty()).then(|| sizes.iter().sum::<f64>() / sizes.len() as f64)
}
