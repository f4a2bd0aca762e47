//! `tilestar cube`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use clap::{Args, Subcommand};
use tilestar::api::Status;
use tilestar::api::cube::CubeSolveReply;
use tilestar::cube::{self, Cube, CubeTexts, DistanceTable, Form, Metric, RandomCubes, Turn};
use tilestar::{Cancel, ReadError, read_text};

use crate::common::{Console, Exit, Failure, Global};
use crate::flags::TextOrJson;
use crate::input::{self, Chunks, InputSource};
use crate::random::DrawFlags;
use crate::render::json_line;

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
    format: TextOrJson,
}

impl CubeCommand {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        match self {
            CubeCommand::Solve(solve) => solve.run(&Console::new(global.quiet)),
            CubeCommand::Random(draws) => {
                draws.print(RandomCubes::new(draws.seed).map(|cube| cube.facelets()))
            }
            CubeCommand::Show(text) => {
                let mut words = text.cube.join(" ");
                if text.cube.is_empty() && !io::stdin().is_terminal() {
                    words = read_text(io::stdin(), LONGEST_CUBE)
                        .map_err(|error| Failure::Usage(error.to_string()))?;
                }
                let cube = Cube::parse(&words, text.form)
                    .map_err(|error| Failure::Usage(error.to_string()))?;
                let coloured = io::stdout().is_terminal()
                    && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
                write!(io::stdout(), "{}", net(&cube, coloured))?;
                Ok(Exit::Success)
            }
        }
    }
}

impl CubeSolveArgs {
    fn run(&self, console: &Console) -> Result<Exit, Failure> {
        let mut answers = CubeBatch {
            flags: self,
            console,
            out: BufWriter::new(io::stdout().lock()),
            table: None,
            count: 0,
            exit: Exit::Success,
        };
        match &self.file {
            Some(path) => answers.each_cube(input::open(path)?)?,
            None if self.text.cube.is_empty() => answers.each_cube(input::stdin())?,
            None => answers.one(&input::typed(&self.text.cube, "-f")?, None)?,
        }
        answers.out.flush()?;
        Ok(answers.exit)
    }
}

struct CubeBatch<'a> {
    flags: &'a CubeSolveArgs,
    console: &'a Console,
    out: BufWriter<io::StdoutLock<'static>>,
    table: Option<DistanceTable>,
    count: usize,
    exit: Exit,
}

impl CubeBatch<'_> {
    fn each_cube(&mut self, source: InputSource) -> Result<(), Failure> {
        let reader = if source.is_pipe { CubeTexts::from_pipe } else { CubeTexts::new };
        let texts = reader(source.bytes, self.flags.text.form);
        let size =
            |text: &Result<(usize, String), ReadError>| text.as_ref().map_or(1, |it| it.1.len());
        for chunk in Chunks::new(texts, size, Cancel::default()) {
            for text in chunk {
                match text {
                    Ok((line, text)) => self.one(&text, Some(line))?,
                    Err(error) if error.line().is_none() => {
                        return Err(Failure::Usage(error.to_string()));
                    }
                    Err(error) => {
                        self.count += 1;
                        self.refuse(
                            &CubeSolveReply::unreadable(error.to_string(), self.flags.metric),
                            true,
                        )?;
                    }
                }
            }
            self.out.flush()?;
        }
        if self.count == 0 { Err(Failure::Usage("no cube in the input".into())) } else { Ok(()) }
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
        let turns = match Cube::parse(text, self.flags.text.form) {
            Ok(cube) => self.solve(&cube),
            Err(error) => {
                let message =
                    line.map_or(error.to_string(), |line| format!("line {line}: {error}"));
                return self.refuse(
                    &CubeSolveReply::failed(message, &error, self.flags.metric),
                    line.is_some(),
                );
            }
        };
        if self.flags.text.form.is_none() && resembles_facelets(text) {
            self.console.note(
                "Read as a scramble. If these are facelets, --as facelets shows what is wrong.",
            );
        }
        self.write(&CubeSolveReply::new(&turns, self.flags.metric), line.is_some())
    }

    fn refuse(&mut self, reply: &CubeSolveReply, is_one_of_many: bool) -> io::Result<()> {
        let exit =
            if reply.status == Status::Unsolvable { Exit::Unsolvable } else { Exit::BadInput };
        self.exit = self.exit.max(exit);
        self.write(reply, is_one_of_many)?;
        self.out.flush()?;
        self.console.say(format_args!("error: {}", reply.error.as_deref().unwrap_or_default()));
        Ok(())
    }

    fn write(&mut self, reply: &CubeSolveReply, is_one_of_many: bool) -> io::Result<()> {
        let (out, metric) = (&mut self.out, &reply.metric);
        match (self.flags.format, reply.length.zip(reply.moves.as_ref())) {
            (TextOrJson::Json, _) => json_line(out, reply),
            (TextOrJson::Text, Some((length, moves))) if is_one_of_many => {
                writeln!(out, "{length} {metric}: {moves}")
            }
            (TextOrJson::Text, Some((length, moves))) => {
                writeln!(out, "Length: {length} (proved optimal, {metric})\nMoves:  {moves}")
            }
            (TextOrJson::Text, None) if is_one_of_many => writeln!(out, "?"),
            (TextOrJson::Text, None) => Ok(()),
        }
    }
}

/// Whether a scramble has about 24 letters, with runs of one letter that no scrambler writes.
fn resembles_facelets(text: &str) -> bool {
    let letters = text.bytes().filter(u8::is_ascii_alphabetic).count();
    (23..=25).contains(&letters)
        && !text.contains(['2', '\''])
        && text.as_bytes().windows(2).any(|pair| pair[0] == pair[1] && pair[0] != b' ')
        && Cube::parse(text, Some(Form::Facelets)).is_err()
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
