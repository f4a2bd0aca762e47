//! Lists of nodes: the kernel's safe face.
//!
//! Outside this module a node is only a checked place in a [`Nodes`], or a borrowed [`NodeRef`], so
//! safe code cannot hand the stages anything that breaks their invariant.

use std::hash::BuildHasher;
use std::ptr;

use super::expand::{BATCH, WIDE_BATCH};
use super::expander::{EVERY_MOVE, Expander};
use super::node::{Head, LINE_BYTES, NodeSlot};
use super::root::Root;
use super::rules::TILE_SLOTS;
use crate::board::{Cell, Length, MAX_CELLS, Move};
use crate::heuristic::Walking;
use crate::search::ida::{Effort, Score};

/// A node's slack is a weighted mean of its partitions' average slack and their least.
const AVERAGE_WEIGHT: u32 = 7;
const LEAST_WEIGHT: u32 = 2;
/// The penalty that is as bad as two more moves. It was fitted on generated 5×5 boards.
const PENALTY_A_SLACK: u32 = 8;
const MOST_PENALTY: u32 = MAX_CELLS as u32 * u8::MAX as u32;

/// A list of nodes of one tree: a stack for depth-first search, or one level of a beam.
pub(crate) struct Nodes<'r> {
    root: &'r Root<'r>,
    bound: Length,
    /// The listed nodes, and then the free slots. The last one freed is the next one used, while
    /// it is still cached.
    slots: Vec<NodeSlot>,
    len: usize,
    expander: Expander<'r>,
}

// SAFETY: the slots point into the list's own memory, and only `&mut self` writes through them.
unsafe impl Send for Nodes<'_> {}
// SAFETY: as for `Send`.
unsafe impl Sync for Nodes<'_> {}

/// A look at one node of a list.
#[derive(Clone, Copy)]
pub(crate) struct NodeRef<'n> {
    slot: NodeSlot,
    root: &'n Root<'n>,
    bound: Length,
}

impl<'r> Nodes<'r> {
    /// An empty list for the tree below `root` that `bound` allows.
    pub fn new(root: &'r Root<'r>, bound: Length) -> Nodes<'r> {
        let bound = root.fit(bound);
        let expander = Expander::new(root.rules(), bound);
        Nodes { root, bound, slots: Vec::new(), len: 0, expander }
    }

    /// The memory that each node of such a list takes.
    pub fn bytes_each(root: &Root<'_>, bound: Length) -> usize {
        root.rules().layout(bound).lines() * LINE_BYTES + size_of::<NodeSlot>()
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> NodeRef<'_> {
        NodeRef { slot: self.slots[..self.len][index], root: self.root, bound: self.bound }
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Drops the nodes from `first` on that `keep` refuses. The others stay in order.
    #[inline(always)]
    pub fn retain_from(&mut self, first: usize, mut keep: impl FnMut(NodeRef<'_>) -> bool) {
        let mut kept = first.min(self.len);
        for index in first..self.len {
            let keeps = keep(self.get(index));
            self.slots.swap(kept, index);
            kept += usize::from(keeps);
        }
        self.len = kept;
    }

    /// The work done since the last call.
    pub fn take_effort(&mut self) -> Effort {
        std::mem::take(&mut self.expander.scratch.effort)
    }

    /// The paths that have reached the goal since the last call. The goal itself is never listed.
    pub fn take_solutions(&mut self) -> impl Iterator<Item = Vec<Move>> {
        self.expander.scratch.solutions.drain(..).map(|solution| solution.path)
    }

    /// Adds the nodes that the paths lead to, and returns whether all are in the tree. Paths are
    /// followed side by side, so that their look-ups overlap.
    pub fn push_paths(&mut self, paths: &[&[Move]]) -> bool {
        let Some(root) = self.root.node(self.bound, self.expander.layout) else {
            return paths.is_empty();
        };
        let (before, effort) = (self.len, self.expander.scratch.effort);
        for paths in paths.chunks(BATCH) {
            let mut paths = paths.to_vec();
            self.reserve(paths.len());
            for &slot in &self.slots[self.len..][..paths.len()] {
                // SAFETY: the slot is free.
                unsafe { self.expander.plant(&root, slot) };
            }
            self.len += paths.len();
            for depth in 0.. {
                // Nodes that have arrived sink below the others, which are the top of the list.
                let mut first = self.len - paths.len();
                let (mut wanted, mut going_on) = ([0; WIDE_BATCH], Vec::new());
                let mut top: Vec<_> =
                    self.slots[first..self.len].iter().copied().zip(paths).collect();
                top.sort_by_key(|(_, path)| path.len() > depth);
                for (index, (slot, path)) in (first..).zip(top) {
                    self.slots[index] = slot;
                    match path.get(depth) {
                        Some(&step) => {
                            wanted[going_on.len()] = 1 << step as u8;
                            going_on.push(path);
                        }
                        None => first += 1,
                    }
                }
                if going_on.is_empty() {
                    break;
                }
                self.replace_top(first, wanted);
                let origins = &self.expander.scratch.candidates[..self.len - first];
                paths = origins.iter().map(|origin| going_on[origin.parent()]).collect();
            }
        }
        self.expander.scratch.effort = effort;
        self.len == before + paths.len()
    }

    /// Replaces the last nodes, up to a batch, by their children that are within the bound.
    /// Returns the place of the first child.
    #[inline]
    pub fn expand_top(&mut self) -> usize {
        let first = self.len.saturating_sub(BATCH);
        self.replace_top(first, EVERY_MOVE);
        first
    }

    /// Adds the children of up to a batch of nodes from other lists of the same tree. Returns each
    /// child after its parent's place in `parents`.
    pub fn push_children<'n>(
        &mut self,
        parents: impl IntoIterator<Item = NodeRef<'n>>,
    ) -> impl Iterator<Item = (usize, NodeRef<'_>)> {
        let (mut slots, mut count) = ([NodeSlot::DANGLING; BATCH], 0);
        for parent in parents {
            assert!(ptr::addr_eq(parent.root, self.root) && parent.bound == self.bound);
            parent.prefetch();
            slots[count] = parent.slot;
            count += 1;
        }
        self.reserve(4 * count);
        let first = self.len;
        // SAFETY: the parents are of this tree, and their borrow shows that they are in other lists.
        self.len +=
            unsafe { self.expander.expand(&slots[..count], EVERY_MOVE, &self.slots[first..]) };
        let this = &*self;
        let origins = this.expander.scratch.candidates.iter().zip(first..this.len);
        origins.map(|(origin, index)| (origin.parent(), this.get(index)))
    }

    #[inline]
    fn replace_top(&mut self, first: usize, wanted: [u8; WIDE_BATCH]) {
        let count = self.len - first;
        assert!(count <= BATCH);
        self.reserve(4 * count);
        let mut parents = [NodeSlot::DANGLING; BATCH];
        parents[..count].copy_from_slice(&self.slots[first..self.len]);
        // SAFETY: the parents are this list's.
        let children =
            unsafe { self.expander.expand(&parents[..count], wanted, &self.slots[self.len..]) };
        // The children take their parents' places, whose slots are the next to be used.
        self.slots.copy_within(self.len..self.len + children, first);
        self.slots[first + children..][..count].copy_from_slice(&parents[..count]);
        self.len = first + children;
    }

    /// Makes sure that `count` slots are free.
    #[inline(always)]
    fn reserve(&mut self, count: usize) {
        if self.slots.len() < self.len + count {
            let lacking = self.len + count - self.slots.len();
            self.expander.add_slots(lacking.max(self.slots.len() / 8), &mut self.slots);
        }
    }
}

