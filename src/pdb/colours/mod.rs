//! Colour tables: exact distances for a board whose tiles fall into up to four classes.
//!
//! For a goal of so few colours, one table is the whole answer. Any other goal is *abstracted* by
//! merging its colours into classes. That only makes it easier, so each table is a lower bound in
//! either metric. A multi-tile move slides tiles of several classes, so the bounds do not add.
//!
//! A state is the blank's cell and an *arrangement*: the tiles' classes in reading order. A move
//! along a row changes only the cell, and a move along a column rotates a part of the arrangement.
//! So a table has one word for each arrangement, with two bits for each cell: 1 plus the distance
//! modulo 3, or 0 for a state that cannot be reached. A move changes the distance by at most 1, so
//! that is enough.

mod abstraction;
mod generate;
mod ranking;
mod table;
#[cfg(test)]
mod tests;
mod verify;

pub(crate) use abstraction::{Abstraction, abstractions};
pub(crate) use ranking::Ranking;
pub(crate) use table::{ColourTable, Rotation};
