//! Counting a search's memory. What is charged never passes the limit.

use crate::classic::budget::Halt;
use crate::sys::{ByteSize, drop_elsewhere};

/// The allocator's header, and the block's entry in a list of blocks while that list doubles.
const BLOCK_OVERHEAD: usize = 96;

pub(in crate::classic) struct Allowance {
    limit: u64,
    used: u64,
}

impl Allowance {
    pub fn new(limit: ByteSize) -> Allowance {
        Allowance { limit: limit.0, used: 0 }
    }

    pub fn charge(&mut self, bytes: usize) -> Result<(), Halt> {
        if bytes as u64 > self.limit - self.used {
            return Err(Halt::OutOfMemory);
        }
        self.used += bytes as u64;
        Ok(())
    }

    pub fn refund(&mut self, bytes: usize) {
        self.used -= bytes as u64;
    }

    /// An empty vector with room for `capacity` items. It is never refunded, since the hole that
    /// it would leave may not fit later blocks.
    pub fn allocate<T>(&mut self, capacity: usize) -> Result<Vec<T>, Halt> {
        self.charge(capacity * size_of::<T>() + BLOCK_OVERHEAD)?;
        let mut block = Vec::new();
        block.try_reserve_exact(capacity).map_err(|_| Halt::OutOfMemory)?;
        Ok(block)
    }

    /// Frees all that a search stored. Returning gigabytes to the system takes tenths of a second,
    /// so large stores are left to another thread.
    pub fn close(self, stores: impl Send + 'static) {
        const QUICK_TO_FREE: u64 = 8_000_000;
        if self.used > QUICK_TO_FREE {
            drop_elsewhere(stores);
        }
    }
}
