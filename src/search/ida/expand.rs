//! The hot loop: expanding a batch of nodes, in stages without branches.
//!
//! 1. List the moves that the automaton allows. A move that takes a tile away from home while
//!    some partition is tight is *doubtful*.
//! 2. Probe each doubtful move with one look-up in that partition. Most die here.
//! 3. Copy a child for each remaining move, and look up the patterns that hold the moved tile.
//! 4. Spend the slack of the partitions that rose, and drop the children that were cut.
//!
//! The unchecked accesses rest on one invariant: every node of a kernel, in use or not, is all
//! zeros or descends from its root, so its entries, cells and state are in range.

use std::ptr;

use super::automaton::State;
use super::kernel::Kernel;
use super::lookups::{CHUNK, Lookups, Slots};
use super::node::{Head, Line, NodeId};
use super::rules::{Rules, Step};
use super::slack::Lanes;
use crate::board::Move;
use crate::pdb::{Entry, MAX_LANES};
use crate::sys::prefetch;

const MOST_MOVES: usize = 4 * Kernel::BATCH;

/// A move from a node: the node's offset, with the move in the two lowest bits.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Candidate(u32);

impl Candidate {
    #[inline(always)]
    fn parent(self) -> NodeId {
        NodeId(self.0 & !3)
    }

    #[inline(always)]
    fn step(self) -> Move {
        Move::ALL[self.0 as usize & 3]
    }
}

/// For each set of moves, its members.
const MOVES_IN: [[u32; 4]; 16] = {
    let mut lists = [[0; 4]; 16];
    let mut place = 0_usize;
    while place < 64 {
        let (set, step) = (place / 4, place % 4);
        if set >> step & 1 != 0 {
            lists[set][(set & ((1 << step) - 1)).count_ones() as usize] = step as u32;
        }
        place += 1;
    }
    lists
};

/// The lists of one batch.
pub(super) struct Scratch<'r> {
    candidates: Slots<Candidate>,
    doubtful: Slots<Candidate>,
    /// A copy of the entry that each probe moves, and the bit that lets its move live.
    probed: Slots<Entry>,
    falling_bits: Slots<Lanes>,
    lookups: Lookups<'r>,
}

impl<'r> Scratch<'r> {
    pub fn new(rules: &'r Rules) -> Scratch<'r> {
        Scratch {
            candidates: Slots::new(MOST_MOVES + 1),
            doubtful: Slots::new(MOST_MOVES),
            probed: Slots::new(MOST_MOVES),
            falling_bits: Slots::new(MOST_MOVES),
            lookups: Lookups::new(rules, MOST_MOVES * rules.most_patterns.max(1) + MAX_LANES),
        }
    }
}

/// The nodes' memory, good until they next grow.
#[derive(Clone, Copy)]
struct Base(*mut u8);

impl Base {
    #[inline(always)]
    fn head(self, id: NodeId) -> *mut Head {
        self.0.wrapping_add(id.0 as usize).cast()
    }

    #[inline(always)]
    fn entry(self, id: NodeId, pattern: u8) -> *mut Entry {
        self.head(id).wrapping_add(1).cast::<Entry>().wrapping_add(pattern.into())
    }
}

impl Head {
    /// The geometry of a move from this node, and the tile that it slides.
    #[inline(always)]
    fn step(&self, rules: &Rules, step: Move) -> (Step, u8) {
        let geometry = rules.step(self.blank, step);
        // SAFETY: the rules hold only cells of the board.
        (geometry, unsafe { *self.tiles.get_unchecked(usize::from(geometry.to)) })
    }
}

impl Kernel<'_> {
    /// Replaces the nodes of `stack` from `first` on, at most a batch, by their children that are
    /// within the bound. It is inlined so that the caller's choice of instruction set applies.
    #[inline(always)]
    pub fn expand(&mut self, stack: &mut Vec<NodeId>, first: usize) {
        let parents = &stack[first..];
        assert!(parents.len() <= Kernel::BATCH && parents.iter().all(|&id| self.nodes.holds(id)));
        self.nodes.reserve(4 * parents.len());
        let base = Base(self.nodes.base());
        // SAFETY: the parents are this kernel's, and there is room for four moves of each.
        unsafe {
            let (sure, doubtful) = self.list_moves(base, parents);
            let count = self.probe(base, doubtful, sure);
            self.descend(base, count, stack, first);
        }
    }

