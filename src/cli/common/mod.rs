//! What both programs share.

mod advice;
mod console;
mod failure;
mod flags;
mod manual;
mod text;

pub use advice::Advised;
pub use console::Console;
pub use failure::{Exit, Failure};
pub use flags::{Global, LimitFlags, catalogue};
pub use manual::Manual;
#[allow(unused_imports, reason = "pdbgen counts nothing itself")]
pub use text::{counted, shown};

use std::process::ExitCode;

use tilestar::Cancel;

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

/// A [`Cancel`] that SIGINT or SIGTERM sets off. A signal that comes a second or more after the first
/// ends the program at once; sooner ones are taken as echoes from a parent such as `mpirun`.
pub fn cancel_on_signal() -> Cancel {
    let cancel = Cancel::new();
    let switch = cancel.clone();
    let mut first = None;
    // Without the handler the signal simply ends the program, which is still safe.
    let _ = ctrlc::set_handler(move || {
        if first.get_or_insert_with(std::time::Instant::now).elapsed().as_secs() >= 1 {
            std::process::exit(Exit::Interrupted as i32);
        }
        switch.cancel();
    });
    cancel
}
