//! The JSON API as a WebAssembly module. Requests and replies cross as text, and `js/` types them.

mod routes;
mod watch;

use std::sync::LazyLock;

use tilestar::{ByteSize, Limits, Solver, TableStore};
use wasm_bindgen::prelude::wasm_bindgen;

use watch::Watcher;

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
    watch::watched(watcher, |control| routes::answer(route, request, &SOLVER, control))
}
