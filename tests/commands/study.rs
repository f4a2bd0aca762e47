//! `estimate`, counters, CSV, batches of hints, and `random` at a distance.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use crate::sandbox::{EASY_5X5, Sandbox};

const HARDEST_3X3: &str = "'8 6 7/2 5 4/3 0 1'";

fn rows(csv: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn fields(replies: &[Value], names: &[&str]) -> Vec<Value> {
    replies.iter().map(|reply| names.iter().map(|&name| reply[name].clone()).collect()).collect()
}

#[test]
fn an_estimate_has_each_value_and_goes_on_after_a_bad_board() {
    let sandbox = Sandbox::empty();
    let large = sandbox.out("tilestar apply UL --size 9x9");
    let boards = format!("8 6 7/2 5 4/3 0 1\n1 1 3/4 5 6/7 8 0\n2 1 3/4 5 6/7 8 0\n{large}");
    let replies =
        sandbox.run_on("tilestar estimate --format json", &boards).exits(2).says("line 2").json();
    assert_eq!(
        fields(&replies, &["solvable", "hamming", "manhattan", "linear_conflict", "pdb"]),
        [
            json!([true, 7, 21, 23, 31]),
            json!([null, null, null, null, null]),
            json!([false, 2, 2, 4, null]),
            json!([true, 2, 2, 2, null])
        ]
    );
    let table = rows(&sandbox.run_on("tilestar estimate --format csv", &boards).out);
    assert!(table.len() == 4 && table[0]["manhattan"] == "21" && !table[1]["error"].is_empty());
    sandbox.run(&format!("tilestar estimate {HARDEST_3X3}")).exits(0).prints("Manhattan:       21");
}

#[test]
fn reflection_doubles_the_partitions_of_an_estimate() {
    let sandbox = Sandbox::warm();
    let line = "tilestar estimate fe169b4c0a73d852 --catalogue 6-6-3 --format json";
    let [both, one] = ["", "--disable reflection"]
        .map(|flags| sandbox.run(&format!("{line} {flags}")).exits(0).json().remove(0));
    let values = both["partitions"].as_array().unwrap();
    assert!(values.len() == 2 && values.contains(&one["pdb"]));
    assert_eq!(both["pdb"].as_u64(), values.iter().filter_map(Value::as_u64).max());
}

#[test]
fn the_effort_says_what_it_rests_on() {
    let sandbox = Sandbox::warm();
    let line = format!("tilestar estimate {EASY_5X5} --goal first --effort --time-limit 10ms");
    sandbox.run(&line).exits(0).prints("rests on the best length so far");
    let reply = sandbox.run(&format!("{line} --format json")).exits(0).json().remove(0);
    assert!(reply["lower_bound"].as_u64() < Some(81) && reply["length"].as_u64() >= Some(81));
    assert!(reply["predicted_expansions"].as_f64() > Some(1e6) && reply["optimal"] == false);
    assert!(reply["predicted_seconds"].as_f64() > Some(0.0));
}

#[test]
fn under_other_rules_an_estimate_has_the_effort_alone() {
    let sandbox = Sandbox::empty();
    let line = format!("tilestar estimate {HARDEST_3X3} --metric mtm --effort");
    let replies = sandbox.run(&format!("{line} --format json")).exits(0).json();
    let names = ["manhattan", "pdb", "length", "optimal"];
    assert_eq!(fields(&replies, &names), [json!([null, null, 20, true])]);
    assert!(!sandbox.run(&line).exits(0).prints("multi-tile").out.contains("Manhattan"));
}

#[test]
fn a_solve_tells_its_board_its_search_and_its_iterations() {
    let sandbox = Sandbox::empty();
    let line = format!("tilestar solve {HARDEST_3X3} --algorithm ida --heuristic manhattan");
    let replies = sandbox.run(&format!("{line} --format json")).exits(0).json();
    assert_eq!(
        fields(&replies, &["board", "algorithm", "heuristic", "metric"]),
        [json!(["8 6 7/2 5 4/3 0 1", "ida", "manhattan", "stm"])]
    );
    let iterations = replies[0]["iterations"].as_array().unwrap();
    let expected: Vec<_> = (21..=31).step_by(2).map(|bound| json!([bound, bound < 31])).collect();
    assert_eq!(fields(iterations, &["bound", "complete"]), expected);
    let generated = iterations.iter().map(|it| it["generated"].as_u64()).sum::<Option<u64>>();
    assert_eq!(replies[0]["generated"].as_u64(), generated);
}

#[test]
fn a_summary_has_the_means_of_the_solved_boards() {
    let boards = "8 6 7/2 5 4/3 0 1\n1 2 3/4 5 6/0 7 8\n2 1 3/4 5 6/7 8 0\n1 1 3/4 5 6/7 8 0\n";
    let ran = Sandbox::empty().run_on("tilestar solve --summary --format length -q", boards);
    let ran = ran.exits(2).says("4 boards: 2 optimal, 0 unproved, 1 unsolvable, 1 failed");
    let lengths = ran.err.lines().find(|line| line.starts_with("Length")).unwrap();
    assert!(lengths.split_whitespace().eq(["Length", "16.50", "33"]));
    assert_eq!(ran.out, "31\n2\n-1\n?\n");
}

#[test]
fn a_weighted_answer_is_not_called_optimal() {
    let sandbox = Sandbox::empty();
    let line = format!("tilestar solve {HARDEST_3X3} --heuristic manhattan --weight 3");
    for algorithm in ["ida", "astar"] {
        let line = format!("{line} --algorithm {algorithm}");
        let reply = sandbox.run(&format!("{line} --format json")).exits(0).json().remove(0);
        assert!((31..=93).contains(&reply["length"].as_u64().unwrap()));
        assert!(reply["optimal"] == false && reply["lower_bound"].as_u64() < Some(31));
        sandbox.run(&format!("{line} --require-optimal")).exits(3).prints("not proved");
    }
    sandbox.run(&format!("{line} --algorithm bfs")).exits(2).says("heuristic");
    for weight in ["0.9", "nan", "1000"] {
        sandbox
            .run(&format!("tilestar solve {HARDEST_3X3} --weight {weight}"))
            .exits(2)
            .says("from 1");
    }
}

#[test]
fn csv_has_the_flat_fields_of_the_json() {
    let sandbox = Sandbox::empty();
    for command in ["solve", "hint", "estimate", "estimate --effort"] {
        let run = |format| sandbox.run(&format!("tilestar {command} 123045786 --format {format}"));
        let (reply, row) = (run("json").json().remove(0), rows(&run("csv").out).remove(0));
        let is_compared = |name: &str| name != "iterations" && !name.contains("seconds");
        for (name, value) in reply.as_object().unwrap().iter().filter(|it| is_compared(it.0)) {
            let plain = value.to_string().replace(['"', '[', ']'], "").replace(',', " ");
            assert_eq!(row[name], plain.replace("null", ""), "{command}: {name}");
        }
    }
    let line = "tilestar bench --size 3x3 --threads 1,2 --simulate 0 --format csv";
    let table = rows(&sandbox.out(line));
    let stages: Vec<_> =
        table.iter().map(|row| format!("{} {}", row["stage"], row["threads"])).collect();
    assert_eq!(stages, ["generation 1", "generation 2", "search 1", "search 2"]);
}

#[test]
fn a_cell_that_begins_like_a_formula_stays_text() {
    let ids = ["=1+1", "+1", "-1+2", "@SUM(A1)", "=HYPERLINK(\"x\",\"y\")", "a,\"b\"\n=c"];
    let boards = ids.map(|id| format!("{}\n", json!({"id": id, "board": "1 2/0 3"}))).concat();
    for command in ["solve", "hint", "estimate"] {
        let ran = Sandbox::empty().run_on(&format!("tilestar {command} --format csv"), &boards);
        let cells: Vec<_> =
            rows(&ran.exits(0).out).into_iter().map(|row| row["id"].clone()).collect();
        let guarded =
            |id: &str| if id.starts_with('a') { id.replace('=', "'=") } else { format!("'{id}") };
        assert_eq!(cells, ids.map(guarded));
    }
}

#[test]
fn solve_reads_each_command_s_csv_and_json_back_as_the_same_puzzles() {
    let sandbox = Sandbox::empty();
    let boards = [
        json!({"id": "a", "board": "8 6 7/2 5 4/3 0 1"}),
        json!({"id": "b", "board": "4 1 2/5 0 3", "goal": "1 2 3/4 5 0"}),
        json!({"id": "c", "board": "1 2 0/3 4 5/6 7 8", "goal": "first"}),
        json!({"id": "d", "board": "2 1 3/4 5 6/7 8 0"}),
        // In the notation `numbers`, its moves look like a 2x2.
        json!({"id": "e", "board": "0 1 2 3 4/5 6 7 8 9", "goal": "1 2 3 4 0/5 6 7 8 9"}),
        json!({"id": "f", "board": "1 2/3 0"}),
        json!({"id": "g", "board": "8 6 7/2 5 4/3 0 1", "metric": "mtm"}),
        json!({"id": "h", "board": "2 1 3/4 5 6/0 7 8", "colours": "AAB/CDE/FG."}),
        json!({"id": "i", "board": "8 6 7/2 5 4/3 0 1", "colours": "rows", "metric": "mtm"}),
    ];
    let names = ["id", "board", "goal", "metric", "colours", "length"];
    for (command, count) in [
        ("solve", 9),
        ("solve --notation numbers", 9),
        ("solve --notation tile", 9),
        ("solve --weight 5 --heuristic manhattan", 9),
        ("hint --notation numbers", 9),
        ("estimate --effort", 6),
    ] {
        sandbox.write(
            "boards",
            boards[..count].iter().map(|it| format!("{it}\n")).collect::<String>(),
        );
        let expected =
            fields(&sandbox.run("tilestar solve -f boards --format json").json(), &names);
        for format in ["csv", "json"] {
            let written = sandbox
                .run(&format!("tilestar {command} -f boards --format {format}"))
                .exits(1)
                .out;
            let check = if command.contains("weight") { "" } else { "--check" };
            let read =
                sandbox.run_on(&format!("tilestar solve {check} -q --format json"), &written);
            assert_eq!(
                (fields(&read.json(), &names), &read.err[..]),
                (expected.clone(), ""),
                "{written}"
            );
        }
    }
    for format in ["csv", "json"] {
        sandbox.write("boards", format!("{}\n{}\n", boards[6], boards[7]));
        let refused =
            sandbox.run(&format!("tilestar estimate -f boards --format {format}")).exits(2);
        assert_eq!(sandbox.run_on("tilestar solve --format length", refused.out).out, "20\n2\n");

        let line = "tilestar random 4x2 --goal snail --colours columns --metric mtm --distance 9";
        let written = sandbox.out(&format!("{line} --count 3 --format {format}"));
        let read = sandbox.run_on("tilestar solve --check --format length", written);
        assert_eq!(read.exits(0).out, "9\n9\n9\n");
    }
}

#[test]
fn rules_that_a_text_states_are_used_or_refused() {
    let sandbox = Sandbox::empty();
    sandbox.write("board", r#"{"board": "2 1 3/4 5 6/0 7 8", "metric": "mtm", "colours": "rows"}"#);
    for (command, words) in [
        ("solve -f board", "Length:   1 "),
        ("hint -f board", "Play:     RR"),
        ("verify -f board RR", "Solved in 1 move"),
        ("grade -f board RR", "Best:     1 "),
        ("shorten -f board RLRR", "Length:   1 "),
    ] {
        sandbox.run(&format!("tilestar {command}")).exits(0).prints(words);
    }
    for command in ["estimate -f board", "estimate 123456708 --metric mtm", "bench -f board"] {
        sandbox.run(&format!("tilestar {command}")).exits(2).says("only in the metric stm");
    }
}

#[test]
fn a_length_for_other_rules_is_not_held_against_the_result() {
    let sandbox = Sandbox::empty();
    sandbox.write("solved", sandbox.out(&format!("tilestar solve {HARDEST_3X3} --format csv")));
    let line = "tilestar solve -f solved --metric mtm --format length";
    let ran = sandbox.run(line).exits(0);
    assert_eq!([ran.out, ran.err], ["20\n", ""]);
    sandbox.run(&format!("{line} --check")).exits(2).says("its own metric");
    let wrong = "tiles\tlength\tmetric\n8 6 7 2 5 4 3 0 1\t31\tmtm\n";
    let ran = sandbox.run_on("tilestar solve", wrong).exits(0).says("31 cannot be right");
    assert!(ran.err.contains("multi-tile") && !ran.err.contains("try --goal"), "{ran:?}");
}

#[test]
fn a_check_that_a_limit_leaves_open_does_not_blame_the_file() {
    let file = format!("tiles\tlength\n{EASY_5X5}\t81\n");
    let line = "tilestar solve --goal first --check --heuristic manhattan --algorithm ida --time-limit 1ms";
    Sandbox::empty().run_on(line, file).exits(3).says("not settled");
}

#[test]
fn a_batch_of_hints_agrees_with_the_lengths_of_the_neighbours() {
    let sandbox = Sandbox::warm();
    sandbox.write_boards(60);
    let hints = sandbox.run("tilestar hint -f boards --format json").exits(0).json();
    for step in ["U", "D", "L", "R"] {
        let neighbours = sandbox.run(&format!("tilestar apply -f boards {step}")).exits(2).out;
        let legal = || neighbours.lines().zip(&hints).filter(|(board, _)| *board != "?");
        let boards: String = legal().map(|(board, _)| format!("{board}\n")).collect();
        let solved = sandbox.run_on("tilestar solve --format json", boards).exits(0).json();
        assert!(solved.len() > 30);
        for ((_, hint), next) in legal().zip(solved) {
            let is_named = hint["first_moves"].as_array().unwrap().contains(&json!(step));
            assert_eq!(is_named, next["length"].as_u64() < hint["length"].as_u64(), "{hint}");
        }
    }
}

#[test]
fn a_batch_of_hints_goes_on_after_a_bad_board() {
    let boards = "1 2 3/4 5 6/0 7 8\n1 1 3/4 5 6/7 8 0\n2 1 3/4 5 6/7 8 0\n1 2 3/4 5 0/7 8 6\n";
    let table = rows(&Sandbox::empty().run_on("tilestar hint --format csv", boards).exits(2).out);
    let told: Vec<_> =
        table.iter().map(|row| format!("{} {}", row["status"], row["first_moves"])).collect();
    assert_eq!(told, ["solved R", "error ", "unsolvable ", "solved D"]);
}

#[test]
fn hints_and_estimates_go_to_a_file_that_is_not_their_input() {
    let sandbox = Sandbox::empty();
    sandbox.write("boards", "1 2/0 3\n");
    for (command, field, value) in [("hint", "first_moves", "R"), ("estimate", "manhattan", "1")] {
        let line = format!("tilestar {command} -f boards --format csv");
        assert_eq!(sandbox.out(&format!("{line} -o out")), "");
        assert_eq!(rows(&sandbox.read("out"))[0][field], value);
        sandbox.run(&format!("{line} -o ./boards")).exits(2).says("destroy");
        assert_eq!(sandbox.read("boards"), "1 2/0 3\n");
    }
}

#[test]
fn random_boards_have_the_distance_or_at_most_the_walk() {
    let sandbox = Sandbox::warm();
    let lengths = |boards: &str| -> Vec<u32> {
        let solved = sandbox.run_on("tilestar solve --goal snail --format length", boards).exits(0);
        solved.out.lines().map(|line| line.parse().unwrap()).collect()
    };
    let line = "tilestar random 4x4 --goal snail --count 200 --seed 1";
    let boards = sandbox.out(&format!("{line} --distance 30"));
    assert_eq!(boards, sandbox.out(&format!("{line} --distance 30 --threads 1")));
    assert!(
        lengths(&boards) == [30; 200]
            && boards.lines().skip(1).collect::<HashSet<_>>().len() == 200
    );
    let walked = lengths(&sandbox.out(&format!("{line} --walk 15")));
    assert!(walked.contains(&15) && walked.iter().all(|length| *length <= 15 && length % 2 == 1));

    sandbox.run("tilestar random 3x3 --distance 25 --metric mtm").exits(2).says("more than 24");
    sandbox.run("tilestar random 3x3 --distance 32").exits(2).says("more than 31");
    sandbox.run("tilestar random 9x9 --distance 300 --time-limit 50ms").exits(3).says("--walk");
    sandbox.run("tilestar random 3x3 --distance 3 --walk 3").exits(2);
}

#[test]
fn the_help_lists_each_command_once_in_its_group() {
    let help = Sandbox::empty().out("tilestar --help");
    let order = [
        "Solving:",
        "  solve ",
        "Working with",
        "  grade ",
        "Studying",
        "  estimate ",
        "  man ",
        "--threads <",
    ];
    assert!(order.iter().all(|words| help.matches(words).count() == 1), "{help}");
    assert!(order.map(|words| help.find(words)).is_sorted(), "{help}");
}
