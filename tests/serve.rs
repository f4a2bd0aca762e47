//! `tilestar serve`, through real connections to the real program.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;
use tilestar::{Board, Goal, Notation, Puzzle};

const HARDEST_3X3: &str = "8 6 7/2 5 4/3 0 1";
const SLOTS: usize = 4;
const PATIENCE: Duration = Duration::from_secs(60);

struct Server {
    process: Child,
    port: u16,
    token: String,
    tables: TempDir,
}

struct Response {
    code: u16,
    head: String,
    body: BufReader<TcpStream>,
}

fn tilestar(tables: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilestar"));
    command.args(["--quiet", "--threads", "1", "--pdb-dir"]).arg(tables.path());
    command
}

impl Server {
    fn start() -> Server {
        let tables = tempfile::tempdir().unwrap();
        let mut command = tilestar(&tables);
        let mut process =
            command.args(["serve", "--port", "0"]).stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap();
        let address = address.unwrap();
        let rest = address.strip_prefix("http://127.0.0.1:").unwrap();
        let (port, token) = rest.split_once("/?token=").unwrap();
        Server { process, port: port.parse().unwrap(), token: token.to_owned(), tables }
    }

    /// With the token.
    fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\nAuthorization: Bearer {}\r\n", self.port, self.token)
    }

    /// HTTP/1.0 spares the tests a decoder for chunks.
    fn send(&self, target: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let length = body.len();
        let request =
            format!("{target} HTTP/1.0\r\n{headers}Content-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn begin(&self, route: &str, fields: &Value) -> TcpStream {
        self.send(&format!("POST /api/{route}"), &self.host(), &fields.to_string())
    }

    fn post(&self, route: &str, fields: Value) -> Response {
        Response::read(self.begin(route, &fields))
    }

    fn answer(&self, route: &str, fields: Value) -> Value {
        let mut response = self.post(route, fields);
        let answer = response.line();
        assert_eq!(response.code, 200, "{answer}");
        answer
    }

    /// A search that needs no tables, and never ends by itself.
    fn endless(&self, job: &str, stream: bool) -> Value {
        let board = &self.answer("random", json!({"size": "10x10", "seed": 1}))["board"];
        json!({"board": board, "time_limit": "none", "job": job, "stream": stream})
    }

    fn wait_for_code(&self, code: u16, fields: Value) {
        let start = Instant::now();
        while self.post("solve", fields.clone()).code != code {
            assert!(start.elapsed() < PATIENCE, "the answer never became {code}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Response {
    fn read(stream: TcpStream) -> Response {
        let (mut body, mut head) = (BufReader::new(stream), String::new());
        while body.read_line(&mut head).unwrap() > "\r\n".len() {}
        Response { code: head.split(' ').nth(1).unwrap().parse().unwrap(), head, body }
    }

    fn line(&mut self) -> Value {
        serde_json::from_str(&(&mut self.body).lines().next().unwrap().unwrap()).unwrap()
    }

    fn line_where(&mut self, suits: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.line()).find(suits).unwrap()
    }

    #[track_caller]
    fn assert_refused(mut self, code: u16, word: &str) {
        let answer = self.line();
        assert_eq!((self.code, &answer["status"]), (code, &json!("error")), "{answer}");
        assert!(answer["error"].as_str().unwrap().contains(word), "{answer}");
    }
}

#[track_caller]
fn assert_unproved_solution(request: &Value, answer: &Value) {
    assert_eq!((&answer["status"], &answer["optimal"]), (&json!("solved"), &json!(false)));
    assert!(answer["lower_bound"].as_u64().unwrap() < answer["length"].as_u64().unwrap());
    let board: Board = request["board"].as_str().unwrap().parse().unwrap();
    let moves = Notation::Blank.read(&board, answer["moves"].as_str().unwrap()).unwrap();
    assert!(Puzzle::new(board, &Goal::Last).unwrap().is_solved_by(&moves));
}

#[test]
fn the_page_comes_with_a_strict_policy() {
    let server = Server::start();
    for (path, kind) in [("/", "text/html"), ("/main.js", "text/javascript")] {
        let mut response = Response::read(server.send(&format!("GET {path}"), &server.host(), ""));
        assert_eq!(response.code, 200);
        assert!(response.head.contains(kind));
        assert!(response.head.contains("content-security-policy: default-src 'none'"));
        assert!(response.body.read_to_end(&mut Vec::new()).unwrap() > 0);
    }
}

#[test]
fn answers_agree_with_the_command_line() {
    let server = Server::start();
    let cases = [
        ("solve", "board", HARDEST_3X3),
        ("solve", "board", "2 1 3/4 5 6/7 8 0"),
        ("hint", "board", HARDEST_3X3),
        ("cube/solve", "cube", "R U2 F' L"),
    ];
    for (route, field, text) in cases {
        let mut command = tilestar(&server.tables);
        let printed = command.args(route.split('/')).args([text, "--format", "json"]).output();
        let mut printed: Value = serde_json::from_slice(&printed.unwrap().stdout).unwrap();
        let served = server.answer(route, json!({field: text}));
        let printed = printed.as_object_mut().unwrap();
        printed.retain(|name, _| !["id", "line"].contains(&name.as_str()));
        assert!(printed.keys().eq(served.as_object().unwrap().keys()), "{route}: {served}");
        for name in ["status", "length", "optimal", "lower_bound", "goal", "first_moves"] {
            assert_eq!(served.get(name), printed.get(name), "{route}: {name}");
        }
    }
}

#[test]
fn boards_are_read_and_shuffled() {
    let server = Server::start();
    let read = server.answer("parse", json!({"board": "2,1,3,4,5,x", "size": "3x2"}));
    assert_eq!(read["board"], "2 1 3/4 5 0");
    assert_eq!(read["goal_tiles"], json!([1, 2, 3, 4, 5, 0]));
    assert_eq!((&read["solvable"], &read["reaches"]), (&json!(false), &json!(["snail"])));

    let request = json!({"size": "100x100", "goal": "snail", "seed": 7});
    let largest = server.answer("random", request.clone());
    assert_eq!(largest["solvable"], true);
    assert_eq!(largest, server.answer("random", request));
    let read = server.answer("parse", json!({"board": largest["board"], "goal": "snail"}));
    assert_eq!(largest, read);
}

#[test]
fn goal_and_notation_are_honoured() {
    let request = json!({"board": "1 2 0/3 4 5/6 7 8", "goal": "first", "notation": "numbers"});
    assert_eq!(Server::start().answer("solve", request)["moves"], "2 1");
}

#[test]
fn a_board_and_a_goal_may_be_lists() {
    let server = Server::start();
    let flat = json!({"board": [1, 2, 0, 3, 4, 5], "goal": [[0, 1, 2], [3, 4, 5]]});
    assert_eq!(server.answer("solve", flat)["moves"], "LL");
    let rows = json!({"board": [[1, 2], [3, 0], [5, 4]], "moves": "D", "goal": null});
    assert_eq!(server.answer("apply", rows)["board"], "1 2/3 4/5 0");
    let cases = [
        (json!({"board": [1, 2, 3, 4, 5, 6, 7, 8, 0, 9, 10, 11], "size": "3x3"}), "12"),
        (json!({"board": [9, 1, 2, 3, 0]}), "5 cells"),
        (json!({"board": [1, 2, 3, 0.5]}), "a list of tile numbers"),
        (json!({"board": 1230}), "a list of tile numbers"),
    ];
    for (fields, word) in cases {
        server.post("parse", fields).assert_refused(400, word);
    }
}

#[test]
fn parsing_tells_which_rules_the_text_states() {
    let server = Server::start();
    let stated = |text: &str| server.answer("parse", json!({"board": text}))["stated"].clone();
    assert_eq!(stated("goal: last\nmetric: stm\n1 2/3 0"), json!(["goal", "metric"]));
    assert_eq!(stated("1 2/3 0"), Value::Null);
}

#[test]
fn a_solution_is_graded_shortened_and_drawn() {
    let server = Server::start();
    let detour = json!({"board": "1 2 3/4 5 6/0 7 8", "moves": "UDRR"});
    let grade = server.answer("grade", detour.clone());
    assert_eq!((&grade["length"], &grade["optimal_length"]), (&json!(4), &json!(2)));
    assert_eq!(grade["mistakes"], json!([{"move": 1, "played": "U", "better": "R", "lost": 2}]));
    let picture = server.answer("render", detour.clone());
    assert!(picture["svg"].as_str().unwrap().starts_with("<svg"));

    let mut streamed = detour;
    (streamed["stream"], streamed["job"]) = (json!(true), json!("mine"));
    let mut response = server.post("shorten", streamed);
    assert_eq!(response.line()["status"], "working");
    assert_eq!(response.line_where(|line| line["status"] != "working")["moves"], "RR");
}

#[test]
fn a_board_is_estimated_with_or_without_its_effort() {
    let server = Server::start();
    let plain = server.answer("estimate", json!({"board": HARDEST_3X3}));
    assert_eq!((&plain["manhattan"], plain.get("length")), (&json!(21), None));
    let effort = server.answer("estimate", json!({"board": HARDEST_3X3, "effort": true}));
    assert!(effort["length"].as_u64().unwrap() >= 31);
}

#[test]
fn a_board_is_shuffled_to_a_distance() {
    let server = Server::start();
    let shuffled = server.answer("random", json!({"size": "3x3", "distance": 17}));
    assert_eq!(server.answer("solve", json!({"board": shuffled["tiles"]}))["length"], 17);
}

#[test]
fn an_impossible_cube_has_its_corner_named() {
    let error =
        Server::start().post("cube/parse", json!({"cube": "UUUUFRRRFRFFDDDDLLLLBBBB"})).line();
    assert_eq!((&error["flaw"], &error["corners"]), (&json!("mirrored"), &json!(["URF"])));
}

#[test]
fn cubes_are_read_turned_scrambled_and_solved() {
    let server = Server::start();
    let read = server.answer("cube/parse", json!({"cube": "R"}));
    assert_eq!(read["facelets"], "UFUFRRRRFDFDDBDBLLLLUBUB");
    let cube = &server.answer("cube/random", json!({"seed": 3}))["facelets"];
    let solution = server.answer("cube/solve", json!({"cube": cube, "metric": "qtm"}));
    assert_eq!(solution["metric"], "qtm");
    let end = server.answer("cube/turn", json!({"cube": cube, "moves": solution["moves"]}));
    assert_eq!((&read["solved"], &end["solved"]), (&json!(false), &json!(true)));
}

#[test]
fn bad_requests_are_told_why() {
    let server = Server::start();
    let cases = [
        ("solve", json!({}), "board"),
        ("solve", json!({"board": HARDEST_3X3, "gaol": "first"}), "gaol"),
        ("solve", json!({"board": HARDEST_3X3, "time_limit": "soon"}), "time_limit"),
        ("hint", json!({"board": "1 2 3/4 5 5/7 8 0"}), "twice"),
        ("parse", json!({"board": "1 2/3 0\n\n0 2/1 3"}), "a second"),
        ("random", json!({"size": "101x2"}), "out of range"),
        ("random", json!({"size": "3x3", "distance": 32}), "more than 31"),
        ("grade", json!({"board": HARDEST_3X3, "moves": "U"}), "do not solve"),
        ("grade", json!({"board": HARDEST_3X3, "mvoes": "U"}), "mvoes"),
        ("apply", json!({"board": HARDEST_3X3, "moves": "D"}), "moves"),
        ("estimate", json!({"board": HARDEST_3X3, "metric": "mtm"}), "only in the metric stm"),
        ("cube/solve", json!({"cube": "UUUFURRRFRFFDDDDLLLLBBBB"}), "twisted"),
    ];
    for (route, fields, word) in cases {
        server.post(route, fields).assert_refused(400, word);
    }
    let send = |target: &str, body: &str| Response::read(server.send(target, &server.host(), body));
    send("POST /api/solve", "{").assert_refused(400, "JSON");
    for route in ["parse", "random", "solve", "hint", "grade", "shorten", "apply", "estimate"] {
        let two_goals = r#"{"goal": "first", "goal": "last"}"#;
        send(&format!("POST /api/{route}"), two_goals).assert_refused(400, "duplicate");
    }
    send("GET /api/solve", "").assert_refused(405, "POST");
    send("GET /missing", "").assert_refused(404, "nothing");
    send("POST /api/parse", &" ".repeat((1 << 20) + 1)).assert_refused(413, "limit");
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let server = Server::start();
    let (port, host) = (server.port, server.host());
    let send = |headers: &str| Response::read(server.send("POST /api/cube/random", headers, ""));
    send("").assert_refused(403, "Host");
    for name in [format!("localhost.example:{port}"), "localhost".into(), "127.0.0.1:1".into()] {
        send(&format!("Host: {name}\r\n")).assert_refused(403, "Host");
        send(&format!("{host}Origin: http://{name}\r\n")).assert_refused(403, "Origin");
    }
    send(&format!("{host}Origin: null\r\n")).assert_refused(403, "Origin");
    assert_eq!(
        send(&format!(
            "{}Origin: http://localhost:{port}\r\n",
            host.replace("127.0.0.1", "localhost")
        ))
        .code,
        200
    );
}

#[test]
fn a_time_limit_gives_an_unproved_solution() {
    let server = Server::start();
    let mut request = server.endless("limited", false);
    request["time_limit"] = json!("100ms");
    assert_unproved_solution(&request, &server.answer("solve", request.clone()));
}

#[test]
fn a_cancelled_search_answers_with_its_best() {
    let server = Server::start();
    let request = server.endless("mine", true);
    let mut response = server.post("solve", request.clone());
    assert!(response.head.contains("application/x-ndjson"));
    let progress = response.line_where(|line| line["best"].is_u64());
    server.post("solve", request.clone()).assert_refused(409, "job");
    assert_eq!(server.answer("cancel", json!({"job": "other"}))["cancelled"], false);
    assert_eq!(server.answer("cancel", json!({"job": "mine"}))["cancelled"], true);
    let answer = response.line_where(|line| line["status"] != "working");
    assert_unproved_solution(&request, &answer);
    assert!(answer["length"].as_u64() <= progress["best"].as_u64());
}

#[test]
fn a_client_that_goes_frees_its_slot() {
    let server = Server::start();
    let easy = json!({"board": "1 2/0 3"});
    let occupy = |job: &str| server.post("solve", server.endless(job, true));
    let _others: Vec<_> = (1..SLOTS).map(|job| occupy(&job.to_string())).collect();

    let streamed = occupy("streamed");
    server.post("solve", easy.clone()).assert_refused(503, "already running");
    assert_eq!(server.answer("random", json!({"size": "2x2"}))["solvable"], true);
    drop(streamed);
    server.wait_for_code(200, easy.clone());

    let plain = server.begin("solve", &server.endless("plain", false));
    server.wait_for_code(503, easy.clone());
    drop(plain);
    server.wait_for_code(200, easy);
}

#[test]
fn a_port_that_was_asked_for_is_not_swapped() {
    let server = Server::start();
    let port = server.port.to_string();
    let second = tilestar(&server.tables).args(["serve", "--port", &port]).output().unwrap();
    assert_eq!(second.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&second.stderr).contains("cannot listen"));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_server_after_it_has_answered() {
    for signal in ["INT", "TERM"] {
        let mut server = Server::start();
        let request = server.endless("interrupted", true);
        let mut response = server.post("solve", request.clone());
        let kill = format!("kill -s {signal} {}", server.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_unproved_solution(&request, &response.line_where(|it| it["status"] != "working"));
        assert!(server.process.wait().unwrap().success());
    }
}

#[test]
fn only_the_holder_of_the_token_is_answered() {
    let (server, other) = (Server::start(), Server::start());
    let (host, token) = (format!("Host: 127.0.0.1:{}\r\n", server.port), &server.token);
    let send = |target: &str, more: &str| {
        Response::read(server.send(target, &format!("{host}{more}"), ""))
    };
    assert!(token.len() == 32 && *token != other.token);
    for target in ["GET /", "GET /main.js", "POST /api/cube/random", "POST /api/cancel"] {
        send(target, "").assert_refused(403, "token");
        send(target, &format!("Authorization: Bearer {}\r\n", other.token))
            .assert_refused(403, "token");
        send(&format!("{target}?token={}", &token[1..]), "").assert_refused(403, "token");
    }
    let opened = send(&format!("GET /?token={token}"), "");
    let cookie = format!("tilestar-{}={token}", server.port);
    assert!(opened.code == 200 && opened.head.contains(&format!("{cookie}; ")), "{}", opened.head);
    assert_eq!(send("POST /api/cube/random", &format!("Cookie: a=b; {cookie}\r\n")).code, 200);
}
