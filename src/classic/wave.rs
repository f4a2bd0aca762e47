//! One breadth-first search, a layer at a time.
//!
//! The tree numbers states in order of arrival, so it is also the queue. Between layers it holds
//! exactly the states within `depth` steps of the root, and `rim` is the run of those at `depth`.

use std::ops::Range;

use super::budget::{Halt, Meter};
use super::store::{Allowance, StateId, Tree, Visit};
use super::{Space, Word};
use crate::board::Length;

pub(super) struct Wave<Step> {
    pub tree: Tree<Step>,
    rim: Range<u32>,
    depth: Length,
}

impl<Step: Copy + PartialEq> Wave<Step> {
    pub fn new(root: &[Word], allowance: &mut Allowance) -> Result<Wave<Step>, Halt> {
        let mut tree = Tree::new(root.len());
        tree.visit(root, None, allowance)?;
        Ok(Wave { tree, rim: 0..1, depth: Length(0) })
    }

    pub fn depth(&self) -> Length {
        self.depth
    }

    /// The number of states at the current depth.
    pub fn rim_len(&self) -> usize {
        self.rim.len()
    }

    /// Adds the next layer, or returns its first state for which `is_target` holds.
    /// A wave that has covered its whole space counts as stopped.
    pub fn advance<S: Space<Step = Step>>(
        &mut self,
        space: &S,
        meter: &mut Meter,
        allowance: &mut Allowance,
        is_target: impl Fn(&[Word]) -> bool,
    ) -> Result<Option<Vec<Word>>, Halt> {
        if self.rim.is_empty() {
            return Err(Halt::Stopped);
        }
        let mut child = space.start().to_vec();
        for node in self.rim.clone().map(StateId) {
            meter.expand()?;
            let back = self.tree.last_step(node).map(S::inverse);
            for &step in space.steps().iter().filter(|&&step| Some(step) != back) {
                child.copy_from_slice(self.tree.state(node));
                if !space.apply(&mut child, step) {
                    continue;
                }
                meter.generate(1);
                if let Visit::First(_) = self.tree.visit(&child, Some(step), allowance)?
                    && is_target(&child)
                {
                    return Ok(Some(child));
                }
            }
        }
        self.rim = self.rim.end..self.tree.len();
        self.depth = self.depth + 1;
        Ok(None)
    }
}
