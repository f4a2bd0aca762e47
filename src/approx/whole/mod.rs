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
pub(crate) mod fit;
mod level;
mod score;
mod stretch;
mod weights;

pub(crate) use self::beam::Means;
use self::beam::{Aim, Beamed};
use self::stretch::Trace;
use self::weights::Weights;
use super::{BestSoFar, assign, staged};
use crate::board::{Move, Puzzle, Shape, SlideMetric};
use crate::sys::{ByteSize, Instant, parallel};

/// The most cells that one beam takes. On more it strands tiles, and the stages do better.
pub(super) const MOST_CELLS: usize = 128;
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
/// A stretch has this share of the moves that one beam could take, and at least so many.
const STRETCH_SHARES: [f32; 2] = [0.15, 0.75];
const SHORTEST_STRETCH: usize = 24;
/// The end of a path that is worth more to sweep than the time is to the stages.
const ENDING: usize = 3000;
/// The expansions for each thread when there is no deadline: a few seconds' worth.
const DEFAULT_WORK: u64 = 20_000_000;

/// The frame of the tables to score with. Larger ones rank boards hardly better, and leave the cache.
pub(crate) fn scoring_frame(board: Shape) -> Shape {
    let side = |own: usize, other: usize| own.min(if other < 4 { 6 } else { 4 });
    let (width, height) = (board.width(), board.height());
    Shape::new(side(width, height), side(height, width)).expect("no side grows")
}

/// Looks for shorter solutions until the stop is due or one is as short as the lower bound.
/// Returns the expansions.
pub(super) fn improve(puzzle: &Puzzle, means: Means<'_>, record: &BestSoFar<'_>) -> u64 {
    Rounds::new(puzzle, means, record).run(BEAM_SHARE)
}

/// The same by sweeps of the last moves alone, on a board of any size.
pub(super) fn shorten_ending(puzzle: &Puzzle, means: Means<'_>, record: &BestSoFar<'_>) -> u64 {
    Rounds { span: ENDING, ..Rounds::new(puzzle, means, record) }.run(0.0)
}

/// The same by sweeps of the whole path, with no beam that starts afresh.
pub(crate) fn shorten_path(puzzle: &Puzzle, means: Means<'_>, record: &BestSoFar<'_>) -> u64 {
    Rounds::new(puzzle, means, record).run(0.0)
}

struct Rounds<'a> {
    puzzle: &'a Puzzle,
    means: Means<'a>,
    record: &'a BestSoFar<'a>,
    rng: fastrand::Rng,
    began: Instant,
    expanded: u64,
    /// The expansions that may be made when there is no deadline.
    work: u64,
    /// Sweeps take in so many steps, from the end.
    span: usize,
}

impl<'a> Rounds<'a> {
    fn new(puzzle: &'a Puzzle, means: Means<'a>, record: &'a BestSoFar<'a>) -> Rounds<'a> {
        let (rng, work) = (fastrand::Rng::new(), DEFAULT_WORK * parallel::threads() as u64);
        Rounds {
            puzzle,
            means,
            record,
            rng,
            began: Instant::now(),
            expanded: 0,
            work,
            span: usize::MAX,
        }
    }

    fn is_over(&self) -> bool {
        let has_worked = self.means.stop.deadline.is_none() && self.expanded >= self.work;
        has_worked || self.means.stop.is_due() || self.record.settled.is_cancelled()
    }

    fn work_left(&self) -> u64 {
        let Some(left) = self.means.stop.time_left() else {
            return self.work.saturating_sub(self.expanded);
        };
        (self.expanded as f64 * left.as_secs_f64() / self.began.elapsed().as_secs_f64()) as u64
    }

    fn length(&self, path: &[Move]) -> usize {
        self.puzzle.metric().length(path).0 as usize
    }

    fn run(&mut self, beam_share: f64) -> u64 {
        let (mut size, mut is_last) =
            (FIRST_ROUND * self.record.moves().len().min(self.span) as u64, false);
        while !self.is_over() {
            let (before, mut path) = (self.expanded, self.record.moves());
            if beam_share > 0.0 {
                let width = (size as f64 * beam_share) as usize / self.length(&path);
                path = self.beam(width, self.length(&path)).unwrap_or(path);
            }
            let width = (size / SWEEPS_A_ROUND) as usize / self.length(&path).clamp(1, self.span);
            for _ in 0..MOST_SWEEPS {
                if self.is_over() || (!is_last && self.expanded >= before + size) {
                    break;
                }
                path = self.sweep(&path, width);
                self.record.offer(&path);
            }
            let left = self.work_left();
            is_last = left < 3 * GROWTH * size;
            size = if is_last { left } else { (GROWTH * size).min(left / GROWTH) };
        }
        self.expanded
    }

    /// A solution from one beam, if it is worth going on with. What the beam leaves is constructed.
    fn beam(&mut self, width: usize, best: usize) -> Option<Vec<Move>> {
        let (puzzle, longest) =
            (assign::without_colours(self.puzzle, &mut self.rng), best as f64 * WORTH_SWEEPING);
        let aim = Aim {
            weights: Weights::on(puzzle.shape()),
            width,
            longest: longest as usize,
            expected: best,
        };
        let beamed = beam::search(&puzzle, aim, self.means);
        self.expanded += beamed.expanded;
        let rest = puzzle.after(&beamed.moves).expect("a beam makes legal moves");
        let path =
            Move::without_undoing([beamed.moves, staged::quick(&rest, self.means.stop)?].concat());
        self.record.offer(&path);
        (self.length(&path) <= aim.longest).then_some(path)
    }

    /// Cuts the path at random and solves each stretch again. One that is no longer takes the old
    /// one's place, which gives the next sweep something new.
    fn sweep(&mut self, path: &[Move], width: usize) -> Vec<Move> {
        let frame = self.means.tables.frame_for(self.puzzle.shape());
        let mut trace = Trace::new(self.puzzle, path, frame);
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
        let means = Means { memory: ByteSize(self.means.memory.0 / at_once), ..self.means };
        let tasks = stretches.into_iter().rev().map(|stretch| {
            let puzzle =
                (!means.stop.is_due()).then(|| trace.puzzle(stretch.clone(), &mut self.rng));
            (puzzle, &path[stretch], self.rng.bool())
        });
        let solved = parallel::map(tasks, |(puzzle, old, is_reversed)| {
            let beamed = puzzle.and_then(|it| solve_again(&it, old, is_reversed, width, means));
            let expanded = beamed.as_ref().map_or(old.len() as u64, |beamed| beamed.expanded);
            (beamed.filter(|it| it.is_solved).map_or_else(|| old.to_vec(), |it| it.moves), expanded)
        });
        self.expanded += solved.iter().map(|(_, expanded)| expanded).sum::<u64>();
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
    means: Means<'_>,
) -> Option<Beamed> {
    let longest = puzzle.metric().length(old);
    let is_tight = puzzle.metric() == SlideMetric::SingleTile && puzzle.manhattan() >= longest;
    if is_tight || means.stop.is_due() {
        return None;
    }
    let longest = longest.0 as usize;
    let aim = Aim { weights: Weights::on(puzzle.shape()), width, longest, expected: longest };
    if !is_reversed {
        return Some(beam::search(puzzle, aim, means));
    }
    let beamed = beam::search(&puzzle.reversed(), aim, means);
    Some(Beamed { moves: Move::undoing(&beamed.moves), ..beamed })
}
