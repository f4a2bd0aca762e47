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
            "Start\n&S\n->\n&G",
            "const goal: number[] = @G;\nlet start = @S;",
            "src = Board(@S)\ndst = Board(@G)",
            "int start[3][3] = {{7,2,4},{5,0,6},{8,3,1}};\nint goal[9] = {1,2,3,8,0,4,7,6,5};",
            "{\"goal\": @G, \"start\": {\"tiles\": @S}}",
            "(setq *start* '@S)\n(setq *goal* '@G)",
            "{\"puzzles\": [{\"tiles\": @S}], \"goal\": \"$G\"}",
            "goal;start\n\"&G\";\"&S\"",
        ],
    );
    all_give(
        "$S to first",
        &["%S first", "goal first\n%S", "goal,first,,\n%S", "Goal:\nfirst\n%S"],
    );
    all_refused("line 1", &["%S -> %G", "goal=first %S", "S = @S; G = @G", "w=8 h=2 %W"]);
    all_refused("not a tile", &["{\"goal\": {\"tiles\": @G}, \"start\": @S}"]);
    let mut options = ReadOptions::default();
    options.columns = "goal,tiles".parse().ok();
    assert_eq!(read_with("%G %S", options), [spelled("$S to $G")]);
}

#[test]
fn what_may_be_a_goal_is_refused_unless_the_caller_has_one() {
    let texts = [
        "# goal: first\n%S",
        "Goal: the blank in the top corner\n%S",
        "The goal is blank first\n%S",
        "Goal: use the fewest moves\n%S",
        "# boards, with their distance to the goal\n%S",
        "&S\nGoal reached!",
        "&S\n\n&G",
        "Puzzle:\n&S\nSolution:\n&G",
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
    all_refused("--columns", &["%S, %G", "%S %G", "724506831 123804765"]);
    all_refused("second goal", &["goal: first\nstart: %S\ngoal: $G"]);
    all_refused("either of two boards", &["start: %S\n\ngoal: first\nstart: %S"]);
}

#[test]
fn sizes_are_used_wherever_they_stand() {
    all_give(
        "$W",
        &[
            "{\"tiles\": @W,\n \"cols\": 8,\n \"rows\": 2}",
            "{\"size\": {\"w\": 8, \"h\": 2}, \"board\": @W}",
            "tiles\theight\twidth\n%W\t2\t8",
            "width height tiles\n8 2 %W",
            "tiles: @W\nwidth: 8\nheight: 2",
            "{\"row_length\": 8, \"tiles\": @W}",
            "# 8x2\n%W",
        ],
    );
    let items = "- tiles: @W\n  width: 8\n- id: b\n  tiles: @W";
    all_give("$W; b: 1 2 3 4/5 6 7 0/9 10 11 12/13 14 15 8", &[items]);
    all_refused(
        "--size",
        &[
            "8 2 %W",
            "%W # 8x2",
            "{\"8x2\": [{\"tiles\": @W}]}",
            "rows x cols: 2x8\n%W",
            "set_8x2\n%W",
            "# 8 2\n%W",
            "2\n8\n%W",
            "across,down,tiles\n8,2,%W",
            "np.array(@W).reshape(2, 8)",
            "%S 9 11",
        ],
    );
    all_refused(
        "line 1",
        &["2 rows, 8 columns\n%W", "n=2 m=8\n%W", "ROWS, COLS = 2, 8\nboard = @W"],
    );
    all_refused("invalid JSON", &["{'height': 2, 'tiles': @W, 'width': 8}"]);
    all_refused("does not fit", &["{\"width\": 8, \"height\": 3, \"tiles\": @W}"]);
}

#[test]
fn other_rules_and_other_notations_are_named() {
    all_refused(
        "is unknown: expected",
        &["board,metric\n$S,qtm", "{\"board\": \"$S\", \"colours\": \"red\"}"],
    );
    all_refused(
        "blank",
        &["{\"tiles\": @S, \"blank\": 8}", "{\"tiles\": @S, \"blank\": \"top-left\"}"],
    );
    all_refused("a row has", &["1 2 3/4 # 5/6 0 7"]);
    all_refused("--order", &["matrix(c(7,5,8,2,0,3,4,6,1), nrow=3)", "column-major\n%S"]);
    all_refused("letters", &["B A C\nD _ E\nF G H", "B A C/D _ E/F G H"]);
    all_refused("moves", &["LLUR", "up left left"]);
    assert_eq!(
        read_with("(define (problem p)\n(:init (at t1 p1)))", ReadOptions::default()),
        ["! no board in the input"]
    );
    all_refused("is not a tile", &["n/a,2,4,5,0,6,8,3,1"]);
    all_refused("blank appears twice", &["[7,2,4,5,'',6,'',3,1]", "7,2,4,5,,6,,3,1"]);
    all_refused("write the blank", &["7 2 4\n5 1 6\n8 3"]);
    all_refused("levels of JSON", &[&format!("{}1{}", "{\"a\":".repeat(9999), "}".repeat(9999))]);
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
            "{\"tiles\": @S, \"locked\": true}",
            "tiles,weights\n%S,1 2 3 4 5 6 7 8",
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
            "{\"tiles\": @S, \"walls\": [], \"wrap\": false}",
            "tiles,walls,wall,wall_clock\n%S,,1.5,12",
        ],
    );
    all_give("fixed: $S", &["fixed: %S"]);
    let over_a_map = read_with("&S\n\nWalls:\n0 0 0\n0 0 1\n0 0 0", ReadOptions::default());
    assert!(over_a_map.iter().all(|it| it.starts_with('!')), "{over_a_map:?}");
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
            "{\"columnCount\": 8, \"tiles\": @W}",
        ],
    );
    all_give("1 2/0 3 to 1 2/3 0", &["goal:\n- 1\n- 2\n- 3\n- 0\ntiles:\n- 1\n- 2\n- 0\n- 3"]);
}

