//! An optimal solver for sliding puzzles, and for the 2×2×2 [`cube`].
//!
//! ```
//! use tilestar::{Control, Goal, Length, Notation, Options, Puzzle, Solver, TableStore};
//!
//! # let folder = tempfile::tempdir()?;
//! let solver = Solver::new(TableStore::new(folder.path()), None)?;
//! let puzzle = Puzzle::new("8 6 7/2 5 4/3 0 1".parse()?, &Goal::Last)?;
//! let outcome = solver.solve(&puzzle, &Options::default(), &Control::new())?;
//! assert!(outcome.is_optimal());
//! assert_eq!(outcome.length(), Some(Length(31)));
//! println!("{}", Notation::Blank.write(puzzle.start(), outcome.moves().unwrap()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`BoardReader`] takes boards as people write them:
//!
//! ```
//! use tilestar::{BoardReader, ReadOptions};
//! let text = "easy: 1 2 3 4 5 6 7 0 8\n1 2 3 4 5 5 7 8 0\n[[4, 1, 2], [5, null, 3]]";
//! let boards: Vec<_> = BoardReader::new(text.as_bytes(), ReadOptions::default()).collect();
//! assert_eq!(boards[0].as_ref().unwrap().id.as_deref(), Some("easy"));
//! assert_eq!(boards[1].as_ref().unwrap_err().line(), Some(2));
//! assert_eq!(boards[2].as_ref().unwrap().board.to_string(), "4 1 2/5 0 3");
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Read boards | [`Board::parse`], [`BoardReader`] |
//! | Solve | [`Solver::solve`], [`Solver::solve_batch`], [`Options`] |
//! | Watch or cancel a solve | [`Control`] |
//! | Save a proof, or share it between jobs | [`Checkpoint`], [`ProofStatus`], [`Solver::split`], [`Solver::run_part`], [`Checkpoint::merge`] |
//! | Get a hint | [`Solver::hint`], [`Solver::hint_batch`] |
//! | Size a board up | [`Solver::estimate`], [`Solver::forecast`] |
//! | Judge or improve a solution | [`Solver::grade`], [`Solver::shorten`] |
//! | Make boards | [`RandomBoards`], [`RandomWalks`], [`Solver::boards_at_distance`] |
//! | Build tables ahead of time | [`Solver::build_tables`] |
//! | Run your own search on the tables | [`Solver::additive_tables`], [`Cursor`] |
//! | Query one pattern's table | [`Solver::pattern_table`] |
//! | Serve the page and its JSON API | `viewer::Server`, with the default feature `serve` |
//!
//! Outside `cli`, the library never prints and never exits. The default features `cli` and `serve` may be left out.

#![deny(unsafe_code)]

mod analysis;
pub mod api;
mod approx;
mod board;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cluster")]
pub mod cluster;
mod container;
pub mod cube;
mod heuristic;
mod notation;
mod pdb;
#[cfg(test)]
mod reference;
mod search;
mod solver;
mod sys;
#[cfg(feature = "serve")]
pub mod viewer;

pub use analysis::{
    AdditiveTables, CostEstimates, Cursor, DistanceError, Estimates, Forecast, Grade, Hint,
    Measurement, Mistake, Simulation,
};
pub use board::{
    Board, BoardError, ColourGrid, Colours, ColoursError, Cost, Costs, CostsError, Goal,
    IllegalMove, Length, Move, MovesError, Order, Puzzle, RandomBoards, RandomWalks, Record,
    Remedy, Shape, SlideMetric, Tile, UnknownName,
};
pub use container::{Damage, TableError};
pub use heuristic::{ParseWeightError, Weight};
pub use notation::{
    BoardReader, Columns, Notation, ParseColumnsError, ReadError, ReadNote, ReadOptions,
};
pub use pdb::{
    BuildPlan, Catalogue, CatalogueError, Check, FileInfo, Limits, OpenCatalogueError,
    PatternTable, Removed, TableEvent, TableStore,
};
pub use search::ida::IterationCount;
pub use solver::{
    Algorithm, Answer, Checkpoint, CheckpointError, Control, CostBounds, Event, Heuristic,
    IterationStatus, Limit, Listing, Options, Outcome, ParseTimeError, Part, PartStatus, Progress,
    ProofStatus, SolveError, Solver, Stage, Technique, TimeLimit,
};
pub use sys::{
    ByteSize, Cancel, MissingSafeguard, ParseSizeError, explain_fatal_signals, read_text,
    share_heaps_under_a_limit,
};
