//! The solver's answers against exhaustive search.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::board::{Board, Length, Move, Puzzle, RandomBoards};
use crate::container::{Blob, Damage, Draft, TableError};
use crate::pdb::{Catalogue, TableStore};
use crate::pdb::{Limits, TableEvent};
use crate::reference;
use crate::search::LowerBound;
use crate::solver::{
    Algorithm, Control, Event, Heuristic, Listing, Options, Outcome, SearchState, SolveError,
    Solver, Solving, Technique, solve_from,
};
use crate::sys::{ByteSize, Stop};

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

/// What the techniques for hard boards did in one solve.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Acts {
    chose: bool,
    reversed: bool,
    grew_pool: bool,
    /// The most partitions that were chosen.
    partitions: usize,
}

fn solve_with_fresh_tables(puzzle: &Puzzle, options: &Options) -> (Length, Acts) {
    let acts = std::sync::Mutex::new(Acts::default());
    let listen = |event: Event<'_>| {
        let mut acts = acts.lock().unwrap();
        match event {
            Event::GrowingPool(_) => acts.grew_pool = true,
            Event::Chose { reversed, partitions, .. } => {
                *acts = Acts {
                    chose: true,
                    reversed,
                    partitions: partitions.max(acts.partitions),
                    ..*acts
                }
            }
            _ => {}
        }
    };
    let solver = Solver::new(TableStore::in_memory(), NonZeroUsize::new(2)).unwrap();
    let options = &Options { time_limit: crate::TimeLimit::None, ..options.clone() };
    let outcome = solver.solve(puzzle, options, &Control::new().reporting_to(&listen)).unwrap();
    assert!(outcome.is_optimal());
    (outcome.length().unwrap(), acts.into_inner().unwrap())
}

/// 3×7 is the smallest shape with a pool. This board is cheaper to search from its goal.
#[test]
fn the_techniques_for_hard_boards_act_and_change_no_length() {
    let puzzle = Puzzle::new(
        "0 11 17/6 9 8/5 4 1/7 15 12/14 3 18/2 16 10/13 19 20".parse().unwrap(),
        &crate::board::Goal::Last,
    )
    .unwrap();
    let plain = Options { algorithm: Algorithm::Ida, ..Options::default() };
    let (length, acts) = solve_with_fresh_tables(&puzzle, &plain);
    assert_eq!(acts, Acts::default());
    let without = |disabled: &[Technique]| {
        let options = Options { disabled: disabled.to_vec(), ..Options::default() };
        let (found, acts) = solve_with_fresh_tables(&puzzle, &options);
        assert_eq!(found, length, "without {disabled:?}");
        acts
    };
    let (grid, home) = (crate::board::Geometry::new(puzzle.shape()), puzzle.start().blank());
    let usual = Catalogue::default().partitions(&grid, home, true).unwrap().len();

    let all = without(&[]);
    assert!(all.chose && all.reversed && all.grew_pool && all.partitions > usual, "{all:?}");
    let forwards = without(&[Technique::Direction]);
    assert!(forwards.chose && !forwards.reversed && forwards.grew_pool, "{forwards:?}");
    let unchosen = without(&[Technique::Partitions]);
    assert!(unchosen.partitions <= usual, "{unchosen:?}");
    assert!(!without(&[Technique::PoolGrowth]).grew_pool);
    assert_eq!(without(&[Technique::Partitions, Technique::Direction]), Acts::default());
}

#[test]
fn the_full_catalogue_has_as_many_tables_of_seven_tiles_as_the_limits_allow() {
    let (goal, full) = (&reference::goals("5x5")[0], Catalogue::named("full").unwrap());
    let store = TableStore::in_memory();
    let large_tables = |gigabytes: u64, sevens: bool| {
        let limits = Limits { memory: ByteSize(gigabytes * 1_000_000_000), ..store.limits() };
        let solver = Solver::new(store.clone().with_limits(limits), None).unwrap();
        let files = solver
            .workers
            .run(|| solver.cache.files_of(goal, &full, sevens, &Stop::default()))
            .unwrap();
        assert!(solver.check_plan(&solver.store().plan_storing(&files)).is_ok());
        files.iter().filter(|file| file.size == 7).count()
    };
    assert_eq!([large_tables(2, true), large_tables(32, true), large_tables(32, false)], [0, 8, 0]);
    assert!((1..8).contains(&large_tables(9, true)));
}

