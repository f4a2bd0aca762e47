//! Bytes as lines of text, in bounded memory. Nothing is read before it is asked for.
//!
//! A byte order mark names the encoding. WebAssembly gets its text from JavaScript, already
//! decoded. The decoder's tables would be a sixth of the module, so it is left out there.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use itertools::Either;

/// In bytes. A 100x100 board on one line takes 49,000.
pub(crate) const MAX_LINE: usize = 1 << 20;
/// How far to look for the end of something, such as an overlong line, before giving up.
pub(crate) const MAX_AHEAD: usize = 16 * MAX_LINE;

#[cfg(not(target_family = "wasm"))]
type Decoded<R> = BufReader<encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>>;
#[cfg(target_family = "wasm")]
type Decoded<R> = R;

fn decoded<R: Read>(bytes: R) -> Decoded<R> {
    #[cfg(not(target_family = "wasm"))]
    let bytes = BufReader::new(
        encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes),
    );
    bytes
}

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum TextError {
    #[error("the input is not text; save it as plain text")]
    NotText,
    #[error("the line is longer than the limit of {0} bytes")]
    LongLine(usize),
    #[error("a quote is never closed")]
    OpenQuote,
}

/// Reads a whole text of at most `limit` bytes, such as moves or a catalogue, in the encodings that
/// boards may have. Each line ends in `\n`.
pub fn read_text(bytes: impl Read, limit: usize) -> io::Result<String> {
    let mut source = Source { longest_line: limit, ..Source::new(bytes) };
    let mut text = String::new();
    while let Some((number, line)) = source.next_line() {
        let line = line.map_err(|error| io::Error::other(format!("line {number}: {error}")))?;
        if text.len() + line.len() > limit {
            return Err(io::Error::other(format!("the text is past the limit of {limit} bytes")));
        }
        text.extend([&line, "\n"]);
    }
    source.failure.map_or(Ok(text), Err)
}

/// A place in the input.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    pub offset: usize,
    pub line: usize,
}

impl Place {
    pub const START: Place = Place { offset: 0, line: 1 };
}

/// A window on the input, in which every line ends in `\n`.
pub(crate) struct Source<R> {
    /// What comes before this place is no longer needed.
    pub here: Place,
    longest_line: usize,
    /// What ended the input early.
    pub failure: Option<io::Error>,
    /// The bytes as they are, or decoded once they prove to have a mark.
    reader: Option<Either<BufReader<R>, Decoded<BufReader<R>>>>,
    window: Vec<u8>,
    /// The offset of the window's first byte.
    start: usize,
    last_bytes: [u8; 2],
    has_ended: bool,
}

impl<R: Read> Source<R> {
    pub fn new(bytes: R) -> Source<R> {
        Source {
            here: Place::START,
            longest_line: MAX_LINE,
            failure: None,
            reader: Some(Either::Left(BufReader::with_capacity(1 << 16, bytes))),
            window: Vec::new(),
            start: 0,
            last_bytes: *b"\n\n",
            has_ended: false,
        }
    }

    fn fill(&mut self) {
        self.window.drain(..self.here.offset - self.start);
        self.start = self.here.offset;
        let Some(reader) = &mut self.reader else { return };
        let is_first = self.start + self.window.len() == 0 && reader.is_left();
        let bytes = match reader.fill_buf() {
            // The decoder waits for three bytes, so a short first line must not go through it.
            Ok([0xef | 0xfe | 0xff, ..]) if is_first => {
                self.reader =
                    self.reader.take().and_then(Either::left).map(decoded).map(Either::Right);
                return;
            }
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return,
            Err(error) => {
                (self.failure, self.has_ended) = (Some(error), true);
                return;
            }
        };
        // Most text needs no change, but for its start, which may end a line of the bytes before.
        let is_plain = bytes.len() > 4 && !bytes.contains(&0) && !bytes.contains(&b'\r');
        let (checked, plain) = bytes.split_at(if is_plain { 2 } else { bytes.len() });
        for &byte in checked {
            match (self.last_bytes, byte) {
                // Without its lone zeros, UTF-16 that has no mark is plain ASCII.
                ([_, 1..=255], 0) | ([_, b'\r'] | [b'\r', 0], b'\n') => {}
                (_, b'\r') => self.window.push(b'\n'),
                _ => self.window.push(byte),
            }
            self.last_bytes = [self.last_bytes[1], byte];
        }
        self.window.extend_from_slice(plain);
        self.last_bytes = *plain.last_chunk().unwrap_or(&self.last_bytes);
        let length = bytes.len();
        self.has_ended = length == 0;
        reader.consume(length);
    }

