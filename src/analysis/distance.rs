//! Random boards at an exact distance from the goal.
//!
//! Each board is a *climb*: it starts at the goal, takes a random walk as long as the distance that
//! it still lacks, and is solved. A walk that fell back or went too far is dropped, and the next may
//! be longer. Only proved lengths steer a climb, so a seed gives the same boards whichever solutions
//! the threads happen to find.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::ops::ControlFlow;
use std::time::Duration;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::board::{Board, Length, MAX_CELLS, Puzzle, RandomWalks, Shape, SlideMetric};
use crate::container::TableError;
use crate::solver::{Algorithm, Control, Options, Outcome, SolveError, Solver};
use crate::sys::Instant;

/// The greatest distance on each shape that has been searched whole, with the blank's home in a
/// corner, in single-tile and in multi-tile moves. The longer side is first.
const FARTHEST: [((usize, usize), u32, u32); 11] = [
    ((2, 2), 6, 6),
    ((3, 2), 21, 20),
    ((4, 2), 36, 25),
    ((5, 2), 55, 36),
    ((6, 2), 80, 41),
    ((7, 2), 108, 52),
    ((8, 2), 140, 57),
    ((3, 3), 31, 24),
    ((4, 3), 53, 33),
    ((5, 3), 84, 44),
    ((4, 4), 80, 43),
];
/// No walk this long can be proved, on any shape.
const HOPELESS: Length = Length(10_000);
/// Climbs run side by side, in groups that grow for as long as they are this quick.
const GROUP_TIME: Duration = Duration::from_millis(50);
const LARGEST_GROUP: usize = 256;
/// After so many repeats in a row, the distance seems to have few boards, and one is let through.
const PATIENCE: u32 = 16;
const MOST_REMEMBERED: usize = 1 << 20;

/// Why there is no board at a distance.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum DistanceError {
    #[error("no {shape} board is {distance} moves from this goal: none needs more than {most}")]
    #[non_exhaustive]
    NoSuchBoard { shape: Shape, distance: Length, most: Length },
    #[error("no {shape} board could be proved to be {distance} moves from the goal in the time")]
    #[non_exhaustive]
    OutOfReach { shape: Shape, distance: Length },
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl Solver {
    /// An endless stream of boards whose optimal length is proved to be `distance`. Boards repeat
    /// only once new ones have become hard to find. `goal` is a `&Board`, or a [`Puzzle`] whose goal,
    /// metric and colours count.
    ///
    /// It ends with an error when no board has come within the time limit, where
    /// [`TimeLimit::ByShape`](crate::TimeLimit::ByShape) means 10 seconds, or when it is cancelled.
    pub fn boards_at_distance<'a, G: Into<Puzzle>>(
        &'a self,
        goal: G,
        distance: Length,
        seed: Option<u64>,
        options: &Options,
        control: &Control<'a>,
    ) -> impl Iterator<Item = Result<Board, DistanceError>> + use<'a, G> {
        let (rules, limit): (Puzzle, _) = (goal.into(), options.time_limit.or_brief());
        // Without tables, a good unproved answer would only take time from the proof.
        let algorithm =
            if rules.shape().area() > MAX_CELLS { Algorithm::Ida } else { Algorithm::Auto };
        let mut climbs = Climbs {
            solver: self,
            options: Options { algorithm, ..options.for_one_proof(limit) },
            control: control.unsaved(),
            limit: limit.unwrap_or(Duration::MAX),
            rules,
            distance,
            rng: seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed),
            group: 1,
            arrived: VecDeque::new(),
            seen: FxHashSet::default(),
            patience: PATIENCE,
        };
        let mut has_failed = false;
        std::iter::from_fn(move || {
            (!has_failed).then(|| climbs.next_new().inspect_err(|_| has_failed = true))
        })
    }
}

/// No board is farther from `goal`, under any colours, if that is known.
fn farthest(goal: &Board, metric: SlideMetric) -> Option<Length> {
    let (shape, (column, row)) = (goal.shape(), goal.shape().place(goal.blank()));
    let (width, height) = (shape.width(), shape.height());
    let sides = (width.max(height), width.min(height));
    let &(_, single, multi) = FARTHEST.iter().find(|known| known.0 == sides)?;
    let to_corner = [column.min(width - 1 - column), row.min(height - 1 - row)].map(|it| it as u32);
    Some(Length(match (sides, to_corner[0] + to_corner[1]) {
        _ if metric == SlideMetric::MultiTile => multi + to_corner[0].min(1) + to_corner[1].min(1),
        ((3, 3), 1) => 31,
        ((3, 3), 2) => 30,
        (_, steps) => single + steps,
    }))
}

