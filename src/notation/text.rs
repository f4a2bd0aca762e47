//! Bytes to lines of text, in bounded memory and without reading past the end of a line.

use std::io::{self, BufRead, BufReader, Read};

use super::error::{Fault, ReadError};
use super::pipe::is_pause;
use crate::sys::{Decoded, decoded};

/// In bytes. A 100x100 board on one line takes 49,000.
pub(super) const MAX_LINE: usize = 1 << 20;

/// How far to look for the end of an overlong line before giving up on the input.
const MAX_SKIPPED: usize = 16 * MAX_LINE;

/// Reads a whole text of at most `limit` bytes, such as moves or a catalogue, in the encodings that
/// boards may have. Each line ends in `\n`.
pub fn read_text(source: impl Read, limit: usize) -> Result<String, ReadError> {
    let mut text = String::new();
    for line in (TextLines { longest: limit, ..TextLines::new(source) }) {
        let (number, line) = line?;
        if text.len() + line.len() > limit {
            return Err(Fault::TooLong("text", limit).at(number).into());
        }
        text.extend([&line, "\n"]);
    }
    Ok(text)
}

/// Each line with its number.
pub(crate) struct TextLines<R> {
    source: BufReader<Decoded<R>>,
    longest: usize,
    number: usize,
    after_return: bool,
    paused: bool,
    /// An error that was met while looking ahead.
    failure: Option<io::Error>,
    ended: bool,
}

impl<R: Read> TextLines<R> {
    pub fn new(source: R) -> TextLines<R> {
        let (source, longest) = (BufReader::with_capacity(1 << 16, decoded(source)), MAX_LINE);
        let (number, after_return, paused, failure, ended) = Default::default();
        TextLines { source, longest, number, after_return, paused, failure, ended }
    }

    /// Whether the next line may be asked for without keeping a pipe's writer waiting. Any other
    /// source is simply read on, so that no reading depends on where a buffer ends.
    pub fn has_arrived(&mut self) -> bool {
        while !self.paused && !self.ended && self.failure.is_none() {
            match self.source.fill_buf() {
                // What is left of the last line's end is no new line.
                Ok([0, ..]) => self.source.consume(1),
                Ok([b'\n', ..]) if std::mem::take(&mut self.after_return) => self.source.consume(1),
                Ok(_) => break,
                Err(error) if is_pause(&error) => self.paused = true,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.failure = Some(error),
            }
        }
        !self.paused
    }

    pub fn stop(&mut self) {
        self.ended = true;
    }
}

impl<R: Read> Iterator for TextLines<R> {
    type Item = Result<(usize, String), ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut bytes, mut length, mut complete) = (Vec::new(), 0, false);
        self.paused = false;
        while !complete && !self.ended {
            let buffer = match self.failure.take().map_or_else(|| self.source.fill_buf(), Err) {
                Ok(buffer) => buffer,
                Err(error) if is_pause(&error) || error.kind() == io::ErrorKind::Interrupted => {
                    continue;
                }
                Err(error) => {
                    self.ended = true;
                    return Some(Err(error.into()));
                }
            };
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let piece = &buffer[..end.unwrap_or(buffer.len())];
            length += piece.len();
            self.ended = buffer.is_empty() || length > self.longest.max(MAX_SKIPPED);
            if length <= self.longest {
                bytes.reserve(piece.len());
                // Zeros show nothing, and without them unmarked UTF-16 is plain ASCII.
                bytes.extend(piece.iter().filter(|&&byte| byte != 0));
            }
            if let Some(end) = end {
                complete = !(self.after_return && buffer[end] == b'\n' && bytes.is_empty());
                self.after_return = buffer[end] == b'\r';
            }
            let used = piece.len() + usize::from(end.is_some());
            self.source.consume(used);
        }
        if !complete && length == 0 {
            return None;
        }
        self.number += 1;
        if bytes.iter().any(|byte| matches!(byte, 1..=6 | 0x0e..=0x19 | 0x1c..=0x1f)) {
            self.ended = true;
            return Some(Err(Fault::NotText.at(self.number).into()));
        }
        if length > self.longest {
            return Some(Err(Fault::TooLong("line", self.longest).at(self.number).into()));
        }
        Some(Ok((self.number, String::from_utf8_lossy(&bytes).into_owned())))
    }
}
