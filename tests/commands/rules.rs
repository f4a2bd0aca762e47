//! The multi-tile metric and colour goals.

use serde_json::json;

use crate::sandbox::Sandbox;

const HARDEST_3X3: &str = "'8 6 7/2 5 4/3 0 1'";
/// Out of reach without colours, since two tiles are swapped.
const SWAPPED: &str = "'2 1 3/4 5 6/0 7 8'";

#[test]
fn each_algorithm_counts_in_the_metric_and_needs_no_stored_table() {
    let sandbox = Sandbox::empty();
    for algorithm in ["auto", "ida", "astar", "bfs", "bidirectional"] {
        let line = format!("tilestar solve {HARDEST_3X3} --metric mtm --algorithm {algorithm}");
        let result = sandbox.run(&format!("{line} --format json")).exits(0).json().remove(0);
        assert_eq!([&result["length"], &result["lower_bound"]], [20, 20]);
        assert_eq!(result["optimal"], true);
        let moves = result["moves"].as_str().unwrap();
        let verify = format!("tilestar verify {HARDEST_3X3} {moves} --metric mtm");
        sandbox.run(&verify).exits(0).prints("20 ");
    }
    assert!(sandbox.table_names().is_empty());
}

#[test]
fn colours_lift_the_parity_rule() {
    let sandbox = Sandbox::empty();
    sandbox.run(&format!("tilestar solve {SWAPPED} --metric mtm")).exits(1);
    sandbox.run(&format!("tilestar solve {SWAPPED} --colours ABC/DEF/GH.")).exits(1);
    let length = |flags| sandbox.out(&format!("tilestar solve {SWAPPED} {flags} --format length"));
    assert_eq!(length("--colours rows"), "2\n");
    assert_eq!(length("--colors AAB/CDE/FG. --metric mtm"), "1\n");
    sandbox.run(&format!("tilestar verify {SWAPPED} RR")).exits(1);
    sandbox.run(&format!("tilestar verify {SWAPPED} RR --colours fringe")).exits(0);
    let hint = format!("tilestar hint {SWAPPED} --colours rows --metric mtm --format json");
    assert_eq!(sandbox.run(&hint).exits(0).json()[0]["first_moves"], json!(["RR"]));
}

#[test]
fn a_length_column_is_checked_in_the_metric() {
    let sandbox = Sandbox::empty();
    let file = "tiles\tlength\n8 6 7 2 5 4 3 0 1\t20\n";
    let ran = sandbox.run_on("tilestar solve --check --metric mtm", file).exits(0);
    assert!(!ran.err.contains("goal"), "{ran:?}");
    sandbox.run_on("tilestar solve --check", file).exits(3);
}

#[test]
fn what_cannot_work_is_refused() {
    let sandbox = Sandbox::empty();
    for (flags, words) in [
        ("--metric qtm", "stm or mtm"),
        ("--colours stripes", "fringe"),
        ("--colours AB/B.", "2x2"),
        ("--colours .AB/AAB/CCC", "blank"),
        ("--metric mtm --catalogue full", "catalogue"),
    ] {
        sandbox.run(&format!("tilestar solve {HARDEST_3X3} {flags}")).exits(2).says(words);
    }
    sandbox.run("pdbgen build 5x5 --metric mtm").exits(2).says("16 cells");
}

#[test]
fn colour_tables_are_built_described_verified_and_cleaned() {
    let sandbox = Sandbox::empty();
    sandbox.run("pdbgen build 4x4 --metric mtm --dry-run").exits(0).prints("Disk:");
    sandbox.run("pdbgen build 4x4 --metric mtm --disk 10M").exits(3).says("--disk");
    sandbox.run("pdbgen build 4x4 --colours fringe").exits(0).prints("Tables ready");
    let name = sandbox.table_names().remove(0);
    sandbox.run("pdbgen list").exits(0).prints(&name);
    sandbox.run(&format!("pdbgen info {name}")).exits(0).prints("4x4");
    sandbox.run("pdbgen verify --deep").exits(0).says("of which 0 failed");

    sandbox.write("boards", sandbox.out("tilestar random 4x4 --walk 36 --count 5 --seed 1"));
    let solve = "tilestar solve -f boards --colours fringe --algorithm ida --format length";
    let lengths = sandbox.out(solve);
    let mut bytes = std::fs::read(sandbox.tables.join(&name)).unwrap();
    bytes[5000] ^= 1;
    sandbox.write(&format!("tables/{name}"), bytes);
    sandbox.run("pdbgen verify").says("checksum");
    assert_eq!(sandbox.run(solve).exits(0).says("damaged").out, lengths);
    sandbox.out("pdbgen clean");
    assert!(sandbox.table_names().is_empty());
    let small = sandbox.run(&format!("{solve} --disk 100K")).exits(0).says("smaller");
    assert_eq!(small.out, lengths);
}

#[test]
fn a_checkpoint_keeps_its_boards_and_refuses_other_rules() {
    let sandbox = Sandbox::empty();
    let far = sandbox.out("tilestar random 6x6 --seed 1");
    sandbox.write("boards", format!("8 6 7/2 5 4/3 0 1\n{far}"));
    let solve = "tilestar solve -f boards --checkpoint run --time-limit 300ms --format json";
    let run = || sandbox.run(&format!("{solve} --metric mtm")).exits(0).json();
    let (first, saved) = (run(), std::fs::read(sandbox.path("run")).unwrap());
    for other in ["", "--colours rows", "--metric mtm --colours rows"] {
        let refused = sandbox.run(&format!("{solve} {other}")).says("run").says("mtm");
        assert!(refused.code > Some(1) && refused.out.is_empty());
    }
    assert!(std::fs::read(sandbox.path("run")).unwrap() == saved);
    let second = run();
    assert_eq!([&second[0]["length"], &second[0]["expanded"]], [&json!(20), &first[0]["expanded"]]);
    assert!(second[1]["length"].as_u64() <= first[1]["length"].as_u64());
    assert!(second[1]["lower_bound"].as_u64() >= first[1]["lower_bound"].as_u64());
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_proof_with_a_solution_and_a_bound() {
    let sandbox = Sandbox::empty();
    let board = "'1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0'";
    // With small tables this board takes hours.
    let mut running =
        sandbox.start(&format!("tilestar solve {board} --metric mtm --disk 1M --format json"));
    running.until_it_says("smaller");
    crate::sandbox::signal(running.child.id(), libc::SIGTERM);
    let result = running.finish().exits(130).json().remove(0);
    assert!(result["lower_bound"].as_u64() <= Some(43) && result["length"].as_u64() >= Some(43));
    assert_eq!(result["optimal"], false);
}
