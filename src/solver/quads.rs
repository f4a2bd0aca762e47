//! Getting tables of quads ready.

use std::sync::Arc;
use std::time::Duration;

use super::cache::TableCache;
use super::context::{Context, Solving};
use super::control::Event;
use super::outcome::SolveError;
use crate::board::{MAX_CELLS, Shape};
use crate::container::{Label, MAX_QUAD_CELLS, TableError};
use crate::pdb::{BuildPlan, Job, Quads, TableEvent};

/// The share of a time limit that building may take. The tables only raise the lower bound.
const BUILD_SHARE: f64 = 0.1;

/// Whether a board's own tables are those of quads.
pub(super) fn has_quads(shape: Shape) -> bool {
    (MAX_CELLS + 1..=MAX_QUAD_CELLS).contains(&shape.area())
}

impl TableCache {
    pub(super) fn plan_quads(&self, shape: Shape) -> BuildPlan {
        let label = Quads::label(shape);
        let mut plan = BuildPlan { tables: Quads::count(label), ..BuildPlan::default() };
        match self.store.size_if_ready(&label) {
            Some(size) => plan.add_file(size, None),
            None => {
                plan.add_file(Quads::size(label), Some(Quads::cost(label)));
                plan.missing = plan.tables;
            }
        }
        plan
    }

    /// Opens a shape's own tables, or builds and stores them.
    pub(super) fn quads(&self, shape: Shape, job: &Job<'_>) -> Result<Arc<Quads>, TableError> {
        let (label, plan): (Label, _) = (Quads::label(shape), self.plan_quads(shape));
        self.quads.get_or_try(label, || {
            self.store.check_limits_in_use(&plan)?;
            if plan.missing > 0 {
                (job.report)(TableEvent::Planned(&plan));
            }
            let build = |progress: &(dyn Fn(f64) + Sync)| Quads::build(label, &job.stop, progress);
            self.store.fetch(label, job, build, Quads::new).map(Arc::new)
        })
    }

    /// The tables that beams score with. They take a few milliseconds, so they are never stored.
    pub(super) fn scoring_quads(&self, shape: Shape) -> Result<Arc<Quads>, TableError> {
        let label = Quads::label(crate::approx::scoring_frame(shape));
        self.quads.get_or_try(label, || Quads::in_memory(label).map(Arc::new))
    }
}

/// The board's own tables, if it has any and they fit the limits.
pub(super) fn load_quads(solving: &mut Solving<'_>) -> Result<Option<Arc<Quads>>, SolveError> {
    let (context @ Context { workers, cache, .. }, shape) =
        (solving.context, solving.puzzle.shape());
    if !has_quads(shape) {
        return Ok(None);
    }
    let plan = workers.run(|| cache.plan_quads(shape));
    if plan.time > solving.clock.time_left().map_or(Duration::MAX, |it| it.mul_f64(BUILD_SHARE)) {
        context.control.tell(Event::SmallerTables);
        return Ok(None);
    }
    let loaded = solving.table_work(plan.missing > 0, |job| cache.quads(shape, job));
    context.optional(loaded.map_err(SolveError::Table))
}
