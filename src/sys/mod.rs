//! What the operating system and the processor provide: pages, the clock, workers, files and
//! vector instructions. A solve in memory on the caller's thread needs only the clock.

#![allow(unsafe_code)]

mod clock;
mod cpu;
mod decode;
pub(crate) mod files;
mod lock;
mod machine;
mod memory;
mod pages;
pub(crate) mod parallel;
pub(crate) mod partial;
mod stop;
mod workers;

pub(crate) use clock::{Instant, sleep};
pub(crate) use cpu::{Isa, Level, prefetch};
pub(crate) use decode::{Decoded, decoded};
pub use files::Lacking;
pub(crate) use lock::FileLock;
#[cfg(feature = "cluster")]
pub(crate) use machine::{Binding, cores};
pub use memory::{ByteSize, ParseSizeError};
pub(crate) use pages::{MappedFile, Pages, has_room};
pub use stop::Cancel;
pub(crate) use stop::{Stop, Stopped};
pub(crate) use workers::{Pool, Scope, Workers, drop_elsewhere};
