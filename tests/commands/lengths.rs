//! Lengths on 4×4 and 5×5, and the levers for hard boards.

use tilestar::{Goal, Move, Technique};

use crate::sandbox::{EASY_5X5, HARDER_5X5, Sandbox};

#[test]
fn neither_threads_nor_tables_change_a_length() {
    let sandbox = Sandbox::warm();
    sandbox.write_boards(100);
    let line = "tilestar solve -f boards --require-optimal --format length";
    let lengths = sandbox.out(&format!("{line} --algorithm ida --catalogue 6-6-3"));
    assert_eq!(lengths.lines().count(), 100);
    for threads in [1, 2, 9] {
        assert_eq!(sandbox.out(&format!("{line} --threads {threads}")), lengths);
    }
}

#[test]
fn two_five_by_five_boards_have_their_published_lengths() {
    let line = "tilestar solve --goal first --require-optimal --format length";
    let ran = Sandbox::warm().run_on(line, format!("{EASY_5X5}\n{HARDER_5X5}\n"));
    assert_eq!(ran.exits(0).out, "81\n96\n");
}

/// These counts change only if the tables, the automaton or the tree do.
#[test]
fn completed_iterations_have_fixed_sizes() {
    let sandbox = Sandbox::warm();
    for flags in ["--threads 1", "--threads 2", "--threads 9 --disable vector"] {
        let line = format!("tilestar solve {EASY_5X5} --goal first --algorithm ida -v {flags}");
        let ran = sandbox.run(&line).exits(0).prints("81 (proved optimal)");
        assert_eq!(ran.iterations().last(), Some(&"bound 79: no solution in 6343307 expansions"));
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
#[ignore = "builds 8.2 GB of tables"]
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
