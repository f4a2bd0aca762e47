//! `tilestar cube`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::random::DrawFlags;
use crate::api::Status;
use crate::api::cube::CubeSolveReply;
use crate::cli::common::{Console, Exit, Failure, Global, to_stderr};
use crate::cli::tilestar::input::{self, Chunks, InputSource};
use crate::cli::tilestar::output::{Format, OutputFlag};
use crate::cli::tilestar::printer::Printer;
use crate::cube::{self, Cube, CubeTexts, DistanceTable, Form, Metric, RandomCubes, Turn};
use crate::{Cancel, ReadError, read_text};

/// After this many cubes, building the table is cheaper than searching for each.
const SEARCHES_WORTH_A_TABLE: usize = 24;
/// Longer than the cube reader takes, so that an overlong text gets that reader's error.
const LONGEST_CUBE: usize = 1 << 17;

const EXAMPLES: &str = "Examples:
  tilestar cube solve \"R U2 F' L\"
  tilestar cube solve UFUFRRRRFDFDDBDBLLLLUBUB --metric qtm
  tilestar cube random --count 1000 | tilestar cube solve -f - --format json";

#[derive(Debug, Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum CubeCommand {
    /// Find a shortest solution
    #[command(after_help = EXAMPLES)]
    Solve(CubeSolveArgs),
    /// Print uniformly random cubes as facelets, one a line
    Random(DrawFlags),
    /// Draw a cube's coloured net
    Show(CubeText),
}

#[derive(Args, Debug)]
pub struct CubeText {
    /// A scramble, or 24 facelets in the order U R F D L B
    cube: Vec<String>,

    /// scramble or facelets [default: facelets for six symbols four times each]
    #[arg(long = "as", value_name = "FORM")]
    form: Option<Form>,

    #[command(flatten)]
    output: OutputFlag,
}

#[derive(Args, Debug)]
pub struct CubeSolveArgs {
    #[command(flatten)]
    text: CubeText,

    /// Read cubes from a file, or from standard input for -
    #[arg(short, long, value_name = "FILE", conflicts_with = "cube")]
    file: Option<PathBuf>,

    /// htm (a half turn is one move) or qtm (it is two)
    #[arg(long, default_value = "htm")]
    metric: Metric,

    /// What to print for each cube
    #[arg(long, default_value = "text")]
    #[arg(value_parser = Format::among(&[Format::Text, Format::Json]))]
    format: Format,
}

impl CubeCommand {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        match self {
            CubeCommand::Solve(solve) => solve.run(global.quiet),
            CubeCommand::Random(draws) => {
                let mut out = draws.output.open(Format::Text, "")?;
                let mut cubes = RandomCubes::new(draws.seed).take(draws.count);
                cubes.try_for_each(|cube| writeln!(out, "{cube}"))?;
                out.flush()?;
                Ok(Exit::Success)
            }
            CubeCommand::Show(text) => {
                let mut words = text.cube.join(" ");
                if text.cube.is_empty() && !io::stdin().is_terminal() {
                    words = read_text(input::open(Path::new("-"))?, LONGEST_CUBE)
                        .map_err(Failure::usage)?;
                }
                let cube = Cube::parse(&words, text.form).map_err(Failure::usage)?;
                let mut out = text.output.open(Format::Text, "")?;
                let coloured = out.path.is_none()
                    && io::stdout().is_terminal()
                    && !anstyle_query::no_color()
                    && anstyle_query::windows::enable_ansi_colors() != Some(false);
                write!(out, "{}", net(&cube, coloured))?;
                out.flush()?;
                Ok(Exit::Success)
            }
        }
    }
}

impl CubeSolveArgs {
    fn run(&self, quiet: bool) -> Result<Exit, Failure> {
        let console = Console::new(quiet);
        let path = self.file.as_deref().unwrap_or(Path::new("-"));
        let source = self.text.cube.is_empty().then(|| input::open(path)).transpose()?;
        let printer = Printer::new(self.text.output.open(self.format, "")?, &console);
        let mut batch = CubeBatch { flags: self, printer, table: None, count: 0 };
        match source {
            Some(source) => batch.each_cube(source, quiet)?,
            None => batch.one(&input::typed(&self.text.cube, "-f")?, None)?,
        }
        batch.printer.out.flush()?;
        Ok(batch.printer.exit)
    }
}

