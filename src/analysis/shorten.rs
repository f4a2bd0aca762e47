//! Shortening a solution that someone already has.

use crate::approx;
use crate::board::{MAX_CELLS, Move, Puzzle};
use crate::solver::{
    Control, FIRST_TRY, Options, Outcome, SolveError, Solver, Solving, solve_from,
    try_without_tables,
};

/// For a board near its goal, whose answer should not wait for the sweeps.
const TRY_EXPANSIONS: u64 = 10 * FIRST_TRY;
const TRY_SHARE: f64 = 0.02;
/// The share of the time that goes to solving stretches of the given path again.
const SWEEP_SHARE: f64 = 0.2;

impl Solver {
    /// Finds a solution that is no longer than `moves`, and an optimal one if the time allows the
    /// proof. [`TimeLimit::ByShape`](crate::TimeLimit::ByShape) means 10 seconds here, on any shape.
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
        let options = &options.for_one_proof(options.time_limit.or_brief());
        let control = &control.unsaved();
        let mut solving = Solving::afresh(self.context(options, control), puzzle)?;
        solving.state.offer(Move::without_undoing(moves.iter().copied()));
        // On smaller boards the solve's own beams soon beat any sweep.
        if puzzle.shape().area() > MAX_CELLS && !solving.state.is_proved() {
            try_without_tables(&mut solving, TRY_EXPANSIONS, TRY_SHARE)?;
            solving.seek_shorter_by(solving.clock.stop_after(SWEEP_SHARE), approx::shorten_path);
        }
        solve_from(solving)
    }
}
