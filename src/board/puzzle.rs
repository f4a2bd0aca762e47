//! A start, a goal, and the rules for getting there.
//!
//! Each move swaps two cells and takes the blank one step. So the permutation between two boards
//! that reach each other has the parity of the distance between their blanks, and on a rectangle
//! that condition is also enough (Johnson and Story, 1879). Two tiles of one colour can trade homes, so
//! with them every board is solvable.

use std::sync::Arc;

use super::{
    Board, BoardError, Cell, Colours, ColoursError, Cost, Costs, CostsError, Goal, Length, Move,
    Pricing, Shape, SlideMetric, Tile,
};

/// A board to solve, and the board to reach.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    start: Board,
    goal: Board,
    metric: SlideMetric,
    colouring: Option<Arc<Colouring>>,
    pricing: Option<Arc<Pricing>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Colouring {
    colours: Colours,
    /// For each goal cell, the first cell of its colour.
    leaders: Vec<Cell>,
    /// Whether any two cells share a colour.
    has_twins: bool,
}

impl From<&Board> for Puzzle {
    /// The puzzle that starts on this goal.
    fn from(goal: &Board) -> Puzzle {
        Puzzle::between(goal.clone(), goal.clone())
    }
}

impl Puzzle {
    /// Fails if the goal is a board of another shape.
    pub fn new(start: Board, goal: &Goal) -> Result<Puzzle, BoardError> {
        let goal = goal.board(start.shape())?;
        Ok(Puzzle::between(start, goal))
    }

    /// For two boards of one shape.
    pub(crate) fn between(start: Board, goal: Board) -> Puzzle {
        assert_eq!(start.shape(), goal.shape());
        Puzzle { start, goal, metric: SlideMetric::default(), colouring: None, pricing: None }
    }

    /// The same puzzle, with its moves counted in `metric`.
    pub fn with_metric(self, metric: SlideMetric) -> Puzzle {
        Puzzle { metric, ..self }
    }

