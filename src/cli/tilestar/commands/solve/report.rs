//! What `solve` and `resume` say about each board.

use std::io;

use serde::Serialize;

use super::check;
use super::flags::RunFlags;
use super::summary::Summary;
use crate::api::{Problem, SolveReply};
use crate::cli::common::{Console, Exit};
use crate::cli::tilestar::input::{InputBoard, Origin};
use crate::cli::tilestar::output::Format;
use crate::cli::tilestar::printer::Printer;
use crate::cli::tilestar::report::Report;
use crate::cli::tilestar::results;
use crate::{Answer, Event, Length, Outcome, Puzzle};

pub struct SolveReport<'a> {
    args: &'a RunFlags,
    /// Of a goal that does not suit the file's lengths, which is said once.
    has_warned: bool,
    pub summary: Summary,
}

impl<'a> SolveReport<'a> {
    pub fn new(args: &'a RunFlags) -> SolveReport<'a> {
        SolveReport { args, has_warned: false, summary: Summary::default() }
    }

    fn check_goal(
        &mut self,
        console: &Console,
        entry: &InputBoard,
        bounds: (Length, Option<Length>),
    ) {
        if !self.has_warned
            && let Some(warning) = check::goal_warning(entry, bounds.0, bounds.1)
        {
            self.has_warned = true;
            console.say(format_args!("warning: {warning}"));
        }
    }
}

impl Report for SolveReport<'_> {
    type Task = Puzzle;
    type Finding = Outcome;

    fn task(entry: &InputBoard) -> Puzzle {
        entry.puzzle()
    }

    fn columns(&self) -> String {
        format!("{} error {}", results::COLUMNS, results::COST_COLUMNS)
    }

    fn found(
        &mut self,
        printer: &mut Printer<'_>,
        entry: &InputBoard,
        outcome: &Outcome,
    ) -> io::Result<()> {
        let (args, console, origin) = (self.args, printer.console, &entry.origin);
        self.summary.add(outcome);
        results::outcome(&mut printer.out, entry, outcome, args.notation, args.all)?;
        let exit = args.search.exit(outcome, outcome.is_optimal());
        printer.raise(exit);
        let has_words = matches!(args.format, Format::Text | Format::Steps);
        if let Some(shortfall) = results::shortfall(entry, outcome) {
            match exit {
                Exit::Failed => printer.error(exit, format_args!("{origin}: {shortfall}"))?,
                Exit::Unsolvable if !has_words => {
                    console.note(format_args!("{origin}: {shortfall}"))
                }
                Exit::Success if args.format.is_bare() => {
                    printer.say(exit, format_args!("{origin}: {shortfall}"))?
                }
                _ => {}
            }
        }
        if args.format.is_bare() && outcome.all.as_ref().is_some_and(|all| !all.complete) {
            let caveat = "the list of optimal solutions may be incomplete";
            printer.say(exit, format_args!("{origin}: {caveat}"))?;
        }
        self.check_goal(console, entry, (outcome.lower_bound, outcome.length()));
        // A board that a signal cut short has no length to compare yet.
        if args.check
            && !printer.is_cut_short
            && let Some((exit, words)) = check::objection(entry, outcome)
        {
            printer.error(exit, format_args!("{origin}: --check{words}"))?;
        }
        Ok(())
    }

    fn failed(
        &mut self,
        origin: &Origin,
        problem: Option<&Problem>,
        error: String,
    ) -> impl Serialize {
        self.summary.failed += usize::from(origin.line.is_some());
        SolveReply::failed(error, problem, self.args.notation, self.args.all)
    }

    fn watch(&mut self, console: &Console, entry: &InputBoard, event: Option<&Event<'_>>) {
        match event {
            None => self.check_goal(console, entry, (Length(0), None)),
            Some(Event::Progress(now)) => {
                self.check_goal(console, entry, (now.lower_bound, now.best))
            }
            Some(event) if self.args.verbose => narrate(console, &entry.problem.puzzle, event),
            Some(_) => {}
        }
    }

    fn is_complete(outcome: &Outcome) -> bool {
        matches!(outcome.answer, Answer::Optimal(_) | Answer::Unsolvable)
    }
}

fn narrate(console: &Console, puzzle: &Puzzle, event: &Event<'_>) {
    match *event {
        Event::Completed { bound, expanded, .. } => {
            let bound = puzzle.cost_of_bound(bound);
            console.say(format_args!("bound {bound}: no solution in {expanded} expansions"))
        }
        Event::Chose { partitions, patterns, reversed, walking, .. } => {
            let direction = if reversed { "goal to start" } else { "start to goal" };
            let walking = if walking { " and walking distance" } else { "" };
            console.say(format_args!(
                "chose {partitions} partitions of {patterns} patterns{walking}, from {direction}"
            ));
        }
        _ => {}
    }
}