struct CubeBatch<'a> {
    flags: &'a CubeSolveArgs,
    printer: Printer<'a>,
    table: Option<DistanceTable>,
    count: usize,
}

impl CubeBatch<'_> {
    fn each_cube(&mut self, source: InputSource, quiet: bool) -> Result<(), Failure> {
        let mut reader = CubeTexts::new(source, self.flags.text.form);
        let mut may_note = !quiet;
        let texts = std::iter::from_fn(move || {
            let text = reader.next();
            if let Some(line) = reader.skipped().filter(|_| may_note) {
                may_note = false;
                to_stderr(format_args!("Skipped the title that starts on line {line}."));
            }
            text
        });
        let size =
            |text: &Result<(usize, String), ReadError>| text.as_ref().map_or(1, |it| it.1.len());
        for chunk in Chunks::new(texts, size, Cancel::default())? {
            for text in chunk {
                match text {
                    Ok((line, text)) => self.one(&text, Some(line))?,
                    Err(error) if error.line().is_none() => {
                        return Err(Failure::usage(error));
                    }
                    Err(error) => {
                        self.count += 1;
                        self.print(&CubeSolveReply::failed(
                            error.to_string(),
                            None,
                            self.flags.metric,
                        ))?;
                    }
                }
            }
            self.printer.out.flush()?;
        }
        if self.count == 0 { Err(Failure::usage("no cube in the input")) } else { Ok(()) }
    }

    fn solve(&mut self, cube: &Cube) -> Vec<Turn> {
        let metric = self.flags.metric;
        match self.count > SEARCHES_WORTH_A_TABLE {
            true => self.table.get_or_insert_with(|| DistanceTable::new(metric)).solve(cube),
            false => cube::solve(cube, metric),
        }
    }

    fn one(&mut self, text: &str, line: Option<usize>) -> io::Result<()> {
        self.count += 1;
        let reply = match Cube::parse(text, self.flags.text.form) {
            Ok(cube) => CubeSolveReply::new(&self.solve(&cube), self.flags.metric),
            Err(error) => {
                let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
                CubeSolveReply::failed(format!("{place}{error}"), Some(&error), self.flags.metric)
            }
        };
        self.print(&reply)
    }

    fn print(&mut self, reply: &CubeSolveReply) -> io::Result<()> {
        let (out, metric, is_batch) =
            (&mut self.printer.out, &reply.metric, self.flags.text.cube.is_empty());
        match reply.length.zip(reply.moves.as_ref()) {
            _ if out.format.is_record() => out.record(reply)?,
            Some((length, moves)) if is_batch => writeln!(out, "{length} {metric}: {moves}")?,
            Some((length, moves)) => {
                writeln!(out, "Length: {length} (proved optimal, {metric})\nMoves:  {moves}")?
            }
            None if is_batch => writeln!(out, "?")?,
            None => {}
        }
        let exit =
            if reply.status == Status::Unsolvable { Exit::Unsolvable } else { Exit::BadInput };
        reply.error.iter().try_for_each(|error| self.printer.error(exit, error))
    }
}

/// The faces laid flat. Each sticker shows its symbol, so colour is never the only cue.
fn net(cube: &Cube, coloured: bool) -> String {
    const LAYOUT: [&[Option<usize>]; 3] =
        [&[None, Some(0)], &[Some(4), Some(2), Some(1), Some(5)], &[None, Some(3)]];
    /// Terminal colours in the order of `Cube::COLOUR_NAMES`.
    const BACKGROUNDS: [u8; 6] = [231, 196, 40, 226, 208, 33];
    let (colours, symbols) = (cube.colours(), cube.symbols());
    let sticker = |index: usize| {
        let colour = usize::from(colours[index]);
        match coloured {
            true => {
                format!("\x1b[38;5;16;48;5;{}m {} \x1b[0m", BACKGROUNDS[colour], symbols[colour])
            }
            false => format!(" {} ", symbols[colour]),
        }
    };
    let line = |faces: &[Option<usize>], row: usize| {
        let pair = |face: &Option<usize>| {
            face.map_or(" ".repeat(6), |face| {
                sticker(4 * face + 2 * row) + &sticker(4 * face + 2 * row + 1)
            })
        };
        faces.iter().map(pair).collect::<Vec<_>>().join(" ").trim_end().to_owned() + "\n"
    };
    LAYOUT.iter().flat_map(|faces| [line(faces, 0), line(faces, 1)]).collect()
}
