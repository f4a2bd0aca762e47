//! Optimal solving: whole files, the kernel's rate, and scaling.

use serde::Deserialize;

use crate::bench::{Bench, Result, Solved, mean, median, report};

/// What `tilestar bench` prints.
#[derive(Deserialize)]
struct Scaling {
    search: Vec<Row>,
    simulation: Option<Simulation>,
}

#[derive(Deserialize)]
struct Row {
    rate: f64,
    speedup: f64,
}

#[derive(Deserialize)]
struct Simulation {
    busy: f64,
    expanded: u64,
}

fn expansions(solved: &[Solved]) -> u64 {
    solved.iter().map(|board| board.expanded).sum()
}

fn solve_file(bench: &Bench, flags: &str, runs: usize) -> Result<()> {
    let line = format!("tilestar solve {flags} --check --require-optimal --threads 2");
    // The first run builds what is missing, and brings the tables into the page cache.
    let (solved, _) = bench.json::<Solved>(&line)?;
    let cost = median(runs, || bench.run(&line))?;
    report(flags, format_args!("{cost}, {} expansions", expansions(&solved)));
    Ok(())
}

pub fn fifteen_puzzles(bench: &Bench) -> Result<()> {
    solve_file(bench, "-f korf100.tsv --goal first", 21)?;
    solve_file(bench, "-f antipodes17.tsv", 1)
}

pub fn batch(bench: &Bench) -> Result<()> {
    bench.save("boards", "tilestar random 4x4 --count 20000 --seed 1")?;
    bench.run("pdbgen build 4x4 --catalogue full")?;
    for threads in [1, 2] {
        let line = format!("tilestar solve -f boards --format length --threads {threads}");
        report(
            format_args!("20,000 random 4x4, --threads {threads}"),
            median(3, || bench.run(&line))?,
        );
    }
    Ok(())
}

/// Writes some of Korf and Felner's boards to a file, and returns the flags that read it.
fn pick(bench: &Bench, name: &str, ids: &[&str]) -> Result<String> {
    let is_wanted =
        |line: &&str| line.split('\t').next().is_some_and(|id| id == "id" || ids.contains(&id));
    let all = bench.read("korf-felner50.tsv")?;
    bench.write(name, &all.lines().filter(is_wanted).collect::<Vec<_>>().join("\n"))?;
    Ok(format!("-f {name} --goal first"))
}

fn easy_boards(bench: &Bench) -> Result<String> {
    pick(bench, "easy-ten.tsv", &["1", "13", "25", "28", "30", "32", "37", "38", "40", "44"])
}

fn hard_board(bench: &Bench) -> Result<String> {
    pick(bench, "hardest.tsv", &["50"])
}

pub fn easy_ten(bench: &Bench) -> Result<()> {
    bench.run("pdbgen build 5x5 --catalogue full")?;
    solve_file(bench, &easy_boards(bench)?, 1)
}

/// The instruction sets take turns, since a machine's speed drifts.
pub fn kernel(bench: &Bench) -> Result<()> {
    let board = pick(bench, "board-14.tsv", &["14"])?;
    std::fs::write(bench.path("kernel.cat"), include_str!("kernel.cat"))?;
    let flags = "--catalogue kernel.cat --threads 1 --expansions 10000000 --simulate 0";
    for _ in 0..3 {
        for (what, off) in
            [("The best set", ""), ("Without AVX-512", ",avx512"), ("Portable", ",vector")]
        {
            let line = format!("tilestar bench {board} {flags} --disable reflection{off}");
            for row in bench.json::<Scaling>(&line)?.0.iter().flat_map(|it| &it.search) {
                report(what, format_args!("{:.0} ns an expansion", 1e9 / row.rate));
            }
        }
    }
    Ok(())
}

