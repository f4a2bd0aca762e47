//! Text that could change the answer is used or refused, and the rest is read past.

use std::sync::mpsc;

use tilestar::cube::{Cube, CubeTexts};
use tilestar::{BoardReader, ReadNote, ReadOptions, read_text};

/// The start and the goal, and a board whose cells also fill a square.
const BOARDS: [(&str, &str); 3] = [
    ("S", "7 2 4/5 0 6/8 3 1"),
    ("G", "1 2 3/8 0 4/7 6 5"),
    ("W", "1 2 3 4 5 6 7 0/9 10 11 12 13 14 15 8"),
];

/// `$S` is a board in rows on one line, `%S` flat, `@S` as a list, and `&S` as a grid.
fn spelled(text: &str) -> String {
    BOARDS.iter().fold(text.to_owned(), |text, (name, rows)| {
        let flat = rows.replace('/', " ");
        text.replace(&format!("${name}"), rows)
            .replace(&format!("%{name}"), &flat)
            .replace(&format!("@{name}"), &format!("[{}]", flat.replace(' ', ",")))
            .replace(&format!("&{name}"), &rows.replace('/', "\n"))
    })
}

fn read_with(text: &str, options: ReadOptions) -> Vec<String> {
    let text = spelled(text);
    let items = BoardReader::new(text.as_bytes(), options).map(|item| match item {
        Ok(record) => {
            let id = record.id.map(|id| format!("{id}: ")).unwrap_or_default();
            let goal = record.goal.map(|goal| format!(" to {goal}")).unwrap_or_default();
            let length = record.length.map(|length| format!(" in {length}")).unwrap_or_default();
            format!("{id}{}{goal}{length}", record.board)
        }
        Err(error) => format!("! {error}"),
    });
    items.collect()
}

#[track_caller]
fn all_give(expected: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(read_with(text, ReadOptions::default()).join("; "), spelled(expected), "{text}");
    }
}

#[track_caller]
fn all_refused(words: &str, texts: &[&str]) {
    for text in texts {
        let found = read_with(text, ReadOptions::default());
        let is_refusal = |item: &String| item.starts_with("! line") && item.contains(words);
        assert!(found.iter().all(is_refusal), "{text} gave {found:?}");
    }
}

#[test]
fn goals_are_used() {
    all_give(
        "$S to $G",
        &[
            "Initial state:\n&S\nGoal state:\n&G",
            "The target board (3x3)\n&G\n\nStart\n&S",
            "From\n&S\nTo\n&G",
            "# start\n&S\n# goal\n&G",
            "%S -> %G",
            "const goal: number[] = @G;\nlet start = @S;",
            "src = Board(@S)\ndst = Board(@G)",
            "int start[3][3] = {{7,2,4},{5,0,6},{8,3,1}};\nint goal[9] = {1,2,3,8,0,4,7,6,5};",
            "{\"goal\": {\"tiles\": @G}, \"start\": {\"tiles\": @S}}",
            "{\"puzzles\": [{\"tiles\": @S}], \"goal\": \"$G\"}",
            "goal;start\n\"&G\";\"&S\"",
        ],
    );
    all_give(
        "$S to first",
        &["%S first", "goal=first %S", "The goal is blank first\n%S", "Goal:\nfirst\n%S"],
    );
    let mut options = ReadOptions::default();
    options.columns = "goal,tiles".parse().ok();
    assert_eq!(read_with("%G %S", options), [spelled("$S to $G")]);
}

#[test]
fn what_may_be_a_goal_is_refused_unless_the_caller_has_one() {
    let texts = [
        "# goal: first\n%S",
        "Goal: the blank in the top corner\n%S",
        "vector<int> goal@G;\nvector<int> start@S;",
        "Puzzle:\n&S\nSolution:\n&G",
        "&S\n->\n&G",
        "Spiral puzzles\n%S\n%G",
        "Start:\n&S\nWhat I need:\n&G",
        "&S\nand here is the goal we want\n&G",
        "{\"tiles\": @S, \"wish\": @G}",
    ];
    all_refused("--goal", &texts);
    let mut options = ReadOptions::default();
    options.has_goal = true;
    assert!(
        texts
            .iter()
            .all(|text| read_with(text, options.clone()).iter().all(|it| !it.starts_with('!')))
    );
    all_refused("second board", &["%S, %G", "%S %G", "724506831 123804765"]);
    all_refused("two different goals", &["goal: first\n%S\ngoal: $G"]);
    all_refused("which boards", &["%S\n\ngoal: first\n%S"]);
}

