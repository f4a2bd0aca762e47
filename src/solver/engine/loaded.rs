//! A setting with its tables in memory, and the trees that it makes.

use std::sync::Arc;

use itertools::Itertools;

use super::setting::{Formula, PatternSetting, Setting};
use crate::board::{Geometry, Move, Puzzle};
use crate::container::TableError;
use crate::heuristic::{
    Additive, ColourBound, CostPartition, Crossings, Hamming, LinearConflict, Manhattan, Packings,
    PricedManhattan, Walking, Weight,
};
use crate::pdb::{
    Abstraction, Automaton, ColourTable, CostPattern, CostTable, Job, Quads, TableStore,
};
use crate::search::ida::{Aim, Task, TaskResult, Tree, Unit, pause_if, search_alone};
use crate::search::kernel::{Pruning, Query, Root, Rules, search_forest};
use crate::search::trees::{ColourTree, CostTree, Informed, PlainTree};
use crate::sys::{Isa, Stop};

/// It serves every puzzle with the same shape, rules and home of the blank.
#[derive(Debug)]
pub(crate) struct LoadedSetting {
    pub setting: Setting,
    tables: Tables,
    pub isa: Isa,
}

#[derive(Debug)]
enum Tables {
    Patterns(Rules),
    Colours(Vec<(Abstraction, Arc<ColourTable>)>),
    /// By partition.
    Costs(Vec<Vec<(CostPattern, Arc<CostTable>)>>, Arc<Automaton>),
    Quads(Arc<Quads>),
    Walking(Box<Walking>),
    None(Formula),
}

impl LoadedSetting {
    pub fn load(
        setting: Setting,
        puzzle: &Puzzle,
        store: &TableStore,
        job: &Job<'_>,
    ) -> Result<LoadedSetting, TableError> {
        let tables = match &setting {
            Setting::Patterns(setting) => {
                let (shape, home) = (puzzle.shape(), setting.orient(puzzle).goal().blank());
                let (grid, partitions) = (Geometry::for_tables(shape)?, setting.partitions.clone());
                let additive = Additive::load(store, &grid, home, partitions, job)?;
                let automaton =
                    store.load_one(Automaton::label(shape, setting.automaton_depth), job)?;
                let walking =
                    setting.walking.then(|| Walking::load(store, shape, home, job).map(Arc::new));
                let pruning = Pruning {
                    automaton,
                    walking: walking.transpose()?,
                    symmetry: setting.symmetry,
                };
                Tables::Patterns(Rules::new(additive, pruning, job.isa))
            }
            Setting::Colours { .. } => {
                let tables = store.load(&setting.files(puzzle)?, job)?;
                Tables::Colours(setting.abstractions(puzzle).into_iter().zip(tables).collect())
            }
            Setting::Costs { .. } => {
                let files = setting.files(puzzle)?;
                let (&automaton, tables) = files.split_last().expect("the automaton comes last");
                let mut tables = store.load(tables, job)?.into_iter();
                let patterns = setting.cost_patterns(puzzle).into_iter();
                let partitions = patterns.map(|it| it.into_iter().zip(&mut tables).collect());
                Tables::Costs(partitions.collect(), store.load_one(automaton, job)?)
            }
            Setting::Quads => Tables::Quads(store.load_one(Quads::label(puzzle.shape()), job)?),
            Setting::Walking => Tables::Walking(
                Walking::load(store, puzzle.shape(), puzzle.goal().blank(), job)?.into(),
            ),
            &Setting::Formula(formula) => Tables::None(formula),
        };
        Ok(LoadedSetting { setting, tables, isa: job.isa })
    }

    pub fn of_formula(formula: Formula) -> LoadedSetting {
        let (setting, tables) = (Setting::Formula(formula), Tables::None(formula));
        LoadedSetting { setting, tables, isa: Isa::best() }
    }

