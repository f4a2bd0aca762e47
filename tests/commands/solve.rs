//! `tilestar solve`: formats, limits and exit codes.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::sandbox::{EASY_5X5, Sandbox};

const MIXED: &str =
    "near: 1 2 3 4 5 6 0 7 8\n2 1 3 4 5 6 7 8 0\n1 1 3 4 5 6 7 8 0\n1 2 3 4 5 6 7 8 0\n";

#[test]
fn each_format_keeps_in_step_with_the_input() {
    let sandbox = Sandbox::empty();
    let run = |format| sandbox.run_on(&format!("tilestar solve --format {format}"), MIXED);
    assert_eq!(run("length").exits(2).says("line 3: tile 1 appears twice").out, "2\n-1\n?\n0\n");
    assert_eq!(run("moves").out, "RR\nN\n?\n\n");
    run("text").prints("2 (proved optimal)").prints("unsolvable for goal last");
    run("steps").prints("Move 0\n1 2 3\n4 5 6\n_ 7 8\n").prints("Move 2: R\n1 2 3\n4 5 6\n7 8 _\n");

    let mut lines = run("json").json();
    let statuses: Vec<_> = lines.iter().map(|line| line["status"].as_str().unwrap()).collect();
    assert_eq!(statuses, ["solved", "unsolvable", "error", "solved"]);
    assert!(lines[2]["error"].as_str().unwrap().contains("twice"));
    let first = lines[0].as_object_mut().unwrap();
    assert!(
        first.remove("seconds").unwrap().is_f64() && first.remove("expanded").unwrap().is_u64()
    );
    assert!(first.remove("iterations").unwrap().is_array());
    assert!(first.remove("threads").unwrap().is_u64());
    assert!(first.remove("instruction_set").unwrap().is_string());
    let expected = json!({"id": "near", "line": 1, "size": "3x3", "status": "solved", "length": 2,
        "optimal": true, "lower_bound": 2, "moves": "RR", "notation": "blank", "goal": "last",
        "board": "1 2 3/4 5 6/0 7 8", "generated": 4, "algorithm": "auto",
        "heuristic": "linear-conflict", "metric": "stm", "catalogue": "default",
        "version": env!("CARGO_PKG_VERSION")});
    assert_eq!(lines[0], expected);
}

#[test]
fn a_course_file_becomes_bare_letters() {
    let sandbox = Sandbox::empty();
    let line = "tilestar solve -f in.txt -o out.txt --format moves";
    sandbox.write("in.txt", "4-6-7-3-2-1-5-0-8");
    assert_eq!(sandbox.out(line), "");
    let moves = sandbox.read("out.txt");
    assert_eq!(moves.len(), 23);
    sandbox.out(&format!("tilestar verify 4-6-7-3-2-1-5-0-8 {moves}"));

    sandbox.write("in.txt", "2-1-3-4-5-6-7-8-0");
    sandbox.run(line).exits(1);
    assert_eq!(sandbox.read("out.txt"), "N");
    sandbox.run("tilestar solve -f out.txt -o ./out.txt").exits(2);
    sandbox.run("tilestar solve -f missing.txt -o out.txt").exits(2);
    assert_eq!(sandbox.read("out.txt"), "N");
}

#[test]
fn every_algorithm_and_heuristic_gives_the_same_length() {
    let sandbox = Sandbox::empty();
    for algorithm in ["auto", "ida", "astar", "bfs", "bidirectional"] {
        for heuristic in ["pdb", "manhattan", "linear-conflict"] {
            let line = format!(
                "tilestar solve --algorithm {algorithm} --heuristic {heuristic} --format json"
            );
            let lines = sandbox.run_on(&line, "[[4,1,2],[5,0,3]]\n867254301\n").exits(0).json();
            for (line, length) in [(&lines[0], 5), (&lines[1], 31)] {
                assert!(line["length"] == length && line["optimal"] == true, "{line}");
                assert!(line["expanded"].as_u64() >= Some(length));
            }
        }
    }
    let ran =
        sandbox.run("tilestar solve fe169b4c0a73d852 --algorithm bfs --memory 8M --format json");
    assert_eq!(ran.exits(3).says("--memory").json()[0]["status"], "stopped");
}

#[test]
fn all_optimal_solutions_are_listed() {
    let line = "tilestar solve fe169b4c0a73d852 --all --format json";
    let listed = &Sandbox::warm().run(line).exits(0).json()[0];
    let solutions = listed["solutions"].as_array().unwrap();
    let lengths: Vec<usize> = solutions.iter().map(|it| it.as_str().unwrap().len()).collect();
    assert!(lengths == [52, 52] && solutions[0] != solutions[1] && listed["complete"] == true);
}

