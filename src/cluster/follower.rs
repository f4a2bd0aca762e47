//! A rank that searches what it is given.

use std::time::Duration;

use super::loader::Loader;
use super::message::{Brief, Directive, Hello, RankReport};
use super::wire::{CALM_POLL, EAGER_POLL, Wire};
use crate::container::TableError;
use crate::ida::{Crew, Root, Task, TaskResult, with_crew};
use crate::solver::{Control, LoadedSetting, Solver};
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
    pub fn serve(self, control: &Control<'_>) {
        std::thread::scope(|scope| {
            let (mut loader, cancel) = (Loader::new(scope, self.solver, control), &control.cancel);
            while let (_, Ok(Directive::Begin(brief))) = self.wire.receive() {
                let result = self.take_part(&brief, &mut loader, cancel).unwrap_or_else(|error| {
                    self.tell(&if cancel.is_cancelled() {
                        RankReport::Interrupted
                    } else {
                        RankReport::Failed(error.to_string())
                    });
                    let _end = self.wire.receive::<Directive>();
                    TaskResult::default()
                });
                self.tell(&RankReport::Ended(result));
            }
        });
    }

    fn tell(&self, report: &RankReport) {
        self.wire.send(0, report);
    }

    /// One task. Until the rank is ready it gets no units, and no order but the one that ends the
    /// task. So it may sit the task out, while the other ranks search on.
    fn take_part(
        &self,
        brief: &Brief,
        loader: &mut Loader<'_, '_>,
        cancel: &Cancel,
    ) -> Result<TaskResult, Box<dyn std::error::Error>> {
        let (puzzle, isa) = (brief.puzzle()?, Isa::at_most(brief.level));
        loop {
            if let Some(LoadedSetting { rules, .. }) = loader.poll(&puzzle, &brief.setting, isa)? {
                let task =
                    Task { root: &Root::new(rules, &puzzle)?, bound: brief.bound, aim: &brief.aim };
                self.tell(&RankReport::Ready(rules.checksum()));
                return Ok(with_crew(self.pool, task, |crew| self.search(crew, cancel)).0);
            }
            if cancel.is_cancelled() {
                return Err(TableError::Stopped.into());
            }
            if self.wire.poll::<Directive>().is_some() {
                return Ok(TaskResult::default());
            }
            sleep(CALM_POLL);
        }
    }

    /// Follows orders until the one that ends the task.
    fn search(&self, crew: Crew<'_, '_>, cancel: &Cancel) {
        let (mut busy, mut owes_share, mut told_interrupted) = (false, false, false);
        let mut counted = Instant::now();
        loop {
            while let Some((_, order)) = self.wire.poll() {
                match order {
                    Ok(Directive::Search(units)) => {
                        crew.feed(units);
                        busy = true;
                    }
                    Ok(Directive::Share) => owes_share = busy,
                    _ => return,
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
