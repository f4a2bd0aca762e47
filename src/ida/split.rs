//! Sharing one task between threads.
//!
//! Subtree sizes are heavy-tailed, so no split made in advance is even. A task starts as one unit
//! on one thread. Whenever a thread is idle, a busy one queues half of its shallowest nodes and
//! starts a worker for them. Nobody spins: a worker that finds the queue empty just ends.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crossbeam::utils::CachePadded;
use rayon::{Scope, ThreadPool};

use super::worker::Worker;
use super::{BATCH, Effort, Swept, Task, Unit};

/// Workers add to the shared count this rarely, so that its cache line is not fought over.
const REPORT_EVERY: u64 = 1 << 15;

#[derive(Default)]
struct Ledger {
    queue: Vec<Unit>,
    /// Units set aside for another machine.
    spare: Vec<Unit>,
    solutions: Vec<Unit>,
    effort: Effort,
    workers: usize,
    busy: Duration,
}

/// Copies of what the lock guards, which workers read without taking it.
#[derive(Default)]
struct Signals {
    halt: AtomicBool,
    queued: AtomicBool,
    spare_wanted: AtomicBool,
    workers: AtomicUsize,
}

struct Shared<'r> {
    task: Task<'r>,
    threads: usize,
    ledger: Mutex<Ledger>,
    news: Condvar,
    signals: CachePadded<Signals>,
    expanded: CachePadded<AtomicU64>,
}

/// The threads of this machine, at work on one task.
#[derive(Clone, Copy)]
pub(crate) struct Crew<'c, 's> {
    shared: &'s Shared<'s>,
    scope: &'c Scope<'s>,
}

/// Lets `drive` feed and watch a crew from the calling thread, then halts the crew. Returns all
/// that it did and left undone, and the time that its threads spent working.
pub(crate) fn with_crew(
    pool: &ThreadPool,
    task: Task<'_>,
    drive: impl FnOnce(Crew<'_, '_>),
) -> (Swept, Duration) {
    let shared = Shared {
        task,
        threads: pool.current_num_threads(),
        ledger: Mutex::default(),
        news: Condvar::new(),
        signals: CachePadded::default(),
        expanded: CachePadded::default(),
    };
    pool.in_place_scope(|scope| {
        let _halt = HaltOnDrop(&shared);
        drive(Crew { shared: &shared, scope });
    });
    let Ledger { queue: mut left, mut spare, solutions, effort, busy, .. } =
        std::mem::take(&mut *shared.lock());
    left.append(&mut spare);
    (Swept { effort, solutions, left }, busy)
}

/// Halts the crew when its holder returns or panics.
struct HaltOnDrop<'s>(&'s Shared<'s>);

impl Drop for HaltOnDrop<'_> {
    fn drop(&mut self) {
        let _ledger = self.0.lock();
        self.0.signals.halt.store(true, Relaxed);
        self.0.news.notify_all();
    }
}

