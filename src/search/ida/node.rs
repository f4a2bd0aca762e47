//! Search nodes. Each is a [`Head`], then an entry for each pattern, then its path at two bits a
//! move, padded to whole cache lines.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::automaton::State;
use super::slack::{Lanes, Slack};
use crate::board::{Length, Move};
use crate::pdb::{Entry, MAX_CELLS};

pub(super) const LINE_BYTES: usize = 64;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Line([u8; LINE_BYTES]);

/// What has risen among a node's look-ups.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(16))]
pub(super) struct Rises {
    pub patterns: Lanes,
    pub partitions: Lanes,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Head {
    /// The goal cell of the tile on each cell. The blank's cell holds the blank's.
    pub tiles: [u8; MAX_CELLS],
    pub blank: u8,
    /// The tile that moved last, and the edge that it crossed.
    pub moved: u8,
    pub edge: u8,
    pub state: State,
    /// For each pattern, the table bit that a neighbouring entry has if it is nearer the goal.
    pub falling_bits: Lanes,
    /// The patterns whose distance is odd.
    pub odd: Lanes,
    pub rises: Rises,
    pub slack: Slack,
}

/// What follows the head, before the entries.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tally {
    pub depth: u16,
    /// Zero exactly at the goal.
    pub manhattan: u16,
}

pub(super) const TALLY_OFFSET: usize = size_of::<Head>();
pub(super) const ENTRIES_OFFSET: usize = TALLY_OFFSET + size_of::<Tally>();

/// A node's first line in its [`Nodes`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NodeId(u32);

/// Nodes of one size. The last one released is the next one used, while it is still cached.
pub(super) struct Nodes {
    lines: Vec<Line>,
    pub free: Vec<NodeId>,
    pub lines_each: usize,
    pub path_offset: usize,
}

impl Nodes {
    pub fn new(patterns: usize, bound: Length) -> Nodes {
        let path_offset = ENTRIES_OFFSET + patterns * size_of::<Entry>();
        let lines_each = (path_offset + bound.0 as usize / 4 + 1).div_ceil(LINE_BYTES);
        Nodes { lines: Vec::new(), free: Vec::new(), lines_each, path_offset }
    }

    /// Makes sure that `count` nodes are free.
    #[inline(always)]
    pub fn reserve(&mut self, count: usize) {
        if self.free.len() < count {
            self.grow(count - self.free.len());
        }
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        let start = self.lines.len();
        self.lines.resize(start + count * self.lines_each, Line::zeroed());
        let ids = (start..self.lines.len()).step_by(self.lines_each);
        self.free
            .extend(ids.map(|line| NodeId(line.try_into().expect("nodes take less than 256 GB"))));
    }

    pub fn release_all(&mut self) {
        self.lines.clear();
        self.free.clear();
    }

    pub fn allocate(&mut self) -> NodeId {
        self.reserve(1);
        self.free.pop().expect("one was reserved")
    }

    #[inline(always)]
    pub fn lines(&self, id: NodeId) -> &[Line] {
        &self.lines[id.0 as usize..][..self.lines_each]
    }

    pub fn lines_mut(&mut self, id: NodeId) -> &mut [Line] {
        &mut self.lines[id.0 as usize..][..self.lines_each]
    }

    /// The node's address, good for the whole node until the next `reserve`.
    #[inline(always)]
    pub fn address(&mut self, id: NodeId) -> *mut u8 {
        assert!(id.0 as usize + self.lines_each <= self.lines.len());
        self.lines.as_mut_ptr().wrapping_add(id.0 as usize).cast()
    }

    #[inline(always)]
    pub fn head(&self, id: NodeId) -> &Head {
        bytemuck::from_bytes(&cast_slice(self.lines(id))[..TALLY_OFFSET])
    }

    #[inline(always)]
    pub fn tally(&self, id: NodeId) -> Tally {
        *bytemuck::from_bytes(&cast_slice(self.lines(id))[TALLY_OFFSET..ENTRIES_OFFSET])
    }

    pub fn path(&self, id: NodeId) -> Vec<Move> {
        let packed: &[u8] = &cast_slice(self.lines(id))[self.path_offset..];
        let step = |index: usize| Move::ALL[usize::from(packed[index / 4] >> (index % 4 * 2) & 3)];
        (0..self.tally(id).depth.into()).map(step).collect()
    }

    /// Makes a node with an empty path.
    pub fn add(
        &mut self,
        head: Head,
        manhattan: u16,
        entries: impl Iterator<Item = Entry>,
    ) -> NodeId {
        let (id, path_offset) = (self.allocate(), self.path_offset);
        let bytes: &mut [u8] = cast_slice_mut(self.lines_mut(id));
        bytes.fill(0);
        *bytemuck::from_bytes_mut(&mut bytes[..TALLY_OFFSET]) = head;
        *bytemuck::from_bytes_mut(&mut bytes[TALLY_OFFSET..ENTRIES_OFFSET]) =
            Tally { depth: 0, manhattan };
        let slots: &mut [Entry] = cast_slice_mut(&mut bytes[ENTRIES_OFFSET..path_offset]);
        slots.iter_mut().zip(entries).for_each(|(slot, entry)| *slot = entry);
        id
    }
}
