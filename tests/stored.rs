//! Files that a release wrote, which every later release must open. Never change the folders.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tilestar::{
    Algorithm, Catalogue, Check, Checkpoint, Control, Event, Goal, Heuristic, Length, Options,
    Outcome, Part, Puzzle, SolveError, Solver, TableError, TableEvent, TableStore,
};

const LENGTHS: [Option<Length>; 2] = [Some(Length(31)), Some(Length(44))];

/// A copy of one version's files.
struct Stored {
    folder: tempfile::TempDir,
    puzzles: Vec<Puzzle>,
    options: Options,
}

/// What a solve did besides answering.
#[derive(Default)]
struct Heard {
    built: bool,
    iterations: Vec<(Length, u64)>,
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    files.sort();
    files
}

impl Stored {
    fn source(name: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)
    }

    fn copy_of(source: &Path) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("tables")).unwrap();
        for file in
            [files_in(&source.join("tables")), vec![source.join("saved.checkpoint")]].concat()
        {
            fs::copy(&file, folder.path().join(file.strip_prefix(source).unwrap())).unwrap();
        }
        folder
    }

    fn rules_and_quads() -> Stored {
        let puzzle = |line: &str| Puzzle::new(line.parse().unwrap(), &Goal::Last).unwrap();
        let ruled = puzzle("8 6 7/2 5 4/3 0 1").with_metric("mtm".parse().unwrap());
        let puzzles = vec![
            ruled.with_colours(&"rows".parse().unwrap()).unwrap(),
            puzzle("1 2 3 4 5 6 7 8 9 12 10 13 25/14 15 16 17 18 19 20 21 24 11 0 22 23"),
        ];
        let mut options = Options::default();
        (options.algorithm, options.heuristic) = (Algorithm::Ida, Some(Heuristic::Pdb));
        Stored { folder: Stored::copy_of(&Stored::source("v1-rules-and-quads")), puzzles, options }
    }

    fn version_1() -> Stored {
        let source = Stored::source("v1");
        let folder = Stored::copy_of(&source);
        let read = |name| fs::read_to_string(source.join(name)).unwrap();
        let puzzle = |line: &str| Puzzle::new(line.parse().unwrap(), &Goal::Last).unwrap();
        let mut options = Options::default();
        options.algorithm = Algorithm::Ida;
        options.catalogue = Catalogue::parse(&read("4x3.cat")).unwrap();
        Stored { folder, puzzles: read("boards.txt").lines().map(puzzle).collect(), options }
    }

    fn solver(&self) -> Solver {
        Solver::new(TableStore::new(self.folder.path().join("tables")), None).unwrap()
    }

    fn tables(&self) -> Vec<PathBuf> {
        files_in(&self.folder.path().join("tables"))
    }

    fn checkpoint(&self) -> PathBuf {
        self.folder.path().join("saved.checkpoint")
    }

    fn solve(&self, count: usize, control: Control) -> (Vec<Result<Outcome, SolveError>>, Heard) {
        let (heard, mut results) = (Mutex::new(Heard::default()), Vec::new());
        let listen = |event: Event| match event {
            Event::Table(TableEvent::Building { .. }) => heard.lock().unwrap().built = true,
            Event::Completed { bound, expanded, .. } => {
                heard.lock().unwrap().iterations.push((bound, expanded))
            }
            _ => {}
        };
        let keep = |_, result| {
            results.push(result);
            ControlFlow::Continue(())
        };
        let control = control.reporting_to(&listen);
        self.solver().solve_batch(&self.puzzles[..count], &self.options, &control, keep).unwrap();
        (results, heard.into_inner().unwrap())
    }
}

fn lengths(results: &[Result<Outcome, SolveError>]) -> Vec<Option<Length>> {
    results.iter().map(|result| result.as_ref().unwrap().length()).collect()
}

/// The file with each header byte and some body bytes flipped, and cut off at each of them.
fn damaged_copies(whole: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut rng = fastrand::Rng::with_seed(whole.len() as u64);
    let body: Vec<usize> = (0..24).map(|_| rng.usize(64..whole.len())).collect();
    (0..=64).chain(body).chain([whole.len() - 1]).flat_map(move |at| {
        let mut flipped = whole.to_vec();
        flipped[at] ^= 1 << rng.u8(..8);
        [flipped, whole[..at].to_vec()]
    })
}

#[test]
fn version_1_tables_are_used_as_they_are() {
    let stored = Stored::version_1();
    let (results, heard) = stored.solve(2, Control::new());
    assert_eq!(lengths(&results), LENGTHS);
    assert!(!heard.built && !heard.iterations.is_empty());
    for file in stored.tables() {
        stored.solver().check_file(&file, Check::Deep).unwrap();
    }
}

#[test]
fn colour_tables_and_quads_are_used_as_they_are() {
    let stored = Stored::rules_and_quads();
    let tables = stored.tables();
    let (results, heard) = stored.solve(2, Control::new());
    assert_eq!(lengths(&results), [Some(Length(16)), Some(Length(28))]);
    assert!(!heard.built);
    for file in tables {
        stored.solver().check_file(&file, Check::Deep).unwrap();
    }
}

