//! Answers and errors as JSON, one object a line.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tokio::task::JoinError;

use super::limits::{LARGEST_BODY, SLOTS};
use crate::SolveError;
use crate::api::{ApiError, ErrorReply};

/// Why a client gets an error in place of an answer.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("the request is not the JSON object expected: {0}")]
    Json(#[from] serde_json::Error),
    #[error("the request's body could not be read")]
    BrokenBody,
    #[error(transparent)]
    Api(#[from] ApiError),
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
    #[error("internal error: {0}")]
    Crashed(#[from] JoinError),
}

impl Refusal {
    fn code(&self) -> StatusCode {
        match self {
            Refusal::Api(ApiError::Solve(
                SolveError::NotASolution | SolveError::PlainRulesOnly(_),
            )) => StatusCode::BAD_REQUEST,
            Refusal::Api(ApiError::Solve(_)) | Refusal::Crashed(_) => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
            Refusal::Json(_) | Refusal::BrokenBody | Refusal::Api(_) => StatusCode::BAD_REQUEST,
            Refusal::ForeignHost { .. } | Refusal::ForeignOrigin => StatusCode::FORBIDDEN,
            Refusal::NotFound => StatusCode::NOT_FOUND,
            Refusal::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Refusal::JobTaken => StatusCode::CONFLICT,
            Refusal::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Refusal::Busy | Refusal::Closing => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    pub fn to_line(&self) -> JsonLine {
        JsonLine::of(match self {
            Refusal::Api(error) => ErrorReply::from(error),
            refusal => ErrorReply::new(refusal.to_string()),
        })
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.code(), self.to_line()).into_response()
    }
}

/// A JSON object and a new line.
pub(super) struct JsonLine(pub String);

pub(super) type Reply = Result<JsonLine, Refusal>;

impl JsonLine {
    pub fn of(value: impl Serialize) -> JsonLine {
        JsonLine(serde_json::to_string(&value).expect("answers are plain structs") + "\n")
    }
}

impl IntoResponse for JsonLine {
    fn into_response(self) -> Response {
        let json = HeaderValue::from_static("application/json");
        ([(header::CONTENT_TYPE, json)], self.0).into_response()
    }
}

/// Runs `work` away from the thread that answers requests.
pub(super) async fn computed<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
) -> Result<T, Refusal> {
    Ok(tokio::task::spawn_blocking(work).await??)
}