#[test]
fn sizes_are_used_wherever_they_stand() {
    all_give(
        "$W",
        &[
            "{\"tiles\": @W,\n \"cols\": 8,\n \"rows\": 2}",
            "{\"size\": {\"w\": 8, \"h\": 2}, \"board\": @W}",
            "{'height': 2, 'tiles': @W, 'width': 8}",
            "tiles\theight\twidth\n%W\t2\t8",
            "width height tiles\n8 2 %W",
            "tiles: @W\nwidth: 8\nheight: 2",
            "{\"row_length\": 8, \"tiles\": @W}",
            "2 rows, 8 columns\n%W",
            "%W # 8x2",
        ],
    );
    let items = "- tiles: @W\n  width: 8\n- id: b\n  tiles: @W";
    all_give("$W; b: 1 2 3 4/5 6 7 0/9 10 11 12/13 14 15 8", &[items]);
    all_refused(
        "--size",
        &[
            "8 2 %W",
            "set_8x2\n%W",
            "# 8 2\n%W",
            "2\n8\n%W",
            "n=2 m=8\n%W",
            "across,down,tiles\n8,2,%W",
            "np.array(@W).reshape(2, 8)",
            "%S 9 11",
        ],
    );
    all_refused("size given is 8x3", &["{\"width\": 8, \"height\": 3, \"tiles\": @W}"]);
}

#[test]
fn other_rules_and_other_notations_are_named() {
    all_refused(
        "other rules",
        &["board,metric\n$S,qtm", "{\"board\": \"$S\", \"colours\": \"red\"}"],
    );
    all_refused("--blank", &["{\"tiles\": @S, \"blank\": 8}", "1 2 3/4 # 5/6 0 7"]);
    all_refused("column by column", &["matrix(c(7,5,8,2,0,3,4,6,1), nrow=3)", "column-major\n%S"]);
    all_refused("letters", &["B A C\nD _ E\nF G H", "bacd_efgh"]);
    all_refused("moves", &["LLUR", "up left left"]);
    all_refused("PDDL", &["; mine\n(define (problem p)\n(:init (at t1 p1)))"]);
    all_refused("\"n/a\" is not a tile", &["n/a,2,4,5,0,6,8,3,1"]);
    all_refused("blank appears twice", &["[7,2,4,5,'',6,'',3,1]", "7,2,4,5,,6,,3,1"]);
    all_refused("write the blank", &["7 2 4\n5 1 6\n8 3"]);
    all_refused("brackets nest", &[&format!("{}1{}", "{\"a\":".repeat(9999), "}".repeat(9999))]);
    all_refused("not text", &["\u{93}NUMPY\u{1}\0v\0{'shape': (3, 3)}\n\u{7}\0\u{2}\0"]);
}

#[test]
fn walls_and_other_variants_are_refused() {
    all_refused(
        "not offered",
        &[
            "{\"tiles\": @S, \"walls\": [0]}",
            "{\"obstacles\": [{\"x\": 1, \"y\": 2}], \"levels\": [{\"tiles\": @S}]}",
            "{\"tiles\": @S, \"wrapAround\": true}",
            "{\"tiles\": @S, \"locked\": [[1, 1]]}",
            "{\"tiles\": @S, \"tile_weights\": \"heavy\"}",
            "walls,tiles\n4,%S",
            "id,tiles,fixed_tiles\n1,%S,2 5",
            "walls: 4\n&S",
            "walls: [1, 2, 3, 4, 5]\n%S",
            "tiles: @S\nblocked: [4]",
            "tiles: @S\nwalls:\n- 4\n- 5",
        ],
    );
    all_give(
        "$S",
        &[
            "{\"tiles\": @S, \"walls\": [], \"wrap\": false, \"locked\": true}",
            "tiles,walls,wall,wall_clock\n%S,0,1.5,12",
        ],
    );
    all_give("fixed: $S", &["fixed: %S"]);
    let over_a_map = read_with("&S\n\nWalls:\n0 0 0\n0 0 1\n0 0 0", ReadOptions::default());
    assert!(over_a_map[0].contains("not offered"), "{over_a_map:?}");
}

