//! Each command's flags, and what it does with them.

pub mod apply;
pub mod bench;
pub mod checkpoint;
pub mod cube;
pub mod estimate;
pub mod hint;
pub mod random;
pub mod render;
pub mod review;
pub mod serve;
pub mod solve;
pub mod verify;
