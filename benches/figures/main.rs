//! The figures of `docs/performance.md`, from the built programs run as whole processes.
//!
//! `cargo bench -- NAME…` runs the named sections, and `cargo bench` all but the long ones.

mod bench;
mod growth;
mod limited;
mod optimal;
mod process;
mod quick;
mod rules;
mod study;
mod tables;

use std::process::ExitCode;

use bench::{Bench, Result};

type Section = fn(&Bench) -> Result<()>;

const USUAL: &[(&str, Section)] = &[
    ("tables", tables::building),
    ("4x4", optimal::fifteen_puzzles),
    ("batch", optimal::batch),
    ("rate", optimal::rate),
    ("kernel", optimal::kernel),
    ("easy-ten", optimal::easy_ten),
    #[cfg(feature = "cluster")]
    ("cluster", optimal::cluster),
    ("time-limits", limited::time_limits),
    ("large", limited::large_boards),
    ("rules", rules::random_boards),
    ("hints", study::hints),
    ("distance", study::distance),
    ("cold", quick::empty_cache),
    ("reading", quick::reading),
    ("cube", quick::cubes),
    ("growth", growth::growth),
];
const LONG: &[(&str, Section)] = &[
    ("splitter", optimal::splitter),
    ("effort", study::effort),
    ("heuristics", study::heuristics),
    ("costs", rules::costs),
    ("soak", optimal::soak),
    ("deepcubea", limited::deepcubea),
    ("mtm-antipodes", rules::antipodes),
];

fn run(names: &[String]) -> Result<()> {
    let find = |name: &String| {
        let known = USUAL.iter().chain(LONG);
        known.clone().find(|section| section.0 == name).ok_or_else(|| {
            let known: Vec<&str> = known.map(|section| section.0).collect();
            format!("no section {name}; there are {}", known.join(", "))
        })
    };
    let named: Vec<&(&str, Section)> =
        names.iter().map(find).collect::<std::result::Result<_, _>>()?;
    let bench = Bench::new()?;
    for (name, section) in if named.is_empty() { USUAL.iter().collect() } else { named } {
        println!("{name}");
        section(&bench)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    // Cargo adds a flag of its own.
    let names: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match run(&names) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
