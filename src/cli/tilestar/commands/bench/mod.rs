//! `tilestar bench`.

mod plot;
mod scaling;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use itertools::{Itertools, izip};
use serde::Serialize;

use self::scaling::{ScalingRow, add_row};
use crate::api::{InputOptions, RuleOptions};
use crate::cli::common::{self, Exit, Failure, Global, Session};
use crate::cli::tilestar::flags::TableFlags;
use crate::cli::tilestar::input::{self, InputBoard, Origin, Verbosity};
use crate::cli::tilestar::output::{Format, Output, OutputFlag};
use crate::{
    Measurement, Options, RandomBoards, Shape, SolveError, Solver, TableError, TableStore,
};

const COLUMNS: &str =
    "stage threads seconds work rate speedup efficiency idle runs seconds_low seconds_high spread";

const EXAMPLES: &str = "Examples:
  tilestar bench --threads 1,2,4,8 --plot scaling.svg
  tilestar bench -f boards.tsv --goal first --format json
  tilestar bench --count 1 --expansions 500000000 --simulate 256";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct BenchArgs {
    /// Time these boards [default: seeded random ones of --size, else 5x5]
    #[arg(short, long, value_name = "FILE")]
    file: Option<PathBuf>,

    /// How many random boards
    #[arg(long, value_name = "N", default_value = "3", conflicts_with = "file")]
    count: NonZeroUsize,

    /// The seed of the random boards
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "file")]
    seed: u64,

    /// Stop each board after the iteration that brings it to this many expansions
    #[arg(long, value_name = "N", default_value_t = 10_000_000)]
    expansions: u64,

    /// Measure N times, and give the median and the spread [default: 1, and 5 for a table]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    repeat: Option<u16>,

    /// Simulate the splitter with this many threads on the largest iteration; 0 leaves it out
    #[arg(long, value_name = "N", default_value_t = 256)]
    simulate: u16,

    /// Draw the speed-ups
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,

    /// What to print
    #[arg(long, default_value = "text")]
    #[arg(value_parser = Format::among(&[Format::Text, Format::Json, Format::Csv]))]
    format: Format,

    #[command(flatten)]
    output: OutputFlag,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    tables: TableFlags,
}

#[derive(Serialize)]
struct SimulatedRun {
    threads: usize,
    busy: f64,
    expanded: u64,
}

#[derive(Default, Serialize)]
struct BenchResults {
    boards: usize,
    generation: Vec<ScalingRow>,
    search: Vec<ScalingRow>,
    simulation: Option<SimulatedRun>,
}

/// A table takes under a second, so one run would mostly measure the machine's noise.
const GENERATION_RUNS: usize = 5;

impl BenchArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        let (entries, options) = (self.entries()?, self.tables.options_within(None)?);
        self.plot.as_deref().map(common::inputs::check_output).transpose()?;
        self.plot.as_deref().into_iter().for_each(common::inputs::protect);
        let (store, counts) = (global.store(&self.tables.limits), thread_counts(global));
        let out = &mut self.output.open(self.format, COLUMNS)?;
        let each_count = self.runs_or(GENERATION_RUNS) + self.runs_or(1) * entries.len();
        let runs = counts.len() * each_count + usize::from(self.simulate > 0);
        let session = &Session::start(global);
        if let Some(most) = counts.iter().max().filter(|&&most| most > cores()) {
            session.console.say(format_args!(
                "warning: {most} threads are more than the {} here, so their speed-up says nothing of a larger machine",
                common::counted(cores().get(), "core")
            ));
        }
        session.console.begin_batch("runs", true);
        session.console.batch_has(runs, true);
        let bench = Bench { args: &self, entries: &entries, options, session };
        let mut results = BenchResults { boards: entries.len(), ..BenchResults::default() };
        let measured = bench.measure(store, &counts, &mut results);
        let is_interrupted = session.cancel.is_cancelled();
        session.console.end_batch(is_interrupted);
        let exit = match measured {
            // The rows that are complete still stand.
            Err(_) if is_interrupted && !results.generation.is_empty() => Exit::Interrupted,
            measured => measured?,
        };
        match self.format {
            Format::Json => out.record(&results)?,
            Format::Csv => print_csv(out, &results)?,
            _ => print(out, &results)?,
        }
        out.flush()?;
        if let Some(path) = self.plot.as_ref().filter(|_| exit != Exit::Interrupted) {
            let series =
                [("Search", &results.search[..]), ("Table generation", &results.generation)];
            std::fs::write(path, plot::speedups(&series))?;
        }
        Ok(exit)
    }

    fn runs_or(&self, usual: usize) -> usize {
        self.repeat.map_or(usual, usize::from)
    }

    fn entries(&self) -> Result<Vec<InputBoard>, Failure> {
        let conventions = self.input.conventions(&RuleOptions::default())?;
        let entries: Vec<InputBoard> = match &self.file {
            Some(path) => input::boards(&conventions, input::open(path)?, Verbosity::default())
                .collect::<Result<_, _>>()
                .map_err(|fault| Failure::Usage(fault.message))?,
            None => {
                let shape = conventions.reading.size.map_or(Shape::new(5, 5), Ok)?;
                let boards = RandomBoards::new(conventions.goal_board(shape)?, Some(self.seed));
                let entry = |(board, line)| {
                    let origin = Origin { id: None, line: Some(line) };
                    Ok(InputBoard::bare(origin, conventions.problem(board)?))
                };
                boards.zip(1..=self.count.get()).map(entry).collect::<Result<_, Failure>>()?
            }
        };
        match entries.iter().find(|entry| !entry.problem.puzzle.is_solvable()) {
            Some(entry) => Err(Failure::Usage(format!(
                "{}: the board is unsolvable for goal {}; see --goal",
                entry.origin, entry.problem.goal
            ))),
            None => Ok(entries),
        }
    }
}

