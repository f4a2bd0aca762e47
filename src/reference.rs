//! Plain, slow answers for tests to compare with. They share no code with the searches.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;

use crate::board::{Board, Colours, Goal, Length, Move, Puzzle, RandomBoards, Shape, SlideMetric};

/// The named goals, and a shuffled one with the blank's home on the top edge.
pub(crate) fn goals(shape: &str) -> Vec<Board> {
    let shape: Shape = shape.parse().unwrap();
    let mut goals: Vec<Board> = Goal::NAMED.iter().map(|goal| goal.board(shape).unwrap()).collect();
    let mut shuffled = RandomBoards::new(goals[0].clone(), Some(7)).next().unwrap();
    for step in [Move::Up, Move::Left] {
        while shuffled.slide(step).is_some() {}
    }
    shuffled.slide(Move::Right);
    goals.push(shuffled);
    goals
}

pub(crate) fn puzzle(start: &Board, goal: &Board) -> Puzzle {
    Puzzle::new(start.clone(), &Goal::Board(goal.clone())).unwrap()
}

/// The distance of every board that reaches `goal`.
pub(crate) fn distances(goal: &Board) -> FxHashMap<Board, Length> {
    let mut distances = FxHashMap::from_iter([(goal.clone(), Length(0))]);
    let mut queue = VecDeque::from([(goal.clone(), Length(0))]);
    while let Some((board, distance)) = queue.pop_front() {
        for next in Move::ALL.into_iter().filter_map(|step| board.after(&[step]).ok()) {
            distances.entry(next).or_insert_with_key(|next| {
                queue.push_back((next.clone(), distance + 1));
                distance + 1
            });
        }
    }
    distances
}

/// The least cost from every board that reaches `goal`, by Dijkstra's search. `costs` begins with tile 1.
pub(crate) fn least_costs(goal: &Board, costs: &[f64]) -> FxHashMap<Board, f64> {
    let (mut settled, mut boards) = (FxHashMap::default(), vec![goal.clone()]);
    // Numbers that are not negative sort as their bits do.
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((bits, number))) = queue.pop() {
        let (board, cost): (Board, _) = (boards[number].clone(), f64::from_bits(bits));
        if settled.contains_key(&board) {
            continue;
        }
        for step in Move::ALL {
            let mut next = board.clone();
            if let Some(tile) = next.slide(step).filter(|_| !settled.contains_key(&next)) {
                queue.push(Reverse(((cost + costs[tile.index() - 1]).to_bits(), boards.len())));
                boards.push(next);
            }
        }
        settled.insert(board, cost);
    }
    settled
}

/// The moves from every solvable board under a puzzle's rules. `colours` has a byte for each goal cell.
pub(crate) fn distances_under(
    goal: &Board,
    metric: SlideMetric,
    colours: &[u8],
) -> FxHashMap<Board, Length> {
    let (cells, blank) = (0..colours.len(), goal.blank().index());
    let twins = cells.clone().flat_map(|one| (0..one).map(move |other| (one, other)));
    let twins: Vec<_> = twins
        .filter(|&(one, other)| colours[one] == colours[other] && one != blank && other != blank)
        .collect();
    let mut distances = FxHashMap::from_iter([(goal.clone(), Length(0))]);
    let mut queue = VecDeque::from([goal.clone()]);
    let mut solved = queue.clone();
    while let Some(board) = solved.pop_front() {
        for &(one, other) in &twins {
            let mut tiles: Vec<u16> = board.tiles().iter().map(|tile| tile.0).collect();
            tiles.swap(one, other);
            let swapped = Board::new(goal.shape(), tiles).unwrap();
            if distances.insert(swapped.clone(), Length(0)).is_none() {
                queue.push_back(swapped.clone());
                solved.push_back(swapped);
            }
        }
    }
    while let Some(board) = queue.pop_front() {
        let distance = distances[&board] + 1;
        for step in Move::ALL {
            let mut next = board.clone();
            while next.slide(step).is_some() {
                if !distances.contains_key(&next) {
                    distances.insert(next.clone(), distance);
                    queue.push_back(next.clone());
                }
                if metric == SlideMetric::SingleTile {
                    break;
                }
            }
        }
    }
    distances
}

/// A puzzle at its goal, with the distance of every solvable board.
pub(crate) struct Ruled {
    solved: Puzzle,
    pub distances: FxHashMap<Board, Length>,
}

impl Ruled {
    /// Both metrics, without colours, under each named colouring and under two random ones.
    pub fn all(shape: &str) -> impl Iterator<Item = Ruled> {
        let (goals, mut rng) = (goals(shape), fastrand::Rng::with_seed(5));
        let shape = goals[0].shape();
        let grid = |colour: &mut dyn FnMut(usize, usize) -> usize| -> Vec<u8> {
            let places = (0..shape.area()).map(|cell| (cell % shape.width(), cell / shape.width()));
            places.map(|(column, row)| b'A' + colour(column, row) as u8).collect()
        };
        let colourings = [
            (None, grid(&mut |column, row| row * shape.width() + column)),
            (Some(Colours::Rows), grid(&mut |_, row| row)),
            (Some(Colours::Columns), grid(&mut |column, _| column)),
            (Some(Colours::Fringe), grid(&mut usize::min)),
            (Some(Colours::Checkerboard), grid(&mut |column, row| (column + row) % 2)),
            (None, grid(&mut |_, _| rng.usize(..3))),
            (None, grid(&mut |_, _| rng.usize(..12))),
        ];
        let metrics = [SlideMetric::SingleTile, SlideMetric::MultiTile];
        let rules =
            metrics.into_iter().flat_map(move |it| colourings.clone().map(|rest| (it, rest)));
        rules.zip(goals.into_iter().cycle()).map(move |((metric, (named, letters)), goal)| {
            let rows: Vec<_> = letters.chunks(shape.width()).map(String::from_utf8_lossy).collect();
            let colours = named.unwrap_or_else(|| rows.join("/").parse().unwrap());
            let solved = puzzle(&goal, &goal).with_metric(metric).with_colours(&colours).unwrap();
            Ruled { distances: distances_under(&goal, metric, &letters), solved }
        })
    }

    pub fn puzzle(&self, start: &Board) -> Puzzle {
        let puzzle = puzzle(start, self.solved.goal()).with_metric(self.solved.metric());
        puzzle.with_colours(self.solved.colours().unwrap()).unwrap()
    }

    /// Seeded boards of both parities, each with its distance if it is solvable.
    pub fn samples(&self, count: usize) -> impl Iterator<Item = (Puzzle, Option<Length>)> {
        let boards = RandomBoards::new(self.solved.goal().clone(), Some(9)).take(count).enumerate();
        boards.map(|(nth, mut board)| {
            if nth % 4 == 3 {
                board.swap_two_tiles();
            }
            (self.puzzle(&board), self.distances.get(&board).copied())
        })
    }
}
