//! The kernel against a plain recursive search that evaluates every node from scratch.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Nodes, Pruning, Root, Rules};
use crate::board::{Cell, CellSet, Geometry, Length, Move, Puzzle, RandomBoards};
use crate::heuristic::{Additive, Estimate, Walking};
use crate::pdb::{Automaton, Job, Partition, TableStore};
use crate::reference;
use crate::search::Sample;
use crate::search::ida::{Aim, Effort, Task, Unit, search_alone};
use crate::sys::{Isa, Stop};

/// The kinds of partitions that the kernel has separate code for.
#[derive(Clone, Copy, Debug)]
struct Mix {
    /// The least and the most tiles of a pattern, but for each partition's last.
    tiles: (usize, usize),
    leaves_out: bool,
}

const SMALL: Mix = Mix { tiles: (3, 4), leaves_out: true };

/// Random partitions in no particular order.
fn random_additive(
    store: &TableStore,
    puzzle: &Puzzle,
    count: usize,
    mix: Mix,
    rng: &mut fastrand::Rng,
) -> Additive {
    let (grid, home) = (Geometry::new(puzzle.shape()), puzzle.goal().blank());
    let mut partitions = Vec::new();
    while partitions.len() < count {
        let mut cells: Vec<_> = grid.shape.cells().filter(|&cell| cell != home).collect();
        rng.shuffle(&mut cells);
        cells.truncate(cells.len() - usize::from(mix.leaves_out && rng.usize(..3) == 0));
        partitions.push(Partition::new(
            cells
                .chunks(rng.usize(mix.tiles.0..=mix.tiles.1))
                .map(|cells| cells.iter().copied().collect::<CellSet>()),
        ));
        if !Additive::fits_a_node(&partitions) {
            partitions.pop();
            break;
        }
    }
    let mut order: Vec<usize> = (0..partitions.len()).collect();
    rng.shuffle(&mut order);
    Additive::load(store, &grid, home, partitions, &Job::silent()).unwrap().subset(&order)
}

/// Counts the nodes that are expanded and generated, and collects the solutions.
fn plain(
    value: &dyn Fn(&[Cell]) -> Length,
    puzzle: &Puzzle,
    bound: Length,
    path: &mut Vec<Move>,
    solutions: &mut Vec<Vec<Move>>,
) -> Effort {
    let mut effort = Effort::default();
    if value(&puzzle.homes()) + path.len() as u32 > bound {
        return effort;
    }
    if puzzle.start() == puzzle.goal() {
        solutions.push(path.clone());
        return effort;
    }
    effort.expanded += 1;
    for step in Move::ALL {
        if let Some(next) = puzzle.after(&[step]).filter(|_| path.last() != Some(&step.inverse())) {
            path.push(step);
            effort.generated += 1;
            effort += plain(value, &next, bound, path, solutions);
            path.pop();
        }
    }
    effort
}

fn undo_only(store: &TableStore, additive: &Additive) -> Pruning {
    let automaton = Automaton::label(additive.grid.shape, Automaton::UNDO_ONLY);
    Pruning::by(store.load_one(automaton, &Job::silent()).unwrap())
}

fn rules(store: &TableStore, additive: Additive, isa: Isa) -> Rules {
    let pruning = undo_only(store, &additive);
    Rules::new(additive, pruning, isa)
}

/// Compares iterations of rising bounds on each instruction set. Returns the solutions found.
fn compare_with_plain_search(
    store: &TableStore,
    additive: &Additive,
    walking: Option<Arc<Walking>>,
    puzzle: &Puzzle,
) -> usize {
    let every: Vec<usize> = (0..additive.partitions.len()).collect();
    let pruning = Pruning { walking, ..undo_only(store, additive) };
    let all_rules: Vec<Rules> =
        Isa::all().map(|isa| Rules::new(additive.subset(&every), pruning.clone(), isa)).collect();
    let value = &|homes: &[Cell]| {
        let walking = pruning.walking.as_deref().map(|it| it.value(&it.root(homes)));
        additive.root(homes).0.max(walking.unwrap_or_default())
    };
    let (mut bound, mut solved) = (value(&puzzle.homes()), 0);
    loop {
        let mut solutions = Vec::new();
        let effort = plain(value, puzzle, bound, &mut Vec::new(), &mut solutions);
        for rules in &all_rules {
            let root = Root::new(rules, puzzle).unwrap();
            let task = Task { tree: &root, bound, aim: &Aim::All(1 << 20) };
            let result = search_alone(task, Unit::whole(), |_| ControlFlow::Continue(()));
            let mut found: Vec<_> = result.solutions.into_iter().map(|unit| unit.0).collect();
            found.sort();
            let case = format!("{} under {bound} on {:?}", puzzle.start(), rules.isa());
            assert_eq!((result.effort, &found), (effort, &solutions), "{case}");
        }
        solved += solutions.len();
        if effort.expanded > 300 {
            return solved;
        }
        bound = bound + 2;
    }
}

