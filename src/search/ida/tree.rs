//! What IDA* needs from a heuristic and the code that expands nodes under it.

use super::unit::{Aim, Effort, Unit};
use crate::board::Length;
use crate::search::bound::LowerBound;

/// The paths from one puzzle's start, as a heuristic cuts them under each bound.
pub(crate) trait Tree: Sync {
    /// The lowest bound that does not cut the root.
    fn first_bound(&self) -> Length;

    /// The highest bound that its nodes have room for.
    fn highest_bound(&self) -> Length;

    /// An empty frontier for the tree under `bound`.
    fn frontier<'t>(&'t self, bound: Length, aim: &'t Aim) -> Box<dyn Frontier + 't>;

    /// The length that no solution is below, once all bounds below `bound` hold none. It is less
    /// than `bound` only where the heuristic is weighted.
    fn least_length(&self, bound: Length) -> Length {
        bound
    }
}

impl dyn Tree + '_ {
    /// What the heuristic alone proves.
    pub fn lower_bound(&self) -> LowerBound {
        LowerBound::proved(self.least_length(self.first_bound()))
    }
}

/// The nodes that one thread has yet to expand, which it takes depth first.
pub(crate) trait Frontier {
    /// How many more units it would take now.
    fn room(&self) -> usize;

    /// Adds the nodes that the units lead to, and returns whether all are in the tree.
    fn take_on(&mut self, units: &[Unit]) -> bool;

    fn is_empty(&self) -> bool;

    /// Expands some dozens of nodes, and adds the paths that reach the goal to `solutions`.
    fn expand_batch(&mut self, solutions: &mut Vec<Unit>) -> Effort;

    /// Gives away about half of its work, or nothing if there is too little to share.
    fn give_up_half(&mut self) -> Vec<Unit>;

    /// Gives away all of its work, with what it would have expanded next at the end.
    fn give_up_all(&mut self) -> Vec<Unit>;
}

/// The tree of one bound, and what to look for in it.
#[derive(Clone, Copy)]
pub(crate) struct Task<'t> {
    pub tree: &'t dyn Tree,
    pub bound: Length,
    pub aim: &'t Aim,
}

impl<'t> Task<'t> {
    pub(super) fn frontier(self) -> Box<dyn Frontier + 't> {
        self.tree.frontier(self.bound, self.aim)
    }

    /// Whether all of the units are nodes of the tree.
    pub fn holds(self, units: &[Unit]) -> bool {
        units.chunks(self.frontier().room()).all(|units| self.frontier().take_on(units))
    }
}
