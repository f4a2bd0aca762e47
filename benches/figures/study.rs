//! Forecasts, batches of hints, and boards at a distance.

use std::collections::HashSet;

use serde::Deserialize;

use crate::bench::{Bench, Result, Solved, mean, median, per_second, report};

/// Dearer boards than this are forecast but not solved, to keep the run short.
const MOST_EXPANSIONS: f64 = 3e8;
const FORECASTS: usize = 20;

#[derive(Deserialize)]
struct Predicted {
    predicted_expansions_low: f64,
    predicted_expansions: f64,
    predicted_expansions_high: f64,
}

/// Compares forecasts with solves, on boards that nothing was fitted to.
pub fn effort(bench: &Bench) -> Result<()> {
    bench.run("pdbgen build 5x5 --catalogue full")?;
    let (mut checked, mut inside) = (0, 0);
    for seed in (9001..).take(5 * FORECASTS) {
        bench.save("board", &format!("tilestar random 5x5 --seed {seed}"))?;
        let flags = "-f board --threads 2";
        let (forecasts, _) =
            bench.json::<Predicted>(&format!("tilestar estimate --effort {flags}"))?;
        let forecast = &forecasts[0];
        if forecast.predicted_expansions > MOST_EXPANSIONS {
            continue;
        }
        let spent = bench.json::<Solved>(&format!("tilestar solve {flags}"))?.0[0].expanded as f64;
        let range = forecast.predicted_expansions_low..=forecast.predicted_expansions_high;
        report(format_args!("Seed {seed}"), format_args!("{spent:.1e} expansions for {range:?}"));
        inside += usize::from(range.contains(&spent));
        checked += 1;
        if checked == FORECASTS {
            break;
        }
    }
    report("Inside the range", format_args!("{inside} of {checked}"));
    Ok(())
}

/// The arguments that read 10,000 random 4×4 boards, whose tables are then ready.
fn ten_thousand(bench: &Bench) -> Result<&'static str> {
    bench.save("boards", "tilestar random 4x4 --count 10000 --seed 1")?;
    bench.run("pdbgen build 4x4")?;
    Ok("-f boards --threads 2 --format json")
}

pub fn hints(bench: &Bench) -> Result<()> {
    let flags = ten_thousand(bench)?;
    let mut rates = Vec::new();
    for command in ["solve", "hint"] {
        let cost = median(3, || bench.run(&format!("tilestar {command} {flags}")))?;
        let rate = per_second(bench.printed::<Solved>()?.len(), cost.time);
        report(
            format_args!("{command}, 10,000 random 4x4"),
            format_args!("{rate:.0} a second, {cost}"),
        );
        rates.push(rate);
    }
    report("hint against solve", format_args!("{:.2}", rates[1] / rates[0]));
    for count in [100_000, 1_000_000] {
        bench.save("walks", &format!("tilestar random 4x4 --walk 12 --count {count} --seed 1"))?;
        let cost = bench.run("tilestar hint -f walks --threads 2 --format csv")?;
        report(format_args!("The memory for {count} near boards"), cost.peak);
    }
    Ok(())
}

pub fn distance(bench: &Bench) -> Result<()> {
    let solve = format!("tilestar solve {}", ten_thousand(bench)?);
    report("Solving 10,000 random 4x4", median(3, || bench.run(&solve))?);
    for distance in [30, 50] {
        let line =
            format!("tilestar random 4x4 --distance {distance} --count 1000 --seed 1 --threads 2");
        let cost = median(3, || bench.run(&line))?;
        let boards = bench.read("out")?;
        bench.write("drawn", &boards)?;
        let (solved, _) = bench.json::<Solved>("tilestar solve -f drawn --require-optimal")?;
        if solved.iter().any(|board| board.length != distance) {
            return Err(format!("a board is not at distance {distance}").into());
        }
        let different = boards.lines().collect::<HashSet<_>>().len();
        report(format_args!("1,000 at distance {distance}, {different} different"), cost);
    }
    Ok(())
}

/// The rows of `docs/experiments.md`, on Korf's 100.
pub fn heuristics(bench: &Bench) -> Result<()> {
    #[derive(Deserialize)]
    struct Counted {
        generated: u64,
        seconds: f64,
    }
    for flags in [
        "--catalogue 7-8",
        "--catalogue 7-8 --disable automaton",
        "--catalogue 7-8 --disable automaton,reflection",
        "--catalogue 6-6-3 --disable automaton",
        "--catalogue 6-6-3 --disable automaton,reflection",
        "--heuristic linear-conflict",
        "--heuristic manhattan",
    ] {
        let line = "tilestar solve -f korf100.tsv --goal first --check --algorithm ida --threads 1";
        let (solved, _) = bench.json::<Counted>(&format!("{line} {flags}"))?;
        let generated = mean(solved.iter().map(|board| board.generated as f64));
        let seconds = mean(solved.iter().map(|board| board.seconds));
        report(flags, format_args!("{generated:.0} generated and {seconds:.4} s a board"));
    }
    Ok(())
}
