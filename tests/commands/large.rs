//! Boards past 25 cells, and their tables.

use crate::sandbox::Sandbox;

/// Forty random moves from the goal.
fn scrambled(shape: &str, seed: u64) -> String {
    let mut board = tilestar::Goal::Last.board(shape.parse().unwrap()).unwrap();
    let (mut rng, mut path) = (fastrand::Rng::with_seed(seed), Vec::new());
    while path.len() < 40 {
        let step = tilestar::Move::ALL[rng.usize(..4)];
        if path.last() != Some(&step.inverse()) && board.slide(step).is_some() {
            path.push(step);
        }
    }
    format!("{board}\n")
}

#[test]
fn tables_of_quads_are_built_described_verified_and_cleaned() {
    let sandbox = Sandbox::empty();
    sandbox.run("pdbgen build 7x4 --dry-run").exits(0).prints("Disk:");
    sandbox.run("pdbgen build 8x8 --disk 10M").exits(3).says("--disk");
    sandbox.run("pdbgen build 7x4").exits(0).prints("Tables ready");
    sandbox.run("pdbgen build 4x7 --goal snail --dry-run").exits(0).prints("of which 0 must");
    assert_eq!(sandbox.table_names(), ["4x7-4.quads"]);
    sandbox.run("pdbgen list").exits(0).prints("blocks and lines");
    sandbox.run("pdbgen verify --deep").exits(0).says("of which 0 failed");

    let mut bytes = std::fs::read(sandbox.tables.join("4x7-4.quads")).unwrap();
    bytes[5000] ^= 1;
    sandbox.write("tables/4x7-4.quads", bytes);
    sandbox.run("pdbgen verify").says("checksum");
    let solve = "tilestar solve --algorithm ida --heuristic pdb";
    sandbox.run_on(solve, scrambled("7x4", 1)).exits(0).says("damaged").prints("proved optimal");
    sandbox.run("pdbgen verify").exits(0);
    sandbox.out("pdbgen clean");
    assert!(sandbox.table_names().is_empty());
}

#[test]
fn boards_near_their_goal_get_the_lengths_of_plain_search() {
    let sandbox = Sandbox::empty();
    let boards =
        ["6x6", "9x3", "10x10"].iter().flat_map(|it| (0..4).map(|seed| scrambled(it, seed)));
    let boards: Vec<String> = boards.collect();
    let lengths = |flags: &str, boards: &[String]| {
        let line =
            format!("tilestar solve --time-limit none --require-optimal --format length {flags}");
        sandbox.run_on(&line, boards.concat()).exits(0).out
    };
    let plain = lengths("--algorithm ida --heuristic manhattan", &boards);
    assert_eq!(lengths("", &boards), plain);
    for algorithm in ["ida", "astar"] {
        let with_tables =
            lengths(&format!("--algorithm {algorithm} --heuristic pdb"), &boards[..8]);
        assert!(with_tables.lines().eq(plain.lines().take(8)));
    }
}

#[test]
fn a_far_board_gets_an_answer_above_its_bound_within_any_memory() {
    let sandbox = Sandbox::empty();
    let board = sandbox.out("tilestar random 6x6 --seed 1");
    for limits in ["", "--memory 1M --disk 1M"] {
        let line = format!("tilestar solve --time-limit 1500ms --format json {limits}");
        let result = sandbox.run_on(&line, &board).exits(0).json().remove(0);
        assert_eq!(result["optimal"], false);
        assert!(result["lower_bound"].as_u64() < result["length"].as_u64());
    }
}
