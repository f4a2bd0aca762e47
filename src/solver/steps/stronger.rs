//! Moving a long batch on to the catalogue `full`, where that is a stronger one.

use super::context::{Context, Solving};
use crate::board::Puzzle;
use crate::pdb::Catalogue;
use crate::solver::engine::TableKind;
use crate::solver::options::{Options, Technique};

/// From this much work on, the stronger tables repay opening them.
const LOADING_WORK: f64 = 4e6;
/// From this much on, they are built. That takes about as long as the work itself would, and serves
/// every later batch too.
const BUILDING_WORK: f64 = 100e6;

impl Context<'_> {
    /// The options with the stronger catalogue, loaded, if that pays for the boards so far and so
    /// many more like `puzzle`.
    pub fn options_for_batch(self, puzzle: &Puzzle, ahead: usize) -> Option<Options> {
        let done = self.cache.batch_work(puzzle.shape());
        let work = done.expanded as f64 * (1.0 + ahead as f64 / done.boards.max(1) as f64);
        let is_free_to_choose = self.options.catalogue.is_default()
            && Catalogue::has_stronger(puzzle.shape())
            && puzzle.is_plain();
        if !is_free_to_choose || work < LOADING_WORK {
            return None;
        }
        let options = Options { catalogue: Catalogue::full(), ..self.options.clone() };
        let mut solving = Solving::afresh(Context { options: &options, ..self }, puzzle).ok()?;
        if !solving.may_use(Technique::Partitions)
            || solving.engine.tables != Some(TableKind::Patterns)
        {
            return None;
        }
        if solving.usual_if_loaded().is_none() {
            let store = &self.cache.store;
            let files = solving.engine.settings(puzzle, &options).ok()?[0].files(puzzle).ok()?;
            let plan = self.workers.run(|| store.plan(&files));
            let may_build = work >= BUILDING_WORK
                && options.allows(Technique::PoolGrowth)
                && !solving.clock.has_limit()
                && store.keeps_files()
                && store.check_storing(&plan).is_ok();
            if store.check_loading(&plan).is_err() || !(plan.time.is_zero() || may_build) {
                return None;
            }
            self.optional(solving.load_usual().map_err(Into::into)).ok()??;
        }
        Some(options)
    }
}
