//! The states that a search has reached, each once, with the step that led to it.
//!
//! Undoing that step gives a state that has been visited and is nearer to the root, so no pointer to
//! the parent is kept.

use super::index::{Hash, Index};
use super::{Allowance, Rows, StateId};
use crate::search::classic::budget::Halt;
use crate::search::classic::space::{Space, Word};

pub(in crate::search::classic) struct Visited<Step> {
    states: Rows<Word>,
    last_steps: Rows<Option<Step>>,
    index: Index,
}

pub(in crate::search::classic) enum Visit {
    First(StateId),
    Again(StateId),
}

impl<Step: Copy> Visited<Step> {
    /// For states of `words` words.
    pub fn new(words: usize) -> Visited<Step> {
        Visited { states: Rows::new(words), last_steps: Rows::new(1), index: Index::default() }
    }

    pub fn len(&self) -> u32 {
        self.states.len() as u32
    }

    pub fn state(&self, node: StateId) -> &[Word] {
        self.states.row(node)
    }

    /// `None` at the root.
    pub fn last_step(&self, node: StateId) -> Option<Step> {
        self.last_steps.row(node)[0]
    }

    /// Records a shorter way to `node`.
    pub fn reroute(&mut self, node: StateId, step: Step) {
        self.last_steps.row_mut(node)[0] = Some(step);
    }

    pub fn find(&self, state: &[Word]) -> Option<StateId> {
        self.find_hashed(state, Hash::of(state))
    }

    fn find_hashed(&self, state: &[Word], hash: Hash) -> Option<StateId> {
        self.index.find(hash, |node| self.state(node) == state)
    }

    /// Adds `state` unless it is known. After an error it is fit only to be dropped.
    pub fn visit(
        &mut self,
        state: &[Word],
        last_step: Option<Step>,
        allowance: &mut Allowance,
    ) -> Result<Visit, Halt> {
        let hash = Hash::of(state);
        if let Some(node) = self.find_hashed(state, hash) {
            return Ok(Visit::Again(node));
        }
        let node = StateId(self.len());
        if node.0 == u32::MAX {
            return Err(Halt::OutOfMemory);
        }
        self.states.push(state, allowance)?;
        self.last_steps.push(&[last_step], allowance)?;
        self.index.insert(hash, node, allowance)?;
        Ok(Visit::First(node))
    }

    /// The steps from `state`, which has been visited, back to the root.
    pub fn path_from<S: Space<Step = Step>>(&self, space: &S, state: &[Word]) -> Vec<Step> {
        let mut state = state.to_vec();
        let mut path = Vec::new();
        while let Some(step) = self.last_step(self.find(&state).expect("parents are stored")) {
            space.apply(&mut state, S::inverse(step));
            path.push(S::inverse(step));
        }
        path
    }

    /// The steps from the root to `state`, which has been visited.
    pub fn path_to<S: Space<Step = Step>>(&self, space: &S, state: &[Word]) -> Vec<Step> {
        self.path_from(space, state).into_iter().rev().map(S::inverse).collect()
    }
}
