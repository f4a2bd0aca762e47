use std::collections::HashSet;
use std::time::Duration;

use super::pace::PassBudget;
use super::pass::PassOpening;
use super::*;
use crate::board::{Board, Goal, RandomBoards, Shape};
use crate::sys::Cancel;

const OPENINGS: [PassOpening; 3] = [PassOpening::Direct, PassOpening::Sort, PassOpening::Retrace];

fn last_goal(width: usize, height: usize) -> Board {
    Goal::Last.board(Shape::new(width, height).unwrap()).unwrap()
}

fn puzzle(start: Board, goal: &Board) -> Puzzle {
    Puzzle::new(start, &Goal::Board(goal.clone())).unwrap()
}

fn random_puzzles(goal: &Board) -> impl Iterator<Item = Puzzle> {
    RandomBoards::new(goal.clone(), Some(7)).map(|start| puzzle(start, goal))
}

fn scrambled(goal: &Board, moves: usize, seed: u64) -> Puzzle {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (mut board, mut path) = (goal.clone(), Vec::new());
    while path.len() < moves {
        let step = Move::ALL[rng.usize(..4)];
        if path.last() != Some(&step.inverse()) && board.slide(step).is_some() {
            path.push(step);
        }
    }
    puzzle(board, goal)
}

fn reachable_from(goal: &Board) -> HashSet<Board> {
    let (mut seen, mut open) = (HashSet::from([goal.clone()]), vec![goal.clone()]);
    while let Some(board) = open.pop() {
        let children = Move::ALL.into_iter().filter_map(|step| board.after(&[step]).ok());
        open.extend(children.filter(|child| seen.insert(child.clone())));
    }
    seen
}

#[track_caller]
fn checked_length(puzzle: &Puzzle, moves: Option<Vec<Move>>) -> usize {
    let moves = moves.expect("a solution");
    assert!(puzzle.is_solved_by(&moves), "{} to {}", puzzle.start(), puzzle.goal());
    moves.len()
}

fn pass_until(
    puzzle: &Puzzle,
    opening: PassOpening,
    width: usize,
    stop: Stop,
) -> Option<Vec<Move>> {
    let budget =
        PassBudget { stop, settled: Cancel::new(), width, widest: width, expected_steps: 0 };
    pass::run(puzzle, opening, budget, fastrand::Rng::with_seed(1), &Stop::default()).moves
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    crate::sys::Workers::start(std::num::NonZeroUsize::new(threads)).unwrap().run(work)
}

fn length_after(work: u64, puzzle: &Puzzle) -> usize {
    let first = quick(puzzle, &Stop::default()).unwrap();
    let record = BestSoFar::new(first, puzzle, puzzle.manhattan(), &|_| ());
    on_threads(2, || improve_with_work(puzzle, &Stop::default(), &record, work));
    checked_length(puzzle, Some(record.moves()))
}

#[test]
fn every_tiny_board_is_solved_for_every_home_of_the_blank() {
    for (width, height) in [(2, 2), (2, 3), (3, 2)] {
        let shape = Shape::new(width, height).unwrap();
        for home in 0..shape.area() {
            let mut tiles: Vec<u16> = (0..shape.area() as u16).collect();
            tiles.swap(0, home);
            let goal = Board::new(shape, tiles).unwrap();
            for start in reachable_from(&goal) {
                let puzzle = puzzle(start, &goal);
                checked_length(&puzzle, quick(&puzzle, &Stop::default()));
                checked_length(
                    &puzzle,
                    pass_until(&puzzle, PassOpening::Direct, 4, Stop::default()),
                );
            }
        }
    }
}

#[test]
fn every_board_of_eight_cells_is_constructed() {
    for goal in [last_goal(4, 2), last_goal(2, 4)] {
        for start in reachable_from(&goal) {
            let puzzle = puzzle(start, &goal);
            checked_length(&puzzle, quick(&puzzle, &Stop::default()));
        }
    }
}

#[test]
fn every_opening_solves_many_shapes_and_goals() {
    let small = (2..=7).flat_map(|width| (2..=7).map(move |height| (width, height)));
    for (width, height) in small.chain([(2, 100), (100, 3), (13, 14), (35, 4)]) {
        let last = last_goal(width, height);
        let count = if width * height < 50 { 4 } else { 1 };
        for goal in RandomBoards::new(last, Some(3)).take(count) {
            let puzzle = random_puzzles(&goal).next().unwrap();
            checked_length(&puzzle, quick(&puzzle, &Stop::default()));
            for (opening, width) in OPENINGS.into_iter().flat_map(|each| [(each, 1), (each, 10)]) {
                checked_length(&puzzle, pass_until(&puzzle, opening, width, Stop::default()));
            }
        }
    }
}

#[test]
fn the_largest_board_is_constructed() {
    let puzzle = random_puzzles(&last_goal(100, 100)).next().unwrap();
    let length = checked_length(&puzzle, quick(&puzzle, &Stop::default()));
    assert!(length < 5 * puzzle.manhattan().0 as usize, "{length}");
}

#[test]
fn a_stop_before_the_first_solution_gives_none() {
    let puzzle = random_puzzles(&last_goal(8, 8)).next().unwrap();
    let stop = Stop::default().within(Duration::ZERO);
    assert_eq!(quick(&puzzle, &stop), None);
}

#[test]
fn a_pass_that_runs_out_of_time_still_ends_in_a_solution() {
    let puzzle = random_puzzles(&last_goal(9, 9)).next().unwrap();
    for opening in OPENINGS {
        for micros in (0..20).map(|step| step * 500) {
            let stop = Stop::default().within(Duration::from_micros(micros));
            checked_length(&puzzle, pass_until(&puzzle, opening, 50, stop));
        }
    }
}

#[test]
fn fixed_work_comes_near_the_manhattan_distance() {
    for (side, boards, ratio) in [(12, 2, 1.8), (25, 1, 1.7)] {
        let goal = last_goal(side, side);
        let (mut moves, mut manhattan) = (0, 0);
        for puzzle in random_puzzles(&goal).take(boards) {
            moves += length_after(1_000_000, &puzzle);
            manhattan += puzzle.manhattan().0;
        }
        assert!(moves as f64 <= ratio * f64::from(manhattan), "{side}: {moves} for {manhattan}");
    }
}

#[test]
fn a_short_scramble_of_a_large_board_gets_a_short_solution() {
    for seed in 0..3 {
        let length = length_after(1_000_000, &scrambled(&last_goal(60, 60), 200, seed));
        assert!(length <= 240, "{length}");
    }
}
