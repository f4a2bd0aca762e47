//! The searches that need no tables, and the classic algorithms.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::attempt::Attempt;
use super::standing::Standing;
use super::{Algorithm, Event, Heuristic, Progress, SolveError, Stage, Technique};
use crate::approx::staged;
use crate::board::{Length, Move, Puzzle};
use crate::heuristic::{Estimate, LinearConflict, Manhattan};
use crate::search::{Budget, End, Searched, astar, bfs, bidirectional, deepening};
use crate::sys::Stop;

/// A first try without tables, which takes about as long as opening small ones.
const GLANCE: u64 = 30_000;
/// What a shape may spend on glances before loading its stored tables is the cheaper way.
const GLANCES_WORTH_LOADING: u64 = 150_000;
/// The most that one board spends to avoid building tables: some 25 milliseconds.
const LONGEST_TRY: u64 = 500_000;
const EXPANSIONS_A_SECOND: f64 = 20e6;
/// With a solution this close to the lower bound, a proof without tables may be in reach.
const PROVABLE_GAP: u32 = 24;

fn informed(
    algorithm: Algorithm,
    puzzle: &Puzzle,
    estimate: &impl Estimate,
    known: Length,
    budget: &Budget<'_>,
) -> Searched {
    match algorithm {
        Algorithm::AStar => astar::solve(puzzle, estimate, budget),
        _ => deepening::solve(puzzle, estimate, known, budget),
    }
}

