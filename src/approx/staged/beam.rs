//! The beam: the best boards at one depth, and the step to the next depth.

use super::grid::PaddedBoard;
use super::plan::Targets;
use super::score::StageScorer;
use super::tour::Tour;
use crate::approx::zobrist::zobrist;
use crate::board::Move;

/// Finding the trunk takes a walk of its own, so it is done only at every so many depths.
const TRUNK_INTERVAL: usize = 8;
/// The table of boards seen has this many slots for each place in the beam.
const SLOTS_PER_NODE: usize = 8;
const FEWEST_SLOTS: usize = 1 << 10;
/// The score of a board that missed the end of a stage. It gets no children.
const RETIRED: i32 = i32::MAX;

#[derive(Clone, Copy, Debug, Default)]
struct BeamNode {
    hash: u64,
    /// The tiles' part of the score, from an origin that all nodes share.
    tile_cost: i32,
    score: i32,
    unplaced: Targets,
    /// Four times the parent's number, plus the move from there.
    origin: u32,
}

impl BeamNode {
    fn has_finished(&self) -> bool {
        self.unplaced == 0 && self.score != RETIRED
    }
}

/// What is known of the best board at a new depth.
#[derive(Clone, Copy, Debug)]
pub(super) struct BestLeaf {
    pub score: i32,
    pub unplaced: Targets,
    leaf: usize,
}

/// A board that the beam once held, and can go back to.
#[derive(Debug, Default)]
struct Bookmark {
    trunk: usize,
    tour: Tour,
    leaf: usize,
}

pub(super) struct Beam {
    /// At the root of the tour.
    pub grid: PaddedBoard,
    pub expanded: u64,
    /// How many times it has advanced.
    pub steps: usize,
    tour: Tour,
    spare_tour: Tour,
    /// In the order of the tour's leaves.
    nodes: Vec<BeamNode>,
    children: Vec<BeamNode>,
    scores: Vec<i32>,
    kept_moves: Vec<u8>,
    /// Half the hash of recent boards. Forgetting one costs only a place in the beam.
    seen: Vec<u32>,
    bookmark: Bookmark,
    rng: fastrand::Rng,
}

impl Beam {
    pub fn new(grid: PaddedBoard, rng: fastrand::Rng) -> Beam {
        Beam {
            steps: 0,
            grid,
            expanded: 0,
            tour: Tour::default(),
            spare_tour: Tour::default(),
            nodes: vec![BeamNode::default()],
            children: Vec::new(),
            scores: Vec::new(),
            kept_moves: Vec::new(),
            seen: Vec::new(),
            bookmark: Bookmark::default(),
            rng,
        }
    }

    pub fn tour_len(&self) -> usize {
        self.tour.len()
    }

    /// Turns to new targets. Only boards with the old ones home go on, and the best of them is
    /// bookmarked.
    pub fn rescore(&mut self, scorer: &StageScorer) -> BestLeaf {
        let costs = self.tour.path_costs(&mut self.grid, |grid, step| {
            scorer.slide_cost(grid.tile_at(grid.blank().step(step)), grid.blank(), step)
        });
        let mut nodes = self.nodes.iter_mut().zip(costs);
        self.tour.visit_leaves(&mut self.grid, |grid| {
            if let Some((node, cost)) = nodes.next() {
                node.score = if node.has_finished() { cost } else { RETIRED };
                node.tile_cost = cost;
                node.unplaced = scorer.unplaced(grid);
            }
        });
        let leader = self.leader().expect("a beam has a board");
        self.mark(leader);
        leader
    }

    /// Goes one move deeper and keeps at most `width` boards. `None` at a dead end, from which
    /// only [`retreat`](Beam::retreat) leads on.
    pub fn advance(&mut self, scorer: &StageScorer, width: usize) -> Option<BestLeaf> {
        if self.steps.is_multiple_of(TRUNK_INTERVAL) {
            self.tour.play_trunk(&mut self.grid);
        }
        self.expand(scorer);
        self.drop_repeats(width);
        self.keep_best(width);
        self.spare_tour.grow_from(&self.tour, &self.kept_moves);
        std::mem::swap(&mut self.tour, &mut self.spare_tour);
        self.steps += 1;
        self.leader()
    }

    /// Bookmarks a board of the present depth.
    pub fn mark(&mut self, leader: BestLeaf) {
        self.bookmark.trunk = self.grid.moves_played();
        self.bookmark.tour.copy_from(&self.tour);
        self.bookmark.leaf = leader.leaf;
    }

