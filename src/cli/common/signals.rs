//! Signals: the first asks the work to stop, and the program ends even if it cannot.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use super::failure::Exit;
use crate::Cancel;
use crate::sys::on_signal;

/// Signals that follow the first this closely are echoes from a parent such as `mpirun`.
const ECHO: Duration = Duration::from_secs(1);
/// Waits are counted in ticks, so that time in which the process was suspended does not count.
const TICK: Duration = Duration::from_millis(50);
/// One second, for a reader that takes no more output.
const BLOCKED_TICKS: u32 = 20;
/// Twenty seconds, for anything else. A checkpoint may be on a slow disk.
const MOST_TICKS: u32 = 400;

/// A [`Cancel`] that a signal sets off. A later signal ends the program at once.
pub fn cancel_on_signal() -> Cancel {
    let cancel = Cancel::new();
    let (switch, mut first) = (cancel.clone(), None);
    // Without the handler the signal simply ends the program, which is still safe.
    let _ = on_signal(move || match first {
        None => {
            first = Some(Instant::now());
            switch.cancel();
            let _ = thread::Builder::new().spawn(exit_if_stuck);
        }
        Some(first) if first.elapsed() >= ECHO => exit(),
        Some(_) => {}
    });
    cancel
}

fn exit() -> ! {
    std::process::exit(Exit::Interrupted as i32)
}

fn exit_if_stuck() {
    static COULD_WRITE: AtomicBool = AtomicBool::new(false);
    // A write that is blocked holds its stream's lock.
    let probe = thread::Builder::new().spawn(|| {
        loop {
            drop(io::stdout().lock());
            drop(io::stderr().lock());
            COULD_WRITE.store(true, Relaxed);
            sleep(TICK);
        }
    });
    let mut blocked = 0;
    for _ in 0..MOST_TICKS {
        sleep(TICK);
        blocked = if probe.is_err() || COULD_WRITE.swap(false, Relaxed) { 0 } else { blocked + 1 };
        if blocked == BLOCKED_TICKS {
            break;
        }
    }
    exit()
}
