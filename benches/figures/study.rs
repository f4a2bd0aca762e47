//! Forecasts, batches of hints, and boards at a distance.

use std::collections::HashSet;

use serde::Deserialize;

use crate::bench::{Bench, Result, Solved, mean, median, per_second, report};

/// The ten of Korf and Felner's 50 that take the most expansions.
const DEAREST: [&str; 10] = ["9", "10", "14", "15", "17", "18", "33", "45", "48", "50"];

#[derive(Deserialize)]
struct Spent {
    id: String,
    length: u32,
    expanded: u64,
}

#[derive(Deserialize)]
struct Predicted {
    id: String,
    length: u32,
    predicted_expansions: f64,
}

/// `$TILESTAR_SOLVED` may name the JSON lines of an earlier solve of these boards, which is then
/// not run again.
pub fn effort(bench: &Bench) -> Result<()> {
    bench.run("pdbgen build 5x5 --catalogue full")?;
    let all = bench.read("korf-felner50.tsv")?;
    let is_cheap = |line: &&str| line.split('\t').next().is_some_and(|id| !DEAREST.contains(&id));
    bench.write("cheapest.tsv", &all.lines().filter(is_cheap).collect::<Vec<_>>().join("\n"))?;
    let flags = "-f cheapest.tsv --goal first --threads 2";
    let (predictions, cost) =
        bench.json::<Predicted>(&format!("tilestar estimate --effort {flags}"))?;
    match std::env::var_os("TILESTAR_SOLVED") {
        Some(path) => bench.write("solved", &std::fs::read_to_string(path)?)?,
        None => bench.save("solved", &format!("tilestar solve {flags} --check --format json"))?,
    }
    let solved = bench.read("solved")?;
    let solved: Vec<Spent> =
        solved.lines().map(serde_json::from_str).collect::<serde_json::Result<_>>()?;
    let mut close = 0;
    for Predicted { id, length, predicted_expansions } in &predictions {
        let spent =
            solved.iter().find(|it| it.id == *id).ok_or(format!("no solve of board {id}"))?;
        let ratio = predicted_expansions / spent.expanded as f64;
        close += usize::from((1.0 / 3.0..=3.0).contains(&ratio));
        let figure = format!("{ratio:.2} times its {} expansions", spent.expanded);
        report(format_args!("Board {id}, from {length} moves for {}", spent.length), figure);
    }
    report("Within a factor of 3", format_args!("{close} of {}", predictions.len()));
    report("All forecasts", cost);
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
