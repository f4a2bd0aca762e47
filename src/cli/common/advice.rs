//! The library's errors, with their remedies worded as flags.

use tilestar::api::ApiError;
use tilestar::{ReadError, Remedy, SolveError, TableError};

/// An error that a flag may mend.
pub trait Advised {
    /// What is wrong, and which flag to try.
    fn advised(&self) -> String;
}

impl Advised for ReadError {
    fn advised(&self) -> String {
        with_flag(self.reason(), self.remedy())
    }
}

impl Advised for TableError {
    fn advised(&self) -> String {
        with_flag(self.reason(), self.remedy())
    }
}

impl Advised for SolveError {
    fn advised(&self) -> String {
        match self {
            SolveError::Table(error) => error.advised(),
            error => error.to_string(),
        }
    }
}

impl Advised for ApiError {
    fn advised(&self) -> String {
        let reason = match self {
            ApiError::Field { name, cause, .. } => format!("--{}: {cause}", name.replace('_', "-")),
            error => error.reason(),
        };
        with_flag(reason, self.remedy())
    }
}

fn with_flag(reason: String, remedy: Option<Remedy>) -> String {
    let advice = match remedy {
        Some(Remedy::NameBlank) => "; if it is the blank, name it with --blank",
        Some(Remedy::GiveSize) => "; give the shape with --size WxH",
        Some(Remedy::GiveColumns) => "; name the columns with --columns",
        Some(Remedy::GiveSizeOrColumns) => "; give --size or --columns",
        Some(Remedy::GiveGoal) => "; or give --goal",
        Some(Remedy::RaiseMemory) => " (--memory)",
        Some(Remedy::RaiseDisk) => " (--disk)",
        _ => "",
    };
    reason + advice
}
