//! `tilestar solve`.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::Args;
use tilestar::{
    Checkpoint, Control, Event, Length, Notation, Options, Outcome, Puzzle, SolveError,
};

use crate::common::{self, Console, Exit, Failure, Global};
use crate::flags::{BoardFlags, SearchFlags};
use crate::input::{self, BoardOrFault, Chunks, InputSource};
use crate::prompt;
use crate::ranks::{Engine, RankSetup};
use crate::render::{Format, Renderer};
use crate::report::{Reporter, Sink};

const EXAMPLES: &str = "Examples:
  tilestar solve \"8 6 7/2 5 4/3 0 1\"
  tilestar solve fe169b4c0a73d852 --all
  tilestar solve -f in.txt -o out.txt --format moves
  tilestar solve -f hard.tsv --goal first --check --checkpoint run.checkpoint
  tilestar solve \"[[4,1,2],[5,0,3]]\" --algorithm bfs --format steps";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct SolveArgs {
    /// The board; without it or -f, standard input, with a prompt on a terminal
    #[arg(allow_negative_numbers = true)]
    board: Vec<String>,

    /// Read boards from a file, or from standard input for -
    #[arg(short, long, value_name = "FILE", conflicts_with = "board")]
    file: Option<PathBuf>,

    /// Write the results to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    boards: BoardFlags,

    /// What to print for each board
    #[arg(long, default_value = "text")]
    format: Format,

    /// blank (where the blank goes), tile (where the tiles go) or numbers (the tiles moved)
    #[arg(long, default_value = "blank")]
    notation: Notation,

    /// List every optimal solution
    #[arg(long)]
    all: bool,

    /// Compare each result with the file's length column
    #[arg(long)]
    check: bool,

    /// Save the search here every 10 s and on a signal; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// Share each hard board between the ranks of an MPI job
    #[arg(long)]
    cluster: bool,

    /// Note how the input was read, each completed iteration and each choice of partitions
    #[arg(short, long)]
    verbose: bool,

    #[command(flatten)]
    search: SearchFlags,
}

/// Reports good and bad boards in input order, though only the good ones go to the solver.
/// Events reach it from any thread.
struct OrderedReporter<'a> {
    report: Reporter<'a>,
    waiting: VecDeque<BoardOrFault>,
    failed: Option<io::Error>,
}

