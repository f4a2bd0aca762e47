//! Answering a stream of boards in input order, for the commands that do more than solve.

use std::collections::VecDeque;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use clap::Args;
use serde::Serialize;
use tilestar::api::{Conventions, Problem};
use tilestar::{Control, Event, Puzzle, SolveError};

use crate::common::{self, Console, Exit, Failure, Global, Tally, Total};
use crate::flags::DataFormat;
use crate::input::{self, BoardOrFault, Chunks, InputBoard, Origin};
use crate::render::{WithOrigin, json_line};
use crate::sheet::Sheet;

const FLUSH_EVERY: Duration = Duration::from_millis(50);

#[derive(Args, Debug)]
pub struct StreamFlags {
    /// The board; without it or -f, standard input
    #[arg(allow_negative_numbers = true)]
    board: Vec<String>,

    /// Read boards from a file, or from standard input for -
    #[arg(short, long, value_name = "FILE", conflicts_with = "board", help_heading = "Input")]
    file: Option<PathBuf>,

    /// What to print for each board
    #[arg(long, default_value = "text", help_heading = "Output")]
    pub format: DataFormat,
}

/// Hears each board's answer in order, and may end the batch.
pub type Deliver<'a, T> = &'a mut dyn FnMut(Result<T, SolveError>) -> ControlFlow<()>;

/// What a command finds out about each board, and how it says so.
pub trait Question: Sync {
    type Answer;

    fn sheet(&self) -> Sheet;

    fn ask(
        &self,
        puzzles: &[Puzzle],
        control: &Control<'_>,
        deliver: Deliver<'_, Self::Answer>,
    ) -> Result<(), SolveError>;

    fn reply(&self, problem: &Problem, answer: &Self::Answer) -> impl Serialize;

    fn failed(&self, problem: Option<&Problem>, message: String) -> impl Serialize;

    fn text(
        &self,
        out: &mut impl Write,
        entry: &InputBoard,
        answer: &Self::Answer,
    ) -> io::Result<()>;

    fn exit(&self, problem: &Problem, answer: &Self::Answer) -> Exit;
}

impl StreamFlags {
    pub fn answer(
        &self,
        question: &impl Question,
        conventions: &Conventions,
        global: &Global,
    ) -> Result<Exit, Failure> {
        let source = match &self.file {
            Some(path) => input::open(path)?,
            None if self.board == ["-"] => input::stdin(),
            None if !self.board.is_empty() => input::text_source(input::typed(&self.board, "-f")?),
            None if io::stdin().is_terminal() => {
                return Err(Failure::Usage("give a board, or -f FILE".into()));
            }
            None => input::stdin(),
        };
        let (console, cancel) = (&Console::new(global.quiet), common::cancel_on_signal());
        let printer = Mutex::new(Printer {
            question,
            format: self.format,
            console,
            out: BufWriter::new(io::stdout()),
            flushed: Instant::now(),
            waiting: VecDeque::new(),
            printed: 0,
            exit: Exit::Success,
        });
        let listener = |event: Event<'_>| {
            // The next answer will take a while, so show those so far. A failure shows at the next flush.
            let _ = lock(&printer).flush();
            console.show(&event);
        };
        let control = Control::new().cancelled_by(cancel.clone()).reporting_to(&listener);
        let total = Arc::<Total>::default();
        console.begin_batch(Tally::new("boards", total.clone()), !io::stdout().is_terminal());
        let telling = input::Telling { notes: !global.quiet, details: false };
        let boards = total.counting(input::told_boards(conventions, source, telling));
        for items in Chunks::new(boards, input::cells_of, cancel.clone()) {
            let puzzles = input::puzzles_of(&items);
            lock(&printer).waiting = items.into();
            let mut written = Ok(lock(&printer).pass_faults()?);
            question.ask(&puzzles, &control, &mut |answer| {
                written = lock(&printer).deliver(answer);
                if written.is_err() || cancel.is_cancelled() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })?;
            written.and_then(|()| lock(&printer).flush())?;
        }
        console.end_batch(cancel.is_cancelled());
        Ok(if cancel.is_cancelled() { Exit::Interrupted } else { lock(&printer).exit })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Printer<'a, Q> {
    question: &'a Q,
    format: DataFormat,
    console: &'a Console,
    out: BufWriter<Stdout>,
    flushed: Instant,
    /// Good and bad boards, of which only the good ones are asked about.
    waiting: VecDeque<BoardOrFault>,
    printed: usize,
    exit: Exit,
}

impl<Q: Question> Printer<'_, Q> {
    fn flush(&mut self) -> io::Result<()> {
        self.flushed = Instant::now();
        self.out.flush()
    }

    fn deliver(&mut self, answer: Result<Q::Answer, SolveError>) -> io::Result<()> {
        let Some(Ok(entry)) = self.waiting.pop_front() else { return Ok(()) };
        let (question, InputBoard { origin, problem, .. }) = (self.question, &entry);
        self.console.clear();
        match answer.map_err(Failure::from) {
            Ok(answer) => {
                self.exit = self.exit.max(question.exit(problem, &answer));
                if self.format == DataFormat::Text {
                    self.out.write_all(if self.printed > 0 { b"\n" } else { b"" })?;
                    self.printed += 1;
                    question.text(&mut self.out, &entry, &answer)?;
                } else {
                    self.record(origin, question.reply(problem, &answer))?;
                }
            }
            Err(failure) => {
                self.fail(origin, Some(problem), format!("{origin}: {failure}"), failure.exit())?
            }
        }
        self.console.count_one();
        if self.flushed.elapsed() > FLUSH_EVERY {
            self.flush()?;
        }
        self.pass_faults()
    }

    /// Reports the bad boards that come next.
    fn pass_faults(&mut self) -> io::Result<()> {
        while self.waiting.front().is_some_and(Result::is_err)
            && let Some(Err(fault)) = self.waiting.pop_front()
        {
            self.console.clear();
            self.fail(&fault.origin, None, fault.message, Exit::BadInput)?;
            self.console.count_one();
        }
        Ok(())
    }

    fn fail(
        &mut self,
        origin: &Origin,
        problem: Option<&Problem>,
        message: String,
        exit: Exit,
    ) -> io::Result<()> {
        self.exit = self.exit.max(exit);
        if self.format != DataFormat::Text {
            let question = self.question;
            self.record(origin, question.failed(problem, message.clone()))?;
        }
        self.flush()?;
        self.console.say(format_args!("error: {message}"));
        Ok(())
    }

    fn record(&mut self, origin: &Origin, reply: impl Serialize) -> io::Result<()> {
        let (sheet, record) = (self.question.sheet(), WithOrigin { origin, reply });
        self.printed += 1;
        if self.format == DataFormat::Json {
            return json_line(&mut self.out, &record);
        }
        if self.printed == 1 {
            sheet.header(&mut self.out)?;
        }
        sheet.row(&mut self.out, &record)
    }
}
