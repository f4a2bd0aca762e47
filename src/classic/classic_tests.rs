//! The classic searches against exhaustive search, published counts and their budgets.

use std::ops::ControlFlow;
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::budget::Meter;
use super::sliding::Sliding;
use super::store::Allowance;
use super::wave::Wave;
use super::{Budget, End, Searched, Space, astar, bfs, bidirectional, deepening};
use crate::board::{Board, Cell, Goal, Length, Move, Puzzle, RandomBoards, SlideMetric};
use crate::heuristic::Crossings;
use crate::heuristic::{Estimate, LinearConflict, Manhattan};
use crate::reference::Ruled;
use crate::reference::{distances, goals, puzzle};
use crate::sys::ByteSize;
use crate::sys::Workers;
use std::num::NonZeroUsize;

/// Admissible and nothing more: it drops by up to 3 at random, so it is also 0 off the goal.
struct Erratic(LinearConflict);

impl Estimate for Erratic {
    type Memo = Box<Length>;

    fn root(&self, homes: &[Cell]) -> Box<Length> {
        let noise = homes.iter().fold(0, |sum, home| (sum * 31 + u32::from(home.0)) % 1009);
        Box::new(Length(self.0.root(homes).0.saturating_sub(noise % 4)))
    }

    fn after(&self, _: &Box<Length>, homes: &[Cell], _: Cell, _: Cell) -> Box<Length> {
        self.root(homes)
    }

    fn value(&self, memo: &Box<Length>) -> Length {
        **memo
    }

    fn memo_heap_bytes(&self) -> usize {
        size_of::<Length>()
    }
}

type Search = fn(&Puzzle, &Budget) -> Searched;

const STORING: [Search; 5] = [
    bfs::solve,
    bidirectional::solve,
    |puzzle, budget| astar::solve(puzzle, &Manhattan::new(puzzle), budget),
    |puzzle, budget| astar::solve(puzzle, &LinearConflict::new(puzzle), budget),
    |puzzle, budget| astar::solve(puzzle, &Erratic(LinearConflict::new(puzzle)), budget),
];

const DEEPENING: [Search; 3] = [
    |puzzle, budget| deepening::solve(puzzle, &Manhattan::new(puzzle), Length(0), budget),
    |puzzle, budget| deepening::solve(puzzle, &LinearConflict::new(puzzle), Length(0), budget),
    |puzzle, budget| {
        deepening::solve(puzzle, &Erratic(LinearConflict::new(puzzle)), Length(0), budget)
    },
];

fn searches() -> impl Iterator<Item = Search> {
    STORING.into_iter().chain(DEEPENING)
}

/// A 4×4 board with two optimal solutions, of 52 moves.
fn hard_puzzle() -> Puzzle {
    let tiles = "fe169b4c0a73d852".chars().map(|digit| digit.to_digit(16).unwrap() as u16);
    Puzzle::new(Board::new("4x4".parse().unwrap(), tiles).unwrap(), &Goal::Last).unwrap()
}

fn assert_solves(puzzle: &Puzzle, searched: Searched, length: Length) {
    let End::Solved(moves) = searched.end else { panic!("{puzzle:?}: {searched:?}") };
    assert!(puzzle.is_solved_by(&moves), "{puzzle:?}");
    assert_eq!(
        (SlideMetric::SingleTile.length(&moves), searched.lower_bound),
        (length, length),
        "{puzzle:?}"
    );
}

fn assert_bounds(bound: Length, length: Length) {
    assert!(bound <= length && bound.0 % 2 == length.0 % 2, "{bound} does not bound {length}");
}

fn solutions(puzzle: &Puzzle, length: Length) -> Vec<Vec<Move>> {
    let mut found = Vec::new();
    let keep = &mut |moves: &[Move]| {
        found.push(moves.to_vec());
        ControlFlow::Continue(())
    };
    let estimate = LinearConflict::new(puzzle);
    let listed = deepening::all_of_length(puzzle, &estimate, length, &Budget::unlimited(), keep);
    assert!(listed.complete);
    assert!(
        found
            .iter()
            .all(|moves| puzzle.is_solved_by(moves)
                && SlideMetric::SingleTile.length(moves) == length)
    );
    assert!(found.is_sorted_by(|earlier, later| earlier < later));
    found
}

