//! How far a board seems from its goal. Lower is better, and nothing here is a bound.
//!
//! - Each tile costs nearly the square of its distance, so far tiles come in before near ones
//!   settle in their way.
//! - Each quad costs its excess: the moves that its tiles need to get past each other.
//! - The work that is left should lie in one place, near the blank. Going back through solved
//!   cells for a stray tile spoils them.
//! - Under tile costs, a detour counts the more the dearer its tile is.
//!
//! Only boards of one depth are compared, so the weights may shift as the search goes on.

use super::weights::Weights;
use crate::board::{Cell, Puzzle, Shape};
use crate::pdb::{MAX_LAID_CELLS, Member, QuadForm, QuadLayout, Quads};

type ByCell<T> = [T; MAX_LAID_CELLS];

/// What a detour of a tile adds to the score, for each mean price that the tile is above the median.
const DETOUR: f32 = 2.5;
const MOST_DETOUR: f32 = 12.0;

/// The sums that a move updates. All but the distance start from 0, since only differences count.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ScoreTerms {
    /// The homes' 1, x, y and x² + y², each weighted by its tile's distance.
    moments: [f32; 4],
    tiles: f32,
    quads: f32,
}

impl ScoreTerms {
    #[inline(always)]
    pub fn manhattan(&self) -> f32 {
        self.moments[0]
    }
}

#[derive(Clone, Copy, Default)]
struct TileCost {
    cost: f32,
    distance: f32,
}

pub(super) struct Scorer<'t> {
    weights: Weights,
    shape: Shape,
    blank_home: Cell,
    layout: QuadLayout<'t>,
    /// By tile, with the weight of each quad.
    members: Vec<Vec<(Member<'t>, f32)>>,
    /// By tile and cell.
    costs: Vec<ByCell<TileCost>>,
    /// By tile, what a detour adds.
    detours: ByCell<f32>,
    /// Each cell's 1, x, y and x² + y², from the centre and in sides of the board.
    moments: ByCell<[f32; 4]>,
}

/// The weights at one depth.
pub(super) struct DepthWeights {
    step: f32,
    pub quads: f32,
    /// By the blank's cell.
    heights: ByCell<f32>,
    spread: f32,
    straying: f32,
    lagging: f32,
}

