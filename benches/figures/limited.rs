//! Answers within a time limit.

use std::time::Duration;

use crate::bench::{Bench, Result, Solved, mean, report};

fn summary(solved: &[Solved]) -> String {
    let length = mean(solved.iter().map(|board| f64::from(board.length)));
    let bound = mean(solved.iter().map(|board| f64::from(board.lower_bound)));
    let slowest = solved.iter().map(|board| board.seconds).fold(0.0, f64::max);
    let slowest = Duration::from_secs_f64(slowest);
    format!("mean length {length:.2}, mean bound {bound:.1}, slowest {slowest:.3?}")
}

fn solve(bench: &Bench, boards: &str, limit: &str) -> Result<String> {
    let line = format!("tilestar solve -f {boards} --threads 2 --time-limit {limit}");
    let (solved, cost) = bench.json::<Solved>(&line)?;
    Ok(format!("{}, peak {}", summary(&solved), cost.peak))
}

pub fn time_limits(bench: &Bench) -> Result<()> {
    bench.run("pdbgen build 5x5")?;
    for limit in ["25ms", "100ms", "250ms", "2s"] {
        let figure = solve(bench, "korf-felner50.tsv --goal first", limit)?;
        report(format_args!("Korf and Felner's 50 in {limit}"), figure);
    }
    Ok(())
}

pub fn large_boards(bench: &Bench) -> Result<()> {
    bench.save("large", "tilestar random 6x6 --count 10 --seed 1")?;
    bench.run_cold("tilestar solve -f large --threads 2 --time-limit 1s --format json")?;
    report("10 random 6x6 in 1s, with no tables stored", summary(&bench.printed()?));

    bench.run("pdbgen build 8x8")?;
    for (size, count, limit) in
        [("8x8", 5, "5s"), ("10x10", 5, "5s"), ("20x20", 2, "5s"), ("100x100", 1, "10s")]
    {
        bench.save("large", &format!("tilestar random {size} --count {count} --seed 1"))?;
        report(format_args!("{count} random {size} in {limit}"), solve(bench, "large", limit)?);
    }
    Ok(())
}

/// The boards that DeepCubeA's authors published, with its lengths.
pub fn deepcubea(bench: &Bench) -> Result<()> {
    for limit in ["2s", "10s"] {
        for size in ["6x6", "7x7"] {
            bench.run(&format!("pdbgen build {size}"))?;
            let figure = solve(bench, &format!("deepcubea-{size}.tsv"), limit)?;
            report(format_args!("DeepCubeA's {size} boards in {limit}"), figure);
        }
    }
    Ok(())
}
