//! The README's first command and the guide, typed as they stand.

use std::path::Path;
use std::{env, fs};

use itertools::Itertools;

use crate::sandbox::{Running, Sandbox};

/// A block of a page that this comment precedes takes minutes.
const SLOW: &str = "<!-- slow -->";
/// Lines that begin so give the work and the time, which differ between runs.
const MEASURED: [&str; 2] = ["Expanded:", "Time:"];

/// Each command of the quick `console` blocks, with the lines that the page shows under it.
fn commands_of(page: &str) -> Vec<(String, Vec<String>)> {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
    let blocks = text.split("```console").tuple_windows();
    let quick = blocks.filter(|(before, _)| !before.trim_end().ends_with(SLOW));
    let commands =
        quick.flat_map(|(_, rest)| rest.split("```").next().unwrap().split("\n$ ").skip(1));
    let parted = |command: &str| {
        let mut lines = command.lines().map(str::to_owned);
        (lines.next().unwrap().replace("cargo run --release --", "tilestar"), lines.collect())
    };
    commands.map(parted).collect()
}

/// `…` in a line that is shown stands for any text.
fn is_shown_as(printed: &str, shown: &str) -> bool {
    match shown.split_once('…') {
        _ if MEASURED.iter().any(|it| shown.starts_with(it) && printed.starts_with(it)) => true,
        Some((start, end)) => printed.starts_with(start) && printed.ends_with(end),
        None => printed == shown,
    }
}

#[test]
fn the_quick_commands_print_what_the_pages_show() {
    let programs = Path::new(env!("CARGO_BIN_EXE_tilestar")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let (sandbox, commands) = (Sandbox::warm(), ["README.md", "docs/guide.md"].map(commands_of));
    assert!(!commands[0].is_empty() && commands[1].len() > 15);
    for (line, shown) in commands.concat() {
        let mut command = sandbox.command("sh -c");
        command.arg(&line).env("PATH", &path);
        let ran = Running::start(command).finish();
        let mut printed = ran.out.lines();
        let is_same =
            shown.iter().all(|it| printed.next().is_some_and(|real| is_shown_as(real, it)));
        let is_whole = is_same && printed.next().is_none();
        assert!(
            is_whole && !ran.err.contains("error:"),
            "{line}\nshows {shown:#?}\nbut gave {ran:#?}"
        );
    }
}
