//! `tilestar solve`.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use clap::Args;
use tilestar::api::Conventions;
use tilestar::{Algorithm, Checkpoint, Control, Event, Notation, Options, Weight};

use crate::common::{self, Console, Exit, Failure, Global, RuleFlags, Tally, Total};
use crate::flags::{BoardFlags, SearchFlags};
use crate::input::{self, BoardOrFault, Chunks, InputSource, puzzles_of};
use crate::ordered::{OrderedReporter, lock};
use crate::prompt;
use crate::ranks::{Engine, RankSetup};
use crate::render::{Format, Renderer};
use crate::report::{Reporter, Sink};
use crate::summary::Summary;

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
    #[arg(short, long, value_name = "FILE", conflicts_with = "board", help_heading = "Input")]
    file: Option<PathBuf>,

    /// Write the results to a file
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    #[command(flatten)]
    boards: BoardFlags,

    #[command(flatten)]
    rules: RuleFlags,

    /// What to print for each board
    #[arg(long, default_value = "text", help_heading = "Output")]
    format: Format,

    /// blank (where the blank goes), tile (where the tiles go) or numbers (the tiles moved)
    #[arg(long, default_value = "blank", help_heading = "Output")]
    notation: Notation,

    /// List every optimal solution
    #[arg(long, help_heading = "Output")]
    all: bool,

    /// Compare each result with the file's length column
    #[arg(long, help_heading = "Output", hide_short_help = true)]
    check: bool,

    /// End with the batch's means and totals, on standard error
    #[arg(long, help_heading = "Output", hide_short_help = true)]
    summary: bool,

    #[command(flatten)]
    search: SearchFlags,

    /// Run weighted A* or IDA*, whose answer is within W times the optimum
    #[arg(long, value_name = "W", help_heading = "Search", hide_short_help = true)]
    weight: Option<Weight>,

    /// Save the search here every 10 s and on a signal; the same command resumes from it
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    checkpoint: Option<PathBuf>,

    /// Share each hard board between the ranks of an MPI job
    #[arg(long, help_heading = "Search", hide_short_help = true)]
    cluster: bool,

    /// Note how the input was read, each completed iteration and each choice of partitions
    #[arg(short, long, help_heading = "Output", hide_short_help = true)]
    verbose: bool,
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
        let (mut conventions, mut options) =
            (self.rules.apply(self.boards.conventions()?), self.search.options()?);
        options.all = self.all;
        options.weight = self.weight.unwrap_or_default();
        if self.weight.is_some()
            && matches!(options.algorithm, Algorithm::Bfs | Algorithm::Bidirectional)
        {
            return Err(Failure::Usage(
                "--weight needs a heuristic, so use --algorithm astar or ida".into(),
            ));
        }
        if self.all && self.format == Format::Csv {
            return Err(Failure::Usage(
                "CSV has no room for the lists of --all; use --format json".into(),
            ));
        }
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
            summary: Summary::default(),
        };
        let cancel = common::cancel_on_signal();
        let ordered = Mutex::new(OrderedReporter {
            report,
            waiting: VecDeque::new(),
            failed: None,
            cancel: cancel.clone(),
        });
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
        let boards = input::told_boards(&conventions, source, telling);
        let boards = self.begin_batch(&conventions, console).counting(boards);
        let mut chunks = Chunks::new(boards, input::cells_of, cancel.clone());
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
                    for lacking in checkpoint.iter().flat_map(Checkpoint::lacking) {
                        console.warn_once(format_args!("checkpoint: {lacking}"));
                    }
                    let control = checkpoint
                        .iter()
                        .fold(control, |control, checkpoint| control.saving_to(checkpoint));
                    solve_chunk(items, engine, &options, &control, &ordered)?;
                }
            }
        }
        console.end_batch(cancel.is_cancelled());
        if self.summary {
            console.say(&lock(&ordered).report.summary);
        }
        Ok(if cancel.is_cancelled() { Exit::Interrupted } else { lock(&ordered).report.exit })
    }

    /// Reading keeps only a little ahead of solving, so for the bar a file is also read to count it.
    fn begin_batch(&self, conventions: &Conventions, console: &Console) -> Arc<Total> {
        let total = Arc::<Total>::default();
        let file = self.file.as_deref().filter(|path| console.is_live() && can_be_read_twice(path));
        if let Some(Ok(source)) = file.map(input::open) {
            let (boards, total) = (input::boards(conventions, source), total.clone());
            let _ = std::thread::Builder::new().spawn(move || total.exactly(boards.count()));
        }
        let has_file = self.output.as_deref().is_some_and(|path| path.as_os_str() != "-");
        let tally = Tally::new("boards", total.clone());
        console.begin_batch(tally, has_file || !io::stdout().is_terminal());
        total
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

/// On some systems all who open `/dev/stdin` or `/dev/fd/N` share one place in the file.
fn can_be_read_twice(path: &Path) -> bool {
    path.as_os_str() != "-" && !path.starts_with("/dev") && path.is_file()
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
