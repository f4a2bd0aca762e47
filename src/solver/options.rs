//! How to solve.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::board::{MAX_CELLS, Shape};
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
    /// Whether to list every optimal solution, in [`Outcome::all`](crate::Outcome::all).
    pub all: bool,
    /// Techniques to switch off, for experiments.
    pub disabled: Vec<Technique>,
}

impl Options {
    pub(crate) fn allows(&self, technique: Technique) -> bool {
        !self.disabled.contains(&technique)
    }

    /// Whether a technique of [`Algorithm::Auto`] may be used. The other algorithms use none.
    pub(crate) fn auto_may_use(&self, technique: Technique) -> bool {
        self.algorithm == Algorithm::Auto && self.allows(technique)
    }

    pub(crate) fn algorithm_in_use(&self) -> Algorithm {
        match self.algorithm {
            Algorithm::Auto if !self.weight.is_one() => Algorithm::Ida,
            algorithm => algorithm,
        }
    }

    pub(crate) fn heuristic_on(&self, shape: Shape) -> Heuristic {
        let has_tables = shape.area() <= MAX_CELLS || !self.catalogue.is_automatic();
        self.heuristic.unwrap_or(if has_tables {
            Heuristic::Pdb
        } else {
            Heuristic::LinearConflict
        })
    }

    pub(crate) fn isa(&self) -> Isa {
        Isa::at_most(match (self.allows(Technique::VECTOR), self.allows(Technique::AVX512)) {
            (false, _) => Level::Portable,
            (true, false) => Level::Avx2,
            (true, true) => Level::Avx512,
        })
    }
}

/// A search. Each is optimal when it runs to its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest way known, with a good unproved answer if time runs out.
    #[default]
    Auto,
    /// Iterative-deepening A*.
    Ida,
    /// A*, which stores every state that it reaches.
    AStar,
    /// Breadth-first search.
    Bfs,
    /// Breadth-first search from both ends.
    Bidirectional,
}

/// A lower bound for the informed searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

/// How long one board's search may take. Loading stored tables does not count.
/// It parses from `250ms`, `10s`, `2h` or `none`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimeLimit {
    /// None up to 20 cells, nor on 5×5, 6×4 and 4×6. Elsewhere 10 seconds.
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

    pub(crate) fn on(self, shape: Shape) -> Option<Duration> {
        let sides = (shape.width().min(shape.height()), shape.width().max(shape.height()));
        match self {
            TimeLimit::After(limit) => Some(limit),
            TimeLimit::ByShape if shape.area() > 20 && !matches!(sides, (5, 5) | (4, 6)) => {
                Some(Duration::from_secs(10))
            }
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Technique(&'static str);

impl Technique {
    pub(crate) const AUTOMATON: Technique = Technique("automaton");
    pub(crate) const REFLECTION: Technique = Technique("reflection");
    pub(crate) const VECTOR: Technique = Technique("vector");
    pub(crate) const AVX512: Technique = Technique("avx512");
    pub(crate) const QUICK_START: Technique = Technique("quick-start");
    pub(crate) const DESCENT: Technique = Technique("descent");
    pub(crate) const BEAM: Technique = Technique("beam");
    pub(crate) const ORDERING: Technique = Technique("ordering");
    pub(crate) const PARTITIONS: Technique = Technique("partitions");
    pub(crate) const DIRECTION: Technique = Technique("direction");
    pub(crate) const POOL_GROWTH: Technique = Technique("pool-growth");
    pub(crate) const SEVEN_TILES: Technique = Technique("seven-tiles");

    /// Every technique of this release.
    pub const ALL: &[Technique] = &[
        Technique::AUTOMATON,
        Technique::REFLECTION,
        Technique::VECTOR,
        Technique::AVX512,
        Technique::QUICK_START,
        Technique::DESCENT,
        Technique::BEAM,
        Technique::ORDERING,
        Technique::PARTITIONS,
        Technique::DIRECTION,
        Technique::POOL_GROWTH,
        Technique::SEVEN_TILES,
    ];
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// A name that no [`Technique`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {}", Technique::ALL.iter().map(|it| it.0).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct UnknownTechnique;

impl FromStr for Technique {
    type Err = UnknownTechnique;

    fn from_str(name: &str) -> Result<Technique, UnknownTechnique> {
        Technique::ALL.iter().copied().find(|technique| technique.0 == name).ok_or(UnknownTechnique)
    }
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
