//! Sharing one task between threads.
//!
//! Subtree sizes are heavy-tailed, so no split made in advance is even. A task starts as one unit
//! on one thread. Whenever a thread is idle, a busy one queues half of its shallowest nodes and
//! starts a worker for them. Nobody spins: a worker that finds the queue empty just ends.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crossbeam::utils::CachePadded;

use super::tree::Task;
use super::unit::{Effort, TaskResult, Unit};
use super::worker::{Worker, search_alone};
use crate::sys::{Instant, Pool, PoolScope, Workers};

/// Workers add to the shared count this rarely, so that its cache line is not fought over.
const REPORT_EVERY: u64 = 1 << 15;
/// A worker takes up to so many units from the queue at a time: a batch of the kernel.
const HANDFUL: usize = 96;
/// How often a search on several threads is looked at.
const TICK: Duration = Duration::from_millis(2);

/// Searches units on this machine's workers. `watch` hears the expansions so far, and may pause the
/// search.
pub(crate) fn search_on(
    workers: &Workers,
    task: Task<'_>,
    units: Vec<Unit>,
    mut watch: impl FnMut(u64) -> ControlFlow<()>,
) -> TaskResult {
    let Some(pool) = workers.pool() else { return search_alone(task, units, watch) };
    with_crew(pool, task, |crew| {
        crew.feed(units);
        loop {
            crew.wait(TICK);
            if crew.is_idle() || crew.has_halted() || watch(crew.expanded()).is_break() {
                break;
            }
        }
    })
}

#[derive(Default)]
struct Workload {
    queue: Vec<Unit>,
    /// Units set aside for another machine.
    spare: Vec<Unit>,
    solutions: Vec<Unit>,
    effort: Effort,
    workers: usize,
    busy: Duration,
}

impl Workload {
    fn take_handful(&mut self) -> Vec<Unit> {
        self.queue.split_off(self.queue.len().saturating_sub(HANDFUL))
    }
}

/// What workers poll without taking the lock.
#[derive(Default)]
struct Signals {
    halt: AtomicBool,
    queued: AtomicBool,
    spare_wanted: AtomicBool,
    workers: AtomicUsize,
}

struct CrewState<'r> {
    task: Task<'r>,
    threads: usize,
    workload: Mutex<Workload>,
    news: Condvar,
    signals: CachePadded<Signals>,
    expanded: CachePadded<AtomicU64>,
}

/// The threads of this machine, at work on one task.
#[derive(Clone, Copy)]
pub(crate) struct Crew<'c, 's> {
    shared: &'s CrewState<'s>,
    scope: &'c PoolScope<'s>,
}

/// Lets `drive` feed and watch a crew from the calling thread, then halts the crew. Returns all
/// that it did and left undone.
pub(crate) fn with_crew(
    pool: &Pool,
    task: Task<'_>,
    drive: impl FnOnce(Crew<'_, '_>),
) -> TaskResult {
    let shared = CrewState {
        task,
        threads: pool.threads(),
        workload: Mutex::default(),
        news: Condvar::new(),
        signals: CachePadded::default(),
        expanded: CachePadded::default(),
    };
    pool.scope(|scope| {
        let _halt = HaltOnDrop(&shared);
        drive(Crew { shared: &shared, scope });
    });
    let Workload { queue: mut left, mut spare, solutions, effort, busy, .. } =
        std::mem::take(&mut *shared.lock());
    left.append(&mut spare);
    TaskResult { effort, solutions, left, busy }
}

/// Halts the crew when its holder returns or panics.
struct HaltOnDrop<'s>(&'s CrewState<'s>);

impl Drop for HaltOnDrop<'_> {
    fn drop(&mut self) {
        let _workload = self.0.lock();
        self.0.signals.halt.store(true, Relaxed);
        self.0.news.notify_all();
    }
}

