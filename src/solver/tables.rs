//! Building, checking and querying tables outside a solve.

use std::path::Path;

use super::control::Control;
use super::facade::Solver;
use super::options::Options;
use super::outcome::SolveError;
use super::painted::{has_painted_tables, usual_views};
use super::quads::has_quads;
use crate::board::{Board, Puzzle, Tile};
use crate::container::TableError;
use crate::ida::Automaton;
use crate::pdb::{BuildPlan, Catalogue, Check, FileInfo, Job, PatternTable};
use crate::sys::{Isa, Stop};

impl Solver {
    /// What [`build_tables`](Solver::build_tables) would cost.
    pub fn plan_tables(
        &self,
        goal: &Board,
        catalogue: &Catalogue,
    ) -> Result<BuildPlan, TableError> {
        if has_quads(goal.shape()) && catalogue.is_automatic() {
            return Ok(self.workers.run(|| self.cache.plan_quads(goal.shape())));
        }
        Ok(self.workers.run(|| self.cache.plan_build(goal, catalogue, true, &Stop::default()))?.1)
    }

    /// Whether a plan stays within the store's limits and the free disk.
    pub fn check_plan(&self, plan: &BuildPlan) -> Result<(), TableError> {
        self.cache.check_plan(plan)
    }

    /// Stores all that solving towards `goal` with `catalogue` needs, and replaces damaged files.
    /// A build that cannot fit is refused before it starts.
    pub fn build_tables(
        &self,
        goal: &Board,
        catalogue: &Catalogue,
        control: &Control<'_>,
    ) -> Result<(), TableError> {
        self.table_work(Isa::best(), control, |job| {
            if has_quads(goal.shape()) && catalogue.is_automatic() {
                self.cache.check_plan(&self.cache.plan_quads(goal.shape()))?;
                return self
                    .cache
                    .quads(goal.shape(), &Job { must_store: true, ..job.clone() })
                    .map(drop);
            }
            self.cache.build(goal, catalogue, true, job)
        })
    }

    /// What [`build_tables_for`](Solver::build_tables_for) would cost.
    pub fn plan_tables_for(
        &self,
        puzzle: &Puzzle,
        catalogue: &Catalogue,
    ) -> Result<BuildPlan, SolveError> {
        if puzzle.is_plain() {
            return Ok(self.plan_tables(puzzle.goal(), catalogue)?);
        }
        if !catalogue.is_default() {
            return Err(SolveError::PlainRulesOnly("a catalogue"));
        }
        if !has_painted_tables(puzzle) {
            return Err(TableError::NoColourTables { shape: puzzle.shape() }.into());
        }
        Ok(self.workers.run(|| self.cache.plan_painted(&usual_views(puzzle))))
    }

    /// As [`build_tables`](Solver::build_tables), for the goal, metric and colours of a puzzle.
    pub fn build_tables_for(
        &self,
        puzzle: &Puzzle,
        catalogue: &Catalogue,
        control: &Control<'_>,
    ) -> Result<(), SolveError> {
        if puzzle.is_plain() {
            return Ok(self.build_tables(puzzle.goal(), catalogue, control)?);
        }
        self.check_plan(&self.plan_tables_for(puzzle, catalogue)?)?;
        self.table_work(Isa::best(), control, |job| {
            self.cache.load_painted(usual_views(puzzle), &Job { must_store: true, ..job.clone() })
        })?;
        Ok(())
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
        self.workers.run(|| {
            FileInfo::read(path)?
                .check_with(check, |label| Automaton::build(label, &Stop::default()))
        })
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