    /// Replaces each node, at most a batch, by its child after the move that `choose` gives for
    /// its place in the list. Forbidden, cut and goal children are left out.
    pub fn advance(&mut self, nodes: &mut Vec<NodeId>, choose: impl Fn(usize) -> Move) {
        assert!(nodes.len() <= Kernel::BATCH);
        self.nodes.reserve(nodes.len());
        let mut count = 0;
        for (index, &id) in nodes.iter().enumerate() {
            let (head, step) = (self.nodes.head(id), choose(index));
            if self.rows[head.state.index()][step as usize] != State::FORBIDDEN
                && u32::from(head.depth) < self.bound.0
            {
                // SAFETY: the list has room for a batch.
                unsafe {
                    self.scratch.candidates.start().add(count).write(Candidate(id.0 + step as u32))
                };
                count += 1;
            }
        }
        let base = Base(self.nodes.base());
        // SAFETY: the candidates are those just listed, and a node is reserved for each.
        unsafe { self.descend(base, count, nodes, 0) };
    }

    /// Stage 1. Returns the numbers of sure and of doubtful moves.
    ///
    /// # Safety
    /// The parents are this kernel's, and at most a batch.
    #[inline(always)]
    unsafe fn list_moves(&mut self, base: Base, parents: &[NodeId]) -> (usize, usize) {
        let lists = [self.scratch.candidates.start(), self.scratch.doubtful.start()];
        let (rules, rows, bound) = (self.rules, self.rows, self.bound);
        let mut counts = [0, 0];
        for &id in parents {
            // SAFETY: the invariant. Each list has room for four moves of each parent.
            unsafe {
                let head = &*base.head(id);
                let has_room = u32::from(head.depth) < bound.0;
                let row = rows
                    .get_unchecked(if has_room { head.state } else { State::FORBIDDEN }.index());
                let (mut allowed, mut away) = (0, 0);
                for step in Move::ALL {
                    let (geometry, tile) = head.step(rules, step);
                    allowed |= u32::from(row[step as usize] != State::FORBIDDEN) << step as u32;
                    away |= (geometry.away.wrapping_shr(tile.into()) & 1) << step as u32;
                }
                let doubtful =
                    if head.slack.tight & rules.probeable == 0 { 0 } else { allowed & away };
                for (list, moves) in [allowed ^ doubtful, doubtful].into_iter().enumerate() {
                    let [a, b, c, d] = MOVES_IN[moves as usize % 16];
                    lists[list].add(counts[list]).cast::<[u32; 4]>().write([
                        id.0 + a,
                        id.0 + b,
                        id.0 + c,
                        id.0 + d,
                    ]);
                    counts[list] += moves.count_ones() as usize;
                }
            }
        }
        counts.into()
    }

    /// Stage 2. Adds the moves that live to the `sure` ones, and returns the new number.
    ///
    /// # Safety
    /// The counts are those of stage 1.
    #[inline(always)]
    unsafe fn probe(&mut self, base: Base, count: usize, mut sure: usize) -> usize {
        let (rules, scratch) = (self.rules, &mut self.scratch);
        let (candidates, doubtful) = (scratch.candidates.start(), scratch.doubtful.start());
        let (probed, falling_bits) = (scratch.probed.start(), scratch.falling_bits.start());
        let columns = scratch.lookups.columns();
        // SAFETY: the invariant. All lists have room for every move of the batch.
        unsafe {
            for index in 0..count {
                let candidate = *doubtful.add(index);
                let head = &*base.head(candidate.parent());
                let (geometry, tile) = head.step(rules, candidate.step());
                let tile = rules.tile(tile);
                let pattern = tile.pattern_in
                    [(head.slack.tight & rules.probeable).trailing_zeros() as usize % MAX_LANES];
                *probed.add(index) = *base.entry(candidate.parent(), pattern);
                *falling_bits.add(index) =
                    head.falling_bits & Lanes::wrapping_shl(1, pattern.into());
                columns.put(index, (index * size_of::<Entry>()) as u32, pattern, geometry.edge);
            }
            let mut bits = scratch.lookups.run(probed.cast(), count);
            for index in 0..count {
                *candidates.add(sure) = *doubtful.add(index);
                sure += usize::from(bits.take(1) == *falling_bits.add(index));
            }
        }
        sure
    }

