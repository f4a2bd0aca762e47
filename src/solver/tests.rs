//! The solver's answers against exhaustive search.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::control::Control;
use super::facade::Solver;
use super::options::{Algorithm, Heuristic, Options, Technique};
use super::outcome::{Listing, Outcome, SolveError};
use crate::board::{Board, Length, Move, Puzzle, RandomBoards};
use crate::pdb::{Catalogue, TableStore};
use crate::reference;

fn solver(folder: &tempfile::TempDir, threads: usize) -> Solver {
    Solver::new(TableStore::new(folder.path()), NonZeroUsize::new(threads)).unwrap()
}

fn random_puzzles(goal: &Board, count: usize) -> Vec<Puzzle> {
    let boards = RandomBoards::new(goal.clone(), Some(count as u64));
    boards.take(count).map(|start| reference::puzzle(&start, goal)).collect()
}

fn proved_lengths(solver: &Solver, puzzles: &[Puzzle], options: &Options) -> Vec<Length> {
    let mut lengths = Vec::new();
    let keep = |index: usize, result: Result<Outcome, SolveError>| {
        let outcome = result.unwrap();
        assert!(index == lengths.len() && outcome.is_optimal());
        assert!(puzzles[index].is_solved_by(outcome.moves().unwrap()));
        lengths.push(outcome.length().unwrap());
        ControlFlow::Continue(())
    };
    solver.solve_batch(puzzles, options, &Control::new(), keep).unwrap();
    lengths
}

/// All techniques on, each one off, and all off.
fn switch_settings() -> Vec<Vec<Technique>> {
    let each = Technique::ALL.iter().map(|&technique| vec![technique]);
    [Vec::new(), Technique::ALL.to_vec()].into_iter().chain(each).collect()
}

#[test]
fn small_boards_equal_exhaustive_search_with_each_technique_on_and_off() {
    let folder = tempfile::tempdir().unwrap();
    for shape in ["3x3", "4x2"] {
        for goal in reference::goals(shape) {
            let (distances, puzzles) = (reference::distances(&goal), random_puzzles(&goal, 1000));
            let expected: Vec<Length> = puzzles.iter().map(|it| distances[it.start()]).collect();
            // The default is one exact table, so only smaller patterns make the kernel search.
            for catalogue in [Catalogue::default(), Catalogue::of_at_most(3)] {
                for (disabled, threads) in switch_settings().into_iter().zip([1, 2, 9].repeat(9)) {
                    let options =
                        Options { disabled, catalogue: catalogue.clone(), ..Options::default() };
                    let lengths = proved_lengths(&solver(&folder, threads), &puzzles, &options);
                    assert_eq!(lengths, expected, "{goal} with {options:?}");
                }
            }
        }
    }
}

/// Weak tables make these boards hard enough for the automaton, the beam and the splitter.
#[test]
fn larger_boards_equal_plain_deepening_with_each_technique_on_and_off() {
    let folder = tempfile::tempdir().unwrap();
    let plain = Options {
        algorithm: Algorithm::Ida,
        heuristic: Some(Heuristic::LinearConflict),
        ..Options::default()
    };
    for (shape, count) in [("4x3", 30), ("2x6", 4), ("4x4", 2)] {
        for goal in &reference::goals(shape)[2..] {
            let puzzles = random_puzzles(goal, count);
            let expected = proved_lengths(&solver(&folder, 1), &puzzles, &plain);
            for (disabled, threads) in switch_settings().into_iter().zip([1, 2, 9].repeat(9)) {
                let options =
                    Options { disabled, catalogue: Catalogue::of_at_most(4), ..Options::default() };
                let lengths = proved_lengths(&solver(&folder, threads), &puzzles, &options);
                assert_eq!(lengths, expected, "{goal} with {options:?}");
            }
        }
    }
}

#[test]
fn solvability_is_right_for_every_arrangement_of_small_shapes() {
    for shape in ["2x2", "3x2", "2x3", "4x2", "2x4", "3x3"] {
        for goal in reference::goals(shape) {
            let reachable = reference::distances(&goal);
            assert_eq!(2 * reachable.len(), (1..=goal.shape().area()).product::<usize>());
            for board in reachable.keys() {
                assert!(reference::puzzle(board, &goal).is_solvable());
                // The swap leads to each arrangement of the other half once.
                let mut swapped = board.clone();
                swapped.swap_two_tiles();
                assert!(!reachable.contains_key(&swapped));
                assert!(!reference::puzzle(&swapped, &goal).is_solvable());
            }
        }
    }
}

/// Every path that goes downhill all the way, in order.
fn downhill_paths(board: &Board, distances: &FxHashMap<Board, Length>) -> Vec<Vec<Move>> {
    if distances[board] == Length(0) {
        return vec![Vec::new()];
    }
    let mut paths = Vec::new();
    for step in Move::ALL {
        if let Some(next) = board.after(&[step]).ok().filter(|it| distances[it] < distances[board])
        {
            let rests = downhill_paths(&next, distances).into_iter();
            paths.extend(rests.map(|rest| [vec![step], rest].concat()));
        }
    }
    paths
}

#[test]
fn hints_and_listings_hold_every_optimal_move() {
    let folder = tempfile::tempdir().unwrap();
    let (solver, control) = (solver(&folder, 2), Control::new());
    let goal = &reference::goals("3x3")[2];
    let distances = reference::distances(goal);
    for catalogue in [Catalogue::default(), Catalogue::of_at_most(3)] {
        let options = Options { all: true, catalogue, ..Options::default() };
        for puzzle in random_puzzles(goal, 200) {
            let solutions = downhill_paths(puzzle.start(), &distances);
            let mut firsts: Vec<Move> = solutions.iter().map(|path| path[0]).collect();
            firsts.dedup();
            let hint = solver.hint(&puzzle, &options, &control).unwrap();
            assert_eq!((hint.moves, hint.complete), (firsts, true), "{}", puzzle.start());
            let listing = solver.solve(&puzzle, &options, &control).unwrap().all;
            assert_eq!(listing, Some(Listing { solutions, complete: true }), "{}", puzzle.start());
        }
    }
}
