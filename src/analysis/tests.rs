//! Hints, boards at a distance, grades, shortening, estimates and forecasts, against exhaustive search.

use std::ops::ControlFlow;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::{DistanceError, Hint};
use crate::board::{Board, Length, Move, Puzzle, RandomWalks, SlideMetric};
use crate::pdb::Catalogue;
use crate::reference::{self, Ruled};
use crate::solver::tests::counts::{misplaced, random_puzzles, solver, with_weak_tables};
use crate::solver::{Control, Options, SolveError, Solver, TimeLimit};
use crate::sys::Cancel;

const UNLIMITED: TimeLimit = TimeLimit::None;

fn lasting(time_limit: TimeLimit) -> Options {
    Options { time_limit, ..Options::default() }
}

/// The steps of each move that brings a board nearer.
fn best_moves(puzzle: &Puzzle, distance: impl Fn(&Board) -> Length) -> Vec<Vec<Move>> {
    let slides = puzzle.metric().slides(puzzle.shape()).map(|it| Vec::from_iter(it.steps()));
    let is_nearer = |next: Board| distance(&next) < distance(puzzle.start());
    slides.filter(|steps| puzzle.start().after(steps).is_ok_and(is_nearer)).collect()
}

fn hints(solver: &Solver, puzzles: &[Puzzle], options: &Options) -> Vec<Hint> {
    let mut hints = Vec::new();
    let keep = |index, hint: Result<Hint, SolveError>| {
        assert_eq!(index, hints.len());
        hints.push(hint.unwrap());
        ControlFlow::Continue(())
    };
    solver.hint_batch(puzzles, options, &Control::new(), keep).unwrap();
    assert_eq!(hints.len(), puzzles.len());
    hints
}

/// Random steps, which may undo each other, and the board that they solve.
fn wandering(goal: &Board, steps: usize, seed: u64) -> (Board, Vec<Move>) {
    let (mut board, mut rng) = (goal.clone(), fastrand::Rng::with_seed(seed));
    let tries = std::iter::repeat_with(|| Move::ALL[rng.usize(..4)]);
    let away: Vec<Move> = tries.filter(|&step| board.slide(step).is_some()).take(steps).collect();
    (board, Move::undoing(&away))
}

#[test]
fn a_batch_of_hints_has_every_optimal_first_move() {
    for goal in ["3x3", "4x2"].into_iter().flat_map(reference::goals) {
        let (distances, mut puzzles) = (reference::distances(&goal), random_puzzles(&goal, 500));
        puzzles.push(Puzzle::from(&goal));
        for options in [Options::default(), with_weak_tables()] {
            for (puzzle, hint) in puzzles.iter().zip(hints(&solver(3), &puzzles, &options)) {
                assert!(hint.complete && hint.outcome.length() == Some(distances[puzzle.start()]));
                assert_eq!(hint.slides, best_moves(puzzle, |it| distances[it]), "{puzzle:?}");
            }
        }
    }
}

#[test]
fn a_batch_of_hints_follows_other_rules() {
    for ruled in Ruled::all("4x2") {
        let (puzzles, distances): (Vec<_>, Vec<_>) = ruled.samples(60).unzip();
        let hints = hints(&solver(3), &puzzles, &Options::default());
        for ((puzzle, distance), hint) in puzzles.iter().zip(distances).zip(hints) {
            assert_eq!((hint.outcome.length(), hint.complete), (distance, distance.is_some()));
            let best = distance.map(|_| best_moves(puzzle, |it| ruled.distances[it]));
            assert_eq!(hint.slides, best.unwrap_or_default(), "{puzzle:?}");
        }
    }
}

/// These boards are searched with the automaton, which keeps one of several optimal paths.
#[test]
fn a_batch_of_hints_equals_solving_each_neighbour() {
    let (solver, control) = (solver(2), &Control::new());
    let puzzles = random_puzzles(&reference::goals("4x3")[3], 150);
    for (puzzle, hint) in puzzles.iter().zip(hints(&solver, &puzzles, &with_weak_tables())) {
        let solve = |board: &Board| {
            solver.solve(&puzzle.starting_at(board.clone()), &with_weak_tables(), control)
        };
        assert_eq!(hint.slides, best_moves(puzzle, |it| solve(it).unwrap().length().unwrap()));
    }
}

