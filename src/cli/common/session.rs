//! What every command that searches has round it: a console, and a switch that signals throw.

use std::sync::Arc;

use super::console::Console;
use super::failure::Exit;
use super::flags::Global;
use super::signals::cancel_on_signal;
use crate::{Cancel, Control, Event};

pub struct Session {
    pub console: Arc<Console>,
    pub cancel: Cancel,
    show: Box<dyn Fn(Event<'_>) + Sync>,
}

impl Session {
    /// From here on, a signal no longer ends the program at once.
    pub fn start(global: &Global) -> Session {
        let console = Arc::new(Console::new(global.quiet));
        let shared = console.clone();
        let show = Box::new(move |event: Event<'_>| shared.show(&event));
        Session { console, cancel: cancel_on_signal(), show }
    }

    /// Shows a search on the console, and stops it on a signal.
    pub fn control(&self) -> Control<'_> {
        Control::new().cancelled_by(self.cancel.clone()).reporting_to(&*self.show)
    }

    /// `exit`, unless a signal has come.
    pub fn exit(&self, exit: Exit) -> Exit {
        if self.cancel.is_cancelled() { Exit::Interrupted } else { exit }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.console.end_batch(false);
    }
}
