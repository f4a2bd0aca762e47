//! Keeping a batch's results, its unreadable boards and its count in input order.

use std::collections::VecDeque;
use std::io;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tilestar::{Answer, Cancel, Length, Outcome, SolveError};

use crate::input::BoardOrFault;
use crate::report::Reporter;

/// Reports good and bad boards in input order, though only the good ones go to the solver.
/// Events reach it from any thread.
pub struct OrderedReporter<'a> {
    pub report: Reporter<'a>,
    pub waiting: VecDeque<BoardOrFault>,
    pub failed: Option<io::Error>,
    pub cancel: Cancel,
}

impl OrderedReporter<'_> {
    /// Reports the bad boards that come next, and checks the stated length of the next good one.
    pub fn move_on(&mut self) -> io::Result<()> {
        while let Some(Err(fault)) = self.waiting.front() {
            self.report.console.clear();
            self.report.fault(fault)?;
            self.report.console.count_one();
            self.waiting.pop_front();
        }
        self.doubt_goal(Length(0), None);
        Ok(())
    }

    pub fn doubt_goal(&mut self, lower_bound: Length, best: Option<Length>) {
        if let Some(Ok(entry)) = self.waiting.front() {
            self.report.doubt_goal(entry, lower_bound, best);
        }
    }

    pub fn deliver(&mut self, result: Result<Outcome, SolveError>) -> ControlFlow<()> {
        if let Some(Ok(entry)) = self.waiting.pop_front() {
            let is_cut_short = self.cancel.is_cancelled()
                && result
                    .as_ref()
                    .is_ok_and(|it| matches!(it.answer, Answer::Unproved(_) | Answer::Stopped(_)));
            if is_cut_short {
                // It has no length to compare yet, and no board follows it.
                self.report.check = false;
            } else {
                self.report.console.count_one();
            }
            let reported = self.report.result(&entry, result).and_then(|()| self.move_on());
            self.failed = self.failed.take().or(reported.err());
        }
        if self.failed.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

pub fn lock<'m, 'a>(
    ordered: &'m Mutex<OrderedReporter<'a>>,
) -> MutexGuard<'m, OrderedReporter<'a>> {
    ordered.lock().unwrap_or_else(PoisonError::into_inner)
}
