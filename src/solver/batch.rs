//! Many boards: the easy ones side by side, a group to a thread, and the hard ones in turn on all
//! threads.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::checkpoint::{Checkpoint, ProofStatus};
use super::control::Control;
use super::driver::drive_side_by_side;
use super::engine::{Engine, Improver, LoadedSetting, SearchTree, UsualKey};
use super::error::SolveError;
use super::options::Technique;
use super::outcome::Outcome;
use super::solve::solve_board;
use super::state::SearchState;
use super::steps::{Context, Solving};
use crate::board::Puzzle;
use crate::sys::{Instant, Stop, Workers};

/// A group is sized to take about this long, so that results keep coming.
const GROUP_TIME: Duration = Duration::from_millis(40);
/// One that meets harder boards than its size was chosen for leaves them to all threads.
const MOST_GROUP_TIME: Duration = Duration::from_millis(400);
const LARGEST_GROUP: usize = 512;
/// After so many boards for each thread, or as many as are done, the tables are reconsidered.
const SHORTEST_RUN: usize = 32;
/// Under a shorter time limit, a board needs all threads from the start.
const LEAST_LIMIT: Duration = Duration::from_secs(1);

/// Hears each board's result, by index, and may end the batch.
pub(crate) type Deliver<'a, T = Result<Outcome, SolveError>> =
    &'a mut dyn FnMut(usize, T) -> ControlFlow<()>;

/// Boards whose easy iterations one thread has run.
pub(crate) struct Group<'a> {
    pub loaded: &'a LoadedSetting,
    pub boards: Vec<(&'a Puzzle, SearchState)>,
    /// When further work on them should be left to all threads.
    pub stop: Stop,
}

pub(crate) fn solve_in_order(
    context: Context<'_>,
    puzzles: &[Puzzle],
    deliver: Deliver<'_>,
) -> Result<(), SolveError> {
    let states = |group: Group<'_>| group.boards.into_iter().map(|(_, state)| state).collect();
    in_order(context, puzzles, states, solve_board, deliver)
}

/// `go_on` takes each board of a group further, on the same thread and with the same tables.
/// `finish` then has each board in turn, with what came of that.
pub(crate) fn in_order<Head: Send, T>(
    context: Context<'_>,
    puzzles: &[Puzzle],
    go_on: impl Fn(Group<'_>) -> Vec<Head> + Sync,
    finish: impl Fn(Context<'_>, &Puzzle, Option<Head>) -> T,
    deliver: Deliver<'_, T>,
) -> Result<(), SolveError> {
    let (control, next, group_size) = (context.control, Cell::new(0), Cell::new(1));
    let mut hand_over = |context: Context<'_>, head: Option<Head>| {
        let index = next.replace(next.get() + 1);
        let result = finish(context, &puzzles[index], head);
        if control.cancel.is_cancelled() {
            // Delivering may block for good.
            control.save_or_warn();
        }
        if deliver(index, result).is_break() || control.cancel.is_cancelled() {
            return ControlFlow::Break(());
        }
        if control.checkpoint.is_some_and(Checkpoint::is_due) {
            control.save_or_warn();
        }
        ControlFlow::Continue(())
    };
    control.checkpoint.inspect(|checkpoint| checkpoint.note_options(context.options));
    while next.get() < puzzles.len() {
        let left = &puzzles[next.get()..];
        let stronger = context.options_for_batch(&left[0], left.len());
        let context = Context { options: stronger.as_ref().unwrap_or(context.options), ..context };
        let flow = match leading_run(context, left) {
            Some((run, loaded)) => {
                run_side_by_side(context, run, &loaded, &group_size, &go_on, |head| {
                    hand_over(context, head)
                })
            }
            None => hand_over(context, None),
        };
        if flow.is_break() {
            break;
        }
    }
    match control.checkpoint {
        Some(checkpoint) if !checkpoint.statuses().iter().all(ProofStatus::is_settled) => {
            checkpoint.save()?
        }
        _ => control.save_or_warn(),
    }
    Ok(())
}

/// The leading boards that share loaded tables, if they are several.
fn leading_run<'p>(
    Context { workers, cache, options, .. }: Context<'_>,
    puzzles: &'p [Puzzle],
) -> Option<(&'p [Puzzle], Arc<LoadedSetting>)> {
    let has_time = options.time_limit.on(&puzzles[0]).is_none_or(|it| it >= LEAST_LIMIT);
    let suits =
        |engine: &Engine| has_time && engine.is_parallel && engine.improver != Improver::InTurns;
    let engine = Engine::choose(&puzzles[0], options).ok().filter(suits)?;
    let key = UsualKey::new(engine, &puzzles[0], options);
    let loaded = cache.usual_if_loaded(&key)?;
    let done = cache.batch_work(puzzles[0].shape()).boards;
    let candidates = puzzles.iter().take(done.max(SHORTEST_RUN * workers.threads()));
    let run = candidates.take_while(|it| UsualKey::new(engine, it, options) == key).count();
    (run > 1).then_some((&puzzles[..run], loaded))
}

