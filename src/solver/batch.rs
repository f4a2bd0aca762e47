//! Many boards: the easy ones side by side, one to a thread, and the hard ones in turn on all threads.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::attempt::{Attempt, Context};
use super::iterate::pause_if;
use super::proof::EASY_ITERATION;
use super::standing::Standing;
use super::toolkit::Gear;
use super::{Algorithm, Answer, Heuristic, Outcome, SolveError, Technique};
use crate::board::{Length, Puzzle};
use crate::ida::{Aim, Root, Task, Unit};

/// A run of boards is sized to take about this long, so that results keep coming.
const RUN_TIME: Duration = Duration::from_millis(50);
/// Under a shorter time limit, a board needs all threads from the start.
const LEAST_LIMIT: Duration = Duration::from_secs(1);

/// Hears each board's result, by index, and may end the batch.
pub(crate) type Deliver<'a> =
    &'a mut dyn FnMut(usize, Result<Outcome, SolveError>) -> ControlFlow<()>;

impl Context<'_> {
    pub(crate) fn solve_batch(
        self,
        puzzles: &[Puzzle],
        deliver: Deliver<'_>,
    ) -> Result<(), SolveError> {
        let shortest_run = 16 * self.solver.threads();
        let (mut next, mut run_length) = (0, shortest_run);
        while next < puzzles.len() {
            let start = Instant::now();
            let heads = self.head_starts(&puzzles[next..puzzles.len().min(next + run_length)]);
            if heads.len() == run_length && start.elapsed() < RUN_TIME / 2 {
                run_length *= 2;
            } else if heads.len() < run_length || start.elapsed() > 4 * RUN_TIME {
                run_length = shortest_run;
            }
            for head in heads {
                let flow = deliver(next, self.solve_from(&puzzles[next], head));
                next += 1;
                let is_last = flow.is_break() || self.control.cancel.is_cancelled();
                if let Some(checkpoint) = self
                    .control
                    .checkpoint
                    .filter(|it| is_last || next == puzzles.len() || it.is_due())
                {
                    checkpoint.save()?;
                }
                if is_last {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Runs the easy iterations of the leading boards that share loaded tables. There is always
    /// an item for the first board.
    fn head_starts(self, puzzles: &[Puzzle]) -> Vec<Option<Standing>> {
        let Context { solver, options, control, .. } = self;
        let goal = puzzles[0].goal();
        let uses_kernel = matches!(options.algorithm, Algorithm::Auto | Algorithm::Ida)
            && options.heuristic.is_none_or(|it| it == Heuristic::Pdb);
        let has_time = options.time_limit.on(goal.shape()).is_none_or(|limit| limit >= LEAST_LIMIT);
        let run = puzzles
            .iter()
            .take_while(|it| it.shape() == goal.shape() && it.goal().blank() == goal.blank())
            .count();
        match solver.usual_gear_if_loaded(goal, options) {
            Some(gear) if uses_kernel && has_time && run > 1 => {
                let is_fresh = |puzzle: &Puzzle| {
                    puzzle.is_solvable()
                        && control.checkpoint.is_none_or(|it| it.standing_of(puzzle).is_none())
                };
                let may_descend = options.allows_lever(Technique::DESCENT);
                let head = |puzzle: &Puzzle| {
                    if !is_fresh(puzzle) || control.cancel.is_cancelled() {
                        return None;
                    }
                    let descent = may_descend.then(|| descent(&gear, puzzle)).flatten();
                    descent.or_else(|| easy_iterations(&gear, puzzle))
                };
                solver.pool.install(|| {
                    puzzles[..run].par_iter().with_max_len(run / 256 + 1).map(head).collect()
                })
            }
            _ => vec![None],
        }
    }

    pub(super) fn solve_from(
        self,
        puzzle: &Puzzle,
        head: Option<Standing>,
    ) -> Result<Outcome, SolveError> {
        if head.is_none() && !puzzle.is_solvable() {
            return Ok(Outcome {
                answer: Answer::Unsolvable,
                lower_bound: Length(0),
                expanded: 0,
                time: Duration::ZERO,
                all: None,
            });
        }
        let spent = head.as_ref().map_or(Duration::ZERO, |head| head.time);
        let standing = head.or_else(|| self.control.checkpoint?.standing_of(puzzle));
        let mut attempt = Attempt::new(self, puzzle, standing.unwrap_or_default(), spent);
        let ran = attempt.run();
        let outcome = attempt.finish();
        ran.and(outcome)
    }
}

/// The answer straight from an exact table, if the gear has one.
fn descent(gear: &Gear, puzzle: &Puzzle) -> Option<Standing> {
    let start = Instant::now();
    let moves = gear.rules.additive().descend(puzzle)?;
    let (lower_bound, expanded) = (Length::of(&moves), moves.len() as u64);
    let (best, time) = (Some(Unit(moves)), start.elapsed());
    Some(Standing { lower_bound, best, expanded, time, ..Standing::default() })
}

/// IDA* on the calling thread, for as long as the iterations are small.
fn easy_iterations(gear: &Gear, puzzle: &Puzzle) -> Option<Standing> {
    let start = Instant::now();
    let root = Root::new(&gear.rules, puzzle).ok()?;
    let mut standing = Standing { lower_bound: root.estimate(), ..Standing::default() };
    while puzzle.start() != puzzle.goal()
        && standing.predicted(standing.lower_bound) < EASY_ITERATION
        && standing.lower_bound <= root.highest_bound()
    {
        let task = Task { root: &root, bound: standing.lower_bound, aim: &Aim::Any };
        let mut swept = task.sweep_alone(Unit::whole(), |expanded| {
            pause_if(expanded as f64 > 4.0 * EASY_ITERATION)
        });
        standing.expanded += swept.effort.expanded;
        if let Some(solution) = swept.solutions.pop() {
            standing.offer(solution.0);
            break;
        }
        if !swept.left.is_empty() {
            break;
        }
        standing.complete(task.bound, swept.effort.expanded);
    }
    Some(Standing { time: start.elapsed(), ..standing })
}