/// Thread counts take turns, since a machine's speed drifts by more than a thread loses.
pub fn rate(bench: &Bench) -> Result<()> {
    let measure = |flags: String| -> Result<Vec<Row>> {
        let (results, _) =
            bench.json::<Scaling>(&format!("tilestar bench {flags} --simulate 0"))?;
        Ok(results.into_iter().flat_map(|it| it.search).collect())
    };
    for Row { rate, .. } in
        measure(format!("{} --threads 1 --expansions 3000000", easy_boards(bench)?))?
    {
        report("The easy ten, 14 partitions, one thread", format_args!("{:.2} M/s", rate / 1e6));
    }
    let hard = format!("{} --threads 1,2 --expansions 3000000", hard_board(bench)?);
    let mut speedups = Vec::new();
    for _ in 0..11 {
        speedups.extend(measure(hard.clone())?.last().map(|row| row.speedup));
    }
    speedups.sort_by(f64::total_cmp);
    let figure = format!("median {:.2} of {speedups:.2?}", speedups[speedups.len() / 2]);
    report("A hard board, 2 threads against 1", figure);
    for threads in [1, 2, 64] {
        let flags = format!("--catalogue multi --threads {threads}");
        let line = format!("tilestar solve {} {flags} --time-limit 3s", hard_board(bench)?);
        report(format_args!("A solve's memory on {threads} thread(s)"), bench.run(&line)?.peak);
    }
    Ok(())
}

pub fn splitter(bench: &Bench) -> Result<()> {
    let line = format!("tilestar bench {} --threads 2 --expansions 400000000", hard_board(bench)?);
    for Simulation { busy, expanded } in
        bench.json::<Scaling>(&line)?.0.into_iter().flat_map(|it| it.simulation)
    {
        let figure = format!("{:.1}% busy on {expanded} expansions", 100.0 * busy);
        report("256 threads, simulated", figure);
    }
    Ok(())
}

#[cfg(feature = "cluster")]
pub fn cluster(bench: &Bench) -> Result<()> {
    let flags = "--catalogue multi --disable beam --time-limit 10s -v";
    let line = format!("tilestar solve {} {flags}", hard_board(bench)?);
    let mpirun = "mpirun --host localhost:2 --bind-to none -n 2";
    let rate = |line: String| -> Result<f64> {
        Ok(mean(bench.json::<Solved>(&line)?.0.iter().map(|it| it.expanded as f64 / it.seconds)))
    };
    for _ in 0..3 {
        let threads = rate(format!("{line} --threads 2"))?;
        let ranks = rate(format!("{mpirun} {line} --cluster --threads 1"))?;
        report("2 ranks against 2 threads", format_args!("{:.1}%", 100.0 * ranks / threads));
        report(
            "",
            bench.read("err")?.lines().rfind(|line| line.starts_with("rank 0")).unwrap_or(""),
        );
    }
    Ok(())
}

/// Lengths must not depend on the threads or the tables, and must have the known mean.
pub fn soak(bench: &Bench) -> Result<()> {
    const BOARDS: usize = 100_000;
    // Korf and Schultze (2005), from a complete search.
    const MEAN_LENGTH: f64 = 52.59;
    bench.save("soak", &format!("tilestar random 4x4 --count {BOARDS} --seed 1"))?;
    bench.write("other.cat", ".AAB AAAB AABB BBBB\n")?;
    let mut expected: Option<Vec<u32>> = None;
    for flags in ["--threads 2", "--threads 9", "--threads 3 --catalogue other.cat"] {
        let (solved, cost) =
            bench.json::<Solved>(&format!("tilestar solve -f soak --require-optimal {flags}"))?;
        let lengths: Vec<u32> = solved.iter().map(|board| board.length).collect();
        if lengths.len() != BOARDS || *expected.get_or_insert_with(|| lengths.clone()) != lengths {
            return Err(format!("the lengths differ with {flags}").into());
        }
        report(flags, cost);
    }
    let lengths = expected.unwrap_or_default().into_iter().map(f64::from);
    let average = mean(lengths.clone());
    let error = (mean(lengths.map(|length| (length - average).powi(2))) / BOARDS as f64).sqrt();
    report("Mean length", format_args!("{average:.3}, standard error {error:.3}"));
    if (average - MEAN_LENGTH).abs() > 3.0 * error {
        return Err(format!("the mean should be {MEAN_LENGTH}").into());
    }
    Ok(())
}
