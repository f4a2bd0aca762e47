//! Many boards: the easy ones side by side, one to a thread, and the hard ones in turn on all threads.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::time::Duration;

use super::context::Context;
use super::options::{Algorithm, Heuristic, Technique};
use super::outcome::{Outcome, SolveError};
use super::painted;
use super::plan::EASY_ITERATION;
use super::solve::solve_board;
use super::state::SearchState;
use crate::board::{Length, Puzzle};
use crate::ida::{
    self, Effort, Iteration, Root, Rules, Supervisor, Task, TaskResult, Unit, pause_if,
    search_alone,
};
use crate::sys::{Instant, parallel};

/// A run of boards is sized to take about this long, so that results keep coming.
const RUN_TIME: Duration = Duration::from_millis(50);
/// Under a shorter time limit, a board needs all threads from the start.
const LEAST_LIMIT: Duration = Duration::from_secs(1);

/// Hears each board's result, by index, and may end the batch.
pub(crate) type Deliver<'a> =
    &'a mut dyn FnMut(usize, Result<Outcome, SolveError>) -> ControlFlow<()>;

pub(crate) fn solve_in_order(
    context: Context<'_>,
    puzzles: &[Puzzle],
    deliver: Deliver<'_>,
) -> Result<(), SolveError> {
    let finish = |puzzle: &Puzzle, head| solve_board(context, puzzle, head);
    in_order(context, puzzles, |_, _, state| Some(state), finish, deliver)
}

/// `go_on` takes a board further after its easy iterations, on the same thread and with the kernel's
/// rules if it used those. `finish` then has each board in turn, with what came of that.
pub(super) fn in_order<Head: Send, T>(
    context: Context<'_>,
    puzzles: &[Puzzle],
    go_on: impl Fn(Option<&Rules>, &Puzzle, SearchState) -> Option<Head> + Sync,
    finish: impl Fn(&Puzzle, Option<Head>) -> T,
    deliver: &mut dyn FnMut(usize, T) -> ControlFlow<()>,
) -> Result<(), SolveError> {
    let (control, shortest_run) = (context.control, 16 * context.workers.threads());
    let (mut next, mut run_length) = (0, shortest_run);
    while next < puzzles.len() {
        let start = Instant::now();
        let heads =
            head_starts(context, &puzzles[next..puzzles.len().min(next + run_length)], &go_on);
        if heads.len() == run_length && start.elapsed() < RUN_TIME / 2 {
            run_length *= 2;
        } else if heads.len() < run_length || start.elapsed() > 4 * RUN_TIME {
            run_length = shortest_run;
        }
        for head in heads {
            let result = finish(&puzzles[next], head);
            if let Some(checkpoint) = control.checkpoint.filter(|_| control.cancel.is_cancelled()) {
                // Delivering may block for good. A failure shows at the save that follows it.
                let _ = checkpoint.save();
            }
            let flow = deliver(next, result);
            next += 1;
            let is_last = flow.is_break() || control.cancel.is_cancelled();
            if let Some(checkpoint) =
                control.checkpoint.filter(|it| is_last || next == puzzles.len() || it.is_due())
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

/// Runs the easy iterations of the leading boards that share loaded tables. There is always an item
/// for the first board.
fn head_starts<Head: Send>(
    context: Context<'_>,
    puzzles: &[Puzzle],
    go_on: &(impl Fn(Option<&Rules>, &Puzzle, SearchState) -> Option<Head> + Sync),
) -> Vec<Option<Head>> {
    let Context { workers, cache, options, control, .. } = context;
    let goal = puzzles[0].goal();
    let uses_kernel = matches!(options.algorithm, Algorithm::Auto | Algorithm::Ida)
        && options.weight.is_one()
        && options.heuristic.is_none_or(|it| it == Heuristic::Pdb);
    let has_time = options.time_limit.on(goal.shape()).is_none_or(|limit| limit >= LEAST_LIMIT);
    let run = puzzles.iter().take_while(|it| painted::look_alike(it, &puzzles[0])).count();
    let is_fresh = |puzzle: &Puzzle| {
        puzzle.is_solvable()
            && control.checkpoint.is_none_or(|it| it.state_of(puzzle).is_none())
            && !control.cancel.is_cancelled()
    };
    if !puzzles[0].is_plain() {
        let loaded = cache.painted_if_loaded(&puzzles[0]);
        let Some(loaded) = loaded.filter(|_| uses_kernel && has_time && run > 1) else {
            return vec![None];
        };
        let head_start = |puzzle| {
            let state = is_fresh(puzzle)
                .then(|| painted::head_start(puzzle, &loaded, options, &control.cancel))??;
            go_on(None, puzzle, state)
        };
        return workers.run(|| parallel::map(&puzzles[..run], head_start));
    }
    let Some(loaded) =
        cache.usual_if_loaded(goal, options).filter(|_| uses_kernel && has_time && run > 1)
    else {
        return vec![None];
    };
    let head_start = |puzzle: &Puzzle| {
        if !is_fresh(puzzle) {
            return None;
        }
        let (start, may_descend) = (Instant::now(), options.auto_may_use(Technique::DESCENT));
        let descended = may_descend.then(|| descend(&loaded.rules, puzzle)).flatten();
        let state = descended.or_else(|| run_easy_iterations(&loaded.rules, puzzle))?;
        go_on(Some(&loaded.rules), puzzle, SearchState { time: start.elapsed(), ..state })
    };
    workers.run(|| parallel::map(&puzzles[..run], head_start))
}

/// The answer straight from an exact table, if the rules have one.
fn descend(rules: &Rules, puzzle: &Puzzle) -> Option<SearchState> {
    let moves = rules.additive().descend(puzzle)?;
    let (lower_bound, expanded) = (puzzle.metric().length(&moves), moves.len() as u64);
    Some(SearchState { lower_bound, best: Some(moves), expanded, ..SearchState::new(puzzle) })
}

fn run_easy_iterations(rules: &Rules, puzzle: &Puzzle) -> Option<SearchState> {
    let root = Root::new(rules, puzzle).ok()?;
    let mut easy =
        WhileEasy(SearchState { lower_bound: root.estimate(), ..SearchState::new(puzzle) });
    if puzzle.start() != puzzle.goal() {
        let Ok(found) = ida::deepen(&root, Iteration::new(root.estimate()), &mut easy);
        found.into_iter().for_each(|moves| easy.0.offer(moves));
    }
    Some(easy.0)
}

/// Runs IDA* on the calling thread, for as long as the iterations are small.
struct WhileEasy(SearchState);

impl Supervisor for WhileEasy {
    type Error = Infallible;

    fn search(
        &mut self,
        task: Task<'_>,
        units: Vec<Unit>,
        done: Effort,
    ) -> Result<TaskResult, Infallible> {
        let start = Instant::now();
        let result =
            search_alone(task, units, |expanded| pause_if(expanded as f64 > 4.0 * EASY_ITERATION));
        self.0.count(result.effort);
        self.0.counters.extend_iteration(task.bound, done, result.effort, start.elapsed());
        Ok(result)
    }

    fn deepens(&mut self, completed: &Iteration, next: Length) -> Result<bool, Infallible> {
        self.0.rule_out(completed);
        Ok(self.0.extrapolated(next) < EASY_ITERATION)
    }
}
