//! Catalogues: the partitions that a search takes the maximum of.

use std::sync::Arc;

use itertools::Itertools;

use super::drawing::{Drawing, slices};
use super::partition::{MAX_PATTERNS, Partition};
use super::text::{CatalogueError, parse_drawings};
use crate::board::{Cell, CellSet, Geometry, Shape, Symmetry};
use crate::container::{MAX_TILES, TableError};
use crate::sys::read_text_file;

const LARGEST_FILE: usize = 1 << 20;
/// Partitions that had to be bent to another home share few tables, so fewer of them are used.
const MOST_BENT: usize = 4;

/// Each name and text. The first of each shape is its default.
const SHIPPED: [(&str, &str); 4] = [
    ("7-8", include_str!("../../../pdb/4x4-7-8.cat")),
    ("6-6-3", include_str!("../../../pdb/4x4-6-6-3.cat")),
    ("multi", include_str!("../../../pdb/5x5-multi.cat")),
    ("6-6-6-6", include_str!("../../../pdb/5x5-6-6-6-6.cat")),
];

/// What `full` means on a shape that is too small for a pool.
const FULL_4X4: &str = include_str!("../../../pdb/4x4-full.cat");

/// Which tables to use. It serves any goal: its partitions are turned, mirrored or bent to fit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalogue(CatalogueSource);

#[derive(Clone, derive_more::Debug, Default, PartialEq, Eq)]
enum CatalogueSource {
    #[default]
    Default,
    Full,
    /// Patterns of at most this many tiles, made for the shape.
    Made(usize),
    Drawn {
        drawings: Arc<[Drawing]>,
        /// Ranks compare what this prints, and a file may have another name on each.
        #[debug(skip)]
        name: Arc<str>,
    },
}

