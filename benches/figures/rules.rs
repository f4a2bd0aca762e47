//! The multi-tile metric and colour goals.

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
