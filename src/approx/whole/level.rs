//! The boards of one depth, and the step to the next.
//!
//! A sample of the children tells which score about `width` of them beat. So each child is kept or
//! dropped as soon as it is made, and a level is one parallel step that sorts nothing.

use std::sync::atomic::{AtomicU32, Ordering};

use super::score::{DepthWeights, ScoreTerms, Scorer};
use crate::approx::zobrist::zobrist;
use crate::board::{Cell, Move, Puzzle, SlideMetric};
use crate::sys::{Isa, Stop, parallel};

/// The most cells that one beam takes. On more it strands tiles, and the stages do better.
pub(crate) const MOST_CELLS: usize = 128;
/// A thread takes at least this many parents at a time.
const SHORTEST_CHUNK: usize = 256;
const CHUNKS_A_THREAD: usize = 4;
/// The clock is read once in this many parents.
const POLL_INTERVAL: usize = 4096;
const SAMPLE_SIZES: std::ops::RangeInclusive<usize> = 24..=192;
/// Quads seldom make up for more than this, so a child that is further behind is not looked up.
const MOST_MADE_UP: f32 = 6.0;
const SLOTS_A_NODE: usize = 4;
const FEWEST_SLOTS: usize = 1 << 12;
/// What [`BoardNode::recent`] holds.
pub(super) const RECENT_MOVES: usize = 8;

/// A board of at most `N` cells, with tiles named by their homes.
#[derive(Clone, Copy)]
pub(super) struct BoardNode<const N: usize> {
    cell_of: [u8; N],
    /// Stale at the blank.
    tile_at: [u8; N],
    pub terms: ScoreTerms,
    hash: u64,
    /// Where the last moves took the blank, a byte each, the latest lowest.
    pub recent: u64,
    /// Where the moves before those are kept.
    pub trail: u32,
    blank: u8,
    /// The directions that the next move may not take, a bit each.
    barred: u8,
}

impl<const N: usize> BoardNode<N> {
    /// Turns a copy of a parent into its child.
    #[inline(always)]
    fn play(&mut self, child: &Child) {
        self.cell_of[usize::from(child.tile) % N] = self.blank;
        self.tile_at[usize::from(self.blank) % N] = child.tile;
        (self.terms, self.hash, self.blank) = (child.terms, child.hash, child.from);
    }
}

/// A child that has not been made yet.
#[derive(Clone, Copy)]
struct Child {
    tile: u8,
    from: u8,
    terms: ScoreTerms,
    hash: u64,
    score: f32,
    barred: u8,
}

/// What all chunks of one step share.
struct Expander<'a> {
    scorer: &'a Scorer<'a>,
    neighbours: &'a [Neighbours],
    metric: SlideMetric,
    at_depth: DepthWeights,
    /// A child with a greater Manhattan distance cannot beat the solution at hand.
    farthest: f32,
}

/// A cell's neighbours by direction, and a bit for each that is on the board.
#[derive(Clone, Copy, Default)]
struct Neighbours {
    cells: [u8; 4],
    open: u8,
}

impl Expander<'_> {
    /// Shows `keep` each child that scores below `cutoff`, with the board one tile before it.
    #[inline(always)]
    fn children<const N: usize>(
        &self,
        parent: &BoardNode<N>,
        cutoff: f32,
        mut keep: impl FnMut(&BoardNode<N>, Child),
    ) {
        let is_good = |child: &Child| {
            let manhattan = child.terms.manhattan();
            manhattan == 0.0 || (child.score < cutoff && manhattan <= self.farthest)
        };
        let mut open = self.neighbours[usize::from(parent.blank)].open & !parent.barred;
        while open != 0 {
            let step = Move::ALL[open.trailing_zeros() as usize % 4];
            open &= open - 1;
            if self.metric == SlideMetric::SingleTile {
                let hopeless = cutoff + MOST_MADE_UP * self.at_depth.quads;
                let child = self.child(parent, step, hopeless);
                if is_good(&child) {
                    keep(parent, child);
                }
                continue;
            }
            let mut board = *parent;
            while self.neighbours[usize::from(board.blank)].open >> step as u8 & 1 != 0 {
                let mut child = self.child(&board, step, f32::INFINITY);
                child.barred |= 1 << step as u8;
                if is_good(&child) {
                    keep(&board, child);
                }
                board.play(&child);
            }
        }
    }

    /// The board after one tile slides. Its quads are left out if it is `hopeless` without them.
    #[inline(always)]
    fn child<const N: usize>(&self, parent: &BoardNode<N>, step: Move, hopeless: f32) -> Child {
        let (to, from) =
            (parent.blank, self.neighbours[usize::from(parent.blank)].cells[step as usize]);
        let tile = parent.tile_at[usize::from(from) % N];
        let mut terms = self.scorer.after(parent.terms, tile, from, to);
        let (mut score, mut hash) = (self.scorer.score(&terms, from, &self.at_depth), parent.hash);
        hash ^= key(tile, from) ^ key(tile, to);
        if score < hopeless {
            let cell_of = |tile: u8| parent.cell_of[usize::from(tile) % N];
            let quads = self.scorer.add_quads(&mut terms, (tile, from, to), cell_of);
            // A little noise breaks ties, which would all fall on one side of the cutoff.
            score += self.at_depth.quads * quads + f32::from(hash as u8) / 2048.0;
        }
        Child { tile, from, terms, hash, score, barred: 1 << step.inverse() as u8 }
    }
}

