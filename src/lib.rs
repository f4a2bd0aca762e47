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
//! | To | Use |
//! | --- | --- |
//! | Read boards | [`Board::parse`], [`BoardReader`] |
//! | Solve | [`Solver::solve`], [`Solver::solve_batch`], [`Options`] |
//! | Watch or cancel a solve | [`Control`] |
//! | Get a hint | [`Solver::hint`], [`Solver::hint_batch`] |
//! | Size a board up | [`Solver::estimate`], [`Solver::forecast`] |
//! | Judge or improve a solution | [`Solver::grade`], [`Solver::shorten`] |
//! | Make boards | [`RandomBoards`], [`RandomWalks`], [`Solver::boards_at_distance`] |
//! | Build tables ahead of time | [`Solver::build_tables`] |
//! | Query one pattern's table | [`Solver::pattern_table`] |
//! | Serve the page and its JSON API | `viewer::Server`, with the default feature `serve` |
//!
//! The library never prints and never exits. The default features `cli` and `serve` may be left out.

#![deny(unsafe_code)]

pub mod api;
mod approx;
mod board;
mod classic;
#[cfg(feature = "cluster")]
pub mod cluster;
mod container;
pub mod cube;
mod heuristic;
mod ida;
mod notation;
mod pdb;
#[cfg(test)]
mod reference;
mod solver;
mod sys;
#[cfg(feature = "serve")]
pub mod viewer;

pub use board::{
    Board, BoardError, ColourGrid, Colours, ColoursError, Goal, IllegalMove, Length, Move, Puzzle,
    RandomBoards, RandomWalks, Shape, SlideMetric, Tile, UnknownMetric,
};
pub use container::{Damage, TableError};
pub use heuristic::{ParseWeightError, Weight};
pub use ida::IterationCount;
pub use notation::{
    BoardReader, Columns, MovesError, Notation, ParseOptionError, ReadError, ReadNote, ReadOptions,
    Record, Remedy, read_text,
};
pub use pdb::{
    BuildPlan, Catalogue, CatalogueError, Check, FileInfo, Limits, PatternTable, Removed,
    TableEvent, TableStore,
};
pub use solver::{
    Algorithm, Answer, Checkpoint, CheckpointError, Control, Event, Heuristic, Hint, Limit,
    Listing, Measurement, Options, Outcome, ParseTimeError, Progress, Simulation, SolveError,
    Solver, Stage, Technique, TimeLimit, UnknownTechnique,
};
pub use solver::{DistanceError, Estimates, Forecast, Grade, Mistake};
pub use sys::{ByteSize, Cancel, Lacking, ParseSizeError};
