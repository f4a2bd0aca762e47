//! What each heuristic says about a board, with no search.

use std::time::Duration;

use super::context::Solving;
use super::control::Control;
use super::facade::Solver;
use super::options::{Options, TimeLimit};
use super::outcome::SolveError;
use super::prepare::load_usual;
use super::quads::has_quads;
use super::state::SearchState;
use crate::board::{Length, MAX_CELLS, Puzzle};
use crate::heuristic::{Estimate, Hamming, LinearConflict, Packings};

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
        let (shape, homes) = (puzzle.shape(), puzzle.homes());
        // A time limit would bring smaller tables than were asked for.
        let options = &Options { time_limit: TimeLimit::None, ..options.clone() };
        let context = self.context(options, control);
        let mut solving = Solving::new(context, puzzle, SearchState::new(puzzle), Duration::ZERO);
        let (pdb, partitions) = if !puzzle.is_solvable() {
            (None, Vec::new())
        } else if shape.area() <= MAX_CELLS || !options.catalogue.is_automatic() {
            let loaded = load_usual(&mut solving)?;
            let additive = loaded.rules.additive();
            let values: Vec<Length> =
                additive.values(&homes, &additive.readings(&homes)?).collect();
            (values.iter().copied().max(), values)
        } else if has_quads(shape) {
            let tables = solving.table_work(false, |job| self.cache.quads(shape, job))?;
            (Some(value_at_start(&Packings::new(puzzle, &tables), puzzle)), Vec::new())
        } else {
            (None, Vec::new())
        };
        Ok(Estimates {
            hamming: value_at_start(&Hamming::new(puzzle), puzzle),
            manhattan: puzzle.manhattan(),
            linear_conflict: value_at_start(&LinearConflict::new(puzzle), puzzle),
            pdb,
            partitions,
        })
    }
}

fn value_at_start(estimate: &impl Estimate, puzzle: &Puzzle) -> Length {
    estimate.value(&estimate.root(&puzzle.homes()))
}
