//! The tree under any estimate, on any shape and under any rules, walked a tile at a time. Only the
//! move straight back is pruned.
//!
//! In the multi-tile metric, going straight on is free. So a board that is one move over the bound
//! is not cut, but may only go straight on. The path is kept on the heap, since on a large board it
//! can be longer than any call stack allows.

use crate::board::{Cell, Length, Move, Puzzle, SlideMetric};
use crate::heuristic::{Estimate, Weight};
use crate::search::classic::{Budget, Searched, astar};
use crate::search::ida::{Aim, Effort, Frontier, Tree, Unit};
use crate::sys::Isa;

/// A batch makes so many children.
const BATCH: u64 = 256;
/// Only a heavily weighted search leaves more boards open on its path. To list their moves would
/// take more time and memory than to search the unit again.
const MOST_LISTED: usize = 2048;

/// A puzzle with an estimate of any type.
pub(crate) trait Informed: Tree {
    /// The estimate's own value at the start.
    fn value(&self) -> Length;

    fn astar(&self, budget: &Budget<'_>) -> Searched;
}

pub(crate) struct PlainTree<'p, E: Estimate> {
    puzzle: &'p Puzzle,
    estimate: E,
    weight: Weight,
    start: Vec<Cell>,
    goal: Vec<Cell>,
    root: E::Memo,
    /// The moves open to a blank on each cell.
    legal: Vec<MoveSet>,
    /// What each move adds to the blank's cell.
    offsets: [i16; 4],
}

impl<'p, E: Estimate + 'p> PlainTree<'p, E> {
    pub fn boxed(puzzle: &'p Puzzle, estimate: E, weight: Weight) -> Box<dyn Informed + 'p> {
        let (shape, start) = (puzzle.shape(), puzzle.start_colours());
        let legal = |cell| MoveSet(shape.neighbours(cell).map(|(step, _)| 1 << step as u8).sum());
        let width = shape.width() as i16;
        Box::new(PlainTree {
            puzzle,
            root: estimate.root(&start),
            estimate,
            weight,
            start,
            goal: puzzle.goal_colours(),
            legal: shape.cells().map(legal).collect(),
            offsets: [-width, -1, 1, width],
        })
    }
}

impl<E: Estimate> PlainTree<'_, E> {
    fn round_up(&self, length: Length) -> Length {
        self.puzzle.metric().round_up(self.puzzle.least_length(), length)
    }

    /// Makes a step on `homes`. A child that is cut has no moves to try.
    #[inline(always)]
    fn child(
        &self,
        parent: &Frame<E::Memo>,
        homes: &mut [Cell],
        step: Move,
        bound: Length,
        metric: SlideMetric,
    ) -> Frame<E::Memo> {
        let is_multi_tile = metric == SlideMetric::MultiTile;
        let blank = Cell(parent.blank.0.wrapping_add_signed(self.offsets[step as usize]));
        homes.swap(blank.index(), parent.blank.index());
        let memo = self.estimate.after(&parent.memo, homes, blank, parent.blank);
        let length = parent.length
            + self.estimate.price(homes[parent.blank.index()])
                * u32::from(!is_multi_tile || parent.last != Some(step));
        let least = length + self.weight.times(self.estimate.value(&memo), metric).0;
        let legal = self.legal[blank.index()];
        let untried = if least <= bound.0 {
            legal.without(step.inverse())
        } else if is_multi_tile && least == bound.0 + 1 && length <= bound.0 {
            legal.only(step)
        } else {
            MoveSet::EMPTY
        };
        Frame { memo, blank, untried, last: Some(step), length }
    }

    #[inline(always)]
    fn is_goal(&self, frame: &Frame<E::Memo>, homes: &[Cell]) -> bool {
        self.estimate.value(&frame.memo) == Length(0) && *homes == *self.goal
    }
}

impl<E: Estimate> Informed for PlainTree<'_, E> {
    fn value(&self) -> Length {
        self.estimate.value(&self.root)
    }

    fn astar(&self, budget: &Budget<'_>) -> Searched {
        astar::solve(self.puzzle, &self.estimate, self.weight, budget)
    }
}

impl<E: Estimate> Tree for PlainTree<'_, E> {
    fn first_bound(&self) -> Length {
        self.round_up(self.weight.times(self.value(), self.puzzle.metric()))
    }

    fn highest_bound(&self) -> Length {
        self.puzzle.metric().below(Length::MOST)
    }

    fn frontier<'t>(&'t self, bound: Length, aim: &'t Aim) -> Box<dyn Frontier + 't> {
        let (unit, homes, frames, unreported) = Default::default();
        Box::new(PlainFrontier {
            tree: self,
            bound,
            limit: bound,
            aim,
            unit,
            homes,
            frames,
            unreported,
        })
    }

    fn least_length(&self, bound: Length) -> Length {
        self.round_up(self.weight.proved_by(bound))
    }
}

/// A set of moves, one bit each.
#[derive(Clone, Copy, PartialEq)]
struct MoveSet(u8);

impl MoveSet {
    const EMPTY: MoveSet = MoveSet(0);

    #[inline(always)]
    fn only(self, step: Move) -> MoveSet {
        MoveSet(self.0 & 1 << step as u8)
    }

