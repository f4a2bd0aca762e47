//! The one place where a puzzle's rules, its size and the options decide how it is searched.

use super::setting::{Formula, PatternSetting, Setting};
use crate::board::{Geometry, MAX_CELLS, Puzzle};
use crate::container::{MAX_CLASSES, MAX_COLOUR_CELLS, MAX_COST_CELLS, MAX_QUAD_CELLS, TableError};
use crate::heuristic::{LANES, Walking};
use crate::pdb::{Automaton, Catalogue, abstractions, cost_partitions, has_pool};
use crate::solver::options::{Algorithm, Heuristic, Options, Technique};

/// The sizes of pattern to fall back on. The last build in a few milliseconds on any shape.
const SMALLER_PATTERNS: [usize; 4] = [6, 5, 4, 3];

/// The sizes of pattern under costs. Boards of up to so many cells can afford the first.
const COST_PATTERNS: [usize; 3] = [8, 7, 5];
const EIGHT_TILE_CELLS: usize = 10;

/// Up to so many cells, the usual tables prove any board in about a second.
const SMALL_PROOF_CELLS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Engine {
    /// [`Algorithm::Auto`] is IDA* with an improver.
    pub algorithm: Algorithm,
    pub tables: Option<TableKind>,
    /// The heuristic for as long as there are no tables.
    pub formula: Formula,
    pub improver: Improver,
    /// Whether iterations go to all threads and ranks.
    pub is_parallel: bool,
    /// Whether every board's proof is so small that IDA* may as well find the solution too.
    pub has_small_proofs: bool,
    /// The most expansions that partitions are chosen for. It is 0 where there is no choice.
    pub most_tuned_work: f64,
    /// Whether walking distance may join the pattern tables.
    pub may_add_walking: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableKind {
    /// Additive pattern tables, up to 25 cells.
    Patterns,
    /// For the multi-tile metric and for colours, up to 16 cells.
    Colours,
    /// For tile costs, up to 16 cells.
    Costs,
    /// Tables of four tiles, up to 64 cells.
    Quads,
    /// Walking distance alone, for those who ask for it.
    Walking,
}

/// How solutions are found before IDA* reaches one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Improver {
    None,
    /// Ever wider beams over the pattern tables, so that IDA* has only to prove the last.
    Beams,
    /// One brief look, in case a proof that is always within reach is cut short.
    Once,
    /// Alternating with the proof, which is mostly out of reach.
    InTurns,
}

impl Engine {
    pub fn choose(puzzle: &Puzzle, options: &Options) -> Result<Engine, TableError> {
        let (area, is_plain, catalogue) =
            (puzzle.shape().area(), puzzle.is_plain(), &options.catalogue);
        if !is_plain && !catalogue.is_default() {
            return Err(TableError::NoCatalogue);
        }
        let algorithm = match options.algorithm {
            Algorithm::Auto if !options.weight.is_one() => Algorithm::Ida,
            algorithm => algorithm,
        };
        match algorithm {
            _ if puzzle.mixes_rules() => {
                Err(TableError::NotWithCosts("multi-tile moves or colours"))
            }
            _ if !puzzle.is_priced() => Ok(()),
            _ if !options.weight.is_one() => Err(TableError::NotWithCosts("a weight")),
            Algorithm::Auto | Algorithm::Ida => Ok(()),
            _ => Err(TableError::NotWithCosts("this algorithm, but only with auto and ida")),
        }?;
        let has_quads =
            (MAX_CELLS + 1..=MAX_QUAD_CELLS).contains(&area) && catalogue.is_automatic();
        let wants_tables = match (algorithm, options.heuristic) {
            (Algorithm::Bfs | Algorithm::Bidirectional, _) => false,
            (_, Some(heuristic)) => matches!(heuristic, Heuristic::Pdb | Heuristic::Walking),
            (Algorithm::Auto, None) if has_quads => true,
            (_, None) => area <= MAX_CELLS || !catalogue.is_automatic(),
        };
        let tables = match (wants_tables, is_plain) {
            (false, _) => None,
            _ if options.heuristic == Some(Heuristic::Walking) => {
                is_plain.then_some(TableKind::Walking)
            }
            (true, false) if puzzle.is_priced() => {
                (area <= MAX_COST_CELLS).then_some(TableKind::Costs)
            }
            (true, false) => (area <= MAX_COLOUR_CELLS).then_some(TableKind::Colours),
            (true, true) if has_quads => Some(TableKind::Quads),
            (true, true) => Some(TableKind::Patterns),
        };
        let formula = match options.heuristic {
            _ if puzzle.is_priced() => Formula::PricedManhattan,
            _ if !is_plain => Formula::Crossings,
            Some(Heuristic::Hamming) => Formula::Hamming,
            Some(Heuristic::Manhattan) => Formula::Manhattan,
            _ => Formula::LinearConflict,
        };
        let has_small_proofs = area <= SMALL_PROOF_CELLS && catalogue.is_automatic();
        let has_no_limit = options.time_limit.on(puzzle).is_none();
        let improver = match tables {
            _ if algorithm != Algorithm::Auto => Improver::None,
            None | Some(TableKind::Quads | TableKind::Walking) => Improver::InTurns,
            Some(_) if !options.allows(Technique::Beam) => Improver::None,
            Some(TableKind::Patterns) if has_small_proofs && has_no_limit => Improver::None,
            Some(TableKind::Patterns) => Improver::Beams,
            Some(TableKind::Colours | TableKind::Costs) => Improver::Once,
        };
        // On one thread the textbook's IDA* has the same counts and moves in every run.
        let is_parallel = algorithm == Algorithm::Auto
            || (algorithm == Algorithm::Ida && tables.is_some() && options.weight.is_one());
        let may_change_tables = (algorithm, tables) == (Algorithm::Auto, Some(TableKind::Patterns))
            && catalogue.is_automatic();
        let may_add_walking = may_change_tables
            && options.allows(Technique::Walking)
            && Walking::serves(puzzle.shape());
        let may_tune = may_change_tables
            && (options.allows(Technique::Partitions) || options.allows(Technique::Direction))
            && has_pool(puzzle.shape());
        let most_tuned_work = if may_tune { f64::INFINITY } else { 0.0 };
        Ok(Engine {
            algorithm,
            tables,
            formula,
            improver,
            is_parallel,
            has_small_proofs,
            most_tuned_work,
            may_add_walking,
        })
    }

