//! Files of solutions, output files, summaries, and what a result says about its run.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const CLASS: &str = "name,board,moves
ada,1 2 3/0 4 5/7 8 6,RUDRD
bo,1 2 3/0 4 5/7 8 6,RRR
cy,1 2 3/0 4 4/7 8 6,RRD
di,1 2 3/0 4 5/7 8 6,R
ed,1 2 3/4 5 6/7 8 0,
flo,1 2 3/0 4 5/7 8 6,L2U
";

fn column(rows: &[Value], name: &str) -> Value {
    rows.iter().map(|row| row[name].clone()).collect()
}

#[test]
fn each_command_for_solutions_reads_what_solve_writes() {
    let sandbox = Sandbox::empty();
    let boards = [
        json!({"id": "far", "board": "8 6 7/2 5 4/3 0 1"}),
        json!({"id": "one move", "board": "1 2/0 3"}),
        json!({"id": "solved", "board": "1 2/3 0"}),
        json!({"id": "slides", "board": "1 2 0/3 4 5/6 7 8", "goal": "first", "metric": "mtm"}),
        json!({"id": "letters", "board": "A B A/B . A", "goal": "A A A/B B ."}),
    ];
    sandbox.write("boards", boards.map(|it| format!("{it}\n")).concat());
    let expected = sandbox.run("tilestar solve -f boards --format json").exits(0).json();
    for format in ["json", "csv"] {
        for notation in ["blank", "tile", "numbers"] {
            let solved = sandbox
                .out(&format!("tilestar solve -f boards --format {format} --notation {notation}"));
            for command in ["verify", "grade", "shorten"] {
                let line = format!("tilestar {command} -f - --format json");
                let rows = sandbox.run_on(&line, &solved).exits(0).json();
                for name in ["id", "length", "goal", "metric", "colours"] {
                    assert_eq!(column(&rows, name), column(&expected, name), "{line} on {solved}");
                }
                assert!(rows.iter().all(|row| row["notation"] == notation));
            }
        }
    }
}

#[test]
fn a_bad_record_is_named_and_the_others_are_still_judged() {
    let sandbox = Sandbox::empty();
    sandbox.write("class.csv", CLASS);
    let verified = sandbox.run("tilestar verify -f class.csv --format json").exits(2).json();
    assert_eq!(column(&verified, "solved"), json!([true, false, false, false, true, false]));
    assert_eq!(column(&verified, "length"), json!([5, null, null, null, 0, null]));
    sandbox.run("tilestar verify -f class.csv").prints("line 3 (board bo): Not solved: move 3: R");

    let ran = sandbox.run("tilestar grade -f class.csv --format json").exits(2);
    let graded =
        ran.says("line 3 (board bo): move 3").says("line 5 (board di): the moves do not").json();
    assert_eq!(column(&graded, "optimal_length"), json!([3, null, null, null, 0, 3]));
    assert_eq!(graded[5]["notation"], "tile");
    sandbox.run("tilestar grade -f class.csv --format csv").prints(",5,3,true,3,RRD,1,0,");
    let shortened = sandbox.run("tilestar shorten -f class.csv --format moves").out;
    assert_eq!(shortened, "RRD\n?\n?\n?\n\nL2U\n");
}

#[test]
fn a_file_without_moves_is_told_so() {
    for command in ["verify", "grade", "shorten"] {
        let ran = Sandbox::empty().run_on(&format!("tilestar {command} -f -"), "1 2/3 0\n");
        ran.exits(2).says("no key or column `moves`");
    }
}

#[test]
fn every_command_writes_to_a_file_what_it_would_print_and_spares_its_input() {
    let sandbox = Sandbox::empty();
    sandbox.write("solved", "board,moves\n1 2/0 3,R\n");
    sandbox.write("cubes", "R U\n");
    for command in [
        "verify -f solved",
        "grade -f solved",
        "shorten -f solved --format csv --quiet",
        "apply -f solved R",
        "apply ULLU --size 3x3",
        "estimate -f solved",
        "random 3x3 --seed 1",
        "cube solve -f cubes",
        "cube random --seed 1",
        "cube show R",
    ] {
        let printed = sandbox.out(&format!("tilestar {command}"));
        assert_eq!(sandbox.out(&format!("tilestar {command} -o results")), "");
        assert_eq!(sandbox.read("results").lines().next(), printed.lines().next(), "{command}");
        if let Some(input) = command.split(' ').skip_while(|&word| word != "-f").nth(1) {
            sandbox.run(&format!("tilestar {command} -o {input}")).exits(2).says("would destroy");
        }
    }
}

#[test]
fn estimates_are_summed_up_over_the_solvable_boards() {
    let boards = "867254301\n123456708\n213456780\n123456788\n";
    let ran = Sandbox::empty().run_on("tilestar estimate --summary --goal last", boards).exits(2);
    let ran = ran.says("4 boards: 2 solvable, 1 unsolvable, 1 failed");
    let row = ran.err.lines().find(|line| line.starts_with("Manhattan")).unwrap();
    assert_eq!(Vec::from_iter(row.split_whitespace().skip(1)), ["2", "11.00", "1.00", "21.00"]);
}

#[test]
fn a_repeated_bench_gives_its_median_and_spread_and_warns_of_too_many_threads() {
    let (sandbox, cores) = (Sandbox::empty(), std::thread::available_parallelism().unwrap().get());
    let line = "tilestar bench --size 3x3 --simulate 0 --format json --repeat 3";
    sandbox.run(&format!("{line} --threads {} -o runs", cores + 1)).exits(0).says("more than the");
    let runs: Value = serde_json::from_str(&sandbox.read("runs")).unwrap();
    for row in [&runs["generation"][0], &runs["search"][0]] {
        let times = ["seconds_low", "seconds", "seconds_high"].map(|it| row[it].as_f64().unwrap());
        assert!(row["runs"] == 3 && times.is_sorted() && row["spread"].is_f64(), "{row}");
    }
    assert!(!sandbox.run(&format!("{line} --threads 1")).exits(0).err.contains("warning"));
}

#[test]
fn a_result_says_what_made_it() {
    let sandbox = Sandbox::empty();
    sandbox.write("own.cat", "aaa\nabb\nbb.\n");
    let names = ["version", "threads", "instruction_set", "catalogue"];
    for (board, catalogue) in [("867254301", "own.cat"), ("123456789abc0def", "6-6-3")] {
        let line = format!(
            "tilestar solve {board} --catalogue {catalogue} --threads 3 --disable vector --format json"
        );
        let reply = sandbox.run(&line).exits(0).json().remove(0);
        assert_eq!(
            json!(names.map(|it| &reply[it])),
            json!([env!("CARGO_PKG_VERSION"), 3, "portable", catalogue])
        );
    }
}