impl OrderedReporter<'_> {
    /// Reports the bad boards that come next, and checks the stated length of the next good one.
    fn move_on(&mut self) -> io::Result<()> {
        while let Some(Err(fault)) = self.waiting.front() {
            self.report.fault(fault)?;
            self.waiting.pop_front();
        }
        self.doubt_goal(Length(0), None);
        Ok(())
    }

    fn doubt_goal(&mut self, lower_bound: Length, best: Option<Length>) {
        if let Some(Ok(entry)) = self.waiting.front() {
            self.report.doubt_goal(entry, lower_bound, best);
        }
    }

    fn deliver(&mut self, result: Result<Outcome, SolveError>) -> ControlFlow<()> {
        if let Some(Ok(entry)) = self.waiting.pop_front() {
            let reported = self.report.result(&entry, result).and_then(|()| self.move_on());
            self.failed = self.failed.take().or(reported.err());
        }
        if self.failed.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn lock<'m, 'a>(ordered: &'m Mutex<OrderedReporter<'a>>) -> MutexGuard<'m, OrderedReporter<'a>> {
    ordered.lock().unwrap_or_else(PoisonError::into_inner)
}

fn puzzles_of(items: &[BoardOrFault]) -> Vec<Puzzle> {
    items.iter().flatten().map(|entry| entry.problem.puzzle.clone()).collect()
}

impl SolveArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        let solver = global.solver(&self.search.tables.limits)?;
        let console = Console::new(global.quiet);
        let telling = input::Telling { notes: !global.quiet, details: self.verbose };
        if !self.cluster {
            return self.lead(Engine::Threads(&solver), &console, telling);
        }
        let catalogue = self.search.options().ok().map(|options| options.catalogue);
        let has_thread_count = !global.threads.is_empty();
        let setup = RankSetup {
            solver: &solver,
            console: &console,
            catalogue,
            has_thread_count,
            verbose: self.verbose,
        };
        setup.run(|engine| self.lead(engine, &console, telling))
    }

    fn lead(
        &self,
        engine: Engine<'_>,
        console: &Console,
        telling: input::Telling,
    ) -> Result<Exit, Failure> {
        let (mut conventions, mut options) = (self.boards.conventions()?, self.search.options()?);
        options.all = self.all;
        self.refuse_to_overwrite_input()?;
        let source: InputSource = match &self.file {
            Some(path) => input::open(path)?,
            None if self.board == ["-"] => input::stdin(),
            None if !self.board.is_empty() => input::text_source(input::typed(&self.board, "-f")?),
            None if io::stdin().is_terminal() => {
                let board = prompt::board(&mut conventions.reading)?;
                if self.search.algorithm.is_none() {
                    options.algorithm = prompt::algorithm()?;
                }
                input::text_source(board)
            }
            None => input::stdin(),
        };
        let report = Reporter {
            sink: Sink::new(self.output.clone(), self.format)?,
            renderer: Renderer { format: self.format, notation: self.notation, all: self.all },
            console,
            check: self.check,
            require_optimal: self.search.require_optimal,
            exit: Exit::Success,
            results: 0,
            doubted_goal: false,
        };
        let ordered =
            Mutex::new(OrderedReporter { report, waiting: VecDeque::new(), failed: None });
        let cancel = common::cancel_on_signal();
        let listener = |event: Event<'_>| {
            let mut ordered = lock(&ordered);
            // Any event means that the next result will take a while, so show those so far.
            if let Err(error) = ordered.report.sink.flush() {
                ordered.failed.get_or_insert(error);
                cancel.cancel();
            }
            if let Event::Progress(progress) = &event {
                ordered.doubt_goal(progress.lower_bound, progress.best);
            }
            console.show(&event);
            if self.verbose {
                narrate(console, &event);
            }
        };
        let control = Control::new().cancelled_by(cancel.clone()).reporting_to(&listener);
        let cells = |item: &BoardOrFault| {
            item.as_ref().map_or(1, |entry| entry.problem.puzzle.shape().area())
        };

        let mut chunks =
            Chunks::new(input::told_boards(&conventions, source, telling), cells, cancel.clone());
        match &self.checkpoint {
            None => chunks
                .try_for_each(|items| solve_chunk(items, engine, &options, &control, &ordered))?,
            Some(path) => {
                // A checkpoint belongs to the whole input, so all of it is read first.
                let items: Vec<BoardOrFault> = chunks.flatten().collect();
                if !cancel.is_cancelled() {
                    let puzzles = puzzles_of(&items);
                    let checkpoint = (!puzzles.is_empty())
                        .then(|| Checkpoint::open(path, &puzzles))
                        .transpose()?;
                    let control = checkpoint
                        .iter()
                        .fold(control, |control, checkpoint| control.saving_to(checkpoint));
                    solve_chunk(items, engine, &options, &control, &ordered)?;
                }
            }
        }
        Ok(if cancel.is_cancelled() { Exit::Interrupted } else { lock(&ordered).report.exit })
    }

    fn refuse_to_overwrite_input(&self) -> Result<(), Failure> {
        let Some(output) = self.output.as_deref().filter(|path| path.as_os_str() != "-") else {
            return Ok(());
        };
        let is_output = |path: &Path| {
            path == output
                || (output.is_file() && same_file::is_same_file(path, output).unwrap_or(false))
        };
        let reads_stdin =
            self.board.is_empty() && self.file.as_ref().is_none_or(|path| path.as_os_str() == "-");
        let is_stdin = || matches!((same_file::Handle::stdin(), same_file::Handle::from_path(output)), (Ok(one), Ok(other)) if one == other);
        if self.file.iter().chain(&self.checkpoint).any(|path| is_output(path))
            || (reads_stdin && output.is_file() && is_stdin())
        {
            return Err(Failure::Usage(
                "-o names the input or the checkpoint, which it would destroy".into(),
            ));
        }
        Ok(())
    }
}

fn solve_chunk(
    items: Vec<BoardOrFault>,
    engine: Engine<'_>,
    options: &Options,
    control: &Control<'_>,
    ordered: &Mutex<OrderedReporter<'_>>,
) -> Result<(), Failure> {
    let puzzles = puzzles_of(&items);
    lock(ordered).waiting = items.into();
    lock(ordered).move_on()?;
    let solved =
        engine.solve_batch(&puzzles, options, control, |_, result| lock(ordered).deliver(result));
    let mut ordered = lock(ordered);
    ordered.failed.take().map_or_else(|| ordered.report.sink.flush(), Err)?;
    Ok(solved?)
}

fn narrate(console: &Console, event: &Event<'_>) {
    match *event {
        Event::Completed { bound, expanded, .. } => {
            console.say(format_args!("bound {bound}: no solution in {expanded} expansions"))
        }
        Event::Chose { partitions, patterns, reversed, .. } => {
            let direction = if reversed { "goal to start" } else { "start to goal" };
            console.say(format_args!(
                "chose {partitions} partitions of {patterns} patterns, from {direction}"
            ));
        }
        _ => {}
    }
}
