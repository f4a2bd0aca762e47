//! Standard error: notes, warnings, and on a terminal the live lines.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::HumanDuration;

use super::live::LiveLines;
use super::log::ProgressLog;
use super::tally::BatchTally;
use super::text::counted;
use crate::{BuildPlan, Event, TableEvent};

/// Unlike `eprintln!`, this survives a closed standard error.
pub fn to_stderr(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// A topic whose words differ from board to board.
const SMALLER_TABLES: &str = "smaller tables";

#[derive(Default)]
pub struct Console {
    quiet: bool,
    is_live: bool,
    live: Mutex<LiveLines>,
    log: Mutex<Option<ProgressLog>>,
    /// News that every board of a batch might bring is told once.
    told: Mutex<HashSet<String>>,
    /// Whether the next tables to be built are smaller ones, which have had their note.
    expects_smaller: AtomicBool,
}

impl Console {
    pub fn new(quiet: bool) -> Console {
        Console { quiet, is_live: !quiet && io::stderr().is_terminal(), ..Console::default() }
    }

    /// Always shown.
    pub fn say(&self, message: impl Display) {
        self.live().make_way(|| to_stderr(message));
    }

    /// Shown unless `--quiet`.
    pub fn note(&self, message: impl Display) {
        if !self.quiet {
            self.say(message);
        }
    }

    /// Always shown, but only the first time.
    pub fn warn_once(&self, warning: impl Display) {
        if self.is_news(&warning) {
            self.say(format_args!("warning: {warning}"));
        }
    }

    /// Makes way for a result on standard output.
    pub fn clear(&self) {
        let mut live = self.live();
        if !live.is_pinned {
            live.remove();
        }
    }

    fn live(&self) -> MutexGuard<'_, LiveLines> {
        self.live.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_news(&self, topic: impl Display) -> bool {
        self.told.lock().unwrap_or_else(PoisonError::into_inner).insert(topic.to_string())
    }

    /// From here on, a line of progress is written at this interval, if there is one.
    pub fn log_every(&self, interval: Option<Duration>) {
        *self.log.lock().unwrap_or_else(PoisonError::into_inner) = interval.map(ProgressLog::new);
    }

    pub fn show(&self, event: &Event<'_>) {
        let log = &mut *self.log.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(line) = log.as_mut().and_then(|log| log.line(event)) {
            self.say(line);
        }
        let is_smaller = matches!(event, Event::SmallerTables | Event::SmallerTablesToFit(_));
        let follows_smaller = self.expects_smaller.swap(is_smaller, Relaxed);
        match event {
            Event::Table(TableEvent::Planned(plan)) => {
                self.live().tables = (0, plan.missing);
                let note = format!("Building {}. Tables are built once and kept.", cost(plan));
                if !follows_smaller && self.is_news(&note) {
                    self.note(note);
                }
            }
            Event::Table(TableEvent::Building { name, done, .. }) if self.is_live => {
                self.live().show_building(name, *done)
            }
            Event::Table(TableEvent::Waiting) => {
                self.note("Waiting for another process that is building tables.")
            }
            Event::Table(TableEvent::Rebuilding(error)) => {
                self.say(format_args!("warning: {error}; building it again"))
            }
            Event::Table(TableEvent::NotStored(error)) if self.is_news("not stored") => {
                self.say(format_args!(
                    "warning: cannot store tables, so they are kept in memory: {error}"
                ));
            }
            Event::Table(TableEvent::Unguarded(missing)) => {
                self.warn_once(format_args!("table folder: {missing}"))
            }
            Event::GrowingPool(plan) => self.note(format_args!(
                "This board is hard: growing the pool to {} tables.",
                plan.tables
            )),
            Event::DoingWithout(error) => {
                self.warn_once(format_args!("going on without further tables: {error}"))
            }
            Event::NotSaved(error) => self.say(format_args!(
                "warning: cannot save {error}; the search goes on, and the next save tries again"
            )),
            Event::SmallerTables if self.is_news(SMALLER_TABLES) => {
                self.note("The usual tables cannot be built within the time limit, so smaller ones or none are used. `pdbgen build` makes them ahead of time.");
            }
            Event::SmallerTablesToFit(error) if self.is_news(SMALLER_TABLES) => {
                self.note(format_args!(
                    "The usual tables do not fit, so smaller ones are used: {error}."
                ));
            }
            Event::Progress(progress) if self.is_live => self.live().show_search(progress),
            _ => {}
        }
    }

    pub fn is_live(&self) -> bool {
        self.is_live
    }

    /// If its results do not go to the terminal, its bar need not make way for them.
    pub fn begin_batch(&self, plural: &'static str, results_go_elsewhere: bool) {
        let mut live = self.live();
        live.batch = Some(BatchTally::new(plural));
        live.is_pinned = self.is_live && results_go_elsewhere;
    }

    /// The batch has at least so many items, and no more are to come if that `is_final`.
    pub fn batch_has(&self, size: usize, is_final: bool) {
        self.live().batch.iter_mut().for_each(|batch| batch.grow_to(size, is_final));
    }

    pub fn count_one(&self) {
        let mut live = self.live();
        live.batch.iter_mut().for_each(BatchTally::advance);
        live.show_count();
    }

    /// Takes the bar away, and says how far an interrupted batch came.
    pub fn end_batch(&self, was_interrupted: bool) {
        self.live().remove();
        let batch = self.live().batch.take();
        if let Some(batch) = batch.filter(|batch| was_interrupted && batch.is_of_several()) {
            self.note(format_args!("Interrupted with {batch} done."));
        }
    }
}

fn cost(plan: &BuildPlan) -> String {
    let time = HumanDuration(plan.time.max(Duration::from_secs(1)));
    format!(
        "{}: {} of disk, {} of memory, up to {time}",
        counted(plan.missing, "table"),
        plan.new_disk,
        plan.peak_memory
    )
}