struct Climb {
    board: Board,
    distance: Length,
    /// The walks since it last gained.
    stalls: u32,
    rng: fastrand::Rng,
}

struct Climbs<'a> {
    solver: &'a Solver,
    options: Options,
    control: Control<'a>,
    limit: Duration,
    /// The goal, the metric and the colours.
    rules: Puzzle,
    distance: Length,
    rng: fastrand::Rng,
    group: usize,
    arrived: VecDeque<Board>,
    seen: FxHashSet<u64>,
    patience: u32,
}

impl Climbs<'_> {
    fn next_new(&mut self) -> Result<Board, DistanceError> {
        let mut repeats = 0;
        loop {
            let Some(board) = self.arrived.pop_front() else {
                self.climb_group()?;
                continue;
            };
            if self.seen.len() == MOST_REMEMBERED {
                self.seen.clear();
            }
            if self.seen.insert(
                FxBuildHasher.hash_one(self.rules.starting_at(board.clone()).start_colours()),
            ) {
                return Ok(board);
            }
            if repeats == self.patience {
                self.patience /= 2;
                return Ok(board);
            }
            repeats += 1;
        }
    }

    fn climb_group(&mut self) -> Result<(), DistanceError> {
        let (shape, distance) = (self.rules.shape(), self.distance);
        if self.rules.is_priced() {
            return Err(SolveError::from(TableError::NotWithCosts("a distance")).into());
        }
        if let Some(most) =
            farthest(self.rules.goal(), self.rules.metric()).filter(|&most| distance > most)
        {
            return Err(DistanceError::NoSuchBoard { shape, distance, most });
        }
        let begin = |_| Climb {
            board: self.rules.goal().clone(),
            distance: Length(0),
            stalls: 0,
            rng: self.rng.fork(),
        };
        let mut climbs: Vec<Climb> = (0..self.group).map(begin).collect();
        let (start, mut waited) = (Instant::now(), Duration::ZERO);
        loop {
            let mut climbing: Vec<_> =
                climbs.iter_mut().filter(|it| it.distance < distance).collect();
            if climbing.is_empty() {
                break;
            }
            if distance >= HOPELESS || !self.walk_on(&mut climbing, &mut waited)? {
                return Err(DistanceError::OutOfReach { shape, distance });
            }
        }
        if start.elapsed() < GROUP_TIME {
            self.group = LARGEST_GROUP.min(2 * self.group);
        }
        self.arrived.extend(climbs.into_iter().map(|climb| climb.board));
        Ok(())
    }

    /// Gives each climb one walk. `waited` is the search time since a board last arrived. Returns
    /// whether the time sufficed.
    fn walk_on(
        &self,
        climbs: &mut [&mut Climb],
        waited: &mut Duration,
    ) -> Result<bool, SolveError> {
        let metric = self.rules.metric();
        let walk = |climb: &mut &mut Climb| {
            let detour = metric.stride() * climb.rng.u32(..=climb.stalls.min(self.distance.0));
            let moves = self.distance - climb.distance.0 + detour;
            let walks = RandomWalks::new(climb.board.clone(), moves, Some(climb.rng.u64(..)));
            self.rules.starting_at(walks.with_metric(metric).next().expect("the stream is endless"))
        };
        let puzzles: Vec<Puzzle> = climbs.iter_mut().map(walk).collect();
        let options = &self.options.for_one_proof(Some(self.limit.saturating_sub(*waited)));
        let (mut proved, mut failure) = (0, None);
        let hear = |index: usize, result: Result<Outcome, SolveError>| {
            let outcome = result.map_err(|error| failure = Some(error)).ok();
            let Some(outcome) = outcome.filter(|it| it.is_optimal() && *waited < self.limit) else {
                return ControlFlow::Break(());
            };
            let (climb, reached) = (&mut *climbs[index], outcome.lower_bound);
            let has_gained = reached > climb.distance && reached <= self.distance;
            climb.stalls = if has_gained { 0 } else { climb.stalls.saturating_add(1) };
            if has_gained || reached == climb.distance {
                (climb.board, climb.distance) = (puzzles[index].start().clone(), reached);
            }
            *waited =
                if reached == self.distance { Duration::ZERO } else { *waited + outcome.time };
            proved += 1;
            ControlFlow::Continue(())
        };
        self.solver.solve_batch(&puzzles, options, &self.control, hear)?;
        failure.map_or(Ok(proved == puzzles.len()), Err)
    }
}
