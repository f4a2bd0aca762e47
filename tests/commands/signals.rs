//! Hang-ups, blocked output, and what an interrupted run says.

use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::Stdio;

use crate::interruptions::SLOW;
use crate::sandbox::{HARD_5X5, Running, Sandbox, signal, wait_until};

#[test]
fn a_hang_up_interrupts_a_solve_unless_it_is_under_nohup() {
    let sandbox = Sandbox::warm();
    for (prefix, code) in [("nohup", 0), ("", 130)] {
        let mut command = sandbox.command(&format!("{prefix} {SLOW}"));
        // SAFETY: setting a signal's action is allowed between fork and exec.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGHUP, libc::SIG_DFL);
                Ok(())
            })
        };
        let mut solve = Running::start(command);
        solve.until_it_says("bound 74");
        signal(solve.child.id(), libc::SIGHUP);
        assert_eq!(solve.finish().exits(code).json()[0]["optimal"], code == 0);
    }
}

#[test]
fn one_signal_ends_a_solve_whose_output_is_blocked() {
    let sandbox = Sandbox::empty();
    sandbox.write("board", sandbox.out("tilestar random 20x20 --seed 1"));
    let mut command = sandbox.command("tilestar solve -f board --time-limit 1s --format steps");
    let mut solve = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut unread = 0;
    // SAFETY: the call fills in one number about a descriptor that stays open.
    wait_until(|| unsafe {
        libc::ioctl(solve.stdout.as_ref().unwrap().as_raw_fd(), libc::FIONREAD, &mut unread);
        unread > 0
    });
    signal(solve.id(), libc::SIGTERM);
    assert_eq!(solve.wait().unwrap().code(), Some(130));
}

#[test]
fn an_interrupted_batch_says_what_was_done_and_checks_only_that() {
    let sandbox = Sandbox::warm();
    let near = "1 2 3 4 5 6 7 0 8";
    sandbox.write("boards", format!("tiles\tlength\n{near}\t1\n{HARD_5X5}\t111\n{near}\t1\n"));
    let line = "tilestar solve -f boards --check --algorithm ida --catalogue default -v";
    let mut solve = sandbox.start(&format!("{line} --checkpoint saved"));
    solve.until_it_says("bound 9");
    signal(solve.child.id(), libc::SIGINT);
    let ran = solve.finish().exits(130).says("Interrupted with 1 of 3 boards done.");
    assert!(!ran.err.contains("--check"), "{ran:?}");
}
