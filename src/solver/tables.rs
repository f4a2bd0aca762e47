//! Building, checking and querying tables outside a solve.

use std::path::Path;
use std::time::Duration;

use super::toolkit::automaton_depths;
use super::{Control, Solver};
use crate::board::{Board, Shape, Tile};
use crate::ida::Automaton;
use crate::pdb::{
    BuildPlan, Catalogue, Check, FileInfo, Job, Label, PatternTable, TableError, TableEvent,
    TableStore,
};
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
        let plan = self.pool.install(|| self.store.plan(tables));
        let automata = automata_of(goal.shape(), catalogue).into_iter();
        Ok(automata.fold(plan, |plan, label| self.plan_automaton(label, plan)))
    }

    /// Adds an automaton to a plan.
    pub(super) fn plan_automaton(&self, label: Label, mut plan: BuildPlan) -> BuildPlan {
        match self.store.size_if_ready(&label) {
            Some(size) => plan.add_file(size, None),
            None => {
                let states = Automaton::rough_states(label);
                let time = Duration::from_secs_f64(states as f64 * 4e-6);
                plan.add_file(ByteSize(16 * states), Some((time, ByteSize(400 * states))));
            }
        }
        plan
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
        let stop = Stop::on(&control.cancel);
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

    /// Loads the table of some tiles of `goal`, and builds it first if need be.
    pub fn pattern_table(
        &self,
        goal: &Board,
        tiles: &[Tile],
        control: &Control<'_>,
    ) -> Result<PatternTable, TableError> {
        let stop = Stop::on(&control.cancel);
        self.with_job(Isa::best(), &stop, control, |job| self.store.pattern_table(goal, tiles, job))
    }

    /// Examines one stored file, and changes nothing.
    pub fn check_file(&self, path: &Path, check: Check) -> Result<(), TableError> {
        self.pool.install(|| {
            FileInfo::read(path)?
                .check_with(check, |label| Automaton::build(label, &Stop::default()))
        })
    }
}
