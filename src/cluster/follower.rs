//! A rank that searches what it is given.

use std::time::Duration;

use super::error::ClusterError;
use super::loader::BackgroundLoad;
use super::message::{Brief, Directive, Hello, RankReport};
use super::wire::{CALM_POLL, EAGER_POLL, Wire};
use crate::container::TableError;
use crate::search::ida::{Crew, Task, TaskResult, with_crew};
use crate::solver::{Control, SolveError, Solver};
use crate::sys::{Cancel, Instant, Isa, Pool, sleep};

const COUNT_EVERY: Duration = Duration::from_millis(500);

/// Any rank but 0.
pub struct Follower<'s> {
    solver: &'s Solver,
    pool: &'s Pool,
    wire: Wire,
}

impl<'s> Follower<'s> {
    pub(super) fn enlist(
        solver: &'s Solver,
        pool: &'s Pool,
        wire: Wire,
        hello: &Hello,
    ) -> Follower<'s> {
        wire.send(0, hello);
        Follower { solver, pool, wire }
    }

    /// Works for the leader until that is dropped. Cancelling `control` cancels the leader's solve.
    /// It hears this rank's table events. Failures go to the leader, which reports them.
    ///
    /// It fails only on a message that it does not understand. The process should then exit, which
    /// ends the job.
    pub fn serve(self, control: &Control<'_>) -> Result<(), SolveError> {
        std::thread::scope(|scope| {
            let mut load = BackgroundLoad::new(scope, self.solver, control);
            loop {
                let result = match self.wire.receive().1? {
                    Directive::Begin(brief) => {
                        self.take_part(&brief, &mut load, &control.cancel)?
                    }
                    Directive::Quit => return Ok(()),
                    _ => return Err(self.wire.break_with(0).into()),
                };
                self.tell(&RankReport::Ended(result));
            }
        })
    }

    fn tell(&self, report: &RankReport) {
        self.wire.send(0, report);
    }

    /// One task. Until the rank is ready it gets no units, and no order but the one that ends the
    /// task. So it may sit the task out, while the other ranks search on.
    fn take_part(
        &self,
        brief: &Brief,
        load: &mut BackgroundLoad<'_, '_>,
        cancel: &Cancel,
    ) -> Result<TaskResult, ClusterError> {
        let puzzle = &brief.puzzle().ok_or_else(|| self.wire.break_with(0))?;
        let failure = loop {
            match load.poll(puzzle, &brief.setting, Isa::at_most(brief.level)) {
                Ok(Some(loaded)) => match loaded.tree(puzzle, Default::default()) {
                    Ok(tree) => {
                        self.tell(&RankReport::Ready(loaded.checksum()));
                        let task = Task { tree: tree.tree(), bound: brief.bound, aim: &brief.aim };
                        let mut ended = Ok(());
                        let result =
                            with_crew(self.pool, task, |crew| ended = self.search(crew, cancel));
                        return ended.map(|()| result);
                    }
                    Err(error) => break error,
                },
                Ok(None) if cancel.is_cancelled() => break TableError::Stopped,
                Ok(None) => {}
                Err(error) => break error,
            }
            if let Some((_, order)) = self.wire.poll() {
                return self.expect_end(order?).map(|()| TaskResult::default());
            }
            sleep(CALM_POLL);
        };
        self.tell(&match cancel.is_cancelled() {
            true => RankReport::Interrupted,
            false => RankReport::Failed(failure.to_string()),
        });
        self.expect_end(self.wire.receive().1?).map(|()| TaskResult::default())
    }

    fn expect_end(&self, order: Directive) -> Result<(), ClusterError> {
        if matches!(order, Directive::End) { Ok(()) } else { Err(self.wire.break_with(0)) }
    }

    /// Follows orders until the one that ends the task.
    fn search(&self, crew: Crew<'_, '_>, cancel: &Cancel) -> Result<(), ClusterError> {
        let (mut busy, mut owes_share, mut told_interrupted) = (false, false, false);
        let mut counted = Instant::now();
        loop {
            while let Some((_, order)) = self.wire.poll() {
                match order? {
                    Directive::Search(units) => {
                        crew.feed(units);
                        busy = true;
                    }
                    Directive::Share => owes_share = busy,
                    order => return self.expect_end(order),
                }
            }
            if cancel.is_cancelled() && !std::mem::replace(&mut told_interrupted, true) {
                self.tell(&RankReport::Interrupted);
            }
            if !busy {
                sleep(EAGER_POLL);
                continue;
            }
            let spare = crew.take_spare(owes_share);
            if !spare.is_empty() {
                self.tell(&RankReport::Spare(spare));
                owes_share = false;
            }
            // A crew that has met the aim soon looks idle too, so ask in this order.
            let is_idle = crew.is_idle();
            if crew.has_halted() || is_idle {
                self.tell(&if crew.has_halted() { RankReport::Met } else { RankReport::Idle });
                (busy, owes_share) = (false, false);
            } else if counted.elapsed() >= COUNT_EVERY {
                self.tell(&RankReport::Expanded(crew.expanded()));
                counted = Instant::now();
            }
            crew.wait(CALM_POLL);
        }
    }
}
