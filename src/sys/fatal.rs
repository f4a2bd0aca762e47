//! The two ways in which the system kills a search that has no fault of its own.

/// Has the process end with a message and `exit_code`, in place of a crash, when the system refuses
/// it memory, or a mapped table is cut short or lost.
///
/// It sets signal handlers for the whole process, so the library never calls it.
pub fn explain_fatal_signals(exit_code: u8) {
    #[cfg(unix)]
    unix::handle(exit_code);
    #[cfg(not(unix))]
    let _ = exit_code;
}

#[cfg(unix)]
mod unix {
    use std::ffi::c_int;
    use std::io::{Error, ErrorKind};
    use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

    const NO_MEMORY: &str = "error: out of memory: the system refused more. Raise the process's \
        limit, or use fewer --threads\n";
    const LOST_TABLE: &str = "error: a table's file was overwritten or lost while it was in use\n";
    const PROBE_BYTES: usize = 256 << 20;

    static EXIT_CODE: AtomicU8 = AtomicU8::new(1);

    pub fn handle(exit_code: u8) {
        EXIT_CODE.store(exit_code, Relaxed);
        for signal in [libc::SIGABRT, libc::SIGBUS] {
            // SAFETY: the handler only makes calls that are safe in one.
            unsafe { libc::signal(signal, explain as extern "C" fn(c_int) as libc::sighandler_t) };
        }
    }

    /// A failed allocation aborts on its own thread, which still has the cause unless it has waited
    /// for another thread to print the same complaint. Then the system is asked again.
    fn is_out_of_memory() -> bool {
        let (access, kind) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANON);
        // SAFETY: a new mapping, which nothing touches before the process ends.
        let probe =
            || unsafe { libc::mmap(std::ptr::null_mut(), PROBE_BYTES, access, kind, -1, 0) };
        Error::last_os_error().kind() == ErrorKind::OutOfMemory || probe() == libc::MAP_FAILED
    }

    /// An abort for any other cause goes on once this returns.
    extern "C" fn explain(signal: c_int) {
        let message = match signal {
            libc::SIGBUS => LOST_TABLE,
            _ if is_out_of_memory() => NO_MEMORY,
            _ => return,
        };
        // SAFETY: the message is that long, and both calls are safe in a handler.
        unsafe {
            libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
            libc::_exit(EXIT_CODE.load(Relaxed).into());
        }
    }
}
