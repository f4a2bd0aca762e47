//! What users call the algorithms and heuristics.

use crate::{Algorithm, Heuristic};

/// A choice that users make by name.
pub trait Named: Copy + 'static {
    /// Each choice with its name, in the order in which to offer them.
    const NAMES: &'static [(&'static str, Self)];

    /// The choice with exactly this name.
    fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, choice)| choice)
    }
}

impl Named for Algorithm {
    const NAMES: &'static [(&'static str, Algorithm)] = &[
        ("auto", Algorithm::Auto),
        ("ida", Algorithm::Ida),
        ("astar", Algorithm::AStar),
        ("bfs", Algorithm::Bfs),
        ("bidirectional", Algorithm::Bidirectional),
    ];
}

impl Named for Heuristic {
    const NAMES: &'static [(&'static str, Heuristic)] = &[
        ("pdb", Heuristic::Pdb),
        ("manhattan", Heuristic::Manhattan),
        ("linear-conflict", Heuristic::LinearConflict),
        ("hamming", Heuristic::Hamming),
    ];
}

pub(super) fn name_of<T: Named + PartialEq>(choice: T) -> Option<&'static str> {
    T::NAMES.iter().find(|(_, known)| *known == choice).map(|&(name, _)| name)
}
