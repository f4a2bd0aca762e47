//! The heuristics against true distances, and their updates against fresh counts.

use super::estimate::Estimate;
use super::linear_conflict::LinearConflict;
use super::manhattan::Manhattan;
use crate::board::{Board, Goal, Length, Move, Puzzle};
use crate::reference::{distances, goals, puzzle};

/// Checks that the update for `step` equals a fresh count and differs from the last by 1.
fn check_move(estimate: &impl Estimate<Memo = Length>, before: &Puzzle, step: Move) {
    let Some(after) = before.after(step) else { return };
    let (memo, homes) = (estimate.root(&before.homes()), after.homes());
    let updated = estimate.after(&memo, &homes, after.start().blank(), before.start().blank());
    assert_eq!(updated, estimate.root(&homes), "{} {step:?}", before.start());
    assert_eq!(updated.0.abs_diff(memo.0), 1, "{} {step:?}", before.start());
}

#[test]
fn both_are_admissible_consistent_and_incremental_on_all_small_boards() {
    for goal in ["3x3", "4x2", "2x4"].into_iter().flat_map(goals) {
        let solved = puzzle(&goal, &goal);
        let (manhattan, conflict) = (Manhattan::new(&solved), LinearConflict::new(&solved));
        for (board, distance) in distances(&goal) {
            let puzzle = puzzle(&board, &goal);
            let homes = puzzle.homes();
            assert_eq!(manhattan.root(&homes), puzzle.manhattan());
            assert!((puzzle.manhattan()..=distance).contains(&conflict.root(&homes)), "{board}");
            for step in Move::ALL {
                check_move(&manhattan, &puzzle, step);
                check_move(&conflict, &puzzle, step);
            }
        }
    }
}

#[test]
fn updates_equal_fresh_counts_on_random_walks() {
    let mut rng = fastrand::Rng::with_seed(1);
    let walks = [
        ("3x3", 5000),
        ("5x4", 5000),
        ("33x32", 300),
        ("100x2", 1000),
        ("3x100", 1000),
        ("100x100", 60),
    ];
    for (shape, moves) in walks {
        for goal in goals(shape) {
            let mut puzzle = puzzle(&goal, &goal);
            let (manhattan, conflict) = (Manhattan::new(&puzzle), LinearConflict::new(&puzzle));
            for _ in 0..moves {
                let step = Move::ALL[rng.usize(..4)];
                check_move(&manhattan, &puzzle, step);
                check_move(&conflict, &puzzle, step);
                puzzle = puzzle.after(step).unwrap_or(puzzle);
            }
        }
    }
}

#[test]
fn a_reversed_row_keeps_one_tile() {
    for width in [3, 100] {
        let tiles = (1..=width).rev().chain(width + 1..2 * width).chain([0]);
        let board = Board::new(format!("{width}x2").parse().unwrap(), tiles).unwrap();
        let puzzle = Puzzle::new(board, &Goal::Last).unwrap();
        let value = LinearConflict::new(&puzzle).root(&puzzle.homes());
        assert_eq!(value, puzzle.manhattan() + 2 * (u32::from(width) - 1));
    }
}
