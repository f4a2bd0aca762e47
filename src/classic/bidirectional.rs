//! Breadth-first search from both ends, growing the side with the smaller rim.
//!
//! While whole layers to depths a and b share no state, every solution is longer than a + b. The
//! first shared state of the next layer gives one of a + b + 1, which is therefore optimal.

use super::budget::{Halt, Meter};
use super::sliding::Sliding;
use super::store::Allowance;
use super::wave::Wave;
use super::{Budget, Searched, Space, Word};
use crate::board::{Length, Puzzle};

/// `puzzle` must be solvable.
pub(crate) fn solve(puzzle: &Puzzle, budget: &Budget) -> Searched {
    search(&Sliding::new(puzzle), budget).spelled_out()
}

pub(crate) fn search<S: Space>(space: &S, budget: &Budget) -> Searched<S::Step> {
    let mut meter = Meter::new(budget, space.start().len());
    if space.start() == space.goal() {
        return meter.finish(Ok(Vec::new()));
    }
    meter.prove(space.tighten(Length(1)));
    let mut allowance = Allowance::new(budget.memory);
    let outcome = Wave::new(space.start(), &mut allowance).and_then(|mut forward| {
        let mut backward = Wave::new(space.goal(), &mut allowance)?;
        let outcome = meet(space, &mut forward, &mut backward, &mut meter, &mut allowance);
        allowance.close((forward, backward), budget);
        outcome
    });
    meter.finish(outcome)
}

fn meet<S: Space>(
    space: &S,
    forward: &mut Wave<S::Step>,
    backward: &mut Wave<S::Step>,
    meter: &mut Meter,
    allowance: &mut Allowance,
) -> Result<Vec<S::Step>, Halt> {
    loop {
        let (growing, waiting) = if forward.rim_len() <= backward.rim_len() {
            (&mut *forward, &*backward)
        } else {
            (&mut *backward, &*forward)
        };
        let is_shared = |state: &[Word]| waiting.tree.find(state).is_some();
        if let Some(middle) = growing.advance(space, meter, allowance, is_shared)? {
            let mut path = forward.tree.path_to(space, &middle);
            path.extend(backward.tree.path_from(space, &middle));
            return Ok(path);
        }
        meter.prove(space.tighten(forward.depth() + backward.depth().0 + 1));
    }
}
