//! A rank that searches what it is given.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::message::{Brief, Hello, Order, Report};
use super::wire::{CALM_POLL, EAGER_POLL, Wire};
use crate::board::Puzzle;
use crate::search::ida::{Crew, Root, Swept, Task, with_crew};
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

    /// Works for the leader until that is dropped. Throwing `cancel` cancels the leader's solve.
    /// Failures go to the leader, which reports them.
    pub fn serve(self, cancel: &Cancel) {
        let mut gear: Option<(Puzzle, Arc<Gear>)> = None;
        while let (_, Ok(Order::Begin(brief))) = self.wire.receive() {
            let swept = match self.equip(&brief, gear.take(), cancel) {
                Ok(equipped) => {
                    let (puzzle, gear) = &*gear.insert(equipped);
                    self.tell(&Report::Ready(gear.rules.checksum()));
                    let task = Task {
                        root: &Root::new(&gear.rules, puzzle),
                        bound: brief.bound,
                        aim: &brief.aim,
                    };
                    with_crew(&self.solver.pool, task, |crew| self.search(crew, cancel)).0
                }
                Err(error) => {
                    self.tell(&if cancel.is_cancelled() {
                        Report::Interrupted
                    } else {
                        Report::Failed(error.to_string())
                    });
                    // The only order to a rank that is not ready is the one that ends the task.
                    let _end = self.wire.receive::<Order>();
                    Swept::default()
                }
            };
            self.tell(&Report::Ended(swept));
        }
    }

    fn tell(&self, report: &Report) {
        self.wire.send(0, report);
    }

    fn equip(
        &self,
        brief: &Brief,
        last: Option<(Puzzle, Arc<Gear>)>,
        cancel: &Cancel,
    ) -> Result<(Puzzle, Arc<Gear>), Box<dyn std::error::Error>> {
        let puzzle = brief.puzzle()?;
        let isa = if brief.portable { Isa::PORTABLE } else { Isa::best() };
        if let Some(same) = last.filter(|(known, gear)| {
            *known == puzzle && gear.setting == brief.setting && gear.rules.isa == isa
        }) {
            return Ok(same);
        }
        let stop = Stop { cancel: cancel.clone(), deadline: None };
        let (solver, goal) = (self.solver, puzzle.goal());
        let gear = solver.with_job(isa, &stop, &Control::new(), |job| {
            solver.gear(goal, brief.setting.clone(), job)
        })?;
        Ok((puzzle, Arc::new(gear)))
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
