//! What a solve returns.

use std::time::Duration;

use super::checkpoint::CheckpointError;
use super::options::{Algorithm, Heuristic, Options};
use crate::board::{Length, Move, SlideMetric};
use crate::container::TableError;
use crate::ida::IterationCount;
use crate::sys::ByteSize;

/// The result of solving one board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// What was found.
    pub answer: Answer,
    /// It is proved that no solution is shorter.
    pub lower_bound: Length,
    /// The nodes whose children were generated, in all parts of the solve.
    pub expanded: u64,
    /// Those children, with the ones that were cut at once. Beams and samples do not count theirs,
    /// and add one for each node that they expand.
    pub generated: u64,
    /// The iterations of IDA*, in the order in which they ran.
    pub iterations: Vec<IterationCount>,
    /// The search that ran.
    pub algorithm: Algorithm,
    /// The lower bound that it used last. The breadth-first searches use none.
    pub heuristic: Option<Heuristic>,
    /// The time of the search, without that of loading tables.
    pub time: Duration,
    /// With [`Options::all`](crate::Options::all), the optimal solutions.
    pub all: Option<Listing>,
    pub(crate) metric: SlideMetric,
}

/// A solution, or why there is none. Every solution has been replayed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// No solution is shorter.
    Optimal(Vec<Move>),
    /// A limit came before the proof: a shorter solution may exist.
    Unproved(Vec<Move>),
    /// No moves lead to the goal.
    Unsolvable,
    /// A limit came before any solution.
    Stopped(Limit),
}

/// What ended a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    Time,
    /// The stored states would have passed this much memory.
    Memory(ByteSize),
    /// A [`Cancel`](crate::Cancel).
    Cancelled,
}

/// The optimal solutions of a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// Sorted, each once.
    pub solutions: Vec<Vec<Move>>,
    /// False if time ran out, or there are more than 100,000.
    pub complete: bool,
}

impl Outcome {
    /// An answer that took no search.
    pub(crate) fn new(metric: SlideMetric, answer: Answer, options: &Options) -> Outcome {
        Outcome {
            answer,
            lower_bound: Length(0),
            expanded: 0,
            generated: 0,
            iterations: Vec::new(),
            algorithm: options.algorithm_in_use(),
            heuristic: None,
            time: Duration::ZERO,
            all: None,
            metric,
        }
    }

    /// Adds the nodes and the time of another board's solve.
    pub(crate) fn add_work_of(&mut self, other: &Outcome) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.time += other.time;
    }

    /// The solution, proved or not.
    pub fn moves(&self) -> Option<&[Move]> {
        match &self.answer {
            Answer::Optimal(moves) | Answer::Unproved(moves) => Some(moves),
            Answer::Unsolvable | Answer::Stopped(_) => None,
        }
    }

    /// The solution's length.
    pub fn length(&self) -> Option<Length> {
        self.moves().map(|moves| self.metric.length(moves))
    }

    /// Whether there is a solution, and it is proved that none is shorter.
    pub fn is_optimal(&self) -> bool {
        matches!(self.answer, Answer::Optimal(_))
    }
}

/// Why a solve failed. An unsolvable board is an [`Answer`], not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum SolveError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    #[error("cannot start the threads: {0}")]
    Threads(#[source] Box<dyn std::error::Error + Send + Sync>),
    #[error("the board needs more than {0} moves, which is further than these tables can search")]
    TooDeep(Length),
    #[error("the moves do not solve the board")]
    NotASolution,
    #[error("{0} works only in the metric stm and without colours")]
    PlainRulesOnly(&'static str),
    #[error("internal error: a solution failed its check, so it is withheld")]
    FailedCheck,
    #[error("{0}")]
    Cluster(#[source] Box<dyn std::error::Error + Send + Sync>),
}
