//! The kernel against a plain recursive search that evaluates every node from scratch.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::*;
use crate::board::{Length, Move, Puzzle, RandomBoards};
use crate::heuristic::{Additive, Estimate};
use crate::pdb::{CellSet, Grid, Job, Partition, TableStore};
use crate::reference;
use crate::sys::{Isa, Stop};

/// Random partitions of mixed sizes, some with tiles left out, in no particular order.
fn random_additive(
    store: &TableStore,
    puzzle: &Puzzle,
    count: usize,
    rng: &mut fastrand::Rng,
) -> Additive {
    let (grid, home) = (Grid::new(puzzle.shape()), puzzle.goal().blank());
    let mut partitions = Vec::new();
    while partitions.len() < count {
        let mut cells: Vec<_> = grid.shape.cells().filter(|&cell| cell != home).collect();
        rng.shuffle(&mut cells);
        cells.truncate(cells.len() - rng.usize(..6) / 5);
        partitions.push(Partition::new(
            cells.chunks(rng.usize(3..=4)).map(|cells| cells.iter().copied().collect::<CellSet>()),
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

/// Counts the nodes that are expanded, and collects the solutions.
fn plain(
    additive: &Additive,
    puzzle: &Puzzle,
    bound: Length,
    path: &mut Vec<Move>,
    solutions: &mut Vec<Vec<Move>>,
) -> u64 {
    if additive.root(&puzzle.homes()).0 + path.len() as u32 > bound {
        return 0;
    }
    if puzzle.start() == puzzle.goal() {
        solutions.push(path.clone());
        return 0;
    }
    let mut expanded = 1;
    for step in Move::ALL {
        if let Some(next) = puzzle.after(step).filter(|_| path.last() != Some(&step.inverse())) {
            path.push(step);
            expanded += plain(additive, &next, bound, path, solutions);
            path.pop();
        }
    }
    expanded
}

fn rules(store: &TableStore, additive: Additive, isa: Isa) -> Rules {
    let automaton =
        Automaton::load(store, additive.grid.shape, Automaton::UNDO_ONLY, &Job::silent()).unwrap();
    Rules::new(additive, Arc::new(automaton), isa)
}

#[test]
fn the_kernel_expands_exactly_the_nodes_of_the_plain_search() {
    let folder = tempfile::tempdir().unwrap();
    let store = TableStore::new(folder.path());
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut solved, mut most_patterns) = (0, 0);
    for shape in ["3x3", "4x2", "3x4", "4x4"] {
        for (goal, count) in reference::goals(shape).into_iter().zip([1, 3, 9, 40]) {
            for isa in [Isa::PORTABLE, Isa::best()] {
                let start = RandomBoards::new(goal.clone(), Some(rng.u64(..))).next().unwrap();
                let puzzle = reference::puzzle(&start, &goal);
                let rules = rules(&store, random_additive(&store, &puzzle, count, &mut rng), isa);
                most_patterns = most_patterns.max(rules.most_patterns);
                let root = Root::new(&rules, &puzzle).unwrap();
                let mut bound = root.estimate();
                loop {
                    let mut solutions = Vec::new();
                    let expanded =
                        plain(&rules.additive, &puzzle, bound, &mut Vec::new(), &mut solutions);
                    let task = Task { root: &root, bound, aim: &Aim::All(1 << 20) };
                    let swept = task.sweep_alone(Unit::whole(), |_| ControlFlow::Continue(()));
                    let mut found: Vec<_> =
                        swept.solutions.into_iter().map(|unit| unit.0).collect();
                    found.sort();
                    assert_eq!(
                        (swept.expanded, &found),
                        (expanded, &solutions),
                        "{start} under {bound}"
                    );
                    solved += found.len();
                    if expanded > 500 {
                        break;
                    }
                    bound = bound + 2;
                }
            }
        }
    }
    assert!(solved > 0 && most_patterns > lookups::CHUNK);
}

fn with_large_task(test: impl FnOnce(Task<'_>, u64)) {
    let folder = tempfile::tempdir().unwrap();
    let store = TableStore::new(folder.path());
    let goal = &reference::goals("4x4")[0];
    let puzzle = reference::puzzle(&RandomBoards::new(goal.clone(), Some(3)).next().unwrap(), goal);
    let rules = rules(
        &store,
        random_additive(&store, &puzzle, 3, &mut fastrand::Rng::with_seed(2)),
        Isa::best(),
    );
    let root = Root::new(&rules, &puzzle).unwrap();
    let mut task = Task { root: &root, bound: root.estimate(), aim: &Aim::All(1 << 20) };
    loop {
        match task.sweep_alone(Unit::whole(), |_| ControlFlow::Continue(())).expanded {
            size if size > 500_000 => return test(task, size),
            _ => task.bound = task.bound + 2,
        }
    }
}

#[test]
fn pausing_and_handing_out_units_lose_and_repeat_nothing() {
    with_large_task(|task, size| {
        let (mut total, mut units, mut pauses) = (0, Unit::whole(), 0);
        while !units.is_empty() {
            assert!(task.holds(&units));
            let pool =
                rayon::ThreadPoolBuilder::new().num_threads([1, 2, 9][pauses % 3]).build().unwrap();
            let mut spare = Vec::new();
            let (swept, _) = with_crew(&pool, task, |crew| {
                crew.feed(units);
                while !crew.is_idle() && crew.expanded() == 0 {
                    spare.extend(crew.take_spare(true));
                    crew.wait(Duration::from_millis(1));
                }
            });
            units = [swept.left, spare].concat();
            total += swept.expanded;
            pauses += 1;
        }
        assert_eq!(total, size);
        assert!(pauses > 1);
        assert!(!task.holds(&[Unit(vec![Move::Up; 4])]));
    });
}

#[test]
fn the_simulated_splitter_searches_the_whole_tree() {
    with_large_task(|task, size| {
        let (busy, expanded) = simulate_splitting(task, 4, &Stop::default()).unwrap();
        assert_eq!(expanded, size);
        assert!((0.8..=1.0).contains(&busy), "{busy}");
    });
}

#[test]
fn samples_estimate_the_size_of_the_tree() {
    with_large_task(|task, size| {
        let mean = (0..8)
            .map(|seed| Sample::take(task.root, task.bound, 400, None, seed).size())
            .sum::<f64>()
            / 8.0;
        assert!((0.8..1.25).contains(&(mean / size as f64)), "{mean} for {size}");
    });
}
