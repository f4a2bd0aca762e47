//! Tile costs on the command line.

use serde_json::Value;

use crate::sandbox::Sandbox;

const SMALL: &str = "'8 6 7/2 5 4/3 0 1'";
/// It takes a few million expansions without tables.
pub const PLAIN_HEAVY: &str = "tilestar solve '14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15' --goal first \
                               --costs heavy --heuristic manhattan --format json";

fn reply(sandbox: &Sandbox, line: &str) -> Value {
    sandbox.run(line).exits(0).json().remove(0)
}

#[test]
fn every_command_speaks_of_the_cost() {
    let sandbox = Sandbox::empty();
    let near = "'1 2 3/4 5 6/0 7 8' --costs heavy";
    sandbox
        .run(&format!("tilestar solve {near}"))
        .prints("Cost:     15 (proved optimal)\nLength:   2\n");
    sandbox.run(&format!("tilestar hint {near}")).prints("Cost:     15").prints("Play:     R\n");
    sandbox.run(&format!("tilestar verify {near} RR")).prints("2 moves at a cost of 15");
    sandbox.run(&format!("tilestar estimate {near}")).prints("Manhattan:       15\n");
    sandbox.run(&format!("tilestar solve {near} --summary")).says("Cost");

    let solved = reply(&sandbox, &format!("tilestar solve {SMALL} --costs inverse --format json"));
    assert_eq!(solved["cost"], solved["cost_lower_bound"]);
    assert_eq!(solved["length"], solved["moves"].as_str().unwrap().len());
    let estimate =
        reply(&sandbox, &format!("tilestar estimate {SMALL} --costs inverse --format json"));
    assert_eq!(
        (&estimate["pdb"], &estimate["cost_lower_bound"]),
        (&solved["cost"], &solved["cost"])
    );
    let fractions = "--costs 1,1/2,1/3,1/4,1/5,1/6,1/7,1/8 --format json";
    assert_eq!(
        reply(&sandbox, &format!("tilestar solve {SMALL} {fractions}"))["cost"],
        solved["cost"]
    );
    let effort = reply(
        &sandbox,
        &format!("tilestar estimate {SMALL} --costs inverse --effort --format json"),
    );
    assert_eq!((&effort["optimal"], &effort["cost"]), (&true.into(), &solved["cost"]));
}

#[test]
fn costs_travel_with_their_boards() {
    let sandbox = Sandbox::empty();
    let costs = "--costs 3,1,4,1,5,9,2,6.5";
    let expected = reply(&sandbox, &format!("tilestar solve {SMALL} {costs} --format json"));
    for text in [
        "costs: 3 1 4 1 5 9 2 6.5\n8 6 7\n2 5 4\n3 0 1\n".to_owned(),
        "8 6 7\n2 5 4\n3 0 1\nTile costs = [3, 1, 4, 1, 5, 9, 2, 6.5]\n".to_owned(),
        r#"{"tiles": [8,6,7,2,5,4,3,0,1], "costs": [3,1,4,1,5,9,2,6.5]}"#.to_owned(),
        sandbox.out(&format!("tilestar solve {SMALL} {costs} --format csv")),
        expected.to_string(),
    ] {
        let again = sandbox.run_on("tilestar solve --format json", &text).exits(0).json().remove(0);
        assert_eq!(again["cost"], expected["cost"], "{text}");
    }
    let drawn = sandbox.out("tilestar random 3x3 --costs sqrt");
    sandbox.run_on("tilestar solve", drawn).exits(0).prints("with costs sqrt");
    let mixed = "{\"tiles\": \"1 2/0 3\"}\n{\"tiles\": \"1 2/0 3\", \"costs\": \"heavy\"}";
    sandbox.run_on("tilestar solve --format csv", mixed).exits(0).prints(",heavy,3,3\n");
    sandbox.run_on("tilestar solve", "tiles;cost\n1 2/0 3;0,5").exits(2).says("cost: 12.5");
    sandbox.run_on("tilestar solve", "The costs are heavy\n1 2/0 3").exits(2).says("costs: heavy");
}

