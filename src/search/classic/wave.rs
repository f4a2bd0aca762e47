//! One breadth-first search, a layer at a time.
//!
//! The visited states are numbered in order of arrival, so they are also the queue. Between layers
//! they are
//! exactly the states within `depth` steps of the root, and `rim` is the run of those at `depth`.

use std::ops::Range;

use super::budget::{Halt, Meter};
use super::store::{Allowance, StateId, Visit, Visited};
use super::{Space, Word};
use crate::board::Length;

pub(super) struct Wave<Step> {
    pub visited: Visited<Step>,
    rim: Range<u32>,
    depth: Length,
}

impl<Step: Copy + PartialEq> Wave<Step> {
    pub fn new(root: &[Word], allowance: &mut Allowance) -> Result<Wave<Step>, Halt> {
        let mut visited = Visited::new(root.len());
        visited.visit(root, None, allowance)?;
        Ok(Wave { visited, rim: 0..1, depth: Length(0) })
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
            let back = self.visited.last_step(node).map(S::inverse);
            for &step in space.steps().iter().filter(|&&step| Some(step) != back) {
                child.copy_from_slice(self.visited.state(node));
                if !space.apply(&mut child, step) {
                    continue;
                }
                meter.generate();
                if let Visit::First(_) = self.visited.visit(&child, Some(step), allowance)?
                    && is_target(&child)
                {
                    return Ok(Some(child));
                }
            }
        }
        self.rim = self.rim.end..self.visited.len();
        self.depth = self.depth + 1;
        Ok(None)
    }
}
