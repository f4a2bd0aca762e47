//! What a stored file holds, and the name that follows from that.

use std::ops::RangeInclusive;

use itertools::Itertools;
use strum::{Display, EnumString, FromRepr};

use super::arrangement::{Arrangement, MAX_COLOUR_CELLS};
use crate::board::{Cell, CellSet, MAX_CELLS, Shape, SlideMetric};

/// The most tiles that a pattern may have.
pub(crate) const MAX_TILES: usize = 8;

/// The most cells that a board with tables of quads may have.
pub(crate) const MAX_QUAD_CELLS: usize = 64;

/// The longest side that a board with walking distance may have.
pub(crate) const MAX_WALKING_SIDE: usize = 5;

/// The most cells that a board with cost tables may have, and the bits of a price in their labels.
pub(crate) const MAX_COST_CELLS: usize = 16;
pub(crate) const PRICE_BITS: usize = 12;

const AUTOMATON_DEPTHS: RangeInclusive<usize> = 2..=20;

/// Its number is in a file's header, and its name is the file's extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString, FromRepr)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
pub(crate) enum FileKind {
    #[strum(serialize = "pdb")]
    Table = 1,
    Graph = 2,
    #[strum(serialize = "fsm")]
    Automaton = 3,
    Checkpoint = 4,
    Quads = 5,
    Colours = 6,
    Walking = 7,
    /// A kind of its own, so that no release can take its units for a whole iteration.
    Part = 8,
    Costs = 9,
    /// An automaton whose rules hold under any tile costs.
    #[strum(serialize = "costfsm")]
    CostAutomaton = 10,
}

/// What a file holds. It determines the body of all kinds but checkpoints and parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Label {
    pub kind: FileKind,
    pub shape: Shape,
    /// The number of pattern tiles, an automaton's depth, or the blank's line in walking distance.
    pub size: usize,
    /// A table's goal cells.
    pub cells: CellSet,
    /// The first cell of the region that holds a table's blank in the goal.
    pub blank: Cell,
    /// A colour table's goal and metric.
    pub arrangement: Arrangement,
    pub metric: SlideMetric,
    /// The prices of a cost table's tiles, by goal cell.
    pub prices: [u16; MAX_TILES],
}

impl Label {
    pub fn new(kind: FileKind, shape: Shape, size: usize) -> Label {
        let (arrangement, metric, prices) = Default::default();
        Label {
            kind,
            shape,
            size,
            cells: CellSet::EMPTY,
            blank: Cell(0),
            arrangement,
            metric,
            prices,
        }
    }

    pub fn file_name(&self) -> String {
        let Label { kind, shape, size, cells, blank, arrangement, metric, prices } = self;
        match kind {
            FileKind::Table => format!("{shape}-{size}-{:07x}-{}.pdb", cells.0, blank.0),
            FileKind::Costs => {
                let prices = prices[..*size].iter().format("_");
                format!("{shape}-{size}-{:07x}-{}-{prices}.costs", cells.0, blank.0)
            }
            FileKind::Colours => {
                format!("{shape}-{metric}-{}.colours", arrangement.letters(*shape, *blank))
            }
            _ => format!("{shape}-{size}.{kind}"),
        }
    }

    /// The label of a file in the table folder, if its name is one that Tilestar gives.
    pub fn from_file_name(name: &str) -> Option<Label> {
        let (stem, extension) = name.split_once('.')?;
        let kind: FileKind = extension.parse().ok()?;
        let mut fields = stem.split('-');
        let mut label = Label::new(kind, fields.next()?.parse().ok()?, 0);
        if kind == FileKind::Colours {
            label.metric = fields.next()?.parse().ok()?;
            (label.arrangement, label.blank) = Arrangement::from_letters(fields.next()?)?;
        } else {
            label.size = fields.next()?.parse().ok()?;
        }
        if matches!(kind, FileKind::Table | FileKind::Costs) {
            label.cells = CellSet(u32::from_str_radix(fields.next()?, 16).ok()?);
            label.blank = Cell(fields.next()?.parse().ok()?);
        }
        for (price, text) in label.prices.iter_mut().zip(fields.flat_map(|it| it.split('_'))) {
            *price = text.parse().ok().filter(|price| price >> PRICE_BITS == 0)?;
        }
        let is_work = matches!(kind, FileKind::Checkpoint | FileKind::Part);
        (!is_work && label.is_possible() && label.file_name() == name).then_some(label)
    }

    pub fn is_possible(&self) -> bool {
        let area = self.shape.area();
        let fits_pattern = (1..=MAX_TILES.min(area - 1)).contains(&self.size);
        match self.kind {
            FileKind::Checkpoint | FileKind::Part => true,
            FileKind::Quads => {
                self.size == 4
                    && area <= MAX_QUAD_CELLS
                    && self.shape.width() <= self.shape.height()
            }
            FileKind::Colours => {
                area <= MAX_COLOUR_CELLS
                    && self.blank.index() < area
                    && self.arrangement.0 >> (2 * (area - 1)) == 0
            }
            FileKind::Walking => {
                self.shape.sides().1 <= MAX_WALKING_SIDE && 2 * self.size < self.shape.height()
            }
            _ if area > MAX_CELLS => false,
            FileKind::Costs | FileKind::CostAutomaton if area > MAX_COST_CELLS => false,
            FileKind::Automaton | FileKind::CostAutomaton => AUTOMATON_DEPTHS.contains(&self.size),
            FileKind::Graph => fits_pattern,
            FileKind::Table | FileKind::Costs => {
                fits_pattern
                    && self.cells.len() == self.size
                    && (self.cells - CellSet::all(self.shape)).is_empty()
                    && self.blank.index() < area
                    && !self.cells.contains(self.blank)
            }
        }
    }
}
