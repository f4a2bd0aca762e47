//! Choosing how to paint a goal.
//!
//! Tiles of one colour in the puzzle must get one paint, or a table would overestimate.

use std::collections::BTreeSet;

use crate::board::{Cell, Puzzle, Shape, Symmetry};
use crate::container::{Kind, Label, MAX_PAINTS, Painting};

/// A table, and how a puzzle lies on it.
#[derive(Clone, Debug)]
pub(crate) struct View {
    pub label: Label,
    /// The table's cell for each of the puzzle's.
    pub cells: Vec<Cell>,
    /// By a tile's home.
    paints: Vec<u8>,
}

impl View {
    /// The state of a board, given as the home of what is on each cell.
    pub fn state(&self, homes: &[Cell]) -> (Painting, Cell) {
        let mut paints = vec![None; homes.len()];
        for (cell, home) in self.cells.iter().zip(homes) {
            let is_tile = self.cells[home.index()] != self.label.blank;
            paints[cell.index()] = is_tile.then(|| self.paints[home.index()]);
        }
        let blank = paints.iter().position(Option::is_none).expect("every board has a blank");
        (Painting::of(paints.into_iter().flatten()), Cell(blank as u16))
    }
}

/// An order of the cells. Each paint gets a run of it.
#[derive(Clone, Copy)]
enum Order {
    /// Bands across the board, which fall by this many eighths of a row with each column.
    Bands(isize),
    Quarters,
}

/// The most useful come first. Each is also used on the transposed board.
const ORDERS: [Order; 4] = [Order::Bands(7), Order::Bands(1), Order::Bands(-3), Order::Quarters];

impl Order {
    fn rank(self, shape: Shape, (column, row): (usize, usize)) -> (isize, usize, usize) {
        let part = match self {
            Order::Bands(slope) => 8 * row as isize + slope * column as isize,
            Order::Quarters => {
                (2 * (2 * row / shape.height()) + 2 * column / shape.width()) as isize
            }
        };
        (part, row, column)
    }
}

/// The views for a puzzle of at most 16 cells, in tables of at most so many paints. The first are the
/// most useful, and a goal that needs no painting over has just one.
pub(crate) fn views(puzzle: &Puzzle, paints: usize) -> Vec<View> {
    let (shape, colours) = (puzzle.shape(), puzzle.goal_colours());
    let leaders: BTreeSet<Cell> =
        colours.iter().copied().filter(|&it| it != puzzle.goal().blank()).collect();
    if leaders.len() <= paints {
        let paint = |colour: &Cell| leaders.range(..colour).count().min(paints - 1) as u8;
        return vec![view(puzzle, &colours.iter().map(paint).collect::<Vec<u8>>())];
    }
    // Turning the goal one way for all lets mirrored goals share their tables.
    let turns = Symmetry::between(shape, shape);
    let turn = turns
        .max_by_key(|turn| turn.cell(shape, puzzle.goal().blank()))
        .expect("one is the identity");
    let mut views: Vec<View> = Vec::new();
    for (order, is_transposed) in ORDERS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut cells: Vec<Cell> = shape.cells().collect();
        cells.sort_by_key(|&cell| {
            let (column, row) = shape.place(turn.cell(shape, cell));
            match is_transposed {
                true => order.rank(shape.transposed(), (row, column)),
                false => order.rank(shape, (column, row)),
            }
        });
        let painted = paint_in_order(&cells, &colours, paints);
        let next = view(puzzle, &painted);
        if !views.iter().any(|known| groups_alike(known, &next, puzzle)) {
            views.push(next);
        }
    }
    views
}

/// Gives about equally many cells each paint. A colour goes where its first cell does.
fn paint_in_order(cells: &[Cell], colours: &[Cell], paints: usize) -> Vec<u8> {
    let (mut paint_of, mut painted) = (vec![None; cells.len()], 0);
    let mut last = None::<usize>;
    for cell in cells {
        let colour = colours[cell.index()];
        if paint_of[colour.index()].is_none() {
            // A large colour must not use up paints that small ones could have.
            let paint = (painted * paints / cells.len()).min(last.map_or(0, |last| last + 1));
            (paint_of[colour.index()], last) = (Some(paint as u8), Some(paint));
            painted += colours.iter().filter(|&&it| it == colour).count();
        }
    }
    colours.iter().map(|colour| paint_of[colour.index()].expect("all cells were passed")).collect()
}

/// Whether two views put the same tiles together, and so give the same bound.
fn groups_alike(one: &View, other: &View, puzzle: &Puzzle) -> bool {
    let tiles =
        puzzle.shape().cells().filter(|&cell| cell != puzzle.goal().blank()).map(Cell::index);
    let mut pairs =
        tiles.clone().flat_map(|first| tiles.clone().map(move |second| (first, second)));
    pairs.all(|(first, second)| {
        (one.paints[first] == one.paints[second]) == (other.paints[first] == other.paints[second])
    })
}

/// Of all the ways to turn a painted goal and to name its paints, one is stored.
fn view(puzzle: &Puzzle, painted: &[u8]) -> View {
    let (shape, blank) = (puzzle.shape(), puzzle.goal().blank());
    // Moves along a row need no look-up, so rows should be long.
    let frame: Shape = if shape.width() < shape.height() { shape.transposed() } else { shape };
    let turned = Symmetry::between(shape, frame).map(|symmetry| {
        let cells: Vec<Cell> = shape.cells().map(|cell| symmetry.cell(shape, cell)).collect();
        let tiles = |paint: u8| {
            shape.cells().filter(move |&it| it != blank && painted[it.index()] == paint)
        };
        let mut names: [u8; MAX_PAINTS] = std::array::from_fn(|paint| paint as u8);
        // Larger groups come first, so that tables share a ranking.
        names.sort_by_key(|&it| {
            (std::cmp::Reverse(tiles(it).count()), tiles(it).map(|it| cells[it.index()]).min())
        });
        let name =
            |paint: &u8| names.iter().position(|it| it == paint).expect("all are named") as u8;
        let label = Label {
            blank: cells[blank.index()],
            metric: puzzle.metric(),
            ..Label::new(Kind::Painted, frame, 0)
        };
        let mut view = View { label, cells, paints: painted.iter().map(name).collect() };
        view.label.painting = view.state(&shape.cells().collect::<Vec<_>>()).0;
        view
    });
    turned.max_by_key(|view| view.label).expect("the frame is the shape or its transpose")
}
