//! Choosing a home for each tile among the cells of its colour, so that plain searches can run.

use crate::board::{Board, Cell, Puzzle};

/// A tile is tried against this many others of its colour in a pass.
const RIVALS: usize = 64;
const MOST_PASSES: usize = 8;
/// A tile costs `distance × (distance + STRAIGHTNESS)`: long ways cost a little more than their length.
const STRAIGHTNESS: u32 = 6;

/// A solvable puzzle without colours, whose solutions solve `puzzle`, if anything does.
pub(super) fn without_colours(puzzle: &Puzzle, rng: &mut fastrand::Rng) -> Puzzle {
    let plain = puzzle.without_colours();
    if puzzle.has_twins() { with_near_homes(&plain, &puzzle.start_colours(), rng) } else { plain }
}

/// Lets tiles of one colour trade homes while that shortens their ways. `colours` has the colour of
/// what starts on each cell.
pub(super) fn with_near_homes(
    puzzle: &Puzzle,
    colours: &[Cell],
    rng: &mut fastrand::Rng,
) -> Puzzle {
    let (shape, mut homes) = (puzzle.shape(), puzzle.homes());
    let mut cells: Vec<Cell> = shape.cells().collect();
    rng.shuffle(&mut cells);
    cells.sort_by_key(|cell| colours[cell.index()]);
    let groups = cells.chunk_by(|one, other| colours[one.index()] == colours[other.index()]);
    let pairs = groups.flat_map(|group| {
        let rivals =
            move |nth: usize| group[nth + 1..].iter().take(RIVALS).map(move |&it| (group[nth], it));
        (0..group.len()).flat_map(rivals)
    });
    let cost = |cell: Cell, home: Cell| {
        let distance = shape.distance(cell, home);
        i64::from(distance * (distance + STRAIGHTNESS))
    };
    let loss = |homes: &[Cell], (one, other): (Cell, Cell)| {
        let (first, second) = (homes[one.index()], homes[other.index()]);
        cost(one, second) + cost(other, first) - cost(one, first) - cost(other, second)
    };
    for _ in 0..MOST_PASSES {
        let mut has_traded = false;
        for pair in pairs.clone() {
            if loss(&homes, pair) < 0 {
                homes.swap(pair.0.index(), pair.1.index());
                has_traded = true;
            }
        }
        if !has_traded {
            break;
        }
    }
    let towards = |homes: &[Cell]| {
        let mut tiles = vec![0; homes.len()];
        (homes.iter().zip(puzzle.start().tiles()))
            .for_each(|(home, tile)| tiles[home.index()] = tile.0);
        let goal = Board::new(shape, tiles).expect("each tile has one home");
        Puzzle::between(puzzle.start().clone(), goal).with_metric(puzzle.metric())
    };
    if !towards(&homes).is_solvable()
        && let Some((one, other)) = pairs.min_by_key(|&pair| loss(&homes, pair))
    {
        homes.swap(one.index(), other.index());
    }
    towards(&homes)
}