/// Half the hash of recent boards. Forgetting one, as in a race, costs only a place in the beam.
struct RecentBoards(Vec<AtomicU32>);

impl RecentBoards {
    #[inline(always)]
    fn slot(&self, hash: u64) -> &AtomicU32 {
        &self.0[hash as usize & (self.0.len() - 1)]
    }

    #[inline(always)]
    fn insert(&self, hash: u64) -> bool {
        let (slot, check) = (self.slot(hash), (hash >> 32) as u32);
        let is_new = slot.load(Ordering::Relaxed) != check;
        slot.store(check, Ordering::Relaxed);
        is_new
    }
}

#[derive(Default)]
struct Chunk<const N: usize> {
    nodes: Vec<BoardNode<N>>,
    repeats: usize,
    /// The place of a node with the least Manhattan distance.
    nearest: usize,
}

pub(super) struct BeamLevel<const N: usize> {
    chunks: Vec<Chunk<N>>,
    spare: Vec<Chunk<N>>,
    seen: RecentBoards,
    neighbours: Vec<Neighbours>,
    metric: SlideMetric,
    /// The most that one move takes off the Manhattan distance.
    reach: usize,
    /// The share of the last step's good children that were new.
    novelty: f32,
    isa: Isa,
}

impl<const N: usize> BeamLevel<N> {
    /// What each place in the beam takes: two levels, with room to grow.
    pub const BYTES_A_PLACE: usize =
        3 * size_of::<BoardNode<N>>() + 2 * SLOTS_A_NODE * size_of::<u32>();

    pub fn new(puzzle: &Puzzle, scorer: &Scorer<'_>, widest: usize, isa: Isa) -> BeamLevel<N> {
        let (shape, homes, blank) =
            (puzzle.shape(), puzzle.homes(), puzzle.start().blank().0 as u8);
        let mut root = BoardNode {
            cell_of: [0; N],
            tile_at: [0; N],
            terms: scorer.terms(&homes),
            hash: key(blank, blank),
            recent: 0,
            trail: 0,
            blank,
            barred: 0,
        };
        for (cell, home) in homes.iter().enumerate() {
            (root.tile_at[cell], root.cell_of[home.index()]) = (home.0 as u8, cell as u8);
        }
        let neighbours = |cell: Cell| {
            shape.neighbours(cell).fold(Neighbours::default(), |mut neighbours, (step, next)| {
                neighbours.cells[step as usize] = next.0 as u8;
                Neighbours { open: neighbours.open | 1 << step as u8, ..neighbours }
            })
        };
        let metric = puzzle.metric();
        let slots = (SLOTS_A_NODE * widest).max(FEWEST_SLOTS).next_power_of_two();
        BeamLevel {
            chunks: vec![Chunk { nodes: vec![root], ..Chunk::default() }],
            spare: Vec::new(),
            seen: RecentBoards(std::iter::repeat_with(AtomicU32::default).take(slots).collect()),
            neighbours: shape.cells().map(neighbours).collect(),
            metric,
            reach: metric.reach(shape, Move::Up).max(metric.reach(shape, Move::Left)),
            novelty: 1.0,
            isa,
        }
    }

