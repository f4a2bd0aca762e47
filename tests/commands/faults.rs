//! Crashes, full and read-only disks, rival processes, and input past the limits.

use std::collections::BTreeSet;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::time::Duration;

use crate::sandbox::{Running, Sandbox, is_root, signal, wait_until};
use crate::tables::{BUILD, SOLVE, SOLVED};

fn is_temporary(name: &str) -> bool {
    name.ends_with(".tilestar-partial") || name.ends_with(".tilestar-lock")
}

/// Each finished file, with what changes if it is written again.
fn finished_files(sandbox: &Sandbox) -> BTreeSet<(String, u64, i64)> {
    let stamp = |name: String| {
        let metadata = sandbox.tables.join(&name).metadata().unwrap();
        (name, metadata.ino(), metadata.mtime_nsec())
    };
    sandbox.table_names().into_iter().filter(|name| !is_temporary(name)).map(stamp).collect()
}

#[test]
fn killing_a_build_leaves_no_bad_file_and_loses_no_finished_one() {
    let sandbox = Sandbox::empty();
    let line = "pdbgen build 5x5 --catalogue 6-6-6-6";
    let is_writing =
        || sandbox.table_names().iter().any(|name| name.ends_with(".tilestar-partial"));
    let (mut rng, mut torn_writes) = (fastrand::Rng::with_seed(1), 0);
    for round in 0..10 {
        let (before, mut build) = (finished_files(&sandbox), sandbox.start(line));
        if round % 3 == 0 {
            wait_until(|| is_writing() || build.has_ended());
        } else {
            std::thread::sleep(Duration::from_millis(rng.u64(..1200)));
        }
        drop(build);
        torn_writes += usize::from(is_writing());
        sandbox.out("pdbgen verify");
        assert!(finished_files(&sandbox).is_superset(&before));
    }
    assert!(torn_writes > 0);
    sandbox.out(line);
    assert!(!sandbox.table_names().iter().any(|name| is_temporary(name)));
}

#[test]
fn two_processes_build_each_table_once() {
    let sandbox = Sandbox::empty();
    fs::create_dir(&sandbox.tables).unwrap();
    let lock = File::create(sandbox.tables.join("4x4-6.graph.tilestar-lock")).unwrap();
    lock.lock().unwrap();
    let mut rivals = [sandbox.start(BUILD), sandbox.start(SOLVE)];
    rivals.iter_mut().for_each(|rival| rival.until_it_says("Waiting"));
    lock.unlock().unwrap();
    let mut seen = BTreeSet::new();
    wait_until(|| {
        let have_ended = rivals.iter_mut().all(Running::has_ended);
        seen.append(&mut finished_files(&sandbox));
        have_ended
    });
    assert_eq!(seen, finished_files(&sandbox));
    let [build, solve] = rivals.map(Running::finish);
    build.exits(0);
    solve.exits(0).prints(SOLVED);
    sandbox.out("pdbgen verify");
}

#[test]
fn cleaning_does_not_disturb_a_solve() {
    let sandbox = Sandbox::empty();
    sandbox.write_boards(100);
    let line = "tilestar solve -f boards --catalogue 6-6-3 --format length -v";
    let mut solve = sandbox.start(line);
    solve.until_it_says("bound");
    signal(solve.child.id(), libc::SIGSTOP);
    sandbox.out("pdbgen clean");
    assert!(sandbox.table_names().is_empty() && !solve.has_ended());
    signal(solve.child.id(), libc::SIGCONT);
    assert_eq!(solve.finish().exits(0).out, sandbox.out(line));
}

/// A limit on file size fails a write part of the way, as a full disk does.
fn on_a_full_disk(blocks: usize, line: &str) -> String {
    format!(r#"sh -c 'trap "" XFSZ; ulimit -f {blocks}; exec "$@"' - {line}"#)
}

#[test]
fn a_full_disk_fails_a_build_but_not_a_solve() {
    let sandbox = Sandbox::empty();
    sandbox.run(&on_a_full_disk(500, BUILD)).exits(3).says("tables/4x4-");
    sandbox.run(&on_a_full_disk(500, SOLVE)).exits(0).says("kept in memory").prints(SOLVED);
    assert!(!sandbox.table_names().iter().any(|name| is_temporary(name)));
    sandbox.out("pdbgen verify");
}

#[test]
fn a_full_disk_fails_an_output_or_a_checkpoint_and_keeps_the_last_one() {
    let sandbox = Sandbox::warm();
    sandbox.out(BUILD);
    sandbox.write_boards(100);
    let line = "tilestar solve -f boards --catalogue 6-6-3";
    sandbox.run(&on_a_full_disk(2, &format!("{line} -o out"))).exits(3).says("cannot write");
    let saving = format!("{line} --format length --checkpoint saved");
    sandbox.run(&on_a_full_disk(2, &saving)).exits(3).says("checkpoint saved");
    let finished =
        sandbox.run(&on_a_full_disk(32, &saving)).exits(0).says("cannot save checkpoint");
    assert_eq!(finished.out.lines().count(), 100);
    assert!(sandbox.path("saved").exists() && !sandbox.has_partial_file());
    assert_eq!(sandbox.out(&saving).lines().count(), 100);
}

#[test]
fn a_read_only_cache_is_used_as_it_is() {
    let sandbox = Sandbox::empty();
    sandbox.out(BUILD);
    fs::remove_file(sandbox.tables.join("4x4-6.graph")).unwrap();
    let before = finished_files(&sandbox);
    // Root may write anywhere, so it runs a copy of the program as another user.
    sandbox.out("cp tilestar ./solver");
    let allow = |name, mode| fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode));
    allow(".", 0o755).and(allow("tables", 0o555)).unwrap();
    let mut command = sandbox.command(&SOLVE.replace("tilestar", "./solver"));
    if is_root() {
        command.uid(65534);
    }
    let ran = Running::start(command).finish();
    allow("tables", 0o755).unwrap();
    ran.exits(0).says("kept in memory").prints(SOLVED);
    assert_eq!(finished_files(&sandbox), before);
}

#[cfg(target_os = "linux")]
#[test]
fn input_past_the_limits_gets_a_short_refusal_in_little_memory() {
    let sandbox = Sandbox::empty();
    let numbers = |count: usize| (0..count).map(|tile| format!("{tile} ")).collect::<String>();
    sandbox.write("wide", numbers(101 * 101));
    sandbox.write("long", numbers(3_000_000));
    sandbox.write("deep", "[".repeat(500_000));
    sandbox.write("deep-lines", "[\n".repeat(500_000));
    sandbox.write("header", "4000000000 4000000000\n1 2\n3 0\n");
    let files = ["wide", "long", "deep", "deep-lines", "header", "/dev/zero"];
    let others = [
        "tilestar random 101x2",
        "tilestar cube solve -f /dev/zero",
        "tilestar solve 123456708 --catalogue /dev/zero",
        "pdbgen build 4000000000x2",
    ];
    let solves = files.map(|file| format!("tilestar solve -f {file}"));
    for line in solves.iter().map(String::as_str).chain(others) {
        let capped = format!(r#"sh -c 'ulimit -v 2000000; exec "$@"' - {line}"#);
        let ran = sandbox.run(&capped).exits(2);
        assert!((10..500).contains(&ran.err.len()), "{line}: {}", ran.err);
    }
}
