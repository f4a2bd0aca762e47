//! Choosing partitions for one board, from a sample of its search tree.
//!
//! Every partition is consistent, so a node is in the tree exactly when no partition cuts that
//! node itself. The choice is therefore a covering problem: take the partitions that cut the most
//! sampled nodes for the look-ups that they add.

use super::additive::{Additive, Reading};
use super::sampled::{Draws, Sampled, Workspace};
use crate::board::{Cell, CellSet, Length};
use crate::container::TableError;
use crate::pdb::{MAX_PATTERNS, Placed};
use crate::sys::{Isa, Stop, Stopped, parallel};

/// An expansion's fixed cost, in patterns. With this many patterns it takes twice as long as with none.
const FIXED_COST: f64 = 16.0;
/// The same with walking distance, and the share of the look-ups that it leaves to the patterns.
const FIXED_WITH_WALKING: f64 = 70.0;
const LEFT_BY_WALKING: f64 = 0.6;
/// A partition whose patterns are all in use costs no look-up, but takes one of a node's slacks.
const SLACK_COST: f64 = 0.05;
/// Once this share of a sample is left, further choices would fit its noise.
const SAMPLE_USED_UP: f64 = 0.4;
/// How many equally weighted nodes stand for the sample, at most.
const MOST_DRAWS: usize = 1 << 15;
/// The kernel is slower if more patterns than this hold any one tile.
const MOST_HOLDERS: usize = 16;

/// The relative time of an expansion with these patterns.
pub(crate) fn expansion_cost(patterns: &[Placed], has_walking: bool) -> f64 {
    let look_ups = patterns.iter().map(pattern_cost).sum::<f64>();
    let cost = if has_walking {
        FIXED_WITH_WALKING + LEFT_BY_WALKING * look_ups
    } else {
        FIXED_COST + look_ups
    };
    cost / FIXED_COST
}

/// A pattern is looked up as often as one of its tiles moves. Six tiles cost 1, and more cost
/// extra for their wider entries and larger graphs.
fn pattern_cost(placed: &Placed) -> f64 {
    match placed.pattern.cells.len() {
        7.. => 1.7,
        tiles => tiles as f64 / 6.0,
    }
}

/// A set of draws, as a bit for each.
type DrawSet = Vec<u64>;

/// A growing choice from a pool, for one board.
pub(crate) struct Choice<'p> {
    pool: &'p Additive,
    root: Vec<Reading>,
    isa: Isa,
    /// What an expansion costs without any pattern, in patterns.
    fixed_cost: f64,
    /// By pattern.
    in_use: Vec<bool>,
    /// Indices of the pool's partitions.
    pub chosen: Vec<usize>,
}

