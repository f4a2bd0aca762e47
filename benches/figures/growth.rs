//! Time and memory as the input grows tenfold, and past the limits.

use crate::bench::{Bench, Result, median, per_second, report};

pub fn growth(bench: &Bench) -> Result<()> {
    for count in [100_000, 1_000_000] {
        bench.save("batch", &format!("tilestar random 3x3 --count {count} --seed 1"))?;
        let cost = median(3, || bench.run("tilestar solve -f batch --format length --threads 2"))?;
        let figure = format!("{cost}, {:.0} a second", per_second(count, cost.time));
        report(format_args!("{count} random 3x3"), figure);
    }
    for side in [32, 100] {
        let solved: String = (1..side * side).map(|tile| format!("{tile} ")).collect();
        bench.write("wide", &format!("{solved}0\n").repeat(200))?;
        let cost = median(3, || bench.run("tilestar solve -f wide --format length"))?;
        report(format_args!("Reading 200 boards of {side}x{side}"), cost);
    }
    for turns in [10_000, 100_000] {
        bench.write("long", &format!("{}\n", "RUF".repeat(turns / 3)).repeat(200))?;
        let cost = median(3, || bench.run("tilestar cube solve -f long"))?;
        report(format_args!("200 scrambles of {turns} turns"), cost);
    }
    for (what, text) in [
        ("a 101x101 board", (0..101 * 101).map(|tile| format!("{tile} ")).collect()),
        ("a line of 40 MB", "1 ".repeat(20_000_000)),
        ("a million open brackets", "[\n".repeat(1_000_000)),
    ] {
        bench.write("past", &text)?;
        drop(text);
        report(format_args!("Refusing {what}"), bench.run_to(2, "tilestar solve -f past")?);
    }
    Ok(())
}
