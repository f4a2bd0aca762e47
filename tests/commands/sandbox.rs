//! A folder to run the programs in.

use std::io::{BufRead, BufReader, Lines};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

/// Korf and Felner's board 25, of 81 moves for goal `first`.
pub const EASY_5X5: &str = "3 17 9 8 24 1 11 12 14 0 5 4 22 13 16 21 15 6 7 10 20 23 2 18 19";

/// Their board 38, of 96 moves.
pub const HARDER_5X5: &str = "10 3 24 12 0 7 8 11 14 21 22 23 2 1 9 17 18 6 20 4 13 15 5 19 16";

/// A random board for goal `last` that takes minutes to prove.
pub const HARD_5X5: &str = "4 5 6 11 1 23 19 7 14 12 21 24 22 10 9 17 18 20 2 16 3 0 15 13 8";

pub struct Sandbox {
    folder: tempfile::TempDir,
    pub tables: PathBuf,
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// A program that is killed when its test ends.
pub struct Running {
    pub child: Child,
    err: Lines<BufReader<ChildStderr>>,
    out: tempfile::NamedTempFile,
}

impl Sandbox {
    /// With no tables.
    pub fn empty() -> Sandbox {
        let folder = tempfile::tempdir().unwrap();
        Sandbox { tables: folder.path().join("tables"), folder }
    }

    /// With the tables that other tests have built.
    pub fn warm() -> Sandbox {
        Sandbox { tables: Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables"), ..Self::empty() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Fills the file `boards` with seeded 4×4 boards.
    pub fn write_boards(&self, count: usize) {
        self.write("boards", self.out(&format!("tilestar random 4x4 --count {count} --seed 1")));
    }

    pub fn table_names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(&self.tables).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries.map(|it| it.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn has_partial_file(&self) -> bool {
        let mut entries = std::fs::read_dir(self.folder.path()).unwrap().flatten();
        entries.any(|it| it.file_name().to_string_lossy().ends_with(".tilestar-partial"))
    }

    /// Splits `line` as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap();
        let mut words = words.iter().map(|word| match word.as_str() {
            "tilestar" => env!("CARGO_BIN_EXE_tilestar"),
            "pdbgen" => env!("CARGO_BIN_EXE_pdbgen"),
            other => other,
        });
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(self.folder.path()).stdin(Stdio::null());
        command.env("TILESTAR_PDB_DIR", &self.tables);
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Running::start(self.command(line)).finish()
    }

    pub fn run_on(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        self.write("stdin", input);
        let mut command = self.command(line);
        command.stdin(std::fs::File::open(self.path("stdin")).unwrap());
        Running::start(command).finish()
    }

    /// The output of a command that must succeed.
    #[track_caller]
    pub fn out(&self, line: &str) -> String {
        self.run(line).exits(0).out
    }

    pub fn start(&self, line: &str) -> Running {
        Running::start(self.command(line))
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Ran {
        assert!(self.err.contains(words), "no {words:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, words: &str) -> Ran {
        assert!(self.out.contains(words), "no {words:?} in {self:#?}");
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// What `--verbose` says about completed iterations.
    pub fn iterations(&self) -> Vec<&str> {
        self.err.lines().filter(|line| line.starts_with("bound ")).collect()
    }
}

impl Running {
    pub fn start(mut command: Command) -> Running {
        let out = tempfile::NamedTempFile::new().unwrap();
        let mut child =
            command.stdout(out.reopen().unwrap()).stderr(Stdio::piped()).spawn().unwrap();
        Running { err: BufReader::new(child.stderr.take().unwrap()).lines(), child, out }
    }

    /// Reads standard error up to the first line with these words.
    #[track_caller]
    pub fn until_it_says(&mut self, words: &str) {
        assert!(self.err.any(|line| line.unwrap().contains(words)), "it never said {words:?}");
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    pub fn finish(mut self) -> Ran {
        let err = self.err.by_ref().map(|line| line.unwrap() + "\n").collect();
        let code = self.child.wait().unwrap().code();
        Ran { code, out: std::fs::read_to_string(self.out.path()).unwrap(), err }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(unix)]
pub fn signal(process: u32, signal: libc::c_int) {
    // SAFETY: sending a signal touches no memory.
    assert_eq!(unsafe { libc::kill(process as libc::pid_t, signal) }, 0);
}

#[cfg(unix)]
pub fn is_root() -> bool {
    // SAFETY: the call only reads the process's own identity.
    unsafe { libc::geteuid() == 0 }
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(300), "it never came about");
        std::thread::sleep(Duration::from_micros(100));
    }
}