#[test]
fn a_size_or_goal_that_cannot_be_read_refuses_its_board() {
    all_refused(
        "--size",
        &[
            "size:\n  - 8\n  - 2\ntiles: @W",
            "tiles: @W\nshape:\n- 2\n- 8",
            "size: eight by two\n%W",
            "Size:\nsee the picture\n%W",
            "two rows of eight\n%W",
            "size,tiles\nwide,%W",
            "{\"width\": {\"value\": 8}, \"tiles\": @W}",
            "{\"size\": {\"across\": \"eight\"}, \"tiles\": @W}",
            "#define W 8\n#define H 2\nint tiles[] = @W;",
        ],
    );
    all_refused("--goal", &["goal:\n  blank: centre\nstart: @S", "Goal:\n5\nStart:\n&S"]);
    all_refused("--goal", &["8\n0\n&S", "8\n4\n%S"]);
    all_give("$S", &["size: large\n%S", "Size:\n3\n&S", "8\n3\n&S", "8\n8\n&S", "8\n-1\n&S"]);
    all_give(
        "$W",
        &[
            "size:\n  width: 8\n  height: 2\ntiles: @W",
            "width:\n8\nheight:\n2\n%W",
            "ROWS, COLS = 2, 8\nboard = @W",
            "rows x cols: 2x8\n%W",
            "{\"columnCount\": 8, \"tiles\": @W}",
        ],
    );
    all_give("1 2/0 3 to 1 2/3 0", &["goal:\n- 1\n- 2\n- 3\n- 0\ntiles:\n- 1\n- 2\n- 0\n- 3"]);
}

#[test]
fn a_start_and_its_goal_go_by_many_names() {
    all_give("S: $S to $G", &["S = @S\nG = @G", "S = @S; G = @G"]);
    all_give("s0: $S to $G", &["s0: %S\nsg: %G"]);
    all_give(
        "$S to $G",
        &[
            "S\n&S\nG\n&G",
            "{\"sg\": @G, \"s0\": @S}",
            "S,G\n%S,%G",
            "initialstate = @S\ntargetboard = @G",
            "Départ :\n&S\nBut :\n&G",
            "Estado inicial\n&S\nEstado meta\n&G",
            "Начальное состояние:\n&S\nЦелевое состояние:\n&G",
        ],
    );
    all_give("$S to $G", &["Current:\n&S\nWanted:\n&G"]);
    all_refused(
        "--goal",
        &["Problem:\n&S\nSolution:\n&G", "{\"tiles\": @S, \"final\": \"reversed\"}"],
    );
    let after_list = read_with("- tiles: @S\n- tiles: @S\ngoal: first", ReadOptions::default());
    assert!(after_list[1].contains("which boards"), "{after_list:?}");
    all_give(
        "$S; $S to first",
        &["- tiles: @S\n- tiles:\n  - [7,2,4]\n  - [5,0,6]\n  - [8,3,1]\n  goal: first"],
    );
    all_refused("--goal", &["G = @G\nS = @S", "{\"problem\": @S, \"solution\": @G}"]);
    all_refused("second board", &["solve(@S, @G)"]);
    all_give("F: $S; G: $G; H: $S", &["F: %S\nG: %G\nH: %S"]);
    all_give("s0: $S; s1: $G", &["s0: %S\ns1: %G"]);
}

#[test]
fn a_goal_under_a_loose_name_is_never_a_second_puzzle() {
    all_give(
        "$S to $G",
        &[
            "Start\n&S\nEnd\n&G",
            "start:\n&S\nfinal:\nRow 1: 1 2 3\nRow 2: 8 0 4\nRow 3: 7 6 5",
            "Goal is %G\n%S",
            "objective: @G\nbegin: @S",
            "start: 724/506/831, goal: 123/804/765",
            "const all = [{\"start\": @S, \"goal\": @G}];",
        ],
    );
    all_give("$S to first", &["&S\nfinal first", "start %S, goal first"]);
    all_refused(
        "--goal",
        &[
            "name,tiles\nstart,%S\ngoal,%G",
            "%S (start)\n%G (goal)",
            "%S # start\n%G # goal",
            "&S\nshould become\n&G",
            "Shuffled:\n&S\nOrdered:\n&G",
            "result,start\n%G,%S",
            "The blank ends in the top left corner\n%S",
            "{\"tiles\": @S, \"blank\": \"top-left\"}",
        ],
    );
}

