//! Each long stage gives up when it is cancelled, and leaves nothing behind.

use std::sync::OnceLock;

use crate::board::{Goal, Length, RandomBoards};
use crate::container::{Blob, Draft, TableError};
use crate::heuristic::Choice;
use crate::pdb::{Automaton, Catalogue, Job, Limits, TableEvent, TableStore};
use crate::reference;
use crate::search::Sample;
use crate::solver::{Control, Engine, Event, LoadedSetting, Options, Solver, Stage};
use crate::sys::{ByteSize, Cancel, Isa, Stop, Stopped};

fn cancelled() -> Stop {
    let stop = Stop::default();
    stop.cancel.cancel();
    stop
}

#[test]
fn a_build_that_is_cancelled_in_any_file_does_not_store_that_file() {
    let (goal, catalogue) = (&reference::goals("4x3")[0], Catalogue::of_at_most(4));
    for kind in ["graph", "pdb", "fsm"] {
        let (folder, cancel) = (tempfile::tempdir().unwrap(), Cancel::new());
        let listen = |event: Event<'_>| match event {
            Event::Table(TableEvent::Building { name, .. }) if name.ends_with(kind) => {
                cancel.cancel()
            }
            _ => {}
        };
        let control = Control::new().cancelled_by(cancel.clone()).reporting_to(&listen);
        let solver = Solver::new(TableStore::new(folder.path()), None).unwrap();
        assert!(matches!(
            solver.build_tables(goal, &catalogue, &control),
            Err(TableError::Stopped)
        ));
        let mut names = folder.path().read_dir().unwrap().map(|it| it.unwrap().file_name());
        assert!(!names.any(|name| name.to_string_lossy().contains(kind)), "{kind}");
    }
}

#[test]
fn checking_and_writing_a_file_are_given_up() {
    let (folder, stop) = (tempfile::tempdir().unwrap(), cancelled());
    let path = folder.path().join("file");
    let blob = Draft::new(Automaton::label("4x4".parse().unwrap(), 4), 3 << 20).unwrap().seal();
    assert!(matches!(blob.write_until(&path, &stop.cancel), Err(TableError::Stopped)));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    blob.write(&path).unwrap();
    assert!(matches!(Blob::open_until(&path, &stop), Err(TableError::Stopped)));
}

#[test]
fn loading_sampling_and_choosing_are_given_up() {
    let (folder, stop) = (tempfile::tempdir().unwrap(), cancelled());
    let (goal, catalogue) = (&reference::goals("4x3")[0], Catalogue::of_at_most(4));
    let puzzle = reference::puzzle(&RandomBoards::new(goal.clone(), Some(1)).next().unwrap(), goal);
    let options = &Options { catalogue, ..Options::default() };
    let settings = Engine::choose(&puzzle, options).unwrap().settings(&puzzle, options).unwrap();
    let load = |job| {
        LoadedSetting::load(settings[0].clone(), &puzzle, &TableStore::new(folder.path()), &job)
    };
    let loaded = load(Job::silent()).unwrap();
    assert!(matches!(load(Job { stop: stop.clone(), ..Job::silent() }), Err(TableError::Stopped)));

    let tree = loaded.tree(&puzzle, Default::default()).unwrap();
    let root = tree.kernel_root();
    let bound: Length = root.estimate() + 10;
    assert_eq!(Sample::take(root, bound, 200, 1, &stop).err(), Some(Stopped));
    let trees = Sample::take(root, bound, 200, 1, &Stop::default()).unwrap().into_trees();
    let mut choice =
        Choice::new(root.rules().additive(), &puzzle.homes(), false, Isa::best()).unwrap();
    assert_eq!(choice.extend(&trees, bound, &stop), Err(Stopped));
}

#[test]
fn under_a_time_limit_a_solution_is_sought_before_an_iteration_of_unknown_size() {
    let store = TableStore::in_memory();
    let limits = Limits { memory: ByteSize(1_000_000), ..store.limits() };
    let solver = Solver::without_threads(store.with_limits(limits));
    let (cancel, has_tables, stage) = (Cancel::new(), OnceLock::new(), OnceLock::new());
    let listen = |event: Event<'_>| match event {
        Event::Table(_) => *has_tables.get_or_init(|| ()),
        Event::Progress(progress) if has_tables.get().is_some() => {
            stage.get_or_init(|| progress.stage);
            cancel.cancel();
        }
        _ => {}
    };
    let goal = Goal::Last.board("5x5".parse().unwrap()).unwrap();
    let start = RandomBoards::new(goal.clone(), Some(3)).next().unwrap();
    let options = Options { time_limit: "1h".parse().unwrap(), ..Options::default() };
    let control = Control::new().cancelled_by(cancel.clone()).reporting_to(&listen);
    solver.solve(&reference::puzzle(&start, &goal), &options, &control).unwrap();
    assert_eq!(stage.get(), Some(&Stage::Improving));
}
