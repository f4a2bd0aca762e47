//! Rank 0: it solves as a single machine would, but has all ranks search its iterations.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Duration;

use super::dispatch::Dispatch;
use super::error::ClusterError;
use super::message::{Brief, Directive, Hello, Rank, RankReport};
use super::wire::{CALM_POLL, EAGER_POLL, Wire};
use crate::board::Puzzle;
use crate::search::ida::{Crew, TaskResult, Unit, with_crew};
use crate::solver::{
    Assignment, Context, Control, Machines, Options, Outcome, SolveError, Solver, Watch,
    solve_in_order,
};
use crate::sys::{Cancel, Instant, Pool, sleep};

/// Rank 0. Dropping it lets the other ranks end.
pub struct Leader<'s> {
    solver: &'s Solver,
    pool: &'s Pool,
    wire: Wire,
    ranks: Vec<Rank>,
    traffic: Cell<Traffic>,
}

/// The load on rank 0 while ranks were searching.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Traffic {
    /// How many messages it received and sent.
    pub messages: u64,
    /// The time that it spent on them.
    pub serving: Duration,
    /// The time that the searches took.
    pub searching: Duration,
}

impl<'s> Leader<'s> {
    pub(super) fn gather(
        solver: &'s Solver,
        pool: &'s Pool,
        wire: Wire,
        own: Hello,
    ) -> Result<Leader<'s>, ClusterError> {
        let mut leader = Leader { solver, pool, wire, ranks: Vec::new(), traffic: Cell::default() };
        let hellos: Vec<_> =
            (1..leader.wire.ranks()).map(|_| leader.wire.receive::<Hello>()).collect();
        let mut all = vec![own];
        for (rank, hello) in hellos {
            match hello? {
                hello if hello.version != all[0].version => {
                    leader.wire.break_with(rank);
                    return Err(ClusterError::OtherVersion(rank));
                }
                hello if hello.catalogue != all[0].catalogue => {
                    return Err(ClusterError::OtherCatalogue(rank));
                }
                hello => all.push(hello),
            }
        }
        leader.ranks = all.iter().map(|hello| hello.rank_among(&all)).collect();
        leader.ranks.sort_by_key(|rank| rank.number);
        Ok(leader)
    }

    /// All ranks, this one first.
    pub fn ranks(&self) -> &[Rank] {
        &self.ranks
    }

    /// The load so far.
    pub fn traffic(&self) -> Traffic {
        self.traffic.get()
    }

    /// As [`Solver::solve_batch`], on all ranks. A failure on another rank ends the batch.
    pub fn solve_batch(
        &self,
        puzzles: &[Puzzle],
        options: &Options,
        control: &Control<'_>,
        mut deliver: impl FnMut(usize, Result<Outcome, SolveError>) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        let mut failure = Ok(());
        let machines = &AllRanks { leader: self, cancel: &control.cancel };
        solve_in_order(
            Context { machines, ..self.solver.context(options, control) },
            puzzles,
            &mut |index, result| match result {
                Err(error @ SolveError::Cluster(_)) => {
                    failure = Err(error);
                    ControlFlow::Break(())
                }
                result => deliver(index, result),
            },
        )?;
        failure
    }

    fn tell_all(&self, order: &Directive) {
        (1..self.wire.ranks()).for_each(|rank| self.wire.send(rank, order));
    }

    /// One round of hearing all ranks, this one's crew among them, and giving orders.
    fn serve(&self, crew: Crew<'_, '_>, dispatch: &mut Dispatch) {
        let (start, mut traffic) = (Instant::now(), self.traffic.get());
        while let Some((rank, report)) = self.wire.poll() {
            dispatch.hear(rank, report);
            traffic.messages += 1;
        }
        let spare = crew.take_spare(dispatch.is_asked(0));
        if !spare.is_empty() {
            dispatch.hear(0, Ok(RankReport::Spare(spare)));
        }
        dispatch.hear(0, Ok(RankReport::Expanded(crew.expanded())));
        if crew.is_idle() {
            dispatch.hear(0, Ok(RankReport::Idle));
        }
        dispatch.met |= crew.has_halted();
        for (rank, order) in if dispatch.is_over() { Vec::new() } else { dispatch.orders() } {
            match (rank, order) {
                (0, Directive::Search(units)) => crew.feed(units),
                (0, _) => {}
                (rank, order) => {
                    self.wire.send(rank, &order);
                    traffic.messages += 1;
                }
            }
        }
        if traffic.messages > self.traffic.get().messages {
            self.traffic.set(Traffic { serving: traffic.serving + start.elapsed(), ..traffic });
        }
    }
}

impl Drop for Leader<'_> {
    fn drop(&mut self) {
        if !std::thread::panicking() && !self.wire.is_broken() {
            self.tell_all(&Directive::Quit);
        }
    }
}

struct AllRanks<'a> {
    leader: &'a Leader<'a>,
    cancel: &'a Cancel,
}

impl Machines for AllRanks<'_> {
    fn threads(&self) -> usize {
        self.leader.ranks.iter().map(|rank| rank.threads.min(rank.cores)).sum()
    }

    fn search(
        &self,
        assignment: Assignment<'_>,
        units: Vec<Unit>,
        watch: Watch<'_>,
    ) -> Result<TaskResult, SolveError> {
        let (leader, start) = (self.leader, Instant::now());
        leader.tell_all(&Directive::Begin(Brief::new(assignment)));
        let mut dispatch =
            Dispatch::new(leader.wire.ranks(), assignment.origin.1.checksum(), units);
        let own = with_crew(leader.pool, assignment.task, |crew| {
            loop {
                leader.serve(crew, &mut dispatch);
                if dispatch.is_over() || watch(dispatch.expanded()).is_break() {
                    break leader.tell_all(&Directive::End);
                }
                match (crew.is_idle(), dispatch.has_idle_rank()) {
                    (true, _) => sleep(EAGER_POLL),
                    (false, true) => crew.wait(EAGER_POLL),
                    (false, false) => crew.wait(CALM_POLL),
                }
            }
        });
        dispatch.is_ending = true;
        dispatch.hear(0, Ok(RankReport::Ended(own)));
        while !dispatch.have_all_ended() && !leader.wire.is_broken() {
            let (rank, report) = leader.wire.receive();
            dispatch.hear(rank, report);
        }
        leader.traffic.update(|traffic| Traffic {
            searching: traffic.searching + start.elapsed(),
            ..traffic
        });
        if dispatch.interrupted {
            self.cancel.cancel();
        }
        Ok(dispatch.close()?)
    }
}
