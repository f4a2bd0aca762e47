//! Seed it with the parts in `tests/stored/v1-parts`.

#![no_main]

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use tilestar::{ByteSize, Checkpoint, Control, Length, Limits, Part, Solver, TableStore};
use tilestar_fuzz::{options, resealed};

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
static SOLVER: LazyLock<Solver> = LazyLock::new(|| {
    // A part names its tables, and large ones would only slow the fuzzer.
    let mut limits = Limits::default();
    limits.memory = ByteSize(1_000_000);
    Solver::without_threads(TableStore::in_memory().with_limits(limits))
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/stored/v1-parts");
    let (path, merged) = (FOLDER.path().join("0.part"), FOLDER.path().join("merged"));
    std::fs::write(&path, resealed(data)).unwrap();
    // Part 1 has not been searched, so no first part can complete the split.
    let parts: [PathBuf; 2] = [path.clone(), stored.join("1.part")];
    if let Ok(status) = Checkpoint::merge(&parts, &merged) {
        assert_eq!(status.lower_bound, Length(50));
        std::fs::remove_file(&merged).unwrap();
    }
    assert!(!merged.exists());
    if let Ok(mut part) = Part::afresh(&path) {
        let _ = SOLVER.run_part(&mut part, &options(), &Control::new());
    }
});
