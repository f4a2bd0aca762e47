//! `tilestar solve`.

mod check;
mod summary;

use std::io;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use tilestar::api::{Problem, SolveReply};
use tilestar::{Algorithm, Answer, Checkpoint, Event, Length, Notation, Options, Outcome, Weight};

use self::summary::Summary;
use crate::batch::BatchFlags;
use crate::common::{Console, Exit, Failure, Global};
use crate::flags::SearchFlags;
use crate::input::{self, InputBoard, Origin};
use crate::output::{Format, Output};
use crate::printer::Printer;
use crate::ranks::{BatchRunner, RankSetup};
use crate::report::Report;
use crate::{prompt, results};

/// Those of CSV, but for the last, which is the error.
pub const COLUMNS: &str = "id line size board goal colours status length optimal lower_bound moves \
                           notation algorithm heuristic metric expanded generated seconds";

const EXAMPLES: &str = "Examples:
  tilestar solve \"8 6 7/2 5 4/3 0 1\"
  tilestar solve fe169b4c0a73d852 --all
  tilestar solve -f in.txt -o out.txt --format moves
  tilestar solve -f hard.tsv --goal first --check --checkpoint run.checkpoint
  tilestar solve \"[[4,1,2],[5,0,3]]\" --algorithm bfs --format steps";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("board", |board| board.help("The board; without it or -f, standard input, with a prompt on a terminal")))]
pub struct SolveArgs {
    #[command(flatten)]
    batch: BatchFlags,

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

    /// Stop once no solution of N moves or fewer is left
    #[arg(long, value_name = "N", help_heading = "Limits", hide_short_help = true)]
    max_bound: Option<u32>,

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
        if !self.cluster {
            return self.lead(BatchRunner::Threads(&solver), &console, global);
        }
        let setup = RankSetup {
            solver: &solver,
            console: &console,
            catalogue: self.search.options().ok().map(|options| options.catalogue),
            has_thread_count: !global.threads.is_empty(),
            verbose: self.verbose,
        };
        setup.run(|runner| self.lead(runner, &console, global))
    }

    fn options(&self) -> Result<Options, Failure> {
        let mut options = self.search.options()?;
        (options.all, options.weight) = (self.all, self.weight.unwrap_or_default());
        options.max_bound = self.max_bound.map(Length);
        let is_blind = matches!(options.algorithm, Algorithm::Bfs | Algorithm::Bidirectional);
        if self.weight.is_some() && is_blind {
            return Err(Failure::usage(
                "--weight needs a heuristic, so use --algorithm astar or ida",
            ));
        }
        if self.all && self.format == Format::Csv {
            return Err(Failure::usage(
                "CSV has no room for the lists of --all; use --format json",
            ));
        }
        Ok(options)
    }

    fn lead(
        &self,
        runner: BatchRunner<'_>,
        console: &Console,
        global: &Global,
    ) -> Result<Exit, Failure> {
        let mut options = self.options()?;
        let mut batch = if self.batch.needs_prompt() {
            let mut conventions = self.batch.conventions()?;
            let board = prompt::board(&mut conventions.reading)?;
            if self.search.shared.algorithm.is_none() {
                options.algorithm = prompt::algorithm()?;
            }
            self.batch.open_on(conventions, input::text_source(board))
        } else {
            self.batch.open(global)?
        };
        (batch.checkpoint, batch.verbose) = (self.checkpoint.as_deref(), self.verbose);
        let out = Output::new(self.format, &format!("{COLUMNS} error"));
        let mut report = SolveReport { args: self, has_warned: false, summary: Summary::default() };
        let exit = batch.run(global, out, &mut report, |puzzles, control, deliver| {
            let path = self.checkpoint.as_deref().filter(|_| !puzzles.is_empty());
            let checkpoint = path.map(|path| Checkpoint::open(path, puzzles)).transpose()?;
            let mut control = control.clone();
            if let Some(checkpoint) = &checkpoint {
                for missing in checkpoint.missing_safeguards() {
                    console.warn_once(format_args!("checkpoint: {missing}"));
                }
                control = control.saving_to(checkpoint);
            }
            runner.solve_batch(puzzles, &options, &control, |_, outcome| deliver(outcome))
        })?;
        if self.summary {
            console.say(&report.summary);
        }
        Ok(exit)
    }
}

