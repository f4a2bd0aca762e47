//! Running work without the GIL, so that Ctrl-C still ends it.
//!
//! Python runs its signal handlers only when its main thread asks it to. So the work has a thread
//! of its own, and the caller waits for it and asks now and then.

use std::collections::BTreeSet;
use std::ffi::CString;
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::exceptions::PyRuntimeWarning;
use pyo3::{PyErr, PyResult, Python};
use tilestar::{Cancel, Control, Event, Solver, TableEvent};

use crate::failure::Failure;
use crate::solvers;

const SIGNAL_POLL: Duration = Duration::from_millis(50);
/// Cancelled work has this long to clear its lock and partial files, before the caller moves on.
const GRACE: Duration = Duration::from_millis(400);
/// As much as the command line's main thread has.
const STACK_SIZE: usize = 8 << 20;
/// Warnings point at the caller of the package's function.
const CALLER_LEVEL: i32 = 2;

/// What the caller does now and then while it waits. An error ends the call.
pub type Tick<'a> = &'a dyn Fn() -> PyResult<()>;
pub const NO_TICK: Tick<'static> = &|| Ok(());

/// What a search works with.
pub struct Call<'a> {
    pub solver: &'a Solver,
    pub control: &'a Control<'a>,
    pub cancel: &'a Cancel,
}

pub fn go_on(cancel: &Cancel) -> Result<(), Failure> {
    if cancel.is_cancelled() { Err(Failure::Cancelled) } else { Ok(()) }
}

pub fn run<T: Send + 'static>(
    py: Python<'_>,
    tick: Tick<'_>,
    work: impl FnOnce(&Cancel) -> T + Send + 'static,
) -> PyResult<T> {
    let cancel = Cancel::new();
    let (sender, receiver) = mpsc::channel();
    let switch = cancel.clone();
    let builder = thread::Builder::new().stack_size(STACK_SIZE);
    let worker = builder.spawn(move || drop(sender.send(work(&switch))))?;
    let receiver = Mutex::new(receiver);
    let wait = |time| {
        py.detach(|| receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(time))
    };
    loop {
        match wait(SIGNAL_POLL) {
            Ok(done) => return Ok(done),
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().and_then(|()| tick()).inspect_err(|_| {
                    cancel.cancel();
                    drop(wait(GRACE));
                })?
            }
            Err(RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(py.detach(|| worker.join()).expect_err("it sent nothing"))
            }
        }
    }
}

/// As [`run`], with a solver. Trouble with tables that the search gets past becomes a warning.
pub fn search<T: Send + 'static>(
    py: Python<'_>,
    threads: Option<NonZeroUsize>,
    tick: Tick<'_>,
    work: impl FnOnce(&Call<'_>) -> Result<T, Failure> + Send + 'static,
) -> PyResult<T> {
    let lent = solvers::borrow(py, threads)?;
    let (result, lent, warnings) = run(py, tick, move |cancel| {
        let warnings = Mutex::new(BTreeSet::new());
        let listener = |event: Event<'_>| {
            if let Some(warning) = warning_of(&event) {
                warnings.lock().unwrap_or_else(PoisonError::into_inner).insert(warning);
            }
        };
        let control = &Control::new().cancelled_by(cancel.clone()).reporting_to(&listener);
        let result = work(&Call { solver: &lent.solver, control, cancel });
        (result, lent, warnings.into_inner().unwrap_or_else(PoisonError::into_inner))
    })?;
    solvers::give_back(py, lent);
    for warning in warnings {
        PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(warning)?, CALLER_LEVEL)?;
    }
    Ok(result?)
}

fn warning_of(event: &Event<'_>) -> Option<String> {
    Some(match event {
        Event::Table(TableEvent::Rebuilding(error)) => format!("{error}; it is built again"),
        Event::Table(TableEvent::NotStored(error)) => {
            format!("cannot store tables, so they are kept in memory: {}", error.reason())
        }
        Event::Table(TableEvent::Unguarded(missing)) => format!("table folder: {missing}"),
        Event::DoingWithout(error) => {
            format!("going on without further tables: {}", error.reason())
        }
        _ => return None,
    })
}
