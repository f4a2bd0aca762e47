//! What each heuristic says about a board, with no search.

use std::sync::Arc;
use std::time::Duration;

use super::context::Solving;
use super::control::Control;
use super::facade::Solver;
use super::options::{Heuristic, Options, TimeLimit};
use super::outcome::SolveError;
use super::prepare::load_usual;
use super::quads::has_quads;
use super::setting::LoadedSetting;
use super::state::SearchState;
use crate::board::{Length, MAX_CELLS, Puzzle};
use crate::container::TableError;
use crate::heuristic::{Estimate, Hamming, LinearConflict, Packings};
use crate::pdb::Quads;
use crate::sys::{Stop, parallel};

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
    /// The value of each partition of the catalogue, mirror images included. Only boards of up to
    /// 25 cells have a catalogue.
    pub partitions: Vec<Length>,
}

impl Solver {
    /// Evaluates a board, building the tables that it lacks. The values are no bounds under other
    /// rules, so the puzzle must be [plain](Puzzle::is_plain).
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
        if !puzzle.is_plain() {
            return Err(SolveError::PlainRulesOnly("an estimate"));
        }
        let (pdb, partitions) = self.tables_for(puzzle, options, control)?.values(puzzle)?;
        Ok(Estimates {
            hamming: value_at_start(&Hamming::new(puzzle), puzzle),
            manhattan: puzzle.manhattan(),
            linear_conflict: value_at_start(&LinearConflict::new(puzzle), puzzle),
            pdb,
            partitions,
        })
    }

    /// One field of [`estimate`](Solver::estimate) for many boards, on all threads. Only
    /// [`Heuristic::Pdb`] needs tables, and only it may have no value.
    pub fn heuristic_values(
        &self,
        puzzles: &[Puzzle],
        heuristic: Heuristic,
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Vec<Option<Length>>, SolveError> {
        if !puzzles.iter().all(Puzzle::is_plain) {
            return Err(SolveError::PlainRulesOnly("an estimate"));
        }
        let (stop, mut values) = (Stop::on(&control.cancel), Vec::with_capacity(puzzles.len()));
        for run in puzzles.chunk_by(|one, next| one.goal() == next.goal()) {
            let tables = match run.iter().find(|it| heuristic == Heuristic::Pdb && it.is_solvable())
            {
                Some(solvable) => self.tables_for(solvable, options, control)?,
                None => Tables::None,
            };
            let value = |puzzle: &Puzzle| match heuristic {
                Heuristic::Pdb => tables.values(puzzle).map(|(best, _)| best),
                Heuristic::Manhattan => Ok(Some(puzzle.manhattan())),
                Heuristic::Hamming => Ok(Some(value_at_start(&Hamming::new(puzzle), puzzle))),
                Heuristic::LinearConflict => {
                    Ok(Some(value_at_start(&LinearConflict::new(puzzle), puzzle)))
                }
            };
            let found = self.workers.run(|| parallel::map_until(&stop, run, value));
            for value in found.map_err(TableError::from)? {
                values.push(value?);
            }
        }
        Ok(values)
    }

    fn tables_for(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Tables, TableError> {
        // A time limit would bring smaller tables than were asked for.
        let options = &Options { time_limit: TimeLimit::None, ..options.clone() };
        let (context, shape) = (self.context(options, control), puzzle.shape());
        let mut solving = Solving::new(context, puzzle, SearchState::new(puzzle), Duration::ZERO);
        Ok(if !puzzle.is_solvable() {
            Tables::None
        } else if shape.area() <= MAX_CELLS || !options.catalogue.is_automatic() {
            Tables::Catalogue(load_usual(&mut solving)?)
        } else if has_quads(shape) {
            Tables::Quads(solving.table_work(false, |job| self.cache.quads(shape, job))?)
        } else {
            Tables::None
        })
    }
}

/// The tables of one goal.
enum Tables {
    Catalogue(Arc<LoadedSetting>),
    Quads(Arc<Quads>),
    None,
}

impl Tables {
    /// Their best value, and that of each partition.
    fn values(&self, puzzle: &Puzzle) -> Result<(Option<Length>, Vec<Length>), TableError> {
        Ok(match self {
            Tables::Catalogue(loaded) if puzzle.is_solvable() => {
                let (additive, homes) = (loaded.rules.additive(), puzzle.homes());
                let values = Vec::from_iter(additive.values(&homes, &additive.readings(&homes)?));
                (values.iter().copied().max(), values)
            }
            Tables::Quads(quads) if puzzle.is_solvable() => {
                (Some(value_at_start(&Packings::new(puzzle, quads), puzzle)), Vec::new())
            }
            _ => (None, Vec::new()),
        })
    }
}

fn value_at_start(estimate: &impl Estimate, puzzle: &Puzzle) -> Length {
    estimate.value(&estimate.root(&puzzle.homes()))
}
