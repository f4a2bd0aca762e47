//! The solver's answers under tile costs, against Dijkstra's search.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::board::{Board, Cost, Costs, Goal, Move, Puzzle, RandomBoards, RandomWalks};
use crate::pdb::{Automaton, TableStore};
use crate::reference::{goals, least_costs, puzzle};
use crate::solver::{
    Algorithm, Control, Heuristic, Options, Outcome, Solver, Technique, TimeLimit,
};
use crate::sys::Stop;
use crate::{Length, Tile};

fn solver(threads: usize) -> Solver {
    Solver::new(TableStore::in_memory(), NonZeroUsize::new(threads)).unwrap()
}

fn listed(costs: &[f64]) -> Costs {
    Costs::List(costs.iter().copied().map(Cost).collect())
}

/// The named costs and four kinds of list, each with its costs written out.
fn kinds(tiles: usize, rng: &mut fastrand::Rng) -> Vec<(Costs, Vec<f64>)> {
    let each =
        |cost: &mut dyn FnMut(f64) -> f64| (1..=tiles).map(|it| cost(it as f64)).collect_vec();
    let named = [
        (Costs::Heavy, each(&mut |tile| tile)),
        (Costs::Inverse, each(&mut f64::recip)),
        (Costs::Sqrt, each(&mut f64::sqrt)),
    ];
    let lists = [
        each(&mut |_| rng.u8(1..=20).into()),
        each(&mut |_| 0.1 + 10.0 * rng.f64()),
        each(&mut |tile| if tile == 3.0 { 1.25 } else { 1.0 }),
        each(&mut |_| if rng.bool() { 1.0 } else { rng.u16(50..200).into() }),
    ];
    named.into_iter().chain(lists.map(|list| (listed(&list), list))).collect()
}

fn random(goal: &Board, costs: &Costs, count: usize) -> Vec<Puzzle> {
    let boards = RandomBoards::new(goal.clone(), Some(4)).take(count);
    boards.map(|start| puzzle(&start, goal).with_costs(costs).unwrap()).collect()
}

fn proved_costs(solver: &Solver, puzzles: &[Puzzle], options: &Options) -> Vec<f64> {
    let mut costs = Vec::new();
    let keep = |_, outcome: Result<Outcome, _>| {
        let outcome = outcome.unwrap();
        let (least, best) = outcome.range();
        assert!(outcome.is_optimal() && best == Some(least), "{outcome:?}");
        assert!(Some(outcome.lower_bound) <= outcome.length());
        costs.push(least.0);
        ControlFlow::Continue(())
    };
    solver.solve_batch(puzzles, options, &Control::new(), keep).unwrap();
    costs
}

fn is_near(one: f64, other: f64) -> bool {
    (one - other).abs() <= 1e-9 * other.max(1.0)
}

fn without(disabled: &[Technique]) -> Options {
    Options { disabled: disabled.to_vec(), ..Options::default() }
}

fn by_manhattan() -> Options {
    Options {
        algorithm: Algorithm::Ida,
        heuristic: Some(Heuristic::Manhattan),
        ..Options::default()
    }
}

/// The moves that begin a cheapest solution, and the boards that they lead to.
fn best_moves(board: &Board, least: &FxHashMap<Board, f64>, costs: &[f64]) -> Vec<(Move, Board)> {
    let keeps = |step| {
        let mut next = board.clone();
        let cost = costs[next.slide(step)?.index() - 1];
        is_near(cost + least[&next], least[board]).then_some((step, next))
    };
    Move::ALL.into_iter().filter_map(keeps).collect()
}

fn count_cheapest(board: &Board, least: &FxHashMap<Board, f64>, costs: &[f64]) -> usize {
    let onwards = best_moves(board, least, costs).into_iter();
    onwards.map(|(_, next)| count_cheapest(&next, least, costs)).sum::<usize>().max(1)
}

