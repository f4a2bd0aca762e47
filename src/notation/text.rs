//! Bytes to lines of text, in bounded memory and without reading past the end of a line.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::{ReadError, TextFault};
use super::pipe::is_pause;

/// In bytes. A 100x100 board on one line takes 49,000.
pub(super) const MAX_LINE: usize = 1 << 20;

/// How far to look for the end of an overlong line before giving up on the input.
const MAX_SKIPPED: usize = 16 * MAX_LINE;

pub(super) struct TextLines<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    number: usize,
    after_return: bool,
    paused: bool,
    /// An error that was met while looking ahead.
    failure: Option<io::Error>,
    ended: bool,
}

impl<R: Read> TextLines<R> {
    pub fn new(source: R) -> TextLines<R> {
        let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
        let source = BufReader::with_capacity(1 << 16, decoded);
        TextLines {
            source,
            number: 0,
            after_return: false,
            paused: false,
            failure: None,
            ended: false,
        }
    }

    /// Whether [`next`](TextLines::next) may be called without keeping a pipe's writer waiting.
    /// Any other source is simply read on, so that no reading depends on where a buffer ends.
    pub fn has_arrived(&mut self) -> bool {
        while !self.paused && !self.ended && self.failure.is_none() {
            match self.source.fill_buf() {
                // What is left of the last line's end is no new line.
                Ok([0, ..]) => self.source.consume(1),
                Ok([b'\n', ..]) if self.after_return => {
                    self.after_return = false;
                    self.source.consume(1);
                }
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

    /// The next line and its number.
    pub fn next(&mut self) -> Result<Option<(usize, String)>, ReadError> {
        let mut bytes = Vec::new();
        let mut length = 0;
        let mut complete = false;
        self.paused = false;
        while !complete && !self.ended {
            let buffer = match self.failure.take().map_or_else(|| self.source.fill_buf(), Err) {
                Ok(buffer) => buffer,
                Err(error) if is_pause(&error) || error.kind() == io::ErrorKind::Interrupted => {
                    continue;
                }
                Err(error) => {
                    self.ended = true;
                    return Err(error.into());
                }
            };
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let piece = &buffer[..end.unwrap_or(buffer.len())];
            length += piece.len();
            self.ended = buffer.is_empty() || length > MAX_SKIPPED;
            if length <= MAX_LINE {
                bytes.extend_from_slice(piece);
            }
            if piece.contains(&0) && length <= MAX_LINE {
                // UTF-16 without a byte-order mark is ASCII with a zero beside each byte.
                let new = bytes.split_off(bytes.len() - piece.len());
                bytes.extend(new.into_iter().filter(|&byte| byte != 0));
            }
            if let Some(end) = end {
                complete = !(self.after_return && buffer[end] == b'\n' && bytes.is_empty());
                self.after_return = buffer[end] == b'\r';
            }
            let used = piece.len() + usize::from(end.is_some());
            self.source.consume(used);
        }
        if !complete && length == 0 {
            return Ok(None);
        }
        self.number += 1;
        if length > MAX_LINE {
            return Err(TextFault::LongLine(MAX_LINE).at(self.number));
        }
        Ok(Some((self.number, decode(bytes))))
    }
}

/// UTF-8 where it is valid and Latin-1 where not, with typographic marks made plain.
fn decode(bytes: Vec<u8>) -> String {
    match String::from_utf8(bytes) {
        Ok(text) if text.is_ascii() => text,
        Ok(text) => text.chars().map(plain).collect(),
        Err(error) => error.as_bytes().iter().map(|&byte| plain(byte.into())).collect(),
    }
}

pub(super) fn plain(mark: char) -> char {
    match mark {
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '×' => 'x',
        '·' | '•' | '□' | '■' | '█' => '_',
        '、' => ',',
        // The full-width forms of ASCII.
        '\u{ff01}'..='\u{ff5e}' => char::from((mark as u32 - 0xfee0) as u8),
        '\u{feff}' | '\u{200b}' => ' ',
        _ if !mark.is_ascii() && mark.is_whitespace() => ' ',
        _ => mark,
    }
}
