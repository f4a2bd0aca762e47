//! Why a call has no result, and the exception that says so.

use std::fmt::Display;

use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyValueError};
use tilestar::api::ApiError;
use tilestar::{BoardError, Cost, Outcome, Remedy, SolveError, TableError};

pyo3::import_exception!(tilestar._errors, RowError);
pyo3::import_exception!(tilestar._errors, UnprovedError);

#[derive(Debug)]
pub enum Failure {
    /// A keyword is wrong, so no board is to blame.
    Keyword(String),
    /// A board is wrong. One of many has its index.
    Board {
        reason: String,
        row: Option<usize>,
    },
    /// Time ran out where only a proof will do.
    Unproved {
        reason: String,
        row: Option<usize>,
    },
    Solve(SolveError),
    Cancelled,
}

impl Failure {
    pub fn keyword(name: &str, cause: impl Display) -> Failure {
        Failure::Keyword(format!("{name}: {cause}"))
    }

    pub fn board(reason: impl Display) -> Failure {
        Failure::Board { reason: reason.to_string(), row: None }
    }

    pub fn unproved(outcome: &Outcome) -> Failure {
        let (least, most) = match outcome.costs {
            Some(costs) => (costs.lower_bound, costs.best),
            None => (outcome.lower_bound.into(), outcome.length().map(Cost::from)),
        };
        let known = match most {
            _ if outcome.is_optimal() => format!("the distance is {least}, but not each best move"),
            Some(most) => format!("the distance is from {least} to {most}, but not which"),
            None => format!("the distance is at least {least}, but no more"),
        };
        let reason = format!("time ran out: it is known that {known}; give a longer time_limit");
        Failure::Unproved { reason, row: None }
    }

    pub fn in_row(mut self, index: usize) -> Failure {
        if let Failure::Board { reason, row } | Failure::Unproved { reason, row } = &mut self {
            (*reason, *row) = (format!("row {index}: {reason}"), Some(index));
        }
        self
    }
}

impl From<ApiError> for Failure {
    fn from(error: ApiError) -> Failure {
        let reason = error.reason() + in_terms_of_keywords(error.remedy());
        match error {
            ApiError::Field { .. } => Failure::Keyword(reason),
            ApiError::Solve(error) => Failure::Solve(error),
            _ => Failure::board(reason),
        }
    }
}

impl From<BoardError> for Failure {
    fn from(error: BoardError) -> Failure {
        Failure::board(error)
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Failure {
        Failure::Solve(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        match failure {
            Failure::Keyword(reason) | Failure::Board { reason, row: None } => {
                PyValueError::new_err(reason)
            }
            Failure::Board { reason, row } => RowError::new_err((reason, row)),
            Failure::Unproved { reason, row } => UnprovedError::new_err((reason, row)),
            Failure::Solve(SolveError::Table(error)) => of_table(&error),
            Failure::Solve(error) => PyRuntimeError::new_err(error.to_string()),
            Failure::Cancelled => PyRuntimeError::new_err("the call was cancelled"),
        }
    }
}

fn of_table(error: &TableError) -> PyErr {
    let reason = error.reason();
    match error {
        TableError::Memory { .. } | TableError::Allocation { .. } => PyMemoryError::new_err(reason),
        TableError::Io { .. } | TableError::DiskLimit { .. } | TableError::DiskFull { .. } => {
            PyOSError::new_err(reason)
        }
        TableError::WrongShape { .. }
        | TableError::ShapeTooLarge { .. }
        | TableError::NotWithCosts(_)
        | TableError::NoCatalogue => PyValueError::new_err(reason),
        _ => PyRuntimeError::new_err(reason),
    }
}

fn in_terms_of_keywords(remedy: Option<Remedy>) -> &'static str {
    match remedy {
        Some(Remedy::NameBlank) => "; if it is the blank, write it as 0",
        Some(Remedy::GiveSize) => "; give the shape as size=\"WxH\"",
        Some(Remedy::GiveColumns) => "; give the board's tiles alone",
        Some(Remedy::GiveSizeOrColumns) => "; give size=\"WxH\", or the board's tiles alone",
        Some(Remedy::GiveGoal) => "; or give the keyword goal",
        _ => "",
    }
}
