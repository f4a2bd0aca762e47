//! What each heuristic says about a board, with no search.

use std::sync::Arc;

use crate::board::{Cost, Length, Puzzle};
use crate::container::TableError;
use crate::heuristic::Walking;
use crate::pdb::BuildPlan;
use crate::solver::{
    Algorithm, Control, Engine, Formula, Heuristic, LoadedSetting, Options, SolveError, Solver,
    Solving, TimeLimit,
};
use crate::sys::{ByteSize, Stop, parallel};

/// A larger table of walking distance is not built just to give one more value.
const MOST_BUILT_UNASKED: ByteSize = ByteSize(100_000_000);

/// Each heuristic's value on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimates {
    /// The tiles that are not at home.
    pub hamming: Length,
    /// The sum of the tiles' distances from home.
    pub manhattan: Length,
    /// That sum, plus 2 for each tile that must leave its line to let others pass.
    pub linear_conflict: Length,
    /// The best of the tables. There are none above 64 cells, nor for an unsolvable board.
    pub pdb: Option<Length>,
    /// Walking distance with escapes, unless a side is above 5. The large table of 5×5 is built only if
    /// the options ask for [`Heuristic::Walking`], and there is no value while it is missing.
    pub walking: Option<Length>,
    /// The value of each partition of the catalogue, mirror images included. Only boards of up to
    /// 25 cells have a catalogue.
    pub partitions: Vec<Length>,
}

/// Each heuristic's value on a board with tile costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CostEstimates {
    /// The sum of the tiles' distances from home, each times its cost.
    pub manhattan: Cost,
    /// The best of the cost tables. There are none above 16 cells, nor for an unsolvable board.
    pub pdb: Option<Cost>,
}

impl Solver {
    /// As [`estimate`](Solver::estimate), for a puzzle with costs. It is none without them.
    pub fn estimate_costs(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Option<CostEstimates>, SolveError> {
        let Some(pricing) = puzzle.pricing() else { return Ok(None) };
        let tables = self.tables_in_time(puzzle, options, control)?;
        let pdb = tables.map(|it| {
            Ok::<_, TableError>(it.tree(puzzle, Default::default())?.tree().first_bound())
        });
        let pdb = pdb.transpose()?.map(|bound| puzzle.cost_of_bound(bound));
        Ok(Some(CostEstimates { manhattan: pricing.step.times(puzzle.priced_manhattan()), pdb }))
    }

    /// Evaluates a board, building the tables that it lacks, unless that would pass a time limit that
    /// is given. The values are no bounds under other rules,
    /// so the puzzle must be [plain](Puzzle::is_plain).
    ///
    /// ```
    /// use tilestar::{Control, Goal, Length, Options, Puzzle, Solver, TableStore};
    ///
    /// let solver = Solver::without_threads(TableStore::in_memory());
    /// let puzzle = Puzzle::new("8 6 7/2 5 4/3 0 1".parse()?, &Goal::Last)?;
    /// let estimates = solver.estimate(&puzzle, &Options::default(), &Control::new())?;
    /// assert_eq!((estimates.hamming, estimates.manhattan), (Length(7), Length(21)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Estimates, SolveError> {
        require_plain(puzzle)?;
        let tables = self.tables_in_time(puzzle, options, control)?;
        let is_at_hand = |plan: BuildPlan| {
            plan.new_disk < MOST_BUILT_UNASKED
                && is_in_time(plan, options)
                && self.check_plan(&plan).is_ok()
        };
        let walking = match options.heuristic == Some(Heuristic::Walking)
            || self.plan_walking(puzzle.goal()).is_ok_and(is_at_hand)
        {
            true => self.heuristic_for(puzzle, Some(Heuristic::Walking), options, control)?,
            false => None,
        };
        let by_formula = |formula| value(&LoadedSetting::of_formula(formula), puzzle);
        let partitions = match tables.as_deref().and_then(LoadedSetting::additive) {
            Some(additive) => {
                let homes = puzzle.homes();
                additive.values(&homes, &additive.readings(&homes)?).collect()
            }
            None => Vec::new(),
        };
        Ok(Estimates {
            hamming: by_formula(Formula::Hamming)?,
            manhattan: puzzle.manhattan(),
            linear_conflict: by_formula(Formula::LinearConflict)?,
            pdb: tables.map(|tables| value(&tables, puzzle)).transpose()?,
            walking: walking.map(|walking| value(&walking, puzzle)).transpose()?,
            partitions,
        })
    }

