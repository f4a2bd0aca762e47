//! The leader's account of where a task's units are.
//!
//! Each unit is in the stock, on its way, or with a rank that is marked busy. So the task is done
//! exactly when the stock is empty and no rank is busy.

use super::error::ClusterError;
use super::message::{Directive, RankReport};
use crate::search::ida::{TaskResult, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RankState {
    Preparing,
    Idle,
    Busy,
    /// Busy, and asked to share.
    Asked,
    Ended,
}

pub(super) struct Dispatch {
    /// By rank. The leader's own threads are rank 0.
    states: Vec<RankState>,
    counts: Vec<u64>,
    checksum: u64,
    stock: Vec<Unit>,
    result: TaskResult,
    /// Whom to ask next, so that all are asked in turn.
    next_asked: usize,
    /// Whether the ranks have been told to end the task.
    pub is_ending: bool,
    pub met: bool,
    pub interrupted: bool,
    failure: Option<ClusterError>,
}

impl Dispatch {
    pub fn new(ranks: usize, checksum: u64, stock: Vec<Unit>) -> Dispatch {
        let mut states = vec![RankState::Preparing; ranks];
        states[0] = RankState::Idle;
        let result = TaskResult::default();
        Dispatch {
            states,
            counts: vec![0; ranks],
            checksum,
            stock,
            result,
            next_asked: 0,
            is_ending: false,
            met: false,
            interrupted: false,
            failure: None,
        }
    }

    pub fn hear(&mut self, rank: usize, report: Result<RankReport, ClusterError>) {
        let state = &mut self.states[rank];
        match report {
            Ok(RankReport::Ready(checksum)) if checksum != self.checksum => {
                self.fail(ClusterError::OtherTables(rank))
            }
            Ok(RankReport::Ready(_) | RankReport::Idle) => *state = RankState::Idle,
            Ok(RankReport::Spare(units)) => {
                *state = RankState::Busy;
                self.stock.extend(units);
            }
            Ok(RankReport::Expanded(count)) => self.counts[rank] = count,
            Ok(RankReport::Met) => self.met = true,
            Ok(RankReport::Interrupted) => self.interrupted = true,
            Ok(RankReport::Ended(result)) => {
                *state = RankState::Ended;
                // Units may have been on their way to it.
                if !self.is_ending {
                    self.fail(ClusterError::Unintelligible(rank));
                }
                self.result.absorb(result);
            }
            Ok(RankReport::Failed(cause)) => self.fail(ClusterError::Failed { rank, cause }),
            Err(error) => self.fail(error),
        }
    }

    fn fail(&mut self, error: ClusterError) {
        self.failure.get_or_insert(error);
    }

    fn count(&self, state: RankState) -> usize {
        self.states.iter().filter(|&&other| other == state).count()
    }

    /// Deals the stock out to the idle ranks, and asks one busy rank for each that stays idle.
    pub fn orders(&mut self) -> Vec<(usize, Directive)> {
        let mut orders = Vec::new();
        let mut idle = self.count(RankState::Idle);
        for rank in 0..self.states.len() {
            if self.states[rank] == RankState::Idle && !self.stock.is_empty() {
                // Every nth unit, since the large ones lie together.
                let mut nth = (0..idle).cycle();
                orders.push((
                    rank,
                    Directive::Search(
                        self.stock.extract_if(.., |_| nth.next() == Some(0)).collect(),
                    ),
                ));
                self.states[rank] = RankState::Busy;
                idle -= 1;
            }
        }
        let mut unmet = idle.saturating_sub(self.count(RankState::Asked));
        for _ in 0..self.states.len() {
            if unmet == 0 {
                break;
            }
            self.next_asked = (self.next_asked + 1) % self.states.len();
            if self.states[self.next_asked] == RankState::Busy {
                self.states[self.next_asked] = RankState::Asked;
                orders.push((self.next_asked, Directive::Share));
                unmet -= 1;
            }
        }
        orders
    }

    pub fn is_asked(&self, rank: usize) -> bool {
        self.states[rank] == RankState::Asked
    }

    pub fn has_idle_rank(&self) -> bool {
        self.states.contains(&RankState::Idle)
    }

    pub fn is_over(&self) -> bool {
        let is_done = self.stock.is_empty()
            && self.count(RankState::Busy) + self.count(RankState::Asked) == 0;
        is_done || self.met || self.interrupted || self.failure.is_some()
    }

    pub fn have_all_ended(&self) -> bool {
        self.count(RankState::Ended) == self.states.len()
    }

    pub fn expanded(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// All that the ranks did and left undone, once all have ended.
    pub fn close(mut self) -> Result<TaskResult, ClusterError> {
        self.result.left.append(&mut self.stock);
        self.failure.map_or(Ok(self.result), Err)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_is_not_over_while_any_unit_is_out() {
        let mut dispatch = Dispatch::new(3, 7, vec![Unit::default(); 2]);
        dispatch.hear(2, Ok(RankReport::Ready(7)));
        assert!(matches!(
            dispatch.orders()[..],
            [(0, Directive::Search(_)), (2, Directive::Search(_))]
        ));
        dispatch.hear(0, Ok(RankReport::Idle));
        assert!(matches!(dispatch.orders()[..], [(2, Directive::Share)]));
        dispatch.hear(2, Ok(RankReport::Spare(Unit::whole())));
        dispatch.hear(2, Ok(RankReport::Idle));
        assert!(!dispatch.is_over());
        assert!(matches!(dispatch.orders()[0], (0, Directive::Search(_))));
        assert!(!dispatch.is_over());
        dispatch.hear(0, Ok(RankReport::Idle));
        assert!(dispatch.is_over());
    }

    #[test]
    fn a_rank_that_ends_unasked_or_is_not_understood_fails_the_task() {
        for report in
            [Ok(RankReport::Ended(TaskResult::default())), Err(ClusterError::Unintelligible(1))]
        {
            let mut dispatch = Dispatch::new(2, 7, vec![Unit::default(); 2]);
            dispatch.hear(1, Ok(RankReport::Ready(7)));
            assert_eq!(dispatch.orders().len(), 2);
            dispatch.hear(0, Ok(RankReport::Idle));
            dispatch.hear(1, report);
            assert!(dispatch.is_over());
            assert!(matches!(dispatch.close(), Err(ClusterError::Unintelligible(1))));
        }
    }

    #[test]
    fn a_rank_with_other_tables_gets_no_work_and_fails_the_task() {
        let mut dispatch = Dispatch::new(2, 7, vec![Unit::default(); 2]);
        dispatch.hear(1, Ok(RankReport::Ready(8)));
        assert!(dispatch.orders().iter().all(|(rank, _)| *rank == 0));
        assert!(matches!(dispatch.close(), Err(ClusterError::OtherTables(1))));
    }
}
