//! Plain IDA* (Korf, 1985) for any shape and any estimate, with next to no set-up.
//!
//! An iteration walks every path that never undoes its last move and whose length plus estimate
//! stays within a bound. If none ends on the goal, every solution is longer, and by parity at
//! least 2 longer. Nothing else is pruned, so the same walk lists all optimal solutions. The path
//! is kept on the heap, since on a large board it can be longer than any call stack allows.

use std::ops::ControlFlow;

use super::budget::{Halt, Meter};
use super::sliding::{METRIC, feasible_length};
use super::{Budget, Searched};
use crate::board::{Cell, Length, Move, Puzzle};
use crate::heuristic::Estimate;
use crate::sys::Isa;

/// `puzzle` must be solvable, and no solution may be shorter than `known`.
pub(crate) fn solve(
    puzzle: &Puzzle,
    estimate: &impl Estimate,
    known: Length,
    budget: &Budget,
) -> Searched {
    let walker = Walker::new(puzzle, estimate);
    let mut meter = Meter::new(budget, 1);
    let mut bound = feasible_length(puzzle.manhattan(), estimate.value(&walker.root).max(known));
    let mut solution = Vec::new();
    loop {
        meter.prove(bound);
        let keep_first = &mut |path: &[Move]| {
            solution = path.to_vec();
            ControlFlow::Break(())
        };
        match walker.walk(bound, &mut meter, keep_first) {
            Ok(ControlFlow::Continue(())) => bound = METRIC.above(bound),
            Ok(ControlFlow::Break(())) => return meter.finish(Ok(solution)),
            Err(halt) => return meter.finish(Err(halt)),
        }
    }
}

/// How a listing of solutions ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Listed {
    /// False if the budget or the visitor ended it, so that solutions may be missing.
    pub complete: bool,
    pub expanded: u64,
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
    let end = Walker::new(puzzle, estimate).walk(length, &mut meter, visit);
    Listed { complete: end == Ok(ControlFlow::Continue(())), expanded: meter.expanded() }
}

/// A set of moves, one bit each.
#[derive(Clone, Copy)]
struct Moves(u8);

impl Moves {
    #[inline(always)]
    fn without(self, step: Move) -> Moves {
        Moves(self.0 & !(1 << step as u8))
    }

    #[inline(always)]
    fn take_first(&mut self) -> Option<Move> {
        let first = *Move::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

/// A board on the current path.
struct Frame<Memo> {
    memo: Memo,
    blank: Cell,
    untried: Moves,
}

/// What all iterations on one puzzle share.
struct Walker<'a, E: Estimate> {
    estimate: &'a E,
    homes: Vec<Cell>,
    blank: Cell,
    root: E::Memo,
    /// The moves open to a blank on each cell.
    legal: Vec<Moves>,
    /// What each move adds to the blank's cell.
    offsets: [i16; 4],
}

impl<'a, E: Estimate> Walker<'a, E> {
    fn new(puzzle: &Puzzle, estimate: &'a E) -> Walker<'a, E> {
        let (shape, homes) = (puzzle.shape(), puzzle.homes());
        let legal = |cell| Moves(shape.neighbours(cell).map(|(step, _)| 1 << step as u8).sum());
        let width = shape.width() as i16;
        Walker {
            estimate,
            root: estimate.root(&homes),
            homes,
            blank: puzzle.start().blank(),
            legal: shape.cells().map(legal).collect(),
            offsets: [-width, -1, 1, width],
        }
    }

    /// One iteration: shows `visit` the paths within `bound` that end on first reaching the goal.
    fn walk(
        &self,
        bound: Length,
        meter: &mut Meter,
        visit: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Halt> {
        if is_goal(&self.homes) {
            return Ok(visit(&[]));
        }
        Isa::best().run(
            #[inline(always)]
            || self.descend(bound, meter, visit),
        )
    }

    #[inline(always)]
    fn descend(
        &self,
        bound: Length,
        meter: &mut Meter,
        visit: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Halt> {
        let mut homes = self.homes.clone();
        let homes = homes.as_mut_slice();
        let mut above: Vec<Frame<E::Memo>> = Vec::new();
        let untried = self.legal[self.blank.index()];
        let mut frame = Frame { memo: self.root.clone(), blank: self.blank, untried };
        meter.expand()?;
        loop {
            let Some(step) = frame.untried.take_first() else {
                let Some(parent) = above.pop() else { return Ok(ControlFlow::Continue(())) };
                homes.swap(frame.blank.index(), parent.blank.index());
                frame = parent;
                continue;
            };
            let tile = self.neighbour(frame.blank, step);
            homes.swap(tile.index(), frame.blank.index());
            let memo = self.estimate.after(&frame.memo, homes, tile, frame.blank);
            let left = self.estimate.value(&memo).0 as usize;
            // The child's depth is one more than the frames above this one.
            if above.len() + left < bound.0 as usize {
                if left != 0 || !is_goal(homes) {
                    meter.expand()?;
                    let untried = self.legal[tile.index()].without(step.inverse());
                    above.push(std::mem::replace(&mut frame, Frame { memo, blank: tile, untried }));
                    continue;
                }
                if visit(&self.path(&above, frame.blank, tile)).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            homes.swap(tile.index(), frame.blank.index());
        }
    }

    #[inline(always)]
    fn neighbour(&self, cell: Cell, step: Move) -> Cell {
        Cell(cell.0.wrapping_add_signed(self.offsets[step as usize]))
    }

    /// The moves that take the blank through the cells of `above`, then `parent`, to `last`.
    #[cold]
    fn path(&self, above: &[Frame<E::Memo>], parent: Cell, last: Cell) -> Vec<Move> {
        let cells = above.iter().map(|frame| frame.blank).chain([parent, last]);
        let step =
            |(from, to)| Move::ALL.into_iter().find(|&step| self.neighbour(from, step) == to);
        cells.clone().zip(cells.skip(1)).filter_map(step).collect()
    }
}

fn is_goal(homes: &[Cell]) -> bool {
    homes.iter().enumerate().all(|(cell, home)| home.index() == cell)
}
