//! The solver's answers in the multi-tile metric and with colours, against exhaustive search.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::board::{Board, Goal, Length, Move, Puzzle, RandomBoards, SlideMetric};
use crate::heuristic::ColourBound;
use crate::pdb::{ColourTable, TableStore};
use crate::reference::Ruled;
use crate::solver::{Algorithm, Answer, Control, Options, Outcome, Solver, Technique, TimeLimit};
use crate::sys::{Isa, Stop};

fn solver(threads: usize) -> Solver {
    Solver::new(TableStore::in_memory(), NonZeroUsize::new(threads)).unwrap()
}

/// `None` for an unsolvable board.
fn proved_lengths(solver: &Solver, puzzles: &[Puzzle], options: &Options) -> Vec<Option<Length>> {
    let mut lengths = Vec::new();
    let keep = |_, outcome: Result<Outcome, _>| {
        let outcome = outcome.unwrap();
        assert!(outcome.is_optimal() || outcome.answer == Answer::Unsolvable);
        lengths.push(outcome.length());
        ControlFlow::Continue(())
    };
    solver.solve_batch(puzzles, options, &Control::new(), keep).unwrap();
    lengths
}

fn random(shape: &str, goal: &Goal, rules: (&str, Option<&str>), count: usize) -> Vec<Puzzle> {
    let boards = RandomBoards::new(goal.board(shape.parse().unwrap()).unwrap(), Some(3));
    boards.take(count).map(|start| under(rules, start, goal)).collect()
}

fn under((metric, colours): (&str, Option<&str>), start: Board, goal: &Goal) -> Puzzle {
    let puzzle = Puzzle::new(start, goal).unwrap().with_metric(metric.parse().unwrap());
    colours
        .into_iter()
        .fold(puzzle, |puzzle, it| puzzle.with_colours(&it.parse().unwrap()).unwrap())
}

/// The boards that one move leads to, each with its steps.
fn moves_from(board: &Board, metric: SlideMetric) -> Vec<(Vec<Move>, Board)> {
    let paths = metric.slides(board.shape()).map(|slide| slide.steps().collect::<Vec<Move>>());
    paths.filter_map(|path| Some((path.clone(), board.after(&path).ok()?))).collect()
}

fn count_shortest(board: &Board, ruled: &Ruled, metric: SlideMetric) -> usize {
    let nearer = |(_, next): &(_, Board)| ruled.distances[next] < ruled.distances[board];
    let moves = moves_from(board, metric).into_iter().filter(nearer);
    moves.map(|(_, next)| count_shortest(&next, ruled, metric)).sum::<usize>().max(1)
}

#[test]
fn lengths_hints_and_lists_equal_exhaustive_search() {
    let solvers = [1, 3].map(solver);
    let without =
        |disabled: &[Technique]| Options { disabled: disabled.to_vec(), ..Options::default() };
    let by = |algorithm| Options { algorithm, ..Options::default() };
    let settings = [
        without(&[]),
        without(&[Technique::QuickStart, Technique::Avx512]),
        without(Technique::ALL),
        by(Algorithm::Ida),
        by(Algorithm::AStar),
    ];
    for ruled in ["2x2", "3x3", "4x2", "2x3"].into_iter().flat_map(Ruled::all) {
        let (puzzles, distances): (Vec<_>, Vec<_>) = ruled.samples(40).unzip();
        for (options, solver) in settings.iter().zip(solvers.iter().cycle()) {
            assert_eq!(proved_lengths(solver, &puzzles, options), distances, "{:?}", puzzles[0]);
        }
        for puzzle in puzzles.iter().filter(|it| it.is_solvable()).take(3) {
            let (start, metric) = (puzzle.start(), puzzle.metric());
            let all = Options { all: true, ..Options::default() };
            let listed = solvers[1].solve(puzzle, &all, &Control::new()).unwrap().all.unwrap();
            assert!(listed.complete);
            assert_eq!(listed.solutions.len(), count_shortest(start, &ruled, metric), "{puzzle:?}");

            let mut hint = solvers[1].hint(puzzle, &settings[0], &Control::new()).unwrap();
            let mut best = moves_from(start, metric);
            best.retain(|(_, next)| ruled.distances[next] < ruled.distances[start]);
            hint.slides.sort();
            assert!(hint.slides.iter().eq(best.iter().map(|(steps, _)| steps)), "{puzzle:?}");
        }
    }
}

