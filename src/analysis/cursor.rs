//! The pattern tables for a search of the caller's own.

use crate::board::{Board, Cell, Length, Move, Puzzle, Tile};
use crate::container::TableError;
use crate::heuristic::{Additive, Reading};
use crate::pdb::Catalogue;
use crate::solver::{Control, LoadedSetting, Options, Solver};

/// A catalogue's tables for one goal. Any number of threads may hold [`Cursor`]s on them.
#[derive(Clone, Debug)]
pub struct AdditiveTables {
    additive: Additive,
    goal: Board,
    /// The goal cell of each tile.
    homes: Vec<Cell>,
    /// For each tile, the patterns that have it, and the partitions that leave it out.
    patterns_with: Vec<Vec<usize>>,
    partitions_without: Vec<Vec<usize>>,
    /// For each pattern, the partitions that have it.
    partitions_with: Vec<Vec<usize>>,
}

impl Solver {
    /// Loads the tables of a catalogue for a goal of up to 25 cells, and builds those that it lacks.
    pub fn additive_tables(
        &self,
        goal: &Board,
        catalogue: &Catalogue,
        control: &Control<'_>,
    ) -> Result<AdditiveTables, TableError> {
        let options = &Options { catalogue: catalogue.clone(), ..Options::default() };
        let loaded = self.heuristic_for(&goal.into(), None, options, control)?;
        let additive = loaded.as_deref().and_then(LoadedSetting::additive);
        let additive = additive.ok_or(TableError::ShapeTooLarge { shape: goal.shape() })?;
        Ok(AdditiveTables::new(additive.clone(), goal))
    }
}

fn places<T>(items: &[T], fits: impl Fn(&T) -> bool) -> Vec<usize> {
    (0..items.len()).filter(|&place| fits(&items[place])).collect()
}

impl AdditiveTables {
    fn new(additive: Additive, goal: &Board) -> AdditiveTables {
        let (Additive { patterns, partitions, members, .. }, homes) =
            (&additive, goal.cells_of_tiles());
        let with = |&home: &Cell| places(patterns, |it| it.pattern.cells.contains(home));
        let without = |&home: &Cell| places(partitions, |it| !it.covered().contains(home));
        let having = |pattern: usize| places(members, |it| it.contains(&pattern));
        AdditiveTables {
            patterns_with: homes.iter().map(with).collect(),
            partitions_without: homes.iter().map(without).collect(),
            partitions_with: (0..patterns.len()).map(having).collect(),
            goal: goal.clone(),
            homes,
            additive,
        }
    }

    /// The tiles of each pattern, in the order of [`Cursor::pattern_values`]. Those of the first
    /// partition come first, and a pattern that partitions share comes once.
    pub fn patterns(&self) -> Vec<Vec<Tile>> {
        let cells = self.additive.patterns.iter().map(|placed| placed.pattern.cells);
        cells.map(|cells| cells.iter().map(|home| self.goal.tile_at(home)).collect()).collect()
    }

    /// Reads the tables for a board, which takes some microseconds for each pattern. It fails if the
    /// board has another shape or cannot reach the goal.
    pub fn cursor(&self, board: &Board) -> Result<Cursor<'_>, TableError> {
        let (expected, found) = (self.goal.shape(), board.shape());
        if expected != found {
            return Err(TableError::WrongShape { expected, found });
        }
        let puzzle = Puzzle::between(board.clone(), self.goal.clone());
        let homes = puzzle.is_solvable().then(|| puzzle.homes()).ok_or(TableError::Unreachable)?;
        let readings = self.additive.readings(&homes)?;
        let sums = self.additive.values(&homes, &readings).collect();
        Ok(Cursor { tables: self, board: board.clone(), readings, sums })
    }
}

/// A board and its lower bound in single-tile moves, which follows each move in constant time: by one
/// look-up for each pattern that has the moved tile. `examples/own_ida.rs` runs IDA* on it.
///
/// ```
/// use tilestar::{Catalogue, Control, Goal, Length, Move, Solver, TableStore};
///
/// let solver = Solver::without_threads(TableStore::in_memory());
/// let goal = Goal::Last.board("3x3".parse()?)?;
/// let tables = solver.additive_tables(&goal, &Catalogue::default(), &Control::new())?;
/// let mut cursor = tables.cursor(&"1 2 3/4 5 6/0 7 8".parse()?)?;
/// assert_eq!(cursor.value(), Length(2));
/// cursor.slide(Move::Right);
/// assert_eq!(cursor.value(), Length(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cursor<'t> {
    tables: &'t AdditiveTables,
    board: Board,
    readings: Vec<Reading>,
    /// The value of each partition.
    sums: Vec<Length>,
}

impl Cursor<'_> {
    /// The board after the moves so far.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The best partition's sum. No solution is shorter, and it is 0 only on the goal.
    pub fn value(&self) -> Length {
        self.sums.iter().copied().max().unwrap_or_default()
    }

    /// For each of the [patterns](AdditiveTables::patterns), the fewest moves of its own tiles that
    /// bring them home.
    pub fn pattern_values(&self) -> impl ExactSizeIterator<Item = Length> {
        self.readings.iter().map(|reading| reading.1)
    }

    /// Plays one move and returns the tile that slid, or `None` at the board's edge. The
    /// [inverse](Move::inverse) takes it back.
    pub fn slide(&mut self, step: Move) -> Option<Tile> {
        let (tables, to) = (self.tables, self.board.blank());
        let (tile, from) = (self.board.slide(step)?, self.board.blank());
        let edge = tables.additive.grid.edge_between(from, to);
        let mut change = |partitions: &[usize], before: u32, after: u32| {
            partitions.iter().for_each(|&it| self.sums[it] = self.sums[it] + after - before)
        };
        for &pattern in &tables.patterns_with[tile.index()] {
            let before = self.readings[pattern];
            self.readings[pattern] = tables.additive.patterns[pattern].step(before, edge);
            change(&tables.partitions_with[pattern], before.1.0, self.readings[pattern].1.0);
        }
        let distance = |cell| self.board.shape().distance(cell, tables.homes[tile.index()]);
        change(&tables.partitions_without[tile.index()], distance(from), distance(to));
        Some(tile)
    }
}
