//! Additive pattern tables under tile costs.
//!
//! A tile that makes a *detour*, a move away from its home, must make one more move to come back. So
//! any solution costs its priced Manhattan distance plus twice the price of its detours. A table holds
//! the least price of the detours that a pattern's tiles need, for the entries of `index/`. Only those
//! tiles are charged, so disjoint patterns add.

mod generate;
mod table;
mod verify;

pub(crate) use table::{CostPattern, CostTable};
