//! Writing results as they come, and tracking the exit code that they call for.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use tilestar::{Answer, Length, Outcome, Puzzle, SolveError};

use crate::common::{Console, Exit, Failure, shown};
use crate::input::{InputBoard, InputFault};
use crate::render::{Format, Renderer, goal_and_rules, named_goals, shortfall};
use crate::sheet::Sheet;
use crate::summary::Summary;

const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// Standard output or a file. The file is replaced only once there is something to write.
pub struct Sink {
    path: Option<PathBuf>,
    writer: Option<BufWriter<Box<dyn Write + Send>>>,
    /// Whether to leave out the line end if only one line is written.
    bare_lone_line: bool,
    /// What goes before the first line.
    header: Option<Sheet>,
    lines: usize,
    flushed: Instant,
}

impl Sink {
    /// Fails now, and not after the search, if the file cannot be written.
    pub fn new(path: Option<PathBuf>, format: Format) -> Result<Sink, Failure> {
        let path = path.filter(|path| path.as_os_str() != "-");
        if let Some(path) =
            path.as_ref().filter(|path| path.is_file() || path.is_dir() || !path.exists())
        {
            let named = |error: io::Error| {
                io::Error::new(error.kind(), format!("{}: {error}", shown(&path.to_string_lossy())))
            };
            File::options().create(true).append(true).open(path).map_err(named)?;
        }
        Ok(Sink {
            bare_lone_line: path.is_some() && format == Format::Moves,
            header: (format == Format::Csv).then_some(Sheet::SOLVE),
            path,
            writer: None,
            lines: 0,
            flushed: Instant::now(),
        })
    }

    fn writer(&mut self) -> io::Result<&mut BufWriter<Box<dyn Write + Send>>> {
        let writer = match (self.writer.take(), &self.path) {
            (Some(writer), _) => writer,
            (None, Some(path)) => {
                BufWriter::with_capacity(1 << 16, Box::new(File::create(path)?) as _)
            }
            (None, None) => BufWriter::with_capacity(1 << 16, Box::new(io::stdout()) as _),
        };
        Ok(self.writer.insert(writer))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(sheet) = self.header.take() {
            sheet.header(self.writer()?)?;
        }
        if self.bare_lone_line && !bytes.is_empty() {
            // The first line's end is held back until something follows it.
            if self.lines == 1 {
                self.bare_lone_line = false;
                self.writer()?.write_all(b"\n")?;
            } else if let Some(end) = bytes.iter().position(|&byte| byte == b'\n') {
                self.lines = 1;
                return self.writer()?.write_all(&bytes[..end]).map(|()| end + 1);
            }
        }
        self.writer()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.flushed = Instant::now();
        self.writer.as_mut().map_or(Ok(()), Write::flush)
    }
}

pub struct Reporter<'a> {
    pub sink: Sink,
    pub renderer: Renderer,
    pub console: &'a Console,
    pub check: bool,
    pub require_optimal: bool,
    pub exit: Exit,
    pub results: usize,
    pub doubted_goal: bool,
    pub summary: Summary,
}