struct SolveReport<'a> {
    args: &'a SolveArgs,
    /// Of a goal that does not suit the file's lengths, which is said once.
    has_warned: bool,
    summary: Summary,
}

impl SolveReport<'_> {
    fn check_goal(
        &mut self,
        console: &Console,
        entry: &InputBoard,
        bounds: (Length, Option<Length>),
    ) {
        if !self.has_warned
            && let Some(warning) = check::goal_warning(entry, bounds.0, bounds.1)
        {
            self.has_warned = true;
            console.say(format_args!("warning: {warning}"));
        }
    }
}

impl Report for SolveReport<'_> {
    type Finding = Outcome;

    fn found(
        &mut self,
        printer: &mut Printer<'_>,
        entry: &InputBoard,
        outcome: &Outcome,
    ) -> io::Result<()> {
        let (args, console, origin) = (self.args, printer.console, &entry.origin);
        self.summary.add(outcome);
        results::outcome(&mut printer.out, entry, outcome, args.notation, args.all)?;
        let exit = args.search.exit(outcome, outcome.is_optimal());
        printer.raise(exit);
        let has_words = matches!(args.format, Format::Text | Format::Steps);
        if let Some(shortfall) = results::shortfall(entry, outcome) {
            match exit {
                Exit::Failed => printer.error(exit, format_args!("{origin}: {shortfall}"))?,
                Exit::Unsolvable if !has_words => {
                    console.note(format_args!("{origin}: {shortfall}"))
                }
                Exit::Success if args.format.is_bare() => {
                    printer.say(exit, format_args!("{origin}: {shortfall}"))?
                }
                _ => {}
            }
        }
        if args.format.is_bare() && outcome.all.as_ref().is_some_and(|all| !all.complete) {
            let caveat = "the list of optimal solutions may be incomplete";
            printer.say(exit, format_args!("{origin}: {caveat}"))?;
        }
        self.check_goal(console, entry, (outcome.lower_bound, outcome.length()));
        // A board that a signal cut short has no length to compare yet.
        if args.check
            && !printer.is_cut_short
            && let Some((exit, words)) = check::objection(entry, outcome)
        {
            printer.error(exit, format_args!("{origin}: --check{words}"))?;
        }
        Ok(())
    }

    fn failed(
        &mut self,
        origin: &Origin,
        problem: Option<&Problem>,
        error: String,
    ) -> impl Serialize {
        self.summary.failed += usize::from(origin.line.is_some());
        SolveReply::failed(error, problem, self.args.notation, self.args.all)
    }

    fn watch(&mut self, console: &Console, entry: &InputBoard, event: Option<&Event<'_>>) {
        match event {
            None => self.check_goal(console, entry, (Length(0), None)),
            Some(Event::Progress(now)) => {
                self.check_goal(console, entry, (now.lower_bound, now.best))
            }
            Some(event) if self.args.verbose => narrate(console, event),
            Some(_) => {}
        }
    }

    fn is_complete(outcome: &Outcome) -> bool {
        matches!(outcome.answer, Answer::Optimal(_) | Answer::Unsolvable)
    }
}

fn narrate(console: &Console, event: &Event<'_>) {
    match *event {
        Event::Completed { bound, expanded, .. } => {
            console.say(format_args!("bound {bound}: no solution in {expanded} expansions"))
        }
        Event::Chose { partitions, patterns, reversed, walking, .. } => {
            let direction = if reversed { "goal to start" } else { "start to goal" };
            let walking = if walking { " and walking distance" } else { "" };
            console.say(format_args!(
                "chose {partitions} partitions of {patterns} patterns{walking}, from {direction}"
            ));
        }
        _ => {}
    }
}
