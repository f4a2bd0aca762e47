//! Sharing a task between more threads than the machine has.
//!
//! Real workers search the real tree and halve it as they do in `split.rs`, but take turns on one
//! thread, each with a clock of its own that counts expansions. Waking a thread, replaying units and
//! thin batches are charged to those clocks. The queue is left out, and so is contention for memory
//! and for the lock.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tree::Task;
use super::unit::Unit;
use super::worker::Worker;
use crate::sys::Stop;

/// About 100 microseconds.
const WAKING_COST: u64 = 1500;
/// A thin batch waits for memory as long as one of so many nodes.
const LEAST_BATCH_COST: u64 = 48;

/// The share of all threads' time that goes to expanding nodes, and the number of nodes.
pub(crate) fn simulate_splitting(
    task: Task<'_>,
    threads: usize,
    stop: &Stop,
) -> Option<(f64, u64)> {
    let mut workers: Vec<Worker<'_>> = (0..threads).map(|_| Worker::new(task)).collect();
    workers[0].take_on(Unit::whole());
    let mut idle: Vec<usize> = (1..threads).collect();
    let mut turns = BinaryHeap::from([Reverse((0, 0))]);
    let (mut expanded, mut end) = (0, 0);
    while let Some(Reverse((mut now, index))) = turns.pop() {
        if stop.is_due() {
            return None;
        }
        end = now;
        if workers[index].is_done() {
            idle.push(index);
            continue;
        }
        let units = if idle.is_empty() { Vec::new() } else { workers[index].give_up_half() };
        if let Some(helper) = idle.pop_if(|_| !units.is_empty()) {
            let replayed: u64 = units.iter().map(|unit| unit.0.len() as u64).sum();
            now += units.len() as u64;
            turns.push(Reverse((now + WAKING_COST + replayed, helper)));
            workers[helper].take_on(units);
        }
        for _ in 0..Worker::STINT {
            let batch = workers[index].work(1).expanded;
            expanded += batch;
            now += if batch == 0 { 0 } else { batch.max(LEAST_BATCH_COST) };
        }
        turns.push(Reverse((now, index)));
    }
    Some((expanded as f64 / (end.max(1) * threads as u64) as f64, expanded))
}
