//! A source whose writer may be waiting for an answer. A short silence counts as such a pause.

use std::io::{self, Cursor, Read};
use std::time::Duration;

use crossbeam::channel::{self, Receiver, RecvTimeoutError};

const CHUNK: usize = 1 << 16;
/// A chunk this large comes from a writer with a buffer, which is likely to go on.
const BUFFERED: usize = 1 << 10;
const GRACE_AFTER_LINE: Duration = Duration::from_millis(5);
const GRACE_AFTER_BUFFER: Duration = Duration::from_millis(250);
/// The decoder takes this many bytes for a byte-order mark, and cannot be paused meanwhile.
const MARK_BYTES: usize = 3;

/// A read that found nothing in the short time allowed. The next read waits for as long as it takes.
#[derive(Debug, thiserror::Error)]
#[error("the writer has paused")]
struct Paused;

pub(super) fn is_pause(error: &io::Error) -> bool {
    error.get_ref().is_some_and(|cause| cause.is::<Paused>())
}

pub(crate) struct Pipe {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    received: usize,
    has_paused: bool,
}

impl Pipe {
    pub fn new(mut source: impl Read + Send + 'static) -> Pipe {
        let (sender, chunks) = channel::bounded(1);
        std::thread::spawn(move || {
            let mut buffer = vec![0; CHUNK];
            loop {
                let chunk = match source.read(&mut buffer) {
                    Ok(0) => break,
                    read => read.map(|count| buffer[..count].to_vec()),
                };
                if sender.send(chunk).is_err() {
                    break;
                }
            }
        });
        Pipe { chunks, chunk: Cursor::default(), received: 0, has_paused: false }
    }

    fn grace(&self) -> Duration {
        match self.chunk.get_ref().len() {
            _ if self.has_paused || self.received < MARK_BYTES => Duration::MAX,
            ..BUFFERED => GRACE_AFTER_LINE,
            _ => GRACE_AFTER_BUFFER,
        }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let next = self.chunks.recv_timeout(self.grace());
            self.has_paused = matches!(next, Err(RecvTimeoutError::Timeout));
            self.chunk = match next {
                Ok(chunk) => Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => return Err(io::Error::other(Paused)),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            };
            self.received += self.chunk.get_ref().len();
        }
        self.chunk.read(buffer)
    }
}