    /// Stages 3 and 4. The children take the place of `stack[first..]`.
    ///
    /// # Safety
    /// `count` candidates are listed, a node is free for each, and no parent is as deep as the bound.
    #[inline(always)]
    unsafe fn descend(&mut self, base: Base, count: usize, stack: &mut Vec<NodeId>, first: usize) {
        let rules = self.rules;
        let chunks = rules.most_patterns.div_ceil(CHUNK);
        let (candidates, columns) =
            (self.scratch.candidates.start(), self.scratch.lookups.columns());
        let first_child = self.nodes.free.len() - count;
        let mut listed = 0;
        // SAFETY: the caller's promise. The look-ups have room for every pattern of every move.
        let mut bits = unsafe {
            for (index, &child) in self.nodes.free[first_child..].iter().enumerate() {
                let (tile, edge) = self.copy_and_move(base, *candidates.add(index), child);
                let tile = rules.tile(tile);
                for nth in 0..chunks {
                    let patterns = tile.list.as_chunks().0.get_unchecked(nth);
                    columns.put_chunk(
                        listed + nth * CHUNK,
                        child.0 + size_of::<Head>() as u32,
                        patterns,
                        edge,
                    );
                }
                listed += tile.count;
            }
            self.scratch.lookups.run(base.0, listed)
        };

        // The parents go to the free list, where they make room for sorting the children.
        self.nodes.free.extend(stack.drain(first..));
        stack.reserve(count);
        let (free, kept) = (self.nodes.free.as_mut_ptr(), stack.as_mut_ptr());
        let (mut free_count, mut kept_count) = (first_child, first);
        for index in first_child..first_child + count {
            // SAFETY: each child is this batch's own, and its look-ups come next in `bits`.
            // Both lists have room for all of the children.
            unsafe {
                let id = *free.add(index);
                let head = &mut *base.head(id);
                let read = bits.take(rules.tile(head.moved).count);
                let mut alive = head.spend_slack(rules, read);
                if head.manhattan == 0 && alive {
                    self.solutions.push(self.nodes.path(id));
                    alive = false;
                }
                (*kept.add(kept_count), *free.add(free_count)) = (id, id);
                kept_count += usize::from(alive);
                free_count += usize::from(!alive);
            }
        }
        // SAFETY: all slots below the new length have been written.
        unsafe { stack.set_len(kept_count) };
        self.nodes.free.drain(free_count..first_child + count);
    }

    /// Makes `child` all that it will be, but for its entries and slack. Returns the tile that
    /// moved and the edge that it crossed.
    ///
    /// # Safety
    /// `child` is a free node, and the parent is less deep than the bound.
    #[inline(always)]
    unsafe fn copy_and_move(&self, base: Base, candidate: Candidate, child: NodeId) -> (u8, u8) {
        let (parent, child, step) =
            (base.head(candidate.parent()), base.head(child), candidate.step());
        // SAFETY: the invariant, and the caller's promise. A path has room for `bound` moves.
        unsafe {
            ptr::copy(parent.cast::<Line>(), child.cast(), self.nodes.lines_each);
            let path_byte = self.nodes.path_offset + usize::from((*parent).depth / 4);
            *child.cast::<u8>().add(path_byte) =
                *parent.cast::<u8>().add(path_byte) | (step as u8) << ((*parent).depth % 4 * 2);

            let (before, head) = (&*parent, &mut *child);
            let (geometry, tile) = before.step(self.rules, step);
            head.state = self.rows.get_unchecked(before.state.index())[step as usize];
            prefetch(self.rows.as_ptr().wrapping_add(head.state.index()));
            *head.tiles.get_unchecked_mut(usize::from(geometry.to)) = Head::BLANK;
            *head.tiles.get_unchecked_mut(usize::from(before.blank)) = tile;
            (head.blank, head.moved, head.depth) = (geometry.to, tile, before.depth + 1);
            head.moved_away = geometry.away.wrapping_shr(tile.into()) as u8 & 1;
            head.manhattan = (before.manhattan + 2 * u16::from(head.moved_away)).wrapping_sub(1);
            (tile, geometry.edge)
        }
    }
}

impl Head {
    /// Takes in the table bits of the patterns that hold the moved tile.
    /// Returns whether the node is still within the bound.
    #[inline(always)]
    fn spend_slack(&mut self, rules: &Rules, read: u64) -> bool {
        let tile = rules.tile(self.moved);
        let risen = read ^ (self.falling_bits & tile.patterns);
        // Bit 1 of `distance - 1` flips on rising from an even distance or falling from an odd one.
        self.falling_bits ^= risen ^ (self.odd & tile.patterns);
        self.odd ^= tile.patterns;
        let rising = rules.partitions_using(risen)
            | tile.left_out & Lanes::from(self.moved_away).wrapping_neg();
        let alive = rising & self.slack.tight == 0;
        self.slack.spend(rising);
        alive
    }
}
