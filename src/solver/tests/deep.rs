//! The cuts for deep boards, forced on, against exhaustive search and published lengths.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::board::{Board, Cell, Geometry, Goal, Length, Puzzle, RandomBoards, Symmetry};
use crate::heuristic::{Additive, Estimate, Walking};
use crate::pdb::{Automaton, Catalogue, Job, TableStore};
use crate::reference::{distances, goals, puzzle};
use crate::search::classic::{Budget, End, Ends, breadth_first};
use crate::search::ida::{Aim, Task, Unit, search_alone};
use crate::search::kernel::{Pruning, Root, Rules};
use crate::solver::{Control, Event, Options, Solver, Technique};
use crate::sys::Isa;

/// Patterns of so many tiles, with every cut.
fn with_every_cut(store: &TableStore, goal: &Board, tiles: usize, isa: Isa) -> Rules {
    let (grid, home, job) = (Geometry::new(goal.shape()), goal.blank(), &Job::silent());
    let partitions = Catalogue::of_at_most(tiles).partitions(&grid, home, true).unwrap();
    let additive = Additive::load(store, &grid, home, partitions, job).unwrap();
    let automaton = store.load_one(Automaton::label(grid.shape, 10), job).unwrap();
    let walking = Some(Arc::new(Walking::load(store, grid.shape, home, job).unwrap()));
    Rules::new(additive, Pruning { automaton, walking, symmetry: true }, isa)
}

/// Returns whether the iteration holds a solution, and its expansions.
fn iterate(root: &Root<'_>, bound: Length) -> (bool, u64) {
    let task = Task { tree: root, bound, aim: &Aim::Any };
    let result = search_alone(task, Unit::whole(), |_| ControlFlow::Continue(()));
    (!result.solutions.is_empty(), result.effort.expanded)
}

/// A false "optimal" comes from an iteration that misses a solution within its bound.
fn assert_is_found(rules: &Rules, puzzle: &Puzzle, length: Length) {
    let root = Root::new(rules, puzzle).unwrap();
    assert!(length == Length(0) || iterate(&root, length).0, "{puzzle:?}");
}

fn is_own_image(puzzle: &Puzzle) -> bool {
    let (shape, homes) = (puzzle.shape(), puzzle.homes());
    Symmetry::between(shape, shape).any(|symmetry| {
        let image = |cell: Cell| symmetry.cell(shape, cell);
        shape.cells().any(|cell| image(cell) != cell)
            && image(puzzle.start().blank()) == puzzle.start().blank()
            && shape.cells().all(|cell| homes[image(cell).index()] == image(homes[cell.index()]))
    })
}

/// Checks the small boards that are their own mirror images, and one in `step` of the others.
fn check_small_boards(step: usize) {
    let (store, mut own_images) = (TableStore::in_memory(), 0);
    let others = ["1 2 3/4 0 5/6 7 8", "1 0 2/3 4 5/6 7 8"].map(|goal| goal.parse().unwrap());
    let all_goals = ["3x3", "4x2"].into_iter().flat_map(goals).chain(others);
    for (goal, isa) in all_goals.zip(Vec::from_iter(Isa::all()).into_iter().cycle()) {
        let rules = with_every_cut(&store, &goal, 4, isa);
        for (nth, (board, distance)) in distances(&goal).into_iter().enumerate() {
            let puzzle = puzzle(&board, &goal);
            let is_own_image = is_own_image(&puzzle);
            own_images += usize::from(is_own_image);
            if is_own_image || nth % step == 0 {
                assert_is_found(&rules, &puzzle, distance);
            }
        }
    }
    assert!(own_images > 1000, "{own_images}");
}

#[test]
fn no_optimal_solution_of_a_small_board_is_cut() {
    check_small_boards(16);
}

#[test]
#[ignore = "takes a minute"]
fn no_optimal_solution_of_any_small_board_is_cut() {
    check_small_boards(1);
}

