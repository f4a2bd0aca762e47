//! `apply`, `grade`, `shorten` and `render`.

use serde_json::json;

use crate::sandbox::Sandbox;

/// `RRD` solves it.
const NEAR: &str = "'1 2 3/0 4 5/7 8 6'";

#[test]
fn apply_plays_and_undoes_moves_in_each_notation() {
    let sandbox = Sandbox::empty();
    for (notation, moves) in [("blank", "RRD"), ("tile", "L2U"), ("numbers", "'4 5 6'")] {
        let apply =
            |flags| sandbox.out(&format!("tilestar apply {flags} {moves} --notation {notation}"));
        assert_eq!(apply(NEAR), "1 2 3/4 5 6/7 8 0\n");
        assert_eq!(apply("--size 3x3 --inverse"), "1 2 3/0 4 5/7 8 6\n");
    }
    assert_eq!(sandbox.out("tilestar apply RD --size 3x2 --goal first"), "1 4 2/3 0 5\n");
    assert_eq!(sandbox.out("tilestar apply R --goal 0,1/2,3/4,5 --metric mtm"), "1 0/2 3/4 5\n");
    sandbox.run(&format!("tilestar apply {NEAR} RRR")).exits(2).says("move 3");
    sandbox.run("tilestar apply DRRR --size 3x3 --inverse").exits(2).says("move");
    sandbox.run("tilestar apply UX --size 3x3").exits(2).says("move 2");
}

#[test]
fn undoing_a_solution_from_the_goal_gives_its_board() {
    let sandbox = Sandbox::empty();
    for notation in ["blank", "tile", "numbers"] {
        let flags = format!("--goal snail --notation {notation}");
        let board = sandbox.out("tilestar random 9x5 --goal snail --seed 3");
        let solve = format!("tilestar solve {flags} --time-limit 1ms --format moves");
        let moves = sandbox.run_on(&solve, &board).exits(0).out;
        let undone =
            sandbox.run_on(&format!("tilestar apply - --size 9x5 --inverse {flags}"), moves);
        assert_eq!(format!("goal: snail\n{}", undone.exits(0).out), board);
    }
}

#[test]
fn apply_gives_a_line_for_each_board_of_a_file() {
    let boards = "1 2 3/0 4 5/7 8 6\n1 2 0/3 4 5/7 8 6\n1 1 0/3 4 5/7 8 6\n0 1 2/3 4 5/6 7 8\n";
    let ran = Sandbox::empty()
        .run_on("tilestar apply -f - R", boards)
        .exits(2)
        .says("line 2")
        .says("line 3");
    assert_eq!(ran.out, "1 2 3/4 0 5/7 8 6\n?\n?\n1 0 2/3 4 5/6 7 8\n");
}

#[test]
fn a_grade_names_the_mistakes_in_the_user_s_notation_and_metric() {
    let sandbox = Sandbox::empty();
    let mistake = |number, played, better, lost| json!({"move": number, "played": played, "better": better, "lost": lost});
    for (flags, length, optimal_length, mistakes) in [
        ("RRD", 3, 3, json!([])),
        ("RUDRD", 5, 3, json!([mistake(2, "U", "R", 2)])),
        ("'4 2 2 5 6' --notation numbers", 5, 3, json!([mistake(2, "2", "5", 2)])),
        ("RRDUD", 5, 3, json!([mistake(4, "U", "", 2)])),
        (
            "LRL2U --notation tile --metric mtm",
            4,
            2,
            json!([mistake(1, "L", "L2", 1), mistake(2, "R", "L", 1)]),
        ),
    ] {
        let line = format!("tilestar grade {NEAR} {flags} --format json");
        let grade = sandbox.run(&line).exits(0).json().remove(0);
        assert_eq!([&grade["length"], &grade["optimal_length"]], [length, optimal_length]);
        assert_eq!([&grade["optimal"], &grade["mistakes"]], [&json!(true), &mistakes], "{flags}");
    }
    sandbox
        .run(&format!("tilestar grade {NEAR} RUDRD"))
        .exits(0)
        .prints("move 2: U lost 2; R is better");
}