/// What all measurements of one run share.
struct Bench<'a> {
    args: &'a BenchArgs,
    entries: &'a [InputBoard],
    options: Options,
    session: &'a Session,
}

impl Bench<'_> {
    fn measure(
        &self,
        store: TableStore,
        counts: &[NonZeroUsize],
        results: &mut BenchResults,
    ) -> Result<Exit, Failure> {
        let (Bench { args, entries, options, session }, control) = (self, &self.session.control());
        let puzzles = || entries.iter().map(|entry| &entry.problem.puzzle);
        let (mut first, mut exit) = (None, Exit::Success);
        for &threads in counts {
            let solver = common::start_solver(store.clone(), Some(threads))?;
            let (threads, any) = (solver.threads(), &entries[0].problem.puzzle);
            let generate = |_| self.counted(solver.measure_generation(any, options, control));
            let tables = (0..args.runs_or(GENERATION_RUNS)).map(generate).map_ok(|it| vec![it]);
            add_row(&mut results.generation, threads, &tables.collect::<Result<Vec<_>, _>>()?);
            let search =
                |it| self.counted(solver.measure_search(it, options, args.expansions, control));
            let runs = (0..args.runs_or(1)).map(|_| puzzles().map(search).collect());
            let runs: Vec<Vec<Measurement>> = runs.collect::<Result<_, _>>()?;
            add_row(&mut results.search, threads, &runs);
            let first: &Vec<Measurement> = first.get_or_insert_with(|| runs[0].clone());
            for (entry, search, first) in runs.iter().flat_map(|run| izip!(*entries, run, first)) {
                if let Some(fault) = fault(entry, search, first) {
                    let origin = &entry.origin;
                    session
                        .console
                        .say(format_args!("error: {origin} on {threads} threads: {fault}"));
                    exit = Exit::Failed;
                }
            }
        }
        let largest = puzzles().zip(first.unwrap_or_default()).max_by_key(|(_, it)| it.work);
        if let Some((puzzle, search)) = largest.filter(|(_, it)| it.work > 0 && args.simulate > 0) {
            let (bound, threads) = (search.lower_bound - 1, args.simulate.into());
            let solver = Solver::new(store, None)?;
            let run = solver.simulate_threads(puzzle, options, bound, threads, control)?;
            results.simulation =
                Some(SimulatedRun { threads, busy: run.busy, expanded: run.expanded });
        }
        Ok(exit)
    }

    /// Counts a run on the bar, unless a signal has cut it short.
    fn counted(&self, run: Result<Measurement, SolveError>) -> Result<Measurement, SolveError> {
        if self.session.cancel.is_cancelled() {
            return Err(TableError::Stopped.into());
        }
        self.session.console.count_one();
        run
    }
}

fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Those given, or else the powers of two below the number of cores, and that number.
fn thread_counts(global: &Global) -> Vec<NonZeroUsize> {
    if !global.threads.is_empty() {
        return global.threads.clone();
    }
    let cores = cores();
    let powers =
        (0..).map_while(|power| NonZeroUsize::new(1 << power).filter(|&threads| threads < cores));
    powers.chain([cores]).collect()
}

fn fault(entry: &InputBoard, search: &Measurement, first: &Measurement) -> Option<String> {
    let found = search.lower_bound;
    if (search.work, found, search.solved) != (first.work, first.lower_bound, first.solved) {
        return Some("the completed iterations differ from those of the first thread count".into());
    }
    let stated =
        entry.stated.filter(|&stated| stated < found || (search.solved && stated != found))?;
    Some(format!(
        "the file says {stated}, and the search found {}{found}",
        if search.solved { "" } else { "at least " }
    ))
}

/// The simulation is no measurement, so it has no row.
fn print_csv(out: &mut Output, results: &BenchResults) -> io::Result<()> {
    for (stage, rows) in [("generation", &results.generation), ("search", &results.search)] {
        for row in rows {
            let mut fields = serde_json::to_value(row)?;
            fields["stage"] = stage.into();
            out.record(&fields)?;
        }
    }
    Ok(())
}

fn print(out: &mut impl Write, results: &BenchResults) -> io::Result<()> {
    let search =
        format!("Search: the completed iterations of {}", common::counted(results.boards, "board"));
    for (title, unit, rows) in [
        ("Table generation", "Entries/s", &results.generation),
        (&search, "Expansions/s", &results.search),
    ] {
        writeln!(
            out,
            "{title}\nThreads    Seconds {unit:>14}  Speed-up  Efficiency   Idle  Spread"
        )?;
        for row in rows {
            let percent = |share: f64| format!("{:.1}%", 100.0 * share);
            let [idle, spread] = [row.idle, row.spread].map(|it| it.map_or("-".into(), percent));
            let (rate, efficiency) = (row.rate / 1e6, 100.0 * row.efficiency);
            writeln!(
                out,
                "{:>7} {:>10.3} {rate:>12.2} M {:>9.2} {efficiency:>10.1}% {idle:>6} {spread:>7}",
                row.threads, row.seconds, row.speedup
            )?;
        }
        writeln!(out)?;
    }
    results.simulation.iter().try_for_each(|SimulatedRun { threads, busy, expanded }| {
        writeln!(out, "Simulation, not a measurement: {threads} threads would be {:.1}% busy on an iteration of {expanded} expansions", 100.0 * busy)
    })
}
