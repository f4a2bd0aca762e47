//! What the operating system and the processor provide, each with a portable fallback.

mod cpu;
mod memory;
mod stop;

pub(crate) use cpu::{Isa, prefetch};
pub use memory::{ByteSize, ParseSizeError};
pub use stop::Cancel;
pub(crate) use stop::Stop;