#[test]
fn moves_come_from_an_argument_a_file_or_standard_input() {
    let sandbox = Sandbox::empty();
    sandbox.write("board.txt", "1 2 3\r\n0 4 5\r\n7 8 6\r\n");
    sandbox.write("moves.txt", "\u{feff}LRL2U\r\n");
    for inputs in [
        format!("{NEAR} moves.txt"),
        format!("{NEAR} -"),
        format!("{NEAR} -f moves.txt"),
        "-f board.txt moves.txt".into(),
        "-f board.txt -".into(),
    ] {
        let ran =
            sandbox.run_on(&format!("tilestar shorten {inputs} --format moves"), "L R L2 U\n");
        assert_eq!(ran.exits(0).says("--notation tile").out, "L2U\n");
    }
    sandbox.run("tilestar grade -f - -").exits(2).says("both");
    sandbox.run(&format!("tilestar grade {NEAR} lost.txt")).exits(2).says("lost.txt");
    sandbox.run(&format!("tilestar grade {NEAR}")).exits(2).says("give the moves");
}

#[test]
fn moves_that_are_no_solution_are_neither_graded_nor_shortened() {
    let sandbox = Sandbox::empty();
    for command in ["grade", "shorten"] {
        let run = |moves| sandbox.run(&format!("tilestar {command} {NEAR} {moves}"));
        run("RR").exits(1).says("do not solve");
        run("RRR").exits(1).says("move 3");
        run("RQ").exits(2).says("move 2");
        assert!(run("L2U --notation blank").exits(1).says("try --notation tile").out.is_empty());
    }
}

#[test]
fn a_large_board_s_solution_is_shortened_and_still_solves_it() {
    let sandbox = Sandbox::empty();
    sandbox.write("board", sandbox.out("tilestar random 12x12 --seed 1"));
    let given = sandbox.out("tilestar solve -f board --time-limit 0s --format moves");
    // The blank goes round a square three times, which changes nothing.
    sandbox.write("moves", format!("{given}{}", "ULDR".repeat(3)));
    let line = "tilestar shorten -f board moves --time-limit 1s --format json";
    let reply = sandbox.run(line).exits(0).json().remove(0);
    assert!(
        reply["length"].as_u64() <= Some(given.trim().len() as u64) && reply["optimal"] == false
    );
    sandbox.out(&format!("tilestar verify -f board {}", reply["moves"]));
}

/// Each tile's number, with the places that it passes.
fn tracks(svg: &str) -> Vec<(String, Vec<String>)> {
    let between = |line: &str, before: &str, after: &str| {
        Some(line.split_once(before)?.1.split_once(after)?.0.to_owned())
    };
    let track = |line: &str| {
        let number = line.split_once("</text>")?.0.rsplit_once('>')?.1.to_owned();
        let places = between(line, "values=\"", "\"").or(between(line, "translate(", ")"))?;
        let mut places: Vec<_> = places.split(';').map(str::to_owned).collect();
        places.dedup();
        Some((number, places))
    };
    svg.lines().filter_map(track).collect()
}

#[test]
fn a_picture_has_each_tile_in_its_place_and_slides_it_as_the_moves_do() {
    let sandbox = Sandbox::empty();
    let track = |number: &str, places: &[&str]| {
        (number.to_owned(), places.iter().map(|it| it.to_string()).collect())
    };
    sandbox.out("tilestar render 1,2/0,3 -o still.svg");
    let still = sandbox.read("still.svg");
    assert_eq!(
        tracks(&still),
        [track("1", &["0 0"]), track("2", &["100 0"]), track("3", &["100 100"])]
    );
    assert!(still.starts_with("<svg xmlns=") && !still.contains("<animate"));
    assert_eq!(
        tracks(&sandbox.out("tilestar render 1,2/0,3 URDLU")),
        [
            track("1", &["0 0", "0 100", "100 100"]),
            track("2", &["100 0", "0 0", "0 100"]),
            track("3", &["100 100", "100 0"])
        ]
    );
}

#[test]
fn a_picture_holds_no_text_of_the_user_s_and_destroys_no_file() {
    let sandbox = Sandbox::empty();
    let board = r#"{"id": "<script>alert(1)</script>", "board": "1 2/0 3"}"#;
    sandbox.write("board", board);
    assert!(!sandbox.out("tilestar render -f board R").contains("script"));
    sandbox.run("tilestar render -f board -o board").exits(2).says("destroy");
    sandbox.run("tilestar render 1,2/0,3 RR -o board").exits(2).says("move 2");
    sandbox.run_on("tilestar render - -o stdin", board).exits(2).says("destroy");
    sandbox.run("tilestar render 1,2/0,3 -o board.PNG").exits(2).says("SVG");
    sandbox.run_on("tilestar render 1,2/0,3 -", "RL".repeat(20_000)).exits(2).says("at most");
    assert_eq!(sandbox.read("board"), board);
}
