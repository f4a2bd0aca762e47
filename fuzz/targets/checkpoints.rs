//! Seed it with the checkpoints in `tests/stored`.

#![no_main]

use std::ops::ControlFlow;
use std::sync::LazyLock;

use tilestar::{
    ByteSize, Checkpoint, Control, Limits, Options, Outcome, Puzzle, Solver, TableStore,
};
use tilestar_fuzz::{options, puzzles, resealed, ruled_options, ruled_puzzle};

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
static SOLVER: LazyLock<Solver> = LazyLock::new(|| {
    // A checkpoint names its tables, and large ones would only slow the fuzzer.
    let mut limits = Limits::default();
    limits.memory = ByteSize(1_000_000);
    Solver::new(TableStore::new(FOLDER.path()).with_limits(limits), 1.try_into().ok()).unwrap()
});

fn resume(file: &[u8], puzzles: &[Puzzle], options: &Options) {
    let path = FOLDER.path().join("saved");
    std::fs::write(&path, file).unwrap();
    let Ok(checkpoint) = Checkpoint::open(&path, puzzles) else {
        return assert_eq!(std::fs::read(&path).unwrap(), file);
    };
    let control = Control::new().saving_to(&checkpoint);
    let _ = SOLVER.solve_batch(puzzles, options, &control, |index, result| {
        let moves = result.as_ref().ok().and_then(Outcome::moves);
        assert!(moves.is_none_or(|moves| puzzles[index].is_solved_by(moves)));
        ControlFlow::Continue(())
    });
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let file = resealed(data);
    resume(&file, &puzzles(), &options());
    resume(&file, &[ruled_puzzle()], &ruled_options());
});