/// Gives each board of a run its head start, and hands them over in order. `size` is that of the
/// next group.
fn run_side_by_side<Head: Send, B>(
    context: Context<'_>,
    mut run: &[Puzzle],
    loaded: &LoadedSetting,
    size: &Cell<usize>,
    go_on: &(impl Fn(Group<'_>) -> Vec<Head> + Sync),
    mut hand_over: impl FnMut(Option<Head>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let Context { workers, cache, options, control, .. } = context;
    let groups = std::iter::from_fn(|| {
        // Groups shrink towards the end, so that all threads end together.
        let group = run.split_off(..size.get().min(run.len().div_ceil(workers.threads())));
        group.filter(|group| !group.is_empty())
    });
    let unwatched = &Control::new().cancelled_by(control.cancel.clone());
    let epoch = cache.store.epoch();
    let head_starts = |puzzles: &[Puzzle]| {
        let is_fresh = |puzzle: &Puzzle| {
            puzzle.is_solvable()
                && control.checkpoint.is_none_or(|it| it.state_of(puzzle).is_none())
        };
        let (start, alone) = (Instant::now(), &Workers::Caller);
        let context =
            Context { workers: alone, machines: alone, cache, options, control: unwatched };
        let are_fresh: Vec<bool> = puzzles.iter().map(is_fresh).collect();
        let fresh = puzzles.iter().zip(&are_fresh).filter(|it| *it.1).map(|it| it.0);
        // An error will show again when the board's turn comes.
        let heads = run_easy_iterations(context, loaded, &Vec::from_iter(fresh)).map(go_on);
        let heads = heads.ok().filter(|_| cache.store.check_unchanged(epoch).is_ok());
        let mut heads = heads.into_iter().flatten();
        let heads = Vec::from_iter(are_fresh.into_iter().map(|it| it.then(|| heads.next())?));
        (heads, start.elapsed())
    };
    workers.work_ahead(groups, head_starts, |(heads, time)| {
        let fitting = heads.len() as f64 * GROUP_TIME.div_duration_f64(time);
        size.set((fitting as usize).min(4 * size.get()).clamp(1, LARGEST_GROUP));
        heads.into_iter().try_for_each(&mut hand_over)
    })
}

fn run_easy_iterations<'a>(
    context: Context<'_>,
    loaded: &'a LoadedSetting,
    puzzles: &[&'a Puzzle],
) -> Result<Group<'a>, SolveError> {
    let (start, stop) = (Instant::now(), Stop::on(&context.control.cancel).within(MOST_GROUP_TIME));
    let trees = loaded.trees(puzzles, Default::default())?;
    let boards = puzzles.iter().map(|puzzle| Solving::afresh(context, puzzle));
    let mut boards = boards.collect::<Result<Vec<_>, _>>()?;
    if loaded.is_exact() {
        boards.iter_mut().zip(&trees).for_each(|(board, tree)| descend(board, tree));
    }
    let set_up = start.elapsed() / puzzles.len().max(1) as u32;
    drive_side_by_side(&mut boards, &trees, &stop);
    if let Some(puzzle) = puzzles.first() {
        let expanded = boards.iter().map(|board| board.state.expanded).sum();
        context.cache.add_batch_work(puzzle.shape(), puzzles.len(), expanded);
    }
    let states =
        boards.into_iter().map(|it| SearchState { time: it.state.time + set_up, ..it.state });
    Ok(Group { loaded, boards: puzzles.iter().copied().zip(states).collect(), stop })
}

/// An exact table needs no search.
fn descend(board: &mut Solving<'_>, tree: &SearchTree<'_>) {
    if let Some(moves) = tree.kernel_root().descend().filter(|_| board.may_use(Technique::Descent))
    {
        board.state.expanded += moves.len() as u64;
        board.state.offer(moves);
    }
}
