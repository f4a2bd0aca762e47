//! How the speed of some work grows with the number of threads.

use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use crate::Measurement;

/// One kind of work on one number of threads.
#[derive(Serialize)]
pub struct ScalingRow {
    pub threads: usize,
    /// That of the median run, which all but the last four fields describe.
    pub seconds: f64,
    /// Entries or expansions.
    pub work: u64,
    pub rate: f64,
    /// Against the first row, as if that scaled perfectly from one thread.
    pub speedup: f64,
    pub efficiency: f64,
    pub idle: Option<f64>,
    pub runs: usize,
    pub seconds_low: f64,
    pub seconds_high: f64,
    /// The gap between those two as a share of the median. One run has none.
    pub spread: Option<f64>,
}

/// Adds the row for some runs on `threads` threads. Each run is the sum of its parts.
pub fn add_row(rows: &mut Vec<ScalingRow>, threads: usize, runs: &[Vec<Measurement>]) {
    let time = |run: &[Measurement]| run.iter().map(|part| part.time).sum::<Duration>();
    let runs = Vec::from_iter(runs.iter().sorted_by_key(|run| time(run)));
    let parts = runs[runs.len() / 2];
    let [seconds_low, seconds, seconds_high] =
        [runs[0], parts, runs[runs.len() - 1]].map(|run| time(run).as_secs_f64().max(1e-9));
    let work: u64 = parts.iter().map(|part| part.work).sum();
    let idle: Option<f64> = parts.iter().map(|part| Some(part.idle?.as_secs_f64())).sum();
    let speedup =
        rows.first().map_or(threads as f64, |first| first.threads as f64 * first.seconds / seconds);
    let idle = idle.map(|idle| idle / seconds / threads as f64);
    rows.push(ScalingRow {
        threads,
        seconds,
        work,
        rate: work as f64 / seconds,
        speedup,
        efficiency: speedup / threads as f64,
        idle,
        runs: runs.len(),
        seconds_low,
        seconds_high,
        spread: (runs.len() > 1).then(|| (seconds_high - seconds_low) / seconds),
    });
}
