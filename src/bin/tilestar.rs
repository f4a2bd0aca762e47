//! The program `tilestar`.

use std::process::ExitCode;

fn main() -> ExitCode {
    tilestar::cli::tilestar(std::env::args_os().collect()).into()
}
