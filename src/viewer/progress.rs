//! Where a search stands.
//!
//! Events overwrite one record, which the stream samples. So a slow client neither holds the
//! search up nor makes a backlog.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;

use super::reply::{Line, Status};
use crate::{Event, Length, Stage, TableEvent};

#[derive(Default, Serialize)]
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

#[derive(Default, Serialize)]
struct ProgressJson {
    status: Status,
    stage: Activity,
    lower_bound: Option<Length>,
    best: Option<Length>,
    expanded: u64,
    seconds: f64,
    seconds_left: Option<f64>,
    table: Option<TableJson>,
    smaller_tables: bool,
}

#[derive(Serialize)]
struct TableJson {
    name: String,
    done: f64,
}

/// Clones share the record.
#[derive(Clone, Default)]
pub(super) struct Latest(Arc<Mutex<ProgressJson>>);

impl Latest {
    fn record(&self) -> MutexGuard<'_, ProgressJson> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note(&self, event: Event<'_>) {
        let mut record = self.record();
        match event {
            Event::Table(TableEvent::Building { name, done }) => {
                record.stage = Activity::Building;
                record.table = Some(TableJson { name: name.to_owned(), done });
            }
            Event::Table(TableEvent::Waiting) => {
                (record.stage, record.table) = (Activity::Waiting, None);
            }
            Event::SmallerTables => record.smaller_tables = true,
            Event::Progress(progress) => {
                *record = ProgressJson {
                    status: Status::Working,
                    stage: match progress.stage {
                        Stage::Proving(_) => Activity::Proving,
                        Stage::Improving => Activity::Improving,
                        Stage::Choosing => Activity::Choosing,
                    },
                    lower_bound: Some(progress.lower_bound),
                    best: progress.best,
                    expanded: progress.expanded,
                    seconds: progress.time.as_secs_f64(),
                    seconds_left: progress.time_left.map(|left| left.as_secs_f64()),
                    table: None,
                    smaller_tables: record.smaller_tables,
                };
            }
            _ => {}
        }
    }

    pub fn to_line(&self) -> Line {
        Line::of(&*self.record())
    }
}
