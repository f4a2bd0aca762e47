//! What a stored file holds, and the name that follows from that.

use std::ops::RangeInclusive;

use super::painting::{MAX_PAINTED_CELLS, Painting};
use crate::board::{Cell, CellSet, MAX_CELLS, Shape, SlideMetric};

/// The most tiles that a pattern may have.
pub(crate) const MAX_TILES: usize = 8;

/// The most cells that a board with tables of quads may have.
pub(crate) const MAX_QUAD_CELLS: usize = 64;

const AUTOMATON_DEPTHS: RangeInclusive<usize> = 2..=20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    Table = 1,
    Graph = 2,
    Automaton = 3,
    Checkpoint = 4,
    Quads = 5,
    Painted = 6,
}

impl Kind {
    pub(super) const ALL: [Kind; 6] =
        [Kind::Table, Kind::Graph, Kind::Automaton, Kind::Checkpoint, Kind::Quads, Kind::Painted];

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Kind::Table => "pdb",
            Kind::Graph => "graph",
            Kind::Automaton => "fsm",
            Kind::Checkpoint => "checkpoint",
            Kind::Quads => "quads",
            Kind::Painted => "colours",
        }
    }
}

/// What a file holds. It determines the body of all kinds but checkpoints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Label {
    pub kind: Kind,
    pub shape: Shape,
    /// The number of pattern tiles, or an automaton's depth.
    pub size: usize,
    /// A table's goal cells.
    pub cells: CellSet,
    /// The first cell of the region that holds a table's blank in the goal.
    pub blank: Cell,
    /// A colour table's goal and metric.
    pub painting: Painting,
    pub metric: SlideMetric,
}

impl Label {
    pub fn new(kind: Kind, shape: Shape, size: usize) -> Label {
        let (painting, metric) = Default::default();
        Label { kind, shape, size, cells: CellSet::EMPTY, blank: Cell(0), painting, metric }
    }

    pub fn file_name(&self) -> String {
        let Label { kind, shape, size, cells, blank, painting, metric } = self;
        match kind {
            Kind::Table => format!("{shape}-{size}-{:07x}-{}.pdb", cells.0, blank.0),
            Kind::Painted => {
                format!("{shape}-{metric}-{}.colours", painting.letters(*shape, *blank))
            }
            _ => format!("{shape}-{size}.{}", kind.extension()),
        }
    }

    /// The label of a file in the table folder, if its name is one that Tilestar gives.
    pub fn from_file_name(name: &str) -> Option<Label> {
        let (stem, extension) = name.split_once('.')?;
        let kind = Kind::ALL.into_iter().find(|kind| kind.extension() == extension)?;
        let mut fields = stem.split('-');
        let mut label = Label::new(kind, fields.next()?.parse().ok()?, 0);
        if kind == Kind::Painted {
            label.metric = fields.next()?.parse().ok()?;
            (label.painting, label.blank) = Painting::from_letters(fields.next()?)?;
        } else {
            label.size = fields.next()?.parse().ok()?;
        }
        if kind == Kind::Table {
            label.cells = CellSet(u32::from_str_radix(fields.next()?, 16).ok()?);
            label.blank = Cell(fields.next()?.parse().ok()?);
        }
        (kind != Kind::Checkpoint && label.is_possible() && label.file_name() == name)
            .then_some(label)
    }

    pub fn is_possible(&self) -> bool {
        let area = self.shape.area();
        let fits_pattern = (1..=MAX_TILES.min(area - 1)).contains(&self.size);
        match self.kind {
            Kind::Checkpoint => true,
            Kind::Quads => {
                self.size == 4
                    && area <= MAX_QUAD_CELLS
                    && self.shape.width() <= self.shape.height()
            }
            Kind::Painted => {
                area <= MAX_PAINTED_CELLS
                    && self.blank.index() < area
                    && self.painting.0 >> (2 * (area - 1)) == 0
            }
            _ if area > MAX_CELLS => false,
            Kind::Automaton => AUTOMATON_DEPTHS.contains(&self.size),
            Kind::Graph => fits_pattern,
            Kind::Table => {
                fits_pattern
                    && self.cells.len() == self.size
                    && (self.cells - CellSet::all(self.shape)).is_empty()
                    && self.blank.index() < area
                    && !self.cells.contains(self.blank)
            }
        }
    }
}
