//! Where boards come from, and reading them ahead on a thread of their own.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::time::Duration;

use crossbeam::channel::{self, Receiver, RecvTimeoutError};

use crate::api::{Conventions, Problem};
use crate::cli::common::{Failure, inputs, shown, to_stderr};
use crate::{BoardReader, Cancel, Cost, Length, Puzzle, ReadError, ReadNote, Record, SolveError};

/// How far reading may run ahead of solving, in boards and in cells.
const AHEAD: usize = 1 << 14;
const AHEAD_CELLS: usize = 1 << 18;

pub type InputSource = Box<dyn Read + Send>;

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
    pub stated_cost: Option<Cost>,
    pub is_marked_unsolvable: bool,
    /// Whether a flag has replaced a metric, colours or costs that the file states.
    pub has_other_rules: bool,
    /// The text of its solution, and the name of that notation.
    pub moves: Option<String>,
    pub notation: Option<String>,
}

impl InputBoard {
    /// A board that no file says anything about.
    pub fn bare(origin: Origin, problem: Problem) -> InputBoard {
        let (stated, stated_cost, is_marked_unsolvable, has_other_rules, moves, notation) =
            Default::default();
        InputBoard {
            origin,
            problem,
            stated,
            stated_cost,
            is_marked_unsolvable,
            has_other_rules,
            moves,
            notation,
        }
    }

    pub fn puzzle(&self) -> Puzzle {
        self.problem.puzzle.clone()
    }
}

/// A board that could not be read.
#[derive(Debug)]
pub struct InputFault {
    pub origin: Origin,
    pub message: String,
}

pub type BoardOrFault = Result<InputBoard, InputFault>;

pub fn cells_of(item: &BoardOrFault) -> usize {
    let moves = |entry: &InputBoard| entry.moves.as_ref().map_or(0, String::len);
    item.as_ref().map_or(1, |entry| entry.problem.puzzle.shape().area() + moves(entry))
}

pub fn open(path: &Path) -> Result<InputSource, Failure> {
    inputs::protect(path);
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).map_err(|error| {
        Failure::Usage(format!("cannot open {}: {error}", shown(&path.to_string_lossy())))
    })?;
    Ok(Box::new(file))
}

/// A board or cube typed as arguments, with or without quotes. `to_read` says how the command
/// takes a file.
pub fn typed(words: &[String], to_read: &str) -> Result<String, Failure> {
    let is_file_name = |word: &&String| {
        let extension = word.rsplit_once('.').map_or("", |(_, extension)| extension);
        let has_extension = extension.len() > 2 && extension.chars().all(char::is_alphabetic);
        has_extension
            || word.len() > 2 && word.contains(char::is_lowercase) && Path::new(word).is_file()
    };
    let names: Vec<_> = words.iter().take_while(is_file_name).map(|word| shown(word)).collect();
    match (&names[..], words) {
        ([name], [_]) => {
            Err(Failure::Usage(format!("{name} names a file; to read it, use {to_read} {name}")))
        }
        ([name, ..], [_, second]) => Err(Failure::Usage(format!(
            "{name} names a file; to read it, use {to_read} {name}, and to write the results of \
             solve to a file, -o {}",
            shown(second)
        ))),
        _ => Ok(words.join(" ")),
    }
}

pub fn text_source(text: String) -> InputSource {
    Box::new(Cursor::new(text))
}

/// How much is said about the reading on standard error. By default, nothing.
#[derive(Clone, Copy, Default)]
pub struct Verbosity {
    /// Advice, which `--quiet` turns off.
    pub notes: bool,
    /// How the input was read, for `--verbose`.
    pub details: bool,
}

impl Verbosity {
    fn tell(self, note: ReadNote) {
        let text = match note {
            ReadNote::Detail(text) if self.details => text,
            ReadNote::Skipped(line) if self.notes && !self.details => {
                format!("Skipped some text, first on line {line}. `solve -v` shows all of it.")
            }
            _ => return,
        };
        to_stderr(text);
    }
}