impl Attempt<'_> {
    pub fn search_classically(
        &mut self,
        algorithm: Algorithm,
        heuristic: Heuristic,
        stop: Stop,
        expansions: Option<u64>,
    ) -> Result<(), SolveError> {
        let is_blind = matches!(algorithm, Algorithm::Bfs | Algorithm::Bidirectional);
        let (gear, stop) = match heuristic {
            Heuristic::Pdb if !is_blind => (Some(self.usual_gear()?), self.stop.clone()),
            _ => (None, stop),
        };
        let (control, puzzle) = (self.context.control, self.puzzle);
        let (before, start) = (self.progress(Stage::Improving), Instant::now());
        let (saved, known) =
            (control.checkpoint.map(|it| (it, self.snapshot())), before.lower_bound);
        let progress = |bound: Length, expanded: u64| {
            let (lower_bound, expanded) = (bound.max(known), before.expanded + expanded);
            let (stage, time) = (Stage::Proving(bound), before.time + start.elapsed());
            control.tell(Event::Progress(Progress {
                stage,
                lower_bound,
                expanded,
                time,
                ..before
            }));
            if let Some((checkpoint, standing)) = saved.as_ref().filter(|(it, _)| it.is_due()) {
                checkpoint
                    .note(puzzle, Standing { lower_bound, expanded, time, ..standing.clone() });
                // A failure shows at the save that follows the search.
                let _ = checkpoint.save();
            }
        };
        let budget = Budget {
            stop,
            memory: self.context.solver.store.limits().memory,
            expansions,
            progress: &progress,
        };
        let searched = match (algorithm, heuristic, gear) {
            (Algorithm::Bfs, ..) => bfs::solve(puzzle, &budget),
            (Algorithm::Bidirectional, ..) => bidirectional::solve(puzzle, &budget),
            (_, _, Some(gear)) => {
                gear.rules.additive().readings(&puzzle.homes())?;
                informed(algorithm, puzzle, gear.rules.additive(), known, &budget)
            }
            (_, Heuristic::Manhattan, _) => {
                informed(algorithm, puzzle, &Manhattan::new(puzzle), known, &budget)
            }
            _ => informed(algorithm, puzzle, &LinearConflict::new(puzzle), known, &budget),
        };
        self.standing.expanded += searched.expanded;
        self.standing.prove(searched.lower_bound);
        match searched.end {
            End::Solved(moves) => self.standing.offer(moves),
            End::OutOfMemory => self.out_of_memory = true,
            End::Stopped => {}
        }
        Ok(())
    }

    /// Tries to answer without the tables, for as long as that is cheaper than getting them ready.
    pub fn try_quick_start(&mut self) -> Result<(), SolveError> {
        let (solver, options, goal) =
            (self.context.solver, self.context.options, self.puzzle.goal());
        let is_free_to_choose = options.heuristic.is_none()
            && options.catalogue.is_automatic()
            && !options.catalogue.is_full();
        if !is_free_to_choose
            || !options.allows_lever(Technique::QUICK_START)
            || solver.usual_gear_if_loaded(goal, options).is_some()
        {
            return Ok(());
        }
        let spent = || solver.kept().spent_without_tables.get(&goal.shape()).copied().unwrap_or(0);
        if spent() < GLANCES_WORTH_LOADING && self.deepen_briefly(GLANCE)? {
            return Ok(());
        }
        let (_, plan) = solver.usual_setting(goal, &options.catalogue, options)?;
        let worth_building = (plan.time.as_secs_f64() * EXPANSIONS_A_SECOND) as u64;
        let allowance = worth_building.saturating_sub(spent()).min(LONGEST_TRY);
        if allowance > GLANCE {
            self.deepen_briefly(allowance)?;
        }
        Ok(())
    }

    fn deepen_briefly(&mut self, expansions: u64) -> Result<bool, SolveError> {
        let before = self.standing.expanded;
        self.search_classically(
            Algorithm::Ida,
            Heuristic::LinearConflict,
            self.share_of_time(0.2),
            Some(expansions),
        )?;
        // Setting a search up costs about as much as this many expansions.
        let spent = self.standing.expanded - before + 50;
        *self.context.solver.kept().spent_without_tables.entry(self.puzzle.shape()).or_default() +=
            spent;
        Ok(self.standing.is_proved())
    }

    pub fn share_of_time(&self, share: f64) -> Stop {
        self.stop.within(self.stop.time_left().map_or(Duration::MAX, |left| left.mul_f64(share)))
    }

    /// Takes turns at a proof and at shorter solutions, giving the proof time only if it is in reach.
    pub fn search_without_tables(&mut self, heuristic: Heuristic) -> Result<(), SolveError> {
        self.find_any_solution(&self.stop.clone());
        self.report(Stage::Improving);
        self.search_classically(
            Algorithm::Ida,
            heuristic,
            self.share_of_time(0.1),
            Some(LONGEST_TRY),
        )?;
        self.improve_in_stages(self.share_of_time(0.05).within(Duration::from_secs(1)));
        let is_in_reach = self
            .standing
            .best_length()
            .is_some_and(|best| best <= self.standing.lower_bound + PROVABLE_GAP);
        if self.stop.deadline.is_some() {
            self.improve_in_stages(self.share_of_time(if is_in_reach { 0.15 } else { 1.0 }));
        }
        if !self.standing.is_proved() && !self.stop.is_due() {
            self.search_classically(Algorithm::Ida, heuristic, self.stop.clone(), None)?;
        }
        Ok(())
    }

    pub fn improve_in_stages(&mut self, stop: Stop) {
        if self.standing.is_proved() || stop.is_due() {
            return;
        }
        let (control, puzzle, lower_bound) =
            (self.context.control, self.puzzle, self.standing.lower_bound);
        let (before, start) = (self.progress(Stage::Improving), Instant::now());
        let standing = Mutex::new(self.snapshot());
        let improved = |moves: &[Move]| {
            let mut standing = standing.lock().unwrap_or_else(PoisonError::into_inner);
            standing.offer(moves.to_vec());
            standing.time = before.time + start.elapsed();
            let (best, time) = (standing.best_length(), standing.time);
            control.tell(Event::Progress(Progress { best, time, ..before }));
            if let Some(checkpoint) = control.checkpoint {
                checkpoint.note(puzzle, standing.clone());
                // A failure shows at the save that follows the search.
                let _ = checkpoint.is_due().then(|| checkpoint.save());
            }
        };
        let found = self
            .context
            .solver
            .pool
            .install(|| staged::solve(puzzle, &stop, lower_bound, &improved));
        self.standing.expanded += found.expanded;
        if let Some(moves) = found.moves {
            self.standing.offer(moves);
        }
    }
}