    /// Measures the bookmarked board. The beam must not have advanced since it was marked.
    pub fn at_bookmark<T>(&mut self, measure: impl FnOnce(&PaddedBoard) -> T) -> T {
        self.bookmark.tour.play_to(self.bookmark.leaf, &mut self.grid);
        let value = measure(&self.grid);
        self.grid.rewind(self.bookmark.trunk);
        value
    }

    /// Takes the grid to the bookmark, lets `play` go on from there, and starts again from the
    /// board that it leaves.
    pub fn retreat(&mut self, play: impl FnOnce(&mut PaddedBoard)) {
        self.grid.rewind(self.bookmark.trunk);
        self.bookmark.tour.play_to(self.bookmark.leaf, &mut self.grid);
        play(&mut self.grid);
        self.tour.clear();
        self.nodes.clear();
        // A new hash makes all the boards seen so far look new.
        self.nodes.push(BeamNode { hash: self.rng.u64(..), ..BeamNode::default() });
        self.mark(BestLeaf { score: 0, unplaced: 0, leaf: 0 });
    }

    fn leader(&self) -> Option<BestLeaf> {
        let (leaf, node) = self.nodes.iter().enumerate().min_by_key(|(_, node)| node.score)?;
        Some(BestLeaf { score: node.score, unplaced: node.unplaced, leaf })
    }

    fn expand(&mut self, scorer: &StageScorer) {
        self.expanded += self.nodes.len() as u64;
        self.children.clear();
        let is_root = self.tour.len() == 0;
        let mut number = 0;
        self.tour.visit_leaves(&mut self.grid, |grid| {
            let parent = self.nodes[number];
            let to = grid.blank();
            let mut open = 0_u32;
            for step in Move::ALL {
                open |= u32::from(!grid.locked[to.step(step)]) << step as u32;
            }
            if !is_root {
                open &= !(1 << Move::ALL[parent.origin as usize % 4].inverse() as u32);
            }
            while open != 0 && parent.score != RETIRED {
                let step = Move::ALL[open.trailing_zeros() as usize % 4];
                open &= open - 1;
                let from = to.step(step);
                let tile = grid.tile_at(from);
                let tile_cost = parent.tile_cost + scorer.slide_cost(tile, to, step);
                let unplaced = scorer.unplaced_after(parent.unplaced, tile, to);
                self.children.push(BeamNode {
                    hash: parent.hash
                        ^ zobrist(tile.bits(), from.bits())
                        ^ zobrist(tile.bits(), to.bits()),
                    tile_cost,
                    score: tile_cost + scorer.outlook(grid, step, unplaced),
                    unplaced,
                    origin: 4 * number as u32 + step as u32,
                });
            }
            number += 1;
        });
    }

    fn drop_repeats(&mut self, width: usize) {
        let wanted = (SLOTS_PER_NODE * width.min(self.children.len())).max(FEWEST_SLOTS);
        if self.seen.len() < wanted {
            self.seen = vec![0; wanted.next_power_of_two()];
        }
        let slot_mask = self.seen.len() - 1;
        let mut kept = 0;
        for index in 0..self.children.len() {
            let child = self.children[index];
            let check = (child.hash >> 32) as u32;
            let before = std::mem::replace(&mut self.seen[child.hash as usize & slot_mask], check);
            self.children[kept] = child;
            kept += usize::from(before != check);
        }
        self.children.truncate(kept);
    }

    /// Makes the best children the nodes, in their order, and notes the moves to them.
    fn keep_best(&mut self, width: usize) {
        let (mut cutoff, mut ties) = (i32::MAX, 0);
        if self.children.len() > width {
            self.scores.clear();
            self.scores.extend(self.children.iter().map(|child| child.score));
            let (better, &mut nth, _) = self.scores.select_nth_unstable(width);
            (cutoff, ties) = (nth, better.iter().filter(|&&score| score == nth).count());
        }
        self.kept_moves.clear();
        self.kept_moves.resize(self.nodes.len(), 0);
        let mut kept = 0;
        for index in 0..self.children.len() {
            let child = self.children[index];
            let wins_tie = (child.score == cutoff) & (ties > 0);
            let is_kept = (child.score < cutoff) | wins_tie;
            ties -= usize::from(wins_tie);
            self.kept_moves[child.origin as usize / 4] |= u8::from(is_kept) << (child.origin % 4);
            self.children[kept] = child;
            kept += usize::from(is_kept);
        }
        self.children.truncate(kept);
        std::mem::swap(&mut self.nodes, &mut self.children);
    }
}
