//! Finding the moves of a solution that lost ground.
//!
//! A move from distance `before` to distance `after` loses `1 + after - before`, so the losses add
//! up to the solution's excess. The boards are solved from the goal backwards: each answer bounds
//! the next from both sides, and if time runs out, the ending has still been graded.

use std::time::Duration;

use crate::board::{Length, Move, Puzzle};
use crate::container::TableError;
use crate::solver::{
    Control, Options, Outcome, SearchState, SolveError, Solver, Solving, TimeLimit, solve_from,
};
use crate::sys::Instant;

/// The share of the time that grading moves may take. The rest is for the board's own solution.
const GRADING_SHARE: f64 = 0.6;
/// Up to this many cells, one proof is brief under any rules.
const SURELY_PROVED: usize = 16;

/// How good a solution is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The length of the solution that was given.
    pub length: Length,
    /// The best that was found, with the work of the whole grading.
    pub outcome: Outcome,
    /// In the order of play. Each is proved.
    pub mistakes: Vec<Mistake>,
    /// How many of the first moves there was no time to grade.
    pub ungraded: Length,
}

/// A move that is on no optimal solution of the board that it was played on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place among the moves, counted from 1 in the puzzle's metric.
    pub number: usize,
    /// How many single steps come before it.
    pub offset: usize,
    /// The move, a tile at a time.
    pub played: Vec<Move>,
    /// An optimal move in its place. It is empty if the board was already solved.
    pub better: Vec<Move>,
    /// How much longer it made the solution.
    pub lost: Length,
}

impl Solver {
    /// Names each move of a solution that lost ground, and a better one. The time limit is for the
    /// whole grading, and [`TimeLimit::ByShape`] means 10 seconds. Up to 16 cells that default
    /// leaves out building tables, and lets the move in hand be finished.
    pub fn grade(
        &self,
        puzzle: &Puzzle,
        moves: &[Move],
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Grade, SolveError> {
        if puzzle.is_priced() {
            return Err(TableError::NotWithCosts("grading").into());
        }
        let end = puzzle.after(moves).filter(|end| end.is_solved_by(&[]));
        let mut position = end.ok_or(SolveError::NotASolution)?;
        let (metric, limit) = (puzzle.metric(), options.time_limit.or_brief());
        let grading_time = limit.map(|limit| limit.mul_f64(GRADING_SHARE));
        // Under a limit each solve would make do with smaller tables, and pay for building them.
        let is_small = puzzle.shape().area() <= SURELY_PROVED;
        let awaits_proofs = is_small && options.time_limit == TimeLimit::ByShape;
        let grading = &options.for_one_proof(grading_time.filter(|_| !awaits_proofs));
        let control = &control.unsaved();
        let solve = |position: &Puzzle, known: SearchState, spent: Duration| {
            solve_from(Solving::new(self.context(grading, control), position, known, spent)?)
        };
        let mut outcome = solve(&position, SearchState::new(&position), Duration::ZERO)?;
        let (mut ungraded, mut offset, mut mistakes) =
            (metric.length(moves), moves.len(), Vec::new());
        for played in Vec::from_iter(metric.moves(moves)).into_iter().rev() {
            if control.cancel.is_cancelled() || grading_time.is_some_and(|it| outcome.time >= it) {
                break;
            }
            let start = Instant::now();
            offset -= played.len();
            position = position.after(&Move::undoing(played)).expect("the move was legal");
            let (after, onwards) = (outcome.lower_bound, outcome.moves().unwrap_or_default());
            let by_playing_on = Move::without_undoing([played, onwards].concat());
            let known = SearchState::beside(&position, outcome.proved, 1, by_playing_on);
            let later = outcome;
            let set_up = start.elapsed();
            outcome = solve(&position, known, later.time + set_up)?;
            // On a large board, the work round a search can take far longer than it does.
            outcome.time += if outcome.time.is_zero() { start.elapsed() } else { set_up };
            outcome.add_work_of(&later);
            let Some(best) = outcome.moves().filter(|_| outcome.is_optimal()) else { break };
            let lost = after + 1 - outcome.lower_bound.0;
            if lost > Length(0) {
                let (number, played) = (ungraded.0 as usize, played.to_vec());
                let better = metric.moves(best).next().unwrap_or_default().to_vec();
                mistakes.push(Mistake { number, offset, played, better, lost });
            }
            ungraded = ungraded - 1;
        }
        if ungraded > Length(0) {
            let path = [&moves[..offset], outcome.moves().unwrap_or_default()].concat();
            let rest = options.for_one_proof(limit.map(|limit| limit.saturating_sub(outcome.time)));
            let graded =
                std::mem::replace(&mut outcome, self.shorten(puzzle, &path, &rest, control)?);
            outcome.add_work_of(&graded);
        }
        mistakes.reverse();
        Ok(Grade { length: metric.length(moves), outcome, mistakes, ungraded })
    }
}
