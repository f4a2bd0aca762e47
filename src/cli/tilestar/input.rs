//! Where boards come from, and reading them ahead on a thread of their own.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::time::Duration;

use crossbeam::channel::{self, Receiver, RecvTimeoutError};
use tilestar::{Board, BoardReader, Cancel, Goal, Length, Puzzle, ReadError, Record, Shape};

use crate::common::{Failure, shown};
use crate::flags::Reading;

/// How far reading may run ahead of solving, in boards and in cells.
const AHEAD: usize = 4096;
const AHEAD_CELLS: usize = 1 << 17;

pub struct Source {
    pub bytes: Box<dyn Read + Send>,
    /// Whether its writer may be waiting for an answer.
    is_pipe: bool,
}

fn is_pipe(file: &File) -> bool {
    !file.metadata().is_ok_and(|metadata| metadata.is_file())
}

pub fn stdin() -> Source {
    let is_pipe = same_file::Handle::stdin().ok().is_none_or(|stdin| is_pipe(stdin.as_file()));
    Source { bytes: Box::new(io::stdin()), is_pipe }
}

/// Where a board stands in its file.
#[derive(Clone, Debug, Default)]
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

#[derive(Clone, Debug)]
pub struct Entry {
    pub origin: Origin,
    pub puzzle: Puzzle,
    pub goal: Goal,
    /// The file's length column.
    pub stated: Option<Length>,
    pub is_marked_unsolvable: bool,
}

/// A board that could not be read.
#[derive(Debug)]
pub struct Fault {
    pub origin: Origin,
    pub message: String,
}

pub type Item = Result<Entry, Fault>;

pub fn open(path: &Path) -> Result<Source, Failure> {
    if path == Path::new("-") {
        return Ok(stdin());
    }
    let file = File::open(path).map_err(|error| {
        Failure::Usage(format!("cannot open {}: {error}", shown(&path.to_string_lossy())))
    })?;
    Ok(Source { is_pipe: is_pipe(&file), bytes: Box::new(file) })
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

pub fn text_source(text: String) -> Source {
    Source { bytes: Box::new(Cursor::new(text)), is_pipe: false }
}

impl Reading {
    pub fn items(&self, source: Source) -> impl Iterator<Item = Item> + Send + use<> {
        let reading = self.clone();
        let reader = if source.is_pipe { BoardReader::from_pipe } else { BoardReader::new };
        reader(source.bytes, self.options.clone()).map(move |record| reading.item(record))
    }

    /// The only board of some arguments.
    pub fn one(&self, words: &[String]) -> Result<Entry, Failure> {
        let mut items = self.items(match words == ["-"] {
            // Nothing is answered before the input ends.
            true => Source { is_pipe: false, ..stdin() },
            false => text_source(typed(words, "- <")?),
        });
        match (items.next(), items.next()) {
            (Some(Ok(entry)), None) => Ok(entry),
            (Some(Err(fault)), _) | (_, Some(Err(fault))) => Err(Failure::Usage(fault.message)),
            _ => Err(Failure::Usage("expected exactly one board".into())),
        }
    }

    fn item(&self, record: Result<Record, ReadError>) -> Item {
        let record = record.map_err(|error| Fault {
            origin: Origin { id: error.id().map(str::to_owned), line: error.line() },
            message: error.to_string(),
        })?;
        let origin = Origin { id: record.id, line: Some(record.line) };
        let goal = self.goal_for(record.board.shape()).or(record.goal).unwrap_or_default();
        match Puzzle::new(record.board, &goal) {
            Ok(puzzle) => Ok(Entry {
                origin,
                puzzle,
                goal,
                stated: record.length,
                is_marked_unsolvable: record.is_marked_unsolvable,
            }),
            Err(error) => Err(Fault { message: format!("{origin}: {error}"), origin }),
        }
    }

    fn goal_for(&self, shape: Shape) -> Option<Goal> {
        let reshaped = match &self.goal {
            Some(Goal::Board(flat)) if self.goal_is_flat => {
                Board::new(shape, flat.tiles().iter().map(|tile| tile.0)).ok()
            }
            _ => None,
        };
        reshaped.map(Goal::Board).or_else(|| self.goal.clone())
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
