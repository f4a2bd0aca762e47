//! What clients may ask of the server, and the errors that they get.

use axum::extract::rejection::BytesRejection;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use tokio::task::JoinError;

use crate::SolveError;
use crate::api::{ApiError, ErrorReply};

/// In bytes. Room for a 100×100 board and its goal, both as drawn grids.
pub(super) const LARGEST_BODY: usize = 1 << 20;
/// How many searches may run at once.
pub(super) const SLOTS: usize = 4;

/// Why a client gets an error in place of an answer.
#[derive(Debug, thiserror::Error)]
pub(super) enum HttpError {
    #[error("the request's body could not be read")]
    BrokenBody,
    #[error(transparent)]
    Api(#[from] ApiError),
    #[error("the Host header must be 127.0.0.1:{port} or localhost:{port}")]
    ForeignHost { port: u16 },
    #[error("requests from another Origin are refused")]
    ForeignOrigin,
    #[error(
        "this server answers only its own user: open the link that `tilestar serve` printed, or send its token as `Authorization: Bearer TOKEN`"
    )]
    NoToken,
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

impl HttpError {
    fn code(&self) -> StatusCode {
        match self {
            HttpError::Api(ApiError::Solve(SolveError::PlainRulesOnly(_))) => {
                StatusCode::BAD_REQUEST
            }
            HttpError::Api(ApiError::Solve(_)) | HttpError::Crashed(_) => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
            HttpError::BrokenBody | HttpError::Api(_) => StatusCode::BAD_REQUEST,
            HttpError::ForeignHost { .. } | HttpError::ForeignOrigin | HttpError::NoToken => {
                StatusCode::FORBIDDEN
            }
            HttpError::NotFound => StatusCode::NOT_FOUND,
            HttpError::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            HttpError::JobTaken => StatusCode::CONFLICT,
            HttpError::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            HttpError::Busy | HttpError::Closing => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    pub fn to_json(&self) -> String {
        let reply = match self {
            HttpError::Api(error) => ErrorReply::from(error),
            error => ErrorReply::new(error.to_string()),
        };
        serde_json::to_string(&reply).expect("it is a plain struct")
    }
}

impl From<BytesRejection> for HttpError {
    fn from(rejection: BytesRejection) -> HttpError {
        match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => HttpError::TooLarge,
            _ => HttpError::BrokenBody,
        }
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.code(), json_response(self.to_json())).into_response()
    }
}

pub(super) fn json_response(json: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json + "\n").into_response()
}
