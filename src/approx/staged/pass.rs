//! One run of the beam from the start to the goal.

use super::beam::Beam;
use super::construct::Builder;
use super::drift::Drift;
use super::grid::PaddedBoard;
use super::pace::{OutOfTime, Pace, PassBudget};
use super::plan::{self, LineStage};
use super::score::{CostCurve, StageScorer, UNIT};
use crate::board::{Move, Puzzle};
use crate::sys::Stop;

/// A search has stalled after this many steps without a better score.
const PATIENCE: usize = 40;
/// Sorting goes on while a move takes this much off the sum of squared distances.
const WORTHWHILE_GAIN: f32 = 2.0;
/// Sorting puts up with one lean move for so much Manhattan distance: with much left to sort, a
/// lean stretch is likely to pass.
const DISTANCE_PER_LEAN_MOVE: usize = 8;
/// A round of sorting has one move for so many cells. In a longer one the heights go stale.
const CELLS_PER_ROUND_MOVE: usize = 12;
const SHORTEST_ROUND: usize = 16;
/// Roughly what the stages spend on each cell of distance that retracing leaves.
const MOVES_PER_LEFTOVER: usize = 20;
/// How often a scramble is retraced before the stages take over.
pub(super) const RETRACINGS: usize = 12;

/// How a pass begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PassOpening {
    /// Straight into the stages.
    Direct,
    /// Brings all tiles near their homes first. For large boards that are well mixed.
    Sort,
    /// Follows the Manhattan distance down, which undoes a short scramble.
    Retrace,
}

pub(super) struct PassResult {
    pub moves: Option<Vec<Move>>,
    pub expanded: u64,
    /// How many times the beam advanced.
    pub steps: usize,
}

/// Solves the puzzle. What the beam has not done within its budget is constructed, unless
/// `stop` is due as well.
pub(super) fn run(
    puzzle: &Puzzle,
    opening: PassOpening,
    budget: PassBudget,
    mut rng: fastrand::Rng,
    stop: &Stop,
) -> PassResult {
    let mut pass = Pass {
        beam: Beam::new(PaddedBoard::new(puzzle), rng.fork()),
        pace: Pace::new(budget),
        builder: Builder::new(puzzle.shape()),
        rng,
    };
    let opened = match opening {
        PassOpening::Direct => Ok(()),
        PassOpening::Sort => pass.sort(),
        PassOpening::Retrace => pass.retrace(),
    };
    pass.beam.retreat(|_| ());
    let stages = plan::stages(&pass.beam.grid, &mut pass.rng);
    let mut left = &stages[..];
    // Running out of time needs no handling: it only leaves more stages to construct.
    let _ = opened.and_then(|()| pass.place_stages(&mut left));
    pass.beam.retreat(|_| ());
    let Beam { grid, expanded, steps, .. } = pass.beam;
    PassResult { moves: pass.builder.finish(grid, left, stop), expanded, steps }
}

struct Pass {
    beam: Beam,
    pace: Pace,
    builder: Builder,
    rng: fastrand::Rng,
}

/// When a search has succeeded.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    /// Never: it goes on while the score falls.
    Stall,
    /// The best board has the targets home. The first to get there has often spoilt other tiles.
    LeaderFinishes,
}

impl Pass {
    /// Lowers the squared distances in rounds, for as long as that pays.
    fn sort(&mut self) -> Result<(), OutOfTime> {
        let shape = self.beam.grid.shape;
        let mut scorer = StageScorer::new(shape, CostCurve::Squared);
        let drift = Drift::new(shape);
        let round = shape.area() / CELLS_PER_ROUND_MOVE + SHORTEST_ROUND;
        let mut squares = self.beam.grid.squared_distances();
        let mut wasted = 0;
        loop {
            scorer.heights = self.beam.at_bookmark(|grid| drift.heights(grid, &scorer));
            self.beam.rescore(&scorer);
            for _ in 0..round {
                let width = self.pace.width(&self.beam)?;
                match self.beam.advance(&scorer, width) {
                    Some(leader) => self.beam.mark(leader),
                    None => {
                        self.beam.retreat(|_| ());
                        break;
                    }
                }
            }
            let (now, manhattan) =
                self.beam.at_bookmark(|grid| (grid.squared_distances(), grid.manhattan()));
            let gain = squares.saturating_sub(now) as f32 / round as f32;
            wasted = if gain < WORTHWHILE_GAIN { wasted + round } else { 0 };
            squares = squares.min(now);
            if wasted > manhattan / DISTANCE_PER_LEAN_MOVE {
                return Ok(());
            }
        }
    }

