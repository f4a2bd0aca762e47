//! The commands of `tilestar` besides `solve` and `serve`.

use std::collections::HashMap;

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn verify_takes_each_notation_and_says_where_moves_go_wrong() {
    let sandbox = Sandbox::empty();
    for (notation, moves) in [("blank", "RRD"), ("tile", "L2U"), ("numbers", "4 5 6")] {
        let flags = format!("1,2,3/0,4,5/7,8,6 --notation {notation}");
        assert_eq!(sandbox.out(&format!("tilestar solve {flags} --format moves")).trim(), moves);
        sandbox.out(&format!("tilestar verify {flags} '{moves}'"));
    }
    sandbox.run("tilestar verify 123045786 RRR").exits(1).prints("move 3");
    sandbox.run("tilestar verify 123045786 RR").exits(1).prints("2 cells differ");
    sandbox.run("tilestar verify 123045786 RQ").exits(2);
}

#[test]
fn a_hint_names_every_optimal_move_or_says_that_it_is_unproved() {
    let sandbox = Sandbox::empty();
    let hint = &sandbox.run("tilestar hint 0,3/2,1 --format json").exits(0).json()[0];
    assert!(hint["length"] == 6 && hint["first_moves"] == json!(["R", "D"]), "{hint}");
    let large = sandbox.out("tilestar random 8x8 --seed 1");
    sandbox.run_on("tilestar hint - --time-limit 50ms", large).exits(0).prints("not proved");
}

#[test]
fn random_boards_are_uniform_and_repeatable() {
    let sandbox = Sandbox::empty();
    let line = "tilestar random 3x2 --count 72000 --seed 1";
    let boards = sandbox.out(line);
    assert_eq!(boards, sandbox.out(line));
    let mut counts: HashMap<&str, f64> = HashMap::new();
    boards.lines().for_each(|board| *counts.entry(board).or_default() += 1.0);
    let chi_squared: f64 = counts.values().map(|count| (count - 200.0).powi(2) / 200.0).sum();
    assert!(counts.len() == 360 && (260.0..460.0).contains(&chi_squared), "{chi_squared}");
    let lengths = sandbox.run_on("tilestar solve --format length", &boards).exits(0).out;
    assert_eq!(lengths.lines().count(), 72_000);
}

#[test]
fn the_bench_compares_equal_work_and_checks_its_answers() {
    let sandbox = Sandbox::warm();
    let line = "tilestar bench --threads 1,3 --catalogue 6-6-3 --format json";
    let seeded = format!("{line} --size 4x4 --simulate 4 --plot plot.svg");
    let results = &sandbox.run(&seeded).exits(0).json()[0];
    for rows in [&results["generation"], &results["search"]] {
        assert!(rows[0]["work"].as_u64() > Some(0) && rows[0]["work"] == rows[1]["work"]);
        assert!(rows[0]["speedup"] == 1.0 && rows[1]["threads"] == 3);
    }
    assert_eq!(results["simulation"]["threads"], 4);
    assert_eq!(sandbox.read("plot.svg").matches("<circle").count(), 4);
    let wrong = "tiles\tlength\n15 14 1 6 9 11 4 12 0 10 7 3 13 8 5 2\t50\n";
    sandbox.run_on(&format!("{line} -f -"), wrong).exits(3).says("the file says 50");
}

#[test]
fn cubes_are_solved_drawn_and_refused() {
    let sandbox = Sandbox::empty();
    let solved = sandbox.run("tilestar cube solve UFUFRRRRFDFDDBDBLLLLUBUB --format json").exits(0);
    let expected =
        json!({"status": "solved", "length": 1, "optimal": true, "moves": "R'", "metric": "htm"});
    assert_eq!(solved.json(), [expected]);
    sandbox.run("tilestar cube solve R2 --metric qtm").exits(0).prints("Length: 2");
    sandbox.run("tilestar cube show R").exits(0).prints(" L  L   F  D   R  R   U  B");
    sandbox.run("tilestar cube solve UUUFURRRFRFFDDDDLLLLBBBB").exits(1).says("twisted");

    let cubes = sandbox.out("tilestar cube random --count 100 --seed 1") + "Q\n";
    let batch = sandbox.run_on("tilestar cube solve -f - --format json", cubes);
    let lines = batch.exits(2).says("line 101").json();
    assert!(lines[..100].iter().all(|line| (1..=11).contains(&line["length"].as_u64().unwrap())));
    assert_eq!(lines[100]["status"], "error");
}

#[test]
fn help_completions_and_man_pages_come_from_the_flags() {
    let sandbox = Sandbox::empty();
    for (program, command, flag) in
        [("tilestar", "solve", "checkpoint"), ("pdbgen", "verify", "deep")]
    {
        sandbox.run(&format!("{program} --help")).exits(0).prints("Examples:");
        sandbox.run(&format!("{program} completions bash")).exits(0).prints(flag);
        sandbox.out(&format!("{program} man --dir man"));
        assert!(sandbox.read(&format!("man/{program}-{command}.1")).contains(flag));
    }
}

#[test]
fn a_hint_offers_its_moves_as_alternatives() {
    let sandbox = Sandbox::empty();
    sandbox.run("tilestar hint 0,3/2,1").exits(0).prints("Play:     R or D\n");
    sandbox.run("tilestar hint 867254301").exits(0).prints("Play:     U, L or R\n");
}

#[test]
fn the_short_help_is_grouped_and_leaves_the_expert_flags_to_the_long_one() {
    let sandbox = Sandbox::empty();
    let [short, long] = ["-h", "--help"].map(|flag| sandbox.out(&format!("tilestar solve {flag}")));
    for words in ["Input:", "Output:", "Search:", "Limits:", "--time-limit"] {
        assert!(short.contains(words) && long.contains(words), "{words}");
    }
    for flag in ["--disable", "--cluster", "--columns", "--heuristic"] {
        assert!(!short.contains(flag) && long.contains(flag), "{flag}");
    }
}
