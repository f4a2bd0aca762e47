//! Standard error: notes, warnings, and on a terminal one live line.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use tilestar::{BuildPlan, Event, Progress, Stage, TableEvent};

use super::advice::Advised;
use super::text::counted;

/// Shorter searches would only make the live line flicker.
const SHOW_AFTER: Duration = Duration::from_millis(200);
const BAR_STEPS: u64 = 1000;

/// Unlike `eprintln!`, this survives a closed standard error.
pub(super) fn to_stderr(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

#[derive(Default)]
struct LiveLine {
    bar: Option<ProgressBar>,
    /// How many tables of the current plan are built, and how many it has.
    tables: (usize, usize),
}

pub struct Console {
    quiet: bool,
    is_live: bool,
    live: Mutex<LiveLine>,
    told_smaller: AtomicBool,
    told_not_stored: AtomicBool,
}

impl Console {
    pub fn new(quiet: bool) -> Console {
        Console {
            quiet,
            is_live: !quiet && io::stderr().is_terminal(),
            live: Mutex::default(),
            told_smaller: AtomicBool::new(false),
            told_not_stored: AtomicBool::new(false),
        }
    }

    /// Always shown.
    pub fn say(&self, message: impl Display) {
        self.clear();
        to_stderr(message);
    }

    /// Shown unless `--quiet`.
    pub fn note(&self, message: impl Display) {
        if !self.quiet {
            self.say(message);
        }
    }

    /// Takes the live line away, so that something else can be printed.
    pub fn clear(&self) {
        if let Some(bar) = self.is_live.then(|| self.live().bar.take()).flatten() {
            bar.finish_and_clear();
        }
    }

    fn live(&self) -> MutexGuard<'_, LiveLine> {
        self.live.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn show(&self, event: &Event<'_>) {
        match event {
            Event::Table(TableEvent::Planned(plan)) => {
                self.live().tables = (0, plan.missing);
                self.note(format_args!("Building {}. Tables are built once and kept.", cost(plan)));
            }
            Event::Table(TableEvent::Building { name, done, .. }) => {
                self.show_building(name, *done)
            }
            Event::Table(TableEvent::Waiting) => {
                self.note("Waiting for another process that is building tables.")
            }
            Event::Table(TableEvent::Rebuilding(error)) => {
                self.say(format_args!("warning: {error}; building it again"))
            }
            Event::Table(TableEvent::NotStored(error))
                if !self.told_not_stored.swap(true, Relaxed) =>
            {
                self.say(format_args!(
                    "warning: cannot store tables, so they are kept in memory: {}",
                    error.advised()
                ));
            }
            Event::GrowingPool(plan) => self.note(format_args!(
                "This board is hard: growing the pool to {} tables.",
                plan.tables
            )),
            Event::DoingWithout(error) => self
                .say(format_args!("warning: going on without further tables: {}", error.advised())),
            Event::SmallerTables if !self.told_smaller.swap(true, Relaxed) => {
                self.note("The usual tables cannot be built within the time limit, so smaller ones are used. `pdbgen build` makes them ahead of time.");
            }
            Event::Progress(progress) if self.is_live && progress.time >= SHOW_AFTER => {
                self.draw(None, |_| describe(progress));
            }
            _ => {}
        }
    }

    fn show_building(&self, name: &str, done: f64) {
        if done == 0.0 && name.ends_with(".pdb") {
            self.live().tables.0 += 1;
        }
        if self.is_live {
            self.draw(Some(done), |(built, all)| match name.ends_with(".pdb") && built <= all {
                true => format!("{name} ({built} of {all})"),
                false => name.to_owned(),
            });
        }
    }

    fn draw(&self, done: Option<f64>, message: impl FnOnce((usize, usize)) -> String) {
        let mut live = self.live();
        let message = message(live.tables);
        let template = if done.is_some() {
            "{spinner} [{bar:30}] {percent:>3}% {wide_msg}"
        } else {
            "{spinner} {wide_msg}"
        };
        let bar = live.bar.get_or_insert_with(|| {
            let bar = ProgressBar::new(BAR_STEPS);
            bar.enable_steady_tick(Duration::from_millis(120));
            bar
        });
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.set_position((done.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
        bar.set_message(message);
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.clear();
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

fn describe(progress: &Progress) -> String {
    let mut parts = vec![match progress.stage {
        Stage::Proving(bound) => format!("bound {bound}"),
        Stage::Choosing => format!("at least {}, choosing partitions", progress.lower_bound),
        _ => format!("at least {}, seeking shorter", progress.lower_bound),
    }];
    parts.extend(progress.best.map(|best| format!("best {best}")));
    parts.push(format!("{} expansions", HumanCount(progress.expanded)));
    parts.push(format!("{:.1} M/s", progress.expanded as f64 / progress.time.as_secs_f64() / 1e6));
    parts.extend(progress.time_left.map(|left| format!("about {:#} left", HumanDuration(left))));
    parts.join(", ")
}
