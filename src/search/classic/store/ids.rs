//! What all stores agree on: the size of a block, and the number of a state.

/// Small enough for an easy search to set up at once, and to be filled or split in microseconds.
pub(super) const BLOCK_BYTES: usize = 32 * 1024;

/// A stored state's number, in order of arrival from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search::classic) struct StateId(pub u32);

impl StateId {
    pub const ROOT: StateId = StateId(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}
