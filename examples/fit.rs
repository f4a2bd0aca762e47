//! Fits the weights in `src/approx/whole/weights.rs` to generated boards of one shape, and prints them.

use tilestar::{Solver, TableStore};

const USAGE: &str = "cargo run --release --features fit --example fit -- WxH TRIALS WIDTH";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [shape, trials, width] = &arguments[..] else { return Err(USAGE.into()) };
    let solver = Solver::new(TableStore::in_memory(), None)?;
    let report = |ratio: f32| eprintln!("{ratio:.4} times the Manhattan distance");
    println!("{}", solver.fit_weights(shape.parse()?, trials.parse()?, width.parse()?, &report)?);
    Ok(())
}
