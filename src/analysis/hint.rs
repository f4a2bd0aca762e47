//! The distance, and every first move that keeps it optimal.
//!
//! A move changes the distance by at most its price. So once the distance is proved, each other first move
//! keeps it only if the board that it leaves is nearer by just that, which one search settles. That search starts
//! afresh from the new board, since the automaton keeps only one of several optimal paths.

use std::time::Duration;

use crate::board::{Length, Move, Puzzle};
use crate::solver::{
    Context, Control, Options, Outcome, SearchState, SolveError, Solver, Solving, solve_board,
    solve_from,
};

/// Advice for the next move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// The board's own solve, with the work of the whole hint.
    pub outcome: Outcome,
    /// First moves of solutions as short as that of `outcome`.
    pub moves: Vec<Move>,
    /// The same in full. In the multi-tile metric a move may have several steps, of which `moves`
    /// has only the direction.
    pub slides: Vec<Vec<Move>>,
    /// Whether the length is proved, and it is proved that no other first move keeps it.
    pub complete: bool,
}

impl Hint {
    pub(super) fn new(outcome: Outcome, mut slides: Vec<Vec<Move>>, complete: bool) -> Hint {
        slides.sort_unstable();
        let mut moves: Vec<Move> = slides.iter().map(|slide| slide[0]).collect();
        moves.dedup();
        Hint { outcome, moves, slides, complete }
    }
}

impl Solver {
    /// Finds the distance and the moves that lower it. The time limit is for the whole hint.
    ///
    /// ```
    /// use tilestar::{Control, Goal, Move, Options, Puzzle, Solver, TableStore};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// let solver = Solver::new(TableStore::new(folder.path()), None)?;
    /// let puzzle = Puzzle::new("1 2 3/4 5 6/0 7 8".parse()?, &Goal::Last)?;
    /// let hint = solver.hint(&puzzle, &Options::default(), &Control::new())?;
    /// assert_eq!(hint.moves, [Move::Right]);
    /// assert!(hint.complete);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Hint, SolveError> {
        let options = &Options { all: false, ..options.clone() };
        let control = &control.unsaved();
        hint_board(self.context(options, control), puzzle, None)
    }
}

/// Gives a hint, from a `head_start` that a batch has made on the board's own solve.
pub(super) fn hint_board(
    context: Context<'_>,
    puzzle: &Puzzle,
    head_start: Option<SearchState>,
) -> Result<Hint, SolveError> {
    let Context { options, control, .. } = context;
    let mut outcome = solve_board(context, puzzle, head_start)?;
    let best = outcome.moves().unwrap_or_default().to_vec();
    let mut slides = Vec::from_iter(puzzle.metric().moves(&best).next().map(<[Move]>::to_vec));
    let mut complete = outcome.is_optimal();
    if !complete || best.is_empty() {
        return Ok(Hint::new(outcome, slides, complete));
    }
    let limit = options.time_limit.on(puzzle).unwrap_or(Duration::MAX);
    let known = slides[0].clone();
    for (slide, next) in neighbours(puzzle).filter(|(slide, _)| *slide != known) {
        if outcome.time >= limit || control.cancel.is_cancelled() {
            complete = false;
            break;
        }
        let by_going_back = Move::without_undoing([Move::undoing(&slide), best.clone()].concat());
        // The iteration ahead is about as large as the solve so far.
        let sizes = [0, outcome.expanded / 7];
        let price = puzzle.measure(&slide) as u32;
        let Some(rest) = outcome.proved.length().0.checked_sub(price).map(Length) else { continue };
        let known = SearchState {
            sizes,
            ..SearchState::beside(&next, outcome.proved, price, by_going_back)
        };
        let solving = Solving::new(context, &next, known, outcome.time)?;
        let after = solve_from(Solving { last_bound: rest, ..solving })?;
        outcome.add_work_of(&after);
        match after.moves() {
            Some(moves) if next.measure(moves) == u64::from(rest.0) => slides.push(slide),
            _ => complete &= after.proved.length() > rest,
        }
    }
    Ok(Hint::new(outcome, slides, complete))
}

/// The steps of each legal move, and the puzzle that it leaves.
pub(super) fn neighbours(puzzle: &Puzzle) -> impl Iterator<Item = (Vec<Move>, Puzzle)> {
    let slides = puzzle.metric().slides(puzzle.shape()).map(|slide| Vec::from_iter(slide.steps()));
    slides.filter_map(|steps| puzzle.after(&steps).map(|next| (steps, next)))
}
