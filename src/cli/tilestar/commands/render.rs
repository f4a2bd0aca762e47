//! `tilestar render`.

use std::io::Write;
use std::path::Path;

use clap::Args;

use crate::api;
use crate::cli::common::{Exit, Failure};
use crate::cli::tilestar::moves::MovesFlags;
use crate::cli::tilestar::output::Format;

const EXAMPLES: &str = "Examples:
  tilestar render \"8 6 7/2 5 4/3 0 1\" -o board.svg
  tilestar solve 867254301 --format moves | tilestar render 867254301 - -o solution.svg";

const OTHER_PICTURES: [&str; 6] = ["png", "jpg", "jpeg", "gif", "webp", "pdf"];

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("output", |flag| flag.value_name("FILE.svg").help("Write the picture to a file")))]
pub struct RenderArgs {
    #[command(flatten)]
    given: MovesFlags,
}

impl RenderArgs {
    pub fn run(self) -> Result<Exit, Failure> {
        let (entry, text) = self.given.read()?;
        let ending =
            self.given.output.output.as_deref().and_then(Path::extension).unwrap_or_default();
        if OTHER_PICTURES.iter().any(|other| ending.eq_ignore_ascii_case(other)) {
            return Err(Failure::usage("-o: the picture is SVG, so name it FILE.svg"));
        }
        let puzzle = &entry.problem.puzzle;
        let text = text.unwrap_or_default();
        let notation = self.given.notation.or_else(|| api::solving_notation(puzzle, &text));
        let moves =
            notation.unwrap_or_default().read(puzzle.start(), &text).map_err(Failure::usage)?;
        let picture = api::picture(puzzle, &moves).map_err(Failure::usage)?;
        let mut out = self.given.output.open(Format::Text, "")?;
        out.write_all(picture.as_bytes())?;
        out.flush()?;
        Ok(Exit::Success)
    }
}
