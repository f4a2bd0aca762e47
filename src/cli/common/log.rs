//! A line of progress now and then, for a run that has no terminal to watch.

use std::time::{Duration, Instant};

use clap::Args;

use super::live::time_left;
use crate::{Event, Progress, Stage, TableEvent, TimeLimit};

const USUAL_INTERVAL: Duration = Duration::from_secs(60);

#[derive(Args, Debug)]
pub struct LogFlags {
    /// Write a line of progress to standard error this often, or none [default: 60s with a checkpoint]
    #[arg(long, value_name = "TIME", help_heading = "Output", hide_short_help = true)]
    log_every: Option<TimeLimit>,
}

impl LogFlags {
    pub fn interval(&self, is_on_by_default: bool) -> Option<Duration> {
        match self.log_every {
            Some(TimeLimit::After(interval)) => Some(interval),
            Some(_) => None,
            None => is_on_by_default.then_some(USUAL_INTERVAL),
        }
    }
}

pub(super) struct ProgressLog {
    interval: Duration,
    written: Instant,
    /// The first progress since the last line, which the rate is told from.
    mark: Option<Progress>,
}

impl ProgressLog {
    pub fn new(interval: Duration) -> ProgressLog {
        ProgressLog { interval, written: Instant::now(), mark: None }
    }

    /// The line for an event, if one is due.
    pub fn line(&mut self, event: &Event<'_>) -> Option<String> {
        if let Event::Progress(now) = event {
            // Counts that fall are those of the next board.
            self.mark = self.mark.filter(|mark| mark.expanded <= now.expanded).or(Some(*now));
        }
        if self.written.elapsed() < self.interval {
            return None;
        }
        let line = match event {
            Event::Progress(now) => describe(now, &self.mark.replace(*now)?),
            Event::Table(TableEvent::Building { name, done, .. }) => {
                format!("building {name}: {:.0}% done", 100.0 * done)
            }
            _ => return None,
        };
        self.written = Instant::now();
        Some(line)
    }
}

fn describe(now: &Progress, before: &Progress) -> String {
    let activity = match (now.stage, now.share_done) {
        (Stage::Proving(bound), Some(share)) => {
            format!("bound {}, {:.1}% done", now.cost_of_bound(bound), 100.0 * share)
        }
        (Stage::Proving(bound), None) => format!("bound {}", now.cost_of_bound(bound)),
        (Stage::Choosing, _) => "choosing partitions".into(),
        _ => "seeking shorter".into(),
    };
    let (expanded, time) = match now.time.checked_sub(before.time).filter(|it| !it.is_zero()) {
        Some(time) => (now.expanded - before.expanded, time),
        None => (now.expanded, now.time),
    };
    let rate = expanded as f64 / time.as_secs_f64().max(1e-6) / 1e6;
    let (least, best) = now.range();
    let best = best.map_or("none".into(), |best| best.to_string());
    let (seconds, left) = (now.time.as_secs_f64(), time_left(now.time_left));
    format!("{seconds:.1} s: {activity}, {rate:.1} M/s, lower bound {least}, best {best}{left}")
}
