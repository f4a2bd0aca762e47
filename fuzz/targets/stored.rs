//! What the targets that need files share.

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use tilestar::{
    Algorithm, Catalogue, Goal, Heuristic, Options, Puzzle, Solver, TableStore, TimeLimit,
};
use twox_hash::XxHash3_64;

const LITTLE_TIME: TimeLimit = TimeLimit::After(Duration::from_millis(1));

/// Puts a file's length and checksums right, so that the fuzzer reaches what lies behind them.
pub fn resealed(file: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    if let Some((header, body)) = file.split_at_mut_checked(64) {
        let checksum = XxHash3_64::oneshot(&XxHash3_64::oneshot(body).to_le_bytes());
        header[40..48].copy_from_slice(&(body.len() as u64).to_ne_bytes());
        header[48..56].copy_from_slice(&checksum.to_ne_bytes());
        let checksum = XxHash3_64::oneshot(&header[..56]);
        header[56..].copy_from_slice(&checksum.to_ne_bytes());
    }
    file
}

pub fn solver(folder: &Path) -> Solver {
    Solver::new(TableStore::new(folder), Some(NonZeroUsize::MIN)).unwrap()
}

/// The boards of the checkpoint in `tests/stored/v1`.
pub fn puzzles() -> Vec<Puzzle> {
    let puzzle = |line: &str| Puzzle::new(line.parse().unwrap(), &Goal::Last).unwrap();
    include_str!("../../tests/stored/v1/boards.txt").lines().map(puzzle).collect()
}

/// The board of the checkpoint and the colour table in `tests/stored/v1-rules-and-quads`.
pub fn ruled_puzzle() -> Puzzle {
    let puzzle = Puzzle::new("8 6 7/2 5 4/3 0 1".parse().unwrap(), &Goal::Last).unwrap();
    puzzle.with_metric("mtm".parse().unwrap()).with_colours(&"rows".parse().unwrap()).unwrap()
}

/// The catalogue of the tables in `tests/stored/v1`, and little time.
pub fn options() -> Options {
    let mut options = Options::default();
    options.catalogue = Catalogue::parse(include_str!("../../tests/stored/v1/4x3.cat")).unwrap();
    options.time_limit = LITTLE_TIME;
    options
}

/// A search that loads the colour table, though the board is small.
pub fn ruled_options() -> Options {
    let mut options = Options::default();
    (options.algorithm, options.heuristic) = (Algorithm::Ida, Some(Heuristic::Pdb));
    options.time_limit = LITTLE_TIME;
    options
}
