//! Walking distance with escapes on both axes, with the price of the last move.
//!
//! The tiles in their home line that are out of order *demand* escapes from it, as in linear
//! conflict. The last move of a solution (Korf and Taylor, 1996) brings a neighbour of the blank's
//! home back from that cell. So unless that tile is past its own line already, it must escape from it
//! too, whatever its order. The bound is the least over the possible last moves.

use std::hint::select_unpredictable;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use itertools::Itertools;

use super::estimate::Estimate;
use super::linear_conflict::must_leave;
use crate::board::{Cell, Length, Shape};
use crate::container::{Label, TableError};
use crate::pdb::{Bags, Escapes, Job, LineBags, MAX_LINES, TableStore, WalkingEntry, WalkingTable};

/// Cells and tiles are bytes below this. Those that the board lacks are like the blank.
const SLOTS: usize = 32;
/// A line's *key* has a digit for each cell: 0 for a stranger, else 1 plus the tile's home in the line.
const DIGIT_BITS: usize = 3;
const KEYS: usize = 1 << (DIGIT_BITS * MAX_LINES);

/// One axis of a board.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct AxisState {
    demand: Escapes,
    /// The same without the tiles that belong in line with the blank's home, as last movers do.
    demand_of_others: Escapes,
    lines: LineBags,
    manhattan: u8,
    /// The least moves along this axis, and the least if the last move of all is one of them.
    value: u8,
    value_if_last: u8,
    /// The lines of the two tiles that could make that move.
    last_movers: [u8; 2],
    unused: [u8; 2],
}

/// The rows, and then the columns.
pub(crate) type WalkingState = [AxisState; 2];

/// How a board lies on the table of one axis.
#[derive(Debug)]
struct AxisLayout {
    label: Label,
    /// By cell.
    line_of: [u8; SLOTS],
    place_of: [u8; SLOTS],
    /// By line. A short line ends in copies of its last cell, which `key_mask` drops.
    cells: [[u8; MAX_LINES]; MAX_LINES],
    key_mask: usize,
    blank_home: Cell,
}

impl AxisLayout {
    fn both(shape: Shape, blank_home: Cell) -> [AxisLayout; 2] {
        [false, true].map(|is_columns| {
            let frame = if is_columns { shape.transposed() } else { shape };
            let locate = |cell| match shape.place(cell) {
                (column, row) if is_columns => (column, row),
                (column, row) => (row, column),
            };
            let label = WalkingTable::label(frame, locate(blank_home).0);
            let is_turned = label.size != locate(blank_home).0;
            let (mut line_of, mut place_of, mut cells) =
                ([0; SLOTS], [0; SLOTS], [[0; MAX_LINES]; MAX_LINES]);
            for cell in shape.cells() {
                let (line, place) = locate(cell);
                let line = if is_turned { frame.height() - 1 - line } else { line };
                (line_of[cell.index()], place_of[cell.index()]) = (line as u8, place as u8);
                cells[line][place..].fill(cell.0 as u8);
            }
            let key_mask = (1 << (DIGIT_BITS * frame.width())) - 1;
            AxisLayout { label, line_of, place_of, cells, key_mask, blank_home }
        })
    }

    fn lines(&self, bags: &Bags, homes: &[Cell]) -> LineBags {
        std::array::from_fn(|line| {
            let tiles = homes
                .iter()
                .zip(self.line_of)
                .filter(|&(&home, at)| usize::from(at) == line && home != self.blank_home);
            bags.number(tiles.map(|(home, _)| self.line_of[home.index()].into()))
        })
    }
}

/// The heuristic on one axis.
#[derive(Debug)]
pub(crate) struct WalkingAxis {
    layout: AxisLayout,
    table: Arc<WalkingTable>,
    /// By line and tile.
    digits: [[u8; SLOTS]; MAX_LINES],
    /// By key: the line's demand in the low four bits, and that of the others in the high four.
    demands: Box<[u8; KEYS]>,
    /// The tiles before and after the blank's home. If only one exists, it is both.
    last_movers: [u8; 2],
}

