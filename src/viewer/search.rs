//! Running a search for a client: starting it, streaming its progress, and stopping it.
//!
//! Whatever waits for the answer owns a [`RunningSearch`]. The HTTP layer drops it when the client goes,
//! and that stops the search.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tokio::sync::watch;
use tokio::task::JoinHandle;

use super::error::{HttpError, json_response};
use super::slots::SolverSlots;
use crate::api::{ApiError, ProgressReply, Route, SolveRequest};
use crate::{Cancel, Control, Event};

const PROGRESS_EVERY: Duration = Duration::from_millis(100);

pub(super) async fn run(
    route: &'static Route,
    request: SolveRequest,
    slots: Arc<SolverSlots>,
) -> Result<Response, HttpError> {
    let (cancel, is_streamed) = (Cancel::new(), request.stream);
    let slot = slots.take(request.job.clone(), cancel.clone()).await?;
    let (switch, (latest, progress)) = (cancel.clone(), watch::channel(ProgressReply::default()));
    let answer = tokio::task::spawn_blocking(move || {
        let listener = |event: Event<'_>| latest.send_modify(|progress| progress.note(event));
        let control = Control::new().cancelled_by(switch).reporting_to(&listener);
        route.answer(&request, slot.solver(), &control)
    });
    let mut running = RunningSearch { answer, progress, cancel };
    Ok(if is_streamed { running.streamed() } else { json_response(running.ended().await?) })
}

struct RunningSearch {
    answer: JoinHandle<Result<String, ApiError>>,
    /// Events overwrite one record, so a slow client neither holds the search up nor makes a backlog.
    progress: watch::Receiver<ProgressReply>,
    cancel: Cancel,
}

impl Drop for RunningSearch {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

impl RunningSearch {
    async fn ended(&mut self) -> Result<String, HttpError> {
        Ok((&mut self.answer).await??)
    }

    fn progress(&self) -> String {
        serde_json::to_string(&*self.progress.borrow()).expect("it is a plain struct")
    }

    /// A line of progress at once and at each tick, and then the answer.
    fn streamed(self) -> Response {
        let first = stream::iter([self.progress()]);
        let rest = stream::unfold(Some(self), async |running| {
            let mut running = running?;
            Some(match tokio::time::timeout(PROGRESS_EVERY, running.ended()).await {
                Ok(answer) => (answer.unwrap_or_else(|error| error.to_json()), None),
                Err(_tick) => (running.progress(), Some(running)),
            })
        });
        let lines = first.chain(rest).map(|json| Ok::<_, Infallible>(json + "\n"));
        ([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
    }
}
