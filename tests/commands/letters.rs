//! Boards whose tiles are written as letters.

use std::collections::{HashMap, VecDeque};

use itertools::Itertools;

use crate::sandbox::Sandbox;

/// The distance of every arrangement of the letters of a goal with three columns.
fn distances(goal: &str) -> HashMap<Vec<u8>, usize> {
    let goal = goal.replace('/', "").into_bytes();
    let (mut found, mut open) = (HashMap::from([(goal.clone(), 0)]), VecDeque::from([goal]));
    while let Some(board) = open.pop_front() {
        let (blank, distance) = (board.iter().position(|&it| it == b'.').unwrap(), found[&board]);
        let is_next =
            |cell: &usize| (cell / 3).abs_diff(blank / 3) + (cell % 3).abs_diff(blank % 3) == 1;
        for cell in (0..board.len()).filter(is_next) {
            let mut next = board.clone();
            next.swap(blank, cell);
            found.entry(next.clone()).or_insert_with(|| {
                open.push_back(next);
                distance + 1
            });
        }
    }
    found
}

#[test]
fn every_arrangement_has_its_breadth_first_distance() {
    for goal in ["AAA/BB.", "b.a/aba", "EDC/.BA", "ZAZ/A.A/ZAZ"] {
        let (table, cells) = (distances(goal), goal.replace('/', "").into_bytes());
        let boards = cells.iter().copied().permutations(cells.len()).unique().collect_vec();
        let line = |board: &Vec<u8>| board.chunks(3).map(String::from_utf8_lossy).join("/") + "\n";
        let command = format!("tilestar solve --goal {goal} --format length");
        let ran = Sandbox::empty().run_on(&command, boards.iter().map(line).join(""));
        let expected = boards.iter().map(|it| table.get(it).map_or("-1".into(), usize::to_string));
        assert!(ran.out.lines().eq(expected), "{goal}: {}", ran.err);
    }
}

#[test]
fn letters_are_read_in_each_format() {
    let expected = format!("{}\n", distances("AAA/BBB/CC.")[&b"ABAB.ACCB"[..]]);
    for text in [
        "goal: A A A/B B B/C C .\nA B A/B . A/C C B",
        "My puzzle\n\nStart:\nA B A\nB _ A\nC C B\n\nGoal:\nA A A\nB B B\nC C _\n",
        "start:\r\nA,B,A\r\nB,.,A\r\nC,C,B\r\ngoal:\r\nAAA\r\nBBB\r\nCC.\r\n",
        "id;board;goal\nx;ABA/B.A/CCB;AAA/BBB/CC.\n",
        r#"{"board": [["A", "B", "A"], ["B", ".", "A"], ["C", "C", "B"]], "goal": "AAA/BBB/CC."}"#,
    ] {
        let ran = Sandbox::empty().run_on("tilestar solve --format length", text).exits(0);
        assert_eq!(ran.out, expected, "{text}");
    }
}

#[test]
fn letters_that_could_mean_another_puzzle_are_refused() {
    for (flags, text, cause) in [
        ("", "A B A/B . A", "both written in letters"),
        ("--goal last", "A B A/B . A", "both written in letters"),
        ("--goal last", "goal: AAA/BB.\nABA/B.A", "both written in letters"),
        ("--goal AAA/BB.", "1 2 3/4 0 5", "both written in letters"),
        ("--goal AAA/BB. --colours rows", "ABA/B.A", "no other colours"),
        ("--goal AAA/BB.", "colours: columns\nABA/B.A", "contradicts"),
        ("--goal AAA/BB.", "ABB/B.A", "has 2 of the letter A, and the goal has 3"),
        ("--goal AA/AB/B.", "ABA/B.A", "is 3x2 but the goal is 2x3"),
        ("--goal AAA/BB.", "A B A/B . .", "one blank"),
    ] {
        Sandbox::empty().run_on(&format!("tilestar solve {flags}"), text).exits(2).says(cause);
    }
}
