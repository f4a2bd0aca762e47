//! The one source of the time.

use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(crate) use web_time::Instant;

/// Waits for another process.
pub(crate) fn sleep(time: Duration) {
    std::thread::sleep(time);
}
