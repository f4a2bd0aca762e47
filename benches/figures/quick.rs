//! Answers within a time limit, and answers that must come at once.

use std::time::Duration;

use tilestar::{Goal, Puzzle};

use crate::bench::{Bench, Result, Solved, mean, median, per_second, report};

fn slowest(solved: &[Solved]) -> Duration {
    Duration::from_secs_f64(solved.iter().map(|board| board.seconds).fold(0.0, f64::max))
}

pub fn time_limits(bench: &Bench) -> Result<()> {
    bench.run("pdbgen build 5x5")?;
    for limit in ["25ms", "250ms", "2s"] {
        let flags = format!("-f korf-felner50.tsv --goal first --threads 2 --time-limit {limit}");
        let (solved, _) = bench.json::<Solved>(&format!("tilestar solve {flags}"))?;
        let length = mean(solved.iter().map(|board| f64::from(board.length)));
        let figure = format!("mean length {length:.1}, slowest {:.3?}", slowest(&solved));
        report(format_args!("Korf and Felner's 50 in {limit}"), figure);
    }
    Ok(())
}

pub fn large_boards(bench: &Bench) -> Result<()> {
    for (size, count, limit) in [("7x7", 4, "5s"), ("10x10", 4, "5s"), ("100x100", 1, "10s")] {
        bench.save("large", &format!("tilestar random {size} --count {count} --seed 1"))?;
        let manhattan = |line: &str| Ok(Puzzle::new(line.parse()?, &Goal::Last)?.manhattan().0);
        let least: u32 = bench.read("large")?.lines().map(manhattan).sum::<Result<_>>()?;
        let line = format!("tilestar solve -f large --threads 2 --time-limit {limit}");
        let (solved, cost) = bench.json::<Solved>(&line)?;
        let ratio =
            f64::from(solved.iter().map(|board| board.length).sum::<u32>()) / f64::from(least);
        let figure = format!(
            "{ratio:.2} times Manhattan, slowest {:.3?}, peak {}",
            slowest(&solved),
            cost.peak
        );
        report(format_args!("{count} random {size} in {limit}"), figure);
    }
    Ok(())
}

pub fn empty_cache(bench: &Bench) -> Result<()> {
    for (what, board) in [
        ("The hardest 3x3", "867254301"),
        ("The hardest 4x2", "0,7,2,1/4,3,6,5"),
        ("The hardest 5x2", "0,9,3,7,1/5,4,8,2,6"),
        ("A 4x4 near its goal", "1,2,7,8,10,3,4,6,5,14,11,12,9,0,13,15"),
        ("A 5x5 near its goal", "1,7,2,5,0,6,3,13,4,10,16,11,9,8,14,23,17,12,19,15,21,22,18,24,20"),
    ] {
        let solve = || {
            let folder = tempfile::tempdir_in(bench.path("."))?;
            let folder = shlex::try_quote(folder.path().to_str().ok_or("the path is not UTF-8")?)?;
            bench.run(&format!("tilestar solve {board} --pdb-dir {folder} --format length"))
        };
        let cost = median(9, solve)?;
        report(format_args!("{what}, {} moves", bench.read("out")?.trim()), cost);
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
