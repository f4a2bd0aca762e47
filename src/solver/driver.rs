//! The one loop of IDA*: it takes the plan's steps until the best solution meets the lower bound.

use std::time::Duration;

use itertools::izip;

use super::control::Stage;
use super::engine::{Engine, Improver, LoadedSetting, SearchTree, Setting};
use super::error::SolveError;
use super::options::Technique;
use super::plan::{EASY_ITERATION, Findings, Quota, Resources, SIZING_POPULATION, Step, next_step};
use super::steps::{Context, Solving};
use crate::search::Sample;
use crate::search::ida::Iteration;
use crate::search::kernel::Query;
use crate::sys::{Instant, Stop};

/// A first try without tables, which takes about as long as opening small ones.
pub(crate) const FIRST_TRY: u64 = 30_000;
/// What a shape may spend on such tries before loading its stored tables is the cheaper way.
const TRIES_WORTH_LOADING: u64 = 150_000;
/// The most that one board spends to avoid building tables: some 25 milliseconds, and a share of a
/// time limit.
const LONGEST_TRY: u64 = 500_000;
/// With small tables, all boards together may spend the time of building the usual ones over this.
const MODEST_SHARE: u64 = 10;
const TRY_SHARE: f64 = 0.2;
const EXPANSIONS_A_SECOND: f64 = 20e6;
/// Setting a search up costs about as much as this many expansions.
const SET_UP_COST: u64 = 50;

/// An iteration that was taken for an easy one is left to all threads after so many expansions.
pub(crate) const MOST_SIDE_BY_SIDE: u64 = 4 * EASY_ITERATION as u64;

/// Sees each step before it is taken. It may change the step, or end the search with none.
pub(crate) type Admit<'a> = &'a dyn Fn(&Solving<'_>, &Resources, Step) -> Option<Step>;

/// A board's whole search by IDA*, from the state that it is in.
pub(super) fn deepen(solving: &mut Solving<'_>) -> Result<(), SolveError> {
    if solving.engine.improver == Improver::InTurns {
        solving.find_any_solution(&solving.clock.stop().clone());
        solving.report(Stage::Improving);
    }
    let chosen = resume(solving)?;
    if chosen.is_none() && solving.state.open.is_none() {
        quick_start(solving)?;
    }
    if solving.state.is_proved() || solving.is_at_a_limit() {
        return Ok(());
    }
    let loaded = match chosen {
        Some(chosen) => chosen.into(),
        // Where tables only raise the lower bound, the search can do without them.
        None if solving.engine.improver == Improver::InTurns => {
            let usual = solving.load_usual().map_err(SolveError::from);
            let formula = || LoadedSetting::of_formula(solving.engine.formula).into();
            solving.context.optional(usual)?.unwrap_or_else(formula)
        }
        None => solving.load_usual()?,
    };
    drive(solving, &loaded, &|_, _, step| Some(step)).map(drop)
}

/// Finishes the iteration that the state holds, under its own setting. Returns that setting if it
/// was chosen for the board: any other may have been a fallback under a time limit.
fn resume(solving: &mut Solving<'_>) -> Result<Option<LoadedSetting>, SolveError> {
    let Solving { engine, state, context, .. } = solving;
    let Some(setting) = state.setting.clone() else { return Ok(None) };
    let is_own = engine.takes(&setting) && context.options.weight.is_one();
    let is_chosen = state.tuned_for > 0.0 && context.options.catalogue.is_automatic();
    // An iteration over other tables than this engine's waits for a run that has them.
    if !(is_own && is_chosen) && (state.open.is_none() || !(is_own || setting.has_tables())) {
        (state.setting, state.open, state.tuned_for) = (None, None, 0.0);
        return Ok(None);
    }
    if !is_own {
        return Ok(None);
    }
    let loaded = solving.load(setting, false)?;
    if let Some(open) = &solving.state.open {
        if !open.iteration.fits(loaded.tree(solving.puzzle, Default::default())?.tree()) {
            return Err(solving.saver.inconsistent().into());
        }
        drive(solving, &loaded, &|solving, _, step| solving.state.open.as_ref().map(|_| step))?;
    }
    Ok(is_chosen.then_some(loaded))
}

/// Tries to answer without the usual tables, for as long as that is cheaper than getting them ready.
fn quick_start(solving: &mut Solving<'_>) -> Result<(), SolveError> {
    let (Context { cache, options, .. }, shape) = (solving.context, solving.puzzle.shape());
    let is_free_to_choose = options.heuristic.is_none() && options.catalogue.is_default();
    if !is_free_to_choose
        || !solving.may_use(Technique::QuickStart)
        || solving.engine.tables.is_none()
        || solving.usual_if_loaded().is_some()
    {
        return Ok(());
    }
    let try_for = |solving: &mut Solving<'_>, modest: Option<Setting>, expansions: u64| {
        let before = solving.state.expanded;
        match modest {
            Some(setting) => {
                let engine = Engine { improver: Improver::None, ..solving.engine };
                let loaded = solving.load(setting, true).map_err(SolveError::from);
                if let Some(loaded) = solving.context.optional(loaded)? {
                    try_under(solving, engine, &loaded, expansions, TRY_SHARE)?;
                }
            }
            None => try_without_tables(solving, expansions, TRY_SHARE)?,
        }
        Ok::<_, SolveError>(
            cache.spend_without_tables(shape, solving.state.expanded - before + SET_UP_COST),
        )
    };
    let mut spent = cache.spend_without_tables(shape, 0);
    if spent < TRIES_WORTH_LOADING {
        spent = try_for(solving, None, FIRST_TRY)?;
    }
    if !solving.state.is_proved() {
        let worth_building = (solving.building_time()?.as_secs_f64() * EXPANSIONS_A_SECOND) as u64;
        let modest = solving.engine.modest_setting(solving.puzzle, options);
        let expansions = match modest {
            Some(_) => (worth_building / MODEST_SHARE).saturating_sub(spent),
            None => worth_building.saturating_sub(spent).min(LONGEST_TRY),
        };
        if expansions > FIRST_TRY {
            try_for(solving, modest, expansions)?;
        }
    }
    Ok(())
}

