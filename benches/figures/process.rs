//! Timing one process.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use tilestar::ByteSize;

pub struct Cost {
    pub time: Duration,
    /// The most memory that was resident, mapped files included. Zero where the system keeps no count.
    pub peak: ByteSize,
}

pub fn measure(command: &mut Command) -> io::Result<(ExitStatus, Cost)> {
    let start = Instant::now();
    let (status, peak) = wait(command.spawn()?)?;
    Ok((status, Cost { time: start.elapsed(), peak }))
}

#[cfg(target_os = "linux")]
fn wait(child: Child) -> io::Result<(ExitStatus, ByteSize)> {
    use std::os::unix::process::ExitStatusExt;

    let mut status = 0;
    // SAFETY: the record is plain numbers, for which zeros are valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values of the right types.
    if unsafe { libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok((ExitStatus::from_raw(status), ByteSize(usage.ru_maxrss as u64 * 1024)))
}

#[cfg(not(target_os = "linux"))]
fn wait(mut child: Child) -> io::Result<(ExitStatus, ByteSize)> {
    Ok((child.wait()?, ByteSize(0)))
}
