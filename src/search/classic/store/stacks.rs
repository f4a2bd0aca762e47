//! A priority queue for small ranks: a stack for each, the lowest in front.
//!
//! The stacks are made of blocks, and an emptied block is kept for whichever stack grows next.

use std::collections::VecDeque;

use super::{Allowance, BLOCK_BYTES};
use crate::search::classic::budget::Halt;

type StackBlock<T> = Vec<T>;

pub(in crate::search::classic) struct Stacks<T> {
    ranks: VecDeque<Vec<StackBlock<T>>>,
    spare: Vec<StackBlock<T>>,
}

impl<T> Stacks<T> {
    pub fn new() -> Stacks<T> {
        Stacks { ranks: VecDeque::new(), spare: Vec::new() }
    }

    pub fn push(&mut self, rank: usize, item: T, allowance: &mut Allowance) -> Result<(), Halt> {
        if rank >= self.ranks.len() {
            self.ranks.resize_with(rank + 1, Vec::new);
        }
        match self.ranks[rank].last_mut() {
            Some(block) if block.len() < block.capacity() => block.push(item),
            _ => {
                let fresh = || allowance.allocate(BLOCK_BYTES.div_ceil(size_of::<T>()));
                let mut block = self.spare.pop().map_or_else(fresh, Ok)?;
                block.push(item);
                self.ranks[rank].push(block);
            }
        }
        Ok(())
    }

    /// Adds this many empty ranks in front, so that all others rise.
    pub fn make_room_below(&mut self, ranks: usize) {
        (0..ranks).for_each(|_| self.ranks.push_front(Vec::new()));
    }

    /// The newest item of the lowest rank, and that rank, which from now on is rank 0.
    pub fn pop(&mut self) -> Option<(usize, T)> {
        let mut rank = 0;
        loop {
            let stack = self.ranks.front_mut()?;
            match stack.last_mut().map(Vec::pop) {
                Some(Some(item)) => return Some((rank, item)),
                Some(None) => self.spare.extend(stack.pop()),
                None => {
                    self.ranks.pop_front();
                    rank += 1;
                }
            }
        }
    }
}
