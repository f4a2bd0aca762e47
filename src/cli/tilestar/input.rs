//! Where boards come from, and reading them ahead on a thread of their own.

use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::path::Path;
use std::time::Duration;

use crossbeam::channel::{self, Receiver, RecvTimeoutError};
use tilestar::api::{Conventions, Problem};
use tilestar::{BoardReader, Cancel, Length, Puzzle, ReadError, ReadNote, Record};

use crate::common::{Advised, Failure, shown};

/// How far reading may run ahead of solving, in boards and in cells.
const AHEAD: usize = 4096;
const AHEAD_CELLS: usize = 1 << 17;

const TWO_BOARDS: &str = "Read as two boards. If the second is the goal of the first, \
                          put a line `Goal:` above it, or give it with --goal.";

pub struct InputSource {
    pub bytes: Box<dyn Read + Send>,
    /// Whether its writer may be waiting for an answer.
    pub is_pipe: bool,
}

fn is_pipe(file: &File) -> bool {
    !file.metadata().is_ok_and(|metadata| metadata.is_file())
}

pub fn stdin() -> InputSource {
    let is_pipe = same_file::Handle::stdin().ok().is_none_or(|stdin| is_pipe(stdin.as_file()));
    InputSource { bytes: Box::new(io::stdin()), is_pipe }
}

/// Where a board stands in its file.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Origin {
    pub id: Option<String>,
    pub line: Option<usize>,
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "line {}", self.line.unwrap_or(1))?;
        self.id.iter().try_for_each(|id| write!(f, " (board {})", shown(id)))
    }
}

/// A board that was read, with what its file says about it.
#[derive(Clone, Debug)]
pub struct InputBoard {
    pub origin: Origin,
    pub problem: Problem,
    /// The file's length column.
    pub stated: Option<Length>,
    pub is_marked_unsolvable: bool,
    /// Whether a flag has replaced a metric or colours that the file states.
    pub has_other_rules: bool,
}

/// A board that could not be read.
#[derive(Debug)]
pub struct InputFault {
    pub origin: Origin,
    pub message: String,
}

pub type BoardOrFault = Result<InputBoard, InputFault>;

pub fn puzzles_of(items: &[BoardOrFault]) -> Vec<Puzzle> {
    items.iter().flatten().map(|entry| entry.problem.puzzle.clone()).collect()
}

pub fn cells_of(item: &BoardOrFault) -> usize {
    item.as_ref().map_or(1, |entry| entry.problem.puzzle.shape().area())
}

pub fn open(path: &Path) -> Result<InputSource, Failure> {
    if path == Path::new("-") {
        return Ok(stdin());
    }
    let file = File::open(path).map_err(|error| {
        Failure::Usage(format!("cannot open {}: {error}", shown(&path.to_string_lossy())))
    })?;
    Ok(InputSource { is_pipe: is_pipe(&file), bytes: Box::new(file) })
}

/// A board or cube typed as arguments, with or without quotes. `to_read` says how the command
/// takes a file.
pub fn typed(words: &[String], to_read: &str) -> Result<String, Failure> {
    let is_file_name = |word: &str| {
        let extension = word.rsplit_once('.').map_or("", |(_, extension)| extension);
        let has_extension = extension.len() > 2 && extension.chars().all(char::is_alphabetic);
        has_extension
            || word.len() > 2 && word.contains(char::is_lowercase) && Path::new(word).is_file()
    };
    match words {
        [word] if is_file_name(word) => Err(Failure::Usage(format!(
            "{0} names a file; to read it, use {to_read} {0}",
            shown(word)
        ))),
        _ => Ok(words.join(" ")),
    }
}

pub fn text_source(text: String) -> InputSource {
    InputSource { bytes: Box::new(Cursor::new(text)), is_pipe: false }
}

/// How much is said about the reading on standard error.
#[derive(Clone, Copy)]
pub struct Telling {
    /// Advice, which `--quiet` turns off.
    pub notes: bool,
    /// How the input was read, for `--verbose`.
    pub details: bool,
}

