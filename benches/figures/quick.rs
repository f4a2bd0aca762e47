//! Answers that must come at once.

use crate::bench::{Bench, Result, median, per_second, report};

pub fn empty_cache(bench: &Bench) -> Result<()> {
    for (what, board) in [
        ("The hardest 3x3", "867254301"),
        ("The hardest 4x2", "0,7,2,1/4,3,6,5"),
        ("The hardest 5x2", "0,9,3,7,1/5,4,8,2,6"),
        ("A 4x4 near its goal", "1,2,7,8,10,3,4,6,5,14,11,12,9,0,13,15"),
        ("A 5x5 near its goal", "1,7,2,5,0,6,3,13,4,10,16,11,9,8,14,23,17,12,19,15,21,22,18,24,20"),
    ] {
        let solve = || bench.run_cold(&format!("tilestar solve {board} --format length"));
        let cost = median(9, solve)?;
        report(format_args!("{what}, {} moves", bench.read("out")?.trim()), cost);
    }
    Ok(())
}

/// The boards are so easy that reading is much of the work.
pub fn reading(bench: &Bench) -> Result<()> {
    const BATCH: usize = 1_000_000;
    bench.save("boards", &format!("tilestar random 4x4 --count {BATCH} --walk 1 --seed 1"))?;
    bench.write("flat", &bench.read("boards")?.replace('/', " "))?;
    for (what, file) in [("in rows", "boards"), ("flat", "flat")] {
        let line =
            format!("tilestar solve -f {file} --heuristic manhattan --threads 1 --format length");
        report(
            format_args!("A million boards a move from the goal, {what}"),
            median(3, || bench.run(&line))?,
        );
    }
    Ok(())
}

pub fn cubes(bench: &Bench) -> Result<()> {
    const BATCH: usize = 1_000_000;
    bench.save("cubes", &format!("tilestar cube random --count {BATCH} --seed 1"))?;
    let cubes = bench.read("cubes")?;
    for metric in ["htm", "qtm"] {
        let cost = bench.run(&format!("tilestar cube solve -f cubes --metric {metric}"))?;
        let rate = per_second(BATCH, cost.time);
        report(format_args!("A million cubes, {metric}"), format_args!("{rate:.0} a second"));

        let answers = bench.read("out")?;
        let length = |answer: &str| answer.split(' ').next()?.parse::<u32>().ok();
        let hardest = cubes.lines().zip(answers.lines()).max_by_key(|(_, answer)| length(answer));
        let (cube, answer) = hardest.ok_or("no cubes")?;
        let cost =
            median(9, || bench.run(&format!("tilestar cube solve {cube} --metric {metric}")))?;
        report(
            format_args!("The hardest alone, {} moves", length(answer).ok_or("no length")?),
            cost,
        );
    }
    Ok(())
}