fn count_shortest_paths(board: &Board, distances: &FxHashMap<Board, Length>) -> usize {
    let next = Move::ALL.into_iter().filter_map(|step| board.after(&[step]).ok());
    let nearer = next.filter(|next| distances[next] < distances[board]);
    nearer.map(|next| count_shortest_paths(&next, distances)).sum::<usize>().max(1)
}

fn layer_sizes(goal: &Board, metric: SlideMetric) -> Vec<usize> {
    let (space, budget) =
        (Sliding::new(&puzzle(goal, goal).with_metric(metric)), Budget::unlimited());
    let (mut meter, mut allowance) = (Meter::new(&budget, 1), Allowance::new(budget.memory));
    let mut wave = Wave::new(space.goal(), &mut allowance).unwrap();
    let mut sizes = Vec::new();
    while wave.rim_len() > 0 {
        sizes.push(wave.rim_len());
        wave.advance(&space, &mut meter, &mut allowance, |_| false).unwrap();
    }
    sizes
}

#[test]
fn breadth_first_search_reproduces_the_published_counts() {
    let (first, centre, edge) = (1, 2, 3);
    let (stm, mtm) = (SlideMetric::SingleTile, SlideMetric::MultiTile);
    for (name, goal, metric, total, diameter) in [
        ("2x2", first, stm, 12, 6),
        ("3x2", first, stm, 360, 21),
        ("4x2", first, stm, 20_160, 36),
        ("3x3", first, stm, 181_440, 31),
        ("3x3-center", centre, stm, 181_440, 30),
        ("3x3-edge", edge, stm, 181_440, 31),
        ("5x2", first, stm, 1_814_400, 55),
        ("2x2", first, mtm, 12, 6),
        ("3x2", first, mtm, 360, 20),
        ("4x2", first, mtm, 20_160, 25),
        ("3x3", first, mtm, 181_440, 24),
        ("5x2", first, mtm, 1_814_400, 36),
    ] {
        let sizes = layer_sizes(&goals(&name[..3])[goal], metric);
        assert_eq!((sizes.iter().sum(), sizes.len() - 1), (total, diameter), "{name}");
        let file = if metric == mtm { "mtm-histograms.tsv" } else { "histograms.tsv" };
        let path = format!("{}/../shared/data/{file}", env!("CARGO_MANIFEST_DIR"));
        if let Ok(published) = std::fs::read_to_string(path) {
            let rows = published.lines().filter(|row| row.split('\t').next() == Some(name));
            let counts = rows.map(|row| row.rsplit('\t').next().unwrap().parse().unwrap());
            assert_eq!(sizes, counts.collect::<Vec<usize>>(), "{name}");
        }
    }
}

#[test]
fn all_agree_with_exhaustive_search_and_prove_only_true_bounds() {
    for (shape, count) in [("2x2", 20), ("3x2", 40), ("2x3", 40), ("2x4", 8), ("3x3", 5)] {
        for goal in goals(shape) {
            let distances = distances(&goal);
            let boards = RandomBoards::new(goal.clone(), Some(3)).take(count);
            for board in boards.chain([goal.clone()]) {
                let (puzzle, length) = (puzzle(&board, &goal), distances[&board]);
                let progress = |bound, _| assert_bounds(bound, length);
                let budget = Budget { progress: &progress, ..Budget::unlimited() };
                for search in searches() {
                    assert_solves(&puzzle, search(&puzzle, &budget), length);
                }
                let listed = solutions(&puzzle, length).len();
                assert_eq!(listed, count_shortest_paths(&board, &distances), "{puzzle:?}");
            }
        }
    }
}

#[test]
fn all_agree_near_the_goal_of_large_boards() {
    let mut rng = fastrand::Rng::with_seed(5);
    let walks = [("4x4", 24), ("6x3", 24), ("5x5", 16), ("8x8", 14), ("2x100", 20), ("100x100", 5)];
    for (shape, moves) in walks {
        for goal in goals(shape) {
            let mut board = goal.clone();
            for _ in 0..moves {
                board.slide(Move::ALL[rng.usize(..4)]);
            }
            let puzzle = puzzle(&board, &goal);
            let length = bfs::solve(&puzzle, &Budget::unlimited()).lower_bound;
            assert!(length <= Length(moves));
            for search in searches() {
                assert_solves(&puzzle, search(&puzzle, &Budget::unlimited()), length);
            }
        }
    }
}

