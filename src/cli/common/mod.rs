//! What both programs share.

mod advice;
mod console;
mod failure;
mod flags;
mod live;
mod manual;
mod rules;
mod signals;
#[allow(dead_code, reason = "pdbgen has no batches")]
mod tally;
mod text;

pub use advice::Advised;
pub use console::Console;
pub use failure::{Exit, Failure};
#[allow(unused_imports, reason = "pdbgen has one solver")]
pub use flags::start_solver;
pub use flags::{Global, LimitFlags, catalogue};
pub use manual::Manual;
pub use rules::RuleFlags;
pub use signals::cancel_on_signal;
#[allow(unused_imports, reason = "pdbgen has no batches")]
pub use tally::{Tally, Total};
#[allow(unused_imports, reason = "pdbgen counts nothing itself")]
pub use text::{counted, shown};

use std::process::ExitCode;

/// Runs a program's command, and turns its result into a message and an exit code.
pub fn run(command: impl FnOnce() -> Result<Exit, Failure>) -> ExitCode {
    let exit = command().unwrap_or_else(|failure| {
        if !matches!(failure, Failure::ClosedPipe) {
            console::to_stderr(format_args!("error: {failure}"));
        }
        failure.exit()
    });
    ExitCode::from(exit as u8)
}
