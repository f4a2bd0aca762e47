//! `pdbgen`, and how `solve` treats stored tables.

use std::fs;

use crate::sandbox::Sandbox;

pub const BUILD: &str = "pdbgen build 4x4 --catalogue 6-6-3";
pub const SOLVE: &str = "tilestar solve fe169b4c0a73d852 --catalogue 6-6-3";
pub const SOLVED: &str = "52 (proved optimal)";

fn a_table(sandbox: &Sandbox) -> String {
    sandbox.table_names().into_iter().find(|name| name.ends_with(".pdb")).unwrap()
}

#[test]
fn tables_are_built_described_verified_and_cleaned() {
    let sandbox = Sandbox::empty();
    sandbox.run(BUILD).exits(0).says("Building 2 tables");
    let size = |name: &String| sandbox.tables.join(name).metadata().unwrap().len();
    assert!(sandbox.table_names().iter().map(size).sum::<u64>() < 5_000_000);
    assert_eq!(sandbox.run(SOLVE).prints(SOLVED).err, "");

    let table = a_table(&sandbox);
    sandbox.run("pdbgen list").exits(0).prints(&table);
    sandbox.run(&format!("pdbgen info {table}")).exits(0).prints("       0  1\n");
    sandbox.run("pdbgen verify --deep").exits(0).says("of which 0 failed");

    let foreign = ["3x3-4.graph", "mine.pdb", "notes.txt"];
    foreign.iter().for_each(|name| sandbox.write(&format!("tables/{name}"), "not Tilestar's"));
    sandbox.out("pdbgen clean");
    assert_eq!(sandbox.table_names(), foreign);
}

#[test]
fn a_build_that_cannot_fit_is_refused_before_it_starts() {
    let sandbox = Sandbox::empty();
    sandbox.run("pdbgen build 5x5 --dry-run").exits(0).prints("Disk:").prints("Memory:");
    sandbox.run("pdbgen build 5x5 --disk 100M").exits(3).says("--disk");
    sandbox.run("pdbgen build 4x4 --memory 100M").exits(3).says("--memory");
    sandbox.run("pdbgen build 9x8").exits(2).says("64");
    assert!(sandbox.table_names().is_empty());
}

#[test]
fn a_users_catalogue_is_used_unless_it_would_overestimate() {
    let sandbox = Sandbox::empty();
    let line = "tilestar solve 867254301 --catalogue mine.cat";
    for (lists, cause) in [("1,2,3 3,4", "counted twice"), ("1,2 9", "not on the board")] {
        sandbox.write("mine.cat", format!("board 3x3 last\ntiles {lists}"));
        sandbox.run(line).exits(2).says("line 2").says(cause);
    }
    sandbox.write("mine.cat", "AAA\nBB-\nB-.\n");
    sandbox.run(line).exits(0).prints("31 (proved optimal)");
    assert!(a_table(&sandbox).starts_with("3x3-3-"));
}

#[test]
fn a_damaged_file_is_named_and_built_again() {
    let sandbox = Sandbox::empty();
    sandbox.out(BUILD);
    for name in sandbox.table_names() {
        let path = sandbox.tables.join(&name);
        let whole = fs::read(&path).unwrap();
        let mut damaged = whole.clone();
        damaged[whole.len() / 2] ^= 1;
        fs::write(&path, damaged).unwrap();
        sandbox.run("pdbgen verify").exits(3).says(&name);
        sandbox.run(SOLVE).exits(0).says(&name).prints(SOLVED);
        assert!(fs::read(&path).unwrap() == whole);
    }
}

#[test]
fn a_newer_format_is_refused_by_name_and_kept() {
    let sandbox = Sandbox::empty();
    sandbox.out(BUILD);
    let name = a_table(&sandbox);
    let path = sandbox.tables.join(&name);
    let mut newer = fs::read(&path).unwrap();
    newer[8] += 1;
    fs::write(&path, &newer).unwrap();
    for line in [SOLVE, BUILD, "pdbgen verify"] {
        sandbox.run(line).exits(3).says(&name).says("newer Tilestar");
    }
    sandbox.out("pdbgen clean");
    assert!(fs::read(&path).unwrap() == newer);
}
