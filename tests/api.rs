//! The `api` module, as a binding calls it: JSON in, JSON out.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use serde::Serialize;
use serde_json::{Value, json};
use tempfile::TempDir;
use tilestar::api::{self, ApiError, ErrorReply, ProgressReply, Route, SolveRequest, Status};
use tilestar::{
    Algorithm, ByteSize, Cancel, Control, Event, Heuristic, Limits, Remedy, Solver, TableStore,
};

const HARDEST_3X3: &str = "8 6 7/2 5 4/3 0 1";

fn request(fields: Value) -> SolveRequest {
    serde_json::from_value(fields).unwrap()
}

fn object(reply: impl Serialize) -> Value {
    serde_json::to_value(reply).unwrap()
}

fn solver_with(limits: Limits) -> (Solver, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let store = TableStore::new(folder.path()).with_limits(limits);
    (Solver::new(store, Some(NonZeroUsize::MIN)).unwrap(), folder)
}

fn solve(fields: Value) -> Result<api::SolveReply, ApiError> {
    api::solve(&request(fields), &solver_with(Limits::default()).0, &Control::new())
}

fn parse(fields: Value) -> Result<api::BoardReply, ApiError> {
    api::parse(&request(fields))
}

fn random(fields: Value) -> Result<api::BoardReply, ApiError> {
    api::random(&request(fields), &solver_with(Limits::default()).0, &Control::new())
}

/// The fields of a reply, less those that vary between runs.
fn without_work(mut reply: Value) -> Value {
    for name in ["expanded", "generated", "seconds", "iterations", "threads", "instruction_set"] {
        reply.as_object_mut().unwrap().remove(name).unwrap();
    }
    reply
}

#[test]
fn a_solve_has_its_documented_fields() {
    let fields = json!({"board": "1 2 0/3 4 5/6 7 8", "goal": "first", "notation": "numbers"});
    let expected = json!({"size": "3x3", "status": "solved", "length": 2, "optimal": true,
        "lower_bound": 2, "moves": "2 1", "notation": "numbers", "goal": "first", "metric": "stm",
        "board": "1 2 0/3 4 5/6 7 8", "algorithm": "auto", "heuristic": "linear-conflict",
        "version": env!("CARGO_PKG_VERSION"), "catalogue": "default"});
    assert_eq!(without_work(object(solve(fields).unwrap())), expected);
}

#[test]
fn a_route_refuses_a_misspelt_field_and_one_that_it_would_ignore() {
    let refuses = |route: &Route, field: &str, value| {
        let error = route.request(json!({field: value}).to_string().as_bytes()).unwrap_err();
        assert!(error.to_string().contains(field), "{}: {error}", route.name);
    };
    Route::ALL.iter().for_each(|route| refuses(route, "gaol", json!("first")));
    for (route, field, value) in [
        ("solve", "moves", json!("R")),
        ("parse", "distance", json!(3)),
        ("random", "board", json!(HARDEST_3X3)),
        ("hint", "start", json!(HARDEST_3X3)),
        ("cube/solve", "goal", json!("first")),
    ] {
        refuses(Route::named(route).unwrap(), field, value);
    }
}

#[test]
fn an_unsolvable_board_is_a_reply_without_a_bound() {
    let reply = solve(json!({"board": "2 1/3 0"})).unwrap();
    assert_eq!((reply.status, reply.optimal), (Status::Unsolvable, false));
    assert_eq!((reply.length, reply.lower_bound, reply.moves), (None, None, None));
}

#[test]
fn a_hint_adds_every_optimal_first_move() {
    let (solver, _folder) = solver_with(Limits::default());
    let hint = api::hint(&request(json!({"board": "0 3/2 1"})), &solver, &Control::new());
    let hint = object(hint.unwrap());
    assert_eq!((&hint["length"], &hint["complete"]), (&json!(6), &json!(true)));
    assert_eq!(hint["first_moves"], json!(["R", "D"]));
}