impl<'t> Scorer<'t> {
    pub fn new(puzzle: &Puzzle, tables: &'t Quads, weights: Weights) -> Scorer<'t> {
        let (shape, blank_home) = (puzzle.shape(), puzzle.goal().blank());
        let side = (shape.area() as f32).sqrt();
        let rims = |cell: Cell| (4 - shape.neighbours(cell).count()) as f32;
        let remoteness = |cell: Cell| {
            2.0 * shape.distance(cell, blank_home) as f32 / (shape.width() + shape.height()) as f32
                - 1.0
        };
        let places: Vec<_> = shape.cells().map(|cell| (shape.place(cell), rims(cell))).collect();
        let by_gap: Vec<f32> = (places.iter())
            .map(|&((across, down), _)| {
                ((across * across + down * down) as f32).powf(weights.power / 2.0)
                    + weights.diagonal * across.min(down) as f32
            })
            .collect();
        let costs = shape.cells().map(|home| {
            let factor = 1.0 + weights.remote * remoteness(home) + weights.rim_home * rims(home);
            let (goal, mut costs) = (shape.place(home), [TileCost::default(); MAX_LAID_CELLS]);
            for (cost, &((column, row), rims)) in costs.iter_mut().zip(&places) {
                let (across, down) = (column.abs_diff(goal.0), row.abs_diff(goal.1));
                let distance = (across + down) as f32;
                let astray = weights.rim_cell * rims * distance.min(3.0);
                *cost = TileCost {
                    cost: factor * by_gap[down * shape.width() + across] + astray,
                    distance,
                };
            }
            costs
        });
        let mut moments = [[0.0; 4]; MAX_LAID_CELLS];
        for (moments, &((column, row), _)) in moments.iter_mut().zip(&places) {
            let x = (column as f32 - (shape.width() - 1) as f32 / 2.0) / side;
            let y = (row as f32 - (shape.height() - 1) as f32 / 2.0) / side;
            *moments = [1.0, x, y, x * x + y * y];
        }
        let layout = QuadLayout::new(tables, shape, blank_home);
        let quad_weights: Vec<f32> = (layout.quads.iter())
            .map(|(form, homes)| {
                let more =
                    |&it: &Cell| weights.rim_quad * rims(it) + weights.remote_quad * remoteness(it);
                let weight = if *form == QuadForm::Block { weights.block } else { weights.line };
                weight * (1.0 + homes.iter().map(more).sum::<f32>() / homes.len() as f32)
            })
            .collect();
        let weighted = |member: &Member<'t>| (*member, quad_weights[usize::from(member.quad)]);
        let members = layout.members.iter().map(|all| all.iter().map(weighted).collect()).collect();
        let (prices, mut detours) = (puzzle.prices(), [0.0; MAX_LAID_CELLS]);
        if puzzle.is_priced() {
            let median = *prices.clone().select_nth_unstable(shape.area() / 2).1 as f32;
            let mean = prices.iter().sum::<u32>() as f32 / (shape.area() - 1) as f32;
            detours.iter_mut().zip(prices).for_each(|(it, price)| {
                *it = (DETOUR * (price as f32 - median) / mean).min(MOST_DETOUR)
            });
        }
        Scorer {
            detours,
            weights,
            shape,
            blank_home,
            members,
            costs: costs.collect(),
            layout,
            moments,
        }
    }

    /// `homes` has the home of what is on each cell.
    pub fn terms(&self, homes: &[Cell]) -> ScoreTerms {
        let mut terms = ScoreTerms::default();
        for (cell, home) in homes.iter().enumerate().filter(|(_, it)| **it != self.blank_home) {
            let distance = self.costs[home.index()][cell].distance;
            add_scaled(&mut terms.moments, self.moments[home.index()], distance);
        }
        terms
    }

    /// The weights for boards at about this Manhattan distance.
    pub fn weights_at(&self, manhattan: f32) -> DepthWeights {
        let (weights, shape) = (&self.weights, self.shape);
        // A random tile is a third of each side from home.
        let when_random = (shape.area() * (shape.width() + shape.height())) as f32 / 3.0;
        let early = (manhattan / when_random).sqrt().min(1.0);
        let bowl = weights.bowl * early * (shape.area() as f32).sqrt();
        let mut heights = [0.0; MAX_LAID_CELLS];
        for (cell, height) in heights.iter_mut().enumerate().take(shape.area()) {
            let from_home = self.costs[self.blank_home.index()][cell].distance;
            *height = bowl * self.moments[cell][3] + weights.homing * (1.0 - early) * from_home;
        }
        let gathering = manhattan / (manhattan + weights.onset.exp2());
        DepthWeights {
            step: weights.early_step * early + weights.late_step * (1.0 - early),
            quads: (weights.early_quad * (2.0 * early - 1.0)).exp(),
            heights,
            spread: weights.spread * gathering,
            straying: weights.straying * gathering,
            lagging: weights.lagging * gathering,
        }
    }

    /// The terms after a tile slides, but for its quads.
    #[inline(always)]
    pub fn after(&self, mut terms: ScoreTerms, tile: u8, from: u8, to: u8) -> ScoreTerms {
        let costs = &self.costs[usize::from(tile)];
        let (before, now) = (costs[usize::from(from)], costs[usize::from(to)]);
        let detour = self.detours[usize::from(tile) % MAX_LAID_CELLS]
            * (now.distance - before.distance).max(0.0);
        terms.tiles += now.cost - before.cost + detour;
        add_scaled(
            &mut terms.moments,
            self.moments[usize::from(tile)],
            now.distance - before.distance,
        );
        terms
    }

    /// Adds what that slide does to the quads, which is most of the work of a score. Returns the change.
    #[inline(always)]
    pub fn add_quads(
        &self,
        terms: &mut ScoreTerms,
        (tile, from, to): (u8, u8, u8),
        cell_of: impl Fn(u8) -> u8 + Copy,
    ) -> f32 {
        let mut change = 0.0;
        for (member, weight) in &self.members[usize::from(tile)] {
            let [before, now] = self.layout.excesses(member, cell_of, [from, to]);
            change += weight * (now as i32 - before as i32) as f32;
        }
        terms.quads += change;
        change
    }

    #[inline(always)]
    pub fn score(&self, terms: &ScoreTerms, blank: u8, at_depth: &DepthWeights) -> f32 {
        // The padding draws the middle of the last few steps towards the centre.
        let ([_, x, y, squares], share) = (terms.moments, 1.0 / (terms.manhattan() + 2.0));
        let (x, y, squares) = (x * share, y * share, squares * share);
        let gap =
            |cell: usize| (x - self.moments[cell][1]).powi(2) + (y - self.moments[cell][2]).powi(2);
        terms.tiles
            + at_depth.step * terms.manhattan()
            + at_depth.quads * terms.quads
            + at_depth.heights[usize::from(blank)]
            + at_depth.spread * (squares - x * x - y * y)
            + at_depth.straying * gap(blank.into())
            + at_depth.lagging * gap(self.blank_home.index() % MAX_LAID_CELLS)
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [f32; 4], values: [f32; 4], factor: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}
