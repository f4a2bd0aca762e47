//! Parallel steps. Within [`Workers::run`](super::Workers::run) they use all of its threads, and
//! anywhere else they are plain loops, so no thread is ever started behind the caller's back.

use std::cell::Cell;

use rayon::prelude::*;

use super::machine::cores;
use super::stop::{Stop, Stopped};

thread_local! {
    pub(super) static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

/// Where this is false, the compiler leaves out all code for pools.
pub(super) const HAS_THREADS: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

fn is_worker() -> bool {
    HAS_THREADS && IS_WORKER.get()
}

/// How many threads can work on a step at once here.
pub(crate) fn threads() -> usize {
    if is_worker() { rayon::current_num_threads().min(cores()) } else { 1 }
}

pub(crate) fn join<A: Send, B: Send>(
    one: impl FnOnce() -> A + Send,
    other: impl FnOnce() -> B + Send,
) -> (A, B) {
    if is_worker() { rayon::join(one, other) } else { (one(), other()) }
}

/// Maps items that each take microseconds or more. Any one may go to another thread.
pub(crate) fn map<I: Send, T: Send>(
    items: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> T + Sync,
) -> Vec<T> {
    map_with(items, || (), |(), item| work(item))
}

/// As [`map`], but it starts no further item once `stop` is due.
pub(crate) fn map_until<I: Send, T: Send>(
    stop: &Stop,
    items: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> T + Sync,
) -> Result<Vec<T>, Stopped> {
    map(items, |item| stop.check().map(|()| work(item))).into_iter().collect()
}

/// As [`map`], with scratch space that serves several items.
pub(crate) fn map_with<I: Send, S, T: Send>(
    items: impl IntoIterator<Item = I>,
    scratch: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, I) -> T + Sync,
) -> Vec<T> {
    if !is_worker() {
        let mut scratch = scratch();
        return items.into_iter().map(|item| work(&mut scratch, item)).collect();
    }
    let items = Vec::from_iter(items);
    // Short runs let idle threads take over from one that has met slow items.
    let longest_run = items.len() / (64 * threads()) + 1;
    items.into_par_iter().with_max_len(longest_run).map_init(&scratch, &work).collect()
}

/// Maps many small items, at least `least_run` of them to a thread.
pub(crate) fn map_small<I: Sync, T: Send>(
    items: &[I],
    least_run: usize,
    work: impl Fn(&I) -> T + Sync,
) -> Vec<T> {
    match is_worker() {
        true => items.par_iter().with_min_len(least_run).map(&work).collect(),
        false => items.iter().map(work).collect(),
    }
}

pub(crate) fn sort<T: Ord + Send>(items: &mut [T]) {
    if is_worker() { items.par_sort_unstable() } else { items.sort_unstable() }
}
