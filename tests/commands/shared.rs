//! The published files in `../shared`, read as they are. `.ci/run` runs these where that folder is.

use std::path::Path;

use crate::sandbox::Sandbox;

fn shared(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

fn check(name: &str, flags: &str, boards: usize) {
    let line = format!("tilestar solve {flags} --check --require-optimal --format length");
    let ran = Sandbox::warm().run_on(&line, shared(&format!("data/{name}")));
    assert_eq!(ran.exits(0).out.lines().count(), boards);
}

#[test]
#[ignore = "needs ../shared"]
fn korfs_hundred_on_any_number_of_threads() {
    for flags in ["--threads 1", "--threads 2", "--threads 9", "--catalogue 6-6-3"] {
        check("korf100.tsv", &format!("--goal first {flags}"), 100);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_hardest_boards_of_each_small_shape() {
    for flags in ["--threads 1", "--threads 2", "--threads 9"] {
        check("antipodes17.tsv", flags, 17);
    }
    check("small-boards.tsv", "", 8);
}

#[test]
#[ignore = "needs ../shared"]
fn boards_as_people_write_them() {
    let sandbox = Sandbox::warm();
    for line in shared("cases/boards.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let flags = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let line = format!("tilestar solve --format length {}", shlex::try_join(flags).unwrap());
        let ran = sandbox.run_on(&line, case["text"].as_str().unwrap());
        match case["error"].as_str() {
            Some(word) => drop(ran.exits(2).says(word)),
            None => {
                let lengths = case["lengths"].as_array().unwrap().iter();
                let expected: String = lengths.map(|length| format!("{length}\n")).collect();
                assert_eq!(ran.out, expected, "{case}");
            }
        }
    }
}
