//! The first node of a search.

use bytemuck::{Zeroable, cast_slice_mut};
use itertools::izip;

use super::node::{
    BLOCK_SHIFT, CacheLine, DISTANCE_BITS, Head, LINE_BYTES, LINE_WORDS, NodeLayout,
};
use super::rules::{Pruning, Rules};
use crate::board::{Cell, Length, Move, Puzzle, Shape, SlideMetric, Symmetry};
use crate::container::TableError;
use crate::heuristic::{Estimate, Reading, Walking, WalkingState};

const MOST_SLACK: u32 = 127;

/// A solvable board, evaluated under some rules.
pub(crate) struct Root<'r> {
    rules: &'r Rules,
    homes: Vec<Cell>,
    blank: Cell,
    metric: SlideMetric,
    readings: Vec<Reading>,
    /// By partition.
    values: Vec<Length>,
    walking: Option<WalkingState>,
    /// A bit for each first move that is the mirror image of an earlier one.
    mirrored_moves: u32,
}

impl<'r> Root<'r> {
    pub fn new(rules: &'r Rules, puzzle: &Puzzle) -> Result<Root<'r>, TableError> {
        Ok(Root::of_all(rules, &[puzzle])?.remove(0))
    }

    pub fn of_all(rules: &'r Rules, puzzles: &[&Puzzle]) -> Result<Vec<Root<'r>>, TableError> {
        let additive = rules.additive();
        let suits = |puzzle: &&Puzzle| {
            puzzle.shape() == additive.grid.shape && puzzle.goal().blank() == additive.blank_home
        };
        assert!(puzzles.iter().all(suits));
        let homes: Vec<Vec<Cell>> = puzzles.iter().map(|puzzle| puzzle.homes()).collect();
        let readings =
            additive.readings_of_all(&Vec::from_iter(homes.iter().map(Vec::as_slice)))?;
        let root =
            |(puzzle, homes, readings): (&&Puzzle, _, _)| Root::of(rules, puzzle, homes, readings);
        Ok(izip!(puzzles, homes, readings).map(root).collect())
    }

    fn of(rules: &'r Rules, puzzle: &Puzzle, homes: Vec<Cell>, readings: Vec<Reading>) -> Root<'r> {
        let values = rules.additive().values(&homes, &readings).collect();
        let blank = puzzle.start().blank();
        let Pruning { walking, symmetry, .. } = rules.pruning();
        let walking = walking.as_deref().map(|walking| walking.root(&homes));
        let mirrored_moves =
            if *symmetry { mirrored_first_moves(puzzle.shape(), &homes, blank) } else { 0 };
        Root {
            rules,
            homes,
            blank,
            metric: puzzle.metric(),
            readings,
            values,
            walking,
            mirrored_moves,
        }
    }

    /// For each cell, the goal cell of what is on it.
    pub fn homes(&self) -> &[Cell] {
        &self.homes
    }

    pub fn rules(&self) -> &'r Rules {
        self.rules
    }

    /// No solution is shorter.
    pub fn estimate(&self) -> Length {
        let walking = self.walking.map(|[rows, columns]| Walking::bound(&rows, &columns));
        self.values.iter().copied().chain(walking).max().unwrap_or_default()
    }

    /// The highest bound whose slacks fit a node.
    pub fn highest_bound(&self) -> Length {
        self.values.iter().copied().min().unwrap_or_default() + 2 * MOST_SLACK
    }

    /// A solution, if one pattern holds every tile. Its table is then exact, so any move downhill
    /// starts a shortest path.
    pub fn descend(&self) -> Option<Vec<Move>> {
        let additive = self.rules.additive();
        let (grid, index) = (&additive.grid, additive.whole_pattern()?);
        let (whole, mut reading) = (&additive.patterns[index], self.readings[index]);
        let (mut moves, mut blank) = (Vec::with_capacity(reading.1.0 as usize), self.blank);
        while reading.1 > Length(0) {
            let after = |(step, to)| (step, to, whole.step(reading, grid.edge_between(blank, to)));
            let downhill = grid.shape.neighbours(blank).map(after).find(|it| it.2.1 < reading.1)?;
            (_, blank, reading) = downhill;
            moves.push(downhill.0);
        }
        Some(moves)
    }

    /// The highest bound up to `bound` that a solution's length could equal.
    pub(super) fn fit(&self, bound: Length) -> Length {
        assert!(bound <= self.highest_bound());
        let odd_one_out = bound.0.abs_diff(self.estimate().0) % self.metric.stride();
        Length(bound.0.saturating_sub(odd_one_out))
    }

    /// The root's lines under a fitted bound, unless that cuts it.
    pub(super) fn node(&self, bound: Length, layout: NodeLayout) -> Option<Vec<CacheLine>> {
        if bound < self.estimate() || bound == Length(0) {
            return None;
        }
        let mut lines = vec![CacheLine::zeroed(); layout.lines()];
        let (entries, rest) = lines.split_at_mut(layout.entry_lines);
        self.write_entries(cast_slice_mut(entries));
        let (mut slack, mut zeros) = ([u8::MAX; LINE_BYTES], 0);
        for (partition, value) in self.values.iter().enumerate() {
            slack[partition] = ((bound.0 - value.0) / 2) as u8;
            zeros |= u64::from(slack[partition] == 0) << partition;
        }
        let mut head = Head::zeroed();
        head.tiles.iter_mut().zip(&self.homes).for_each(|(tile, home)| *tile = home.0 as u8);
        head.tiles[self.blank.index()] = Head::BLANK;
        head.blank = self.blank.0 as u8;
        head.room = u16::try_from(bound.0).expect("no table holds so long a distance");
        head.tight = (zeros & self.rules.hot.probeable).trailing_zeros() as u16;
        head.state = self.rules.automaton().start(self.blank).without(self.mirrored_moves);
        (rest[0], rest[1]) = (CacheLine(slack), bytemuck::cast(head));
        if let Some(walking) = &self.walking {
            let bytes: &mut [u8] = cast_slice_mut(rest);
            let first = bytes.len() - size_of_val(walking);
            bytes[first..].copy_from_slice(bytemuck::bytes_of(walking));
        }
        Some(lines)
    }

    fn write_entries(&self, words: &mut [u32]) {
        let hot = &self.rules.hot;
        for (pattern, &(entry, distance)) in self.readings.iter().enumerate() {
            let rest = (u32::from(entry.order.0) << DISTANCE_BITS) | (distance.0 % 4);
            if hot.planes == 1 {
                words[pattern] = entry.block.0 << BLOCK_SHIFT | rest;
            } else {
                (words[pattern], words[hot.lines * LINE_WORDS + pattern]) = (entry.block.0, rest);
            }
        }
    }
}

/// A symmetry that maps a board onto itself maps its solutions onto each other (Culberson and
/// Schaeffer, 1998). The automaton keeps the first of the optimal solutions in the order of the
/// moves, so of two mirrored first moves it is the later that can go.
fn mirrored_first_moves(shape: Shape, homes: &[Cell], blank: Cell) -> u32 {
    let mut mirrored = 0;
    for symmetry in Symmetry::between(shape, shape) {
        let image = |cell: Cell| symmetry.cell(shape, cell);
        let keeps = |cell: Cell| homes[image(cell).index()] == image(homes[cell.index()]);
        if image(blank) == blank && shape.cells().all(keeps) {
            // The moves lead to the neighbours in reading order.
            let later = shape.neighbours(blank).filter(|&(_, cell)| image(cell) < cell);
            mirrored |= later.map(|(step, _)| 1 << step as u32).sum::<u32>();
        }
    }
    mirrored
}
