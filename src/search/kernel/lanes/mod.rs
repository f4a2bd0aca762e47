//! The vector operations that the kernel is written in, once for each instruction set.
//!
//! `portable.rs` has one lane, and is the plainest statement of what each operation does.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;

mod operations;

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub(super) use neon::Neon;
pub(super) use operations::{Followed, Lanes, Selection};
pub(super) use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub(super) use {avx2::Avx2, avx512::Avx512};
