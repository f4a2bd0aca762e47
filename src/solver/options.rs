//! How to solve.

use std::str::FromStr;
use std::time::Duration;

use crate::board::{Length, Move, Puzzle, UnknownName};
use crate::container::MAX_COST_CELLS;
use crate::heuristic::Weight;
use crate::pdb::Catalogue;
use crate::sys::{Isa, Level};

/// The choices for a solve. Start from `Options::default()` and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The search to run.
    pub algorithm: Algorithm,
    /// By default tables up to 25 cells, and linear conflict beyond, which
    /// [`Algorithm::Auto`] adds tables to up to 64 cells.
    pub heuristic: Option<Heuristic>,
    /// Above 1, A* and IDA* trade length for time: the answer is within this many times the
    /// optimum. [`Algorithm::Auto`] then means IDA*.
    pub weight: Weight,
    /// The tables to use.
    pub catalogue: Catalogue,
    /// For each board.
    pub time_limit: TimeLimit,
    /// Ends the search, as a time limit would, once no solution of this length or less is left.
    /// Under tile costs it is a cost.
    pub max_bound: Option<Length>,
    /// A solution from elsewhere to start from, which is replayed first.
    pub known: Option<Vec<Move>>,
    /// Whether to list every optimal solution, in [`Outcome::all`](crate::Outcome::all).
    pub all: bool,
    /// Techniques to switch off, for experiments.
    pub disabled: Vec<Technique>,
}

impl Options {
    pub(crate) fn allows(&self, technique: Technique) -> bool {
        !self.disabled.contains(&technique)
    }

    /// The same options for one proof within a time, as part of a larger task.
    pub(crate) fn for_one_proof(&self, limit: Option<Duration>) -> Options {
        let time_limit = limit.map_or(TimeLimit::None, TimeLimit::After);
        Options {
            time_limit,
            max_bound: None,
            known: None,
            all: false,
            weight: Weight::default(),
            ..self.clone()
        }
    }

    /// The highest bound that a search of `puzzle` has to rule out.
    pub(crate) fn last_bound(&self, puzzle: &Puzzle) -> Length {
        let in_steps =
            |most: Length| puzzle.pricing().map_or(most, |it| it.step.within(most.into()));
        let (metric, most) =
            (puzzle.metric(), self.max_bound.map_or(Length::MOST, in_steps).min(Length::MOST));
        let least = puzzle.least_length();
        most.min(least + metric.strides(least, most) * metric.stride())
    }

    pub(crate) fn isa(&self) -> Isa {
        Isa::at_most(match (self.allows(Technique::Vector), self.allows(Technique::Avx512)) {
            (false, _) => Level::Portable,
            (true, false) => Level::Avx2,
            (true, true) => Level::Avx512,
        })
    }
}

/// A search. Each is optimal when it runs to its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::of::<Self>)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest way known, with a good unproved answer if time runs out.
    #[default]
    Auto,
    /// Iterative-deepening A*.
    Ida,
    /// A*, which stores every state that it reaches.
    #[strum(serialize = "astar")]
    AStar,
    /// Breadth-first search.
    Bfs,
    /// Breadth-first search from both ends.
    Bidirectional,
}

/// A lower bound for the informed searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::of::<Self>)]
#[non_exhaustive]
pub enum Heuristic {
    /// Additive pattern databases, for boards of up to 64 cells.
    Pdb,
    /// The sum of the tiles' distances from home.
    Manhattan,
    /// Manhattan distance, plus 2 for each tile that must leave its line to let others pass.
    LinearConflict,
    /// The number of tiles that are not at home.
    Hamming,
    /// Walking distance with escapes, for boards with no side above 5.
    Walking,
}

/// How long one board's search may take. Loading stored tables does not count.
/// It parses from `250ms`, `10s`, `2h` or `none`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimeLimit {
    /// None up to 20 cells, nor on 5×5, 6×4 and 4×6. Elsewhere 10 seconds, and under tile costs
    /// beyond 16 cells.
    #[default]
    ByShape,
    /// Search until the answer is proved.
    None,
    /// Return the best answer so far after this long.
    After(Duration),
}

impl TimeLimit {
    /// For work of many solves, which should end soon on any shape unless more time is granted.
    pub(crate) fn or_brief(self) -> Option<Duration> {
        match self {
            TimeLimit::ByShape => Some(Duration::from_secs(10)),
            TimeLimit::After(limit) => Some(limit),
            TimeLimit::None => None,
        }
    }

    pub(crate) fn on(self, puzzle: &Puzzle) -> Option<Duration> {
        let (area, sides) = (puzzle.shape().area(), puzzle.shape().sides());
        let is_beyond_proof = match puzzle.is_priced() {
            true => area > MAX_COST_CELLS,
            false => area > 20 && !matches!(sides, (5, 5) | (4, 6)),
        };
        match self {
            TimeLimit::After(limit) => Some(limit),
            TimeLimit::ByShape if is_beyond_proof => Some(Duration::from_secs(10)),
            TimeLimit::ByShape | TimeLimit::None => None,
        }
    }
}

/// Text that is no [`TimeLimit`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a time such as 250ms, 10s or 2h, or none")]
#[non_exhaustive]
pub struct ParseTimeError;

impl FromStr for TimeLimit {
    type Err = ParseTimeError;

    fn from_str(text: &str) -> Result<TimeLimit, ParseTimeError> {
        match text {
            "none" => Ok(TimeLimit::None),
            _ => sum_of_terms(text.trim()).map(TimeLimit::After).ok_or(ParseTimeError),
        }
    }
}

/// humantime can panic when its own sum overflows, so it is given one number and unit at a time.
fn sum_of_terms(text: &str) -> Option<Duration> {
    let goes_on = |byte: &u8, next: &u8| !byte.is_ascii_alphabetic() || next.is_ascii_alphabetic();
    let parse = |term| humantime::parse_duration(str::from_utf8(term).ok()?).ok();
    text.as_bytes().chunk_by(goes_on).map(parse).reduce(|sum, term| sum?.checked_add(term?))?
}

/// Something that makes solving faster and changes no length. It parses from its name.
/// The names are unstable: a release may add, rename or drop them.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames
)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::of::<Self>)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`docs/solving.md` describes them")]
pub enum Technique {
    Automaton,
    Reflection,
    Vector,
    Avx512,
    QuickStart,
    Descent,
    Beam,
    Ordering,
    Partitions,
    Direction,
    PoolGrowth,
    SevenTiles,
    Walking,
    Symmetry,
}

impl Technique {
    /// Every technique of this release.
    pub const ALL: &[Technique] = <Technique as strum::VariantArray>::VARIANTS;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_add_up_and_one_too_long_is_refused() {
        for (text, micros) in [("0", 0), ("1m30s", 90_000_000), (" 1.5 s 2µs ", 1_500_002)] {
            assert_eq!(text.parse(), Ok(TimeLimit::After(Duration::from_micros(micros))));
        }
        for text in ["", "5", "s", "1s 5", "18446744073709551615s 1000ms"] {
            assert_eq!(text.parse::<TimeLimit>(), Err(ParseTimeError), "{text}");
        }
    }
}