#[test]
fn easy_and_unsolvable_boards_need_no_tables() {
    let sandbox = Sandbox::empty();
    for side in [4, 5, 9, 100] {
        let tiles = (1..side * side - 2).chain([0, side * side - 2, side * side - 1]);
        let board = tiles.map(|tile| format!("{tile} ")).collect::<String>();
        sandbox.run_on("tilestar solve", board).exits(0).prints("2 (proved optimal)");
    }
    sandbox.run("tilestar solve fe169b4c0a73d852 --goal first").exits(1).prints("--goal last");
    assert!(sandbox.table_names().is_empty());
}

#[test]
fn a_time_limit_gives_an_unproved_answer_with_true_bounds() {
    let sandbox = Sandbox::empty();
    let line = format!("tilestar solve {EASY_5X5} --goal first --time-limit 20ms");
    let answer = &sandbox.run(&format!("{line} --format json")).exits(0).json()[0];
    assert!(answer["optimal"] == false && answer["status"] == "solved");
    assert!(answer["lower_bound"].as_u64() <= Some(81) && answer["length"].as_u64() >= Some(81));
    sandbox.run(&format!("{line} --format moves")).exits(0).says("not proved optimal");
    sandbox.run(&format!("{line} --require-optimal")).exits(3);
    assert!(sandbox.table_names().iter().all(|name| !name.starts_with("5x5-6")));
}

#[test]
fn large_and_narrow_boards_get_valid_solutions() {
    let sandbox = Sandbox::empty();
    for (size, goal) in [("7x7", "snail"), ("100x2", "last"), ("3x8", "first"), ("40x30", "last")] {
        let board = sandbox.out(&format!("tilestar random {size} --seed 1 --goal {goal}"));
        let line = format!("tilestar solve --time-limit 200ms --format moves --goal {goal}");
        let moves = sandbox.run_on(&line, &board).exits(0).out;
        sandbox.run_on(&format!("tilestar verify '{board}' - --goal {goal}"), moves).exits(0);
    }
}

#[test]
fn a_wrong_length_column_fails_the_check() {
    let sandbox = Sandbox::empty();
    let file = "id\ttiles\tlength\na\t1 2 0 3 4 5 6 7 8\t2\n";
    sandbox.run_on("tilestar solve --check --goal first", file).exits(0);
    sandbox.run_on("tilestar solve --check", file).exits(3).says("the file says 2");
    sandbox.run_on("tilestar solve", file).exits(0).says("try --goal first");
    let marked = "tiles,length\n123456708,-1\n";
    sandbox.run_on("tilestar solve --check", marked).exits(3).says("the file says unsolvable");
}

#[test]
fn a_pipe_is_answered_board_by_board_and_may_close() {
    let sandbox = Sandbox::empty();
    let mut command = sandbox.command("tilestar solve --format length --quiet");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut boards = child.stdin.take().unwrap();
    let mut lengths = BufReader::new(child.stdout.take().unwrap()).lines();
    for (board, length) in [("1 2 3 4 5 6 0 7 8", "2"), ("1 2 3 4 5 6 7 0 8", "1")] {
        writeln!(boards, "{board}").unwrap();
        assert_eq!(lengths.next().unwrap().unwrap(), length);
    }
    drop(lengths);
    while writeln!(boards, "1 2 3 4 5 6 0 7 8").is_ok() {}
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
}

#[cfg(not(feature = "cluster"))]
#[test]
fn without_mpi_the_cluster_flag_says_how_to_get_it() {
    Sandbox::empty().run("tilestar solve 123456708 --cluster").exits(2).says("--features cluster");
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_is_asked_for_a_size_the_rows_and_an_algorithm() {
    use std::os::fd::FromRawFd;
    use std::ptr::{null, null_mut};

    let (mut keyboard, mut terminal) = (0, 0);
    // SAFETY: the call fills in two new descriptors, which nothing else owns.
    let [mut keyboard, terminal] = unsafe {
        assert_eq!(libc::openpty(&mut keyboard, &mut terminal, null_mut(), null(), null()), 0);
        [keyboard, terminal].map(|descriptor| std::fs::File::from_raw_fd(descriptor))
    };
    let sandbox = Sandbox::empty();
    let mut command = sandbox.command("tilestar solve --format length");
    command.stdin(terminal);
    write!(keyboard, "3x2\n4 1\n4 1 2\n5 0 3\nbfs\n").unwrap();
    let ran = crate::sandbox::Running::start(command).finish().exits(0);
    assert_eq!(ran.says("expected 3 tiles, found 2").says("Algorithm").out, "5\n");
}
