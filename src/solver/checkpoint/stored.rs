//! A checkpoint's body, in format version 1.
//!
//! These structs are frozen: their fields' names and types are the format, which `docs/formats.md`
//! describes. The search's own types may change, as long as the conversions here follow.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::board::{CellSet, Length, Move, Puzzle};
use crate::heuristic::Additive;
use crate::ida::{Automaton, Effort, Iteration, IterationCount, Unit};
use crate::pdb::Partition;
use crate::solver::counters::Counters;
use crate::solver::setting::{Setting, automaton_depths};
use crate::solver::state::{OpenIteration, SearchState};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredBatch {
    /// A hash of all boards and goals, in order.
    pub input: u64,
    /// The metrics and colours of the boards, unless all have the usual ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
    pub boards: BTreeMap<String, StoredBoard>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredBoard {
    lower_bound: u32,
    best: Option<StoredPath>,
    expanded: u64,
    time: Duration,
    pub timed_out: Option<Duration>,
    setting: Option<StoredSetting>,
    iteration: Option<StoredIteration>,
    sizes: [u64; 2],
    width: usize,
    width_at_best: usize,
    tuned_for: f64,
    /// The expansions whose children were counted, and those children.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    counted: Option<[u64; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    iterations: Vec<StoredCount>,
}

/// An iteration's bound, expansions, children, nanoseconds, and whether it is complete.
#[derive(Debug, Serialize, Deserialize)]
struct StoredCount(u32, u64, u64, u64, bool);

#[derive(Debug, Serialize, Deserialize)]
struct StoredSetting {
    reversed: bool,
    /// Each pattern is a bit for each of its goal cells.
    partitions: Vec<Vec<u32>>,
    automaton_depth: usize,
}

#[derive(Debug, Serialize, Deserialize)]
struct StoredIteration {
    bound: u32,
    units: Vec<StoredPath>,
    expanded: u64,
    predicted: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    generated: Option<u64>,
}

/// The blank's moves, as letters.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct StoredPath(Vec<Move>);

impl From<StoredPath> for String {
    fn from(path: StoredPath) -> String {
        Unit(path.0).into()
    }
}

impl TryFrom<String> for StoredPath {
    type Error = &'static str;

    fn try_from(letters: String) -> Result<StoredPath, Self::Error> {
        Unit::try_from(letters).map(|unit| StoredPath(unit.0))
    }
}

impl StoredBoard {
    pub fn of(state: &SearchState) -> StoredBoard {
        let masks =
            |partition: &Partition| partition.patterns().iter().map(|cells| cells.0).collect();
        let Effort { expanded, generated } = state.counters.counted;
        let count = |it: &IterationCount| {
            StoredCount(
                it.bound.0,
                it.expanded,
                it.generated,
                it.time.as_nanos() as u64,
                it.complete,
            )
        };
        StoredBoard {
            lower_bound: state.lower_bound.0,
            best: state.best.clone().map(StoredPath),
            expanded: state.expanded,
            time: state.time,
            timed_out: state.timed_out,
            setting: state.setting.as_ref().map(|setting| StoredSetting {
                reversed: setting.reversed,
                partitions: setting.partitions.iter().map(masks).collect(),
                automaton_depth: setting.automaton_depth,
            }),
            iteration: state.open.as_ref().map(|OpenIteration { iteration, expected }| {
                StoredIteration {
                    bound: iteration.bound.0,
                    units: iteration.units.iter().map(|unit| StoredPath(unit.0.clone())).collect(),
                    expanded: iteration.effort.expanded,
                    predicted: *expected,
                    generated: Some(iteration.effort.generated).filter(|&it| it > 0),
                }
            }),
            sizes: state.sizes,
            width: state.width,
            width_at_best: state.width_at_best,
            tuned_for: state.tuned_for,
            counted: (expanded > 0).then_some([expanded, generated]),
            iterations: state.counters.iterations.iter().map(count).collect(),
        }
    }

    pub fn restore(&self, puzzle: &Puzzle) -> SearchState {
        let partition = |masks: &Vec<u32>| Partition::new(masks.iter().copied().map(CellSet));
        let [expanded, generated] = self.counted.unwrap_or_default();
        let count = |&StoredCount(bound, expanded, generated, nanoseconds, complete)| {
            let time = Duration::from_nanos(nanoseconds);
            IterationCount { bound: Length(bound), expanded, generated, time, complete }
        };
        SearchState {
            metric: puzzle.metric(),
            lower_bound: Length(self.lower_bound),
            best: self.best.clone().map(|path| path.0),
            expanded: self.expanded,
            counters: Counters {
                counted: Effort { expanded, generated },
                iterations: self.iterations.iter().map(count).collect(),
                heuristic: None,
            },
            time: self.time,
            timed_out: self.timed_out,
            setting: self.setting.as_ref().map(|stored| Setting {
                reversed: stored.reversed,
                partitions: stored.partitions.iter().map(partition).collect(),
                automaton_depth: stored.automaton_depth,
            }),
            open: self.iteration.as_ref().map(|stored| OpenIteration {
                iteration: Iteration {
                    bound: Length(stored.bound),
                    units: stored.units.iter().map(|path| Unit(path.0.clone())).collect(),
                    effort: Effort {
                        expanded: stored.expanded,
                        generated: stored.generated.unwrap_or(0),
                    },
                },
                expected: stored.predicted,
            }),
            sizes: self.sizes,
            width: self.width,
            width_at_best: self.width_at_best,
            tuned_for: self.tuned_for,
        }
    }
}

/// Whether a restored state could have come from a search of `puzzle`.
pub(super) fn could_be_of(state: &SearchState, puzzle: &Puzzle) -> bool {
    const LONGEST: u32 = 1 << 24;
    let is_possible = |length: Length| {
        length.0 < LONGEST
            && length.0.abs_diff(puzzle.least_length().0).is_multiple_of(state.metric.stride())
    };
    let setting_fits = |setting: &Setting| {
        let (shape, home) = (puzzle.shape(), setting.orient(puzzle).goal().blank());
        puzzle.is_plain()
            && Automaton::label(shape, setting.automaton_depth).is_possible()
            && setting.automaton_depth <= automaton_depths(shape)[1]
            && Additive::fits_a_node(&setting.partitions)
            && setting.partitions.iter().all(|partition| partition.is_sound(shape, home))
    };
    is_possible(state.lower_bound)
        && state.expanded < u64::MAX / 2
        && state.counters.counted.expanded <= state.expanded
        && state.counters.counted.generated < u64::MAX / 4
        && state.time.as_secs() < u64::MAX / 2
        && state.best.as_ref().is_none_or(|best| puzzle.is_solved_by(best))
        && state.best_length().is_none_or(|best| best >= state.lower_bound)
        && state.setting.as_ref().is_none_or(setting_fits)
        && state.open.as_ref().is_none_or(|OpenIteration { iteration, .. }| {
            is_possible(iteration.bound)
                && iteration.effort.expanded <= state.expanded
                && iteration.effort.generated <= state.counters.counted.generated
                && state.setting.is_some()
                && !iteration.units.is_empty()
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Goal;

    #[test]
    fn an_automaton_that_no_search_uses_is_refused_and_not_built() {
        let puzzle =
            Puzzle::new("1 2 3 4/5 6 7 8/9 10 0 11".parse().unwrap(), &Goal::Last).unwrap();
        let with_depth = |automaton_depth| {
            let partitions = serde_json::from_str("[[3]]").unwrap();
            let setting = Some(Setting { reversed: false, partitions, automaton_depth });
            SearchState { lower_bound: Length(1), setting, ..SearchState::default() }
        };
        assert!(could_be_of(&with_depth(10), &puzzle) && !could_be_of(&with_depth(20), &puzzle));
    }

    #[test]
    fn a_released_body_is_written_back_as_it_was_read() {
        let file = include_bytes!("../../../tests/stored/v1/saved.checkpoint");
        let body = &file[crate::container::HEADER_BYTES..];
        let mut batch: StoredBatch = serde_json::from_slice(body).unwrap();
        assert!(batch.boards.values().any(|board| board.iteration.is_some()));
        for (key, board) in &mut batch.boards {
            let start = key.split(" to ").next().unwrap().parse().unwrap();
            *board = StoredBoard::of(&board.restore(&Puzzle::new(start, &Goal::Last).unwrap()));
        }
        assert_eq!(serde_json::to_string(&batch).unwrap().as_bytes(), body);
    }
}