#[test]
fn check_compares_the_cost_column() {
    let sandbox = Sandbox::empty();
    let check = |cost: &str| {
        let text = format!("tiles,length,cost\n1 2 3 4 5 6 0 7 8,2,{cost}\n");
        sandbox.run_on("tilestar solve --costs sqrt --check", text)
    };
    check("5.474178").exits(0);
    check("5.47").exits(0);
    check("5.48").exits(3).says("the file says 5.48");
    check("5").exits(3);
    check("").exits(2).says("needs a cost column");
}

#[test]
fn bad_costs_and_other_rules_are_refused() {
    let sandbox = Sandbox::empty();
    for (flags, cause) in [
        ("1,2,3", "needs 8 costs"),
        ("1,2,3,4,5,6,7,0", "tile 8 is 0"),
        ("-1,2,3,4,5,6,7,8", "tile 1 is -1"),
        ("1,inf,3,4,5,6,7,8", "finite"),
        ("1,nan,3,4,5,6,7,8", "finite"),
        ("1,2,3,4,5,6,7,1e9", "10,000 times"),
        ("light", "heavy, inverse, sqrt"),
        ("heavy --metric mtm", "multi-tile"),
        ("heavy --colours rows", "colours"),
        ("heavy --algorithm bfs", "auto and ida"),
        ("heavy --weight 2", "a weight"),
        ("heavy --catalogue 7-8", "catalogue"),
    ] {
        let ran =
            sandbox.run(&format!("tilestar solve {SMALL} --costs {flags}")).exits(2).says(cause);
        assert_eq!(ran.out, "");
    }
    sandbox.run("tilestar grade '1 2/0 3' R --costs heavy").exits(2).says("grading");
    sandbox.run("tilestar random 3x3 --distance 9 --costs heavy").exits(2).says("distance");
    sandbox.run("pdbgen build 5x5 --costs heavy").exits(2).says("16 cells");
}

#[test]
fn tables_are_stored_and_checked_as_others_are() {
    let sandbox = Sandbox::empty();
    sandbox.out("pdbgen build 5x2 --costs sqrt --goal snail");
    let built = sandbox.table_names();
    assert!(built.iter().any(|name| name.ends_with(".costs")), "{built:?}");
    sandbox.out("pdbgen verify --deep");
    sandbox.run("pdbgen list").exits(0).prints("priced");
    let boards = sandbox.out("tilestar random 5x2 --costs sqrt --goal snail --count 20 --seed 1");
    sandbox.run_on("tilestar solve --require-optimal --disable quick-start", boards).exits(0);
    assert_eq!(sandbox.table_names(), built);
    sandbox.out("pdbgen clean");
    assert!(!sandbox.table_names().iter().any(|name| name.ends_with(".costs")));
}

#[test]
fn a_proof_is_saved_split_and_merged() {
    let sandbox = Sandbox::warm();
    let with_tables = PLAIN_HEAVY.replace("--heuristic manhattan", "");
    for (line, file) in [(PLAIN_HEAVY, "plain"), (&with_tables, "tables")] {
        let line = format!("{line} --disk 100M --memory 100M --checkpoint {file}");
        let stopped = reply(&sandbox, &format!("{line} --max-bound 320"));
        assert_eq!(
            (&stopped["optimal"], &stopped["cost_lower_bound"]),
            (&false.into(), &322.into())
        );
        sandbox.run(&line.replace("heavy", "sqrt")).exits(3).says("with costs heavy");
        let mut status =
            reply(&sandbox, &format!("tilestar checkpoint status {file} --format json"));
        for round in 0..20 {
            if status["optimal"] == true {
                break;
            }
            let parts = format!("{file}{round}");
            sandbox.out(&format!(
                "tilestar checkpoint split {file} --parts 2 -o {parts} --memory 100M"
            ));
            let paths = [0, 1].map(|number| format!("{parts}/{number}.part"));
            paths.iter().for_each(|path| drop(sandbox.out(&format!("tilestar resume {path}"))));
            sandbox.out(&format!("tilestar resume {} --check", paths[0]));
            let merge =
                format!("tilestar checkpoint merge {} -o {file} --format json", paths.join(" "));
            status = reply(&sandbox, &merge);
        }
        assert_eq!(status["cost"], 340);
        assert_eq!(reply(&sandbox, &format!("tilestar resume {file} --format json"))["cost"], 340);
    }
}