impl WalkingAxis {
    fn new(layout: AxisLayout, table: Arc<WalkingTable>) -> WalkingAxis {
        let AxisLayout { label, line_of, place_of, cells, blank_home, .. } = &layout;
        let mut digits = [[0; SLOTS]; MAX_LINES];
        for tile in (0..label.shape.area()).filter(|&tile| tile != blank_home.index()) {
            digits[usize::from(line_of[tile])][tile] = 1 + place_of[tile];
        }
        let (blank_place, width) = (place_of[blank_home.index()], label.shape.width());
        let mut demands = Box::new([0; KEYS]);
        for line in std::iter::repeat_n(0..=width as u8, width).multi_cartesian_product() {
            let homes = || line.iter().filter_map(|digit| digit.checked_sub(1));
            let [all, others] =
                [must_leave(homes()), must_leave(homes().filter(|&it| it != blank_place))];
            let key =
                line.iter().rev().fold(0, |key, &digit| key << DIGIT_BITS | usize::from(digit));
            demands[key] = Escapes::unary(all) | Escapes::unary(others) << 4;
        }
        let beside = [label.size.checked_sub(1).unwrap_or(1), label.size + 1];
        let last_movers = beside.map(|line| cells[line][usize::from(blank_place)]);
        WalkingAxis { layout, table, digits, demands, last_movers }
    }

    #[inline(always)]
    fn line_of(&self, cell: u8) -> usize {
        usize::from(self.layout.line_of[usize::from(cell) % SLOTS])
    }

    /// The key of the home line of `tile`. `tile_on` tells what is on a cell.
    #[inline(always)]
    pub fn key(&self, tile: u8, tile_on: impl Fn(u8) -> u8) -> usize {
        let line = self.line_of(tile);
        let (digits, cells) = (&self.digits[line], self.layout.cells[line]);
        let digit = |cell: u8| usize::from(digits[usize::from(tile_on(cell)) % SLOTS]);
        cells.iter().rev().fold(0, |key, &cell| key << DIGIT_BITS | digit(cell))
            & self.layout.key_mask
    }

    /// That key after the tile has gone `from` one cell `to` the next.
    #[inline(always)]
    pub fn key_after(&self, key: usize, tile: u8, from: u8, to: u8) -> usize {
        let (line, place_of) = (self.line_of(tile), |cell: u8| {
            usize::from(self.layout.place_of[usize::from(cell) % SLOTS])
        });
        let crosses = (self.line_of(from) == line) | (self.line_of(to) == line);
        key ^ select_unpredictable(crosses, (1 + place_of(tile)) << (DIGIT_BITS * place_of(to)), 0)
    }

    #[inline(always)]
    fn set_demand(&self, state: &mut AxisState, line: usize, key: usize) {
        let demands = self.demands[key % KEYS];
        state.demand = state.demand.with_line(line, demands);
        state.demand_of_others = state.demand_of_others.with_line(line, demands >> 4);
    }

    /// Moves a tile across this axis, where `key` is that of its home line afterwards. The values are
    /// left to [`settle`](WalkingAxis::settle), so that reads of the table can overlap.
    #[inline(always)]
    pub fn cross(&self, before: &AxisState, key: usize, tile: u8, from: u8, to: u8) -> AxisState {
        let (home, from, to) = (self.line_of(tile), self.line_of(from), self.line_of(to));
        let mut state = AxisState {
            lines: self.table.bags.cross(&before.lines, home, from, to),
            manhattan: (usize::from(before.manhattan) + to.abs_diff(home) - from.abs_diff(home))
                as u8,
            last_movers: [0, 1].map(|nth| {
                select_unpredictable(
                    tile == self.last_movers[nth],
                    to as u8,
                    before.last_movers[nth],
                )
            }),
            ..*before
        };
        self.set_demand(&mut state, home, key);
        state
    }

    #[inline(always)]
    pub fn entry(&self, state: &AxisState) -> &WalkingEntry {
        &self.table.entries()[self.table.rank(&state.lines)]
    }

    /// Works out the values of a state from its entry.
    #[inline(always)]
    pub fn settle(&self, state: &mut AxisState, entry: WalkingEntry) {
        let blank_line = self.layout.label.size;
        let detours_if_last = |nth: usize| {
            let (home, at) =
                (self.line_of(self.last_movers[nth]), usize::from(state.last_movers[nth]));
            let is_past = at != home && (at > home) == (blank_line > home);
            let with_it = state.demand_of_others.and_one_from(home).line(home);
            entry.detours(select_unpredictable(
                is_past,
                state.demand,
                state.demand.with_line(home, with_it),
            ))
        };
        let if_last = if blank_line == 0 {
            detours_if_last(1)
        } else {
            detours_if_last(0).min(detours_if_last(1))
        };
        state.value = state.manhattan + 2 * entry.detours(state.demand) as u8;
        state.value_if_last = state.manhattan + 2 * if_last as u8;
    }

