//! `tilestar render`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use tilestar::api;

use crate::common::{Exit, Failure};
use crate::moves::MovesFlags;
use crate::output::{Format, Output};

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
            return Err(Failure::usage("-o: the picture is SVG, so name it FILE.svg"));
        }
        let puzzle = &entry.problem.puzzle;
        let (moves, _) =
            self.given.parse(puzzle, &text.unwrap_or_default()).map_err(Failure::usage)?;
        let picture = api::picture(puzzle, &moves).map_err(Failure::usage)?;
        let mut out = Output::new(Format::Text, "").with_file(self.output.as_deref())?;
        out.write_all(picture.as_bytes())?;
        out.flush()?;
        Ok(Exit::Success)
    }
}
