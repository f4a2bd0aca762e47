//! Every address that the server answers.

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::from_fn_with_state;
use axum::routing::{get, post};

use super::reply::ApiError;
use super::request::LARGEST_BODY;
use super::slots::Slots;
use super::{boards, cubes, guard, search};

/// Pairs each file of the page with its address.
macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$((concat!("/", $name), include_str!(concat!("page/", $name)))),*]
    };
}

const INDEX: (&str, &str) = ("/", include_str!("page/index.html"));
const FILES: &[(&str, &str)] = embedded![
    "api.js",
    "board-panel.js",
    "board-search.js",
    "board-view.js",
    "board.js",
    "cube-net.js",
    "cube-panel.js",
    "cube-view.js",
    "cube.js",
    "dom.js",
    "icon.svg",
    "link.js",
    "main.js",
    "player.js",
    "puzzles.css",
    "style.css",
];

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}

pub(super) fn router(port: u16, slots: Arc<Slots>) -> Router {
    let page = FILES.iter().chain([&INDEX]).fold(Router::new(), |router, &(path, text)| {
        router.route(path, get(move || async move { ([(CONTENT_TYPE, media_type(path))], text) }))
    });
    page.route("/api/parse", post(boards::parse))
        .route("/api/random", post(boards::random))
        .route("/api/solve", post(search::solve))
        .route("/api/hint", post(search::hint))
        .route("/api/cancel", post(search::cancel))
        .route("/api/cube/parse", post(cubes::parse))
        .route("/api/cube/turn", post(cubes::turn))
        .route("/api/cube/random", post(cubes::random))
        .route("/api/cube/solve", post(cubes::solve))
        .fallback(async || ApiError::NotFound)
        .method_not_allowed_fallback(async || ApiError::WrongMethod)
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(from_fn_with_state(port, guard::protect))
        .with_state(slots)
}
