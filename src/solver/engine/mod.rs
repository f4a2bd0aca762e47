//! Which search and which tables serve a puzzle.
//!
//! An [`Engine`] is chosen once for a solve, and offers [`Setting`]s from the strongest down. A
//! setting names a heuristic exactly, so checkpoints and ranks pass it on. Once its tables are in
//! memory it is a [`LoadedSetting`], which makes the [`SearchTree`] of each board.

mod cache;
mod choice;
mod loaded;
mod pool;
mod setting;

pub(crate) use cache::{TableCache, UsualKey};
pub(crate) use choice::{Engine, Improver, TableKind};
pub(crate) use loaded::{LoadedSetting, SearchTree};
pub(crate) use setting::{Formula, Setting};
