//! Breadth-first search over all entries, 24 at a time.
//!
//! Each block has a bitset of reached orders, in words of 24 bits. A shift sends whole words to
//! whole words, under one of a few bit permutations. At each depth the blocks of one half take
//! the union of their neighbours, which all lie in the other half. So the search runs in place,
//! and its result does not depend on the number of threads.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bytemuck::cast_slice_mut;

use super::index::{Block, Graph, GraphSize, Link, Shift, TileOrder};
use super::table::Pdb;
use crate::container::{Blob, Draft, Label, MAX_TILES, TableError, allocate};
use crate::sys::{ByteSize, Isa, Stop, Stopped, parallel};

const WORD_BITS: usize = 24;
const MOST_WORDS: usize = TileOrder::count(MAX_TILES).div_ceil(WORD_BITS);
/// About this many words make one parallel task.
const TASK_WORDS: usize = 1 << 14;

impl GraphSize {
    fn words(&self) -> usize {
        self.orders.div_ceil(WORD_BITS)
    }

    /// The size of one bitset over all entries.
    fn bitset_bytes(&self) -> usize {
        self.row_bits() * self.words() * size_of::<u32>()
    }

    pub fn generator_bytes(&self) -> ByteSize {
        ByteSize(2 * self.bitset_bytes() as u64 + 8 * self.blocks as u64) + self.graph_bytes()
    }
}

/// A permutation of a word's bits, as the images of each of its three bytes.
type BitPermutation = [[u32; 256]; 3];

#[derive(Clone, Copy)]
struct WordMove {
    target: u16,
    permutation: u8,
}

/// What each shift does to each word.
struct WordMoves {
    /// By shift, then word.
    moves: Vec<WordMove>,
    permutations: Vec<BitPermutation>,
}

impl WordMoves {
    fn new(graph: &Graph) -> WordMoves {
        let mut known: Vec<[u8; WORD_BITS]> = Vec::new();
        let mut moves = Vec::new();
        for shift in (0..Shift::COUNT as u8).map(Shift) {
            for first in (0..graph.counts.orders).step_by(WORD_BITS) {
                let image =
                    |order: usize| usize::from(graph.shift(TileOrder(order as u16), shift).0);
                let mut bits = [0; WORD_BITS];
                for (bit, order) in bits.iter_mut().zip(first..graph.counts.orders) {
                    *bit = (image(order) % WORD_BITS) as u8;
                }
                let permutation =
                    known.iter().position(|seen| *seen == bits).unwrap_or_else(|| {
                        known.push(bits);
                        known.len() - 1
                    });
                let target = (image(first) / WORD_BITS) as u16;
                moves.push(WordMove { target, permutation: permutation as u8 });
            }
        }
        let tabulate = |bits: &[u8; WORD_BITS]| {
            std::array::from_fn(|byte| {
                std::array::from_fn(|value| {
                    let set = (0..8).filter(|bit| value >> bit & 1 != 0);
                    set.fold(0, |image, bit| image | 1 << bits[8 * byte + bit])
                })
            })
        };
        WordMoves { moves, permutations: known.iter().map(tabulate).collect() }
    }

    /// Adds to `union` the orders that `shift` makes of those in `source`.
    #[inline(always)]
    fn unite(&self, union: &mut [u32], source: &[u32], shift: Shift) {
        if shift == Shift::NONE {
            union.iter_mut().zip(source).for_each(|(word, &more)| *word |= more);
            return;
        }
        let moves = &self.moves[shift.index() * source.len()..][..source.len()];
        for (word_move, word) in moves.iter().zip(source) {
            let [low, middle, high, _] = word.to_le_bytes().map(usize::from);
            let images = &self.permutations[usize::from(word_move.permutation)];
            union[usize::from(word_move.target)] |=
                images[0][low] | images[1][middle] | images[2][high];
        }
    }
}

/// The state of some consecutive blocks.
struct Blocks<'a> {
    first: usize,
    reached: &'a mut [u32],
    /// The orders whose distance has bit 1 set.
    marked: &'a mut [u32],
    /// How many orders each block has reached.
    filled: &'a mut [u16],
    /// Whether the block gained orders when its half last had its turn.
    changed: &'a mut [bool],
}