    pub fn len(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.nodes.len()).sum()
    }

    pub fn chunks_mut(&mut self) -> impl Iterator<Item = &mut [BoardNode<N>]> {
        self.chunks.iter_mut().map(|chunk| &mut chunk.nodes[..])
    }

    /// A board with the least Manhattan distance.
    pub fn nearest(&self) -> Option<&BoardNode<N>> {
        let nearest = self.chunks.iter().filter_map(|chunk| chunk.nodes.get(chunk.nearest));
        nearest.min_by(|one, other| one.terms.manhattan().total_cmp(&other.terms.manhattan()))
    }

    /// Goes one move deeper, and keeps about `width` boards that could end in `moves_left` more.
    pub fn advance(&mut self, scorer: &Scorer<'_>, width: usize, moves_left: usize, stop: &Stop) {
        let parents = self.len();
        let sample = self.sample((parents / 16).clamp(*SAMPLE_SIZES.start(), *SAMPLE_SIZES.end()));
        let manhattan = sample.iter().map(|node| node.terms.manhattan()).sum::<f32>();
        let at_depth = scorer.weights_at(manhattan / sample.len() as f32);
        let farthest = (moves_left * self.reach) as f32;
        let expander = Expander {
            scorer,
            neighbours: &self.neighbours,
            metric: self.metric,
            at_depth,
            farthest,
        };
        let wanted = width as f32 / self.novelty * sample.len() as f32 / parents as f32;
        let cutoff = cutoff(&expander, &sample, wanted as usize);

        let mut next = std::mem::take(&mut self.spare);
        let most_chunks =
            if parallel::threads() == 1 { 1 } else { CHUNKS_A_THREAD * parallel::threads() };
        let count = (parents / SHORTEST_CHUNK).clamp(1, most_chunks);
        next.resize_with(count, Chunk::default);
        parallel::map(next.iter_mut().enumerate(), |(number, chunk)| {
            let share = self.slices(parents * number / count..parents * (number + 1) / count);
            self.isa.run(
                #[inline(always)]
                || chunk.fill(share, &expander, cutoff, &self.seen, stop),
            );
        });
        self.spare = std::mem::replace(&mut self.chunks, next);
        let repeats: usize = self.chunks.iter().map(|chunk| chunk.repeats).sum();
        self.novelty = ((self.len() + 1) as f32 / (self.len() + 1 + repeats) as f32).max(0.5);
    }

    /// The nodes at these places of the whole level.
    fn slices(&self, places: std::ops::Range<usize>) -> impl Iterator<Item = &[BoardNode<N>]> {
        self.chunks.iter().scan(0, move |passed, chunk| {
            let within = |place: usize| place.saturating_sub(*passed).min(chunk.nodes.len());
            let slice = &chunk.nodes[within(places.start)..within(places.end)];
            *passed += chunk.nodes.len();
            Some(slice)
        })
    }

    /// About `count` nodes, evenly spaced.
    fn sample(&self, count: usize) -> Vec<&BoardNode<N>> {
        self.chunks
            .iter()
            .flat_map(|chunk| &chunk.nodes)
            .step_by((self.len() / count).max(1))
            .collect()
    }
}

/// The score that `wanted` of the sample's children beat.
fn cutoff<const N: usize>(expander: &Expander<'_>, sample: &[&BoardNode<N>], wanted: usize) -> f32 {
    let mut scores = Vec::with_capacity(4 * sample.len());
    for parent in sample {
        expander.children(parent, f32::INFINITY, |_, child| scores.push(child.score));
    }
    match scores.len() > wanted.max(1) {
        true => *scores.select_nth_unstable_by(wanted.max(1), f32::total_cmp).1,
        false => f32::INFINITY,
    }
}

impl<const N: usize> Chunk<N> {
    #[inline(always)]
    fn fill<'p>(
        &mut self,
        parents: impl Iterator<Item = &'p [BoardNode<N>]>,
        expander: &Expander<'_>,
        cutoff: f32,
        seen: &RecentBoards,
        stop: &Stop,
    ) {
        self.nodes.clear();
        self.repeats = 0;
        let mut least = f32::INFINITY;
        for batch in parents.flat_map(|slice| slice.chunks(POLL_INTERVAL)) {
            if batch.len() == POLL_INTERVAL && stop.is_due() {
                return;
            }
            for parent in batch {
                expander.children(
                    parent,
                    cutoff,
                    #[inline(always)]
                    |before, child| {
                        if !seen.insert(child.hash) {
                            return self.repeats += 1;
                        }
                        if child.terms.manhattan() < least {
                            (least, self.nearest) = (child.terms.manhattan(), self.nodes.len());
                        }
                        self.push(before, &child);
                    },
                );
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, before: &BoardNode<N>, child: &Child) {
        self.nodes.extend_from_slice(std::slice::from_ref(before));
        let node = self.nodes.last_mut().expect("it has just been added");
        node.play(child);
        (node.recent, node.barred) = (before.recent << 8 | u64::from(child.from), child.barred);
    }
}

/// A random-looking key for a tile on a cell.
#[inline(always)]
fn key(tile: u8, cell: u8) -> u64 {
    zobrist(tile.into(), cell.into())
}
