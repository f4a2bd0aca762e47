//! The two programs, as functions, so that the Python package can carry them too.
//!
//! Each takes over its process: it prints, handles signals, and may exit. Its arguments begin with
//! the program's name, and it returns the exit code.

#![forbid(unsafe_code)]

mod common;
mod pdbgen;
mod tilestar;

pub use pdbgen::main as pdbgen;
pub use tilestar::main as tilestar;