fn at_distance(
    solver: &Solver,
    goal: &Puzzle,
    distance: u32,
    time_limit: TimeLimit,
    count: usize,
) -> Result<Vec<Board>, DistanceError> {
    let (options, control) = (lasting(time_limit), Control::new());
    let boards =
        solver.boards_at_distance(goal.clone(), Length(distance), Some(1), &options, &control);
    boards.take(count).collect()
}

#[test]
fn boards_at_a_distance_are_there_varied_and_repeatable() {
    let solvers = [1, 3].map(solver);
    for goal in reference::goals("3x3") {
        let (distances, solved) = (reference::distances(&goal), Puzzle::from(&goal));
        let farthest = distances.values().max().unwrap().0;
        for distance in [0, 1, 4, 15, 26, farthest] {
            let existing = distances.values().filter(|it| it.0 == distance).count();
            let count = if distance == farthest { 2 } else { 100 };
            let [boards, again] = solvers
                .each_ref()
                .map(|it| at_distance(it, &solved, distance, UNLIMITED, count).unwrap());
            assert!(boards == again && boards.iter().all(|it| distances[it].0 == distance));
            let different = FxHashSet::from_iter(&boards).len();
            assert!(different == count.min(existing) || distance == farthest, "{distance}");
        }
        let beyond = at_distance(&solvers[0], &solved, farthest + 1, UNLIMITED, 1);
        assert!(
            matches!(beyond, Err(DistanceError::NoSuchBoard { most, .. }) if most.0 == farthest)
        );
    }
}

#[test]
fn boards_at_a_distance_follow_other_rules() {
    let solver = solver(2);
    for ruled in Ruled::all("4x2") {
        let solved = ruled.samples(1).next().unwrap().0;
        let farthest = ruled.distances.values().max().unwrap().0;
        for distance in [1, farthest / 2, farthest - 1] {
            let boards = at_distance(&solver, &solved, distance, UNLIMITED, 5).unwrap();
            assert!(boards.iter().all(|it| ruled.distances[it].0 == distance), "{solved:?}");
        }
        let brief = TimeLimit::After(Duration::from_millis(20));
        assert!(at_distance(&solver, &solved, farthest + 1, brief, 1).is_err());
    }
}

#[test]
fn a_distance_that_cannot_be_proved_in_time_is_refused() {
    let solved = Puzzle::from(&reference::goals("10x10")[0]);
    for distance in [400, u32::MAX] {
        let brief = TimeLimit::After(Duration::from_millis(50));
        let refusal = at_distance(&solver(1), &solved, distance, brief, 1);
        assert!(matches!(refusal, Err(DistanceError::OutOfReach { .. })));
    }
}

/// No shorter way exists for walks this short, so each must have made all of its moves.
#[test]
fn short_walks_reach_every_board_at_their_distance() {
    let goal = &reference::goals("3x3")[0];
    for (metric, moves) in [(SlideMetric::SingleTile, 5), (SlideMetric::MultiTile, 3)] {
        let mut expected = reference::distances_under(goal, metric, b"ABCDEFGHI");
        expected.retain(|_, distance| distance.0 == moves);
        let walks = RandomWalks::new(goal.clone(), Length(moves), Some(1)).with_metric(metric);
        assert_eq!(FxHashSet::from_iter(walks.take(2000)), expected.into_keys().collect());
    }
}