#[test]
fn each_kernel_searches_exactly_the_tree_of_the_plain_search() {
    let folder = tempfile::tempdir().unwrap();
    let store = TableStore::new(folder.path());
    let mut rng = fastrand::Rng::with_seed(1);
    let whole = |least, most| Mix { tiles: (least, most), leaves_out: false };
    let large = Mix { tiles: (7, 7), leaves_out: true };
    let cases = [
        ("3x3", SMALL, &[1, 3, 9, 40][..]),
        ("3x3", whole(7, 8), &[1, 4]),
        ("4x2", whole(2, 7), &[1, 9]),
        ("4x3", SMALL, &[9, 40]),
        ("4x4", whole(3, 3), &[2, 5, 8, 11, 13, 40]),
        ("4x4", whole(3, 4), &[3, 12]),
        ("3x4", whole(7, 7), &[2, 10]),
        ("3x4", whole(2, 7), &[10, 11, 12, 13]),
        ("3x4", large, &[3, 32]),
        ("5x5", whole(3, 3), &[4, 8]),
    ];
    let (mut solved, mut kinds) = (0, std::collections::BTreeSet::new());
    for (shape, mix, counts) in cases {
        for (goal, &count) in reference::goals(shape).iter().cycle().zip(counts) {
            let start = RandomBoards::new(goal.clone(), Some(rng.u64(..))).next().unwrap();
            let puzzle = reference::puzzle(&start, goal);
            let additive = random_additive(&store, &puzzle, count, mix, &mut rng);
            solved += compare_with_plain_search(&store, &additive, None, &puzzle);
            if shape != "5x5" {
                let walking = Walking::load(&store, goal.shape(), goal.blank(), &Job::silent());
                let walking = Some(Arc::new(walking.unwrap()));
                solved += compare_with_plain_search(&store, &additive, walking, &puzzle);
            }
            kinds.insert(rules(&store, additive, Isa::best()).kind());
        }
    }
    assert!(solved > 0);
    for (planes, lines) in [(1, 1), (1, 2), (1, 3), (1, 4), (2, 1), (2, 2), (2, 3)] {
        assert!(kinds.contains(&(planes, lines, true)), "{kinds:?}");
    }
    assert!(kinds.contains(&(1, 4, false)) && kinds.contains(&(2, 4, false)));
}

#[test]
fn nodes_remember_paths_longer_than_their_first_line() {
    let folder = tempfile::tempdir().unwrap();
    let store = TableStore::new(folder.path());
    let mut rng = fastrand::Rng::with_seed(4);
    let goal = &reference::goals("4x4")[0];
    let puzzle = reference::puzzle(&RandomBoards::new(goal.clone(), Some(5)).next().unwrap(), goal);
    let walk = |length: usize| {
        let (mut rng, mut board) =
            (fastrand::Rng::with_seed(length as u64), puzzle.start().clone());
        let mut path: Vec<Move> = Vec::new();
        while path.len() < length {
            let step = Move::ALL[rng.usize(..4)];
            if path.last() != Some(&step.inverse()) && board.slide(step).is_some() {
                path.push(step);
            }
        }
        path
    };
    let paths: Vec<Vec<Move>> = (0..200).map(walk).collect();
    for isa in Isa::all() {
        let rules = rules(&store, random_additive(&store, &puzzle, 3, SMALL, &mut rng), isa);
        let root = Root::new(&rules, &puzzle).unwrap();
        let mut nodes = Nodes::new(&root, root.highest_bound());
        assert!(nodes.push_paths(&paths.iter().map(Vec::as_slice).collect::<Vec<_>>()));
        let mut held: Vec<_> = (0..nodes.len()).map(|index| nodes.get(index).path()).collect();
        held.sort_by_key(Vec::len);
        assert_eq!(held, paths);
    }
}

#[test]
fn samples_estimate_the_size_of_the_tree() {
    let folder = tempfile::tempdir().unwrap();
    let store = TableStore::new(folder.path());
    let goal = &reference::goals("4x4")[0];
    let puzzle = reference::puzzle(&RandomBoards::new(goal.clone(), Some(3)).next().unwrap(), goal);
    let rules = rules(
        &store,
        random_additive(&store, &puzzle, 3, SMALL, &mut fastrand::Rng::with_seed(2)),
        Isa::best(),
    );
    let root = Root::new(&rules, &puzzle).unwrap();
    let mut task = Task { tree: &root, bound: root.estimate(), aim: &Aim::All(1 << 20) };
    let size = loop {
        match search_alone(task, Unit::whole(), |_| ControlFlow::Continue(())).effort.expanded {
            size if size > 500_000 => break size,
            _ => task.bound = task.bound + 2,
        }
    };
    let sample = |seed| Sample::take(&root, task.bound, 400, seed, &Stop::default()).unwrap();
    let mean = (0..8).map(|seed| sample(seed).size()).sum::<f64>() / 8.0;
    assert!((0.8..1.25).contains(&(mean / size as f64)), "{mean} for {size}");
}
