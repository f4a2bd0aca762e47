//! Asking for a board on a terminal.

use std::io::{self, Cursor, Write};

use clap::ValueEnum;
use tilestar::{Algorithm, Board, Options, Shape};

use crate::common::Failure;
use crate::flags::{AlgorithmName, Reading};
use crate::input::Source;

/// Asks until `accept` takes the answer.
fn question<T, E: std::fmt::Display>(
    text: &str,
    accept: impl Fn(&str) -> Result<T, E>,
) -> Result<T, Failure> {
    loop {
        write!(io::stderr(), "{text}")?;
        let answer = io::stdin()
            .lines()
            .next()
            .and_then(Result::ok)
            .ok_or(Failure::Usage("no board was entered".into()))?;
        match accept(answer.trim()) {
            Ok(accepted) => return Ok(accepted),
            Err(error) => writeln!(io::stderr(), "  {error}")?,
        }
    }
}

/// Asks for the size, the rows and the algorithm, leaving out what flags have settled.
pub fn ask(reading: &mut Reading, options: &mut Options) -> Result<Source, Failure> {
    let shape = match reading.options.size {
        Some(shape) => shape,
        None => question("Size, such as 4 or 4x3 (width first): ", str::parse::<Shape>)?,
    };
    reading.options.size = Some(shape);
    let text = loop {
        writeln!(
            io::stderr(),
            "Enter {} rows of {} tiles, with 0 for the blank.",
            shape.height(),
            shape.width()
        )?;
        let mut text = String::new();
        for row in 1..=shape.height() {
            text += &question(&format!("Row {row}: "), |row| {
                if row.is_empty() { Err("a row cannot be empty") } else { Ok(format!("{row}\n")) }
            })?;
            // A whole board may have been pasted on one line.
            if Board::parse(&text, &reading.options).is_ok() {
                break;
            }
        }
        match Board::parse(&text, &reading.options) {
            Ok(_) => break text,
            Err(error) => writeln!(io::stderr(), "  {error}")?,
        }
    };
    if options.algorithm == Algorithm::Auto {
        options.algorithm = question(
            "Algorithm: 1 auto, 2 ida, 3 astar, 4 bfs, 5 bidirectional [auto]: ",
            algorithm,
        )?;
    }
    Ok(Box::new(Cursor::new(text)))
}

fn algorithm(answer: &str) -> Result<Algorithm, &'static str> {
    let numbered = answer.parse().ok().and_then(|number: usize| {
        AlgorithmName::value_variants().get(number.checked_sub(1)?).copied()
    });
    let named = AlgorithmName::from_str(if answer.is_empty() { "auto" } else { answer }, true).ok();
    numbered.or(named).map(Algorithm::from).ok_or("expected one of the numbers or names")
}
