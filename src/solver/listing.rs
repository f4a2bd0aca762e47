//! Listing every optimal solution.

use std::sync::Arc;

use super::attempt::Attempt;
use super::iterate::pause_if;
use super::proof::View;
use super::standing::Iteration;
use super::{Algorithm, Heuristic, Listing, Setting, SolveError};
use crate::board::{Length, Move};
use crate::heuristic::LinearConflict;
use crate::ida::{Aim, Automaton, Root, Unit};
use crate::search::{Budget, deepening};

const MOST_SOLUTIONS: usize = 100_000;
/// Without tables, listing is tried for this many expansions: some 25 milliseconds.
const BRIEF_TRY: u64 = 500_000;

impl Attempt<'_> {
    pub fn list_all(&mut self) -> Result<Listing, SolveError> {
        let Some(best) = self.standing.best.clone().filter(|_| self.standing.is_proved()) else {
            return Ok(Listing::default());
        };
        let length = Length::of(&best.0);
        let is_blind =
            matches!(self.context.options.algorithm, Algorithm::Bfs | Algorithm::Bidirectional);
        let has_tables = self.heuristic() == Heuristic::Pdb && !is_blind;
        let mut listing = self.list_without_tables(length, has_tables.then_some(BRIEF_TRY));
        if has_tables && !listing.complete && listing.solutions.len() <= MOST_SOLUTIONS {
            let listed = self.list_with_tables(length);
            listing = self.optional(listed)?.unwrap_or(listing);
        }
        if listing.solutions.is_empty() {
            listing.solutions.push(best.0);
        }
        listing.solutions.sort_unstable();
        listing.solutions.truncate(MOST_SOLUTIONS);
        Ok(listing)
    }

    fn list_without_tables(&mut self, length: Length, expansions: Option<u64>) -> Listing {
        let mut solutions = Vec::new();
        let budget = Budget { stop: self.stop.clone(), expansions, ..Budget::unlimited() };
        let mut keep = |moves: &[Move]| {
            solutions.push(moves.to_vec());
            pause_if(solutions.len() > MOST_SOLUTIONS)
        };
        let listed = deepening::all_of_length(
            self.puzzle,
            &LinearConflict::new(self.puzzle),
            length,
            &budget,
            &mut keep,
        );
        self.standing.expanded += listed.expanded;
        Listing { solutions, complete: listed.complete }
    }

    fn list_with_tables(&mut self, length: Length) -> Result<Listing, SolveError> {
        let setting = match self.standing.setting.clone() {
            Some(setting) => setting,
            None => self.usual_gear()?.setting.clone(),
        };
        // A deeper automaton would keep only one of two equally short paths.
        let gear: Arc<_> =
            self.load(Setting { automaton_depth: Automaton::UNDO_ONLY, ..setting })?;
        let root = Root::new(&gear.rules, &gear.setting.orient(self.puzzle))?;
        if length > root.highest_bound() {
            return Err(SolveError::TooDeep(root.highest_bound()));
        }
        let view = View::new(&gear, &root);
        let mut pass = Iteration {
            bound: length,
            units: Unit::whole(),
            expanded: 0,
            predicted: self.standing.predicted(length),
        };
        let mut solutions = Vec::new();
        while !pass.units.is_empty() && solutions.len() <= MOST_SOLUTIONS && !self.stop.is_due() {
            let swept = self.sweep(
                &view,
                &Aim::All(MOST_SOLUTIONS - solutions.len()),
                &mut pass,
                u64::MAX,
            )?;
            solutions.extend(swept.solutions.into_iter().map(|unit| view.forwards(unit.0)));
            self.save_if_due()?;
        }
        Ok(Listing {
            complete: pass.units.is_empty() && solutions.len() <= MOST_SOLUTIONS,
            solutions,
        })
    }
}
