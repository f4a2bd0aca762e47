//! A rank that searches what it is given.

use std::time::{Duration, Instant};

use super::message::{Brief, Hello, Order, Report};
use super::wire::{CALM_POLL, EAGER_POLL, Wire};
use crate::board::Puzzle;
use crate::ida::{Crew, Root, Swept, Task, with_crew};
use crate::solver::{Control, Gear, Solver};
use crate::sys::{Cancel, Isa, Stop};

const COUNT_EVERY: Duration = Duration::from_millis(500);

/// Any rank but 0.
pub struct Follower<'s> {
    solver: &'s Solver,
    wire: Wire,
}

impl<'s> Follower<'s> {
    pub(super) fn enlist(solver: &'s Solver, wire: Wire, hello: &Hello) -> Follower<'s> {
        wire.send(0, hello);
        Follower { solver, wire }
    }

    /// Works for the leader until that is dropped. Cancelling `control` cancels the leader's solve.
    /// It hears this rank's table events. Failures go to the leader, which reports them.
    pub fn serve(self, control: &Control<'_>) {
        let (mut kept, cancel) = (None, &control.cancel);
        while let (_, Ok(Order::Begin(brief))) = self.wire.receive() {
            let swept = self.take_part(&brief, &mut kept, control).unwrap_or_else(|error| {
                self.tell(&if cancel.is_cancelled() {
                    Report::Interrupted
                } else {
                    Report::Failed(error.to_string())
                });
                // The only order to a rank that is not ready is the one that ends the task.
                let _end = self.wire.receive::<Order>();
                Swept::default()
            });
            self.tell(&Report::Ended(swept));
        }
    }

    fn tell(&self, report: &Report) {
        self.wire.send(0, report);
    }

    /// One task. `kept` holds the gear of the one before, which usually serves again.
    fn take_part(
        &self,
        brief: &Brief,
        kept: &mut Option<(Puzzle, Gear)>,
        control: &Control<'_>,
    ) -> Result<Swept, Box<dyn std::error::Error>> {
        let (solver, puzzle) = (self.solver, brief.puzzle()?);
        let isa = Isa::at_most(brief.level);
        let same = kept.take().filter(|(known, gear)| {
            *known == puzzle && gear.setting == brief.setting && gear.rules.isa() == isa
        });
        let gear = match same {
            Some((_, gear)) => gear,
            None => solver.with_job(isa, &Stop::on(&control.cancel), control, |job| {
                solver.gear(puzzle.goal(), brief.setting.clone(), job)
            })?,
        };
        let (puzzle, gear) = &*kept.insert((puzzle, gear));
        let task =
            Task { root: &Root::new(&gear.rules, puzzle)?, bound: brief.bound, aim: &brief.aim };
        self.tell(&Report::Ready(gear.rules.checksum()));
        Ok(with_crew(&solver.pool, task, |crew| self.search(crew, &control.cancel)).0)
    }

    /// Follows orders until the one that ends the task.
    fn search(&self, crew: Crew<'_, '_>, cancel: &Cancel) {
        let (mut busy, mut owes_share, mut told_interrupted) = (false, false, false);
        let mut counted = Instant::now();
        loop {
            while let Some((_, order)) = self.wire.poll() {
                match order {
                    Ok(Order::Search(units)) => {
                        crew.feed(units);
                        busy = true;
                    }
                    Ok(Order::Share) => owes_share = busy,
                    _ => return,
                }
            }
            if cancel.is_cancelled() && !std::mem::replace(&mut told_interrupted, true) {
                self.tell(&Report::Interrupted);
            }
            if !busy {
                std::thread::sleep(EAGER_POLL);
                continue;
            }
            let spare = crew.take_spare(owes_share);
            if !spare.is_empty() {
                self.tell(&Report::Spare(spare));
                owes_share = false;
            }
            // A crew that has met the aim soon looks idle too, so ask in this order.
            let is_idle = crew.is_idle();
            if crew.has_halted() || is_idle {
                self.tell(&if crew.has_halted() { Report::Met } else { Report::Idle });
                (busy, owes_share) = (false, false);
            } else if counted.elapsed() >= COUNT_EVERY {
                self.tell(&Report::Expanded(crew.expanded()));
                counted = Instant::now();
            }
            crew.wait(CALM_POLL);
        }
    }
}