impl<'a> Blocks<'a> {
    fn split_at(&mut self, blocks: usize, words: usize) -> (Blocks<'_>, Blocks<'_>) {
        let reached = self.reached.split_at_mut(blocks * words);
        let marked = self.marked.split_at_mut(blocks * words);
        let filled = self.filled.split_at_mut(blocks);
        let changed = self.changed.split_at_mut(blocks);
        let (first, second) = (self.first, self.first + blocks);
        (
            Blocks {
                first,
                reached: reached.0,
                marked: marked.0,
                filled: filled.0,
                changed: changed.0,
            },
            Blocks {
                first: second,
                reached: reached.1,
                marked: marked.1,
                filled: filled.1,
                changed: changed.1,
            },
        )
    }
}

struct Generator<'a> {
    graph: &'a Graph,
    word_moves: WordMoves,
    words: usize,
    /// Whether a neighbour of the block has reached anything yet.
    awake: Vec<AtomicBool>,
    isa: Isa,
    stop: &'a Stop,
}

impl Generator<'_> {
    /// Takes `half` one step further from the goal, and counts the entries that it gains.
    fn advance(&self, mut half: Blocks<'_>, other: &Blocks<'_>, mark: bool) -> u64 {
        let blocks = half.filled.len();
        if blocks > 1 && blocks * self.words > TASK_WORDS {
            let (front, back) = half.split_at(blocks / 2, self.words);
            let gained = parallel::join(
                || self.advance(front, other, mark),
                || self.advance(back, other, mark),
            );
            return gained.0 + gained.1;
        }
        if self.stop.is_due() {
            return 0;
        }
        self.isa.run(
            #[inline(always)]
            || self.advance_in_turn(half, other, mark),
        )
    }

    #[inline(always)]
    fn advance_in_turn(&self, half: Blocks<'_>, other: &Blocks<'_>, mark: bool) -> u64 {
        let words = self.words;
        // On the heap, this much-written row could share a cache line with what other threads read.
        let union = &mut [0; MOST_WORDS][..words];
        let mut gained = 0;
        for (index, (filled, changed)) in half.filled.iter_mut().zip(half.changed).enumerate() {
            *changed = false;
            let block = Block((half.first + index) as u32);
            if usize::from(*filled) == self.graph.counts.orders
                || !self.awake[block.index()].load(Relaxed)
            {
                continue;
            }
            if !self.unite_neighbours(block, other, union) {
                continue;
            }
            let reached = &mut half.reached[index * words..][..words];
            let mut fresh = 0;
            for (word, reached) in union.iter_mut().zip(reached) {
                *word &= !*reached;
                *reached |= *word;
                fresh += word.count_ones();
            }
            if mark {
                let marked = &mut half.marked[index * words..][..words];
                marked.iter_mut().zip(&*union).for_each(|(word, &more)| *word |= more);
            }
            if *filled == 0 && fresh > 0 {
                self.wake_neighbours(block);
            }
            *filled += fresh as u16;
            *changed = fresh > 0;
            gained += u64::from(fresh);
        }
        gained
    }

    /// Sets `union` to what the neighbours that have just changed lead to, if there are any.
    #[inline(always)]
    fn unite_neighbours(&self, block: Block, other: &Blocks<'_>, union: &mut [u32]) -> bool {
        let links = self.graph.links_of(block);
        let mut edges = Link::open_edges(links);
        union.fill(0);
        let mut any = false;
        while edges != 0 {
            let link = links[edges.trailing_zeros() as usize];
            edges &= edges - 1;
            let index = link.block().index() - other.first;
            if other.changed[index] {
                let source = &other.reached[index * self.words..][..self.words];
                self.word_moves.unite(union, source, link.shift().inverse());
                any = true;
            }
        }
        any
    }

    fn wake_neighbours(&self, block: Block) {
        // Closed links wake block 0, which is harmless.
        for link in self.graph.links_of(block) {
            let awake = &self.awake[link.block().index()];
            if !awake.load(Relaxed) {
                awake.store(true, Relaxed);
            }
        }
    }
}

