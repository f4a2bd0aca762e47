//! One beam from a start to a goal.

use super::level::{BeamLevel, BoardNode, MOST_CELLS, RECENT_MOVES};
use super::score::Scorer;
use super::weights::Weights;
use crate::approx::work::WorkMeter;
use crate::board::{Cell, Move, Puzzle};
use crate::pdb::Quads;
use crate::sys::{ByteSize, Isa, Stop, has_room, parallel};

/// A beam has lost its way after this many levels, and one more for each cell, without a nearer board.
const PATIENCE: usize = 24;
const NARROWEST: usize = 32;

/// What all beams of a solve share.
#[derive(Clone, Copy)]
pub(crate) struct BeamResources<'a> {
    pub tables: &'a Quads,
    pub memory: ByteSize,
    pub isa: Isa,
    pub stop: &'a Stop,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BeamPlan {
    pub weights: Weights,
    pub width: usize,
    /// The most moves that a solution may have.
    pub longest: usize,
    /// About how many moves it will take. The beam narrows if those would pass the deadline.
    pub expected: usize,
}

pub(super) struct BeamResult {
    /// The moves to the board that came nearest.
    pub moves: Vec<Move>,
    pub is_solved: bool,
    pub expanded: u64,
}

pub(super) fn search(puzzle: &Puzzle, plan: BeamPlan, resources: BeamResources<'_>) -> BeamResult {
    match puzzle.shape().area() {
        ..=32 => search_with::<32>(puzzle, plan, resources),
        33..=64 => search_with::<64>(puzzle, plan, resources),
        _ => search_with::<MOST_CELLS>(puzzle, plan, resources),
    }
}

fn search_with<const N: usize>(
    puzzle: &Puzzle,
    plan: BeamPlan,
    resources: BeamResources<'_>,
) -> BeamResult {
    let BeamResources { tables, memory, isa, stop } = resources;
    let (mut work, scorer) = (WorkMeter::new(u64::MAX), Scorer::new(puzzle, tables, plan.weights));
    let bytes_a_place =
        BeamLevel::<N>::BYTES_A_PLACE + plan.longest / RECENT_MOVES * size_of::<Leg>();
    let mut widest = (plan.width as u64).min(memory.0 / bytes_a_place as u64) as usize;
    // Under a cap on its address space, a process that asks for too much is ended.
    while widest > NARROWEST && !has_room(parallel::threads().min(2) * widest * bytes_a_place) {
        widest /= 2;
    }
    let widest = widest.max(NARROWEST);
    let mut level = BeamLevel::<N>::new(puzzle, &scorer, widest, isa);
    let mut trails = Trails::default();
    let mut nearest = (0, *level.nearest().expect("the start is there"));
    for depth in 1..=plan.longest {
        let is_lost = depth > nearest.0 + PATIENCE + puzzle.shape().area();
        if nearest.1.terms.manhattan() == 0.0 || is_lost || stop.is_due() {
            break;
        }
        let mut width = widest;
        if stop.deadline.is_some() && work.expanded > 4 * widest as u64 {
            let levels = plan.expected.saturating_sub(depth) + plan.expected / 8 + 1;
            width = width.min((work.left(stop) / levels as u64) as usize).max(NARROWEST);
        }
        work.expanded += level.len() as u64;
        level.advance(&scorer, width, plan.longest - depth, stop);
        if depth.is_multiple_of(RECENT_MOVES) {
            trails.extend(&mut level);
        }
        let Some(node) = level.nearest() else { break };
        if node.terms.manhattan() < nearest.1.terms.manhattan() {
            nearest = (depth, *node);
        }
    }
    let (depth, node) = nearest;
    let moves = puzzle.shape().path_through(puzzle.start().blank(), trails.cells(&node, depth));
    BeamResult { moves, is_solved: node.terms.manhattan() == 0.0, expanded: work.expanded }
}

/// [`RECENT_MOVES`] moves, and the place of the leg before.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Leg {
    moves: u64,
    before: u32,
}

/// The earlier moves of all nodes, a leg at a time.
#[derive(Default)]
struct Trails(Vec<Vec<Leg>>);

impl Trails {
    fn extend<const N: usize>(&mut self, level: &mut BeamLevel<N>) {
        let mut legs = vec![Leg::default(); level.len()];
        let (mut rest, mut first) = (&mut legs[..], 0);
        let shares = level.chunks_mut().map(|nodes| {
            let share = rest.split_off_mut(..nodes.len()).expect("each node has a leg");
            first += nodes.len() as u32;
            (first - nodes.len() as u32, nodes, share)
        });
        parallel::map(shares, |(first, nodes, legs)| {
            for ((place, node), leg) in (first..).zip(nodes).zip(legs) {
                *leg =
                    Leg { moves: node.recent, before: std::mem::replace(&mut node.trail, place) };
            }
        });
        self.0.push(legs);
    }

    /// The blank's cell after each move to a node.
    fn cells<const N: usize>(&self, node: &BoardNode<N>, depth: usize) -> Vec<Cell> {
        let mut cells = node.recent.to_le_bytes()[..depth % RECENT_MOVES].to_vec();
        let mut place = node.trail;
        for legs in self.0[..depth / RECENT_MOVES].iter().rev() {
            let leg = legs[place as usize];
            cells.extend({ leg.moves }.to_le_bytes());
            place = leg.before;
        }
        cells.into_iter().rev().map(|cell| Cell(cell.into())).collect()
    }
}
