//! Building tables.

use std::fs;

use crate::bench::{Bench, Result, median, report};

pub fn building(bench: &Bench) -> Result<()> {
    bench.write("one.cat", "board 5x5 first\ntiles 13,14,18,19,23,24\n")?;
    for (what, flags, runs) in
        [("One 6-tile 5x5 table", "5x5 --catalogue one.cat", 9), ("The 4x4 7-8 pair", "4x4", 3)]
    {
        let line = format!("pdbgen build {flags} --goal first --threads 2 --pdb-dir built");
        // The first run leaves the helper files, which all tables of a shape share.
        report(format_args!("{what}, with its helper files"), bench.run(&line)?);
        let again = || {
            for entry in fs::read_dir(bench.path("built"))? {
                let path = entry?.path();
                if path.extension().is_some_and(|extension| extension == "pdb") {
                    fs::remove_file(path)?;
                }
            }
            bench.run(&line)
        };
        report(what, median(runs, again)?);
    }
    Ok(())
}
