//! The few solvers that searches take turns with, and the switches that stop those searches.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::error::{HttpError, SLOTS};
use crate::{Cancel, SolveError, Solver, TableStore};

/// Lets a burst of easy boards queue, and a search that was just abandoned wind down.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// The search that holds a slot.
#[derive(Debug)]
struct Occupant {
    name: Option<String>,
    cancel: Cancel,
}

/// Each permit stands for one empty place in `jobs`, and so for the solver of the same index.
#[derive(Debug)]
pub(super) struct SolverSlots {
    solvers: Vec<Solver>,
    jobs: Mutex<[Option<Occupant>; SLOTS]>,
    vacancies: Arc<Semaphore>,
}

/// The sole use of one solver, until it is dropped.
pub(super) struct SolverLease {
    slots: Arc<SolverSlots>,
    index: usize,
    _permit: OwnedSemaphorePermit,
}

impl SolverSlots {
    pub fn new(
        store: &TableStore,
        threads: Option<NonZeroUsize>,
    ) -> Result<SolverSlots, SolveError> {
        let solvers = (0..SLOTS).map(|_| Solver::new(store.clone(), threads));
        Ok(SolverSlots {
            solvers: solvers.collect::<Result<_, _>>()?,
            jobs: Mutex::default(),
            vacancies: Arc::new(Semaphore::new(SLOTS)),
        })
    }

    fn jobs(&self) -> MutexGuard<'_, [Option<Occupant>; SLOTS]> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub async fn take(
        self: Arc<SolverSlots>,
        name: Option<String>,
        cancel: Cancel,
    ) -> Result<SolverLease, HttpError> {
        let permit = tokio::time::timeout(LONGEST_WAIT, self.vacancies.clone().acquire_owned())
            .await
            .map_err(|_| HttpError::Busy)?
            .map_err(|_| HttpError::Closing)?;
        let mut jobs = self.jobs();
        if name.is_some() && jobs.iter().flatten().any(|job| job.name == name) {
            return Err(HttpError::JobTaken);
        }
        let index = jobs.iter().position(Option::is_none).ok_or(HttpError::Busy)?;
        jobs[index] = Some(Occupant { name, cancel });
        Ok(SolverLease { slots: self.clone(), index, _permit: permit })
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

impl SolverLease {
    pub fn solver(&self) -> &Solver {
        &self.slots.solvers[self.index]
    }
}

impl Drop for SolverLease {
    fn drop(&mut self) {
        self.slots.jobs()[self.index] = None;
    }
}
