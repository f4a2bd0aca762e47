//! Reading a request's body.

use std::fmt;

use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use serde::de::value::MapDeserializer;
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::reply::Refusal;

/// A JSON body. The content type is not looked at, so that a bare `curl -d` works.
pub(super) struct Fields<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Fields<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Fields<T>, Refusal> {
        let body =
            Bytes::from_request(request, state).await.map_err(|error| match error.status() {
                StatusCode::PAYLOAD_TOO_LARGE => Refusal::TooLarge,
                _ => Refusal::BrokenBody,
            })?;
        Ok(Fields(serde_json::from_slice(if body.is_empty() { b"{}" } else { &body })?))
    }
}

/// How a client follows a search.
#[derive(Deserialize)]
pub(super) struct Watch {
    pub job: Option<String>,
    #[serde(default)]
    pub stream: bool,
}

/// The fields `Own`, which the server reads itself, beside a request of the API.
#[derive(Deserialize)]
pub(super) struct Beside<Own> {
    #[serde(flatten)]
    own: Own,
    // Not the request's own type: serde does not refuse a misspelt field in a flattened struct.
    #[serde(flatten, deserialize_with = "pairs")]
    rest: Pairs,
}

impl<Own> Beside<Own> {
    pub fn split<T: DeserializeOwned>(self) -> Result<(Own, T), Refusal> {
        Ok((self.own, T::deserialize(MapDeserializer::new(self.rest.into_iter()))?))
    }
}

/// A map would keep only the last of two goals, and the request could not refuse them.
type Pairs = Vec<(String, Value)>;

fn pairs<'de, D: Deserializer<'de>>(fields: D) -> Result<Pairs, D::Error> {
    struct Object;

    impl<'de> Visitor<'de> for Object {
        type Value = Pairs;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Pairs, A::Error> {
            std::iter::from_fn(|| fields.next_entry().transpose()).collect()
        }
    }

    fields.deserialize_map(Object)
}
