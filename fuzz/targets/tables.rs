//! Tables, colour tables, graphs and automata. Seed it with the `tables` folders of `tests/stored`.

#![no_main]

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use tilestar::{Check, Control, FileInfo};
use tilestar_fuzz::{options, puzzles, resealed, ruled_options, ruled_puzzle, solver};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/stored");
static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

/// Quads are left out, since writing 3 MB for each input would starve the fuzzer.
fn stored_files() -> impl Iterator<Item = PathBuf> {
    let colours = format!("{STORED}/v1-rules-and-quads/tables/3x3-mtm-AAABBBCC_.colours");
    let usual = fs::read_dir(format!("{STORED}/v1/tables")).unwrap();
    usual.map(|entry| entry.unwrap().path()).chain([colours.into()])
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let solver = solver(FOLDER.path());
    for stored in stored_files() {
        let (path, whole) =
            (FOLDER.path().join(stored.file_name().unwrap()), fs::read(&stored).unwrap());
        // The input takes the place of the file whose label it has.
        if data.get(10..20) == whole.get(10..20) {
            fs::write(&path, resealed(data)).unwrap();
            let _ = FileInfo::read(&path).and_then(|info| info.histogram());
            let is_right = solver.check_file(&path, Check::Deep).is_ok();
            assert!(is_right || resealed(data) != whole);
        } else {
            fs::write(&path, whole).unwrap();
        }
    }
    let other = FOLDER.path().join("other");
    fs::write(&other, resealed(data)).unwrap();
    let _ = FileInfo::read(&other).map(|info| info.summary());
    let _ = solver.solve(&puzzles()[0], &options(), &Control::new());
    let _ = solver.solve(&ruled_puzzle(), &ruled_options(), &Control::new());
});
