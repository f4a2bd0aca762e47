//! A checkpoint's body, in format version 1.
//!
//! These structs are frozen: their fields' names and types are the format, which `docs/formats.md`
//! describes. The search's own types may change, as long as the conversions here follow. A path and a
//! setting bring their own stored forms, which the tests here pin.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::key::{identity, key, puzzle_of};
use crate::board::{Length, Puzzle};
use crate::pdb::Catalogue;
use crate::search::LowerBound;
use crate::search::ida::{Effort, Iteration, IterationCount, Unit};
use crate::solver::engine::Setting;
use crate::solver::options::{Algorithm, Options, Technique};
use crate::solver::state::{Counters, OpenIteration, SearchState};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredBatch {
    /// A hash of all boards and goals, in order.
    pub input: u64,
    /// The metrics and colours of the boards, unless all have the usual ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
    pub boards: BTreeMap<String, StoredBoard>,
    /// The keys of all boards of the run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<String>,
    #[serde(default, skip_serializing_if = "StoredOptions::is_usual")]
    pub options: StoredOptions,
}

/// The options that shape a search's trees, by their names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredOptions {
    algorithm: Option<String>,
    heuristic: Option<String>,
    /// A name, or the text of a catalogue file.
    catalogue: Option<String>,
    disabled: Vec<String>,
}

impl StoredBatch {
    /// Before any search.
    pub fn of(puzzles: &[Puzzle]) -> StoredBatch {
        let ((input, rules), order) = (identity(puzzles), puzzles.iter().map(key).collect());
        StoredBatch { input, rules, boards: BTreeMap::new(), order, options: Default::default() }
    }

    /// None if a key is no puzzle.
    pub fn puzzles(&self) -> Option<Vec<Puzzle>> {
        let unlisted = self.boards.keys().filter(|_| self.order.is_empty());
        self.order.iter().chain(unlisted).map(|key| puzzle_of(key)).collect()
    }

    /// That of a board which has not been reached is a fresh one. None if it is inconsistent.
    pub fn state_of(&self, puzzle: &Puzzle) -> Option<SearchState> {
        let stored = self.boards.get(&key(puzzle));
        stored.map_or_else(|| Some(SearchState::new(puzzle)), |stored| stored.restore(puzzle))
    }
}

impl StoredOptions {
    pub fn of(options: &Options) -> StoredOptions {
        // The instruction set is a matter of the machine.
        let shapes_trees = |it: &&Technique| !matches!(it, Technique::Vector | Technique::Avx512);
        let algorithm = Some(options.algorithm).filter(|&it| it != Algorithm::Auto);
        StoredOptions {
            algorithm: algorithm.map(|it| <&str>::from(it).to_owned()),
            heuristic: options.heuristic.map(|it| <&str>::from(it).to_owned()),
            catalogue: options.catalogue.to_text(),
            disabled: options
                .disabled
                .iter()
                .filter(shapes_trees)
                .map(ToString::to_string)
                .collect(),
        }
    }

    fn is_usual(&self) -> bool {
        *self == StoredOptions::default()
    }

