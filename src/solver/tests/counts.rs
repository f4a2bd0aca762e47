//! Counters and weights, against plain reference code.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use crate::board::{Board, Length, Move, Puzzle, RandomBoards, Tile};
use crate::pdb::{Catalogue, TableStore};
use crate::reference::{self, Ruled};
use crate::solver::{
    Algorithm, Checkpoint, Control, Heuristic, Options, Outcome, SolveError, Solver, Technique,
};

type Value<'a> = &'a dyn Fn(&Puzzle) -> Length;

pub(crate) fn solver(threads: usize) -> Solver {
    Solver::new(TableStore::in_memory(), NonZeroUsize::new(threads)).unwrap()
}

pub(crate) fn random_puzzles(goal: &Board, count: usize) -> Vec<Puzzle> {
    let boards = RandomBoards::new(goal.clone(), Some(4));
    boards.take(count).map(|start| reference::puzzle(&start, goal)).collect()
}

/// Tables so weak that even a 3×3 needs a search.
pub(crate) fn with_weak_tables() -> Options {
    Options { catalogue: Catalogue::of_at_most(3), ..Options::default() }
}

fn searching(algorithm: Algorithm, heuristic: Heuristic) -> Options {
    Options { algorithm, heuristic: Some(heuristic), ..Options::default() }
}

pub(crate) fn misplaced(puzzle: &Puzzle) -> Length {
    let pairs = puzzle.start().tiles().iter().zip(puzzle.goal().tiles());
    Length(pairs.filter(|(tile, wanted)| tile != wanted && **tile != Tile::BLANK).count() as u32)
}

/// The nodes that Korf's IDA* expands and generates in an iteration that finds nothing.
fn plain_iteration(puzzle: &Puzzle, value: Value<'_>, bound: u32, last: Option<Move>) -> [u64; 2] {
    let mut counts = [1, 0];
    for step in Move::ALL.into_iter().filter(|step| last != Some(step.inverse())) {
        let Some(child) = puzzle.after(&[step]) else { continue };
        counts[1] += 1;
        if value(&child).0 < bound {
            let below = plain_iteration(&child, value, bound - 1, Some(step));
            counts = [counts[0] + below[0], counts[1] + below[1]];
        }
    }
    counts
}

fn assert_counts(puzzle: &Puzzle, outcome: &Outcome, value: Value<'_>) {
    let (last, complete) = outcome.iterations.split_last().unwrap();
    assert_eq!((Some(last.bound), last.complete), (outcome.length(), false));
    assert_eq!(outcome.iterations[0].bound, value(puzzle).max(puzzle.manhattan()));
    for (iteration, next) in complete.iter().zip(&outcome.iterations[1..]) {
        assert!(iteration.complete && next.bound == iteration.bound + 2);
        let expected = plain_iteration(puzzle, value, iteration.bound.0, None);
        assert_eq!([iteration.expanded, iteration.generated], expected, "{puzzle:?}");
    }
    let counts = outcome.iterations.iter().map(|it| [it.expanded, it.generated]);
    let sums = counts.fold([0, 0], |sums, more| [sums[0] + more[0], sums[1] + more[1]]);
    assert_eq!([outcome.expanded, outcome.generated], sums);
}

