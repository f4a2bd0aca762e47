//! The few solvers that searches take turns with, and the switches that stop those searches.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::reply::ApiError;
use crate::{Cancel, SolveError, Solver, TableStore};

/// How many searches may run at once.
pub(super) const SLOTS: usize = 4;
/// Lets a burst of easy boards queue, and a search that was just abandoned wind down.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

#[derive(Debug)]
struct Job {
    name: Option<String>,
    cancel: Cancel,
}

/// Each permit stands for one empty place in `jobs`, and so for the solver of the same index.
#[derive(Debug)]
pub(super) struct Slots {
    solvers: Vec<Solver>,
    jobs: Mutex<[Option<Job>; SLOTS]>,
    vacancies: Arc<Semaphore>,
}

/// The sole use of one solver, until it is dropped.
pub(super) struct Slot {
    slots: Arc<Slots>,
    index: usize,
    _permit: OwnedSemaphorePermit,
}

impl Slots {
    pub fn new(store: &TableStore, threads: Option<NonZeroUsize>) -> Result<Slots, SolveError> {
        let solvers = (0..SLOTS).map(|_| Solver::new(store.clone(), threads));
        Ok(Slots {
            solvers: solvers.collect::<Result<_, _>>()?,
            jobs: Mutex::default(),
            vacancies: Arc::new(Semaphore::new(SLOTS)),
        })
    }

    fn jobs(&self) -> MutexGuard<'_, [Option<Job>; SLOTS]> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub async fn take(
        self: Arc<Slots>,
        name: Option<String>,
        cancel: Cancel,
    ) -> Result<Slot, ApiError> {
        let permit = tokio::time::timeout(LONGEST_WAIT, self.vacancies.clone().acquire_owned())
            .await
            .map_err(|_| ApiError::Busy)?
            .map_err(|_| ApiError::Closing)?;
        let mut jobs = self.jobs();
        if name.is_some() && jobs.iter().flatten().any(|job| job.name == name) {
            return Err(ApiError::JobTaken);
        }
        let index = jobs.iter().position(Option::is_none).ok_or(ApiError::Busy)?;
        jobs[index] = Some(Job { name, cancel });
        Ok(Slot { slots: self.clone(), index, _permit: permit })
    }

    /// Whether a search of that name was running.
    pub fn cancel(&self, name: &str) -> bool {
        let jobs = self.jobs();
        let named = jobs.iter().flatten().find(|job| job.name.as_deref() == Some(name));
        named.inspect(|job| job.cancel.cancel()).is_some()
    }

    /// Stops every search, and refuses new ones.
    pub fn close(&self) {
        self.vacancies.close();
        self.jobs().iter().flatten().for_each(|job| job.cancel.cancel());
    }
}

impl Slot {
    pub fn solver(&self) -> &Solver {
        &self.slots.solvers[self.index]
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.slots.jobs()[self.index] = None;
    }
}
