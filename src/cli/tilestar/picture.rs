//! `tilestar render`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use tilestar::api;

use crate::common::{Exit, Failure};
use crate::moves::MovesFlags;
use crate::render::Format;
use crate::report::Sink;

const EXAMPLES: &str = "Examples:
  tilestar render \"8 6 7/2 5 4/3 0 1\" -o board.svg
  tilestar solve 867254301 --format moves | tilestar render 867254301 - -o solution.svg";

const OTHER_PICTURES: [&str; 6] = ["png", "jpg", "jpeg", "gif", "webp", "pdf"];

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct RenderArgs {
    #[command(flatten)]
    given: MovesFlags,

    /// Where to write the picture [default: standard output]
    #[arg(short, long, value_name = "FILE.svg", help_heading = "Output")]
    output: Option<PathBuf>,
}

impl RenderArgs {
    pub fn run(self) -> Result<Exit, Failure> {
        let (entry, text) = self.given.read()?;
        let ending = self.output.as_deref().and_then(Path::extension).unwrap_or_default();
        if OTHER_PICTURES.iter().any(|other| ending.eq_ignore_ascii_case(other)) {
            return Err(Failure::Usage("-o: the picture is SVG, so name it FILE.svg".into()));
        }
        if self.output.as_deref().is_some_and(|output| self.given.reads(output)) {
            return Err(Failure::Usage("-o names the input, which it would destroy".into()));
        }
        let puzzle = &entry.problem.puzzle;
        let parsed = self.given.parse(puzzle, &text.unwrap_or_default());
        let (moves, _) = parsed.map_err(|error| Failure::Usage(error.to_string()))?;
        let picture =
            api::picture(puzzle, &moves).map_err(|error| Failure::Usage(error.to_string()))?;
        let mut sink = Sink::new(self.output, Format::Text)?;
        sink.write_all(picture.as_bytes())?;
        sink.flush()?;
        Ok(Exit::Success)
    }
}
