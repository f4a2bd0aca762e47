//! One iteration of plain IDA*, a tile at a time.
//!
//! In the multi-tile metric, going straight on is free. So a board that is one move over the bound
//! is not cut, but may only go straight on. The path is kept on the heap, since on a large board it
//! can be longer than any call stack allows.

use std::ops::ControlFlow;

use super::budget::{Halt, Meter};
use crate::board::{Cell, Length, Move, Puzzle, SlideMetric};
use crate::heuristic::Estimate;
use crate::sys::Isa;

/// How far a walk goes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    pub bound: Length,
    /// A path is handed over once it has so many steps after its prefix.
    pub horizon: usize,
}

impl Reach {
    pub fn to_the_end(bound: Length) -> Reach {
        Reach { bound, horizon: usize::MAX }
    }
}

/// Where a path that is handed over ends.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reached {
    Goal,
    Horizon,
}

type Visit<'a> = &'a mut dyn FnMut(Reached, &[Move]) -> ControlFlow<()>;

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
    /// The step that led here.
    last: Option<Move>,
    /// The moves so far.
    length: u32,
}

/// What all iterations on one puzzle share.
pub(super) struct Walker<'a, E: Estimate> {
    puzzle: &'a Puzzle,
    estimate: &'a E,
    start: Vec<Cell>,
    goal: Vec<Cell>,
    root: E::Memo,
    /// The moves open to a blank on each cell.
    legal: Vec<Moves>,
    /// What each move adds to the blank's cell.
    offsets: [i16; 4],
}

impl<'a, E: Estimate> Walker<'a, E> {
    pub fn new(puzzle: &'a Puzzle, estimate: &'a E) -> Walker<'a, E> {
        let (shape, start) = (puzzle.shape(), puzzle.start_colours());
        let legal = |cell| Moves(shape.neighbours(cell).map(|(step, _)| 1 << step as u8).sum());
        let width = shape.width() as i16;
        Walker {
            puzzle,
            estimate,
            root: estimate.root(&start),
            start,
            goal: puzzle.goal_colours(),
            legal: shape.cells().map(legal).collect(),
            offsets: [-width, -1, 1, width],
        }
    }

    pub fn metric(&self) -> SlideMetric {
        self.puzzle.metric()
    }

    /// The least length from `known` up that a solution could have.
    pub fn first_bound(&self, known: Length) -> Length {
        self.metric()
            .round_up(self.puzzle.least_length(), self.estimate.value(&self.root).max(known))
    }

    /// Shows `visit` the paths within reach that begin with `prefix`, and end on the horizon or on
    /// first reaching the goal. A prefix must come from an earlier walk under the same bound.
    pub fn walk(
        &self,
        prefix: &[Move],
        reach: Reach,
        meter: &mut Meter,
        visit: Visit<'_>,
    ) -> Result<ControlFlow<()>, Halt> {
        if self.start == self.goal {
            return Ok(visit(Reached::Goal, &[]));
        }
        Isa::best().run(
            #[inline(always)]
            || match self.metric() {
                SlideMetric::SingleTile => self.descend::<false>(prefix, reach, meter, visit),
                SlideMetric::MultiTile => self.descend::<true>(prefix, reach, meter, visit),
            },
        )
    }

    #[inline(always)]
    fn descend<const MULTI_TILE: bool>(
        &self,
        prefix: &[Move],
        reach: Reach,
        meter: &mut Meter,
        visit: Visit<'_>,
    ) -> Result<ControlFlow<()>, Halt> {
        let mut homes = self.start.clone();
        let homes = homes.as_mut_slice();
        let blank = self.puzzle.start().blank();
        let untried = self.legal[blank.index()];
        let mut frame = Frame { memo: self.root.clone(), blank, untried, last: None, length: 0 };
        for &step in prefix {
            frame = self.child::<MULTI_TILE>(&frame, homes, step, reach.bound);
        }
        let mut above: Vec<Frame<E::Memo>> = Vec::new();
        meter.expand()?;
        loop {
            let Some(step) = frame.untried.take_first() else {
                let Some(parent) = above.pop() else { return Ok(ControlFlow::Continue(())) };
                homes.swap(frame.blank.index(), parent.blank.index());
                frame = parent;
                continue;
            };
            meter.generate(1);
            let child = self.child::<MULTI_TILE>(&frame, homes, step, reach.bound);
            if child.untried.0 != 0 {
                let is_goal = self.estimate.value(&child.memo).0 == 0 && *homes == *self.goal;
                if !is_goal && above.len() + 1 < reach.horizon {
                    meter.expand()?;
                    above.push(std::mem::replace(&mut frame, child));
                    continue;
                }
                let end = if is_goal { Reached::Goal } else { Reached::Horizon };
                if visit(end, &path(prefix, &above, &frame, step)).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            homes.swap(child.blank.index(), frame.blank.index());
        }
    }

    /// Makes a step on `homes`. A child that is cut has no moves to try.
    #[inline(always)]
    fn child<const MULTI_TILE: bool>(
        &self,
        parent: &Frame<E::Memo>,
        homes: &mut [Cell],
        step: Move,
        bound: Length,
    ) -> Frame<E::Memo> {
        let blank = Cell(parent.blank.0.wrapping_add_signed(self.offsets[step as usize]));
        homes.swap(blank.index(), parent.blank.index());
        let memo = self.estimate.after(&parent.memo, homes, blank, parent.blank);
        let length = parent.length + u32::from(!MULTI_TILE || parent.last != Some(step));
        let (least, legal) = (length + self.estimate.value(&memo).0, self.legal[blank.index()]);
        let untried = if least <= bound.0 {
            legal.without(step.inverse())
        } else if MULTI_TILE && least == bound.0 + 1 && length <= bound.0 {
            Moves(legal.0 & 1 << step as u8)
        } else {
            Moves(0)
        };
        Frame { memo, blank, untried, last: Some(step), length }
    }
}

#[cold]
fn path<Memo>(
    prefix: &[Move],
    above: &[Frame<Memo>],
    parent: &Frame<Memo>,
    step: Move,
) -> Vec<Move> {
    // The first frame is where the prefix ends.
    let steps = above.iter().chain([parent]).skip(1).filter_map(|frame| frame.last);
    prefix.iter().copied().chain(steps).chain([step]).collect()
}