/// Builds a table. `progress` hears the share of entries reached.
pub(crate) fn generate(
    label: Label,
    graph: &Graph,
    isa: Isa,
    stop: &Stop,
    progress: &dyn Fn(f64),
) -> Result<Blob, TableError> {
    let counts = graph.counts;
    let words = counts.words();
    let awake = (0..counts.blocks).map(|_| AtomicBool::new(false)).collect();
    let generator = Generator { graph, word_moves: WordMoves::new(graph), words, awake, isa, stop };
    let mut reached = allocate(counts.bitset_bytes())?;
    let mut marked = allocate(counts.bitset_bytes())?;
    let mut blocks = Blocks {
        first: 0,
        reached: cast_slice_mut(&mut reached),
        marked: cast_slice_mut(&mut marked),
        filled: &mut vec![0; counts.blocks],
        changed: &mut vec![false; counts.blocks],
    };

    let goal = graph.goal_of(label).block;
    blocks.reached[goal.index() * words] = 1 << TileOrder::GOAL.0;
    blocks.filled[goal.index()] = 1;
    blocks.changed[goal.index()] = true;
    generator.wake_neighbours(goal);

    let mut histogram = vec![1_u64];
    loop {
        let depth = histogram.len();
        let (even, odd) = blocks.split_at(graph.even_blocks, words);
        let odd_turn = graph.is_odd(goal) != (depth % 2 == 1);
        let (half, other) = if odd_turn { (odd, even) } else { (even, odd) };
        let gained = generator.advance(half, &other, depth & 2 != 0);
        stop.check()?;
        if gained == 0 {
            break;
        }
        histogram.push(gained);
        progress(histogram.iter().sum::<u64>() as f64 / (counts.blocks * counts.orders) as f64);
    }
    drop(reached);

    let histogram: &[u8] = bytemuck::cast_slice(&histogram);
    let mut draft = Draft::new(label, counts.bit_bytes() + histogram.len())?;
    let (bits, tail) = draft.body().split_at_mut(counts.bit_bytes());
    tail.copy_from_slice(histogram);
    transpose(cast_slice_mut(&mut marked), words, cast_slice_mut(bits), stop)?;
    Ok(draft.seal())
}

/// Turns one row of orders for each block into one row of blocks for each order.
fn transpose(
    by_block: &mut [u32],
    words: usize,
    by_order: &mut [[u8; 4]],
    stop: &Stop,
) -> Result<(), Stopped> {
    // Transposes each square of 32 blocks by 32 bits, swapping ever smaller quarters.
    parallel::map_until(stop, by_block.chunks_exact_mut(32 * words), |squares| {
        for (span, low) in
            [(16, 0xffff), (8, 0xff00ff), (4, 0xf0f0f0f), (2, 0x33333333), (1, 0x55555555)]
        {
            for pair in squares.chunks_exact_mut(2 * span * words) {
                let (upper, lower) = pair.split_at_mut(span * words);
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    let swapped = (*upper >> span ^ *lower) & low;
                    *lower ^= swapped;
                    *upper ^= swapped << span;
                }
            }
        }
    })?;
    // Moves the squares in tiles that use whole cache lines on both sides.
    const TILE: usize = 16;
    let row_words = by_block.len() / words / 32;
    let task_words = (words / parallel::threads()).clamp(1, TILE);
    parallel::map_until(
        stop,
        by_order.chunks_mut(task_words * WORD_BITS * row_words).enumerate(),
        |(task, rows)| {
            for first in (0..row_words).step_by(TILE) {
                for (order, row) in rows.chunks_exact_mut(row_words).enumerate() {
                    let (word, bit) = (task * task_words + order / WORD_BITS, order % WORD_BITS);
                    for (square, part) in (first..).zip(&mut row[first..first + TILE]) {
                        *part = by_block[(32 * square + bit) * words + word].to_le_bytes();
                    }
                }
            }
        },
    )?;
    Ok(())
}

impl Pdb {
    /// Generates the table afresh in memory, and returns the checksum of the result.
    pub fn generate_again(&self, isa: Isa, stop: &Stop) -> Result<u64, TableError> {
        Ok(generate(self.label(), &self.graph, isa, stop, &|_| {})?.checksum)
    }
}
