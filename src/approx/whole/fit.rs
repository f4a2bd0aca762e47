//! Fitting the score's weights to generated boards, by simultaneous perturbation (Spall, 1992).
//!
//! A trial solves one board twice, with all weights nudged at random and with the opposite nudges.
//! The weights then move a little towards the shorter solution.

use super::beam::{self, BeamPlan, BeamResources};
use super::weights::Weights;
use crate::board::{Goal, Puzzle, RandomBoards, Shape};
use crate::pdb::Quads;
use crate::sys::{ByteSize, Isa, Stop, parallel};

const TRIALS_A_STEP: usize = 8;
/// How far one typical trial moves a weight at first, in nudges.
const PULL: f32 = 0.06;
/// A typical difference between two lengths, as a share of the Manhattan distance.
const TYPICAL_DIFFERENCE: f32 = 0.04;
/// What a beam that loses its way is charged for each step of distance that it leaves.
const MOVES_A_STEP_LEFT: usize = 6;

/// Returns the fitted weights as Rust.
pub(crate) fn fit_weights(
    shape: Shape,
    trials: usize,
    width: usize,
    tables: &Quads,
    report: &dyn Fn(f32),
) -> String {
    let stop = &Stop::default();
    let resources = BeamResources { tables, memory: ByteSize(u64::MAX), isa: Isa::best(), stop };
    format!("{:.2?}", fit(shape, trials / TRIALS_A_STEP, width, resources, report))
}

fn fit(
    shape: Shape,
    steps: usize,
    width: usize,
    resources: BeamResources<'_>,
    report: &dyn Fn(f32),
) -> Weights {
    let (mut weights, mut rng, mut ratios) = (Weights::on(shape), fastrand::Rng::new(), Vec::new());
    for step in 1..=steps {
        let trials = parallel::map((0..TRIALS_A_STEP).map(|_| rng.fork()), |mut rng| {
            let (puzzle, signs) = (generated(shape, &mut rng), rng.u64(..));
            let ratio = |size: f32| ratio(&puzzle, nudged(weights, signs, size), width, resources);
            (signs, ratio(1.0), ratio(-1.0))
        });
        // The pull fades, so that the weights come to rest.
        let pull = PULL * (1.0 - 0.9 * step as f32 / steps as f32);
        for (signs, up, down) in trials {
            let difference = ((down - up) / TYPICAL_DIFFERENCE).clamp(-2.5, 2.5);
            weights = nudged(weights, signs, pull * difference);
            ratios.extend([up, down]);
        }
        if step.is_multiple_of(steps.div_ceil(10)) {
            report(ratios.iter().sum::<f32>() / ratios.len() as f32);
            ratios.clear();
        }
    }
    weights
}

/// A random board. Half have the blank's home anywhere, as a stretch or a reversed puzzle has.
fn generated(shape: Shape, rng: &mut fastrand::Rng) -> Puzzle {
    let last = Goal::Last.board(shape);
    let mut boards = RandomBoards::new(last.expect("it fits any shape"), Some(rng.u64(..)));
    let mut board = || boards.next().expect("they never end");
    let goal = if rng.bool() { Goal::Last } else { Goal::Board(board()) };
    Puzzle::new(board(), &goal).expect("they have one shape")
}

fn nudged(mut weights: Weights, signs: u64, size: f32) -> Weights {
    for (bit, (weight, step)) in weights.each().enumerate() {
        *weight += size * if signs >> bit & 1 == 1 { step } else { -step };
    }
    weights
}

fn ratio(puzzle: &Puzzle, weights: Weights, width: usize, resources: BeamResources<'_>) -> f32 {
    let manhattan = puzzle.manhattan().0 as usize;
    let plan = BeamPlan { weights, width, longest: 3 * manhattan, expected: 0 };
    let moves = beam::search(puzzle, plan, resources).moves;
    let rest = puzzle.after(&moves).expect("a beam makes legal moves");
    (moves.len() + MOVES_A_STEP_LEFT * rest.manhattan().0 as usize) as f32 / manhattan as f32
}
