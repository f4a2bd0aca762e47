//! The one source of the time.

use std::time::Duration;
pub(crate) use std::time::Instant;

/// Waits for another process.
pub(crate) fn sleep(time: Duration) {
    std::thread::sleep(time);
}