/// Runs plain IDA* for up to so many expansions and a share of the time left.
pub(crate) fn try_without_tables(
    solving: &mut Solving<'_>,
    expansions: u64,
    share: f64,
) -> Result<(), SolveError> {
    let loaded = LoadedSetting::of_formula(solving.engine.formula);
    try_under(solving, solving.engine.without_tables(), &loaded, expansions, share)
}

/// Keeps what the try finds and proves, but not the sizes of its iterations, which say little about
/// those over the usual tables.
fn try_under(
    solving: &mut Solving<'_>,
    trial: Engine,
    loaded: &LoadedSetting,
    expansions: u64,
    share: f64,
) -> Result<(), SolveError> {
    let (engine, sizes, stop) =
        (solving.engine, solving.state.sizes, solving.clock.stop_after(share));
    let end = solving.state.expanded + expansions;
    let admit = |solving: &Solving<'_>, _: &Resources, step: Step| {
        let time = stop.time_left().unwrap_or(Duration::MAX);
        let expansions = end.checked_sub(solving.state.expanded).filter(|_| !stop.is_due())?;
        step.iterating_within(Quota { time, expansions })
    };
    solving.engine = trial;
    let driven = drive(solving, loaded, &admit);
    solving.engine = engine;
    (solving.state.setting, solving.state.open, solving.state.sizes) = (None, None, sizes);
    driven.map(drop)
}

/// Takes the plan's steps until the answer is proved, the time is up, or `admit` ends it. Returns
/// the last setting, if it has found a better one than the first.
pub(crate) fn drive(
    solving: &mut Solving<'_>,
    first: &LoadedSetting,
    admit: Admit<'_>,
) -> Result<Option<LoadedSetting>, SolveError> {
    let (mut tuned, mut other_way) = (None, None);
    loop {
        let tree =
            tuned.as_ref().unwrap_or(first).tree(solving.puzzle, solving.context.options.weight)?;
        let better = follow_plan(solving, &tree, &mut other_way, admit)?;
        drop(tree);
        match better {
            Some(better) => tuned = Some(better),
            None => return Ok(tuned),
        }
    }
}

/// Returns when the search is over, or with a better setting to go on with. `other_way` is a
/// setting for the direction that the proof does not take.
fn follow_plan(
    solving: &mut Solving<'_>,
    tree: &SearchTree<'_>,
    other_way: &mut Option<LoadedSetting>,
    admit: Admit<'_>,
) -> Result<Option<LoadedSetting>, SolveError> {
    let mut findings = begin(solving, tree);
    while let Some((step, resources)) = next(solving, tree, &findings, other_way.is_some(), admit) {
        match step {
            Step::Iterate { bound, expected, quota } => {
                let start = Instant::now();
                if solving.iterate(tree, bound, expected, quota)? {
                    let last =
                        solving.state.counters.iterations.last().map_or(bound, |it| it.bound);
                    findings.next_bound = solving.state.metric.above(last);
                }
                findings.proving_time += start.elapsed();
                findings.finishes_open = quota == Quota::ALL;
            }
            Step::Sample(bound) => {
                let (root, stop) = (tree.kernel_root(), solving.clock.stop());
                let take = || Sample::take(root, bound, SIZING_POPULATION, bound.0.into(), stop);
                if let Ok(sample) = solving.context.workers.run(take) {
                    solving.state.expanded += sample.expanded();
                    findings.sizes.push((bound, sample.size()));
                }
            }
            Step::Beam { width } => {
                let rate =
                    solving.improve(tree, other_way.as_ref(), width, resources.widest_beam())?;
                findings.beam_rate = rate.or(findings.beam_rate);
            }
            Step::Shorten(time) => {
                solving.seek_shorter(solving.clock.stop().within(time));
                findings.shortenings += 1;
                findings.shortening_time += time;
            }
            Step::AddWalking { bound, work } => {
                findings.walking_tried_for = work;
                if let Some(better) = solving.add_walking(tree, &resources, bound)? {
                    return Ok(Some(better));
                }
            }
            Step::Tune { bound, work } => {
                if let Some(tuned) = solving.tune(tree, &resources, bound, work)? {
                    *other_way = tuned.other_way;
                    if tuned.better.is_some() {
                        return Ok(tuned.better);
                    }
                }
            }
        }
        solving.save_if_due()?;
    }
    Ok(None)
}

