//! Getting the tables of a board's setting ready.

use std::sync::Arc;
use std::time::Duration;

use super::context::{Context, Solving};
use super::control::Event;
use super::options::Technique;
use super::setting::{LoadedSetting, Setting};
use crate::container::TableError;
use crate::ida::Automaton;
use crate::pdb::Catalogue;

/// The share of a time limit that building tables may take.
const BUILD_SHARE: f64 = 0.5;
/// Patterns this small build in a few milliseconds on any shape.
const FEWEST_TILES: usize = 3;
/// A generous time to build the usual automaton of any shape.
const AUTOMATON_TIME: Duration = Duration::from_secs(2);

/// Loads a setting that was chosen earlier, whatever that takes.
pub(super) fn load_setting(
    solving: &mut Solving<'_>,
    setting: Setting,
) -> Result<Arc<LoadedSetting>, TableError> {
    let (cache, puzzle) = (solving.context.cache, setting.orient(solving.puzzle));
    solving.table_work(false, |job| cache.load(puzzle.goal(), setting, job)).map(Arc::new)
}

/// The setting that the options ask for, or the best that can be built within the time limit.
pub(super) fn load_usual(solving: &mut Solving<'_>) -> Result<Arc<LoadedSetting>, TableError> {
    let (Context { workers, cache, options, control, .. }, goal) =
        (solving.context, solving.puzzle.goal());
    if let Some(loaded) = cache.usual_if_loaded(goal, options) {
        return Ok(loaded);
    }
    let affordable =
        solving.clock.time_left().map_or(Duration::MAX, |left| left.mul_f64(BUILD_SHARE));
    let plan_for =
        |catalogue: &Catalogue| workers.run(|| cache.usual_setting(goal, catalogue, options));
    let (wanted, mut plan) = plan_for(&options.catalogue)?;
    let mut setting = wanted.clone();
    if plan.time > affordable {
        control.tell(Event::SmallerTables);
        for tiles in (FEWEST_TILES..=6).rev() {
            (setting, plan) = plan_for(&Catalogue::of_at_most(tiles))?;
            if plan.time <= affordable {
                break;
            }
        }
    }
    let automaton = Automaton::label(goal.shape(), setting.automaton_depth);
    let fits_disk = || cache.store.check_disk_limit(&cache.plan_automaton(automaton, plan)).is_ok();
    if !cache.has_automaton(goal.shape(), setting.automaton_depth)
        && (plan.time + AUTOMATON_TIME > affordable || !fits_disk())
    {
        setting.automaton_depth = Automaton::UNDO_ONLY;
    }
    let builds =
        plan.time > Duration::ZERO || !cache.has_automaton(goal.shape(), setting.automaton_depth);
    let loaded = Arc::new(solving.table_work(builds, |job| cache.load(goal, setting, job))?);
    if options.catalogue.is_full() && !solving.clock.has_limit() {
        let sevens = options.allows(Technique::SEVEN_TILES);
        match solving.table_work(true, |job| cache.build(goal, &options.catalogue, sevens, job)) {
            Err(error @ TableError::Io { .. }) => control.tell(Event::DoingWithout(&error)),
            built => built?,
        }
    }
    if loaded.setting == wanted {
        cache.keep_usual(goal, options, loaded.clone());
    }
    Ok(loaded)
}