/// As a faulty heuristic would, a bound that is too high lets a search find a solution below it.
#[test]
fn a_solution_below_the_lower_bound_is_withheld() {
    let solver = Solver::without_threads(TableStore::in_memory());
    let puzzle =
        Puzzle::new("1 2 3/4 5 6/7 0 8".parse().unwrap(), &crate::board::Goal::Last).unwrap();
    for algorithm in [
        Algorithm::Auto,
        Algorithm::Ida,
        Algorithm::AStar,
        Algorithm::Bfs,
        Algorithm::Bidirectional,
    ] {
        let heuristic = Some(Heuristic::Pdb);
        let (options, control) =
            (Options { algorithm, heuristic, ..Options::default() }, Control::new());
        let solve_above = |bound| {
            let state =
                SearchState { proved: LowerBound::assumed(bound), ..SearchState::new(&puzzle) };
            let context = solver.context(&options, &control);
            solve_from(Solving::new(context, &puzzle, state, Default::default()).unwrap())
        };
        assert!(solve_above(1).unwrap().is_optimal());
        assert!(matches!(solve_above(3), Err(SolveError::FailedCheck)), "{algorithm:?}");
    }
}

/// Stores a file again with one 32-bit word changed, under a right checksum.
fn forge(path: &std::path::Path, word_from_end: usize, value: u32) {
    let blob = Blob::open(path).unwrap();
    let mut draft = Draft::with_body(blob.label, blob.body()).unwrap();
    let words: &mut [u32] = bytemuck::cast_slice_mut(draft.body());
    words[words.len() - word_from_end] = value;
    draft.seal().write(path).unwrap();
}

/// A solver's folder with small 3×4 tables, some boards, and the options that use both.
fn with_small_tables() -> (tempfile::TempDir, Vec<Puzzle>, Options) {
    let options = Options {
        algorithm: Algorithm::Ida,
        catalogue: Catalogue::of_at_most(3),
        ..Options::default()
    };
    (tempfile::tempdir().unwrap(), random_puzzles(&reference::goals("3x4")[0], 5), options)
}

#[test]
fn an_index_out_of_range_is_refused_even_under_a_right_checksum() {
    let (folder, puzzles, options) = with_small_tables();
    let lengths = proved_lengths(&solver(&folder, 2), &puzzles, &options);
    let words = |name: &str| Blob::open(&folder.path().join(name)).unwrap().body().len() / 4;
    // A graph ends in 220 first blocks, which follow the links, which follow the shifted orders.
    let (graph, automaton) = ("3x4-3.graph", "3x4-10.fsm");
    let rows = words(automaton) as u32 / 4;
    let forgeries = [
        (graph, 1, 1 << 20),
        (graph, 221, u32::MAX),
        (graph, words(graph), 0x0006_0006),
        (automaton, 1, rows),
        (automaton, 2, u32::MAX),
        (automaton, words(automaton), 1),
    ];
    for (name, word, value) in forgeries {
        let path = folder.path().join(name);
        let whole = std::fs::read(&path).unwrap();
        forge(&path, word, value);
        let refusals = std::sync::Mutex::new(Vec::new());
        let listen = |event: Event<'_>| {
            if let Event::Table(TableEvent::Rebuilding(TableError::Damaged { path, damage })) =
                event
            {
                refusals.lock().unwrap().push((path.clone(), *damage));
            }
        };
        let outcome =
            solver(&folder, 2).solve(&puzzles[0], &options, &Control::new().reporting_to(&listen));
        assert_eq!(outcome.unwrap().length(), Some(lengths[0]));
        assert_eq!(
            refusals.into_inner().unwrap(),
            [(path.clone(), Damage::Contents)],
            "word {word}"
        );
        assert!(std::fs::read(&path).unwrap() == whole);
    }
}

#[test]
fn overwriting_a_loaded_graph_or_automaton_in_place_changes_nothing() {
    use std::io::Write;

    let (folder, puzzles, options) = with_small_tables();
    let lengths = proved_lengths(&solver(&folder, 2), &puzzles, &options);
    let loaded = solver(&folder, 2);
    proved_lengths(&loaded, &puzzles[..1], &options);
    let mut helpers = loaded.store().files().unwrap();
    helpers.retain(|path| path.extension().unwrap() != "pdb");
    assert!(helpers.len() >= 2);
    for path in helpers {
        let garbage = vec![0xff; path.metadata().unwrap().len() as usize];
        std::fs::File::options().write(true).open(path).unwrap().write_all(&garbage).unwrap();
    }
    assert_eq!(proved_lengths(&loaded, &puzzles, &options), lengths);
}