/// Why a name leads to no catalogue.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenCatalogueError {
    /// It is no shipped catalogue, and no file of text.
    #[error("{0}; the shipped ones are {names}", names = Catalogue::names().format(", "))]
    File(#[from] std::io::Error),
    /// The file holds no catalogue.
    #[error(transparent)]
    Text(#[from] CatalogueError),
}

impl Catalogue {
    /// A shipped catalogue: `default`, `full`, `7-8`, `6-6-3`, `multi` or `6-6-6-6`.
    pub fn named(name: &str) -> Option<Catalogue> {
        match name {
            "default" => Some(Catalogue(CatalogueSource::Default)),
            "full" => Some(Catalogue::full()),
            _ => Catalogue::parse_as(name, SHIPPED.iter().find(|it| it.0 == name)?.1).ok(),
        }
    }

    /// The names that [`named`](Catalogue::named) takes.
    pub fn names() -> impl Iterator<Item = &'static str> {
        ["default", "full"].into_iter().chain(SHIPPED.iter().map(|shipped| shipped.0))
    }

    /// Reads a catalogue file's text.
    pub fn parse(text: &str) -> Result<Catalogue, CatalogueError> {
        Catalogue::parse_as("custom", text)
    }

    fn parse_as(name: &str, text: &str) -> Result<Catalogue, CatalogueError> {
        Ok(Catalogue(CatalogueSource::Drawn {
            drawings: parse_drawings(text)?.into(),
            name: name.into(),
        }))
    }

    /// The shipped catalogue of this name, or else the file.
    pub fn open(name: &str) -> Result<Catalogue, OpenCatalogueError> {
        match Catalogue::named(name) {
            Some(shipped) => Ok(shipped),
            None => Ok(Catalogue::parse_as(name, &read_text_file(name.as_ref(), LARGEST_FILE)?)?),
        }
    }

    /// What it was [opened](Catalogue::open) by. One that was parsed from text is `custom`.
    pub fn name(&self) -> &str {
        match &self.0 {
            CatalogueSource::Default | CatalogueSource::Made(_) => "default",
            CatalogueSource::Full => "full",
            CatalogueSource::Drawn { name, .. } => name,
        }
    }

    /// What [`named`](Catalogue::named) or [`parse`](Catalogue::parse) takes, unless it is the default.
    pub(crate) fn to_text(&self) -> Option<String> {
        match &self.0 {
            CatalogueSource::Default | CatalogueSource::Made(_) => None,
            CatalogueSource::Full => Some("full".into()),
            CatalogueSource::Drawn { name, .. } if SHIPPED.iter().any(|it| *it.0 == **name) => {
                Some(name.to_string())
            }
            CatalogueSource::Drawn { drawings, .. } => Some(drawings.iter().join("\n")),
        }
    }

    pub(crate) fn full() -> Catalogue {
        Catalogue(CatalogueSource::Full)
    }

    /// Whether every board of this shape has more partitions under `full` than by default.
    pub(crate) fn has_stronger(shape: Shape) -> bool {
        (shape.width(), shape.height()) == (4, 4)
    }

    pub(crate) fn of_at_most(tiles: usize) -> Catalogue {
        Catalogue(CatalogueSource::Made(tiles))
    }

    /// Whether the user left the choice of partitions to the solver.
    pub(crate) fn is_automatic(&self) -> bool {
        matches!(self.0, CatalogueSource::Default | CatalogueSource::Full)
    }

    pub(crate) fn is_default(&self) -> bool {
        self.0 == CatalogueSource::Default
    }

    pub(crate) fn is_full(&self) -> bool {
        self.0 == CatalogueSource::Full
    }

    /// The partitions for one goal, with their mirror images if `reflect` is set.
    pub(crate) fn partitions(
        &self,
        grid: &Geometry,
        blank_home: Cell,
        reflect: bool,
    ) -> Result<Vec<Partition>, TableError> {
        let shape = grid.shape;
        let drawings = match &self.0 {
            CatalogueSource::Drawn { drawings, .. } => drawings.to_vec(),
            &CatalogueSource::Made(tiles) => slices(shape, blank_home, tiles),
            CatalogueSource::Full if Catalogue::has_stronger(shape) => {
                parse_drawings(FULL_4X4).expect("the shipped catalogues are sound")
            }
            CatalogueSource::Default | CatalogueSource::Full => default_drawings(shape, blank_home),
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
                let fits =
                    partitions.len() < MAX_PATTERNS && patterns.len() + new.len() <= MAX_PATTERNS;
                if fits && !partitions.contains(&partition) {
                    patterns.extend(new);
                    partitions.push(partition);
                }
            }
        }
        Ok(partitions)
    }

    /// The homes of the blank that `full` has a pool for. One of each kind serves its images.
    pub(crate) fn pool_homes(&self, grid: &Geometry) -> Vec<Cell> {
        let shape = grid.shape;
        let is_first_of_kind = |&home: &Cell| {
            Symmetry::between(shape, shape).all(|symmetry| symmetry.cell(shape, home) >= home)
        };
        shape
            .cells()
            .filter(is_first_of_kind)
            .filter(|_| self.is_full() && has_pool(shape))
            .collect()
    }
}

/// Smaller boards are solved before a choice of partitions could pay.
pub(crate) fn has_pool(shape: Shape) -> bool {
    shape.area() > 20
}

fn default_drawings(shape: Shape, blank_home: Cell) -> Vec<Drawing> {
    let mut shipped = SHIPPED.iter().filter_map(|(_, text)| parse_drawings(text).ok());
    shipped.find(|drawings| drawings[0].shape == shape).unwrap_or_else(|| {
        let affordable = match shape.area() {
            ..=16 => MAX_TILES,
            17..=20 => 7,
            _ => 6,
        };
        slices(shape, blank_home, affordable)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_and_home_gets_sound_partitions_that_cover_it() {
        for (width, height) in
            (2..13).flat_map(|w| (2..13).map(move |h| (w, h))).filter(|(w, h)| w * h <= 25)
        {
            let grid = Geometry::new(Shape::new(width, height).unwrap());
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
        let grid = Geometry::new("5x5".parse().unwrap());
        for home in [Cell(0), Cell(24)] {
            let partitions = Catalogue::default().partitions(&grid, home, true).unwrap();
            let patterns = Partition::distinct_patterns(&partitions, &grid, home);
            let tables: std::collections::HashSet<_> =
                patterns.iter().map(|pattern| pattern.table).collect();
            assert_eq!((partitions.len(), tables.len()), (14, 11));
        }
    }
}
