//! What fixes the tree that IDA* searches.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::board::{Geometry, MAX_CELLS, Puzzle};
use crate::container::{Label, MAX_CLASSES, MAX_COLOUR_CELLS, MAX_COST_CELLS, TableError};
use crate::heuristic::{Additive, LANES, Walking};
use crate::pdb::{
    Abstraction, Automaton, CostPattern, MAX_COST_PARTITIONS, MAX_COST_PATTERNS, Partition, Quads,
    abstractions,
};
use crate::solver::options::Heuristic;

/// Units add up to a proof only under one setting. Its serialized form is part of the checkpoint
/// format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Setting {
    /// The first so many colour tables that tell so many classes of tiles apart.
    Colours {
        classes: usize,
        tables: usize,
    },
    Costs {
        partitions: Vec<Partition>,
        automaton_depth: usize,
    },
    Quads,
    /// Walking distance alone.
    Walking,
    #[serde(untagged)]
    Formula(Formula),
    #[serde(untagged)]
    Patterns(PatternSetting),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PatternSetting {
    /// Whether the search runs from the goal to the start.
    pub reversed: bool,
    pub partitions: Vec<Partition>,
    pub automaton_depth: usize,
    /// Whether walking distance cuts the tree too.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub walking: bool,
    /// Whether mirrored first moves are left out.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub symmetry: bool,
}

/// A heuristic that needs no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Formula {
    Hamming,
    Manhattan,
    LinearConflict,
    /// The only one that holds in the multi-tile metric and with colours.
    Crossings,
    /// The only one that holds under tile costs.
    PricedManhattan,
}

impl PatternSetting {
    pub fn orient(&self, puzzle: &Puzzle) -> Puzzle {
        if self.reversed { puzzle.reversed() } else { puzzle.clone() }
    }
}

impl Setting {
    /// What users call it.
    pub fn heuristic(&self) -> Heuristic {
        match self {
            Setting::Formula(Formula::Hamming) => Heuristic::Hamming,
            Setting::Formula(
                Formula::Manhattan | Formula::Crossings | Formula::PricedManhattan,
            ) => Heuristic::Manhattan,
            Setting::Formula(Formula::LinearConflict) => Heuristic::LinearConflict,
            Setting::Walking => Heuristic::Walking,
            Setting::Patterns(_)
            | Setting::Colours { .. }
            | Setting::Costs { .. }
            | Setting::Quads => Heuristic::Pdb,
        }
    }

    pub fn has_tables(&self) -> bool {
        !matches!(self, Setting::Formula(_))
    }

    /// The files that it needs for this puzzle.
    pub fn files(&self, puzzle: &Puzzle) -> Result<Vec<Label>, TableError> {
        let shape = puzzle.shape();
        Ok(match self {
            Setting::Patterns(setting) => {
                let (grid, home) =
                    (Geometry::for_tables(shape)?, setting.orient(puzzle).goal().blank());
                let mut files = Partition::tables(&setting.partitions, &grid, home);
                files.push(Automaton::label(shape, setting.automaton_depth));
                if setting.walking {
                    files.extend(Walking::files(shape, home)?);
                }
                files
            }
            Setting::Colours { .. } => {
                self.abstractions(puzzle).iter().map(|it| it.label).collect()
            }
            &Setting::Costs { automaton_depth, .. } => {
                let tables = self.cost_patterns(puzzle).into_iter().flatten().map(|it| it.table);
                tables.chain([Automaton::label_under_costs(shape, automaton_depth)]).collect()
            }
            Setting::Quads => vec![Quads::label(shape)],
            Setting::Walking => Walking::files(shape, puzzle.goal().blank())?.to_vec(),
            Setting::Formula(_) => Vec::new(),
        })
    }

    /// How the puzzle lies on each of its colour tables.
    pub(super) fn abstractions(&self, puzzle: &Puzzle) -> Vec<Abstraction> {
        let &Setting::Colours { classes, tables } = self else { return Vec::new() };
        abstractions(puzzle, classes).into_iter().take(tables).collect()
    }

    /// The patterns of each of its partitions under costs.
    pub(super) fn cost_patterns(&self, puzzle: &Puzzle) -> Vec<Vec<CostPattern>> {
        let Setting::Costs { partitions, .. } = self else { return Vec::new() };
        let grid = Geometry::new(puzzle.shape());
        let patterns = |it: &Partition| {
            it.patterns().iter().map(|&cells| CostPattern::new(puzzle, &grid, cells)).collect()
        };
        partitions.iter().map(patterns).collect()
    }

    /// The same heuristic, with no pruning that keeps only one of two equally short paths.
    pub fn keeping_all_paths(&self) -> Setting {
        match self.clone() {
            Setting::Patterns(setting) => Setting::Patterns(PatternSetting {
                automaton_depth: Automaton::UNDO_ONLY,
                symmetry: false,
                ..setting
            }),
            Setting::Costs { partitions, .. } => {
                Setting::Costs { partitions, automaton_depth: Automaton::UNDO_ONLY }
            }
            setting => setting,
        }
    }

    /// Whether a solve of this puzzle could have used it. Settings from outside are checked by this.
    pub fn is_sound_for(&self, puzzle: &Puzzle) -> bool {
        let shape = puzzle.shape();
        let is_usual = |depth: usize| {
            depth >= Automaton::UNDO_ONLY && Automaton::depths(shape).iter().any(|&it| depth <= it)
        };
        match self {
            Setting::Costs { partitions, automaton_depth } => {
                let fits = |it: &Partition| {
                    it.patterns().len() <= MAX_COST_PATTERNS
                        && it.is_sound(shape, puzzle.goal().blank())
                };
                puzzle.is_priced()
                    && shape.area() <= MAX_COST_CELLS
                    && is_usual(*automaton_depth)
                    && partitions.len() <= MAX_COST_PARTITIONS
                    && partitions.iter().all(fits)
            }
            Setting::Formula(Formula::PricedManhattan) => puzzle.is_priced(),
            _ if puzzle.is_priced() => false,
            Setting::Colours { classes, tables } => {
                shape.area() <= MAX_COLOUR_CELLS
                    && (2..=MAX_CLASSES).contains(classes)
                    && (1..=LANES).contains(tables)
            }
            Setting::Formula(Formula::Crossings) => true,
            _ if !puzzle.is_plain() => false,
            Setting::Patterns(setting) => {
                let home = setting.orient(puzzle).goal().blank();
                shape.area() <= MAX_CELLS
                    && is_usual(setting.automaton_depth)
                    && (!setting.walking || Walking::serves(shape))
                    && Additive::fits_a_node(&setting.partitions)
                    && setting.partitions.iter().all(|partition| partition.is_sound(shape, home))
            }
            Setting::Quads => Quads::label(shape).is_possible(),
            Setting::Walking => Walking::serves(shape),
            Setting::Formula(_) => true,
        }
    }
}
