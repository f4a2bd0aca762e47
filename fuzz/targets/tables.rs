//! Tables, graphs and automata. Seed it with `tests/stored/v1/tables`.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use tilestar::{Check, Control, FileInfo};
use tilestar_fuzz::{options, puzzles, resealed, solver};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/stored/v1/tables");
static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let solver = solver(FOLDER.path());
    for stored in fs::read_dir(STORED).unwrap().map(Result::unwrap) {
        let (path, whole) =
            (FOLDER.path().join(stored.file_name()), fs::read(stored.path()).unwrap());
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
});
