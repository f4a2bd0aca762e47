//! The keywords that the functions share.

use std::num::NonZeroUsize;

use pyo3::FromPyObject;
use tilestar::Catalogue;
use tilestar::api::{ApiError, SolveRequest};

use crate::failure::Failure;

#[derive(Debug, FromPyObject)]
pub struct Settings {
    /// The options of the JSON API.
    json: String,
    catalogue: Option<String>,
    pub threads: Option<NonZeroUsize>,
}

impl Settings {
    /// The request, still without a board.
    pub fn request(&self) -> Result<SolveRequest, Failure> {
        let mut request: SolveRequest = serde_json::from_str(&self.json).map_err(ApiError::Json)?;
        if let Some(name) = &self.catalogue {
            let catalogue = Catalogue::open(name);
            request.search.catalogue =
                catalogue.map_err(|error| Failure::keyword("catalogue", error))?;
        }
        Ok(request)
    }
}
