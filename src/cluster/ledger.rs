//! The leader's account of where a task's units are.
//!
//! Each unit is in the stock, on its way, or with a rank that is marked busy. So the task is done
//! exactly when the stock is empty and no rank is busy.

use super::ClusterError;
use super::message::{Order, Report};
use crate::ida::{Swept, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Preparing,
    Idle,
    Busy,
    /// Busy, and asked to share.
    Asked,
    Ended,
}

pub(super) struct Ledger {
    /// By rank. The leader's own threads are rank 0.
    states: Vec<State>,
    counts: Vec<u64>,
    checksum: u64,
    stock: Vec<Unit>,
    swept: Swept,
    /// Whom to ask next, so that all are asked in turn.
    next_asked: usize,
    pub met: bool,
    pub interrupted: bool,
    failure: Option<ClusterError>,
}

impl Ledger {
    pub fn new(ranks: usize, checksum: u64, stock: Vec<Unit>) -> Ledger {
        let mut states = vec![State::Preparing; ranks];
        states[0] = State::Idle;
        let swept = Swept::default();
        Ledger {
            states,
            counts: vec![0; ranks],
            checksum,
            stock,
            swept,
            next_asked: 0,
            met: false,
            interrupted: false,
            failure: None,
        }
    }

    pub fn hear(&mut self, rank: usize, report: Result<Report, ClusterError>) {
        let state = &mut self.states[rank];
        match report {
            Ok(Report::Ready(checksum)) if checksum != self.checksum => {
                self.fail(ClusterError::OtherTables(rank))
            }
            Ok(Report::Ready(_) | Report::Idle) => *state = State::Idle,
            Ok(Report::Spare(units)) => {
                *state = State::Busy;
                self.stock.extend(units);
            }
            Ok(Report::Expanded(count)) => self.counts[rank] = count,
            Ok(Report::Met) => self.met = true,
            Ok(Report::Interrupted) => self.interrupted = true,
            Ok(Report::Ended(swept)) => {
                *state = State::Ended;
                self.swept.absorb(swept);
            }
            Ok(Report::Failed(cause)) => self.fail(ClusterError::Failed { rank, cause }),
            Err(error) => self.fail(error),
        }
    }

    fn fail(&mut self, error: ClusterError) {
        self.failure.get_or_insert(error);
    }

    fn count(&self, state: State) -> usize {
        self.states.iter().filter(|&&other| other == state).count()
    }

    /// Deals the stock out to the idle ranks, and asks one busy rank for each that stays idle.
    pub fn orders(&mut self) -> Vec<(usize, Order)> {
        let mut orders = Vec::new();
        let mut idle = self.count(State::Idle);
        for rank in 0..self.states.len() {
            if self.states[rank] == State::Idle && !self.stock.is_empty() {
                // Every nth unit, since the large ones lie together.
                let mut nth = (0..idle).cycle();
                orders.push((
                    rank,
                    Order::Search(self.stock.extract_if(.., |_| nth.next() == Some(0)).collect()),
                ));
                self.states[rank] = State::Busy;
                idle -= 1;
            }
        }
        let mut unmet = idle.saturating_sub(self.count(State::Asked));
        for _ in 0..self.states.len() {
            if unmet == 0 {
                break;
            }
            self.next_asked = (self.next_asked + 1) % self.states.len();
            if self.states[self.next_asked] == State::Busy {
                self.states[self.next_asked] = State::Asked;
                orders.push((self.next_asked, Order::Share));
                unmet -= 1;
            }
        }
        orders
    }

    pub fn is_asked(&self, rank: usize) -> bool {
        self.states[rank] == State::Asked
    }

    pub fn has_idle_rank(&self) -> bool {
        self.states.contains(&State::Idle)
    }

    pub fn is_over(&self) -> bool {
        let is_done =
            self.stock.is_empty() && self.count(State::Busy) + self.count(State::Asked) == 0;
        is_done || self.met || self.interrupted || self.failure.is_some()
    }

    pub fn have_all_ended(&self) -> bool {
        self.count(State::Ended) == self.states.len()
    }

    pub fn expanded(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// All that the ranks did and left undone, once all have ended.
    pub fn close(mut self) -> Result<Swept, ClusterError> {
        self.swept.left.append(&mut self.stock);
        self.failure.map_or(Ok(self.swept), Err)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_is_not_over_while_any_unit_is_out() {
        let mut ledger = Ledger::new(3, 7, vec![Unit::default(); 2]);
        ledger.hear(2, Ok(Report::Ready(7)));
        assert!(matches!(ledger.orders()[..], [(0, Order::Search(_)), (2, Order::Search(_))]));
        ledger.hear(0, Ok(Report::Idle));
        assert!(matches!(ledger.orders()[..], [(2, Order::Share)]));
        ledger.hear(2, Ok(Report::Spare(Unit::whole())));
        ledger.hear(2, Ok(Report::Idle));
        assert!(!ledger.is_over());
        assert!(matches!(ledger.orders()[0], (0, Order::Search(_))));
        assert!(!ledger.is_over());
        ledger.hear(0, Ok(Report::Idle));
        assert!(ledger.is_over());
    }

    #[test]
    fn a_rank_with_other_tables_gets_no_work_and_fails_the_task() {
        let mut ledger = Ledger::new(2, 7, vec![Unit::default(); 2]);
        ledger.hear(1, Ok(Report::Ready(8)));
        assert!(ledger.orders().iter().all(|(rank, _)| *rank == 0));
        assert!(matches!(ledger.close(), Err(ClusterError::OtherTables(1))));
    }
}
