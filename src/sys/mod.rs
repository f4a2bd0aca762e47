//! What the operating system and the processor provide: pages, the clock, workers, files and
//! vector instructions. A solve in memory on the caller's thread needs only the clock.

#![allow(unsafe_code)]

mod clock;
mod cpu;
pub(crate) mod files;
mod memory;
mod pages;
pub(crate) mod parallel;
mod stop;
mod workers;

pub(crate) use clock::{Instant, sleep};
pub(crate) use cpu::{Isa, Level, prefetch};
pub use memory::{ByteSize, ParseSizeError};
pub(crate) use pages::{MappedFile, Pages};
pub use stop::Cancel;
pub(crate) use stop::Stop;
#[cfg(feature = "cluster")]
pub(crate) use workers::cores;
pub(crate) use workers::{Pool, Scope, Workers, drop_elsewhere};