/// The step to take now, if any.
fn next(
    solving: &Solving<'_>,
    tree: &SearchTree<'_>,
    findings: &Findings,
    is_two_way: bool,
    admit: Admit<'_>,
) -> Option<(Step, Resources)> {
    let state = &solving.state;
    if state.is_solved_within(state.lower_bound().max(findings.next_bound))
        || solving.is_at_a_limit()
    {
        return None;
    }
    let resources = resources(solving, tree, is_two_way);
    Some((admit(solving, &resources, next_step(state, findings, &resources))?, resources))
}

/// Takes the plan's steps for many boards at once, on the calling thread, for as long as they are
/// easy iterations and `stop` is not due.
pub(super) fn drive_side_by_side(
    boards: &mut [Solving<'_>],
    trees: &[SearchTree<'_>],
    stop: &Stop,
) {
    let while_easy = |solving: &Solving<'_>, _: &Resources, step: Step| {
        let is_easy = matches!(step, Step::Iterate { expected, .. } if expected < EASY_ITERATION);
        (is_easy && solving.state.open.is_none()).then_some(step)
    };
    let mut going: Vec<_> = boards
        .iter_mut()
        .zip(trees)
        .map(|(board, tree)| (begin(board, tree), board, tree))
        .collect();
    while !going.is_empty() && !stop.is_due() {
        let (mut queries, mut sizes) = (Vec::new(), Vec::new());
        going.retain(|&(ref findings, ref board, tree)| {
            let step = next(board, tree, findings, false, &while_easy);
            let Some((Step::Iterate { bound, expected, .. }, _)) = step else { return false };
            queries.push(Query { tree, bound, not_first: None, most: MOST_SIDE_BY_SIDE });
            sizes.push(expected);
            true
        });
        let results = SearchTree::answer_all(&queries, stop);
        for ((_, board, tree), query, expected, result) in
            izip!(&mut going, queries, sizes, results)
        {
            let (mut iteration, time) = (Iteration::new(query.bound, tree.aim(true)), result.busy);
            board.state.count(result.effort);
            board.state.time += time;
            iteration.take_in(result);
            board.settle(tree, iteration, expected, time);
        }
    }
}

/// Takes in what a tree's heuristic says at once.
fn begin(solving: &mut Solving<'_>, tree: &SearchTree<'_>) -> Findings {
    let (state, next_bound) = (&mut solving.state, tree.tree().first_bound());
    if solving.clock.has_limit() && state.sizes == [0, 0] && state.lower_bound() > next_bound {
        // The try without tables has skipped the small iterations. If the next passed for one, it
        // could take all of the time before any solution is sought.
        state.sizes[1] = state.expanded;
    }
    state.prove(tree.tree().lower_bound());
    state.counters.heuristic = Some(tree.loaded.setting.heuristic());
    Findings { next_bound, finishes_open: state.width > 0, ..Findings::default() }
}

fn resources(solving: &Solving<'_>, tree: &SearchTree<'_>, is_two_way: bool) -> Resources {
    let has_walking = tree.root().is_some_and(|root| root.rules().pruning().walking.is_some());
    Resources {
        threads: solving.context.machines.threads(),
        own_threads: solving.context.workers.threads_at_once(),
        time_left: solving.clock.time_to_plan(),
        improver: solving.engine.improver,
        beam_room: solving.beam_room(tree),
        highest_bound: tree.tree().highest_bound(),
        last_bound: solving.last_bound,
        is_two_way,
        may_pass: solving.may_use(Technique::Ordering),
        most_tuned_work: solving.engine.most_tuned_work,
        may_add_walking: solving.engine.may_add_walking && !has_walking,
        has_walking,
        may_resume: solving.keeps_iterations_of(tree),
    }
}