    fn read(&self, homes: &[Cell]) -> AxisState {
        let lines = self.layout.lines(&self.table.bags, homes);
        let cell_of =
            |tile: u8| homes.iter().position(|home| home.0 == u16::from(tile)).unwrap_or_default();
        let mut state = AxisState {
            lines,
            manhattan: self.table.bags.manhattan(&lines),
            last_movers: self.last_movers.map(|tile| self.layout.line_of[cell_of(tile)]),
            ..AxisState::default()
        };
        for (line, cells) in
            self.layout.cells[..self.layout.label.shape.height()].iter().enumerate()
        {
            self.set_demand(
                &mut state,
                line,
                self.key(cells[0], |cell| homes[usize::from(cell)].0 as u8),
            );
        }
        let entry = *self.entry(&state);
        self.settle(&mut state, entry);
        state
    }
}

/// It serves every goal with the same home of the blank.
#[derive(Debug)]
pub(crate) struct Walking {
    pub axes: [WalkingAxis; 2],
}

impl Walking {
    pub fn serves(shape: Shape) -> bool {
        shape.sides().1 <= MAX_LINES
    }

    /// Its two files, which are the same where the blank's home is on a diagonal.
    pub fn files(shape: Shape, blank_home: Cell) -> Result<[Label; 2], TableError> {
        match Walking::serves(shape) {
            true => Ok(AxisLayout::both(shape, blank_home).map(|layout| layout.label)),
            false => Err(TableError::NoWalkingDistance { shape }),
        }
    }

    pub fn load(
        store: &TableStore,
        shape: Shape,
        blank_home: Cell,
        job: &Job<'_>,
    ) -> Result<Walking, TableError> {
        let mut tables = store.load(&Walking::files(shape, blank_home)?, job)?;
        let axes =
            AxisLayout::both(shape, blank_home).map(|it| WalkingAxis::new(it, tables.remove(0)));
        Ok(Walking { axes })
    }

    /// Guesses the walking distance of boards without any table. The shape must have one.
    pub fn guesser(shape: Shape, blank_home: Cell) -> impl Fn(&[Cell]) -> Length + Sync {
        let axes =
            AxisLayout::both(shape, blank_home).map(|layout| (Bags::new(layout.label), layout));
        move |homes| {
            Length(
                axes.iter()
                    .map(|(bags, layout)| bags.guess_distance(layout.lines(bags, homes)))
                    .sum(),
            )
        }
    }

    pub fn checksum(&self) -> u64 {
        self.axes[0].table.checksum().wrapping_add(self.axes[1].table.checksum())
    }

    /// The bound of a board with these two axes, in either order.
    #[inline(always)]
    pub fn bound(one: &AxisState, other: &AxisState) -> Length {
        let with_last = (one.value_if_last + other.value).min(one.value + other.value_if_last);
        // The goal has no last move.
        Length(select_unpredictable(one.value | other.value == 0, 0, with_last.into()))
    }
}

impl Estimate for &Walking {
    type Memo = WalkingState;

    fn root(&self, homes: &[Cell]) -> WalkingState {
        self.axes.each_ref().map(|axis| axis.read(homes))
    }

    #[inline(always)]
    fn after(&self, memo: &WalkingState, homes: &[Cell], from: Cell, to: Cell) -> WalkingState {
        let (tile, from, to) = (homes[to.index()].0 as u8, from.0 as u8, to.0 as u8);
        let crossed = usize::from(self.axes[0].line_of(from) == self.axes[0].line_of(to));
        let (axis, mut next) = (&self.axes[crossed], *memo);
        let key = axis.key(tile, |cell| homes[usize::from(cell)].0 as u8);
        next[crossed] = axis.cross(&memo[crossed], key, tile, from, to);
        let entry = *axis.entry(&next[crossed]);
        axis.settle(&mut next[crossed], entry);
        next
    }

    #[inline(always)]
    fn value(&self, [rows, columns]: &WalkingState) -> Length {
        Walking::bound(rows, columns)
    }
}
