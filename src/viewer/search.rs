//! Solves and hints: starting them, streaming their progress, and stopping them.
//!
//! Whatever waits for the answer owns a [`Running`]. The HTTP layer drops it when the client goes,
//! and that stops the search.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use tokio::task::JoinHandle;

use super::boards::{BoardRequest, Entry};
use super::progress::Latest;
use super::reply::{ApiError, Line, Reply, Status, computed};
use super::request::{Fields, in_field, optional};
use super::slots::Slots;
use crate::{
    Answer, Cancel, Control, Event, Length, Notation, Options, Outcome, Solver, TimeLimit,
};

const PROGRESS_EVERY: Duration = Duration::from_millis(100);

/// It repeats the fields of a [`BoardRequest`], since serde cannot both flatten a struct and
/// refuse a misspelt field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SearchRequest {
    board: String,
    size: Option<String>,
    goal: Option<String>,
    blank: Option<String>,
    columns: Option<String>,
    notation: Option<String>,
    time_limit: Option<String>,
    job: Option<String>,
    #[serde(default)]
    stream: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CancelRequest {
    job: String,
}

#[derive(Serialize)]
struct OutcomeJson {
    size: String,
    status: Status,
    length: Option<Length>,
    optimal: bool,
    lower_bound: Option<Length>,
    moves: Option<String>,
    notation: String,
    goal: String,
    expanded: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct HintJson {
    #[serde(flatten)]
    outcome: OutcomeJson,
    first_moves: Vec<String>,
    complete: bool,
}

#[derive(Serialize)]
struct CancelJson {
    cancelled: bool,
}

struct Task {
    entry: Entry,
    options: Options,
    notation: Notation,
}

impl Task {
    fn solve(&self, solver: &Solver, control: &Control<'_>) -> Reply {
        Ok(Line::of(&self.json(&solver.solve(&self.entry.puzzle, &self.options, control)?)))
    }

    fn hint(&self, solver: &Solver, control: &Control<'_>) -> Reply {
        let hint = solver.hint(&self.entry.puzzle, &self.options, control)?;
        let written = |&step| self.notation.write(self.entry.puzzle.start(), &[step]);
        Ok(Line::of(&HintJson {
            outcome: self.json(&hint.outcome),
            first_moves: hint.moves.iter().map(written).collect(),
            complete: hint.complete,
        }))
    }

    fn json(&self, outcome: &Outcome) -> OutcomeJson {
        let Entry { puzzle, goal } = &self.entry;
        OutcomeJson {
            size: puzzle.shape().to_string(),
            status: match outcome.answer {
                Answer::Optimal(_) | Answer::Unproved(_) => Status::Solved,
                Answer::Unsolvable => Status::Unsolvable,
                Answer::Stopped(_) => Status::Stopped,
            },
            length: outcome.length(),
            optimal: outcome.is_optimal(),
            lower_bound: (outcome.answer != Answer::Unsolvable).then_some(outcome.lower_bound),
            moves: outcome.moves().map(|moves| self.notation.write(puzzle.start(), moves)),
            notation: self.notation.to_string(),
            goal: goal.to_string(),
            expanded: outcome.expanded,
            seconds: outcome.time.as_secs_f64(),
        }
    }
}

struct Running {
    answer: JoinHandle<Reply>,
    progress: Latest,
    cancel: Cancel,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

impl Running {
    /// A line of progress at once and at each tick, and then the answer.
    fn streamed(self) -> Response {
        let first = stream::iter([self.progress.to_line()]);
        let rest = stream::unfold(Some(self), async |running| {
            let mut running = running?;
            Some(match tokio::time::timeout(PROGRESS_EVERY, &mut running.answer).await {
                Ok(ended) => {
                    let reply = ended.unwrap_or_else(|crash| Err(crash.into()));
                    (reply.unwrap_or_else(|error| error.to_line()), None)
                }
                Err(_tick) => (running.progress.to_line(), Some(running)),
            })
        });
        let lines = first.chain(rest).map(|line| Ok::<_, Infallible>(line.0));
        ([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
    }
}

fn time_limit(text: Option<&str>) -> Result<TimeLimit, ApiError> {
    text.map_or(Ok(TimeLimit::ByShape), str::parse).map_err(in_field("time_limit"))
}

async fn search(
    slots: Arc<Slots>,
    request: SearchRequest,
    work: fn(&Task, &Solver, &Control<'_>) -> Reply,
) -> Result<Response, ApiError> {
    let SearchRequest { board, size, goal, blank, columns, .. } = request;
    let task = Task {
        options: Options {
            time_limit: time_limit(request.time_limit.as_deref())?,
            ..Options::default()
        },
        notation: optional("notation", &request.notation)?.unwrap_or(Notation::Blank),
        entry: computed(|| BoardRequest { board, size, goal, blank, columns }.read()).await?,
    };
    let (cancel, progress) = (Cancel::new(), Latest::default());
    let slot = slots.take(request.job, cancel.clone()).await?;
    let (switch, latest) = (cancel.clone(), progress.clone());
    let answer = tokio::task::spawn_blocking(move || {
        let listener = |event: Event<'_>| latest.note(event);
        work(&task, slot.solver(), &Control::new().cancelled_by(switch).reporting_to(&listener))
    });
    let mut running = Running { answer, progress, cancel };
    if request.stream {
        return Ok(running.streamed());
    }
    Ok((&mut running.answer).await?.into_response())
}

pub(super) async fn solve(
    State(slots): State<Arc<Slots>>,
    Fields(request): Fields<SearchRequest>,
) -> Result<Response, ApiError> {
    search(slots, request, Task::solve).await
}

pub(super) async fn hint(
    State(slots): State<Arc<Slots>>,
    Fields(request): Fields<SearchRequest>,
) -> Result<Response, ApiError> {
    search(slots, request, Task::hint).await
}

pub(super) async fn cancel(
    State(slots): State<Arc<Slots>>,
    Fields(request): Fields<CancelRequest>,
) -> Line {
    Line::of(&CancelJson { cancelled: slots.cancel(&request.job) })
}
