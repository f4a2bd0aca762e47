//! Signals and checkpoints.

use std::fs;
use std::time::Duration;

use crate::sandbox::{Sandbox, signal, wait_until};

/// Korf and Felner's board 40, of 82 moves. Plain IDA* over one partition makes it take seconds.
pub const SLOW: &str = "tilestar solve --goal first --algorithm ida --catalogue 6-6-6-6 -v --format json \
    --disable reflection 2 17 4 13 7 12 10 3 0 16 21 24 8 5 18 20 15 19 14 9 22 11 6 1 23";
/// The iteration after this one is the last that holds no solution.
pub const NEAR_THE_END: &str = "bound 78";

/// Searches under other rules, which a small memory keeps to weak tables.
pub const SLOW_BY_OTHER_RULES: [&str; 2] = [
    "tilestar solve --algorithm ida --memory 2M -v --format json --disable vector \
        --metric mtm 2 6 0 11 5 10 8 4 1 9 7 3 12 13 14 15",
    "tilestar solve --algorithm ida --memory 2M -v --format json --disable vector \
        --colours ABCD/EFGH/IJKL/MNN. 6 4 8 15 3 9 2 11 5 13 0 14 1 7 12 10",
];

/// Stops a search within the last iteration that holds no solution, and kills its first resume.
/// `resume` turns the command line into the one that finishes it.
pub fn stop_kill_and_resume(line: &str, resume: impl Fn(&str) -> String) {
    let sandbox = Sandbox::empty();
    let whole = sandbox.run(line).exits(0);
    let [.., last_but_one, last] = whole.iterations()[..] else { panic!("{whole:?}") };
    let saving = format!("{line} --checkpoint saved");
    let mut solve = sandbox.start(&format!("{saving} --threads 1"));
    solve.until_it_says(last_but_one);
    std::thread::sleep(Duration::from_millis(20));
    signal(solve.child.id(), libc::SIGINT);
    solve.finish().exits(130);
    assert!(
        String::from_utf8_lossy(&fs::read(sandbox.path("saved")).unwrap())
            .contains(r#""units":[""#)
    );

    let solve = sandbox.start(&saving);
    wait_until(|| sandbox.path("saved.tilestar-lock").exists());
    drop(solve);
    let resumed = sandbox.run(&resume(&saving)).exits(0);
    assert_eq!(resumed.iterations(), [last]);
    assert_eq!(resumed.json()[0]["length"], whole.json()[0]["length"]);
}

#[test]
fn a_multi_tile_search_and_a_colour_search_resume_within_an_iteration() {
    for line in SLOW_BY_OTHER_RULES {
        stop_kill_and_resume(line, |saving| format!("{saving} --threads 5"));
    }
}

/// The size of the last iteration that `--verbose` reported.
pub fn last_iteration(ran: &crate::sandbox::Ran) -> Option<String> {
    ran.iterations().last().map(|line| line.to_string())
}

#[test]
fn an_interrupted_iteration_resumes_without_losing_or_repeating_a_node() {
    let sandbox = Sandbox::warm();
    let whole = sandbox.run(SLOW).exits(0);
    let saving = format!("{SLOW} --checkpoint saved");
    for (interrupt, threads) in [(libc::SIGINT, 9), (libc::SIGTERM, 1)] {
        let mut solve = sandbox.start(&saving);
        solve.until_it_says(NEAR_THE_END);
        std::thread::sleep(Duration::from_millis(30));
        signal(solve.child.id(), interrupt);
        let stopped = solve.finish().exits(130).json().remove(0);
        assert!(stopped["lower_bound"] == 80 && stopped["optimal"] == false, "{stopped}");

        let resumed = sandbox.run(&format!("{saving} --threads {threads}")).exits(0);
        assert_eq!(resumed.iterations(), [last_iteration(&whole).unwrap()]);
        assert_eq!(resumed.json()[0]["length"], 82);
        fs::remove_file(sandbox.path("saved")).unwrap();
    }
}

#[test]
fn a_hard_board_is_saved_unasked_and_an_interrupt_prints_its_best() {
    let sandbox = Sandbox::warm();
    sandbox.out("pdbgen build 5x5 --catalogue 6-6-6-6");
    let line = "tilestar solve 23 1 12 6 16 2 20 10 21 18 14 13 17 19 22 0 15 24 3 7 4 8 5 9 11 --goal first \
        --catalogue 6-6-6-6 --threads 1 --checkpoint saved --format json";
    let solve = sandbox.start(line);
    let saved = || {
        String::from_utf8_lossy(&fs::read(sandbox.path("saved")).unwrap_or_default()).into_owned()
    };
    wait_until(|| saved().contains(r#""best":""#));
    drop(solve);

    // With no time at all, what it prints comes from the checkpoint.
    let kept = sandbox.run(&format!("{line} --time-limit 0s")).exits(0).json().remove(0);
    assert!(kept["expanded"].as_u64() > Some(100_000) && kept["length"].as_u64() < Some(140));

    let before = saved();
    let solve = sandbox.start(line);
    wait_until(|| sandbox.path("saved.tilestar-lock").exists());
    signal(solve.child.id(), libc::SIGINT);
    let best = solve.finish().exits(130).json().remove(0);
    assert!((113..=kept["length"].as_u64().unwrap()).contains(&best["length"].as_u64().unwrap()));
    assert!(best["lower_bound"].as_u64() <= Some(113) && best["optimal"] == false);
    assert_ne!(saved(), before);
}

#[test]
fn killing_a_batch_keeps_its_finished_boards() {
    let sandbox = Sandbox::warm();
    sandbox.write_boards(400);
    let line = "tilestar solve -f boards --catalogue 6-6-3 --format json";
    let lengths = |ran: &crate::sandbox::Ran| -> Vec<_> {
        ran.json().iter().map(|line| line["length"].as_u64()).collect()
    };
    let expected = lengths(&sandbox.run(line).exits(0));

    let saving = format!("{line} --checkpoint saved --threads 1");
    let size = || sandbox.path("saved").metadata().map_or(0, |metadata| metadata.len());
    let saved = || fs::read(sandbox.path("saved")).unwrap_or_default();
    let has_a_solution = || String::from_utf8_lossy(&saved()).contains(r#""best":""#);
    let (mut rng, mut early) = (fastrand::Rng::with_seed(1), String::new());
    for round in 0..6 {
        let (before, mut solve) = (size(), sandbox.start(&saving));
        wait_until(|| (size() > before && has_a_solution()) || solve.has_ended());
        if round % 2 == 0 {
            wait_until(|| sandbox.has_partial_file() || solve.has_ended());
        } else {
            std::thread::sleep(Duration::from_millis(rng.u64(..200)));
        }
        solve.child.kill().unwrap();
        let killed = solve.finish();
        assert!(!killed.err.contains("error") && size() >= before, "{killed:?}");
        if round == 0 {
            early = killed.out;
        }
    }
    let resumed = sandbox.run(&saving).exits(0);
    assert_eq!(lengths(&resumed), expected);
    // A board that was searched again would have another time.
    assert_eq!(resumed.out.lines().next(), early.lines().next());
    assert!(!sandbox.has_partial_file());
}

#[test]
fn a_large_board_and_the_board_before_it_are_saved_during_its_search() {
    let sandbox = Sandbox::empty();
    sandbox.write("boards", format!("123456708\n{}", sandbox.out("tilestar random 9x9 --seed 1")));
    let solve = sandbox.start("tilestar solve -f boards --time-limit 1h --checkpoint saved");
    let saved = || fs::read(sandbox.path("saved")).unwrap_or_default();
    wait_until(|| String::from_utf8_lossy(&saved()).matches(r#""best":""#).count() == 2);
    drop(solve);
}

#[test]
fn a_checkpoint_that_does_not_fit_is_refused_and_left_alone() {
    let sandbox = Sandbox::empty();
    sandbox.out("tilestar solve 867254301 --checkpoint saved");
    let whole = fs::read(sandbox.path("saved")).unwrap();
    let cases = [
        (&whole[..], "647850321", "other boards"),
        (&whole[..], "867254301 --goal first", "other boards"),
        (&whole[..whole.len() - 1], "867254301", "damaged"),
        (b"my notes", "867254301", "damaged"),
    ];
    for (bytes, board, cause) in cases {
        sandbox.write("saved", bytes);
        let ran = sandbox.run(&format!("tilestar solve {board} --checkpoint saved"));
        ran.exits(3).says("checkpoint saved").says(cause);
        assert_eq!(fs::read(sandbox.path("saved")).unwrap(), bytes);
    }
}
