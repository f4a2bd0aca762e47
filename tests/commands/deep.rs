//! Walking distance, and `--max-bound`.

use serde_json::json;

use crate::sandbox::Sandbox;

/// The 4×4 goal turned half a turn, of 78 moves. It is its own mirror image.
const TURNED: &str = "0fedcba987654321";
/// With so little memory the pattern tables are small, and walking distance joins them.
pub const SLOW_AND_DEEP: &str =
    "tilestar solve --disable beam,vector --memory 250K -v --format json 0fedcba987654321";

#[test]
fn the_large_table_is_built_only_when_asked_for_and_gives_the_published_value() {
    let sandbox = Sandbox::empty();
    sandbox.write("small", "board 5x5 last\ntiles 1,2\n");
    let turned =
        Vec::from_iter([0].into_iter().chain((1..25).rev()).map(|it| it.to_string())).join(" ");
    let walking = |flags: &str| {
        let line = format!("tilestar estimate {turned} --catalogue small --format json {flags}");
        sandbox.run(&line).exits(0).json()[0]["walking"].clone()
    };
    assert_eq!(walking(""), json!(null));
    sandbox.run("pdbgen build 5x5 --walking --dry-run").exits(0).prints("525.2 MB new");
    // Spiegel's value.
    assert_eq!(walking("--heuristic walking"), 144);
    assert_eq!(walking(""), 144);
    sandbox.run("pdbgen build 5x5 --walking --dry-run").exits(0).prints("0 must be built");
}

#[test]
fn a_small_table_is_built_listed_and_verified_like_the_others() {
    let sandbox = Sandbox::empty();
    sandbox.run("pdbgen build 4x3 --walking --goal snail").exits(0);
    assert_eq!(sandbox.table_names(), ["3x4-1.walking", "4x3-1.walking"]);
    sandbox.run("pdbgen list").exits(0).prints("walking distance");
    sandbox.run("pdbgen verify --deep").exits(0).says("of which 0 failed");
    sandbox.run("pdbgen build 6x4 --walking").exits(2).says("walking distance");
    sandbox.out("pdbgen clean");
    assert!(sandbox.table_names().is_empty());
}

#[test]
fn it_is_a_heuristic_of_every_informed_search() {
    let sandbox = Sandbox::empty();
    for algorithm in ["auto", "ida", "astar"] {
        let line = format!(
            "tilestar solve 867254301 --heuristic walking --algorithm {algorithm} --format json"
        );
        let reply = sandbox.run(&line).exits(0).json().remove(0);
        assert_eq!(
            json!([reply["length"], reply["optimal"], reply["heuristic"]]),
            json!([31, true, "walking"])
        );
    }
    let large = sandbox.out("tilestar apply UL --size 9x9");
    let replies =
        sandbox.run_on("tilestar estimate --heuristic walking --format json", &large).json();
    assert_eq!(json!([replies[0]["walking"], replies[0]["manhattan"]]), json!([null, 2]));
    sandbox
        .run_on("tilestar solve --heuristic walking --algorithm ida", &large)
        .exits(2)
        .says("walking distance");
}

#[cfg(unix)]
#[test]
fn a_search_with_both_cuts_resumes_within_an_iteration() {
    Sandbox::empty()
        .run(SLOW_AND_DEEP)
        .exits(0)
        .says("and walking distance")
        .prints(r#""length":78"#);
    crate::interruptions::stop_kill_and_resume(SLOW_AND_DEEP, |saving| {
        format!("{saving} --threads 5")
    });
}

#[test]
fn a_search_stops_past_its_last_bound() {
    let sandbox = Sandbox::warm();
    for (bound, proved) in [(0, 60), (73, 74), (74, 76), (76, 78), (500, 78)] {
        let line = format!("tilestar solve {TURNED} --max-bound {bound} --format json");
        let reply = sandbox.run(&line).exits(0).json().remove(0);
        let lower_bound = reply["lower_bound"].as_u64().unwrap();
        assert!(lower_bound == proved || (bound == 0 && lower_bound < 74), "{reply}");
        assert_eq!(reply["optimal"], reply["length"] == lower_bound);
    }
    for algorithm in ["ida --heuristic manhattan", "astar --heuristic manhattan", "bfs"] {
        let line = format!("tilestar solve 867254301 --max-bound 23 --algorithm {algorithm}");
        sandbox.run(&line).exits(3).says("stopped past --max-bound").says("at least 25 moves");
    }
    let predicted = |flags: &str| {
        let line = format!(
            "tilestar estimate {} --goal first --effort --time-limit 10ms --format json {flags}",
            crate::sandbox::HARDER_5X5
        );
        sandbox.run(&line).exits(0).json()[0]["predicted_expansions"].as_f64().unwrap()
    };
    assert!(10.0 * predicted("--max-bound 88") < predicted(""));
}
