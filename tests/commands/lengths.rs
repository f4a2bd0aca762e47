//! Published lengths, and the levers for hard boards.

use std::path::Path;

use tilestar::{Goal, Move, Technique};

use crate::sandbox::{EASY_5X5, Sandbox};

fn check(sandbox: &Sandbox, flags: &str, boards: usize) {
    let line = format!("tilestar solve {flags} --check --require-optimal --format length");
    assert_eq!(sandbox.out(&line).lines().count(), boards);
}

#[test]
fn korfs_hundred_on_any_number_of_threads() {
    let sandbox = Sandbox::warm();
    sandbox.fetch("korf100.tsv");
    for flags in ["--threads 1", "--threads 2", "--threads 9", "--catalogue 6-6-3"] {
        check(&sandbox, &format!("-f korf100.tsv --goal first {flags}"), 100);
    }
}

#[test]
fn the_hardest_boards_of_each_small_shape() {
    let sandbox = Sandbox::warm();
    for (file, boards) in [("antipodes17.tsv", 17), ("small-boards.tsv", 8)] {
        sandbox.fetch(file);
        check(&sandbox, &format!("-f {file}"), boards);
    }
}

#[test]
fn two_five_by_five_boards() {
    let sandbox = Sandbox::warm();
    sandbox.fetch("easy-ten.tsv");
    let file = sandbox.read("easy-ten.tsv");
    let is_wanted = |line: &&str| ["id\t", "25\t", "40\t"].iter().any(|id| line.starts_with(id));
    sandbox.write("two.tsv", file.lines().filter(is_wanted).collect::<Vec<_>>().join("\n"));
    check(&sandbox, "-f two.tsv --goal first", 2);
}

/// These counts change only if the tables, the automaton or the tree do.
#[test]
fn completed_iterations_have_fixed_sizes() {
    let sandbox = Sandbox::warm();
    for flags in ["--threads 1", "--threads 2", "--threads 9 --disable vector"] {
        let line = format!("tilestar solve {EASY_5X5} --goal first --algorithm ida -v {flags}");
        let ran = sandbox.run(&line).exits(0).prints("81 (proved optimal)");
        assert_eq!(ran.iterations().last(), Some(&"bound 79: no solution in 0 expansions"));
    }
}

/// Scrambles the goal by a seeded walk that never undoes a move.
fn scramble(goal: &Goal, steps: usize, seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut board = goal.board("5x5".parse().unwrap()).unwrap();
    let mut path: Vec<Move> = Vec::new();
    while path.len() < steps {
        let step = Move::ALL[rng.usize(..4)];
        if path.last() != Some(&step.inverse()) && board.slide(step).is_some() {
            path.push(step);
        }
    }
    board.to_string()
}

#[test]
#[ignore = "builds 3.5 GB of tables"]
fn no_lever_changes_the_length_of_a_random_board() {
    let sandbox = Sandbox::warm();
    sandbox.out("pdbgen build 5x5 --catalogue full");
    let mut choices = String::new();
    for (goal, seed) in [(Goal::Last, 1), (Goal::Snail, 2)] {
        let board = scramble(&goal, 200, seed);
        let line = format!("tilestar solve {board} --goal {goal} --format length -v");
        let plain = sandbox.out(&format!("{line} --algorithm ida"));
        let off = Technique::ALL.iter().map(|technique| format!("--disable {technique}"));
        for flags in off.chain([String::new()]) {
            let ran = sandbox.run(&format!("{line} --require-optimal {flags}")).exits(0);
            assert_eq!(ran.out, plain, "{board} with {flags}");
            choices += &ran.err;
        }
    }
    assert!(choices.contains("from goal to start") && choices.contains("from start to goal"));
    sandbox.out("pdbgen verify");
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_files_are_read_as_they_are() {
    let (sandbox, shared) =
        (Sandbox::warm(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared"));
    let read = |name: &str| std::fs::read_to_string(shared.join(name)).unwrap();
    for (name, goal, boards) in [("korf100.tsv", "first", 100), ("antipodes17.tsv", "last", 17)] {
        sandbox.write(name, read(&format!("data/{name}")));
        check(&sandbox, &format!("-f {name} --goal {goal}"), boards);
    }
    for line in read("cases/boards.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let flags = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let line = format!("tilestar solve --format length {}", shlex::try_join(flags).unwrap());
        let ran = sandbox.run_on(&line, case["text"].as_str().unwrap());
        match case["error"].as_str() {
            Some(word) => drop(ran.exits(2).says(word)),
            None => {
                let lengths = case["lengths"].as_array().unwrap().iter();
                let expected: String = lengths.map(|length| format!("{length}\n")).collect();
                assert_eq!(ran.out, expected, "{case}");
            }
        }
    }
}
