//! A search over tables: taking the plan's steps until the best solution meets the lower bound.

use std::sync::Arc;

use super::context::{Context, Solving};
use super::improve::{improve, improving_bound};
use super::iterate::iterate;
use super::options::{Heuristic, Technique};
use super::outcome::SolveError;
use super::plan::{Findings, Means, SIZING_POPULATION, Step, next_step};
use super::prepare::{load_setting, load_usual};
use super::resume::resume_iteration;
use super::setting::{LoadedSetting, SearchTree};
use super::state::OpenIteration;
use super::textbook::try_quick_start;
use super::tune::tune;
use crate::approx::beam;
use crate::ida::{Iteration, Sample};

pub(super) fn search_with_tables(solving: &mut Solving<'_>) -> Result<(), SolveError> {
    if solving.state.setting.is_none() {
        try_quick_start(solving)?;
    }
    let is_chosen =
        solving.state.tuned_for > 0.0 && solving.context.options.catalogue.is_automatic();
    resume_iteration(solving)?;
    if solving.state.is_proved() || solving.state.open.is_some() {
        return Ok(());
    }
    // A setting that was not chosen for the board may have been a makeshift under a time limit.
    solving.state.setting.take_if(|_| !is_chosen);
    let mut loaded = match solving.state.setting.clone() {
        Some(setting) => load_setting(solving, setting)?,
        None => load_usual(solving)?,
    };
    let mut other_way = None;
    while let Some(better) = follow_plan(solving, &loaded, &mut other_way)? {
        loaded = better;
    }
    Ok(())
}

/// Returns when the search is over, or with a better setting to go on with. `other_way` is a
/// setting for the direction that the proof does not take.
fn follow_plan(
    solving: &mut Solving<'_>,
    loaded: &LoadedSetting,
    other_way: &mut Option<LoadedSetting>,
) -> Result<Option<Arc<LoadedSetting>>, SolveError> {
    let tree = &SearchTree::new(loaded, solving.puzzle)?;
    let state = &mut solving.state;
    if solving.clock.has_limit()
        && state.sizes == [0, 0]
        && state.lower_bound > tree.root.estimate()
    {
        // The try without tables has skipped the small iterations. If the next passed for one, it
        // could take all of the time before any solution is sought.
        state.sizes[1] = state.expanded;
    }
    solving.state.prove(tree.root.estimate());
    solving.state.counters.heuristic = Some(Heuristic::Pdb);
    let mut findings = Findings::default();
    while !solving.state.is_proved() && !solving.clock.is_due() {
        let means = means_of(solving, tree, other_way.is_some());
        let step = next_step(&solving.state, &findings, &means);
        if let Some(better) = take_step(solving, tree, step, &means, &mut findings, other_way)? {
            return Ok(Some(Arc::new(better)));
        }
    }
    Ok(None)
}

/// Returns a better setting, if the step has found one.
pub(super) fn take_step(
    solving: &mut Solving<'_>,
    tree: &SearchTree<'_>,
    step: Step,
    means: &Means,
    findings: &mut Findings,
    other_way: &mut Option<LoadedSetting>,
) -> Result<Option<LoadedSetting>, SolveError> {
    let mut better = None;
    match step {
        Step::Iterate { bound, expected } => {
            let plan = |solving: &Solving<'_>| {
                next_step(&solving.state, findings, &means_of(solving, tree, means.is_two_way))
            };
            let open = OpenIteration { iteration: Iteration::new(bound), expected };
            iterate(solving, tree, open, Some(&plan))?;
        }
        Step::Sample(bound) => {
            let (seed, stop) = (bound.0.into(), solving.clock.stop());
            let take = || Sample::take(&tree.root, bound, SIZING_POPULATION, seed, stop);
            if let Ok(sample) = solving.context.workers.run(take) {
                solving.state.expanded += sample.expanded();
                findings.sizes.push((bound, sample.size()));
            }
        }
        Step::Improve { width } => {
            let rate = improve(solving, tree, other_way.as_ref(), width, means.widest_beam())?;
            findings.improving_rate = rate.or(findings.improving_rate);
        }
        Step::Tune { bound, work } => {
            if let Some(tuned) = tune(solving, tree, means, bound, work)? {
                (better, *other_way) = (tuned.better, tuned.other_way);
            }
        }
    }
    solving.save_if_due()?;
    Ok(better)
}

pub(super) fn means_of(solving: &Solving<'_>, tree: &SearchTree<'_>, is_two_way: bool) -> Means {
    let Context { workers, machines, options, .. } = solving.context;
    let may_choose =
        options.auto_may_use(Technique::PARTITIONS) || options.auto_may_use(Technique::DIRECTION);
    Means {
        threads: machines.threads(),
        own_threads: workers.threads_at_once(),
        time_left: solving.clock.time_left(),
        beam_room: beam::widest(
            &tree.root,
            improving_bound(&solving.state, tree),
            workers.threads_at_once(),
        ),
        highest_bound: tree.root.highest_bound(),
        is_two_way,
        may_improve: options.auto_may_use(Technique::BEAM),
        may_pass: options.auto_may_use(Technique::ORDERING),
        may_tune: may_choose
            && options.catalogue.is_automatic()
            && tree.root.rules().additive().grid.has_pool(),
    }
}
