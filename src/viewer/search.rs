//! The routes that need a solver: starting a search, streaming its progress, and stopping it.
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
use super::request::{Beside, Fields, Watch};
use super::slots::SolverSlots;
use crate::api::{self, ApiError, CheckedRequest, RandomRequest, SolveRequest};
use crate::{Cancel, Control, Event, Solver};

const PROGRESS_EVERY: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CancelRequest {
    job: String,
}

#[derive(Deserialize)]
pub(super) struct EstimateFields {
    #[serde(default)]
    effort: bool,
    job: Option<String>,
    #[serde(default)]
    stream: bool,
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

async fn search<T: Serialize>(
    slots: Arc<SolverSlots>,
    watch: Watch,
    work: impl FnOnce(&Solver, &Control<'_>) -> Result<T, ApiError> + Send + 'static,
) -> Result<Response, Refusal> {
    let (cancel, progress) = (Cancel::new(), LatestProgress::default());
    let slot = slots.take(watch.job, cancel.clone()).await?;
    let (switch, latest) = (cancel.clone(), progress.clone());
    let answer = tokio::task::spawn_blocking(move || {
        let listener = |event: Event<'_>| latest.note(event);
        let control = Control::new().cancelled_by(switch).reporting_to(&listener);
        Ok(JsonLine::of(work(slot.solver(), &control)?))
    });
    let mut running = RunningSearch { answer, progress, cancel };
    if watch.stream {
        return Ok(running.streamed());
    }
    Ok((&mut running.answer).await?.into_response())
}

async fn checked(request: SolveRequest) -> Result<(Watch, CheckedRequest), Refusal> {
    let watch = Watch { job: request.job.clone(), stream: request.stream };
    Ok((watch, computed(|| CheckedRequest::new(request)).await?))
}

pub(super) async fn solve(
    State(slots): State<Arc<SolverSlots>>,
    Fields(request): Fields<SolveRequest>,
) -> Result<Response, Refusal> {
    let (watch, request) = checked(request).await?;
    search(slots, watch, move |solver, control| request.solve(solver, control)).await
}

pub(super) async fn hint(
    State(slots): State<Arc<SolverSlots>>,
    Fields(request): Fields<SolveRequest>,
) -> Result<Response, Refusal> {
    let (watch, request) = checked(request).await?;
    search(slots, watch, move |solver, control| request.hint(solver, control)).await
}

pub(super) async fn grade(
    State(slots): State<Arc<SolverSlots>>,
    Fields(fields): Fields<Beside<Watch>>,
) -> Result<Response, Refusal> {
    let (watch, request) = fields.split()?;
    search(slots, watch, move |solver, control| api::grade(&request, solver, control)).await
}

pub(super) async fn shorten(
    State(slots): State<Arc<SolverSlots>>,
    Fields(fields): Fields<Beside<Watch>>,
) -> Result<Response, Refusal> {
    let (watch, request) = fields.split()?;
    search(slots, watch, move |solver, control| api::shorten(&request, solver, control)).await
}

pub(super) async fn estimate(
    State(slots): State<Arc<SolverSlots>>,
    Fields(fields): Fields<Beside<EstimateFields>>,
) -> Result<Response, Refusal> {
    let (EstimateFields { effort, job, stream }, request) = fields.split()?;
    search(slots, Watch { job, stream }, move |solver, control| {
        api::estimate(&request, effort, solver, control)
    })
    .await
}

/// Only a board at a distance takes a solver, so a plain shuffle never waits for one.
pub(super) async fn random(
    State(slots): State<Arc<SolverSlots>>,
    Fields(fields): Fields<Beside<Watch>>,
) -> Result<Response, Refusal> {
    let (watch, request) = fields.split::<RandomRequest>()?;
    if request.distance.is_none() {
        return Ok(JsonLine::of(computed(move || api::random(&request)).await?).into_response());
    }
    search(slots, watch, move |solver, control| api::random_with(&request, solver, control)).await
}

pub(super) async fn cancel(
    State(slots): State<Arc<SolverSlots>>,
    Fields(request): Fields<CancelRequest>,
) -> JsonLine {
    JsonLine::of(CancelReply { cancelled: slots.cancel(&request.job) })
}
