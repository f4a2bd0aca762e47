//! Spending the time: which passes each thread runs, and how wide.

use super::pace::{NARROWEST, PassBudget};
use super::pass::{self, PassOpening, RETRACINGS};
use crate::approx::BestSoFar;
use crate::approx::work::WorkMeter;
use crate::board::{Move, Puzzle};
use crate::sys::Stop;

/// The widths of all threads add up to no more than this. A place takes under a kilobyte.
const TOTAL_WIDTH: usize = 1 << 19;
/// One step of a wider beam would delay a cancellation too long.
const WIDEST: usize = 1 << 18;
const FIRST_WIDTH: usize = 16;
/// A thread gives up after this many passes of full width that bring nothing.
const FRUITLESS_PASSES: usize = 16;
/// Smaller boards are sorted well enough along the way.
const SORTED_FROM_AREA: usize = 64;
/// A scramble with a greater Manhattan distance has crossed its own trail too often to retrace.
const LONGEST_RETRACED: usize = 4000;
/// The steps that a pass takes on even the easiest board.
const PADDING: usize = 64;

/// What the threads have in common.
pub(super) struct Schedule<'a> {
    pub puzzle: &'a Puzzle,
    pub record: &'a BestSoFar<'a>,
    pub stop: &'a Stop,
    /// Earlier than `stop`, to leave time for constructing what a beam has left undone.
    pub beam_stop: Stop,
    /// The expansions that a thread may make when there is no deadline.
    pub work: u64,
    pub threads: usize,
}

/// An opening, and what a thread has learnt about it.
struct Approach {
    opening: PassOpening,
    expected_steps: usize,
}

impl Schedule<'_> {
    /// Runs one thread's passes and returns their expansions. Narrow passes give early answers and
    /// show how long a pass is; then one takes all that is left.
    pub fn run(&self, thread: usize) -> u64 {
        let mut work = WorkMeter::new(self.work);
        let mut rng = fastrand::Rng::with_seed(thread as u64);
        let mut approaches = approaches(self.puzzle);
        let count = approaches.len();
        // With rival approaches, luck counts for more than width.
        let (growth, largest_share) = if count > 1 { (2, 2) } else { (4, 16) };
        let reversed = self.puzzle.reversed();
        let widest = (TOTAL_WIDTH / self.threads).clamp(NARROWEST, WIDEST);
        let (mut width, mut fruitless) = (FIRST_WIDTH.min(widest), 0);
        for number in 0.. {
            let approach = &mut approaches[number % count];
            let affordable = work.left(&self.beam_stop) as usize / approach.expected_steps;
            let is_over = self.beam_stop.is_due() || self.record.settled.is_cancelled();
            if is_over || fruitless == FRUITLESS_PASSES || (number > 0 && affordable < NARROWEST) {
                break;
            }
            let is_last = width * largest_share > affordable;
            let budget = PassBudget {
                stop: self.beam_stop.clone(),
                settled: self.record.settled.clone(),
                width: if is_last { affordable.clamp(NARROWEST, widest) } else { width },
                widest: if is_last { widest } else { width },
                expected_steps: approach.expected_steps,
            };
            let is_full_width = budget.width == widest;
            let is_reversed = (thread + number / count) % 2 == 1;
            let puzzle = if is_reversed { &reversed } else { self.puzzle };
            let outcome = pass::run(puzzle, approach.opening, budget, rng.fork(), self.stop);
            work.expanded += outcome.expanded;
            approach.expected_steps = outcome.steps.max(approach.expected_steps / 2).max(1);
            let is_shorter = outcome.moves.is_some_and(|moves| {
                self.record.offer(&if is_reversed { Move::undoing(&moves) } else { moves })
            });
            fruitless = if is_shorter { 0 } else { fruitless + usize::from(is_full_width) };
            if (number + 1) % count == 0 {
                width = (width * growth).min(widest);
            }
        }
        work.expanded
    }
}

fn approaches(puzzle: &Puzzle) -> Vec<Approach> {
    let shape = puzzle.shape();
    let manhattan = puzzle.manhattan().0 as usize;
    let (short, long) = shape.sides();
    let is_worth_sorting = shape.area() >= SORTED_FROM_AREA && manhattan > shape.area();
    let general = Approach {
        opening: if is_worth_sorting { PassOpening::Sort } else { PassOpening::Direct },
        // Tiles pass each other badly on a thin board.
        expected_steps: 2 * manhattan + 4 * manhattan / short + PADDING,
    };
    // A random tile is a third of each side from home.
    let when_random = shape.area() * (short + long) / 3;
    if manhattan > (when_random / 2).min(LONGEST_RETRACED) {
        return vec![general];
    }
    let expected_steps = RETRACINGS * (manhattan + PADDING);
    vec![Approach { opening: PassOpening::Retrace, expected_steps }, general]
}
