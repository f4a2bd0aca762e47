//! Memory for the searches that keep every state.
//!
//! Everything grows by small blocks that never move, and each block is charged to a [`Ledger`]
//! before it is allocated. So there is no growth peak beyond the limit, and no pause for copying
//! or rehashing that would make a search late for its stop.

mod index;
mod ledger;
mod rows;
mod stacks;
mod tree;

pub(super) use ledger::Ledger;
pub(super) use rows::Rows;
pub(super) use stacks::Stacks;
pub(super) use tree::{Tree, Visit};

/// Small enough for an easy search to set up at once, and to be filled or split in microseconds.
const BLOCK_BYTES: usize = 32 * 1024;

/// A stored state's number, in order of arrival from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node(pub u32);

impl Node {
    pub const ROOT: Node = Node(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}
