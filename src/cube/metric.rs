//! The two ways to count turns. A solution holds only turns that cost 1, so its length is its cost.

use std::fmt;
use std::str::FromStr;

use super::{CubeError, Turn};

/// What counts as one move. It parses from and prints as `htm` or `qtm`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// The half-turn metric: any turn of a face. No cube needs more than 11.
    #[default]
    Htm,
    /// The quarter-turn metric: `R2` is written `R R`. No cube needs more than 14.
    Qtm,
}

impl Metric {
    /// The turns of U, R and F that cost 1.
    pub(super) fn turns(self) -> Vec<Turn> {
        let is_half = |turn: &Turn| turn.inverse() == *turn;
        let turns = (0..Turn::SOLVING).map(Turn::from_index);
        turns.filter(|turn| self == Metric::Htm || !is_half(turn)).collect()
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Metric::Htm => "htm",
            Metric::Qtm => "qtm",
        })
    }
}

impl FromStr for Metric {
    type Err = CubeError;

    fn from_str(text: &str) -> Result<Metric, CubeError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "htm" => Ok(Metric::Htm),
            "qtm" => Ok(Metric::Qtm),
            _ => Err(CubeError::NotAMetric),
        }
    }
}
