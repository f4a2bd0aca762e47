//! The lines that a terminal keeps up to date: a batch's bar, and below it the work in hand.

use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use super::tally::BatchTally;
use crate::{Progress, Stage};

/// Shorter work would only make the lines flicker.
const SHOW_AFTER: Duration = Duration::from_millis(200);
const REDRAW_EVERY: Duration = Duration::from_millis(120);
const BAR_STEPS: u64 = 1000;

#[derive(Default)]
pub(super) struct LiveLines {
    bar: Option<ProgressBar>,
    drawn: Option<Instant>,
    pub batch: Option<BatchTally>,
    /// Whether the batch's bar stays between results, since they do not go to the terminal.
    pub is_pinned: bool,
    /// How many tables of the current plan are built, and how many it has.
    pub tables: (usize, usize),
}

impl LiveLines {
    /// Takes the lines away while `print` runs. Unless pinned, they stay away until the next news.
    pub fn make_way(&mut self, print: impl FnOnce()) {
        if !self.is_pinned {
            self.remove();
        }
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn remove(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    pub fn show_count(&mut self) {
        let is_due = self.drawn.is_none_or(|drawn| drawn.elapsed() >= REDRAW_EVERY);
        if self.is_pinned && is_due && self.shown_batch().is_some() {
            self.draw(None, String::new());
        }
    }

    pub fn show_search(&mut self, progress: &Progress) {
        if progress.time >= SHOW_AFTER {
            self.draw(None, describe(progress));
        } else {
            self.show_count();
        }
    }

    pub fn show_building(&mut self, name: &str, done: f64) {
        let is_table = name.ends_with(".pdb") || name.ends_with(".costs");
        self.tables.0 += usize::from(is_table && done == 0.0);
        let (built, all) = self.tables;
        let place =
            if is_table && built <= all { format!(" ({built} of {all})") } else { String::new() };
        self.draw(Some(done), format!("{:3.0}% {name}{place}", 100.0 * done));
    }

    fn shown_batch(&self) -> Option<&BatchTally> {
        self.batch.as_ref().filter(|batch| batch.is_of_several() && batch.age() >= SHOW_AFTER)
    }

    fn draw(&mut self, done: Option<f64>, work: String) {
        let batch = self.shown_batch();
        let template = match (batch, done) {
            (Some(_), _) if work.is_empty() => "{spinner} [{bar:20}] {prefix}",
            (Some(_), _) => "{spinner} [{bar:20}] {prefix}\n  {wide_msg}",
            (None, Some(_)) => "{spinner} [{bar:30}] {wide_msg}",
            (None, None) => "{spinner} {wide_msg}",
        };
        let share = batch.map(BatchTally::share_done).or(done).unwrap_or(0.0);
        let count = batch.map(|batch| format!("{batch}{}", time_left(batch.time_left())));
        let Ok(style) = ProgressStyle::with_template(template) else { return };
        let bar = self.bar.get_or_insert_with(|| {
            let bar = ProgressBar::new(BAR_STEPS).with_style(style.clone());
            bar.enable_steady_tick(REDRAW_EVERY);
            bar
        });
        bar.set_style(style.progress_chars("=> "));
        bar.update(|state| state.set_pos((share * BAR_STEPS as f64) as u64));
        bar.set_prefix(count.unwrap_or_default());
        bar.set_message(work);
        self.drawn = Some(Instant::now());
    }
}

pub(super) fn time_left(left: Option<Duration>) -> String {
    left.map(|left| format!(", about {:#} left", HumanDuration(left))).unwrap_or_default()
}

/// A narrow terminal cuts the end off, so what matters most comes first.
fn describe(progress: &Progress) -> String {
    let (Progress { expanded, time, .. }, (lower_bound, best)) = (*progress, progress.range());
    let best = best.map(|best| format!(", best {best}")).unwrap_or_default();
    let (count, seconds) = (HumanCount(expanded), time.as_secs_f64());
    let activity = match progress.stage {
        Stage::Proving(bound) => {
            let (left, rate) = (time_left(progress.time_left), expanded as f64 / seconds / 1e6);
            let bound = progress.cost_of_bound(bound);
            return format!("bound {bound}{left}{best}, {rate:.1} M/s, {count} expansions");
        }
        Stage::Choosing => "choosing partitions",
        _ => "seeking shorter",
    };
    format!("at least {lower_bound}{best}, {activity}, {seconds:.1} s so far")
}
