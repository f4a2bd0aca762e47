//! Plain IDA* (Korf, 1985) for any shape, rules and estimate, with next to no set-up.
//!
//! An iteration walks every path whose length plus estimate stays within a bound. If none ends on
//! the goal, every solution is longer. Nothing else is pruned, so the same walk lists all optimal
//! solutions.

use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::budget::{Halt, Meter};
use super::walker::{Reach, Reached, Walker};
use super::{Budget, Searched};
use crate::board::{Length, Move, Puzzle};
use crate::heuristic::Estimate;
use crate::sys::parallel;

/// An iteration is shared out once the search has made this many expansions.
const WORTH_SHARING: u64 = 4000;
/// Subtrees differ widely in size, so it takes many to keep all threads busy.
const SUBTREES_A_THREAD: usize = 512;

/// On one thread. `puzzle` must be solvable, and no solution may be shorter than `known`.
pub(crate) fn solve(
    puzzle: &Puzzle,
    estimate: &impl Estimate,
    known: Length,
    budget: &Budget,
) -> Searched {
    let walker = Walker::new(puzzle, estimate);
    deepen(&walker, known..Length(u32::MAX), budget, |bound, meter| {
        first(&walker, &[], bound, meter)
    })
}

/// The same on all workers, and only for a solution with one of these `lengths`. It counts as
/// stopped when it has ruled them out.
pub(crate) fn solve_together(
    puzzle: &Puzzle,
    estimate: &(impl Estimate<Memo: Sync> + Sync),
    lengths: Range<Length>,
    budget: &Budget,
) -> Searched {
    let walker = Walker::new(puzzle, estimate);
    deepen(&walker, lengths, budget, |bound, meter| match meter.expanded() < WORTH_SHARING {
        true => first(&walker, &[], bound, meter),
        false => first_of_any_thread(&walker, bound, meter, budget),
    })
}

type Found = Result<Option<Vec<Move>>, Halt>;

fn deepen(
    walker: &Walker<'_, impl Estimate>,
    lengths: Range<Length>,
    budget: &Budget,
    iterate: impl Fn(Length, &mut Meter) -> Found,
) -> Searched {
    let metric = walker.metric();
    let mut meter = Meter::new(budget, 1);
    let mut bound = walker.first_bound(lengths.start);
    let outcome = loop {
        meter.prove(bound);
        if bound >= lengths.end {
            break Err(Halt::Stopped);
        }
        match meter.iteration(bound, |meter| iterate(bound, meter)).transpose() {
            None => bound = metric.above(bound),
            Some(outcome) => break outcome,
        }
    };
    meter.finish_with(outcome, |moves| metric.length(moves))
}

/// The first solution within `bound` that begins with `prefix`.
fn first(
    walker: &Walker<'_, impl Estimate>,
    prefix: &[Move],
    bound: Length,
    meter: &mut Meter,
) -> Found {
    let mut solution = None;
    let _ = walker.walk(prefix, Reach::to_the_end(bound), meter, &mut |_, path| {
        solution = Some(path.to_vec());
        ControlFlow::Break(())
    })?;
    Ok(solution)
}

fn first_of_any_thread<E: Estimate<Memo: Sync> + Sync>(
    walker: &Walker<'_, E>,
    bound: Length,
    meter: &mut Meter,
    budget: &Budget,
) -> Found {
    let (mut prefixes, solution) = (vec![Vec::new()], OnceLock::new());
    while (1..SUBTREES_A_THREAD * parallel::threads()).contains(&prefixes.len()) {
        for prefix in std::mem::take(&mut prefixes) {
            let _ =
                walker.walk(&prefix, Reach { bound, horizon: 2 }, meter, &mut |end, path| {
                    match end {
                        Reached::Goal => drop(solution.set(path.to_vec())),
                        Reached::Horizon => prefixes.push(path.to_vec()),
                    }
                    ControlFlow::Continue(())
                })?;
        }
    }
    let (expanded, generated) = (AtomicU64::new(meter.expanded()), AtomicU64::new(0));
    let searched = parallel::map(prefixes, |prefix| {
        if solution.get().is_some() {
            return Ok(());
        }
        let before = expanded.load(Ordering::Relaxed);
        let progress =
            |_, own: u64| (budget.progress)(bound, expanded.load(Ordering::Relaxed) + own);
        let expansions = budget.expansions.map(|most| most.saturating_sub(before));
        let budget = Budget { expansions, progress: &progress, ..budget.clone() };
        let mut meter = Meter::new(&budget, 1);
        let found = first(walker, &prefix, bound, &mut meter);
        expanded.fetch_add(meter.expanded(), Ordering::Relaxed);
        generated.fetch_add(meter.generated(), Ordering::Relaxed);
        found.map(|moves| drop(moves.map(|moves| solution.set(moves))))
    });
    meter.catch_up(expanded.into_inner());
    meter.generate(generated.into_inner());
    match solution.into_inner() {
        Some(moves) => Ok(Some(moves)),
        None => searched.into_iter().collect::<Result<(), Halt>>().map(|()| None),
    }
}

/// How a listing of solutions ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Listed {
    /// False if the budget or the visitor ended it, so that solutions may be missing.
    pub complete: bool,
    pub expanded: u64,
    pub generated: u64,
}

/// Shows `visit` each optimal solution once, in the order of [`Move::ALL`]. `length` must be the
/// optimal length.
pub(crate) fn all_of_length(
    puzzle: &Puzzle,
    estimate: &impl Estimate,
    length: Length,
    budget: &Budget,
    visit: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
) -> Listed {
    let mut meter = Meter::new(budget, 1);
    meter.prove(length);
    let (walker, reach) = (Walker::new(puzzle, estimate), Reach::to_the_end(length));
    let end = walker.walk(&[], reach, &mut meter, &mut |_, path| visit(path));
    let complete = end == Ok(ControlFlow::Continue(()));
    Listed { complete, expanded: meter.expanded(), generated: meter.generated() }
}
