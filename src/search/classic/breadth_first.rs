//! Breadth-first search, from the start alone or from both ends.
//!
//! While whole layers to depths a and b from the two ends share no state, every solution is longer
//! than a + b. The first shared state of the next layer gives one of a + b + 1, which is therefore
//! optimal. A search from the start alone is the same with b = 0.

use super::budget::{Budget, Halt, Meter, Searched};
use super::sliding::Sliding;
use super::space::{Space, Word};
use super::store::Allowance;
use super::wave::Wave;
use crate::board::{Length, Puzzle};

/// Where the layers grow from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ends {
    Start,
    /// Each layer goes to the side with the smaller rim.
    Both,
}

/// `puzzle` must be solvable.
pub(crate) fn solve(puzzle: &Puzzle, ends: Ends, budget: &Budget) -> Searched {
    search(&Sliding::new(puzzle), ends, budget).spelled_out()
}

pub(crate) fn search<S: Space>(space: &S, ends: Ends, budget: &Budget) -> Searched<S::Step> {
    let mut meter = Meter::new(budget, space.start().len());
    if space.start() == space.goal() {
        return meter.finish(Ok(Vec::new()));
    }
    let mut allowance = Allowance::new(budget.memory);
    meter.prove(space.tighten(Length(1)));
    let outcome = Wave::new(space.start(), &mut allowance).and_then(|forward| {
        let mut waves = [forward, Wave::new(space.goal(), &mut allowance)?];
        let outcome = meet(space, ends, &mut waves, &mut meter, &mut allowance);
        allowance.close(waves, budget);
        outcome
    });
    meter.finish(outcome)
}

fn meet<S: Space>(
    space: &S,
    ends: Ends,
    [forward, backward]: &mut [Wave<S::Step>; 2],
    meter: &mut Meter,
    allowance: &mut Allowance,
) -> Result<Vec<S::Step>, Halt> {
    loop {
        let (growing, waiting) =
            match ends == Ends::Start || forward.rim_len() <= backward.rim_len() {
                true => (&mut *forward, &*backward),
                false => (&mut *backward, &*forward),
            };
        let is_shared = |state: &[Word]| match ends {
            Ends::Start => state == space.goal(),
            Ends::Both => waiting.visited.find(state).is_some(),
        };
        if let Some(middle) = growing.advance(space, meter, allowance, is_shared)? {
            let mut path = forward.visited.path_to(space, &middle);
            path.extend(backward.visited.path_from(space, &middle));
            return Ok(path);
        }
        meter.prove(space.tighten(forward.depth() + backward.depth().0 + 1));
    }
}
