//! Short solutions from beams over the whole board, for boards of up to 128 cells.
//!
//! A [`beam`] keeps the best boards of each depth, a [`level`], by a [`score`] with fitted
//! [`weights`]. It wastes moves mostly near its end, where it has few good ones to choose from. So
//! a *sweep* cuts its path into [`stretch`]es and solves those again, each from either end. That
//! works on a board of any size, since a stretch touches only a part of it.
//!
//! Time goes to *rounds* of one beam and then sweeps. Each round is far larger than the one before,
//! and the last takes all that is left.

mod beam;
#[cfg(feature = "fit")]
pub(super) mod fit;
mod level;
mod score;
mod stretch;
mod weights;

pub(crate) use self::beam::BeamResources;
use self::beam::{BeamPlan, BeamResult};
pub(super) use self::level::MOST_CELLS;
use self::stretch::PathTrace;
use self::weights::Weights;
use super::work::{DEFAULT_WORK, WorkMeter};
use super::{BestSoFar, assign, staged};
use crate::board::{MAX_CELLS, Move, Puzzle, Shape, SlideMetric};
use crate::sys::{ByteSize, parallel};

/// The first round's expansions for each move of the first solution.
const FIRST_ROUND: u64 = 64;
const GROWTH: u64 = 10;
/// The share of a round that its beam takes, and about how many sweeps a whole round would pay for.
const BEAM_SHARE: f64 = 0.6;
const SWEEPS_A_ROUND: u64 = 32;
/// A round ends after this many sweeps, which happens when few stretches have anything to lose.
const MOST_SWEEPS: usize = 256;
/// A beam that ends this much over the best so far may still be swept into a better one.
const WORTH_SWEEPING: f64 = 1.04;
/// Under tile costs, a cheaper path may have this many times the moves.
const ROUNDABOUT: f64 = 1.3;
/// A stretch has this share of the moves that one beam could take, and at least so many.
const STRETCH_SHARES: [f32; 2] = [0.15, 0.75];
const SHORTEST_STRETCH: usize = 24;
/// The end of a path that is worth more to sweep than the time is to the stages.
const ENDING: usize = 3000;

/// The frame of the tables to score with. Larger ones rank boards hardly better, and leave the cache.
pub(crate) fn scoring_frame(board: Shape) -> Shape {
    let side = |own: usize, other: usize| own.min(if other < 4 { 6 } else { 4 });
    let (width, height) = (board.width(), board.height());
    Shape::new(side(width, height), side(height, width)).expect("no side grows")
}

/// Looks for shorter solutions by sweeps of the whole path, with no beam that starts afresh.
pub(crate) fn shorten_path(
    puzzle: &Puzzle,
    resources: BeamResources<'_>,
    record: &BestSoFar<'_>,
) -> u64 {
    Rounds::new(puzzle, resources, record).run(0.0)
}

/// A search that goes on until the stop is due, or a solution is as short as the lower bound.
pub(super) struct Rounds<'a> {
    puzzle: &'a Puzzle,
    resources: BeamResources<'a>,
    record: &'a BestSoFar<'a>,
    rng: fastrand::Rng,
    work: WorkMeter,
    /// Sweeps take in so many steps, from the end.
    span: usize,
}