#[test]
fn a_grade_names_exactly_the_moves_that_lost_ground() {
    let solver = solver(2);
    for ruled in ["4x2", "2x3"].into_iter().flat_map(Ruled::all) {
        let goal = ruled.samples(1).next().unwrap().0.goal().clone();
        for (seed, steps) in (0..).zip([0, 2, 9, 60, 150]) {
            let (mut board, moves) = wandering(&goal, steps, seed);
            let (puzzle, distance) = (ruled.puzzle(&board), |it: &Board| ruled.distances[it]);
            let grade =
                solver.grade(&puzzle, &moves, &lasting(UNLIMITED), &Control::new()).unwrap();
            assert!(grade.outcome.is_optimal() && grade.ungraded == Length(0));
            assert_eq!(grade.outcome.length(), Some(distance(&board)));
            assert_eq!(grade.length, puzzle.metric().length(&moves));
            let mut mistakes = grade.mistakes.iter();
            for (number, played) in (1..).zip(puzzle.metric().moves(&moves)) {
                let next = board.after(played).unwrap();
                let lost = distance(&next) + 1 - distance(&board).0;
                if lost > Length(0) {
                    let named = mistakes.next().unwrap();
                    assert_eq!(
                        (named.number, &named.played[..], named.lost),
                        (number, played, lost)
                    );
                    assert_eq!(puzzle.start().after(&moves[..named.offset]).unwrap(), board);
                    let best = best_moves(&ruled.puzzle(&board), distance);
                    assert!(
                        best.contains(&named.better)
                            || (best.is_empty() && named.better.is_empty())
                    );
                }
                board = next;
            }
            assert_eq!(mistakes.next(), None);
        }
    }
}

#[test]
fn a_grade_that_is_cut_short_says_so_and_claims_no_proof() {
    let goal = &reference::goals("9x9")[0];
    let (start, moves) = wandering(goal, 5000, 1);
    let (puzzle, cancel) = (reference::puzzle(&start, goal), Cancel::default());
    cancel.cancel();
    let brief = TimeLimit::After(Duration::from_millis(100));
    for (limit, control) in
        [(brief, Control::new()), (UNLIMITED, Control::new().cancelled_by(cancel))]
    {
        let grade = solver(2).grade(&puzzle, &moves, &lasting(limit), &control).unwrap();
        assert!(!grade.outcome.is_optimal() && grade.outcome.length() <= Some(grade.length));
        assert!(grade.ungraded > Length(0));
        assert!(grade.mistakes.iter().all(|it| it.number > grade.ungraded.0 as usize));
    }
}

#[test]
fn shortening_is_optimal_on_small_boards() {
    let solver = solver(2);
    for ruled in Ruled::all("4x2") {
        let goal = ruled.samples(1).next().unwrap().0.goal().clone();
        for (seed, steps) in (0..).zip([0, 2, 30, 300, 3000]) {
            let (start, moves) = wandering(&goal, steps, seed);
            let outcome =
                solver.shorten(&ruled.puzzle(&start), &moves, &lasting(UNLIMITED), &Control::new());
            assert!(outcome.is_ok_and(|it| it.is_optimal() && it.length() == Some(ruled.distances[&start])));
        }
    }
}

#[test]
fn shortening_never_lengthens_on_any_shape_even_with_no_time() {
    let (solver, control) = (solver(2), &Control::new());
    for (shape, steps) in [("5x5", 3000), ("7x7", 500), ("2x40", 2000), ("30x30", 20_000)] {
        let goal = &reference::goals(shape)[2];
        let (start, mut moves) = wandering(goal, steps, 2);
        for metric in [SlideMetric::SingleTile, SlideMetric::MultiTile] {
            let puzzle = reference::puzzle(&start, goal).with_metric(metric);
            for milliseconds in [0, 100, 0] {
                let options = lasting(TimeLimit::After(Duration::from_millis(milliseconds)));
                let outcome = solver.shorten(&puzzle, &moves, &options, control).unwrap();
                assert!(outcome.length() <= Some(metric.length(&moves)));
                moves = outcome.moves().unwrap().to_vec();
                assert!(puzzle.is_solved_by(&moves) && moves.len() < steps);
            }
        }
    }
}

#[test]
fn moves_that_are_no_solution_are_refused() {
    let (solver, control, options) = (solver(1), &Control::new(), &Options::default());
    let puzzle = Puzzle::from(&reference::goals("3x3")[0]);
    for moves in [[Move::Up], [Move::Down]] {
        assert!(matches!(
            solver.grade(&puzzle, &moves, options, control),
            Err(SolveError::NotASolution)
        ));
        assert!(matches!(
            solver.shorten(&puzzle, &moves, options, control),
            Err(SolveError::NotASolution)
        ));
    }
}