impl Shared<'_> {
    fn lock(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'s> Crew<'_, 's> {
    /// Queues units, and starts a worker for them if a thread is idle.
    pub fn feed(self, units: Vec<Unit>) {
        let mut ledger = self.shared.lock();
        ledger.queue.extend(units);
        self.post(&mut ledger);
    }

    fn post(self, ledger: &mut Ledger) {
        let shared = self.shared;
        shared.signals.queued.store(!ledger.queue.is_empty(), Relaxed);
        if !ledger.queue.is_empty() && ledger.workers < shared.threads && !self.has_halted() {
            ledger.workers += 1;
            shared.signals.workers.store(ledger.workers, Relaxed);
            // The new worker gets its units now, or the one that queued them might take them back.
            let first = ledger.queue.split_off(ledger.queue.len().saturating_sub(BATCH));
            self.scope.spawn(move |scope| Crew { shared, scope }.work(first));
            self.post(ledger);
        }
    }

    /// Waits until the crew has run out of work, has halted or has spare units, or for `time`.
    pub fn wait(self, time: Duration) {
        let is_quiet = |ledger: &mut Ledger| {
            ledger.workers > 0 && ledger.spare.is_empty() && !self.has_halted()
        };
        drop(self.shared.news.wait_timeout_while(self.shared.lock(), time, is_quiet));
    }

    /// Whether every unit that was fed has been searched or handed out again.
    pub fn is_idle(self) -> bool {
        let ledger = self.shared.lock();
        ledger.workers == 0 && ledger.queue.is_empty() && ledger.spare.is_empty()
    }

    /// Whether the task's aim has been met.
    pub fn has_halted(self) -> bool {
        self.shared.signals.halt.load(Relaxed)
    }

    pub fn expanded(self) -> u64 {
        self.shared.expanded.load(Relaxed)
    }

    /// Takes units for another machine. If none are ready and `wanted` is set, a worker will set
    /// some aside soon.
    #[cfg(any(feature = "cluster", test))]
    pub fn take_spare(self, wanted: bool) -> Vec<Unit> {
        let mut ledger = self.shared.lock();
        if ledger.spare.is_empty() && wanted {
            let keep = ledger.queue.len() / 2;
            ledger.spare = ledger.queue.split_off(keep);
            self.post(&mut ledger);
        }
        self.shared.signals.spare_wanted.store(wanted && ledger.spare.is_empty(), Relaxed);
        std::mem::take(&mut ledger.spare)
    }

    fn work(self, first: Vec<Unit>) {
        let shared = self.shared;
        let on_panic = HaltOnDrop(shared);
        let started = Instant::now();
        let mut worker = Worker::new(shared.task);
        worker.take_on(&first);
        let (mut effort, mut unreported) = (Effort::default(), 0);
        let mut ledger = loop {
            let stint = worker.work(Worker::STINT);
            effort += stint;
            unreported += stint.expanded;
            if unreported >= REPORT_EVERY {
                shared.expanded.fetch_add(std::mem::take(&mut unreported), Relaxed);
            }
            self.report_solutions(&mut worker);
            if self.has_halted() {
                let left = worker.give_up_all();
                let mut ledger = shared.lock();
                ledger.queue.extend(left);
                break ledger;
            }
            if worker.stack.is_empty()
                || (worker.stack.len() < BATCH && shared.signals.queued.load(Relaxed))
            {
                let mut ledger = shared.lock();
                if ledger.queue.is_empty() && worker.stack.is_empty() {
                    break ledger;
                }
                let keep = ledger.queue.len().saturating_sub(BATCH);
                let units = ledger.queue.split_off(keep);
                self.post(&mut ledger);
                drop(ledger);
                worker.take_on(&units);
            } else {
                self.share(&mut worker);
            }
        };
        shared.expanded.fetch_add(unreported, Relaxed);
        ledger.effort += effort;
        ledger.busy += started.elapsed();
        ledger.workers -= 1;
        shared.signals.workers.store(ledger.workers, Relaxed);
        if ledger.workers == 0 {
            shared.news.notify_all();
        }
        std::mem::forget(on_panic);
    }

    fn report_solutions(self, worker: &mut Worker<'_>) {
        let found = worker.take_solutions();
        if !found.is_empty() {
            let mut ledger = self.shared.lock();
            ledger.solutions.extend(found);
            if self.shared.task.is_met_by(ledger.solutions.len()) {
                self.shared.signals.halt.store(true, Relaxed);
                self.shared.news.notify_all();
            }
        }
    }

    fn share(self, worker: &mut Worker<'_>) {
        let Shared { signals, threads, .. } = self.shared;
        if worker.stack.len() <= BATCH {
            return;
        }
        if signals.workers.load(Relaxed) < *threads {
            self.feed(worker.give_up_half());
        } else if signals.spare_wanted.load(Relaxed) && signals.spare_wanted.swap(false, Relaxed) {
            let units = worker.give_up_half();
            self.shared.lock().spare.extend(units);
            self.shared.news.notify_all();
        }
    }
}
