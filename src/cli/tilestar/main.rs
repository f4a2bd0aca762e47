//! `tilestar`: solves sliding puzzles and the 2×2×2 cube.

mod bench;
#[path = "../common/mod.rs"]
mod common;
mod cube;
mod flags;
mod hint;
mod input;
mod plot;
mod prompt;
mod random;
mod ranks;
mod render;
mod report;
mod serve;
mod solve;
mod verify;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use common::{Global, Manual};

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
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Solve a board, or a file of boards
    Solve(Box<solve::Solve>),
    /// Replay moves, and say where they go wrong
    Verify(verify::Verify),
    /// Give the distance, and every first move that keeps it optimal
    Hint(hint::Hint),
    /// Print uniformly random solvable boards, one a line
    Random(random::Random),
    /// Measure how table generation and search scale with threads
    Bench(bench::Bench),
    /// Solve, draw or scramble the 2x2x2 cube
    #[command(subcommand)]
    Cube(cube::CubeCommand),
    /// Serve a local page to play and solve both puzzles, and its JSON API
    Serve(serve::Serve),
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

fn main() -> ExitCode {
    let Cli { command, global } = Cli::parse_from(std::env::args_os().map(board_as_value));
    common::run(|| match command {
        Command::Solve(solve) => solve.run(&global),
        Command::Verify(verify) => verify.run(),
        Command::Hint(hint) => hint.run(&global),
        Command::Random(random) => random.run(),
        Command::Bench(bench) => bench.run(&global),
        Command::Cube(cube) => cube.run(&global),
        Command::Serve(serve) => serve.run(&global),
        Command::Manual(manual) => manual.run(Cli::command()),
    })
}
