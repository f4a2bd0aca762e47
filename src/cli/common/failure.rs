//! Exit codes, and the failures that end a command.

use std::io;

use crate::api::ApiError;
use crate::{BoardError, CheckpointError, Remedy, SolveError, TableError};

/// The highest that applies is the program's exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    Unsolvable = 1,
    BadInput = 2,
    Failed = 3,
    Interrupted = 130,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    NotASolution(String),
    #[error("{0}")]
    Other(String),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    #[error("the output was closed")]
    ClosedPipe,
}

impl Failure {
    pub fn usage(message: impl ToString) -> Failure {
        Failure::Usage(message.to_string())
    }

    pub fn exit(&self) -> Exit {
        match self {
            Failure::ClosedPipe => Exit::Success,
            Failure::NotASolution(_) => Exit::Unsolvable,
            Failure::Usage(_) | Failure::Board(_) => Exit::BadInput,
            Failure::Solve(
                SolveError::Table(
                    TableError::WrongShape { .. }
                    | TableError::ShapeTooLarge { .. }
                    | TableError::NoCatalogue
                    | TableError::NotWithCosts(_)
                    | TableError::NoWalkingDistance { .. }
                    | TableError::NoColourTables { .. },
                )
                | SolveError::PlainRulesOnly(_),
            ) => Exit::BadInput,
            Failure::Solve(SolveError::Checkpoint(
                CheckpointError::IsAPart { .. }
                | CheckpointError::IsNoPart { .. }
                | CheckpointError::NothingToSplit { .. }
                | CheckpointError::HasParts { .. }
                | CheckpointError::ForeignPart { .. }
                | CheckpointError::DoubledPart { .. }
                | CheckpointError::MissingParts { .. }
                | CheckpointError::Contradiction,
            )) => Exit::BadInput,
            Failure::Solve(SolveError::Table(TableError::Stopped)) => Exit::Interrupted,
            Failure::Solve(_) | Failure::Output(_) | Failure::Other(_) => Exit::Failed,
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
        let advice = error.remedy().map_or("", Remedy::advice);
        match error {
            ApiError::Solve(error) => Failure::Solve(error),
            ApiError::Field { name, cause, .. } => {
                Failure::Usage(format!("--{}: {cause}{advice}", name.replace('_', "-")))
            }
            error => Failure::Usage(error.reason() + advice),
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
