//! What the programs say about their input.

use crate::sandbox::Sandbox;

#[test]
fn it_says_how_it_read_and_why_a_board_is_unsolvable() {
    let sandbox = Sandbox::empty();
    let ran = sandbox.run_on("tilestar solve -v", "Mine\n3x2\n4 1 2 5 x 3\ngoal: last").exits(0);
    ran.says("skipped \"Mine\"")
        .says("size 3x2")
        .says("blank \"x\"")
        .says("goal last, from the text");
    sandbox.run_on("tilestar solve", "1 2\n0 3\n\n0 2\n1 3\n").exits(0).says("`Goal:`");
    let titled = "Mine\n# easy\n1 2\n0 3\n";
    let ran = sandbox.run_on("tilestar solve", titled).exits(0).says("Skipped some text");
    assert_eq!(ran.err.lines().count(), 1);
    assert_eq!(sandbox.run_on("tilestar solve --quiet", titled).err, "");
    sandbox.run("tilestar solve 123456870").exits(1).prints("parity").prints("two tiles");
}

#[test]
fn moves_and_catalogues_may_be_utf16() {
    let wide = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let sandbox = Sandbox::empty();
    sandbox.run_on("tilestar verify 123045786 -", wide("R R\r\nD\r\n")).exits(0);
    sandbox.write("mine.cat", wide("AAA\r\nABB\r\nBB.\r\n"));
    sandbox.run("tilestar solve 867254301 --catalogue mine.cat").exits(0).prints("31 (proved");
}

#[test]
fn every_command_that_reads_boards_takes_an_order() {
    let sandbox = Sandbox::empty();
    for (order, board) in [("columns", "1,4,0,2,5,7,3,6,8"), ("positions", "6,0,1,2,3,4,5,7,8")] {
        for (command, words) in [
            ("solve $", "Length:   2 "),
            ("hint $", "Play:     R"),
            ("estimate $ --format json", "1 2 3/4 5 6/0 7 8"),
            ("verify $ RR", "Solved in 2"),
            ("grade $ RR", "Best:     2 "),
            ("shorten $ RLRR", "Length:   2 "),
            ("apply $ R", "1 2 3/4 5 6/7 0 8"),
            ("render $ RR", "<svg"),
        ] {
            let line = format!("tilestar {} --order {order}", command.replace('$', board));
            sandbox.run(&line).exits(0).prints(words);
        }
    }
    let oblong = "tilestar solve '1 4 2/0 3 5' --order columns --goal 1,3,4,5,2,0 --format length";
    assert_eq!(sandbox.out(oblong), "2\n");
}

#[test]
fn random_boards_carry_their_goal_and_rules() {
    let sandbox = Sandbox::empty();
    let random = "tilestar random 3x3 --goal snail --colours rows --metric mtm --distance 5";
    let boards = sandbox.out(&format!("{random} --count 3"));
    let hints = sandbox.run_on("tilestar hint --format json", boards).exits(0).json();
    assert_eq!(hints.len(), 3);
    for hint in hints {
        assert_eq!([&hint["goal"], &hint["colours"], &hint["metric"]], ["snail", "rows", "mtm"]);
        assert_eq!(hint["length"], 5);
    }
}

#[test]
fn an_unproved_length_is_never_a_bare_number() {
    let sandbox = Sandbox::empty();
    let line = "tilestar solve 867254301 --weight 5 --heuristic manhattan --format length";
    let ran = sandbox.run(line).exits(0).says("not proved optimal");
    assert!(ran.out.starts_with("<="), "{ran:?}");
}

#[test]
fn a_goal_after_its_answer_ends_the_run_with_an_error() {
    let late = "1 2 0 3 4 5 6 7 8\ngoal: first\n";
    Sandbox::empty().run_on("tilestar solve", late).exits(2).says("line 2").says("answered");
}

#[test]
fn two_file_names_get_a_pointer_to_the_flags() {
    Sandbox::empty()
        .run("tilestar solve in.txt out.txt")
        .exits(2)
        .says("-f in.txt")
        .says("-o out.txt");
}
