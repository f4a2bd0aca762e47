//! Solves and hints: starting them, streaming their progress, and stopping them.
//!
//! Whatever waits for the answer owns a [`RunningSearch`]. The HTTP layer drops it when the client goes,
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

use super::progress::LatestProgress;
use super::reply::{JsonLine, Refusal, Reply, computed};
use super::request::Fields;
use super::slots::SolverSlots;
use crate::api::{ApiError, CheckedRequest, SolveRequest};
use crate::{Cancel, Control, Event, Solver};

const PROGRESS_EVERY: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CancelRequest {
    job: String,
}

#[derive(Serialize)]
struct CancelReply {
    cancelled: bool,
}

struct RunningSearch {
    answer: JoinHandle<Reply>,
    progress: LatestProgress,
    cancel: Cancel,
}

impl Drop for RunningSearch {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

impl RunningSearch {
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

async fn search<T: Serialize + 'static>(
    slots: Arc<SolverSlots>,
    request: SolveRequest,
    work: fn(&CheckedRequest, &Solver, &Control<'_>) -> Result<T, ApiError>,
) -> Result<Response, Refusal> {
    let (job, is_streamed) = (request.job.clone(), request.stream);
    let checked = computed(|| CheckedRequest::new(request)).await?;
    let (cancel, progress) = (Cancel::new(), LatestProgress::default());
    let slot = slots.take(job, cancel.clone()).await?;
    let (switch, latest) = (cancel.clone(), progress.clone());
    let answer = tokio::task::spawn_blocking(move || {
        let listener = |event: Event<'_>| latest.note(event);
        let control = Control::new().cancelled_by(switch).reporting_to(&listener);
        Ok(JsonLine::of(work(&checked, slot.solver(), &control)?))
    });
    let mut running = RunningSearch { answer, progress, cancel };
    if is_streamed {
        return Ok(running.streamed());
    }
    Ok((&mut running.answer).await?.into_response())
}

pub(super) async fn solve(
    State(slots): State<Arc<SolverSlots>>,
    Fields(request): Fields<SolveRequest>,
) -> Result<Response, Refusal> {
    search(slots, request, CheckedRequest::solve).await
}

pub(super) async fn hint(
    State(slots): State<Arc<SolverSlots>>,
    Fields(request): Fields<SolveRequest>,
) -> Result<Response, Refusal> {
    search(slots, request, CheckedRequest::hint).await
}

pub(super) async fn cancel(
    State(slots): State<Arc<SolverSlots>>,
    Fields(request): Fields<CancelRequest>,
) -> JsonLine {
    JsonLine::of(CancelReply { cancelled: slots.cancel(&request.job) })
}
