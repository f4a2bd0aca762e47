//! Catalogues: the partitions that a search takes the maximum of.

use std::sync::Arc;

use super::catalogue_text::{self, CatalogueError};
use super::order::MAX_TILES;
use super::partition::even_sizes;
use super::{CellSet, Grid, Partition, TableError, tilings};
use crate::board::{Cell, Shape, Symmetry};

/// A search node has one bit for each partition, and one for each pattern.
pub(crate) const MAX_LANES: usize = 64;
/// Partitions that had to be bent to another home share few tables, so fewer of them are used.
const MOST_BENT: usize = 4;

/// Each name and text. The first of each shape is its default.
const SHIPPED: [(&str, &str); 4] = [
    ("7-8", include_str!("../../pdb/4x4-7-8.cat")),
    ("6-6-3", include_str!("../../pdb/4x4-6-6-3.cat")),
    ("multi", include_str!("../../pdb/5x5-multi.cat")),
    ("6-6-6-6", include_str!("../../pdb/5x5-6-6-6-6.cat")),
];

/// A partition as drawn, with the blank's home that it was drawn for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Drawing {
    pub shape: Shape,
    pub blank_home: Cell,
    pub partition: Partition,
}

/// Which tables to use. It serves any goal: its partitions are turned, mirrored or bent to fit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalogue(Source);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Source {
    #[default]
    Default,
    Full,
    /// Patterns of at most this many tiles, made for the shape.
    Made(usize),
    Drawn(Arc<[Drawing]>),
}

impl Catalogue {
    /// A shipped catalogue: `default`, `full`, `7-8`, `6-6-3`, `multi` or `6-6-6-6`.
    pub fn named(name: &str) -> Option<Catalogue> {
        match name {
            "default" => Some(Catalogue(Source::Default)),
            "full" => Some(Catalogue(Source::Full)),
            _ => Catalogue::parse(SHIPPED.iter().find(|shipped| shipped.0 == name)?.1).ok(),
        }
    }

    /// The names that [`named`](Catalogue::named) takes.
    pub fn names() -> impl Iterator<Item = &'static str> {
        ["default", "full"].into_iter().chain(SHIPPED.iter().map(|shipped| shipped.0))
    }

    /// Reads a catalogue file's text.
    pub fn parse(text: &str) -> Result<Catalogue, CatalogueError> {
        Ok(Catalogue(Source::Drawn(catalogue_text::parse(text)?.into())))
    }

    pub(crate) fn of_at_most(tiles: usize) -> Catalogue {
        Catalogue(Source::Made(tiles))
    }

    /// Whether the user left the choice of partitions to the solver.
    pub(crate) fn is_automatic(&self) -> bool {
        matches!(self.0, Source::Default | Source::Full)
    }

    pub(crate) fn is_full(&self) -> bool {
        self.0 == Source::Full
    }

    /// The partitions for one goal, with their mirror images if `reflect` is set.
    pub(crate) fn partitions(
        &self,
        grid: &Grid,
        blank_home: Cell,
        reflect: bool,
    ) -> Result<Vec<Partition>, TableError> {
        let shape = grid.shape;
        let drawings = match &self.0 {
            Source::Drawn(drawings) => drawings.to_vec(),
            &Source::Made(tiles) => swept(shape, blank_home, tiles),
            Source::Default | Source::Full => default_drawings(shape, blank_home),
        };
        let mut fitted: Vec<Partition> =
            drawings.iter().filter_map(|drawn| drawn.turned_to(shape, blank_home)).collect();
        if fitted.is_empty() {
            fitted = drawings
                .iter()
                .filter_map(|drawn| drawn.bent_to(grid, blank_home))
                .take(MOST_BENT)
                .collect();
        }
        if fitted.is_empty() {
            return Err(TableError::WrongShape { expected: drawings[0].shape, found: shape });
        }
        let keeps_home = |symmetry: &Symmetry| symmetry.cell(shape, blank_home) == blank_home;
        let mirrors =
            Symmetry::between(shape, shape).filter(keeps_home).take(if reflect { 2 } else { 1 });
        let mut partitions: Vec<Partition> = Vec::new();
        let mut patterns: Vec<CellSet> = Vec::new();
        for mirror in mirrors {
            for partition in fitted.iter().map(|partition| partition.turned(shape, mirror)) {
                let new: Vec<CellSet> = partition
                    .patterns()
                    .iter()
                    .copied()
                    .filter(|cells| !patterns.contains(cells))
                    .collect();
                let fits = partitions.len() < MAX_LANES && patterns.len() + new.len() <= MAX_LANES;
                if fits && !partitions.contains(&partition) {
                    patterns.extend(new);
                    partitions.push(partition);
                }
            }
        }
        Ok(partitions)
    }

    /// What `full` adds: all partitions for all homes, as a board may be solved backwards.
    /// One home of each kind is enough for the tilings.
    pub(super) fn pools(&self, grid: &Grid) -> Vec<(Cell, Vec<Partition>)> {
        let shape = grid.shape;
        let is_first_of_kind = |&home: &Cell| {
            Symmetry::between(shape, shape).all(|symmetry| symmetry.cell(shape, home) >= home)
        };
        let homes =
            shape.cells().filter(is_first_of_kind).filter(|_| self.is_full() && grid.has_pool());
        let usual = |home: Cell| Some((home, self.partitions(grid, home, true).ok()?));
        let mut pools: Vec<_> = homes.map(|home| (home, tilings(grid, home))).collect();
        if !pools.is_empty() {
            pools.extend(shape.cells().filter_map(usual));
        }
        pools
    }
}