    #[inline(always)]
    fn without(self, step: Move) -> MoveSet {
        MoveSet(self.0 & !(1 << step as u8))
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
    untried: MoveSet,
    /// The step that led here.
    last: Option<Move>,
    /// The moves so far.
    length: u32,
}

/// It searches one unit at a time. The last step of a unit has not been tried, so it may be cut.
struct PlainFrontier<'t, E: Estimate> {
    tree: &'t PlainTree<'t, E>,
    bound: Length,
    /// The bound, or less once a solution has lowered it.
    limit: Length,
    aim: &'t Aim,
    unit: Unit,
    /// The board of the last frame.
    homes: Vec<Cell>,
    /// The path down from the unit's parent, or from the root if that is the unit.
    frames: Vec<Frame<E::Memo>>,
    /// The root's expansion, until it has been reported.
    unreported: u64,
}

impl<E: Estimate> Frontier for PlainFrontier<'_, E> {
    fn room(&self) -> usize {
        usize::from(self.is_empty())
    }

    fn take_on(&mut self, units: &[Unit]) -> bool {
        let ([unit], true) = (units, self.is_empty()) else { panic!("there is room for one unit") };
        let (tree, blank) = (self.tree, self.tree.puzzle.start().blank());
        let untried = tree.legal[blank.index()];
        let mut frame = Frame { memo: tree.root.clone(), blank, untried, last: None, length: 0 };
        self.homes.clone_from(&tree.start);
        for (&step, taken) in unit.0.iter().zip(1..) {
            frame.untried = frame.untried.only(step);
            if frame.untried == MoveSet::EMPTY {
                return false;
            }
            if taken < unit.0.len() {
                frame = tree.child(&frame, &mut self.homes, step, self.bound, tree.puzzle.metric());
            }
        }
        (self.unit, self.unreported) = (unit.clone(), unit.0.is_empty().into());
        self.frames.push(frame);
        true
    }

    fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    fn expand_batch(&mut self, solutions: &mut Vec<Unit>) -> Effort {
        Isa::best().run(
            #[inline(always)]
            || match self.tree.puzzle.metric() {
                SlideMetric::SingleTile => self.walk(SlideMetric::SingleTile, solutions),
                SlideMetric::MultiTile => self.walk(SlideMetric::MultiTile, solutions),
            },
        )
    }

    /// The untried moves of the shallowest board that has any, unless that is the last.
    fn give_up_half(&mut self) -> Vec<Unit> {
        let mut depths = 0..self.frames.len().saturating_sub(1);
        let shallowest = depths.find(|&depth| self.frames[depth].untried != MoveSet::EMPTY);
        shallowest.map_or(Vec::new(), |depth| self.give_up(depth))
    }

    fn give_up_all(&mut self) -> Vec<Unit> {
        let open = self.frames.iter().filter(|frame| frame.untried != MoveSet::EMPTY);
        let units = match open.count() > MOST_LISTED {
            true => vec![self.unit.clone()],
            false => (0..self.frames.len()).flat_map(|depth| self.give_up(depth)).collect(),
        };
        self.frames.clear();
        units
    }
}

impl<E: Estimate> PlainFrontier<'_, E> {
    /// It is compiled for each metric.
    #[inline(always)]
    fn walk(&mut self, metric: SlideMetric, solutions: &mut Vec<Unit>) -> Effort {
        let mut effort = Effort { expanded: std::mem::take(&mut self.unreported), generated: 0 };
        let Some(mut frame) = self.frames.pop() else { return effort };
        let (tree, bound, homes) = (self.tree, self.limit, &mut self.homes[..]);
        while effort.generated < BATCH {
            let Some(step) = frame.untried.take_first() else {
                let Some(parent) = self.frames.pop() else { return effort };
                homes.swap(frame.blank.index(), parent.blank.index());
                frame = parent;
                continue;
            };
            effort.generated += 1;
            let child = tree.child(&frame, homes, step, bound, metric);
            let is_in_tree = child.untried != MoveSet::EMPTY;
            if is_in_tree && !tree.is_goal(&child, homes) {
                effort.expanded += 1;
                self.frames.push(std::mem::replace(&mut frame, child));
                continue;
            }
            homes.swap(child.blank.index(), frame.blank.index());
            if is_in_tree {
                solutions.push(path(&self.unit, self.frames.iter().chain([&frame]), step));
                if *self.aim == Aim::Cheapest {
                    self.limit = Length(child.length - 1);
                }
                break;
            }
        }
        self.frames.push(frame);
        effort
    }

    /// A unit for each untried move of one frame, with the first to try at the end.
    fn give_up(&mut self, depth: usize) -> Vec<Unit> {
        let untried = std::mem::replace(&mut self.frames[depth].untried, MoveSet::EMPTY);
        let steps =
            Move::ALL.into_iter().rev().filter(|&step| untried.only(step) != MoveSet::EMPTY);
        steps.map(|step| path(&self.unit, self.frames[..=depth].iter(), step)).collect()
    }
}

/// The way to the last of the frames below `unit`, and one step further.
#[cold]
fn path<'f, Memo: 'f>(
    unit: &Unit,
    frames: impl Iterator<Item = &'f Frame<Memo>>,
    step: Move,
) -> Unit {
    let to_first = unit.0.split_last().map_or(&[][..], |(_, before)| before);
    let onwards = frames.skip(1).filter_map(|frame| frame.last);
    Unit(to_first.iter().copied().chain(onwards).chain([step]).collect())
}
