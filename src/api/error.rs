//! Why a request has no answer, and what to do about it in terms of its fields.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::Serialize;

use crate::cube::CubeError;
use crate::{BoardError, ReadError, Remedy, SolveError};

/// Why a request has no answer. It prints as its [`reason`](ApiError::reason), and then its
/// [`remedy`](ApiError::remedy) in terms of the request's fields.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ApiError {
    /// The text is not a JSON object with the fields of its route.
    Json(#[from] serde_json::Error),
    /// No route has this name.
    NoRoute(String),
    /// A field is missing, or its text is not a value of its kind.
    #[non_exhaustive]
    Field {
        /// The field.
        name: &'static str,
        /// What is wrong with it.
        cause: String,
        /// What may mend it.
        remedy: Option<Remedy>,
    },
    /// The text is not a board.
    Read(#[from] ReadError),
    /// The text holds more than one board.
    #[non_exhaustive]
    SecondBoard {
        /// Where the second begins, counted from 1.
        line: usize,
    },
    /// The board and the goal do not go together.
    Board(#[from] BoardError),
    /// The text is not a cube that can be solved.
    Cube(#[from] CubeError),
    /// The request is sound, and the search failed.
    Solve(#[source] SolveError),
}

impl From<SolveError> for ApiError {
    fn from(error: SolveError) -> ApiError {
        match error {
            SolveError::NotASolution => in_field("moves")(error),
            error => ApiError::Solve(error),
        }
    }
}

impl ApiError {
    /// What is wrong, without the remedy.
    pub fn reason(&self) -> String {
        match self {
            ApiError::Json(error) => {
                format!("the request is not the JSON object expected: {error}")
            }
            ApiError::NoRoute(name) => format!("there is no route `{name}`"),
            ApiError::Field { name, cause, .. } => format!("{name}: {cause}"),
            ApiError::Read(error) => error.reason(),
            ApiError::SecondBoard { line } => {
                format!("line {line}: expected one board, found a second")
            }
            ApiError::Board(error) => error.to_string(),
            ApiError::Cube(error) => error.to_string(),
            ApiError::Solve(SolveError::Table(error)) => error.reason(),
            ApiError::Solve(error) => error.to_string(),
        }
    }

    /// What may mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            ApiError::Field { remedy, .. } => *remedy,
            ApiError::Read(error) => error.remedy(),
            ApiError::Solve(SolveError::Table(error)) => error.remedy(),
            _ => None,
        }
    }
}

impl Display for ApiError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason())?;
        self.remedy().map_or(Ok(()), |remedy| write!(f, "; {}", in_terms_of_fields(remedy)))
    }
}

fn in_terms_of_fields(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::NameBlank => "if it is the blank, name it in the field `blank`",
        Remedy::GiveSize => "give the shape as WxH in the field `size`",
        Remedy::GiveColumns => "name the columns in the field `columns`",
        Remedy::GiveSizeOrColumns => "give the field `size` or `columns`",
        Remedy::GiveGoal => "or give the field `goal`",
        Remedy::GiveOrder => "or give the field `order`",
        // No request can lift a limit that the owner of the solver has set.
        Remedy::RaiseMemory => "start the solver with a higher memory limit",
        Remedy::RaiseDisk => "start the solver with a higher disk limit",
    }
}

/// An error as an object, whose `status` is `error`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename = "error")]
#[non_exhaustive]
pub struct ErrorReply {
    /// The whole message.
    pub error: String,
    /// Where there is a remedy, the message without it, for a front end that has its own words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What may mend it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy: Option<Remedy>,
    /// What is wrong with the corners of an impossible cube, such as `mirrored`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flaw: Option<&'static str>,
    /// The corners that have the flaw, by their faces, such as `URF`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub corners: Vec<&'static str>,
}

impl ErrorReply {
    /// For an error of the front end's own.
    pub fn new(error: String) -> ErrorReply {
        ErrorReply { error, ..ErrorReply::default() }
    }
}

impl From<&ApiError> for ErrorReply {
    fn from(error: &ApiError) -> ErrorReply {
        let remedy = error.remedy();
        let reason = remedy.map(|_| error.reason());
        let (flaw, corners) = flaw_of(error).unzip();
        let corners = corners.unwrap_or_default();
        ErrorReply { reason, remedy, flaw, corners, ..ErrorReply::new(error.to_string()) }
    }
}

fn flaw_of(error: &ApiError) -> Option<(&'static str, Vec<&'static str>)> {
    let ApiError::Cube(error) = error else { return None };
    Some(match *error {
        CubeError::RepeatedColour { corner, .. } => ("repeated_colour", vec![corner]),
        CubeError::OppositeColours { corner, .. } => ("opposite_colours", vec![corner]),
        CubeError::MirroredCorner { corner, .. } => ("mirrored", vec![corner]),
        CubeError::RepeatedCorner { corner, other, .. } => ("repeated_corner", vec![corner, other]),
        CubeError::TwistedCorner { clockwise: true } => ("twisted_clockwise", vec![]),
        CubeError::TwistedCorner { clockwise: false } => ("twisted_anticlockwise", vec![]),
        _ => return None,
    })
}

/// Blames a field for an error.
pub(super) fn in_field<E: Display>(name: &'static str) -> impl Fn(E) -> ApiError {
    move |cause| ApiError::Field { name, cause: cause.to_string(), remedy: None }
}

pub(super) fn required<'a, T>(name: &'static str, field: &'a Option<T>) -> Result<&'a T, ApiError> {
    field.as_ref().ok_or_else(|| in_field(name)("the field is missing"))
}

/// Reads a field that may be left out.
pub(super) fn optional<T: FromStr<Err: Display>>(
    name: &'static str,
    text: &Option<String>,
) -> Result<Option<T>, ApiError> {
    text.as_deref().map(str::parse).transpose().map_err(in_field(name))
}
