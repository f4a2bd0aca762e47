//! Building, checking and querying tables outside a solve.

use std::path::Path;

use super::control::Control;
use super::engine::{Engine, TableKind};
use super::facade::Solver;
use super::options::Options;
use crate::board::{Board, Puzzle, Tile};
use crate::container::{Label, TableError};
use crate::heuristic::Walking;
use crate::pdb::{BuildPlan, Catalogue, Check, FileInfo, Job, PatternTable};
use crate::sys::{Isa, Stop};

impl Solver {
    /// What [`build_tables`](Solver::build_tables) would cost.
    pub fn plan_tables(
        &self,
        goal: impl Into<Puzzle>,
        catalogue: &Catalogue,
    ) -> Result<BuildPlan, TableError> {
        let puzzle = goal.into();
        self.workers.run(|| {
            Ok(self.store().plan_storing(&self.files_for(&puzzle, catalogue, &Stop::default())?))
        })
    }

    /// Whether a plan stays within the store's limits and the free disk.
    pub fn check_plan(&self, plan: &BuildPlan) -> Result<(), TableError> {
        self.store().check_storing(plan)
    }

    /// Stores all that solving towards `goal` with `catalogue` needs, and replaces damaged files.
    /// `goal` is a `&Board`, or a [`Puzzle`] whose goal, metric and colours count. A build that
    /// cannot fit is refused before it starts.
    pub fn build_tables(
        &self,
        goal: impl Into<Puzzle>,
        catalogue: &Catalogue,
        control: &Control<'_>,
    ) -> Result<(), TableError> {
        let puzzle = goal.into();
        self.table_work(Isa::best(), control, |job| {
            self.store().store_all(&self.files_for(&puzzle, catalogue, &job.stop)?, job)
        })
    }

    /// What [`build_walking`](Solver::build_walking) would cost.
    pub fn plan_walking(&self, goal: &Board) -> Result<BuildPlan, TableError> {
        let files = Walking::files(goal.shape(), goal.blank())?;
        Ok(self.workers.run(|| self.store().plan_storing(&files)))
    }

    /// Stores the tables of walking distance for `goal`, which deep boards use beside a catalogue.
    pub fn build_walking(&self, goal: &Board, control: &Control<'_>) -> Result<(), TableError> {
        let files = Walking::files(goal.shape(), goal.blank())?;
        self.table_work(Isa::best(), control, |job| self.store().store_all(&files, job))
    }

    fn files_for(
        &self,
        puzzle: &Puzzle,
        catalogue: &Catalogue,
        stop: &Stop,
    ) -> Result<Vec<Label>, TableError> {
        let options = &Options { catalogue: catalogue.clone(), ..Options::default() };
        let engine = Engine::over_tables(puzzle, options)?;
        match engine.tables {
            Some(TableKind::Patterns) => self.cache.files_of(puzzle.goal(), catalogue, true, stop),
            _ => engine.settings(puzzle, options)?[0].files(puzzle),
        }
    }

    /// Loads the table of some tiles of `goal`, and builds it first if need be.
    pub fn pattern_table(
        &self,
        goal: &Board,
        tiles: &[Tile],
        control: &Control<'_>,
    ) -> Result<PatternTable, TableError> {
        self.table_work(Isa::best(), control, |job| self.store().pattern_table(goal, tiles, job))
    }

    /// Examines one stored file, and changes nothing.
    pub fn check_file(&self, path: &Path, check: Check) -> Result<(), TableError> {
        self.workers.run(|| FileInfo::read(path)?.check(check))
    }

    pub(crate) fn table_work<T: Send>(
        &self,
        isa: Isa,
        control: &Control<'_>,
        work: impl FnOnce(&Job<'_>) -> T + Send,
    ) -> T {
        self.context(&Options::default(), control).table_work(isa, &Stop::on(&control.cancel), work)
    }
}
