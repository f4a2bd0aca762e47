//! Cluster file systems, whose calls are faked, and symbolic links.

use std::os::unix::fs::symlink;
use std::process::Command;

use crate::sandbox::{Running, Sandbox};
use crate::tables::{BUILD, SOLVE, SOLVED};

const SAVING: &str = "tilestar solve 867254301 --heuristic manhattan --checkpoint saved";

/// A command for which the system call `number` does nothing, and fails with `error` unless that is 0.
fn faking(sandbox: &Sandbox, line: &str, number: libc::c_long, error: libc::c_int) -> Command {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W};
    use std::os::unix::process::CommandExt;

    let step = |code: u32, k, jf| libc::sock_filter { code: code as u16, jt: 0, jf, k };
    let mut steps = [
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JEQ | BPF_K, number as u32, 1),
        step(BPF_RET | BPF_K, libc::SECCOMP_RET_ERRNO | error as u32, 0),
        step(BPF_RET | BPF_K, libc::SECCOMP_RET_ALLOW, 0),
    ];
    let mut command = sandbox.command(line);
    // SAFETY: the closure allocates nothing, and the filter outlives the call that copies it.
    unsafe {
        command.pre_exec(move || {
            let filter = libc::sock_fprog { len: steps.len() as u16, filter: steps.as_mut_ptr() };
            let is_set = libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1_usize, 0_usize, 0_usize, 0_usize)
                == 0
                && libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER as usize, &filter)
                    == 0;
            if is_set { Ok(()) } else { Err(std::io::Error::last_os_error()) }
        })
    };
    command
}

#[test]
fn without_locks_or_syncs_there_is_one_warning_and_the_work_is_saved() {
    let cases = [
        (libc::SYS_flock, libc::ENOSYS, "has no locks"),
        (libc::SYS_flock, libc::ENOLCK, "has no locks"),
        (libc::SYS_fsync, libc::EINVAL, "cannot sync"),
        (libc::SYS_fsync, libc::ENOTSUP, "cannot sync"),
    ];
    for (call, error, warning) in cases {
        let sandbox = Sandbox::empty();
        let run = |line| Running::start(faking(&sandbox, line, call, error)).finish().exits(0);
        let (built, saved) = (run(BUILD), run(SAVING));
        for ran in [&built, &saved] {
            assert_eq!(ran.err.matches(warning).count(), 1, "{ran:?}");
        }
        assert_eq!(sandbox.run(SOLVE).prints(SOLVED).err, "");
        // A board that was searched again would have another time.
        assert_eq!(sandbox.out(SAVING), saved.out);
    }
}

#[test]
fn a_sync_that_loses_bytes_is_still_a_failure() {
    let sandbox = Sandbox::empty();
    for line in [BUILD, SAVING] {
        Running::start(faking(&sandbox, line, libc::SYS_fsync, libc::EIO)).finish().exits(3);
    }
    assert!(sandbox.table_names().is_empty() && !sandbox.path("saved").exists());
}

#[test]
fn builds_that_no_lock_keeps_apart_all_succeed() {
    let sandbox = Sandbox::empty();
    let start = || {
        Running::start(faking(&sandbox, "pdbgen build 5x5 --catalogue 6-6-6-6", libc::SYS_flock, 0))
    };
    for build in [start(), start(), start()] {
        assert!(!build.finish().exits(0).err.contains("warning"));
    }
    sandbox.out("pdbgen verify");
    assert_eq!(sandbox.table_names().len(), sandbox.out("pdbgen list").lines().count() - 1);
}

#[test]
fn a_checkpoint_that_is_a_link_is_written_to_its_target() {
    let sandbox = Sandbox::empty();
    std::fs::create_dir(sandbox.path("scratch")).unwrap();
    symlink("scratch/link", sandbox.path("saved")).unwrap();
    symlink("target", sandbox.path("scratch/link")).unwrap();
    let first = sandbox.out(SAVING);
    assert_eq!(sandbox.out(&SAVING.replace("saved", "scratch/target")), first);
    assert!(sandbox.path("saved").is_symlink() && sandbox.path("scratch/link").is_symlink());
}
