//! The published files in `../shared`, read as they are. `.ci/run` runs these where that folder is.

use std::path::Path;

use serde_json::{Value, json};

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
fn korfs_hundred_with_heavy_tiles() {
    check("korf100-heavy.tsv", "--goal first --costs heavy --threads 3", 100);
}

#[test]
#[ignore = "needs ../shared"]
fn the_hardest_boards_of_each_small_shape() {
    for flags in ["--threads 1", "--threads 2", "--threads 9"] {
        check("antipodes17.tsv", flags, 17);
    }
    check("small-boards.tsv", "", 8);
}

/// Runs a case, and says what is wrong with the result, if anything.
fn fault_in(case: &Value, sandbox: &Sandbox) -> Option<String> {
    let flags = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
    let command = case["command"].as_str().unwrap_or("solve");
    let line = format!("tilestar {command} --format json {}", shlex::try_join(flags).unwrap());
    let text = case["text"].as_str().unwrap();
    let bytes = match case["encoding"].as_str() {
        Some("utf-16") => {
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
        }
        _ => text.as_bytes().to_vec(),
    };
    let ran = sandbox.run_on(&line, bytes);
    let length = |reply: &Value| match reply["status"].as_str() {
        Some("unsolvable") => json!(-1),
        _ => reply["length"].clone(),
    };
    let lengths: Vec<Value> = ran.json().iter().map(length).collect();
    let is_solved = case["error"].is_null() && case["lengths"] == json!(lengths);
    let allowed = case["lengths"].as_array().cloned().unwrap_or_default();
    let has_other_length = lengths.iter().any(|it| !it.is_null() && !allowed.contains(it));
    let word = case["error"].as_str().or(case["or_error"].as_str()).map(str::to_lowercase);
    let is_refused =
        ran.code == Some(2) && word.is_some_and(|it| ran.err.to_lowercase().contains(&it));
    (!is_solved && (!is_refused || has_other_length)).then(|| format!("{}: {ran:?}", case["name"]))
}

#[test]
#[ignore = "needs ../shared"]
fn boards_and_cubes_as_people_write_them() {
    let sandbox = Sandbox::warm();
    for name in ["boards", "misread", "cubes", "doubtful"] {
        let cases = shared(&format!("cases/{name}.jsonl"));
        let cases = cases.lines().map(|line| serde_json::from_str(line).unwrap());
        let faults: Vec<_> = cases.filter_map(|case| fault_in(&case, &sandbox)).collect();
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