#[test]
fn costs_hints_and_lists_equal_dijkstras() {
    let (solvers, mut rng) = ([1, 3].map(solver), fastrand::Rng::with_seed(1));
    for (shape, stride) in [("2x2", 1), ("2x3", 1), ("4x2", 1), ("3x3", 3)] {
        let goals = goals(shape);
        let kinds = kinds(goals[0].shape().area() - 1, &mut rng);
        for (goal, (costs, each)) in goals.iter().cartesian_product(kinds).step_by(stride) {
            let (least, puzzles) = (least_costs(goal, &each), random(goal, &costs, 30));
            let is_wide = each.iter().any(|&cost| cost >= 50.0);
            let settings = [without(&[]), without(Technique::ALL), by_manhattan()];
            for (options, solver) in
                settings.iter().take(if is_wide { 2 } else { 3 }).zip(solvers.iter().cycle())
            {
                for (puzzle, found) in puzzles.iter().zip(proved_costs(solver, &puzzles, options)) {
                    assert!(is_near(found, least[puzzle.start()]), "{found} for {puzzle:?}");
                }
            }
            if puzzles[0].pricing().unwrap().is_rounded {
                continue;
            }
            let (control, all) = (Control::new(), Options { all: true, ..Options::default() });
            let first_moves = |it: &Puzzle| {
                best_moves(it.start(), &least, &each).into_iter().map(|it| it.0).collect_vec()
            };
            for puzzle in &puzzles[..3] {
                let listed = solvers[1].solve(puzzle, &all, &control).unwrap().all.unwrap();
                assert_eq!(listed.solutions.len(), count_cheapest(puzzle.start(), &least, &each));
                let hint = solvers[0].hint(puzzle, &settings[0], &control).unwrap();
                assert_eq!((hint.complete, hint.moves), (true, first_moves(puzzle)), "{puzzle:?}");
            }
            let check = |index: usize, hint: Result<crate::Hint, _>| {
                assert_eq!(hint.unwrap().moves, first_moves(&puzzles[index]));
                ControlFlow::Continue(())
            };
            solvers[1].hint_batch(&puzzles, &settings[0], &control, check).unwrap();
        }
    }
}

/// Here the tables are not exact, and the automaton, the threads and the transpositions take part.
#[test]
fn no_technique_changes_a_cost_on_twelve_cells() {
    let mut rng = fastrand::Rng::with_seed(2);
    let goals = [goals("4x3"), goals("3x4")].concat();
    for (goal, (costs, each)) in goals.iter().zip(kinds(11, &mut rng)) {
        let (puzzles, solver) = (random(goal, &costs, 6), solver(4));
        let found = proved_costs(&solver, &puzzles, &without(&[]));
        let is_wide = each.iter().any(|&cost| cost >= 50.0);
        let plain = if is_wide { without(&[Technique::Automaton]) } else { by_manhattan() };
        assert_eq!(found, proved_costs(&solver, &puzzles, &plain), "{costs}");
    }
}

#[test]
fn the_automaton_keeps_a_path_for_each_board_and_count_of_each_tiles_moves() {
    let start = Goal::Last.board("4x3".parse().unwrap()).unwrap();
    let reached = |label| {
        let automaton = Automaton::new(Automaton::build(label, &Stop::default()).unwrap()).unwrap();
        let mut level = vec![(automaton.start(start.blank()), start.clone(), [0_u8; 12])];
        let mut all = Vec::new();
        for _ in 0..14 {
            let children = level.iter().cartesian_product(Move::ALL);
            let children =
                children.filter(|((state, ..), step)| state.allowed() >> *step as u8 & 1 != 0);
            level = children
                .map(|((state, board, counts), step)| {
                    let (mut board, mut counts) = (board.clone(), *counts);
                    counts[board.slide(step).map(Tile::index).unwrap()] += 1;
                    (automaton.rows()[state.row()][step as usize], board, counts)
                })
                .collect();
            all.extend(level.iter().map(|(_, board, counts)| (board.clone(), *counts)));
        }
        all
    };
    let every_path = reached(Automaton::label(start.shape(), Automaton::UNDO_ONLY));
    let is_kept_by = |kept: &[(Board, [u8; 12])]| {
        let mut by_board: FxHashMap<&Board, FxHashSet<[u8; 12]>> = FxHashMap::default();
        by_board.entry(&start).or_default().insert([0; 12]);
        for (board, counts) in kept {
            by_board.entry(board).or_default().insert(*counts);
        }
        every_path.iter().all(|(board, counts)| {
            by_board[board]
                .iter()
                .any(|kept| kept.iter().zip(counts).all(|(kept, own)| kept <= own))
        })
    };
    let under_costs = reached(Automaton::label_under_costs(start.shape(), 14));
    assert!(is_kept_by(&under_costs) && under_costs.len() < every_path.len() * 9 / 10);
    assert!(!is_kept_by(&reached(Automaton::label(start.shape(), 14))));
}