impl Telling {
    fn tell(self, note: ReadNote) {
        let text = match note {
            ReadNote::Detail(text) if self.details => text,
            ReadNote::TwoBoards if self.notes => TWO_BOARDS.to_owned(),
            _ => return,
        };
        // A closed standard error is no reason to stop solving.
        let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
    }
}

/// Every board of a source, good or bad, in order.
pub fn boards(
    conventions: &Conventions,
    source: InputSource,
) -> impl Iterator<Item = BoardOrFault> + Send + use<> {
    told_boards(conventions, source, Telling { notes: false, details: false })
}

/// The same, with word of how they are read.
pub fn told_boards(
    conventions: &Conventions,
    source: InputSource,
    telling: Telling,
) -> impl Iterator<Item = BoardOrFault> + Send + use<> {
    let conventions = conventions.clone();
    let reader = if source.is_pipe { BoardReader::from_pipe } else { BoardReader::new };
    let reader = reader(source.bytes, conventions.reading.clone());
    let mut last_goal = String::new();
    reader.reporting_to(move |note| telling.tell(note)).map(move |record| {
        let source = match &record {
            _ if conventions.reading.has_goal => "--goal",
            Ok(Record { goal: Some(_), .. }) => "the text",
            _ => "the default",
        };
        let entry = with_goal(&conventions, record)?;
        if telling.details {
            let goal = format!("goal {}, from {source}", shown(&entry.problem.goal.to_string()));
            if goal != last_goal {
                telling.tell(ReadNote::Detail(format!("{}: {goal}", entry.origin)));
                last_goal = goal;
            }
        }
        Ok(entry)
    })
}

/// A board that is one argument, or `-` for standard input.
pub fn argument(word: &str) -> Result<InputSource, Failure> {
    Ok(match word {
        // Nothing is answered before the input ends.
        "-" => InputSource { is_pipe: false, ..stdin() },
        _ => text_source(typed(&[word.to_owned()], "-f")?),
    })
}

fn is_overruled<T: PartialEq>(own: &Option<T>, asked: &Option<T>) -> bool {
    own.is_some() && asked.is_some() && own != asked
}

fn with_goal(conventions: &Conventions, record: Result<Record, ReadError>) -> BoardOrFault {
    let mut record = record.map_err(|error| InputFault {
        origin: Origin { id: error.id().map(str::to_owned), line: error.line() },
        message: error.advised(),
    })?;
    let origin = Origin { id: record.id.take(), line: Some(record.line) };
    let (stated, is_marked_unsolvable) = (record.length, record.is_marked_unsolvable);
    let has_other_rules = is_overruled(&record.metric, &conventions.metric)
        || is_overruled(&record.colours, &conventions.colours);
    match conventions.problem_of(record) {
        Ok(problem) => {
            Ok(InputBoard { origin, problem, stated, is_marked_unsolvable, has_other_rules })
        }
        Err(error) => Err(InputFault { message: format!("{origin}: {error}"), origin }),
    }
}

/// Items as they arrive, in chunks of as many as are ready.
pub struct Chunks<T> {
    receiver: Receiver<T>,
    cancel: Cancel,
}

impl<T: Send + 'static> Chunks<T> {
    /// `cells` tells an item's size, so that large boards are not read far ahead.
    pub fn new(
        items: impl Iterator<Item = T> + Send + 'static,
        cells: fn(&T) -> usize,
        cancel: Cancel,
    ) -> Chunks<T> {
        let (sender, receiver) = channel::bounded(AHEAD);
        std::thread::spawn(move || {
            for item in items {
                while sender.len() * cells(&item) > AHEAD_CELLS {
                    std::thread::sleep(Duration::from_millis(1));
                }
                if sender.send(item).is_err() {
                    break;
                }
            }
        });
        Chunks { receiver, cancel }
    }
}

impl<T> Iterator for Chunks<T> {
    type Item = Vec<T>;

    fn next(&mut self) -> Option<Vec<T>> {
        while !self.cancel.is_cancelled() {
            match self.receiver.recv_timeout(Duration::from_millis(50)) {
                Ok(first) => {
                    return Some(
                        [first]
                            .into_iter()
                            .chain(self.receiver.try_iter().take(self.receiver.len()))
                            .collect(),
                    );
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        None
    }
}
