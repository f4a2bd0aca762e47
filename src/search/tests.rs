//! The searches against exhaustive search, and within their budgets.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::LowerBound;
use super::classic::{Budget, End, Ends, Searched, astar, breadth_first};
use super::ida::{
    Aim, Effort, Iteration, Task, Tree, Unit, pause_if, search_alone, simulate_splitting, with_crew,
};
use super::kernel::{Pruning, Root, Rules};
use super::trees::{ColourTree, PlainTree};
use crate::board::{Board, Cell, Geometry, Goal, Length, Move, Puzzle, RandomBoards, SlideMetric};
use crate::heuristic::{
    Additive, ColourBound, Crossings, Estimate, LinearConflict, Manhattan, Weight,
};
use crate::pdb::{Abstraction, Automaton, Catalogue, ColourTable, Job, TableStore, abstractions};
use crate::reference::{Ruled, distances, goals, puzzle};
use crate::sys::{ByteSize, Isa, Stop, Workers};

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
    |puzzle, budget| breadth_first::solve(puzzle, Ends::Start, budget),
    |puzzle, budget| breadth_first::solve(puzzle, Ends::Both, budget),
    |puzzle, budget| astar::solve(puzzle, &Manhattan::new(puzzle), Weight::default(), budget),
    |puzzle, budget| astar::solve(puzzle, &LinearConflict::new(puzzle), Weight::default(), budget),
    |puzzle, budget| {
        astar::solve(puzzle, &Erratic(LinearConflict::new(puzzle)), Weight::default(), budget)
    },
];

const DEEPENING: [Search; 3] = [
    |puzzle, budget| deepen_under(puzzle, Manhattan::new(puzzle), budget),
    |puzzle, budget| deepen_under(puzzle, LinearConflict::new(puzzle), budget),
    |puzzle, budget| deepen_under(puzzle, Erratic(LinearConflict::new(puzzle)), budget),
];

fn deepen_under(puzzle: &Puzzle, estimate: impl Estimate, budget: &Budget) -> Searched {
    deepen(puzzle, &*PlainTree::boxed(puzzle, estimate, Weight::default()), budget)
}

/// Pauses after each stint, so that all work passes through units.
fn finish(tree: &dyn Tree, bound: Length, aim: Aim) -> Iteration {
    let mut iteration = Iteration::new(bound, aim);
    while !iteration.units().is_empty() && !iteration.aim().is_met_by(iteration.solutions().len()) {
        assert!(iteration.fits(tree));
        let stint = |task: Task<'_>, units| Ok(search_alone(task, units, |_| pause_if(true)));
        let Ok::<_, Infallible>(()) = iteration.advance(tree, stint);
    }
    iteration
}

fn deepen(puzzle: &Puzzle, tree: &dyn Tree, budget: &Budget) -> Searched {
    let (mut lower_bound, effort) = (tree.lower_bound(), Effort::default());
    let mut solution = puzzle.is_solved_by(&[]).then(Vec::new);
    while solution.is_none() {
        (budget.progress)(lower_bound, 0);
        let iteration = finish(tree, lower_bound.length(), Aim::Any);
        solution = iteration.solutions().first().map(|path| path.0.clone());
        let proved = iteration.lower_bound(tree, puzzle.metric());
        assert_ne!(proved.is_some(), solution.is_some());
        lower_bound = proved.unwrap_or(lower_bound);
    }
    Searched { end: End::Solved(solution.unwrap()), lower_bound, effort }
}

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
        (puzzle.metric().length(&moves), searched.lower_bound.length()),
        (length, length),
        "{puzzle:?}"
    );
}

fn assert_bounds(bound: LowerBound, length: Length) {
    let bound = bound.length();
    assert!(bound <= length && bound.0 % 2 == length.0 % 2, "{bound} does not bound {length}");
}

fn solutions(puzzle: &Puzzle, length: Length) -> Vec<Vec<Move>> {
    if length == Length(0) {
        return vec![Vec::new()];
    }
    let tree = PlainTree::boxed(puzzle, LinearConflict::new(puzzle), Weight::default());
    let iteration = finish(&*tree, length, Aim::All(usize::MAX));
    assert_eq!(iteration.lower_bound(&*tree, puzzle.metric()), None);
    let found: Vec<_> = iteration.solutions().iter().map(|path| path.0.clone()).collect();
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
            let length = breadth_first::solve(&puzzle, Ends::Start, &Budget::unlimited())
                .lower_bound
                .length();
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
fn a_cancelled_search_returns_at_its_next_poll() {
    for search in STORING {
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
        assert!(searched.effort.expanded <= cancelled_at.lock().unwrap().unwrap() + 512);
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
            assert!(searched.effort.expanded <= bytes / 16);
            assert_bounds(searched.lower_bound, Length(52));
        }
    }
}

