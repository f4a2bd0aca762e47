//! Choosing how to merge a goal's colours into classes.
//!
//! Tiles of one colour in the puzzle must get one class, or a table would overestimate.

use std::collections::BTreeSet;

use crate::board::{Cell, Puzzle, Shape, Symmetry};
use crate::container::{Arrangement, FileKind, Label, MAX_CLASSES};

/// A table, and how a puzzle lies on it.
#[derive(Clone, Debug)]
pub(crate) struct Abstraction {
    pub label: Label,
    /// The table's cell for each of the puzzle's.
    pub cells: Vec<Cell>,
    /// By a tile's home.
    classes: Vec<u8>,
}

impl Abstraction {
    /// The state of a board, given as the home of what is on each cell.
    pub fn state(&self, homes: &[Cell]) -> (Arrangement, Cell) {
        let mut classes = vec![None; homes.len()];
        for (cell, home) in self.cells.iter().zip(homes) {
            let is_tile = self.cells[home.index()] != self.label.blank;
            classes[cell.index()] = is_tile.then(|| self.classes[home.index()]);
        }
        let blank = classes.iter().position(Option::is_none).expect("every board has a blank");
        (Arrangement::of(classes.into_iter().flatten()), Cell(blank as u16))
    }
}

/// An order of the cells. Each class gets a run of it.
#[derive(Clone, Copy)]
enum ColourOrder {
    /// Bands across the board, which fall by this many eighths of a row with each column.
    Bands(isize),
    Quarters,
}

/// The most useful come first. Each is also used on the transposed board.
const ORDERS: [ColourOrder; 4] =
    [ColourOrder::Bands(7), ColourOrder::Bands(1), ColourOrder::Bands(-3), ColourOrder::Quarters];

impl ColourOrder {
    fn rank(self, shape: Shape, (column, row): (usize, usize)) -> (isize, usize, usize) {
        let part = match self {
            ColourOrder::Bands(slope) => 8 * row as isize + slope * column as isize,
            ColourOrder::Quarters => {
                (2 * (2 * row / shape.height()) + 2 * column / shape.width()) as isize
            }
        };
        (part, row, column)
    }
}

/// The abstractions for a puzzle of at most 16 cells, in tables of at most so many classes. The first are the
/// most useful, and a goal that needs no merging has just one.
pub(crate) fn abstractions(puzzle: &Puzzle, classes: usize) -> Vec<Abstraction> {
    let (shape, colours) = (puzzle.shape(), puzzle.goal_colours());
    let leaders: BTreeSet<Cell> =
        colours.iter().copied().filter(|&it| it != puzzle.goal().blank()).collect();
    if leaders.len() <= classes {
        let class = |colour: &Cell| leaders.range(..colour).count().min(classes - 1) as u8;
        return vec![abstraction(puzzle, &colours.iter().map(class).collect::<Vec<u8>>())];
    }
    // Turning the goal one way for all lets mirrored goals share their tables.
    let turns = Symmetry::between(shape, shape);
    let turn = turns
        .max_by_key(|turn| turn.cell(shape, puzzle.goal().blank()))
        .expect("one is the identity");
    let mut abstractions: Vec<Abstraction> = Vec::new();
    for (order, is_transposed) in ORDERS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut cells: Vec<Cell> = shape.cells().collect();
        cells.sort_by_key(|&cell| {
            let (column, row) = shape.place(turn.cell(shape, cell));
            match is_transposed {
                true => order.rank(shape.transposed(), (row, column)),
                false => order.rank(shape, (column, row)),
            }
        });
        let by_home = merge_in_order(&cells, &colours, classes);
        let next = abstraction(puzzle, &by_home);
        if !abstractions.iter().any(|known| groups_alike(known, &next, puzzle)) {
            abstractions.push(next);
        }
    }
    abstractions
}

/// Gives about equally many cells each class. A colour goes where its first cell does.
fn merge_in_order(cells: &[Cell], colours: &[Cell], classes: usize) -> Vec<u8> {
    let (mut class_of, mut merged) = (vec![None; cells.len()], 0);
    let mut last = None::<usize>;
    for cell in cells {
        let colour = colours[cell.index()];
        if class_of[colour.index()].is_none() {
            // A large colour must not use up classes that small ones could have.
            let class = (merged * classes / cells.len()).min(last.map_or(0, |last| last + 1));
            (class_of[colour.index()], last) = (Some(class as u8), Some(class));
            merged += colours.iter().filter(|&&it| it == colour).count();
        }
    }
    colours.iter().map(|colour| class_of[colour.index()].expect("all cells were passed")).collect()
}

/// Whether two abstractions put the same tiles together, and so give the same bound.
fn groups_alike(one: &Abstraction, other: &Abstraction, puzzle: &Puzzle) -> bool {
    let tiles =
        puzzle.shape().cells().filter(|&cell| cell != puzzle.goal().blank()).map(Cell::index);
    let mut pairs =
        tiles.clone().flat_map(|first| tiles.clone().map(move |second| (first, second)));
    pairs.all(|(first, second)| {
        (one.classes[first] == one.classes[second])
            == (other.classes[first] == other.classes[second])
    })
}

/// Of all the ways to turn an abstract goal and to name its classes, one is stored.
fn abstraction(puzzle: &Puzzle, by_home: &[u8]) -> Abstraction {
    let (shape, blank) = (puzzle.shape(), puzzle.goal().blank());
    // Moves along a row need no look-up, so rows should be long.
    let frame: Shape = if shape.width() < shape.height() { shape.transposed() } else { shape };
    let turned = Symmetry::between(shape, frame).map(|symmetry| {
        let cells: Vec<Cell> = shape.cells().map(|cell| symmetry.cell(shape, cell)).collect();
        let tiles = |class: u8| {
            shape.cells().filter(move |&it| it != blank && by_home[it.index()] == class)
        };
        let mut names: [u8; MAX_CLASSES] = std::array::from_fn(|class| class as u8);
        // Larger groups come first, so that tables share a ranking.
        names.sort_by_key(|&it| {
            (std::cmp::Reverse(tiles(it).count()), tiles(it).map(|it| cells[it.index()]).min())
        });
        let name =
            |class: &u8| names.iter().position(|it| it == class).expect("all are named") as u8;
        let label = Label {
            blank: cells[blank.index()],
            metric: puzzle.metric(),
            ..Label::new(FileKind::Colours, frame, 0)
        };
        let mut abstraction =
            Abstraction { label, cells, classes: by_home.iter().map(name).collect() };
        abstraction.label.arrangement = abstraction.state(&shape.cells().collect::<Vec<_>>()).0;
        abstraction
    });
    turned
        .max_by_key(|abstraction| abstraction.label)
        .expect("the frame is the shape or its transpose")
}
