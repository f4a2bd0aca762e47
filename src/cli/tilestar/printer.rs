//! The results of a batch, the messages between them, and the exit code that they call for.

use std::fmt::Display;
use std::io::{self, Write};

use crate::cli::common::{Console, Exit};
use crate::cli::tilestar::output::Output;

pub struct Printer<'a> {
    pub out: Output,
    pub console: &'a Console,
    pub exit: Exit,
    /// Whether a signal ended the search for the result in hand.
    pub is_cut_short: bool,
}

impl<'a> Printer<'a> {
    pub fn new(out: Output, console: &'a Console) -> Printer<'a> {
        Printer { out, console, exit: Exit::Success, is_cut_short: false }
    }

    pub fn raise(&mut self, exit: Exit) {
        self.exit = self.exit.max(exit);
    }

    /// Prints a message after the results that came before it.
    pub fn say(&mut self, exit: Exit, message: impl Display) -> io::Result<()> {
        self.raise(exit);
        self.out.flush()?;
        self.console.say(message);
        Ok(())
    }

    pub fn error(&mut self, exit: Exit, error: impl Display) -> io::Result<()> {
        self.say(exit, format_args!("error: {error}"))
    }
}
