//! Answers and errors as JSON, one object a line.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tokio::task::JoinError;

use super::request::LARGEST_BODY;
use super::slots::SLOTS;
use crate::cube::CubeError;
use crate::{BoardError, ReadError, SolveError};

#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    #[default]
    Working,
    Solved,
    Unsolvable,
    Stopped,
    Error,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum ApiError {
    #[error("the request is not the JSON object expected: {0}")]
    Json(#[from] serde_json::Error),
    #[error("the request's body could not be read")]
    BrokenBody,
    #[error("{name}: {cause}")]
    Field { name: &'static str, cause: String },
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("line {line}: expected one board, found a second")]
    SecondBoard { line: usize },
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Cube(#[from] CubeError),
    #[error("the Host header must be 127.0.0.1:{port} or localhost:{port}")]
    ForeignHost { port: u16 },
    #[error("requests from another Origin are refused")]
    ForeignOrigin,
    #[error("nothing is at this address")]
    NotFound,
    #[error("wrong method: the API takes POST, and the page GET")]
    WrongMethod,
    #[error("a search with this job name is already running")]
    JobTaken,
    #[error("the request is larger than the limit of {LARGEST_BODY} bytes")]
    TooLarge,
    #[error("{SLOTS} searches are already running; cancel one, or try again later")]
    Busy,
    #[error("the server is shutting down")]
    Closing,
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error("internal error: {0}")]
    Crashed(#[from] JoinError),
}

#[derive(Serialize)]
struct ErrorJson {
    status: Status,
    error: String,
}

impl ApiError {
    fn code(&self) -> StatusCode {
        match self {
            ApiError::Json(_)
            | ApiError::BrokenBody
            | ApiError::Field { .. }
            | ApiError::Read(_)
            | ApiError::SecondBoard { .. }
            | ApiError::Board(_)
            | ApiError::Cube(_) => StatusCode::BAD_REQUEST,
            ApiError::ForeignHost { .. } | ApiError::ForeignOrigin => StatusCode::FORBIDDEN,
            ApiError::NotFound => StatusCode::NOT_FOUND,
            ApiError::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            ApiError::JobTaken => StatusCode::CONFLICT,
            ApiError::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ApiError::Busy | ApiError::Closing => StatusCode::SERVICE_UNAVAILABLE,
            ApiError::Solve(_) | ApiError::Crashed(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    pub fn to_line(&self) -> Line {
        Line::of(&ErrorJson { status: Status::Error, error: self.to_string() })
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (self.code(), self.to_line()).into_response()
    }
}

/// A JSON object and a new line.
pub(super) struct Line(pub String);

pub(super) type Reply = Result<Line, ApiError>;

impl Line {
    pub fn of(value: &impl Serialize) -> Line {
        Line(serde_json::to_string(value).expect("answers are plain structs") + "\n")
    }
}

impl IntoResponse for Line {
    fn into_response(self) -> Response {
        let json = HeaderValue::from_static("application/json");
        ([(header::CONTENT_TYPE, json)], self.0).into_response()
    }
}

/// Runs `work` away from the thread that answers requests.
pub(super) async fn computed<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
) -> Result<T, ApiError> {
    tokio::task::spawn_blocking(work).await?
}
