//! Boards as people write them, mistakes included.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, Sender};

use tilestar::{Board, BoardReader, Columns, Goal, Move, ReadOptions, Record, Shape};

const SMALL: &str = "7 2 4/5 0 6/8 3 1";
const LARGE: &str = "5 1 2 4/9 6 3 8/13 15 10 11/14 0 7 12";

fn describe(record: Record) -> String {
    let id = record.id.map(|id| format!("{id}: ")).unwrap_or_default();
    let length = record.length.map(|length| format!(" in {length}")).unwrap_or_default();
    let goal = record.goal.map(|goal| format!(" to {goal}")).unwrap_or_default();
    format!("{id}{}{length}{goal}", record.board)
}

fn read_with(source: impl Read, options: ReadOptions) -> Vec<String> {
    let items = BoardReader::new(source, options);
    items.map(|item| item.map_or_else(|error| format!("! {error}"), describe)).collect()
}

fn read(text: &str) -> Vec<String> {
    read_with(text.as_bytes(), ReadOptions::default())
}

fn options(size: &str, columns: &str, blank: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    (options.size, options.columns) = (size.parse().ok(), columns.parse().ok());
    options.blank = Some(blank.to_owned());
    options
}

/// `$` stands for the small board, and `! words` for an error that has those words.
fn check(cases: &[(&str, &[&str])]) {
    let matches = |found: &String, expected: &&str| match expected.strip_prefix("! ") {
        Some(words) => found.starts_with('!') && found.contains(words),
        None => *found == expected.replace('$', SMALL),
    };
    let mut failures = Vec::new();
    for (text, expected) in cases {
        let found = read(text);
        if found.len() != expected.len() || !found.iter().zip(*expected).all(|(a, b)| matches(a, b))
        {
            failures.push(format!("{:.200} gave {found:?}", text.escape_debug().to_string()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn check_all_give(board: &str, texts: &[&str]) {
    let expected = [board];
    check(&texts.iter().map(|&text| (text, &expected[..])).collect::<Vec<_>>());
}

#[test]
fn exports_with_a_margin() {
    check_all_give(
        SMALL,
        &[
            ",0,1,2\n0,7,2,4\n1,5,0,6\n2,8,3,1\n",
            "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",7,2,4\n\"2\",5,NA,6\n\"3\",8,3,1\n",
            "board:\n  - [7, 2, 4]\n  - [5, 0, 6]\n  - [8, 3, 1]\n",
            "board:\n- - 7\n  - 2\n  - 4\n- - 5\n  - 0\n  - 6\n- - 8\n  - 3\n  - 1\n",
            "0,1,2\n7,2,4\n5,0,6\n8,3,1\n",
        ],
    );
    check(&[(",0,1,2,3,4,5,6,7,8\n0,7,2,4,5,0,6,8,3,1\n", &["0: $"])]);
}

#[test]
fn goals_by_any_label_and_words_that_only_look_like_one() {
    let to_board = ["$ to 0 1 2/3 4 5/6 7 8"];
    check(&[
        ("startState = [7,2,4,5,0,6,8,3,1]\ngoalState = [0,1,2,3,4,5,6,7,8]", &to_board),
        ("start = 724506831\nend = 012345678", &to_board),
        ("goal: first\n724506831\n724506831", &["$ to first", "$ to first"]),
        ("start: 724506831\nGoal: snail", &["$ to snail"]),
        ("724506831\nGoal: snail", &["$", "! after its board was answered"]),
        ("id,tiles\nsemi,724506831\nfinal,724506831", &["semi: $", "final: $"]),
        ("724506831\n724506831\ngoal: 012345678", &["$", "$", "! was answered"]),
        ("Goal: frist\n724506831\n724506831", &["! --goal", "! --goal"]),
        ("start: 724506831\nGoal: frist", &["! line 2: \"Goal: frist\" may give a goal"]),
        ("{\"tiles\": [7,2,4,5,0,6,8,3,1], \"goal\": \"frist\"}", &["! --goal"]),
        ("Goal: 0 1 2 3 4 5 6 7 7\n724506831", &["! line 1: tile 7 appears twice"]),
    ]);
}

#[test]
fn json_lines_may_end_in_a_number() {
    let lines = "{\"tiles\":[7,2,4,5,0,6,8,3,1],\"length\":20}\n{\"tiles\":[7,2,4,5,0,6,8,3,1],\"length\":22}";
    check(&[(lines, &["$ in 20", "$ in 22"]), ("b12345678", &["! --blank"])]);
}

#[test]
fn one_line_forms() {
    check_all_give(
        SMALL,
        &[
            "7 2 4 5 0 6 8 3 1",
            "7-2-4-5-0-6-8-3-1",
            "7-2-4-5-x-6-8-3-1",
            "7;2;4;5;;6;8;3;1",
            "7,2,4,5,0,6,8,3,1,",
            "7 2 4 5 - 6 8 3 1",
            "7 2 4 5 9 6 8 3 1",
            "6,1,3,4,-1,5,7,2,0",
            "7 2 4 5 -1 6 8 3 1",
            "7, 2 4,5 0 6, 8 3 1",
            "724506831",
            "7245.6831",
            "7245-6831",
            "724/506/831",
            "724 5_6 831",
            "\"724506831\"",
            "(7, 2, 4, 5, None, 6, 8, 3, 1)",
            "[7 2 4; 5 0 6; 8 3 1]",
            "7 2 4 | 5 * 6 | 8 3 1",
            "7 2 4, 5 0 6, 8 3 1",
            "int board[3][3] = {{7,2,4},{5,0,6},{8,3,1}};",
            "[['7','2','4'],['5',' ','6'],['8','3','1']]",
            "start = [[7, 2, 4], [5, 'x', 6], [8, 3, 1]]",
            "\"7\",\"2\",\"4\",\"5\",\"\",\"6\",\"8\",\"3\",\"1\"",
            "7 2 4 5 0 6 8 3 1 // easy",
        ],
    );
    check_all_give(
        LARGE,
        &["51249638dfabe07c", "5 1 2 4 9 6 3 8 D F A B E 0 7 C", "5124\n9638\nDFAB\nE07C"],
    );
}

#[test]
fn forms_of_several_lines() {
    check_all_give(
        SMALL,
        &[
            "3\n 7 2 4\n 5 0 6\n 8 3 1\n",
            "3 3\r7 2 4\r5 0 6\r8 3 1",
            "3x3\n7 2 4\n5 X 6\n8 3 1",
            "3 x 3\n7 2 4\n5 0 6\n8 3 1",
            "size: 3\n7 2 4\n5 0 6\n8 3 1",
            "1\n3\n7 2 4 # top\n# middle\n5 0 6\n8 3 1",
            "7 2 4\n\n5 0 6\n\n8 3 1\n",
            "724\n5_6\n831",
            "7\n2\n4\n5\n0\n6\n8\n3\n1",
            "8-puzzle\nSaved: 2021-03-04 10:11:12\n04/03/2021\n7 2 4\n5 0 6\n8 3 1\nThe end",
            ",,,,\n,7,2,4,\n,5,,6,\n,8,3,1,\n,,,,",
            "A,B,C\n7,2,4,\n5,0,6,\n8,3,1",
            "7.0\t2.0\t4.0\n5.0\t\t6.0\n8.0\t3.0\t1.0",
            "┌───┬───┬───┐\n│ 7 │ 2 │ 4 │\n├───┼───┼───┤\n│ 5 │   │ 6 │\n│ 8 │ 3 │ 1 │\n└───┴───┴───┘",
            "| a | b | c |\n|:-:|---|---|\n| 7 | 2 | 4 |\n| 5 | | 6 |\n| 8 | 3 | 1 |",
            "[7][2][4]\n[5][ ][6]\n[8][3][1]",
            "[[7. 2. 4.]\n [5. 0. 6.]\n [8. 3. 1.]]",
            "array([[7, 2, 4],\n       [5, 0, 6],\n       [8, 3, 1]], dtype=int8)",
            "[7, 2, 4, 5, 0,\n 6, 8, 3, 1]",
            "board = [\n  7, 2, 4,\n  5, 0, 6,\n  8, 3, 1,\n]\n",
            "{\n \"size\": 3,\n \"board\": [\n  [\n7,\n2,\n4\n],\n[\n5,\n0,\n6\n],\n[\n8,\n3,\n1\n]\n ]\n}",
            "7 & 2 & 4 \\\\\n5 & & 6 \\\\\n8 & 3 & 1",
        ],
    );
}

#[test]
fn headers_are_read_the_way_that_fits() {
    check_all_give("4 1 2/5 0 3", &["3 2\n4 1 2\n5 0 3", "2 3\n4 1 2\n5 0 3", "3x2\n4 1 2 5 0 3"]);
    check_all_give("2 3/0 1/4 5", &["2 3\n0 1\n4 5", "2 3\n2 3\n0 1\n4 5", "3 2\n2 3\n0 1\n4 5"]);
    check(&[
        ("3 2\n4 1 2 5 0 3", &["! --size"]),
        ("3 3\n1 2 3\n4 5 0", &["! does not fit this board of 3x2"]),
        ("3\n1 2 3\n4 5 0", &["! does not fit this board of 3x2"]),
        ("2\n1 2 3\n4 5 0\n1 2 3\n4 0 5", &["1 2 3/4 5 0", "1 2 3/4 0 5"]),
    ]);
}

#[test]
fn ids_lengths_and_goals() {
    check(&[
        ("12 7 2 4 5 0 6 8 3 1 20 99999999999", &["12: $ in 20"]),
        ("12. 7,2,4,5,0,6,8,3,1 20", &["12: $ in 20"]),
        ("Case #3: 724506831", &["3: $"]),
        ("p-1 7 2 4/5 0 6/8 3 1 20", &["p-1: $ in 20"]),
        ("a,\"7,2,4,5,0,6,8,3,1\",20", &["a: $ in 20"]),
        ("Moves,Board name,Start state\n20,\"Hard, 2\",7 2 4 5 0 6 8 3 1", &["Hard, 2: $ in 20"]),
        (
            "id\ttiles\tnodes\tsize\n1\t4 1 2 5 0 3\t9\t3x2\n2\t1 0 2 3\t9\t2x2",
            &["1: 4 1 2/5 0 3", "2: 1 0/2 3"],
        ),
        ("id,t1,t2,t3,t4,t5,t6,t7,t8,t9,length\n1,7,2,4,5,0,6,8,3,1,20", &["1: $ in 20"]),
        ("id,a,b,c,d,e,f,g,h,i,length\n2,7,2,4,5,0,6,8,3,1,20", &["2: $ in 20"]),
        ("2 7 2 4 5 0 6 8 3 1\n3 7 2 4 5 0 6 8 1", &["2: $", "! line 2"]),
        (",1,2\n3,4,5", &["0 1 2/3 4 5"]),
        ("id,tiles,goal\n1,724506831,first", &["1: $ to first"]),
        ("{\"id\":\"a\",\"tiles\":[7,2,4,5,0,6,8,3,1],\"length\":20}", &["a: $ in 20"]),
        ("{\"start\":[[1,2],[0,3]],\"goal\":[[1,2],[3,0]]}", &["1 2/0 3 to 1 2/3 0"]),
        ("Start:\n1 2\n0 3\n\nGoal state:\n1 2\n3 0", &["1 2/0 3 to 1 2/3 0"]),
        ("goal: 1 2/3 0\n1 2/0 3\n0 2/1 3", &["1 2/0 3 to 1 2/3 0", "0 2/1 3 to 1 2/3 0"]),
        (
            "2 2\nstarting positions for each tile:\n1\n2\n0\n3\ngoal positions:\n3\n0\n1\n2",
            &["2 0/1 3 to 1 2/3 0"],
        ),
    ]);
}

#[test]
fn lists_of_boards() {
    check(&[
        ("[[7,2,4,5,0,6,8,3,1],[7,2,4,5,0,6,8,3,1]]", &["$", "$"]),
        ("[[[1,2],[0,3]], [[7,2,4],[5,0,6],[8,3,1]]]", &["1 2/0 3", "$"]),
        ("[\n\"7 2 4 5 0 6 8 3 1\",\n\"724506831\"\n]", &["$", "$"]),
        ("Level 1\n724506831\nLevel 2\n724506831", &["$", "$"]),
        ("Easy\n724506831\nHard\n724506831", &["! --goal", "! --goal"]),
        (&"7 2 4 5 0 6 8 3 1\n".repeat(9), &["$"; 9]),
        (&"0 1 2 3\n".repeat(4), &["0 1/2 3"; 4]),
    ]);
}

#[test]
fn two_readings_are_refused_unless_something_settles_them() {
    let either = "1 7 2 4 5 0 6 8 3 1";
    check(&[
        (either, &["! --columns"]),
        (&format!("{either}\n2 7 2 4 5 0 6 8 3 1"), &["1: $", "2: $"]),
        ("4 1 2 5 0 3", &["! --size"]),
        ("7 2 4 5 0 6 8 3 1 9 10 11", &["! --size"]),
    ]);
    let with = |text: &str, options| read_with(text.as_bytes(), options).concat();
    assert_eq!(with(either, options("", "id,tiles", "")), format!("1: {SMALL}"));
    assert_eq!(with(either, options("", "tiles,length", "")), "1 7 2/4 5 0/6 8 3 in 1");
    assert_eq!(
        with("5 9 4 1 2 5 0 3 a", options("3x2", "length,skip,tiles,id", "")),
        "a: 4 1 2/5 0 3 in 5"
    );
    assert_eq!(with("412503", options("2x3", "", "")), "4 1/2 5/0 3");
    assert_eq!(with("7 2 4\n5 # 6\n8 3 1", options("", "", "#")), SMALL);
    assert_eq!(with("7245b6831", options("", "", "b")), SMALL);
    assert!(with(SMALL, options("4x4", "", "")).contains("4x4"));
    assert!(
        ["id", "tiles,tiles", "tiles,colour"].iter().all(|text| text.parse::<Columns>().is_err())
    );
}

#[test]
fn a_bad_board_is_one_error_that_names_its_line_and_cause() {
    for (bad, cause) in [
        ("7 2 4 5 0 6 8 3 3", "line 2: tile 3 appears twice"),
        ("7 2 4 5 0 6 8 3 77", "line 2: tile 77 is out of range"),
        ("7 2 4 5 0 6 8 3 -4", "line 2: \"-4\" is not a tile"),
        ("7 2 4 5 0 6 8 3 x", "line 2: the blank appears twice"),
        ("7 2 4 five 0 6 8 3 1", "line 2: \"five\" is not a tile"),
        ("7 2 4 5 0 6 8 3", "line 2"),
        ("7 2 4 5 0 6 8 3 1 4", "line 2"),
        ("7 2 4", "line 2"),
        ("72450683", "line 2"),
        ("7245o6831", "line 2"),
        ("7 2 4/5 0/8 3 1", "line 2: a row has 2"),
        ("oops", "line 2"),
        ("\u{1b}c", "line 2"),
    ] {
        let error = format!("! {cause}");
        check(&[(&format!("7 2 4 5 0 6 8 3 1\n{bad}\n7 2 4 5 0 6 8 3 1"), &["$", &error, "$"])]);
    }
    for bad in [
        "1 2 3\n4 4 6\n7 8 0",
        "1 2 3\n4 5\n7 8 0",
        "1 2 3\n4 5 6 9\n7 8 0",
        "1 2 3\n1 2 3\n7 8 0",
        "1 2 3\na b c\n7 8 0",
    ] {
        for gap in ["\n", "\n\n"] {
            check(&[(&[bad, "7 2 4\n5 0 6\n8 3 1"].join(gap), &["! line 2", "$"])]);
        }
    }
    check(&[("", &["! no board"]), ("Title\n# note\n3\n", &["! no board"])]);
    let table = "id\ttiles\nfirst\t1 2 3 3\nsecond\tunknown";
    let errors = BoardReader::new(table.as_bytes(), ReadOptions::default()).map(Result::unwrap_err);
    let places: Vec<_> =
        errors.map(|error| format!("{:?} {:?}", error.line(), error.id())).collect();
    assert_eq!(places, ["Some(2) Some(\"first\")", "Some(3) Some(\"second\")"]);
}

#[test]
fn a_refusal_names_the_real_cause() {
    check(&[
        ("8 -1\n7 2 4\n5 0 6\n8 3 1", &["! line 1: \"8 -1\" is no size"]),
        ("7 2 4</br>\n5 0 6</br>\n8 3 1</br>", &["! HTML"; 3]),
        ("7 2 4 </br>\n5 0 6 </br>\n8 3 1 </br>", &["! HTML"]),
        ("6 1 3\n4 * 5\n7 2 0", &["! line 2: the tiles may count from 0, with \"*\" as the blank"]),
        ("7 2 4\n5 0 6\n8 3 1\n20 5 11", &["! line 4: this row is no part of the board above it"]),
        ("1 2 3\n4 0 6\n7 8 5\n12 10 14", &["! totals"]),
        ("7 2 4\n5   6\n8 3 1", &["! line 2: a row is one cell short and the board has no blank"]),
        ("7 - 2 - 4 - 5 - 0 - 6 - 8 - 3 - 1", &["! line 1"]),
        ("4-6-7-3-2-1-5-0-8-8", &["! tile 8 appears twice"]),
        ("1 2 3\n4 5 6\n# 7 8", &["! --blank"]),
        ("[[1, 2, 3],\n [4, 5, 0],", &["! never closed"]),
        ("(define start '(7 2 4 5 0 6 8 3 1))\n(define goal 'first)", &["$ to first"]),
        ("(define start '(7 2 4 5 0 6 8 3 1))", &["$"]),
    ]);
    let from_zero = read_with(&b"6 1 3/4 * 5/7 2 0"[..], options("", "", "*"));
    assert_eq!(from_zero, [SMALL]);
}

#[test]
fn ids_are_kept_exactly() {
    let id = "1234567890123456789012345";
    check(&[(&format!("{{\"id\": {id}, \"tiles\": \"{SMALL}\"}}"), &[&format!("{id}: $")])]);
    check(&[(
        "id,tiles\n#1,724506831\n// 2,724506831\n%3,724506831",
        &["#1: $", "// 2: $", "%3: $"],
    )]);
    let latin1 = b"id,tiles\ncaf\xe9,724506831\ncaf\xe8,724506831";
    let ids = ["café", "cafè"].map(|id| format!("{id}: {SMALL}"));
    assert_eq!(read_with(&latin1[..], ReadOptions::default()), ids);
}

#[test]
fn json_streams_and_never_falls_back() {
    for item in ["[7,2,4,5,0,6,8,3,1]", "\"7 2 4/5 0 6/8 3 1\"", "{\"tiles\":\"724506831\"}"] {
        let line = format!("[{}]", [item; 60_000].join(","));
        assert!(line.len() > 1 << 20);
        assert!(read(&line) == [SMALL; 60_000], "{item}");
    }
    let keys: Vec<_> = (0..20_000).map(|key| format!("\"k{key}\":0")).collect();
    let good = "{\"tiles\":\"724506831\"}";
    check(&[
        (&format!("{{{}}}", keys.join(",")), &["! limit of 10000 JSON keys"]),
        (
            &format!("{{\"goal\":\"first\",\"boards\":[\n{good},\n{good},\n]}}"),
            &["! line 4: invalid JSON"],
        ),
        (&format!("{good}\n{{\"tiles\":\n{good}"), &["$", "! line 2: invalid JSON", "$"]),
        (&format!("[{good},"), &["$", "! invalid JSON"]),
        ("{\"tiles\":\"724506831\",\"goal\":\"first\",\"goal\":\"last\"}", &["! second goal"]),
    ]);
}

#[test]
fn a_spreadsheet_row_with_a_damaged_cell_is_no_title() {
    for cell in ["n/a", "#DIV/0!", "#REF!", "about 8"] {
        let found = read(&format!("{cell},6,7\n2,5,4\n3,0,1\n"));
        assert!(found[0].starts_with("! line 1"), "{cell}: {found:?}");
    }
}

#[test]
fn encodings() {
    let text = "Café\r\n7 2 4\r\n5 0 6\r\n8 3 1\r\n";
    let marked = format!("\u{feff}{text}");
    let encodings: [Vec<u8>; 5] = [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.chars().map(|letter| letter as u8).collect(),
    ];
    for bytes in encodings {
        assert_eq!(read_with(&bytes[..], ReadOptions::default()), [SMALL]);
    }
}

#[test]
fn single_boards_and_goals() {
    assert_eq!("Snail".parse::<Goal>().unwrap(), Goal::Snail);
    assert_eq!(
        Goal::parse("0 1 2 3 4 5", &options("3x2", "id,tiles", "")).unwrap().to_string(),
        "0 1 2/3 4 5"
    );
    assert!("spiral".parse::<Goal>().unwrap_err().to_string().contains("snail"));
    assert_eq!("1 2/3 0\n1 2/3 0".parse::<Board>().unwrap_err().line(), Some(2));
}

/// A pipe whose writer waits for an answer, so a reader that asks for more is stuck.
struct Waiting(Receiver<&'static str>);

impl Read for Waiting {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let piece = self.0.try_recv().map_err(|_| io::Error::other("the reader waited"))?;
        piece.as_bytes().read(buffer)
    }
}

fn on_a_pipe(options: ReadOptions) -> (Sender<&'static str>, impl Iterator<Item = String>) {
    let (sender, pieces) = mpsc::channel();
    let items = BoardReader::new(Waiting(pieces), options);
    (sender, items.map(|item| item.map_or_else(|error| format!("! {error}"), describe)))
}

#[test]
fn a_line_with_a_whole_board_is_yielded_without_reading_on() {
    for text in [
        "7 2 4 5 0 6 8 3 1\n",
        "1 2 3 4 5 6 7 8 0\n",
        "724506831\r\n",
        "1 2/3 0\n",
        "7 2 4 5 0 6 8 3 3\n",
        "12 7 2 4 5 0 6 8 3 1 20\n",
        "[[1,2,3],[4,5,0]]\n",
        "[7,2,4,5,0,6,8,3,1]\n",
        "goal: first\n7 2 4 5 0 6 8 3 1\n",
        "goal: first\n1 2 3\n4 5 0\n7 8 6\n\n",
        "goal: first\n3 2\n1 2 3\n4 5 0\n",
        "{\"tiles\": \"724506831\"}\n",
        "id,tiles\na,724506831\n",
    ] {
        let (writer, mut items) = on_a_pipe(ReadOptions::default());
        text.split_inclusive('\n').for_each(|line| writer.send(line).unwrap());
        assert_eq!(items.next().unwrap(), read(text)[0]);
    }
    let (writer, mut items) = on_a_pipe(ReadOptions::default());
    for board in ["1 2 3/4 5 6/7 0 8\n", "1 2 3/4 5 6/7 8 0\n", "0 1 2/3 4 5/6 7 8\n"] {
        writer.send(board).unwrap();
        assert_eq!(items.next().unwrap(), board.trim());
    }
}

#[test]
fn a_board_that_may_get_a_goal_is_held_back() {
    for text in ["start: 724506831\n", "Mine\n724506831\n", "7 2 4\n5 0 6\n8 3 1\n\n"] {
        let (writer, mut items) = on_a_pipe(ReadOptions::default());
        writer.send(text).unwrap();
        assert!(items.next().unwrap().contains("waited"), "{text}");
    }
}

#[test]
fn input_past_the_limits_is_a_short_error() {
    fn assert_send<T: Send>(reader: T) -> T {
        reader
    }
    let endless: Vec<_> =
        assert_send(BoardReader::new(io::repeat(0), ReadOptions::default())).collect();
    assert!(matches!(&endless[..], [Err(error)] if error.to_string().contains("limit")));
    let too_wide: Vec<_> = (0..101 * 101).map(|tile| tile.to_string()).collect();
    check(&[
        (&format!("{}\n{SMALL}", "1 ".repeat(1 << 20)), &["! line 1: the line is longer", "$"]),
        (&"[".repeat(2_000_000), &["! line 1: invalid JSON"]),
        (&"[\n".repeat(1_000_000), &["! invalid JSON"]),
        (&too_wide.join(" "), &["! limit of 10000 cells"]),
    ]);
    let message = read(&format!("1 2 3 4 5 6 7 0 {}", "\u{7}".repeat(9999))).concat();
    assert!(message.len() < 250 && !message.contains('\u{7}'), "{message}");
}

/// Shuffled, or near a goal, where the top rows are a smaller board of their own.
fn some_board(shape: Shape, rng: &mut fastrand::Rng) -> Board {
    if rng.bool() {
        let mut tiles: Vec<u16> = (0..shape.area() as u16).collect();
        rng.shuffle(&mut tiles);
        return Board::new(shape, tiles).unwrap();
    }
    let mut board = Goal::NAMED[rng.usize(..3)].board(shape).unwrap();
    for _ in 0..rng.usize(..20) {
        board.slide(Move::ALL[rng.usize(..4)]);
    }
    board
}

#[test]
fn every_shape_reads_back_in_every_layout() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..1000 {
        let longest = if round % 100 == 0 { 100 } else { 3 + round % 10 };
        let shape = Shape::new(rng.usize(2..=longest), rng.usize(2..=longest)).unwrap();
        let boards: Vec<_> = (0..3).map(|_| some_board(shape, &mut rng).to_string()).collect();
        let write = |form: &dyn Fn(&String) -> String| boards.iter().map(form).collect::<String>();
        let gapless = write(&|board| format!("{}\n", board.replace('/', "\n")));
        let sized = read_with(gapless.as_bytes(), options(&shape.to_string(), "", ""));
        assert_eq!(sized, boards, "{gapless}");
        // A top row that is a board of its own is answered at once, so such grids need their size.
        let top_row = |board: &String| board.split('/').next().unwrap().parse::<Board>();
        if shape.width() > 4 && boards.iter().any(|board| top_row(board).is_ok()) {
            continue;
        }
        for text in [
            write(&|board| format!("{board}\n")),
            write(&|board| format!("{}\n\n", board.replace('/', "\n"))),
            write(&|board| format!("{shape}\n{}\n", board.replace('/', " "))),
            write(&|board| format!("[[{}]]\n", board.replace(' ', ", ").replace('/', "],\n ["))),
        ] {
            assert_eq!(read(&text), boards, "{text}");
        }
        if shape.width() > 2 {
            assert_eq!(read(&gapless), boards, "{gapless}");
        }
    }
}

#[test]
fn one_wrong_cell_spoils_one_board() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..3000 {
        let side = rng.usize(3..=5);
        let boards: Vec<_> =
            (0..3).map(|_| some_board(Shape::new(side, side).unwrap(), &mut rng)).collect();
        let tiles = boards.iter().flat_map(Board::tiles);
        let mut cells: Vec<_> = tiles.map(|tile| tile.to_string()).collect();
        let (area, wrong) = (side * side, rng.usize(..cells.len()));
        let neighbour = cells[wrong / area * area + (wrong + 1) % area].clone();
        cells[wrong] = [neighbour, "777".into(), "q".into()][rng.usize(..3)].clone();
        let per_line = if rng.bool() { side } else { area };
        let text: String = cells.chunks(per_line).map(|line| line.join(" ") + "\n").collect();
        let found = read(&text);
        assert_eq!(found.len(), 3, "{text}{found:?}");
        for (index, (found, board)) in found.iter().zip(&boards).enumerate() {
            let is_right = if index == wrong / area {
                found.starts_with('!')
            } else {
                *found == board.to_string()
            };
            assert!(is_right, "{text}{found}");
        }
    }
}
