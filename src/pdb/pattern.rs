//! Patterns, and the tables that serve them.
//!
//! A table depends only on the goal cells and the blank's goal region, up to symmetry. So each
//! pattern is turned to one standard position, and many patterns share a file.

use std::sync::Arc;

use super::graph::Graph;
use super::order::{MAX_TILES, Order};
use super::{
    CellSet, Damage, Edge, Entry, Grid, Job, Kind, Label, MAX_CELLS, Table, TableError, TableStore,
};
use crate::board::{Board, Cell, Length, Shape, Symmetry, Tile};

/// Names one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TableId(pub Label);

impl TableId {
    pub fn graph_label(self) -> Label {
        Graph::label(self.0.shape, self.0.size)
    }

    pub(super) fn goal(self, graph: &Graph) -> Entry {
        Entry { block: graph.block_of(self.0.cells, self.0.blank), order: Order::GOAL }
    }
}

/// Some tiles of a board, named by their goal cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pattern {
    pub cells: CellSet,
    pub table: TableId,
    shape: Shape,
    blank_home: Cell,
    pub to_table: Symmetry,
}

impl Pattern {
    pub fn new(grid: &Grid, blank_home: Cell, cells: CellSet) -> Pattern {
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
                ..Label::new(Kind::Table, upright, cells.len())
            };
            Pattern { cells, table: TableId(label), shape, blank_home, to_table }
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
    pub table: Arc<Table>,
    /// The table's edge for each edge of the board.
    pub edges: Vec<Edge>,
    /// The table's cell for each cell of the board.
    cells: Vec<Cell>,
}

impl Placed {
    pub fn new(grid: &Grid, pattern: Pattern, table: Arc<Table>) -> Placed {
        let cells: Vec<Cell> = grid.shape.cells().map(|cell| pattern.table_cell(cell)).collect();
        let turned = |&(one, other): &(Cell, Cell)| {
            table.graph.grid.edge_between(cells[one.index()], cells[other.index()])
        };
        Placed { pattern, edges: grid.edges.iter().map(turned).collect(), cells, table }
    }

    /// The entry of a board, given as the goal cell of what is on each cell.
    pub fn entry(&self, homes: &[Cell]) -> Entry {
        let goal_cells = self.pattern.table.0.cells;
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
        Entry {
            block: self.table.graph.block_of(occupied, blank),
            order: Order::of(&tiles[..occupied.len()]),
        }
    }

    /// The entry and its distance. `None` if the tiles cannot get home.
    pub fn reading(&self, homes: &[Cell]) -> Option<(Entry, Length)> {
        let entry = self.entry(homes);
        Some((entry, self.table.distance(entry)?))
    }

    /// The same on a board that is solvable, where only a damaged table can fail.
    pub fn checked_reading(&self, homes: &[Cell]) -> Result<(Entry, Length), TableError> {
        let path = || self.pattern.table.0.file_name().into();
        self.reading(homes)
            .ok_or_else(|| TableError::Damaged { path: path(), damage: Damage::Contents })
    }

    /// The reading after one of the pattern's tiles has crossed the board's `edge`.
    pub fn step(&self, (entry, distance): (Entry, Length), edge: Edge) -> (Entry, Length) {
        let next = self.table.graph.step(entry, self.edges[usize::from(edge.0)]);
        (next, self.table.distance_after(distance, next))
    }

    /// As [`step`](Placed::step) for many readings, whose cache misses then overlap.
    #[inline(always)]
    pub fn step_all(&self, readings: &mut [(Entry, Length)], edges: &[Edge]) {
        let edges = edges.iter().map(|edge| self.edges[usize::from(edge.0)]);
        self.table.step_all(readings, edges);
    }
}

/// One pattern's table, for research.
///
/// ```
/// use tilestar::{Board, Control, Goal, Length, Solver, TableStore, Tile};
///
/// # let folder = tempfile::tempdir()?;
/// let solver = Solver::new(TableStore::new(folder.path()), None)?;
/// let goal = Goal::Last.board("3x3".parse()?)?;
/// let table = solver.pattern_table(&goal, &[Tile(1), Tile(2), Tile(3)], &Control::new())?;
/// let board: Board = "4 1 2/0 5 3/7 8 6".parse()?;
/// assert_eq!(table.value(&board)?, Length(3));
/// assert_eq!(table.histogram()[0], 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PatternTable {
    placed: Placed,
    /// The goal cell of each tile.
    homes: Vec<Cell>,
}

impl PatternTable {
    /// The fewest moves of the pattern's tiles that bring them home, with the blank free to go home.
    pub fn value(&self, board: &Board) -> Result<Length, TableError> {
        let expected = self.placed.pattern.shape;
        if board.shape() != expected {
            return Err(TableError::WrongShape { expected, found: board.shape() });
        }
        let homes: Vec<Cell> = board.tiles().iter().map(|tile| self.homes[tile.index()]).collect();
        self.placed.reading(&homes).map(|(_, value)| value).ok_or(TableError::Unreachable)
    }

    /// How many entries have each value, from 0 up.
    pub fn histogram(&self) -> &[u64] {
        self.placed.table.histogram()
    }
}

impl TableStore {
    pub(crate) fn pattern_table(
        &self,
        goal: &Board,
        tiles: &[Tile],
        job: &Job<'_>,
    ) -> Result<PatternTable, TableError> {
        let grid = Grid::for_tables(goal.shape())?;
        if !(1..=MAX_TILES).contains(&tiles.len()) {
            return Err(TableError::PatternSize { tiles: tiles.len() });
        }
        let homes = goal.cells_of_tiles();
        let mut cells = CellSet::EMPTY;
        for &tile in tiles {
            let home = homes
                .get(tile.index())
                .filter(|&&home| tile != Tile::BLANK && !cells.contains(home));
            cells = cells | CellSet::of(*home.ok_or(TableError::PatternTile { tile })?);
        }
        let pattern = Pattern::new(&grid, goal.blank(), cells);
        let placed = self.place(&grid, &[pattern], job)?.remove(0);
        Ok(PatternTable { placed, homes })
    }
}

impl Grid {
    pub fn for_tables(shape: Shape) -> Result<Grid, TableError> {
        (shape.area() <= MAX_CELLS)
            .then(|| Grid::new(shape))
            .ok_or(TableError::ShapeTooLarge { shape })
    }
}
