//! What the operating system and the processor provide: pages, the clock, workers, files and
//! vector instructions. A solve in memory on the caller's thread needs only the clock.

#![allow(unsafe_code)]

mod cpu;
mod decode;
mod fatal;
mod fields;
pub(crate) mod files;
mod lock;
mod machine;
mod memory;
mod pages;
pub(crate) mod parallel;
pub(crate) mod partial;
#[cfg(feature = "cli")]
mod signals;
mod stop;
mod workers;

pub(crate) use std::thread::sleep;

pub(crate) use cpu::{Isa, Level, prefetch};
pub use decode::read_text;
pub(crate) use decode::{
    ByteByByte, MAX_AHEAD, MAX_LINE, Place, Source, TextError, read_text_file,
};
pub use fatal::explain_fatal_signals;
pub(crate) use fields::Splitter;
pub use files::MissingSafeguard;
pub(crate) use lock::FileLock;
pub use machine::share_heaps_under_a_limit;
#[cfg(feature = "cluster")]
pub(crate) use machine::{Binding, cores};
pub use memory::{ByteSize, ParseSizeError};
pub(crate) use pages::{MappedFile, Pages, has_room};
#[cfg(feature = "cli")]
pub(crate) use signals::on_signal;
pub use stop::Cancel;
pub(crate) use stop::{Stop, Stopped};
/// That of `std`, except in WebAssembly, where the time comes from JavaScript.
pub(crate) use web_time::Instant;
pub(crate) use workers::{Pool, PoolScope, Workers, drop_elsewhere};
