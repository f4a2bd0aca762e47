//! Every address that the server answers.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::header::CONTENT_TYPE;
use axum::middleware::from_fn_with_state;
use axum::response::Response;
use axum::routing::{get, post};
use include_dir::{Dir, File, include_dir};
use tokio::task::spawn_blocking;

use super::error::{HttpError, LARGEST_BODY, json_response};
use super::guard::{Guard, protect};
use super::search;
use super::slots::SolverSlots;
use crate::api::{ApiError, Route};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/viewer/page");

/// The content type is not looked at, so that a bare `curl -d` works.
type RequestBody = Result<Bytes, BytesRejection>;

pub(super) fn router(guard: Guard, slots: Arc<SolverSlots>) -> Router {
    let mut router = Router::new().route("/api/cancel", post(cancel));
    for route in Route::ALL {
        let handler = post(move |State(slots), body| answer(route, slots, body));
        router = router.route(&format!("/api/{}", route.name), handler);
    }
    for file in PAGE.files() {
        let path = format!("/{}", file.path().display()).replace("/index.html", "/");
        let response = ([(CONTENT_TYPE, media_type(file))], file.contents());
        router = router.route(&path, get(response));
    }
    router
        .fallback(async || HttpError::NotFound)
        .method_not_allowed_fallback(async || HttpError::WrongMethod)
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(from_fn_with_state(guard, protect))
        .with_state(slots)
}

fn media_type(file: &File<'_>) -> &'static str {
    match file.path().extension().and_then(|it| it.to_str()) {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}

async fn answer(
    route: &'static Route,
    slots: Arc<SolverSlots>,
    body: RequestBody,
) -> Result<Response, HttpError> {
    let body = body?;
    let request = route.request(if body.is_empty() { b"{}" } else { &body })?;
    if !route.searches(&request) {
        return Ok(json_response(spawn_blocking(move || route.answer_at_once(&request)).await??));
    }
    // A bad request is refused with its own code, before it waits for a solver or begins a stream.
    let request = spawn_blocking(move || request.check().map(|()| request)).await??;
    search::run(route, request, slots).await
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct CancelRequest {
    job: String,
}

async fn cancel(
    State(slots): State<Arc<SolverSlots>>,
    body: RequestBody,
) -> Result<Response, HttpError> {
    let CancelRequest { job } = serde_json::from_slice(&body?).map_err(ApiError::Json)?;
    Ok(json_response(serde_json::json!({ "cancelled": slots.cancel(&job) }).to_string()))
}
