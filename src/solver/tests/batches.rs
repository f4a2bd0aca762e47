//! Boards that are searched side by side, against exhaustive search and against each board alone.

use std::ops::ControlFlow;

use super::counts::{random_puzzles, solver};
use crate::board::{Move, Puzzle};
use crate::pdb::Catalogue;
use crate::reference;
use crate::solver::{Control, Options, Outcome, Solver, Technique};

fn in_a_batch(solver: &Solver, puzzles: &[Puzzle], options: &Options) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    let keep = |_, outcome: Result<Outcome, _>| {
        outcomes.push(outcome.unwrap());
        ControlFlow::Continue(())
    };
    solver.solve_batch(puzzles, options, &Control::new(), keep).unwrap();
    assert_eq!(outcomes.len(), puzzles.len());
    outcomes
}

fn with_patterns_of(tiles: usize, disabled: &[Technique]) -> Options {
    let (catalogue, disabled) = (Catalogue::of_at_most(tiles), disabled.to_vec());
    Options { catalogue, disabled, ..Options::default() }
}

#[test]
fn a_board_gets_its_first_optimal_solution_under_any_tables_threads_and_neighbours() {
    let settings = [
        (Options::default(), 2),
        (with_patterns_of(2, &[]), 1),
        (with_patterns_of(3, &[Technique::Avx512]), 3),
        (with_patterns_of(4, &[Technique::Vector, Technique::Reflection]), 2),
    ];
    for goal in ["3x3", "4x2"].into_iter().flat_map(reference::goals) {
        let (distances, puzzles) = (reference::distances(&goal), random_puzzles(&goal, 300));
        let first_solution = |puzzle: &Puzzle| {
            let mut board = puzzle.start().clone();
            Vec::from_iter(std::iter::from_fn(|| {
                let nexts = Move::ALL.map(|step| Some((step, board.after(&[step]).ok()?)));
                let step;
                (step, board) =
                    nexts.into_iter().flatten().find(|it| distances[&it.1] < distances[&board])?;
                Some(step)
            }))
        };
        for (options, threads) in &settings {
            let solver = solver(*threads);
            let alone = |puzzle| solver.solve(puzzle, options, &Control::new()).unwrap();
            let outcomes = in_a_batch(&solver, &puzzles, options);
            let singles = puzzles.iter().take(20).map(|puzzle| (puzzle, alone(puzzle)));
            for (puzzle, outcome) in puzzles.iter().zip(outcomes).chain(singles) {
                assert_eq!(
                    outcome.moves(),
                    Some(&first_solution(puzzle)[..]),
                    "{puzzle:?} {options:?}"
                );
            }
        }
    }
}

/// These trees are large enough for the automaton, for wide batches and for several threads.
#[test]
fn a_batch_gives_the_moves_and_the_complete_iterations_of_each_board_alone() {
    for goal in &reference::goals("4x3")[1..3] {
        let (puzzles, options) =
            (random_puzzles(goal, 60), &with_patterns_of(3, &[Technique::Beam]));
        let solver = solver(3);
        let facts = |outcome: &Outcome| {
            let complete = outcome.iterations.iter().filter(|it| it.complete);
            (
                outcome.answer.clone(),
                Vec::from_iter(complete.map(|it| (it.bound, it.expanded, it.generated))),
            )
        };
        let outcomes = in_a_batch(&solver, &puzzles, options);
        assert!(outcomes.iter().any(|outcome| outcome.expanded > 20_000));
        for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
            let alone = solver.solve(puzzle, options, &Control::new()).unwrap();
            assert_eq!(facts(&outcome), facts(&alone), "{puzzle:?}");
        }
    }
}
