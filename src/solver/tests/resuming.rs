//! A search that is stopped and resumed does the work of one that is not, under any engine.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Mutex;

use crate::{
    Algorithm, ByteSize, Cancel, Catalogue, Checkpoint, Control, Event, Goal, Heuristic, Length,
    Limits, Options, Outcome, Progress, Puzzle, SlideMetric, Solver, Stage, TableStore,
};

/// Solves with a checkpoint, and stops at the first report that `stops` accepts.
fn solve_until(
    solver: &Solver,
    puzzle: &Puzzle,
    options: &Options,
    file: &Path,
    stops: impl Fn(Progress) -> bool + Sync,
) -> (Outcome, bool) {
    let cancel = Cancel::new();
    let listen = |event: Event<'_>| match event {
        Event::Progress(progress) if stops(progress) => cancel.cancel(),
        _ => {}
    };
    let checkpoint = Checkpoint::open(file, std::slice::from_ref(puzzle)).unwrap();
    let control =
        Control::new().cancelled_by(cancel.clone()).reporting_to(&listen).saving_to(&checkpoint);
    let outcome = solver.solve(puzzle, options, &control).unwrap();
    (outcome, checkpoint.state_of(puzzle).unwrap().open.is_some())
}

fn complete_iterations(outcome: &Outcome) -> Vec<(Length, u64, u64)> {
    let complete = outcome.iterations.iter().filter(|it| it.complete);
    complete.map(|it| (it.bound, it.expanded, it.generated)).collect()
}

fn hard_4x4() -> Puzzle {
    Puzzle::new("fe169b4c0a73d852".parse().unwrap(), &Goal::Last).unwrap()
}

#[test]
fn every_engine_resumes_within_an_iteration_and_loses_no_node() {
    let folder = tempfile::tempdir().unwrap();
    let store = TableStore::in_memory();
    // It allows only weak colour tables.
    let store = store.clone().with_limits(Limits { memory: ByteSize(2_000_000), ..store.limits() });
    let ida = Options { algorithm: Algorithm::Ida, ..Options::default() };
    let near =
        Puzzle::new("6 4 1 7/5 0 10 2/14 15 13 8/9 11 12 3".parse().unwrap(), &Goal::Last).unwrap();
    let cases = [
        (hard_4x4(), Options { catalogue: Catalogue::of_at_most(2), ..ida.clone() }),
        (hard_4x4(), Options { heuristic: Some(Heuristic::LinearConflict), ..ida.clone() }),
        (near.clone().with_metric(SlideMetric::MultiTile), ida.clone()),
        (near.with_colours(&"ABCD/EFGH/IJKL/MNN.".parse().unwrap()).unwrap(), ida.clone()),
    ];
    for (nth, (puzzle, options)) in cases.iter().enumerate() {
        let solver = |threads| Solver::new(store.clone(), NonZeroUsize::new(threads)).unwrap();
        let whole = solver(2).solve(puzzle, options, &Control::new()).unwrap();
        assert!(whole.is_optimal(), "case {nth}");
        let (file, mut open) = (folder.path().join(nth.to_string()), 0);
        for threads in [1, 3].into_iter().cycle().take(8) {
            open += usize::from(solve_until(&solver(threads), puzzle, options, &file, |_| true).1);
        }
        let (resumed, _) = solve_until(&solver(2), puzzle, options, &file, |_| false);
        assert!(resumed.is_optimal() && open > 0, "case {nth}");
        assert_eq!(resumed.length(), whole.length());
        assert_eq!(complete_iterations(&resumed), complete_iterations(&whole), "case {nth}");
    }
}

#[test]
fn an_iteration_left_by_plain_ida_waits_for_a_solution_and_outlasts_other_runs() {
    const PROOF: Length = Length(50);
    let (puzzle, folder) = (&hard_4x4(), tempfile::tempdir().unwrap());
    let (solver, file) =
        (&Solver::without_threads(TableStore::in_memory()), &folder.path().join("run"));
    let auto = Options { catalogue: Catalogue::of_at_most(2), ..Options::default() };
    let ida = Options { algorithm: Algorithm::Ida, ..auto.clone() };
    let whole = solver.solve(puzzle, &ida, &Control::new()).unwrap();
    let in_proof = |progress: Progress| progress.stage == Stage::Proving(PROOF);
    let (stopped, is_open) = solve_until(solver, puzzle, &ida, file, in_proof);
    assert!(is_open && stopped.length().is_none());

    let saved = || Checkpoint::open(file, std::slice::from_ref(puzzle)).unwrap().state_of(puzzle);
    let before = saved().unwrap().open;
    let other = Options { heuristic: Some(Heuristic::Manhattan), ..ida.clone() };
    solve_until(solver, puzzle, &other, file, in_proof);
    assert_eq!(saved().unwrap().open, before);

    let best_in_proof = Mutex::new(None);
    let (resumed, _) = solve_until(solver, puzzle, &auto, file, |progress| {
        if in_proof(progress) {
            *best_in_proof.lock().unwrap() = progress.best;
        }
        false
    });
    assert!(resumed.length() == Some(PROOF + 2) && best_in_proof.lock().unwrap().is_some());
    assert_eq!(complete_iterations(&resumed), complete_iterations(&whole));
}