    fn byte(&mut self, offset: usize) -> Option<u8> {
        while offset >= self.start + self.window.len() && !self.has_ended {
            self.fill();
        }
        self.window.get(offset - self.start).copied()
    }

    /// Text that has been looked at. What is not UTF-8 is Latin-1, so that no two names become one.
    fn text(&self, from: usize, to: usize) -> Cow<'_, str> {
        let bytes = &self.window[from - self.start..to - self.start];
        let latin1 = |_| bytes.iter().copied().map(char::from).collect();
        str::from_utf8(bytes).map_or_else(latin1, Cow::Borrowed)
    }

    /// The line that starts at `place`, which moves on to the next.
    pub fn line(&mut self, place: &mut Place) -> Option<Result<String, TextError>> {
        self.byte(place.offset)?;
        let (from, farthest) = (place.offset, place.offset + self.longest_line.max(MAX_AHEAD));
        let mut end = from;
        while self.byte(end).is_some_and(|byte| byte != b'\n') && end <= farthest {
            let ahead = &self.window[end - self.start..];
            end += ahead.iter().position(|&byte| byte == b'\n').unwrap_or(ahead.len());
        }
        let is_control = |byte: &u8| matches!(byte, 0..=6 | 0x0e..=0x19 | 0x1c..=0x1f);
        let is_text = !self.window[from - self.start..end - self.start].iter().any(is_control);
        if !is_text || end > farthest {
            end = end.min(farthest + 1);
            self.stop_at(end);
        }
        let offset = end + usize::from(self.byte(end).is_some());
        *place = Place { offset, line: place.line + 1 };
        Some(match is_text {
            _ if end - from > self.longest_line => Err(TextError::LongLine(self.longest_line)),
            true => Ok(self.text(from, end).into_owned()),
            false => Err(TextError::NotText),
        })
    }

    /// Takes the next line, after its number.
    pub fn next_line(&mut self) -> Option<(usize, Result<String, TextError>)> {
        let mut place = self.here;
        let line = self.line(&mut place)?;
        Some((std::mem::replace(&mut self.here, place).line, line))
    }

    /// Looks at the bytes from here on, up to [`MAX_AHEAD`].
    pub fn bytes(&mut self) -> impl Iterator<Item = u8> {
        (self.here.offset..).take(MAX_AHEAD).map_while(|offset| self.byte(offset))
    }

    /// Takes bytes that have been looked at.
    pub fn take(&mut self, length: usize) -> String {
        let Place { offset, line } = self.here;
        let text = self.text(offset, offset + length).into_owned();
        self.here = Place { offset: offset + length, line: line + text.matches('\n').count() };
        text
    }

    /// Ends the input here.
    pub fn stop(&mut self) {
        self.stop_at(self.here.offset);
    }

    fn stop_at(&mut self, offset: usize) {
        self.window.truncate(offset - self.start);
        self.has_ended = true;
    }
}

/// As [`read_text`], for a file.
pub(crate) fn read_text_file(path: &std::path::Path, limit: usize) -> std::io::Result<String> {
    read_text(std::fs::File::open(path)?, limit)
}

/// Bytes for a parser that must never wait for more than it needs.
pub(crate) struct ByteByByte<I>(pub I);

impl<I: Iterator<Item = u8>> Read for ByteByByte<I> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.next().as_slice().read(buffer)
    }
}
