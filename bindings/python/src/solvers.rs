//! Solvers that are kept between calls, with their threads and tables.
//!
//! A call borrows one for itself, so calls from several threads run side by side over one store.
//! The list is touched only under the GIL, which `os.fork` holds too, so no child finds it locked.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use pyo3::Python;
use tilestar::{Solver, TableStore};

use crate::failure::Failure;

const MOST_IDLE: usize = 16;

static KEPT: Mutex<Option<Kept>> = Mutex::new(None);

struct Kept {
    process: u32,
    store: TableStore,
    /// The last to be used comes first.
    idle: Vec<Lent>,
}

pub struct Lent {
    pub solver: Solver,
    threads: Option<NonZeroUsize>,
}

fn with_kept<T>(_: Python<'_>, access: impl FnOnce(&mut Kept) -> T) -> T {
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let process = std::process::id();
    // A forked child has none of its parent's threads, so even dropping their pool could block.
    std::mem::forget(kept.take_if(|kept| kept.process != process));
    let usual = TableStore::default();
    let folder = std::path::absolute(usual.folder()).unwrap_or_else(|_| usual.folder().to_owned());
    kept.take_if(|kept| kept.store.folder() != folder);
    access(kept.get_or_insert_with(|| Kept {
        process,
        store: TableStore::new(folder),
        idle: Vec::new(),
    }))
}

pub fn borrow(py: Python<'_>, threads: Option<NonZeroUsize>) -> Result<Lent, Failure> {
    with_kept(py, |kept| match kept.idle.iter().position(|lent| lent.threads == threads) {
        Some(place) => Ok(kept.idle.remove(place)),
        None => Ok(Lent { solver: Solver::new(kept.store.clone(), threads)?, threads }),
    })
}

pub fn give_back(py: Python<'_>, lent: Lent) {
    with_kept(py, |kept| {
        if lent.solver.store().folder() == kept.store.folder() {
            kept.idle.truncate(MOST_IDLE - 1);
            kept.idle.insert(0, lent);
        }
    })
}
