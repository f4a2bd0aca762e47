//! Placing tiles one by one, which always works.
//!
//! While two or more cells of a line are free, no single tile cuts the free cells in two, so the
//! blank can get round the tile that it is pushing. The last tile of a line is only brought near,
//! and then placed together with the one before it.

use std::collections::VecDeque;

use super::grid::{PaddedBoard, Spot, SpotMap};
use super::plan::LineStage;
use crate::board::{Move, Shape};
use crate::sys::Stop;

/// Space for the blank's searches, kept between them.
pub(super) struct Builder {
    /// The step by which the search came to each spot.
    arrival: SpotMap<Option<Move>>,
    reached: Vec<Spot>,
}

impl Builder {
    pub fn new(shape: Shape) -> Builder {
        Builder { arrival: SpotMap::filled(shape, None), reached: Vec::new() }
    }

    /// Solves the grid, given all the stages that are left, unless `stop` comes first.
    pub fn finish(
        &mut self,
        mut grid: PaddedBoard,
        stages: &[LineStage],
        stop: &Stop,
    ) -> Option<Vec<Move>> {
        for stage in stages {
            if stop.is_due() {
                return None;
            }
            self.place(&mut grid, stage);
        }
        turn_last_square(&mut grid);
        Some(grid.into_path())
    }

    /// Brings the stage's tiles home and locks them.
    pub fn place(&mut self, grid: &mut PaddedBoard, stage: &LineStage) {
        for (index, &tile) in stage.tiles.iter().enumerate() {
            if stage.ends_line && index + 1 == stage.tiles.len() && !grid.is_home(tile) {
                self.place_corner(grid, [stage.tiles[index - 1], tile], stage.inward);
            }
            while !grid.is_home(tile) {
                self.push(grid, tile, tile);
            }
            grid.locked[tile] = true;
        }
    }

    /// Moves `tile` one cell nearer to `target`. Taking the side nearer to the blank makes it
    /// zigzag, at three moves a step where a straight line costs five.
    fn push(&mut self, grid: &mut PaddedBoard, tile: Spot, target: Spot) {
        let spot = grid.spot_of(tile);
        let heading = spot
            .towards(target)
            .filter(|&heading| !grid.locked[spot.step(heading)])
            .min_by_key(|&heading| spot.step(heading).distance(grid.blank()))
            .expect("locked cells lie behind the target");
        self.lead_blank(grid, spot.step(heading), spot);
        grid.play(heading.inverse());
    }

    /// Takes the blank to `target` without touching `spared`, by steps that help other tiles
    /// where there is a choice.
    fn lead_blank(&mut self, grid: &mut PaddedBoard, target: Spot, spared: Spot) {
        while grid.blank() != target {
            let blank = grid.blank();
            let direct = blank
                .towards(target)
                .filter(|&step| blank.step(step) != spared && !grid.locked[blank.step(step)])
                .min_by_key(|&step| {
                    let home = grid.tile_at(blank.step(step));
                    home.distance(blank) - home.distance(blank.step(step))
                });
            match direct {
                Some(step) => grid.play(step),
                None => self.detour(grid, target, spared),
            }
        }
    }

    /// Searches breadth first from the target, so that the arrivals lead the blank there.
    fn detour(&mut self, grid: &mut PaddedBoard, target: Spot, spared: Spot) {
        self.reached.push(target);
        let mut next = 0;
        while self.arrival[grid.blank()].is_none() {
            let from = self.reached[next];
            next += 1;
            for step in Move::ALL {
                let to = from.step(step);
                if to != spared && to != target && !grid.locked[to] && self.arrival[to].is_none() {
                    self.arrival[to] = Some(step);
                    self.reached.push(to);
                }
            }
        }
        while let Some(step) = self.arrival[grid.blank()] {
            grid.play(step.inverse());
        }
        for spot in self.reached.drain(..) {
            self.arrival[spot] = None;
        }
    }

    /// Places the last two tiles of a line, of which the first is home, within the 2×3 cells at
    /// the line's end.
    fn place_corner(&mut self, grid: &mut PaddedBoard, pair: [Spot; 2], inward: Move) {
        let second = pair.map(|spot| spot.step(inward));
        let third = second.map(|spot| spot.step(inward));
        let window = [pair[0], pair[1], second[0], second[1], third[0], third[1]];
        while !window.contains(&grid.spot_of(pair[1])) {
            self.push(grid, pair[1], second[1]);
        }
        if !window.contains(&grid.blank()) {
            let spared = grid.spot_of(pair[1]);
            self.lead_blank(grid, third[usize::from(third[0] == spared)], spared);
        }
        for step in corner_moves(&window, [grid.blank(), pair[0], grid.spot_of(pair[1])]) {
            grid.play(step);
        }
    }
}

/// The shortest way to bring two tiles to the window's first two spots. `start` has the spots of
/// the blank and of those tiles.
fn corner_moves(window: &[Spot; 6], start: [Spot; 3]) -> Vec<Move> {
    let slot = |spot| window.iter().position(|&inside| inside == spot);
    let mut seen = [[[false; 6]; 6]; 6];
    let start = start.map(|spot| slot(spot).expect("all three are in the window"));
    let mut queue = VecDeque::from([(start, Vec::new())]);
    loop {
        let ([blank, first, second], path) = queue.pop_front().expect("2×3 cells are enough");
        if (first, second) == (0, 1) {
            return path;
        }
        for step in Move::ALL {
            let Some(to) = slot(window[blank].step(step)) else { continue };
            let [first, second] = [first, second].map(|at| if at == to { blank } else { at });
            if !std::mem::replace(&mut seen[to][first][second], true) {
                queue.push_back(([to, first, second], [&path[..], &[step]].concat()));
            }
        }
    }
}

/// The twelve arrangements of the last 2×2 cells form a ring. Goes round it the shorter way.
fn turn_last_square(grid: &mut PaddedBoard) {
    const HALF_RING: usize = 6;
    let tiles: Vec<Spot> = grid.tiles().filter(|&tile| !grid.locked[tile]).collect();
    let start = grid.moves_played();
    for mut axes in [[Move::Up, Move::Left], [Move::Left, Move::Up]] {
        grid.rewind(start);
        for _ in 0..=HALF_RING {
            if tiles.iter().all(|&tile| grid.is_home(tile)) {
                return;
            }
            let is_walled = grid.locked[grid.blank().step(axes[0])];
            grid.play(if is_walled { axes[0].inverse() } else { axes[0] });
            axes.reverse();
        }
    }
    unreachable!("the puzzle is solvable");
}