impl Reporter<'_> {
    /// Prints a message after the results that came before it.
    fn say(&mut self, exit: Exit, message: std::fmt::Arguments<'_>) -> io::Result<()> {
        self.exit = self.exit.max(exit);
        self.sink.flush()?;
        self.console.say(message);
        Ok(())
    }

    pub fn fault(&mut self, fault: &InputFault) -> io::Result<()> {
        self.summary.failed += usize::from(fault.origin.line.is_some());
        // Input with no board at all must not wipe an output file.
        if fault.origin.line.is_some() || self.sink.path.is_none() {
            self.renderer.failure(&mut self.sink, &fault.origin, None, &fault.message)?;
        }
        self.say(Exit::BadInput, format_args!("error: {}", fault.message))
    }

    pub fn result(
        &mut self,
        entry: &InputBoard,
        result: Result<Outcome, SolveError>,
    ) -> io::Result<()> {
        self.console.clear();
        let origin = &entry.origin;
        let outcome = match result.map_err(Failure::from) {
            Ok(outcome) => outcome,
            Err(failure) => {
                self.summary.failed += 1;
                let message = format!("{origin}: {failure}");
                self.renderer.failure(&mut self.sink, origin, Some(entry), &message)?;
                return self.say(failure.exit(), format_args!("error: {message}"));
            }
        };
        let has_words = matches!(self.renderer.format, Format::Text | Format::Steps);
        let is_list = self.renderer.all && self.renderer.format == Format::Moves;
        if (has_words || is_list) && self.results > 0 {
            writeln!(self.sink)?;
        }
        self.results += 1;
        self.summary.add(&outcome);
        self.renderer.outcome(&mut self.sink, entry, &outcome)?;
        if self.sink.flushed.elapsed() > FLUSH_EVERY {
            self.sink.flush()?;
        }
        let exit = match outcome.answer {
            Answer::Optimal(_) => Exit::Success,
            Answer::Unproved(_) if !self.require_optimal => Exit::Success,
            Answer::Unsolvable => Exit::Unsolvable,
            _ => Exit::Failed,
        };
        self.exit = self.exit.max(exit);
        let has_fields = has_words || matches!(self.renderer.format, Format::Json | Format::Csv);
        if let Some(shortfall) = shortfall(entry, &outcome) {
            match exit {
                Exit::Failed => self.say(exit, format_args!("error: {origin}: {shortfall}"))?,
                Exit::Unsolvable if !has_words => {
                    self.console.note(format_args!("{origin}: {shortfall}"))
                }
                Exit::Success if !has_fields => {
                    self.say(exit, format_args!("{origin}: {shortfall}"))?
                }
                _ => {}
            }
        }
        if !has_fields && outcome.all.as_ref().is_some_and(|all| !all.complete) {
            self.say(
                Exit::Success,
                format_args!("{origin}: the list of optimal solutions may be incomplete"),
            )?;
        }
        self.doubt_goal(entry, outcome.lower_bound, outcome.length());
        if self.check { self.compare(entry, &outcome) } else { Ok(()) }
    }

    fn compare(&mut self, entry: &InputBoard, outcome: &Outcome) -> io::Result<()> {
        let (exit, verdict) = match (entry.stated, outcome.length()) {
            _ if entry.has_other_rules => (
                Exit::BadInput,
                ": the file's length is for its own metric and colours, which a flag has replaced"
                    .into(),
            ),
            (None, Some(found)) if entry.is_marked_unsolvable => {
                (Exit::Failed, format!(": the file says unsolvable, and the search found {found}"))
            }
            (None, Some(_)) => (
                Exit::BadInput,
                " needs a length column, and this line has no length; see --columns".into(),
            ),
            (Some(stated), found) if found != Some(stated) => {
                (Exit::Failed, against(stated, outcome))
            }
            _ => return Ok(()),
        };
        self.say(exit, format_args!("error: {}: --check{verdict}", entry.origin))
    }

    /// Warns once if the file's length cannot be right, going by the bounds known so far.
    pub fn doubt_goal(&mut self, entry: &InputBoard, lower_bound: Length, best: Option<Length>) {
        let Some(stated) = entry.stated.filter(|_| !self.doubted_goal && !entry.has_other_rules)
        else {
            return;
        };
        let allows = |puzzle: &Puzzle| {
            let fits_manhattan =
                || stated >= puzzle.manhattan() && stated.0 % 2 == puzzle.manhattan().0 % 2;
            puzzle.is_solvable() && (!puzzle.is_plain() || fits_manhattan())
        };
        if allows(&entry.problem.puzzle)
            && stated >= lower_bound
            && best.is_none_or(|best| stated <= best)
        {
            return;
        }
        self.doubted_goal = true;
        let own = &entry.problem.puzzle;
        // Under other rules nothing but solvability tells one goal from another.
        let others = named_goals(&entry.problem, |puzzle| {
            (puzzle.is_plain() || !own.is_solvable()) && puzzle != own && allows(puzzle)
        });
        let advice = others.map(|names| format!("; try --goal {names}")).unwrap_or_default();
        let goal = shown(&goal_and_rules(&entry.problem));
        self.console.say(format_args!(
            "warning: {}: the file's length {stated} cannot be right for goal {goal}{advice}",
            entry.origin
        ));
    }
}

/// Only what is proved speaks against a file's length.
fn against(stated: Length, outcome: &Outcome) -> String {
    let found = match outcome.length() {
        _ if outcome.answer == Answer::Unsolvable => "no solution".into(),
        Some(length) if outcome.is_optimal() || length < stated => length.to_string(),
        _ if stated < outcome.lower_bound => format!("at least {}", outcome.lower_bound),
        _ => {
            return format!(
                " is not settled: the search ended before it reached the file's {stated}"
            );
        }
    };
    format!(": the file says {stated}, and the search found {found}")
}
