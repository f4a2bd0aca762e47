#![no_main]

use std::sync::LazyLock;

use tilestar::{Catalogue, Control, Goal, Length, Options, Puzzle, Solver};

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
static SOLVER: LazyLock<Solver> = LazyLock::new(|| tilestar_fuzz::solver(FOLDER.path()));

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut options = Options::default();
    match Catalogue::parse(text) {
        Ok(catalogue) => options.catalogue = catalogue,
        Err(error) => return assert!(error.to_string().len() < 500),
    }
    // Whatever is accepted must never overestimate.
    for (board, length) in [("4 5 0/1 2 3", 21), ("0 7 2 1/4 3 6 5", 36)] {
        let puzzle = Puzzle::new(board.parse().unwrap(), &Goal::Last).unwrap();
        if let Ok(outcome) = SOLVER.solve(&puzzle, &options, &Control::new()) {
            assert_eq!(outcome.length(), Some(Length(length)));
        }
    }
});
