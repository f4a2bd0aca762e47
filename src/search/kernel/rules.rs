//! What the kernel needs to know about a shape, some tables and an automaton, laid out for its
//! inner loops. Tiles are named by their goal cells.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::lanes::{Followed, Selection};
use super::lookups::{Graphs, TableRules};
use super::node::{
    BLOCK_SHIFT, CacheLine, DISTANCE_BITS, LINE_BYTES, LINE_WORDS, MOST_LINES, NodeLayout,
};
use crate::board::{Cell, Length, MAX_CELLS, Move, Symmetry};
use crate::heuristic::{Additive, Walking};
use crate::pdb::{Automaton, MAX_PATTERNS, Placed};
use crate::sys::Isa;

/// A slot for each tile and for the blank.
pub(super) const TILE_SLOTS: usize = (MAX_CELLS + 1).next_power_of_two();

/// One move of the blank from one cell.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(super) struct Slide {
    /// The edge that it crosses, as each symmetry numbers it.
    pub edges: [u8; Symmetry::COUNT],
    pub from: u8,
    pub to: u8,
    pub direction: u8,
}

/// The moves from one cell.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Exits {
    /// By move and tile: the move's bit if it takes that tile further from home, else 0.
    pub away: [[u8; TILE_SLOTS]; 4],
    pub to: [u8; 4],
    /// Each move's place in `HotRules::slides`.
    pub slides: [u8; 4],
}

/// Up to 16 of the patterns that hold a tile.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Group {
    /// For each partition, which of these patterns it has.
    pub followed: Followed,
    /// Each pattern's table and details, as in [`TableRules`].
    pub starts: [*const u32; LINE_WORDS],
    pub details: [u32; LINE_WORDS],
    /// Where their entries lie in a node.
    pub entries: Selection,
}

/// What a move of one tile changes.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct TileRules {
    /// For each partition that can be probed, a pattern that holds the tile.
    pub probes: [u8; MAX_PATTERNS],
    pub groups: [Group; MOST_LINES],
    /// The partitions that leave the tile out. They follow its Manhattan distance, at place 0.
    pub left_out: Followed,
}

/// What cuts the tree beside the pattern tables.
#[derive(Clone, Debug)]
pub(crate) struct Pruning {
    pub automaton: Arc<Automaton>,
    pub walking: Option<Arc<Walking>>,
    /// Whether a board that is its own mirror image leaves out the mirrored first moves.
    pub symmetry: bool,
}

#[cfg(test)]
impl Pruning {
    pub fn by(automaton: Arc<Automaton>) -> Pruning {
        Pruning { automaton, walking: None, symmetry: false }
    }
}

/// Tables and an automaton, ready for the kernel. Nothing can change them once they are laid out.
#[derive(Debug)]
pub(crate) struct Rules {
    additive: Additive,
    pruning: Pruning,
    isa: Isa,
    pub(super) hot: Box<HotRules>,
}

/// The part of the rules that the stages read.
#[derive(Debug)]
pub(super) struct HotRules {
    pub tiles: [TileRules; TILE_SLOTS],
    pub slides: [Slide; 4 * MAX_CELLS],
    pub exits: [Exits; MAX_CELLS],
    pub tables: [TableRules; MAX_PATTERNS],
    pub graphs: Graphs,
    /// By cell and tile.
    pub penalties: [[u8; TILE_SLOTS]; MAX_CELLS],
    pub partitions: usize,
    /// The partitions that leave no tile out, so that one look-up can show that they rise.
    pub probeable: u64,
    /// The most patterns that hold any one tile.
    pub most_holders: usize,
    /// Whether one group holds each tile's patterns, and no partition leaves a tile out.
    pub is_simple: bool,
    pub planes: usize,
    /// The lines of one plane.
    pub lines: usize,
}

// SAFETY: the pointers are only read through, and lead into tables and graphs that `additive` keeps.
unsafe impl Send for Rules {}
// SAFETY: as for `Send`.
unsafe impl Sync for Rules {}

impl Rules {
    pub fn new(additive: Additive, pruning: Pruning, isa: Isa) -> Rules {
        assert!(
            Additive::fits_a_node(&additive.partitions) && additive.patterns.len() <= MAX_PATTERNS
        );
        assert_eq!(pruning.automaton.shape(), additive.grid.shape);
        Rules { hot: Box::new(HotRules::new(&additive)), additive, pruning, isa }
    }

    pub fn additive(&self) -> &Additive {
        &self.additive
    }

    #[inline(always)]
    pub fn automaton(&self) -> &Automaton {
        &self.pruning.automaton
    }

    #[inline(always)]
    pub fn pruning(&self) -> &Pruning {
        &self.pruning
    }

    pub(super) fn layout(&self, bound: Length) -> NodeLayout {
        NodeLayout::new(self.hot.entry_lines(), self.pruning.walking.is_some(), bound)
    }

    pub fn isa(&self) -> Isa {
        self.isa
    }

    /// Which compilation of the stages serves them: planes, lines, and whether they are simple.
    #[cfg(test)]
    pub fn kind(&self) -> (usize, usize, bool) {
        (self.hot.planes, self.hot.lines, self.hot.is_simple)
    }