fn colour_tables(puzzle: &Puzzle, classes: usize) -> Vec<(Abstraction, Arc<ColourTable>)> {
    let store = TableStore::in_memory();
    let load = |it: Abstraction| (it.clone(), store.load_one(it.label, &Job::silent()).unwrap());
    abstractions(puzzle, classes).into_iter().map(load).collect()
}

#[test]
fn every_search_is_optimal_under_all_rules() {
    let (budget, weight) = (&Budget::unlimited(), Weight::default());
    for ruled in ["3x3", "4x2"].into_iter().flat_map(Ruled::all) {
        for (puzzle, distance) in ruled.samples(4) {
            assert_eq!(puzzle.is_solvable(), distance.is_some(), "{puzzle:?}");
            let Some(distance) = distance else { continue };
            let (puzzle, tables) = (&puzzle, colour_tables(&puzzle, 2));
            let tree = ColourTree::new(puzzle, ColourBound::new(puzzle, &tables), Isa::best());
            for searched in [
                breadth_first::solve(puzzle, Ends::Start, budget),
                breadth_first::solve(puzzle, Ends::Both, budget),
                astar::solve(puzzle, &Crossings::new(puzzle), weight, budget),
                deepen_under(puzzle, Crossings::new(puzzle), budget),
                deepen(puzzle, &tree.unwrap(), budget),
            ] {
                assert_solves(puzzle, searched, distance);
            }
        }
    }
}

/// Runs `test` on an iteration of over 300,000 nodes of each kind of tree, with its whole effort.
fn with_large_tasks(test: impl Fn(Task<'_>, Effort)) {
    let (store, job, plain) = (TableStore::in_memory(), &Job::silent(), hard_puzzle());
    let multi_tile = &plain.clone().with_metric(SlideMetric::MultiTile);
    let (grid, home) = (Geometry::new(plain.shape()), plain.goal().blank());
    let partitions = Catalogue::of_at_most(3).partitions(&grid, home, true).unwrap();
    let additive = Additive::load(&store, &grid, home, partitions, job).unwrap();
    let automaton = store.load_one(Automaton::label(grid.shape, 8), job).unwrap();
    let (rules, tables) =
        (Rules::new(additive, Pruning::by(automaton), Isa::best()), colour_tables(multi_tile, 2));
    let trees: [&dyn Tree; 4] = [
        &Root::new(&rules, &plain).unwrap(),
        &ColourTree::new(multi_tile, ColourBound::new(multi_tile, &tables), Isa::best()).unwrap(),
        &*PlainTree::boxed(&plain, Manhattan::new(&plain), Weight::default()),
        &*PlainTree::boxed(multi_tile, Crossings::new(multi_tile), Weight::default()),
    ];
    for (tree, stride) in trees.into_iter().zip([2, 1, 2, 1]) {
        let mut task = Task { tree, bound: tree.first_bound(), aim: &Aim::All(1 << 20) };
        loop {
            match search_alone(task, Unit::whole(), |_| ControlFlow::Continue(())).effort {
                effort if effort.expanded > 300_000 => break test(task, effort),
                _ => task.bound = task.bound + stride,
            }
        }
    }
}

#[test]
fn pausing_and_handing_out_units_lose_and_repeat_nothing() {
    with_large_tasks(|task, whole| {
        let (mut total, mut units, mut pauses) = (Effort::default(), Unit::whole(), 0);
        while !units.is_empty() {
            assert!(units.iter().all(|unit| task.holds(std::slice::from_ref(unit))));
            let workers = Workers::start(NonZeroUsize::new([1, 2, 9][pauses % 3])).unwrap();
            let mut spare = Vec::new();
            let result = with_crew(workers.pool().unwrap(), task, |crew| {
                crew.feed(units);
                while !crew.is_idle() && crew.expanded() == 0 {
                    spare.extend(crew.take_spare(true));
                    crew.wait(Duration::from_millis(1));
                }
            });
            units = [result.left, spare].concat();
            total += result.effort;
            pauses += 1;
        }
        assert_eq!(total, whole);
        assert!(pauses > 1);
        assert!(!task.holds(&[Unit(vec![Move::Up; 4])]));
    });
}

#[test]
fn the_simulated_splitter_searches_the_whole_tree() {
    with_large_tasks(|task, whole| {
        let (busy, expanded) = simulate_splitting(task, 4, &Stop::default()).unwrap();
        assert_eq!(expanded, whole.expanded);
        let (alone, _) = simulate_splitting(task, 1, &Stop::default()).unwrap();
        assert!(busy > 0.7 * alone && alone <= 1.0, "{busy} against {alone}");
    });
}
