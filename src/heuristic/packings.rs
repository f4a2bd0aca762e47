//! The best of several packings of disjoint quads, and of linear conflict.
//!
//! Each packing gives a bound: the Manhattan distance plus the excess of its quads. The quads that
//! have an excess at the start are packed first, since most of them keep it for many moves.

use super::estimate::Estimate;
use super::linear_conflict::LinearConflict;
use super::manhattan::Manhattan;
use crate::board::{Cell, Length, Puzzle};
use crate::container::MAX_QUAD_CELLS;
use crate::pdb::{QuadLayout, Quads};

/// Their sums fill one vector register.
const PACKINGS: usize = 32;
const CANDIDATES: usize = 256;

/// A byte for each packing.
type ByPacking = [u8; PACKINGS];

pub(crate) struct Packings<'t> {
    layout: QuadLayout<'t>,
    /// For each quad, all bits set in the packings that hold it.
    holders: Vec<ByPacking>,
    manhattan: Manhattan,
    conflicts: LinearConflict,
}

#[derive(Clone)]
pub(crate) struct Packed {
    cell_of: [u8; MAX_QUAD_CELLS],
    excesses: ByPacking,
    manhattan: Length,
    conflicts: Length,
}

impl<'t> Packings<'t> {
    /// `tables` must be those of the puzzle's own shape.
    pub fn new(puzzle: &Puzzle, tables: &'t Quads) -> Packings<'t> {
        assert!(tables.is_exact_on(puzzle.shape()), "a window's excess is no bound");
        let layout = QuadLayout::new(tables, puzzle.shape(), puzzle.goal().blank());
        let excesses = excesses(&layout, &cells_of_tiles(&puzzle.homes()));
        let mut rng = fastrand::Rng::with_seed(0);
        let mut candidates: Vec<_> =
            (0..CANDIDATES).map(|_| pack(&layout, &excesses, &mut rng)).collect();
        let excess = |packing: &Vec<usize>| packing.iter().map(|&quad| excesses[quad]).sum::<u8>();
        // The best for the start, and others by chance, for the boards deeper down.
        candidates[PACKINGS / 2..].sort_by_key(|packing| std::cmp::Reverse(excess(packing)));
        let mut holders = vec![[0; PACKINGS]; layout.quads.len()];
        for (number, packing) in candidates[..PACKINGS].iter().enumerate() {
            packing.iter().for_each(|&quad| holders[quad][number] = u8::MAX);
        }
        let (manhattan, conflicts) = (Manhattan::new(puzzle), LinearConflict::new(puzzle));
        Packings { layout, holders, manhattan, conflicts }
    }

    #[inline(always)]
    fn add(&self, sums: &mut ByPacking, quad: usize, change: u8) {
        for (sum, holds) in sums.iter_mut().zip(&self.holders[quad]) {
            *sum = sum.wrapping_add(change & holds);
        }
    }
}

fn cells_of_tiles(homes: &[Cell]) -> [u8; MAX_QUAD_CELLS] {
    let mut cell_of = [0; MAX_QUAD_CELLS];
    (0..).zip(homes).for_each(|(cell, home)| cell_of[home.index()] = cell);
    cell_of
}

/// By quad.
fn excesses(layout: &QuadLayout<'_>, cell_of: &[u8; MAX_QUAD_CELLS]) -> Vec<u8> {
    let mut excesses = vec![0; layout.quads.len()];
    for (members, &cell) in layout.members.iter().zip(cell_of) {
        for member in members {
            let [excess] = layout.excesses(member, |tile| cell_of[usize::from(tile)], [cell]);
            excesses[usize::from(member.quad)] = excess as u8;
        }
    }
    excesses
}

/// Disjoint quads. Those without an excess are taken roughly in reading order, which leaves few gaps.
fn pack(layout: &QuadLayout<'_>, excesses: &[u8], rng: &mut fastrand::Rng) -> Vec<usize> {
    let mut order: Vec<usize> = (0..layout.quads.len()).collect();
    let is_backwards = rng.bool();
    order.sort_by_cached_key(|&quad| {
        let [first, .., last] = layout.quads[quad].1.map(|cell| i32::from(cell.0));
        match i32::from(excesses[quad]) {
            0 => (0, if is_backwards { -last } else { first }, rng.u8(..)),
            excess => (-1, rng.i32(0..8) - 4 * excess, rng.u8(..)),
        }
    });
    let mut taken = 0_u64;
    order.retain(|&quad| {
        let cells: u64 = layout.quads[quad].1.iter().map(|cell| 1 << cell.0).sum();
        let is_free = taken & cells == 0;
        taken |= if is_free { cells } else { 0 };
        is_free
    });
    order
}

impl Estimate for Packings<'_> {
    type Memo = Packed;

    fn root(&self, homes: &[Cell]) -> Packed {
        let (cell_of, mut sums) = (cells_of_tiles(homes), [0; PACKINGS]);
        for (quad, excess) in excesses(&self.layout, &cell_of).into_iter().enumerate() {
            self.add(&mut sums, quad, excess);
        }
        let (manhattan, conflicts) = (self.manhattan.root(homes), self.conflicts.root(homes));
        Packed { cell_of, excesses: sums, manhattan, conflicts }
    }

    #[inline(always)]
    fn after(&self, memo: &Packed, homes: &[Cell], from: Cell, to: Cell) -> Packed {
        let (tile, mut excesses) = (homes[to.index()].index(), memo.excesses);
        let cell_of = |tile: u8| memo.cell_of[usize::from(tile) % MAX_QUAD_CELLS];
        for member in &self.layout.members[tile] {
            let [before, now] = self.layout.excesses(member, cell_of, [from.0 as u8, to.0 as u8]);
            self.add(&mut excesses, member.quad.into(), now.wrapping_sub(before) as u8);
        }
        let mut cell_of = memo.cell_of;
        cell_of[tile] = to.0 as u8;
        Packed {
            cell_of,
            excesses,
            manhattan: self.manhattan.after(&memo.manhattan, homes, from, to),
            conflicts: self.conflicts.after(&memo.conflicts, homes, from, to),
        }
    }

    #[inline(always)]
    fn value(&self, memo: &Packed) -> Length {
        let excess = memo.excesses.iter().fold(0, |most, &sum| most.max(sum));
        memo.conflicts.max(memo.manhattan + 2 * u32::from(excess))
    }
}