#[test]
fn the_cuts_agree_with_breadth_first_search_on_samples_of_4x3() {
    let store = TableStore::in_memory();
    for goal in ["4x3", "3x4"].into_iter().flat_map(goals) {
        let rules = with_every_cut(&store, &goal, 3, Isa::best());
        let walking = rules.pruning().walking.as_deref().unwrap();
        for start in RandomBoards::new(goal.clone(), Some(7)).take(4) {
            let whole = puzzle(&start, &goal);
            let End::Solved(moves) =
                breadth_first::solve(&whole, Ends::Both, &Budget::unlimited()).end
            else {
                panic!("{whole:?}")
            };
            for made in 0..=moves.len() {
                let (rest, length) =
                    (whole.after(&moves[..made]).unwrap(), Length((moves.len() - made) as u32));
                assert!(walking.value(&walking.root(&rest.homes())) <= length, "{rest:?}");
                assert_is_found(&rules, &rest, length);
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_published_4x4_boards_keep_their_lengths() {
    let store = TableStore::in_memory();
    for (name, goal) in [("korf100", Goal::First), ("antipodes17", Goal::Last)] {
        let file = format!("{}/../shared/data/{name}.tsv", env!("CARGO_MANIFEST_DIR"));
        let rules =
            with_every_cut(&store, &goal.board("4x4".parse().unwrap()).unwrap(), 6, Isa::best());
        let rows = std::fs::read_to_string(file).unwrap();
        crate::sys::parallel::map(Vec::from_iter(rows.lines().skip(1)), |row| {
            let [_, board, length] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row}") };
            let puzzle = Puzzle::new(board.parse().unwrap(), &goal).unwrap();
            assert_is_found(&rules, &puzzle, Length(length.parse().unwrap()));
        });
    }
}

#[test]
fn a_board_that_is_its_own_mirror_image_searches_half_of_its_tree() {
    let turned = Puzzle::new("0fedcba987654321".parse().unwrap(), &Goal::Last).unwrap();
    let rules = with_every_cut(&TableStore::in_memory(), turned.goal(), 4, Isa::best());
    let whole = Pruning { symmetry: false, ..rules.pruning().clone() };
    let whole = Rules::new(rules.additive().clone(), whole, Isa::best());
    let [half, whole] = [&rules, &whole].map(|rules| {
        let root = Root::new(rules, &turned).unwrap();
        iterate(&root, root.estimate() + 2).1 as f64
    });
    assert!((0.4..0.7).contains(&(half / whole)), "{half} of {whole}");
}

#[test]
fn the_planner_adds_walking_distance_to_a_deep_board_alone() {
    let adds = |board: &str, disabled: &[Technique]| {
        let puzzle = Puzzle::new(board.parse().unwrap(), &Goal::Last).unwrap();
        let options = Options { disabled: disabled.to_vec(), ..Options::default() };
        let added = AtomicBool::new(false);
        let listen = |event: Event<'_>| {
            added.fetch_or(matches!(event, Event::Chose { walking: true, .. }), Ordering::Relaxed);
        };
        // Beside larger pattern tables, no 4×4 board gains.
        let store = TableStore::in_memory();
        let limits = crate::Limits { memory: crate::ByteSize(400_000), ..store.limits() };
        let solver = Solver::new(store.with_limits(limits), NonZeroUsize::new(2)).unwrap();
        let outcome =
            solver.solve(&puzzle, &options, &Control::new().reporting_to(&listen)).unwrap();
        assert!(outcome.is_optimal());
        (outcome.length().unwrap(), added.into_inner())
    };
    assert_eq!(adds("0fedcba987654321", &[]), (Length(78), true));
    assert_eq!(adds("0fedcba987654321", &[Technique::Walking]), (Length(78), false));
    assert_eq!(adds("fe169b4c0a73d852", &[]), (Length(52), false));
}
