//! A follower's tables, loaded on a thread of their own so that the rank can keep answering.

use std::thread::{Scope, ScopedJoinHandle};

use crate::board::Puzzle;
use crate::container::TableError;
use crate::solver::{Control, LoadedSetting, Setting, Solver};
use crate::sys::{Cancel, Isa};

type Loaded = (Puzzle, LoadedSetting);

/// Dropping it gives up the load in hand.
pub(super) struct BackgroundLoad<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    solver: &'env Solver,
    /// With a switch of its own, which the end of the job throws too.
    control: Control<'env>,
    /// It may be for a task that has ended. Its tables usually serve the next one.
    loading: Option<ScopedJoinHandle<'scope, Result<Loaded, TableError>>>,
    kept: Option<Loaded>,
}

impl<'scope, 'env> BackgroundLoad<'scope, 'env> {
    pub fn new(
        scope: &'scope Scope<'scope, 'env>,
        solver: &'env Solver,
        control: &Control<'env>,
    ) -> Self {
        let control = control.clone().cancelled_by(Cancel::new());
        BackgroundLoad { scope, solver, control, loading: None, kept: None }
    }

    /// The setting, if it is ready. If not, it is being seen to.
    pub fn poll(
        &mut self,
        puzzle: &Puzzle,
        setting: &Setting,
        isa: Isa,
    ) -> Result<Option<&LoadedSetting>, TableError> {
        if let Some(finished) = self.loading.take_if(|loading| loading.is_finished()) {
            self.kept =
                Some(finished.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        self.kept.take_if(|(known, loaded)| {
            known != puzzle || loaded.setting != *setting || loaded.isa != isa
        });
        if self.kept.is_none() && self.loading.is_none() {
            let (solver, control) = (self.solver, self.control.clone());
            let (puzzle, setting) = (puzzle.clone(), setting.clone());
            self.loading = Some(self.scope.spawn(move || {
                let loaded = solver.table_work(isa, &control, |job| {
                    LoadedSetting::load(setting, &puzzle, solver.store(), job)
                })?;
                Ok((puzzle, loaded))
            }));
        }
        Ok(self.kept.as_ref().map(|(_, loaded)| loaded))
    }
}

impl Drop for BackgroundLoad<'_, '_> {
    fn drop(&mut self) {
        self.control.cancel.cancel();
    }
}