    pub fn of_rules(rules: Rules, reversed: bool) -> LoadedSetting {
        let setting = Setting::Patterns(PatternSetting {
            reversed,
            partitions: rules.additive().partitions.clone(),
            automaton_depth: rules.automaton().depth(),
            walking: rules.pruning().walking.is_some(),
            symmetry: rules.pruning().symmetry,
        });
        LoadedSetting { setting, isa: rules.isa(), tables: Tables::Patterns(rules) }
    }

    pub fn is_reversed(&self) -> bool {
        matches!(self.setting, Setting::Patterns(PatternSetting { reversed: true, .. }))
    }

    /// Its pattern tables, if it has any.
    pub fn additive(&self) -> Option<&Additive> {
        if let Tables::Patterns(rules) = &self.tables { Some(rules.additive()) } else { None }
    }

    /// Whether one pattern holds every tile, so that the heuristic is the distance itself.
    pub fn is_exact(&self) -> bool {
        self.additive().is_some_and(|additive| additive.whole_pattern().is_some())
    }

    /// Equal on two machines only if all their files are.
    pub fn checksum(&self) -> u64 {
        match &self.tables {
            Tables::Patterns(rules) => rules.checksum(),
            Tables::Colours(tables) => {
                tables.iter().map(|it| it.1.checksum()).fold(0, u64::wrapping_add)
            }
            Tables::Costs(tables, automaton) => tables
                .iter()
                .flatten()
                .map(|it| it.1.checksum())
                .fold(automaton.checksum(), u64::wrapping_add),
            Tables::Quads(quads) => quads.checksum(),
            Tables::Walking(walking) => walking.checksum(),
            Tables::None(_) => 0,
        }
    }

    /// The heuristic one node at a time, as A* and a weight need it. The setting must not be
    /// reversed, and tables need a solvable puzzle. Cost tables are left out.
    pub fn informed<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        weight: Weight,
    ) -> Result<Box<dyn Informed + 'a>, TableError> {
        Ok(match &self.tables {
            Tables::Patterns(rules) => {
                rules.additive().readings(&puzzle.homes())?;
                PlainTree::boxed(puzzle, rules.additive(), weight)
            }
            Tables::Colours(tables) => {
                let tables = ColourBound::new(puzzle, tables);
                tables.read(&puzzle.start_colours())?;
                PlainTree::boxed(puzzle, tables, weight)
            }
            Tables::Quads(quads) => PlainTree::boxed(puzzle, Packings::new(puzzle, quads), weight),
            Tables::Walking(walking) => PlainTree::boxed(puzzle, &**walking, weight),
            Tables::None(Formula::Hamming) => {
                PlainTree::boxed(puzzle, Hamming::new(puzzle), weight)
            }
            Tables::None(Formula::Manhattan) => {
                PlainTree::boxed(puzzle, Manhattan::new(puzzle), weight)
            }
            Tables::None(Formula::LinearConflict) => {
                PlainTree::boxed(puzzle, LinearConflict::new(puzzle), weight)
            }
            Tables::Costs(..) | Tables::None(Formula::PricedManhattan) => {
                PlainTree::boxed(puzzle, PricedManhattan::new(puzzle), weight)
            }
            Tables::None(Formula::Crossings) => {
                PlainTree::boxed(puzzle, Crossings::new(puzzle), weight)
            }
        })
    }

    /// The fastest tree for a solvable puzzle.
    pub fn tree<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        weight: Weight,
    ) -> Result<SearchTree<'a>, TableError> {
        Ok(self.trees(&[puzzle], weight)?.remove(0))
    }

    /// The same for each of many.
    pub fn trees<'a>(
        &'a self,
        puzzles: &[&'a Puzzle],
        weight: Weight,
    ) -> Result<Vec<SearchTree<'a>>, TableError> {
        let kinds: Vec<TreeKind<'a>> = match (&self.setting, &self.tables) {
            (Setting::Patterns(setting), Tables::Patterns(rules)) if weight.is_one() => {
                let oriented = Vec::from_iter(puzzles.iter().map(|it| setting.orient(it)));
                let roots = Root::of_all(rules, &Vec::from_iter(&oriented))?;
                roots.into_iter().map(TreeKind::Kernel).collect()
            }
            (_, Tables::Colours(tables)) if weight.is_one() => {
                let tree = |&it| ColourTree::new(it, ColourBound::new(it, tables), self.isa);
                puzzles.iter().map(tree).map_ok(|it| TreeKind::Other(Box::new(it))).try_collect()?
            }
            (_, Tables::Costs(tables, automaton)) => {
                let tree = |&puzzle| {
                    let partitions = tables.iter().map(|it| CostPartition::new(puzzle, it));
                    TreeKind::Other(Box::new(CostTree::new(
                        puzzle,
                        partitions.collect(),
                        automaton,
                    )))
                };
                puzzles.iter().map(tree).collect()
            }
            _ => {
                let trees = puzzles.iter().map(|puzzle| self.informed(puzzle, weight));
                trees.map_ok(|tree| TreeKind::Other(tree)).try_collect()?
            }
        };
        let tree = |(&puzzle, kind)| SearchTree { loaded: self, puzzle, kind };
        Ok(puzzles.iter().zip(kinds).map(tree).collect())
    }
}

