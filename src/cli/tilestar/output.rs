//! Where results go, and in which format.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use serde::Serialize;

use crate::cli::common::{Failure, inputs, shown, steers_a_terminal};
use crate::cli::tilestar::input::Origin;
use crate::cli::tilestar::sheet::Sheet;
use crate::sys::files;

const FLUSH_EVERY: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    Moves,
    Length,
    Steps,
}

impl Format {
    /// For the `--format` of a command that has only some of them.
    pub fn among(formats: &[Format]) -> impl TypedValueParser<Value = Format> {
        PossibleValuesParser::new(formats.iter().filter_map(Format::to_possible_value))
            .try_map(|name| Format::from_str(&name, false))
    }

    pub fn is_record(self) -> bool {
        matches!(self, Format::Json | Format::Csv)
    }

    /// Whether it gives a bare value, with no room to say that it is unproved.
    pub fn is_bare(self) -> bool {
        matches!(self, Format::Moves | Format::Length)
    }
}

#[derive(Args, Clone, Debug, Default)]
pub struct OutputFlag {
    /// Write the results to a file
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
}

impl OutputFlag {
    /// The file, or else standard output. It fails now, and not after the search, if the file cannot
    /// be written or is one of the inputs opened so far. `columns` are those of CSV.
    pub fn open(&self, format: Format, columns: &str) -> Result<Output, Failure> {
        let out = Output::new(format, columns);
        let Some(path) = self.output.as_ref().filter(|it| it.as_os_str() != "-") else {
            return Ok(out);
        };
        inputs::check_output(path)?;
        if !files::is_windows_device(path) && (path.is_file() || path.is_dir() || !path.exists()) {
            let named = |error: io::Error| {
                io::Error::new(error.kind(), format!("{}: {error}", shown(&path.to_string_lossy())))
            };
            File::options().create(true).append(true).open(path).map_err(named)?;
        }
        let line_end = if format == Format::Moves { LineEnd::Hold } else { LineEnd::Write };
        Ok(Output { path: Some(path.to_owned()), line_end, ..out })
    }
}

/// A reply, after the `id` and `line` of its board.
#[derive(Serialize)]
struct WithOrigin<'a, T> {
    #[serde(flatten)]
    origin: &'a Origin,
    #[serde(flatten)]
    reply: T,
}

/// Standard output or a file. The file is replaced only once there is something to write.
pub struct Output {
    pub format: Format,
    pub path: Option<PathBuf>,
    sheet: Sheet,
    writer: Option<BufWriter<Box<dyn Write + Send>>>,
    line_end: LineEnd,
    has_paragraph: bool,
    flushed: Instant,
}

/// A file with only one line of moves has no line end, so the first is held back until more follows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineEnd {
    Hold,
    Held,
    Write,
}

impl Output {
    /// Standard output. `columns` are those of CSV, with spaces between.
    pub fn new(format: Format, columns: &str) -> Output {
        Output {
            format,
            path: None,
            sheet: Sheet::new(columns),
            writer: None,
            line_end: LineEnd::Write,
            has_paragraph: false,
            flushed: Instant::now(),
        }
    }

    /// Writes a row of CSV, or else a line of JSON.
    pub fn record(&mut self, record: &impl Serialize) -> io::Result<()> {
        if self.format == Format::Csv {
            let row = self.sheet.row(record)?;
            return self.write_all(&row);
        }
        record
            .serialize(&mut serde_json::Serializer::with_formatter(self.writer()?, HarmlessJson))?;
        writeln!(self)
    }

    /// The same for a board of the input.
    pub fn reply(&mut self, origin: &Origin, reply: impl Serialize) -> io::Result<()> {
        self.record(&WithOrigin { origin, reply })
    }

    /// Parts what follows from the paragraph before, if there is one.
    pub fn begin_paragraph(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.has_paragraph, true) { writeln!(self) } else { Ok(()) }
    }

    /// Shows the results so far, unless that was just done.
    pub fn flush_if_due(&mut self) -> io::Result<()> {
        if self.flushed.elapsed() > FLUSH_EVERY { self.flush() } else { Ok(()) }
    }

    fn writer(&mut self) -> io::Result<&mut BufWriter<Box<dyn Write + Send>>> {
        if self.writer.is_none() {
            let target: Box<dyn Write + Send> = match &self.path {
                Some(path) => Box::new(File::create(path)?),
                None => Box::new(io::stdout()),
            };
            self.writer = Some(BufWriter::with_capacity(1 << 16, target));
        }
        Ok(self.writer.as_mut().expect("it has just been opened"))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.line_end == LineEnd::Held && !bytes.is_empty() {
            self.line_end = LineEnd::Write;
            self.writer()?.write_all(b"\n")?;
        } else if self.line_end == LineEnd::Hold
            && let Some(end) = bytes.iter().position(|&byte| byte == b'\n')
        {
            self.line_end = LineEnd::Held;
            return self.writer()?.write_all(&bytes[..end]).map(|()| end + 1);
        }
        self.writer()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.flushed = Instant::now();
        self.writer.as_mut().map_or(Ok(()), Write::flush)
    }
}

/// JSON that cannot steer a terminal. The library escapes only the first 32 control characters.
struct HarmlessJson;

impl serde_json::ser::Formatter for HarmlessJson {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        for piece in text.split_inclusive(steers_a_terminal) {
            match piece.chars().next_back().filter(|&last| steers_a_terminal(last)) {
                Some(last) => {
                    write!(out, "{}\\u{:04x}", piece.trim_end_matches(last), u32::from(last))?
                }
                None => out.write_all(piece.as_bytes())?,
            }
        }
        Ok(())
    }
}
