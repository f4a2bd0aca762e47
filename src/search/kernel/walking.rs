//! Stage 0 of the kernel: asking walking distance about each move, before any pattern is read.
//!
//! A move changes one axis, so it costs one read of a table. The reads of a batch are started in one
//! loop and used in the next.

use std::mem::MaybeUninit;

use super::expand::{Candidate, WIDE_BATCH};
use super::node::{NodeLayout, NodeSlot};
use super::rules::Rules;
use crate::board::Move;
use crate::heuristic::{AxisState, Walking};
use crate::pdb::WalkingEntry;
use crate::sys::prefetch;

/// The axis that a move crosses: 0 for rows, and 1 for columns.
#[inline(always)]
fn axis_of(candidate: Candidate) -> usize {
    usize::from(matches!(Move::ALL[candidate.direction()], Move::Left | Move::Right))
}

pub(super) struct WalkingStage<'r> {
    rules: &'r Rules,
    walking: &'r Walking,
    layout: NodeLayout,
    asked: [Candidate; 4 * WIDE_BATCH + 4],
    entries: [MaybeUninit<&'r WalkingEntry>; 4 * WIDE_BATCH],
    /// By candidate: the axis that it has changed.
    crossed: [AxisState; 4 * WIDE_BATCH],
}

#[allow(unsafe_op_in_unsafe_fn, reason = "each body needs just the promise of `Expand`")]
impl<'r> WalkingStage<'r> {
    pub fn new(rules: &'r Rules, layout: NodeLayout) -> Option<Box<WalkingStage<'r>>> {
        let walking = rules.pruning().walking.as_deref()?;
        let (asked, crossed) = ([Candidate::default(); _], [AxisState::default(); _]);
        let entries = [MaybeUninit::uninit(); _];
        Some(Box::new(WalkingStage { rules, walking, layout, asked, entries, crossed }))
    }

    /// Takes the moves that it cuts out of `wanted`, and returns how many those are.
    ///
    /// # Safety
    /// The parents are at most a batch of nodes of these rules and this layout.
    #[inline(always)]
    pub unsafe fn cut(&mut self, parents: &[NodeSlot], wanted: &mut [u8; WIDE_BATCH]) -> u64 {
        let mut count = 0;
        for (place, (parent, wanted)) in parents.iter().zip(&mut *wanted).enumerate() {
            let moves = (*parent.head()).state.allowed() & u32::from(std::mem::take(wanted));
            count += Candidate::list(place, moves, self.asked.as_mut_ptr().add(count));
        }
        let asked = self.asked.get_unchecked(..count);
        for (&candidate, entry) in asked.iter().zip(&mut self.entries) {
            let parent = *parents.get_unchecked(candidate.parent());
            let (head, axis) = (&*parent.head(), &self.walking.axes[axis_of(candidate)]);
            let tile_on = |cell: u8| *head.tiles.get_unchecked(usize::from(cell));
            let exits = self.rules.hot.exits.get_unchecked(usize::from(head.blank));
            let (from, to) = (exits.to[candidate.direction()], head.blank);
            let (tile, before) =
                (tile_on(from), &(*parent.walking(self.layout))[axis_of(candidate)]);
            let state = axis.cross(
                before,
                axis.key_after(axis.key(tile, tile_on), tile, from, to),
                tile,
                from,
                to,
            );
            prefetch(*entry.write(axis.entry(&state)));
            *self.crossed.get_unchecked_mut(candidate.index()) = state;
        }
        let mut cut = 0;
        for (&candidate, entry) in asked.iter().zip(&self.entries) {
            let (parent, axis) = (*parents.get_unchecked(candidate.parent()), axis_of(candidate));
            let state = self.crossed.get_unchecked_mut(candidate.index());
            self.walking.axes[axis].settle(state, *entry.assume_init());
            let other = &(*parent.walking(self.layout))[axis ^ 1];
            let fits = Walking::bound(state, other).0 < u32::from((*parent.head()).room);
            *wanted.get_unchecked_mut(candidate.parent()) |=
                u8::from(fits) << candidate.direction();
            cut += u64::from(!fits);
        }
        cut
    }

    /// Gives each child the axis that its move has changed. It has the other from its parent.
    ///
    /// # Safety
    /// The children were made by these moves, from the parents of the last [`cut`](Self::cut).
    #[inline(always)]
    pub unsafe fn complete(&self, moves: &[Candidate], children: &[NodeSlot]) {
        for (&candidate, child) in moves.iter().zip(children) {
            (*child.walking(self.layout))[axis_of(candidate)] =
                *self.crossed.get_unchecked(candidate.index());
        }
    }
}