impl CrewState<'_> {
    fn lock(&self) -> MutexGuard<'_, Workload> {
        self.workload.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'s> Crew<'_, 's> {
    /// Queues units, and starts a worker for them if a thread is idle.
    pub fn feed(self, units: Vec<Unit>) {
        let mut workload = self.shared.lock();
        workload.queue.extend(units);
        self.post(&mut workload);
    }

    fn post(self, workload: &mut Workload) {
        let shared = self.shared;
        shared.signals.queued.store(!workload.queue.is_empty(), Relaxed);
        if !workload.queue.is_empty() && workload.workers < shared.threads && !self.has_halted() {
            workload.workers += 1;
            shared.signals.workers.store(workload.workers, Relaxed);
            // The new worker gets its units now, or the one that queued them might take them back.
            let first = workload.take_handful();
            self.scope.spawn(move |scope| Crew { shared, scope }.work(first));
            self.post(workload);
        }
    }

    /// Waits until the crew has run out of work, has halted or has spare units, or for `time`.
    pub fn wait(self, time: Duration) {
        let is_quiet = |workload: &mut Workload| {
            workload.workers > 0 && workload.spare.is_empty() && !self.has_halted()
        };
        drop(self.shared.news.wait_timeout_while(self.shared.lock(), time, is_quiet));
    }

    /// Whether every unit that was fed has been searched or handed out again.
    pub fn is_idle(self) -> bool {
        let workload = self.shared.lock();
        workload.workers == 0 && workload.queue.is_empty() && workload.spare.is_empty()
    }

    /// Whether the crew must stop: the aim is met, the driver has returned, or a worker has panicked.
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
        let mut workload = self.shared.lock();
        if workload.spare.is_empty() && wanted {
            let keep = workload.queue.len() / 2;
            workload.spare = workload.queue.split_off(keep);
            self.post(&mut workload);
        }
        self.shared.signals.spare_wanted.store(wanted && workload.spare.is_empty(), Relaxed);
        std::mem::take(&mut workload.spare)
    }

    fn work(self, first: Vec<Unit>) {
        let shared = self.shared;
        let on_panic = HaltOnDrop(shared);
        let started = Instant::now();
        let mut worker = Worker::new(shared.task);
        worker.take_on(first);
        let (mut effort, mut unreported) = (Effort::default(), 0);
        let mut workload = loop {
            let stint = worker.work(Worker::STINT);
            effort += stint;
            unreported += stint.expanded;
            if unreported >= REPORT_EVERY {
                shared.expanded.fetch_add(std::mem::take(&mut unreported), Relaxed);
            }
            self.report_solutions(&mut worker);
            if self.has_halted() {
                let left = worker.give_up_all();
                let mut workload = shared.lock();
                workload.queue.extend(left);
                break workload;
            }
            if worker.is_done() || (shared.signals.queued.load(Relaxed) && worker.has_room()) {
                let mut workload = shared.lock();
                if workload.queue.is_empty() && worker.is_done() {
                    break workload;
                }
                worker.take_on(workload.take_handful());
                self.post(&mut workload);
            } else {
                self.share(&mut worker);
            }
        };
        shared.expanded.fetch_add(unreported, Relaxed);
        workload.effort += effort;
        workload.busy += started.elapsed();
        workload.workers -= 1;
        shared.signals.workers.store(workload.workers, Relaxed);
        if workload.workers == 0 {
            shared.news.notify_all();
        }
        std::mem::forget(on_panic);
    }

    fn report_solutions(self, worker: &mut Worker<'_>) {
        if !worker.solutions.is_empty() {
            let mut workload = self.shared.lock();
            workload.solutions.append(&mut worker.solutions);
            if self.shared.task.aim.is_met_by(workload.solutions.len()) {
                self.shared.signals.halt.store(true, Relaxed);
                self.shared.news.notify_all();
            }
        }
    }

    fn share(self, worker: &mut Worker<'_>) {
        let CrewState { signals, threads, .. } = self.shared;
        let has_idle_thread = signals.workers.load(Relaxed) < *threads;
        if !has_idle_thread && !signals.spare_wanted.load(Relaxed) {
            return;
        }
        let units = worker.give_up_half();
        if units.is_empty() {
            return;
        }
        if !has_idle_thread && signals.spare_wanted.swap(false, Relaxed) {
            self.shared.lock().spare.extend(units);
            self.shared.news.notify_all();
        } else {
            self.feed(units);
        }
    }
}
