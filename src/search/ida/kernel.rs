//! Expanding a batch of nodes.
//!
//! A table read that misses the caches costs as much as a whole expansion, unless many are in
//! flight. So the work is cut into short loops without branches, each over the whole batch, and
//! each prefetching what the next one reads:
//!
//! 1. List the moves that the automaton allows. A move that takes a tile away from home while
//!    some partition is tight is *doubtful*.
//! 2. Probe each doubtful move with one look-up in that partition. Most die here.
//! 3. Copy a child for each remaining move, and list the patterns that hold the moved tile.
//! 4. Look all of those up.
//! 5. Spend the slack of the partitions that rose, and drop the children that were cut.

use std::ptr;

use super::automaton::{Row, State};
use super::node::{
    ENTRIES_OFFSET, Head, LINE_BYTES, Line, NodeId, Nodes, Rises, TALLY_OFFSET, Tally,
};
use super::rules::{Root, Rules};
use super::slack::{Lanes, Score};
use crate::board::{Cell, Length, Move};
use crate::pdb::{Edge, Entry, Link, MAX_CELLS, MAX_LANES, RawTable};
use crate::sys::prefetch;

/// Look-ups are listed this many at a time, whatever their number, to spare a branch.
const LIST_CHUNK: usize = 8;

/// One pattern, as the look-up loops read it.
#[repr(C, align(128))]
struct Lane<'r> {
    /// The pattern's own bit, and the partitions that use it.
    marks: Rises,
    table: RawTable<'r>,
    /// The table's edge for each edge of the board.
    edges: [Edge; 2 * MAX_CELLS],
}

/// A move from a node.
#[derive(Clone, Copy)]
struct Candidate {
    parent: Raw,
    state: State,
    step: Move,
}

/// A node's address, with a pattern's number in the six bits that its alignment leaves free.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Lookup(*mut u8);

const _: () = assert!(MAX_LANES <= LINE_BYTES);

impl Lookup {
    #[inline(always)]
    fn split(self) -> (Raw, usize) {
        (Raw(self.0.map_addr(|address| address & !(LINE_BYTES - 1))), self.0.addr() % LINE_BYTES)
    }
}

/// A node's address. All of its methods need the node to be in the running kernel's store.
#[derive(Clone, Copy)]
struct Raw(*mut u8);

impl Raw {
    #[inline(always)]
    fn head(self) -> *mut Head {
        self.0.cast()
    }

    #[inline(always)]
    fn tally(self) -> *mut Tally {
        self.0.wrapping_add(TALLY_OFFSET).cast()
    }

    #[inline(always)]
    fn entry(self, pattern: usize) -> *mut Entry {
        self.0.wrapping_add(ENTRIES_OFFSET).cast::<Entry>().wrapping_add(pattern)
    }
}

/// A list that is filled without branches: every item is written, and only some are kept.
struct Cursor<T> {
    start: *mut T,
    end: *mut T,
}

impl<T: Copy> Cursor<T> {
    /// A list in the spare room of `buffer`, with space to write `most` items.
    #[inline(always)]
    fn new(buffer: &mut Vec<T>, most: usize) -> Cursor<T> {
        buffer.reserve(most);
        Cursor { start: buffer.as_mut_ptr(), end: buffer.as_mut_ptr() }
    }

    /// # Safety
    /// Fewer items have been kept than there is space for.
    #[inline(always)]
    unsafe fn push_if(&mut self, item: T, keep: bool) {
        // SAFETY: the caller has left room for one more.
        unsafe {
            self.end.write(item);
            self.end = self.end.add(usize::from(keep));
        }
    }

    #[inline(always)]
    fn items(&mut self) -> &mut [T] {
        // SAFETY: all items before `end` have been written.
        unsafe {
            std::slice::from_raw_parts_mut(self.start, self.end.offset_from_unsigned(self.start))
        }
    }
}

#[derive(Clone, Copy)]
struct Probe {
    candidate: Candidate,
    /// First the link, then the table's byte.
    address: *const u8,
    pattern: u8,
    bit: u8,
}

