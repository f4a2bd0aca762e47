//! Getting the tables of a board's setting ready, within the limits on time, memory and disk.

use std::sync::Arc;
use std::time::Duration;

use super::context::{Context, Solving};
use crate::container::TableError;
use crate::pdb::Job;
use crate::solver::control::Event;
use crate::solver::engine::{LoadedSetting, Setting, UsualKey};
use crate::solver::options::Technique;

/// The setting that a board starts with, and how it falls short of the usual one.
struct StartSetting {
    setting: Setting,
    building_time: Duration,
    /// Whether building counts against the time limit, which may then cut that short.
    is_on_the_clock: bool,
    /// Whether a stronger one was passed over for lack of time, so that a later board may do better.
    lacks_time: bool,
    /// The limit that the usual one would pass.
    past_limit: Option<TableError>,
}

impl Solving<'_> {
    fn usual_key(&self) -> UsualKey {
        UsualKey::new(self.engine, self.puzzle, self.context.options)
    }

    pub fn usual_if_loaded(&self) -> Option<Arc<LoadedSetting>> {
        self.context.cache.usual_if_loaded(&self.usual_key())
    }

    /// The setting that the options ask for, or the best that the limits allow.
    pub fn load_usual(&mut self) -> Result<Arc<LoadedSetting>, TableError> {
        if self.engine.tables.is_none() {
            return Ok(Arc::new(LoadedSetting::of_formula(self.engine.formula)));
        }
        if let Some(loaded) = self.usual_if_loaded() {
            return Ok(loaded);
        }
        let Context { cache, options, control, .. } = self.context;
        let StartSetting { setting, is_on_the_clock, lacks_time, past_limit, .. } =
            self.select()?;
        match &past_limit {
            Some(error) => control.tell(Event::SmallerTablesToFit(error)),
            None if lacks_time => control.tell(Event::SmallerTables),
            None => {}
        }
        let loaded = Arc::new(self.load(setting, is_on_the_clock)?);
        if options.catalogue.is_full() && loaded.additive().is_some() && !self.clock.has_limit() {
            self.store_pool()?;
        }
        if !lacks_time {
            cache.keep_usual(self.usual_key(), loaded.clone());
        }
        Ok(loaded)
    }

    /// The same, for work that cannot do without. Once a build has used up the time, the second
    /// choice falls on what is stored, or on the smallest tables.
    pub fn load_some(&mut self) -> Result<Arc<LoadedSetting>, TableError> {
        match self.load_usual() {
            Err(TableError::Stopped) if !self.context.control.cancel.is_cancelled() => {
                self.load_usual()
            }
            loaded => loaded,
        }
    }

    /// How long [`load_usual`](Solving::load_usual) would spend on building.
    pub fn building_time(&self) -> Result<Duration, TableError> {
        Ok(self.select()?.building_time)
    }

    pub fn load(
        &mut self,
        setting: Setting,
        is_on_the_clock: bool,
    ) -> Result<LoadedSetting, TableError> {
        let (puzzle, store) = (self.puzzle, &self.context.cache.store);
        self.table_work(is_on_the_clock, |job| LoadedSetting::load(setting, puzzle, store, job))
    }

    /// The first of the engine's settings that fits all limits. If none fits the time, the last is
    /// built outside it, or each board would start on its tables and none would finish them.
    fn select(&self) -> Result<StartSetting, TableError> {
        let Context { workers, cache, options, .. } = self.context;
        let time_left = self.clock.time_left().filter(|_| options.catalogue.is_automatic());
        let affordable = time_left.map(|left| left.mul_f64(self.engine.building_share()));
        let (mut selected, mut refusals) = (None, Vec::new());
        for setting in self.engine.settings(self.puzzle, options)? {
            let files = setting.files(self.puzzle)?;
            let plan = workers.run(|| cache.store.plan(&files));
            if let Err(refusal) = cache.store.check_loading(&plan) {
                refusals.push(refusal);
                continue;
            }
            let is_in_time = affordable.is_none_or(|affordable| plan.time <= affordable);
            selected = Some(StartSetting {
                setting,
                building_time: plan.time,
                is_on_the_clock: affordable.is_some() && is_in_time && !plan.time.is_zero(),
                lacks_time: selected.is_some(),
                past_limit: None,
            });
            if is_in_time {
                break;
            }
        }
        match selected {
            Some(selected) => {
                Ok(StartSetting { past_limit: refusals.into_iter().next(), ..selected })
            }
            None => Err(refusals.pop().expect("an engine has a setting")),
        }
    }

    /// Stores all tables of the catalogue `full`, unless the folder cannot be written.
    fn store_pool(&mut self) -> Result<(), TableError> {
        let (Context { cache, options, control, .. }, goal) = (self.context, self.puzzle.goal());
        let store = |job: &Job<'_>| {
            let sevens = options.allows(Technique::SevenTiles);
            cache
                .store
                .store_all(&cache.files_of(goal, &options.catalogue, sevens, &job.stop)?, job)
        };
        match self.table_work(true, store) {
            Err(error @ TableError::Io { .. }) => control.tell(Event::DoingWithout(&error)),
            stored => stored?,
        }
        Ok(())
    }
}
