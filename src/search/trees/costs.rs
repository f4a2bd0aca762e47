//! The tree under cost tables.
//!
//! Children ask one partition after another, so most of those that are cut need few look-ups. No
//! mirror image is used: it would give the tiles each other's prices.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::layers::{Breeder, LayeredFrontier};
use super::transpositions::Transpositions;
use crate::board::{Cell, Edge, Geometry, Length, Move, Puzzle, Shape};
use crate::container::MAX_COST_CELLS;
use crate::heuristic::{CostEntry, CostPartition};
use crate::pdb::{Automaton, MAX_COST_PARTITIONS, MAX_COST_PATTERNS, State};
use crate::search::ida::{Aim, Frontier, Tree};
use crate::sys::prefetch;

/// Transpositions are kept once a thread has made so many nodes, if some tile is this much dearer than another.
const LEAST_WORK: u64 = 200_000;
const WIDE_RATIO: u32 = 16;

/// One move of the blank from one cell.
#[derive(Clone, Copy, Default)]
struct Slide {
    to: u8,
    edge: Edge,
    /// By the home of the tile that moves: twice its price if this is a detour, and else 0.
    surcharges: [u32; MAX_COST_CELLS],
}

impl Slide {
    fn new(shape: Shape, grid: &Geometry, prices: &[u32], blank: Cell, step: Move) -> Slide {
        let Some(to) = shape.neighbour(blank, step) else { return Slide::default() };
        let mut surcharges = [0; MAX_COST_CELLS];
        for home in shape.cells().filter(|&it| shape.distance(blank, it) > shape.distance(to, it)) {
            surcharges[home.index()] = 2 * prices[home.index()];
        }
        Slide { to: to.0 as u8, edge: grid.edge_between(blank, to), surcharges }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct CostNode {
    /// The home of the tile on each cell, four bits each.
    homes: u64,
    /// The price of the path, plus the priced Manhattan distance.
    least: u32,
    /// The same, with the greatest excess of any partition.
    total: u32,
    parent: u32,
    state: State,
    excesses: [u32; MAX_COST_PARTITIONS],
    entries: [[CostEntry; MAX_COST_PATTERNS]; MAX_COST_PARTITIONS],
    values: [[u16; MAX_COST_PATTERNS]; MAX_COST_PARTITIONS],
    blank: u8,
    /// The tile that has just moved, and the edge that it crossed.
    tile: u8,
    edge: Edge,
}

pub(crate) struct CostTree<'t> {
    puzzle: &'t Puzzle,
    partitions: Vec<CostPartition<'t>>,
    automaton: &'t Automaton,
    /// By the blank's cell and move.
    slides: Vec<[Slide; 4]>,
    start: CostNode,
    goal: u64,
    blank_home: u64,
    /// What a solution may cost to beat those that all threads have found under [`Aim::Cheapest`].
    to_beat: AtomicU32,
    /// For prices that are far apart. They make the size of an iteration a matter of chance.
    transpositions: Option<OnceLock<Transpositions>>,
}

impl<'t> CostTree<'t> {
    pub fn new(
        puzzle: &'t Puzzle,
        partitions: Vec<CostPartition<'t>>,
        automaton: &'t Automaton,
    ) -> Self {
        let (shape, blank) = (puzzle.shape(), puzzle.start().blank());
        let packed =
            |homes: Vec<Cell>| homes.iter().rfold(0, |bits, it| bits << 4 | u64::from(it.0));
        let mut start = CostNode {
            homes: packed(puzzle.homes()),
            least: puzzle.least_length().0,
            state: automaton.start(blank),
            blank: blank.0 as u8,
            ..CostNode::default()
        };
        start.entries.iter_mut().zip(&partitions).for_each(|(entries, it)| *entries = it.start);
        let (grid, prices) = (Geometry::new(shape), puzzle.prices());
        let cheapest = puzzle.pricing().map_or(1, |it| it.cheapest);
        let slides_from =
            |cell| Move::ALL.map(|step| Slide::new(shape, &grid, &prices, cell, step));
        let is_wide = prices.iter().any(|price| price / WIDE_RATIO > cheapest);
        let mut tree = CostTree {
            puzzle,
            partitions,
            automaton,
            start,
            slides: shape.cells().map(slides_from).collect(),
            goal: packed(puzzle.goal_colours()),
            blank_home: puzzle.goal().blank().0.into(),
            to_beat: u32::MAX.into(),
            transpositions: is_wide.then(OnceLock::new),
        };
        tree.start = tree.read_afresh(start);
        tree
    }

    /// Fills in what the tables say at a node's entries.
    fn read_afresh(&self, mut node: CostNode) -> CostNode {
        for (nth, partition) in self.partitions.iter().enumerate() {
            for (lane, table) in partition.lanes.iter().enumerate() {
                node.values[nth][lane] = *table.value(node.entries[nth][lane]);
            }
            node.excesses[nth] = partition.excess(&node.entries[nth]);
        }
        CostNode { total: node.least + node.excesses.into_iter().fold(0, u32::max), ..node }
    }

    /// Turns a copy of a parent into its child, but for its tables.
    #[inline(always)]
    fn play(&self, node: &mut CostNode, step: usize) {
        let slide = &self.slides[usize::from(node.blank)][step % 4];
        let tile = node.homes >> (4 * slide.to) & 15;
        let change = tile ^ self.blank_home;
        node.homes ^= change << (4 * slide.to) ^ change << (4 * node.blank);
        node.least += slide.surcharges[tile as usize];
        node.state = self.automaton.rows()[node.state.row()][step % 4];
        (node.total, node.blank, node.tile, node.edge) =
            (node.least, slide.to, tile as u8, slide.edge);
    }
}

impl Tree for CostTree<'_> {
    fn first_bound(&self) -> Length {
        Length(self.start.total)
    }

