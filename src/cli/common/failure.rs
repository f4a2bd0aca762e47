//! Exit codes, and the failures that end a command.

use std::io;

use tilestar::api::ApiError;
use tilestar::{BoardError, CheckpointError, SolveError, TableError};

use super::advice::Advised;

/// The highest that applies is the program's exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    #[allow(dead_code, reason = "pdbgen solves nothing")]
    Unsolvable = 1,
    BadInput = 2,
    Failed = 3,
    Interrupted = 130,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("{}", .0.advised())]
    Solve(#[from] SolveError),
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    #[error("the output was closed")]
    ClosedPipe,
}

impl Failure {
    pub fn exit(&self) -> Exit {
        match self {
            Failure::ClosedPipe => Exit::Success,
            Failure::Usage(_) | Failure::Board(_) => Exit::BadInput,
            Failure::Solve(
                SolveError::Table(
                    TableError::WrongShape { .. }
                    | TableError::ShapeTooLarge { .. }
                    | TableError::NoColourTables { .. },
                )
                | SolveError::PlainRulesOnly(_),
            ) => Exit::BadInput,
            Failure::Solve(SolveError::Table(TableError::Stopped)) => Exit::Interrupted,
            Failure::Solve(_) | Failure::Output(_) => Exit::Failed,
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Failure::ClosedPipe
        } else {
            Failure::Output(error)
        }
    }
}

impl From<ApiError> for Failure {
    fn from(error: ApiError) -> Failure {
        match error {
            ApiError::Solve(error) => Failure::Solve(error),
            error => Failure::Usage(error.advised()),
        }
    }
}

impl From<TableError> for Failure {
    fn from(error: TableError) -> Failure {
        Failure::Solve(error.into())
    }
}

impl From<CheckpointError> for Failure {
    fn from(error: CheckpointError) -> Failure {
        Failure::Solve(error.into())
    }
}