#[test]
fn a_start_and_its_goal_go_by_many_names() {
    all_give("0: $S to $G", &["s0: %S\nsg: %G"]);
    all_give(
        "$S to $G",
        &[
            "S\n&S\nG\n&G",
            "S = @S\nG = @G",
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
    assert!(after_list[1].contains("either of two"), "{after_list:?}");
    all_give(
        "$S; $S to first",
        &["- tiles: @S\n- tiles:\n  - [7,2,4]\n  - [5,0,6]\n  - [8,3,1]\n  goal: first"],
    );
    all_refused("--goal", &["G = @G\nS = @S", "{\"problem\": @S, \"solution\": @G}"]);
    all_refused("--columns", &["solve(@S, @G)"]);
    all_refused("--goal", &["A: %S\nB: %G\nC: %S", "near goal: %S\nwide: %G"]);
    all_give("0: $S; 1: $G", &["s0: %S\ns1: %G"]);
}

#[test]
fn a_goal_under_a_loose_name_is_never_a_second_puzzle() {
    all_give("$S to $G", &["Start\n&S\nEnd\n&G", "Goal is %G\n%S", "objective: @G\nbegin: @S"]);
    all_give("$S to first", &["&S\nfinal first"]);
    all_refused("unknown name", &["start:\n&S\nfinal:\nRow 1: 1 2 3\nRow 2: 8 0 4\nRow 3: 7 6 5"]);
    // The first line is answered before the second shows what it was.
    for text in ["%S (start)\n%G (goal)", "%S # start\n%G # goal", "%S\n%G"] {
        let found = read_with(text, ReadOptions::default());
        assert!(found.len() == 2 && found[1].contains("--goal"), "{text} gave {found:?}");
    }
    all_refused(
        "--goal",
        &[
            "name,tiles\nstart,%S\ngoal,%G",
            "start: 724/506/831, goal: 123/804/765",
            "start %S, goal first",
            "const all = [{\"start\": @S, \"goal\": @G}];",
            "&S\nshould become\n&G",
            "Shuffled:\n&S\nOrdered:\n&G",
            "result,start\n%G,%S",
            "The blank ends in the top left corner\n%S",
        ],
    );
}

#[test]
fn a_size_in_a_name_or_in_words_is_never_dropped() {
    all_give("$W", &["w=8\nh=2\n%W", "size\n8x2\n%W"]);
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
    all_refused("not a tile", &["%S, goal:% @G"]);
}

#[test]
fn positions_are_read_only_where_both_readings_agree() {
    let texts = [
        "{\"positions\": @S}",
        "{\"start\": @S, \"goal_positions\": @G}",
        "id,tile_positions\n1,%S",
        "positions = @S",
        "Starting positions:\n%S",
    ];
    all_refused("--order", &texts);
    all_give("0 2/1 3", &["{\"positions\": [0, 2, 1, 3]}"]);
    all_give("$S", &["{\"positions\": \"$S\"}", "Starting position:\n%S"]);
}

#[test]
fn a_setting_is_never_lost_on_the_way_to_a_later_board() {
    for text in [
        "config:\n  goal: first\npuzzles:\n  - tiles: @S\n  - tiles: @S",
        "{\"goal\": \"first\"}\n{\"tiles\": @S}",
        "start: @S\ngoal: first\nstart: @S",
        "size: 3x3 goal: first\n&S",
        "goal: 1 7 2 4 5 0 6 8 3 1\n%S",
    ] {
        let found = read_with(text, ReadOptions::default());
        assert!(!found.contains(&spelled("$S")), "{text} gave {found:?}");
    }
}

#[test]
fn an_order_holds_for_flat_lists_and_their_goals() {
    all_give(
        "$S to $G",
        &[
            "order: columns\nstart: 7 5 8 2 0 3 4 6 1\ngoal: 1 8 7 2 0 6 3 4 5",
            "order,tiles,goal\nPositions,4 8 1 7 2 3 5 0 6,4 0 1 2 5 8 7 6 3",
            "{\"order\": \"columns\", \"tiles\": \"$S\", \"goal\": [1,8,7,2,0,6,3,4,5]}",
        ],
    );
    all_give("1 2 3/4 5 0", &["order: columns\nsize: 3x2\n1 4 2 5 3 0"]);
    all_refused("counts from 0", &["order: positions\n5 9 2 8 3 4 6 1 7"]);
    all_refused("expected rows or", &["order: diagonals\n%S"]);
    let mut options = ReadOptions::default();
    options.order = Some(tilestar::Order::Rows);
    assert_eq!(read_with("Tiles in their positions\n%S", options.clone()), [spelled("$S")]);
    assert!(read_with("order: columns\n%S", options)[0].contains("contradicts"));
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
        "start: %S\nmetric: mtm\ncolours: AAB/AAB/CC.",
        "# colours: AAB/AAB/CC.\n%S mtm",
        "# metric: mtm\nColours:\nAAB/AAB/CC.\n%S",
    ] {
        assert_eq!(rules(text), std::slice::from_ref(&both), "{text}");
    }
    let rows = (None, "rows".parse().ok());
    assert_eq!(rules("colours: rows\n%S\n%S"), [rows.clone(), rows.clone()]);
    assert_eq!(rules("tiles,metric,colours\n%S,,rows\n%G,,"), [rows, (None, None)]);
    assert_eq!(rules("{\"tiles\": @S, \"metric\": null, \"colours\": \"\"}"), [(None, None)]);
    all_refused("contradicts", &["metric: stm\nstart: %S\nmetric: mtm"]);
    all_refused("either of two", &["start: %S\nmetric: mtm\nstart: %G"]);
    all_refused("other rules", &["Multi-tile metric\n%S", "{\"multiTile\": true, \"tiles\": @S}"]);
    all_refused("is unknown", &["Colours:\nAAB\nAAB\nCC.\n%S"]);
}

#[test]
fn harmless_text_is_read_past() {
    all_give(
        "$S",
        &[
            "Homework 3: sliding tiles\nDate: 2024-08-02\nseed: 7\n&S\nGood luck!",
            "Blank is 0\n%S",
            "# the first 100 boards\n# %G\n%S",
            "&S\nEND",
            "Board size test\n%S",
            "12:30\n%S",
            "```json\n{\"tiles\": @S}\n```",
            "7E+00,2E+00,4E+00\n5,0,6\n8,3,1",
            "{\"id\": null, \"tiles\": @S, \"solved\": false, \"solution\": [4,1,2,3], \"blank\": 4}",
            "| **7** | **2** | **4** |\n|---|---|---|\n| **5** | | **6** |\n| **8** | **3** | **1** |",
        ],
    );
    all_refused(
        "unknown name",
        &[
            "Black: 5\n&S",
            "prices: [1, 2, 3, 4]\n%S",
            "{\"tiles\": @S, \"hex\": true}",
            "move_cost: 2\n%S",
        ],
    );
    all_refused("not one number", &["cost: heavy\n%S", "{\"tiles\": @S, \"cost\": [1, 2]}"]);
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
        "line 3: skipped \"who: Ann\"",
        "line 3: size 3x3, blank \"0\"",
    ];
    let mut heard = notes("Mine\nno,state,who\n1,%S,Ann\n2,%G,");
    assert_eq!(heard.remove(0), ReadNote::Skipped(1));
    assert_eq!(heard, expected.map(|it| ReadNote::Detail(it.into())));
    assert_eq!(notes("goal: first\nseed: 7\n&S").len(), 1);
}