impl Grid {
    /// Smaller boards are solved before a choice of partitions could pay.
    pub fn has_pool(&self) -> bool {
        self.shape.area() > 20
    }
}

impl Drawing {
    fn turned_to(&self, shape: Shape, blank_home: Cell) -> Option<Partition> {
        let mut symmetries = Symmetry::between(self.shape, shape);
        let symmetry =
            symmetries.find(|symmetry| symmetry.cell(self.shape, self.blank_home) == blank_home)?;
        Some(self.partition.turned(self.shape, symmetry))
    }

    /// Slides the blank to another home as if the drawing were a board, in the way that leaves
    /// the patterns most compact.
    fn bent_to(&self, grid: &Grid, blank_home: Cell) -> Option<Partition> {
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

fn default_drawings(shape: Shape, blank_home: Cell) -> Vec<Drawing> {
    let mut shipped = SHIPPED.iter().filter_map(|(_, text)| catalogue_text::parse(text).ok());
    shipped.find(|drawings| drawings[0].shape == shape).unwrap_or_else(|| {
        let affordable = match shape.area() {
            ..=16 => MAX_TILES,
            17..=20 => 7,
            _ => 6,
        };
        swept(shape, blank_home, affordable)
    })
}

/// Partitions that cut the board into slices: across its length, and within two lengthwise bands.
fn swept(shape: Shape, blank_home: Cell, most_tiles: usize) -> Vec<Drawing> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_and_home_gets_sound_partitions_that_cover_it() {
        for (width, height) in
            (2..13).flat_map(|w| (2..13).map(move |h| (w, h))).filter(|(w, h)| w * h <= 25)
        {
            let grid = Grid::new(Shape::new(width, height).unwrap());
            for home in grid.shape.cells() {
                for catalogue in [Catalogue::default(), Catalogue::of_at_most(4)] {
                    let partitions = catalogue.partitions(&grid, home, true).unwrap();
                    assert!(!partitions.is_empty());
                    for partition in partitions {
                        assert!(partition.is_sound(grid.shape, home));
                        assert_eq!(partition.covered().len(), width * height - 1);
                    }
                }
            }
        }
    }

    #[test]
    fn the_five_by_five_default_is_14_partitions_over_11_tables() {
        let grid = Grid::new("5x5".parse().unwrap());
        for home in [Cell(0), Cell(24)] {
            let partitions = Catalogue::default().partitions(&grid, home, true).unwrap();
            let patterns = Partition::distinct_patterns(&partitions, &grid, home);
            let tables: std::collections::HashSet<_> =
                patterns.iter().map(|pattern| pattern.table).collect();
            assert_eq!((partitions.len(), tables.len()), (14, 11));
        }
    }
}
