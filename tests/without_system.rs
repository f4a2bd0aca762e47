//! The library with no file, no mapped file and no thread of its own.
//!
//! This is one test in a program of its own, so that it can count the process's threads.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use tilestar::{
    Algorithm, Catalogue, Control, Event, Goal, Heuristic, Options, Puzzle, RandomBoards, Solver,
    TableEvent, TableStore, TimeLimit,
};

fn puzzles(shape: &str, count: usize) -> Vec<Puzzle> {
    let goal = Goal::Last.board(shape.parse().unwrap()).unwrap();
    let boards = RandomBoards::new(goal, Some(2)).take(count);
    boards.map(|board| Puzzle::new(board, &Goal::Last).unwrap()).collect()
}

/// The process's threads and its mapped files, where the system tells.
fn threads_and_mapped_files() -> Option<(usize, usize)> {
    let maps = std::fs::read_to_string("/proc/self/maps").ok()?;
    let threads = std::fs::read_dir("/proc/self/task").ok()?.count();
    Some((threads, maps.lines().filter(|line| line.contains('/')).count()))
}

#[test]
fn a_solver_in_memory_works_on_the_callers_thread_alone() {
    let empty = tempfile::tempdir().unwrap();
    std::env::set_current_dir(empty.path()).unwrap();
    let (before, caller) = (threads_and_mapped_files(), std::thread::current().id());
    let built = Mutex::new(Vec::new());
    let listen = |event: Event| {
        assert_eq!(std::thread::current().id(), caller);
        if let Event::Table(TableEvent::Building { name, done: 0.0, .. }) = event {
            built.lock().unwrap().push(name.to_owned());
        }
    };
    let control = Control::new().reporting_to(&listen);
    let solver = Solver::without_threads(TableStore::in_memory());
    let mut options = Options::default();
    options.catalogue = Catalogue::named("6-6-3").unwrap();
    let mut plain = Options::default();
    (plain.algorithm, plain.heuristic) = (Algorithm::Ida, Some(Heuristic::LinearConflict));

    let batch = puzzles("4x4", 4);
    solver.build_tables(batch[0].goal(), &options.catalogue, &control).unwrap();
    let files = built.lock().unwrap().len();
    let mut solved = 0;
    let check = |index: usize, outcome: Result<tilestar::Outcome, _>| {
        let (outcome, expected) = (outcome.unwrap(), solver.solve(&batch[index], &plain, &control));
        assert!(outcome.is_optimal() && outcome.length() == expected.unwrap().length());
        solved += 1;
        ControlFlow::Continue(())
    };
    solver.solve_batch(&batch, &options, &control, check).unwrap();
    assert!(solver.hint(&batch[0], &options, &control).unwrap().complete);
    assert!(solved == 4 && files > 0 && built.lock().unwrap().len() == files);

    let mut limited = Options::default();
    limited.time_limit = TimeLimit::After(Duration::from_millis(200));
    for puzzle in [puzzles("5x5", 1), puzzles("7x7", 1)].concat() {
        let outcome = solver.solve(&puzzle, &limited, &control).unwrap();
        assert!(puzzle.is_solved_by(outcome.moves().unwrap()));
    }

    assert_eq!(threads_and_mapped_files(), before);
    assert_eq!(std::fs::read_dir(".").unwrap().count(), 0);
    assert!(solver.threads() == 1 && solver.store().files().unwrap().is_empty());
}