impl<'n> NodeRef<'n> {
    #[inline(always)]
    fn head(self) -> &'n Head {
        // SAFETY: the node is listed, and its list is borrowed.
        unsafe { &*self.slot.head() }
    }

    #[inline(always)]
    fn prefetch(self) {
        let first = -1 - self.root.rules().hot.entry_lines() as isize;
        (first..=self.root.rules().layout(self.bound).path_lines as isize)
            .for_each(|line| crate::sys::prefetch(self.slot.line(line)));
    }

    #[inline(always)]
    pub fn depth(self) -> usize {
        self.bound.0 as usize - usize::from(self.head().room)
    }

    pub fn blank(self) -> Cell {
        Cell(self.head().blank.into())
    }

    /// The goal cell of the tile on `cell`.
    pub fn tile_on(self, cell: Cell) -> Cell {
        Cell(self.head().tiles[cell.index()].into())
    }

    /// Equal for equal boards.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        rustc_hash::FxBuildHasher.hash_one(self.head().tiles)
    }

    pub fn path(self) -> Vec<Move> {
        // SAFETY: as for `head`.
        unsafe { self.slot.path(self.bound) }
    }

    /// The pairs of moves that the bound leaves to spare.
    pub fn slack(self) -> f64 {
        let (slack, scale) = self.scaled_slack();
        let (slack, rules) = (f64::from(slack) / f64::from(scale), self.root.rules());
        if rules.pruning().walking.is_none() {
            return slack;
        }
        // SAFETY: as for `head`.
        let [rows, columns] = unsafe { &*self.slot.walking(rules.layout(self.bound)) };
        let spare = u32::from(self.head().room) - Walking::bound(rows, columns).0;
        // One bound alone is tighter than a mean of many.
        slack.min(f64::from(spare / 2 + 1))
    }

    /// Its slack less its tiles' penalties, scaled to a whole number.
    #[inline(always)]
    pub fn score(self) -> Score {
        let (slack, scale) = self.scaled_slack();
        let penalties = self.root.rules().hot.penalties.iter().zip(self.head().tiles);
        let penalty: u32 = penalties
            .map(|(by_tile, tile)| u32::from(by_tile[usize::from(tile) % TILE_SLOTS]))
            .sum();
        Score(PENALTY_A_SLACK * slack + scale * (MOST_PENALTY - penalty))
    }

    /// The slack as a fraction.
    #[inline(always)]
    fn scaled_slack(self) -> (u32, u32) {
        // SAFETY: as for `head`.
        let slack = unsafe { &(*self.slot.slack()).0 };
        let partitions = self.root.rules().hot.partitions as u32;
        // Bytes without a partition hold the most slack.
        let unused = (LINE_BYTES as u32 - partitions) * u32::from(u8::MAX);
        let total = slack.iter().map(|&it| u32::from(it)).sum::<u32>() - unused;
        let least = u32::from(slack.iter().fold(u8::MAX, |least, &it| least.min(it)));
        (
            AVERAGE_WEIGHT * total + LEAST_WEIGHT * partitions * least,
            (AVERAGE_WEIGHT + LEAST_WEIGHT) * partitions,
        )
    }
}