#[test]
fn a_size_in_a_name_or_in_words_is_never_dropped() {
    all_give("$W", &["w=8 h=2 %W", "{\"8x2\": [{\"tiles\": @W}]}", "size\n8x2\n%W"]);
    all_refused(
        "--size",
        &[
            "puzzle_8x2: %W",
            "8x2_001 %W",
            "Board<8,2> b = @W;",
            "{\"w\": 8, \"tiles\": @W}",
            "8 tiles per row\n%W",
            "two by eight\n%W",
            "shape\n[2, 8]\n%W",
        ],
    );
}

#[test]
fn cells_and_notes_are_not_taken_for_sizes_or_other_boards() {
    all_give("1 0 2/3 4 5", &["[[1, X, 2], [3, 4, 5]]", "[1 * 2; 3 4 5]"]);
    all_give("3 1 2/0 4 5/6 7 8", &["3 1 2, 0 4 5, 6 7 8 easy"]);
    all_give("1 4 2/3 0 5/6 7 8", &["1-4-2-3-None-5-6-7-8"]);
    all_give("$S", &["3x3\n724\n506\n831", "[[7,2,4],\n[5,0,6],\n[8,3,1]]\nEND"]);
    all_give("$S in 20", &["[[7,2,4],[5,0,6],[8,3,1]] (20 moves)"]);
    all_give("2: 1 2 3 4/5 6 7 0/9 10 11 12/13 14 15 8 in 8", &["2 %W 8"]);
    all_give("1 2 3 4/5 6 7 0/9 10 11 12/13 14 15 8", &["Made by two students\n%W"]);
    all_give("3: $S", &["Case #3 724506831"]);
    all_refused("expected a board", &["start=% 7 2 4 5 0 6 8 3 1", "%S, goal:% @G"]);
    all_refused("", &["* 3 1 2 | 6 4 5 | 7 0 8"]);
}

#[test]
fn positions_are_read_only_where_both_readings_agree() {
    let texts = [
        "{\"positions\": @S}",
        "{\"start\": @S, \"goal_positions\": @G}",
        "id,tile_positions\n1,%S",
        "positions = @S",
    ];
    all_refused("cell of each tile", &texts);
    all_give("0 2/1 3", &["{\"positions\": [0, 2, 1, 3]}"]);
    all_give("$S", &["{\"positions\": \"$S\"}", "Starting positions:\n%S"]);
}

#[test]
fn a_metric_and_colours_are_data() {
    let rules = |text: &str| -> Vec<_> {
        let text = spelled(text);
        let records = BoardReader::new(text.as_bytes(), ReadOptions::default()).map(Result::unwrap);
        records.map(|record| (record.metric, record.colours)).collect()
    };
    let both = ("mtm".parse().ok(), "AAB/AAB/CC.".parse().ok());
    for text in [
        "{\"tiles\": @S, \"metric\": \"mtm\", \"colours\": \"AAB/AAB/CC.\"}",
        "{\"metric\": \"MTM\", \"boards\": [{\"colors\": [\"AAB\", \"AAB\", \"CC.\"], \"tiles\": @S}]}",
        "colors,tiles,metric\nAAB/AAB/CC.,%S,mtm",
        "%S\nmetric: mtm\ncolours: AAB/AAB/CC.",
        "# colours: AAB/AAB/CC.\n%S mtm",
        "Multi-tile metric\ncolours: AAB/AAB/CC.\n%S",
        "{\"multiTile\": true, \"colours\": \"AAB/AAB/CC.\", \"tiles\": @S}",
        "# metric: mtm\nColours:\nAAB\nAAB\nCC.\n%S",
    ] {
        assert_eq!(rules(text), std::slice::from_ref(&both), "{text}");
    }
    let rows = (None, "rows".parse().ok());
    assert_eq!(rules("colours: rows\n%S\n%G"), [rows.clone(), rows.clone()]);
    assert_eq!(rules("tiles,metric,colours\n%S,,rows\n%G,,"), [rows, (None, None)]);
    assert_eq!(rules("{\"tiles\": @S, \"metric\": null, \"colours\": \"\"}"), [(None, None)]);
    all_refused("two different metrics", &["metric: stm\n%S\nmetric: mtm"]);
    all_refused("which boards", &["%S\nmetric: mtm\n%G"]);
}

