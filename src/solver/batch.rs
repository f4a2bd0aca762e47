//! Many boards: the easy ones side by side, one to a thread, and the hard ones in turn on all threads.

use std::ops::ControlFlow;
use std::time::Duration;

use super::control::Control;
use super::driver::drive;
use super::engine::{Engine, Improver, LoadedSetting, UsualKey};
use super::error::SolveError;
use super::options::Technique;
use super::outcome::Outcome;
use super::plan::{EASY_ITERATION, Quota, Resources, Step};
use super::solve::solve_board;
use super::state::SearchState;
use super::steps::{Context, Solving};
use crate::board::Puzzle;
use crate::sys::{Instant, Workers, parallel};

/// A run of boards is sized to take about this long, so that results keep coming.
const RUN_TIME: Duration = Duration::from_millis(50);
/// Under a shorter time limit, a board needs all threads from the start.
const LEAST_LIMIT: Duration = Duration::from_secs(1);
/// An iteration that was taken for an easy one is left to all threads after so many expansions.
const MOST_ALONE: u64 = 4 * EASY_ITERATION as u64;

/// Hears each board's result, by index, and may end the batch.
pub(crate) type Deliver<'a> =
    &'a mut dyn FnMut(usize, Result<Outcome, SolveError>) -> ControlFlow<()>;

pub(crate) fn solve_in_order(
    context: Context<'_>,
    puzzles: &[Puzzle],
    deliver: Deliver<'_>,
) -> Result<(), SolveError> {
    let finish = |puzzle: &Puzzle, head| solve_board(context, puzzle, head);
    in_order(context, puzzles, |_, _, state| state, finish, deliver)
}

/// `go_on` takes a board further after its easy iterations, on the same thread and with the same
/// tables. `finish` then has each board in turn, with what came of that.
pub(crate) fn in_order<Head: Send, T>(
    context: Context<'_>,
    puzzles: &[Puzzle],
    go_on: impl Fn(&LoadedSetting, &Puzzle, SearchState) -> Head + Sync,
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
    go_on: &(impl Fn(&LoadedSetting, &Puzzle, SearchState) -> Head + Sync),
) -> Vec<Option<Head>> {
    let Context { workers, cache, options, control, .. } = context;
    let has_time = options.time_limit.on(puzzles[0].shape()).is_none_or(|it| it >= LEAST_LIMIT);
    let suits =
        |engine: &Engine| has_time && engine.is_parallel && engine.improver != Improver::InTurns;
    let Some(engine) = Engine::choose(&puzzles[0], options).ok().filter(suits) else {
        return vec![None];
    };
    let key = UsualKey::new(engine, &puzzles[0], options);
    let run = puzzles.iter().take_while(|it| UsualKey::new(engine, it, options) == key).count();
    let Some(loaded) = cache.usual_if_loaded(&key).filter(|_| run > 1) else { return vec![None] };
    let unwatched = &Control::new().cancelled_by(control.cancel.clone());
    let head_start = |puzzle: &Puzzle| {
        let is_fresh = puzzle.is_solvable()
            && control.checkpoint.is_none_or(|it| it.state_of(puzzle).is_none())
            && !control.cancel.is_cancelled();
        let alone = &Workers::Caller;
        let context =
            Context { workers: alone, machines: alone, cache, options, control: unwatched };
        let state = is_fresh.then(|| run_easy_iterations(context, puzzle, &loaded))?;
        Some(go_on(&loaded, puzzle, state.ok()?))
    };
    workers.run(|| parallel::map(&puzzles[..run], head_start))
}

fn run_easy_iterations(
    context: Context<'_>,
    puzzle: &Puzzle,
    loaded: &LoadedSetting,
) -> Result<SearchState, SolveError> {
    let mut solving = Solving::afresh(context, puzzle)?;
    if solving.may_use(Technique::Descent) && loaded.is_exact() {
        let tree = loaded.tree(puzzle, Default::default())?;
        solving.state.prove(tree.tree().lower_bound());
        if let Some(moves) = tree.kernel_root().descend() {
            solving.state.expanded += moves.len() as u64;
            solving.state.offer(moves);
        }
    }
    let while_easy = |solving: &Solving<'_>, _: &Resources, step: Step| {
        let is_easy = matches!(step, Step::Iterate { expected, .. } if expected < EASY_ITERATION);
        let step = step.iterating_within(Quota::of_expansions(MOST_ALONE));
        step.filter(|_| is_easy && solving.state.open.is_none())
    };
    if !solving.state.is_proved() {
        drive(&mut solving, loaded, &while_easy)?;
    }
    Ok(SearchState { time: solving.clock.elapsed(), ..solving.state })
}
