//! Where a search stands, gathered from its events.

use serde::Serialize;

use crate::{Cost, Event, Stage, TableEvent};

#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(rename_all = "lowercase")]
enum Activity {
    #[default]
    Starting,
    Building,
    Waiting,
    Choosing,
    Proving,
    Improving,
}

#[derive(Clone, Debug, Serialize)]
struct TableInHand {
    name: String,
    done: f64,
}

/// A line of progress, to serialize as often as wanted. The default is a search that is starting.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(tag = "status", rename = "working")]
pub struct ProgressReply {
    stage: Activity,
    lower_bound: Option<Cost>,
    best: Option<Cost>,
    expanded: u64,
    seconds: f64,
    seconds_left: Option<f64>,
    table: Option<TableInHand>,
    smaller_tables: bool,
}

impl ProgressReply {
    /// Brings it up to date with an event of the search.
    pub fn note(&mut self, event: Event<'_>) {
        match event {
            Event::Table(TableEvent::Building { name, done }) => {
                self.stage = Activity::Building;
                self.table = Some(TableInHand { name: name.to_owned(), done });
            }
            Event::Table(TableEvent::Waiting) => {
                (self.stage, self.table) = (Activity::Waiting, None);
            }
            Event::SmallerTables | Event::SmallerTablesToFit(_) => self.smaller_tables = true,
            Event::Progress(progress) => {
                let (lower_bound, best) = progress.range();
                *self = ProgressReply {
                    stage: match progress.stage {
                        Stage::Proving(_) => Activity::Proving,
                        Stage::Improving => Activity::Improving,
                        Stage::Choosing => Activity::Choosing,
                    },
                    lower_bound: Some(lower_bound),
                    best,
                    expanded: progress.expanded,
                    seconds: progress.time.as_secs_f64(),
                    seconds_left: progress.time_left.map(|left| left.as_secs_f64()),
                    table: None,
                    smaller_tables: self.smaller_tables,
                };
            }
            _ => {}
        }
    }
}
