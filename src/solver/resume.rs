//! Going on with the iteration that a checkpoint holds.

use super::context::Solving;
use super::iterate::iterate;
use super::outcome::SolveError;
use super::plan::{Findings, Means, Step, next_step};
use super::prepare::load_setting;
use super::prove::{means_of, take_step};
use super::setting::SearchTree;
use super::state::OpenIteration;
use crate::ida::{Aim, Task, are_in_tree};

/// An iteration that needs less than this share of the time left is simply finished.
const QUICK_SHARE: f64 = 0.1;

pub(super) fn resume_iteration(solving: &mut Solving<'_>) -> Result<(), SolveError> {
    let Some((open, setting)) = solving.state.open.clone().zip(solving.state.setting.clone())
    else {
        return Ok(());
    };
    let loaded = load_setting(solving, setting)?;
    let tree = SearchTree::new(&loaded, solving.puzzle)?;
    let task = Task { root: &tree.root, bound: open.iteration.bound, aim: &Aim::Any };
    if task.bound > tree.root.highest_bound() || !are_in_tree(task, &open.iteration.units) {
        return Err(solving.saver.inconsistent().into());
    }
    if solving.state.width == 0 {
        catch_up_on_improving(solving, &tree, &open)?;
    }
    if solving.state.best_length().is_some_and(|best| best <= task.bound) {
        // It holds a solution, so it can rule nothing out.
        solving.state.open = None;
        return Ok(());
    }
    // What follows is planned afresh, perhaps under another setting.
    iterate(solving, &tree, open, None)
}

/// Plain IDA* leaves an iteration but no solution, and the time may be up before that ends. So this
/// takes the steps that would have come first. It never tunes: the units belong to their setting.
fn catch_up_on_improving(
    solving: &mut Solving<'_>,
    tree: &SearchTree<'_>,
    open: &OpenIteration,
) -> Result<(), SolveError> {
    let done = open.iteration.effort.expanded as f64;
    // One that has outgrown its estimate may have as much again ahead.
    let ahead = if done < open.expected { open.expected - done } else { done };
    let mut findings = Findings::default();
    while !solving.state.is_proved() && !solving.clock.is_due() {
        let means = Means { may_tune: false, ..means_of(solving, tree, false) };
        let ends_soon = solving.state.best.is_some() && ahead < QUICK_SHARE * means.affordable();
        match next_step(&solving.state, &findings, &means) {
            step @ (Step::Sample(_) | Step::Improve { .. }) if !ends_soon => {
                take_step(solving, tree, step, &means, &mut findings, &mut None)?
            }
            _ => break,
        };
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use crate::{
        Algorithm, Cancel, Catalogue, Checkpoint, Control, Event, Goal, Length, Options, Progress,
        Puzzle, Solver, Stage, TableStore,
    };

    #[test]
    fn an_iteration_left_by_plain_ida_waits_for_a_solution_and_loses_no_node() {
        const PROOF: Length = Length(50);
        let puzzles = [Puzzle::new("fe169b4c0a73d852".parse().unwrap(), &Goal::Last).unwrap()];
        let solver = Solver::without_threads(TableStore::in_memory());
        let folder = tempfile::tempdir().unwrap();
        // Returns the best length as the proof went on, and the proof's size.
        let run = |algorithm, file: &str, interrupts: bool| {
            let (cancel, seen) = (Cancel::new(), Mutex::new((None, None)));
            let listen = |event: Event<'_>| match event {
                Event::Progress(Progress { stage: Stage::Proving(PROOF), best, .. }) => {
                    seen.lock().unwrap().0 = best;
                    if interrupts {
                        cancel.cancel();
                    }
                }
                Event::Completed { bound: PROOF, expanded } => {
                    seen.lock().unwrap().1 = Some(expanded)
                }
                _ => {}
            };
            let checkpoint = Checkpoint::open(&folder.path().join(file), &puzzles).unwrap();
            let control = Control::new()
                .cancelled_by(cancel.clone())
                .reporting_to(&listen)
                .saving_to(&checkpoint);
            let options =
                Options { algorithm, catalogue: Catalogue::of_at_most(2), ..Options::default() };
            let outcome = solver.solve(&puzzles[0], &options, &control).unwrap();
            assert_eq!(outcome.length(), (!interrupts).then_some(PROOF + 2));
            assert_eq!(checkpoint.state_of(&puzzles[0]).unwrap().open.is_some(), interrupts);
            seen.into_inner().unwrap()
        };
        let (_, whole) = run(Algorithm::Ida, "whole", false);
        assert_eq!(run(Algorithm::Ida, "saved", true), (None, None));
        let (best, size) = run(Algorithm::Auto, "saved", false);
        assert!(best.is_some() && size.is_some() && size == whole, "{best:?} {size:?} {whole:?}");
    }
}