/// One puzzle's tree under a setting.
pub(crate) struct SearchTree<'a> {
    pub loaded: &'a LoadedSetting,
    puzzle: &'a Puzzle,
    kind: TreeKind<'a>,
}

enum TreeKind<'a> {
    Kernel(Root<'a>),
    Other(Box<dyn Tree + 'a>),
}

impl<'a> SearchTree<'a> {
    pub fn tree(&self) -> &dyn Tree {
        match &self.kind {
            TreeKind::Kernel(root) => root,
            TreeKind::Other(tree) => &**tree,
        }
    }

    /// Only the kernel's trees can be sampled, beamed and tuned.
    pub fn root(&self) -> Option<&Root<'a>> {
        if let TreeKind::Kernel(root) = &self.kind { Some(root) } else { None }
    }

    /// The same, for the steps that are planned only for such trees.
    pub fn kernel_root(&self) -> &Root<'a> {
        self.root().expect("the engine has pattern tables")
    }

    /// What the iterations of its proof look for. Only the kernel can tell the first solution.
    pub fn aim(&self, wants_first: bool) -> Aim {
        match self.root() {
            _ if self.puzzle.is_priced() => Aim::Cheapest,
            Some(_) if wants_first => Aim::First,
            _ => Aim::Any,
        }
    }

    /// Answers small queries about trees of one setting, on the calling thread. The kernel's trees
    /// go side by side, and only they are sure to give their first solutions.
    pub fn answer_all(queries: &[Query<&SearchTree<'_>>], stop: &Stop) -> Vec<TaskResult> {
        let in_kernel = queries.iter().map(|&Query { tree, bound, not_first, most }| {
            Some(Query { tree: tree.root()?, bound, not_first, most })
        });
        let alone = |&Query { tree, bound, not_first, most }: &Query<&SearchTree<'_>>| {
            let aim = &if not_first.is_none() { tree.aim(false) } else { Aim::Any };
            let task = Task { tree: tree.tree(), bound, aim };
            let units = not_first.map_or_else(Unit::whole, |left_out| {
                let slides = tree.puzzle.metric().slides(tree.puzzle.shape());
                let units =
                    slides.filter(|it| it.step != left_out).map(|it| Unit(it.steps().collect()));
                units.filter(|unit| task.holds(std::slice::from_ref(unit))).collect()
            });
            search_alone(task, units, |expanded| pause_if(expanded >= most || stop.is_due()))
        };
        match in_kernel.collect::<Option<Vec<_>>>() {
            Some(queries) => search_forest(&queries, stop),
            None => queries.iter().map(alone).collect(),
        }
    }

    /// Turns a path to this tree's goal into a solution of the puzzle as it was given.
    pub fn forwards(&self, path: &Unit) -> Vec<Move> {
        if self.loaded.is_reversed() { Move::undoing(&path.0) } else { path.0.clone() }
    }
}
