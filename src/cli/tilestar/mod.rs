//! `tilestar`: solves sliding puzzles and the 2×2×2 cube.
//!
//! Each of the `commands` takes its boards from `input`, asks the solver, and writes `results` to an
//! `output`. Those that stream many boards share the way between, in `batch`.

mod batch;
mod commands;
mod flags;
mod help;
mod input;
mod moves;
mod output;
mod printer;
mod prompt;
mod ranks;
mod report;
mod results;
mod sheet;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::common::{self, Global, Manual};
use commands::{
    apply, bench, checkpoint, cube, estimate, hint, random, render, review, serve, solve, verify,
};

const EXAMPLES: &str = "Examples:
  tilestar solve \"8 6 7/2 5 4/3 0 1\"
  tilestar solve -f boards.txt --goal first --format json
  tilestar random 5x5 | tilestar solve --time-limit 2s
  tilestar hint \"1 2 3/0 4 6/7 5 8\"
  tilestar cube solve \"R U2 F' L\"
  tilestar serve";

/// Find shortest solutions to sliding puzzles and the 2x2x2 cube
#[derive(Debug, Parser)]
#[command(name = "tilestar", version, after_help = EXAMPLES)]
struct TilestarArgs {
    #[command(subcommand)]
    command: TilestarCommand,
    #[command(flatten)]
    global: Global,
}

#[derive(Debug, Subcommand)]
enum TilestarCommand {
    /// Solve a board, or a file of boards
    Solve(Box<solve::SolveArgs>),
    /// Go on with a checkpoint, or a part of one
    Resume(Box<solve::ResumeArgs>),
    /// Look into a checkpoint, split it into jobs, or merge those
    #[command(subcommand)]
    Checkpoint(checkpoint::CheckpointCommand),
    /// Replay moves, and say where they go wrong
    Verify(verify::VerifyArgs),
    /// Give the distance, and every first move that keeps it optimal
    Hint(hint::HintArgs),
    /// Print random solvable boards, or ones at an exact distance
    Random(random::RandomArgs),
    /// Name each move of a solution that lost ground, and a better one
    Grade(review::GradeArgs),
    /// Make a solution shorter, on any size of board
    Shorten(review::ShortenArgs),
    /// Print the board after some moves
    Apply(apply::ApplyArgs),
    /// Draw a board as SVG; with moves, as an animation
    Render(render::RenderArgs),
    /// Give each heuristic's value, or predict what a proof would cost
    Estimate(estimate::EstimateArgs),
    /// Measure how table generation and search scale with threads
    Bench(bench::BenchArgs),
    /// Solve, draw or scramble the 2x2x2 cube
    #[command(subcommand)]
    Cube(cube::CubeCommand),
    /// Serve a local page to play and solve both puzzles, and its JSON API
    Serve(serve::ServeArgs),
    #[command(flatten)]
    Manual(Manual),
}

/// Keeps a board that begins with its blank, as in `-1,0,1,2` or `- 1 2 3`, from passing for a flag.
fn board_as_value(argument: OsString) -> OsString {
    let is_board = |text: &&str| {
        text.starts_with('-')
            && !text.trim_start_matches('-').starts_with(char::is_alphabetic)
            && text.contains([' ', ',', ';', '/'])
    };
    argument.to_str().filter(is_board).map(|text| format!(" {text}").into()).unwrap_or(argument)
}

/// Runs `tilestar`.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let arguments = arguments.into_iter().map(board_as_value);
    let matches = help::grouped(TilestarArgs::command()).get_matches_from(arguments);
    let TilestarArgs { command, global } =
        TilestarArgs::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    common::run(|| match command {
        TilestarCommand::Solve(solve) => solve.run(&global),
        TilestarCommand::Resume(resume) => resume.run(&global),
        TilestarCommand::Checkpoint(checkpoint) => checkpoint.run(&global),
        TilestarCommand::Verify(verify) => verify.run(&global),
        TilestarCommand::Hint(hint) => hint.run(&global),
        TilestarCommand::Random(random) => random.run(&global),
        TilestarCommand::Grade(grade) => grade.run(&global),
        TilestarCommand::Shorten(shorten) => shorten.run(&global),
        TilestarCommand::Apply(apply) => apply.run(&global),
        TilestarCommand::Render(render) => render.run(),
        TilestarCommand::Estimate(estimate) => estimate.run(&global),
        TilestarCommand::Bench(bench) => bench.run(&global),
        TilestarCommand::Cube(cube) => cube.run(&global),
        TilestarCommand::Serve(serve) => serve.run(&global),
        TilestarCommand::Manual(manual) => manual.run(TilestarArgs::command()),
    })
}
