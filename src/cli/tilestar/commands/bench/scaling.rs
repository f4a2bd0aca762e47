//! How the speed of some work grows with the number of threads.

use serde::Serialize;
use tilestar::Measurement;

/// One kind of work on one number of threads.
#[derive(Serialize)]
pub struct ScalingRow {
    pub threads: usize,
    pub seconds: f64,
    /// Entries or expansions.
    pub work: u64,
    pub rate: f64,
    /// Against the first row, as if that scaled perfectly from one thread.
    pub speedup: f64,
    pub efficiency: f64,
    pub idle: Option<f64>,
}

/// Adds the row that sums up `parts`, all measured on `threads` threads.
pub fn add_row(rows: &mut Vec<ScalingRow>, threads: usize, parts: &[Measurement]) {
    let seconds = parts.iter().map(|part| part.time.as_secs_f64()).sum::<f64>().max(1e-9);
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
    });
}