#[test]
fn progress_follows_a_search_that_is_then_cancelled() {
    let board = random(json!({"size": "8x8", "seed": 1})).unwrap().board;
    let (progress, cancel) = (Mutex::new(ProgressReply::default()), Cancel::new());
    assert_eq!(object(&progress)["stage"], "starting");
    let listener = |event: Event<'_>| {
        progress.lock().unwrap().note(event);
        if object(&progress)["best"].is_u64() {
            cancel.cancel();
        }
    };
    let control = Control::new().cancelled_by(cancel.clone()).reporting_to(&listener);
    let (solver, _folder) = solver_with(Limits::default());
    let fields = json!({"board": board, "time_limit": "none"});
    let reply = api::solve(&request(fields), &solver, &control).unwrap();
    assert_eq!((reply.status, reply.optimal), (Status::Solved, false));
    let last = object(&progress);
    assert_eq!(last["status"], "working");
    assert!(u64::from(reply.length.unwrap().0) <= last["best"].as_u64().unwrap(), "{last}");
}

#[test]
fn the_goal_asked_for_wins_over_that_of_the_text() {
    let board = "goal: first\n1 2/3 0";
    assert_eq!(parse(json!({"board": board})).unwrap().goal_tiles, [0, 1, 2, 3]);
    assert_eq!(parse(json!({"board": board, "goal": "snail"})).unwrap().goal_tiles, [1, 2, 0, 3]);
    assert_eq!(parse(json!({"board": "1 2/3 0"})).unwrap().goal, "last");
}

#[test]
fn a_flat_board_and_a_flat_goal_each_take_the_shape_of_the_other() {
    let flat_board = parse(json!({"board": "4 1 2 5 0 3", "goal": "1 2 3/4 5 0"})).unwrap();
    let flat_goal = parse(json!({"board": "4 1 2/5 0 3", "goal": "1 2 3 4 5 0"})).unwrap();
    assert_eq!((&*flat_board.board, &*flat_board.goal), ("4 1 2/5 0 3", "1 2 3/4 5 0"));
    assert_eq!(flat_board, flat_goal);
}

#[test]
fn a_random_board_is_repeatable_and_reaches_its_goal() {
    let draw = |seed| random(json!({"size": "4x3", "goal": "first", "seed": seed}));
    let drawn = draw(5).unwrap();
    assert!(drawn.solvable && drawn.reaches.contains(&"first".to_owned()));
    assert_eq!(drawn, parse(json!({"board": drawn.board, "goal": "first"})).unwrap());
    assert_eq!(drawn, draw(5).unwrap());
    assert_ne!(drawn, draw(6).unwrap());
}

#[test]
fn a_random_board_may_be_at_a_distance_under_any_rules() {
    for (metric, colours) in [("stm", None), ("mtm", None), ("mtm", Some("rows"))] {
        let drawn =
            random(json!({"size": "3x3", "distance": 9, "metric": metric, "colours": colours}));
        assert_eq!(
            solve(json!({"board": object(drawn.unwrap()).to_string()})).unwrap().length.unwrap().0,
            9
        );
    }
    let refused = random(json!({"size": "3x3", "distance": 32}));
    assert!(matches!(refused, Err(ApiError::Field { name: "distance", .. })));
}

#[test]
fn an_estimate_has_its_effort_only_on_request() {
    let (solver, _folder) = solver_with(Limits::default());
    let estimate = |fields| api::estimate(&request(fields), &solver, &Control::new());
    let [plain, with_effort] = [false, true]
        .map(|it| object(estimate(json!({"board": HARDEST_3X3, "effort": it})).unwrap()));
    assert_eq!([&plain["manhattan"], &plain["pdb"], &with_effort["length"]], [21, 31, 31]);
    assert!(plain.get("length").is_none() && with_effort["optimal"] == true);
    assert!(estimate(json!({"board": format!("metric: mtm\n{HARDEST_3X3}")})).is_err());
}