#[test]
fn both_solutions_of_a_known_board_are_listed() {
    assert_eq!(solutions(&hard_puzzle(), Length(52)).len(), 2);
}

#[test]
fn a_listing_that_is_cut_short_says_so() {
    let (puzzle, length) = (hard_puzzle(), Length(52));
    let estimate = LinearConflict::new(&puzzle);
    for (expansions, answer) in
        [(Some(10), ControlFlow::Continue(())), (None, ControlFlow::Break(()))]
    {
        let budget = Budget { expansions, ..Budget::unlimited() };
        let listed = deepening::all_of_length(&puzzle, &estimate, length, &budget, &mut |_| answer);
        assert!(!listed.complete);
    }
}

#[test]
fn the_expansion_limit_is_exact() {
    for search in searches() {
        for limit in [0, 1, 513, 5000] {
            let budget = Budget { expansions: Some(limit), ..Budget::unlimited() };
            let searched = search(&hard_puzzle(), &budget);
            assert_eq!((searched.end, searched.expanded), (End::Stopped, limit));
            assert_bounds(searched.lower_bound, Length(52));
        }
    }
}

#[test]
fn a_cancelled_search_returns_at_its_next_poll() {
    for search in searches() {
        let (stop, cancelled_at) = (Budget::unlimited().stop, Mutex::new(None));
        let progress = |_, expanded| {
            if expanded > 0 {
                stop.cancel.cancel();
                cancelled_at.lock().unwrap().get_or_insert(expanded);
            }
        };
        let budget = Budget { stop: stop.clone(), progress: &progress, ..Budget::unlimited() };
        let searched = search(&hard_puzzle(), &budget);
        assert_eq!(searched.end, End::Stopped);
        assert!(searched.expanded <= cancelled_at.lock().unwrap().unwrap() + 512);
    }
}

#[test]
fn storing_searches_stop_at_the_memory_limit() {
    for search in STORING {
        for bytes in [0, 100_000, 1_000_000] {
            let budget = Budget { memory: ByteSize(bytes), ..Budget::unlimited() };
            let searched = search(&hard_puzzle(), &budget);
            assert_eq!(searched.end, End::OutOfMemory);
            // A stored board takes a word, and its slot in the index another.
            assert!(searched.expanded <= bytes / 16);
            assert_bounds(searched.lower_bound, Length(52));
        }
    }
}

#[test]
fn every_search_is_optimal_under_all_rules() {
    let (budget, workers) = (&Budget::unlimited(), Workers::start(NonZeroUsize::new(3)).unwrap());
    for ruled in ["3x3", "4x2"].into_iter().flat_map(Ruled::all) {
        for (puzzle, distance) in ruled.samples(4) {
            assert_eq!(puzzle.is_solvable(), distance.is_some(), "{puzzle:?}");
            let Some(distance) = distance else { continue };
            let (puzzle, estimate) = (&puzzle, &Crossings::new(&puzzle));
            let any_length = Length(0)..Length(u32::MAX);
            for searched in [
                bfs::solve(puzzle, budget),
                bidirectional::solve(puzzle, budget),
                astar::solve(puzzle, estimate, budget),
                deepening::solve(puzzle, estimate, Length(0), budget),
                workers.run(|| deepening::solve_together(puzzle, estimate, any_length, budget)),
            ] {
                let End::Solved(moves) = searched.end else { panic!("{puzzle:?}") };
                assert!(puzzle.is_solved_by(&moves));
                assert_eq!(
                    (puzzle.metric().length(&moves), searched.lower_bound),
                    (distance, distance)
                );
            }
            let shorter = workers
                .run(|| deepening::solve_together(puzzle, estimate, Length(0)..distance, budget));
            assert_eq!((shorter.end, shorter.lower_bound), (End::Stopped, distance));
        }
    }
}