#[test]
fn cubes_come_in_tables_nets_and_faces() {
    let after_r: Cube = "R".parse().unwrap();
    for text in [
        "1. Ri R2 # easy",
        "```csv\nNo,Scramble\n#1,R\n```",
        "Time,Note,Scramble\n5.2,\"one,\ntwo\",R\n",
        "U;F;U;F;R;R;R;R;F;D;F;D;D;B;D;B;L;L;L;L;U;B;U;B",
        "UFUF\nRRRR\nFDFD\nDBDB\nLLLL\nUBUB",
        "   UF\n   UF\nLL FD RR UB\nLL FD RR UB\n   DB\n   DB",
        "UF\nUF\n\nFD RR UB LL\nFD RR UB LL\n\nDB\nDB",
    ] {
        let cubes = CubeTexts::new(text.as_bytes(), None).map(|text| text.unwrap().1.parse());
        assert_eq!(cubes.collect::<Vec<_>>(), [Ok(after_r)], "{text}");
    }
    let timer = "Made by a timer\nsolves/total: 1/1\n\nTime List:\n1. 6.10+  (R U) U'  @2024-01-02";
    let cubes = CubeTexts::new(timer.as_bytes(), None).map(|text| text.unwrap().1.parse());
    assert_eq!(cubes.collect::<Vec<_>>(), [Ok(after_r)]);
    let spaced = "U F\nU F\nL L F D R R U B\nL L F D R R U B\nD B\nD B";
    let last = CubeTexts::new(spaced.as_bytes(), None).last().unwrap();
    assert!(last.unwrap_err().to_string().contains("both as six scrambles and as the facelets"));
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
