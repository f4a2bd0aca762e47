//! What fixes the tree that IDA* searches.

use serde::{Deserialize, Serialize};

use crate::board::{Move, Puzzle, Shape};
use crate::container::TableError;
use crate::ida::{Automaton, Root, Rules};
use crate::pdb::Partition;

/// A direction, partitions and an automaton. Units add up to a proof only under one setting.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Setting {
    /// Whether the search runs from the goal to the start.
    pub reversed: bool,
    pub partitions: Vec<Partition>,
    pub automaton_depth: usize,
}

impl Setting {
    pub fn orient(&self, puzzle: &Puzzle) -> Puzzle {
        if self.reversed { puzzle.reversed() } else { puzzle.clone() }
    }
}

/// A setting with its tables loaded and laid out for the kernel.
#[derive(Debug)]
pub(crate) struct LoadedSetting {
    pub setting: Setting,
    pub rules: Rules,
}

/// One puzzle's tree under a setting.
pub(super) struct SearchTree<'r> {
    pub setting: &'r Setting,
    pub root: Root<'r>,
}

impl<'r> SearchTree<'r> {
    pub fn new(loaded: &'r LoadedSetting, puzzle: &Puzzle) -> Result<SearchTree<'r>, TableError> {
        let LoadedSetting { setting, rules } = loaded;
        Ok(SearchTree { setting, root: Root::new(rules, &setting.orient(puzzle))? })
    }

    /// Turns a path to this tree's goal into a solution of the puzzle as it was given.
    pub fn forwards(&self, path: Vec<Move>) -> Vec<Move> {
        if self.setting.reversed { Move::undoing(&path) } else { path }
    }
}

/// The depth that pays on most boards, and the one that pays on hard boards. Narrow boards branch
/// less, so they can afford more.
pub(super) fn automaton_depths(shape: Shape) -> [usize; 2] {
    match (shape.area(), shape.width().min(shape.height())) {
        (..=10, _) => [Automaton::UNDO_ONLY; 2],
        (_, 2) => [18, 20],
        (..=12, _) => [10, 10],
        (..=16, _) => [14, 14],
        _ => [14, 16],
    }
}
