//! Choosing partitions for one board, from a sample of its search tree.
//!
//! Every partition is consistent, so a node is in the tree exactly when no partition cuts that
//! node itself. The choice is therefore a covering problem: take the partitions that cut the most
//! sampled nodes for the look-ups that they add.

use rayon::prelude::*;

use super::{Additive, Reading};
use crate::board::{Cell, Length};
use crate::pdb::{Edge, MAX_LANES, Placed, TableError};

/// An expansion's fixed cost, in patterns. With this many patterns it takes twice as long as with none.
const FIXED_COST: f64 = 24.0;
/// A partition whose patterns are all in use costs no look-up, but takes one of the lanes.
const LANE_COST: f64 = 0.25;
/// Once this share of a sample is left, further choices would fit its noise.
const SAMPLE_USED_UP: f64 = 0.4;
/// How many equally weighted nodes stand for the sample, at most.
const MOST_DRAWS: usize = 1 << 15;

/// A node of a sampled tree. Parents come before their children, and the root is first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sampled {
    pub parent: u32,
    /// The goal cell of the tile that moved.
    pub tile: Cell,
    pub edge: Edge,
    pub depth: u16,
    /// How many nodes of the real tree it stands for.
    pub weight: f64,
}

/// The relative time of an expansion with this many patterns.
pub(crate) fn expansion_cost(patterns: usize) -> f64 {
    1.0 + patterns as f64 / FIXED_COST
}

/// A growing choice from a pool, for one board.
pub(crate) struct Choice<'p> {
    pool: &'p Additive,
    root: Vec<Reading>,
    /// Indices of the pool's partitions.
    pub chosen: Vec<usize>,
}

