//! A hash table from states to their nodes, in pages that split one at a time.
//!
//! This is extendible hashing (Fagin and others, 1979). A hash's low bits choose where linear
//! probing starts within a page, and the bits above them choose the page through a directory. A
//! page of depth d holds the hashes that agree in the first d of those bits. Slots keep the hash,
//! so a split never reads the states. No page is ever full, so every probe ends.
//!
//! A visit misses the cache once here, and twice in a Swiss table, which made A* a fifth slower.

use super::allowance::Allowance;
use super::ids::{BLOCK_BYTES, StateId};
use crate::search::classic::budget::Halt;
use crate::search::classic::space::Word;

const SLOTS: usize = BLOCK_BYTES / size_of::<Bucket>();
const SLOT_BITS: u32 = SLOTS.ilog2();
const SPLIT_AT: u32 = SLOTS as u32 * 3 / 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Hash(u32);

impl Hash {
    pub fn of(state: &[Word]) -> Hash {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |hash: u64, word: &Word| {
            let product = u128::from(hash ^ word) * u128::from(GOLDEN_RATIO);
            (product >> 64) as u64 ^ product as u64
        };
        Hash((state.iter().fold(GOLDEN_RATIO, mix).wrapping_mul(GOLDEN_RATIO) >> 32) as u32)
    }

    fn page_bits(self) -> usize {
        (self.0 >> SLOT_BITS) as usize
    }
}

#[derive(Clone, Copy)]
struct Bucket {
    hash: Hash,
    node: StateId,
}

impl Bucket {
    /// The pages that the hash can address hold fewer nodes than this.
    const EMPTY: Bucket = Bucket { hash: Hash(0), node: StateId(u32::MAX) };

    fn is_empty(self) -> bool {
        self.node == Bucket::EMPTY.node
    }
}

struct Page {
    slots: Vec<Bucket>,
    len: u32,
    depth: u32,
}

impl Page {
    fn new(depth: u32, allowance: &mut Allowance) -> Result<Page, Halt> {
        let mut slots = allowance.allocate(SLOTS)?;
        slots.resize(SLOTS, Bucket::EMPTY);
        Ok(Page { slots, len: 0, depth })
    }

    fn insert(&mut self, slot: Bucket) {
        let mut position = slot.hash.0 as usize % SLOTS;
        while !self.slots[position].is_empty() {
            position = (position + 1) % SLOTS;
        }
        self.slots[position] = slot;
        self.len += 1;
    }
}

#[derive(Default)]
pub(super) struct Index {
    /// Page numbers. The length is a power of two, once there is a page.
    directory: Vec<u32>,
    pages: Vec<Page>,
}

impl Index {
    /// The node with this hash for which `is_match` holds.
    pub fn find(&self, hash: Hash, is_match: impl Fn(StateId) -> bool) -> Option<StateId> {
        let slots = &self.pages[self.page_number(hash)?].slots;
        let mut position = hash.0 as usize % SLOTS;
        loop {
            let slot = slots[position];
            if slot.is_empty() {
                return None;
            }
            if slot.hash == hash && is_match(slot.node) {
                return Some(slot.node);
            }
            position = (position + 1) % SLOTS;
        }
    }

    /// Adds a node whose state is not in the table.
    pub fn insert(
        &mut self,
        hash: Hash,
        node: StateId,
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        loop {
            match self.page_number(hash) {
                Some(page) if self.pages[page].len < SPLIT_AT => {
                    self.pages[page].insert(Bucket { hash, node });
                    return Ok(());
                }
                Some(page) => self.split(page, hash, allowance)?,
                None => {
                    self.pages.push(Page::new(0, allowance)?);
                    self.directory = allowance.allocate(1)?;
                    self.directory.push(0);
                }
            }
        }
    }

    fn page_number(&self, hash: Hash) -> Option<usize> {
        let mask = self.directory.len().checked_sub(1)?;
        Some(self.directory[hash.page_bits() & mask] as usize)
    }

    /// Shares the page that `member` leads to between two, by the next bit of the hashes.
    #[cold]
    fn split(&mut self, page: usize, member: Hash, allowance: &mut Allowance) -> Result<(), Halt> {
        let depth = self.pages[page].depth;
        if depth + SLOT_BITS == u32::BITS {
            return Err(Halt::OutOfMemory);
        }
        let bit = 1 << depth;
        if bit == self.directory.len() {
            let mut doubled = allowance.allocate(2 * bit)?;
            doubled.extend_from_slice(&self.directory);
            doubled.extend_from_slice(&self.directory);
            self.directory = doubled;
        }
        let mut high = Page::new(depth + 1, allowance)?;
        let low = &mut self.pages[page];
        let mut slots = [Bucket::EMPTY; SLOTS];
        slots.swap_with_slice(&mut low.slots);
        (low.len, low.depth) = (0, depth + 1);
        for &slot in slots.iter().filter(|slot| !slot.is_empty()) {
            let half = if slot.hash.page_bits() & bit == 0 { &mut *low } else { &mut high };
            half.insert(slot);
        }
        let first = member.page_bits() & (bit - 1) | bit;
        for entry in self.directory[first..].iter_mut().step_by(2 * bit) {
            *entry = self.pages.len() as u32;
        }
        self.pages.push(high);
        Ok(())
    }
}
