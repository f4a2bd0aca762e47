//! What both programs share.

mod console;
mod failure;
mod flags;
pub mod inputs;
mod live;
mod log;
mod manual;
mod session;
mod signals;
mod tally;
mod text;

pub use console::{Console, to_stderr};
pub use failure::{Exit, Failure};
pub use flags::{Global, LimitFlags, catalogue, start_solver};
pub use log::LogFlags;
pub use manual::Manual;
pub use session::Session;
#[cfg(feature = "cluster")]
pub use signals::cancel_on_signal;
pub use text::{counted, shown, steers_a_terminal};

use std::io::{self, Write};

/// Runs a program's command, and turns its result into a message and an exit code.
pub fn run(command: impl FnOnce() -> Result<Exit, Failure>) -> u8 {
    crate::share_heaps_under_a_limit();
    crate::explain_fatal_signals(Exit::Failed as u8);
    let exit = command().unwrap_or_else(|failure| {
        if !matches!(failure, Failure::ClosedPipe) {
            to_stderr(format_args!("error: {failure}"));
        }
        failure.exit()
    });
    // Another language's program would not do this as it ends.
    let _ = io::stdout().flush();
    exit as u8
}
