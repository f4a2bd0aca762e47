//! Reading a request's body and its fields.

use std::fmt::Display;
use std::str::FromStr;

use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use serde::de::DeserializeOwned;

use super::reply::ApiError;

/// Room for a 100×100 board and its goal, both as drawn grids.
pub(super) const LARGEST_BODY: usize = 1 << 20;

/// A JSON body. The content type is not looked at, so that a bare `curl -d` works.
pub(super) struct Fields<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Fields<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &S) -> Result<Fields<T>, ApiError> {
        let body =
            Bytes::from_request(request, state).await.map_err(|error| match error.status() {
                StatusCode::PAYLOAD_TOO_LARGE => ApiError::TooLarge,
                _ => ApiError::BrokenBody,
            })?;
        Ok(Fields(serde_json::from_slice(if body.is_empty() { b"{}" } else { &body })?))
    }
}

/// Blames a field for an error.
pub(super) fn in_field<E: Display>(name: &'static str) -> impl Fn(E) -> ApiError {
    move |cause| ApiError::Field { name, cause: cause.to_string() }
}

/// An optional field, written as the command line's flag of the same name.
pub(super) fn optional<T: FromStr<Err: Display>>(
    name: &'static str,
    text: &Option<String>,
) -> Result<Option<T>, ApiError> {
    text.as_deref().map(str::parse).transpose().map_err(in_field(name))
}