#[test]
fn colour_tables_never_overestimate_on_3x3() {
    for ruled in Ruled::all("3x3") {
        let puzzle = ruled.puzzle(ruled.distances.keys().next().unwrap());
        let load = |abstraction: crate::pdb::Abstraction| {
            let blob =
                ColourTable::build(abstraction.label, Isa::best(), &Stop::default(), &|_| ());
            (abstraction, ColourTable::new(blob.unwrap()).unwrap().into())
        };
        let loaded: Vec<_> = crate::pdb::abstractions(&puzzle, 4).into_iter().map(load).collect();
        let (tables, mut seen) =
            (ColourBound::new(&puzzle, &loaded), rustc_hash::FxHashSet::default());
        for (board, &distance) in &ruled.distances {
            let colours = ruled.puzzle(board).start_colours();
            if seen.insert(colours.clone()) {
                assert!(tables.read(&colours).unwrap().distance() <= distance, "{board}");
            }
        }
    }
}

/// These are hard enough for an iteration to be shared between threads.
#[test]
fn larger_boards_equal_bidirectional_search() {
    let plain = Options { algorithm: Algorithm::Bidirectional, ..Options::default() };
    let alone = Options { algorithm: Algorithm::Ida, ..Options::default() };
    for (shape, goal, rules) in [
        ("4x3", Goal::Snail, ("mtm", None)),
        ("2x6", Goal::First, ("mtm", None)),
        ("3x4", Goal::Last, ("stm", Some("AAB/CDE/FGH/IJ."))),
        ("6x2", Goal::Last, ("mtm", Some("columns"))),
    ] {
        let (puzzles, solver) = (random(shape, &goal, rules, 4), solver(5));
        let expected = proved_lengths(&solver, &puzzles, &plain);
        assert_eq!(proved_lengths(&solver, &puzzles, &Options::default()), expected);
        for (puzzle, length) in puzzles.iter().zip(expected) {
            assert_eq!(solver.solve(puzzle, &alone, &Control::new()).unwrap().length(), length);
        }
    }
}

#[test]
fn a_large_board_is_proved_near_its_goal_and_bounded_far_from_it() {
    let (solver, control) = (solver(2), Control::new());
    let plain = Options { algorithm: Algorithm::Bidirectional, ..Options::default() };
    let time_limit = TimeLimit::After(Duration::from_millis(200));
    for rules in [("mtm", None), ("stm", Some("rows")), ("mtm", Some("fringe"))] {
        for shape in ["5x5", "7x4", "12x12"] {
            let goal = Goal::Last.board(shape.parse().unwrap()).unwrap();
            let walk = crate::Notation::Blank.read(&goal, "UUULLDDRULLDRR").unwrap();
            let near = under(rules, goal.after(&walk).unwrap(), &Goal::Last);
            let lengths = |options| proved_lengths(&solver, std::slice::from_ref(&near), options);
            let unlimited = Options { time_limit: TimeLimit::None, ..Options::default() };
            assert_eq!(lengths(&unlimited), lengths(&plain));

            let far = &random(shape, &Goal::Last, rules, 1)[0];
            let limited = Options { time_limit, ..Options::default() };
            let outcome = solver.solve(far, &limited, &control).unwrap();
            assert!(far.is_solved_by(outcome.moves().unwrap()));
            assert!((Length(1)..=outcome.length().unwrap()).contains(&outcome.lower_bound));
        }
    }
}
