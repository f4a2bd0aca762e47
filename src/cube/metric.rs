//! The two ways to count turns. A solution holds only turns that cost 1, so its length is its cost.

use super::Turn;
use crate::board::UnknownName;

/// What counts as one move. It parses from and prints as `htm` or `qtm`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::of::<Self>)]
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
