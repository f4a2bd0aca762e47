//! The way of a stream of boards through a command: read, searched and reported.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use clap::Args;
use itertools::Either;

use crate::api::{Conventions, InputOptions, RuleOptions};
use crate::cli::common::{Console, Exit, Failure, Global, Session};
use crate::cli::tilestar::input::{self, BoardOrFault, Chunks, InputBoard, InputSource, Verbosity};
use crate::cli::tilestar::output::{Format, OutputFlag};
use crate::cli::tilestar::printer::Printer;
use crate::cli::tilestar::prompt;
use crate::cli::tilestar::report::{Report, ReportQueue};
use crate::sys::files;
use crate::{Control, Event};

#[derive(Args, Debug)]
pub struct BatchFlags {
    /// The board; without it or -f, standard input
    #[arg(allow_negative_numbers = true)]
    board: Vec<String>,

    /// Read boards from a file, or from standard input for -
    #[arg(short, long, value_name = "FILE", conflicts_with = "board", help_heading = "Input")]
    file: Option<PathBuf>,

    #[command(flatten)]
    output: OutputFlag,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    rules: RuleOptions,
}

impl BatchFlags {
    pub fn conventions(&self) -> Result<Conventions, Failure> {
        Ok(self.input.conventions(&self.rules)?)
    }

    /// Whether no board was given, and standard input is a person.
    pub fn needs_prompt(&self) -> bool {
        self.file.is_none() && self.board.is_empty() && io::stdin().is_terminal()
    }

    /// The file of the boards, which is `-` for standard input.
    fn path(&self) -> Option<&Path> {
        let reads_stdin = self.board.is_empty() || self.board == ["-"];
        self.file.as_deref().or(reads_stdin.then_some(Path::new("-")))
    }

    pub fn open(&self, global: &Global) -> Result<BoardBatch<'_>, Failure> {
        let conventions = self.conventions()?;
        let source = match self.path() {
            _ if self.needs_prompt() => return Err(Failure::usage("give a board, or -f FILE")),
            Some(path) if path.as_os_str() == "-" && io::stdin().is_terminal() => {
                Console::new(global.quiet).note(prompt::TYPED_BOARDS);
                input::open(path)?
            }
            Some(path) => input::open(path)?,
            None => input::text_source(input::typed(&self.board, "-f")?),
        };
        Ok(BoardBatch { path: self.path(), ..self.open_on(conventions, source) })
    }

    pub fn open_on(&self, conventions: Conventions, source: InputSource) -> BoardBatch<'_> {
        BoardBatch::reading(conventions, source, &self.output)
    }
}

/// Hears each board's finding in order, and may end the batch.
pub type FindingSink<'a, T, E> = &'a mut dyn FnMut(Result<T, E>) -> ControlFlow<()>;

enum BoardSource {
    Unread(Conventions, InputSource),
    Read(InputBoard),
}

pub struct BoardBatch<'a> {
    source: BoardSource,
    /// The file that the source reads.
    pub path: Option<&'a Path>,
    output: &'a OutputFlag,
    /// Whether all boards are read before any is searched.
    pub is_read_whole: bool,
    pub log_interval: Option<Duration>,
    /// Whether to say how the input was read.
    pub verbose: bool,
}

impl<'a> BoardBatch<'a> {
    pub fn reading(conventions: Conventions, source: InputSource, output: &'a OutputFlag) -> Self {
        BoardBatch::new(BoardSource::Unread(conventions, source), output)
    }

    pub fn of_one(entry: InputBoard, output: &'a OutputFlag) -> Self {
        BoardBatch::new(BoardSource::Read(entry), output)
    }

    fn new(source: BoardSource, output: &'a OutputFlag) -> Self {
        let (path, is_read_whole, log_interval, verbose) = Default::default();
        BoardBatch { source, path, output, is_read_whole, log_interval, verbose }
    }

    /// Gives `search` the tasks of the good boards, as many at a time as have arrived.
    pub fn run<R: Report, E: Into<Failure>>(
        self,
        global: &Global,
        format: Format,
        report: &mut R,
        search: impl Fn(&[R::Task], &Control<'_>, FindingSink<'_, R::Finding, E>) -> Result<(), Failure>,
    ) -> Result<Exit, Failure> {
        let out = self.output.open(format, &report.columns())?;
        let session = &Session::start(global);
        let (console, cancel) = (&session.console, &session.cancel);
        let goes_elsewhere = out.path.is_some() || !io::stdout().is_terminal();
        console.begin_batch("boards", goes_elsewhere);
        console.log_every(self.log_interval);
        self.count_ahead(console);

        let queue = Mutex::new(ReportQueue::new(Printer::new(out, console), report, cancel));
        let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let listener = |event: Event<'_>| queue().hear(&event);
        let control = session.control().reporting_to(&listener);
        let answer = |items: Vec<BoardOrFault>| -> Result<(), Failure> {
            let tasks = Vec::from_iter(items.iter().flatten().map(R::task));
            queue().begin(items)?;
            let searched = search(&tasks, &control, &mut |it| queue().deliver(it.map_err(E::into)));
            queue().end()?;
            searched
        };

        let verbosity = Verbosity { notes: !global.quiet, details: self.verbose };
        let boards = match self.source {
            BoardSource::Unread(conventions, source) => {
                Either::Left(input::boards(&conventions, source, verbosity))
            }
            BoardSource::Read(entry) => Either::Right(std::iter::once(Ok(entry))),
        };
        let boards = counted(boards, console.clone());
        let mut chunks = Chunks::new(boards, input::cells_of, cancel.clone())?;
        if self.is_read_whole {
            let all = chunks.flatten().collect();
            if !cancel.is_cancelled() {
                answer(all)?;
            }
        } else {
            chunks.try_for_each(answer)?;
        }
        console.end_batch(cancel.is_cancelled());
        Ok(session.exit(queue().printer.exit))
    }

    /// Reading keeps only a little ahead of solving, so for the bar a file is also read to count it.
    fn count_ahead(&self, console: &Arc<Console>) {
        let file = self.path.filter(|path| console.is_live() && can_be_read_twice(path));
        if let (Some(Ok(source)), BoardSource::Unread(conventions, _)) =
            (file.map(input::open), &self.source)
        {
            let (boards, console) =
                (input::boards(conventions, source, Verbosity::default()), console.clone());
            let _ =
                std::thread::Builder::new().spawn(move || console.batch_has(boards.count(), true));
        }
    }
}

/// Passes the items on, and tells the console how many there have been.
fn counted<I: Iterator>(mut items: I, console: Arc<Console>) -> impl Iterator<Item = I::Item> {
    (0..).map_while(move |before| {
        let item = items.next();
        console.batch_has(before + usize::from(item.is_some()), item.is_none());
        item
    })
}

/// On some systems all who open `/dev/stdin` or `/dev/fd/N` share one place in the file.
fn can_be_read_twice(path: &Path) -> bool {
    path.as_os_str() != "-" && !path.starts_with("/dev") && files::is_plain(path)
}