    /// Equal on two machines only if all their files are.
    pub fn checksum(&self) -> u64 {
        let patterns = self.additive.patterns.iter();
        let tables = patterns.flat_map(|it| [it.table.checksum(), it.table.graph.checksum()]);
        tables
            .chain(self.pruning.walking.as_deref().map(Walking::checksum))
            .fold(self.automaton().checksum(), u64::wrapping_add)
    }
}

impl HotRules {
    pub fn entry_lines(&self) -> usize {
        self.planes * self.lines
    }

    fn new(additive: &Additive) -> HotRules {
        let mut tables = [TableRules::zeroed(); MAX_PATTERNS];
        for (rules, placed) in tables.iter_mut().zip(&additive.patterns) {
            *rules = TableRules::new(placed);
        }
        let tiles =
            std::array::from_fn(|home| TileRules::new(additive, &tables, Cell(home as u16)));
        let (grid, shape) = (&additive.grid, additive.grid.shape);
        let (mut slides, mut exits) = ([Slide::default(); _], [Exits::default(); MAX_CELLS]);
        for (from, exits) in shape.cells().zip(&mut exits) {
            for (direction, to) in shape.neighbours(from) {
                let number = Move::ALL.len() * from.index() + direction as usize;
                let slide: &mut Slide = &mut slides[number];
                (slide.from, slide.to, slide.direction) =
                    (from.0 as u8, to.0 as u8, direction as u8);
                (exits.to[direction as usize], exits.slides[direction as usize]) =
                    (slide.to, number as u8);
                let edge = usize::from(grid.edge_between(from, to).0);
                for placed in &additive.patterns {
                    slide.edges[placed.pattern.to_table.index()] = placed.edges[edge].0;
                }
                for home in shape.cells() {
                    let is_away = shape.distance(from, home) > shape.distance(to, home);
                    exits.away[direction as usize][home.index()] =
                        u8::from(is_away) << direction as u8;
                }
            }
        }
        let partitions = additive.partitions.len();
        let holds_all =
            |partition: usize| additive.partitions[partition].covered().len() + 1 == shape.area();
        let probeable = (0..partitions)
            .fold(0, |all, partition| all | u64::from(holds_all(partition)) << partition);
        let most_holders = tiles.iter().map(TileRules::holders).max().unwrap_or(0);
        let is_simple = most_holders <= LINE_WORDS && (0..partitions).all(holds_all);
        let fits_a_word = |placed: &Placed| {
            let graph = &placed.table.graph;
            graph.blocks() <= 1 << (u32::BITS - BLOCK_SHIFT)
                && graph.orders() <= 1 << (BLOCK_SHIFT - DISTANCE_BITS)
        };
        HotRules {
            tiles,
            slides,
            exits,
            tables,
            graphs: Graphs::new(&additive.patterns),
            penalties: penalties(additive),
            partitions,
            probeable,
            most_holders,
            is_simple,
            planes: if additive.patterns.iter().all(fits_a_word) { 1 } else { 2 },
            // Other rules are rare, so the kernel is compiled for one size of them.
            lines: if is_simple {
                additive.patterns.len().div_ceil(LINE_WORDS)
            } else {
                MOST_LINES
            },
        }
    }
}

/// A tile's penalty grows with the square of its distance along each axis, from its least at one step.
/// Of two boards with equal bounds, the one whose tiles are all a little astray is nearer the goal
/// than the one with some at home and some far away, which must travel through them.
fn penalties(additive: &Additive) -> [[u8; TILE_SLOTS]; MAX_CELLS] {
    let (shape, mut penalties) = (additive.grid.shape, [[0; TILE_SLOTS]; MAX_CELLS]);
    let along = |one: usize, other: usize| one.abs_diff(other).abs_diff(1).pow(2);
    for (cell, by_tile) in shape.cells().zip(&mut penalties) {
        for home in shape.cells().filter(|&home| home != additive.blank_home) {
            let (at, to) = (shape.place(cell), shape.place(home));
            by_tile[home.index()] = (along(at.0, to.0) + along(at.1, to.1)) as u8;
        }
    }
    penalties
}

impl TileRules {
    fn holders(&self) -> usize {
        self.groups.iter().map(|group| usize::from(group.entries.count)).sum()
    }

    fn new(additive: &Additive, tables: &[TableRules], home: Cell) -> TileRules {
        let holds = |&pattern: &usize| additive.patterns[pattern].pattern.cells.contains(home);
        let holders: Vec<usize> = (0..additive.patterns.len()).filter(holds).collect();
        let none = Followed(CacheLine([Followed::NONE; LINE_BYTES]));
        let group = |nth: usize| {
            let members = holders.chunks(LINE_WORDS).nth(nth).unwrap_or_default();
            let table =
                |place: usize| members.get(place).map_or(TableRules::zeroed(), |&it| tables[it]);
            Group {
                entries: Selection::new(members),
                starts: std::array::from_fn(|place| table(place).start),
                details: std::array::from_fn(|place| table(place).details),
                followed: none,
            }
        };
        let mut tile =
            TileRules { probes: [0; _], groups: std::array::from_fn(group), left_out: none };
        for (partition, members) in additive.members.iter().enumerate() {
            match holders.iter().position(|pattern| members.contains(pattern)) {
                Some(place) => {
                    tile.groups[place / LINE_WORDS].followed.0.0[partition] =
                        (place % LINE_WORDS) as u8;
                    tile.probes[partition] = holders[place] as u8;
                }
                None => tile.left_out.0.0[partition] = 0,
            }
        }
        tile
    }
}
