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

/// The setting that a board starts with, and how it falls short of the usual one.
struct Start {
    setting: Setting,
    /// Whether getting it ready counts against the time limit, which may then cut that short.
    is_on_the_clock: bool,
    /// Whether it was picked for lack of time, so that a later board may do better.
    is_makeshift: bool,
}

/// A catalogue that the user named is taken as it is. Otherwise the tables are the largest that fit
/// the limits on time, memory and disk.
fn pick_start(solving: &Solving<'_>) -> Result<Start, TableError> {
    let (Context { workers, cache, options, control, .. }, goal) =
        (solving.context, solving.puzzle.goal());
    let is_automatic = options.catalogue.is_automatic();
    let time_left = solving.clock.time_left().filter(|_| is_automatic);
    let affordable = time_left.map_or(Duration::MAX, |left| left.mul_f64(BUILD_SHARE));
    let plan_for =
        |catalogue: &Catalogue| workers.run(|| cache.usual_setting(goal, catalogue, options));
    let (mut setting, mut plan) = plan_for(&options.catalogue)?;
    let past_limit = cache.store.check_limits_in_use(&plan).err();
    let mut is_makeshift = false;
    for tiles in (FEWEST_TILES..=6).rev().filter(|_| is_automatic) {
        let fits = cache.store.check_limits_in_use(&plan).is_ok();
        if fits && plan.time <= affordable {
            break;
        }
        is_makeshift |= fits;
        (setting, plan) = plan_for(&Catalogue::of_at_most(tiles))?;
    }
    cache.store.check_limits_in_use(&plan)?;
    match &past_limit {
        Some(error) => control.tell(Event::SmallerTablesToFit(error)),
        None if is_makeshift => control.tell(Event::SmallerTables),
        None => {}
    }
    let mut time = plan.time;
    if !cache.has_automaton(goal.shape(), setting.automaton_depth) {
        let automaton = Automaton::label(goal.shape(), setting.automaton_depth);
        let fits = cache.store.check_limits(&cache.plan_automaton(automaton, plan)).is_ok();
        if fits && time + AUTOMATON_TIME <= affordable {
            time += AUTOMATON_TIME;
        } else {
            setting.automaton_depth = Automaton::UNDO_ONLY;
            is_makeshift |= fits;
        }
    }
    // The smallest tables are built even if they do not fit the time, or each board would start
    // on them and none would finish.
    let is_on_the_clock = is_automatic && time > Duration::ZERO && time <= affordable;
    Ok(Start { setting, is_on_the_clock, is_makeshift })
}

/// The setting that the options ask for, or the best that the limits allow.
pub(super) fn load_usual(solving: &mut Solving<'_>) -> Result<Arc<LoadedSetting>, TableError> {
    let (Context { cache, options, control, .. }, goal) = (solving.context, solving.puzzle.goal());
    if let Some(loaded) = cache.usual_if_loaded(goal, options) {
        return Ok(loaded);
    }
    let Start { setting, is_on_the_clock, is_makeshift } = pick_start(solving)?;
    let loaded =
        Arc::new(solving.table_work(is_on_the_clock, |job| cache.load(goal, setting, job))?);
    if options.catalogue.is_full() && !solving.clock.has_limit() {
        let sevens = options.allows(Technique::SEVEN_TILES);
        match solving.table_work(true, |job| cache.build(goal, &options.catalogue, sevens, job)) {
            Err(error @ TableError::Io { .. }) => control.tell(Event::DoingWithout(&error)),
            built => built?,
        }
    }
    if !is_makeshift {
        cache.keep_usual(goal, options, loaded.clone());
    }
    Ok(loaded)
}
