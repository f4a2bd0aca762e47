//! Building and checking tables ahead of a solve.

use std::path::Path;
use std::time::Duration;

use super::toolkit::automaton_depths;
use super::{Control, Solver};
use crate::board::{Board, Shape};
use crate::pdb::{
    BuildPlan, Catalogue, Check, FileInfo, Job, Label, TableError, TableEvent, TableStore,
};
use crate::search::ida::Automaton;
use crate::sys::{ByteSize, Isa, Stop};

fn automata_of(shape: Shape, catalogue: &Catalogue) -> Vec<Label> {
    let mut depths = automaton_depths(shape)[..if catalogue.is_full() { 2 } else { 1 }].to_vec();
    depths.dedup();
    depths.retain(|&depth| depth != Automaton::UNDO_ONLY);
    depths.into_iter().map(|depth| Automaton::label(shape, depth)).collect()
}

impl Solver {
    /// What [`build_tables`](Solver::build_tables) would cost.
    pub fn plan_tables(
        &self,
        goal: &Board,
        catalogue: &Catalogue,
    ) -> Result<BuildPlan, TableError> {
        let tables = TableStore::tables_of(goal, catalogue)?;
        let mut plan = self.pool.install(|| self.store.plan(tables));
        for label in automata_of(goal.shape(), catalogue) {
            match self.store.size_if_ready(&label) {
                Some(size) => plan.add_file(size, None),
                None => {
                    let states = Automaton::rough_states(label);
                    let time = Duration::from_secs_f64(states as f64 * 4e-6);
                    plan.add_file(ByteSize(16 * states), Some((time, ByteSize(400 * states))));
                }
            }
        }
        Ok(plan)
    }

    /// Whether a plan stays within the store's limits and the free disk.
    pub fn check_plan(&self, plan: &BuildPlan) -> Result<(), TableError> {
        self.store.check_limits(plan)?;
        self.store.check_room(plan)
    }

    /// Stores all that solving towards `goal` with `catalogue` needs, and replaces damaged files.
    /// A build that cannot fit is refused before it starts.
    pub fn build_tables(
        &self,
        goal: &Board,
        catalogue: &Catalogue,
        control: &Control<'_>,
    ) -> Result<(), TableError> {
        let stop = Stop { cancel: control.cancel.clone(), deadline: None };
        self.with_job(Isa::best(), &stop, control, |job| self.build_with(goal, catalogue, job))
    }

    pub(super) fn build_with(
        &self,
        goal: &Board,
        catalogue: &Catalogue,
        job: &Job<'_>,
    ) -> Result<(), TableError> {
        let job = Job { must_store: true, ..job.clone() };
        let plan = self.plan_tables(goal, catalogue)?;
        self.check_plan(&plan)?;
        if plan.missing > 0 {
            (job.report)(TableEvent::Planned(&plan));
        }
        for table in TableStore::tables_of(goal, catalogue)? {
            self.store.ensure(table, &job)?;
        }
        for label in automata_of(goal.shape(), catalogue) {
            Automaton::load(&self.store, label.shape, label.size, &job)?;
        }
        Ok(())
    }

    /// Examines one stored file, and changes nothing.
    pub fn check_file(&self, path: &Path, check: Check) -> Result<(), TableError> {
        self.pool.install(|| {
            FileInfo::read(path)?
                .check_with(check, |label| Automaton::build(label, &Stop::default()))
        })
    }
}
