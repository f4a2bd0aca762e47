//! Outputs that would destroy something, limits that must be kept, and text that must stay text.

use std::fs::{self, File};

use crate::sandbox::{HARD_5X5, Sandbox};

#[test]
fn no_output_destroys_an_input_or_a_stored_file() {
    let sandbox = Sandbox::empty();
    sandbox.write("c.cat", "AAA BBB CC.");
    sandbox.write("boards", "123456708");
    sandbox.write("moves.txt", "R");
    sandbox.out("tilestar solve 123456708 --checkpoint saved");
    let names = ["c.cat", "boards", "moves.txt", "saved"];
    let contents = || names.map(|name| fs::read(sandbox.path(name)).unwrap());
    let before = contents();
    for line in [
        "solve 123456708 --catalogue c.cat -o c.cat",
        "hint 123456708 --catalogue c.cat -o ./c.cat",
        "solve 123456708 --checkpoint new -o ./new",
        "solve 123456708 --known moves.txt -o moves.txt",
        "solve 123456708 -o saved",
        "resume saved -o saved",
        "checkpoint status saved -o saved",
        "render -f boards moves.txt -o moves.txt",
        "bench -f boards --plot boards",
    ] {
        sandbox.run(&format!("tilestar {line}")).exits(2).says("would destroy");
    }
    assert!(contents() == before && !sandbox.path("new").exists());
}

#[test]
fn an_id_can_neither_steer_a_terminal_nor_run_as_a_formula() {
    let sandbox = Sandbox::empty();
    let id = "a;=1+1\t@b\u{1b}[2J\u{7}\u{9b}\u{202e}";
    let input = serde_json::json!({ "id": id, "board": "123456708" }).to_string();
    for format in ["text", "csv", "json"] {
        let ran = sandbox.run_on(&format!("tilestar solve --format {format}"), &input).exits(0);
        assert!(!ran.out.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{ran:?}");
        match format {
            "csv" => drop(ran.prints("a;'=1+1\t'@b")),
            "json" => assert_eq!(ran.json()[0]["id"], id),
            _ => {}
        }
    }
}

#[test]
fn a_solve_does_not_wait_for_a_table_that_it_does_not_need() {
    let sandbox = Sandbox::empty();
    fs::create_dir(&sandbox.tables).unwrap();
    let lock = File::create(sandbox.tables.join("5x5-6.graph.tilestar-lock")).unwrap();
    lock.lock().unwrap();
    let ran = sandbox.run("tilestar solve fe169b4c0a73d852 --catalogue 6-6-3").exits(0);
    assert!(!ran.prints("52 (proved").err.contains("Waiting"));
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_is_an_error_and_no_crash() {
    let sandbox = Sandbox::empty();
    sandbox.write("large", sandbox.out("tilestar random 100x100 --seed 1"));
    let mut refusals = 0;
    for kilobytes in (30_000..110_000).step_by(13_000) {
        for board in ["-f large", HARD_5X5] {
            let line = format!("tilestar solve {board} --time-limit 300ms --threads 2");
            let ran = sandbox.run(&format!(r#"sh -c 'ulimit -v {kilobytes}; exec "$@"' - {line}"#));
            if ran.code != Some(0) {
                ran.exits(3).says("memory");
                refusals += 1;
            }
        }
    }
    assert!(refusals > 0);
}

#[test]
fn slurm_sets_the_default_memory_limit() {
    let sandbox = Sandbox::empty();
    let mut command = sandbox.command("pdbgen build 4x4 --dry-run");
    command.env("SLURM_MEM_PER_NODE", "100");
    crate::sandbox::Running::start(command).finish().exits(3).says("the limit is 52");
}

/// Each is told by the work that it has left undone, since a test's clock is not to be trusted.
#[test]
fn a_short_time_limit_cuts_grading_and_building_short() {
    let sandbox = Sandbox::empty();
    sandbox.write("goal", sandbox.out("tilestar random 100x100 --walk 0"));
    sandbox.write("moves.txt", "LR".repeat(30_000));
    let grade = sandbox.run("tilestar grade -f goal moves.txt --time-limit 100ms --format json");
    assert!(grade.exits(0).json()[0]["ungraded"].as_u64() > Some(55_000));

    let line = format!("tilestar estimate {HARD_5X5} --effort --time-limit 200ms --format json");
    let reply = sandbox.run(&line).exits(0).json().remove(0);
    assert!(
        reply["pdb"].is_null() && !sandbox.table_names().iter().any(|it| it.starts_with("5x5-6"))
    );
    let [low, likeliest, high] = ["_low", "", "_high"]
        .map(|end| reply[format!("predicted_expansions{end}")].as_f64().unwrap());
    assert!(low < likeliest && likeliest < high && format!("{likeliest:e}").len() <= 6, "{reply}");
}
