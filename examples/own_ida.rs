//! A plain IDA* of one's own on Tilestar's tables.
//!
//! `cargo run --release --example own_ida -- "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"`

use std::error::Error;

use tilestar::{
    Board, Catalogue, Control, Cursor, Goal, Length, Move, Notation, Solver, TableStore,
};

/// Whether the goal is within `moves_left` of the cursor. If so, `path` leads there.
fn search(cursor: &mut Cursor<'_>, moves_left: Length, path: &mut Vec<Move>) -> bool {
    match cursor.value() {
        Length(0) => return true,
        value if value > moves_left => return false,
        _ => {}
    }
    for step in Move::ALL {
        if path.last() == Some(&step.inverse()) || cursor.slide(step).is_none() {
            continue;
        }
        path.push(step);
        if search(cursor, moves_left - 1, path) {
            return true;
        }
        path.pop();
        cursor.slide(step.inverse());
    }
    false
}

fn main() -> Result<(), Box<dyn Error>> {
    let board: Board = std::env::args().nth(1).as_deref().unwrap_or("8 6 7/2 5 4/3 0 1").parse()?;
    let solver = Solver::new(TableStore::default(), None)?;
    let goal = Goal::Last.board(board.shape())?;
    let tables = solver.additive_tables(&goal, &Catalogue::default(), &Control::new())?;
    let (mut cursor, mut path) = (tables.cursor(&board)?, Vec::new());
    // The lengths of all solutions have the parity of the tables' value.
    let mut bound = cursor.value();
    while !search(&mut cursor, bound, &mut path) {
        bound = bound + 2;
    }
    println!("{} moves: {}", path.len(), Notation::Blank.write(&board, &path));
    Ok(())
}