#[test]
fn moves_are_worked_on_under_the_rules_of_the_fields_or_else_the_text() {
    let ((solver, _folder), control) = (solver_with(Limits::default()), &Control::new());
    let board = "metric: mtm\ncolours: rows\n2 1 3/4 5 6/0 7 8";
    let asked = request(json!({"board": board, "moves": "UDRR"}));
    let grade = object(api::grade(&asked, &solver, control).unwrap());
    assert_eq!([&grade["length"], &grade["optimal_length"]], [3, 1]);
    assert_eq!(grade["mistakes"], json!([{"move": 1, "played": "U", "better": "RR", "lost": 2}]));
    let end = object(api::apply(&asked).unwrap());
    assert_eq!(
        [&end["board"], &end["metric"], &end["colours"]],
        ["2 1 3/4 5 6/7 8 0", "mtm", "rows"]
    );
    assert!(api::render(&asked).unwrap().contains("<animateTransform"));

    let shorten = |fields| api::shorten(&request(fields), &solver, control);
    let in_single_tiles = shorten(json!({"board": board, "moves": "UDRR", "metric": "stm"}));
    assert_eq!(in_single_tiles.unwrap().length.unwrap().0, 2);
    for (field, value) in [("moves", json!("R")), ("moves", json!("L")), ("inverse", json!(true))] {
        let refused = shorten(json!({"board": board, field: value}));
        assert!(matches!(refused, Err(ApiError::Field { name, .. }) if name == field));
    }
}

#[test]
fn remedies_are_worded_as_fields() {
    let cases = [
        ("b12345678", "name_blank", "`blank`"),
        ("4 1 2 5 0 3", "give_size", "`size`"),
        ("1 7 2 4 5 0 6 8 3 1", "give_columns", "`columns`"),
        ("7 2 4 5 0 6 8 3 1 9 10 11", "give_size_or_columns", "`size` or `columns`"),
        ("goal:\nb12345678\n1 2 3 4 5 6 7 0 8", "name_blank", "`blank`"),
    ];
    for (board, remedy, field) in cases {
        let reply = ErrorReply::from(&parse(json!({"board": board})).unwrap_err());
        assert_eq!(object(reply.remedy), remedy, "{reply:?}");
        let advice = reply.error.strip_prefix(reply.reason.as_ref().unwrap()).unwrap();
        assert!(advice.contains(field) && !reply.error.contains("--"), "{reply:?}");
    }
}

#[test]
fn an_error_with_no_remedy_is_only_a_message() {
    let error = parse(json!({"board": "1 2 3/4 5 5/7 8 0"})).unwrap_err();
    let reply = object(ErrorReply::from(&error));
    assert!(reply["status"] == "error" && reply["error"].as_str().unwrap().contains("twice"));
    assert_eq!(reply.as_object().unwrap().len(), 2);
}

#[test]
fn a_bad_field_is_named() {
    for field in ["size", "goal", "columns", "metric", "notation", "algorithm", "time_limit"] {
        let error = solve(json!({"board": HARDEST_3X3, field: "wrong"})).unwrap_err();
        assert!(matches!(error, ApiError::Field { name, .. } if name == field), "{error}");
    }
}

#[test]
fn tables_that_do_not_fit_name_the_limit_and_no_flag() {
    let mut limits = Limits::default();
    limits.memory = ByteSize(1);
    let (solver, _folder) = solver_with(limits);
    let goal = tilestar::Goal::Last.board("4x4".parse().unwrap()).unwrap();
    let refused = solver.build_tables(&goal, &Default::default(), &Control::new()).unwrap_err();
    let error = ApiError::from(tilestar::SolveError::from(refused));
    assert_eq!(error.remedy(), Some(Remedy::RaiseMemory));
    assert!(error.to_string().ends_with("memory limit") && !error.to_string().contains("--"));
}

