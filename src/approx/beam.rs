//! Beam search over pattern tables: only the best few nodes of each depth are expanded.
//!
//! Each board belongs to one shard, by its hash. A shard drops its own duplicates and keeps its
//! own share of the best, so a level is one parallel step with nothing shared.

use std::cmp::Reverse;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::board::{Length, Move};
use crate::search::ida::Score;
use crate::search::kernel::{BATCH, Nodes, Root};
use crate::sys::{Stop, parallel};

/// Each shard reads from every other, so it needs this much width for each of them to gain.
const WIDTH_A_SHARD_PAIR: usize = 16;
/// Two levels of children are alive at once, at a little over two for each parent.
const NODES_PER_WIDTH: usize = 5;
const BASE_MEMORY: usize = 36 << 20;
const MEMORY_A_THREAD: usize = 10 << 20;

/// The result of a beam. It says nothing about optimality.
pub(crate) struct Beamed {
    pub moves: Option<Vec<Move>>,
    pub expanded: u64,
}

#[derive(Clone, Copy)]
struct Contender {
    score: Score,
    hash: u64,
    shard: u16,
    place: u32,
}

struct Shard<'r> {
    nodes: Nodes<'r>,
    /// This shard's children, by the shard that they belong to.
    contenders: Vec<Vec<Contender>>,
    expanded: u64,
}

/// The widest beam that keeps a solve within its promised memory.
pub(crate) fn widest(root: &Root<'_>, bound: Length, threads: usize) -> usize {
    let node_bytes = Nodes::bytes_each(root, bound) + 2 * size_of::<Contender>();
    (BASE_MEMORY + threads * MEMORY_A_THREAD) / (NODES_PER_WIDTH * node_bytes)
}

/// Looks for a solution of at most `bound` moves.
pub(crate) fn search(root: &Root<'_>, bound: Length, width: usize, stop: &Stop) -> Beamed {
    let count = (width / WIDTH_A_SHARD_PAIR).isqrt().clamp(1, parallel::threads());
    let shards = || -> Vec<Shard<'_>> {
        (0..count)
            .map(|_| Shard {
                nodes: Nodes::new(root, bound),
                contenders: vec![Vec::new(); count],
                expanded: 0,
            })
            .collect()
    };
    let (mut level, mut next) = (shards(), shards());
    let planted = level[0].nodes.push_paths(&[&[]]);
    level[0].contenders[0].extend(planted.then_some(Contender {
        score: Score(0),
        hash: 0,
        shard: 0,
        place: 0,
    }));
    let mut moves = None;
    while moves.is_none()
        && !stop.is_due()
        && level.iter().any(|shard| shard.contenders.iter().any(|to| !to.is_empty()))
    {
        parallel::map(next.iter_mut().enumerate(), |(index, shard)| {
            shard.advance(index, &level, width.div_ceil(count), stop)
        });
        moves = next.iter_mut().find_map(|shard| shard.nodes.take_solutions().last());
        std::mem::swap(&mut level, &mut next);
    }
    Beamed { moves, expanded: level.iter().chain(&next).map(|shard| shard.expanded).sum() }
}

impl<'r> Shard<'r> {
    fn advance(&mut self, index: usize, level: &[Shard<'r>], width: usize, stop: &Stop) {
        let mut best: Vec<Contender> =
            level.iter().flat_map(|shard| &shard.contenders[index]).copied().collect();
        let mut seen = FxHashSet::with_capacity_and_hasher(best.len(), FxBuildHasher);
        best.retain(|contender| seen.insert(contender.hash));
        if best.len() > width {
            // Filtering keeps the contenders in family order, in which their table reads share lines.
            let mut ranks: Vec<_> =
                best.iter().map(|contender| (Reverse(contender.score), contender.hash)).collect();
            let first_out = *ranks.select_nth_unstable(width).1;
            best.retain(|contender| (Reverse(contender.score), contender.hash) < first_out);
        }
        self.nodes.clear();
        self.contenders.iter_mut().for_each(Vec::clear);
        for (nth, parents) in best.chunks(BATCH).enumerate() {
            if nth % 32 == 31 && stop.is_due() {
                return;
            }
            self.expanded += parents.len() as u64;
            let parents =
                parents.iter().map(|it| level[usize::from(it.shard)].nodes.get(it.place as usize));
            let places = self.nodes.len() as u32..;
            for ((_, child), place) in self.nodes.push_children(parents).zip(places) {
                let hash = child.hash();
                let owner = ((u64::from(hash as u32) * level.len() as u64) >> 32) as usize;
                self.contenders[owner].push(Contender {
                    score: child.score(),
                    hash,
                    shard: index as u16,
                    place,
                });
            }
        }
    }
}