    /// One field of [`estimate`](Solver::estimate) for many boards, on all threads. The
    /// heuristics with tables build them, and may have no value.
    pub fn heuristic_values(
        &self,
        puzzles: &[Puzzle],
        heuristic: Heuristic,
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Vec<Option<Length>>, SolveError> {
        puzzles.iter().try_for_each(require_plain)?;
        let (stop, mut values) = (Stop::on(&control.cancel), Vec::with_capacity(puzzles.len()));
        let has_value = |puzzle: &Puzzle| heuristic != Heuristic::Pdb || puzzle.is_solvable();
        for run in puzzles.chunk_by(|one, next| one.goal() == next.goal()) {
            // Without a name it is the catalogue where the shape has one, and no error where not.
            let named = Some(heuristic).filter(|&it| it != Heuristic::Pdb);
            let first = run.iter().find(|it| has_value(it));
            let loaded = first
                .map(|it| self.heuristic_for(it, named, options, control))
                .transpose()?
                .flatten();
            let value = |puzzle: &Puzzle| {
                loaded
                    .as_ref()
                    .filter(|_| has_value(puzzle))
                    .map(|it| value(it, puzzle))
                    .transpose()
            };
            let found = self.workers.run(|| parallel::map_until(&stop, run, value));
            for value in found.map_err(TableError::from)? {
                values.push(value?);
            }
        }
        Ok(values)
    }

    fn tables_in_time(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Option<Arc<LoadedSetting>>, TableError> {
        match self.plan_usual(puzzle, options).is_none_or(|plan| is_in_time(plan, options)) {
            true => self.heuristic_for(puzzle, None, options, control),
            false => Ok(None),
        }
    }

    /// What loading the board's usual tables would cost, if there is a time limit to hold that against.
    fn plan_usual(&self, puzzle: &Puzzle, options: &Options) -> Option<BuildPlan> {
        let TimeLimit::After(_) = options.time_limit else { return None };
        let settings = Engine::over_tables(puzzle, options).ok()?.settings(puzzle, options).ok()?;
        let files = settings.first()?.files(puzzle).ok()?;
        Some(self.workers.run(|| self.store().plan(&files)))
    }

    /// A heuristic by name, or else the pattern tables. It is none where the board has no value.
    pub(super) fn heuristic_for(
        &self,
        puzzle: &Puzzle,
        heuristic: Option<Heuristic>,
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Option<Arc<LoadedSetting>>, TableError> {
        let has_value = match heuristic {
            None => puzzle.is_solvable(),
            Some(heuristic) => heuristic != Heuristic::Walking || Walking::serves(puzzle.shape()),
        };
        // A time limit would bring smaller tables than were asked for.
        let options =
            &Options { algorithm: Algorithm::Auto, heuristic, ..options.for_one_proof(None) };
        let mut solving = Solving::afresh(self.context(options, control), puzzle)?;
        let loaded = has_value.then(|| solving.load_usual()).transpose()?;
        Ok(loaded.filter(|it| it.setting.heuristic() == heuristic.unwrap_or(Heuristic::Pdb)))
    }
}

fn is_in_time(plan: BuildPlan, options: &Options) -> bool {
    !matches!(options.time_limit, TimeLimit::After(limit) if plan.time > limit / 2)
}

fn require_plain(puzzle: &Puzzle) -> Result<(), SolveError> {
    if puzzle.is_plain() { Ok(()) } else { Err(SolveError::PlainRulesOnly("an estimate")) }
}

fn value(loaded: &LoadedSetting, puzzle: &Puzzle) -> Result<Length, TableError> {
    Ok(loaded.informed(puzzle, Default::default())?.value())
}
