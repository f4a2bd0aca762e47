//! Patterns, and the tables that serve them.
//!
//! A table depends only on the goal cells and the blank's goal region, up to symmetry. So each
//! pattern is turned to one standard position, and many patterns share a file.

use std::sync::Arc;

use super::index::{TableEntry, TileOrder};
use super::store::{Job, TableStore};
use super::table::Pdb;
use crate::board::{Cell, CellSet, Edge, Geometry, Length, MAX_CELLS, Shape, Symmetry};
use crate::container::{Damage, FileKind, Label, MAX_TILES, TableError};
use crate::sys::Isa;

/// Some tiles of a board, named by their goal cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pattern {
    pub cells: CellSet,
    pub table: Label,
    pub shape: Shape,
    blank_home: Cell,
    pub to_table: Symmetry,
}

impl Pattern {
    pub fn new(grid: &Geometry, blank_home: Cell, cells: CellSet) -> Pattern {
        let shape = grid.shape;
        // Upright tables build faster, since a vertical move passes fewer cells.
        let upright = shape.min(shape.transposed());
        let region = grid.region(cells, blank_home);
        let turned = Symmetry::between(shape, upright).map(|to_table| {
            let turn = |set: CellSet| set.map(|cell| to_table.cell(shape, cell));
            let blank = turn(region).first().expect("a region is never empty");
            let label = Label {
                cells: turn(cells),
                blank,
                ..Label::new(FileKind::Table, upright, cells.len())
            };
            Pattern { cells, table: label, shape, blank_home, to_table }
        });
        turned.max_by_key(|pattern| pattern.table).expect("a shape can be stood upright")
    }

    fn table_cell(&self, cell: Cell) -> Cell {
        self.to_table.cell(self.shape, cell)
    }
}

/// A pattern with its table loaded.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub pattern: Pattern,
    pub table: Arc<Pdb>,
    /// The table's edge for each edge of the board.
    pub edges: Vec<Edge>,
    /// The table's cell for each cell of the board.
    cells: Vec<Cell>,
}

impl Placed {
    /// Loads the patterns' tables, building those that are missing.
    pub fn load(
        store: &TableStore,
        grid: &Geometry,
        patterns: &[Pattern],
        job: &Job<'_>,
    ) -> Result<Vec<Placed>, TableError> {
        let labels: Vec<Label> = patterns.iter().map(|pattern| pattern.table).collect();
        let tables = patterns.iter().zip(store.load(&labels, job)?);
        Ok(tables.map(|(&pattern, table)| Placed::new(grid, pattern, table)).collect())
    }

    fn new(grid: &Geometry, pattern: Pattern, table: Arc<Pdb>) -> Placed {
        let cells: Vec<Cell> = grid.shape.cells().map(|cell| pattern.table_cell(cell)).collect();
        let turned = |&(one, other): &(Cell, Cell)| {
            table.graph.grid.edge_between(cells[one.index()], cells[other.index()])
        };
        Placed { pattern, edges: grid.edges.iter().map(turned).collect(), cells, table }
    }

    /// The entry of a board, given as the goal cell of what is on each cell.
    pub fn entry(&self, homes: &[Cell]) -> TableEntry {
        let goal_cells = self.pattern.table.cells;
        let (mut occupied, mut blank) = (CellSet::EMPTY, Cell(0));
        let mut tile_on = [0; MAX_CELLS];
        for (&cell, &home) in self.cells.iter().zip(homes) {
            if self.pattern.cells.contains(home) {
                occupied = occupied | CellSet::of(cell);
                tile_on[cell.index()] = goal_cells.count_before(self.cells[home.index()]) as u8;
            } else if home == self.pattern.blank_home {
                blank = cell;
            }
        }
        let mut tiles = [0; MAX_TILES];
        tiles
            .iter_mut()
            .zip(occupied.iter())
            .for_each(|(tile, cell)| *tile = tile_on[cell.index()]);
        TableEntry {
            block: self.table.graph.block_of(occupied, blank),
            order: TileOrder::of(&tiles[..occupied.len()]),
        }
    }

    /// Each board's entry and its distance. `None` if its tiles cannot get home.
    pub fn readings(&self, boards: &[&[Cell]]) -> Vec<Option<(TableEntry, Length)>> {
        let entries: Vec<TableEntry> = boards.iter().map(|homes| self.entry(homes)).collect();
        let distances = Isa::best().run(
            #[inline(always)]
            || self.table.distances(&entries),
        );
        entries.into_iter().zip(distances).map(|(entry, found)| Some((entry, found?))).collect()
    }

    /// The same on boards that are solvable, where only a damaged table can fail.
    pub fn checked_readings(
        &self,
        boards: &[&[Cell]],
    ) -> Result<Vec<(TableEntry, Length)>, TableError> {
        let path = || self.pattern.table.file_name().into();
        let readings = self.readings(boards).into_iter().collect::<Option<_>>();
        readings.ok_or_else(|| TableError::Damaged { path: path(), damage: Damage::Contents })
    }

    /// The reading after one of the pattern's tiles has crossed the board's `edge`.
    pub fn step(
        &self,
        (entry, distance): (TableEntry, Length),
        edge: Edge,
    ) -> (TableEntry, Length) {
        let next = self.table.graph.step(entry, self.edges[usize::from(edge.0)]);
        (next, self.table.distance_after(distance, next))
    }

    /// As [`step`](Placed::step) for many readings, whose cache misses then overlap.
    #[inline(always)]
    pub fn step_all(&self, readings: &mut [(TableEntry, Length)], edges: &[Edge]) {
        let edges = edges.iter().map(|edge| self.edges[usize::from(edge.0)]);
        self.table.step_all(readings, edges);
    }
}

impl Geometry {
    pub fn for_tables(shape: Shape) -> Result<Geometry, TableError> {
        (shape.area() <= MAX_CELLS)
            .then(|| Geometry::new(shape))
            .ok_or(TableError::ShapeTooLarge { shape })
    }
}
