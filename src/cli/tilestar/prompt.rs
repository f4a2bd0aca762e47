//! Asking for a board on a terminal.

use std::io::{self, Write};

use clap::ValueEnum;
use tilestar::{Algorithm, Board, Shape};

use crate::common::Failure;
use crate::flags::{AlgorithmName, Reading};

/// Asks until `accept` takes the answer.
fn question<T, E: std::fmt::Display>(
    text: &str,
    accept: impl Fn(&str) -> Result<T, E>,
) -> Result<T, Failure> {
    loop {
        write!(io::stderr(), "{text}")?;
        let Some(Ok(answer)) = io::stdin().lines().next() else {
            writeln!(io::stderr())?;
            return Err(Failure::Usage("no board was entered".into()));
        };
        match accept(answer.trim()) {
            Ok(accepted) => return Ok(accepted),
            Err(error) => writeln!(io::stderr(), "  {error}")?,
        }
    }
}

enum Opening {
    Size(Shape),
    Pasted(String),
}

/// Asks for the size, unless a flag has settled it, and the rows.
pub fn board(reading: &mut Reading) -> Result<String, Failure> {
    let size_or_board = |answer: &str| match Board::parse(answer, &reading.options) {
        Ok(_) => Ok(Opening::Pasted(answer.to_owned())),
        Err(_) => answer.parse().or_else(|_| answer.replace(' ', "x").parse()).map(Opening::Size),
    };
    let shape = match reading.options.size {
        Some(shape) => shape,
        None => match question("Size, such as 4 or 4x3 (width first): ", size_or_board)? {
            Opening::Size(shape) => shape,
            Opening::Pasted(board) => return Ok(board),
        },
    };
    reading.options.size = Some(shape);
    let (width, height) = (shape.width(), shape.height());
    let is_board = |text: &str| Board::parse(text, &reading.options).is_ok();
    let row = |answer: &str| {
        let cells = answer.split([' ', '\t', ',', ';']).filter(|cell| !cell.is_empty()).count();
        let is_packed = cells == 1 && answer.len() >= width;
        match cells == width || is_packed || is_board(answer) {
            true => Ok(format!("{answer}\n")),
            false => Err(format!("expected {width} tiles, found {cells}")),
        }
    };
    loop {
        writeln!(io::stderr(), "Enter {height} rows of {width} tiles, with 0 for the blank.")?;
        let mut text = String::new();
        for number in 1..=height {
            text += &question(&format!("Row {number}: "), row)?;
            // A whole board may have been pasted on one line.
            if is_board(&text) {
                return Ok(text);
            }
        }
        if let Err(error) = Board::parse(&text, &reading.options) {
            writeln!(io::stderr(), "  {error}")?;
        }
    }
}

pub fn algorithm() -> Result<Algorithm, Failure> {
    question("Algorithm: 1 auto, 2 ida, 3 astar, 4 bfs, 5 bidirectional [auto]: ", |answer| {
        let numbered = answer.parse().ok().and_then(|number: usize| {
            AlgorithmName::value_variants().get(number.checked_sub(1)?).copied()
        });
        let name = match &*answer.to_ascii_lowercase() {
            "" => "auto",
            "a*" => "astar",
            _ => answer.trim_end_matches('*'),
        };
        let named = AlgorithmName::from_str(name, true).ok();
        numbered.or(named).map(Algorithm::from).ok_or("expected one of the numbers or names")
    })
}
