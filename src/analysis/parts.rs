//! Cutting a saved proof into parts, and searching one of them.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::board::Puzzle;
use crate::container::TableError;
use crate::search::Sample;
use crate::search::ida::{Aim, Iteration, Share, Task, TaskResult, Unit, divide};
use crate::solver::{
    Algorithm, CheckpointError, Control, Event, Improver, LoadedSetting, Options, Origin, Part,
    Quota, SAVE_EVERY, SavedRun, SearchState, SearchTree, SolveError, Solver, Solving, Stage, Step,
    Technique, TimeLimit, drive,
};
use crate::sys::{Instant, Stopped};

/// The nodes a level of all samples of one round together, and the least for each unit.
const POPULATION: usize = 8192;
const LEAST_POPULATION: usize = 24;
/// Without samples, an iteration is taken to have at least so many expansions for each part.
const LEAST_GUESS: f64 = 1000.0;

impl Solver {
    /// Cuts the first unfinished board of a checkpoint into parts of about equal work: what is left of
    /// its open iteration, or else the next one. They go to `0.part`, `1.part` and so on in `folder`.
    /// The checkpoint is not changed.
    pub fn split(
        &self,
        checkpoint: &Path,
        parts: NonZeroUsize,
        folder: &Path,
        control: &Control<'_>,
    ) -> Result<Vec<PathBuf>, SolveError> {
        let nothing_left = || CheckpointError::NothingToSplit { path: checkpoint.to_owned() };
        let SavedRun { options: saved, boards } = SavedRun::read(checkpoint)?;
        let is_open =
            |(puzzle, state): &(Puzzle, SearchState)| puzzle.is_solvable() && !state.is_proved();
        let (puzzle, state) = boards.into_iter().find(is_open).ok_or_else(nothing_left)?;
        Origin::check_folder(folder)?;
        let options = &Options {
            algorithm: if saved.algorithm == Algorithm::Ida {
                Algorithm::Ida
            } else {
                Algorithm::Auto
            },
            time_limit: TimeLimit::None,
            disabled: [&saved.disabled[..], &[Technique::PoolGrowth]].concat(),
            ..saved.clone()
        };
        let control = &control.unsaved();
        let mut solving =
            Solving::new(self.context(options, control), &puzzle, state, Duration::ZERO)?;
        let loaded = setting_to_split(&mut solving)?;
        let tree = loaded.tree(&puzzle, options.weight)?;
        let (state, bound) = (&mut solving.state, tree.tree().lower_bound());
        state.prove(bound);
        if state.is_proved() {
            return Err(nothing_left().into());
        }
        let next = || {
            (Iteration::new(state.next_bound(), Aim::Any), state.extrapolated(state.next_bound()))
        };
        let open = state.open.as_ref().map(|open| (open.iteration.clone(), open.ahead()));
        let (iteration, ahead) = open.unwrap_or_else(next);
        if !iteration.fits(tree.tree()) {
            return Err(SavedRun::inconsistent(checkpoint).into());
        }
        let (shares, done) =
            cut(&solving, &tree, &iteration, ahead, parts.get()).map_err(TableError::from)?;
        solving.saver.check_tables()?;

        let (mut state, mut earlier) = (solving.state, iteration.effort);
        state.count(done.effort);
        earlier += done.effort;
        (state.setting, state.open) = (Some(loaded.setting.clone()), None);
        let solution = done.solutions.first().map(|path| tree.forwards(path));
        let (parts, bound, tables) = (parts.get(), iteration.bound(), loaded.checksum());
        let origin = Origin { puzzle: puzzle.clone(), parts, bound, tables, options: saved, state };
        Ok(origin.write_parts(shares, earlier, solution, folder)?)
    }