impl<'p> Choice<'p> {
    pub fn new(
        pool: &'p Additive,
        homes: &[Cell],
        has_walking: bool,
        isa: Isa,
    ) -> Result<Choice<'p>, TableError> {
        let root = parallel::map(&pool.patterns, |placed| placed.checked_readings(&[homes]));
        Ok(Choice {
            pool,
            root: root.into_iter().collect::<Result<Vec<_>, _>>()?.concat(),
            isa,
            fixed_cost: if has_walking { FIXED_WITH_WALKING / LEFT_BY_WALKING } else { FIXED_COST },
            in_use: vec![false; pool.patterns.len()],
            chosen: Vec::new(),
        })
    }

    /// Adds partitions that cut the sampled `trees`. Returns whether a fresh sample could add more.
    pub fn extend(
        &mut self,
        trees: &[Vec<Sampled>],
        bound: Length,
        stop: &Stop,
    ) -> Result<bool, Stopped> {
        let draws = Draws::new(trees, trees.iter().map(Vec::len).sum::<usize>().min(MOST_DRAWS));
        let cuts = self.cuts(&draws, bound, stop)?;
        let costs: Vec<f64> = self.pool.patterns.iter().map(pattern_cost).collect();
        let (mut alive, mut left) = (vec![u64::MAX; draws.len().div_ceil(64)], draws.len());
        while self.chosen.len() < MAX_PATTERNS {
            stop.check()?;
            let gain = |cut: &DrawSet| {
                self.isa.run(
                    #[inline(always)]
                    || count_common(cut, &alive),
                )
            };
            let gains = parallel::map_small(&cuts, 256, gain);
            let Some(best) = self.best_buy(&gains, left, &costs) else { break };
            alive.iter_mut().zip(&cuts[best]).for_each(|(alive, cut)| *alive &= !cut);
            left -= gains[best] as usize;
            self.chosen.push(best);
            self.pool.members[best].iter().for_each(|&pattern| self.in_use[pattern] = true);
            if (left as f64) < SAMPLE_USED_UP * draws.len() as f64 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The partition that saves most for its price, if that is worth it or none is chosen yet.
    fn best_buy(&self, gains: &[u32], left: usize, costs: &[f64]) -> Option<usize> {
        let used = || (0..costs.len()).filter(|&pattern| self.in_use[pattern]);
        let (count, cost) =
            (used().count(), self.fixed_cost + used().map(|it| costs[it]).sum::<f64>());
        let cells_of = |pattern: usize| self.pool.patterns[pattern].pattern.cells;
        let is_crowded =
            |&home: &Cell| used().filter(|&it| cells_of(it).contains(home)).count() >= MOST_HOLDERS;
        let crowded: CellSet = self.pool.grid.shape.cells().filter(is_crowded).collect();
        let worth = |(partition, &gain): (usize, &u32)| {
            let added =
                || self.pool.members[partition].iter().filter(|&&pattern| !self.in_use[pattern]);
            let saving = ((left as f64 + 1.0) / (left as f64 + 1.0 - f64::from(gain))).ln();
            let price = (SLACK_COST + added().map(|&pattern| costs[pattern]).sum::<f64>()) / cost;
            let fits = count + added().count() <= MAX_PATTERNS
                && added().all(|&it| (cells_of(it) & crowded).is_empty());
            fits.then_some((saving / price, partition))
        };
        let offers = gains.iter().enumerate().filter_map(worth);
        let (worth, partition) =
            offers.max_by(|one, other| one.0.total_cmp(&other.0).then(other.1.cmp(&one.1)))?;
        (worth > 1.0 || self.chosen.is_empty()).then_some(partition)
    }

    /// For each of the pool's partitions, the draws that it cuts.
    fn cuts(&self, draws: &Draws, bound: Length, stop: &Stop) -> Result<Vec<DrawSet>, Stopped> {
        let padded = |mut bytes: Vec<u8>, filler: u8| {
            bytes.resize(bytes.len().next_multiple_of(64), filler);
            bytes
        };
        let distances_of = |workspace: &mut Workspace, pattern: usize| {
            let (placed, root) = (&self.pool.patterns[pattern], self.root[pattern]);
            stop.check()?;
            Ok(padded(
                self.isa.run(
                    #[inline(always)]
                    || draws.distances(placed, root, workspace),
                ),
                0,
            ))
        };
        let distances =
            parallel::map_with(0..self.pool.patterns.len(), Workspace::default, distances_of);
        let distances: Vec<Vec<u8>> = distances.into_iter().collect::<Result<_, Stopped>>()?;
        // One more than the moves left, so that a cut shows as zero after saturating subtraction.
        let room = |&depth: &u16| (bound.0 + 1 - u32::from(depth)).min(255) as u8;
        let room = padded(draws.depths.iter().map(room).collect(), 1);
        let cut_by = |left: &mut Vec<u8>, partition: usize| {
            let members =
                self.pool.members[partition].iter().map(|&pattern| &distances[pattern][..]);
            stop.check()?;
            Ok(self.isa.run(
                #[inline(always)]
                || used_up(&room, members, left),
            ))
        };
        parallel::map_with(0..self.pool.partitions.len(), Vec::new, cut_by).into_iter().collect()
    }
}

#[inline(always)]
fn count_common(one: &[u64], other: &[u64]) -> u32 {
    let mut count = 0;
    for (one, other) in one.iter().zip(other) {
        count += (one & other).count_ones();
    }
    count
}

/// The draws on which the `distances` add up to the `room` or more. `left` is scratch space.
#[inline(always)]
fn used_up<'d>(
    room: &[u8],
    distances: impl Iterator<Item = &'d [u8]>,
    left: &mut Vec<u8>,
) -> DrawSet {
    room.clone_into(left);
    for distances in distances {
        for (left, &distance) in left.iter_mut().zip(distances) {
            *left = left.saturating_sub(distance);
        }
    }
    // Any order of the draws will do, so each word takes its bits from eight stretches of the list.
    let mut set = vec![0_u64; left.len() / 64];
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut set);
    for (stretch, bit) in left.chunks(bytes.len().max(1)).zip(0..) {
        for (byte, &left) in bytes.iter_mut().zip(stretch) {
            *byte |= u8::from(left == 0) << bit;
        }
    }
    set
}
