//! A growing list of equally long rows. Each block holds a power of two of them.

use super::{Allowance, BLOCK_BYTES, StateId};
use crate::search::classic::budget::Halt;

pub(in crate::search::classic) struct Rows<T> {
    blocks: Vec<Vec<T>>,
    width: usize,
    rows_per_block_log: u32,
    len: usize,
}

impl<T: Copy> Rows<T> {
    pub fn new(width: usize) -> Rows<T> {
        let rows_per_block = BLOCK_BYTES / (width * size_of::<T>()).max(1);
        Rows {
            blocks: Vec::new(),
            width,
            rows_per_block_log: rows_per_block.max(1).ilog2(),
            len: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn push(&mut self, row: &[T], allowance: &mut Allowance) -> Result<(), Halt> {
        debug_assert_eq!(row.len(), self.width);
        let block = self.len >> self.rows_per_block_log;
        if block == self.blocks.len() {
            self.blocks.push(allowance.allocate(self.width << self.rows_per_block_log)?);
        }
        self.blocks[block].extend_from_slice(row);
        self.len += 1;
        Ok(())
    }

    pub fn row(&self, node: StateId) -> &[T] {
        let (block, offset) = self.locate(node);
        &self.blocks[block][offset..][..self.width]
    }

    pub fn row_mut(&mut self, node: StateId) -> &mut [T] {
        let (block, offset) = self.locate(node);
        &mut self.blocks[block][offset..][..self.width]
    }

    fn locate(&self, node: StateId) -> (usize, usize) {
        let row = node.index() & ((1 << self.rows_per_block_log) - 1);
        (node.index() >> self.rows_per_block_log, row * self.width)
    }
}
