//! Counting a search's memory. What is charged never passes the limit.

use crate::search::classic::budget::{Budget, Halt};
use crate::sys::{ByteSize, drop_elsewhere, has_room};

/// The allocator's header, and the block's entry in a list of blocks while that list doubles.
const BLOCK_OVERHEAD: usize = 96;
/// What is left to the rest of the program, whose allocations abort it when they are refused.
const HEADROOM: u64 = 16 << 20;

pub(in crate::search::classic) struct Allowance {
    limit: u64,
    used: u64,
    /// Up to this use, the system is known to have room.
    granted: u64,
}

impl Allowance {
    pub fn new(limit: ByteSize) -> Allowance {
        Allowance { limit: limit.0, used: 0, granted: HEADROOM / 4 }
    }

    pub fn charge(&mut self, bytes: usize) -> Result<(), Halt> {
        if bytes as u64 > self.limit - self.used {
            return Err(Halt::OutOfMemory);
        }
        let used = self.used + bytes as u64;
        if used > self.granted {
            // The lists of blocks grow with the blocks, and double at a stroke.
            let wanted = bytes as u64 + HEADROOM + used / 256;
            if !usize::try_from(wanted).is_ok_and(has_room) {
                return Err(Halt::OutOfMemory);
            }
            self.granted = used + HEADROOM / 4;
        }
        self.used = used;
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
    /// so large stores are left to another thread, unless the next search would lack the room.
    pub fn close(self, stores: impl Send + 'static, budget: &Budget<'_>) {
        const QUICK_TO_FREE: u64 = 8_000_000;
        let has_room_for_more = || usize::try_from(self.used).is_ok_and(has_room);
        if self.used > QUICK_TO_FREE && budget.may_start_thread && has_room_for_more() {
            drop_elsewhere(stores);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Sender, channel};
    use std::thread::{self, ThreadId};

    use super::*;

    struct Stores(Sender<ThreadId>);

    impl Drop for Stores {
        fn drop(&mut self) {
            self.0.send(thread::current().id()).unwrap();
        }
    }

    #[test]
    fn large_stores_are_freed_elsewhere_only_if_a_thread_may_start() {
        for may_start_thread in [false, true] {
            let budget = Budget { may_start_thread, ..Budget::unlimited() };
            let (mut allowance, (sender, freed_on)) = (Allowance::new(budget.memory), channel());
            allowance.charge(50_000_000).unwrap();
            allowance.close(Stores(sender), &budget);
            assert_eq!(freed_on.recv().unwrap() != thread::current().id(), may_start_thread);
        }
    }
}
