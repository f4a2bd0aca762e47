//! The JSON API as a WebAssembly module. Requests and replies cross as text, and `js/` types them.

mod routes;
mod watch;

use std::sync::OnceLock;

use tilestar::{ByteSize, Limits, Solver, TableStore};
use wasm_bindgen::prelude::wasm_bindgen;

use watch::Watcher;

/// Answers one request. Errors are replies too. `memory` is the limit on tables, in bytes, and
/// counts only in an instance's first call.
#[wasm_bindgen]
pub fn answer(route: &str, request: &str, memory: f64, watcher: Watcher) -> String {
    static SOLVER: OnceLock<Solver> = OnceLock::new();
    let solver = SOLVER.get_or_init(|| {
        std::panic::set_hook(Box::new(|panic| watch::tell_of_crash(&panic.to_string())));
        let mut limits = Limits::default();
        limits.memory = ByteSize(memory as u64);
        Solver::without_threads(TableStore::in_memory().with_limits(limits))
    });
    watch::watched(watcher, |control| routes::answer(route, request, solver, control))
}