    fn highest_bound(&self) -> Length {
        self.puzzle.metric().below(Length::MOST)
    }

    fn frontier<'t>(&'t self, bound: Length, aim: &'t Aim) -> Box<dyn Frontier + 't> {
        let is_bounding = *aim == Aim::Cheapest;
        LayeredFrontier::boxed(
            self.puzzle,
            CostBreeder { tree: self, bound, is_bounding, made: 0, alive: Vec::new() },
        )
    }
}

struct CostBreeder<'t> {
    tree: &'t CostTree<'t>,
    bound: Length,
    /// Whether each solution lowers the bound.
    is_bounding: bool,
    made: u64,
    /// The places of the children that no partition has cut yet.
    alive: Vec<u8>,
}

impl CostBreeder<'_> {
    fn limit(&self) -> u32 {
        self.bound.0.min(if self.is_bounding { self.tree.to_beat.load(Relaxed) } else { u32::MAX })
    }

    /// Brings one partition of the children up to date, and drops those that it cuts from `alive`.
    #[inline(always)]
    fn ask(&mut self, nth: usize, children: &mut [CostNode], limit: u32) {
        let partition = &self.tree.partitions[nth];
        let lane_of =
            |child: &CostNode| usize::from(partition.lane_of[usize::from(child.tile % 16)]);
        for &place in &self.alive {
            let child = &mut children[usize::from(place)];
            let lane = lane_of(child);
            if let Some((table, entry)) =
                partition.lanes.get(lane).zip(child.entries[nth].get_mut(lane))
            {
                *entry = table.step(*entry, child.edge);
                prefetch(table.value(*entry));
            }
        }
        let mut kept = 0;
        for index in 0..self.alive.len() {
            let place = self.alive[index];
            let child = &mut children[usize::from(place)];
            let lane = lane_of(child);
            if let Some((table, before)) =
                partition.lanes.get(lane).zip(child.values[nth].get_mut(lane))
            {
                let now = *table.value(child.entries[nth][lane]);
                child.excesses[nth] -= table.worth * u32::from(std::mem::replace(before, now));
                child.excesses[nth] += table.worth * u32::from(now);
            }
            child.total = child.total.max(child.least + child.excesses[nth]);
            self.alive[kept] = place;
            kept += usize::from(child.total <= limit);
        }
        self.alive.truncate(kept);
    }

    /// Drops from `alive` the children to whose boards a cheaper way is known.
    fn drop_dearer_ways(&mut self, children: &[CostNode]) {
        let tree = self.tree;
        let Some(known) = tree.transpositions.as_ref().filter(|_| self.is_bounding) else { return };
        if self.made > LEAST_WORK || known.get().is_some() {
            let known = known.get_or_init(Transpositions::new);
            let child = |place: &u8| &children[usize::from(*place)];
            self.alive.iter().for_each(|place| prefetch(known.slot(child(place).homes).0));
            let detours = |node: &CostNode| (node.least - tree.start.least) / 2;
            self.alive.retain(|place| known.admit(child(place).homes, detours(child(place))));
        }
    }
}

impl Breeder for CostBreeder<'_> {
    type Node = CostNode;

    fn node(&self, path: &[Move], parent: u32) -> Option<CostNode> {
        let mut node = CostNode { parent, ..self.tree.start };
        for &step in path {
            if node.state.allowed() >> step as u8 & 1 == 0 || node.least > self.bound.0 {
                return None;
            }
            self.tree.play(&mut node, step as usize);
            for (partition, entries) in self.tree.partitions.iter().zip(&mut node.entries) {
                let lane = usize::from(partition.lane_of[usize::from(node.tile)]);
                if let Some(table) = partition.lanes.get(lane) {
                    entries[lane] = table.step(entries[lane], node.edge);
                }
            }
        }
        Some(self.tree.read_afresh(node)).filter(|node| node.total <= self.bound.0)
    }

    fn lineage(node: &CostNode) -> (u32, Cell) {
        (node.parent, Cell(node.blank.into()))
    }

    fn may_be_goal(&self, node: &CostNode) -> bool {
        let is_goal = node.homes == self.tree.goal && node.least <= self.limit();
        if is_goal && self.is_bounding {
            self.tree.to_beat.fetch_min(node.least.saturating_sub(1), Relaxed);
        }
        is_goal
    }

    fn expand(&mut self, level: &[CostNode], batch: Range<usize>, kept: &mut Vec<CostNode>) -> u64 {
        let (tree, limit) = (self.tree, self.limit());
        kept.clear();
        self.alive.clear();
        for place in batch.filter(|&place| level[place].total <= limit) {
            let mut steps = level[place].state.allowed();
            while steps != 0 {
                let child = kept.len();
                kept.extend_from_slice(&level[place..=place]);
                tree.play(&mut kept[child], steps.trailing_zeros() as usize);
                kept[child].parent = place as u32;
                self.alive.push(child as u8);
                self.alive.truncate(self.alive.len() - usize::from(kept[child].least > limit));
                steps &= steps - 1;
            }
        }
        let made = kept.len() as u64;
        (0..tree.partitions.len().min(MAX_COST_PARTITIONS))
            .for_each(|nth| self.ask(nth, kept, limit));
        self.made += made;
        self.drop_dearer_ways(kept);
        for (place, &survivor) in self.alive.iter().enumerate() {
            kept.copy_within(usize::from(survivor)..=usize::from(survivor), place);
            prefetch(&tree.automaton.rows()[kept[place].state.row()]);
        }
        kept.truncate(self.alive.len());
        made
    }
}
