//! Breadth-first search from the start.
//!
//! While the goal is in none of the layers up to depth d, every solution is longer than d.

use super::budget::{Halt, Meter};
use super::sliding::Sliding;
use super::store::Allowance;
use super::wave::Wave;
use super::{Budget, Searched, Space};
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
    let outcome = Wave::new(space.start(), &mut allowance).and_then(|mut wave| {
        let outcome = spread(space, &mut wave, &mut meter, &mut allowance);
        allowance.close(wave, budget);
        outcome
    });
    meter.finish(outcome)
}

fn spread<S: Space>(
    space: &S,
    wave: &mut Wave<S::Step>,
    meter: &mut Meter,
    allowance: &mut Allowance,
) -> Result<Vec<S::Step>, Halt> {
    while wave.advance(space, meter, allowance, |state| state == space.goal())?.is_none() {
        meter.prove(space.tighten(wave.depth() + 1));
    }
    Ok(wave.tree.path_to(space, space.goal()))
}
