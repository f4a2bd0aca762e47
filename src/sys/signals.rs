//! Hearing that the user or the system wants the program to end.

#[cfg(unix)]
pub(crate) use unix::on_signal;
#[cfg(windows)]
pub(crate) use windows::on_signal;

#[cfg(not(any(unix, windows)))]
pub(crate) fn on_signal(_: impl FnMut() + Send + 'static) -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}

#[cfg(unix)]
mod unix {
    use std::ffi::c_int;
    use std::{io, mem, ptr, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    pub fn on_signal(mut handle: impl FnMut() + Send + 'static) -> io::Result<()> {
        let mut signals = Signals::new([0; 0])?;
        let registry = signals.handle();
        // The thread comes first: a signal that is caught and never handled would be lost.
        thread::Builder::new().spawn(move || signals.forever().for_each(|_| handle()))?;
        // `nohup` has the hang-up ignored, and a handler would undo that.
        let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
        [SIGINT, SIGTERM].into_iter().chain(hang_up).try_for_each(|it| registry.add_signal(it))
    }

    fn is_ignored(signal: c_int) -> bool {
        // SAFETY: zeros are a valid action, and with no new one the call only reads the present one.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            libc::sigaction(signal, ptr::null(), &raw mut action) == 0
                && action.sa_sigaction == libc::SIG_IGN
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::sync::{Mutex, PoisonError};
    use std::{io, thread};

    use windows_sys::Win32::System::Console::{
        CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler,
    };
    use windows_sys::core::BOOL;

    static HANDLERS: Mutex<Vec<Box<dyn FnMut() + Send>>> = Mutex::new(Vec::new());

    pub fn on_signal(handle: impl FnMut() + Send + 'static) -> io::Result<()> {
        HANDLERS.lock().unwrap_or_else(PoisonError::into_inner).push(Box::new(handle));
        // SAFETY: `hear` lives as long as the process, and may run on any thread.
        match unsafe { SetConsoleCtrlHandler(Some(hear), true.into()) } {
            0 => Err(io::Error::last_os_error()),
            _ => Ok(()),
        }
    }

    /// Once the console is closed, the process ends as soon as this returns, or after five seconds.
    /// So it then waits, and leaves the main thread that time to save.
    extern "system" fn hear(event: u32) -> BOOL {
        HANDLERS.lock().unwrap_or_else(PoisonError::into_inner).iter_mut().for_each(|it| it());
        if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
            return true.into();
        }
        loop {
            thread::park();
        }
    }
}