    pub fn restore(&self) -> Option<Options> {
        let catalogue = |text: &str| Catalogue::named(text).or_else(|| Catalogue::parse(text).ok());
        Some(Options {
            algorithm: self
                .algorithm
                .as_deref()
                .map(str::parse)
                .transpose()
                .ok()?
                .unwrap_or_default(),
            heuristic: self.heuristic.as_deref().map(str::parse).transpose().ok()?,
            catalogue: self.catalogue.as_deref().map_or(Some(Catalogue::default()), catalogue)?,
            // A later release may lack a technique.
            disabled: self.disabled.iter().filter_map(|name| name.parse().ok()).collect(),
            ..Options::default()
        })
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredBoard {
    lower_bound: LowerBound,
    best: Option<Unit>,
    expanded: u64,
    time: Duration,
    pub timed_out: Option<Duration>,
    setting: Option<Setting>,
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
struct StoredIteration {
    bound: u32,
    units: Vec<Unit>,
    expanded: u64,
    predicted: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    generated: Option<u64>,
}

impl StoredIteration {
    fn of(OpenIteration { iteration, expected }: &OpenIteration) -> StoredIteration {
        StoredIteration {
            bound: iteration.bound().0,
            units: iteration.units().to_vec(),
            expanded: iteration.effort.expanded,
            predicted: *expected,
            generated: Some(iteration.effort.generated).filter(|&it| it > 0),
        }
    }

    fn restore(&self) -> Option<OpenIteration> {
        let effort = Effort { expanded: self.expanded, generated: self.generated.unwrap_or(0) };
        let iteration = Iteration::resumed(Length(self.bound), self.units.clone(), effort)?;
        Some(OpenIteration { iteration, expected: self.predicted })
    }
}

impl StoredBoard {
    pub fn of(state: &SearchState) -> StoredBoard {
        let Effort { expanded, generated } = state.counters.counted;
        let count = |&IterationCount { bound, expanded, generated, time, complete }| {
            StoredCount(bound.0, expanded, generated, time.as_nanos() as u64, complete)
        };
        StoredBoard {
            lower_bound: state.proved,
            best: state.best.clone().map(Unit),
            expanded: state.expanded,
            time: state.time,
            timed_out: state.timed_out,
            setting: state.setting.clone(),
            iteration: state.open.as_ref().map(StoredIteration::of),
            sizes: state.sizes,
            width: state.width,
            width_at_best: state.width_at_best,
            tuned_for: state.tuned_for,
            counted: (expanded > 0).then_some([expanded, generated]),
            iterations: state.counters.iterations.iter().map(count).collect(),
        }
    }

    /// None unless a search of `puzzle` could have left it.
    pub fn restore(&self, puzzle: &Puzzle) -> Option<SearchState> {
        let [expanded, generated] = self.counted.unwrap_or_default();
        let count = |&StoredCount(bound, expanded, generated, nanoseconds, complete)| {
            let time = Duration::from_nanos(nanoseconds);
            IterationCount { bound: Length(bound), expanded, generated, time, complete }
        };
        let state = SearchState {
            proved: self.lower_bound,
            best: self.best.clone().map(|path| path.0),
            expanded: self.expanded,
            counters: Counters {
                counted: Effort { expanded, generated },
                iterations: self.iterations.iter().map(count).collect(),
                ..Counters::default()
            },
            time: self.time,
            timed_out: self.timed_out,
            setting: self.setting.clone(),
            open: self
                .iteration
                .as_ref()
                .map_or(Some(None), |stored| stored.restore().map(Some))?,
            sizes: self.sizes,
            width: self.width,
            width_at_best: self.width_at_best,
            tuned_for: self.tuned_for,
            ..SearchState::new(puzzle)
        };
        could_be_of(&state, puzzle).then_some(state)
    }
}

/// Whether a solution of the puzzle could have this length, going by its parity.
pub(super) fn is_possible_length(length: Length, puzzle: &Puzzle) -> bool {
    const LONGEST: u32 = 1 << 24;
    (length.0 < LONGEST || puzzle.is_priced() && length <= Length::MOST)
        && length.0.abs_diff(puzzle.least_length().0).is_multiple_of(puzzle.metric().stride())
}

fn could_be_of(state: &SearchState, puzzle: &Puzzle) -> bool {
    let is_possible = |length: Length| is_possible_length(length, puzzle);
    is_possible(state.lower_bound())
        && state.expanded < u64::MAX / 2
        && state.counters.counted.expanded <= state.expanded
        && state.counters.counted.generated < u64::MAX / 4
        && state.time.as_secs() < u64::MAX / 2
        && state.best.as_ref().is_none_or(|best| puzzle.is_solved_by(best))
        && state.best_length().is_none_or(|best| best >= state.lower_bound())
        && state.setting.as_ref().is_none_or(|setting| setting.is_sound_for(puzzle))
        && state.open.as_ref().is_none_or(|OpenIteration { iteration, .. }| {
            is_possible(iteration.bound())
                && iteration.effort.expanded <= state.expanded
                && iteration.effort.generated <= state.counters.counted.generated
                && state.setting.is_some()
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Goal;

    #[test]
    fn a_setting_that_no_search_of_the_puzzle_uses_is_refused() {
        let plain = Puzzle::new("1 2 3 4/5 6 7 8/9 10 0 11".parse().unwrap(), &Goal::Last).unwrap();
        let multi_tile = plain.clone().with_metric("mtm".parse().unwrap());
        let patterns =
            |depth| format!(r#"{{"reversed":false,"partitions":[[3]],"automaton_depth":{depth}}}"#);
        for (setting, puzzle, is_taken) in [
            (&*patterns(10), &plain, true),
            (&*patterns(20), &plain, false),
            (&*patterns(10), &multi_tile, false),
            (r#""manhattan""#, &plain, true),
            (r#""manhattan""#, &multi_tile, false),
            (r#""crossings""#, &multi_tile, true),
            (r#"{"colours":{"classes":4,"tables":2}}"#, &multi_tile, true),
            (r#"{"colours":{"classes":9,"tables":2}}"#, &multi_tile, false),
        ] {
            let mut stored = StoredBoard::of(&SearchState::new(puzzle));
            stored.setting = serde_json::from_str(setting).unwrap();
            let again = stored.restore(puzzle).map(|it| StoredBoard::of(&it).setting);
            let written = again.map(|it| serde_json::to_string(&it).unwrap());
            assert_eq!(written.as_deref(), is_taken.then_some(setting));
        }
    }

    #[test]
    fn a_released_body_is_written_back_as_it_was_read() {
        let file = include_bytes!("../../../tests/stored/v1/saved.checkpoint");
        let body = &file[crate::container::HEADER_BYTES..];
        let mut batch: StoredBatch = serde_json::from_slice(body).unwrap();
        assert!(batch.boards.values().any(|board| board.iteration.is_some()));
        for (key, board) in &mut batch.boards {
            *board = StoredBoard::of(&board.restore(&puzzle_of(key).unwrap()).unwrap());
        }
        assert_eq!(serde_json::to_string(&batch).unwrap().as_bytes(), body);
    }
}
