//! Limits on memory, disk, time and threads.

#[cfg(target_os = "linux")]
use crate::sandbox::HARD_5X5;
use crate::sandbox::Sandbox;
use crate::tables::SOLVED;

#[cfg(target_os = "linux")]
#[test]
fn a_cap_on_addresses_stops_a_search_and_the_batch_goes_on() {
    let sandbox = Sandbox::empty();
    sandbox.write("boards", format!("{HARD_5X5}\n{HARD_5X5}\n867254301\n"));
    let cases = [
        ("-v", "bfs", "limit of 102.4 MB"),
        ("-v", "bfs --memory 10G", "stopped"),
        ("-d", "bidirectional --memory 10G", "stopped"),
        ("-v", "astar --heuristic manhattan --memory 10G", "stopped"),
    ];
    for (cap, search, words) in cases {
        let line =
            format!("tilestar solve -f boards --format length --threads 2 --algorithm {search}");
        let ran = sandbox.run(&format!(r#"sh -c 'ulimit {cap} 200000; exec "$@"' - {line}"#));
        assert_eq!(ran.exits(3).says(words).out, "?\n?\n31\n");
    }
}

#[test]
fn far_more_threads_than_cores_are_cut_down_with_a_warning() {
    let sandbox = Sandbox::empty();
    let board = sandbox.out("tilestar random 7x7 --seed 1");
    let ran = sandbox.run_on("tilestar solve --time-limit 300ms --threads 4096", board);
    ran.exits(0).says("4096 threads are too many").prints("not proved optimal");
}

#[test]
fn tables_that_do_not_fit_give_way_to_smaller_ones_unless_they_are_named() {
    for limit in ["--disk", "--memory"] {
        let sandbox = Sandbox::empty();
        let line = format!("tilestar solve {limit} 50M --disable quick-start");
        let ran = sandbox.run_on(&line, "fe169b4c0a73d852\n".repeat(3)).exits(0).says(limit);
        assert_eq!((ran.out.matches(SOLVED).count(), ran.err.lines().count()), (3, 1), "{ran:?}");
        sandbox.run(&format!("{line} fe169b4c0a73d852 --catalogue 7-8")).exits(3).says(limit);
    }
}

#[test]
fn under_any_time_limit_tables_are_kept_and_noted_once() {
    for (catalogue, note, table) in
        [("6-6-3", "built once and kept", "4x4-6-"), ("default", "smaller ones", "4x4-3-")]
    {
        let sandbox = Sandbox::empty();
        sandbox.write_boards(100);
        let line = format!("tilestar solve -f boards --catalogue {catalogue} --time-limit 1ms");
        let ran = sandbox.run(&line).exits(0).says(note);
        assert_eq!(ran.err.lines().count(), 1, "{}", ran.err);
        assert!(sandbox.table_names().iter().any(|name| name.starts_with(table)));
    }
}

#[test]
fn a_time_too_long_to_hold_is_bad_usage() {
    let line = "tilestar solve 867254301 --time-limit";
    Sandbox::empty().run(&format!("{line} '18446744073709551615s 1000ms'")).exits(2);
}
