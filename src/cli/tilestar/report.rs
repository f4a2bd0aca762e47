//! Reporting a batch in input order, though only its good boards go to the solver.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::ops::ControlFlow;

use serde::Serialize;

use crate::api::Problem;
use crate::cli::common::{Console, Exit, Failure};
use crate::cli::tilestar::input::{BoardOrFault, InputBoard, Origin};
use crate::cli::tilestar::printer::Printer;
use crate::{Cancel, Event};

/// How a command tells what it has found out about each board.
pub trait Report: Send {
    /// What the search is given of a board.
    type Task;
    type Finding;

    fn task(entry: &InputBoard) -> Self::Task;

    /// The first columns of CSV, with spaces between.
    fn columns(&self) -> String;

    fn found(
        &mut self,
        printer: &mut Printer<'_>,
        entry: &InputBoard,
        finding: &Self::Finding,
    ) -> io::Result<()>;

    /// The record for a board without a finding.
    fn failed(
        &mut self,
        origin: &Origin,
        problem: Option<&Problem>,
        error: String,
    ) -> impl Serialize;

    /// Hears of a board before its search, and then of each event of that search.
    fn watch(&mut self, _: &Console, _: &InputBoard, _: Option<&Event<'_>>) {}

    /// Whether no signal can have cut this finding short. The first that one has ends the batch.
    fn is_complete(_: &Self::Finding) -> bool {
        false
    }
}

/// The good and bad boards that have not been reported. Events reach it from any thread.
pub struct ReportQueue<'a, R> {
    pub printer: Printer<'a>,
    report: &'a mut R,
    cancel: &'a Cancel,
    waiting: VecDeque<BoardOrFault>,
    /// Why the output takes no more.
    broken: Option<io::Error>,
}

impl<'a, R: Report> ReportQueue<'a, R> {
    pub fn new(printer: Printer<'a>, report: &'a mut R, cancel: &'a Cancel) -> Self {
        ReportQueue { printer, report, cancel, waiting: VecDeque::new(), broken: None }
    }

    pub fn begin(&mut self, items: Vec<BoardOrFault>) -> io::Result<()> {
        self.waiting = items.into();
        self.move_on()
    }

    pub fn end(&mut self) -> io::Result<()> {
        self.broken.take().map_or_else(|| self.printer.out.flush(), Err)
    }

    pub fn hear(&mut self, event: &Event<'_>) {
        // Any event means that the next result will take a while, so show those so far.
        if let Err(error) = self.printer.out.flush() {
            self.broken.get_or_insert(error);
            self.cancel.cancel();
        }
        self.printer.console.show(event);
        if let Some(Ok(entry)) = self.waiting.front() {
            self.report.watch(self.printer.console, entry, Some(event));
        }
    }

    pub fn deliver(&mut self, found: Result<R::Finding, Failure>) -> ControlFlow<()> {
        let is_complete = found.as_ref().is_ok_and(R::is_complete);
        self.printer.is_cut_short = !is_complete && self.cancel.is_cancelled();
        if let Some(Ok(entry)) = self.waiting.pop_front()
            && let Err(error) = self.print(&entry, found).and_then(|()| self.move_on())
        {
            self.broken.get_or_insert(error);
        }
        let is_over = self.broken.is_some() || self.printer.is_cut_short;
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn print(&mut self, entry: &InputBoard, found: Result<R::Finding, Failure>) -> io::Result<()> {
        let (console, origin) = (self.printer.console, &entry.origin);
        let finding = match found {
            Ok(finding) => finding,
            Err(failure) => {
                let error = format!("{origin}: {failure}");
                return self.fail(origin, Some(&entry.problem), error, failure.exit());
            }
        };
        if !self.printer.is_cut_short {
            console.count_one();
        }
        console.clear();
        self.report.found(&mut self.printer, entry, &finding)?;
        self.printer.out.flush_if_due()
    }

    /// Reports the bad boards that come next, up to a good one.
    fn move_on(&mut self) -> io::Result<()> {
        while self.waiting.front().is_some_and(Result::is_err)
            && let Some(Err(fault)) = self.waiting.pop_front()
        {
            self.fail(&fault.origin, None, fault.message, Exit::BadInput)?;
        }
        if let Some(Ok(entry)) = self.waiting.front() {
            self.report.watch(self.printer.console, entry, None);
        }
        Ok(())
    }

    /// A board without a finding still has its line, in the formats that give each board one.
    fn fail(
        &mut self,
        origin: &Origin,
        problem: Option<&Problem>,
        error: String,
        exit: Exit,
    ) -> io::Result<()> {
        let Printer { out, console, .. } = &mut self.printer;
        console.count_one();
        console.clear();
        let reply = self.report.failed(origin, problem, error.clone());
        // Input with no board at all must not wipe an output file.
        let has_line = origin.line.is_some() || out.path.is_none();
        if has_line && out.format.is_record() {
            out.reply(origin, reply)?;
        } else if has_line && out.format.is_bare() {
            writeln!(out, "?")?;
        }
        self.printer.error(exit, error)
    }
}
