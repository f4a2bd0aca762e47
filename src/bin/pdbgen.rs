//! The program `pdbgen`.

use std::process::ExitCode;

fn main() -> ExitCode {
    tilestar::cli::pdbgen(std::env::args_os().collect()).into()
}