#[test]
fn estimates_are_ordered_bounds_and_an_exact_table_gives_the_distance() {
    let (solver, control) = (solver(1), &Control::new());
    for goal in ["3x3", "4x2"].into_iter().flat_map(reference::goals) {
        let distances = reference::distances(&goal);
        for puzzle in random_puzzles(&goal, 200) {
            let exact = solver.estimate(&puzzle, &Options::default(), control).unwrap();
            assert_eq!(exact.pdb, Some(distances[puzzle.start()]));
            assert_eq!((exact.hamming, exact.manhattan), (misplaced(&puzzle), puzzle.manhattan()));
            assert!([exact.hamming, exact.manhattan, exact.linear_conflict].is_sorted());

            let weak = solver.estimate(&puzzle, &with_weak_tables(), control).unwrap();
            assert_eq!(weak.pdb, weak.partitions.iter().copied().max());
            let is_between = |value| (exact.manhattan..=distances[puzzle.start()]).contains(value);
            assert!(weak.partitions.iter().all(is_between) && is_between(&weak.linear_conflict));
        }
    }
}

#[test]
fn an_estimate_is_refused_under_other_rules() {
    let puzzle = Puzzle::from(&reference::goals("3x3")[0]).with_metric(SlideMetric::MultiTile);
    let estimates = solver(1).estimate(&puzzle, &Options::default(), &Control::new());
    assert!(matches!(estimates, Err(SolveError::PlainRulesOnly(_))));
}

/// With no time to look, the forecast rests on a sample alone.
#[test]
fn a_forecast_brackets_the_length_and_sizes_the_proof_of_its_best_solution() {
    let (solver, control) = (solver(2), &Control::new());
    let options = Options { catalogue: Catalogue::of_at_most(5), ..Options::default() };
    for puzzle in random_puzzles(&reference::goals("4x4")[0], 4) {
        let length = solver.solve(&puzzle, &options, control).unwrap().length().unwrap();
        let forecast = |look| {
            let options = Options { time_limit: TimeLimit::After(look), ..options.clone() };
            solver.forecast(&puzzle, &options, control).unwrap()
        };
        let (blind, patient) = (forecast(Duration::ZERO), forecast(Duration::from_secs(3600)));
        assert_eq!((patient.lower_bound, patient.length), (length, Some(length)));
        assert!(blind.lower_bound <= length && Some(length) <= blind.length);
        if blind.length > Some(length + 8) {
            assert!(blind.expansions.is_none_or(|it| Some(it) > patient.expansions));
        }
    }
}

#[test]
fn a_cursor_follows_a_walk_with_the_values_of_a_fresh_reading() {
    let (solver, control, mut rng) = (solver(2), &Control::new(), fastrand::Rng::with_seed(1));
    // The partitions share a pattern, and the second leaves tiles out.
    let catalogue = Catalogue::parse("aaa\nbbb\nbb.\n\naaa\n-cc\n-c.\n").unwrap();
    let options = &Options { catalogue: catalogue.clone(), ..Options::default() };
    for goal in reference::goals("3x3") {
        let tables = solver.additive_tables(&goal, &catalogue, control).unwrap();
        let (distances, mut cursor) = (reference::distances(&goal), tables.cursor(&goal).unwrap());
        for _ in 0..300 {
            cursor.slide(Move::ALL[rng.usize(..4)]);
            let (board, value) = (cursor.board(), cursor.value());
            let estimates = solver.estimate(&reference::puzzle(board, &goal), options, control);
            assert_eq!(Some(value), estimates.unwrap().partitions.into_iter().max());
            assert!(value <= distances[board] && (value == Length(0)) == (*board == goal));
        }
        for (tiles, value) in tables.patterns().iter().zip(cursor.pattern_values()) {
            let table = solver.pattern_table(&goal, tiles, control).unwrap();
            assert_eq!(table.value(cursor.board()).unwrap(), value);
        }
        let mut unsolvable = goal.clone();
        unsolvable.swap_two_tiles();
        assert!(tables.cursor(&unsolvable).is_err());
        assert!(tables.cursor(&"1 2/3 0".parse().unwrap()).is_err());
    }
}
