//! How far a board seems from the end of its stage. Lower is better.
//!
//! Every tile costs the square of its distance from home, which brings far tiles in before near
//! ones settle and get in their way. That alone ends in a few stubborn swaps. So a stage's
//! *targets* count as placed only in order, and the moves still needed for them are added.

use super::effort::{self, Corner};
use super::grid::{PaddedBoard, Spot, SpotMap};
use super::plan::{LineStage, Targets};
use crate::board::{Move, Shape};

/// What a tile costs when it is next to its home.
pub(super) const UNIT: i32 = 16;
/// The extra cost of each cell between a line's tile and its home.
const LINE_EMPHASIS: i32 = 6;
/// The moves allowed for a target whose turn has not come, and for each cell of its distance.
/// Placing one tile must outweigh the work that the next then shows.
const MOVES_PER_TARGET: i32 = 6;
const MOVES_PER_CELL: i32 = 2;
const MOVES_PER_CORNER: i32 = 4;

/// How a tile's cost grows with its distance.
#[derive(Clone, Copy, Debug)]
pub(super) enum CostCurve {
    NearlyManhattan,
    Squared,
}

#[derive(Clone, Copy, Debug, Default)]
struct TileRole {
    target_bit: Targets,
    /// The extra cost of each cell of the tile's distance.
    emphasis: i32,
}

pub(super) struct StageScorer {
    /// The cost of the blank's place once every target is placed.
    pub heights: SpotMap<i32>,
    /// The weight of the squared distance. The rest of a [`UNIT`] is for the plain distance.
    convexity: i32,
    roles: SpotMap<TileRole>,
    targets: Vec<Spot>,
    /// The cost of each move still needed for the targets.
    urgency: i32,
    /// The moves allowed for the targets that follow each one.
    moves_after: Vec<i32>,
    corner: Option<Corner>,
}

impl StageScorer {
    pub fn new(shape: Shape, curve: CostCurve) -> StageScorer {
        StageScorer {
            heights: SpotMap::filled(shape, 0),
            convexity: match curve {
                CostCurve::NearlyManhattan => UNIT / 8,
                CostCurve::Squared => UNIT,
            },
            roles: SpotMap::filled(shape, TileRole::default()),
            targets: Vec::new(),
            urgency: 0,
            moves_after: Vec::new(),
            corner: None,
        }
    }

    /// Makes the stage's tiles the targets, to be placed in order.
    pub fn aim_at(&mut self, stage: &LineStage, urgency: i32, grid: &PaddedBoard) {
        for tile in self.targets.drain(..) {
            self.roles[tile] = TileRole::default();
        }
        self.targets.extend(&stage.tiles);
        for (index, &tile) in stage.tiles.iter().enumerate() {
            self.roles[tile].target_bit = 1 << index;
        }
        self.urgency = urgency;
        self.corner = stage.tiles.last_chunk().filter(|_| stage.ends_line).map(Corner::new);
        self.moves_after.clear();
        let mut moves = if stage.ends_line { MOVES_PER_CORNER } else { 0 };
        for &tile in stage.tiles.iter().rev() {
            self.emphasise(tile, LINE_EMPHASIS);
            self.moves_after.push(moves);
            moves += MOVES_PER_TARGET + MOVES_PER_CELL * tile.distance(grid.spot_of(tile));
        }
        self.moves_after.reverse();
    }

    pub fn emphasise(&mut self, tile: Spot, extra: i32) {
        self.roles[tile].emphasis += extra;
    }

    pub fn unplaced(&self, grid: &PaddedBoard) -> Targets {
        let unplaced = self.targets.iter().filter(|&&tile| !grid.is_home(tile));
        unplaced.map(|&tile| self.roles[tile].target_bit).sum()
    }

    /// The targets that are not home once `tile` has gone to `to`.
    #[inline(always)]
    pub fn unplaced_after(&self, unplaced: Targets, tile: Spot, to: Spot) -> Targets {
        let bit = self.roles[tile].target_bit;
        if tile == to { unplaced & !bit } else { unplaced | bit }
    }

    /// The change in the tiles' costs when the blank makes `step` from `blank`, past `tile`.
    #[inline(always)]
    pub fn slide_cost(&self, tile: Spot, blank: Spot, step: Move) -> i32 {
        // Twice the way from the middle of the slide to the tile's home, in the blank's direction.
        // It is odd, and equals the change in the squared distance.
        let lead = 2 * blank.progress_to(tile, step) - 1;
        self.convexity * lead + (UNIT - self.convexity + self.roles[tile].emphasis) * lead.signum()
    }

    /// The rest of the score after the blank makes `step`, which leaves `unplaced` to be placed.
    #[inline(always)]
    pub fn outlook(&self, grid: &PaddedBoard, step: Move, unplaced: Targets) -> i32 {
        let blank = grid.blank().step(step);
        if unplaced == 0 || self.urgency == 0 {
            return self.heights[blank];
        }
        let spot_of =
            |tile| if grid.spot_of(tile) == blank { grid.blank() } else { grid.spot_of(tile) };
        let next = unplaced.trailing_zeros() as usize;
        let moves = match &self.corner {
            Some(corner) if next + 2 >= self.targets.len() => {
                corner.moves(corner.tiles.map(spot_of), blank)
            }
            _ => {
                let tile = self.targets[next];
                effort::single(tile, spot_of(tile), blank) + self.moves_after[next]
            }
        };
        self.urgency * moves
    }
}