#[test]
fn iterations_count_the_nodes_of_plain_deepening() {
    let (solver, control) = (solver(3), &Control::new());
    for goal in reference::goals("3x3") {
        let puzzles = random_puzzles(&goal, 5);
        let weak = &with_weak_tables();
        let estimates = |puzzle: &Puzzle| solver.estimate(puzzle, weak, control).unwrap();
        let values: [(Heuristic, Value<'_>); 4] = [
            (Heuristic::Hamming, &misplaced),
            (Heuristic::Manhattan, &Puzzle::manhattan),
            (Heuristic::LinearConflict, &|it| estimates(it).linear_conflict),
            (Heuristic::Pdb, &|it| estimates(it).pdb.unwrap()),
        ];
        for (heuristic, value) in values {
            let options = Options {
                catalogue: weak.catalogue.clone(),
                disabled: vec![Technique::Automaton],
                ..searching(Algorithm::Ida, heuristic)
            };
            let check = |index: usize, outcome: Result<Outcome, SolveError>| {
                let outcome = outcome.unwrap();
                assert_eq!(
                    (outcome.algorithm, outcome.heuristic),
                    (Algorithm::Ida, Some(heuristic))
                );
                assert_counts(&puzzles[index], &outcome, value);
                ControlFlow::Continue(())
            };
            solver.solve_batch(&puzzles, &options, control, check).unwrap();
        }
    }
}

/// The boards of 2×2 form a ring, so a root has two children and every other node has one.
#[test]
fn the_searches_that_store_states_count_their_children() {
    let goal = &reference::goals("2x2")[0];
    let puzzle = reference::puzzle(&"0 3/2 1".parse().unwrap(), goal);
    for (algorithm, roots) in
        [(Algorithm::AStar, 1), (Algorithm::Bfs, 1), (Algorithm::Bidirectional, 2)]
    {
        let options = searching(algorithm, Heuristic::Hamming);
        let outcome = solver(1).solve(&puzzle, &options, &Control::new()).unwrap();
        assert_eq!(outcome.generated, outcome.expanded + roots, "{algorithm:?}");
        assert!(outcome.iterations.is_empty());
        assert_eq!(outcome.heuristic.is_some(), algorithm == Algorithm::AStar);
    }
}

#[test]
fn a_checkpoint_keeps_the_counts() {
    let (folder, solver) = (tempfile::tempdir().unwrap(), solver(2));
    let puzzles = random_puzzles(&reference::goals("4x3")[0], 1);
    let options = Options { algorithm: Algorithm::Ida, ..with_weak_tables() };
    let [first, again] = [(); 2].map(|()| {
        let checkpoint = Checkpoint::open(&folder.path().join("run"), &puzzles).unwrap();
        solver.solve(&puzzles[0], &options, &Control::new().saving_to(&checkpoint)).unwrap()
    });
    assert!(first.iterations.len() > 1 && first.generated > first.expanded);
    assert_eq!(first, again);
}

#[test]
fn hamming_gives_optimal_lengths() {
    let solver = solver(2);
    for goal in ["3x3", "2x3"].into_iter().flat_map(reference::goals) {
        let distances = reference::distances(&goal);
        for puzzle in random_puzzles(&goal, 5) {
            for algorithm in [Algorithm::Auto, Algorithm::AStar] {
                let options = searching(algorithm, Heuristic::Hamming);
                let outcome = solver.solve(&puzzle, &options, &Control::new()).unwrap();
                assert!(outcome.is_optimal() && outcome.heuristic == Some(Heuristic::Hamming));
                assert_eq!(outcome.length(), Some(distances[puzzle.start()]));
            }
        }
    }
}

#[test]
fn a_weighted_answer_is_within_its_weight_and_optimal_only_with_a_true_bound() {
    let (solver, mut longer) = (solver(2), 0);
    let heuristics = [Heuristic::Pdb, Heuristic::LinearConflict, Heuristic::Hamming];
    for ruled in ["4x2", "2x3"].into_iter().flat_map(Ruled::all) {
        let samples = ruled.samples(24).filter_map(|(puzzle, distance)| Some((puzzle, distance?)));
        for ((puzzle, distance), heuristic) in samples.zip(heuristics.into_iter().cycle()) {
            for (weight, tenths) in [("1.1", 11), ("1.5", 15), ("3", 30)] {
                for algorithm in [Algorithm::Auto, Algorithm::AStar] {
                    let options = Options {
                        weight: weight.parse().unwrap(),
                        ..searching(algorithm, heuristic)
                    };
                    let outcome = solver.solve(&puzzle, &options, &Control::new()).unwrap();
                    let length = outcome.length().unwrap();
                    assert!(10 * length.0 <= tenths * distance.0, "{puzzle:?} with {options:?}");
                    assert!(outcome.lower_bound <= distance, "{puzzle:?} with {options:?}");
                    assert_eq!(outcome.is_optimal(), outcome.lower_bound == length);
                    longer += usize::from(length > distance);
                }
            }
        }
    }
    assert!(longer > 100, "{longer}");
}