/// The buffers of one batch. They are empty between batches.
#[derive(Default)]
struct Scratch {
    candidates: Vec<Candidate>,
    probes: Vec<Probe>,
    children: Vec<(NodeId, Raw)>,
    lookups: Vec<Lookup>,
    addresses: Vec<*const u8>,
    bits: Vec<u8>,
}

// SAFETY: the buffers hold no pointers between batches, and a batch needs `&mut`.
unsafe impl Send for Scratch {}
// SAFETY: as above.
unsafe impl Sync for Scratch {}

/// One thread's nodes under one bound, and the means to expand them.
///
/// The unchecked accesses rest on one invariant: every node in `nodes`, in use or not, is all
/// zeros or descends from a root under `rules`, so its entries, cells and state are in range.
pub(crate) struct Kernel<'r> {
    root: &'r Root<'r>,
    rules: &'r Rules,
    rows: &'r [Row],
    lanes: Vec<Lane<'r>>,
    bound: Length,
    nodes: Nodes,
    scratch: Scratch,
    /// The paths that have reached the goal.
    pub solutions: Vec<Vec<Move>>,
}

impl<'r> Kernel<'r> {
    /// Enough nodes to keep the memory busy, and few enough to stay in the nearest cache.
    pub const BATCH: usize = 32;

