//! Asking for a board on a terminal.

use std::io::{self, Write};

use crate::cli::common::Failure;
use crate::{Algorithm, Board, ReadOptions, Shape, UnknownName};

/// For someone who types a file.
pub const TYPED_BOARDS: &str = "A board on one line is answered at once. The first grid, and a board \
    under a label, wait for a goal until the next board or the end of the input (Ctrl-D).";

/// Asks until `accept` takes the answer.
fn question<T, E: std::fmt::Display>(
    text: &str,
    accept: impl Fn(&str) -> Result<T, E>,
) -> Result<T, Failure> {
    loop {
        write!(io::stderr(), "{text}")?;
        let Some(Ok(answer)) = io::stdin().lines().next() else {
            writeln!(io::stderr())?;
            return Err(Failure::usage("no board was entered"));
        };
        match accept(answer.trim()) {
            Ok(accepted) => return Ok(accepted),
            Err(error) => writeln!(io::stderr(), "  {error}")?,
        }
    }
}

enum FirstAnswer {
    Size(Shape),
    Pasted(String),
}

/// Asks for the size, unless a flag has settled it, and the rows.
pub fn board(reading: &mut ReadOptions) -> Result<String, Failure> {
    let size_or_board = |answer: &str| match Board::parse(answer, reading) {
        Ok(_) => Ok(FirstAnswer::Pasted(answer.to_owned())),
        Err(_) => {
            answer.parse().or_else(|_| answer.replace(' ', "x").parse()).map(FirstAnswer::Size)
        }
    };
    let shape = match reading.size {
        Some(shape) => shape,
        None => match question("Size, such as 4 or 4x3 (width first): ", size_or_board)? {
            FirstAnswer::Size(shape) => shape,
            FirstAnswer::Pasted(board) => return Ok(board),
        },
    };
    reading.size = Some(shape);
    let (width, height) = (shape.width(), shape.height());
    let is_board = |text: &str| Board::parse(text, reading).is_ok();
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
        if let Err(error) = Board::parse(&text, reading) {
            writeln!(io::stderr(), "  {error}")?;
        }
    }
}

/// The first two are numbered as in the programs of courses.
const MENU: [&str; 5] = ["bfs", "astar", "ida", "bidirectional", "auto"];

pub fn algorithm() -> Result<Algorithm, Failure> {
    let menu: Vec<_> =
        MENU.iter().zip(1..).map(|(name, number)| format!("{number} {name}")).collect();
    question(&format!("Algorithm: {} [auto]: ", menu.join(", ")), chosen_algorithm)
}

fn chosen_algorithm(answer: &str) -> Result<Algorithm, UnknownName> {
    let numbered = answer.parse().ok().and_then(|number: usize| MENU.get(number.checked_sub(1)?));
    match numbered.unwrap_or(&answer).to_ascii_lowercase().as_str() {
        "" => Ok(Algorithm::Auto),
        "a*" => Ok(Algorithm::AStar),
        name => name.trim_end_matches('*').parse(),
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantNames;

    use super::*;

    #[test]
    fn the_menu_has_every_algorithm_and_begins_as_those_of_courses_do() {
        assert!(Algorithm::VARIANTS.iter().all(|name| MENU.contains(name)));
        let chosen = ["1", "2", "IDA*", ""].map(|answer| chosen_algorithm(answer).unwrap());
        assert_eq!(chosen, [Algorithm::Bfs, Algorithm::AStar, Algorithm::Ida, Algorithm::Auto]);
    }
}
