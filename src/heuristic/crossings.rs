//! A bound under any rules, from the tiles that must cross each line between two rows or columns.
//!
//! Take the tiles of one colour in the order of their rows, and give them that colour's goal cells in
//! the same order. No other assignment needs fewer crossings of any line. The same goes for columns.
//!
//! A single-tile move makes one crossing, so they add up, to the Manhattan distance if no two tiles
//! share a colour. A multi-tile move crosses each line at most once, all in one direction. So each of
//! the four directions needs as many moves as its busiest line has crossings.

use super::estimate::Estimate;
use crate::board::{Cell, Length, Puzzle, Shape, SlideMetric};

#[derive(Clone, Debug)]
pub(crate) struct Crossings {
    metric: SlideMetric,
    blank_home: Cell,
    goal: Vec<Cell>,
    axes: [Axis; 2],
}

#[derive(Clone, Debug)]
struct Axis {
    side: usize,
    /// The cells with their coordinates, in the order of those.
    cells: Vec<(Cell, u8)>,
    /// The coordinates of all goal cells, by colour and then in order.
    targets: Vec<u8>,
    /// Where each colour begins in `targets`.
    starts: Vec<u16>,
}

impl Axis {
    fn new(goal: &[Cell], shape: Shape, side: usize, of: fn((usize, usize)) -> usize) -> Axis {
        let mut cells: Vec<_> =
            shape.cells().map(|cell| (cell, of(shape.place(cell)) as u8)).collect();
        cells.sort_by_key(|&(_, coordinate)| coordinate);
        let mut by_colour = cells.clone();
        by_colour.sort_by_key(|(cell, _)| goal[cell.index()]);
        let start = |colour| by_colour.partition_point(|(it, _)| goal[it.index()] < colour) as u16;
        let starts = shape.cells().map(start).collect();
        Axis { side, cells, targets: by_colour.iter().map(|&(_, at)| at).collect(), starts }
    }

    /// The crossings of all lines, and the moves that they take when tiles slide together.
    fn count(&self, homes: &[Cell], blank_home: Cell) -> (u32, u32) {
        let mut next = self.starts.clone();
        // How the forward and backward crossings of each line differ from those of the one before.
        let mut changes = [[0_i16; 2]; Shape::MAX_SIDE];
        for &(cell, from) in self.cells.iter().filter(|it| homes[it.0.index()] != blank_home) {
            let next = &mut next[homes[cell.index()].index()];
            let to = self.targets[usize::from(*next)];
            *next += 1;
            changes[usize::from(from.min(to))][usize::from(from > to)] += 1;
            changes[usize::from(from.max(to))][usize::from(from > to)] -= 1;
        }
        let (mut crossings, mut busiest, mut total) = ([0; 2], [0; 2], 0);
        for change in &changes[..self.side] {
            for way in 0..2 {
                crossings[way] += i32::from(change[way]);
                busiest[way] = busiest[way].max(crossings[way]);
                total += crossings[way];
            }
        }
        (total as u32, (busiest[0] + busiest[1]) as u32)
    }
}

impl Crossings {
    pub fn new(puzzle: &Puzzle) -> Crossings {
        let (shape, goal) = (puzzle.shape(), puzzle.goal_colours());
        let axes = [
            Axis::new(&goal, shape, shape.width(), |(column, _)| column),
            Axis::new(&goal, shape, shape.height(), |(_, row)| row),
        ];
        Crossings { metric: puzzle.metric(), blank_home: puzzle.goal().blank(), goal, axes }
    }
}

impl Estimate for Crossings {
    type Memo = Length;

    fn root(&self, homes: &[Cell]) -> Length {
        let [across, down] = self.axes.each_ref().map(|axis| axis.count(homes, self.blank_home));
        Length(match self.metric {
            SlideMetric::SingleTile => {
                // Colours that alternate leave the lines little to count.
                let astray = homes.iter().zip(&self.goal).filter(|(home, wanted)| home != wanted);
                let astray = astray.filter(|(home, _)| **home != self.blank_home).count();
                (across.0 + down.0).max(astray as u32)
            }
            // The moves of a shortest solution alternate between the axes.
            SlideMetric::MultiTile => {
                (across.1 + down.1).max((2 * across.1.max(down.1)).saturating_sub(1))
            }
        })
    }

    fn after(&self, _: &Length, homes: &[Cell], _: Cell, _: Cell) -> Length {
        self.root(homes)
    }

    fn value(&self, memo: &Length) -> Length {
        *memo
    }
}
