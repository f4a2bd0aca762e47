//! Progress and cancelling on one thread.
//!
//! A search keeps asking whether it is cancelled. Ten times a second that question goes on to
//! JavaScript, with the latest progress.

use std::cell::RefCell;
use std::time::Duration;

use tilestar::api::ProgressReply;
use tilestar::{Cancel, Control, Event};
use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

const PROGRESS_EVERY: Duration = Duration::from_millis(100);

#[wasm_bindgen]
extern "C" {
    /// The caller's ear. Its methods must neither throw nor call this module.
    pub type Watcher;

    /// Returns whether to stop.
    #[wasm_bindgen(method)]
    fn progressed(this: &Watcher, progress: &str) -> bool;

    #[wasm_bindgen(method)]
    fn crashed(this: &Watcher, message: &str);
}

struct Watch {
    watcher: Watcher,
    progress: ProgressReply,
    /// When the watcher last heard.
    told: Option<Instant>,
}

thread_local! {
    static WATCH: RefCell<Option<Watch>> = const { RefCell::new(None) };
}

pub fn watched<T>(watcher: Watcher, work: impl FnOnce(&Control<'_>) -> T) -> T {
    WATCH.set(Some(Watch { watcher, progress: ProgressReply::default(), told: None }));
    let done = work(&Control::new().cancelled_by(Cancel::asking(must_stop)).reporting_to(&note));
    WATCH.take();
    done
}

pub fn tell_of_crash(message: &str) {
    if let Some(watch) = WATCH.take() {
        watch.watcher.crashed(message);
    }
}

pub fn json(reply: &impl serde::Serialize) -> String {
    serde_json::to_string(reply).expect("replies are plain structs")
}

fn note(event: Event<'_>) {
    WATCH.with_borrow_mut(|watch| watch.as_mut().map(|watch| watch.progress.note(event)));
}

fn must_stop() -> bool {
    WATCH.with_borrow_mut(|watch| {
        let is_due = |it: &&mut Watch| it.told.is_none_or(|told| told.elapsed() >= PROGRESS_EVERY);
        let Some(watch) = watch.as_mut().filter(is_due) else { return false };
        let stops = watch.watcher.progressed(&json(&watch.progress));
        watch.told = Some(Instant::now());
        stops
    })
}
