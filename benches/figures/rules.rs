//! The multi-tile metric, colour goals and tile costs.

use crate::bench::{Bench, Result, Solved, median, report};

pub fn random_boards(bench: &Bench) -> Result<()> {
    bench.save("boards", "tilestar random 4x4 --count 100 --seed 1")?;
    for rules in ["--metric mtm", "--colours rows", "--colours fringe"] {
        let line = format!("tilestar solve -f boards --threads 2 --require-optimal {rules}");
        report(format_args!("100 random 4x4, {rules}, no tables"), bench.run_cold(&line)?);
        bench.run(&format!("pdbgen build 4x4 {rules}"))?;
        report("The same, tables stored", median(5, || bench.run(&line))?);
    }
    Ok(())
}

pub fn costs(bench: &Bench) -> Result<()> {
    let line = "tilestar solve -f korf100.tsv --goal first --threads 2 --require-optimal";
    bench.run(line)?;
    report("Korf's 100 at unit cost", median(5, || bench.run(line))?);
    for costs in ["heavy", "inverse", "sqrt"] {
        let build = format!("pdbgen build 4x4 --goal first --costs {costs} --threads 2");
        report(format_args!("Building for {costs}"), bench.run_cold(&build)?);
        bench.run(&build)?;
        let line = format!("{line} --costs {costs}");
        report(format_args!("Korf's 100, {costs}"), median(5, || bench.run(&line))?);
    }
    Ok(())
}

pub fn antipodes(bench: &Bench) -> Result<()> {
    bench.run("pdbgen build 4x4 --metric mtm")?;
    let line = "tilestar solve -f mtm-antipodes16.tsv --metric mtm --threads 2 --check";
    let (solved, cost) = bench.json::<Solved>(line)?;
    for (board, number) in solved.iter().zip(1..) {
        let (seconds, millions) = (board.seconds, board.expanded / 1_000_000);
        let figure = format!("{} moves, {seconds:.1} s, {millions} M expansions", board.length);
        report(format_args!("Board {number}"), figure);
    }
    report("All", cost);
    Ok(())
}
