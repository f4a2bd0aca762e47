//! The order in which tiles are fixed.
//!
//! Lines are peeled off the rectangle of free cells, never the one with the blank's home, until
//! 2×2 cells are left. A long line is cut into several stages.

use super::grid::{PaddedBoard, Spot};
use crate::board::Move;

/// A set of targets, with a bit for each.
pub(super) type Targets = u32;

const LONGEST_STAGE: usize = Targets::BITS as usize;
/// Tiles pass each other badly in a thin rectangle, so one with a side below this is kept square.
const ROOMY: usize = 12;
/// Solved lines are not locked early where that would leave fewer lines than this.
const ROOM_TO_WORK: usize = 4;

/// A run of tiles along one side of the free rectangle.
#[derive(Clone, Debug)]
pub(super) struct LineStage {
    /// In the order of placing.
    pub tiles: Vec<Spot>,
    /// From the line into the rectangle.
    pub inward: Move,
    /// Whether the last tile goes into a corner. Such a stage has at least two tiles.
    pub ends_line: bool,
}

/// The stages for a grid's shape and goal. `rng` chooses between equally good lines.
pub(super) fn stages(grid: &PaddedBoard, rng: &mut fastrand::Rng) -> Vec<LineStage> {
    let mut free =
        Rectangle { left: 1, top: 1, right: grid.shape.width(), bottom: grid.shape.height() };
    let mut blank = grid.blank();
    let mut stages = Vec::new();
    let mut is_untouched = true;
    loop {
        let solved = is_untouched.then(|| free.solved_line(grid)).flatten();
        is_untouched = solved.is_some();
        let Some((inward, line)) = solved.or_else(|| free.next_line(grid.blank_home, blank, rng))
        else {
            return stages;
        };
        free.peel(inward);
        let parts = line.len().div_ceil(LONGEST_STAGE);
        for part in 0..parts {
            let tiles = line[line.len() * part / parts..line.len() * (part + 1) / parts].to_vec();
            stages.push(LineStage { tiles, inward, ends_line: part + 1 == parts });
        }
        if !is_untouched {
            blank = line[line.len() - 1].step(inward);
        }
    }
}

/// Its bounds are inclusive.
struct Rectangle {
    left: usize,
    top: usize,
    right: usize,
    bottom: usize,
}

impl Rectangle {
    /// Of the sides that may go, the one that starts nearest to the blank.
    fn next_line(
        &self,
        blank_home: Spot,
        blank: Spot,
        rng: &mut fastrand::Rng,
    ) -> Option<(Move, Vec<Spot>)> {
        let mut choices = Vec::new();
        for inward in Move::ALL {
            let line = self.side(inward);
            let depth = self.depth(inward);
            if depth > 2 && depth >= line.len().min(ROOMY) && !line.contains(&blank_home) {
                choices.push((inward, line.iter().rev().copied().collect()));
                choices.push((inward, line));
            }
        }
        choices.into_iter().min_by_key(|(_, line)| line[0].distance(blank) + rng.i32(0..4))
    }

    /// A side that needs no moves. Locking those first keeps the blank from spoiling them.
    fn solved_line(&self, grid: &PaddedBoard) -> Option<(Move, Vec<Spot>)> {
        let is_solved = |&tile: &Spot| tile != grid.blank_home && grid.is_home(tile);
        let sides = Move::ALL.into_iter().filter(|&inward| self.depth(inward) > ROOM_TO_WORK);
        sides.map(|inward| (inward, self.side(inward))).find(|(_, line)| line.iter().all(is_solved))
    }

    fn depth(&self, inward: Move) -> usize {
        match inward {
            Move::Up | Move::Down => self.bottom - self.top + 1,
            Move::Left | Move::Right => self.right - self.left + 1,
        }
    }

    fn side(&self, inward: Move) -> Vec<Spot> {
        let row = |row| (self.left..=self.right).map(|column| Spot::new(column, row)).collect();
        let column = |column| (self.top..=self.bottom).map(|row| Spot::new(column, row)).collect();
        match inward {
            Move::Down => row(self.top),
            Move::Up => row(self.bottom),
            Move::Right => column(self.left),
            Move::Left => column(self.right),
        }
    }

    fn peel(&mut self, inward: Move) {
        match inward {
            Move::Down => self.top += 1,
            Move::Up => self.bottom -= 1,
            Move::Right => self.left += 1,
            Move::Left => self.right -= 1,
        }
    }
}
