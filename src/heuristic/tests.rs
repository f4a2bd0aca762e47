//! The heuristics against true distances, and their updates against fresh counts.

use super::estimate::Estimate;
use super::linear_conflict::LinearConflict;
use super::manhattan::Manhattan;
use super::{Crossings, Packings, Walking};
use crate::board::{Board, Goal, Length, Move, Puzzle};
use crate::pdb::{Job, Quads, TableStore};
use crate::reference::{Ruled, distances, goals, puzzle};

/// Checks that the update for `step` equals a fresh count and differs from the last by 1.
fn check_move(estimate: &impl Estimate<Memo = Length>, before: &Puzzle, step: Move) {
    let Some(after) = before.after(&[step]) else { return };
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
                puzzle = puzzle.after(&[step]).unwrap_or(puzzle);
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

#[test]
fn crossings_never_overestimate_on_any_board_of_3x3() {
    for ruled in Ruled::all("3x3") {
        let any = ruled.puzzle(ruled.distances.keys().next().unwrap());
        let (crossings, colours) = (Crossings::new(&any), any.goal_colours());
        let homes = any.goal().cells_of_tiles();
        let mut tight = 0;
        for (board, &distance) in &ruled.distances {
            let on_cells: Vec<_> =
                board.tiles().iter().map(|it| colours[homes[it.index()].index()]).collect();
            let bound = crossings.root(&on_cells);
            assert!(bound <= distance, "{board} in {any:?}");
            tight += usize::from(bound == distance && distance > Length(2));
        }
        assert!(tight > 0, "{any:?}");
    }
}

#[test]
fn packings_never_overestimate_and_often_beat_linear_conflict() {
    let mut better = 0;
    for goal in ["3x3", "4x2", "2x4"].into_iter().flat_map(goals) {
        let (tables, distances) = (Quads::of(goal.shape()), distances(&goal));
        let any = puzzle(distances.keys().next().unwrap(), &goal);
        let (packings, conflict) = (Packings::new(&any, &tables), LinearConflict::new(&any));
        for (board, &distance) in &distances {
            let homes = puzzle(board, &goal).homes();
            let bound = packings.value(&packings.root(&homes));
            assert!(bound <= distance, "{board}");
            better += usize::from(bound > conflict.root(&homes));
        }
    }
    assert!(better > 10_000, "{better}");
}

#[test]
fn packings_follow_a_walk_and_stay_within_its_length() {
    let mut rng = fastrand::Rng::with_seed(1);
    for goal in ["7x4", "3x9"].into_iter().flat_map(goals) {
        let (tables, mut board) = (Quads::of(goal.shape()), puzzle(&goal, &goal));
        let packings = Packings::new(&board, &tables);
        let (mut memo, mut walked) = (packings.root(&board.homes()), Length(0));
        for _ in 0..3000 {
            let Some(next) = board.after(&[Move::ALL[rng.usize(..4)]]) else { continue };
            memo =
                packings.after(&memo, &next.homes(), next.start().blank(), board.start().blank());
            (board, walked) = (next, walked + 1);
            assert_eq!(packings.value(&memo), packings.value(&packings.root(&board.homes())));
            assert!(packings.value(&memo) <= walked);
        }
    }
}

fn walking(goal: &Board) -> Walking {
    Walking::load(&TableStore::in_memory(), goal.shape(), goal.blank(), &Job::silent()).unwrap()
}

/// The blank's home decides which tables and last moves apply, so each cell is tried.
#[test]
fn walking_distance_is_admissible_and_incremental_on_all_small_boards_for_every_blank_home() {
    for shape in ["2x2", "3x2", "2x3", "4x2", "2x4", "3x3"] {
        let shape = goals(shape)[0].shape();
        for home in 0..shape.area() {
            let mut tiles = Vec::from_iter(1..shape.area() as u16);
            tiles.insert(home, 0);
            let goal = Board::new(shape, tiles).unwrap();
            let (walking, conflict) = (&walking(&goal), LinearConflict::new(&puzzle(&goal, &goal)));
            let mut above_conflict = 0;
            for (board, distance) in distances(&goal) {
                let before = puzzle(&board, &goal);
                let memo = walking.root(&before.homes());
                let (value, floor) = (walking.value(&memo), conflict.root(&before.homes()));
                assert!((floor..=distance).contains(&value), "{board} to {goal}: {value}");
                assert_eq!(value.0 % 2, distance.0 % 2);
                above_conflict += usize::from(value > floor);
                for after in Move::ALL.into_iter().filter_map(|step| before.after(&[step])) {
                    let homes = after.homes();
                    let updated =
                        walking.after(&memo, &homes, after.start().blank(), board.blank());
                    assert_eq!(
                        bytemuck::bytes_of(&updated),
                        bytemuck::bytes_of(&walking.root(&homes))
                    );
                }
            }
            assert!(above_conflict > 0 || shape.area() == 4, "{goal}");
        }
    }
}
