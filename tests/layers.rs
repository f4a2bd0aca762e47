//! The rules of `docs/architecture.md` that the compiler does not check.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LAYERS: [&str; 15] = [
    "sys",
    "board",
    "notation",
    "container",
    "pdb",
    "heuristic",
    "ida",
    "classic",
    "approx",
    "solver",
    "cube",
    "api",
    "cluster",
    "viewer",
    "cli",
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

/// A layer's lines of code, without its comments and tests.
fn code(layer: &str) -> Vec<(PathBuf, String)> {
    let mut lines = Vec::new();
    for path in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
        let text = fs::read_to_string(&path).unwrap();
        let own = text.lines().take_while(|&line| {
            line != "mod tests {" && !path.to_string_lossy().ends_with("tests.rs")
        });
        let own = own.filter(|line| !line.trim_start().starts_with("//"));
        lines.extend(own.map(|line| (path.clone(), line.to_owned())));
    }
    assert!(!lines.is_empty());
    lines
}

#[test]
fn no_layer_uses_a_later_one() {
    for (place, layer) in LAYERS.iter().enumerate() {
        for (path, line) in code(layer) {
            let later =
                LAYERS[place + 1..].iter().find(|it| line.contains(&format!("crate::{it}")));
            assert_eq!(later, None, "{}: {line}", path.display());
        }
    }
}

#[test]
fn solving_reaches_the_system_only_through_sys() {
    let solving = [
        "board",
        "container",
        "pdb",
        "heuristic",
        "ida",
        "classic",
        "approx",
        "solver",
        "cube",
        "api",
    ];
    for (path, line) in solving.into_iter().flat_map(code) {
        let names_the_clock = line.contains("std::time") && line.contains("Instant");
        let used = ["rayon", "memmap2", "std::thread", "std::fs", "fs4"]
            .iter()
            .any(|it| line.contains(it));
        assert!(!names_the_clock && !used, "{}: {line}", path.display());
    }
}
