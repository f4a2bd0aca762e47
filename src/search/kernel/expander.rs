//! What every list of nodes needs: memory for its slots, and all stages as one call.

use std::ptr::NonNull;

use super::expand::{self, Batch, Expand, Scratch, WIDE_BATCH};
use super::node::{CacheLine, NodeLayout, NodeSlot};
use super::rules::Rules;
use super::walking::WalkingStage;
use crate::board::Length;
use crate::sys::Isa;

pub(super) const EVERY_MOVE: [u8; WIDE_BATCH] = [0b1111; WIDE_BATCH];

/// It serves the nodes of some rules, under bounds up to its own.
pub(super) struct Expander<'r> {
    pub layout: NodeLayout,
    pub scratch: Box<Scratch<'r>>,
    walking: Option<Box<WalkingStage<'r>>>,
    expand: Expand,
    isa: Isa,
    /// The slots' memory, which never moves.
    chunks: Vec<Vec<CacheLine>>,
}

impl<'r> Expander<'r> {
    pub fn new(rules: &'r Rules, bound: Length) -> Expander<'r> {
        let layout = rules.layout(bound);
        Expander {
            layout,
            scratch: Box::new(Scratch::new(rules, bound, layout)),
            walking: WalkingStage::new(rules, layout),
            expand: expand::select(rules),
            isa: rules.isa(),
            chunks: Vec::new(),
        }
    }

    /// Adds `count` fresh slots to a list. They last as long as this does.
    #[cold]
    pub fn add_slots(&mut self, count: usize, slots: &mut Vec<NodeSlot>) {
        // A slot is always written before it is read, so its memory needs no first value.
        let mut chunk: Vec<CacheLine> = Vec::with_capacity(count * self.layout.lines());
        let heads = chunk.as_mut_ptr().wrapping_add(self.layout.head_line());
        let slot =
            |nth: usize| NonNull::new(heads.wrapping_add(nth * self.layout.lines())).map(NodeSlot);
        slots.extend((0..count).filter_map(slot));
        self.chunks.push(chunk);
    }

    /// # Safety
    /// The slot is a free one of its own.
    pub unsafe fn plant(&self, root: &[CacheLine], slot: NodeSlot) {
        assert_eq!(root.len(), self.layout.lines());
        let first_line = slot.entries(self.layout.entry_lines);
        // SAFETY: the caller's promise, and the slot has as many lines as the root.
        unsafe { first_line.copy_from_nonoverlapping(root.as_ptr(), root.len()) };
    }

    /// Puts the children of a batch into the first free slots, and returns how many they are.
    ///
    /// # Safety
    /// The parents are at most a batch of nodes of its rules and layout, and four other slots of
    /// that layout are free for each.
    #[inline(always)]
    pub unsafe fn expand(
        &mut self,
        parents: &[NodeSlot],
        mut wanted: [u8; WIDE_BATCH],
        free: &[NodeSlot],
    ) -> usize {
        // SAFETY: the caller's promise, and `select` chose the function for these rules.
        unsafe {
            if let Some(stage) = &mut self.walking {
                self.scratch.effort.generated += self.isa.run(
                    #[inline(always)]
                    || stage.cut(parents, &mut wanted),
                );
            }
            let children =
                (self.expand)(&mut self.scratch, Batch { parents, wanted: &wanted, free });
            if let Some(stage) = &self.walking {
                stage.complete(&self.scratch.candidates[..children], free);
            }
            children
        }
    }
}
