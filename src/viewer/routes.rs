//! Every address that the server answers.

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::from_fn_with_state;
use axum::routing::{get, post};

use super::limits::LARGEST_BODY;
use super::reply::Refusal;
use super::slots::SolverSlots;
use super::{guard, quick, search};

/// Pairs each file of the page with its address.
macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$((concat!("/", $name), include_str!(concat!("page/", $name)))),*]
    };
}

const INDEX: (&str, &str) = ("/", include_str!("page/index.html"));
const FILES: &[(&str, &str)] = embedded![
    "api.js",
    "backend.js",
    "board-form.js",
    "board-grade.js",
    "board-panel.js",
    "board-reading.js",
    "board-search.js",
    "board-stage.js",
    "board-study.js",
    "board-view.js",
    "board-words.js",
    "board.js",
    "cube-fault.js",
    "cube-net.js",
    "cube-panel.js",
    "cube-reading.js",
    "cube-view.js",
    "cube.js",
    "dom.js",
    "game.js",
    "icon.svg",
    "main.js",
    "paths.js",
    "player.js",
    "puzzles.css",
    "screen.js",
    "storage.js",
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

pub(super) fn router(port: u16, slots: Arc<SolverSlots>) -> Router {
    let page = FILES.iter().chain([&INDEX]).fold(Router::new(), |router, &(path, text)| {
        router.route(path, get(move || async move { ([(CONTENT_TYPE, media_type(path))], text) }))
    });
    page.route("/api/parse", post(quick::parse_board))
        .route("/api/random", post(search::random))
        .route("/api/apply", post(quick::apply))
        .route("/api/render", post(quick::render))
        .route("/api/solve", post(search::solve))
        .route("/api/hint", post(search::hint))
        .route("/api/grade", post(search::grade))
        .route("/api/shorten", post(search::shorten))
        .route("/api/estimate", post(search::estimate))
        .route("/api/cancel", post(search::cancel))
        .route("/api/cube/parse", post(quick::parse_cube))
        .route("/api/cube/turn", post(quick::turn_cube))
        .route("/api/cube/random", post(quick::random_cube))
        .route("/api/cube/solve", post(quick::solve_cube))
        .fallback(async || Refusal::NotFound)
        .method_not_allowed_fallback(async || Refusal::WrongMethod)
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(from_fn_with_state(port, guard::protect))
        .with_state(slots)
}
