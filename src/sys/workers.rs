//! Who does the work: a pool of threads, or the caller.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::parallel::IS_WORKER;

/// Starts jobs on a [`Pool`] that may borrow from the caller.
pub(crate) type Scope<'s> = rayon::Scope<'s>;

#[derive(Debug)]
pub(crate) struct Pool {
    threads: ThreadPool,
    /// Held during [`Workers::run_in_turn`].
    turn: Mutex<()>,
}

impl Pool {
    pub fn threads(&self) -> usize {
        self.threads.current_num_threads()
    }

    /// Runs `drive` on the calling thread, and then waits for the jobs that it has started.
    pub fn scope<'s, T>(&self, drive: impl FnOnce(&Scope<'s>) -> T) -> T {
        self.threads.in_place_scope(drive)
    }
}

#[derive(Debug)]
pub(crate) enum Workers {
    Pool(Pool),
    Caller,
}

impl Workers {
    /// Starts `threads` threads, by default one for each core.
    pub fn start(threads: Option<NonZeroUsize>) -> Result<Workers, ThreadPoolBuildError> {
        let builder =
            ThreadPoolBuilder::new().num_threads(threads.map_or_else(cores, NonZeroUsize::get));
        let threads = builder.start_handler(|_| IS_WORKER.set(true)).build()?;
        Ok(Workers::Pool(Pool { threads, turn: Mutex::default() }))
    }

    pub fn pool(&self) -> Option<&Pool> {
        match self {
            Workers::Pool(pool) => Some(pool),
            Workers::Caller => None,
        }
    }

    pub fn threads(&self) -> usize {
        self.pool().map_or(1, Pool::threads)
    }

    /// Runs `work` so that its parallel steps use these workers.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self {
            Workers::Pool(pool) => pool.threads.install(work),
            Workers::Caller => work(),
        }
    }

    /// The same for work that takes locks.
    ///
    /// A pool's thread that waits takes up other jobs, and one that wanted a lock which the thread
    /// holds would never end. So such work takes turns, and its caller blocks instead of helping.
    pub fn run_in_turn<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let Workers::Pool(pool) = self else { return work() };
        let (sender, receiver) = crossbeam::channel::bounded(1);
        let done = pool.scope(|scope| {
            let _turn = pool.turn.lock().unwrap_or_else(PoisonError::into_inner);
            scope.spawn(move |_| drop(sender.send(work())));
            receiver.recv()
        });
        done.expect("the scope passes a panic on")
    }
}

/// How many cores the process may use.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Frees `value` on a thread of its own, or here where none can start.
pub(crate) fn drop_elsewhere(value: impl Send + 'static) {
    let _ = std::thread::Builder::new().spawn(move || drop(value));
}