    /// The engine of a solve that insists on tables.
    pub fn over_tables(puzzle: &Puzzle, options: &Options) -> Result<Engine, TableError> {
        let (algorithm, heuristic) = (Algorithm::Ida, Some(Heuristic::Pdb));
        let engine = Engine::choose(puzzle, &Options { algorithm, heuristic, ..options.clone() })?;
        engine.tables.map(|_| engine).ok_or(TableError::NoColourTables { shape: puzzle.shape() })
    }

    /// Plain IDA* under its formula, on one thread.
    pub fn without_tables(self) -> Engine {
        let (tables, improver) = (None, Improver::None);
        Engine {
            tables,
            improver,
            is_parallel: false,
            most_tuned_work: 0.0,
            may_add_walking: false,
            ..self
        }
    }

    /// The share of a time limit that building its tables may take.
    pub fn building_share(self) -> f64 {
        // Where the proof is out of reach, tables only raise the lower bound.
        if self.improver == Improver::InTurns && self.tables == Some(TableKind::Quads) {
            0.1
        } else {
            0.5
        }
    }

    /// Whether a saved setting is one that this engine would search under.
    pub fn takes(self, setting: &Setting) -> bool {
        match setting {
            Setting::Patterns(_) => self.tables == Some(TableKind::Patterns),
            Setting::Colours { .. } => self.tables == Some(TableKind::Colours),
            Setting::Costs { .. } => self.tables == Some(TableKind::Costs),
            Setting::Quads => self.tables == Some(TableKind::Quads),
            Setting::Walking => self.tables == Some(TableKind::Walking),
            Setting::Formula(formula) => self.tables.is_none() && self.formula == *formula,
        }
    }

    /// Small tables to try first, where the usual ones serve few other puzzles and take long to build.
    pub fn modest_setting(self, puzzle: &Puzzle, options: &Options) -> Option<Setting> {
        let size = COST_PATTERNS[COST_PATTERNS.len() - 1];
        let is_large = puzzle.shape().area() > EIGHT_TILE_CELLS;
        (self.tables == Some(TableKind::Costs) && is_large)
            .then(|| under_costs(puzzle, options, size))
    }

    /// The usual setting, and then ever cheaper ones for when that does not fit the limits. The
    /// tables of a catalogue that the user named are never replaced.
    pub fn settings(self, puzzle: &Puzzle, options: &Options) -> Result<Vec<Setting>, TableError> {
        let mut settings = Vec::new();
        match self.tables {
            Some(TableKind::Patterns) => {
                let (grid, home) = (Geometry::for_tables(puzzle.shape())?, puzzle.goal().blank());
                let smaller = SMALLER_PATTERNS.map(Catalogue::of_at_most);
                let default = options.catalogue.is_full().then(Catalogue::default);
                let smaller = default.iter().chain(&smaller);
                let smaller = smaller.filter(|_| options.catalogue.is_automatic());
                let usual = options
                    .allows(Technique::Automaton)
                    .then_some(Automaton::depths(grid.shape)[0]);
                for catalogue in [&options.catalogue].into_iter().chain(smaller) {
                    let partitions =
                        catalogue.partitions(&grid, home, options.allows(Technique::Reflection))?;
                    for automaton_depth in usual.into_iter().chain([Automaton::UNDO_ONLY]) {
                        settings.push(Setting::Patterns(PatternSetting {
                            reversed: false,
                            partitions: partitions.clone(),
                            automaton_depth,
                            walking: false,
                            symmetry: options.allows(Technique::Symmetry),
                        }));
                    }
                }
            }
            Some(TableKind::Colours) => {
                for classes in (2..=MAX_CLASSES).rev() {
                    let most = abstractions(puzzle, classes).len().min(LANES);
                    settings.extend(
                        (1..=most).rev().map(|tables| Setting::Colours { classes, tables }),
                    );
                }
            }
            Some(TableKind::Costs) => {
                let skipped = usize::from(puzzle.shape().area() > EIGHT_TILE_CELLS);
                let sizes = COST_PATTERNS[skipped..].iter();
                settings.extend(sizes.map(|&size| under_costs(puzzle, options, size)));
                settings.push(Setting::Formula(self.formula));
            }
            Some(TableKind::Quads) => {
                settings.extend([Setting::Quads, Setting::Formula(self.formula)])
            }
            Some(TableKind::Walking) => {
                settings.extend([Setting::Walking, Setting::Formula(self.formula)])
            }
            None => settings.push(Setting::Formula(self.formula)),
        }
        settings.dedup();
        Ok(settings)
    }
}

fn under_costs(puzzle: &Puzzle, options: &Options, size: usize) -> Setting {
    let automaton_depth = match options.allows(Technique::Automaton) {
        true => Automaton::depths(puzzle.shape())[0],
        false => Automaton::UNDO_ONLY,
    };
    Setting::Costs { partitions: cost_partitions(puzzle, size), automaton_depth }
}
