//! Cancelling the tiles' common drift, so that the blank roams the whole board.
//!
//! Tiles near an edge mostly want to go inwards, so the blank gains by going outwards and would
//! stay in a corner for good. That part of the gain is a slope which every round trip pays back.
//! The heights that fit it best solve a Poisson equation, and cosine waves solve that exactly.
//! With the heights added to the score, what is left is the gain from sorting.

use std::f32::consts::PI;

use super::grid::{PaddedBoard, Spot, SpotMap};
use super::score::{StageScorer, UNIT};
use crate::board::{Move, Shape};

/// Shorter waves than these are noise, and would cost time.
const MOST_WAVES: usize = 32;
/// How much the heights sink where tiles are far from home. Without that the blank can linger in a
/// part that it has sorted.
const LURE: f32 = 2.0;

pub(super) struct Drift {
    across: Waves,
    down: Waves,
}

impl Drift {
    pub fn new(shape: Shape) -> Drift {
        Drift { across: Waves::new(shape.width()), down: Waves::new(shape.height()) }
    }

    /// The cost of the blank on each spot. No tile may be locked.
    pub fn heights(&self, grid: &PaddedBoard, scorer: &StageScorer) -> SpotMap<i32> {
        let shape = grid.shape;
        let mut slopes = Matrix::zero(shape.height(), shape.width());
        for (index, spot) in Spot::all(shape).enumerate() {
            for (step, offset) in [(Move::Right, 1), (Move::Down, shape.width())] {
                let next = spot.step(step);
                if !grid.locked[next] {
                    let cost = |holder| scorer.slide_cost(grid.tile_at(holder), spot, step);
                    let slope = (cost(spot) + cost(next)) as f32 / 2.0;
                    slopes.values[index] += slope;
                    slopes.values[index + offset] -= slope;
                }
            }
        }
        let distances = Spot::all(shape).map(|spot| spot.distance(grid.tile_at(spot)));
        let lure = LURE * UNIT as f32 / shape.width().max(shape.height()) as f32;
        for (slope, distance) in slopes.values.iter_mut().zip(distances) {
            *slope -= lure * distance as f32;
        }
        let mut spectrum = self.down.by_wave.times(&slopes).times(&self.across.by_cell);
        let stiffnesses = (self.down.stiffness.iter())
            .flat_map(|down| self.across.stiffness.iter().map(move |across| down + across));
        for (amplitude, stiffness) in spectrum.values.iter_mut().zip(stiffnesses) {
            *amplitude = if stiffness > 0.0 { *amplitude / stiffness } else { 0.0 };
        }
        let fitted = self.down.by_cell.times(&spectrum.times(&self.across.by_wave));
        let mut heights = SpotMap::filled(shape, 0);
        for (spot, height) in Spot::all(shape).zip(fitted.values) {
            heights[spot] = height as i32;
        }
        heights
    }
}

/// The longest cosine waves along one side, each of unit norm.
struct Waves {
    by_wave: Matrix,
    by_cell: Matrix,
    /// Each wave's eigenvalue under the second difference.
    stiffness: Vec<f32>,
}

impl Waves {
    fn new(cells: usize) -> Waves {
        let count = cells.min(MOST_WAVES);
        let frequency = |wave: usize| PI * wave as f32 / cells as f32;
        let mut by_wave = Matrix::zero(count, cells);
        let mut by_cell = Matrix::zero(cells, count);
        for wave in 0..count {
            let scale = (if wave == 0 { 1.0 } else { 2.0 } / cells as f32).sqrt();
            for cell in 0..cells {
                let value = scale * (frequency(wave) * (cell as f32 + 0.5)).cos();
                by_wave.values[wave * cells + cell] = value;
                by_cell.values[cell * count + wave] = value;
            }
        }
        let stiffness = (0..count).map(|wave| 2.0 - 2.0 * frequency(wave).cos()).collect();
        Waves { by_wave, by_cell, stiffness }
    }
}

struct Matrix {
    columns: usize,
    /// Row by row.
    values: Vec<f32>,
}

impl Matrix {
    fn zero(rows: usize, columns: usize) -> Matrix {
        Matrix { columns, values: vec![0.0; rows * columns] }
    }

    fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.columns)
    }

    fn times(&self, right: &Matrix) -> Matrix {
        let mut product = Matrix::zero(self.rows().len(), right.columns);
        for (sums, factors) in product.values.chunks_exact_mut(right.columns).zip(self.rows()) {
            for (factor, row) in factors.iter().zip(right.rows()) {
                sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
            }
        }
        product
    }
}
