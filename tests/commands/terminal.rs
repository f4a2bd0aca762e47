//! What a terminal of 80 columns shows.

use std::fs::File;
use std::io::Read;
use std::os::fd::FromRawFd;
use std::process::{Child, Stdio};
use std::ptr::{null, null_mut};

use crate::sandbox::{HARD_5X5, Sandbox, signal};

/// A program whose standard error is a terminal. It is killed when its test ends.
struct OnTerminal {
    child: Child,
    screen: File,
}

impl OnTerminal {
    fn start(sandbox: &Sandbox, line: &str) -> OnTerminal {
        let size = libc::winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        let (mut screen, mut terminal) = (0, 0);
        // SAFETY: the call fills in two new descriptors, which nothing else owns.
        let [screen, terminal] = unsafe {
            assert_eq!(libc::openpty(&mut screen, &mut terminal, null_mut(), null(), &size), 0);
            [screen, terminal].map(|descriptor| File::from_raw_fd(descriptor))
        };
        let mut command = sandbox.command(line);
        command.env("TERM", "xterm").stdout(Stdio::piped()).stderr(terminal);
        OnTerminal { child: command.spawn().unwrap(), screen }
    }

    /// Reads up to the first line that has all these words, and returns that line.
    #[track_caller]
    fn until_it_shows(&mut self, words: &[&str]) -> String {
        let (mut line, mut byte) = (Vec::new(), [0]);
        loop {
            assert!(self.screen.read_exact(&mut byte).is_ok(), "it never showed {words:?}");
            line.push(byte[0]);
            let text = String::from_utf8_lossy(&line).into_owned();
            if words.iter().all(|word| text.contains(word)) {
                return text;
            }
            if matches!(byte[0], b'\r' | b'\n') {
                line.clear();
            }
        }
    }

    /// Returns its output.
    fn interrupt(mut self, last_words: &[&str]) -> String {
        signal(self.child.id(), libc::SIGINT);
        self.until_it_shows(last_words);
        let out = std::io::read_to_string(self.child.stdout.take().unwrap()).unwrap();
        assert_eq!(self.child.wait().unwrap().code(), Some(130));
        out
    }
}

impl Drop for OnTerminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn a_batch_has_a_bar_with_its_count_and_the_time_left() {
    let sandbox = Sandbox::warm();
    sandbox.write_boards(20_000);
    let mut solve =
        OnTerminal::start(&sandbox, "tilestar solve -f boards -o out --catalogue 6-6-3");
    solve.until_it_shows(&["] ", " of 20000 boards, about ", " left"]);
    solve.interrupt(&["Interrupted with ", " of 20000 boards done."]);
}

#[test]
fn the_bench_has_a_bar_and_prints_its_finished_rows_when_interrupted() {
    let line = "tilestar bench --size 4x4 --goal first --catalogue 6-6-3 --threads 1 --count 20000";
    let sandbox = Sandbox::warm();
    let mut bench = OnTerminal::start(&sandbox, &format!("{line} --format json"));
    let done = |line: String| line.rsplit("] ").next()?.split(' ').next()?.parse::<usize>().ok();
    while done(bench.until_it_shows(&[" of 20006 runs, about ", " left"])) < Some(5) {}
    let out = bench.interrupt(&["Interrupted with ", " of 20006 runs done."]);
    let results: serde_json::Value = serde_json::from_str(&out).unwrap();
    // A table of six tiles has millions of entries, and one of three has thousands.
    assert!(results["generation"][0]["work"].as_u64() > Some(1_000_000), "{results}");
    assert_eq!(results["search"], serde_json::json!([]));
}

#[test]
fn a_hard_board_shows_its_time_left_and_its_time_runs_during_beams() {
    let sandbox = Sandbox::warm();
    let line = format!("tilestar solve {HARD_5X5} --catalogue 6-6-6-6");
    OnTerminal::start(&sandbox, &format!("{line} --algorithm ida"))
        .until_it_shows(&["bound", " left, "]);
    sandbox.write("large", sandbox.out("tilestar random 9x9 --seed 1"));
    for line in [line.as_str(), "tilestar solve -f large"] {
        let mut solve = OnTerminal::start(&sandbox, &format!("{line} --time-limit 1h"));
        let mut times = std::collections::HashSet::new();
        while times.len() < 5 {
            let shown = solve.until_it_shows(&["seeking shorter", " s so far"]);
            times.insert(shown.rsplit(", ").next().unwrap().to_owned());
        }
    }
}
