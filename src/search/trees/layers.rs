//! A frontier that is a stack with a level for each depth.
//!
//! The children of a few nodes of one level become the next. They are made together, so that their
//! table reads overlap.

use std::ops::Range;

use crate::board::{Cell, Move, Puzzle};
use crate::search::ida::{Effort, Frontier, Unit};

/// The parents whose children are made together.
const BATCH: usize = 32;

/// What makes the nodes of one bound's tree.
pub(super) trait Breeder {
    type Node;

    /// The node at the end of a path, if it is in the tree.
    fn node(&self, path: &[Move], parent: u32) -> Option<Self::Node>;

    /// Its parent's place in the level above, or in the first level its own, and its blank.
    fn lineage(node: &Self::Node) -> (u32, Cell);

    fn may_be_goal(&self, node: &Self::Node) -> bool;

    /// Fills `kept` with the children of a level's `batch` that stay within the bound. Returns how
    /// many children it made.
    fn expand(
        &mut self,
        level: &[Self::Node],
        batch: Range<usize>,
        kept: &mut Vec<Self::Node>,
    ) -> u64;
}

struct Layer<Node> {
    nodes: Vec<Node>,
    /// How many have been expanded.
    done: usize,
}

impl<Node> Layer<Node> {
    fn unexpanded(&self) -> Range<usize> {
        self.done..self.nodes.len()
    }
}

pub(super) struct LayeredFrontier<'t, B: Breeder> {
    puzzle: &'t Puzzle,
    breeder: B,
    /// The units that the first level was made from.
    roots: Vec<Unit>,
    levels: Vec<Layer<B::Node>>,
    /// How many levels are in use. The last of them has nodes to expand.
    height: usize,
}

impl<B: Breeder> Frontier for LayeredFrontier<'_, B> {
    fn room(&self) -> usize {
        if self.is_empty() { BATCH } else { 0 }
    }

    fn take_on(&mut self, units: &[Unit]) -> bool {
        assert!(self.is_empty());
        let nodes = units.iter().zip(0..).map(|(unit, nth)| self.breeder.node(&unit.0, nth));
        let Some(nodes) = nodes.collect() else { return false };
        (self.roots, self.levels[0], self.height) = (units.to_vec(), Layer { nodes, done: 0 }, 1);
        true
    }

    fn is_empty(&self) -> bool {
        self.height == 0
    }

    fn expand_batch(&mut self, solutions: &mut Vec<Unit>) -> Effort {
        let Some(top) = self.height.checked_sub(1) else { return Effort::default() };
        let Range { start, end } = self.levels[top].unexpanded();
        let batch = start..end.min(start + BATCH);
        for place in batch.clone() {
            if self.breeder.may_be_goal(&self.levels[top].nodes[place]) {
                let unit = self.unit(top, place);
                solutions.extend(self.puzzle.is_solved_by(&unit.0).then_some(unit));
            }
        }
        if self.levels.len() == self.height {
            self.levels.push(Layer { nodes: Vec::new(), done: 0 });
        }
        let [parents, children] =
            self.levels.get_disjoint_mut([top, top + 1]).expect("it has room");
        let generated = self.breeder.expand(&parents.nodes, batch.clone(), &mut children.nodes);
        (parents.done, children.done) = (batch.end, 0);
        self.height += 1;
        self.drop_finished_levels();
        Effort { expanded: batch.len() as u64, generated }
    }

    /// Half of the shallowest nodes, unless they are the last batch.
    fn give_up_half(&mut self) -> Vec<Unit> {
        let mut below_top = 0..self.height.saturating_sub(1);
        below_top
            .find(|&level| !self.levels[level].unexpanded().is_empty())
            .map_or(Vec::new(), |level| {
                self.give_up(level, self.levels[level].unexpanded().len().div_ceil(2))
            })
    }

    fn give_up_all(&mut self) -> Vec<Unit> {
        let levels = 0..std::mem::take(&mut self.height);
        levels
            .flat_map(|level| self.give_up(level, self.levels[level].unexpanded().len()))
            .collect()
    }
}

impl<'t, B: Breeder> LayeredFrontier<'t, B> {
    pub fn boxed(puzzle: &'t Puzzle, breeder: B) -> Box<dyn Frontier + 't>
    where
        B: 't,
    {
        let levels = vec![Layer { nodes: Vec::new(), done: 0 }];
        Box::new(LayeredFrontier { puzzle, breeder, roots: Vec::new(), levels, height: 0 })
    }

    fn drop_finished_levels(&mut self) {
        while self.height > 0 && self.levels[self.height - 1].unexpanded().is_empty() {
            self.height -= 1;
        }
    }

    /// Takes the last nodes of a level, which have no children yet.
    fn give_up(&mut self, level: usize, count: usize) -> Vec<Unit> {
        let kept = self.levels[level].nodes.len() - count;
        let units = (kept..kept + count).map(|place| self.unit(level, place)).collect();
        self.levels[level].nodes.truncate(kept);
        units
    }

    #[cold]
    fn unit(&self, level: usize, place: usize) -> Unit {
        let (mut parent, mut blank) = B::lineage(&self.levels[level].nodes[place]);
        let mut cells = Vec::with_capacity(level);
        for above in self.levels[..level].iter().rev() {
            cells.push(blank);
            (parent, blank) = B::lineage(&above.nodes[parent as usize]);
        }
        let rest = self.puzzle.shape().path_through(blank, cells.into_iter().rev());
        Unit([&self.roots[parent as usize].0[..], &rest].concat())
    }
}