/// Every board of a source, good or bad, in order.
pub fn boards(
    conventions: &Conventions,
    source: InputSource,
    verbosity: Verbosity,
) -> impl Iterator<Item = BoardOrFault> + Send + use<> {
    let conventions = conventions.clone();
    let reader = BoardReader::new(source, conventions.reading.clone());
    let mut last_goal = String::new();
    let records = reader.reporting_to(move |note| verbosity.tell(note));
    noting_a_pair(records, verbosity.notes && !conventions.reading.has_goal).map(move |record| {
        let source = match &record {
            _ if conventions.reading.has_goal => "--goal",
            Ok(Record { goal: Some(_), .. }) => "the text",
            _ => "the default",
        };
        let entry = with_goal(&conventions, record)?;
        if verbosity.details {
            let goal = format!("goal {}, from {source}", shown(&entry.problem.goal.to_string()));
            if goal != last_goal {
                verbosity.tell(ReadNote::Detail(format!("{}: {goal}", entry.origin)));
                last_goal = goal;
            }
        }
        Ok(entry)
    })
}

/// Two bare boards are two puzzles, but their writer may have meant a start and its goal.
fn noting_a_pair(
    mut records: impl Iterator<Item = Result<Record, ReadError>>,
    mut may_be_pair: bool,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    let mut count = 0_usize;
    std::iter::from_fn(move || {
        let Some(record) = records.next() else {
            if std::mem::take(&mut may_be_pair) && count == 2 {
                to_stderr(
                    "Read as two boards. If the second is the goal of the first, put lines \
                     `Start:` and `Goal:` above them, or give it with --goal.",
                );
            }
            return None;
        };
        count += 1;
        may_be_pair &=
            matches!(record, Ok(Record { id: None, goal: None, length: None, moves: None, .. }));
        Some(record)
    })
}

/// A board that is one argument, or `-` for standard input.
pub fn argument(word: &str) -> Result<InputSource, Failure> {
    if word == "-" {
        open(Path::new(word))
    } else {
        typed(&[word.to_owned()], "-f").map(text_source)
    }
}

fn is_overruled<T: PartialEq>(own: &Option<T>, asked: &Option<T>) -> bool {
    own.is_some() && asked.is_some() && own != asked
}

fn with_goal(conventions: &Conventions, record: Result<Record, ReadError>) -> BoardOrFault {
    let mut record = record.map_err(|error| InputFault {
        origin: Origin { id: error.id().map(str::to_owned), line: error.line() },
        message: error.to_string(),
    })?;
    let origin = Origin { id: record.id.take(), line: Some(record.line) };
    let (stated, stated_cost, is_marked_unsolvable) =
        (record.length, record.cost, record.is_marked_unsolvable);
    let has_other_rules = is_overruled(&record.metric, &conventions.metric)
        || is_overruled(&record.colours, &conventions.colours)
        || is_overruled(&record.costs, &conventions.costs);
    let (moves, notation) = (record.moves.take(), record.notation.take());
    match conventions.problem_of(record) {
        Ok(problem) => Ok(InputBoard {
            origin,
            problem,
            stated,
            stated_cost,
            is_marked_unsolvable,
            has_other_rules,
            moves,
            notation,
        }),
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
    ) -> Result<Chunks<T>, Failure> {
        let (sender, receiver) = channel::bounded(AHEAD);
        let reader = std::thread::Builder::new().spawn(move || {
            for item in items {
                while sender.len() * cells(&item) > AHEAD_CELLS {
                    std::thread::sleep(Duration::from_millis(1));
                }
                if sender.send(item).is_err() {
                    break;
                }
            }
        });
        reader.map_err(|error| SolveError::Threads(error.into()))?;
        Ok(Chunks { receiver, cancel })
    }
}

impl<T> Iterator for Chunks<T> {
    type Item = Vec<T>;

    fn next(&mut self) -> Option<Vec<T>> {
        while !self.cancel.is_cancelled() {
            match self.receiver.recv_timeout(Duration::from_millis(50)) {
                Ok(first) => {
                    let ready = self.receiver.try_iter().take(self.receiver.len());
                    return Some(std::iter::once(first).chain(ready).collect());
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        None
    }
}
