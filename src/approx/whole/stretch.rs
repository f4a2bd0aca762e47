//! A part of a path, as a puzzle of its own.

use std::ops::Range;

use super::level::MOST_CELLS;
use crate::approx::assign::with_near_homes;
use crate::board::{Board, Cell, Cost, Costs, Move, Puzzle, Shape, SlideMetric};

/// Columns and rows, the ends included.
#[derive(Clone, Copy)]
struct BoundingBox {
    low: [i32; 2],
    high: [i32; 2],
}

impl BoundingBox {
    fn with(self, place: [i32; 2]) -> BoundingBox {
        let low = [0, 1].map(|axis| self.low[axis].min(place[axis]));
        BoundingBox { low, high: [0, 1].map(|axis| self.high[axis].max(place[axis])) }
    }

    fn sides(self) -> [usize; 2] {
        [0, 1].map(|axis| (self.high[axis] - self.low[axis] + 1) as usize)
    }

    /// The sides, if they must be at least those of `least`.
    fn sides_from(self, least: Shape) -> [usize; 2] {
        [self.sides()[0].max(least.width()), self.sides()[1].max(least.height())]
    }
}

/// A path on a board, with the blank's column and row before each move and after the last.
pub(super) struct PathTrace<'a> {
    pub moves: &'a [Move],
    places: Vec<[i32; 2]>,
    board: Shape,
    metric: SlideMetric,
    /// The smallest puzzle to cut out.
    frame: Shape,
    /// If tiles share colours or differ in price: the colour on each cell, and how many moves that has been taken through.
    colours: Option<(Vec<Cell>, usize)>,
    /// By home, if they differ.
    prices: Option<Vec<u32>>,
}

impl<'a> PathTrace<'a> {
    pub fn new(puzzle: &Puzzle, moves: &'a [Move], frame: Shape) -> PathTrace<'a> {
        let (column, row) = puzzle.shape().place(puzzle.start().blank());
        let mut places = vec![[column as i32, row as i32]];
        for &step in moves {
            let (last, heading) = (places[places.len() - 1], step.heading());
            places.push([last[0] + heading[0], last[1] + heading[1]]);
        }
        let prices = puzzle.is_priced().then(|| puzzle.prices());
        let colours = (puzzle.has_twins() || prices.is_some()).then(|| (puzzle.start_colours(), 0));
        PathTrace {
            moves,
            places,
            board: puzzle.shape(),
            metric: puzzle.metric(),
            frame,
            colours,
            prices,
        }
    }

    /// The longest stretch of at most `most` moves up to `end` that a beam can take.
    pub fn stretch_before(&self, end: usize, most: usize) -> Range<usize> {
        let mut bounds = BoundingBox { low: self.places[end], high: self.places[end] };
        let fitting = (end.saturating_sub(most)..end).rev().take_while(|&start| {
            bounds = bounds.with(self.places[start]);
            bounds.sides_from(self.frame).iter().product::<usize>() <= MOST_CELLS
        });
        let start = fitting.last().unwrap_or(end);
        // A cut within a multi-tile move would make two of it.
        let is_between_moves = |&cut: &usize| {
            self.metric == SlideMetric::SingleTile
                || cut == 0
                || self.moves[cut - 1] != self.moves[cut]
        };
        (start..end).find(is_between_moves).unwrap_or(start)..end
    }

    /// The puzzle that a stretch solves, on the cells that its blank visits and a margin round them.
    /// Stretches must be asked for in order.
    pub fn puzzle(&mut self, stretch: Range<usize>, rng: &mut fastrand::Rng) -> Puzzle {
        let first = self.places[stretch.start];
        let places = self.places[stretch.start..=stretch.end].iter();
        let bounds =
            places.fold(BoundingBox { low: first, high: first }, |bounds, &it| bounds.with(it));
        let room = [self.board.width(), self.board.height()];
        let mut sides = bounds.sides_from(self.frame);
        let roomier = [0, 1].map(|axis| sides[axis].max(bounds.sides()[axis] + 2).min(room[axis]));
        if roomier[0] * roomier[1] <= MOST_CELLS {
            sides = roomier;
        }
        let shape =
            Shape::new(sides[0], sides[1]).expect("it lies between the frame and the board");
        let [left, top] = [0, 1].map(|axis| {
            let margin = (sides[axis] - bounds.sides()[axis]) as i32 / 2;
            (bounds.low[axis] - margin).clamp(0, (room[axis] - sides[axis]) as i32) as usize
        });
        let mut tiles: Vec<u16> = (0..shape.area() as u16).collect();
        tiles.swap(0, shape.cell_at(first[0] as usize - left, first[1] as usize - top).index());
        let start = Board::new(shape, tiles).expect("each tile is there once");
        let goal = start.after(&self.moves[stretch.clone()]).expect("the cells hold the stretch");
        let puzzle = Puzzle::between(start, goal).with_metric(self.metric);
        let Some((colours, played)) = &mut self.colours else { return puzzle };
        let index =
            |[column, row]: [i32; 2]| self.board.cell_at(column as usize, row as usize).index();
        for pair in self.places[*played..=stretch.start].windows(2) {
            colours.swap(index(pair[0]), index(pair[1]));
        }
        *played = stretch.start;
        let colour = |(column, row)| colours[self.board.cell_at(left + column, top + row).index()];
        let colours: Vec<Cell> = shape.cells().map(|cell| colour(shape.place(cell))).collect();
        let Some(prices) = &self.prices else { return with_near_homes(&puzzle, &colours, rng) };
        let cells = puzzle.start().cells_of_tiles();
        let costs =
            cells[1..].iter().map(|cell| Cost(prices[colours[cell.index()].index()].into()));
        puzzle.clone().with_costs(&Costs::List(costs.collect())).unwrap_or(puzzle)
    }
}
