//! Boards that the kernel does not take: a good answer first, and a proof if one is in reach.

use super::context::Solving;
use super::control::Stage;
use super::options::Heuristic;
use super::outcome::SolveError;
use super::quads::load_quads;
use super::shorter::{find_any_solution, seek_shorter};
use super::textbook::{GLANCE, Spending, prove_together};
use crate::heuristic::{Crossings, Estimate, LinearConflict, Manhattan, Packings};

/// A proof gains about one iteration for each sixfold of its time. So a brief try that leaves a gap
/// of more iterations than this will not close it with all the time that is left.
const PROVABLE_STRIDES: u32 = 4;
/// For boards near their goal, before any table is opened.
const FIRST_TRY: Spending = Spending { share: 0.02, expansions: Some(GLANCE) };
const BRIEF_TRY: Spending = Spending { share: 0.03, expansions: Some(20_000_000) };
/// The shares of the time left for shorter solutions, before and after the gap is known.
const FIRST_LOOK: f64 = 0.03;
const LOOK_BEFORE_PROOF: f64 = 0.15;

pub(super) fn search_large(
    solving: &mut Solving<'_>,
    heuristic: Heuristic,
) -> Result<(), SolveError> {
    let puzzle = solving.puzzle;
    find_any_solution(solving, &solving.clock.stop().clone());
    solving.report(Stage::Improving);
    if !puzzle.is_plain() {
        take_turns(solving, &Crossings::new(puzzle));
    } else if heuristic == Heuristic::Manhattan {
        take_turns(solving, &Manhattan::new(puzzle));
    } else {
        let conflicts = LinearConflict::new(puzzle);
        prove_together(solving, &conflicts, FIRST_TRY);
        let wants_tables = solving.context.options.heuristic != Some(Heuristic::LinearConflict);
        match (wants_tables && !solving.state.is_proved())
            .then(|| load_quads(solving))
            .transpose()?
        {
            Some(Some(tables)) => take_turns(solving, &Packings::new(puzzle, &tables)),
            _ => take_turns(solving, &conflicts),
        }
    }
    Ok(())
}

/// Takes turns at a proof and at shorter solutions.
fn take_turns(solving: &mut Solving<'_>, estimate: &(impl Estimate<Memo: Sync> + Sync)) {
    let is_in_reach = |solving: &Solving<'_>, more: u32| {
        let (state, best) = (&solving.state, solving.state.best_length());
        best.is_some_and(|best| {
            state.metric.strides(state.lower_bound, best) <= PROVABLE_STRIDES + more
        })
    };
    prove_together(solving, estimate, FIRST_TRY);
    if solving.clock.has_limit() {
        seek_shorter(solving, solving.clock.stop_after(FIRST_LOOK));
        prove_together(solving, estimate, BRIEF_TRY);
        // The best solution so far may be a stride too long.
        if is_in_reach(solving, 1) {
            seek_shorter(solving, solving.clock.stop_after(LOOK_BEFORE_PROOF));
        }
        if !is_in_reach(solving, 0) {
            seek_shorter(solving, solving.clock.stop().clone());
        }
    } else {
        // With no end in sight, each turn is ten times as long as the last.
        let mut expansions = 10 * GLANCE;
        while !solving.state.is_proved() && !solving.clock.is_due() {
            let began = solving.clock.elapsed();
            prove_together(
                solving,
                estimate,
                Spending { share: 1.0, expansions: Some(expansions) },
            );
            seek_shorter(
                solving,
                solving.clock.stop().within((solving.clock.elapsed() - began) / 2),
            );
            expansions = expansions.saturating_mul(10);
        }
    }
    prove_together(solving, estimate, Spending::ALL);
}
