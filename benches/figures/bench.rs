//! A folder to run the programs in, and what they print.

use std::fmt::{self, Display};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::process::{self, Cost};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const PUBLISHED: [&str; 6] = [
    "korf100.tsv",
    "antipodes17.tsv",
    "korf-felner50.tsv",
    "mtm-antipodes16.tsv",
    "deepcubea-6x6.tsv",
    "deepcubea-7x7.tsv",
];

/// A scratch folder that starts with the published boards. Tables are in their usual place.
pub struct Bench(tempfile::TempDir);

/// One line of `--format json`.
#[derive(Deserialize)]
pub struct Solved {
    pub length: u32,
    pub lower_bound: u32,
    pub expanded: u64,
    pub seconds: f64,
}

impl Bench {
    pub fn new() -> Result<Bench> {
        let bench = Bench(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?);
        let usual = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
        let folder = std::env::var_os("TILESTAR_BOARDS").map_or_else(usual, PathBuf::from);
        // Sections on seeded boards do without the folder.
        for name in PUBLISHED.iter().filter(|name| folder.join(name).exists()) {
            fs::copy(folder.join(name), bench.path(name))?;
        }
        Ok(bench)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Result<String> {
        Ok(fs::read_to_string(self.path(name)).map_err(|error| format!("{name}: {error}"))?)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        Ok(fs::write(self.path(name), text)?)
    }

    /// Runs a line that must end with this exit code. It prints to the files `out` and `err`.
    pub fn run_to(&self, code: i32, line: &str) -> Result<Cost> {
        let words = shlex::split(line).ok_or("a quote is not closed")?;
        let mut words = words.iter().map(|word| match word.as_str() {
            "tilestar" => env!("CARGO_BIN_EXE_tilestar"),
            "pdbgen" => env!("CARGO_BIN_EXE_pdbgen"),
            other => other,
        });
        let mut command = Command::new(words.next().ok_or("an empty command")?);
        command.args(words).current_dir(self.0.path()).stdin(Stdio::null());
        command.stdout(File::create(self.path("out"))?).stderr(File::create(self.path("err"))?);
        match process::measure(&mut command)? {
            (status, cost) if status.code() == Some(code) => Ok(cost),
            (status, _) => Err(format!("`{line}`: {status}\n{}", self.read("err")?).into()),
        }
    }

    pub fn run(&self, line: &str) -> Result<Cost> {
        self.run_to(0, line)
    }

    /// Runs a line, and keeps its output under this name.
    pub fn save(&self, name: &str, line: &str) -> Result<()> {
        self.run(line)?;
        Ok(fs::rename(self.path("out"), self.path(name))?)
    }

    /// Runs a line with no tables stored.
    pub fn run_cold(&self, line: &str) -> Result<Cost> {
        let folder = tempfile::tempdir_in(self.0.path())?;
        let folder = shlex::try_quote(folder.path().to_str().ok_or("the path is not UTF-8")?)?;
        self.run(&format!("{line} --pdb-dir {folder}"))
    }

    /// Runs a line with `--format json`.
    pub fn json<T: DeserializeOwned>(&self, line: &str) -> Result<(Vec<T>, Cost)> {
        let cost = self.run(&format!("{line} --format json"))?;
        Ok((self.printed()?, cost))
    }

    /// The JSON lines of the last run.
    pub fn printed<T: DeserializeOwned>(&self) -> Result<Vec<T>> {
        Ok(self
            .read("out")?
            .lines()
            .map(serde_json::from_str)
            .collect::<serde_json::Result<_>>()?)
    }
}

/// The run with the median time.
pub fn median(runs: usize, mut run: impl FnMut() -> Result<Cost>) -> Result<Cost> {
    let mut costs: Vec<Cost> = (0..runs).map(|_| run()).collect::<Result<_>>()?;
    costs.sort_by_key(|cost| cost.time);
    Ok(costs.swap_remove(runs / 2))
}

pub fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

pub fn per_second(count: usize, time: Duration) -> f64 {
    count as f64 / time.as_secs_f64()
}

pub fn report(what: impl Display, figure: impl Display) {
    println!("  {:<52} {figure}", what.to_string());
}

impl Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3?}, peak {}", self.time, self.peak)
    }
}
