//! One thread's nodes under one bound. `expand.rs` has the means to expand them.

use super::automaton::Row;
use super::expand::Scratch;
use super::node::{LINE_BYTES, NodeId, Nodes};
use super::rules::{Root, Rules};
use super::slack::Score;
use crate::board::{Cell, Length, Move};
use crate::pdb::MAX_CELLS;

pub(crate) struct Kernel<'r> {
    root: &'r Root<'r>,
    pub(super) rules: &'r Rules,
    pub(super) rows: &'r [Row],
    pub(super) bound: Length,
    pub(super) nodes: Nodes,
    pub(super) scratch: Scratch<'r>,
    /// The paths that have reached the goal.
    pub solutions: Vec<Vec<Move>>,
}

impl<'r> Kernel<'r> {
    /// Enough nodes to keep the memory busy, and few enough to stay in the nearest cache.
    pub const BATCH: usize = 32;

    pub fn new(root: &'r Root<'r>, bound: Length) -> Kernel<'r> {
        let rules = root.rules;
        Kernel {
            root,
            rules,
            rows: rules.automaton.rows(),
            bound,
            nodes: Nodes::new(rules.additive.patterns.len(), bound),
            scratch: Scratch::new(rules),
            solutions: Vec::new(),
        }
    }

    /// The same kernel, able to hold this many nodes without moving them. The allocator would keep
    /// the memory that they moved from.
    pub fn with_room_for(mut self, nodes: usize) -> Kernel<'r> {
        self.nodes.set_aside(nodes);
        self
    }

    /// A new node for the root, unless the bound cuts it. It must not be the goal.
    pub fn plant(&mut self) -> Option<NodeId> {
        let entries = self.root.readings.iter().map(|&(entry, _)| entry);
        Some(self.nodes.add(self.root.head(self.bound)?, entries))
    }

    /// Copies a node of another kernel of the same root and bound.
    pub fn import(&mut self, other: &Kernel<'r>, id: NodeId) -> NodeId {
        assert!(std::ptr::eq(self.root, other.root) && self.bound == other.bound);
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
        self.nodes.head(id).depth.into()
    }

    #[inline(always)]
    pub fn score(&self, id: NodeId) -> Score {
        self.nodes.head(id).slack.score(self.rules.all_partitions)
    }

    #[inline(always)]
    pub fn tiles(&self, id: NodeId) -> &[u8; MAX_CELLS] {
        &self.nodes.head(id).tiles
    }

    pub fn blank(&self, id: NodeId) -> Cell {
        Cell(self.nodes.head(id).blank.into())
    }

    /// The goal cell of the tile that moved last.
    pub fn moved(&self, id: NodeId) -> Cell {
        Cell(self.nodes.head(id).moved.into())
    }

    /// Expands all of `nodes`, at most a batch, for callers outside the hot loop.
    pub fn expand_anywhere(&mut self, nodes: &mut Vec<NodeId>) {
        self.rules.isa.run(
            #[inline(always)]
            || self.expand(nodes, 0),
        );
    }
}
