//! The JSON API as a WebAssembly module. Requests and replies cross as text, and `js/` types them.

mod watch;

use std::sync::LazyLock;

use tilestar::api::{self, ApiError, ErrorReply, Route};
use tilestar::{ByteSize, Control, Limits, Solver, TableStore};
use wasm_bindgen::prelude::wasm_bindgen;

use watch::{Watcher, json};

/// For tables. A phone grants this much, and what fits is soon built.
const MEMORY: ByteSize = ByteSize(128_000_000);

static SOLVER: LazyLock<Solver> = LazyLock::new(|| {
    std::panic::set_hook(Box::new(|panic| watch::tell_of_crash(&panic.to_string())));
    let mut limits = Limits::default();
    limits.memory = MEMORY;
    Solver::without_threads(TableStore::in_memory().with_limits(limits))
});

/// Answers one request. Errors are replies too.
#[wasm_bindgen]
pub fn answer(route: &str, request: &str, watcher: Watcher) -> String {
    watch::watched(watcher, |control| reply(route, request.as_bytes(), control))
        .unwrap_or_else(|error| json(&ErrorReply::from(&error)))
}

fn reply(route: &str, request: &[u8], control: &Control<'_>) -> Result<String, ApiError> {
    if route == "prepare" {
        // An estimate of any board loads the tables that a search of it would.
        let mut request = Route::named("random")?.request(request)?;
        request.board = Some(api::random(&request, &SOLVER, control)?.board);
        return Route::named("estimate")?.answer(&request, &SOLVER, control);
    }
    let route = Route::named(route)?;
    route.answer(&route.request(request)?, &SOLVER, control)
}