#[test]
fn algorithms_and_heuristics_have_exact_names() {
    assert_eq!("astar".parse(), Ok(Algorithm::AStar));
    assert_eq!("linear-conflict".parse(), Ok(Heuristic::LinearConflict));
    assert!("manhattan".parse::<Algorithm>().is_err());
}

#[test]
fn a_random_cube_is_solved_by_its_solution() {
    let cube = api::cube::random(&request(json!({"seed": 3})));
    assert_eq!(cube, api::cube::parse(&request(json!({"cube": cube.facelets}))).unwrap());
    let solution = api::cube::solve(&request(json!({"cube": cube.facelets}))).unwrap();
    let end = api::cube::turn(&request(json!({"cube": cube.facelets, "moves": solution.moves})));
    assert_eq!((cube.solved, end.unwrap().solved), (false, true));
}

#[test]
fn a_cube_is_measured_in_the_metric_asked_for() {
    let length = |metric| {
        api::cube::solve(&request(json!({"cube": "R2 U", "metric": metric}))).unwrap().length
    };
    assert_eq!((length("htm"), length("qtm")), (Some(2), Some(3)));
}

#[cfg(feature = "cli")]
mod command_line {
    use super::*;

    fn printed(arguments: &[&str]) -> String {
        let tables = tempfile::tempdir().unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tilestar"));
        command.args(["--threads", "1", "--pdb-dir"]).arg(tables.path()).args(arguments);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    }

    fn printed_json(arguments: &[&str]) -> Value {
        serde_json::from_str(&printed(&[arguments, &["--format", "json"]].concat())).unwrap()
    }

    #[test]
    fn it_prints_the_same_replies_with_the_id_and_line() {
        let (solver, _folder) = solver_with(Limits::default());
        let cases =
            [("4 1 2 5 0 3", "1 2 3/4 5 0"), ("4 1 2/5 0 3", "1 2 3 4 5 0"), ("2 1/3 0", "last")];
        for (board, goal) in cases {
            let asked = request(json!({"board": board, "goal": goal, "notation": "tile"}));
            for command in ["solve", "hint"] {
                let reply = Route::named(command).unwrap().answer(&asked, &solver, &Control::new());
                let mut expected = without_work(serde_json::from_str(&reply.unwrap()).unwrap());
                (expected["id"], expected["line"]) = (json!(null), json!(1));
                let printed = printed_json(&[command, board, "--goal", goal, "--notation", "tile"]);
                assert_eq!(without_work(printed), expected);
            }
        }
    }

    #[test]
    fn it_draws_the_same_boards_and_cubes_and_solves_them_alike() {
        let board = random(json!({"size": "5x3", "goal": "snail", "seed": 9}));
        let arguments = ["random", "5x3", "--goal", "snail", "--seed", "9"];
        assert_eq!(printed(&arguments), format!("goal: snail\n{}\n", board.unwrap().board));

        let cube = api::cube::random(&request(json!({"seed": 9}))).facelets;
        assert_eq!(printed(&["cube", "random", "--seed", "9"]).trim(), cube);
        let solution = api::cube::solve(&request(json!({"cube": cube}))).unwrap();
        assert_eq!(printed_json(&["cube", "solve", &cube]), object(solution));
    }

    #[test]
    fn a_bad_board_keeps_every_field_and_is_told_of_a_flag() {
        let [good, mut bad] =
            ["1 2/0 3", "4 1 2 5 0 3"].map(|it| printed_json(&["solve", it, "--all"]));
        assert!(bad["status"] == "error" && bad["length"].is_null());
        let fields = bad.as_object_mut().unwrap();
        assert!(fields.remove("error").unwrap().as_str().unwrap().contains("--size"));
        assert!(fields.keys().eq(good.as_object().unwrap().keys()));
    }
}