#[test]
fn harmless_text_is_read_past() {
    all_give(
        "$S",
        &[
            "Homework 3: reach the goal\nDate: 2024-08-02\n&S\nGoal reached!",
            "Goal: use the fewest moves\nBlank is 0\n%S",
            "# the first 100 boards, with their distance to the goal\n# %G\n%S",
            "&S\nEND",
            "Board size test\n%S",
            "{\"id\": null, \"tiles\": @S, \"solved\": false, \"solution\": [4,1,2,3], \"blank\": 4}",
            "| **7** | **2** | **4** |\n|---|---|---|\n| **5** | | **6** |\n| **8** | **3** | **1** |",
        ],
    );
    all_give("near goal: $S; wide: $G", &["near goal: %S\nwide: %G"]);
}

#[test]
fn results_are_read_back() {
    let csv = "id,board,width,height,goal,status,length,optimal,lower_bound,moves,seconds,metric\n\
               '=a,$S,3,3,$G,solved,20,true,20,RD,0.1,stm\n,$W,8,2,last,solved,9,false,1,D,0.1,stm";
    let json = "{\"board\":\"$S\",\"goal\":\"$G\",\"length\":20,\"iterations\":[{\"bound\":8}],\"id\":\"=a\"}\n\
                {\"id\":null,\"size\":\"8x2\",\"board\":\"$W\",\"goal\":\"last\",\"length\":9,\"optimal\":false}";
    all_give("=a: $S to $G in 20; $W to last", &[csv, json]);
}

#[test]
fn a_listener_hears_how_the_text_was_read() {
    let notes = |text: &str| {
        let (sender, notes) = mpsc::channel();
        let text = spelled(text);
        let reader = BoardReader::new(text.as_bytes(), ReadOptions::default());
        reader.reporting_to(move |note| sender.send(note).unwrap()).for_each(drop);
        notes.iter().collect::<Vec<_>>()
    };
    let expected = [
        "line 1: skipped \"Mine\"",
        "line 2: columns \"no\" as id, \"state\" as tiles",
        "line 3: size 3x3, from its number of cells; blank \"0\"",
    ];
    assert_eq!(notes("Mine\nno,state\n1,%S\n2,%G"), expected.map(|it| ReadNote::Detail(it.into())));
    assert_eq!(notes("&S\n\n&G").iter().filter(|it| **it == ReadNote::TwoBoards).count(), 1);
    for text in ["&S\n\n&G\n\n&S", "&S\nGoal\n&G", "&S\n\n&W"] {
        assert!(!notes(text).contains(&ReadNote::TwoBoards), "{text}");
    }
}

#[test]
fn cubes_come_in_tables_nets_and_faces() {
    let after_r: Cube = "R".parse().unwrap();
    for text in [
        "1. Ri R2 # easy",
        "Time,Note,Scramble\n5.2,\"one,\ntwo\",R\n",
        "U;F;U;F;R;R;R;R;F;D;F;D;D;B;D;B;L;L;L;L;U;B;U;B",
        "UFUF\nRRRR\nFDFD\nDBDB\nLLLL\nUBUB",
        "   UF\n   UF\nLL FD RR UB\nLL FD RR UB\n   DB\n   DB",
        "UF\nUF\n\nFD RR UB LL\nFD RR UB LL\n\nDB\nDB",
    ] {
        let cubes = CubeTexts::new(text.as_bytes(), None).map(|text| text.unwrap().1.parse());
        assert_eq!(cubes.collect::<Vec<_>>(), [Ok(after_r)], "{text}");
    }
    assert_eq!(CubeTexts::new("R U\n".repeat(6).as_bytes(), None).count(), 6);
    assert!(CubeTexts::new(&b"no,scramble\n1,"[..], None).next().unwrap().is_err());
}

#[test]
fn whole_texts_have_the_encodings_of_boards() {
    let bytes: Vec<u8> = "\u{feff}R R\r\nD".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_text(&bytes[..], 100).unwrap(), "R R\nD\n");
    assert!(read_text(&bytes[..], 4).unwrap_err().to_string().contains("limit"));
}

#[test]
fn only_an_open_bracket_holds_a_list_together() {
    all_give("7: $S in 20", &["7) %S 20", "(7) %S 20"]);
    let mut options = ReadOptions::default();
    (options.size, options.columns) = ("3x3".parse().ok(), "tiles".parse().ok());
    let found = read_with("[1 2 3 4 5 6 7 8 0 9 10 11]", options);
    assert!(found[0].starts_with("! line 1") && found[0].contains("not 12"), "{found:?}");
}
