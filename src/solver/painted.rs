//! Boards of up to 16 cells under other rules: getting their colour tables, and searching over them.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::cache::TableCache;
use super::context::{Context, Solving};
use super::control::Event;
use super::options::{Algorithm, Heuristic, Options, Technique};
use super::outcome::SolveError;
use super::shorter::seek_shorter;
use super::state::SearchState;
use super::textbook::{Spending, prove_together, run};
use crate::board::Puzzle;
use crate::classic::batched::{self, Scope};
use crate::classic::{Budget, End};
use crate::container::{Label, MAX_PAINTED_CELLS, MAX_PAINTS, TableError};
use crate::heuristic::{Crossings, LANES, Painted};
use crate::ida::Effort;
use crate::pdb::{BuildPlan, Job, PaintedTable, TableEvent, View, views};
use crate::sys::{ByteSize, Cancel, Instant, Stop};

/// A first try without tables, of a few milliseconds.
const GLANCE: Spending = Spending { share: 0.1, expansions: Some(10_000) };
/// Smaller tables are built faster than they could be stored.
const WORTH_STORING: ByteSize = ByteSize(1 << 20);
/// The share of a time limit that building tables may take.
const BUILD_SHARE: f64 = 0.5;
/// A board that takes more expansions than this is hard: it gets a solution before its proof.
const EASY: u64 = 200_000;
const SHORTER_SHARE: f64 = 0.2;
const LONGEST_LOOK: Duration = Duration::from_millis(100);
const LEAST_PAINTS: usize = 2;

/// Views, each with its table.
pub(super) type Loaded = Arc<[(View, Arc<PaintedTable>)]>;

pub(super) fn has_painted_tables(puzzle: &Puzzle) -> bool {
    !puzzle.is_plain() && puzzle.shape().area() <= MAX_PAINTED_CELLS
}

pub(super) fn usual_views(puzzle: &Puzzle) -> Vec<View> {
    views(puzzle, MAX_PAINTS).into_iter().take(LANES).collect()
}

/// Whether two puzzles have the same views.
pub(super) fn look_alike(one: &Puzzle, other: &Puzzle) -> bool {
    let rules = |it: &Puzzle| (it.shape(), it.goal().blank(), it.metric(), it.colours().cloned());
    rules(one) == rules(other)
}

impl TableCache {
    pub(super) fn plan_painted(&self, views: &[View]) -> BuildPlan {
        let mut plan = BuildPlan::default();
        for label in BTreeSet::from_iter(views.iter().map(|view| view.label)) {
            let is_held = self.painted.with(|held| held.contains_key(&label));
            let is_ready = is_held || self.store.size_if_ready(&label).is_some();
            plan.add_file(
                PaintedTable::size(label),
                (!is_ready).then(|| PaintedTable::cost(label)),
            );
            (plan.tables, plan.missing) = (plan.tables + 1, plan.missing + usize::from(!is_ready));
        }
        plan
    }

    /// Opens the views' tables, or builds them.
    pub(super) fn load_painted(
        &self,
        views: Vec<View>,
        job: &Job<'_>,
    ) -> Result<Loaded, TableError> {
        let is_stored = |label: Label| job.must_store || PaintedTable::size(label) >= WORTH_STORING;
        let plan = self.plan_painted(&views);
        if plan.missing > 0 && views.iter().any(|view| is_stored(view.label)) {
            (job.report)(TableEvent::Planned(&plan));
        }
        let load = |view: View| {
            let build = |progress: &(dyn Fn(f64) + Sync)| {
                PaintedTable::build(view.label, job.isa, &job.stop, progress)
            };
            let fetch =
                || self.store.fetch(view.label, job, build, PaintedTable::new).map(Arc::new);
            let table = match is_stored(view.label) {
                true if job.must_store => fetch()?,
                true => self.painted.get_or_try(view.label, fetch)?,
                false => self.painted.get_or_try(view.label, || {
                    Ok(Arc::new(
                        PaintedTable::new(build(&|_| ())?).expect("it has just been built"),
                    ))
                })?,
            };
            Ok((view, table))
        };
        views.into_iter().map(load).collect()
    }
}

