//! Walking distance (Takahashi, 2001), with escapes (Spiegel).
//!
//! Forget where the tiles are within their rows, and which column they belong to. Each row is then a
//! *bag*: how many of its tiles belong to each row. The *walking distance* is the fewest vertical
//! moves that sort the bags. Columns give the same for horizontal moves, and the two add. So one
//! table serves one *axis*, whose rows or columns are its *lines*.
//!
//! Tiles that are in their home line in the wrong order must leave it. Such a move is an *escape*.
//! For each line, the table also has the most escapes that a shortest path can make, and a path that
//! is 2 or 4 moves longer. In the row `3 2 1` two tiles must escape, and if no shortest path does
//! that, the bound rises by 2.
//!
//! A table depends only on the sides of the board and on the blank's home line.

mod bags;
mod generate;
mod ranking;
mod table;
#[cfg(test)]
mod tests;
mod verify;

pub(crate) use bags::{Bags, LineBags, MAX_LINES};
pub(crate) use table::{Escapes, WalkingEntry, WalkingTable};