impl<'p> Choice<'p> {
    pub fn new(pool: &'p Additive, homes: &[Cell]) -> Result<Choice<'p>, TableError> {
        Ok(Choice { pool, root: pool.readings(homes)?, chosen: Vec::new() })
    }

    /// Adds partitions that cut `tree`. Returns whether a fresh sample could add more.
    pub fn extend(&mut self, tree: &[Sampled], bound: Length) -> bool {
        let (tree, draws) = draw_evenly(tree);
        let cuts = self.cuts(&tree, &draws, bound);
        let mut alive = vec![u64::MAX; draws.len().div_ceil(64)];
        let mut left = draws.len();
        let mut in_use = vec![false; self.pool.patterns.len()];
        loop {
            self.chosen
                .iter()
                .flat_map(|&it| &self.pool.members[it])
                .for_each(|&pattern| in_use[pattern] = true);
            if self.chosen.len() == MAX_LANES {
                return false;
            }
            if (left as f64) < SAMPLE_USED_UP * draws.len() as f64 {
                return true;
            }
            let patterns = in_use.iter().filter(|&&used| used).count();
            let offers = cuts.par_iter().zip(&self.pool.members).enumerate().filter_map(
                |(index, (cut, members))| {
                    let added = members.iter().filter(|&&pattern| !in_use[pattern]).count();
                    let gain: u32 =
                        cut.iter().zip(&alive).map(|(cut, alive)| (cut & alive).count_ones()).sum();
                    let saving = ((left as f64 + 1.0) / (left as f64 + 1.0 - f64::from(gain))).ln();
                    let price = (added as f64 + LANE_COST) / (FIXED_COST + patterns as f64);
                    (patterns + added <= MAX_LANES).then_some((saving / price, index, gain))
                },
            );
            let best =
                offers.max_by(|one, other| one.0.total_cmp(&other.0).then(other.1.cmp(&one.1)));
            let Some((_, index, gain)) = best.filter(|best| best.0 > 1.0 || self.chosen.is_empty())
            else {
                return false;
            };
            alive.iter_mut().zip(&cuts[index]).for_each(|(alive, cut)| *alive &= !cut);
            left -= gain as usize;
            self.chosen.push(index);
        }
    }

    /// For each partition, the set of draws that it cuts.
    fn cuts(&self, tree: &[Sampled], draws: &[u32], bound: Length) -> Vec<Vec<u64>> {
        let values_of =
            |readings: &mut Vec<Reading>, (placed, &root): (&Placed, &Reading)| -> Vec<u8> {
                carry(placed, root, tree, readings);
                draws.iter().map(|&node| readings[node as usize].1.0.min(255) as u8).collect()
            };
        let values: Vec<Vec<u8>> =
            self.pool.patterns.par_iter().zip(&self.root).map_init(Vec::new, values_of).collect();
        // One more than the moves left, so that a cut shows as zero after saturating subtraction.
        let room =
            |&node: &u32| (bound.0 + 1 - u32::from(tree[node as usize].depth)).min(255) as u8;
        let room: Vec<u8> = draws.iter().map(room).collect();
        let cut_by = |members: &Vec<usize>| {
            let mut room = room.clone();
            for &pattern in members {
                room.iter_mut()
                    .zip(&values[pattern])
                    .for_each(|(room, &value)| *room = room.saturating_sub(value));
            }
            room.iter_mut().for_each(|room| *room = u8::from(*room == 0));
            room.resize(room.len().next_multiple_of(8), 0);
            let bits = |part: &[u8]| {
                part.as_chunks()
                    .0
                    .iter()
                    .zip(0..)
                    .fold(0, |bits, (&eight, nth)| bits | lowest_bits(eight) << (8 * nth))
            };
            room.chunks(64).map(bits).collect()
        };
        self.pool.members.par_iter().map(cut_by).collect()
    }
}

/// The lowest bit of each byte, packed by one multiplication.
fn lowest_bits(bytes: [u8; 8]) -> u64 {
    (u64::from_le_bytes(bytes) & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// Carries one pattern's reading from the root to every node.
fn carry(placed: &Placed, root: Reading, tree: &[Sampled], readings: &mut Vec<Reading>) {
    readings.clear();
    readings.push(root);
    let mut moved = Vec::new();
    for level in tree[1..].chunk_by(|one, other| one.depth == other.depth) {
        // Listing the moves first keeps the look-ups free of branches, so their misses overlap.
        let first = readings.len();
        moved.resize(level.len(), 0);
        let mut count = 0;
        for (index, node) in level.iter().enumerate() {
            readings.push(readings[node.parent as usize]);
            moved[count] = index;
            count += usize::from(placed.pattern.cells.contains(node.tile));
        }
        let readings = &mut readings[first..];
        for &index in &moved[..count] {
            readings[index].0 = placed.moved(readings[index].0, level[index].edge);
            placed.table.prefetch(readings[index].0);
        }
        for &index in &moved[..count] {
            readings[index].1 = placed.table.distance_after(readings[index].1, readings[index].0);
        }
    }
}

/// Draws nodes in proportion to their weights, and keeps only the paths that lead to them.
fn draw_evenly(tree: &[Sampled]) -> (Vec<Sampled>, Vec<u32>) {
    let spacing =
        tree.iter().map(|node| node.weight).sum::<f64>() / tree.len().min(MOST_DRAWS) as f64;
    let mut needed = vec![false; tree.len()];
    let mut draws = Vec::new();
    let mut owed = spacing / 2.0;
    for (index, node) in tree.iter().enumerate() {
        owed += node.weight;
        while owed >= spacing {
            owed -= spacing;
            draws.push(index as u32);
            needed[index] = true;
        }
    }
    for (index, node) in tree.iter().enumerate().rev() {
        needed[node.parent as usize] |= needed[index];
    }
    let mut renumbered = vec![0; tree.len()];
    let mut kept = Vec::new();
    for (index, node) in tree.iter().enumerate().filter(|&(index, _)| needed[index]) {
        renumbered[index] = kept.len() as u32;
        kept.push(Sampled { parent: renumbered[node.parent as usize], ..*node });
    }
    draws.iter_mut().for_each(|node| *node = renumbered[*node as usize]);
    (kept, draws)
}