    pub fn new(root: &'r Root<'r>, bound: Length) -> Kernel<'r> {
        let rules = root.rules;
        let lanes = rules.additive.patterns.iter().zip(&rules.users).zip(0..).map(
            |((placed, &partitions), index)| {
                let mut edges = [Edge::default(); 2 * MAX_CELLS];
                edges[..placed.edges.len()].copy_from_slice(&placed.edges);
                Lane {
                    marks: Rises { patterns: 1 << index, partitions },
                    table: placed.table.raw(),
                    edges,
                }
            },
        );
        let nodes = Nodes::new(rules.users.len(), bound);
        let rows = rules.automaton.rows();
        Kernel {
            root,
            rules,
            rows,
            lanes: lanes.collect(),
            bound,
            nodes,
            scratch: Scratch::default(),
            solutions: Vec::new(),
        }
    }

    /// A new node for the root, unless the bound cuts it. It must not be the goal.
    pub fn plant(&mut self) -> Option<NodeId> {
        let entries = self.root.readings.iter().map(|&(entry, _)| entry);
        Some(self.nodes.add(self.root.head(self.bound)?, self.root.manhattan.0 as u16, entries))
    }

    /// Copies a node of another kernel of the same root and bound.
    pub fn import(&mut self, other: &Kernel<'r>, id: NodeId) -> NodeId {
        assert!(ptr::eq(self.root, other.root) && self.bound == other.bound);
        let copy = self.nodes.allocate();
        self.nodes.lines_mut(copy).copy_from_slice(other.nodes.lines(id));
        copy
    }

    pub fn release(&mut self, id: NodeId) {
        self.nodes.free.push(id);
    }

    pub fn release_all(&mut self) {
        self.nodes.release_all();
    }

    pub fn node_bytes(&self) -> usize {
        self.nodes.lines_each * LINE_BYTES
    }

    pub fn path(&self, id: NodeId) -> Vec<Move> {
        self.nodes.path(id)
    }

    #[inline(always)]
    pub fn depth(&self, id: NodeId) -> usize {
        self.nodes.tally(id).depth.into()
    }

    #[inline(always)]
    pub fn score(&self, id: NodeId) -> Score {
        self.nodes.head(id).slack.score(self.rules.all_partitions)
    }

    #[inline(always)]
    pub fn tiles(&self, id: NodeId) -> &[u8; MAX_CELLS] {
        &self.nodes.head(id).tiles
    }

    /// The tile that moved last, and the edge that it crossed.
    pub fn last_move(&self, id: NodeId) -> (Cell, Edge) {
        let head = self.nodes.head(id);
        (Cell(head.moved.into()), Edge(head.edge))
    }

    /// Replaces the nodes of `stack` from `first` on by their children that are within the bound.
    /// It is inlined so that the caller's choice of instruction set applies.
    #[inline(always)]
    pub fn expand(&mut self, stack: &mut Vec<NodeId>, first: usize) {
        let parents = &stack[first..];
        self.nodes.reserve(4 * parents.len());
        let mut candidates = Cursor::new(&mut self.scratch.candidates, 4 * parents.len() + 1);
        let mut probes = Cursor::new(&mut self.scratch.probes, 4 * parents.len() + 1);
        // SAFETY: the lists have room for all four moves of each parent, and nodes are reserved.
        let mut children = unsafe {
            self.list_moves(parents, &mut candidates, &mut probes);
            self.probe(probes.items(), &mut candidates);
            self.descend(candidates.items())
        };
        self.nodes.free.extend_from_slice(parents);
        stack.truncate(first);
        self.keep_survivors(children.items(), stack);
    }

    /// Expands all of `nodes`, for callers outside the hot loop.
    pub fn expand_anywhere(&mut self, nodes: &mut Vec<NodeId>) {
        self.rules.isa.run(
            #[inline(always)]
            || self.expand(nodes, 0),
        );
    }

    /// Replaces each node by its child after the move that `choose` gives for its place in the
    /// list. Forbidden, cut and goal children are left out.
    pub fn advance(&mut self, nodes: &mut Vec<NodeId>, choose: impl Fn(usize) -> Move) {
        self.nodes.reserve(nodes.len());
        let mut candidates = Cursor::new(&mut self.scratch.candidates, nodes.len() + 1);
        for (index, &id) in nodes.iter().enumerate() {
            let step = choose(index);
            let state = self.rows[self.nodes.head(id).state.index()][step as usize];
            let allowed = state != State::FORBIDDEN && self.depth(id) < self.bound.0 as usize;
            // SAFETY: the list has room for one move of each node.
            unsafe {
                candidates.push_if(
                    Candidate { parent: Raw(self.nodes.address(id)), state, step },
                    allowed,
                )
            };
        }
        // SAFETY: a node is reserved for each candidate.
        let mut children = unsafe { self.descend(candidates.items()) };
        self.nodes.free.append(nodes);
        self.keep_survivors(children.items(), nodes);
    }

    /// Stage 1.
    ///
    /// # Safety
    /// Both lists have room for four moves of each parent, and one more.
    #[inline(always)]
    unsafe fn list_moves(
        &mut self,
        parents: &[NodeId],
        candidates: &mut Cursor<Candidate>,
        probes: &mut Cursor<Probe>,
    ) {
        for &id in parents {
            let parent = Raw(self.nodes.address(id));
            // SAFETY: the kernel's invariant, and the caller's promise of room.
            unsafe {
                let head = &*parent.head();
                let has_room = u32::from((*parent.tally()).depth) < self.bound.0;
                let row = self.rows.get_unchecked(head.state.index() * usize::from(has_room));
                for (step, &state) in Move::ALL.into_iter().zip(row) {
                    let geometry = self.rules.step(head.blank, step);
                    let tile = *head.tiles.get_unchecked(usize::from(geometry.to));
                    let doubtful = (geometry.away >> tile & 1 != 0) & (head.slack.tight != 0);
                    let allowed = state != State::FORBIDDEN;
                    let candidate = Candidate { parent, state, step };
                    candidates.push_if(candidate, allowed & !doubtful);
                    (&raw mut (*probes.end).candidate).write(candidate);
                    probes.end = probes.end.add(usize::from(allowed & doubtful));
                }
            }
        }
    }

    /// Stage 2.
    ///
    /// # Safety
    /// `candidates` has room for all of the probes.
    #[inline(always)]
    unsafe fn probe(&self, probes: &mut [Probe], candidates: &mut Cursor<Candidate>) {
        // SAFETY: the kernel's invariant; each entry is used with its own pattern's table.
        unsafe {
            for probe in probes.iter_mut() {
                let Candidate { parent, step, .. } = probe.candidate;
                let head = &*parent.head();
                let geometry = self.rules.step(head.blank, step);
                let tile = self.rules.tile(*head.tiles.get_unchecked(usize::from(geometry.to)));
                probe.pattern =
                    tile.pattern_in[head.slack.tight.trailing_zeros() as usize % MAX_LANES];
                probe.address = self.find_link(parent, probe.pattern.into(), geometry.edge).cast();
            }
            for probe in probes.iter_mut() {
                let (parent, pattern) = (probe.candidate.parent, usize::from(probe.pattern));
                let table = &self.lanes.get_unchecked(pattern).table;
                let (byte, bit) =
                    table.locate(table.follow(*parent.entry(pattern), *probe.address.cast()));
                prefetch(byte);
                (probe.address, probe.bit) = (byte, bit);
            }
            for probe in probes.iter() {
                let falling_bit =
                    ((*probe.candidate.parent.head()).falling_bits >> probe.pattern) as u8;
                candidates
                    .push_if(probe.candidate, (*probe.address >> probe.bit ^ falling_bit) & 1 == 0);
            }
        }
    }

    /// # Safety
    /// `pattern` is one of the rules', and `edge` one of the board's.
    #[inline(always)]
    unsafe fn find_link(&self, node: Raw, pattern: usize, edge: u8) -> *const Link {
        // SAFETY: the kernel's invariant, and the caller's promise.
        let link = unsafe {
            let lane = self.lanes.get_unchecked(pattern);
            lane.table.link(*node.entry(pattern), *lane.edges.get_unchecked(usize::from(edge)))
        };
        prefetch(link);
        link
    }

    /// Stages 3 and 4.
    ///
    /// # Safety
    /// A node is free for each candidate, and no parent is as deep as the bound.
    #[inline(always)]
    unsafe fn descend(&mut self, candidates: &[Candidate]) -> Cursor<(NodeId, Raw)> {
        let listed = self.rules.most_patterns.next_multiple_of(LIST_CHUNK);
        let mut children = Cursor::new(&mut self.scratch.children, candidates.len());
        let mut lookups = Cursor::new(&mut self.scratch.lookups, candidates.len() * listed);
        let first_free = self.nodes.free.len() - candidates.len();
        for (candidate, slot) in candidates.iter().zip(first_free..) {
            let id = self.nodes.free[slot];
            let child = Raw(self.nodes.address(id));
            // SAFETY: both lists have room for every candidate, and the child is a free node.
            unsafe {
                let tile = self.rules.tile(self.copy_and_move(candidate, child));
                children.push_if((id, child), true);
                for (nth, chunk) in tile
                    .list
                    .as_chunks::<LIST_CHUNK>()
                    .0
                    .iter()
                    .take(listed / LIST_CHUNK)
                    .enumerate()
                {
                    let chunk = chunk.map(|pattern| Lookup(child.0.wrapping_add(pattern.into())));
                    lookups.end.cast::<[Lookup; LIST_CHUNK]>().add(nth).write(chunk);
                }
                lookups.end = lookups.end.add(tile.count);
            }
        }
        self.nodes.free.truncate(first_free);
        // SAFETY: the look-ups are those just listed.
        unsafe { self.look_up(lookups.items()) };
        children
    }

    /// Makes `child` all that it will be, but for its entries and slack. Returns the moved tile.
    ///
    /// # Safety
    /// `child` is a free node, and the parent is less deep than the bound.
    #[inline(always)]
    unsafe fn copy_and_move(
        &self,
        &Candidate { parent, state, step }: &Candidate,
        child: Raw,
    ) -> u8 {
        // SAFETY: the kernel's invariant, and the caller's promise. The path has room for `bound` moves.
        unsafe {
            ptr::copy(parent.0.cast::<Line>(), child.0.cast(), self.nodes.lines_each);
            prefetch(self.rows.as_ptr().wrapping_add(state.index()));
            let (before, head) = (&*parent.head(), &mut *child.head());
            let geometry = self.rules.step(before.blank, step);
            let (blank, to) = (usize::from(before.blank), usize::from(geometry.to));
            let tile = *before.tiles.get_unchecked(to);
            *head.tiles.get_unchecked_mut(to) = *before.tiles.get_unchecked(blank);
            *head.tiles.get_unchecked_mut(blank) = tile;
            (head.blank, head.moved, head.edge, head.state) =
                (geometry.to, tile, geometry.edge, state);
            let away = geometry.away >> tile & 1;
            head.rises = Rises {
                patterns: 0,
                partitions: self.rules.tile(tile).left_out & Lanes::from(away).wrapping_neg(),
            };

            let Tally { depth, manhattan } = *parent.tally();
            *child.tally() = Tally {
                depth: depth + 1,
                manhattan: (manhattan + 2 * away as u16).wrapping_sub(1),
            };
            let byte = self.nodes.path_offset + usize::from(depth / 4);
            *child.0.add(byte) = *parent.0.add(byte) | (step as u8) << (depth % 4 * 2);
            tile
        }
    }

    /// Stage 4.
    ///
    /// # Safety
    /// Each look-up names a child of this batch and one of the rules' patterns.
    #[inline(always)]
    unsafe fn look_up(&mut self, lookups: &[Lookup]) {
        let addresses = Cursor::new(&mut self.scratch.addresses, lookups.len()).start;
        let bits = Cursor::new(&mut self.scratch.bits, lookups.len()).start;
        let lanes = self.lanes.as_slice();
        // SAFETY: the kernel's invariant; each loop reads only slots that the one before wrote.
        unsafe {
            for (index, lookup) in lookups.iter().enumerate() {
                let (node, pattern) = lookup.split();
                *addresses.add(index) = self.find_link(node, pattern, (*node.head()).edge).cast();
            }
            for (index, lookup) in lookups.iter().enumerate() {
                let (node, pattern) = lookup.split();
                let table = &lanes.get_unchecked(pattern).table;
                let entry = table.follow(*node.entry(pattern), *(*addresses.add(index)).cast());
                *node.entry(pattern) = entry;
                let (byte, bit) = table.locate(entry);
                prefetch(byte);
                (*addresses.add(index), *bits.add(index)) = (byte, bit);
            }
            for (index, lookup) in lookups.iter().enumerate() {
                let (node, pattern) = lookup.split();
                let head = &mut *node.head();
                let read = Lanes::from(**addresses.add(index)) >> *bits.add(index);
                let rose = ((read ^ head.falling_bits >> pattern) & 1).wrapping_neg();
                let marks = lanes.get_unchecked(pattern).marks;
                head.rises.patterns |= marks.patterns & rose;
                head.rises.partitions |= marks.partitions & rose;
            }
        }
    }

    /// Stage 5.
    #[inline(always)]
    fn keep_survivors(&mut self, children: &[(NodeId, Raw)], stack: &mut Vec<NodeId>) {
        let (mut kept, mut freed) = (stack.len(), self.nodes.free.len());
        stack.resize(kept + children.len(), NodeId::default());
        self.nodes.free.resize(freed + children.len(), NodeId::default());
        for &(id, child) in children {
            // SAFETY: the child was made by this batch, and nothing else refers to it.
            let (head, tally) = unsafe { (&mut *child.head(), *child.tally()) };
            let mut alive = head.rises.partitions & head.slack.tight == 0;
            head.slack.spend(head.rises.partitions);
            // Bit 1 of `distance - 1` flips on rising from an even distance or falling from an odd one.
            let moved = self.rules.tile(head.moved).patterns;
            head.falling_bits ^= (head.rises.patterns ^ head.odd) & moved;
            head.odd ^= moved;
            if tally.manhattan == 0 && alive {
                self.solutions.push(self.nodes.path(id));
                alive = false;
            }
            (stack[kept], self.nodes.free[freed]) = (id, id);
            kept += usize::from(alive);
            freed += usize::from(!alive);
        }
        stack.truncate(kept);
        self.nodes.free.truncate(freed);
    }
}
