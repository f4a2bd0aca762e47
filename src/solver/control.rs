//! Watching, cancelling and checkpointing a solve.

use std::time::Duration;

use super::checkpoint::Checkpoint;
use super::error::CheckpointError;
use super::outcome::CostBounds;
use crate::board::{Cost, Length};
use crate::container::TableError;
use crate::pdb::{BuildPlan, TableEvent};
use crate::sys::Cancel;

/// A solve's links to the outside.
///
/// ```
/// use tilestar::{Cancel, Control, Event, Goal, Options, Puzzle, RandomBoards, Solver, TableStore};
///
/// # let folder = tempfile::tempdir()?;
/// let solver = Solver::new(TableStore::new(folder.path()), None)?;
/// let board = RandomBoards::new(Goal::Last.board("8x8".parse()?)?, Some(1)).next().unwrap();
/// let puzzle = Puzzle::new(board, &Goal::Last)?;
///
/// let cancel = Cancel::new();
/// let (sender, solutions) = std::sync::mpsc::channel();
/// let switch = cancel.clone();
/// std::thread::spawn(move || solutions.recv().map(|_first_length| switch.cancel()));
/// let watch = |event: Event| {
///     if let Event::Progress(tilestar::Progress { best: Some(length), .. }) = event {
///         let _ = sender.send(length);
///     }
/// };
/// let control = Control::new().cancelled_by(cancel).reporting_to(&watch);
/// let outcome = solver.solve(&puzzle, &Options::default(), &control)?;
/// assert!(outcome.length() > Some(outcome.lower_bound));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Control<'a> {
    pub(crate) cancel: Cancel,
    pub(crate) listener: Option<&'a (dyn Fn(Event<'_>) + Sync)>,
    pub(crate) checkpoint: Option<&'a Checkpoint>,
}

impl<'a> Control<'a> {
    /// No links.
    pub fn new() -> Control<'a> {
        Control::default()
    }

    /// A cancelled solve returns its best solution and bound so far.
    pub fn cancelled_by(self, cancel: Cancel) -> Control<'a> {
        Control { cancel, ..self }
    }

    /// The listener may be called from any thread, and should return quickly.
    pub fn reporting_to(self, listener: &'a (dyn Fn(Event<'_>) + Sync)) -> Control<'a> {
        Control { listener: Some(listener), ..self }
    }

    /// Resumes from the checkpoint, and keeps it up to date.
    pub fn saving_to(self, checkpoint: &'a Checkpoint) -> Control<'a> {
        Control { checkpoint: Some(checkpoint), ..self }
    }

    /// For work that solves other boards than those of the checkpoint.
    pub(crate) fn unsaved(&self) -> Control<'a> {
        Control { checkpoint: None, ..self.clone() }
    }

    /// A save that fails must not end the search: the next may succeed.
    pub(crate) fn save_or_warn(&self) {
        if let Some(Err(error)) = self.checkpoint.map(Checkpoint::save) {
            self.tell(Event::NotSaved(&error));
        }
    }

    pub(crate) fn tell(&self, event: Event<'_>) {
        if let Some(listener) = self.listener {
            listener(event);
        }
    }
}

/// News from a solve.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Tables are being loaded or built.
    Table(TableEvent<'a>),
    /// The board is hard enough that adding these tables to the pool pays.
    GrowingPool(&'a BuildPlan),
    /// The usual tables cannot be built within the time limit, so smaller ones are used.
    SmallerTables,
    /// The usual tables would pass this limit on memory or disk, so smaller ones are used.
    SmallerTablesToFit(&'a TableError),
    /// Tables that would have helped cannot be had, so the solve goes on without them.
    DoingWithout(&'a TableError),
    /// A checkpoint or a part could not be written. The search goes on, and the next save tries again.
    NotSaved(&'a CheckpointError),
    /// Where the search stands. Sent some ten times a second, and when a bound changes.
    Progress(Progress),
    /// An iteration of IDA* over tables has ended without a solution.
    #[non_exhaustive]
    Completed {
        /// No solution is this short.
        bound: Length,
        /// The same for any number of threads and ranks, given the same partitions.
        expanded: u64,
    },
    /// The heuristic has been chosen for this board.
    #[non_exhaustive]
    Chose {
        /// How many partitions it has.
        partitions: usize,
        /// Their distinct patterns.
        patterns: usize,
        /// Whether the search runs from the goal to the start.
        reversed: bool,
        /// Whether walking distance has joined them.
        walking: bool,
    },
}

/// Where a search stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing.
    pub stage: Stage,
    /// No solution is shorter.
    pub lower_bound: Length,
    /// The length of the best solution so far.
    pub best: Option<Length>,
    /// The same in costs, if the puzzle has any.
    pub costs: Option<CostBounds>,
    /// Expansions so far.
    pub expanded: u64,
    /// Time so far.
    pub time: Duration,
    /// An estimate of the share of the current iteration that is done, from 0 to 1.
    pub share_done: Option<f64>,
    /// An estimate of the time left in the current iteration.
    pub time_left: Option<Duration>,
}

impl Progress {
    /// The lower bound and the best solution: in costs where there are any, and else in moves.
    pub fn range(&self) -> (Cost, Option<Cost>) {
        CostBounds::or_moves(self.costs, self.lower_bound, self.best)
    }

    /// The cost that the bound of a [`Stage::Proving`] stands for. Without costs it is the same number.
    pub fn cost_of_bound(&self, bound: Length) -> Cost {
        self.costs.map_or(bound.into(), |costs| costs.step.times(bound.0.into()))
    }
}

/// A part of a solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Searching all paths of up to this length.
    Proving(Length),
    /// Looking for a shorter solution.
    Improving,
    /// Choosing partitions and a direction.
    Choosing,
}