impl<'a> Rounds<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        resources: BeamResources<'a>,
        record: &'a BestSoFar<'a>,
    ) -> Rounds<'a> {
        let work = WorkMeter::new(DEFAULT_WORK * parallel::threads() as u64);
        Rounds { puzzle, resources, record, rng: fastrand::Rng::new(), work, span: usize::MAX }
    }

    /// Runs beams and sweeps, and returns the expansions.
    pub fn improve(mut self) -> u64 {
        self.run(BEAM_SHARE)
    }

    /// The same by sweeps of the last moves alone, on a board of any size.
    pub fn shorten_ending(self) -> u64 {
        Rounds { span: ENDING, ..self }.run(0.0)
    }

    fn is_over(&self) -> bool {
        let stop = self.resources.stop;
        let has_worked = stop.deadline.is_none() && self.work.left(stop) == 0;
        has_worked || stop.is_due() || self.record.settled.is_cancelled()
    }

    fn length(&self, path: &[Move]) -> usize {
        self.puzzle.metric().length(path).0 as usize
    }

    fn run(&mut self, beam_share: f64) -> u64 {
        let (mut size, mut is_last) =
            (FIRST_ROUND * self.record.moves().len().min(self.span) as u64, false);
        while !self.is_over() {
            // A board that is hard from one end is often easy from the other. On a large one,
            // twice the width is worth more.
            if beam_share > 0.0 && self.puzzle.shape().area() <= MAX_CELLS {
                self.round(size / 2, beam_share, false, false);
                self.round(size / 2, beam_share, true, is_last);
            } else {
                self.round(size, beam_share, false, is_last);
            }
            let left = self.work.left(self.resources.stop);
            is_last = left < 3 * GROWTH * size;
            size = if is_last { left } else { (GROWTH * size).min(left / GROWTH) };
        }
        self.work.expanded
    }

    /// One beam and its sweeps, of about `size` expansions unless it `is_last`.
    fn round(&mut self, size: u64, beam_share: f64, is_reversed: bool, is_last: bool) {
        let (before, mut path) = (self.work.expanded, self.record.moves());
        if beam_share > 0.0 && !self.is_over() {
            let width = (size as f64 * beam_share) as usize / self.length(&path);
            path = self.beam(width, &path, is_reversed).unwrap_or(path);
        }
        let width = (size / SWEEPS_A_ROUND) as usize / self.length(&path).clamp(1, self.span);
        for _ in 0..MOST_SWEEPS {
            if self.is_over() || (!is_last && self.work.expanded >= before + size) {
                break;
            }
            path = self.sweep(&path, width);
            self.record.offer(&path);
        }
    }

    /// A solution from one beam, if it is worth going on with. What the beam leaves is constructed.
    fn beam(&mut self, width: usize, best: &[Move], is_reversed: bool) -> Option<Vec<Move>> {
        let puzzle = assign::without_colours(self.puzzle, &mut self.rng);
        let puzzle = if is_reversed { puzzle.reversed() } else { puzzle };
        let plan = plan_to_beat(&puzzle, best, WORTH_SWEEPING, width);
        let found = beam::search(&puzzle, plan, self.resources);
        self.work.expanded += found.expanded;
        let rest = puzzle.after(&found.moves).expect("a beam makes legal moves");
        let ending = staged::quick(&rest, self.resources.stop)?;
        let path = Move::without_undoing([found.moves, ending].concat());
        let path = if is_reversed { Move::undoing(&path) } else { path };
        self.record.offer(&path);
        let [own, best] = [&path, best].map(|it| self.puzzle.measure(it) as f64);
        (own <= best * WORTH_SWEEPING).then_some(path)
    }

    /// Cuts the path at random and solves each stretch again. One that is no longer takes the old
    /// one's place, which gives the next sweep something new.
    fn sweep(&mut self, path: &[Move], width: usize) -> Vec<Move> {
        let frame = self.resources.tables.frame_for(self.puzzle.shape());
        let mut trace = PathTrace::new(self.puzzle, path, frame);
        let scale = path.len().min(2 * trace.stretch_before(path.len(), usize::MAX).len()) as f32;
        let ([least, most], mut stretches, mut end) = (STRETCH_SHARES, Vec::new(), path.len());
        while end > path.len().saturating_sub(self.span) {
            let moves = (least * (most / least).powf(self.rng.f32()) * scale) as usize;
            let mut moves = moves.max(SHORTEST_STRETCH);
            if end == path.len() && self.rng.bool() {
                moves = self.rng.usize(1..=moves);
            }
            stretches.push(trace.stretch_before(end, moves));
            end = stretches[stretches.len() - 1].start;
        }
        let at_once = parallel::threads().min(stretches.len()).max(1) as u64;
        let resources =
            BeamResources { memory: ByteSize(self.resources.memory.0 / at_once), ..self.resources };
        let tasks = stretches.into_iter().rev().map(|stretch| {
            let puzzle =
                (!resources.stop.is_due()).then(|| trace.puzzle(stretch.clone(), &mut self.rng));
            (puzzle, &path[stretch], self.rng.bool())
        });
        let solved = parallel::map(tasks, |(puzzle, old, is_reversed)| {
            let found = puzzle.and_then(|it| solve_again(&it, old, is_reversed, width, resources));
            let expanded = found.as_ref().map_or(old.len() as u64, |found| found.expanded);
            (found.filter(|it| it.is_solved).map_or_else(|| old.to_vec(), |it| it.moves), expanded)
        });
        self.work.expanded += solved.iter().map(|(_, expanded)| expanded).sum::<u64>();
        let swept = solved.into_iter().flat_map(|(moves, _)| moves);
        Move::without_undoing(path[..end].iter().copied().chain(swept))
    }
}

/// Looks for a solution that is no longer than `old`, unless there is plainly no shorter one.
fn solve_again(
    puzzle: &Puzzle,
    old: &[Move],
    is_reversed: bool,
    width: usize,
    resources: BeamResources<'_>,
) -> Option<BeamResult> {
    let is_tight =
        puzzle.metric() == SlideMetric::SingleTile && puzzle.manhattan().0 as usize >= old.len();
    if is_tight || resources.stop.is_due() {
        return None;
    }
    let plan = plan_to_beat(puzzle, old, 1.0, width);
    let BeamResult { moves, is_solved, expanded } = beam::search(
        &if is_reversed { puzzle.reversed() } else { puzzle.clone() },
        plan,
        resources,
    );
    let moves = if is_reversed { Move::undoing(&moves) } else { moves };
    let is_solved = is_solved && puzzle.measure(&moves) <= puzzle.measure(old);
    Some(BeamResult { moves, is_solved, expanded })
}

/// A beam for a solution that is at most `leeway` times as long or as dear as `best`.
fn plan_to_beat(puzzle: &Puzzle, best: &[Move], leeway: f64, width: usize) -> BeamPlan {
    let expected = puzzle.metric().length(best).0 as usize;
    let longest = expected as f64 * leeway * if puzzle.is_priced() { ROUNDABOUT } else { 1.0 };
    BeamPlan { weights: Weights::on(puzzle.shape()), width, longest: longest as usize, expected }
}
