//! The keywords that the functions share.

use std::num::NonZeroUsize;

use pyo3::FromPyObject;
use tilestar::api::{ApiError, SolveRequest};

use crate::failure::Failure;

#[derive(Debug, FromPyObject)]
pub struct Settings {
    /// The options of the JSON API.
    json: String,
    pub threads: Option<NonZeroUsize>,
}

impl Settings {
    /// The request, still without a board.
    pub fn request(&self) -> Result<SolveRequest, Failure> {
        Ok(serde_json::from_str(&self.json).map_err(ApiError::Json)?)
    }
}