/// The usual tables, or the most that the limits allow.
pub(super) fn load_painted(solving: &mut Solving<'_>) -> Result<Loaded, TableError> {
    let (Context { workers, cache, control, .. }, puzzle) = (solving.context, solving.puzzle);
    if let Some(loaded) = cache.painted_if_loaded(puzzle) {
        return Ok(loaded);
    }
    let affordable =
        solving.clock.time_left().map_or(Duration::MAX, |left| left.mul_f64(BUILD_SHARE));
    let choices = (LEAST_PAINTS..=MAX_PAINTS).rev().flat_map(|paints| {
        let views = views(puzzle, paints);
        (1..=views.len().min(LANES)).rev().map(move |count| views[..count].to_vec())
    });
    let (mut choice, mut shortfall, mut is_makeshift) = (None, None, false);
    for views in choices {
        let plan = workers.run(|| cache.plan_painted(&views));
        let past_limit = cache.store.check_limits_in_use(&plan).err();
        let is_affordable = plan.time <= affordable;
        is_makeshift |= past_limit.is_none() && !is_affordable;
        match past_limit {
            Some(error) => drop(shortfall.get_or_insert(error)),
            None => choice = Some((views, plan.missing > 0 && is_affordable)),
        }
        if choice.is_some() && is_affordable {
            break;
        }
    }
    let Some((views, is_on_the_clock)) = choice else {
        return Err(shortfall.expect("each choice was past a limit"));
    };
    match &shortfall {
        Some(error) => control.tell(Event::SmallerTablesToFit(error)),
        None if is_makeshift => control.tell(Event::SmallerTables),
        None => {}
    }
    let loaded = solving.table_work(is_on_the_clock, |job| cache.load_painted(views, job))?;
    if !is_makeshift {
        cache.keep_painted(puzzle, loaded.clone());
    }
    Ok(loaded)
}

pub(super) fn search_painted(solving: &mut Solving<'_>) -> Result<(), SolveError> {
    let (Context { workers, cache, options, .. }, puzzle) = (solving.context, solving.puzzle);
    if options.auto_may_use(Technique::QUICK_START) && cache.painted_if_loaded(puzzle).is_none() {
        prove_together(solving, &Crossings::new(puzzle), GLANCE);
    }
    if solving.state.is_proved() {
        return Ok(());
    }
    let loaded = load_painted(solving)?;
    let tables = &Painted::new(puzzle, &loaded);
    let start = tables.see(&puzzle.start_colours())?;
    solving.state.counters.heuristic = Some(Heuristic::Pdb);
    let deepen = |solving: &mut Solving<'_>, share: f64, pause_after: u64| {
        let lengths = solving.state.open_lengths();
        let scope = Scope { lengths, pause_after, may_share: true, isa: options.isa() };
        if !scope.lengths.is_empty() {
            let search = |budget: &Budget<'_>| {
                workers.run(|| batched::solve(puzzle, tables, start, scope, budget))
            };
            run(solving, Spending { share, expansions: None }, search);
        }
    };
    if options.algorithm == Algorithm::Auto && options.allows(Technique::BEAM) {
        deepen(solving, 0.5, EASY.saturating_sub(solving.state.expanded));
        // Without a limit it is only there for an interruption, so it takes little.
        let look = if solving.clock.has_limit() { LONGEST_LOOK } else { Duration::from_millis(2) };
        seek_shorter(solving, solving.clock.stop_after(SHORTER_SHARE).within(look));
    }
    deepen(solving, 1.0, u64::MAX);
    Ok(())
}

/// The easy iterations of a board in a batch, on the calling thread.
pub(super) fn head_start(
    puzzle: &Puzzle,
    loaded: &Loaded,
    options: &Options,
    cancel: &Cancel,
) -> Option<SearchState> {
    let (began, tables) = (Instant::now(), &Painted::new(puzzle, loaded));
    let (start, mut state) = (tables.see(&puzzle.start_colours()).ok()?, SearchState::new(puzzle));
    let scope = Scope {
        lengths: state.open_lengths(),
        pause_after: EASY,
        may_share: false,
        isa: options.isa(),
    };
    let budget = Budget { stop: Stop::on(cancel), ..Budget::unlimited() };
    let searched = batched::solve(puzzle, tables, start, scope, &budget);
    (state.lower_bound, state.time) = (searched.lower_bound, began.elapsed());
    state.count(Effort { expanded: searched.expanded, generated: searched.generated });
    state.counters.iterations = searched.iterations;
    if let End::Solved(moves) = searched.end {
        state.offer(moves);
    }
    Some(state)
}
