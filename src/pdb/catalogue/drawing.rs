//! Partitions as drawn for one home of the blank, and the means to fit them to another.

use std::fmt;

use super::partition::{Partition, even_sizes};
use crate::board::{Cell, Geometry, Shape, Symmetry};

/// A partition as drawn, with the blank's home that it was drawn for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Drawing {
    pub shape: Shape,
    pub blank_home: Cell,
    pub partition: Partition,
}

/// On one line, as a catalogue file may have it.
impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.shape.cells() {
            let mut letters = self.partition.patterns().iter().zip('A'..);
            let letter = letters.find(|(cells, _)| cells.contains(cell)).map_or('-', |it| it.1);
            let gap = if cell.index() > 0 && self.shape.place(cell).0 == 0 { " " } else { "" };
            write!(f, "{gap}{}", if cell == self.blank_home { '.' } else { letter })?;
        }
        Ok(())
    }
}

impl Drawing {
    pub fn turned_to(&self, shape: Shape, blank_home: Cell) -> Option<Partition> {
        let mut symmetries = Symmetry::between(self.shape, shape);
        let symmetry =
            symmetries.find(|symmetry| symmetry.cell(self.shape, self.blank_home) == blank_home)?;
        Some(self.partition.turned(self.shape, symmetry))
    }

    /// Slides the blank to another home as if the drawing were a board, in the way that leaves
    /// the patterns most compact.
    pub fn bent_to(&self, grid: &Geometry, blank_home: Cell) -> Option<Partition> {
        let shape = grid.shape;
        let mut open: Vec<(Cell, Partition)> = Symmetry::between(self.shape, shape)
            .map(|symmetry| {
                (
                    symmetry.cell(self.shape, self.blank_home),
                    self.partition.turned(self.shape, symmetry),
                )
            })
            .collect();
        let mut arrived = Vec::new();
        while let Some((blank, partition)) = open.pop() {
            let nearer = |&(_, next): &(_, Cell)| {
                shape.distance(next, blank_home) < shape.distance(blank, blank_home)
            };
            for (_, next) in shape.neighbours(blank).filter(nearer) {
                open.push((next, partition.map(|cell| if cell == next { blank } else { cell })));
            }
            if blank == blank_home {
                arrived.push(partition);
            }
        }
        arrived.into_iter().max_by_key(|partition| (partition.compactness(grid), partition.clone()))
    }
}

/// Partitions that cut the board into slices: across its length, and within two lengthwise bands.
pub(crate) fn slices(shape: Shape, blank_home: Cell, most_tiles: usize) -> Vec<Drawing> {
    let sizes = even_sizes(shape, most_tiles);
    let (breadth, length) = (shape.width().min(shape.height()), shape.width().max(shape.height()));
    let across_and_along = |cell: Cell| match shape.place(cell) {
        (column, row) if shape.width() <= shape.height() => (column, row),
        (column, row) => (row, column),
    };
    let mut sweeps = vec![(breadth, false)];
    if sizes.len() > 2 {
        sweeps.push((breadth, true));
        if breadth >= 4 {
            sweeps.extend([(breadth / 2, false), (breadth.div_ceil(2), true)]);
        }
    }
    let draw = |(first_band, mirrored): (usize, bool)| {
        let mut cells: Vec<Cell> = shape.cells().filter(|&cell| cell != blank_home).collect();
        cells.sort_by_key(|&cell| {
            let (across, along) = across_and_along(cell);
            let along = if across < first_band { along } else { 2 * length - along };
            (along, if mirrored { breadth - across } else { across })
        });
        let mut cells = cells.into_iter();
        let partition =
            Partition::new(sizes.iter().map(|&size| cells.by_ref().take(size).collect()));
        Drawing { shape, blank_home, partition }
    };
    sweeps.into_iter().map(draw).collect()
}
