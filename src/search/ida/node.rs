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

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Head {
    /// The goal cell of the tile on each cell.
    pub tiles: [u8; MAX_CELLS],
    pub blank: u8,
    /// The tile that moved last, and 1 if that took it further from home.
    pub moved: u8,
    pub moved_away: u8,
    pub state: State,
    pub depth: u16,
    /// Zero exactly at the goal.
    pub manhattan: u16,
    padding: u32,
    /// For each pattern, the table bit that a neighbouring entry has if it is nearer the goal.
    pub falling_bits: Lanes,
    /// The patterns whose distance is odd.
    pub odd: Lanes,
    pub slack: Slack,
}

impl Head {
    /// What `tiles` holds on the blank's cell.
    pub const BLANK: u8 = MAX_CELLS as u8;
}

/// A node's offset in bytes. It means something only to the [`Nodes`] that gave it out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NodeId(pub(super) u32);

/// Nodes of one size. The last one released is the next one used, while it is still cached.
pub(super) struct Nodes {
    lines: Vec<Line>,
    pub free: Vec<NodeId>,
    pub lines_each: usize,
    pub path_offset: usize,
}

impl Nodes {
    pub fn new(patterns: usize, bound: Length) -> Nodes {
        let path_offset = size_of::<Head>() + patterns * size_of::<Entry>();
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

    /// Sets address space aside for this many nodes. It takes memory only as they are made.
    pub fn set_aside(&mut self, count: usize) {
        self.lines.reserve(count * self.lines_each);
    }

    fn grow(&mut self, count: usize) {
        let start = self.lines.len();
        self.lines.resize(start + count * self.lines_each, Line::zeroed());
        assert!(
            u32::try_from(size_of_val(&self.lines[..])).is_ok(),
            "one thread's nodes take less than 4 GB"
        );
        let ids = (start..self.lines.len()).step_by(self.lines_each);
        self.free.extend(ids.map(|line| NodeId((line * LINE_BYTES) as u32)));
    }

    pub fn release_all(&mut self) {
        self.free.clear();
        let ids = (0..self.lines.len()).step_by(self.lines_each).rev();
        self.free.extend(ids.map(|line| NodeId((line * LINE_BYTES) as u32)));
    }

    pub fn allocate(&mut self) -> NodeId {
        self.reserve(1);
        self.free.pop().expect("one was reserved")
    }

    #[inline(always)]
    pub fn holds(&self, id: NodeId) -> bool {
        (id.0 as usize) < size_of_val(&self.lines[..])
    }

    #[inline(always)]
    pub fn base(&mut self) -> *mut u8 {
        self.lines.as_mut_ptr().cast()
    }

    #[inline(always)]
    pub fn lines(&self, id: NodeId) -> &[Line] {
        &self.lines[id.0 as usize / LINE_BYTES..][..self.lines_each]
    }

    pub fn lines_mut(&mut self, id: NodeId) -> &mut [Line] {
        &mut self.lines[id.0 as usize / LINE_BYTES..][..self.lines_each]
    }

    #[inline(always)]
    pub fn head(&self, id: NodeId) -> &Head {
        bytemuck::from_bytes(&cast_slice(self.lines(id))[..size_of::<Head>()])
    }

    #[cold]
    pub fn path(&self, id: NodeId) -> Vec<Move> {
        let packed: &[u8] = &cast_slice(self.lines(id))[self.path_offset..];
        let step = |index: usize| Move::ALL[usize::from(packed[index / 4] >> (index % 4 * 2) & 3)];
        (0..self.head(id).depth.into()).map(step).collect()
    }

    /// Makes a node with an empty path.
    pub fn add(&mut self, head: Head, entries: impl Iterator<Item = Entry>) -> NodeId {
        let (id, path_offset) = (self.allocate(), self.path_offset);
        let bytes: &mut [u8] = cast_slice_mut(self.lines_mut(id));
        bytes.fill(0);
        *bytemuck::from_bytes_mut(&mut bytes[..size_of::<Head>()]) = head;
        let slots: &mut [Entry] = cast_slice_mut(&mut bytes[size_of::<Head>()..path_offset]);
        slots.iter_mut().zip(entries).for_each(|(slot, entry)| *slot = entry);
        id
    }
}
