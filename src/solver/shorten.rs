//! Shortening a solution that someone already has.

use std::time::Duration;

use super::context::Solving;
use super::control::Control;
use super::facade::Solver;
use super::options::{Algorithm, Heuristic, Options, TimeLimit};
use super::outcome::{Outcome, SolveError};
use super::shorter::run_watched;
use super::solve::solve_from;
use super::state::SearchState;
use super::textbook::{GLANCE, Spending, search_by_textbook};
use crate::approx;
use crate::board::{MAX_CELLS, Move, Puzzle};
use crate::heuristic::Weight;

/// For a board near its goal, whose answer should not wait for the sweeps.
const FIRST_TRY: Spending = Spending { share: 0.02, expansions: Some(10 * GLANCE) };
/// The share of the time that goes to solving stretches of the given path again.
const SWEEP_SHARE: f64 = 0.2;

impl Solver {
    /// Finds a solution that is no longer than `moves`, and an optimal one if the time allows the
    /// proof. [`TimeLimit::ByShape`] means 10 seconds here, on any shape.
    ///
    /// ```
    /// use tilestar::{Control, Goal, Move, Notation, Options, Puzzle, Solver, TableStore};
    ///
    /// let solver = Solver::without_threads(TableStore::in_memory());
    /// let puzzle = Puzzle::new("1 2/0 3".parse()?, &Goal::Last)?;
    /// let long_way = Notation::Blank.read(puzzle.start(), "URDLURDLURD")?;
    /// let outcome = solver.shorten(&puzzle, &long_way, &Options::default(), &Control::new())?;
    /// assert_eq!(outcome.moves(), Some(&[Move::Right][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shorten(
        &self,
        puzzle: &Puzzle,
        moves: &[Move],
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Outcome, SolveError> {
        if !puzzle.is_solved_by(moves) {
            return Err(SolveError::NotASolution);
        }
        let options = &within(options, options.time_limit.or_brief());
        let control = &Control { checkpoint: None, ..control.clone() };
        let best = Some(Move::without_undoing(moves.iter().copied()));
        let state = SearchState { best, ..SearchState::new(puzzle) };
        let mut solving =
            Solving::new(self.context(options, control), puzzle, state, Duration::ZERO);
        // On smaller boards the solve's own beams soon beat any sweep.
        if puzzle.shape().area() > MAX_CELLS && !solving.state.is_proved() {
            search_by_textbook(&mut solving, Algorithm::Ida, Heuristic::LinearConflict, FIRST_TRY)?;
            let stop = solving.clock.stop_after(SWEEP_SHARE);
            run_watched(&mut solving, stop, approx::shorten_path);
        }
        solve_from(solving)
    }
}

/// The options for one proof within a time.
pub(super) fn within(options: &Options, limit: Option<Duration>) -> Options {
    let time_limit = limit.map_or(TimeLimit::None, TimeLimit::After);
    Options { time_limit, all: false, weight: Weight::default(), ..options.clone() }
}
