//! What the operating system and the processor provide, each with a portable fallback.

#![allow(unsafe_code)]

mod atomic_file;
mod cpu;
mod mapping;
mod memory;
mod stop;

pub(crate) use atomic_file::{FileLock, LOCK_SUFFIX, PARTIAL_SUFFIX, with_suffix, write_whole};
pub(crate) use cpu::{Isa, Level, prefetch};
pub(crate) use mapping::{map_file, zeroed_pages};
pub use memory::{ByteSize, ParseSizeError};
pub use stop::Cancel;
pub(crate) use stop::Stop;
