//! One pattern's table, as the public API gives it.

use super::pattern::{Pattern, Placed};
use super::store::{Job, TableStore};
use crate::board::{Board, Cell, CellSet, Geometry, Length, Tile};
use crate::container::{MAX_TILES, TableError};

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
        self.placed.readings(&[&homes])[0].map(|(_, value)| value).ok_or(TableError::Unreachable)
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
        let grid = Geometry::for_tables(goal.shape())?;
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
        let placed = Placed::load(self, &grid, &[pattern], job)?.remove(0);
        Ok(PatternTable { placed, homes })
    }
}
