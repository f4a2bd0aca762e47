//! The rows of a result, on their way from the thread that works to the one that waits for it.
//!
//! They are handed over while the work goes on, so that Python can show progress, and has the
//! finished rows whatever ends the call.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::types::{PyAnyMethods, PyBytes, PyList, PyListMethods};
use pyo3::{Bound, FromPyObject, PyAny, PyResult};
use tilestar::Cancel;

use crate::call::{Tick, go_on};
use crate::failure::Failure;

#[derive(Clone, Default)]
pub struct Rows(Arc<Mutex<Pending>>);

#[derive(Default)]
struct Pending {
    bytes: Vec<u8>,
    /// With those that are handed over already.
    count: usize,
}

impl Rows {
    /// A row that comes after a cancellation may have been cut short by it, so it is left out.
    pub fn push(
        &self,
        row: Result<impl AsRef<[u8]>, Failure>,
        cancel: &Cancel,
    ) -> Result<(), Failure> {
        go_on(cancel)?;
        let pending = &mut *self.pending();
        pending.bytes.extend(row.map_err(|failure| failure.in_row(pending.count))?.as_ref());
        pending.count += 1;
        Ok(())
    }

    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Python's end.
#[derive(FromPyObject)]
pub struct Collector<'py> {
    chunks: Bound<'py, PyList>,
    /// It is called with the number of finished rows.
    advance: Bound<'py, PyAny>,
}

impl Collector<'_> {
    pub fn collect(&self, work: impl FnOnce(Rows, Tick<'_>) -> PyResult<()>) -> PyResult<()> {
        let rows = Rows::default();
        let hand_over = || {
            let mut pending = rows.pending();
            let (bytes, count) = (std::mem::take(&mut pending.bytes), pending.count);
            drop(pending);
            if !bytes.is_empty() {
                self.chunks.append(PyBytes::new(self.chunks.py(), &bytes))?;
            }
            PyResult::Ok(count)
        };
        let tick = || self.advance.call1((hand_over()?,)).map(drop);
        match work(rows.clone(), &tick) {
            Ok(()) => tick(),
            Err(error) => hand_over().and(Err(error)),
        }
    }
}
