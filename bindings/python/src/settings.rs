//! The keywords that the functions share.

use std::num::NonZeroUsize;

use pyo3::{Borrowed, FromPyObject, PyAny, PyErr, PyResult};
use tilestar::Catalogue;
use tilestar::api::{ApiError, SolveRequest};

use crate::failure::Failure;

#[derive(Debug)]
pub struct Settings {
    /// It has no board yet.
    pub request: SolveRequest,
    pub threads: Option<NonZeroUsize>,
}

#[derive(FromPyObject)]
struct Keywords {
    /// The options of the JSON API.
    json: String,
    catalogue: Option<String>,
    threads: Option<NonZeroUsize>,
}

impl FromPyObject<'_, '_> for Settings {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Settings> {
        let Keywords { json, catalogue, threads } = object.extract()?;
        let mut request: SolveRequest =
            serde_json::from_str(&json).map_err(|error| Failure::from(ApiError::Json(error)))?;
        if let Some(name) = catalogue {
            request.search.catalogue =
                Catalogue::open(&name).map_err(|error| Failure::keyword("catalogue", error))?;
        }
        Ok(Settings { request, threads })
    }
}
