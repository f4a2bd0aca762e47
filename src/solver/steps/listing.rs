//! Listing every optimal solution.

use super::context::Solving;
use crate::heuristic::Weight;
use crate::search::ida::{Aim, Iteration};
use crate::solver::engine::{Formula, LoadedSetting};
use crate::solver::error::SolveError;
use crate::solver::outcome::Listing;
use crate::solver::plan::Quota;

const MOST_SOLUTIONS: usize = 100_000;
/// Before tables are loaded, listing is tried without them for some 25 milliseconds.
const BRIEF_TRY: u64 = 500_000;

impl Solving<'_> {
    pub fn list_all(&mut self) -> Result<Listing, SolveError> {
        let Some(best) = self.state.best.clone().filter(|_| self.state.is_proved()) else {
            return Ok(Listing::default());
        };
        let has_tables = self.engine.tables.is_some();
        let mut listing = Listing::default();
        if !has_tables || self.usual_if_loaded().is_none() {
            let formula = match self.engine.formula {
                Formula::Hamming | Formula::Manhattan => Formula::LinearConflict,
                strongest => strongest,
            };
            let quota = if has_tables { Quota::of_expansions(BRIEF_TRY) } else { Quota::ALL };
            listing = self.list_under(&LoadedSetting::of_formula(formula), quota)?;
        }
        if has_tables && !listing.complete && listing.solutions.len() <= MOST_SOLUTIONS {
            let listed = self.list_with_tables();
            listing = self.context.optional(listed)?.unwrap_or(listing);
        }
        if listing.solutions.is_empty() {
            listing.solutions.push(best);
        }
        listing.solutions.sort_unstable();
        listing.solutions.truncate(MOST_SOLUTIONS);
        Ok(listing)
    }

    fn list_with_tables(&mut self) -> Result<Listing, SolveError> {
        let setting = match self.state.setting.clone().filter(|it| self.engine.takes(it)) {
            Some(setting) => setting,
            None => self.load_usual()?.setting.clone(),
        };
        let loaded = self.load(setting.keeping_all_paths(), false)?;
        self.list_under(&loaded, Quota::ALL)
    }

    fn list_under(&mut self, loaded: &LoadedSetting, quota: Quota) -> Result<Listing, SolveError> {
        let (tree, length) =
            (&loaded.tree(self.puzzle, Weight::default())?, self.state.lower_bound());
        let iteration = Iteration::new(length, Aim::All(MOST_SOLUTIONS));
        let iteration = self.explore(tree, iteration, self.state.extrapolated(length), quota)?;
        let paths = iteration.solutions();
        Ok(Listing {
            complete: iteration.units().is_empty() && paths.len() <= MOST_SOLUTIONS,
            solutions: paths.iter().map(|path| tree.forwards(path)).collect(),
        })
    }
}