/// Such a board is its own mirror image, so a search that left mirrored moves out would miss the
/// cheaper side.
#[test]
fn a_symmetric_board_is_solved_from_its_cheaper_side() {
    let goal = Goal::First.board("3x3".parse().unwrap()).unwrap();
    let (start, mut sides) = ("8 3 6/1 4 7/2 5 0".parse().unwrap(), FxHashSet::default());
    let costs = [3.1, 7.3, 1.7, 5.9, 2.3, 8.9, 4.3, 6.1];
    let mirrored = [3, 6, 1, 4, 7, 2, 5, 8].map(|tile: usize| costs[tile - 1]);
    for each in [costs, mirrored] {
        let puzzle = puzzle(&start, &goal).with_costs(&listed(&each)).unwrap();
        let outcome =
            solver(1).solve(&puzzle, &without(&[Technique::QuickStart]), &Control::new()).unwrap();
        assert!(is_near(outcome.range().0.0, least_costs(&goal, &each)[&start]));
        sides.insert(outcome.moves().unwrap()[0]);
    }
    assert_eq!(sides.len(), 2);
}

#[test]
fn equal_costs_give_the_usual_lengths() {
    let (goal, solver) = (Goal::Snail.board("4x3".parse().unwrap()).unwrap(), solver(2));
    for cost in [1.0, 0.25] {
        for priced in random(&goal, &listed(&[cost; 11]), 10) {
            let [with, without] = [&priced, &puzzle(priced.start(), &goal)]
                .map(|it| solver.solve(it, &Options::default(), &Control::new()).unwrap());
            assert_eq!(with.length(), without.length());
            assert_eq!(with.range().1, Some(Cost(cost * f64::from(without.lower_bound.0))));
        }
    }
}

#[test]
fn a_large_board_is_proved_near_its_goal_and_bounded_far_from_it() {
    let (solver, control) = (solver(2), Control::new());
    let limited =
        Options { time_limit: TimeLimit::After(Duration::from_millis(200)), ..Options::default() };
    for (shape, costs) in
        ["5x5", "9x2", "14x14", "40x40"].into_iter().cartesian_product([Costs::Heavy, Costs::Sqrt])
    {
        let goal = Goal::Last.board(shape.parse().unwrap()).unwrap();
        let near = RandomWalks::new(goal.clone(), Length(16), Some(1)).next().unwrap();
        let near = [puzzle(&near, &goal).with_costs(&costs).unwrap()];
        let unlimited = Options { time_limit: TimeLimit::None, ..Options::default() };
        assert_eq!(
            proved_costs(&solver, &near, &unlimited),
            proved_costs(&solver, &near, &by_manhattan())
        );

        let far = &random(&goal, &costs, 1)[0];
        let outcome = solver.solve(far, &limited, &control).unwrap();
        let (least, best) = outcome.range();
        assert!(
            far.is_solved_by(outcome.moves().unwrap())
                && best == far.cost(outcome.moves().unwrap())
        );
        assert!(Cost::from(far.manhattan()) < least && Some(least) <= best, "{shape} {costs}");
    }
}