    /// Searches a part until it is complete, the time limit is reached or it is cancelled, and saves
    /// it as a checkpoint would be. Of the options only a time limit that is given, and the techniques
    /// of the instruction set, count.
    pub fn run_part(
        &self,
        part: &mut Part,
        options: &Options,
        control: &Control<'_>,
    ) -> Result<(), SolveError> {
        let Some((mut iteration, expected)) = part.open_iteration() else { return Ok(()) };
        // A file that cannot be written should fail now, not after the first ten seconds of work.
        part.save()?;
        let limit =
            if let TimeLimit::After(limit) = options.time_limit { Some(limit) } else { None };
        let options = Options { disabled: options.disabled.clone(), ..Options::default() };
        let (options, control) = (&options.for_one_proof(limit), &control.unsaved());
        let (puzzle, expanded) = (&part.origin.puzzle.clone(), iteration.effort.expanded);
        let state = SearchState { expanded, time: Duration::ZERO, ..part.origin.state.clone() };
        let mut solving =
            Solving::new(self.context(options, control), puzzle, state, Duration::ZERO)?;
        let loaded = match solving.load(part.origin.setting().clone(), true) {
            Err(TableError::Stopped) => return Ok(()),
            loaded => loaded?,
        };
        let tree = loaded.tree(puzzle, options.weight)?;
        if loaded.checksum() != part.origin.tables {
            return Err(CheckpointError::OtherTables.into());
        }
        if !iteration.fits(tree.tree()) {
            return Err(part.inconsistent().into());
        }
        loop {
            let start = Instant::now();
            iteration = solving.explore(&tree, iteration, expected, Quota::of_time(SAVE_EVERY))?;
            solving.saver.check_tables()?;
            let solution = iteration.solutions().first().map(|path| tree.forwards(path));
            if solution.as_ref().is_some_and(|moves| !puzzle.is_solved_by(moves)) {
                return Err(SolveError::FailedCheck);
            }
            let is_last =
                solution.is_some() || iteration.units().is_empty() || solving.clock.is_due();
            part.note(&iteration, solution, start.elapsed());
            match part.save() {
                saved if is_last => return Ok(saved?),
                Err(error) => control.tell(Event::NotSaved(&error)),
                Ok(()) => {}
            }
        }
    }
}

/// That of the open iteration, or else the one that a solve would take for the next.
fn setting_to_split(solving: &mut Solving<'_>) -> Result<Arc<LoadedSetting>, SolveError> {
    let is_binding = solving.state.open.is_some() || solving.state.tuned_for > 0.0;
    let first = match solving.state.setting.clone().filter(|_| is_binding) {
        Some(setting) => Arc::new(solving.load(setting, false)?),
        None => solving.load_usual()?,
    };
    if solving.state.open.is_some() || !solving.engine.takes(&first.setting) {
        return Ok(first);
    }
    solving.engine.improver = Improver::None;
    let tuned = drive(solving, &first, &|_, _, step| {
        Some(step).filter(|step| !matches!(step, Step::Iterate { .. }))
    })?;
    Ok(tuned.map_or(first, Arc::new))
}

/// Where a tree cannot be sampled, the expansions `ahead` are taken to halve with each move.
fn cut(
    solving: &Solving<'_>,
    tree: &SearchTree<'_>,
    iteration: &Iteration,
    ahead: f64,
    parts: usize,
) -> Result<(Vec<Share>, TaskResult), Stopped> {
    let (bound, units, stop) = (iteration.bound(), iteration.units(), solving.clock.stop());
    let shortest = units.iter().map(|unit| unit.len()).min().unwrap_or_default();
    let by_depth = |unit: &Unit| 0.5_f64.powi(unit.len().saturating_sub(shortest) as i32);
    let scale =
        ahead.clamp(LEAST_GUESS * parts as f64, 1e30) / units.iter().map(by_depth).sum::<f64>();
    let weigh = |unit: &Unit, among: usize| match tree.root() {
        Some(root) => {
            Sample::size_below(root, bound, unit, (POPULATION / among).max(LEAST_POPULATION), stop)
        }
        None => Ok(scale * by_depth(unit)),
    };
    let task = Task { tree: tree.tree(), bound, aim: &Aim::Any };
    solving.run_stage(Stage::Choosing, || divide(task, units.to_vec(), parts, weigh, stop))
}