#[test]
fn a_checkpoint_under_other_rules_keeps_its_board_and_its_counts() {
    let stored = Stored::rules_and_quads();
    let checkpoint = Checkpoint::open(&stored.checkpoint(), &stored.puzzles[..1]).unwrap();
    let (results, _) = stored.solve(1, Control::new().saving_to(&checkpoint));
    let outcome = results[0].as_ref().unwrap();
    assert_eq!((outcome.length(), outcome.iterations[0].generated), (Some(Length(16)), 86));
    assert_eq!(outcome.iterations[0].time.as_nanos(), 29_775);
}

#[test]
fn a_version_1_checkpoint_keeps_its_finished_board_and_its_open_iteration() {
    let stored = Stored::version_1();
    let (_, afresh) = stored.solve(2, Control::new());
    let checkpoint = Checkpoint::open(&stored.checkpoint(), &stored.puzzles).unwrap();
    let (results, resumed) = stored.solve(2, Control::new().saving_to(&checkpoint));
    assert_eq!(lengths(&results), LENGTHS);
    assert_eq!(resumed.iterations[0].0, Length(42));
    assert!(afresh.iterations.ends_with(&resumed.iterations));
}

#[test]
fn walking_distance_and_an_iteration_that_it_cuts_open_whole() {
    let puzzles = vec![Puzzle::new("0fedcba987654321".parse().unwrap(), &Goal::Last).unwrap()];
    let mut options = Options::default();
    options.max_bound = Some(Length(76));
    let stored =
        Stored { folder: Stored::copy_of(&Stored::source("v1-walking")), puzzles, options };
    stored.solver().check_file(&stored.tables()[0], Check::Deep).unwrap();
    let checkpoint = Checkpoint::open(&stored.checkpoint(), &stored.puzzles).unwrap();
    let (_, resumed) = stored.solve(1, Control::new().saving_to(&checkpoint));
    assert_eq!(resumed.iterations, [(Length(76), 3_946_543)]);
}

#[test]
fn cost_tables_and_an_iteration_over_such_tables_open_whole() {
    let puzzle = Puzzle::new("edf7bc95602148a3".parse().unwrap(), &Goal::First).unwrap();
    let puzzles = vec![puzzle.with_costs(&"heavy".parse().unwrap()).unwrap()];
    let mut options = Options::default();
    (options.algorithm, options.max_bound) = (Algorithm::Ida, Some(Length(451)));
    let stored = Stored { folder: Stored::copy_of(&Stored::source("v1-costs")), puzzles, options };
    for file in stored.tables() {
        stored.solver().check_file(&file, Check::Deep).unwrap();
    }
    let checkpoint = Checkpoint::open(&stored.checkpoint(), &stored.puzzles).unwrap();
    let (_, resumed) = stored.solve(1, Control::new().saving_to(&checkpoint));
    assert_eq!(resumed.iterations, [(Length(451), 332_499)]);
}

#[test]
fn a_complete_part_and_a_fresh_one_merge_into_their_checkpoint() {
    let (source, folder) = (Stored::source("v1-parts"), tempfile::tempdir().unwrap());
    let [first, second, checkpoint] = ["0.part", "1.part", "saved.checkpoint"].map(|name| {
        fs::copy(source.join(name), folder.path().join(name)).unwrap();
        folder.path().join(name)
    });
    let (solver, mut part) =
        (Solver::without_threads(TableStore::in_memory()), Part::open(&second).unwrap());
    solver.run_part(&mut part, &Options::default(), &Control::new()).unwrap();
    assert_eq!(part.status().expanded, 625_904 - 312_807);
    assert_eq!(Checkpoint::merge(&[first, second], &checkpoint).unwrap().lower_bound, Length(52));
    assert_eq!(
        Checkpoint::reopen(&checkpoint).unwrap().options().unwrap().algorithm,
        Algorithm::Ida
    );
}

#[test]
fn damage_to_a_table_a_graph_or_an_automaton_is_always_noticed() {
    let stored = Stored::version_1();
    let checker = stored.solver();
    for extension in ["pdb", "graph", "fsm"] {
        let file = stored.tables().into_iter().find(|it| it.extension().unwrap() == extension);
        let file = file.unwrap();
        let whole = fs::read(&file).unwrap();
        for damaged in damaged_copies(&whole) {
            fs::write(&file, &damaged).unwrap();
            assert!(checker.check_file(&file, Check::Checksum).is_err());
            let (results, heard) = stored.solve(1, Control::new());
            if let Err(SolveError::Table(TableError::NewerVersion { .. })) = results[0] {
                assert!(damaged[8..10] != whole[8..10] && fs::read(&file).unwrap() == damaged);
            } else {
                assert!(heard.built && lengths(&results) == LENGTHS[..1]);
                assert!(fs::read(&file).unwrap() == whole);
            }
        }
        fs::write(&file, whole).unwrap();
    }
}

#[test]
fn damage_to_a_checkpoint_is_always_refused_and_left_alone() {
    let stored = Stored::version_1();
    let (file, whole) = (stored.checkpoint(), fs::read(stored.checkpoint()).unwrap());
    for damaged in damaged_copies(&whole) {
        fs::write(&file, &damaged).unwrap();
        let refusal = Checkpoint::open(&file, &stored.puzzles).unwrap_err().to_string();
        assert!(refusal.contains("saved.checkpoint"), "{refusal}");
        assert!(fs::read(&file).unwrap() == damaged);
    }
}