    /// The same puzzle, solved once each tile is on a cell of its home's colour.
    ///
    /// ```
    /// use tilestar::{Colours, Goal, Puzzle};
    ///
    /// let puzzle = Puzzle::new("2 1 3/4 5 6/7 8 0".parse()?, &Goal::Last)?;
    /// assert!(!puzzle.is_solvable());
    /// assert!(puzzle.with_colours(&Colours::Rows)?.is_solved_by(&[]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_colours(self, colours: &Colours) -> Result<Puzzle, ColoursError> {
        let leaders = colours.leaders(&self.goal)?;
        let has_twins = !leaders.iter().copied().eq(self.shape().cells());
        let colouring = Colouring { colours: colours.clone(), leaders, has_twins };
        Ok(Puzzle { colouring: Some(Arc::new(colouring)), ..self })
    }

    /// The same puzzle, in which the best solution is the cheapest. It must have single-tile moves and no
    /// colours.
    ///
    /// ```
    /// use tilestar::{Cost, Costs, Goal, Move, Puzzle};
    ///
    /// let puzzle = Puzzle::new("1 2 3/4 5 6/0 7 8".parse()?, &Goal::Last)?.with_costs(&Costs::Heavy)?;
    /// assert_eq!(puzzle.cost(&[Move::Right, Move::Right]), Some(Cost(15.0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_costs(self, costs: &Costs) -> Result<Puzzle, CostsError> {
        let puzzle = Puzzle { pricing: Some(Arc::new(Pricing::new(costs, self.shape())?)), ..self };
        if puzzle.mixes_rules() { Err(CostsError::OtherRules) } else { Ok(puzzle) }
    }

    pub(crate) fn mixes_rules(&self) -> bool {
        self.pricing.is_some()
            && (self.metric != SlideMetric::SingleTile || self.colouring.is_some())
    }

    /// What its tiles cost to move, if that is given.
    pub fn costs(&self) -> Option<&Costs> {
        self.pricing().map(|pricing| &pricing.costs)
    }

    /// What the moves cost, if it has costs. They count as far as they are legal.
    pub fn cost(&self, moves: &[Move]) -> Option<Cost> {
        Some(self.pricing()?.cost(self.moved_tiles(moves)))
    }

    /// The cost that a bound of a search stands for. Without costs it is the same number.
    pub fn cost_of_bound(&self, bound: Length) -> Cost {
        self.pricing().map_or(bound.into(), |pricing| pricing.step.times(bound.0.into()))
    }

    pub(crate) fn pricing(&self) -> Option<&Pricing> {
        self.pricing.as_deref()
    }

    /// Whether some tiles cost more than others. If not, a search may as well count moves.
    pub(crate) fn is_priced(&self) -> bool {
        self.pricing().is_some_and(|pricing| !pricing.is_uniform)
    }

    /// For each goal cell, the price of its tile.
    pub(crate) fn prices(&self) -> Vec<u32> {
        let price = |&tile: &Tile| self.pricing().map_or(1, |pricing| pricing.price(tile));
        self.goal.tiles().iter().map(price).collect()
    }

    /// What a search makes least: the moves in the metric, or the sum of their prices.
    pub(crate) fn measure(&self, moves: &[Move]) -> u64 {
        match self.pricing() {
            Some(pricing) => self.moved_tiles(moves).map(|it| u64::from(pricing.price(it))).sum(),
            None => self.metric.length(moves).0.into(),
        }
    }

    fn moved_tiles(&self, moves: &[Move]) -> impl Iterator<Item = Tile> {
        let mut board = self.start.clone();
        moves.iter().map_while(move |&step| board.slide(step))
    }

    /// The Manhattan distance, with each tile's share times its price.
    pub(crate) fn priced_manhattan(&self) -> u64 {
        let (shape, prices) = (self.shape(), self.prices());
        let tiles = shape.cells().zip(self.homes()).filter(|&(cell, _)| cell != self.start.blank());
        tiles.map(|(cell, home)| u64::from(shape.distance(cell, home) * prices[home.index()])).sum()
    }

    /// What counts as one move.
    pub fn metric(&self) -> SlideMetric {
        self.metric
    }

    /// The colours of the goal's cells, if it has any.
    pub fn colours(&self) -> Option<&Colours> {
        self.colouring.as_ref().map(|colouring| &colouring.colours)
    }

    /// The board to solve.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board to reach.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The shape of both boards.
    pub fn shape(&self) -> Shape {
        self.start.shape()
    }

    /// Whether any moves lead from the start to the goal.
    pub fn is_solvable(&self) -> bool {
        if self.has_twins() {
            return true;
        }
        let mut homes = self.homes();
        let mut swaps = 0;
        for cell in 0..homes.len() {
            while homes[cell].index() != cell {
                let home = homes[cell].index();
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        swaps % 2 == self.shape().distance(self.start.blank(), self.goal.blank()) % 2
    }

    /// Whether `moves` are legal and end on the goal.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.start.after(moves).is_ok_and(|end| {
            end == self.goal || (self.has_twins() && self.misplaced_cells(&end) == 0)
        })
    }

    /// How many cells of a board of this shape lack the tile, or the colour, that the goal has there.
    pub fn misplaced_cells(&self, board: &Board) -> usize {
        let colours = self.colours_on(board).into_iter().zip(self.goal_colours());
        colours.filter(|(found, wanted)| found != wanted).count()
    }

    /// The sum of the tiles' distances from their goal cells. In single-tile moves and without
    /// colours, every solution is at least this long, and longer by an even number.
    pub fn manhattan(&self) -> Length {
        let shape = self.shape();
        let tiles = shape.cells().zip(self.homes()).filter(|&(cell, _)| cell != self.start.blank());
        Length(tiles.map(|(cell, home)| shape.distance(cell, home)).sum())
    }

    /// A length that no solution is below, and that all are some strides of the metric above.
    pub(crate) fn least_length(&self) -> Length {
        match self.metric {
            SlideMetric::MultiTile => Length(0),
            SlideMetric::SingleTile if self.has_twins() => {
                Length(self.shape().distance(self.start.blank(), self.goal.blank()))
            }
            SlideMetric::SingleTile if self.is_priced() => Length::up_to(self.priced_manhattan()),
            SlideMetric::SingleTile => self.manhattan(),
        }
    }

    /// Whether any two tiles share a colour.
    pub(crate) fn has_twins(&self) -> bool {
        self.colouring.as_ref().is_some_and(|colouring| colouring.has_twins)
    }

    /// Whether each tile counts as a move, costs as much as any other and has one home, as catalogues and the Manhattan distance
    /// assume.
    pub fn is_plain(&self) -> bool {
        self.metric == SlideMetric::SingleTile && !self.has_twins() && !self.is_priced()
    }

    /// For each cell, the colour that it must end with. A colour is named by its first goal cell.
    pub(crate) fn goal_colours(&self) -> Vec<Cell> {
        match &self.colouring {
            Some(colouring) => colouring.leaders.clone(),
            None => self.shape().cells().collect(),
        }
    }

    /// For each cell, the colour that starts on it. Without colours these are the homes.
    pub(crate) fn start_colours(&self) -> Vec<Cell> {
        self.colours_on(&self.start)
    }

    fn colours_on(&self, board: &Board) -> Vec<Cell> {
        let (goal_cells, colours) = (self.goal.cells_of_tiles(), self.goal_colours());
        board.tiles().iter().map(|tile| colours[goal_cells[tile.index()].index()]).collect()
    }

    /// For each cell, the goal cell of what starts on it. Searches name tiles this way, so that
    /// all goals look alike to them.
    pub(crate) fn homes(&self) -> Vec<Cell> {
        let goal_cells = self.goal.cells_of_tiles();
        self.start.tiles().iter().map(|tile| goal_cells[tile.index()]).collect()
    }

    /// From the goal to the start. [`Move::undoing`] turns its solutions into this puzzle's.
    pub(crate) fn reversed(&self) -> Puzzle {
        assert!(!self.has_twins(), "colours belong to the goal's cells");
        Puzzle { start: self.goal.clone(), goal: self.start.clone(), ..self.without_colours() }
    }

    pub(crate) fn without_colours(&self) -> Puzzle {
        Puzzle { colouring: None, ..self.clone() }
    }

    /// The puzzle that is left after some moves, if they are legal.
    pub(crate) fn after(&self, moves: &[Move]) -> Option<Puzzle> {
        Some(self.starting_at(self.start.after(moves).ok()?))
    }

    /// The same goal and rules, from another board of this shape.
    pub(crate) fn starting_at(&self, start: Board) -> Puzzle {
        assert_eq!(start.shape(), self.shape());
        let (colouring, pricing) = (self.colouring.clone(), self.pricing.clone());
        Puzzle { start, goal: self.goal.clone(), colouring, pricing, ..*self }
    }
}