    /// A descent tends to leave a few tiles behind, and going back for them through solved cells
    /// is dear. So it starts again with more weight on those, and keeps the most promising try.
    fn retrace(&mut self) -> Result<(), OutOfTime> {
        let mut scorer = StageScorer::new(self.beam.grid.shape, CostCurve::NearlyManhattan);
        let promise =
            |grid: &PaddedBoard| grid.moves_played() + MOVES_PER_LEFTOVER * grid.manhattan();
        let mut best = self.beam.grid.clone();
        let mut outcome = Ok(());
        for _ in 0..RETRACINGS {
            outcome = self.search(&scorer, Until::Stall).map(drop);
            self.beam.retreat(|grid| {
                for tile in grid.tiles().filter(|&tile| !grid.is_home(tile)) {
                    scorer.emphasise(tile, self.rng.i32(1..=UNIT));
                }
                if promise(grid) < promise(&best) {
                    best = grid.clone();
                }
                grid.rewind(0);
            });
            if outcome.is_err() || best.manhattan() == 0 {
                break;
            }
        }
        self.beam.retreat(|grid| *grid = best);
        outcome
    }

    /// Takes each stage off `left` once its tiles are locked.
    fn place_stages(&mut self, left: &mut &[LineStage]) -> Result<(), OutOfTime> {
        let mut scorer = StageScorer::new(self.beam.grid.shape, CostCurve::Squared);
        while let Some((stage, later)) = left.split_first() {
            let urgency = urgency(self.pace.width(&self.beam)?);
            self.beam.at_bookmark(|grid| scorer.aim_at(stage, urgency, grid));
            if self.search(&scorer, Until::LeaderFinishes)? {
                stage.tiles.iter().for_each(|&tile| self.beam.grid.locked[tile] = true);
            } else {
                self.beam.retreat(|grid| self.builder.place(grid, stage));
            }
            *left = later;
        }
        Ok(())
    }

    /// Advances the beam, and tells whether it succeeded before it stalled. The bookmark is left
    /// on the board that succeeded, or else on the best.
    fn search(&mut self, scorer: &StageScorer, until: Until) -> Result<bool, OutOfTime> {
        let mut leader = self.beam.rescore(scorer);
        // Scoring afresh leaves out the work for the targets, so only a descent can compare with it.
        let mut record = if until == Until::Stall { leader.score } else { i32::MAX };
        let mut idle = 0;
        while idle < PATIENCE {
            if until == Until::LeaderFinishes && leader.unplaced == 0 {
                self.beam.mark(leader);
                return Ok(true);
            }
            let width = self.pace.width(&self.beam)?;
            let Some(next) = self.beam.advance(scorer, width) else { break };
            leader = next;
            idle += 1;
            if leader.score < record {
                (record, idle) = (leader.score, 0);
                self.beam.mark(leader);
            }
        }
        Ok(false)
    }
}

/// What a move towards the stage's end is worth against the tiles' costs. A wide beam finds the
/// end with less urging, and then does more for the other tiles on the way.
fn urgency(width: usize) -> i32 {
    const AT_WIDTH_ONE: f32 = 8.0 * UNIT as f32;
    ((AT_WIDTH_ONE / (width as f32).powf(0.25)) as i32).max(UNIT / 2)
}
