//! Who does the work: a pool of threads, or the caller.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crossbeam::channel::RecvTimeoutError;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::machine::cores;
use super::parallel::{HAS_THREADS, IS_WORKER};

/// A pool has at most this many threads, or two for each core if that is more. Idle threads look
/// for work in each other's queues, so thousands of them would leave the cores no time for any.
const MOST_THREADS: usize = 64;

/// So many items for each thread are started before their turn, so that a slow one idles no thread.
const AHEAD_A_THREAD: usize = 3;

/// Starts jobs on a [`Pool`] that may borrow from the caller.
pub(crate) type PoolScope<'s> = rayon::Scope<'s>;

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
    pub fn scope<'s, T>(&self, drive: impl FnOnce(&PoolScope<'s>) -> T) -> T {
        self.threads.in_place_scope(drive)
    }
}

#[derive(Debug)]
pub(crate) enum Workers {
    Pool(Pool),
    Caller,
}

impl Workers {
    /// Starts `threads` threads, by default one for each core, and never far more than that.
    pub fn start(threads: Option<NonZeroUsize>) -> Result<Workers, ThreadPoolBuildError> {
        let threads = threads.map_or_else(cores, NonZeroUsize::get);
        let builder =
            ThreadPoolBuilder::new().num_threads(threads.min(MOST_THREADS.max(2 * cores())));
        let threads = builder.start_handler(|_| IS_WORKER.set(true)).build()?;
        Ok(Workers::Pool(Pool { threads, turn: Mutex::default() }))
    }

    pub fn pool(&self) -> Option<&Pool> {
        match self {
            Workers::Pool(pool) if HAS_THREADS => Some(pool),
            _ => None,
        }
    }

    pub fn threads(&self) -> usize {
        self.pool().map_or(1, Pool::threads)
    }

    /// How many of the threads can run at once. Plans count on these alone.
    pub fn threads_at_once(&self) -> usize {
        self.threads().min(cores())
    }

    /// Runs `work` so that its parallel steps use these workers.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self.pool() {
            Some(pool) => pool.threads.install(work),
            None => work(),
        }
    }

    /// The same, while the caller runs `watch` at this interval, unless it is doing the work itself.
    pub fn run_watched<T: Send>(
        &self,
        work: impl FnOnce() -> T + Send,
        interval: Duration,
        watch: impl Fn(),
    ) -> T {
        let Some(pool) = self.pool() else { return work() };
        let (sender, receiver) = crossbeam::channel::bounded(1);
        let done = pool.scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work())));
            loop {
                match receiver.recv_timeout(interval) {
                    Err(RecvTimeoutError::Timeout) => watch(),
                    done => break done,
                }
            }
        });
        done.expect("the scope passes a panic on")
    }

    /// Lets the threads work on the next few items, while the caller takes the results in order.
    pub fn work_ahead<I: Send, T: Send, B>(
        &self,
        mut items: impl Iterator<Item = I>,
        work: impl Fn(I) -> T + Sync,
        mut take: impl FnMut(T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Some(pool) = self.pool() else { return items.map(work).try_for_each(take) };
        let (work, mut started) = (&work, VecDeque::new());
        pool.scope(|scope| {
            loop {
                for item in items.by_ref().take(AHEAD_A_THREAD * pool.threads() - started.len()) {
                    let (sender, receiver) = crossbeam::channel::bounded(1);
                    scope.spawn(move |_| drop(sender.send(work(item))));
                    started.push_back(receiver);
                }
                // Work sends nothing only if it panics, and the scope passes that on.
                match started.pop_front().and_then(|receiver| receiver.recv().ok()) {
                    Some(done) => take(done)?,
                    None => return ControlFlow::Continue(()),
                }
            }
        })
    }

    /// As [`run`](Workers::run), for work that takes locks.
    ///
    /// A pool's thread that waits takes up other jobs, and one that wanted a lock which the thread
    /// holds would never end. So such work takes turns, and its caller blocks instead of helping.
    pub fn run_in_turn<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let Some(pool) = self.pool() else { return work() };
        let (sender, receiver) = crossbeam::channel::bounded(1);
        let done = pool.scope(|scope| {
            let _turn = pool.turn.lock().unwrap_or_else(PoisonError::into_inner);
            scope.spawn(move |_| drop(sender.send(work())));
            receiver.recv()
        });
        done.expect("the scope passes a panic on")
    }
}

/// Frees `value` on a thread of its own, or here where none can start.
pub(crate) fn drop_elsewhere(value: impl Send + 'static) {
    let _ = std::thread::Builder::new().spawn(move || drop(value));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_work_is_watched_while_it_runs() {
        let (sender, receiver) = crossbeam::channel::unbounded();
        let work = || receiver.iter().take(3).count();
        let watch = || sender.send(()).unwrap();
        let workers = Workers::start(Some(NonZeroUsize::MIN)).unwrap();
        assert_eq!(workers.run_watched(work, Duration::from_millis(1), watch), 3);
    }
}
